package schema

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"boardlab/model"
	"boardlab/model/geom"
	"boardlab/model/i18n"
)

// The limits on an input format.
const (
	maxElements        = 40
	maxFields          = 60
	maxFieldNameLength = 24
	maxTags            = 20
	maxCellWidth       = 16
	maxLengthFactor    = 100
	maxSourceBytes     = 64 << 10
)

// fieldsBySuffix has the type and base that each suffix of a field's name selects.
var fieldsBySuffix = map[string]model.Field{
	"":      {Type: model.IntegerField},
	":word": {Type: model.WordField},
	":line": {Type: model.TextField},
	":real": {Type: model.RealField},
	".row":  {Type: model.RowField, Base: 1},
	".col":  {Type: model.ColumnField, Base: 1},
	".row0": {Type: model.RowField},
	".col0": {Type: model.ColumnField},

	".top":     {Type: model.RowField, Edge: model.MinEdge, Base: 1},
	".left":    {Type: model.ColumnField, Edge: model.MinEdge, Base: 1},
	".bottom":  {Type: model.RowField, Edge: model.MaxEdge, Base: 1},
	".right":   {Type: model.ColumnField, Edge: model.MaxEdge, Base: 1},
	".top0":    {Type: model.RowField, Edge: model.MinEdge},
	".left0":   {Type: model.ColumnField, Edge: model.MinEdge},
	".bottom0": {Type: model.RowField, Edge: model.MaxEdge},
	".right0":  {Type: model.ColumnField, Edge: model.MaxEdge},
	".height":  {Type: model.HeightField},
	".width":   {Type: model.WidthField},
}

type layoutParser struct {
	Layout
	reservedNames []string
	fieldCount    int
}

// ParseLayout parses the text of an input format. No field may be named by a keyword or by one of reservedNames. The
// error is a model.LineError.
func ParseLayout(source string, reservedNames []string) (*Layout, error) {
	if len(source) > maxSourceBytes {
		return nil, model.AtLine(1, i18n.Errorf("the input format is longer than the limit of %d bytes", maxSourceBytes))
	}
	parser := &layoutParser{}
	parser.reservedNames = slices.Concat(reservedNames, []string{GridKeyword, boardsKeyword, blankKeyword, untilKeyword})
	lineNumber := 0
	for line := range strings.Lines(source) {
		lineNumber++
		if strings.TrimSpace(line) == "" {
			continue
		}
		if err := parser.parseLine(line); err != nil {
			return nil, model.AtLine(lineNumber, err)
		}
	}
	if err := parser.checkComplete(); err != nil {
		return nil, model.AtLine(max(lineNumber, 1), err)
	}
	parser.declareParams()
	return &parser.Layout, nil
}

func (p *layoutParser) parseLine(line string) error {
	lower, words := strings.ToLower(strings.TrimSpace(line)), strings.Fields(line)
	isUntil := strings.EqualFold(words[0], untilKeyword)
	switch {
	case p.Repeats || len(p.Elements) > 0 && p.Elements[len(p.Elements)-1].UntilEnd:
		return i18n.Errorf("nothing can follow the line before this one")
	case len(p.Elements) == maxElements:
		return i18n.Errorf("more lines than the limit of %d", maxElements)
	case lower == boardsKeyword && (p.Elements != nil || p.HasCaseCount), isUntil && (p.HasCaseCount || len(words) == 1):
		return i18n.Errorf("for several boards in one input, either begin with the line boards, or end with a line like until 0 0 or until end")
	case lower == boardsKeyword:
		p.HasCaseCount = true
	case isUntil:
		p.Repeats = true
		if terminator := strings.Join(words[1:], " "); terminator != endKeyword {
			p.Terminator = terminator
		}
	case gridPattern.MatchString(lower):
		return p.parseGrid(gridPattern.FindStringSubmatch(lower))
	case sidePattern.MatchString(lower):
		return p.parseSide(sidePattern.FindStringSubmatch(lower))
	case lower == blankKeyword:
		p.Elements = append(p.Elements, Element{Kind: BlankElement})
	default:
		return p.parseFieldLine(line)
	}
	return nil
}

// inlineListPattern matches a list on one line, such as a[n] or a:real[cols].
var inlineListPattern = regexp.MustCompile(`^\s*(\w+(?::word|:real)?)\s*\[([^\[\]]+)\]\s*$`)

// parseFieldLine parses a LineElement such as "rows cols", or a ListElement such as "q * a b" or "a[n]".
func (p *layoutParser) parseFieldLine(line string) error {
	element := Element{Kind: LineElement}
	count, fields, isList := strings.Cut(line, "*")
	inline := inlineListPattern.FindStringSubmatch(strings.ToLower(line))
	if inline != nil {
		count, fields, isList = inline[2], inline[1], true
	}
	if isList && !strings.Contains(count, "(") { // a star between parentheses is the letter of a move
		list, err := p.parseListCount(count)
		if err != nil {
			return err
		}
		element, line = list, fields
		element.IsInline = inline != nil
	}
	if element.IsInline && element.UntilEnd {
		return i18n.Errorf("write the number of values between the brackets, like a[n]")
	}
	p.IsExtended = p.IsExtended || element.IsInline
	p.Elements = append(p.Elements, element)
	added := &p.Elements[len(p.Elements)-1]
	if element.IsList() && strings.Contains(line, "=") {
		return p.parseVariants(added, line)
	}
	if err := p.parseFields(added, strings.Fields(line), ""); err != nil {
		return err
	}
	if added.Fields == nil {
		return i18n.Errorf("after the star, name what each line of the list holds, like q * a b")
	}
	if added.IsList() {
		return checkFigures(added.Fields)
	}
	return nil
}

