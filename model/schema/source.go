package schema

import (
	"fmt"
	"slices"
	"strings"

	"boardlab/model"
)

// formatSource returns the text of the input format, once every field has a name.
func (n *fieldNamer) formatSource() string {
	var lines []string
	if n.framing == countedCases {
		lines = append(lines, boardsKeyword)
	}
	for i, segment := range n.segments {
		if n.hasBlankLineBefore(i) {
			lines = append(lines, blankKeyword)
		}
		if segment.kind == GridElement {
			lines = append(lines, n.formatGrid(i))
		} else {
			lines = append(lines, n.formatRecords(i))
		}
		if n.sides.scale.rows.IsSet() && i == max(n.sides.rows.segmentIndex, n.sides.cols.segmentIndex) {
			lines = append(lines, n.formatSides()...)
		}
	}
	switch n.framing {
	case casesUntilTerminator:
		lines = append(lines, untilKeyword+" "+n.cases[0].getLastLine().collapseSpaces())
	case casesUntilEnd:
		lines = append(lines, untilKeyword+" "+endKeyword)
	}
	return strings.Join(lines, "\n") + "\n"
}

// formatSides returns the lines that define the sides of a scaled board.
func (n *fieldNamer) formatSides() []string {
	rows, cols := n.sides.scale.rows, n.sides.scale.cols
	rows.Field, cols.Field = n.getField(n.sides.rows).Name, n.getField(n.sides.cols).Name
	if rows == cols {
		return []string{fmt.Sprint(SizeField, " = ", rows)}
	}
	return []string{fmt.Sprint(model.RowsKey, " = ", rows), fmt.Sprint(model.ColsKey, " = ", cols)}
}

// hasBlankLineBefore reports whether a blank line precedes a segment in every test case, no grid has one inside it, and
// no stack accounts for it.
func (n *fieldNamer) hasBlankLineBefore(segmentIndex int) (found bool) {
	grid, gridIndex := n.findGrid()
	previousIndex := (segmentIndex + len(n.segments) - 1) % len(n.segments)
	if n.hasBlankLinesBetweenGrids(segmentIndex) || n.hasBlankLinesBetweenGrids(previousIndex) && !n.alwaysFollowsBlank(previousIndex) {
		return false
	}
	return n.alwaysFollowsBlank(segmentIndex) && (gridIndex < 0 || grid.count.isSet() || !slices.ContainsFunc(n.cases, func(match caseMatch) bool {
		return slices.ContainsFunc(match.getLines(gridIndex)[1:], func(row Line) bool { return row.followsBlank })
	}))
}

// alwaysFollowsBlank reports whether a blank line precedes a segment wherever it has lines and does not begin the input.
func (n *fieldNamer) alwaysFollowsBlank(segmentIndex int) (found bool) {
	for _, match := range n.cases {
		lines := match.ranges[segmentIndex]
		if lines.start == 0 || lines.start == lines.end {
			continue
		}
		if !match.lines[lines.start].followsBlank {
			return false
		}
		found = true
	}
	return found
}

// hasBlankLinesBetweenGrids reports whether a segment is a stack whose second grid follows a blank line.
func (n *fieldNamer) hasBlankLinesBetweenGrids(segmentIndex int) bool {
	stack := n.segments[segmentIndex]
	return stack.kind == GridElement && stack.count.isSet() && slices.ContainsFunc(n.cases, func(match caseMatch) bool {
		lines, rowCount := match.getLines(segmentIndex), match.countRows(stack, match.ranges[segmentIndex].start, n.framing)
		return len(lines) > rowCount && lines[rowCount].followsBlank
	})
}

func (n *fieldNamer) formatGrid(segmentIndex int) string {
	grid, words := n.segments[segmentIndex], []string{GridKeyword}
	if n.hasReals[segmentIndex] {
		words[0] += ":real"
	}
	if grid.fixedRowCount > 0 {
		words = append(words, fmt.Sprint(grid.fixedRowCount))
	}
	if grid.isFurther {
		words = append(words, n.takeName(gridNames))
	}
	if grid.isFurther && grid.rows != n.sides.rows {
		words = append(words, n.getField(grid.rows).Name, n.getField(grid.cols).Name)
	}
	if grid.scale.cellWidth > 0 {
		words = append(words, fmt.Sprint("width=", grid.scale.cellWidth))
	}
	if hasBlankLines := n.hasBlankLinesBetweenGrids(segmentIndex); hasBlankLines && n.alwaysFollowsBlank(segmentIndex) {
		words = slices.Insert(words, 0, blankKeyword)
	} else if hasBlankLines {
		words = append(words, blankKeyword)
	}
	if grid.count.isSet() {
		words = slices.Insert(words, 0, n.getField(grid.count).Name, "*")
	}
	return strings.Join(words, " ")
}

// formatRecords returns the line of the input format for a segment that is not a grid.
func (n *fieldNamer) formatRecords(segmentIndex int) string {
	segment, first := n.segments[segmentIndex], n.getGroup(segmentIndex)
	fields := formatFields(first.fields)
	if first.tag != "" {
		list := Element{Fields: []model.Field{{Name: n.takeName(tagNames)}}}
		for _, group := range n.groups {
			if group.segmentIndex != segmentIndex {
				continue
			}
			list.Tags = append(list.Tags, group.tag)
			for _, field := range group.fields {
				field.Tag = group.tag
				list.Fields = append(list.Fields, field)
			}
		}
		fields = list.FormatFields()
	}
	switch {
	case first.inlineCount.isSet():
		return fmt.Sprintf("%s[%s]", fields, n.getField(first.inlineCount).Name)
	case segment.untilEnd:
		return "* " + fields
	case segment.kind == ListElement:
		return fmt.Sprint(Length{n.getField(segment.count).Name, 1, segment.countOffset}, " * ", fields)
	}
	return fields
}
