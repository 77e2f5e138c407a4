package schema

import (
	"math"
	"slices"
	"strings"
	"unicode"
)

// sideScales lists the ways in which problems commonly derive the sides of a grid: wide cells, cells with walls drawn
// between them, and a border or the corners of the cells.
var sideScales = []sideScale{
	{cellWidth: 2}, {cellWidth: 3}, {cellWidth: 4}, {cellWidth: 5},
	{rows: Length{"", 2, 1}, cols: Length{"", 2, 1}}, {rows: Length{"", 2, -1}, cols: Length{"", 2, -1}},
	{rows: Length{"", 2, 1}, cols: Length{"", 3, 1}}, {rows: Length{"", 2, 1}, cols: Length{"", 4, 1}},
	{rows: Length{"", 1, 1}, cols: Length{"", 2, 1}}, {rows: Length{"", 2, 0}, cols: Length{"", 2, 0}}, {rows: Length{"", 3, 0}, cols: Length{"", 3, 0}},
	{rows: Length{"", 1, 1}, cols: Length{"", 1, 1}}, {rows: Length{"", 1, 2}, cols: Length{"", 1, 2}},
}

// listGrids returns the grid segments that are as wide as the next line of seed. refs has the fields that can be sides.
func (n searchNode) listGrids(seed *sample, refs []fieldRef) (grids []segment) {
	if n.nextLineIndex >= len(seed.lines) {
		return nil
	}
	if first, index := n.findGrid(); index >= 0 {
		return n.listFurtherGrids(seed, first, refs)
	}
	match, optionalRefs := caseMatch{seed, n.ranges}, append(slices.Clip(refs), fieldRef{})
	for cells := range cellKindCount {
		width := seed.getRowWidth(n.nextLineIndex, cells)
		for _, cols := range optionalRefs {
			value := width
			if cols.isSet() {
				value, _ = match.getInteger(cols)
				grids = append(grids, listScaledGrids(segment{kind: GridElement, cells: cells, cols: cols}, refs, value, width)...)
			}
			if value != width || width == 0 {
				continue
			}
			for _, rows := range optionalRefs {
				grid := segment{kind: GridElement, cells: cells, rows: rows, cols: cols}
				grids = append(append(grids, grid), listStacks(grid, refs)...)
			}
			for rowCount := 2; rowCount <= maxFixedRowCount && n.framing != singleCase; rowCount++ {
				grids = append(grids, segment{kind: GridElement, cells: cells, cols: cols, fixedRowCount: rowCount})
			}
		}
	}
	return grids
}

// areSides reports whether two fields can be the sides of a board by their positions alone.
func areSides(rows, cols fieldRef) bool {
	return rows == cols || rows.isNextTo(cols) || cols.isNextTo(rows)
}

// listScaledGrids returns grid with each scale that makes rows of the given width from the value of its cols field.
func listScaledGrids(grid segment, refs []fieldRef, value, width int) (grids []segment) {
	for _, grid.scale = range sideScales {
		isForCharacters := grid.scale.cellWidth > 0 || grid.scale.rows != grid.scale.cols
		if value < 2 || grid.scale.getRowWidth(value) != width || isForCharacters && grid.cells == tokenCells ||
			grid.scale.cellWidth > 0 && grid.cells != characterCells {
			continue
		}
		for _, grid.rows = range refs {
			if areSides(grid.rows, grid.cols) {
				grids = append(grids, grid)
			}
		}
	}
	return grids
}

// listStacks returns grid with each count that stands beside its sides.
func listStacks(grid segment, refs []fieldRef) (stacks []segment) {
	for _, grid.count = range refs {
		if grid.hasBothSides() && (areSides(grid.count, grid.rows) || areSides(grid.count, grid.cols) || grid.count.segmentIndex > grid.rows.segmentIndex) {
			stacks = append(stacks, grid)
		}
	}
	return stacks
}

func (n searchNode) listFurtherGrids(seed *sample, first segment, refs []fieldRef) (grids []segment) {
	if !first.hasBothSides() || seed.getRowWidth(n.nextLineIndex, first.cells) == 0 {
		return nil
	}
	first.isFurther, first.count = true, fieldRef{}
	unused := slices.DeleteFunc(slices.Clone(refs), n.isUsed)
	grids = append(listStacks(first, unused), first)
	for _, rows := range unused {
		for _, cols := range unused {
			if first.scale == (sideScale{}) && areSides(rows, cols) {
				grids = append(grids, segment{kind: GridElement, isFurther: true, cells: first.cells, rows: rows, cols: cols})
			}
		}
	}
	return grids
}

func isAlphanumeric(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }

// hasOnlyGridSymbols reports whether every character of the next line occurs in the first rows of the first grid.
func (n searchNode) hasOnlyGridSymbols(seed *sample) bool {
	const maxInspectedBytes = 100
	_, index := n.findGrid()
	text := seed.lines[n.nextLineIndex].Trimmed
	rows := seed.getInspectedLines(n.ranges[index].start, n.ranges[index].end-n.ranges[index].start)
	return !strings.ContainsFunc(text[:min(len(text), maxInspectedBytes)], func(symbol rune) bool {
		return !slices.ContainsFunc(rows, func(row Line) bool { return strings.ContainsRune(row.Raw, symbol) })
	})
}

