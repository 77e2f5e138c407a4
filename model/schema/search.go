package schema

import (
	"container/heap"
	"iter"
	"math"
	"slices"
	"strings"
)

// The bounds of the search.
const (
	maxVisitedNodes  = 20_000
	maxSegments      = 14
	maxFixedRowCount = 20
)

// searchNode is a candidate layout whose segments match a prefix of the first test case of the seed sample.
type searchNode struct {
	candidateLayout
	ranges        []lineRange
	nextLineIndex int
	// cost is lower for a layout that is more common in contest problems.
	cost float64
}

// nodeQueue implements heap.Interface, with the lowest cost first.
type nodeQueue []searchNode

func (q nodeQueue) Len() int           { return len(q) }
func (q nodeQueue) Less(i, j int) bool { return q[i].cost < q[j].cost }
func (q nodeQueue) Swap(i, j int)      { q[i], q[j] = q[j], q[i] }
func (q *nodeQueue) Push(node any)     { *q = append(*q, node.(searchNode)) }

func (q *nodeQueue) Pop() any {
	last := (*q)[len(*q)-1]
	*q = (*q)[:len(*q)-1]
	return last
}

// newRootQueue returns a node without segments for each framing that samples can have.
func newRootQueue(samples []*sample, seed *sample) *nodeQueue {
	queue := &nodeQueue{{framing: singleCase}, {framing: casesUntilEnd, cost: 5}}
	if IsInteger(seed.lines[0].Trimmed) {
		heap.Push(queue, searchNode{framing: countedCases, nextLineIndex: 1, cost: 2.9})
	}
	lastLine := seed.getLastLine()
	terminator := lastLine.collapseSpaces()
	if isCommonTerminator(terminator) && !slices.ContainsFunc(samples, func(s *sample) bool { return s.getLastLine().collapseSpaces() != terminator }) {
		cost := 2.5
		if (terminator == "#" || terminator == "*") && lastLine.Raw != lastLine.Trimmed {
			cost += 6 // a symbol among spaces is more likely a row
		}
		heap.Push(queue, searchNode{framing: casesUntilTerminator, cost: cost})
	}
	return queue
}

// iterateLayouts does a best-first search, and yields the layouts that match all of seed, the cheapest first. It ends
// at the first node whose cost isTooCostly.
func iterateLayouts(samples []*sample, seed *sample, isTooCostly func(cost float64) bool) iter.Seq[searchNode] {
	return func(yield func(searchNode) bool) {
		queue := newRootQueue(samples, seed)
		for visited := 0; queue.Len() > 0 && visited < maxVisitedNodes; visited++ {
			node := heap.Pop(queue).(searchNode)
			if isTooCostly(node.cost) || node.segments != nil && node.matchSample(seed) != nil && !yield(node) {
				return
			}
			if len(node.segments) < maxSegments && !node.endsInUncountedList() {
				node.pushChildren(queue, seed)
			}
		}
	}
}

// pushChildren pushes a node for each segment that can come next in seed.
func (n searchNode) pushChildren(queue *nodeQueue, seed *sample) {
	n.pushChild(queue, seed, segment{kind: LineElement})
	refs := n.listIntegerFields(seed)
	for _, count := range refs {
		for _, offset := range []int{0, -1, 1} {
			n.pushChild(queue, seed, segment{kind: ListElement, count: count, countOffset: offset})
		}
	}
	if n.hasGrid() && n.framing == singleCase {
		n.pushChild(queue, seed, segment{kind: ListElement, untilEnd: true})
	}
	for _, grid := range n.listGrids(seed, refs) {
		n.pushChild(queue, seed, grid)
	}
}

