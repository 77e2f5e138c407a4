package picture

import (
	"cmp"
	"math"
	"slices"
	"strconv"

	"boardlab/model/cells"
	"boardlab/model/scene"
)

// The heights of the rows of panels, in units.
const (
	counterRow = 2.7
	listRow    = 3.9
)

// shelf draws counters and lists, in rows.
type shelf struct {
	canvas Canvas
	theme  *Theme
	cells.CellFormat
	unit float64
}

func shelfHeight(shown scene.Scene) float64 {
	if hasVariables(shown) {
		return getVariablesHeight(shown.Panels)
	}
	height := listRow * float64(len(shown.Lists))
	if shown.Counters == nil || len(shown.Lists) > 0 && shown.Lists[len(shown.Lists)-1].SharesRow {
		return height
	}
	return height + counterRow
}

func (s shelf) draw(box Box, shown scene.Scene) {
	if hasVariables(shown) {
		s.drawVariables(box, shown.Panels)
		return
	}
	for _, list := range shown.Lists {
		if list.SharesRow {
			edge := box.Max.X - min(9.5*s.unit, box.Size().X/2)
			s.drawList(list, Between(box.Min.X, box.Min.Y, edge-0.5*s.unit, box.Max.Y))
			box.Min = Point{edge, box.Min.Y + 0.8*s.unit}
			break
		}
		s.drawList(list, box)
		box.Min.Y += listRow * s.unit
	}
	s.drawCounters(shown.Counters, box)
}

func (s shelf) nameStyle() Style { return Style{Size: 0.95 * s.unit, Colour: s.theme.Ink, Mono: true} }

func (s shelf) drawCounters(counters []scene.Counter, box Box) {
	const gap, padding, pieceRoom = 0.7, 0.7, 1.6
	widths, total := make([]float64, len(counters)), -gap
	for i, c := range counters {
		// Room for two digits keeps the row still as the numbers change.
		digits := float64(max(len(cmp.Or(c.Text, strconv.Itoa(c.Value))), 2))
		widths[i] = 3*padding + Measure(c.Name, s.nameStyle())/s.unit + 1.4*digitWidth*digits + pieceRoom*float64(min(c.Piece, 1))
		total += widths[i] + gap
	}
	if len(counters) > 4 && total*s.unit > box.Size().X {
		s.drawCounterSlots(counters, box)
		return
	}
	s.unit = min(s.unit, box.Size().X/max(total, 1))
	x, y := box.Centre().X-total*s.unit/2, box.Min.Y+1.35*s.unit
	for i, c := range counters {
		card, left := Between(x, y-1.05*s.unit, x+widths[i]*s.unit, y+1.05*s.unit), x+padding*s.unit
		drawCard(s.canvas, card, s.theme, 0.4*s.unit)
		if c.Role != scene.Plain {
			s.canvas.Shape(card.Rounded(0.4*s.unit).Outlined(0.12*s.unit), s.theme.tone(c.Role))
		}
		if c.Piece > 0 {
			DrawPiece(s.canvas, s.theme, Point{left + 0.6*s.unit, y}, 1.7*s.unit, s.GetSymbol(c.Piece))
			left += pieceRoom * s.unit
		}
		value := Style{Size: 1.4 * s.unit, Colour: s.theme.tone(c.Role), Bold: true, Align: AlignRight}
		s.canvas.Text(c.Name, Point{left, y}, s.nameStyle())
		text := cmp.Or(c.Text, strconv.Itoa(c.Value))
		if c.Unset {
			text, value.Colour = "–", s.theme.Muted
		}
		s.canvas.Text(text, Point{card.Max.X - padding*s.unit, y}, value)
		x = card.Max.X + gap*s.unit
	}
}

func (s shelf) groupStyle() Style {
	return Style{Size: 0.9 * s.unit, Colour: s.theme.Muted, Mono: true}
}

func (s shelf) itemStyle() Style { return Style{Size: s.unit, Colour: s.theme.Ink, Bold: true} }

// widths returns the room for an item's heading, if it is the first shown of its group, and for the item itself.
func (s shelf) widths(items []scene.Item, i, first int) (heading, chip float64) {
	item := items[i]
	if item.Group != "" && (i == first || items[i-1].Group != item.Group) {
		heading = Measure(item.Group, s.groupStyle()) + 0.6*s.unit
	}
	if item.Text != "" {
		chip = Measure(item.Text, s.itemStyle()) + 0.7*s.unit
	}
	return heading, chip + 1.5*s.unit*float64(min(item.Piece, 1))
}

// fitting returns the items that fit a width: from the first if that reaches the list's Centre, and else round it.
func (s shelf) fitting(list scene.List, width float64) (first, end int) {
	reach := func(first int) (end int) {
		used := 0.0
		for end = first; end < len(list.Items); end++ {
			heading, chip := s.widths(list.Items, end, first)
			used += heading + chip + 0.2*s.unit
			if used > width && end > first {
				break
			}
		}
		return end
	}
	for first < list.Centre && reach(first) < min(list.Centre+2, len(list.Items)) {
		first++
	}
	return first, reach(first)
}

