package native

import (
	"cmp"
	"debug/dwarf"
	"slices"
	"strings"

	"boardlab/solve/trace/recording"
)

// layout says how a value is stored. Those of containers are libstdc++'s, whose ABI is stable.
type layout uint8

const (
	layoutOpaque layout = iota
	layoutSigned
	layoutUnsigned
	layoutFloat
	layoutReference
	layoutRecord
	layoutArray
	layoutPointer
	layoutVector
	layoutBitVector
	layoutCounted // a pointer and a length: a string, a string_view, a valarray or an initializer_list
	layoutDeque
	layoutList
	layoutTree
	layoutHashTable
)

// dataType describes the values of a type. Sizes and offsets are in bits.
type dataType struct {
	layout          layout
	kind            recording.Kind
	name            string
	size, alignment uint64
	// element is the target of a pointer or a reference, an element, or a mapped value. Only a map has a key.
	element, key *dataType
	fields       []field
	// length is that of an array, unless upperBound, a DWARF expression, gives its last index.
	length     uint64
	upperBound []byte
	// pointerOffset and lengthOffset locate the fields of layoutCounted.
	pointerOffset, lengthOffset uint64
}

type field struct {
	name     string
	offset   uint64
	dataType *dataType
}

const wordBits = 64

var bitType = &dataType{layout: layoutUnsigned, kind: recording.Boolean, size: 1, alignment: 1}

func (t *dataType) isScalar() bool {
	const maxDepth = 16 // a record can refer to itself
	var check func(t *dataType, depth int) bool
	check = func(t *dataType, depth int) bool {
		switch {
		case depth > maxDepth:
			return false
		case t.layout == layoutReference:
			return check(t.element, depth+1)
		case t.layout == layoutRecord:
			return !slices.ContainsFunc(t.fields, func(f field) bool { return !check(f.dataType, depth+1) })
		}
		return t.kind <= recording.String
	}
	return check(t, 0)
}

func stripQualifiers(e *entry) *entry {
	const maxQualifierCount = 100
	qualifiers := []dwarf.Tag{dwarf.TagTypedef, dwarf.TagConstType, dwarf.TagVolatileType, dwarf.TagRestrictType, dwarf.TagAtomicType}
	for i := 0; e != nil && slices.Contains(qualifiers, e.Tag) && i < maxQualifierCount; i++ {
		e = e.getTypeEntry()
	}
	return e
}

// getType returns the type that e describes. A nil e is void.
func (u *compileUnit) getType(e *entry) *dataType {
	e = stripQualifiers(e)
	if t := u.types[e]; t != nil {
		return t
	}
	size := uint64(e.getNumber(dwarf.AttrByteSize)) * 8
	t := &dataType{kind: recording.Opaque, name: cmp.Or(e.getName(), "?"), size: size, alignment: min(max(size, 8), wordBits)}
	u.types[e] = t // before its parts, which may point to it
	if e == nil {
		return t
	}
	switch e.Tag {
	case dwarf.TagBaseType:
		t.loadBaseType(e)
	case dwarf.TagEnumerationType:
		t.kind, t.layout = recording.Integer, cmp.Or(u.getType(e.getTypeEntry()).layout, layoutSigned)
	case dwarf.TagReferenceType, dwarf.TagRvalueReferenceType:
		t.layout, t.element = layoutReference, u.getType(e.getTypeEntry())
	case dwarf.TagPointerType:
		t.loadPointer(e.getTypeEntry(), u)
	case dwarf.TagArrayType:
		t.loadArray(e)
	case dwarf.TagStructType, dwarf.TagClassType, dwarf.TagUnionType:
		if isLibraryType(e) {
			t.loadLibraryType(e)
		} else if slices.ContainsFunc(e.children, func(child *entry) bool {
			return child.Tag == dwarf.TagSubprogram && isLambda(child) && child.isArtificial()
		}) {
			t.name = "lambda"
		} else {
			t.setFields(listFields(e))
		}
	}
	return t
}

