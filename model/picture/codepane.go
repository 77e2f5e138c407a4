package picture

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"boardlab/model"
	"boardlab/model/scene"
	"boardlab/model/syntax"
)

// The sizes of a CodePane, as multiples of its type size.
const codeRowHeight, codePadding = 1.4, 0.4

// CodePane is a scrollable view of a program. Its lines count from 1, and a long one wraps.
type CodePane struct {
	Box     Box
	Listing model.Listing
	// Size is the type size.
	Size float64
	// FirstLine is at the top. CurrentLine is highlighted and FaultyLine is marked as wrong, unless they are 0.
	FirstLine, CurrentLine, FaultyLine int
	// MarkedLines are tinted as wrong, without the frame of FaultyLine.
	MarkedLines []int
}

// codeLayout is what the methods of a CodePane share.
type codeLayout struct {
	lines []SourceLine
	// gutter and width are the room for the line numbers and for the code, at a type size of 1.
	gutter, width float64
	rowCount      int
}

func (c CodePane) layOut() codeLayout {
	l := codeLayout{lines: HighlightListing(c.Listing), rowCount: max(int((c.Box.Size().Y/c.Size-2*codePadding)/codeRowHeight+1e-6), 1)}
	l.gutter = 1.5 + 0.8*monoWidth*float64(max(len(strconv.Itoa(len(l.lines))), 2))
	l.width = max(c.Box.Size().X/c.Size-l.gutter-0.6, 8*monoWidth)
	return l
}

// countFittingLines returns how many whole lines fit in rowCount rows, from the line at index in the direction of step.
func (l codeLayout) countFittingLines(index, step, rowCount int) (lineCount, usedRowCount int) {
	for ; index >= 0 && index < len(l.lines); index += step {
		rows := len(l.lines[index].wrap(l.width))
		if usedRowCount+rows > rowCount {
			break
		}
		lineCount, usedRowCount = lineCount+1, usedRowCount+rows
	}
	return lineCount, usedRowCount
}

// getFirstLineEndingAt returns the first line of the view whose last line is lastLine.
func (l codeLayout) getFirstLineEndingAt(lastLine int) int {
	count, _ := l.countFittingLines(lastLine-1, -1, l.rowCount)
	return lastLine - max(count, 1) + 1
}

func (l codeLayout) clampFirstLine(line int) int {
	return max(min(line, l.getFirstLineEndingAt(len(l.lines))), 1)
}

// ClampFirstLine returns the value of FirstLine that is nearest to line and does not scroll past either end.
func (c CodePane) ClampFirstLine(line int) int { return c.layOut().clampFirstLine(line) }

// CountVisibleLines returns how many lines are shown whole.
func (c CodePane) CountVisibleLines() int {
	l := c.layOut()
	count, _ := l.countFittingLines(l.clampFirstLine(c.FirstLine)-1, 1, l.rowCount)
	return count
}

// FindLineAt returns the line under a point.
func (c CodePane) FindLineAt(at Point) (line int, found bool) {
	l, row := c.layOut(), int(math.Floor(((at.Y-c.Box.Min.Y)/c.Size-codePadding)/codeRowHeight))
	first := l.clampFirstLine(c.FirstLine)
	count, _ := l.countFittingLines(first-1, 1, row)
	return first + count, c.Box.Has(at) && row >= 0 && row < l.rowCount && first+count <= len(l.lines)
}

// RevealLine returns a value of FirstLine that shows line. It is the present one if that already does.
func (c CodePane) RevealLine(line int) int {
	l := c.layOut()
	first := l.clampFirstLine(c.FirstLine)
	if line < 1 || line > len(l.lines) || line >= first && line < first+c.CountVisibleLines() {
		return first
	}
	return l.findPage(line)
}

// findPage returns the first line of a view of line that depends on nothing else. It splits the source between its
// outermost statements until the part with line fits, so the view stays still within any function or loop that fits.
func (l codeLayout) findPage(line int) int {
	from, to := 0, len(l.lines)
	for {
		count, usedRowCount := codeLayout{lines: l.lines[:to], width: l.width}.countFittingLines(from, 1, l.rowCount)
		if count == to-from || to-from == 1 {
			above, _ := l.countFittingLines(from-1, -1, (l.rowCount-usedRowCount)/2)
			return l.clampFirstLine(from + 1 - above*min(count, 1))
		}
		if cut := l.findCut(from, to); line <= cut {
			to = cut
		} else {
			from = cut
		}
	}
}

// findCut returns the index, strictly between from and to, of the least indented statement that is nearest their middle.
func (l codeLayout) findCut(from, to int) int {
	middle := (from + to) / 2
	best, bestCost := middle, math.MaxInt
	for i := from + 1; i < to; i++ {
		spans, previous := l.lines[i].Spans, l.lines[i-1].Spans
		if spans == nil || strings.ContainsAny(spans[0].Text[:1], "{}") || len(previous) == 1 && previous[0].Class == syntax.Comment {
			continue
		}
		if cost := l.lines[i].Indent*len(l.lines) + max(i-middle, middle-i); cost < bestCost {
			best, bestCost = i, cost
		}
	}
	return best
}

