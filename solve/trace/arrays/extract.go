package arrays

import (
	"context"
	"slices"
	"strings"

	"boardlab/model/geom"
	"boardlab/solve/trace/recording"
)

// A variable that passes one of these limits is abandoned, and has no Array.
const (
	maxWork         = 4_000_000
	maxElementCount = 600_000
)

// binding follows one variable, in the latest call that has it in scope.
type binding struct {
	name           string
	variable, call int32
	root           *node
	isBound        bool
	// declaredAt and restructuredAt are the last steps that bound it, and that created or moved its elements.
	declaredAt, restructuredAt int
	// work counts the nodes that were updated.
	work, elementCount int
	builders           map[builderKey]*builder
	fieldNames         map[fieldKey]string
	// lengths is keyed by the name of a container.
	lengths map[string]Index
}

type fieldKey struct {
	record   string
	position int32
}

func (b *binding) isAbandoned() bool { return b.work > maxWork || b.elementCount > maxElementCount }

type extractor struct {
	recording *recording.Recording
	window    window
	watches   watchIndex
	// bindings is indexed by variable, and is nil for one that is not followed.
	bindings, boundLocals     []*binding
	builders, touchedBuilders []*builder
	step                      int
	accesses                  []recording.Access
	nodes                     []*node
}

// Extract returns the arrays of a recording, as far as they could hold a board of some size.
func Extract(ctx context.Context, r *recording.Recording, size geom.Size) ([]*Array, error) {
	x := &extractor{recording: r, window: newWindow(size), watches: watchIndex{}, step: -1}
	x.createBindings()
	r.Memory.Seek(-1)
	for _, variable := range r.Globals {
		if b := x.bindings[variable]; b != nil {
			x.bind(b, recording.NoCall)
		}
	}
	x.flush()
	for x.step = range r.Steps {
		if x.step%4096 == 0 && ctx.Err() != nil {
			return nil, ctx.Err()
		}
		x.accesses = r.Memory.AppendAccesses(x.accesses[:0], x.step)
		x.logReads()
		x.followScope()
		x.applyWrites()
		x.flush()
	}
	return x.listArrays(), nil
}

// createBindings leaves out the parameters of a function that is called often, which are other names for its callers' arrays.
func (x *extractor) createBindings() {
	const maxCallCount = 4
	callCounts := map[string]int{}
	for _, call := range x.recording.Calls {
		callCounts[call.Function]++
	}
	x.bindings = make([]*binding, len(x.recording.Variables))
	for i, v := range x.recording.Variables {
		if !v.IsScalar && !v.IsReference && (!v.IsParameter || callCounts[v.Function] <= maxCallCount) {
			x.bindings[i] = &binding{
				name: v.Name, variable: int32(i), builders: map[builderKey]*builder{}, fieldNames: map[fieldKey]string{}, lengths: map[string]Index{},
			}
		}
	}
}

func (x *extractor) bind(b *binding, call int32) {
	for _, old := range b.builders {
		for element, state := range old.states {
			if b.work++; state.value != (Scalar{}) {
				x.set(&node{builder: old, element: int32(element)}, Scalar{})
			}
		}
	}
	b.call, b.root, b.isBound, b.declaredAt = call, &node{binding: b}, true, x.step
	x.update(b.root, x.recording.Memory.Read(b.variable, call))
}

// followScope binds the local variables that the step has in scope, and releases those that have left it.
func (x *extractor) followScope() {
	step := x.recording.Steps[x.step]
	locals := x.recording.Sites[step.Site].Locals
	x.boundLocals = slices.DeleteFunc(x.boundLocals, func(b *binding) bool {
		// Calls are numbered as they begin, so one with a higher number than the current call has returned.
		isInScope := slices.Contains(locals, b.variable)
		if b.call > step.Call || isInScope != (b.call == step.Call) || b.isAbandoned() {
			x.remove(b.root, true)
			b.isBound = false
		}
		return !b.isBound
	})
	for _, variable := range locals {
		if b := x.bindings[variable]; b != nil && !b.isBound && !b.isAbandoned() {
			x.recording.Memory.Seek(x.step)
			x.bind(b, step.Call)
			x.boundLocals = append(x.boundLocals, b)
		}
	}
}

// logReads leaves out a read of many elements at once, which is a copy.
func (x *extractor) logReads() {
	const maxReadWidth, maxReadCount = 4, 4_000_000
	for _, access := range x.accesses {
		if access.IsWrite {
			continue
		}
		if x.nodes = x.watches.appendNodes(x.nodes[:0], access.Span); len(x.nodes) > maxReadWidth {
			continue
		}
		for _, n := range x.nodes {
			read := Read{int32(x.step), n.element}
			if b := n.builder; b != nil && len(b.Reads) < maxReadCount && (len(b.Reads) == 0 || b.Reads[len(b.Reads)-1] != read) {
				b.Reads = append(b.Reads, read)
			}
		}
	}
}

func (x *extractor) findWrittenNodes() []*node {
	x.nodes = x.nodes[:0]
	for _, access := range x.accesses {
		if access.IsWrite {
			x.nodes = x.watches.appendNodes(x.nodes, access.Span)
		}
	}
	return x.nodes
}

// applyWrites updates the containers first, since that can move the elements.
func (x *extractor) applyWrites() {
	written := x.findWrittenNodes()
	if len(written) == 0 {
		return
	}
	x.recording.Memory.Seek(x.step)
	containers := map[*node]bool{}
	for _, n := range written {
		if n.builder == nil && !containers[n] {
			containers[n], n.binding.restructuredAt = true, x.step
			x.refresh(n)
		}
	}
	if len(containers) > 0 {
		written = x.findWrittenNodes()
	}
	for _, n := range written {
		if n.builder != nil && !n.builder.states[n.element].isStored {
			x.refresh(n)
			if n.builder != nil && n.builder.states[n.element].isTouched {
				n.builder.states[n.element].isStored = true
			}
		}
	}
}

// refresh updates a node, unless an update of one of its ancestors has removed it.
func (x *extractor) refresh(n *node) {
	if n.parent != nil && !n.isAttached() || n.binding.isAbandoned() {
		return
	}
	if value := n.resolve(x.recording.Memory); value != nil {
		x.update(n, value)
	}
}

func (n *node) isAttached() bool {
	siblings := n.parent.children
	if n.parent.kind == recording.Record {
		return slices.Contains(siblings, n)
	}
	return int(n.position) < len(siblings) && siblings[n.position] == n
}

func (x *extractor) flush() {
	for _, b := range x.touchedBuilders {
		b.flush(x.step, b.binding.restructuredAt == x.step, b.binding.declaredAt == x.step)
	}
	x.touchedBuilders = x.touchedBuilders[:0]
}

func (x *extractor) listArrays() (arrays []*Array) {
	for _, b := range x.builders {
		if b.binding.isAbandoned() || len(b.Writes) == 0 {
			continue
		}
		container := b.Name
		for b.Lengths = b.binding.lengths[container]; b.Lengths == (Index{}) && strings.Contains(container, "."); {
			container = container[:strings.LastIndex(container, ".")]
			b.Lengths = b.binding.lengths[container]
		}
		b.indexHistory()
		arrays = append(arrays, b.Array)
	}
	return arrays
}
