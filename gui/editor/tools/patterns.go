package tools

import (
	"iter"
	"math/bits"
	"math/rand/v2"
	"slices"
	"strconv"

	"boardlab/gui/editor/document"
	"boardlab/model"
	"boardlab/model/cells"
	"boardlab/model/geom"
	"boardlab/model/i18n"
)

// maxQuickPatternCells is the largest area, in cells, that a pattern fills on the UI thread.
const maxQuickPatternCells = 20_000

// maxWeight bounds a WeightedChoice.
const maxWeight = 1_000_000

// Pattern gives each cell of an area a piece. It is a pure function of the cell, so its preview and its redo are exact.
type Pattern struct {
	area     geom.Area
	mirror   Mirror
	getPiece func(board cells.Content, cell geom.Cell) int
}

func listSingleSymbols(problem *model.Problem) []int {
	return slices.DeleteFunc(slices.Clone(problem.Kind.Brushes()), func(piece int) bool { return piece == 0 || !problem.IsSingle(piece) })
}

// assignCells returns board with pieces on their cells and on the mirror images of those. Cells that hold one of kept stay.
func assignCells(board cells.Content, mirror Mirror, kept []int, pieces iter.Seq2[geom.Cell, int]) cells.Content {
	size := board.Dimensions()
	return board.(cells.Assignable).Assign(func(yield func(geom.Cell, int) bool) {
		pieces(func(cell geom.Cell, piece int) bool {
			return mirror.yieldImages(size, cell, func(image geom.Cell) bool {
				return len(kept) > 0 && slices.Contains(kept, board.At(image)) || yield(image, piece)
			})
		})
	})
}

// SupportsPatterns reports whether the board can be stamped and filled with a Pattern.
func (t *Tools) SupportsPatterns() bool { return needs[cells.Assignable](t.doc.Current()) }

// HasNumbers reports whether cells hold any integer, or at least three of the symbols are integers.
func (t *Tools) HasNumbers() bool {
	kind, count := t.doc.Kind(), 0
	for _, piece := range kind.Brushes() {
		if _, isNumber := getNumber(kind, piece); isNumber {
			count++
		}
	}
	return t.SupportsPatterns() && (t.typesTokens() || count >= 3)
}

func getNumber(kind *model.Kind, piece int) (number int, isNumber bool) {
	number, err := strconv.Atoi(kind.GetSymbol(piece).Token)
	return number, err == nil
}

// findNumberPiece returns the piece whose token is number, if the kind has one.
func findNumberPiece(kind *model.Kind, number int) (piece int, found bool) {
	token := strconv.Itoa(number)
	piece, err := kind.ParseSymbol(token)
	return piece, err == nil && kind.GetSymbol(piece).Token == token
}

// checkNumberRange refuses a range with a number that no cell can hold.
func (t *Tools) checkNumberRange(numbers model.Range) error {
	for number := numbers.Min; number <= numbers.Max; number++ {
		if _, found := findNumberPiece(t.doc.Kind(), number); !found {
			return i18n.Errorf("a cell cannot hold the number %d", number)
		} else if t.typesTokens() && number < numbers.Max { // only the ends can be out of range
			number = numbers.Max - 1
		}
	}
	return nil
}

// ApplyPattern paints pattern as one undo step. A symbol that may be on only one cell is not overwritten.
func (t *Tools) ApplyPattern(pattern Pattern) {
	singles := listSingleSymbols(t.doc.Current().Problem)
	apply := func(board cells.Content) (cells.Content, error) {
		return assignCells(board, pattern.mirror, singles, func(yield func(geom.Cell, int) bool) {
			pattern.area.Cells()(func(cell geom.Cell) bool { return yield(cell, pattern.getPiece(board, cell)) })
		}), nil
	}
	t.doc.Edit(document.Edit{Operation: cells.Operation{Do: apply}, Slow: pattern.area.Rows()*pattern.area.Cols() > maxQuickPatternCells})
}

// PreviewPattern returns the area of pattern as ApplyPattern would leave it, sampled to at most maxSide rows and columns.
func (t *Tools) PreviewPattern(pattern Pattern, maxSide int) cells.Content {
	board, area, singles := t.doc.GetLayerBoard().Content, pattern.area, listSingleSymbols(t.doc.Current().Problem)
	size := geom.Size{Rows: min(area.Rows(), maxSide), Cols: min(area.Cols(), maxSide)}
	sample := func(line, lineCount, sourceCount int) int {
		return (line - 1) * (sourceCount - 1) / max(lineCount-1, 1)
	}
	return board.Extract(size.Area()).(cells.Assignable).Assign(func(yield func(geom.Cell, int) bool) {
		size.Area().Cells()(func(cell geom.Cell) bool {
			source := area.Min.Plus(geom.Cell{Row: sample(cell.Row, size.Rows, area.Rows()), Col: sample(cell.Col, size.Cols, area.Cols())})
			if piece := board.At(source); slices.Contains(singles, piece) {
				return yield(cell, piece)
			}
			return yield(cell, pattern.getPiece(board, source))
		})
	})
}

// WeightedChoice is one outcome of a random fill: Piece or, if Numbers is set, a uniformly chosen number of that range.
type WeightedChoice struct {
	Piece   int
	Numbers *model.Range
	Weight  int
}

