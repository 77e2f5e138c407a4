package schema

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// cellKind is a hypothesis of how the cells of a row are written.
type cellKind int

const (
	characterCells cellKind = iota
	tokenCells
	// characterCellsWithSpace is characterCells where the space is a cell too.
	characterCellsWithSpace
	cellKindCount
)

// blankLineMode says which blank lines of an input a sample keeps as lines.
type blankLineMode int

const (
	dropBlankLines blankLineMode = iota
	// keepSpaceLines keeps the lines of only spaces, which may be rows.
	keepSpaceLines
	// keepEmptyLines also keeps the empty lines, which may be text.
	keepEmptyLines
)

// keepsMoreLines reports whether input has a line that mode keeps and the mode before it drops.
func (mode blankLineMode) keepsMoreLines(input []byte) bool {
	for line := range strings.Lines(normalizeLineEndings(string(input))) {
		if strings.TrimSpace(line) == "" && (line == "\n") == (mode == keepEmptyLines) {
			return true
		}
	}
	return false
}

// maxInspectedLines is how many lines of a candidate grid or list are inspected for spaces.
const maxInspectedLines = 50

// sample is an input with the measurements that the search for a layout needs. Its slices are indexed like lines.
type sample struct {
	lines      []Line
	wordCounts []int
	// runLengths has, for each cellKind, the number of consecutive rows of equal width that start at each line.
	runLengths [cellKindCount][]int
}

func newSample(input []byte, mode blankLineMode) *sample {
	s := &sample{}
	if mode == keepEmptyLines {
		s.lines = splitAllLines(string(input))
	} else {
		s.lines = SplitLines(string(input), mode == keepSpaceLines)
	}
	s.wordCounts = make([]int, len(s.lines))
	for i, line := range s.lines {
		s.wordCounts[i] = line.countWords()
	}
	for kind := range cellKindCount {
		runLengths, nextWidth := make([]int, len(s.lines)+1), 0
		for i := len(s.lines) - 1; i >= 0; i-- {
			width := s.getRowWidth(i, kind)
			if width > 0 {
				runLengths[i] = 1
			}
			if width > 0 && width == nextWidth {
				runLengths[i] += runLengths[i+1]
			}
			nextWidth = width
		}
		s.runLengths[kind] = runLengths
	}
	return s
}

// getRowWidth returns the number of cells in a line, or 0 if it cannot be a row of that kind.
func (s *sample) getRowWidth(lineIndex int, kind cellKind) int {
	switch line := s.lines[lineIndex]; {
	case kind == tokenCells:
		return s.wordCounts[lineIndex]
	case kind == characterCellsWithSpace && !strings.Contains(line.Raw, "\t"):
		return utf8.RuneCountInString(line.Raw)
	case s.wordCounts[lineIndex] == 1:
		return line.countCharacters()
	}
	return 0
}

func (s *sample) getLastLine() Line { return s.lines[len(s.lines)-1] }

// getInspectedLines returns up to maxInspectedLines of the lineCount lines from the index start on.
func (s *sample) getInspectedLines(start, lineCount int) []Line {
	return s.lines[start : start+min(lineCount, maxInspectedLines)]
}

// isTable reports whether rowCount lines from the index start on have equally many words, and more than one.
func (s *sample) isTable(start, rowCount int) bool {
	return s.wordCounts[start] > 1 && s.runLengths[tokenCells][start] >= rowCount
}

// canHaveSpaceCells reports whether rowCount lines of one width, from the index start on, can be a grid whose cells
// include the space. Lines of numbers can only if the input gives both sides and they are no table.
func (s *sample) canHaveSpaceCells(grid segment, start, rowCount int) bool {
	hasSymbol := func(line Line) bool { return strings.Trim(line.Trimmed, "0123456789- ") != "" }
	if !grid.hasBothSides() {
		return rowCount > 1 && hasSymbol(s.lines[start])
	}
	return !s.isTable(start, rowCount) || slices.ContainsFunc(s.getInspectedLines(start, rowCount), hasSymbol)
}

// hasOuterSpaceCells reports whether the leading or trailing spaces of a candidate grid's rows are likely to be cells:
// the input gives a width of its own that includes them, or it lacks a side and the rows are indented unequally.
func (s *sample) hasOuterSpaceCells(grid segment, start, rowCount int) bool {
	if s.isTable(start, rowCount) {
		return false
	}
	rows := s.getInspectedLines(start, rowCount)
	if grid.hasBothSides() {
		return grid.rows != grid.cols && slices.ContainsFunc(rows, func(row Line) bool { return row.Raw != row.Trimmed })
	}
	getIndent := func(row Line) int { return len(row.Raw) - len(strings.TrimLeft(row.Raw, " ")) }
	return slices.ContainsFunc(rows, func(row Line) bool { return getIndent(row) != getIndent(rows[0]) })
}

// isTextWithEmptyLines reports whether lineCount lines from the index start on include an empty one and one with a letter.
func (s *sample) isTextWithEmptyLines(start, lineCount int) bool {
	lines := s.getInspectedLines(start, lineCount)
	return slices.ContainsFunc(lines, func(line Line) bool { return line.Trimmed == "" }) &&
		slices.ContainsFunc(lines, func(line Line) bool { return strings.ContainsFunc(line.Trimmed, unicode.IsLetter) })
}

// hasAlternatingIndent reports whether there are several rows, and exactly every other one starts with a space.
func hasAlternatingIndent(rows []Line) bool {
	for i := 1; i < len(rows); i++ {
		if strings.HasPrefix(rows[i].Raw, " ") == strings.HasPrefix(rows[i-1].Raw, " ") {
			return false
		}
	}
	return len(rows) > 1
}

// isASCIIArt reports whether text has a run of spaces and no digit.
func isASCIIArt(text string) bool {
	return strings.Contains(text, "  ") && !strings.ContainsAny(text, "0123456789")
}

// canBeTokenRow reports whether text has a digit, or else only short words with single spaces between them.
func canBeTokenRow(text string) bool {
	isLong := func(word string) bool { return len(word) > 4 }
	return strings.ContainsAny(text, "0123456789") || !isASCIIArt(text) && !slices.ContainsFunc(strings.Fields(text), isLong)
}

// isCommonTerminator reports whether text is one of the lines that problems commonly end an input with, such as 0 0.
func isCommonTerminator(text string) bool {
	words := slices.Compact(strings.Fields(text))
	return len(words) == 1 && len(text) < 12 && slices.Contains([]string{"0", "-1", "END", "#", "*"}, words[0])
}
