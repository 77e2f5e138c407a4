package stepper

import (
	"cmp"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strings"

	"boardlab/model/geom"
	"boardlab/solve/trace/arrays"
	"boardlab/solve/trace/recording"
)

// Table is an array with what is inferred about it.
type Table struct {
	*arrays.Array
	// Title is the name, qualified by the function if another array has it too.
	Title string
	// FitsBoard says that it has an element for each cell, found by Alignment.
	FitsBoard bool
	Alignment Alignment

	// roles is indexed by write, and computed lists the writes that are computedRole.
	roles    []role
	computed []int32
	// sentinels are values such as -1 and 0x3f3f3f3f, which stand for no value.
	sentinels []arrays.Scalar
	// isBoardCopy says that it holds the board after the step inputEnd.
	isBoardCopy bool
	inputEnd    int
	// layerIndex is that of the layer that it is a copy of.
	layerIndex int
	// isBinary says that its values are 0 and 1, and lowest and highest are its range without the sentinels.
	isBinary        bool
	lowest, highest float64
	score           float64
}

// role is the purpose of a write.
type role uint8

const (
	initialRole role = iota
	inputRole
	computedRole
)

func (t *Trace) createTables(extracted []*arrays.Array) {
	for _, array := range extracted {
		table := &Table{Array: array, Title: array.Name, inputEnd: -1}
		table.findSentinels()
		t.assignRoles(table)
		t.Tables = append(t.Tables, table)
	}
	var boardCopy *Table
	for _, isExact := range []bool{true, false} {
		for _, table := range t.Tables {
			// Beside a true copy, numbers that begin as a function of the board are distances with their sources set.
			isCandidate := t.hasBoard() && !table.isBoardCopy && (isExact || table.sentinels == nil && (boardCopy == nil || table.hasOnlyFlags()))
			if isCandidate && t.matchBoard(table, isExact) && (boardCopy == nil || len(table.Reads) > len(boardCopy.Reads)) {
				boardCopy = table
			}
		}
	}
	for _, table := range t.Tables {
		table.summarise()
		if t.hasBoard() && !table.isBoardCopy {
			t.align(table, boardCopy)
			// Any other input, such as a grid of another size, is not about the board's cells.
			table.FitsBoard = table.FitsBoard && (len(table.computed) > 0 || !t.hasOtherGrids())
		}
		table.score = t.rate(table)
	}
	t.Tables = slices.DeleteFunc(t.Tables, func(table *Table) bool { return len(table.computed) == 0 && !table.FitsBoard })
	slices.SortStableFunc(t.Tables, func(a, b *Table) int { return cmp.Compare(b.score, a.score) })
	titleCounts := map[string]int{}
	for _, table := range t.Tables {
		if titleCounts[table.Title]++; titleCounts[table.Title] > 1 {
			table.Title = strings.Join(strings.FieldsFunc(table.Variable.Function+":"+table.Name, isChoiceSyntax), "")
		}
	}
	clear(titleCounts)
	t.Tables = slices.DeleteFunc(t.Tables, func(table *Table) bool {
		titleCounts[table.Title]++
		return titleCounts[table.Title] > 1
	})
}

func (t *Trace) hasOtherGrids() bool { return len(t.shapes.Layers) > len(t.layers) }

func (table *Table) hasOnlyFlags() bool {
	return !slices.ContainsFunc(table.Writes, func(w arrays.Write) bool { return w.Origin == arrays.Stored && w.Value.Bits != 0 && w.Value.Bits != 1 })
}

func isChoiceSyntax(r rune) bool { return strings.ContainsRune(" ,[]", r) }

// findSentinels looks for -1 and huge values that are written to much of the array.
func (table *Table) findSentinels() {
	const minHuge, minShare = 9999, 0.3
	counts, firstWrites := map[arrays.Scalar]int{}, 0
	for element := range table.Indices {
		history := table.GetHistory(int32(element))
		// The value that the language gives comes first, and then the one that the program begins with.
		for i, index := range history[:min(len(history), 2)] {
			write := table.Writes[index]
			if value := write.Value.Float(); write.Origin == arrays.Uninitialised || value == 0 && write.Origin != arrays.Stored {
				continue
			} else if value == -1 || math.Abs(value) >= minHuge || write.Value.Kind == recording.Opaque {
				counts[write.Value]++
			} else if i == 0 && write.Origin != arrays.Stored {
				continue
			}
			firstWrites++
			break
		}
	}
	for value, count := range counts {
		if count >= 2 && float64(count) >= minShare*float64(firstWrites) || math.IsInf(value.Float(), 0) {
			table.sentinels = append(table.sentinels, value)
		}
	}
}

