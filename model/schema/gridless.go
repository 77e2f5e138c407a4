package schema

import (
	"slices"

	"boardlab/model"
	"boardlab/model/geom"
	"boardlab/model/i18n"
)

// The costs of a board that the input has no grid for, by the evidence for it.
const (
	// minGridlessCost is that of a board with a list of figures, or with moves.
	minGridlessCost = 4.0
	cluesCost       = 5.0
	sizeAloneCost   = 8.0
)

// sideChoice is the fields that give the sides of a board.
type sideChoice struct {
	rows, cols fieldRef
	scale      sideScale
	cost       float64
}

// listSideChoices returns the ways in which the first integers of the input can give the size of a board.
func (n *fieldNamer) listSideChoices() (choices []sideChoice) {
	const maxFieldCount = 4
	refs := n.listIntegerFields()
	refs = refs[:min(len(refs), maxFieldCount)]
	for i, ref := range refs {
		positionCost := 1.2 * float64(i)
		if i+1 < len(refs) && ref.isNextTo(refs[i+1]) {
			choices = append(choices, sideChoice{rows: ref, cols: refs[i+1], cost: positionCost},
				sideChoice{rows: refs[i+1], cols: ref, cost: positionCost + 1})
		}
		choices = append(choices, sideChoice{rows: ref, cols: ref, cost: positionCost + 1.6})
	}
	scaleCost := 0.8
	if n.hasList() {
		scaleCost = 2
	}
	for _, choice := range slices.Clone(choices) {
		choice.scale, choice.cost = sideScale{rows: Length{"", 1, 1}, cols: Length{"", 1, 1}}, choice.cost+scaleCost
		choices = append(choices, choice)
	}
	return choices
}

// withSides returns a copy of n whose board has the sides of choice, or nil if those are not always valid.
func (n *fieldNamer) withSides(choice sideChoice) *fieldNamer {
	sized := n.clone()
	sized.sides, sized.sizes, sized.extraCost = choice, nil, choice.cost
	for caseIndex := range n.cases {
		size := geom.Size{Rows: choice.scale.getRowCount(n.getValue(choice.rows, caseIndex)),
			Cols: choice.scale.getColumnCount(n.getValue(choice.cols, caseIndex))}
		if size.CheckSides(model.MaxBlankSide) != nil {
			return nil
		}
		sized.sizes = append(sized.sizes, size)
	}
	for i, group := range sized.groups {
		if group.movesLength == choice.rows || group.movesLength == choice.cols {
			sized.groups[i].movesLength = fieldRef{}
		}
	}
	return sized
}

// getCount returns the field that counts the records of group, if it is a list of exactly that length.
func (n *fieldNamer) getCount(group *recordGroup) fieldRef {
	if segment := n.segments[group.segmentIndex]; segment.kind == ListElement && segment.countOffset == 0 {
		return segment.count
	}
	return group.inlineCount
}

// markClues looks for a list or a line with a value for each row, and another with one for each column. It reports whether it found both.
func (n *fieldNamer) markClues() bool {
	if n.sides.rows == n.sides.cols || n.sides.scale != (sideScale{}) {
		return false
	}
	for _, side := range []fieldRef{n.sides.rows, n.sides.cols} {
		if slices.ContainsFunc(n.groups, func(group recordGroup) bool { return n.getCount(&group) == side && len(group.fields) == 1 }) {
			continue
		}
		index := slices.IndexFunc(n.groups, func(group recordGroup) bool {
			counts, _ := n.listInlineCounts(&group)
			return slices.Contains(counts, side) && group.segmentIndex > max(n.sides.rows.segmentIndex, n.sides.cols.segmentIndex) &&
				!slices.ContainsFunc(n.groups, func(other recordGroup) bool {
					return max(other.inlineCount.segmentIndex, other.movesLength.segmentIndex) >= group.segmentIndex
				})
		})
		if index < 0 {
			return false
		}
		_, valueType := n.listInlineCounts(&n.groups[index])
		n.groups[index].makeInline(side, valueType)
	}
	return true
}