func (s shelf) drawList(list scene.List, box Box) {
	card, name := Between(box.Min.X, box.Min.Y+0.65*s.unit, box.Max.X, box.Min.Y+listRow*s.unit), s.nameStyle()
	drawCard(s.canvas, card, s.theme, 0.4*s.unit)
	// The name sits on the card's edge, which leaves the whole width to the items.
	name.Size, name.Bold = 0.85*s.unit, true
	tab := Between(card.Min.X, card.Min.Y-0.55*s.unit, card.Min.X+Measure(list.Name, name)+0.8*s.unit, card.Min.Y+0.45*s.unit)
	s.canvas.Shape(tab.Rounded(0.3*s.unit), s.theme.Grid)
	s.canvas.Text(list.Name, Point{tab.Min.X + 0.4*s.unit, tab.Centre().Y - 0.05*s.unit}, name)
	y := card.Min.Y + 1.35*s.unit
	s.drawItems(list, Between(card.Min.X, y, card.Max.X, y), true)
}

// drawItems draws as many items as fit along the horizontal line card. A pointer goes under its item if hasPointerRow is
// set, and otherwise before it.
func (s shelf) drawItems(list scene.List, card Box, hasPointerRow bool) {
	const dots = 0.8
	y := card.Min.Y
	if !hasPointerRow {
		list.Items = slices.Clone(list.Items)
		for i, item := range list.Items {
			list.Items[i].Group, list.Items[i].Pointer = cmp.Or(item.Pointer, item.Group), ""
		}
	}
	first, end := s.fitting(list, card.Size().X-0.4*s.unit)
	if first > 0 || end < len(list.Items) || list.MoreBefore || list.MoreAfter {
		first, end = s.fitting(list, card.Size().X-(0.4+2*dots)*s.unit)
	}
	x := card.Min.X + 0.3*s.unit
	if first > 0 || list.MoreBefore {
		s.canvas.Text("…", Point{x, y}, s.groupStyle())
		x += dots * s.unit
	}
	for i := first; i < end; i++ {
		item := list.Items[i]
		heading, width := s.widths(list.Items, i, first)
		if heading > 0 {
			s.canvas.Text(item.Group, Point{x + 0.45*s.unit, y}, s.groupStyle())
		}
		chip := Between(x+heading, y-0.8*s.unit, x+heading+width, y+0.8*s.unit)
		s.drawItem(item, chip)
		if item.Pointer != "" {
			s.drawPointer(item.Pointer, chip, card)
		}
		x = chip.Max.X + 0.2*s.unit
	}
	if end < len(list.Items) || list.MoreAfter {
		s.canvas.Text("…", Point{x + 0.2*s.unit, y}, s.groupStyle())
	}
}

func (s shelf) drawItem(item scene.Item, chip Box) {
	style, body := s.itemStyle(), chip.Rounded(0.35*s.unit)
	if item.Gone || item.Piece == 0 && item.Group != "" && item.Role == scene.Plain {
		style.Colour = s.theme.Muted
	}
	if item.Text != "" {
		s.canvas.Shape(body, Mix(s.theme.Board, s.theme.Grid, 0.6))
		s.canvas.Text(item.Text, Point{chip.Min.X + 0.35*s.unit, chip.Centre().Y}, style)
	}
	if item.Piece > 0 {
		painter := &painter{View: &View{Theme: s.theme}, canvas: s.canvas}
		painter.drawPiece(Point{chip.Max.X - 0.78*s.unit, chip.Centre().Y}, math.Round(1.7*s.unit), s.GetSymbol(item.Piece), item.Gone)
	}
	if item.Role != scene.Plain {
		s.canvas.Shape(body.Outlined(0.13*s.unit), s.theme.tone(item.Role))
	}
	if item.Gone && item.Text != "" {
		s.canvas.Shape(Line(Point{chip.Min.X, chip.Max.Y - 0.2*s.unit}, Point{chip.Max.X, chip.Min.Y + 0.2*s.unit}, 0.13*s.unit), s.theme.Bad)
	}
}

func (s shelf) drawPointer(name string, chip, card Box) {
	style := Style{Size: 0.78 * s.unit, Colour: s.theme.Focus, Bold: true, Mono: true}
	at, text := Point{chip.Centre().X - 0.3*style.Size, chip.Max.Y + 0.5*s.unit}, "↑"+name
	if at.X+Measure(text, style) > card.Max.X {
		text, at.X, style.Align = name+"↑", at.X+0.6*style.Size, AlignRight
	}
	s.canvas.Text(text, at, style)
}
