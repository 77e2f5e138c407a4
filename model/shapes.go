package model

import (
	"slices"
	"strings"

	"boardlab/model/cells"
	"boardlab/model/geom"
)

// Geometry is implemented by a kind whose Values lie on the board: further grids, figures in lists, paths and clues.
type Geometry interface {
	// GetShapes returns what board has to draw besides its Content.
	GetShapes(board *Board) *Shapes
	// ReshapeValues returns the values of board, moved as reshape moves its cells.
	ReshapeValues(board *Board, reshape geom.Reshape) Values
	// Conform returns board with each value whose length or size follows something else cut or padded to fit.
	Conform(board *Board) *Board
}

// GetShapes is Geometry.GetShapes. The result is empty for a kind without a Geometry and for a raw test.
func (k *Kind) GetShapes(board *Board) *Shapes {
	if k.Geometry == nil || board.IsRaw() {
		return &Shapes{}
	}
	return k.Geometry.GetShapes(board)
}

// GetEmptyShapes returns the shapes of a new board, which show what every board of the kind has.
func (k *Kind) GetEmptyShapes() *Shapes {
	if k.Geometry == nil {
		return &Shapes{}
	}
	return k.GetShapes(k.NewBlankBoard())
}

// Conform is Geometry.Conform, if the kind has a Geometry.
func (k *Kind) Conform(board *Board) *Board {
	if k.Geometry == nil {
		return board
	}
	return k.Geometry.Conform(board)
}

// Shapes is a view of those Values of a board that lie on it. It shares their data, and is immutable.
type Shapes struct {
	// Layers has every dense grid in input order. The first is the board's Content.
	Layers []Layer
	Lists  []FigureList
	Paths  []Path
	Clues  []Clues
	// RulerOffset is -1 along each axis whose coordinates count from 0.
	RulerOffset geom.Cell
}

// HasGrid reports whether the board has a dense grid. Without one, the figures of its lists are all that lies on it.
func (s *Shapes) HasGrid() bool { return len(s.Layers) > 0 }

// FormatCell returns cell as the rulers number it.
func (s *Shapes) FormatCell(cell geom.Cell) string { return cell.Plus(s.RulerOffset).String() }

// Layer is one dense grid of a board.
type Layer struct {
	Name    string
	Content cells.Content
	// Param holds the layer, at Index among its layers. It is nil for the board's Content.
	Param *Param
	Index int
	// HasOwnSize says that the input gives its size apart from the board's.
	HasOwnSize bool
	// Stack is the param of the counted grids that the layer is one of, if their number is free to change.
	Stack *Param
}

// WithLayer returns the board with other content in one of its layers.
func (b *Board) WithLayer(layer Layer, content cells.Content) *Board {
	if layer.Param == nil {
		return b.WithContent(content)
	}
	layers := slices.Clone(b.Values.Get(layer.Param).Layers)
	layers[layer.Index] = content
	return b.With(func(b *Board) { b.Values = b.Values.WithLayers(layer.Param, layers) })
}

// Clues is a list with a record for each row or each column.
type Clues struct {
	Param       *Param
	Records     *Records
	IsPerColumn bool
}

// Path is a string of moves, and the cell that it starts from.
type Path struct {
	Param *Param
	Start geom.Cell
	// Letters is that of the Field.
	Moves, Letters string
}

// ListCells returns the start and the cell after each move. A move that would leave the board stays in place.
func (p Path) ListCells(size geom.Size) []geom.Cell {
	visited := append(make([]geom.Cell, 0, len(p.Moves)+1), p.Start)
	for i := range len(p.Moves) {
		cell := visited[i]
		if way := strings.IndexByte(p.Letters, p.Moves[i]); way >= 0 && way < len(geom.Directions) {
			cell = size.Area().Clamp(cell.Plus(geom.Direction(way).Step()))
		}
		visited = append(visited, cell)
	}
	return visited
}

// FindStart returns the first named point, or else the first cell with a symbol that is usually a start, or else the top left.
func FindStart(content cells.Content, format cells.CellFormat) geom.Cell {
	if points := cells.ListNamedPoints(content); len(points) > 0 {
		return points[0].Cell
	}
	for _, token := range []string{"S", "s", "@", "A", "R"} {
		start, err := format.ParseSymbol(token)
		if err != nil {
			continue
		}
		for cell, piece := range content.Pieces() {
			if piece == start {
				return cell
			}
		}
	}
	return geom.TopLeft
}

// SpliceStack returns board with inserted in place of its layers from the index start up to the index end, which must all
// be of one Stack. ok is false if the stack would be left empty.
func (s *Shapes) SpliceStack(board *Board, start, end int, inserted ...cells.Content) (result *Board, ok bool) {
	stack, first := s.Layers[start].Stack, start
	for first > 0 && s.Layers[first-1].Stack == stack {
		first--
	}
	var contents []cells.Content
	for _, layer := range s.Layers[first:] {
		if layer.Stack == stack {
			contents = append(contents, layer.Content)
		}
	}
	if contents = slices.Replace(contents, start-first, end-first, inserted...); stack == nil || len(contents) == 0 {
		return board, false
	}
	if first == 0 { // the named points stay with the first layer
		content, _ := board.Paste(contents[0], geom.TopLeft) // it has the same size
		board, contents = board.WithContent(content), contents[1:]
	}
	for i, content := range contents {
		if len(cells.ListNamedPoints(content)) > 0 {
			contents[i] = content.Extract(content.Area())
		}
	}
	return board.With(func(b *Board) { b.Values = b.Values.WithLayers(stack, contents) }), true
}
