package picture

import "math"

func (p *painter) drawGrid(board Box) {
	line := max(1, math.Floor(p.Cell/48))
	seen := board.Within(p.Box.Inset(-p.Cell))
	ruled := p.Cell >= p.layer.ruledFrom()
	rule := func(axis *Axis, from, to int, origin float64, strip func(from, to float64) Box) {
		for slot := axis.slot(from); ruled && slot <= axis.slot(to); slot++ {
			start := math.Round(origin + axis.edge(slot)*p.Cell)
			if axis.isGap(slot) {
				p.canvas.Shape(strip(start, math.Round(origin+axis.edge(slot+1)*p.Cell)).Rounded(0), Mix(p.Theme.Board, p.Theme.Grid, 0.45))
			}
			if slot > axis.slot(from) {
				p.canvas.Shape(strip(start-math.Floor(line/2), start+math.Ceil(line/2)).Rounded(0), p.Theme.Grid)
			}
		}
	}
	columns := func() {
		p.canvas.Shape(seen.Rounded(0), p.Theme.Board)
		rule(&p.Cols, p.visible.Min.Col, p.visible.Max.Col, p.Origin.X, func(from, to float64) Box {
			return Box{Point{from, seen.Min.Y}, Point{to, seen.Max.Y}}
		})
	}
	if pixels, isPixels := p.canvas.(*Pixels); isPixels {
		pixels.repeatRow(seen, columns)
	} else {
		columns()
	}
	rule(&p.Rows, p.visible.Min.Row, p.visible.Max.Row, p.Origin.Y, func(from, to float64) Box {
		return Box{Point{seen.Min.X, from}, Point{seen.Max.X, to}}
	})
	p.canvas.Shape(seen.Inset(-line/2).Rounded(0).Outlined(line), p.Theme.Grid)
}
