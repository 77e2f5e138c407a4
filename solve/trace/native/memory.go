package native

import (
	"encoding/binary"
	"math/bits"
	"slices"

	"boardlab/solve/trace/recording"
)

// memory implements recording.Memory by replaying a log that decodeLog has validated.
type memory struct {
	*pages
	binary *executable
	result *recording.Recording
	log    []byte
	// offsets has the start of each step's records, and then the end of the last.
	offsets []uint32
	// summaries has the net changes of each run of summaryStepCount steps, as records.
	summaries [][]byte
	// appliedCount is the number of steps that have run.
	appliedCount int

	// The program's own addresses of the regions.
	imageStart, imageEnd, heapStart, stackStart uint64
	// frames is parallel to the calls.
	frames []frame
	// blocks has the log address of each heap block, in increasing order.
	blocks []uint32
}

// record is one entry of the log.
type record struct {
	recordType byte
	operand    uint32
	payload    []byte
}

// readRecord returns the record at offset, and the offset of the next.
func readRecord(log []byte, offset int) (r record, nextOffset int) {
	if log[offset] == recordNextWindow {
		return record{recordType: recordNextWindow}, (offset/windowBytes + 1) * windowBytes
	}
	header := log[offset : offset+recordHeaderBytes]
	nextOffset = offset + recordHeaderBytes + int(header[1])
	return record{header[0], binary.LittleEndian.Uint32(header[2:]), log[offset+recordHeaderBytes : nextOffset]}, nextOffset
}

func (r record) hasDifference() bool {
	return r.recordType >= recordSync && r.recordType <= recordStore
}

// toggleRecords applies or reverts the changes in log from offset on. Their order does not matter.
func (p *pages) toggleRecords(log []byte, offset int) {
	for offset < len(log) {
		var r record
		if r, offset = readRecord(log, offset); r.hasDifference() {
			p.toggle(r.operand, r.payload)
		} else if r.recordType == recordRepeat {
			p.toggleRepeated(r.operand, r.payload)
		}
	}
}

func (m *memory) Seek(step int) {
	target := min(max(step+1, 0), len(m.offsets)-1)
	start, end := min(m.appliedCount, target), max(m.appliedCount, target)
	for start < end {
		next := min(end, (start/summaryStepCount+1)*summaryStepCount)
		if next-start == summaryStepCount && m.summaries[start/summaryStepCount] != nil {
			m.toggleRecords(m.summaries[start/summaryStepCount], 0)
		} else {
			m.toggleRecords(m.log[:m.offsets[next]], int(m.offsets[start]))
		}
		start = next
	}
	m.appliedCount = target
}

func (m *memory) Read(variable, call int32) recording.Value {
	s := m.binary.storages[variable]
	return m.newValue(m.resolveType(s.dataType, call), m.locate(s, call))
}

// locate returns the address in bits of a variable in a call, or 0.
func (m *memory) locate(s storage, call int32) uint64 {
	if len(s.location) == 0 {
		return s.constantAddress * 8
	}
	if pointer, ok := m.evaluate(s.location, call); ok {
		return m.translate(pointer)
	}
	return 0
}

func (m *memory) AppendAccesses(accesses []recording.Access, step int) []recording.Access {
	for offset, end := int(m.offsets[step]), int(m.offsets[step+1]); offset < end; {
		var r record
		r, offset = readRecord(m.log, offset)
		start, size := uint64(r.operand)*8, uint64(len(r.payload))*8
		switch r.recordType {
		case recordStore:
		case recordSpan:
			size = uint64(binary.LittleEndian.Uint32(r.payload)) * 8
		case recordBitRead, recordBitWrite:
			start, size = start+uint64(r.payload[0]), 1
		case recordChange, recordBits:
			accesses = appendChanges(accesses, r)
			continue
		default:
			if r.recordType <= recordRead {
				continue
			}
			size = uint64(r.recordType-recordRead) * 8
		}
		isWrite := r.recordType < recordRead && r.recordType != recordBitRead
		accesses = append(accesses, recording.Access{Span: recording.Span{Start: start, End: start + size}, IsWrite: isWrite})
	}
	return accesses
}