func (table *Table) isSentinel(value arrays.Scalar) bool {
	return slices.Contains(table.sentinels, value)
}

func (t *Trace) assignRoles(table *Table) {
	table.roles = make([]role, len(table.Writes))
	initialValues, isStarted := map[arrays.Scalar]bool{}, false
	initialisingLines := t.findInitialisingLines(table)
	for i, write := range table.Writes {
		line := t.GetLine(int(write.Step))
		switch isFill := write.Origin == arrays.Filled || initialisingLines[line]; {
		case write.Step < 0 || write.Origin == arrays.Uninitialised || table.isSentinel(write.Value) || write.Value.Kind == recording.Unset:
		case isFill && (!isStarted || initialValues[write.Value]) && !t.source.getLine(line).readsInput:
			initialValues[write.Value] = true
		case t.source.getLine(line).readsInput && len(table.ListReads(int(write.Step))) <= 1 && (write.Origin != arrays.Filled || write.Value.Bits != 0):
			table.roles[i] = inputRole
		case write.Origin == arrays.Stored || isStarted || table.hasEarlierWrite(i):
			table.roles[i], isStarted = computedRole, true
		}
	}
}

func (table *Table) hasEarlierWrite(write int) bool {
	history := table.GetHistory(table.Writes[write].Element)
	position, _ := slices.BinarySearch(history, int32(write))
	return position > 0 && table.roles[history[position-1]] != initialRole
}

// findInitialisingLines returns the lines that loop over the array in order, giving it one value before any other line writes.
func (t *Trace) findInitialisingLines(table *Table) map[int]bool {
	type run struct {
		line, count int
		last        arrays.Write
	}
	var current run
	lines := map[int]bool{}
	for _, write := range table.Writes {
		if write.Origin != arrays.Stored {
			continue
		}
		if current.count > 0 && t.GetLine(int(write.Step)) == current.line && len(table.ListReads(int(write.Step))) > 0 {
			break // a recurrence whose first values are equal
		}
		line := t.GetLine(int(write.Step))
		isInOrder := compareIndices(table.Indices[current.last.Element], table.Indices[write.Element]) < 0
		if current.count > 0 && (line != current.line || write.Value != current.last.Value || !isInOrder) {
			if size := t.board.Dimensions(); line == current.line || t.hasBoard() && current.count < size.Rows*size.Cols || current.count < 2 {
				break
			}
			lines[current.line], current = true, run{}
		}
		current = run{line, current.count + 1, write}
	}
	return lines
}

func compareIndices(a, b arrays.Index) int { return slices.Compare(a[:], b[:]) }

func (table *Table) summarise() {
	table.isBinary, table.lowest, table.highest = table.sentinels == nil, math.Inf(1), math.Inf(-1)
	for i, write := range table.Writes {
		if table.roles[i] != computedRole {
			continue
		}
		table.computed = append(table.computed, int32(i))
		if value := write.Value.Float(); !math.IsNaN(value) && !math.IsInf(value, 0) {
			table.lowest, table.highest = min(table.lowest, value), max(table.highest, value)
		}
		table.isBinary = table.isBinary && write.Value.Kind != recording.Opaque && (write.Value.Bits == 0 || write.Value.Bits == 1)
	}
}

// isBlank reports whether an element shows nothing after a write.
func (table *Table) isBlank(index int) bool {
	write := table.Writes[index]
	switch {
	case write.Value.Kind == recording.Unset || write.Origin == arrays.Uninitialised || table.isSentinel(write.Value):
		return true
	case write.Value.Bits != 0 || write.Value.Kind == recording.Opaque:
		return false
	}
	return table.roles[index] == initialRole || table.isBinary && !table.isBoardCopy && table.highest > 0
}