// parseFields appends a field with the given tag to element for each of words.
func (p *layoutParser) parseFields(element *Element, words []string, tag string) error {
	for _, word := range words {
		field, err := p.parseField(word, *element)
		if err != nil {
			return err
		}
		field.Tag = tag
		element.Fields = append(element.Fields, field)
		p.fieldCount++
		p.IsExtended = p.IsExtended || field.Type > model.ColumnField || field.Edge != model.NoEdge
	}
	return nil
}

// parseVariants parses the record types of list, such as "op=1 a b | op=2 c".
func (p *layoutParser) parseVariants(list *Element, line string) error {
	p.IsExtended = true
	for variant := range strings.SplitSeq(line, "|") {
		first, rest := cutWord(variant)
		name, tag, _ := strings.Cut(first, "=")
		if list.Fields == nil && tag != "" {
			if err := p.parseFields(list, []string{name}, ""); err != nil {
				return err
			}
		}
		if tag == "" || !strings.EqualFold(name, list.Fields[0].Name) || slices.Contains(list.Tags, tag) {
			return i18n.Errorf("begin each record type with the same name and a value of its own, like q * op=1 a b | op=2 c")
		}
		if len(list.Tags) == maxTags {
			return i18n.Errorf("more record types than the limit of %d", maxTags)
		}
		list.Fields[0].Type, list.Tags = model.TagField, append(list.Tags, tag)
		if err := p.parseFields(list, strings.Fields(rest), tag); err != nil {
			return err
		}
		if list.EndsInText() {
			return i18n.Errorf("a list with record types cannot have a :line field")
		}
		if err := checkFigures(list.ListFieldsOfTag(tag)); err != nil {
			return err
		}
	}
	return nil
}

// parseListCount returns a list without fields for count, which is empty, a number, a name, or a name and an offset.
func (p *layoutParser) parseListCount(count string) (Element, error) {
	count = strings.ToLower(strings.Join(strings.Fields(count), ""))
	list := Element{Kind: ListElement, CountField: count, UntilEnd: count == ""}
	var offsetErr error
	if signIndex := strings.IndexAny(count, "+-"); signIndex > 0 {
		list.CountField = count[:signIndex]
		list.CountOffset, offsetErr = strconv.Atoi(count[signIndex:])
	} else if length, err := strconv.Atoi(count); err == nil && length >= 0 {
		list.CountField, list.CountOffset = "", length
	}
	if offsetErr != nil || !p.isDeclared(list.CountField) || list.CountOffset > model.MaxBoards || list.CountOffset < -model.MaxBoards {
		return list, i18n.Errorf("%q does not count the list; write a number, or a name from a line above, like q or q-1", count)
	}
	if list.UntilEnd && p.HasCaseCount {
		return list, i18n.Errorf("where an input holds several boards, a list needs a count")
	}
	return list, nil
}

// isDeclared reports whether name is empty, or an integer whose value is known at this line.
func (p *layoutParser) isDeclared(name string) bool {
	isDefined := name == model.RowsKey && p.Sides[0].IsSet() || name == model.ColsKey && p.Sides[1].IsSet() ||
		name == SizeField && p.Sides[0].IsSet() && p.Sides[0] == p.Sides[1]
	return name == "" || isDefined || IsSizeField(name) && p.HasGrid() ||
		slices.Contains(p.ListScalarFields(), model.Field{Name: name, Type: model.IntegerField})
}

// movesPattern matches the suffix of a string of moves, with its letters and the name of its length.
var movesPattern = regexp.MustCompile(`^(?i::moves)(?:\(([!-~]*)\))?(?:\[(\w+)\])?$`)

// parseMoves returns the unnamed field for a match of movesPattern.
func (p *layoutParser) parseMoves(match []string, element Element) (model.Field, error) {
	field := model.Field{Type: model.MovesField, Letters: cmp.Or(match[1], geom.DirectionLetters), LengthField: strings.ToLower(match[2])}
	switch distinctCount := len(slices.Compact(slices.Sorted(slices.Values([]byte(field.Letters))))); {
	case distinctCount < len(geom.Directions) || distinctCount != len(field.Letters):
		return field, i18n.Errorf("give a different letter for each of up, down, left and right, like path:moves(NSWE)")
	case element.IsList():
		return field, i18n.Errorf("a list cannot have a :moves field; use :word")
	case !p.isDeclared(field.LengthField):
		return field, i18n.Errorf("%q is not the name of a number above", field.LengthField)
	}
	return field, nil
}