// appendChanges appends a write for each run of changed bytes of a recordChange, or of changed bits of a recordBits.
func appendChanges(accesses []recording.Access, r record) []recording.Access {
	firstIndex := len(accesses)
	for i, difference := range r.payload {
		if difference != 0 && r.recordType == recordChange {
			difference = 0xff
		}
		for difference != 0 {
			first := bits.TrailingZeros8(difference)
			count := bits.TrailingZeros8(^(difference >> first))
			difference &^= (1<<count - 1) << first
			start := (uint64(r.operand)+uint64(i))*8 + uint64(first)
			if last := len(accesses) - 1; last >= firstIndex && accesses[last].End == start {
				accesses[last].End += uint64(count)
			} else {
				accesses = append(accesses, recording.Access{Span: recording.Span{Start: start, End: start + uint64(count)}, IsWrite: true})
			}
		}
	}
	return accesses
}

// translate returns the address in bits of one of the program's pointers, or 0 if it is outside the recorded memory.
func (m *memory) translate(pointer uint64) uint64 {
	const nullPageBytes = 64 << 10
	switch {
	case pointer < nullPageBytes || pointer>>63 != 0: // on Windows, the range of the stack wraps around
	case pointer-m.heapStart < stackBase-heapBase:
		return (pointer - m.heapStart + heapBase) * 8
	case pointer-m.imageStart < heapBase && pointer < m.imageEnd:
		return (pointer - m.imageStart) * 8
	case pointer-m.stackStart < 1<<32-stackBase:
		return (pointer - m.stackStart + stackBase) * 8
	}
	return 0
}

// readPointer returns the target of the pointer at address.
func (m *memory) readPointer(address uint64) uint64 {
	return m.translate(m.readBits(address, wordBits))
}

// findBlock returns the start of the last heap block at or before address, or 0.
func (m *memory) findBlock(address uint64) uint64 {
	index, found := slices.BinarySearch(m.blocks, uint32(address/8))
	if !found {
		index--
	}
	if index < 0 || address/8 >= stackBase {
		return 0
	}
	return uint64(m.blocks[index]) * 8
}

// findObjectEnd returns the end of the heap block or the array that contains address, or 0 if there is none.
func (m *memory) findObjectEnd(address uint64) uint64 {
	if block := m.findBlock(address); block != 0 {
		return block + m.readBits(block-blockHeaderBytes*8, 32)*8
	}
	variables, call := m.binary.globals, int32(recording.NoCall)
	if address/8 >= stackBase {
		if call = m.findCall(uint32(address / 8)); call == recording.NoCall {
			return 0
		}
		variables = m.binary.siteFunctions[m.frames[call].site/2].locals
	}
	for _, variable := range variables {
		if s := m.binary.storages[variable]; s.dataType.layout == layoutArray || s.dataType.layout == layoutRecord {
			if end := findArrayEnd(m.resolveType(s.dataType, call), m.locate(s, call), address); end != 0 {
				return end
			}
		}
	}
	return 0
}

// findArrayEnd returns the end of the outermost array that contains address, in an object of type t at start, or 0.
func findArrayEnd(t *dataType, start, address uint64) uint64 {
	if address-start >= t.size {
		return 0
	}
	if t.layout == layoutArray {
		return start + t.size
	}
	for _, f := range t.fields {
		if end := findArrayEnd(f.dataType, start+f.offset, address); end != 0 {
			return end
		}
	}
	return 0
}

// findCall returns the innermost active call whose frame is not below address.
func (m *memory) findCall(address uint32) int32 {
	if m.appliedCount == 0 {
		return recording.NoCall
	}
	call := m.result.Steps[m.appliedCount-1].Call
	for call != recording.NoCall && m.frames[call].base <= address {
		if ancestor := m.frames[call].ancestor; ancestor != call && m.frames[ancestor].base <= address {
			call = ancestor
		} else {
			call = m.result.Calls[call].Parent
		}
	}
	return call
}
