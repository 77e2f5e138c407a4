package schema

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"boardlab/model"
	"boardlab/model/geom"
	"boardlab/model/i18n"
)

// nameSequence is a comma-separated list of field names, which are used in order.
type nameSequence string

const (
	countNames      nameSequence = "q,p,m,n"
	sideNames       nameSequence = "n,m"
	ownSideNames    nameSequence = "h,w,side"
	stackCountNames nameSequence = "depth,layers"
	gridNames       nameSequence = "second,third,layer"
	pointNames      nameSequence = "start,goal,point"
	listPointNames  nameSequence = "cell,place"
	listCornerNames nameSequence = "from,to,corner"
	rectangleNames  nameSequence = "r,box"
	movesNames      nameSequence = "path,route"
	tagNames        nameSequence = "op,type"
	textNames       nameSequence = "text,more,rest"
	firstValueName  nameSequence = "k"
	valueNames      nameSequence = "a,b,c,d,e,f,g,h,v"
)

// fieldNamer gives types and names to the fields of a candidate layout, from the test cases that it matched.
type fieldNamer struct {
	candidateLayout
	cases []caseMatch
	// groups is in input order, with at least one for each segment that is not a grid.
	groups []recordGroup
	sides  sideChoice
	// sizes has the size of the board of each test case.
	sizes []geom.Size
	// hasReals is indexed by segment.
	hasReals    []bool
	usedNames   map[string]bool
	assumptions []string
	// figureWeight is about the number of points that have been marked, and extraCost the cost of the choices made so far.
	figureWeight, extraCost float64
}

func newFieldNamer(layout candidateLayout, cases []caseMatch) *fieldNamer {
	n := &fieldNamer{candidateLayout: layout, cases: cases, usedNames: map[string]bool{}, hasReals: make([]bool, len(layout.segments))}
	for i, segment := range n.segments {
		if segment.kind == GridElement {
			n.hasReals[i] = n.hasRealCells(i)
			continue
		}
		n.groups = append(n.groups, n.inferGroups(i)...)
	}
	for i := range n.groups {
		n.markInlineList(&n.groups[i])
	}
	for i := range n.groups {
		n.markMoves(&n.groups[i])
	}
	return n
}

func (n *fieldNamer) clone() *fieldNamer {
	next := *n
	next.groups, next.usedNames, next.assumptions = slices.Clone(n.groups), maps.Clone(n.usedNames), slices.Clone(n.assumptions)
	for i, group := range n.groups {
		next.groups[i].fields = slices.Clone(group.fields)
	}
	return &next
}

func (n *fieldNamer) assume(sentence string) { n.assumptions = append(n.assumptions, sentence) }

// getGroup returns the first group of a segment that is not a grid.
func (n *fieldNamer) getGroup(segmentIndex int) *recordGroup {
	return &n.groups[slices.IndexFunc(n.groups, func(group recordGroup) bool { return group.segmentIndex == segmentIndex })]
}

func (n *fieldNamer) getField(ref fieldRef) *model.Field {
	return &n.getGroup(ref.segmentIndex).fields[ref.wordNumber-1]
}

func (n *fieldNamer) hasMoves() bool {
	return slices.ContainsFunc(n.groups, func(group recordGroup) bool {
		return slices.ContainsFunc(group.fields, func(field model.Field) bool { return field.Type == model.MovesField })
	})
}

func (n *fieldNamer) isAlwaysSquare() bool {
	return !slices.ContainsFunc(n.sizes, func(size geom.Size) bool { return size.Rows != size.Cols })
}

// takeName returns the first unused name of sequence or, once all are used, the last one with a number appended.
func (n *fieldNamer) takeName(sequence nameSequence) string {
	names := strings.Split(string(sequence), ",")
	for i := 0; ; i++ {
		name := fmt.Sprint(names[len(names)-1], i+1)
		if i < len(names) {
			name = names[i]
		}
		if !n.usedNames[name] {
			n.usedNames[name] = true
			return name
		}
	}
}

