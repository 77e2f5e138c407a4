package stepper

import (
	"math"
	"slices"
	"strconv"
	"unicode/utf8"

	"boardlab/model/cells"
	"boardlab/model/geom"
	"boardlab/solve/trace/arrays"
	"boardlab/solve/trace/recording"
)

// Alignment maps an array's subscripts to cells.
type Alignment struct {
	// Offset is the row and column subscripts of the top left cell.
	Offset geom.Cell
	// IsTransposed says that the column's subscript comes first.
	IsTransposed bool
	// stride is set for a flat array, whose subscript is row * stride + column.
	stride int
	// layerAxis is the position of the subscript that is neither row nor column.
	layerAxis layerAxis
	// isStacked says that this subscript selects a layer of the board, and layerBase is that of the first layer.
	isStacked bool
	layerBase int
}

type layerAxis uint8

const (
	lastAxis layerAxis = iota
	firstAxis
)

// getPairCell returns the cell of two subscripts, which may be off the board.
func (a Alignment) getPairCell(first, second int) geom.Cell {
	if a.IsTransposed {
		first, second = second, first
	}
	return geom.Cell{Row: first, Col: second}.Minus(a.Offset).Plus(geom.TopLeft)
}

func (a Alignment) getCell(index arrays.Index) geom.Cell {
	switch {
	case a.stride > 0:
		shifted := int(index[0]) - a.Offset.Col
		return a.getPairCell(shifted/a.stride, shifted%a.stride+a.Offset.Col)
	case a.layerAxis == firstAxis:
		return a.getPairCell(int(index[1]), int(index[2]))
	}
	return a.getPairCell(int(index[0]), int(index[1]))
}

func (a Alignment) getLayer(index arrays.Index) int32 {
	if a.layerAxis == firstAxis {
		return index[0]
	}
	return index[2]
}

// getLayerIndex returns which of layerCount layers of the board a subscript selects.
func (a Alignment) getLayerIndex(subscript int32, layerCount int) int {
	if !a.isStacked {
		return 0
	}
	return min(max(int(subscript)-a.layerBase, 0), layerCount-1)
}

func (a Alignment) getIndex(cell geom.Cell, layer int32) arrays.Index {
	subscripts := cell.Minus(geom.TopLeft).Plus(a.Offset)
	first, second := int32(subscripts.Row), int32(subscripts.Col)
	if a.IsTransposed {
		first, second = second, first
	}
	switch {
	case a.stride > 0:
		return arrays.Index{first*int32(a.stride) + second}
	case a.layerAxis == firstAxis:
		return arrays.Index{layer, first, second}
	}
	return arrays.Index{first, second, layer}
}

// listAlignments returns the alignments that programs use, the commonest first.
func listAlignments(rank int, size geom.Size) (alignments []Alignment) {
	offsets := []geom.Cell{{}, {Row: 1, Col: 1}, {Row: 1}, {Col: 1}, {Row: 2, Col: 2}, {Row: 3, Col: 3}, {Row: 4, Col: 4}, {Row: 5, Col: 5}}
	if rank == 1 {
		for stride := size.Cols; stride <= size.Cols+2; stride++ {
			for _, offset := range offsets[:4] {
				alignments = append(alignments, Alignment{Offset: offset, stride: stride})
			}
		}
		return alignments
	}
	for axis := range layerAxis(rank - 1) {
		for _, isTransposed := range []bool{false, true} {
			for _, offset := range offsets {
				alignments = append(alignments, Alignment{Offset: offset, IsTransposed: isTransposed, layerAxis: axis})
			}
		}
	}
	return alignments
}

// layerMatch says that a table could hold the layer at layerIndex or, if the alignment isStacked, every layer.
type layerMatch struct {
	Alignment
	layerIndex int
}

// listLayerMatches returns the ways in which a table could hold the board. Layers that have no copy yet come first.
func (t *Trace) listLayerMatches(table *Table) (matches []layerMatch) {
	const maxLayerCount = 8
	alignments := listAlignments(table.Rank, t.board.Dimensions())
	if table.Rank == arrays.MaxRank {
		for i := 0; len(t.layers) > 1 && i < 2*len(alignments); i++ {
			alignment := alignments[i/2]
			alignment.isStacked, alignment.layerBase = true, i%2
			matches = append(matches, layerMatch{Alignment: alignment})
		}
		return matches
	}
	for _, hasCopy := range []bool{false, true} {
		for layerIndex := range min(len(t.layers), maxLayerCount) {
			if slices.ContainsFunc(t.Tables, func(other *Table) bool { return other.isBoardCopy && other.layerIndex == layerIndex }) != hasCopy {
				continue
			}
			for _, alignment := range alignments {
				matches = append(matches, layerMatch{alignment, layerIndex})
			}
		}
	}
	return matches
}

