package picture

import (
	"math"
	"slices"

	"boardlab/model/cells"
	"boardlab/model/geom"
	"boardlab/model/grid"
)

type gridLayer[T grid.Piece] struct{ *grid.Dense[T] }

func (gridLayer[T]) isHandful() bool { return false }

func (gridLayer[T]) ruledFrom() float64 { return detailCell }

func (gridLayer[T]) mostIn(area geom.Area) int { return area.Rows() * area.Cols() }

func (l gridLayer[T]) drawPieces(p *painter, draw func(cell geom.Cell, piece, index int)) {
	background := p.GetSymbol(0).Drawn()
	for cell := range p.visible.Cells() {
		if i := l.Index(cell); l.Cells[i] != 0 || background {
			draw(cell, int(l.Cells[i]), i)
		}
	}
}

// share is the lines, from 0, that fall on one row or column of pixels. It is empty in the gap between two blocks.
type share struct{ from, to int }

func (p *painter) shares(fromPixel, toPixel int, origin float64, lines share) []share {
	shares := make([]share, toPixel-fromPixel)
	lineAt := func(pixel int) int { return int(math.Floor((float64(pixel)-origin)/p.Cell + 1e-9)) }
	for i := range shares {
		from, to := lineAt(fromPixel+i), lineAt(fromPixel+i+1)
		if p.Cell >= 5 && to > from {
			continue
		}
		shares[i] = share{max(from, lines.from), min(max(to, from+1), lines.to)}
	}
	return shares
}

func (l gridLayer[T]) drawBlocks(p *painter, pixels *Pixels) {
	shown := p.Shown()
	box := pixels.clip.Intersect(outward(p.BoxOf(shown)))
	s := &sampler[T]{painter: p, grid: l.Dense, across: p.shares(box.Min.X, box.Max.X, p.Origin.X, share{shown.Min.Col - 1, shown.Max.Col})}
	s.mixInks()
	var previous share
	line := make([]uint32, len(s.across)) // 0 where nothing is drawn
	for y, rows := range p.shares(box.Min.Y, box.Max.Y, p.Origin.Y, share{shown.Min.Row - 1, shown.Max.Row}) {
		if rows.from >= rows.to {
			continue
		}
		if rows != previous {
			previous = rows
			s.sample(line, rows)
		}
		target := pixels.row(box.Min.Y + y)[box.Min.X:box.Max.X]
		for x, ink := range line {
			if ink == 0 {
				ink = target[x]
			}
			target[x] = ink
		}
	}
}

type sampler[T grid.Piece] struct {
	*painter
	grid   *grid.Dense[T]
	across []share
	// inks is by piece, as far as the brushes go. Any piece past them is a number, and has the inks of its heat.
	inks    [][2]uint32
	numbers cells.Numeric
	heats   [cells.MaxHeat + 1][2]uint32
}

func (s *sampler[T]) mixInks() {
	s.inks = make([][2]uint32, slices.Max(append([]int{0}, s.Brushes()...))+1)
	for number := range s.inks {
		if piece := s.GetSymbol(number); piece.Drawn() {
			s.inks[number] = s.inksOf(piece)
		}
	}
	s.numbers, _ = s.CellFormat.(cells.Numeric)
	for heat := 1; s.numbers != nil && heat <= cells.MaxHeat; heat++ {
		s.heats[heat] = s.inksOf(cells.Symbol{Glyph: cells.Heat, Colour: heat})
	}
}

func (s *sampler[T]) inksAt(piece T) *[2]uint32 {
	if int(piece) < len(s.inks) {
		return &s.inks[piece]
	}
	return &s.heats[s.numbers.Heat(int(piece))]
}

// sample gives each pixel of a line the first piece that falls on it. It stops looking once every pixel has one, and
// passes over empty rows, so that a frame does not take longer the larger the board is.
func (s *sampler[T]) sample(line []uint32, rows share) {
	clear(line)
	for row, open := rows.from, true; row < rows.to && open; row++ {
		cells, start := s.grid.Row(row+1), row*s.grid.Cols
		if s.inks[0][0] == 0 && grid.IsEmpty(cells) {
			continue
		}
		open = false
		for x, cols := range s.across {
			if line[x] != 0 || cols.from >= cols.to {
				continue
			}
			col := cols.from
			for col < cols.to-1 && cells[col] == 0 {
				col++
			}
			line[x] = s.inkOf(s.inksAt(cells[col]), start+col)
			open = open || line[x] == 0
		}
	}
}
