package geom

import "math"

// Orientation is one of the eight ways to turn or mirror a rectangle: transposed first, then flipped.
type Orientation struct{ Transposed, UpsideDown, Mirrored bool }

// The orientations that the editor offers by name.
var (
	Clockwise      = Orientation{Transposed: true, Mirrored: true}
	Anticlockwise  = Orientation{Transposed: true, UpsideDown: true}
	FlipHorizontal = Orientation{Mirrored: true}
	FlipVertical   = Orientation{UpsideDown: true}
	Transpose      = Orientation{Transposed: true}
)

// Orientations lists all eight, starting with the board as it is.
var Orientations = [8]Orientation{
	{}, FlipHorizontal, FlipVertical, {UpsideDown: true, Mirrored: true}, Transpose, Clockwise, Anticlockwise, {true, true, true},
}

// Then returns the orientation that o followed by next amounts to.
func (o Orientation) Then(next Orientation) Orientation {
	if next.Transposed {
		o = Orientation{!o.Transposed, o.Mirrored, o.UpsideDown}
	}
	return Orientation{o.Transposed, o.UpsideDown != next.UpsideDown, o.Mirrored != next.Mirrored}
}

// Reversed returns the orientation that takes o back.
func (o Orientation) Reversed() Orientation { return o.Then(o).Then(o) }

// Turn returns the way that a direction points afterwards.
func (o Orientation) Turn(d Direction) Direction {
	if o.Transposed {
		d ^= Up ^ Left
	}
	if d.Across() && o.Mirrored || !d.Across() && o.UpsideDown {
		return d.Opposite()
	}
	return d
}

// Placement says where an area goes, and which way round.
type Placement struct {
	From Area
	To   Cell // the new top left
	Orientation
}

// Target returns the cells that the area covers afterwards.
func (p Placement) Target() Area {
	reach := p.From.Max.Minus(p.From.Min)
	if p.Transposed {
		reach = Cell{reach.Col, reach.Row}
	}
	return Area{p.To, p.To.Plus(reach)}
}

// Map returns where c goes.
func (p Placement) Map(c Cell) Cell {
	offset, rest := c.Minus(p.From.Min), p.From.Max.Minus(c)
	if p.Transposed {
		offset, rest = Cell{offset.Col, offset.Row}, Cell{rest.Col, rest.Row}
	}
	if p.UpsideDown {
		offset.Row = rest.Row
	}
	if p.Mirrored {
		offset.Col = rest.Col
	}
	return p.To.Plus(offset)
}

// Reshape carries a whole board onto another: it turns the board, or else shifts its rows and columns.
type Reshape struct {
	From, To Size
	Orientation
	Rows, Cols Shift
}

// Shift moves the lines from one on. Moving them back deletes the lines that they take the place of.
type Shift struct{ From, By int }

// Map returns where a line goes, or that it is deleted.
func (s Shift) Map(line int) (int, bool) {
	if line < s.From {
		return line, true
	}
	return line + s.By, line+s.By >= s.From
}

// Map returns where a cell goes, which may be off the new board, or that its row or column is deleted.
func (r Reshape) Map(c Cell) (Cell, bool) {
	c = Placement{r.From.Area(), TopLeft, r.Orientation}.Map(c)
	row, keepRow := r.Rows.Map(c.Row)
	col, keepCol := r.Cols.Map(c.Col)
	return Cell{row, col}, keepRow && keepCol
}

// Oriented turns or mirrors a board of this size.
func (s Size) Oriented(o Orientation) Reshape {
	return Reshape{From: s, To: Placement{s.Area(), TopLeft, o}.Target().Size(), Orientation: o}
}

// Framed makes an area the whole board. The area may reach past any edge, which adds empty cells.
func (s Size) Framed(area Area) Reshape {
	return Reshape{From: s, To: area.Size(), Rows: Shift{math.MinInt, 1 - area.Min.Row}, Cols: Shift{math.MinInt, 1 - area.Min.Col}}
}

// Inserted adds count.Row empty rows above a cell, and count.Col empty columns to its left.
// A negative count deletes that many, starting with the cell's own.
func (s Size) Inserted(at, count Cell) Reshape {
	return Reshape{From: s, To: Size{s.Rows + count.Row, s.Cols + count.Col}, Rows: Shift{at.Row, count.Row}, Cols: Shift{at.Col, count.Col}}
}

// Deletes reports whether c is on the old board and has no cell on the new one.
func (r Reshape) Deletes(c Cell) bool {
	mapped, kept := r.Map(c)
	return r.From.Has(c) && !(kept && r.To.Has(mapped))
}

// MapToNearest returns where a point goes. One whose cell is deleted moves to the nearest remaining cell, and one that
// was off the board is not moved onto it.
func (r Reshape) MapToNearest(point Cell) Cell {
	mapped, _ := r.Map(point)
	if !r.From.Has(point) {
		return mapped
	}
	if _, kept := r.Rows.Map(point.Row); !kept {
		mapped.Row = r.Rows.From
	}
	if _, kept := r.Cols.Map(point.Col); !kept {
		mapped.Col = r.Cols.From
	}
	return r.To.Area().Clamp(mapped)
}

// MapIfInside is Map for a cell of the area, and leaves any other in place.
func (p Placement) MapIfInside(c Cell) Cell {
	if p.From.Has(c) {
		return p.Map(c)
	}
	return c
}