// matchBoard reports whether a table is read from the board, and if so aligns it and marks those writes as input.
func (t *Trace) matchBoard(table *Table, isExact bool) bool {
	if table.IsKeyed || isExact && !t.hasGrid() {
		return false
	}
	matches := t.listLayerMatches(table)
	for _, step := range t.listInputEnds(table) {
		found := slices.IndexFunc(matches, func(match layerMatch) bool { return t.holdsBoard(table, match, step, isExact) })
		if found < 0 {
			continue
		}
		table.isBoardCopy, table.FitsBoard, table.inputEnd = true, true, step
		table.Alignment, table.layerIndex = matches[found].Alignment, matches[found].layerIndex
		for i, write := range table.Writes {
			if int(write.Step) <= step && table.roles[i] == computedRole {
				table.roles[i] = inputRole
			} else if int(write.Step) > step && table.roles[i] == initialRole && write.Origin == arrays.Stored {
				table.roles[i] = computedRole
			}
		}
		return true
	}
	return false
}

// listInputEnds returns the steps after which a table could hold the input: the end of its input lines, and of its first passes.
func (t *Trace) listInputEnds(table *Table) (steps []int) {
	const maxPassCount = 4
	lastInput := -1
	for i, write := range table.Writes {
		if table.roles[i] == inputRole {
			lastInput = int(write.Step)
		}
		endsPass := i+1 == len(table.Writes) || write.Step != table.Writes[i+1].Step &&
			compareIndices(table.Indices[write.Element], table.Indices[table.Writes[i+1].Element]) > 0
		if endsPass && write.Step >= 0 && len(steps) < maxPassCount {
			steps = append(steps, int(write.Step))
		}
	}
	if !t.hasGrid() && len(table.Reads) > 0 { // listed cells come in any order
		steps = []int{int(table.Reads[0].Step) - 1}
		if end, _ := table.FindWrites(int(table.Reads[0].Step)); end > 0 {
			steps[0] = int(table.Writes[end-1].Step)
		}
	}
	if lastInput >= 0 {
		steps = slices.Insert(steps, 0, lastInput)
	}
	return steps
}

// holdsBoard reports whether each element after step is its cell's symbol or, unless isExact, depends only on that symbol.
func (t *Trace) holdsBoard(table *Table, match layerMatch, step int, isExact bool) bool {
	size, byPiece, values := t.board.Dimensions(), map[int]arrays.Scalar{}, map[arrays.Scalar]bool{}
	layerCount := 1
	if match.isStacked {
		layerCount = len(t.layers)
	}
	for i := range layerCount {
		for cell := range size.Area().Cells() {
			piece, value := t.getPiece(match.layerIndex+i, cell), table.GetValue(match.getIndex(cell, int32(match.layerBase+i)), step)
			known, isKnown := byPiece[piece]
			if value.Kind == recording.Unset || isKnown && known != value || !isKnown && isExact && !isSymbol(value, t.format.GetSymbol(piece).Token) {
				return false
			}
			byPiece[piece], values[value] = value, true
		}
	}
	if isExact {
		return len(values) > 1 || slices.Contains(table.roles, inputRole)
	}
	return len(values) > 1 && 3*len(byPiece) <= size.Rows*size.Cols && table.isUnreadBefore(step)
}

// isUnreadBefore tells a copy of the board from a search that has marked every open cell.
func (table *Table) isUnreadBefore(step int) bool {
	return len(table.Reads) == 0 || int(table.Reads[0].Step) >= step || slices.Contains(table.roles, inputRole)
}

func isSymbol(value arrays.Scalar, token string) bool {
	if number, err := strconv.ParseFloat(token, 64); err == nil && number == value.Float() {
		return true
	}
	letter, width := utf8.DecodeRuneInString(token)
	return width == len(token) && int64(letter) == value.Bits
}

// align chooses the alignment under which a table's writes fall on the board, near the cells of boardCopy that were just read.
func (t *Trace) align(table, boardCopy *Table) {
	const maxSampleCount, minInsideShare = 3000, 0.7
	size := t.board.Dimensions()
	samples := t.sampleWrites(table, boardCopy, maxSampleCount)
	// On a minimal failing test there are few writes to go by, and the convention of the board's copy counts for more.
	squaredCount := float64(len(samples) * len(samples))
	bestScore, confidence := math.Inf(-1), squaredCount/(squaredCount+16)
	for i, alignment := range listAlignments(table.Rank, size) {
		layerBase := min(alignment.Offset.Row, 1)
		if boardCopy != nil && boardCopy.Alignment.isStacked {
			layerBase = boardCopy.Alignment.layerBase
		}
		alignment = t.stackLayers(table, alignment, layerBase)
		insideShare, nearShare, covered := t.measureFit(samples, alignment)
		score := 4*insideShare + confidence*(2*nearShare+t.measurePurity(covered)) + rateLengths(table, alignment, size) - 0.001*float64(i)
		score += t.rateShapes(samples, alignment)
		if boardCopy != nil && alignment.isStacked && boardCopy.Alignment.isStacked && alignment.layerAxis == boardCopy.Alignment.layerAxis {
			score++
		}
		if boardCopy != nil && alignment.Offset == boardCopy.Alignment.Offset {
			score += 1 - 0.7*confidence
		}
		if alignment.IsTransposed != (boardCopy != nil && boardCopy.Alignment.IsTransposed) {
			score -= 0.5
		}
		if score <= bestScore {
			continue
		}
		bestScore, table.Alignment = score, alignment
		table.FitsBoard = t.hasElementsFor(table, alignment) && (len(samples) == 0 || insideShare >= minInsideShare)
		if table.Rank == 1 { // any list fits some stride
			isFlatGrid := nearShare > 0.4 || rateLengths(table, alignment, size) > 0 && !isAppended(table)
			table.FitsBoard = table.FitsBoard && min(size.Rows, size.Cols) > 1 && isFlatGrid
		}
	}
}

