package constraint

import (
	"iter"
	"slices"

	"boardlab/model"
	"boardlab/model/cells"
	"boardlab/model/geom"
	"boardlab/model/grid"
	"boardlab/model/i18n"
)

// listPieces yields the index and the piece of every cell, row by row.
func listPieces(content cells.Content) iter.Seq2[int, int] {
	return func(yield func(int, int) bool) {
		switch dense := content.(type) {
		case *grid.Wide:
			slices.All(dense.Cells)(yield)
		case *grid.Grid:
			slices.All(dense.Cells)(func(index int, piece byte) bool { return yield(index, int(piece)) })
		default:
			size := content.Dimensions()
			size.Area().Cells()(func(cell geom.Cell) bool { return yield(size.Index(cell), content.At(cell)) })
		}
	}
}

func listSymbolCells(content cells.Content, symbols []int) iter.Seq[geom.Cell] {
	return func(yield func(geom.Cell) bool) {
		size := content.Dimensions()
		listPieces(content)(func(index, piece int) bool { return !slices.Contains(symbols, piece) || yield(size.CellAt(index)) })
	}
}

func markSymbols(violation *model.Violation, content cells.Content, symbols []int) {
	for cell := range listSymbolCells(content, symbols) {
		if violation.Point(cell); len(violation.Marks) >= model.MaxViolationMarks {
			return
		}
	}
}

func countSymbols(content cells.Content, symbols []int) (count int) {
	if dense, isDense := content.(*grid.Grid); isDense {
		for _, piece := range symbols {
			count += dense.Count(byte(piece))
		}
		return count
	}
	emptyCount := content.Area().Rows() * content.Area().Cols()
	for _, piece := range content.Pieces() {
		if emptyCount--; slices.Contains(symbols, piece) {
			count++
		}
	}
	if slices.Contains(symbols, 0) {
		count += emptyCount
	}
	return count
}

// buildMask returns, by cell index, whether the cell has one of symbols.
func buildMask(content cells.Content, symbols []int) []bool {
	mask := make([]bool, content.Area().Rows()*content.Area().Cols())
	for index, piece := range listPieces(content) {
		mask[index] = slices.Contains(symbols, piece)
	}
	return mask
}

// listNeighbours returns, in buffer, the indexes of the cells that share a side with the one at index.
func listNeighbours(size geom.Size, index int32, buffer *[4]int32) []int32 {
	cols, neighbours := int32(size.Cols), buffer[:0]
	col := index % cols
	if index >= cols {
		neighbours = append(neighbours, index-cols)
	}
	if col > 0 {
		neighbours = append(neighbours, index-1)
	}
	if col < cols-1 {
		neighbours = append(neighbours, index+1)
	}
	if int(index+cols) < size.Rows*size.Cols {
		neighbours = append(neighbours, index+cols)
	}
	return neighbours
}

// flood appends to queue, in breadth-first order, the cells that a path through unvisited leads to from queue[start:].
// It clears them in unvisited.
func flood(size geom.Size, unvisited []bool, queue []int32, start int) []int32 {
	var buffer [4]int32
	for head := start; head < len(queue); head++ {
		for _, neighbour := range listNeighbours(size, queue[head], &buffer) {
			if unvisited[neighbour] {
				unvisited[neighbour], queue = false, append(queue, neighbour)
			}
		}
	}
	return queue
}

// listComponents returns the cells of each 4-connected component of mask, the largest first. It clears mask.
func listComponents(size geom.Size, mask []bool) (components [][]int32) {
	queue := make([]int32, 0, len(mask))
	for index, isMember := range mask {
		if !isMember {
			continue
		}
		start := len(queue)
		mask[index] = false
		queue = flood(size, mask, append(queue, int32(index)), start)
		components = append(components, queue[start:])
		if last := len(components) - 1; len(components[last]) > len(components[0]) {
			components[0], components[last] = components[last], components[0]
		}
	}
	return components
}

// listIndexes returns the indexes of those of found that are on the board.
func listIndexes(size geom.Size, found []geom.Cell) (indexes []int32) {
	for _, cell := range found {
		if size.Has(cell) {
			indexes = append(indexes, int32(size.Index(cell)))
		}
	}
	return indexes
}

// checkPredicate reports whether the predicate t is true. If not, found says why and marks the offending cells.
func (e *evaluation) checkPredicate(t *term, found *model.Violation) bool {
	content, size := e.board.Content, e.board.Dimensions()
	switch {
	case t.kind == distinctTerm && t.members[0].kind != cellTerm:
		return e.checkDistinctRecords(t, found)
	case t.kind == distinctTerm:
		checkDistinctCells(content, found)
	case t.kind == borderTerm:
		for cell := range size.ListBorderCells() {
			if !slices.Contains(t.symbols, content.At(cell)) {
				found.Point(cell)
			}
		}
		if found.Marks != nil && t.readsListedCells() {
			found.Message = i18n.T("at %v", found.Marks[0].From)
		} else if found.Marks != nil {
			first := found.Marks[0].From
			found.Message = i18n.T("%v is %q", first, e.kind.GetSymbol(content.At(first)).Token)
		}
	case t.kind == connectedTerm:
		checkConnected(content, t.symbols, found)
	default:
		e.checkReachable(t, found)
	}
	return found.Message == ""
}

func checkDistinctCells(content cells.Content, found *model.Violation) {
	size, firstIndexes := content.Dimensions(), map[int]int32{}
	for index, piece := range listPieces(content) {
		first, isDuplicate := firstIndexes[piece]
		if !isDuplicate {
			firstIndexes[piece] = int32(index)
			continue
		}
		if found.Message == "" {
			found.Message = i18n.T("%v and %v are equal", size.CellAt(int(first)), size.CellAt(index))
		}
		if first >= 0 {
			found.Point(size.CellAt(int(first)))
		}
		firstIndexes[piece] = -1
		if found.Point(size.CellAt(index)); len(found.Marks) >= model.MaxViolationMarks {
			return
		}
	}
}

func checkConnected(content cells.Content, symbols []int, found *model.Violation) {
	size := content.Dimensions()
	components := listComponents(size, buildMask(content, symbols))
	if len(components) < 2 {
		return
	}
	found.Message = i18n.T("there are %d components; see %v", len(components), size.CellAt(int(components[1][0])))
	for _, component := range components[1:] {
		for _, index := range component {
			found.Point(size.CellAt(int(index)))
		}
	}
}

func (e *evaluation) checkReachable(t *term, found *model.Violation) {
	size := e.board.Dimensions()
	sources, targets := e.listEndpointCells(t.from), listIndexes(size, e.listEndpointCells(t.to))
	isReached := make([]bool, size.Rows*size.Cols)
	for _, index := range flood(size, buildMask(e.board.Content, t.symbols), targets, 0) {
		isReached[index] = true
	}
	var buffer [4]int32
	for _, source := range sources {
		if index := size.Index(source); size.Has(source) {
			if isReached[index] || slices.ContainsFunc(listNeighbours(size, int32(index), &buffer), func(i int32) bool { return isReached[i] }) {
				continue
			}
			found.Point(source)
		}
		if found.Message == "" {
			found.Message = i18n.T("no path leads from %v", source)
		}
	}
}
