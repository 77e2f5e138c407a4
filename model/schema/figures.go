package schema

import (
	"slices"
	"strings"

	"boardlab/model"
	"boardlab/model/geom"
	"boardlab/model/i18n"
)

// convention is how an input writes coordinates.
type convention struct {
	isColumnFirst bool
	// base is the coordinate of the first row and column.
	base int
	// prefersArrows says that two corners are not taken for a rectangle.
	prefersArrows bool
}

// conventions lists the conventions from the commonest to the rarest.
var conventions = []convention{{false, 1, false}, {true, 1, false}, {false, 0, false}, {true, 0, false}, {false, 1, true}, {false, 0, true}}

// figurePatterns lists the fields that locate something on a board, rows first, from the likeliest to the least likely.
var figurePatterns = []string{
	".top .left .bottom .right", ".row .col .row .col", ".top .bottom .left .right", ".row .col", ".top .left .height .width", ".height .width .top .left",
}

var transposeSuffixes = strings.NewReplacer(
	".row", ".col", ".col", ".row", ".top", ".left", ".left", ".top", ".bottom", ".right", ".right", ".bottom", ".height", ".width", ".width", ".height")

// buildFields returns the unnamed fields of one of figurePatterns.
func (c convention) buildFields(pattern string) (fields []model.Field) {
	if c.isColumnFirst {
		pattern = transposeSuffixes.Replace(pattern)
	}
	for suffix := range strings.FieldsSeq(pattern) {
		field := fieldsBySuffix[suffix]
		if field.IsCoordinate() {
			field.Base = c.base
		}
		fields = append(fields, field)
	}
	return fields
}

// isOnBoard reports whether values are figures of a board of the given size, with the edges of a rectangle in order.
func isOnBoard(fields []model.Field, values []int, size geom.Size) bool {
	for i, field := range fields {
		if !field.IsCoordinate() {
			continue
		}
		bounds := field.GetCoordinateRange(size)
		if !bounds.Has(values[i]) {
			return false
		}
		for j, other := range fields {
			isExtent := other.Type == model.HeightField && field.Type == model.RowField || other.Type == model.WidthField && field.Type == model.ColumnField
			if isExtent && (values[j] < 1 || !bounds.Has(values[i]+values[j]-1)) ||
				field.Edge == model.MinEdge && other.Edge == model.MaxEdge && other.Type == field.Type && values[j] < values[i] {
				return false
			}
		}
	}
	return true
}

// fitsFigure reports whether the fields of group from the index start on are unnamed integers that are always on the board as figure.
func (n *fieldNamer) fitsFigure(group *recordGroup, start int, figure []model.Field) bool {
	end := start + len(figure)
	if end > len(group.fields) || slices.ContainsFunc(group.fields[start:end], func(field model.Field) bool { return field != model.Field{} }) {
		return false
	}
	for caseIndex, record := range group.iterateRecords() {
		if !isOnBoard(figure, record[start:end], n.sizes[caseIndex]) {
			return false
		}
	}
	return true
}

// listFigureStarts returns the indexes at which the figure of a record may begin, the likeliest first.
func (n *fieldNamer) listFigureStarts(group *recordGroup) []int {
	const maxTypeNumber, minRecordCount = 2, 5
	if group.fields[0].Type != model.IntegerField {
		return []int{1}
	}
	startsWithType := len(group.fields)%2 == 1 && group.tag == "" && group.countRecords() >= minRecordCount
	for caseIndex, record := range group.iterateRecords() {
		startsWithType = startsWithType && record[0] >= 0 && record[0] <= maxTypeNumber && n.sizes[caseIndex].Rows > maxTypeNumber+1
	}
	switch {
	case startsWithType:
		return []int{1, 0}
	case !n.hasGrid() && len(group.fields)%2 == 1:
		return []int{0, 1}
	}
	return []int{0}
}

// markListFigure marks the likeliest figure that fits every record of group, and returns its weight as evidence.
func (n *fieldNamer) markListFigure(group *recordGroup, c convention) (weight float64) {
	const minRectangleCount = 2
	for rank, start := range n.listFigureStarts(group) {
		var best []model.Field
		for _, pattern := range figurePatterns {
			figure := c.buildFields(pattern)
			isRectangle, hasExtents := strings.Contains(pattern, ".top"), strings.Contains(pattern, ".height")
			if isRectangle && (c.prefersArrows || group.countRecords() < minRectangleCount && group.tag == "") || hasExtents && n.hasGrid() {
				continue
			}
			if len(figure) > len(best) && n.fitsFigure(group, start, figure) {
				best, weight = figure, float64(len(figure))/2-0.2*float64(rank)
				if hasExtents {
					weight -= 0.4
				}
			}
		}
		if best != nil {
			copy(group.fields[start:], best)
			return weight
		}
	}
	return 0
}