func (t *dataType) loadBaseType(e *entry) {
	const boolean, float, signed, signedChar, unsigned, unsignedChar, unicode = 2, 4, 5, 6, 7, 8, 16 // DW_ATE_*
	t.alignment = max(t.size, 8)
	switch e.getNumber(dwarf.AttrEncoding) {
	case boolean:
		t.kind, t.layout = recording.Boolean, layoutUnsigned
	case float:
		t.kind, t.layout = recording.Real, layoutFloat
	case signed, signedChar:
		t.kind, t.layout = recording.Integer, layoutSigned
	case unsigned, unsignedChar, unicode:
		t.kind, t.layout = recording.Integer, layoutUnsigned
	}
	if slices.Contains([]string{"char", "wchar_t", "char8_t", "char16_t", "char32_t"}, t.name) {
		t.kind = recording.Character
	}
}

// loadPointer leaves a pointer opaque if it points to void, a function or a FILE.
func (t *dataType) loadPointer(target *entry, u *compileUnit) {
	t.name = "pointer"
	if target = stripQualifiers(target); target != nil && target.Tag != dwarf.TagSubroutineType && !hasAnyPrefix(target.getName(), "_IO_FILE", "_iobuf") {
		t.kind, t.layout = recording.Sequence, layoutPointer
		t.element = u.getType(target)
	}
}

func newArrayType(element *dataType, length uint64) dataType {
	return dataType{layout: layoutArray, kind: recording.Sequence, element: element, length: length, size: length * element.size, alignment: element.alignment}
}

func (t *dataType) loadArray(e *entry) {
	element := e.unit.getType(e.getTypeEntry())
	for _, dimension := range slices.Backward(e.children) {
		length := dimension.getNumber(dwarf.AttrCount)
		upperBound, _ := dimension.Val(dwarf.AttrUpperBound).([]byte)
		switch bound := dimension.Val(dwarf.AttrUpperBound).(type) {
		case int64:
			length = bound + 1
		case dwarf.Offset:
			location, _ := getAttribute[[]byte](e.unit.entries[bound], dwarf.AttrLocation)
			upperBound = append(slices.Clip(location), opDeref)
		}
		array := newArrayType(element, uint64(max(length, 0)))
		array.upperBound = upperBound
		element = &array
	}
	*t = *element
}

func (t *dataType) setFields(fields []field) {
	t.kind, t.layout, t.fields, t.alignment = recording.Record, layoutRecord, fields, 8
	for _, f := range fields {
		t.alignment = max(t.alignment, f.dataType.alignment)
	}
}

// listFields returns the data members of a class, after those that it inherits.
func listFields(class *entry) (fields []field) {
	for _, member := range class.children {
		if member.Tag != dwarf.TagMember && member.Tag != dwarf.TagInheritance || member.Val(dwarf.AttrDeclaration) != nil || member.isArtificial() {
			continue
		}
		f := field{member.getName(), uint64(member.getNumber(dwarf.AttrDataMemberLoc)) * 8, class.unit.getType(member.getTypeEntry())}
		if bitCount := uint64(member.getNumber(dwarf.AttrBitSize)); bitCount > 0 {
			if offsetFromTop, found := getAttribute[int64](member, dwarf.AttrBitOffset); found { // before DWARF 5
				f.offset += f.dataType.size - uint64(offsetFromTop) - bitCount
			}
			narrowed := *f.dataType
			narrowed.size = bitCount
			f.dataType, f.offset = &narrowed, f.offset+uint64(member.getNumber(dwarf.AttrDataBitOffset))
		}
		switch {
		case f.name != "":
			fields = append(fields, f)
		case f.dataType.layout == layoutRecord:
			for _, inherited := range f.dataType.fields {
				inherited.offset += f.offset
				fields = append(fields, inherited)
			}
		case f.dataType.layout != layoutOpaque:
			f.name, _, _ = strings.Cut(f.dataType.name, "<")
			fields = append(fields, f)
		}
	}
	return fields
}

func isLibraryType(e *entry) bool {
	for e.parent != nil && e.parent.parent != nil {
		e = e.parent
	}
	return e.Tag == dwarf.TagNamespace && (e.getName() == "std" || strings.HasPrefix(e.getName(), "__gnu"))
}

// getTemplateArgument returns a type argument of class.
func getTemplateArgument(class *entry, index int) *entry {
	remaining := index
	for _, child := range class.children {
		if child.Tag == dwarf.TagTemplateTypeParameter {
			if remaining == 0 {
				return child.getTypeEntry()
			}
			remaining--
		}
	}
	return nil
}

