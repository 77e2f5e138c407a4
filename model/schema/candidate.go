package schema

import (
	"cmp"
	"slices"

	"boardlab/model"
)

// maxFieldsPerLine is the number of words above which a line is text, and not a line of fields.
const maxFieldsPerLine = 12

// fieldRef refers to a word on the line of an earlier segment. wordNumber counts from 1, so the zero value refers to none.
type fieldRef struct{ segmentIndex, wordNumber int }

func (r fieldRef) isSet() bool { return r != fieldRef{} }

// isNextTo reports whether other is the next word on the same line, or r is the first word of the line before other's.
func (r fieldRef) isNextTo(other fieldRef) bool {
	return other == fieldRef{r.segmentIndex, r.wordNumber + 1} || r.wordNumber == 1 && other == fieldRef{r.segmentIndex + 1, 1}
}

// sideScale is how the sides of a board follow from two values. In the zero sideScale they are those values.
type sideScale struct {
	rows, cols Length
	// cellWidth, unless 0, is the number of characters of a cell.
	cellWidth int
}

func (s sideScale) getRowCount(value int) int {
	return cmp.Or(s.rows, Length{Factor: 1}).Evaluate(value)
}

func (s sideScale) getColumnCount(value int) int {
	return cmp.Or(s.cols, Length{Factor: 1}).Evaluate(value)
}

// getRowWidth returns the number of characters or tokens of a row.
func (s sideScale) getRowWidth(value int) int { return s.getColumnCount(value) * max(s.cellWidth, 1) }

// segment is an Element whose fields are not known yet.
type segment struct {
	kind ElementKind
	// cells, rows, cols and fixedRowCount describe a grid.
	cells         cellKind
	rows, cols    fieldRef
	fixedRowCount int
	// scale gives the sides of a grid from the values of rows and cols.
	scale sideScale
	// isFurther says that another grid precedes this one. It has the size of the first if it has the same rows and cols.
	isFurther bool
	// count, countOffset and untilEnd describe a list. A grid with a count is a stack.
	count       fieldRef
	countOffset int
	untilEnd    bool
}

func (s segment) hasBothSides() bool { return s.rows.isSet() && s.cols.isSet() }

// caseFraming is how the test cases of an input are delimited.
type caseFraming int

const (
	singleCase caseFraming = iota
	countedCases
	casesUntilTerminator
	casesUntilEnd
)

// candidateLayout says which lines of an input belong together, and which integers count them.
type candidateLayout struct {
	framing  caseFraming
	segments []segment
}

func (c candidateLayout) repeats() bool {
	return c.framing == casesUntilTerminator || c.framing == casesUntilEnd
}

// findGrid returns the grid segment and its index, which is -1 if there is none yet.
func (c candidateLayout) findGrid() (grid segment, index int) {
	index = slices.IndexFunc(c.segments, func(s segment) bool { return s.kind == GridElement })
	if index < 0 {
		return segment{}, index
	}
	return c.segments[index], index
}

func (c candidateLayout) hasGrid() bool {
	_, index := c.findGrid()
	return index >= 0
}

// isSized reports whether the input gives both sides of its grid.
func (c candidateLayout) isSized() bool {
	grid, _ := c.findGrid()
	return grid.hasBothSides()
}

// isUsed reports whether ref is a size or a count.
func (c candidateLayout) isUsed(ref fieldRef) bool {
	return slices.ContainsFunc(c.segments, func(s segment) bool { return s.rows == ref || s.cols == ref || s.count == ref })
}

// endsInUncountedList reports whether the last segment is a list that takes the rest of the input.
func (c candidateLayout) endsInUncountedList() bool {
	return len(c.segments) > 0 && c.segments[len(c.segments)-1].untilEnd
}

// lineRange is the lines of a sample from the index start up to, and not including, the index end.
type lineRange struct{ start, end int }

// caseMatch is one test case of a sample, with a lineRange for each segment that has been matched.
type caseMatch struct {
	*sample
	ranges []lineRange
}

func (m caseMatch) getLines(segmentIndex int) []Line {
	return m.lines[m.ranges[segmentIndex].start:m.ranges[segmentIndex].end]
}

