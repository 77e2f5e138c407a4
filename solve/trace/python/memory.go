package python

import (
	"math"
	"slices"

	"boardlab/solve/trace/recording"
)

// objectKind is a recording.Kind, where a Record is a tuple, or one of the following.
type objectKind uint8

const (
	// instanceKind is a Record whose slots alternate between the name and the value of a field, as those of a Map do.
	instanceKind = objectKind(recording.Map) + 1 + iota
	frameKind
)

const (
	// moduleFrame holds the global variables, and hiddenHandle stands for every module, function and class.
	moduleFrame, hiddenHandle = 1, 2
	// The slots that stand for an object's bounds in a change. startSlot is also the address of its header.
	startSlot, endSlot = math.MinInt32, math.MinInt32 + 1
	// A recording is truncated at this many slots in all objects, or this many changes and accesses.
	maxSlotCount, maxHistoryLength = 40 << 20, 24 << 20
)

// object is a frame, a container or an immutable value. Its elements are in the slots from start up to end. Adding or
// removing a first element moves start, so the other elements keep their addresses.
type object struct {
	// slots[origin] is slot 0.
	slots              []int32
	origin, start, end int32
	// call is the latest call of a frame, and isActive says that it has not returned. Only the decoder uses them.
	call     int32
	isActive bool
	kind     objectKind
	isHeap   bool
}

func (o *object) getLength() int32 { return o.end - o.start }

// findSlot returns the slot of an index, which counts from the end if it is negative.
func (o *object) findSlot(index int32) (slot int32, found bool) {
	if index < 0 {
		index += o.getLength()
	}
	return o.start + index, index >= 0 && index < o.getLength()
}

// change holds the value that a slot does not have: the old one if the change is applied, and otherwise the new one.
type change struct{ handle, slot, word int32 }

// access covers count slots. count is negative for a write.
type access struct{ handle, slot, count int32 }

type (
	logPosition  struct{ change, access int32 }
	callFrame    struct{ frame, function int32 }
	variableSlot struct{ function, slot int32 }
)

// memory implements recording.Memory.
type memory struct {
	objects  []object
	changes  []change
	accesses []access
	// stepStarts has an entry for each step, and one for the end.
	stepStarts              []logPosition
	calls                   []callFrame
	variables               []variableSlot
	appliedCount, slotCount int
}

func (m *memory) getLogPosition() logPosition {
	return logPosition{int32(len(m.changes)), int32(len(m.accesses))}
}

func (m *memory) isFull() bool {
	return m.slotCount > maxSlotCount || len(m.changes)+len(m.accesses) > maxHistoryLength
}

// define creates an object, unless it exceeds maxSlotCount. Its contents are not changes, since nothing refers to it yet.
func (m *memory) define(handle int32, kind objectKind, length int32, values []int32) {
	if m.slotCount += int(length); m.isFull() {
		return
	}
	o := &m.objects[handle]
	o.kind, o.end, o.slots = kind, length, slices.Clone(values)
	if len(values) != int(length) {
		o.slots = slices.Repeat(values, int(length))
	}
	if kind > objectKind(recording.String) && kind != objectKind(recording.Record) && length > 0 {
		m.accesses = append(m.accesses, access{handle, 0, -length})
	}
}

func (m *memory) swap(c *change) {
	o := &m.objects[c.handle]
	switch c.slot {
	case startSlot:
		o.start, c.word = c.word, o.start
	case endSlot:
		o.end, c.word = c.word, o.end
	default:
		o.slots[o.origin+c.slot], c.word = c.word, o.slots[o.origin+c.slot]
	}
}

func (m *memory) applyChange(c change) {
	m.swap(&c)
	m.changes = append(m.changes, c)
}

// setSlot stores word in an allocated slot. Unless isStore, that is a write only if it changes the slot.
func (m *memory) setSlot(handle, slot, word int32, isStore bool) {
	o := &m.objects[handle]
	if o.slots[o.origin+slot] != word {
		m.applyChange(change{handle, slot, word})
	} else if !isStore {
		return
	}
	m.accesses = append(m.accesses, access{handle, slot, -1})
}

// setBound moves the start or the end of an object, and allocates the slots that it gains.
func (m *memory) setBound(handle, boundSlot, bound int32) {
	o := &m.objects[handle]
	if missing := -(o.origin + bound); missing > 0 {
		missing += int32(len(o.slots))
		o.slots, o.origin = append(make([]int32, missing), o.slots...), o.origin+missing
	}
	if missing := int(o.origin+bound) - len(o.slots); missing > 0 {
		o.slots = append(o.slots, make([]int32, missing)...)
	}
	m.applyChange(change{handle, boundSlot, bound})
	m.accesses = append(m.accesses, access{handle, startSlot, -1})
}

// splice replaces the elements from index start up to stop with values.
func (m *memory) splice(handle, start, stop int32, values []int32, isStore bool) {
	o := &m.objects[handle]
	oldStart, oldEnd, growth := o.start, o.end, int32(len(values))-(stop-start)
	switch {
	case growth == 0:
	case start == 0 && stop < o.getLength():
		m.setBound(handle, startSlot, o.start-growth)
	default:
		values = append(values, o.slots[o.origin+o.start+stop:o.origin+o.end]...)
		m.setBound(handle, endSlot, o.end+growth)
	}
	for i, word := range values {
		slot := o.start + start + int32(i)
		m.setSlot(handle, slot, word, isStore || slot < oldStart || slot >= oldEnd)
	}
}

func (m *memory) Seek(step int) {
	target := int(m.stepStarts[min(max(step+1, 0), len(m.stepStarts)-1)].change)
	for ; m.appliedCount < target; m.appliedCount++ {
		m.swap(&m.changes[m.appliedCount])
	}
	for ; m.appliedCount > target; m.appliedCount-- {
		m.swap(&m.changes[m.appliedCount-1])
	}
}

func (m *memory) Read(variable, call int32) recording.Value {
	v, frame := m.variables[variable], int32(moduleFrame)
	if v.function != 0 {
		if call == recording.NoCall || m.calls[call].function != v.function {
			return m.newValue(0, 0)
		}
		frame = m.calls[call].frame
	}
	return m.readSlot(frame, v.slot)
}

func (m *memory) AppendAccesses(accesses []recording.Access, step int) []recording.Access {
	for _, a := range m.accesses[m.stepStarts[step].access:m.stepStarts[step+1].access] {
		start := getAddress(a.handle, a.slot)
		accesses = append(accesses, recording.Access{Span: recording.Span{Start: start, End: start + uint64(max(a.count, -a.count))}, IsWrite: a.count < 0})
	}
	return accesses
}

func getAddress(handle, slot int32) uint64 { return uint64(handle)<<32 | uint64(int64(slot)-startSlot) }