// listIntegerFields returns the integers on the node's lines of fields, any of which may be a size or a count.
func (n searchNode) listIntegerFields(seed *sample) (refs []fieldRef) {
	match := caseMatch{seed, n.ranges}
	for segmentIndex, segment := range n.segments {
		if segment.kind != LineElement {
			continue
		}
		for wordIndex := range min(seed.wordCounts[n.ranges[segmentIndex].start], maxFieldsPerLine) {
			ref := fieldRef{segmentIndex, wordIndex + 1}
			if _, isInteger := match.getInteger(ref); isInteger {
				refs = append(refs, ref)
			}
		}
	}
	return refs
}

// pushChild pushes the node with next appended, if next fits seed.
func (n searchNode) pushChild(queue *nodeQueue, seed *sample, next segment) {
	start := n.nextLineIndex
	lineCount, fits := caseMatch{seed, n.ranges}.matchSegment(next, start, n.framing)
	if !fits {
		return
	}
	child := searchNode{
		framing: n.framing, segments: append(slices.Clip(n.segments), next), ranges: append(slices.Clip(n.ranges), lineRange{start, start + lineCount}),
		nextLineIndex: start + lineCount, cost: n.cost + n.computeSegmentCost(seed, next, lineCount),
	}
	if next.kind != GridElement && slices.ContainsFunc(seed.lines[start:start+min(lineCount, 20)], func(line Line) bool { return isASCIIArt(line.Raw) }) {
		child.cost += 12
	}
	heap.Push(queue, child)
}

func (n searchNode) computeSegmentCost(seed *sample, next segment, lineCount int) float64 {
	switch {
	case next.untilEnd:
		return 15
	case next.kind == ListElement:
		return n.computeListCost(seed, next, lineCount)
	case next.kind == GridElement:
		return n.computeGridCost(seed, next, lineCount)
	case n.continuesGrid(seed):
		return computeLineCost(seed.lines[n.nextLineIndex]) + 1.5
	}
	return computeLineCost(seed.lines[n.nextLineIndex])
}

// continuesGrid reports whether the next line could be one more row of a square grid that ends just before it.
func (n searchNode) continuesGrid(seed *sample) bool {
	grid, index := n.findGrid()
	if index < 0 || index != len(n.segments)-1 || !grid.hasBothSides() || grid.rows != grid.cols {
		return false
	}
	start := n.ranges[index].start
	return seed.runLengths[grid.cells][start] > n.nextLineIndex-start
}

func computeLineCost(line Line) float64 {
	const maxInspectedBytes = 400
	words := strings.Fields(line.Trimmed[:min(len(line.Trimmed), maxInspectedBytes)])
	switch {
	case len(words) > maxFieldsPerLine:
		return 7
	case len(words) == 0 || slices.ContainsFunc(words, func(word string) bool { return !IsInteger(word) }):
		return 6
	}
	return 3
}

func (n searchNode) computeListCost(seed *sample, list segment, lineCount int) float64 {
	count := list.count
	cost := 4 + 2*math.Abs(float64(list.countOffset)) - 0.01*float64(count.segmentIndex+count.wordNumber)
	if count.segmentIndex == len(n.segments)-1 && seed.wordCounts[n.ranges[count.segmentIndex].start] == 1 {
		cost -= 2 // the count is alone on the previous line
	}
	if !n.hasGrid() {
		cost += 0.5
	}
	for _, earlier := range n.segments {
		if earlier.rows == count || earlier.cols == count || earlier.count == count {
			cost += 2.5
		}
	}
	if lineCount > 0 && n.hasGrid() && n.hasOnlyGridSymbols(seed) && !strings.ContainsFunc(seed.lines[n.nextLineIndex].Trimmed, isAlphanumeric) {
		cost += 3 // the lines are more likely rows
	}
	if lineCount == 0 {
		cost++
	} else if listTags(seed.getInspectedLines(n.nextLineIndex, lineCount)) != nil {
		cost += 2
	} else if seed.runLengths[tokenCells][n.nextLineIndex] < lineCount && !seed.isTextWithEmptyLines(n.nextLineIndex, lineCount) {
		cost += 4 // the lines differ in their number of words
	}
	return cost
}
