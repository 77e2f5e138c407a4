package python

import (
	"encoding/binary"

	"boardlab/model/i18n"
	"boardlab/solve/sandbox"
	"boardlab/solve/trace/recording"
)

// The log is little-endian 32-bit words. The first is 1 if the run was stopped because the log was full. Each event then
// starts with a word that has an opcode in its low bits, and an operand in the others. A value is an integer v as 2v+1,
// or an object's handle h as 2h. boardlab_heap.py has the same constants.
const (
	opEnd      = iota // the unwritten rest of the log of a killed process
	opStep            // site; frame, shifted as an operand is, here and in the next two
	opEnter           // site; the new frame
	opResume          // site; the frame of a generator
	opLeave           // frame; whether by an exception
	opSet             // handle; index, value
	opRead            // handle; index
	opAppend          // handle; value
	opSplice          // handle; start, stop, whether unchanged slots are writes, count, values
	opDefine          // handle; kind, length, count, values: one value stands for all
	opMarkHeap        // handle; 0
	opStderr          // 0; length
	opFault           // line; the values of the message, the index and the length

	operandShift = 4
	// reservedBytes is the end of a full log, where an event can be missing because it did not fit.
	reservedBytes = 64
	// maxHandleGap bounds how far a handle is ahead of the defined ones: a container's elements are defined after it.
	maxHandleGap = MaxLogBytes / 16
)

// decoder builds a recording by applying the events of a log to a memory.
type decoder struct {
	recording.Recording
	*memory
	program *instrumentedProgram
	log     []byte
	isBad   bool
	// currentCall is the call that a new one is a child of.
	currentCall int32
	// lastSites has the site that each call was last at.
	lastSites []int32
	// usages describes the values that each variable has held.
	usages []variableUsage
	// firstVariables has the index in usages of the first variable of each function.
	firstVariables []int32
	values         []int32
}

type variableUsage struct{ hasData, hasHidden, hasContainer bool }

func decodeLog(program *instrumentedProgram, outcome sandbox.Outcome) (*recording.Recording, error) {
	d := &decoder{program: program, log: outcome.Log, memory: &memory{objects: make([]object, hiddenHandle+1)}}
	// Typical proportions, which save most of the copying of growing slices.
	stepCount := len(d.log) / 32
	d.Steps, d.stepStarts = make([]recording.Step, 0, stepCount), make([]logPosition, 0, stepCount)
	d.changes, d.accesses = make([]change, 0, 2*stepCount), make([]access, 0, 3*stepCount)
	outcome.Log = nil
	d.Outcome = outcome
	d.declareVariables()
	d.startFrame(moduleFrame, 0, recording.NoCall)
	isKilled := outcome.Status != sandbox.Finished && outcome.Status != sandbox.Failed
	if len(d.log) == 0 && !isKilled {
		return nil, i18n.Errorf("the program wrote no trace log:\n%s", outcome.Stderr)
	}
	if len(d.log) > 0 {
		d.IsTruncated = d.readWord() != 0
		d.decodeEvents()
	}
	if d.isBad && !isKilled { // a killed process can leave its last event incomplete
		return nil, i18n.Errorf("the trace log is corrupt")
	}
	d.IsTruncated = d.Fault == nil && (d.IsTruncated || isKilled)
	if outcome.Status == sandbox.Failed && !d.IsTruncated {
		d.setFault(0, outcome.FailureReason)
	}
	d.listVariables()
	d.stepStarts = append(d.stepStarts, d.getLogPosition())
	d.appliedCount = len(d.changes)
	d.Seek(-1)
	result := d.Recording // a copy, which does not retain the log
	result.Memory = d.memory
	return &result, nil
}

func (d *decoder) readWord() int32 {
	if len(d.log) < 4 {
		d.isBad = true
		return 0
	}
	word := int32(binary.LittleEndian.Uint32(d.log))
	d.log = d.log[4:]
	return word
}

// readValues reads a count and that many words. The result is valid until the next call.
func (d *decoder) readValues() []int32 {
	count := d.readWord()
	d.values = d.values[:0]
	for range count {
		if d.values = append(d.values, d.readWord()); d.isBad {
			break
		}
	}
	return d.values
}

// check returns isValid, and marks the log as corrupt if that is false.
func (d *decoder) check(isValid bool) bool {
	d.isBad = d.isBad || !isValid
	return !d.isBad
}

func (d *decoder) decodeEvents() {
	unreliableBytes := len(d.log) + 4 - (MaxLogBytes - reservedBytes)
	for len(d.log) > 0 && !d.isBad && d.Fault == nil {
		word := d.readWord()
		opcode, operand := word&(1<<operandShift-1), int32(uint32(word)>>operandShift)
		if word == opEnd {
			return
		}
		if len(d.log) < unreliableBytes || d.isFull() || opcode <= opLeave && len(d.Steps) == recording.MaxSteps {
			d.IsTruncated = true
			return
		}
		argument := d.readWord()
		switch opcode {
		case opStep, opEnter, opResume:
			d.decodeStep(opcode, operand, argument>>operandShift)
		case opLeave:
			d.decodeLeave(operand, argument != 0)
		case opDefine:
			kind, length, values := objectKind(argument), d.readWord(), d.readValues()
			isValid := argument > 0 && argument <= int32(instanceKind) && length >= 0 && (len(values) == 1 || len(values) == int(length))
			if d.reserveHandle(operand) && d.check(isValid && d.objects[operand].kind == 0 && d.objects[operand].slots == nil) {
				d.define(operand, kind, length, values)
			}
		case opMarkHeap:
			if d.reserveHandle(operand) {
				d.objects[operand].isHeap = true
			}
		case opStderr:
			if d.check(argument >= 0) && len(d.Steps) > 0 {
				d.StderrLengths = append(d.StderrLengths, recording.StderrLength{Step: len(d.Steps) - 1, Length: int(argument)})
			}
		case opFault:
			message, index, length := d.newValue(argument, 0).Text(), d.newValue(d.readWord(), 0), d.newValue(d.readWord(), 0)
			if index.Kind() == recording.Integer {
				message = i18n.T("IndexError: index %d is out of range for length %d", index.Integer(), length.Integer())
			}
			d.setFault(int(operand), message)
		default:
			d.decodeAccess(opcode, operand, argument)
		}
	}
}

