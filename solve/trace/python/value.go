package python

import (
	"math"

	"boardlab/solve/trace/recording"
)

// value implements recording.Value.
type value struct {
	memory  *memory
	address uint64
	// word is encoded as in the log. For an element of a String, it is the character's code.
	word        int32
	isCharacter bool
}

func (m *memory) newValue(word int32, address uint64) *value {
	return &value{memory: m, address: address, word: word}
}

func (m *memory) readSlot(handle, slot int32) *value {
	o := &m.objects[handle]
	return &value{m, getAddress(handle, slot), o.slots[o.origin+slot], o.kind == objectKind(recording.String)}
}

// getObject returns the object that word refers to, or the empty object 0 for an integer or an undefined handle.
func (m *memory) getObject(word int32) *object {
	if handle := int(word >> 1); word&1 == 0 && handle > hiddenHandle && handle < len(m.objects) && m.objects[handle].kind != frameKind {
		return &m.objects[handle]
	}
	return &m.objects[0]
}

func (v *value) getObject() *object {
	if v.isCharacter {
		return &v.memory.objects[0]
	}
	return v.memory.getObject(v.word)
}

func (v *value) Kind() recording.Kind {
	switch o := v.getObject(); {
	case v.isCharacter:
		return recording.Character
	case v.word&1 == 1:
		return recording.Integer
	case o.isHeap:
		return recording.Heap
	case o.kind == instanceKind:
		return recording.Record
	default:
		return recording.Kind(o.kind)
	}
}

func (v *value) Span() recording.Span { return recording.Span{Start: v.address, End: v.address + 1} }

func (v *value) Header() recording.Span {
	if !v.Kind().HasElements() {
		return recording.Span{}
	}
	address := getAddress(v.word>>1, startSlot)
	return recording.Span{Start: address, End: address + 1}
}

func (v *value) IsInline() bool { return false }

// Integer also returns the bits of a Real. An object has them in its slots, with the low half first.
func (v *value) Integer() int64 {
	switch slots := v.getObject().slots; {
	case v.isCharacter:
		return int64(v.word)
	case v.word&1 == 1:
		return int64(v.word >> 1)
	case len(slots) == 1:
		return int64(slots[0])
	case len(slots) == 2:
		return int64(slots[1])<<32 | int64(uint32(slots[0]))
	}
	return 0
}

func (v *value) Float() float64 { return math.Float64frombits(uint64(v.Integer())) }

// Text also returns a String or a Character that is an object.
func (v *value) Text() string { return string(v.getObject().slots) }

// getEntrySize returns the number of slots of each element, of which the last has its value.
func (v *value) getEntrySize() int32 {
	if kind := v.getObject().kind; kind == objectKind(recording.Map) || kind == instanceKind {
		return 2
	}
	return 1
}

func (v *value) Len() int {
	if !v.Kind().HasElements() {
		return 0
	}
	return int(v.getObject().getLength() / v.getEntrySize())
}

// readEntry returns slot offset of element index.
func (v *value) readEntry(index int, offset int32) *value {
	if index < 0 || index >= v.Len() {
		return v.memory.newValue(0, 0)
	}
	return v.memory.readSlot(v.word>>1, v.getObject().start+int32(index)*v.getEntrySize()+offset)
}

func (v *value) Element(index int) recording.Value { return v.readEntry(index, v.getEntrySize()-1) }

func (v *value) Key(index int) recording.Value { return v.readEntry(index, 0) }

func (v *value) FieldName(index int) string {
	if v.getObject().kind != instanceKind {
		return ""
	}
	return v.readEntry(index, 0).Text()
}

func (v *value) Layout() (start, stride uint64) {
	if !v.Kind().HasElements() || v.getEntrySize() != 1 {
		return 0, 0
	}
	return getAddress(v.word>>1, v.getObject().start), 1
}
