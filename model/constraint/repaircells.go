package constraint

import (
	"math/rand/v2"
	"slices"
	"strconv"

	"boardlab/model"
	"boardlab/model/cells"
	"boardlab/model/geom"
	"boardlab/model/grid"
)

// gridDraft is the mutable cells of the board under repair.
type gridDraft struct {
	*grid.Wide
	// isLocked marks the cells that a satisfied predicate or a limit depends on.
	isLocked []bool
}

func newGridDraft(content cells.Content) *gridDraft {
	size := content.Dimensions()
	d := &gridDraft{grid.Blank[int](size), make([]bool, size.Rows*size.Cols)}
	for index, piece := range listPieces(content) {
		d.Cells[index] = piece
	}
	return d
}

// assignTo returns content with the cells of the draft.
func (d *gridDraft) assignTo(content cells.Content) cells.Content {
	return content.(cells.Assignable).Assign(func(yield func(geom.Cell, int) bool) {
		d.Area().Cells()(func(cell geom.Cell) bool { return yield(cell, d.At(cell)) })
	})
}

func (d *gridDraft) swap(one, other int) {
	if !d.isLocked[one] && !d.isLocked[other] {
		d.Cells[one], d.Cells[other] = d.Cells[other], d.Cells[one]
	}
}

func listShuffledIndexes(random *rand.Rand, count int) []int32 {
	indexes := make([]int32, count)
	for i := range indexes {
		other := random.IntN(i + 1)
		indexes[i], indexes[other] = indexes[other], int32(i)
	}
	return indexes
}

// prepareDraft reports whether there is a draft, first making one if the rules are about cells or named points.
func (r *repairer) prepareDraft() bool {
	isAboutCells := func(t *term) bool {
		return t.symbols != nil && t.layer == nil || t.kind == cellTerm || t.kind == coordinateTerm
	}
	if r.draft != nil || !cells.Supports[cells.Assignable](r.board.Content) || r.isStacked() || !slices.ContainsFunc(r.usedTerms, isAboutCells) {
		return r.draft != nil
	}
	size := r.board.Dimensions()
	r.draft = newGridDraft(r.board.Content)
	for _, limit := range r.limits {
		if limit.ListCells != nil && r.args.Limits.Or(limit.Key, limit.MaxRange).Max == 0 {
			for cell := range limit.ListCells(size) {
				r.draft.isLocked[size.Index(cell)] = true
			}
		}
	}
	return true
}

func (r *repairer) commitDraft() { r.board = r.board.WithContent(r.draft.assignTo(r.board.Content)) }

// pickCommonest returns the one of symbols that most cells have, and of those the first.
func (r *repairer) pickCommonest(symbols []int) int {
	best, bestCount := 0, -1
	for _, piece := range symbols {
		if count := r.draft.Count(piece); count > bestCount {
			best, bestCount = piece, count
		}
	}
	return best
}

// findFiller returns a piece that is not in excluded and that may be on any cell, preferably a common one.
func (r *repairer) findFiller(excluded []int) (piece int, found bool) {
	const sampleCount = 16
	if r.grid == nil { // the draft is of listed cells
		piece = model.SwitchValue(slices.Contains(excluded, unlistedPiece))
		return piece, !slices.Contains(excluded, piece)
	}
	var candidates []int
	for range sampleCount {
		candidates = append(candidates, r.draft.Cells[r.random.IntN(len(r.draft.Cells))])
	}
	candidates = append(append(candidates, r.kind.Brushes()...), 0)
	if cell := r.grid.fields[0]; r.hasAnyNumbers() {
		for range sampleCount {
			number, _ := r.findNumberPiece(r.drawUniform(r.getPreferredRange(cell, r.goal.domains[cell.index], len(excluded)+1)))
			candidates = append(candidates, number)
		}
	}
	rules := r.listScopeRules(r.grid)
	index := slices.IndexFunc(candidates, func(piece int) bool {
		isScarce := slices.ContainsFunc(r.goal.buckets, func(bucket *term) bool {
			return bucket.limit != nil && bucket.limit.Piece == piece && r.args.Limits.Or(bucket.limit.Key, bucket.limit.MaxRange).Max <= 1
		})
		return !slices.Contains(excluded, piece) && !isScarce && r.isAllowedCell(piece, rules)
	})
	return candidates[max(index, 0)], index >= 0
}