// markPoints marks the one or two points of a line outside the lists, and returns their weight as evidence. They must be
// the whole line or, where the input has a path or no grid, follow the line's sizes.
func (n *fieldNamer) markPoints(group *recordGroup, c convention) (weight float64) {
	start, end := 0, len(group.fields)
	if !n.hasGrid() || n.hasMoves() {
		for start < end && group.fields[start].Name != "" {
			start++
		}
		for start < end && group.fields[end-1] != (model.Field{}) {
			end--
		}
	}
	point := c.buildFields(".row .col")
	figure := slices.Repeat(point, (end-start)/2)
	if end-start != 2 && end-start != 4 || !n.fitsFigure(group, start, figure) {
		return 0
	}
	copy(group.fields[start:], figure)
	for ; start < end; start += 2 {
		if weight++; n.isEverOnWall(group, start, c) {
			weight -= 0.6
		}
	}
	return weight
}

// isEverOnWall reports whether the point at the index start of group is on a # in some test case.
func (n *fieldNamer) isEverOnWall(group *recordGroup, start int, c convention) bool {
	grid, gridIndex := n.findGrid()
	if gridIndex < 0 || grid.cells != characterCells {
		return false
	}
	for caseIndex, record := range group.iterateRecords() {
		row, column := record[start]-c.base, record[start+1]-c.base
		if c.isColumnFirst {
			row, column = column, row
		}
		if []rune(n.cases[caseIndex].getLines(gridIndex)[row].Trimmed)[column] == '#' {
			return true
		}
	}
	return false
}

// markFigures marks and names the figures that fit under c, and returns their weight as evidence.
func (n *fieldNamer) markFigures(c convention) (weight float64) {
	for i := range n.groups {
		group := &n.groups[i]
		switch {
		case group.values == nil:
		case n.isList(group):
			weight += n.markListFigure(group, c)
		default:
			weight += n.markPoints(group, c)
		}
		n.nameFigures(group, c)
	}
	return weight
}

func (n *fieldNamer) nameFigures(group *recordGroup, c convention) {
	start := slices.IndexFunc(group.fields, model.Field.IsGeometric)
	if start < 0 {
		return
	}
	fields := group.fields[start:]
	if end := slices.IndexFunc(fields, func(field model.Field) bool { return !field.IsGeometric() }); end >= 0 {
		fields = fields[:end]
	}
	names, length := pointNames, 2
	switch {
	case !fields[0].IsCoordinate() || fields[0].Edge != model.NoEdge:
		names, length = rectangleNames, 4
	case n.isList(group) && len(fields) > 2:
		names = listCornerNames
	case n.isList(group):
		names = listPointNames
	}
	for figure := range slices.Chunk(fields, length) {
		name := n.takeName(names)
		for i := range figure {
			figure[i].Name = name
		}
		if length == 2 {
			n.assume(i18n.T("%s is always on the board, so it is taken for a position that counts from %d.", formatFields(figure), c.base))
		} else {
			n.assume(i18n.T("%s is always on the board, so it is taken for a rectangle that counts from %d.", formatFields(figure), c.base))
		}
	}
}

// listFigureReadings returns a copy of n with its figures marked for each convention under which they have nearly the
// greatest weight, the likeliest first. Each has the extraCost of its convention.
func (n *fieldNamer) listFigureReadings() (marked []*fieldNamer) {
	const tolerance = 0.5
	for rank, c := range conventions {
		if c.base == 1 && n.sides.scale.rows.IsSet() { // a side of n+1 is for the coordinates 0 to n
			continue
		}
		next := n.clone()
		next.figureWeight = next.markFigures(c)
		next.extraCost += 0.1 * float64(rank)
		marked = append(marked, next)
	}
	bestWeight := 0.0
	for _, next := range marked {
		bestWeight = max(bestWeight, next.figureWeight)
	}
	marked = slices.DeleteFunc(marked, func(next *fieldNamer) bool { return next.figureWeight < bestWeight-tolerance })
	for _, next := range marked[1:] {
		next.extraCost += 1.5 - marked[0].extraCost + n.extraCost
	}
	marked[0].extraCost = n.extraCost
	return marked
}
