package picture

import (
	"image/color"
	"slices"
	"strings"
	"sync"
	"unicode/utf8"

	"boardlab/model"
	"boardlab/model/syntax"
)

// monoWidth is the advance of a monospace letter, as a share of the type size.
const monoWidth = 0.6

// SourceLine is a line of a program, ready to draw.
type SourceLine struct {
	// Indent is in columns. Spans start after it.
	Indent int
	Spans  []syntax.Span
	// width is that of Spans at a type size of 1.
	width float64
}

type highlightedListing struct {
	model.Listing
	lines []SourceLine
}

// recentListings spares tokenising a listing again for each frame or slide.
var recentListings struct {
	sync.Mutex
	entries []highlightedListing
}

// HighlightListing returns the lines of a program with their syntax classes. The result is cached and must not be
// modified. A first call off the UI thread spares that thread the tokenising of a long source.
func HighlightListing(listing model.Listing) []SourceLine {
	const maxEntryCount = 8
	recentListings.Lock()
	entries := recentListings.entries
	recentListings.Unlock()
	for _, entry := range entries {
		if entry.Language == listing.Language && slices.Equal(entry.Lines, listing.Lines) {
			return entry.lines
		}
	}
	lines := highlightLines(listing)
	recentListings.Lock()
	defer recentListings.Unlock()
	recentListings.entries = append([]highlightedListing{{listing, lines}}, entries[:min(len(entries), maxEntryCount-1)]...)
	return lines
}

// highlightLines also halves indentation that is four columns or more a level.
func highlightLines(listing model.Listing) []SourceLine {
	const maxLineBytes = 1000 // more than the rows of one line hold
	lines, texts, levelCounts := make([]SourceLine, len(listing.Lines)), make([]string, len(listing.Lines)), map[bool]int{}
	for i, line := range listing.Lines {
		line = OneLine(expandTabs(strings.ToValidUTF8(line, "?")))
		texts[i] = strings.Trim(line, " ")
		if texts[i] != "" {
			lines[i].Indent = len(line) - len(strings.TrimLeft(line, " "))
		}
		if i > 0 && texts[i-1] != "" && lines[i].Indent > lines[i-1].Indent {
			levelCounts[lines[i].Indent-lines[i-1].Indent >= 4]++
		}
	}
	for i, spans := range syntax.Highlight(texts, listing.Language) {
		if levelCounts[true] > levelCounts[false] {
			lines[i].Indent = (lines[i].Indent + 1) / 2
		}
		byteCount := 0
		for _, span := range spans {
			if byteCount < maxLineBytes {
				span.Text = strings.ToValidUTF8(span.Text[:min(len(span.Text), maxLineBytes)], "")
				lines[i].Spans, byteCount = append(lines[i].Spans, span), byteCount+len(span.Text)
				lines[i].width += measureMono(span.Text)
			}
		}
	}
	return lines
}

func expandTabs(line string) string {
	const tabWidth = 4
	var expanded strings.Builder
	for part := range strings.SplitAfterSeq(line, "\t") {
		text, hasTab := strings.CutSuffix(part, "\t")
		expanded.WriteString(text)
		if hasTab {
			expanded.WriteString(strings.Repeat(" ", tabWidth-utf8.RuneCountInString(text)%tabWidth))
		}
	}
	return expanded.String()
}

func measureMono(text string) float64 { return Measure(text, Style{Size: 1, Mono: true}) }

// GetCodeColour returns the colour of a class of tokens.
func (t *Theme) GetCodeColour(class syntax.Class) color.NRGBA { return t.code[class] }

// sourceRow is a line, or a part of one that is wrapped. indent is at a type size of 1.
type sourceRow struct {
	indent float64
	spans  []syntax.Span
}

// wrap breaks l into rows no wider than width, after a space where it can. What does not fit three rows is cut off.
func (l SourceLine) wrap(width float64) []sourceRow {
	const maxRowCount, continuationIndent = 3, 3 * monoWidth
	indent := min(float64(l.Indent)*monoWidth, width/2)
	if indent+l.width <= width+1e-6 {
		return []sourceRow{{indent, l.Spans}}
	}
	var letters []rune
	var classes []syntax.Class
	for _, span := range l.Spans {
		for _, letter := range span.Text {
			letters, classes = append(letters, letter), append(classes, span.Class)
		}
	}
	var rows []sourceRow
	for start := 0; start < len(letters) && len(rows) < maxRowCount; {
		row := sourceRow{indent: indent + continuationIndent*float64(min(len(rows), 1))}
		end := start + findRowEnd(letters[start:], width-row.indent)
		if len(rows) == maxRowCount-1 && end < len(letters) {
			letters[end-1] = '…'
		}
		for ; start < end; start++ {
			if last := len(row.spans) - 1; last >= 0 && row.spans[last].Class == classes[start] {
				row.spans[last].Text += string(letters[start])
			} else {
				row.spans = append(row.spans, syntax.Span{Text: string(letters[start]), Class: classes[start]})
			}
		}
		rows = append(rows, row)
	}
	return rows
}

// findRowEnd returns how many of letters go on a row of a width. It prefers to break after a statement or a logical
// operator, and then after a space or a comma.
func findRowEnd(letters []rune, width float64) int {
	count, used := 0, 0.0
	for ; count < len(letters); count++ {
		if used += measureMono(string(letters[count])); used > width+1e-6 && letters[count] != ' ' {
			break
		}
	}
	if count == len(letters) {
		return count
	}
	for _, separators := range [][]string{{"&& ", "|| ", "; ", ") ", " and ", " or ", "&&", "||"}, {" ", ",", ";"}} {
		for end := count; end > count/2; end-- {
			text := string(letters[max(end-5, 0):end])
			if letters[end] != ' ' && slices.ContainsFunc(separators, func(s string) bool { return strings.HasSuffix(text, s) }) {
				return end
			}
		}
	}
	return max(count, 1)
}
