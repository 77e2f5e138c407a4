package native

import (
	"encoding/binary"

	"boardlab/model/i18n"
	"boardlab/solve/sandbox"
	"boardlab/solve/trace/recording"
)

// These bound the memory that replaying a log can allocate, and the total size of its changes.
const maxChangedBytes, maxToggledBytes = 2 << 30, 64 << 30

// decoder builds a Recording from a log.
type decoder struct {
	*memory
	// activeCalls has the index of each call on the stack, or NoCall for one of a generated function.
	activeCalls []int32
	// call is the innermost of activeCalls that has an index.
	call int32
	// The step and the details of the latest out-of-range index.
	lastIndexStep    int
	lastIndexDetails []byte
	// crash is the record of a fatal fault, if there is one.
	crash record
}

// decodeLog returns the recording of a run. Its log is untrusted.
func decodeLog(e *executable, outcome sandbox.Outcome) (*recording.Recording, error) {
	log := outcome.Log
	outcome.Log = nil
	if outcome.ExitCode == exitRuntimeError {
		return nil, i18n.Errorf("the recorder ran out of memory or disk space")
	}
	result := &recording.Recording{Sites: e.sites, Variables: e.variables, Globals: e.globals, Outcome: outcome}
	d := &decoder{memory: &memory{pages: new(pages), binary: e, result: result}, call: recording.NoCall}
	result.Memory = d.memory
	extent, isValid := measureLog(log)
	d.log = log[:extent.size]
	result.Steps, d.offsets = make([]recording.Step, 0, extent.stepCount), make([]uint32, 0, extent.stepCount+1)
	result.Calls = make([]recording.Call, 0, extent.callCount)
	d.frames = make([]frame, 0, extent.callCount)
	for offset := 0; isValid && offset < len(d.log); {
		r, nextOffset := readRecord(d.log, offset)
		if r.recordType < recordSpan {
			isValid = d.decodeRecord(r, offset)
		}
		offset = nextOffset
	}
	if !isValid {
		return nil, i18n.Errorf("the recording is corrupt: the program may have overwritten the recorder's memory")
	}
	d.offsets = append(d.offsets, uint32(len(d.log)))
	for _, constants := range e.constants {
		d.toggle(constants.address, constants.data)
	}
	d.toggleRecords(d.log[:d.offsets[0]], 0)
	d.buildSummaries()
	d.setFault()
	return result, nil
}

type logExtent struct{ size, stepCount, callCount int }

// minPayloadSizes is indexed by the type of a record.
var minPayloadSizes = [256]byte{recordRegions: 32, recordEnter: 4, recordFrame: 4, recordSpan: 4, recordBitRead: 4, recordBitWrite: 4, recordRepeat: 16}

// measureLog checks that the records of log are well-formed and within the limits.
func measureLog(log []byte) (extent logExtent, isValid bool) {
	var isPageChanged [len(pages{})]bool
	offset, changedPageCount, toggledBytes := 0, 0, uint64(0)
	for offset < len(log) && log[offset] != recordEnd {
		if log[offset] != recordNextWindow && (offset+recordHeaderBytes > len(log) || offset+recordHeaderBytes+int(log[offset+1]) > len(log)) {
			return logExtent{}, false
		}
		var r record
		r, offset = readRecord(log, offset)
		if len(r.payload) < int(minPayloadSizes[r.recordType]) || r.recordType > recordStore && r.recordType <= recordRead {
			return logExtent{}, false
		}
		switch {
		case r.recordType == recordEnter:
			extent.callCount++
			extent.stepCount++
		case r.recordType >= recordStep && r.recordType <= recordReturn:
			extent.stepCount++
		case r.recordType == recordRepeat || r.hasDifference():
			size := uint64(len(r.payload))
			if r.recordType == recordRepeat {
				size = min(binary.LittleEndian.Uint64(r.payload), 1<<32) * 8
			}
			end := uint64(r.operand) + size
			if toggledBytes += size; end > 1<<32 || toggledBytes > maxToggledBytes {
				return logExtent{}, false
			}
			for page := uint64(r.operand) / pageBytes; page*pageBytes < end; page++ {
				if !isPageChanged[page] {
					isPageChanged[page] = true
					changedPageCount++
				}
			}
		}
	}
	extent.size = min(offset, len(log))
	if extent.stepCount > recording.MaxSteps || changedPageCount > maxChangedBytes/pageBytes {
		return logExtent{}, false
	}
	return extent, true
}