func (r *repairer) findNumberPiece(number int) (piece int, found bool) {
	piece, err := r.kind.ParseSymbol(strconv.Itoa(number))
	actual, isNumber := r.getNumber(piece)
	return piece, err == nil && isNumber && actual == number
}

// isAllowedCell reports whether piece satisfies rules, which are those of the grid, and the limit on the cells.
func (r *repairer) isAllowedCell(piece int, rules []*rule) bool {
	cell := r.grid.fields[0]
	number, isNumber := r.getNumber(piece)
	r.values[cell.index] = number
	return !isNumber || r.goal.domains[cell.index].Has(number) && r.allHold(rules)
}

// paintBorders satisfies each border goal, and reports whether it changed a cell. What must stay moves inwards.
func (r *repairer) paintBorders() (isChanged bool) {
	d := r.draft
	drawInterior := func() geom.Cell {
		return geom.Cell{Row: 2 + r.random.IntN(d.Rows-2), Col: 2 + r.random.IntN(d.Cols-2)}
	}
	for _, t := range r.listGoals(borderTerm, true) {
		piece := r.pickCommonest(t.symbols)
		for index, named := range cells.ListNamedPoints(r.board.Content) {
			isOnBorder := named.Row == 1 || named.Col == 1 || named.Row == d.Rows || named.Col == d.Cols
			if isOnBorder && !slices.Contains(t.symbols, d.At(named.Cell)) && min(d.Rows, d.Cols) > 2 && !r.args.IsRigid && r.layer == nil {
				r.movePoint(index, drawInterior())
				isChanged = true
			}
		}
		for cell := range d.ListBorderCells() {
			if index := d.Index(cell); !slices.Contains(t.symbols, d.Cells[index]) {
				d.Cells[index], isChanged = piece, true
			}
			d.isLocked[d.Index(cell)] = true
		}
	}
	return isChanged
}

// repairCells edits the draft towards the goal. current is the evaluation of the board before this round.
func (r *repairer) repairCells(current *evaluation) {
	if slices.Contains(r.usedTerms, r.grid.fields[0]) {
		r.repairNumbers()
	}
	r.moveCounts()
	r.repairPaths()
	r.blockGoalPaths(current)
}

func (r *repairer) evaluateDraft() *evaluation {
	return &evaluation{Set: r.Set, board: r.board.WithContent(r.draft.Wide), values: r.values}
}

// repairPaths satisfies each reachable and connected goal.
func (r *repairer) repairPaths() {
	for _, t := range r.listGoals(reachableTerm, true) {
		r.carvePaths(t, r.evaluateDraft())
	}
	for i, t := range r.listGoals(connectedTerm, true) {
		if i == 0 {
			r.joinComponents(t.symbols)
		} else { // carving could split the first one again
			r.fillMinorComponents(t.symbols)
		}
	}
}

func (r *repairer) blockGoalPaths(current *evaluation) {
	for _, t := range r.listGoals(reachableTerm, false) {
		if current.values[t.index] == 1 {
			r.blockPaths(t, r.evaluateDraft())
		}
	}
}