// ListFillSymbols returns the symbols that a random fill can use, starting with the empty cell.
func (t *Tools) ListFillSymbols() []int {
	singles := listSingleSymbols(t.doc.Current().Problem)
	symbols := slices.Compact(slices.Concat([]int{0}, t.doc.Kind().Brushes()))
	return slices.DeleteFunc(symbols, func(piece int) bool { return slices.Contains(singles, piece) })
}

// NewRandomPattern returns a random fill of the selection, or else of the board. It is symmetric under the mirror mode.
func (t *Tools) NewRandomPattern(choices []WeightedChoice, seed uint64) (Pattern, error) {
	kind, size, mirror, totalWeight := t.doc.Kind(), t.size(), t.GetMirror(), 0
	var cumulativeWeights []int
	for _, choice := range choices {
		if choice.Weight < 0 || choice.Weight > maxWeight {
			return Pattern{}, i18n.Errorf("a weight must be from 0 to %d", maxWeight)
		}
		if choice.Numbers != nil {
			if err := t.checkNumberRange(*choice.Numbers); err != nil {
				return Pattern{}, err
			}
		}
		totalWeight += choice.Weight
		cumulativeWeights = append(cumulativeWeights, totalWeight)
	}
	if totalWeight == 0 {
		return Pattern{}, i18n.Errorf("at least one weight must be more than 0")
	}
	return Pattern{t.scope(), mirror, func(_ cells.Content, cell geom.Cell) int {
		const goldenRatio = 0x9E3779B97F4A7C15 // spreads consecutive indexes over the generator's state
		var source rand.PCG
		source.Seed(seed, uint64(size.Index(mirror.foldCell(size, cell)))*goldenRatio)
		drawBelow := func(limit int) int {
			value, _ := bits.Mul64(source.Uint64(), uint64(limit))
			return int(value)
		}
		index, _ := slices.BinarySearch(cumulativeWeights, 1+drawBelow(totalWeight))
		piece, numbers := choices[index].Piece, choices[index].Numbers
		if numbers != nil {
			piece, _ = findNumberPiece(kind, numbers.Min+drawBelow(numbers.Max-numbers.Min+1))
		}
		return piece
	}}, nil
}

// GradientDirection orders the cells of an area.
type GradientDirection struct {
	Label i18n.Phrase
	// getRank returns the position along the gradient of the cell at offset from the top left, and the last position.
	getRank func(offset geom.Cell, size geom.Size) (rank, maxRank int)
}

// GradientDirections lists the directions of a gradient.
var GradientDirections = []GradientDirection{
	{i18n.N("Left to right"), func(offset geom.Cell, size geom.Size) (int, int) { return offset.Col, size.Cols - 1 }},
	{i18n.N("Top to bottom"), func(offset geom.Cell, size geom.Size) (int, int) { return offset.Row, size.Rows - 1 }},
	{i18n.N("Diagonal"), func(offset geom.Cell, size geom.Size) (int, int) {
		return offset.Row + offset.Col, size.Rows + size.Cols - 2
	}},
	{i18n.N("Border to centre"), func(offset geom.Cell, size geom.Size) (int, int) {
		return min(offset.Row, offset.Col, size.Rows-1-offset.Row, size.Cols-1-offset.Col), (min(size.Rows, size.Cols) - 1) / 2
	}},
	{i18n.N("Row by row"), func(offset geom.Cell, size geom.Size) (int, int) {
		return offset.Row*size.Cols + offset.Col, size.Rows*size.Cols - 1
	}},
}

// interpolate returns the number that is rank/maxRank of the way from first to last, rounded to the nearest.
func interpolate(first, last, rank, maxRank int) int {
	if maxRank == 0 {
		return first
	} else if first > last {
		return interpolate(last, first, maxRank-rank, maxRank)
	}
	high, low := bits.Mul64(uint64(last-first), uint64(rank))
	low, carry := bits.Add64(low, uint64(maxRank/2), 0)
	step, _ := bits.Div64(high+carry, low, uint64(maxRank))
	return first + int(step)
}

// NewGradientPattern returns a linear gradient over the selection, or else the board, from the number first to last.
func (t *Tools) NewGradientPattern(first, last int, direction GradientDirection) (Pattern, error) {
	kind, area := t.doc.Kind(), t.scope()
	return Pattern{area, MirrorOff, func(_ cells.Content, cell geom.Cell) int {
		rank, maxRank := direction.getRank(cell.Minus(area.Min), area.Size())
		piece, _ := findNumberPiece(kind, interpolate(first, last, rank, maxRank))
		return piece
	}}, t.checkNumberRange(model.Exactly(first).With(last))
}

// Increment adds delta to each number of the selection, or else of the pointed cell. A cell that cannot hold the sum stays.
func (t *Tools) Increment(delta int) {
	kind, area := t.doc.Kind(), t.Selection
	if cell, isVisible := t.PointedAt(); area.None() {
		area, t.ShowCursor = geom.Span(cell, cell), t.ShowCursor || !isVisible
	}
	t.ApplyPattern(Pattern{area, MirrorOff, func(board cells.Content, cell geom.Cell) int {
		number, isNumber := getNumber(kind, board.At(cell))
		if piece, found := findNumberPiece(kind, number+delta); isNumber && found {
			return piece
		}
		return board.At(cell)
	}})
}