// decodeRecord handles a record that is not an access, and reports whether it is consistent with those before it.
func (d *decoder) decodeRecord(r record, offset int) bool {
	lastStep := len(d.result.Steps) - 1
	if r.recordType >= recordStep && r.recordType <= recordSite && int(r.operand) >= len(d.binary.siteFunctions) {
		return false
	}
	if r.recordType >= recordStep && r.recordType <= recordFrame && r.recordType != recordEnter && len(d.activeCalls) == 0 {
		return false
	}
	switch r.recordType {
	case recordRegions:
		d.imageStart, d.imageEnd = binary.LittleEndian.Uint64(r.payload), binary.LittleEndian.Uint64(r.payload[24:])
		d.heapStart, d.stackStart = binary.LittleEndian.Uint64(r.payload[8:]), binary.LittleEndian.Uint64(r.payload[16:])
	case recordEnter:
		d.pushCall(r.operand, binary.LittleEndian.Uint32(r.payload))
		d.addStep(r.operand, false, offset)
	case recordStep, recordResume:
		d.addStep(r.operand, r.recordType == recordResume, offset)
	case recordReturn, recordLeave:
		if len(d.activeCalls) == 1 {
			return false
		}
		if d.popCall() && r.recordType == recordReturn {
			d.addStep(r.operand, true, offset)
		}
	case recordSite:
		if d.isInSource() && lastStep >= 0 {
			step := &d.result.Steps[lastStep]
			step.Site = int32(r.operand)*2 + step.Site%2
		}
	case recordFrame:
		if d.isInSource() {
			d.frames[d.call].stackPointer, d.frames[d.call].framePointer = r.operand, binary.LittleEndian.Uint32(r.payload)
		}
	case recordBlock:
		if r.operand < heapBase+blockHeaderBytes || len(d.blocks) > 0 && r.operand <= d.blocks[len(d.blocks)-1] {
			return false
		}
		d.blocks = append(d.blocks, r.operand)
	case recordStderr:
		d.addStderrLength(max(lastStep, 0), int(r.operand))
	case recordFault:
		return d.addFault(r)
	case recordLimit:
		d.result.IsTruncated = true
	}
	return true
}

// isInSource reports whether the innermost call is of a function that the user wrote.
func (d *decoder) isInSource() bool { return d.activeCalls[len(d.activeCalls)-1] != recording.NoCall }

func (d *decoder) pushCall(site, base uint32) {
	f := d.binary.siteFunctions[site]
	if f.isGenerated {
		d.activeCalls = append(d.activeCalls, recording.NoCall)
		return
	}
	parent, call := d.call, int32(len(d.frames))
	newFrame := frame{base: base, ancestor: call, site: int32(site) * 2}
	if parent != recording.NoCall {
		parentFrame := d.frames[parent]
		newFrame.depth, newFrame.ancestor = parentFrame.depth+1, parent
		if jump := d.frames[parentFrame.ancestor]; parentFrame.depth-jump.depth == jump.depth-d.frames[jump.ancestor].depth {
			newFrame.ancestor = jump.ancestor
		}
	}
	d.result.Calls = append(d.result.Calls, recording.Call{Function: f.name, Parent: parent})
	d.frames = append(d.frames, newFrame)
	d.activeCalls, d.call = append(d.activeCalls, call), call
}

// popCall ends the innermost call, and reports whether it was of a function that the user wrote.
func (d *decoder) popCall() bool {
	wasInSource := d.isInSource()
	d.activeCalls = d.activeCalls[:len(d.activeCalls)-1]
	if wasInSource {
		d.call = d.result.Calls[d.call].Parent
	}
	return wasInSource
}

// addStep begins a step at offset. After a return into a generated function, it resumes the line that called that function.
func (d *decoder) addStep(site uint32, isResumed bool, offset int) {
	if d.call == recording.NoCall || !d.isInSource() && !isResumed {
		return
	}
	step := recording.Step{Site: int32(site) * 2, Call: d.call}
	if !d.isInSource() {
		step.Site = d.frames[d.call].site
	}
	if isResumed {
		step.Site |= 1
	}
	if last := len(d.result.Steps) - 1; last >= 0 {
		d.frames[d.result.Steps[last].Call].site = d.result.Steps[last].Site
	}
	d.result.Steps, d.offsets = append(d.result.Steps, step), append(d.offsets, uint32(offset))
}

func (d *decoder) addStderrLength(step, length int) {
	lengths := d.result.StderrLengths
	if last := len(lengths) - 1; last >= 0 && lengths[last].Step == step {
		lengths = lengths[:last]
	}
	if length = min(length, len(d.result.Outcome.RawStderr)); length > 0 && (len(lengths) == 0 || length > lengths[len(lengths)-1].Length) {
		d.result.StderrLengths = append(lengths, recording.StderrLength{Step: step, Length: length})
	}
}
