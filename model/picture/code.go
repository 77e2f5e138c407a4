package picture

import (
	"strings"

	"boardlab/model"
)

func drawCard(canvas Canvas, box Box, theme *Theme, radius float64) {
	canvas.Shape(box.Rounded(radius), theme.Board)
	canvas.Shape(box.Inset(0.5).Rounded(radius).Outlined(1), theme.Grid)
}

// DrawCode draws a listing at the top of a box, with the line for a scene's CodeLine highlighted, and returns its height.
// Of a program that is too long for the box it draws the part round that line.
func DrawCode(canvas Canvas, box Box, theme *Theme, listing model.Listing, code int, size float64) float64 {
	const spacing = 1.55
	if len(listing.Lines) == 0 {
		return 0
	}
	if listing.IsProgram() {
		pane := CodePane{Box: box, Listing: listing, Size: size, CurrentLine: listing.GetHighlightedLine(code)}.Fit()
		pane.Draw(canvas, theme)
		return pane.Box.Size().Y
	}
	indent := func(line string) float64 { return 0.7 + 0.5*float64(len(line)-len(strings.TrimLeft(line, " "))) }
	for _, line := range listing.Lines {
		size = min(size, box.Size().X/(indent(line)+Measure(strings.TrimSpace(line), Style{Size: 1, Bold: true})+0.6))
	}
	size = min(size, box.Size().Y/(spacing*float64(len(listing.Lines))+0.81))
	box.Max.Y = box.Min.Y + (spacing*float64(len(listing.Lines))+0.8)*size
	drawCard(canvas, box, theme, 0.4*size)
	for i, line := range listing.Lines {
		y, style := box.Min.Y+(0.4+spacing*(float64(i)+0.5))*size, Style{Size: size, Colour: Mix(theme.Muted, theme.Ink, 0.45)}
		if i+1 == listing.GetHighlightedLine(code) {
			style.Colour, style.Bold = theme.Ink, true
			row := Between(box.Min.X+0.3*size, y-spacing*size/2, box.Max.X-0.3*size, y+spacing*size/2)
			canvas.Shape(row.Rounded(0.25*size), translucent(theme.Focus, 0x33))
		}
		if line != "" {
			canvas.Text(strings.TrimSpace(line), Point{box.Min.X + indent(line)*size, y}, style)
		}
	}
	return box.Size().Y
}
