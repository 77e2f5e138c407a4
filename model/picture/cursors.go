package picture

import (
	"image/color"
	"math"
	"slices"
	"strings"
	"unicode"

	"boardlab/model/geom"
	"boardlab/model/scene"
)

// nameCursors moves the label of each Tag that names variables to the first Cursor of the same cell and role.
func nameCursors(marks []placed) []placed {
	for i := len(marks) - 1; i >= 0; i-- {
		tag := marks[i]
		if tag.Shape != scene.Tag || tag.inCrowd || !strings.ContainsFunc(tag.Label, func(r rune) bool { return r == ',' || unicode.IsLower(r) }) {
			continue
		}
		isCursor := func(m placed) bool { return m.Shape == scene.Cursor && m.Role == tag.Role && m.From == tag.From }
		if index := slices.IndexFunc(marks, isCursor); index >= 0 {
			marks[index].Label = strings.TrimSuffix(tag.Label+" = "+marks[index].Label, " = ")
			marks = slices.Delete(marks, i, i+1)
		}
	}
	return marks
}

// drawNamedCursors outlines the cell of each Cursor that has a label, and then places the labels.
func (p *painter) drawNamedCursors(marks []placed) {
	var named []scene.Mark
	cell, depths := p.markCell(), map[geom.Cell]float64{}
	for _, mark := range marks {
		if !p.isCursorName(mark.Mark) {
			continue
		}
		named = append(named, mark.Mark)
		if mark.Shape == scene.Cursor {
			centre, width := p.CentreOf(mark.From), max(0.05*cell, 2)
			outline := Box{centre, centre}.Inset(-cell/2 - depths[mark.From]*width).Rounded(0.12*cell + depths[mark.From]*width)
			p.canvas.Shape(outline.Outlined(width), p.colourOf(mark.Mark))
			depths[mark.From]++
		}
	}
	for _, mark := range named {
		p.drawCursorName(mark, named)
	}
}

// isCursorName reports whether mark carries the names of a program's indices, on the board or just off it.
func (p *painter) isCursorName(mark scene.Mark) bool {
	return mark.Shape == scene.Cursor && mark.Label != "" || mark.Shape == scene.Flag && (p.overlay.isShown || strings.Contains(mark.Label, ","))
}

// drawCursorName puts a label on the top or the bottom edge of its cell, which no value reaches, at the position that
// hides the least.
func (p *painter) drawCursorName(mark scene.Mark, all []scene.Mark) {
	cell, from, text := p.markCell(), p.Shown().Clamp(mark.From), mark.Label
	radius := max(0.125*cell, min(0.19*cell, max(0.5*p.RulerSize, 7.5)), 6)
	offsets := []Point{{0, -0.5}, {0, 0.5}, {0.5, -0.5}, {0.5, 0.5}, {-0.5, 0.5}, {-0.5, -0.5}}
	if past := mark.To.Minus(from); past != (geom.Cell{}) {
		arrows := [3][3]string{{"↖", "↑", "↗"}, {"←", "", "→"}, {"↙", "↓", "↘"}}
		text = arrows[max(min(past.Row, 1), -1)+1][max(min(past.Col, 1), -1)+1] + " " + text
		if past.Row > 0 {
			offsets[0], offsets[1] = offsets[1], offsets[0]
		}
	}
	half, board := Point{wider(text, radius)/2 + radius, radius}, p.BoxOf(p.Shown()).Within(p.Room()).Inset(-0.45*p.RulerSize)
	var best Box
	bestCost := math.Inf(1)
	for rank, offset := range offsets {
		centre := p.CentreOf(from).Plus(offset.Times(cell))
		centre.X = max(min(centre.X, board.Max.X-half.X), board.Min.X+half.X)
		centre.Y = max(min(centre.Y, board.Max.Y-half.Y+0.4*p.RulerSize), board.Min.Y+half.Y)
		box, cost := Box{centre.Minus(half), centre.Plus(half)}, 0.02*float64(rank)
		for _, obstacle := range p.obstacles {
			if shared := box.Within(obstacle).Size(); shared.X > 0 && shared.Y > 0 {
				cost += shared.X * shared.Y / (radius * radius)
			}
		}
		// On an edge that two cursors share, a label could be either one's.
		neighbour := from.Plus(geom.Cell{Row: int(2 * offset.Y)})
		if slices.ContainsFunc(all, func(other scene.Mark) bool { return other.From == neighbour }) {
			cost += 0.5
		}
		if cost < bestCost {
			best, bestCost = box, cost
		}
	}
	p.obstacles = append(p.obstacles, best, best, best) // a label must not hide another
	p.drawPill(best.Centre(), radius, text, p.colourOf(mark))
}

