package picture

import (
	"cmp"
	"strconv"

	"boardlab/model/scene"
)

// The sizes of the card of a program's variables, in units.
const (
	variablesMargin, variableListRow, variableRow = 0.3, 2.1, 2.7
	maxVariableWidth                              = 7.5
)

// hasVariables reports whether the panels of shown are those of a traced program. Their number and their values change at
// every step, so they are set in fixed slots.
func hasVariables(shown scene.Scene) bool { return shown.Title != "" || len(shown.Arrays) > 0 }

func getVariablesHeight(panels scene.Panels) float64 {
	height := variableListRow * float64(len(panels.Lists))
	if panels.Counters != nil {
		height += variableRow
	}
	if height > 0 {
		height += variablesMargin
	}
	return height
}

// drawVariables draws one card, with a row for each list and a row of counters.
func (s shelf) drawVariables(box Box, panels scene.Panels) {
	if getVariablesHeight(panels) == 0 {
		return
	}
	box.Min.Y += variablesMargin * s.unit
	drawCard(s.canvas, box, s.theme, 0.4*s.unit)
	name, nameWidth := s.nameStyle(), 0.0
	name.Bold = true
	for _, list := range panels.Lists {
		nameWidth = min(max(nameWidth, Measure(list.Name, name)), box.Size().X/4)
	}
	for i, list := range panels.Lists {
		y := box.Min.Y + variableListRow*s.unit/2
		s.drawFittedText(list.Name, Point{box.Min.X + 0.6*s.unit, y}, name, nameWidth)
		s.drawItems(list, Between(box.Min.X+nameWidth+s.unit, y, box.Max.X, y), false)
		box.Min.Y += variableListRow * s.unit
		if i < len(panels.Lists)-1 || panels.Counters != nil {
			s.canvas.Shape(Between(box.Min.X, box.Min.Y, box.Max.X, box.Min.Y+1).Rounded(0), s.theme.Grid)
		}
	}
	s.drawCounterSlots(panels.Counters, box)
}

// drawCounterSlots draws each counter as its name over its value, in slots of equal width.
func (s shelf) drawCounterSlots(counters []scene.Counter, box Box) {
	left, width := box.Min.X+0.2*s.unit, min(maxVariableWidth*s.unit, (box.Size().X-0.4*s.unit)/float64(len(counters)))
	for i, c := range counters {
		slot := Between(left+float64(i)*width, box.Min.Y+0.15*s.unit, left+float64(i+1)*width, box.Min.Y+(variableRow-0.15)*s.unit)
		name := Style{Size: 0.85 * s.unit, Colour: Mix(s.theme.Muted, s.theme.Ink, 0.4), Mono: true}
		value, text := Style{Size: 1.25 * s.unit, Colour: s.theme.tone(c.Role), Bold: true}, cmp.Or(c.Text, strconv.Itoa(c.Value))
		if c.Unset {
			text, value.Colour = "–", s.theme.Muted
		}
		if c.Role != scene.Plain {
			s.canvas.Shape(slot.Inset(0.03*s.unit).Rounded(0.3*s.unit), Mix(s.theme.Board, s.theme.tone(c.Role), 0.14))
		}
		s.drawFittedText(c.Name, slot.Min.Plus(Point{0.4, 0.6}.Times(s.unit)), name, width-0.7*s.unit)
		s.drawFittedText(text, slot.Min.Plus(Point{0.4, 1.65}.Times(s.unit)), value, width-0.7*s.unit)
	}
}

// drawFittedText draws one line no wider than width: in smaller type, and past that with an ellipsis.
func (s shelf) drawFittedText(text string, at Point, style Style, width float64) {
	style.Size = max(style.Size*min(1, width/max(Measure(text, style), 1)), 0.6*s.unit)
	if lines, _ := wrap(OneLine(text), style, width+0.01, 1); len(lines) > 0 {
		s.canvas.Text(lines[0], at, style)
	}
}