// rateShapes rewards an alignment that agrees with what the input has besides the first grid: its layers, a point on which the
// first write falls, and the origin of its coordinates.
func (t *Trace) rateShapes(samples []writeSample, alignment Alignment) (score float64) {
	if alignment.isStacked {
		score += 0.5
	}
	if t.hasGrid() {
		return score
	}
	if points := cells.ListNamedPoints(t.board.Content); len(samples) > 0 &&
		slices.ContainsFunc(points, func(point cells.NamedPoint) bool { return point.Cell == alignment.getCell(samples[0].index) }) {
		score++
	}
	if alignment.Offset == geom.TopLeft.Plus(t.shapes.RulerOffset) {
		score += 0.2
	}
	return score
}

// writeSample is a write, with the cells of the board that the program read just before.
type writeSample struct {
	index     arrays.Index
	weight    float64
	readCells []geom.Cell
}

func (t *Trace) sampleWrites(table, boardCopy *Table, maxCount int) (samples []writeSample) {
	for i := 0; i < len(table.computed); i += len(table.computed)/maxCount + 1 {
		write := table.Writes[table.computed[i]]
		sample := writeSample{index: table.Indices[write.Element], weight: 1}
		if write.Value.Bits == 0 { // a border of zeros is often written too
			sample.weight = 0.2
		}
		if boardCopy != nil {
			reads := boardCopy.listRecentReads(int(write.Step))
			for _, read := range reads[:min(len(reads), 4)] {
				sample.readCells = append(sample.readCells, boardCopy.Alignment.getCell(boardCopy.Indices[read.Element]))
			}
		}
		samples = append(samples, sample)
	}
	return samples
}

// layerCell is a cell of one of the board's layers.
type layerCell struct {
	layerIndex int
	geom.Cell
}

func (t *Trace) measureFit(samples []writeSample, alignment Alignment) (insideShare, nearShare float64, covered map[layerCell]bool) {
	size, total, covered := t.board.Dimensions(), 1e-9, map[layerCell]bool{}
	for _, sample := range samples {
		cell := alignment.getCell(sample.index)
		if total += sample.weight; size.Has(cell) {
			insideShare += sample.weight
			covered[layerCell{alignment.getLayerIndex(alignment.getLayer(sample.index), len(t.layers)), cell}] = true
		}
		if slices.Contains(sample.readCells, cell) {
			nearShare += sample.weight
		}
	}
	return insideShare / total, nearShare / total, covered
}

// measurePurity returns the share of some cells that have the commonest symbol among them: a search stays off the walls.
func (t *Trace) measurePurity(covered map[layerCell]bool) float64 {
	counts, most := map[int]int{}, 0
	for cell := range covered {
		piece := t.getPiece(cell.layerIndex, cell.Cell)
		counts[piece]++
		most = max(most, counts[piece])
	}
	return float64(most) / float64(max(len(covered), 1))
}

// rateLengths rewards an array that was allocated for exactly this board, with or without a border.
func rateLengths(table *Table, alignment Alignment, size geom.Size) float64 {
	corner := alignment.getIndex(geom.Cell{Row: size.Rows, Col: size.Cols}, 0)
	rowAxis := int(alignment.layerAxis)
	if table.Rank == 1 {
		spare := int(table.Lengths[0] - corner[0] - 1)
		if spare == 0 && (alignment.stride == size.Cols || alignment.Offset.Col > 0) || alignment.Offset == geom.TopLeft && spare == alignment.stride+1 {
			return 0.5
		}
		return 0
	}
	for _, border := range []int32{0, int32(alignment.Offset.Row)} {
		if table.Lengths[rowAxis] == corner[rowAxis]+1+border && table.Lengths[rowAxis+1] == corner[rowAxis+1]+1+border {
			return 0.25
		}
	}
	return 0
}

// hasElementsFor reports whether a table is at least as large as the board.
func (t *Trace) hasElementsFor(table *Table, alignment Alignment) bool {
	size := t.board.Dimensions()
	corner := alignment.getIndex(geom.Cell{Row: size.Rows, Col: size.Cols}, 0)
	for axis := range table.Rank {
		if !table.IsKeyed && table.Lengths[axis] <= corner[axis] {
			return false
		}
	}
	return true
}

// isAppended reports whether a table is filled from the front without reading its earlier elements, as a queue is.
func isAppended(table *Table) bool {
	for i, index := range table.computed {
		write := table.Writes[index]
		isNext := i == 0 || table.Indices[write.Element][0] == table.Indices[table.Writes[table.computed[i-1]].Element][0]+1
		if !isNext || len(table.ListReads(int(write.Step))) > 0 {
			return false
		}
	}
	return true
}
