package custom

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"

	"boardlab/model"
	"boardlab/model/cells"
	"boardlab/model/geom"
	"boardlab/model/i18n"
	"boardlab/model/schema"
	"boardlab/model/sparse"
)

// listBlankGenerators returns the generators of a problem without a grid, which differ in the lengths of their lists.
func (p *problem) listBlankGenerators() []*model.Generator {
	newGenerator := func(name string, title, about i18n.Phrase, listFill func(model.Range) int) *model.Generator {
		return &model.Generator{Name: name, Title: title, About: about, Boards: p.maker(func(d *draft) error {
			d.listFill = listFill
			return d.settleSize()
		})}
	}
	return []*model.Generator{
		newGenerator("random", i18n.N("Random"), i18n.N("Points and records at random."), nil),
		newGenerator("empty", i18n.N("Empty"), i18n.N("As few records as are allowed."), func(allowed model.Range) int { return allowed.Min }),
		newGenerator("full", i18n.N("Full"), i18n.N("As many records as are allowed."), getMaxListLength),
	}
}

// getMaxListLength returns the maximum of allowed, or a moderate length if that is unconstrained.
func getMaxListLength(allowed model.Range) int {
	const maxUnconstrainedCount = 1000
	if allowed.Max == model.MaxNumber {
		return allowed.Clamp(maxUnconstrainedCount)
	}
	return allowed.Max
}

// fitSides returns the size nearest to size that the definitions of the sides allow, within the limits on their fields.
func (p *problem) fitSides(size geom.Size, limits model.Limits) geom.Size {
	for axis, length := range [2]*int{&size.Rows, &size.Cols} {
		if side := p.Sides[axis]; side.Field != "" {
			*length = side.Evaluate(limits.Or(side.Field, schema.IntegerRange).Clamp(max(side.Solve(*length), p.GetMinCount(side.Field))))
		} else if side.IsSet() {
			*length = side.Offset
		}
	}
	return size
}

// settleSize makes the size one that the input format can express, and chooses the template of a rigid problem.
func (d *draft) settleSize() error {
	d.Size = d.fitSides(d.Size, d.Limits)
	if d.kind.Square && d.Rows != d.Cols {
		return i18n.Errorf("the board is %d × %d, but this problem's are square", d.Rows, d.Cols)
	}
	if d.isRigid() {
		return d.chooseTemplate(d.Size)
	}
	return d.kind.CheckSize(d.Size)
}

func (d *draft) pickCell() geom.Cell {
	return geom.Cell{Row: 1 + d.IntN(d.Rows), Col: 1 + d.IntN(d.Cols)}
}

func (d *draft) generateBlank() cells.Content {
	if d.like != nil {
		return d.like.Content
	}
	blank := sparse.NewBlank(d.Size, d.ListPointNames())
	for i := range blank.Points {
		blank.Points[i].Cell = d.pickCell()
	}
	return blank
}

// keepsCellsDistinct reports whether list is one of cells on a board without a grid, and none of the user's boards repeats one.
func (d *draft) keepsCellsDistinct(list schema.Element) bool {
	figures := model.ListFigures(list.Fields)
	if d.HasGrid() || list.Tags != nil || len(figures) != 1 || figures[0].Kind != model.PointFigure {
		return false
	}
	const maxInspectedRecords = 1000
	return !slices.ContainsFunc(d.Like, func(b *model.Board) bool {
		records, seen := d.GetRecords(b, list), map[geom.Cell]bool{}
		for recordIndex := range min(records.Len(), maxInspectedRecords) {
			cell, _, _ := records.GetEnds(recordIndex, &figures[0])
			seen[cell] = true
		}
		return len(seen) < min(records.Len(), maxInspectedRecords)
	})
}

