package arrays

import (
	"slices"

	"boardlab/solve/trace/recording"
)

// builder collects the writes that the current step makes to an array.
type builder struct {
	*Array
	binding  *binding
	states   []elementState
	touched  []int32
	textBits map[string]int64
}

type elementState struct {
	value, pending Scalar
	// isStored says that a write of the current step covers it, and isLocal that it is in a fixed array on the stack.
	isTouched, isStored, isLocal bool
}

type builderKey struct {
	name string
	rank uint8
}

// attach makes a node an element of the array that its name and rank identify.
func (x *extractor) attach(n *node) {
	key := builderKey{n.getName(), n.rank}
	b := n.binding.builders[key]
	if b == nil {
		array := &Array{Name: key.name, Variable: x.recording.Variables[n.binding.variable], Rank: int(n.rank), elements: map[Index]int32{}}
		array.IsKeyed = n.parent.shape.isKeyed
		b = &builder{Array: array, binding: n.binding, textBits: map[string]int64{}}
		n.binding.builders[key], x.builders = b, append(x.builders, b)
	}
	element, found := b.elements[n.index]
	if !found {
		element = int32(len(b.Indices))
		b.elements[n.index], b.Indices, b.states = element, append(b.Indices, n.index), append(b.states, elementState{})
		n.binding.elementCount++
	}
	n.builder, n.element = b, element
	root := n.parent
	for root.parent != nil && root.shape.isInline {
		root = root.parent
	}
	b.states[element].isLocal = root.shape.isInline && n.binding.call != recording.NoCall && !b.Variable.IsParameter
}

func (b *builder) internText(text string) int64 {
	bits, found := b.textBits[text]
	if !found {
		bits = int64(len(b.texts))
		b.textBits[text], b.texts = bits, append(b.texts, text)
	}
	return bits
}

// set gives a node's element a value at the end of the current step.
func (x *extractor) set(n *node, value Scalar) {
	b := n.builder
	state := &b.states[n.element]
	if len(b.touched) == 0 {
		x.touchedBuilders = append(x.touchedBuilders, b)
	}
	if !state.isTouched {
		b.touched = append(b.touched, n.element)
	}
	state.pending, state.isTouched = value, true
}

// flush appends the writes of a step. isRestructured says that the step has created or moved elements, and isDeclared that it
// has brought the variable into scope.
func (b *builder) flush(step int, isRestructured, isDeclared bool) {
	const minBulkCount = 4
	slices.Sort(b.touched)
	isBulk := !b.IsKeyed && (isDeclared || len(b.touched) >= minBulkCount || isRestructured && len(b.touched) > 1)
	first, isUniform := b.states[b.touched[0]].pending, true
	for _, element := range b.touched {
		isUniform = isUniform && b.states[element].pending == first
	}
	origin := Stored
	if isBulk && isUniform {
		origin = Filled
	} else if isBulk {
		origin = Copied
	}
	for _, element := range b.touched {
		state := &b.states[element]
		write := Write{int32(step), element, state.pending, origin}
		if isDeclared && state.isLocal && !state.isStored {
			write.Origin = Uninitialised
		}
		// An unchanged value is a write only where the program means it: not where a container has merely moved.
		if state.pending != state.value || state.isStored && (origin == Filled || origin == Stored && !isRestructured) {
			b.Writes = append(b.Writes, write)
		}
		state.value, state.isTouched, state.isStored = state.pending, false, false
	}
	b.touched = b.touched[:0]
}
