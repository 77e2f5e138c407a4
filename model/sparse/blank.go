package sparse

import (
	"iter"
	"slices"

	"boardlab/model"
	"boardlab/model/cells"
	"boardlab/model/geom"
)

// Blank is the content of a board whose input has no grid: a size and named points. It implements cells.Content,
// cells.Foldable and cells.NamedPointHolder. What is listed on such a board is in its model.Values.
type Blank struct {
	geom.Size
	Points []cells.NamedPoint
}

// NewBlank returns content with the first of pointNames at the top left, and the others back from the bottom right.
func NewBlank(size geom.Size, pointNames []string) *Blank {
	blank, cellCount := &Blank{Size: size}, size.Rows*size.Cols
	for i, name := range pointNames {
		blank.Points = append(blank.Points, cells.NamedPoint{Name: name, Cell: size.CellAt(max(cellCount-i, 0) % cellCount)})
	}
	return blank
}

// At implements cells.Content.
func (*Blank) At(geom.Cell) int { return 0 }

// Pieces implements cells.Content.
func (*Blank) Pieces() iter.Seq2[geom.Cell, int] { return func(func(geom.Cell, int) bool) {} }

// Used implements cells.Content.
func (*Blank) Used() geom.Area { return geom.Area{} }

// Heavy implements cells.Content.
func (*Blank) Heavy() bool { return false }

// Equal implements cells.Content.
func (b *Blank) Equal(other cells.Content) bool {
	o, isBlank := other.(*Blank)
	return isBlank && b.Size == o.Size && slices.Equal(b.Points, o.Points)
}

// Erase implements cells.Content.
func (b *Blank) Erase(iter.Seq[geom.Cell]) cells.Content { return b }

// Clear implements cells.Content.
func (b *Blank) Clear(geom.Area) cells.Content { return b }

// Swap implements cells.Content.
func (b *Blank) Swap(geom.Area, int, int) cells.Content { return b }

// Reshape implements cells.Content.
func (b *Blank) Reshape(r geom.Reshape) (cells.Content, error) {
	if err := r.To.CheckSides(model.MaxBlankSide); err != nil {
		return nil, err
	}
	return b.mapPoints(r.To, r.MapToNearest), nil
}

func (b *Blank) mapPoints(size geom.Size, move func(geom.Cell) geom.Cell) *Blank {
	next := &Blank{size, slices.Clone(b.Points)}
	for i := range next.Points {
		next.Points[i].Cell = move(next.Points[i].Cell)
	}
	return next
}

// Extract implements cells.Content.
func (*Blank) Extract(area geom.Area) cells.Content { return &Blank{Size: area.Size()} }

// Paste implements cells.Content.
func (b *Blank) Paste(block cells.Content, at geom.Cell) (cells.Content, error) {
	return cells.Grow(b, geom.Placement{From: block.Area(), To: at}.Target().Max)
}

// Carry takes the named points in the area along.
func (b *Blank) Carry(placement geom.Placement) (cells.Content, error) {
	grown, err := cells.Grow(b, placement.Target().Max)
	if err != nil {
		return nil, err
	}
	return b.mapPoints(grown.Dimensions(), placement.MapIfInside), nil
}

// Patch implements cells.Content.
func (*Blank) Patch(to cells.Content) func(cells.Content) cells.Content {
	return func(cells.Content) cells.Content { return to }
}

// Cuts returns one empty list.
func (*Blank) Cuts() []cells.Cut { return []cells.Cut{{}} }

// Finished implements cells.Content.
func (b *Blank) Finished() cells.Content { return b }

// InUse implements cells.Foldable. The corners are in use, so that both ends of each axis stay open.
func (b *Blank) InUse() iter.Seq[geom.Cell] {
	used := []geom.Cell{geom.TopLeft, b.Area().Max}
	for _, point := range b.Points {
		used = append(used, point.Cell)
	}
	return slices.Values(used)
}

// Positions implements cells.NamedPointHolder.
func (b *Blank) Positions() []cells.NamedPoint { return b.Points }

// MoveNamedPoint implements cells.NamedPointHolder.
func (b *Blank) MoveNamedPoint(index int, to geom.Cell) cells.Content {
	next := &Blank{b.Size, slices.Clone(b.Points)}
	next.Points[index].Cell = to
	return next
}