// listGridlessReadings returns the readings of a layout without a grid, whose segments have the given cost.
func (n *fieldNamer) listGridlessReadings(cost float64) (readings []reading) {
	for _, choice := range n.listSideChoices() {
		sized := n.withSides(choice)
		if sized == nil {
			continue
		}
		if clued := sized.clone(); clued.markClues() {
			clued.nameCounts()
			clued.assume(i18n.T("The lists are as long as the sides, so they are taken for clues of the rows and the columns."))
			r := clued.buildReading(cost + cluesCost)
			r.isTentative, r.explainsSize = true, !clued.isAlwaysSquare()
			readings = append(readings, r)
		}
		sized.nameCounts()
		for _, marked := range sized.listFigureReadings() {
			if evidenceCost, isPlausible := marked.computeEvidenceCost(); isPlausible {
				r := marked.buildReading(cost + evidenceCost)
				r.isSized = marked.isSurelyBoard()
				r.isTentative, r.explainsSize = !r.isSized, r.isSized
				readings = append(readings, r)
			}
		}
	}
	return readings
}

func (g *recordGroup) countGeometricFields() int {
	return len(slices.DeleteFunc(slices.Clone(g.fields), func(field model.Field) bool { return !field.IsGeometric() }))
}

// computeEvidenceCost returns the cost of taking the input for a board, which is the higher the less of it lies on that board.
func (n *fieldNamer) computeEvidenceCost() (cost float64, isPlausible bool) {
	hasList, hasFigureList, unplacedCount := false, false, 0
	for _, group := range n.groups {
		isList, hasFigure := n.isList(&group), group.countGeometricFields() > 0
		hasList, hasFigureList = hasList || isList, hasFigureList || isList && hasFigure
		for _, field := range group.fields {
			switch {
			case field.Type == model.TextField && group.countRecords() > 0:
				return 0, false
			case isList && field.Name == "" && field.Type == model.IntegerField:
				cost += 0.6
			case field.Name == "" && field.Type == model.WordField && !hasFigure:
				cost += 3
			}
		}
		if hasFigure && !isList && group.segmentIndex > 0 {
			cost -= 2
		}
		if !hasFigure && group.tag == "" && !slices.ContainsFunc(group.fields, func(f model.Field) bool { return f.Name != "" || f.Type == model.MovesField }) {
			unplacedCount++
		}
	}
	isPlausible = n.sides.scale == sideScale{} || n.figureWeight > 0
	if n.isCount(n.sides.rows) || n.isCount(n.sides.cols) {
		cost, isPlausible = cost+1, isPlausible && n.sides.rows == n.sides.cols
	}
	if hasFigureList || n.hasMoves() && !hasList {
		return max(cost, 0) + minGridlessCost + 2*float64(unplacedCount), isPlausible
	}
	cost += sizeAloneCost + 4*float64(unplacedCount)
	if n.figureWeight == 0 {
		cost++
	}
	if n.framing == casesUntilEnd || n.framing != singleCase && n.sides.rows == n.sides.cols && n.figureWeight == 0 {
		cost += 4 // any lines of numbers can be read so
	}
	return max(cost, minGridlessCost), isPlausible && !hasList
}

// isCount reports whether ref gives the length of a list or of a string of moves.
func (n *fieldNamer) isCount(ref fieldRef) bool {
	return n.isUsed(ref) || slices.ContainsFunc(n.groups, func(group recordGroup) bool { return group.inlineCount == ref || group.movesLength == ref })
}

// isSurelyBoard reports whether the figures are unlikely to be anything else, such as the edges of a graph or intervals.
func (n *fieldNamer) isSurelyBoard() bool {
	const minIntervalCount = 8
	hasTwoSides := n.sides.rows != n.sides.cols
	return hasTwoSides && n.hasMoves() || slices.ContainsFunc(n.groups, func(group recordGroup) bool {
		start, recordCount := slices.IndexFunc(group.fields, model.Field.IsGeometric), group.countRecords()
		if start < 0 || !n.isList(&group) || recordCount < 2 || group.countGeometricFields() == 2 && !hasTwoSides {
			return false
		}
		for _, record := range group.iterateRecords() {
			if record[start] > record[start+1] {
				return true
			}
		}
		return recordCount < minIntervalCount || group.countGeometricFields() > 2
	})
}