// repairNumbers draws again each cell that breaks a rule of the grid or, if cells must be distinct, repeats another.
func (r *repairer) repairNumbers() {
	const maxAttempts = 200
	d, cell, rules := r.draft, r.grid.fields[0], r.listScopeRules(r.grid)
	isDistinct := slices.ContainsFunc(r.listGoals(distinctTerm, true), func(t *term) bool { return t.members[0] == cell })
	isUsed, invalid := map[int]bool{}, []int32(nil)
	for _, index := range listShuffledIndexes(r.random, len(d.Cells)) {
		if piece := d.Cells[index]; isUsed[piece] || !r.isAllowedCell(piece, rules) {
			invalid = append(invalid, index)
		} else if isDistinct {
			isUsed[piece] = true
		}
	}
	symbols, numbers := r.kind.Brushes(), r.getPreferredRange(cell, r.goal.domains[cell.index], 16+model.SwitchValue(isDistinct)*len(d.Cells))
	candidateCount := numbers.Max - numbers.Min + 1
	if !r.hasAnyNumbers() {
		candidateCount = len(symbols)
	}
	var order []int32 // of the candidates, if they are too few to find an unused one by drawing
	if isDistinct && candidateCount <= 4*len(d.Cells)+64 {
		order = listShuffledIndexes(r.random, candidateCount)
	}
	for attempt := 0; len(invalid) > 0 && (len(order) > 0 || attempt < maxAttempts); attempt++ {
		candidate := r.random.IntN(candidateCount)
		if len(order) > 0 {
			candidate, order = int(order[0]), order[1:]
		}
		piece, found := symbols[candidate%len(symbols)], true
		if r.hasAnyNumbers() {
			piece, found = r.findNumberPiece(numbers.Min + candidate)
		}
		if !found || isUsed[piece] || !r.isAllowedCell(piece, rules) {
			continue
		}
		d.Cells[invalid[0]], invalid, attempt = piece, invalid[1:], 0
		if isDistinct {
			isUsed[piece] = true
		}
	}
}

// moveCounts converts random cells of the buckets that have too many to those that have too few. It leaves alone locked
// cells and those of named points, and does not split a component that must be connected.
func (r *repairer) moveCounts() {
	d, buckets := r.draft, r.goal.buckets
	var bucketPieces []int // the piece of each bucket but the one without symbols, which is the last
	surpluses := make([]int, len(buckets))
	for i, bucket := range buckets {
		bucketPieces, surpluses[i] = append(bucketPieces, bucket.symbols...), -r.values[bucket.index]
	}
	findBucket := func(piece int) int {
		if index := slices.Index(bucketPieces, piece); index >= 0 {
			return index
		}
		return len(buckets) - 1
	}
	for i := 0; i < len(d.Cells) && buckets != nil; i++ {
		surpluses[findBucket(d.Cells[i])]++
	}
	if !slices.ContainsFunc(surpluses, func(surplus int) bool { return surplus != 0 }) {
		return
	}
	fillers := slices.Clone(bucketPieces)
	if filler, found := r.findFiller(bucketPieces); found && len(fillers) < len(buckets) {
		fillers = append(fillers, filler)
	}
	trees, points := r.buildSpanningTrees(), listIndexes(d.Size, listNamedCells(r.board.Content))
	var buffer [4]int32
	for queue := listShuffledIndexes(r.random, len(d.Cells)); len(queue) > 0; queue = queue[1:] {
		index := queue[0]
		from := findBucket(d.Cells[index])
		if surpluses[from] <= 0 || d.isLocked[index] || slices.Contains(points, index) {
			continue
		}
		for to, piece := range fillers {
			if surpluses[to] >= 0 || slices.ContainsFunc(trees, func(tree *spanningTree) bool { return !tree.allowsChange(index, piece) }) {
				continue
			}
			for _, tree := range trees {
				tree.applyChange(index, piece)
			}
			d.Cells[index] = piece
			surpluses[from]--
			surpluses[to]++
			if trees != nil { // a neighbour may have become a leaf, or may now touch the component
				queue = append(queue, listNeighbours(d.Size, index, &buffer)...)
			}
			break
		}
	}
}

func listNamedCells(content cells.Content) (found []geom.Cell) {
	for _, named := range cells.ListNamedPoints(content) {
		found = append(found, named.Cell)
	}
	return found
}