// nameField names the field at ref from sequence, if ref is set and the field has no name.
func (n *fieldNamer) nameField(ref fieldRef, sequence nameSequence) {
	if ref.isSet() && n.getField(ref).Name == "" {
		n.getField(ref).Name = n.takeName(sequence)
	}
}

// nameCounts names the fields that are sides, counts or lengths.
func (n *fieldNamer) nameCounts() {
	switch rows, cols := n.sides.rows, n.sides.cols; {
	case n.sides.scale.rows.IsSet():
		n.nameField(rows, sideNames)
		n.nameField(cols, sideNames)
	case rows == cols:
		n.nameField(rows, SizeField)
	default:
		n.nameField(rows, model.RowsKey)
		n.nameField(cols, model.ColsKey)
	}
	for _, segment := range n.segments {
		if segment.kind == GridElement {
			n.nameField(segment.count, stackCountNames)
			n.nameField(segment.rows, ownSideNames)
			n.nameField(segment.cols, ownSideNames)
		} else {
			n.nameField(segment.count, countNames)
		}
	}
	for _, group := range n.groups {
		n.nameField(group.inlineCount, countNames)
		n.nameField(group.movesLength, countNames)
	}
}

func (n *fieldNamer) nameRemainingFields() {
	for _, group := range n.groups {
		for i := range group.fields {
			switch field := &group.fields[i]; {
			case field.Name != "":
			case field.Type == model.TextField:
				field.Name = n.takeName(textNames)
				n.assume(i18n.T("%v has no fixed form, so it is kept as text.", *field))
			case field.Type == model.MovesField:
				field.Name = n.takeName(movesNames)
				if group.movesLength.isSet() {
					field.LengthField = n.getField(group.movesLength).Name
				}
				n.assume(i18n.T("%s has only the letters %s, so it is taken for moves up, down, left and right.", field.Name, field.Letters))
			case !n.usedNames[string(firstValueName)] && !n.isList(&group):
				field.Name = n.takeName(firstValueName)
			default:
				field.Name = n.takeName(valueNames)
			}
		}
	}
}

// listDenseReadings returns the readings of a layout with a grid, whose segments have the given cost.
func (n *fieldNamer) listDenseReadings(cost float64) (readings []reading) {
	grid, gridIndex := n.findGrid()
	n.sides = sideChoice{rows: grid.rows, cols: grid.cols, scale: grid.scale}
	for _, match := range n.cases {
		lines := match.ranges[gridIndex]
		size := geom.Size{Rows: lines.end - lines.start, Cols: match.getRowWidth(lines.start, grid.cells) / max(grid.scale.cellWidth, 1)}
		if grid.count.isSet() {
			size.Rows = match.countRows(grid, lines.start, n.framing)
		}
		n.sizes = append(n.sizes, size)
	}
	n.nameCounts()
	marked := []*fieldNamer{n}
	if n.isSized() && !grid.scale.rows.IsSet() { // otherwise a pair of small integers more likely gives the size in some other way
		marked = n.listFigureReadings()
	}
	const maxRecordLength = 6
	width := n.sizes[0].Cols
	isTable := grid.cells == tokenCells && width <= maxRecordLength && !slices.ContainsFunc(n.sizes, func(size geom.Size) bool { return size.Cols != width })
	isOneRow := !slices.ContainsFunc(n.sizes, func(size geom.Size) bool { return size.Rows > 1 })
	for _, next := range marked {
		r := next.buildReading(cost)
		r.explainsSize = n.isSized() && !n.endsInUncountedList()
		r.isSized = n.isSized() && n.computeGridShare(n.cases[0]) > 0.25
		r.isTentative = !n.isSized() && (isOneRow || isTable && (width < 4 || grid.rows.isSet() || gridIndex > 0))
		r.mayBeList = isTable && n.isSized() && grid.rows != fieldRef{0, 1} && n.countIntegersBefore(gridIndex) > 2
		readings = append(readings, r)
	}
	return readings
}

