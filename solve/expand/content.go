package expand

import (
	"slices"

	"boardlab/model"
	"boardlab/model/cells"
	"boardlab/model/geom"
	"boardlab/model/i18n"
	"boardlab/model/sparse"
)

// denseContent is content that holds every cell.
type denseContent interface {
	cells.Assignable
	Gather(sourceRows, sourceCols []int) cells.Content
	Replace(piece, replacement int) cells.Content
}

// builder builds the expansion of one board at one size.
type builder struct {
	*Expander
	mapping
	source        *model.Board
	expansion     model.Expansion
	board         *model.Board
	uniqueSymbols []string
}

func (b *builder) build() error {
	content, err := b.expandContent()
	if err != nil {
		return err
	}
	for i, point := range cells.ListNamedPoints(b.source.Content) {
		content = content.(cells.NamedPointHolder).MoveNamedPoint(i, b.getAnchor(point.Cell))
	}
	kind := b.problem.Kind
	b.board = &model.Board{Subtask: b.subtask, Values: b.source.Values, Content: content}
	for _, value := range b.expansion.Values {
		b.board.Values = b.board.Values.Set(value)
	}
	b.board = kind.Conform(b.board)
	shapes := kind.GetShapes(b.source)
	b.expandLayers(shapes)
	b.keepSymbolsUnique(shapes)
	if err := b.expandShapes(shapes); err != nil {
		return err
	}
	b.board = kind.Conform(b.board)
	return nil
}

func (b *builder) expandContent() (cells.Content, error) {
	switch content := b.source.Content.(type) {
	case denseContent:
		return content.Gather(b.rows.listSourceLines(), b.cols.listSourceLines()), nil
	case *sparse.Pairs:
		return b.expandPairs(content)
	}
	return b.source.Reshape(b.source.Dimensions().Framed(b.getSize().Area()))
}

// layerPair is a layer of the source, and its expansion.
type layerPair struct {
	source cells.Content
	layer  model.Layer
	mapping
}

// pairLayers returns each layer of the board whose size follows the board's, with that of sourceShapes that it comes from.
func (b *builder) pairLayers(sourceShapes *model.Shapes) (pairs []layerPair) {
	for i, layer := range b.problem.Kind.GetShapes(b.board).Layers {
		if layer.HasOwnSize || len(sourceShapes.Layers) == 0 {
			continue
		}
		index := slices.IndexFunc(sourceShapes.Layers, func(l model.Layer) bool { return l.Param == layer.Param && l.Index == layer.Index })
		if index < 0 { // a stack as deep as the board is wide has gained layers
			index = min(i, len(sourceShapes.Layers)-1)
		}
		source := sourceShapes.Layers[index].Content
		pairs = append(pairs, layerPair{source, layer, newMapping(b.expansion, source.Dimensions(), layer.Content.Dimensions())})
	}
	return pairs
}

// expandLayers fills the further layers, to which Conform has given their size.
func (b *builder) expandLayers(sourceShapes *model.Shapes) {
	for _, pair := range b.pairLayers(sourceShapes) {
		if pair.layer.Param != nil {
			b.board = b.board.WithLayer(pair.layer, pair.source.(denseContent).Gather(pair.rows.listSourceLines(), pair.cols.listSourceLines()))
		}
	}
}