func (d *decoder) reserveHandle(handle int32) bool {
	if !d.check(handle > hiddenHandle && int(handle) < len(d.objects)+maxHandleGap && handle < MaxLogBytes/4) {
		return false
	}
	for len(d.objects) <= int(handle) {
		d.objects = append(d.objects, object{})
	}
	return true
}

func (d *decoder) isFrame(handle int32) bool {
	return handle >= 0 && int(handle) < len(d.objects) && d.objects[handle].kind == frameKind
}

// startFrame defines the frame of a call of function, and starts that call.
func (d *decoder) startFrame(frame, function, parent int32) {
	count := len(d.program.Functions[function].Variables)
	d.objects[frame] = object{kind: frameKind, slots: make([]int32, count), end: int32(count)}
	d.slotCount += count
	d.startCall(frame, function, parent)
}

func (d *decoder) startCall(frame, function, parent int32) {
	d.currentCall = int32(len(d.Calls))
	d.objects[frame].call, d.objects[frame].isActive = d.currentCall, true
	d.Calls = append(d.Calls, recording.Call{Function: d.program.Functions[function].Name, Parent: parent})
	d.calls = append(d.calls, callFrame{frame, function})
	d.lastSites = append(d.lastSites, -1)
}

func (d *decoder) decodeStep(opcode, site, frame int32) {
	if !d.check(int(site) < len(d.program.Sites)) {
		return
	}
	function := d.program.Sites[site].Function
	if opcode == opEnter && d.reserveHandle(frame) && d.check(d.objects[frame].kind == 0 && d.objects[frame].slots == nil) {
		d.startFrame(frame, function, d.currentCall)
	}
	if !d.check(d.isFrame(frame) && d.calls[d.objects[frame].call].function == function) {
		return
	}
	if !d.objects[frame].isActive { // each resumption of a generator is a call, since its parent can differ
		d.startCall(frame, function, d.currentCall)
	}
	d.currentCall = d.objects[frame].call
	d.lastSites[d.currentCall] = site
	d.appendStep(site, opcode == opResume)
}

func (d *decoder) decodeLeave(frame int32, isException bool) {
	if !d.check(d.isFrame(frame) && frame != moduleFrame) || !d.objects[frame].isActive {
		return
	}
	d.objects[frame].isActive = false
	d.currentCall = d.Calls[d.objects[frame].call].Parent
	if site := d.lastSites[d.currentCall]; site >= 0 && !isException {
		d.appendStep(site, true)
	}
}

// appendStep starts a step of the current call. Each site of the program is two of the recording's: the second IsResumed.
func (d *decoder) appendStep(site int32, isResumed bool) {
	site *= 2
	if isResumed {
		site++
	}
	d.Steps = append(d.Steps, recording.Step{Site: site, Call: d.currentCall})
	d.stepStarts = append(d.stepStarts, d.getLogPosition())
}

// decodeAccess ignores an index that is out of range: library code can run the program's code in the middle of changing
// a container, which is then resynchronised.
func (d *decoder) decodeAccess(opcode, handle, argument int32) {
	if !d.check(handle > 0 && int(handle) < len(d.objects) && len(d.Steps) > 0) {
		return
	}
	o := &d.objects[handle]
	switch opcode {
	case opRead:
		if slot, found := o.findSlot(argument); found {
			d.accesses = append(d.accesses, access{handle: handle, slot: slot, count: 1})
		}
	case opSet:
		word := d.readWord()
		if slot, found := o.findSlot(argument); found {
			d.setSlot(handle, slot, word, true)
			d.noteUsage(o, slot, word)
		}
	case opAppend:
		d.values = append(d.values[:0], argument)
		if d.check(o.kind != frameKind) {
			d.splice(handle, o.getLength(), o.getLength(), d.values, true)
		}
	case opSplice:
		stop, isStore, values := min(d.readWord(), o.getLength()), d.readWord() != 0, d.readValues()
		keepsLength := int(stop-argument) == len(values)
		if d.check(argument >= 0 && stop >= min(argument, o.getLength()) && (keepsLength || o.kind != frameKind)) {
			d.splice(handle, min(argument, stop), stop, values, isStore)
			for i, word := range values {
				d.noteUsage(o, argument+int32(i), word)
			}
		}
	default:
		d.isBad = true
	}
}

// setFault records the first fatal fault. line is 0 if it is only known to be that of the last step.
func (d *decoder) setFault(line int, message string) {
	if d.Fault != nil || len(d.Steps) == 0 {
		return
	}
	step := len(d.Steps) - 1
	if line == 0 {
		line = int(d.program.Sites[d.Steps[step].Site/2].Line)
	}
	d.Fault = &recording.Fault{Step: step, Line: line, Message: message, IsFatal: true}
}
