package arrays

import (
	"slices"

	"boardlab/solve/trace/recording"
)

// watch asks for a node to be told of accesses to a span. It has expired once the node's generation has changed.
type watch struct {
	recording.Span
	node       *node
	generation uint32
}

func (w watch) isExpired() bool { return w.generation != w.node.generation }

// watchIndex holds the watches by blocks of addresses.
type watchIndex map[uint64][]watch

const (
	blockShift = 7
	// maxWatchedBlocks bounds a span that corrupt memory has made huge.
	maxWatchedBlocks = 64
)

func (x watchIndex) add(span recording.Span, n *node) {
	if span.End <= span.Start {
		return
	}
	first := span.Start >> blockShift
	for block := first; block <= min((span.End-1)>>blockShift, first+maxWatchedBlocks); block++ {
		watches := x[block]
		if len(watches) == cap(watches) {
			watches = slices.DeleteFunc(watches, watch.isExpired)
		}
		x[block] = append(watches, watch{span, n, n.generation})
	}
}

// appendNodes appends the nodes that watch any part of span, some perhaps twice.
func (x watchIndex) appendNodes(nodes []*node, span recording.Span) []*node {
	if span.End <= span.Start {
		return nodes
	}
	appendBlock := func(watches []watch) {
		for _, w := range watches {
			if w.Overlaps(span) && !w.isExpired() {
				nodes = append(nodes, w.node)
			}
		}
	}
	first, last := span.Start>>blockShift, (span.End-1)>>blockShift
	if last-first <= uint64(len(x)) {
		for block := first; block <= last; block++ {
			appendBlock(x[block])
		}
		return nodes
	}
	for block, watches := range x {
		if first <= block && block <= last {
			appendBlock(watches)
		}
	}
	return nodes
}