func (n searchNode) computeGridCost(seed *sample, grid segment, lineCount int) (cost float64) {
	rowCount := caseMatch{seed, n.ranges}.countRows(grid, n.nextLineIndex, n.framing)
	if grid.isFurther {
		cost = n.computeFurtherGridCost(seed, grid, rowCount)
	} else {
		cost = n.computeFirstGridCost(seed, grid, rowCount) + computeScaleCost(grid)
	}
	if grid.cells == characterCells && endsInMoves(seed.lines[n.nextLineIndex:n.nextLineIndex+lineCount]) {
		cost += 8
	}
	if !grid.count.isSet() {
		return cost
	}
	switch {
	case grid.isFurther:
		cost += 0.5
	case grid.cells == tokenCells: // more than a list, which is the commoner reading of lines of numbers
		cost += 4.2
	default:
		cost += 2.4
	}
	if grid.count == grid.rows || grid.count == grid.cols {
		cost += 3
	}
	if lineCount == rowCount || rowCount == 1 {
		cost += 3 // any grid is a stack of one, and a stack of its rows
	}
	return cost
}

// endsInMoves reports whether the last of rows is a string of moves, and the first has a symbol that is not a letter.
func endsInMoves(rows []Line) bool {
	last := rows[len(rows)-1].Trimmed
	isMoves := func(letters string) bool { return strings.Trim(last, letters) == "" }
	if len(last) < 3 || len(rows) > maxInspectedLines || !strings.ContainsAny(rows[0].Trimmed, ".#") || !slices.ContainsFunc(moveAlphabets, isMoves) {
		return false
	}
	return strings.ContainsFunc(last, func(letter rune) bool {
		return !slices.ContainsFunc(rows[:len(rows)-1], func(row Line) bool { return strings.ContainsRune(row.Trimmed, letter) })
	})
}

// computeScaleCost is less than the cost of a side that the input does not give, unless one field scales both.
func computeScaleCost(grid segment) float64 {
	switch {
	case grid.scale == sideScale{}:
		return 0
	case grid.scale.cellWidth > 0 && grid.rows == grid.cols:
		return 9
	case grid.scale.cellWidth > 0:
		return 6
	case grid.cells == tokenCells:
		return 9
	}
	return 7
}

func (n searchNode) computeFurtherGridCost(seed *sample, grid segment, rowCount int) float64 {
	first, _ := n.findGrid()
	cost := 2 / math.Sqrt(float64(rowCount*seed.getRowWidth(n.nextLineIndex, grid.cells)))
	if grid.cols.isNextTo(grid.rows) && grid.rows != first.rows {
		cost += 0.5
	}
	switch hasOwnSize := grid.rows != first.rows; {
	case grid.cells == tokenCells && hasOwnSize && grid.rows != grid.cols && grid.rows.segmentIndex == len(n.segments)-1:
		return cost + 2
	case grid.cells == tokenCells:
		return cost + 4.1
	case hasOwnSize && rowCount > 1 && grid.rows.segmentIndex == 0 && grid.rows != grid.cols:
		return cost + 1.2
	case rowCount == 1 && !n.hasOnlyGridSymbols(seed):
		return cost + 7 // more likely a word, such as a string of commands
	case hasOwnSize && rowCount > 1 && grid.rows == grid.cols:
		return cost + 1
	}
	return cost + 2.5
}

func (n searchNode) computeFirstGridCost(seed *sample, grid segment, rowCount int) float64 {
	cellKindCosts := [cellKindCount]float64{characterCells: 0, tokenCells: 0.1, characterCellsWithSpace: 6}
	rows, cols, width := grid.rows, grid.cols, seed.getRowWidth(n.nextLineIndex, grid.cells)
	cost := cellKindCosts[grid.cells] + 6/math.Sqrt(float64(rowCount*width)) + 0.1*float64(rows.wordNumber+cols.wordNumber)
	if grid.cells == characterCellsWithSpace && seed.hasOuterSpaceCells(grid, n.nextLineIndex, rowCount) {
		cost -= 5.8
	}
	for i, earlier := range n.segments {
		start := n.ranges[i].start
		if earlier.kind == ListElement && (earlier.count == rows || earlier.count == cols) {
			cost += 4.5
		} else if earlier.kind != ListElement && width > 2 && seed.runLengths[grid.cells][start] > n.nextLineIndex-start {
			cost += 4 // the earlier line could be one more row
		}
	}
	if n.framing == casesUntilTerminator && n.segments == nil {
		cost += 3 // a terminator usually replaces a line of sizes, and there is none
	}
	fixedRowsCost := float64(min(grid.fixedRowCount, 1))
	switch {
	case !rows.isSet() && !cols.isSet() && grid.fixedRowCount == width:
		return cost + 11
	case !rows.isSet() && !cols.isSet():
		return cost + 13 + fixedRowsCost
	case !grid.hasBothSides():
		return cost + 10 + fixedRowsCost
	case rows == cols:
		return cost + 1.5
	case rows.segmentIndex != cols.segmentIndex || max(rows.wordNumber-cols.wordNumber, cols.wordNumber-rows.wordNumber) > 1:
		cost += 2 // the sides are not adjacent
	}
	if cols.segmentIndex < rows.segmentIndex || cols.segmentIndex == rows.segmentIndex && cols.wordNumber < rows.wordNumber {
		cost += 0.5 // cols comes first
	}
	return cost
}
