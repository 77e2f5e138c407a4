package constraint

import (
	"math"
	"slices"
)

// noParent marks the root of a tree of cells, or a cell that is in no tree.
const noParent = -1

// lockEndpoint returns the indexes of the cells of end, and locks them. A point's cell gets the symbol passable if it has
// none of symbols.
func (r *repairer) lockEndpoint(end endpoint, symbols []int, passable int, drafted *evaluation) []int32 {
	d := r.draft
	indexes := listIndexes(d.Size, drafted.listEndpointCells(end))
	for _, index := range indexes {
		if end.symbols == nil && !d.isLocked[index] && !slices.Contains(symbols, d.Cells[index]) {
			d.Cells[index] = passable
		}
		d.isLocked[index] = true
	}
	return indexes
}

// ensureSymbol puts the first of symbols on a random unlocked cell, unless a cell has one of them.
func (r *repairer) ensureSymbol(symbols []int) {
	d := r.draft
	if symbols == nil || countSymbols(d.Wide, symbols) > 0 {
		return
	}
	for _, index := range listShuffledIndexes(r.random, len(d.Cells)) {
		if !d.isLocked[index] {
			d.Cells[index] = symbols[0]
			return
		}
	}
}

// carvePaths opens and locks a path from each source of the reachable term t to a target. The path converts the fewest
// cells or, at times, is the shortest, which leaves the most room for other symbols.
func (r *repairer) carvePaths(t *term, drafted *evaluation) {
	d, passable := r.draft, r.pickCommonest(t.symbols)
	sources := r.lockEndpoint(t.from, t.symbols, passable, drafted)
	if sources == nil {
		return
	}
	r.ensureSymbol(t.to.symbols)
	isPassable, prefersShortest := buildMask(d.Wide, t.symbols), r.random.IntN(4) == 0
	costs, parents := slices.Repeat([]int32{math.MaxInt32}, len(d.Cells)), slices.Repeat([]int32{noParent}, len(d.Cells))
	level := r.lockEndpoint(t.to, t.symbols, passable, drafted)
	for _, index := range level {
		costs[index] = 0
	}
	var buffer [4]int32
	for cost := int32(0); len(level) > 0; cost++ { // 0-1 BFS, in which a cell's cost is that of entering it
		var nextLevel []int32
		for head := 0; head < len(level); head++ {
			for _, neighbour := range listNeighbours(d.Size, level[head], &buffer) {
				if costs[neighbour] != math.MaxInt32 {
					continue
				}
				costs[neighbour], parents[neighbour] = cost, level[head]
				if isPassable[neighbour] && !prefersShortest {
					level = append(level, neighbour)
				} else if isPassable[neighbour] || !d.isLocked[neighbour] {
					nextLevel = append(nextLevel, neighbour)
				}
			}
		}
		level = nextLevel
	}
	for _, source := range sources {
		for index := parents[source]; index != noParent && parents[index] != noParent; index, parents[index] = parents[index], noParent {
			if d.isLocked[index] = true; !isPassable[index] {
				d.Cells[index] = passable
			}
		}
	}
}

// blockPaths makes the reachable term t false, by closing the cells at a random distance from one source.
func (r *repairer) blockPaths(t *term, drafted *evaluation) {
	d := r.draft
	r.ensureSymbol(t.from.symbols)
	sources := listIndexes(d.Size, drafted.listEndpointCells(t.from))
	blocker, found := r.findFiller(slices.Concat(t.symbols, t.from.symbols, t.to.symbols))
	if sources == nil || !found {
		return
	}
	isTarget, unvisited := make([]bool, len(d.Cells)), buildMask(d.Wide, t.symbols)
	for _, index := range listIndexes(d.Size, drafted.listEndpointCells(t.to)) {
		isTarget[index] = true
	}
	var levels [][]int32
	var buffer [4]int32
	source := sources[r.random.IntN(len(sources))]
	unvisited[source] = false
	for level, touchesTarget := []int32{source}, false; len(level) > 0; {
		var nextLevel []int32
		for _, index := range level {
			for _, neighbour := range listNeighbours(d.Size, index, &buffer) {
				if touchesTarget = touchesTarget || isTarget[neighbour]; unvisited[neighbour] {
					unvisited[neighbour], nextLevel = false, append(nextLevel, neighbour)
				}
			}
		}
		if touchesTarget || nextLevel == nil {
			break
		}
		level, levels = nextLevel, append(levels, nextLevel)
	}
	if levels == nil {
		return
	}
	for _, index := range levels[r.random.IntN(len(levels))] {
		d.Cells[index], d.isLocked[index] = blocker, true
	}
}

