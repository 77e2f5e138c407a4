package arrays

import (
	"math"
	"strconv"

	"boardlab/solve/trace/recording"
)

// node mirrors one value within a variable: a container, a record or a scalar.
type node struct {
	binding  *binding
	parent   *node
	children []*node
	// position is the argument of the parent's Element. index has the rank subscripts that lead here.
	position int32
	index    Index
	rank     uint8
	kind     recording.Kind
	// generation expires its watches when it changes.
	generation uint32
	// builder and element are set for a scalar that is an element of an array.
	builder *builder
	element int32
	shape   *shape
}

// shape is what a node with elements was last seen to be.
type shape struct {
	name          string
	start, stride uint64
	header        recording.Span
	isInline      bool
	isKeyed       bool
}

func (n *node) resolve(memory recording.Memory) recording.Value {
	if n.parent == nil {
		return memory.Read(n.binding.variable, n.binding.call)
	}
	if parent := n.parent.resolve(memory); parent != nil && parent.Kind().HasElements() && int(n.position) < parent.Len() {
		return parent.Element(int(n.position))
	}
	return nil
}

// getName returns the variable's name, and those of the fields that lead to the node.
func (n *node) getName() string {
	if n.parent == nil {
		return n.binding.name
	}
	if n.parent.kind == recording.Record {
		return n.parent.getName() + "." + n.parent.binding.fieldNames[fieldKey{n.parent.shape.name, n.position}]
	}
	return n.parent.shape.name
}

// remove detaches a node and its descendants. Their elements cease to exist, unless keepsValues.
func (x *extractor) remove(n *node, keepsValues bool) {
	for _, child := range n.children {
		x.remove(child, keepsValues)
	}
	if n.builder != nil && !keepsValues {
		x.set(n, Scalar{})
	}
	n.generation++
	n.children, n.builder, n.shape, n.kind = nil, nil, nil, recording.Unset
}

// update makes a node mirror value.
func (x *extractor) update(n *node, value recording.Value) {
	if n.binding.work++; n.binding.isAbandoned() {
		return
	}
	kind := value.Kind()
	if !kind.HasElements() {
		x.updateScalar(n, value)
		return
	}
	if n.kind != kind || n.shape.header != value.Header() {
		x.remove(n, false)
		if n.kind = kind; n.parent == nil {
			n.binding.declaredAt = x.step
		}
		isKeyed := kind == recording.Map || kind == recording.Set || n.parent != nil && n.parent.shape.isKeyed
		n.shape = &shape{name: n.getName(), header: value.Header(), isInline: value.IsInline(), isKeyed: isKeyed}
		if !n.shape.isInline {
			x.watches.add(value.Span(), n)
			if value.Header() != value.Span() {
				x.watches.add(value.Header(), n)
			}
		}
	}
	switch kind {
	case recording.Record:
		x.updateFields(n, value)
	case recording.Map, recording.Set:
		x.updateEntries(n, value)
	case recording.Sequence, recording.String:
		x.updateElements(n, value)
	}
}

func (x *extractor) updateScalar(n *node, value recording.Value) {
	if n.shape != nil || n.generation == 0 {
		x.remove(n, n.parent == nil)
		x.watches.add(value.Span(), n)
		if n.rank > 0 {
			x.attach(n)
		}
	}
	if n.builder != nil {
		scalar := readScalar(value)
		if scalar.Kind == recording.Opaque {
			scalar.Bits = n.builder.internText(value.Text())
		}
		x.set(n, scalar)
	}
}

func (n *node) addChild(position int, subscripts ...int32) *node {
	child := &node{binding: n.binding, parent: n, position: int32(position), index: n.index, rank: n.rank}
	child.rank += uint8(copy(child.index[n.rank:], subscripts))
	n.children = append(n.children, child)
	return child
}

func (x *extractor) truncate(n *node, length int) {
	for _, child := range n.children[min(length, len(n.children)):] {
		x.remove(child, false)
	}
	n.children = n.children[:min(length, len(n.children))]
}

// updateFields follows an object's arrays, and the fields of a grid's cells. A list of records is a queue, and not an array.
func (x *extractor) updateFields(n *node, value recording.Value) {
	const maxFields, maxNameLength = 16, 40
	x.truncate(n, 0)
	if n.rank == 1 || len(n.shape.name) > maxNameLength {
		return
	}
	for i := range min(value.Len(), maxFields) {
		name := value.FieldName(i)
		if name == "" {
			name = strconv.Itoa(i)
		}
		n.binding.fieldNames[fieldKey{n.shape.name, int32(i)}] = name
		if field := value.Element(i); field.Kind().HasElements() == (n.rank == 0) || field.Kind() == recording.Unset {
			x.update(n.addChild(i), field)
		}
	}
}

// updateElements keeps the children that have not moved, which watch their own memory.
func (x *extractor) updateElements(n *node, value recording.Value) {
	length := 0
	if n.rank < MaxRank && (n.rank > 0 || n.kind != recording.String) {
		length = x.window.getLength(value, int(n.rank), n.index[0])
		lengths := n.binding.lengths[n.shape.name]
		lengths[n.rank] = max(lengths[n.rank], int32(min(value.Len(), math.MaxInt32)))
		n.binding.lengths[n.shape.name] = lengths
	}
	start, stride := value.Layout()
	if stride == 0 || start != n.shape.start || stride != n.shape.stride {
		x.truncate(n, 0)
	}
	n.shape.start, n.shape.stride = start, stride
	x.truncate(n, length)
	for i := len(n.children); i < length; i++ {
		x.update(n.addChild(i, int32(i)), value.Element(i))
	}
}

// readKey returns the subscripts that the key of an entry gives, or nil if it is not a few integers.
func readKey(container recording.Value, position, maxCount int) (subscripts []int32) {
	var key recording.Value
	if container.Kind() == recording.Map {
		key = container.Key(position)
	} else {
		key = container.Element(position)
	}
	for _, integer := range AppendIntegers(nil, key) {
		if int64(int32(integer)) != integer || len(subscripts) == maxCount {
			return nil
		}
		subscripts = append(subscripts, int32(integer))
	}
	return subscripts
}

// updateEntries reads only the new entries if they have been appended, and otherwise all of them.
func (x *extractor) updateEntries(n *node, value recording.Value) {
	length, freeRank := min(value.Len(), 4*x.window.shortSide*x.window.longSide), MaxRank-int(n.rank)
	if count := len(n.children); count > 0 {
		last := n.children[count-1]
		if length <= count || !last.hasSubscripts(readKey(value, count-1, freeRank)) {
			x.truncate(n, 0)
		}
	}
	for i := len(n.children); i < length; i++ {
		subscripts := readKey(value, i, freeRank)
		if subscripts == nil {
			return
		}
		child := n.addChild(i, subscripts...)
		if n.kind == recording.Map {
			x.update(child, value.Element(i))
		} else if n.binding.work++; !n.binding.isAbandoned() {
			x.attach(child)
			x.set(child, Scalar{1, recording.Boolean})
		}
	}
}

func (n *node) hasSubscripts(subscripts []int32) bool {
	index := n.parent.index
	copy(index[n.parent.rank:], subscripts)
	return subscripts != nil && index == n.index
}