func (n *fieldNamer) countIntegersBefore(segmentIndex int) int {
	return len(slices.DeleteFunc(n.listIntegerFields(), func(ref fieldRef) bool { return ref.segmentIndex >= segmentIndex }))
}

// buildReading names the remaining fields, and returns the reading with cost and the extraCost.
func (n *fieldNamer) buildReading(cost float64) reading {
	n.nameRemainingFields()
	grid, _ := n.findGrid()
	format := model.InputFormat{Input: n.formatSource(), Tokens: grid.cells == tokenCells || grid.scale.cellWidth > 0}
	if grid.cells == characterCellsWithSpace {
		format.Pieces = " "
	}
	return reading{
		layout: n.candidateLayout, sides: n.sides, ranges: n.cases[0].ranges, format: format,
		cost: cost + n.extraCost, outline: n.formatOutline(),
		assumptions: slices.Concat(n.listBoardAssumptions(), n.assumptions),
	}
}

// formatOutline returns the board's sizes and sides, its grids, and its figures with their positions in the input.
func (n *fieldNamer) formatOutline() string {
	outline := fmt.Sprint(n.sizes, n.sides.rows, n.sides.cols)
	for i, segment := range n.segments {
		if segment.kind == GridElement {
			outline += fmt.Sprint(n.cases[0].ranges[i])
		}
	}
	for _, group := range n.groups {
		for i, field := range group.fields {
			if field.IsGeometric() {
				outline += fmt.Sprint(n.cases[0].ranges[group.segmentIndex], i, field)
			}
		}
	}
	return outline
}

// listBoardAssumptions returns a sentence for each assumption about the size of the board and about its grids.
func (n *fieldNamer) listBoardAssumptions() (assumptions []string) {
	add := func(sentence string) { assumptions = append(assumptions, sentence) }
	switch sides := n.sides; {
	case !n.hasGrid() && sides.rows == sides.cols:
		add(i18n.T("The input has no grid, so %s is taken to give the side of a square board.", n.getField(sides.rows).Name))
	case !n.hasGrid():
		add(i18n.T("The input has no grid, so %s and %s are taken to give the rows and the columns of a board.", n.getField(sides.rows).Name,
			n.getField(sides.cols).Name))
	case !n.isSized():
		add(i18n.T("The input does not give both of the grid's sides, so the grid is taken to be the lines of one width."))
	case sides.rows != sides.cols && n.isAlwaysSquare():
		add(i18n.T("Every board is square, so rows before cols is a guess."))
	}
	if n.sides.scale.rows.IsSet() {
		add(i18n.T("The sides are taken to follow from the values: %s.", strings.Join(n.formatSides(), ", ")))
	}
	if width := n.sides.scale.cellWidth; width > 0 {
		add(i18n.T("A row is %d times as long as the board is wide, so a cell is taken to be that many characters.", width))
	}
	if slices.ContainsFunc(n.segments, func(s segment) bool { return s.isFurther }) {
		add(i18n.T("Further lines have the form of a grid, so they are taken for another layer."))
	}
	for i, segment := range n.segments {
		if segment.kind == GridElement && segment.count.isSet() {
			add(i18n.T("%s is taken for the number of grids.", n.getField(segment.count).Name))
		}
		if segment.kind == GridElement && segment.cells != characterCellsWithSpace && hasAlternatingIndent(n.cases[0].getLines(i)) {
			add(i18n.T("Every other row is indented, as in a hexagonal grid. It is drawn with square cells, and an edit drops the indentation."))
		}
		if segment.kind == ListElement && n.getGroup(i).tag != "" {
			add(i18n.T("The lines of a list differ in length, so the first word of each is taken to select its type."))
		}
	}
	return assumptions
}
