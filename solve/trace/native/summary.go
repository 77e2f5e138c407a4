package native

import "encoding/binary"

// summaryStepCount bounds the steps that a Seek replays one by one, at each of its ends.
const summaryStepCount = 1 << 15

// summarizer merges the changes of many steps. Most of them are to the same few variables.
type summarizer struct {
	differences pages
	// dirtyLines has the address of each line that was zero in differences when it was written.
	dirtyLines []uint32
	records    []byte
}

const lineBytes = 32

// summarize returns records with the same net effect as those in log from offset on, or nil if they would not be much shorter.
func (s *summarizer) summarize(log []byte, offset int) []byte {
	maxSize := (len(log) - offset) / 2
	s.dirtyLines, s.records = s.dirtyLines[:0], s.records[:0]
	for offset < len(log) {
		r, nextOffset := readRecord(log, offset)
		if r.recordType == recordRepeat {
			s.records = append(s.records, log[offset:nextOffset]...)
		} else if r.hasDifference() {
			for line, end := uint64(r.operand)/lineBytes*lineBytes, uint64(r.operand)+uint64(len(r.payload)); line < end; line += lineBytes {
				if *s.getLine(uint32(line)) == [lineBytes]byte{} {
					s.dirtyLines = append(s.dirtyLines, uint32(line))
				}
			}
			s.differences.toggle(r.operand, r.payload)
		}
		offset = nextOffset
	}
	for _, address := range s.dirtyLines {
		if line := s.getLine(address); *line != [lineBytes]byte{} {
			s.records = append(binary.LittleEndian.AppendUint32(append(s.records, recordSync, lineBytes), address), line[:]...)
			clear(line[:])
		}
	}
	if len(s.records) > maxSize {
		return nil
	}
	return append([]byte{}, s.records...)
}

func (s *summarizer) getLine(address uint32) *[lineBytes]byte {
	return (*[lineBytes]byte)(s.differences.getTail(address))
}

func (m *memory) buildSummaries() {
	if len(m.offsets) <= summaryStepCount {
		return
	}
	s := new(summarizer)
	for end := summaryStepCount; end < len(m.offsets); end += summaryStepCount {
		m.summaries = append(m.summaries, s.summarize(m.log[:m.offsets[end]], int(m.offsets[end-summaryStepCount])))
	}
}