// newFigurePlacer returns a function that completes each of the length records of list: it gives a tag that the list has,
// places the rectangles, and moves a cell that must be distinct to one that is unused.
func (d *draft) newFigurePlacer(list schema.Element, length int) func(record []model.FieldValue) {
	figures, cellCount := model.ListFigures(list.Fields), d.Rows*d.Cols
	isDistinct := length <= cellCount && d.keepsCellsDistinct(list)
	swapped, usedCount := map[int]int{}, 0 // a lazy Fisher–Yates shuffle of the cells' indexes, each stored plus 1
	return func(record []model.FieldValue) {
		if list.Tags != nil && (len(d.Like) == 0 || !slices.Contains(list.Tags, record[0].Text)) {
			record[0].Text = list.Tags[d.IntN(len(list.Tags))]
		}
		for _, figure := range figures {
			if figure.Kind == model.RectangleFigure {
				from, to := d.pickRectangle()
				figure.SetEnds(list.Fields, record, from, to)
			} else if isDistinct && length <= len(d.patternCells) {
				figure.SetEnds(list.Fields, record, d.patternCells[usedCount], d.patternCells[usedCount])
				usedCount++
			} else if isDistinct {
				chosen := usedCount + d.IntN(cellCount-usedCount)
				cell := d.CellAt(cmp.Or(swapped[chosen], chosen+1) - 1)
				swapped[chosen], usedCount = cmp.Or(swapped[usedCount], usedCount+1), usedCount+1
				figure.SetEnds(list.Fields, record, cell, cell)
			}
		}
	}
}

// decideLength returns length, after choosing its field at random unless counts has it. The result is at most maximum,
// unless a constraint requires more.
func (d *draft) decideLength(length schema.Length, counts map[string]int, maximum int) int {
	if _, isKnown := counts[length.Field]; !isKnown {
		widest := model.Range{Min: d.GetMinCount(length.Field), Max: model.MaxNumber}
		allowed, count := d.Limits.Or(length.Field, widest), d.pick(length.Field, widest, false)
		if d.design != nil && d.design.FillsLists {
			count = getMaxListLength(allowed)
		} else if d.design != nil {
			count = min(count, 2*(d.Rows+d.Cols))
		}
		counts[length.Field] = allowed.Clamp(min(count, length.Solve(maximum)))
	}
	return length.Evaluate(counts[length.Field])
}

// generateString returns a string of moves for a moves field, and otherwise copies the value on one of the user's boards.
func (d *draft) generateString(param *model.Param, board *model.Board, counts map[string]int) string {
	fields := d.ListScalarFields()
	field := fields[slices.IndexFunc(fields, func(f model.Field) bool { return f.Name == param.Key })]
	example := param.DefaultText
	if len(d.Like) > 0 {
		example = d.Like[d.IntN(len(d.Like))].Values.Text(param)
	}
	if field.Type != model.MovesField {
		return example
	}
	const minLongestPath = 8
	length := 1 + d.IntN(max(len(example), minLongestPath))
	if field.LengthField != "" {
		length = min(d.decideLength(schema.Length{Field: field.LengthField, Factor: 1}, counts, model.MaxMoves), model.MaxGridCells)
	}
	// The path stays on the board and off the walls while it can, since many problems promise that.
	var moves strings.Builder
	meanRunLength, way := 1, 0
	if d.design != nil {
		meanRunLength = []int{d.Rows + d.Cols, 1, 1, 4}[d.design.Choose(model.ListGene, 4)]
	}
	for at := model.FindStart(board.Content, d.material); moves.Len() < length; {
		if meanRunLength == 1 || moves.Len() == 0 || d.IntN(meanRunLength) == 0 {
			way = d.IntN(len(field.Letters))
		}
		for turn := 0; turn < len(geom.Directions) && way < len(geom.Directions); turn++ {
			if next := at.Plus(geom.Direction(way).Step()); board.Has(next) && (!d.HasGrid() || !d.isWall(board.At(next))) {
				at = next
				break
			}
			way = (way + 1) % len(geom.Directions)
		}
		moves.WriteByte(field.Letters[way])
	}
	return moves.String()
}

// generateLayers returns the further grids that param holds.
func (d *draft) generateLayers(param *model.Param, counts map[string]int) (layers []cells.Content) {
	element := d.Elements[slices.IndexFunc(d.Elements, func(e schema.Element) bool { return e.HasLayersParam() && e.GetKey() == param.Key })]
	size, count := d.Size, 1
	if element.Sides[0].IsSet() {
		size = geom.Size{Rows: d.decideLength(element.Sides[0], counts, d.Rows), Cols: d.decideLength(element.Sides[1], counts, d.Cols)}
	}
	if model.CheckGridSize(size) != nil {
		return nil // CheckBoard refuses the board
	}
	if maxCount := min(model.MaxGridCells/(size.Rows*size.Cols), model.MaxLayers); element.IsStack {
		count = min(d.decideLength(element.GetCountLength(), counts, maxCount), maxCount)
	}
	if element.Name == "" {
		count--
	}
	pickPiece := d.newLayerFiller(element)
	for range count {
		layerCells := make([]int, size.Rows*size.Cols)
		for i := range layerCells {
			layerCells[i] = pickPiece()
		}
		layers = append(layers, d.material.filled(size, layerCells).Extract(size.Area()))
	}
	return layers
}