// rate returns how much an array tells about the algorithm: distances rather than flags, and either rather than predecessors.
func (t *Trace) rate(table *Table) float64 {
	const maxValueCount = 8
	if len(table.computed) == 0 {
		return 0
	}
	elements, values, readCount := map[int32]bool{}, map[arrays.Scalar]bool{}, 0
	for _, index := range table.computed {
		write := table.Writes[index]
		if elements[write.Element] = true; len(values) < maxValueCount {
			values[write.Value] = true
		}
	}
	for _, read := range table.Reads {
		if elements[read.Element] {
			readCount++
		}
	}
	area := 30
	if size := t.board.Dimensions(); t.hasBoard() {
		area = size.Rows * size.Cols
	}
	score := 10 + 3*math.Sqrt(min(1, float64(len(elements))/float64(area))) + min(1, float64(readCount)/float64(len(elements)))
	if !table.isBinary {
		score += 0.5 + math.Log2(float64(len(values)))/2
	}
	name := strings.ToLower(table.Name[strings.LastIndex(table.Name, ".")+1:])
	for _, rule := range []struct {
		applies bool
		weight  float64
	}{
		{table.FitsBoard, 5}, {table.Rank > 1, 2.5}, {table.Rank == arrays.MaxRank, -0.3}, {table.isBoardCopy, -0.5}, {table.Variable.IsParameter, -0.1},
		{strings.Contains(table.Name, "."), -1},
		{regexp.MustCompile(`^(d|f|dis|dist\w*|dp\w*|memo\w*|steps?|costs?|sum|pre(fix)?_?sum|ans|ways|comp\w*|cur\w*)\d?$`).MatchString(name), 0.7},
		{regexp.MustCompile(`^(par(ent)?s?|prev\w*|from|fa|dirs?|path|back|trace|te?mp\w*|q|que(ue)?|st(ac)?k)\d?$`).MatchString(name), -1.5},
	} {
		if rule.applies {
			score += rule.weight
		}
	}
	return score
}

// formatElement returns an element as the program would name it.
func (table *Table) formatElement(index arrays.Index) string {
	variable, field, hasField := strings.Cut(table.Name, ".")
	if !hasField || table.Variable.Name == "self" || table.Variable.Name == "this" {
		variable, field = table.Name, ""
	} else {
		field = "." + field
	}
	for _, subscript := range index[:table.Rank] {
		variable += fmt.Sprintf("[%d]", subscript)
	}
	return variable + field
}

// getExtent returns an alignment and a size that hold the elements which the program uses, row 0 included. The size is zero for
// a map or a set whose keys are too far apart to draw.
func (table *Table) getExtent() (Alignment, geom.Size) {
	const maxSide, maxCellsPerKey = 500, 30
	alignment := Alignment{layerAxis: table.Alignment.layerAxis, IsTransposed: table.Alignment.IsTransposed, stride: table.Alignment.stride}
	if table.Rank == 1 && !table.FitsBoard {
		alignment.stride = math.MaxInt32
	}
	var area geom.Area
	include := func(element int32) {
		// The shift keeps the cell of a negative subscript from being taken for no cell.
		area = area.With(alignment.getCell(table.Indices[element]).Plus(geom.Cell{Row: math.MaxInt32, Col: math.MaxInt32}))
	}
	for i, write := range table.Writes {
		if table.roles[i] != initialRole {
			include(write.Element)
		}
	}
	for _, read := range table.Reads {
		include(read.Element)
	}
	if area.None() {
		return alignment, geom.Size{Rows: 1, Cols: 1}
	}
	if table.IsKeyed && (max(area.Rows(), area.Cols()) > maxSide || area.Rows()*area.Cols() > maxCellsPerKey*len(table.Indices)) {
		return alignment, geom.Size{}
	}
	alignment.Offset = area.Min.Minus(geom.Cell{Row: math.MaxInt32 + 1, Col: math.MaxInt32 + 1})
	return alignment, geom.Size{Rows: min(area.Rows(), maxSide), Cols: min(area.Cols(), maxSide)}
}