// joinComponents connects the cells of symbols. All components grow at once, and where two meet that are not yet joined,
// the cells between them are converted. Any component that locked cells enclose is filled.
func (r *repairer) joinComponents(symbols []int) {
	d, piece := r.draft, r.pickCommonest(symbols)
	components := listComponents(d.Size, buildMask(d.Wide, symbols))
	if len(components) < 2 {
		return
	}
	const noOwner = -1
	owners, parents := slices.Repeat([]int32{noOwner}, len(d.Cells)), slices.Repeat([]int32{noParent}, len(d.Cells))
	leaders, queue := make([]int32, len(components)), make([]int32, 0, len(d.Cells))
	for i, component := range components {
		leaders[i], queue = int32(i), append(queue, component...)
		for _, index := range component {
			owners[index] = int32(i)
		}
	}
	findLeader := func(component int32) int32 {
		for ; leaders[component] != component; component = leaders[component] {
			leaders[component] = leaders[leaders[component]]
		}
		return component
	}
	// A symbol that is on only one cell, such as a start, is not carved through.
	isKept := func(index int32) bool {
		return d.isLocked[index] || slices.ContainsFunc(r.goal.buckets, func(bucket *term) bool {
			return r.values[bucket.index] == 1 && slices.Contains(bucket.symbols, d.Cells[index]) && len(d.Cells) > 16
		})
	}
	var buffer [4]int32
	for head := 0; head < len(queue); head++ {
		index := queue[head]
		for _, neighbour := range listNeighbours(d.Size, index, &buffer) {
			if owners[neighbour] == noOwner {
				if !isKept(neighbour) {
					owners[neighbour], parents[neighbour], queue = owners[index], index, append(queue, neighbour)
				}
			} else if one, other := findLeader(owners[index]), findLeader(owners[neighbour]); one != other {
				leaders[one] = other
				for _, end := range [2]int32{index, neighbour} {
					for ; parents[end] != noParent; end, parents[end] = parents[end], noParent {
						d.Cells[end] = piece
					}
				}
			}
		}
	}
	r.fillMinorComponents(symbols)
}

// fillMinorComponents gives another symbol to the cells of symbols, except in one component: the largest or, if that has
// no locked cell, the first that has one.
func (r *repairer) fillMinorComponents(symbols []int) {
	d := r.draft
	components := listComponents(d.Size, buildMask(d.Wide, symbols))
	filler, found := r.findFiller(symbols)
	kept := max(slices.IndexFunc(components, func(component []int32) bool {
		return slices.ContainsFunc(component, func(index int32) bool { return d.isLocked[index] })
	}), 0)
	for i, component := range components {
		for _, index := range component {
			if found && i != kept && !d.isLocked[index] {
				d.Cells[index] = filler
			}
		}
	}
}

// spanningTree spans the largest component of some symbols, which stays connected as long as only leaves come and go.
type spanningTree struct {
	draft       *gridDraft
	symbols     []int
	isMember    []bool
	memberCount int
	parents     []int32
	childCounts []int8
}

// buildSpanningTrees returns a random tree for each connected goal.
func (r *repairer) buildSpanningTrees() (trees []*spanningTree) {
	d := r.draft
	for _, t := range r.listGoals(connectedTerm, true) {
		tree := &spanningTree{
			draft: d, symbols: t.symbols, isMember: make([]bool, len(d.Cells)),
			parents: slices.Repeat([]int32{noParent}, len(d.Cells)), childCounts: make([]int8, len(d.Cells)),
		}
		trees = append(trees, tree)
		components := listComponents(d.Size, buildMask(d.Wide, t.symbols))
		if components == nil {
			continue
		}
		// Where the component has locked cells, they are near the root, so that they hold few others in the tree.
		root := components[0][max(slices.IndexFunc(components[0], func(index int32) bool { return d.isLocked[index] }), 0)]
		tree.addMember(root, noParent)
		var buffer [4]int32
		for frontier := []int32{root}; len(frontier) > 0; {
			position, last := r.random.IntN(len(frontier)), len(frontier)-1
			if d.isLocked[frontier[last]] {
				position = last
			}
			index := frontier[position]
			frontier[position], frontier = frontier[last], frontier[:last]
			start := len(frontier)
			for _, neighbour := range listNeighbours(d.Size, index, &buffer) {
				if !tree.isMember[neighbour] && slices.Contains(t.symbols, d.Cells[neighbour]) {
					tree.addMember(neighbour, index)
					frontier = append(frontier, neighbour)
				}
			}
			if locked := slices.IndexFunc(frontier[start:], func(i int32) bool { return d.isLocked[i] }); locked >= 0 {
				frontier[start+locked], frontier[len(frontier)-1] = frontier[len(frontier)-1], frontier[start+locked]
			}
		}
	}
	return trees
}

func (t *spanningTree) addMember(index, parent int32) {
	t.isMember[index], t.parents[index] = true, parent
	if t.memberCount++; parent != noParent {
		t.childCounts[parent]++
	}
}

// findParent returns a member beside the cell at index, or noParent.
func (t *spanningTree) findParent(index int32) int32 {
	var buffer [4]int32
	for _, neighbour := range listNeighbours(t.draft.Size, index, &buffer) {
		if t.isMember[neighbour] {
			return neighbour
		}
	}
	return noParent
}

// allowsChange reports whether the tree stays connected if the cell at index gets piece.
func (t *spanningTree) allowsChange(index int32, piece int) bool {
	if slices.Contains(t.symbols, piece) {
		return t.isMember[index] || t.memberCount == 0 || t.findParent(index) != noParent
	}
	return t.childCounts[index] == 0
}

func (t *spanningTree) applyChange(index int32, piece int) {
	switch staysMember := slices.Contains(t.symbols, piece); {
	case staysMember && !t.isMember[index]:
		t.addMember(index, t.findParent(index))
	case !staysMember && t.isMember[index]:
		t.isMember[index] = false
		if t.memberCount--; t.parents[index] != noParent {
			t.childCounts[t.parents[index]]--
		}
	}
}