// newLayerFiller returns a function that gives the piece of a cell in a further grid. It samples the first grid for the
// rest of its stack, and the user's own grids of that name for any other.
func (d *draft) newLayerFiller(element schema.Element) func() int {
	floor, _, anything := d.fillers()
	if element.Name == "" {
		return func() int {
			if piece := d.cells[d.IntN(len(d.cells))]; d.isFree(piece) {
				return piece
			}
			return floor()
		}
	}
	var examples []cells.Content
	for _, b := range d.Like {
		examples = append(examples, d.ListGrids(b, element)...)
	}
	numbers := d.Limits.Or(element.Name, schema.IntegerRange)
	return func() int {
		piece := anything()
		if len(examples) > 0 {
			example := examples[d.IntN(len(examples))]
			piece = example.At(example.Dimensions().CellAt(d.IntN(example.Area().Rows() * example.Area().Cols())))
		}
		if _, isInteger := d.valueOf(piece); isInteger && numbers != schema.IntegerRange && element.CellWidth == 0 {
			return d.ofNumber(d.between(numbers))
		}
		return piece
	}
}

// spreadCountedPieces moves each piece whose number is limited from the first grid to a random one of its stack.
func (d *draft) spreadCountedPieces(b *model.Board) *model.Board {
	if !d.HasGrid() || d.like != nil {
		return b
	}
	stackSize := len(d.ListFirstGrids(b))
	const maxMovedCount = 8
	for index, movedCount := 0, 0; stackSize > 1 && index < len(d.cells) && movedCount < maxMovedCount; index++ {
		if piece := d.cells[index]; !d.isFree(piece) && !d.isWall(piece) && piece != 0 {
			cell, target := d.CellAt(index), d.GetShapes(b).Layers[d.IntN(stackSize)]
			if movedCount++; target.Param != nil {
				b = b.WithContent(b.Content.(cells.Paintable).Paint(geom.Path(cell, cell), target.Content.At(cell)))
				b = b.WithLayer(target, target.Content.(cells.Paintable).Paint(geom.Path(cell, cell), piece))
			}
		}
	}
	return b
}

// findPiecesOfFurtherGrids returns the listed pieces that boards have only in their named grids.
func (p *problem) findPiecesOfFurtherGrids(boards []*model.Board) []int {
	if len(boards) == 0 || !slices.ContainsFunc(p.Elements, func(e schema.Element) bool { return e.Name != "" }) {
		return nil
	}
	return slices.DeleteFunc(p.Brushes()[1:min(len(p.listed), mostCounted)], func(piece int) bool {
		isInLayer := func(layer model.Layer) bool { return p.material.count(layer.Content, piece) > 0 }
		return slices.ContainsFunc(boards, func(b *model.Board) bool { return p.countSymbol(b, piece) > 0 }) ||
			!slices.ContainsFunc(boards, func(b *model.Board) bool { return slices.ContainsFunc(p.GetShapes(b).Layers, isInLayer) })
	})
}

// findRealPlaces returns the decimal places of the first decimal number in the first grids of the user's boards, or 0.
func (d *draft) findRealPlaces() int {
	for i := 0; d.hasReals && i < len(d.Like); i++ {
		for _, piece := range d.Like[i].Pieces() {
			if isRealPiece(piece) {
				return getRealPlaces(piece)
			}
		}
	}
	return 0
}

// generateRealPiece returns a number within bounds that has the given decimal places, or else an integer if it cannot be held.
func (d *draft) generateRealPiece(bounds model.Range, places int) int {
	scale := math.Pow10(places)
	value := float64(bounds.Min) + math.Round(d.Float64()*float64(bounds.Max-bounds.Min)*scale)/scale
	piece, err := parseReal(strconv.FormatFloat(value, 'f', places, 64))
	if err != nil {
		return d.ofNumber(d.between(bounds))
	}
	return piece
}