// keepSymbolsUnique leaves one copy of each cell whose symbol would otherwise be too frequent. Walls and floor are the picture
// itself, so they are always copied.
func (b *builder) keepSymbolsUnique(sourceShapes *model.Shapes) {
	kind := b.problem.Kind
	var uniquePieces []int
	for _, limit := range kind.Limits {
		if !limit.Counts || !b.isBounded(limit.Key) {
			continue
		}
		symbol, maxCount := kind.GetSymbol(limit.Piece), b.allowed[limit.Key].Max
		isMarker := maxCount == 1 || symbol.Glyph != cells.Wall && symbol.Glyph != cells.Floor
		if isMarker && limit.Measure(b.source) <= maxCount && limit.Measure(b.board) > maxCount {
			uniquePieces, b.uniqueSymbols = append(uniquePieces, limit.Piece), append(b.uniqueSymbols, symbol.Token)
		}
	}
	if uniquePieces == nil {
		return
	}
	background := b.findBackground(uniquePieces)
	for _, pair := range b.pairLayers(sourceShapes) {
		content := pair.layer.Content
		for _, piece := range uniquePieces {
			content = content.(denseContent).Replace(piece, background)
		}
		b.board = b.board.WithLayer(pair.layer, content.(denseContent).Assign(func(yield func(geom.Cell, int) bool) {
			for cell := range pair.source.Area().Cells() {
				if piece := pair.source.At(cell); slices.Contains(uniquePieces, piece) && !yield(pair.getAnchor(cell), piece) {
					return
				}
			}
		}))
	}
}

// findBackground returns the piece for the other copies of a unique symbol: the first floor, or else the most frequent piece
// of the source that is not a wall.
func (b *builder) findBackground(uniquePieces []int) (background int) {
	kind := b.problem.Kind
	for _, piece := range slices.Concat([]int{0}, kind.Brushes()) {
		if kind.GetSymbol(piece).Glyph == cells.Floor && !slices.Contains(uniquePieces, piece) {
			return piece
		}
	}
	counts, maxCount := map[int]int{}, 0
	for cell := range b.source.Area().Cells() {
		piece := b.source.At(cell)
		if counts[piece]++; counts[piece] > maxCount && !slices.Contains(uniquePieces, piece) && kind.GetSymbol(piece).Glyph != cells.Wall {
			background, maxCount = piece, counts[piece]
		}
	}
	return background
}

// newCountError refuses, before anything is allocated, a board that would have more than maxCount of what label names.
func (b *builder) newCountError(label i18n.Phrase, maxCount int) error {
	message := i18n.T("%v: more than the %d that are allowed", label, maxCount)
	return &ViolationError{Size: b.getSize(), Violation: model.Violation{Message: message}}
}

// expandPairs gives each copy of a pair a colour of its own. The copies of a move are consecutive, so every move still comes
// after those that it needs. Scaling only moves the pieces apart.
func (b *builder) expandPairs(source *sparse.Pairs) (cells.Content, error) {
	expanded := &sparse.Pairs{Size: b.getSize()}
	// forEachCopy reports false, and calls add for no copy, if there are more than maxCount.
	forEachCopy := func(from, to geom.Cell, maxCount int, add func(from, to geom.Cell, orientation geom.Orientation)) bool {
		figure := b.mapFigure(geom.Span(from, to), false)
		if b.expansion.Mode == model.ExpandScale {
			add(b.getAnchor(from), b.getAnchor(to), geom.Orientation{})
			return true
		}
		if figure.countCopies() > maxCount {
			return false
		}
		for copyIndex := range figure.countCopies() {
			add(figure.getCopy(from, to, copyIndex))
		}
		return true
	}
	for _, pair := range source.Finished().(*sparse.Pairs).List {
		if !forEachCopy(pair.Cells[0], pair.Cells[1], model.MaxPairs-len(expanded.List), func(from, to geom.Cell, _ geom.Orientation) {
			expanded.List = append(expanded.List, sparse.Pair{Colour: len(expanded.List) + 1, Cells: [2]geom.Cell{from, to}})
		}) {
			return nil, b.newCountError(i18n.N("Number of pairs"), model.MaxPairs)
		}
	}
	for _, move := range source.Moves {
		if !forEachCopy(move.At, move.At, model.MaxMoves-len(expanded.Moves), func(at, _ geom.Cell, orientation geom.Orientation) {
			expanded.Moves = append(expanded.Moves, cells.Move{At: at, Ways: [2]geom.Direction{orientation.Turn(move.Ways[0]), orientation.Turn(move.Ways[1])}})
		}) {
			return nil, b.newCountError(i18n.N("Number of moves"), model.MaxMoves)
		}
	}
	return expanded, nil
}