// parseField parses word as the next field of element.
func (p *layoutParser) parseField(word string, element Element) (model.Field, error) {
	suffix := strings.TrimLeftFunc(word, func(r rune) bool { return strings.ContainsRune(nameCharacters, unicode.ToLower(r)) })
	name := strings.ToLower(strings.TrimSuffix(word, suffix))
	field, isKnownSuffix := fieldsBySuffix[strings.ToLower(suffix)]
	if match := movesPattern.FindStringSubmatch(suffix); match != nil {
		moves, err := p.parseMoves(match, element)
		if err != nil {
			return moves, err
		}
		field, isKnownSuffix = moves, true
	}
	field.Name = name
	isDuplicate := func(other model.Field) bool { // only the parts of a point or a rectangle share a name
		return other.Name == name && (other.Type == field.Type && other.Edge == field.Edge || !other.IsGeometric() || !field.IsGeometric())
	}
	isTaken := func(e Element) bool {
		isOtherLine := len(e.Fields) > 0 && (len(element.Fields) == 0 || &e.Fields[0] != &element.Fields[0])
		isSplitFigure := isOtherLine && (e.IsList() || element.IsList()) && slices.ContainsFunc(e.Fields, func(f model.Field) bool { return f.Name == name })
		return e.Name == name || isSplitFigure || slices.ContainsFunc(e.Fields, isDuplicate)
	}
	switch {
	case !isKnownSuffix || !isValidName(name):
		return field, i18n.Errorf("%q is not a field; write a name such as k, or k:word, k:line, start.row or start.col", i18n.Shortened(word, 30))
	case slices.Contains(p.reservedNames, name), IsSizeField(name) && (field.Type != model.IntegerField || element.IsList()):
		return field, i18n.Errorf("%s means something else here; choose another name", name)
	case slices.ContainsFunc(p.Elements, isTaken):
		return field, i18n.Errorf("%s is named twice", name)
	case field.IsGeometric() && !field.IsCoordinate() && !element.IsList(), field.Edge != model.NoEdge && !element.IsList():
		return field, i18n.Errorf("a rectangle must be in a list; for a single one, begin the line with 1 *")
	case element.EndsInText():
		return field, i18n.Errorf("nothing can follow %v, which takes the rest of its line", element.Fields[len(element.Fields)-1])
	case p.fieldCount == maxFields:
		return field, i18n.Errorf("more fields than the limit of %d", maxFields)
	}
	return field, nil
}

const nameCharacters = "abcdefghijklmnopqrstuvwxyz0123456789_"

func isValidName(name string) bool {
	return name != "" && name[0] >= 'a' && len(name) <= maxFieldNameLength && strings.Trim(name, nameCharacters) == ""
}

// checkFigures returns an error if a point or a rectangle in fields lacks a part, or has one too many.
func checkFigures(fields []model.Field) error {
	for _, field := range fields {
		if !field.IsGeometric() {
			continue
		}
		parts := map[string]bool{}
		for _, other := range fields {
			if other.Name == field.Name {
				other.Name, other.Base = "", 1
				parts[other.String()] = true
			}
		}
		isPoint := len(parts) == 2 && parts[".row"] && parts[".col"]
		isRectangle := len(parts) == 4 && parts[".top"] && parts[".left"] && parts[".bottom"] != parts[".height"] && parts[".right"] != parts[".width"]
		if !isPoint && (parts[".row"] || parts[".col"]) {
			return i18n.Errorf("a position needs both %s.row and %s.col", field.Name, field.Name)
		}
		if !isPoint && !isRectangle {
			return i18n.Errorf("the rectangle %s needs .top, .left, .bottom or .height, and .right or .width", field.Name)
		}
	}
	return nil
}

func (p *layoutParser) checkComplete() error {
	if !p.HasGrid() && (!p.GetSide(0).IsSet() || !p.GetSide(1).IsSet() || p.ListScalarFields() == nil && !p.hasCountedList()) {
		return i18n.Errorf("one line must be the word grid, or else the input must give rows and cols")
	}
	p.IsExtended = p.IsExtended || !p.HasGrid()
	for axis, side := range p.Sides {
		if side.IsSet() && (p.HasScalarField(SizeField) || p.HasScalarField(sideFields[axis])) {
			return i18n.Errorf("%s is named twice", sideFields[axis])
		}
	}
	if p.HasScalarField(SizeField) && (p.HasScalarField(model.RowsKey) || p.HasScalarField(model.ColsKey)) {
		return i18n.Errorf("size is both sides of a square, and takes the place of rows and cols")
	}
	return checkFigures(p.ListScalarFields())
}

// hasCountedList reports whether a list has a constant, positive length, so that a test case cannot be empty.
func (p *layoutParser) hasCountedList() bool {
	return slices.ContainsFunc(p.Elements, func(e Element) bool { return e.IsList() && e.CountField == "" && e.CountOffset > 0 })
}