// getValueBox returns the box that lines must keep out of at cell. It is only a point if the cell shows no value.
func (p *painter) getValueBox(cell geom.Cell) Box {
	centre := p.CentreOf(cell)
	if e := p.overlay.getElement(cell); e.label != "" && p.isDetailed() {
		box, _, _ := p.layOutValue(e)
		return box.Inset(-0.09 * p.Cell)
	}
	return Box{centre, centre}
}

// segment is a part of a line, as the shares of its length at which it starts and ends.
type segment struct{ start, end float64 }

// listClearSegments returns the parts of the line between two points that cross no value of the cells in area.
func (p *painter) listClearSegments(from, to Point, area geom.Area) []segment {
	segments, way := []segment{{0, 1}}, to.Minus(from)
	if !p.isDetailed() {
		return segments
	}
	for cell := range geom.Span(p.visible.Clamp(area.Min), p.visible.Clamp(area.Max)).Cells() {
		box := p.getValueBox(cell)
		// Division by zero gives the infinities that are right for a line that is parallel to an axis.
		x0, x1, y0, y1 := (box.Min.X-from.X)/way.X, (box.Max.X-from.X)/way.X, (box.Min.Y-from.Y)/way.Y, (box.Max.Y-from.Y)/way.Y
		if hidden := (segment{max(min(x0, x1), min(y0, y1)), min(max(x0, x1), max(y0, y1))}); hidden.start < hidden.end {
			var kept []segment
			for _, s := range segments {
				kept = append(kept, segment{s.start, min(s.end, hidden.start)}, segment{max(s.start, hidden.end), s.end})
			}
			segments = slices.DeleteFunc(kept, func(s segment) bool { return s.start >= s.end })
		}
	}
	return segments
}

// drawSource outlines the cell that was read, and draws an arrow from it that passes behind the values on its way.
func (p *painter) drawSource(mark scene.Mark) {
	cell, colour := p.markCell(), p.Theme.source
	width, from, to := max(0.055*cell, 2), p.CentreOf(mark.From), p.CentreOf(mark.To)
	if mark.From == mark.To {
		return
	}
	p.canvas.Shape(p.getElementShape(mark.From).outlineInside(0.8*width), colour)
	target, origin := p.getValueBox(mark.To), p.getValueBox(mark.From)
	if mark.From.Row == mark.To.Row {
		from.Y, to.Y = target.Centre().Y, target.Centre().Y
		// Along a row the arrow runs under the values, unless it has room between two neighbours.
		if mark.From.Distance(mark.To) > 1 || max(target.Min.X-origin.Max.X, origin.Min.X-target.Max.X) < 0.3*cell {
			from.Y = p.CentreOf(mark.From).Y + 0.37*p.Cell
			to.Y = from.Y
		}
	}
	way := to.Minus(from).Times(cell / to.Minus(from).Length())
	if p.isDetailed() {
		from, to = from.Plus(way.Times(0.2)), to.Minus(way.Times(0.2))
	}
	segments := p.listClearSegments(from, to, geom.Span(mark.From, mark.To))
	if len(segments) == 0 {
		return
	}
	tip := between(from, to, segments[len(segments)-1].end)
	drawArrow := func(width float64, colour color.NRGBA) {
		for _, s := range segments {
			p.drawLine(between(from, to, s.start), between(from, to, s.end), width, colour)
		}
		for _, side := range [2]float64{0.09, -0.09} {
			p.drawLine(tip, tip.Minus(way.Times(0.12)).Plus(Point{-way.Y, way.X}.Times(side)), width, colour)
		}
	}
	drawArrow(1.8*width, p.Theme.Board)
	drawArrow(width, colour)
	for _, end := range [2]Point{tip.Minus(way.Times(0.12)), between(from, to, segments[0].start).Plus(way.Times(0.12))} {
		p.obstacles = append(p.obstacles, Box{end, end}.Inset(-0.14*cell))
	}
}

// drawTrailBetweenValues draws one stretch of a path on a board that has an array on it.
func (p *painter) drawTrailBetweenValues(mark scene.Mark, colour color.NRGBA) {
	from, to, width := p.CentreOf(mark.From), p.CentreOf(mark.To), max(0.1*p.Cell, 2)
	if from == to {
		return
	}
	way := to.Minus(from).Times(p.Cell / to.Minus(from).Length())
	getClearance := func(cell geom.Cell) float64 {
		if p.overlay.getElement(cell).label != "" || p.isNumeric() {
			return 0
		}
		return p.clearance(cell)
	}
	from, to = from.Plus(way.Times(getClearance(mark.From))), to.Minus(way.Times(getClearance(mark.To)))
	for _, s := range p.listClearSegments(from, to, geom.Span(mark.From, mark.To)) {
		p.drawLine(between(from, to, s.start), between(from, to, s.end), width, colour)
	}
}