// Fit returns the pane for a slide, which cannot be scrolled. Its type is reduced a little if that spares most lines from
// wrapping, its box ends after the last line, and its FirstLine depends on CurrentLine alone.
func (c CodePane) Fit() CodePane {
	const minScale, fittedShare = 0.68, 0.95
	l := c.layOut()
	if len(l.lines) == 0 {
		return c
	}
	widths := make([]float64, len(l.lines))
	for i, line := range l.lines {
		widths[i] = float64(line.Indent)*monoWidth + line.width
	}
	slices.Sort(widths)
	c.Size = max(minScale*c.Size, min(c.Size, c.Box.Size().X/(widths[int(fittedShare*float64(len(widths)))]+l.gutter+0.61)))
	l = c.layOut()
	if count, usedRowCount := l.countFittingLines(0, 1, l.rowCount); count == len(l.lines) {
		c.Box.Max.Y = c.Box.Min.Y + (float64(usedRowCount)*codeRowHeight+2*codePadding)*c.Size
	}
	c.FirstLine = l.clampFirstLine(len(l.lines))
	if c.CurrentLine >= 1 && c.CurrentLine <= len(l.lines) {
		c.FirstLine = l.findPage(c.CurrentLine)
	}
	return c
}

// Draw draws the pane on a card that fills Box.
func (c CodePane) Draw(canvas Canvas, theme *Theme) {
	l := c.layOut()
	drawCard(canvas, c.Box, theme, 0.4*c.Size)
	first, rowIndex := l.clampFirstLine(c.FirstLine), 0
	line := first
	canvas.Clipped(c.Box, func() {
		for ; line <= len(l.lines) && rowIndex < l.rowCount; line++ {
			rows := l.lines[line-1].wrap(l.width)
			rows = rows[:min(len(rows), l.rowCount-rowIndex)]
			c.drawLine(canvas, theme, line, rows, Point{c.Box.Min.X + l.gutter*c.Size, c.Box.Min.Y + (codePadding+float64(rowIndex)*codeRowHeight)*c.Size})
			rowIndex += len(rows)
		}
	})
	if line-first < len(l.lines) {
		track := c.Box.Inset(0.15 * c.Size)
		share := track.Size().Y / float64(len(l.lines))
		thumb := Between(track.Max.X-0.25*c.Size, track.Min.Y+share*float64(first-1), track.Max.X, track.Min.Y+share*float64(line-1))
		canvas.Shape(thumb.Rounded(c.Size), Mix(theme.Grid, theme.Muted, 0.5))
	}
}

// drawLine draws the rows of one line and its number. corner is the top left of its code.
func (c CodePane) drawLine(canvas Canvas, theme *Theme, line int, rows []sourceRow, corner Point) {
	height := codeRowHeight * c.Size
	band := Between(c.Box.Min.X+0.2*c.Size, corner.Y, c.Box.Max.X-0.5*c.Size, corner.Y+height*float64(len(rows)))
	number := Style{Size: 0.8 * c.Size, Colour: Mix(theme.Board, theme.Muted, 0.8), Mono: true, Align: AlignRight}
	if slices.Contains(c.MarkedLines, line) {
		number.Colour, number.Bold = theme.Bad, true
		canvas.Shape(band.Rounded(0.2*c.Size), Mix(theme.Board, theme.Bad, 0.1))
	}
	if line == c.CurrentLine {
		number.Colour, number.Bold = theme.Focus, true
		canvas.Shape(band.Rounded(0.2*c.Size), Mix(theme.Board, theme.Focus, 0.18))
		canvas.Shape(Between(band.Min.X, band.Min.Y, band.Min.X+0.22*c.Size, band.Max.Y).Rounded(c.Size), theme.Focus)
	}
	if line == c.FaultyLine {
		number.Colour, number.Bold = theme.Bad, true
		canvas.Shape(band.Rounded(0.2*c.Size), Mix(theme.Board, theme.Bad, 0.14))
		canvas.Shape(band.Rounded(0.2*c.Size).outlineInside(max(0.08*c.Size, 1)), theme.Bad)
		centre := Point{band.Max.X - 0.2*c.Size, corner.Y + height/2}
		canvas.Shape(Disc(centre, 0.5*c.Size), theme.Bad)
		(&painter{canvas: canvas}).drawSign(scene.Cross, centre, 0.5*c.Size, theme.Board)
	}
	canvas.Text(strconv.Itoa(line), corner.Plus(Point{-0.8 * c.Size, height / 2}), number)
	for i, row := range rows {
		at := corner.Plus(Point{row.indent * c.Size, (float64(i) + 0.5) * height})
		for _, span := range row.spans {
			style := Style{Size: c.Size, Colour: theme.GetCodeColour(span.Class), Mono: true}
			style.Bold = theme.print && (span.Class == syntax.Keyword || span.Class == syntax.Type)
			if text := strings.TrimRight(span.Text, " "); text != "" {
				canvas.Text(text, at, style)
			}
			at.X += measureMono(span.Text) * c.Size
		}
	}
}
