package grid

import (
	"iter"
	"slices"

	"boardlab/model"
	"boardlab/model/cells"
	"boardlab/model/geom"
)

// Paint implements model.Paintable.
func (g *Dense[T]) Paint(cells iter.Seq[geom.Cell], piece int) cells.Content {
	next := g.Clone()
	for cell := range cells {
		if g.Has(cell) {
			next.Cells[g.Index(cell)] = T(piece)
		}
	}
	return next
}

// Erase implements model.Content.
func (g *Dense[T]) Erase(cells iter.Seq[geom.Cell]) cells.Content { return g.Paint(cells, 0) }

// rowsOf yields the part of each row that is in an area.
func (g *Dense[T]) rowsOf(area geom.Area) iter.Seq2[int, []T] {
	return func(yield func(int, []T) bool) {
		for row := area.Min.Row; row <= area.Max.Row && yield(row, g.Row(row)[area.Min.Col-1:area.Max.Col]); {
			row++
		}
	}
}

// Clear implements model.Content.
func (g *Dense[T]) Clear(area geom.Area) cells.Content {
	next := g.Clone()
	for _, cells := range next.rowsOf(area) {
		clear(cells)
	}
	return next
}

// Swap implements model.Content.
func (g *Dense[T]) Swap(area geom.Area, one, other int) cells.Content {
	next := g.Clone()
	for _, cells := range next.rowsOf(area) {
		for i, piece := range cells {
			if piece == T(one) || piece == T(other) {
				cells[i] ^= T(one ^ other)
			}
		}
	}
	return next
}

// Fill paints whole stretches of a row at once, which keeps its stack short on a large board.
func (g *Dense[T]) Fill(start geom.Cell, piece int) cells.Content {
	old := T(g.At(start))
	if int(old) == piece {
		return g
	}
	filled := g.Clone()
	for stack := []geom.Cell{start}; len(stack) > 0; {
		seed := stack[len(stack)-1]
		stack = stack[:len(stack)-1]
		row, left := filled.Row(seed.Row), seed.Col-1
		if row[left] != old {
			continue
		}
		for left > 0 && row[left-1] == old {
			left--
		}
		right := left
		for ; right < len(row) && row[right] == old; right++ {
			row[right] = T(piece)
		}
		for _, beside := range [2]int{seed.Row - 1, seed.Row + 1} {
			if beside < 1 || beside > g.Rows {
				continue
			}
			stretch := filled.Row(beside)[left:right]
			for i, cell := range stretch {
				if cell == old && (i == 0 || stretch[i-1] != old) {
					stack = append(stack, geom.Cell{Row: beside, Col: left + i + 1})
				}
			}
		}
	}
	return filled
}

// Reshape leaves a position that loses its cell on the nearest that remains.
func (g *Dense[T]) Reshape(r geom.Reshape) (cells.Content, error) {
	if err := model.CheckGridSize(r.To); err != nil {
		return nil, err
	}
	// A cell's new place is a part that its row decides plus a part that its column does.
	const dropped = -model.MaxGridCells
	part := func(from geom.Cell, decidesRow bool) int {
		to, _ := r.Map(from)
		_, keepRow := r.Rows.Map(from.Row)
		_, keepCol := r.Cols.Map(from.Col)
		switch {
		case decidesRow && keepRow && 1 <= to.Row && to.Row <= r.To.Rows:
			return (to.Row - 1) * r.To.Cols
		case !decidesRow && keepCol && 1 <= to.Col && to.Col <= r.To.Cols:
			return to.Col - 1
		}
		return dropped
	}
	byCol := make([]int32, g.Cols)
	for i := range byCol {
		byCol[i] = int32(part(geom.Cell{Row: 1, Col: i + 1}, r.Transposed))
	}
	next := Blank[T](r.To)
	next.Pins = g.pinsMoved(r.MapToNearest)
	for row := 1; row <= g.Rows; row++ {
		byRow := part(geom.Cell{Row: row, Col: 1}, !r.Transposed)
		for i, piece := range g.Row(row) {
			if at := byRow + int(byCol[i]); at >= 0 {
				next.Cells[at] = piece
			}
		}
	}
	return next, nil
}

// Extract implements model.Content.
func (g *Dense[T]) Extract(area geom.Area) cells.Content {
	part := &Dense[T]{Size: area.Size(), Cells: slices.Grow([]T(nil), area.Rows()*area.Cols())}
	for _, cells := range g.rowsOf(area) {
		part.Cells = append(part.Cells, cells...)
	}
	return part
}

// Paste replaces what is beneath the block.
func (g *Dense[T]) Paste(block cells.Content, at geom.Cell) (cells.Content, error) {
	target := geom.Placement{From: block.Area(), To: at}.Target()
	grown, err := cells.Grow(g, target.Max)
	if err != nil {
		return nil, err
	}
	next := grown.(*Dense[T]).Clone()
	for row, cells := range next.rowsOf(target) {
		copy(cells, block.(*Dense[T]).Row(row-at.Row+1))
	}
	return next, nil
}

// Carry takes the positions in the area along.
func (g *Dense[T]) Carry(place geom.Placement) (cells.Content, error) {
	carried, err := g.Clear(place.From).Paste(cells.Orient(g.Extract(place.From), place.Orientation), place.To)
	if err == nil {
		carried.(*Dense[T]).Pins = g.pinsMoved(place.MapIfInside)
	}
	return carried, err
}
