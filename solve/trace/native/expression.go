package native

import "encoding/binary"

// The DWARF operations that GCC uses without optimization.
const (
	opAddress       = 0x03
	opDeref         = 0x06
	opConstUnsigned = 0x10
	opMinus         = 0x1c
	opPlus          = 0x22
	opPlusConstant  = 0x23
	opLiteral0      = 0x30
	opLiteral31     = 0x4f
	opFramePointer  = 0x76
	opStackPointer  = 0x77
	opFrameBase     = 0x91
	opDerefSize     = 0x94
)

// evaluate returns the value of a DWARF expression in a call. Addresses in it are the program's own.
func (m *memory) evaluate(expression []byte, call int32) (result uint64, ok bool) {
	var previous uint64 // the operand below result on the stack
	for len(expression) > 0 {
		operation, operands, size := expression[0], expression[1:], 0
		var operand uint64
		switch {
		case operation == opAddress && len(operands) >= 8:
			previous, result, size = result, binary.LittleEndian.Uint64(operands)-m.binary.linkBase+m.imageStart, 8
		case operation == opDeref:
			result = m.readBits(m.translate(result), wordBits)
		case operation == opDerefSize && len(operands) > 0:
			result, size = m.readBits(m.translate(result), min(uint64(operands[0])*8, wordBits)), 1
		case operation == opPlusConstant:
			operand, size = binary.Uvarint(operands)
			result += operand
		case operation == opConstUnsigned:
			previous = result
			result, size = binary.Uvarint(operands)
		case operation >= opLiteral0 && operation <= opLiteral31:
			previous, result = result, uint64(operation-opLiteral0)
		case operation == opPlus:
			result += previous
		case operation == opMinus:
			result = previous - result
		case (operation == opFrameBase || operation == opFramePointer || operation == opStackPointer) && call >= 0 && int(call) < len(m.frames):
			if operand, size = binary.Uvarint(operands); size <= 0 || size > 9 {
				return 0, false
			}
			shift := wordBits - 7*size // the offset is a signed LEB128
			previous, result = result, m.stackStart+uint64(m.frames[call].getRegister(operation))-stackBase+uint64(int64(operand<<shift)>>shift)
		default:
			return 0, false
		}
		if size < 0 {
			return 0, false
		}
		expression = operands[size:]
	}
	return result, true
}

// frame has the log addresses of a call.
type frame struct {
	base, stackPointer, framePointer uint32
	// depth and ancestor make the calls a skew-binary list, in which finding an ancestor takes logarithmic time.
	depth, ancestor int32
	// site is that of its latest step so far.
	site int32
}

func (f *frame) getRegister(operation byte) uint32 {
	switch operation {
	case opFramePointer:
		return f.framePointer
	case opStackPointer:
		return f.stackPointer
	}
	return f.base
}

// resolveType returns t with the lengths that its variable-length arrays have in a call.
func (m *memory) resolveType(t *dataType, call int32) *dataType {
	if !t.hasVariableLength() {
		return t
	}
	resolved := *t
	resolved.element = m.resolveType(t.element, call)
	if t.layout == layoutArray {
		if upperBound, ok := m.evaluate(t.upperBound, call); ok && t.upperBound != nil {
			resolved.length = upperBound + 1
		}
		if resolved.length > maxObjectBits/max(resolved.element.size, 1) {
			resolved.length = 0 // its declaration has not run yet
		}
		resolved = newArrayType(resolved.element, resolved.length)
	}
	return &resolved
}

func (t *dataType) hasVariableLength() bool {
	const maxDepth = 16
	for range maxDepth {
		if t.upperBound != nil {
			return true
		}
		if t.layout != layoutArray && t.layout != layoutPointer && t.layout != layoutReference {
			break
		}
		t = t.element
	}
	return false
}
