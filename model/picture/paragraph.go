package picture

import (
	"image/color"
	"strings"
	"unicode"

	"github.com/go-text/typesetting/segmenter"
)

const (
	lineSpacing = 1.35
	mostBytes   = 16000 // more than any page holds
)

// Printable turns tabs into spaces and drops the other control characters, which no format can show.
func Printable(text string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case r == '\t':
			return ' '
		case r != '\n' && unicode.IsControl(r), r == 0xFFFE, r == 0xFFFF:
			return -1
		}
		return r
	}, text)
}

// OneLine keeps a name from breaking a line, or steering a terminal.
func OneLine(text string) string { return strings.ReplaceAll(Printable(text), "\n", " ") }

// wrap breaks text into at most some lines of a width, ending in an ellipsis if there is more.
func wrap(text string, style Style, width float64, most int) (lines []string, whole bool) {
	letters := []rune(Printable(strings.TrimSpace(text[:min(len(text), mostBytes)])))
	var breaker segmenter.Segmenter
	breaker.Init(letters)
	line := ""
	fits := func(text string) bool { return Measure(strings.TrimSpace(text), style) <= width }
	end := func() { lines, line = append(lines, strings.TrimRight(line, " \n")), "" }
	for words := breaker.LineIterator(); len(letters) > 0 && len(lines) <= most && words.Next(); {
		word := words.Line()
		if line != "" && !fits(line+string(word.Text)) && fits(string(word.Text)) {
			end()
		}
		if fits(line + string(word.Text)) {
			line += string(word.Text)
		} else {
			for _, letter := range word.Text { // a word wider than the line breaks anywhere
				if line != "" && !fits(line+string(letter)) {
					end()
				}
				line += string(letter)
			}
		}
		if word.IsMandatoryBreak {
			end()
		}
	}
	if len(lines) <= most {
		return lines, true
	}
	last := []rune(lines[most-1])
	for len(last) > 0 && !fits(string(last)+"…") {
		last = last[:len(last)-1]
	}
	return append(lines[:most-1], string(last)+"…"), false
}

// centred is the style of a number or a label on a shape.
func centred(size float64, colour color.NRGBA) Style {
	return Style{Size: size, Colour: colour, Bold: true, Align: AlignCentre}
}

// Fits reports whether all of a text goes into some lines of a width.
func Fits(text string, style Style, width float64, lines int) bool {
	_, whole := wrap(text, style, width, lines)
	return whole && len(text) <= mostBytes
}

// Height returns the room that text takes at a width, up to some lines.
func Height(text string, style Style, width float64, mostLines int) float64 {
	lines, _ := wrap(text, style, width, mostLines)
	return float64(len(lines)) * lineSpacing * style.Size
}

// fitted breaks a text into lines for a box, in smaller type if it must.
func fitted(text string, box Box, style Style) (lines []string, size float64) {
	for smallest, whole := 0.6*style.Size, false; ; style.Size *= 0.92 {
		lines, whole = wrap(text, style, box.Size().X, max(int(box.Size().Y/(lineSpacing*style.Size)+0.01), 1))
		if whole || style.Size < smallest {
			return lines, style.Size
		}
	}
}

// FittedSize returns the type size that Paragraph would use.
func FittedSize(text string, box Box, style Style) float64 {
	_, size := fitted(text, box, style)
	return size
}

// Paragraph draws text from the top of a box, and returns the height that it took.
func Paragraph(canvas Canvas, text string, box Box, style Style) float64 {
	var lines []string
	lines, style.Size = fitted(text, box, style)
	for i, line := range lines {
		if line != "" {
			canvas.Text(line, Point{box.Min.X + float64(style.Align)*box.Size().X, box.Min.Y + (float64(i)+0.5)*lineSpacing*style.Size}, style)
		}
	}
	return float64(len(lines)) * lineSpacing * style.Size
}