func findChild(class *entry, name string) *entry {
	if index := slices.IndexFunc(class.children, func(child *entry) bool { return child.getName() == name }); index >= 0 {
		return class.children[index]
	}
	return nil
}

// loadLibraryType leaves t opaque, unless e is a container, a pair, a tuple or a smart pointer.
func (t *dataType) loadLibraryType(e *entry) {
	template, _, _ := strings.Cut(t.name, "<")
	fullName := t.name
	t.name = template
	setContainer := func(kind recording.Kind, layout layout) {
		t.kind, t.layout = kind, layout
		t.element = e.unit.getType(getTemplateArgument(e, 0))
		if kind == recording.Map {
			t.key, t.element = t.element, e.unit.getType(getTemplateArgument(e, 1))
		}
	}
	switch template {
	case "pair":
		t.setFields(listFields(e))
	case "tuple":
		t.setFields(listTupleFields(e, 0))
	case "array":
		if member := findChild(e, "_M_elems"); member != nil {
			*t = *e.unit.getType(member.getTypeEntry())
		}
	case "bitset":
		size := t.size
		*t = newArrayType(bitType, uint64(findChild(e, "_Nb").getNumber(dwarf.AttrConstValue)))
		t.size, t.alignment = size, min(size&-size, wordBits)
	case "vector":
		if strings.HasPrefix(fullName, "vector<bool,") {
			t.kind, t.layout, t.element = recording.Sequence, layoutBitVector, bitType
		} else {
			setContainer(recording.Sequence, layoutVector)
		}
	case "basic_string":
		if strings.HasPrefix(fullName, "basic_string<char,") && e.parent.getName() == "__cxx11" {
			character := &dataType{layout: layoutSigned, kind: recording.Character, size: 8, alignment: 8}
			*t = dataType{layout: layoutCounted, kind: recording.String, size: 4 * wordBits, alignment: wordBits, element: character, lengthOffset: wordBits}
		}
	case "basic_string_view":
		setContainer(recording.String, layoutCounted)
		t.pointerOffset = wordBits
	case "valarray":
		setContainer(recording.Sequence, layoutCounted)
		t.pointerOffset = wordBits
	case "initializer_list":
		setContainer(recording.Sequence, layoutCounted)
		t.lengthOffset = wordBits
	case "deque":
		setContainer(recording.Queue, layoutDeque)
	case "queue", "stack", "priority_queue":
		if container := e.unit.getType(findChild(e, "c").getTypeEntry()); container.kind.HasElements() {
			t.layout, t.element = container.layout, container.element
			t.kind = map[string]recording.Kind{"queue": recording.Queue, "stack": recording.Stack, "priority_queue": recording.Heap}[template]
		}
	case "list":
		setContainer(recording.Sequence, layoutList)
	case "set", "multiset":
		setContainer(recording.Set, layoutTree)
	case "map", "multimap":
		setContainer(recording.Map, layoutTree)
	case "unordered_set", "unordered_multiset":
		setContainer(recording.Set, layoutHashTable)
	case "unordered_map", "unordered_multimap":
		setContainer(recording.Map, layoutHashTable)
	case "unique_ptr", "shared_ptr":
		target := getTemplateArgument(e, 0)
		if array := stripQualifiers(target); array != nil && array.Tag == dwarf.TagArrayType {
			target = array.getTypeEntry()
		}
		t.loadPointer(target, e.unit)
	}
}

// listTupleFields returns the elements of a tuple. Each of its bases inherits the later elements before its own.
func listTupleFields(class *entry, offset uint64) (fields []field) {
	for _, member := range slices.Backward(class.children) {
		memberOffset := offset + uint64(member.getNumber(dwarf.AttrDataMemberLoc))*8
		if base := stripQualifiers(member.getTypeEntry()); member.Tag == dwarf.TagInheritance && base != nil {
			fields = append(fields, listTupleFields(base, memberOffset)...)
		} else if member.getName() == "_M_head_impl" {
			fields = append(fields, field{offset: memberOffset, dataType: class.unit.getType(base)})
		}
	}
	return fields
}

func alignUp(offset, alignment uint64) uint64 {
	alignment = max(alignment, 1)
	return (offset + alignment - 1) / alignment * alignment
}
