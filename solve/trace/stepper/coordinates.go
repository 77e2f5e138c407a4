package stepper

import (
	"slices"
	"strings"

	"boardlab/model"
	"boardlab/model/geom"
	"boardlab/model/scene"
	"boardlab/solve/trace/arrays"
	"boardlab/solve/trace/recording"
)

// This file finds the variables that hold coordinates by their values, for a program that has no array to subscript with them.

// maxMatchedCells is how many cells of a list or a path are compared with a program's variables.
const maxMatchedCells = 6

// coordinateOrigins are the coordinates that a program may give the top left cell.
var coordinateOrigins = []Alignment{{Offset: geom.TopLeft}, {}}

// listCellSequences returns the first cells of each list and path of the board, without immediate repeats, and fills isListed.
func (t *Trace) listCellSequences() (sequences [][]geom.Cell) {
	add := func(cells []geom.Cell) {
		if cells = slices.Compact(cells); len(cells) > 1 || len(cells) == 1 && cells[0].Row != cells[0].Col {
			sequences = append(sequences, cells[:min(len(cells), maxMatchedCells)])
		}
	}
	t.isListed = map[geom.Cell]bool{}
	for _, list := range t.shapes.Lists {
		for _, figure := range list.Figures {
			var starts, ends []geom.Cell
			for i := 0; i < list.Records.Len() && (t.hasBoard() || i < maxMatchedCells); i++ {
				if from, to, found := list.Records.GetEnds(i, &figure); found {
					starts, ends = append(starts, from), append(ends, to)
					t.isListed[from] = t.isListed[from] || figure.Kind == model.PointFigure
				}
			}
			if add(starts); figure.Kind != model.PointFigure {
				add(ends)
			}
		}
	}
	for _, path := range t.shapes.Paths {
		add(path.ListCells(t.board.Dimensions()))
	}
	return sequences
}

// holdsSequence reports whether values go through cells in order. Two states may come between, as each coordinate is assigned.
func holdsSequence(values [][2]int, alignment Alignment, cells []geom.Cell) bool {
	const maxGap = 2
	matchCount, gap := 0, 0
	for _, value := range values {
		if alignment.getPairCell(value[0], value[1]) == cells[matchCount] {
			matchCount, gap = matchCount+1, 0
		} else if gap++; gap > maxGap {
			matchCount = 0
		}
		if matchCount == len(cells) {
			return true
		}
	}
	return false
}

// findOriginOf returns the alignment under which values go through one of the board's lists or paths.
func (t *Trace) findOriginOf(values [][2]int) (alignment Alignment, found bool) {
	for _, alignment = range coordinateOrigins {
		for _, alignment.IsTransposed = range []bool{false, true} {
			if slices.ContainsFunc(t.sequences, func(cells []geom.Cell) bool { return holdsSequence(values, alignment, cells) }) {
				return alignment, true
			}
		}
	}
	return alignment, false
}

// findCoordinatePairs returns the integers that are declared together, and go through a list or a path early in the run. moveStep
// is the first step that changes one of them.
func (t *Trace) findCoordinatePairs() (pairs []indexPair, moveStep int) {
	const stepCount = 400
	if t.sequences == nil {
		return nil, len(t.Steps)
	}
	var candidates []indexPair
	values, moveSteps := map[indexPair][][2]int{}, map[indexPair]int{}
	for step := range len(t.Steps) {
		if step >= stepCount && (step < t.start || step >= t.start+stepCount) {
			continue
		}
		s := t.seek(step)
		for i := 1; i < s.localCount+len(t.Globals); i++ {
			names := [2]string{t.Variables[s.slots[i-1].variable].Name, t.Variables[s.slots[i].variable].Name}
			first, hasFirst := s.readInteger(names[0])
			second, hasSecond := s.readInteger(names[1])
			if !hasFirst || !hasSecond {
				continue
			}
			pair := indexPair{function: t.Calls[t.Steps[step].Call].Function, names: names}
			if values[pair] == nil {
				candidates, moveSteps[pair] = append(candidates, pair), len(t.Steps)
			} else if values[pair][len(values[pair])-1] != [2]int{first, second} && !t.source.getLine(t.GetLine(step)).readsInput {
				moveSteps[pair] = min(moveSteps[pair], step)
			}
			values[pair] = append(values[pair], [2]int{first, second})
		}
	}
	moveStep = len(t.Steps)
	for _, pair := range candidates {
		isKnown := slices.ContainsFunc(t.pairs, func(known indexPair) bool {
			return known.function == pair.function && known.table.FitsBoard && slices.Contains(known.names[:], pair.names[0])
		})
		isKnown = isKnown || slices.ContainsFunc(pairs,
			func(known indexPair) bool { return known.function == pair.function && known.names[1] == pair.names[0] })
		if alignment, found := t.findOriginOf(slices.Compact(values[pair])); found && !isKnown {
			moveStep, pair.alignment = min(moveStep, moveSteps[pair]), alignment
			pairs = append(pairs, pair)
		}
	}
	return pairs, moveStep
}

