package schema

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"boardlab/model"
	"boardlab/model/i18n"
)

var (
	// gridPattern matches a line with a grid. Its groups are the count, blank, :real, and the remaining words.
	gridPattern = regexp.MustCompile(`^(?:([^*]+)\*\s*(blank\s+)?)?grid(:real)?(\s.*)?$`)
	// sidePattern matches a line such as rows = n+1.
	sidePattern = regexp.MustCompile(`^(rows|cols|size)\s*=(.*)$`)
	// lengthPattern matches a Length that has a field. Its groups are the factor, the name and the offset.
	lengthPattern = regexp.MustCompile(`^(?:(\d{1,3})\*?)?([a-z]\w*)([+-]\d{1,5})?$`)
)

// parseLength parses a number, or a declared name with an optional factor and offset.
func (p *layoutParser) parseLength(text string) (Length, error) {
	text = strings.Join(strings.Fields(text), "")
	if constant, err := strconv.Atoi(text); err == nil && constant > 0 && constant <= model.MaxBlankSide {
		return Length{Offset: constant}, nil
	}
	if match := lengthPattern.FindStringSubmatch(text); match != nil && p.isDeclared(match[2]) {
		length := Length{Field: match[2], Factor: 1}
		if match[1] != "" {
			length.Factor, _ = strconv.Atoi(match[1]) // the pattern has checked it
		}
		length.Offset, _ = strconv.Atoi(match[3]) // 0 if it is absent
		if length.Factor >= 1 && length.Factor <= maxLengthFactor {
			return length, nil
		}
	}
	return Length{}, i18n.Errorf("%q is not a length; write a number, or a name from a line above, like n, n+1 or 2n+1", i18n.Shortened(text, 30))
}

// parseSide parses a match of sidePattern.
func (p *layoutParser) parseSide(match []string) error {
	length, err := p.parseLength(match[2])
	if err != nil {
		return err
	}
	if p.HasGrid() || IsSizeField(length.Field) {
		return i18n.Errorf("define %s above the grid, and from a name other than rows, cols and size", match[1])
	}
	for axis, name := range sideFields {
		if match[1] != name && match[1] != SizeField {
			continue
		}
		if p.Sides[axis].IsSet() {
			return i18n.Errorf("%s is named twice", name)
		}
		p.Sides[axis] = length
	}
	p.IsExtended = true
	return nil
}

// parseGrid parses a match of gridPattern.
func (p *layoutParser) parseGrid(match []string) error {
	grid := Element{Kind: GridElement, IsStack: match[1] != "", BlankBefore: match[2] != "", HasReals: match[3] != ""}
	if grid.IsStack {
		list, err := p.parseListCount(match[1])
		if err != nil {
			return err
		}
		if list.CountField == "" && (list.CountOffset < 1 || list.CountOffset > model.MaxLayers) {
			return i18n.Errorf("the number of grids must be from %d to %d", 1, model.MaxLayers)
		}
		grid.CountField, grid.CountOffset = list.CountField, list.CountOffset
	}
	var arguments []string
	for word := range strings.FieldsSeq(match[4]) {
		if width, isWidth := strings.CutPrefix(word, "width="); isWidth {
			if grid.CellWidth, _ = strconv.Atoi(width); grid.CellWidth < 1 || grid.CellWidth > maxCellWidth {
				return i18n.Errorf("%s must be from %d to %d", "width", 1, maxCellWidth)
			}
		} else if word == blankKeyword && grid.IsStack {
			grid.BlankAfter = true
		} else {
			arguments = append(arguments, word)
		}
	}
	parseArguments := p.parseFirstGrid
	if p.HasGrid() {
		parseArguments = p.parseFurtherGrid
	}
	if err := parseArguments(&grid, arguments); err != nil {
		return err
	}
	p.IsExtended = p.IsExtended || grid.HasLayersParam() || grid.CellWidth > 0 || grid.HasReals
	p.Elements = append(p.Elements, grid)
	return nil
}

func (p *layoutParser) parseFirstGrid(grid *Element, arguments []string) error {
	if len(arguments) == 0 {
		return nil
	}
	rowCount, err := strconv.Atoi(strings.Join(arguments, " "))
	if err != nil || rowCount < 1 || rowCount > model.MaxGridCells || p.GetSide(0).IsSet() {
		return i18n.Errorf("after grid comes only its number of rows, where the input does not give that")
	}
	grid.FixedRowCount = rowCount
	return nil
}

func (p *layoutParser) parseFurtherGrid(grid *Element, arguments []string) (err error) {
	if len(arguments) != 1 && len(arguments) != 3 || !isValidName(arguments[0]) {
		return i18n.Errorf("a further grid needs a name, and then its rows and columns unless they are the board's, like grid second or grid pattern h w")
	}
	grid.Name = arguments[0]
	isTaken := func(e Element) bool {
		return e.Name == grid.Name || slices.ContainsFunc(e.Fields, func(f model.Field) bool { return f.Name == grid.Name })
	}
	if slices.Contains(p.reservedNames, grid.Name) || IsSizeField(grid.Name) {
		return i18n.Errorf("%s means something else here; choose another name", grid.Name)
	}
	if slices.ContainsFunc(p.Elements, isTaken) {
		return i18n.Errorf("%s is named twice", grid.Name)
	}
	for axis, argument := range arguments[1:] {
		if grid.Sides[axis], err = p.parseLength(argument); err != nil {
			return err
		}
	}
	return nil
}
