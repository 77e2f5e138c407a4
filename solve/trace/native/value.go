package native

import (
	"math"
	"math/big"

	"boardlab/solve/trace/recording"
)

// maxObjectBits bounds a container whose fields are uninitialised.
const maxObjectBits = 8 << 30

// value implements recording.Value. Its address is in bits, and is 0 if it is unreadable.
type value struct {
	memory   *memory
	dataType *dataType
	address  uint64
	// contents is nil until it is needed.
	contents *contents
}

func (m *memory) newValue(t *dataType, address uint64) *value {
	if t.layout == layoutReference {
		if t = t.element; address != 0 {
			address = m.readPointer(address)
		}
	}
	return &value{memory: m, dataType: t, address: address}
}

func (v *value) Kind() recording.Kind {
	t := v.dataType
	switch {
	case v.address == 0, t.layout == layoutPointer && v.memory.readPointer(v.address) == 0:
		return recording.Unset
	case t.kind == recording.Integer && t.size >= wordBits && !v.fitsInteger():
		return recording.Opaque
	}
	return t.kind
}

func (v *value) fitsInteger() bool {
	signBits := uint64(v.Integer() >> 63)
	if v.dataType.layout == layoutUnsigned && signBits != 0 {
		return false
	}
	return v.dataType.size <= wordBits || v.memory.readBits(v.address+wordBits, wordBits) == signBits
}

func (v *value) Span() recording.Span {
	if v.address == 0 {
		return recording.Span{}
	}
	return recording.Span{Start: v.address, End: v.address + v.dataType.size}
}

func (v *value) Header() recording.Span {
	if v.dataType.layout == layoutPointer && v.address != 0 {
		if block := v.memory.findBlock(v.memory.readPointer(v.address)); block != 0 {
			return recording.Span{Start: block - blockHeaderBytes*8, End: block}
		}
	}
	return recording.Span{}
}

func (v *value) IsInline() bool {
	return v.dataType.layout == layoutArray || v.dataType.layout == layoutRecord
}

func (v *value) Integer() int64 {
	bitCount := min(v.dataType.size, wordBits)
	number := v.memory.readBits(v.address, bitCount)
	switch {
	case v.dataType.kind == recording.Boolean:
		return int64(min(number, 1))
	case v.dataType.layout == layoutSigned:
		return int64(number<<(wordBits-bitCount)) >> (wordBits - bitCount)
	}
	return int64(number)
}

func (v *value) Float() float64 {
	number := v.memory.readBits(v.address, wordBits)
	switch v.dataType.size {
	case 32:
		return float64(math.Float32frombits(uint32(number)))
	case 64:
		return math.Float64frombits(number)
	}
	const exponentMask, exponentBias = 0x7fff, 16383
	high := v.memory.readBits(v.address+wordBits, wordBits) // an x87 long double has its sign and its exponent in 16 bits
	if v.dataType.name != "long double" {                   // a __float128 has them above a fraction of 112 bits
		number, high = high<<16>>1|min(high>>48&exponentMask, 1)<<63|number>>49, high>>48
	}
	magnitude := math.Ldexp(float64(number), int(high&exponentMask)-exponentBias-63)
	if high&exponentMask == exponentMask && number<<1 != 0 {
		return math.NaN()
	}
	return math.Copysign(magnitude, float64(int16(high)))
}

func (v *value) Text() string {
	t := v.dataType
	if t.kind != recording.Integer {
		return t.name
	}
	number := new(big.Int).SetUint64(v.memory.readBits(v.address, min(t.size, wordBits)))
	if t.size > wordBits {
		high := v.memory.readBits(v.address+wordBits, wordBits)
		highPart := new(big.Int).SetUint64(high)
		if t.layout == layoutSigned {
			highPart.SetInt64(int64(high))
		}
		number.Add(number, highPart.Lsh(highPart, wordBits))
	}
	return number.String()
}

func (v *value) Len() int {
	switch {
	case v.address == 0:
		return 0
	case v.dataType.layout == layoutRecord:
		return len(v.dataType.fields)
	case v.dataType.layout == layoutArray:
		return int(v.dataType.length)
	}
	return int(v.getContents().length)
}

func (v *value) Element(index int) recording.Value {
	t := v.dataType
	switch {
	case index < 0 || index >= v.Len():
		return v.memory.newValue(bitType, 0)
	case t.layout == layoutRecord:
		return v.memory.newValue(t.fields[index].dataType, v.address+t.fields[index].offset)
	case t.layout == layoutArray:
		return v.memory.newValue(t.element, v.address+uint64(index)*t.element.size)
	case t.key != nil:
		return v.memory.newValue(t.element, v.getElementAddress(index)+alignUp(t.key.size, t.element.alignment))
	}
	return v.memory.newValue(t.element, v.getElementAddress(index))
}

func (v *value) Key(index int) recording.Value {
	if v.dataType.key == nil || index < 0 || index >= v.Len() {
		return v.memory.newValue(bitType, 0)
	}
	return v.memory.newValue(v.dataType.key, v.getElementAddress(index))
}

func (v *value) FieldName(index int) string {
	if index < 0 || index >= len(v.dataType.fields) {
		return ""
	}
	return v.dataType.fields[index].name
}

func (v *value) Layout() (start, stride uint64) {
	switch t := v.dataType; {
	case v.address == 0 || t.layout < layoutArray || t.layout >= layoutDeque:
		return 0, 0
	case t.layout == layoutArray:
		return v.address, t.element.size
	}
	return v.getContents().start, v.dataType.element.size
}