// cellList is an array of records, or two arrays of integers, that holds the coordinates of the cells of a list.
type cellList struct {
	// names has one name for records, and firstField is then the position of the coordinates among their integers.
	names      []string
	firstField int
	alignment  Alignment
}

// readCoordinates returns the coordinates that a list holds at index.
func (s state) readCoordinates(list cellList, index int) (coordinates [2]int, found bool) {
	var integers []int64
	for _, name := range list.names {
		at, isInScope := s.findSlot(name)
		if !isInScope || s.read(at).Kind() != recording.Sequence || index < 0 || index >= s.read(at).Len() {
			return coordinates, false
		}
		element := arrays.AppendIntegers(nil, s.read(at).Element(index))
		if len(list.names) > 1 && len(element) != 1 {
			return coordinates, false
		}
		integers = append(integers, element...)
	}
	if len(integers) < list.firstField+2 {
		return coordinates, false
	}
	return [2]int{int(integers[list.firstField]), int(integers[list.firstField+1])}, true
}

// findCellLists compares the first elements of each array, once the input has been read, with the board's lists.
func (t *Trace) findCellLists() (lists []cellList) {
	if t.sequences == nil {
		return nil
	}
	s, previous := t.seek(t.start), ""
	for _, at := range s.slots {
		name := t.Variables[at.variable].Name
		if s.read(at).Kind() != recording.Sequence {
			continue
		}
		for _, list := range []cellList{{names: []string{name}}, {names: []string{name}, firstField: 1}, {names: []string{previous, name}}} {
			var values [][2]int
			for index := range 2 * maxMatchedCells {
				if coordinates, found := s.readCoordinates(list, index); found {
					values = append(values, coordinates)
				}
			}
			if alignment, found := t.findOriginOf(slices.Compact(values)); found {
				list.alignment = alignment
				lists = append(lists, list)
				break
			}
		}
		previous = name
	}
	return lists
}

// listRecordCursors marks the elements of a cellList that the latest lines to use any name by a variable, as in p[i].
func (s state) listRecordCursors() (marks []scene.Mark) {
	const lookBackSteps, maxCursorCount = 3, 2
	for step := s.step; step >= s.step-lookBackSteps && marks == nil; step-- {
		line := s.source.getLine(s.GetLine(step))
		for _, list := range s.cellLists {
			for i := 1; i < len(line.identifiers) && len(marks) < 2*maxCursorCount; i++ {
				name, subscript := line.identifiers[i-1], line.identifiers[i]
				if !slices.Contains(list.names, name) || !strings.Contains(line.code, name+"["+subscript+"]") {
					continue
				}
				index, hasIndex := s.readInteger(subscript)
				coordinates, found := s.readCoordinates(list, index)
				cell := list.alignment.getPairCell(coordinates[0], coordinates[1])
				if hasIndex && found && s.board.Has(cell) && !slices.ContainsFunc(marks, func(m scene.Mark) bool { return m.From == cell }) {
					label := strings.Join(list.names, "["+subscript+"], ") + "[" + subscript + "]"
					marks = append(marks, scene.MarkAt(scene.Cursor, scene.Focus, cell), scene.TagAt(cell, scene.Focus, label))
				}
			}
		}
	}
	return marks
}
