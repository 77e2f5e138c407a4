package picture

import (
	"math"

	"boardlab/model"
	"boardlab/model/scene"
)

// Slide is the words around a board when it is projected: on the screen, and in exported slides.
type Slide struct {
	Title, Counter string
	// Question is the teacher's, and must be one that FitsSlide. It is largest while the class is Asked to think.
	Question string
	Asked    bool
	// Help is ours, and stands in for a scene's sentence.
	Help string
	Code model.Listing
}

// Every page is at least this large, in units.
const (
	slideWidth, slideHeight, slideMargin = 54, 36, 1.2
	titleRow                             = 2.6
	questionSize, questionLines          = 1.6, 4
)

func unitOf(page Box) float64 { return min(page.Size().Y/slideHeight, page.Size().X/slideWidth) }

// FitsSlide reports whether a board's notes are short enough to stand above it. Longer ones get slides of their own.
func FitsSlide(notes string) bool {
	return len(notes) < 1500 && Fits(notes, Style{Size: questionSize}, slideWidth-2*slideMargin, questionLines)
}

type slideParts struct {
	unit                        float64
	question, stage, code, says Box
}

func (s Slide) questionStyle(unit float64) Style {
	if s.Asked {
		return Style{Size: questionSize * unit}
	}
	return Style{Size: 1.1 * unit}
}

func (s Slide) parts(page Box) slideParts {
	unit := unitOf(page)
	inner := page.Inset(slideMargin * unit)
	top := inner.Min.Y + titleRow*unit
	p := slideParts{unit: unit, says: Between(inner.Min.X, inner.Max.Y-3.2*unit, inner.Max.X, inner.Max.Y+0.5*unit)}
	p.question = Between(inner.Min.X, top, inner.Max.X, top+Height(s.Question, s.questionStyle(unit), inner.Size().X, questionLines+1))
	p.stage = Between(math.Round(inner.Min.X), math.Round(p.question.Max.Y+0.5*unit), math.Round(inner.Max.X), math.Round(p.says.Min.Y-0.3*unit))
	if s.Code.Lines != nil {
		width := max(18*unit, 0.32*inner.Size().X)
		if s.Code.IsProgram() {
			width = max(21.5*unit, 0.4*inner.Size().X)
		}
		p.code = Between(inner.Max.X-width, p.stage.Min.Y, inner.Max.X, p.stage.Max.Y)
		p.stage.Max.X = math.Round(p.code.Min.X - unit)
	}
	return p
}

// Stage returns the room that the slide leaves for its scene.
func (s Slide) Stage(page Box) Stage {
	parts := s.parts(page)
	return Stage{parts.stage, parts.unit}
}

// LargestCell is how large a cell may be on a slide.
func LargestCell(page Box) float64 { return 8 * unitOf(page) }

// Heading returns a slide's title and its counter.
func Heading(page Box, theme *Theme, title, counter string) (Words, Words) {
	unit := unitOf(page)
	inner, style := page.Inset(slideMargin*unit), Style{Size: 0.95 * unit, Colour: theme.Muted, Align: AlignRight}
	box := Box{inner.Min, Point{inner.Max.X - Measure(counter, style) - unit, inner.Min.Y + (titleRow-0.3)*unit}}
	return Words{title, box, Style{Size: 1.7 * unit, Colour: theme.Ink, Bold: true}}, Words{counter, Between(box.Max.X, box.Min.Y, inner.Max.X, box.Max.Y), style}
}

func drawTitle(canvas Canvas, page Box, theme *Theme, title, counter string) {
	heading, count := Heading(page, theme, title, counter)
	Paragraph(canvas, title, heading.Box, heading.Style)
	canvas.Text(counter, Point{count.Box.Max.X, count.Box.Centre().Y}, count.Style)
}

// Words is a text of a slide, with its place.
type Words struct {
	Text string
	Box  Box
	Style
}

// Words returns the question and the scene's sentence.
func (s Slide) Words(page Box, theme *Theme, scene scene.Scene) (question, says Words) {
	parts := s.parts(page)
	question = Words{s.Question, parts.question, s.questionStyle(parts.unit)}
	question.Colour = theme.Ink
	if !s.Asked {
		question.Colour = Mix(theme.Muted, theme.Ink, 0.4)
	}
	says = Words{scene.FormatMessage(), parts.says, Style{Size: 1.35 * parts.unit, Colour: theme.Ink}}
	if says.Text == "" {
		says.Text, says.Style = s.Help, Style{Size: 0.95 * parts.unit, Colour: theme.Muted}
		says.Box.Min.Y += 1.8 * parts.unit
	}
	return question, says
}

// Figure returns the room of the stage and the code together.
func (s Slide) Figure(page Box) Box {
	parts := s.parts(page)
	return Box{parts.stage.Min, Point{math.Ceil(max(parts.stage.Max.X, parts.code.Max.X)), parts.stage.Max.Y}}
}

// DrawCode draws the listing.
func (s Slide) DrawCode(canvas Canvas, page Box, theme *Theme, scene scene.Scene) {
	parts := s.parts(page)
	DrawCode(canvas, parts.code, theme, s.Code, scene.CodeLine, 1.05*parts.unit)
}

// Draw draws everything but the stage.
func (s Slide) Draw(canvas Canvas, page Box, theme *Theme, scene scene.Scene) {
	drawTitle(canvas, page, theme, s.Title, s.Counter)
	question, says := s.Words(page, theme, scene)
	Paragraph(canvas, question.Text, question.Box, question.Style)
	Paragraph(canvas, says.Text, says.Box, says.Style)
	s.DrawCode(canvas, page, theme, scene)
}