func (m caseMatch) getInteger(ref fieldRef) (value int, isInteger bool) {
	lineIndex := m.ranges[ref.segmentIndex].start
	if wordCount := m.wordCounts[lineIndex]; wordCount < ref.wordNumber || wordCount > maxFieldsPerLine {
		return 0, false
	}
	word, rest := "", m.lines[lineIndex].Trimmed
	for range ref.wordNumber {
		word, rest = cutWord(rest)
	}
	return ParseInteger(word)
}

// matchSegment returns the number of lines that next takes from the index start on, and whether it fits there.
func (m caseMatch) matchSegment(next segment, start int, framing caseFraming) (lineCount int, fits bool) {
	remaining := len(m.lines) - start
	switch {
	case next.untilEnd:
		return remaining, true
	case next.kind == ListElement:
		count, isInteger := m.getInteger(next.count)
		lineCount = count + next.countOffset
		return lineCount, isInteger && lineCount >= 0 && lineCount <= remaining
	case next.kind == GridElement && remaining > 0:
		rowCount, fits := m.matchGrid(next, start, framing)
		if !fits || !next.count.isSet() {
			return rowCount, fits
		}
		gridCount, _ := m.getInteger(next.count)
		return rowCount * gridCount, gridCount >= 1 && gridCount <= min(m.runLengths[next.cells][start]/rowCount, model.MaxLayers)
	}
	return 1, remaining > 0
}

func (m caseMatch) matchGrid(grid segment, start int, framing caseFraming) (rowCount int, fits bool) {
	rowCount = m.countRows(grid, start, framing)
	if rowCount < 1 || rowCount > m.runLengths[grid.cells][start] {
		return 0, false
	}
	if grid.cols.isSet() {
		if columnCount, _ := m.getInteger(grid.cols); grid.scale.getRowWidth(columnCount) != m.getRowWidth(start, grid.cells) {
			return 0, false
		}
	}
	switch {
	case grid.cells == tokenCells && !grid.hasBothSides(): // without these conditions, any lines would be a grid
		return rowCount, m.wordCounts[start] > 1 && (rowCount > 1 || grid.cols.isSet()) && canBeTokenRow(m.lines[start].Trimmed)
	case grid.cells == characterCellsWithSpace:
		return rowCount, m.canHaveSpaceCells(grid, start, rowCount)
	}
	return rowCount, true
}

// countRows returns the number of rows that grid has from the index start on, or 0 if its rows field is not an integer.
// A grid that is not counted is the run of lines of equal width, up to a blank line.
func (m caseMatch) countRows(grid segment, start int, framing caseFraming) int {
	if grid.rows.isSet() {
		rowCount, isInteger := m.getInteger(grid.rows)
		if !isInteger {
			return 0
		}
		return grid.scale.getRowCount(rowCount)
	}
	if grid.fixedRowCount > 0 {
		return grid.fixedRowCount
	}
	runLength := m.runLengths[grid.cells][start]
	blankOffset := slices.IndexFunc(m.lines[start+1:start+max(runLength, 1)], func(line Line) bool { return line.followsBlank })
	if blankOffset > 0 || blankOffset == 0 && framing != singleCase {
		return blankOffset + 1
	}
	return runLength
}

// matchSample returns the test cases of s, or nil if the candidate does not account for exactly its lines.
func (c candidateLayout) matchSample(s *sample) (cases []caseMatch) {
	next, end, caseCount := 0, len(s.lines), 1
	switch c.framing {
	case countedCases:
		next = 1
		caseCount, _ = ParseInteger(s.lines[0].Trimmed)
	case casesUntilTerminator:
		end--
	}
	for len(cases) < caseCount || c.repeats() && next < end {
		match := caseMatch{sample: s}
		for _, segment := range c.segments {
			lineCount, fits := match.matchSegment(segment, next, c.framing)
			if !fits {
				return nil
			}
			match.ranges = append(match.ranges, lineRange{next, next + lineCount})
			next += lineCount
		}
		cases = append(cases, match)
	}
	if next != end {
		return nil
	}
	return cases
}

// matchSamples returns the test cases of all samples, or else the index of the first sample that does not match.
func (c candidateLayout) matchSamples(samples []*sample) (cases []caseMatch, mismatchIndex int) {
	for i, s := range samples {
		matched := c.matchSample(s)
		if matched == nil {
			return nil, i
		}
		cases = append(cases, matched...)
	}
	return cases, -1
}
