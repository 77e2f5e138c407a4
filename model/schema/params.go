package schema

import (
	"slices"
	"strconv"
	"strings"

	"boardlab/model"
	"boardlab/model/cells"
	"boardlab/model/geom"
	"boardlab/model/i18n"
)

// declareParams sets Params from Elements.
func (l *Layout) declareParams() {
	l.declareDerivations()
	for _, element := range l.Elements {
		if element.IsList() {
			l.Params = append(l.Params, newListParam(element))
			continue
		}
		if element.HasLayersParam() { // NewFormat adds the conversions, which need a GridCodec
			l.Params = append(l.Params, &model.Param{Key: element.GetKey(), Label: i18n.Plain(element.GetKey()), Type: model.LayersValue})
		}
		for _, field := range element.Fields {
			if !l.IsDerived(field.Name) && !field.IsCoordinate() {
				l.Params = append(l.Params, newScalarParam(field))
			}
		}
	}
	l.paramsByKey = map[string]*model.Param{}
	for _, param := range l.Params {
		l.paramsByKey[param.Key] = param
	}
}

func newScalarParam(field model.Field) *model.Param {
	if field.Type == model.IntegerField {
		return &model.Param{Key: field.Name, Label: i18n.Plain(field.Name), Range: IntegerRange, Default: 1, Open: true}
	}
	return &model.Param{
		Key: field.Name, Label: i18n.Plain(field.Name), Type: model.StringValue, DefaultText: getDefaultText(field),
		KeepsWhitespace: field.Type == model.TextField,
		Parse:           func(text string) (string, error) { return parseString(text, field) },
	}
}

func getDefaultText(field model.Field) string {
	if field.Type == model.MovesField {
		return string(field.Letters[geom.Right])
	}
	return "1"
}

// parseString parses text, as a user types it, as the value of a string field.
func parseString(text string, field model.Field) (string, error) {
	if field.Type == model.TextField && text == "" {
		return "", nil
	}
	lines := SplitLines(text, false)
	if field.Type == model.TextField && len(lines) == 0 {
		lines = splitAllLines(text)
	}
	if len(lines) != 1 {
		return "", i18n.Errorf("%s must be one line, and not empty", field.Name)
	}
	values := make([]model.FieldValue, 1)
	if err := parseFields(lines[0], []model.Field{field}, values); err != nil {
		return "", err
	}
	return values[0].Text, nil
}

func newListParam(list Element) *model.Param {
	defaultRecords := buildDefaultRecords(list)
	return &model.Param{
		Key: list.GetKey(), Label: i18n.Plain(list.FormatFields()), Type: model.ListValue, KeepsWhitespace: list.EndsInText(),
		DefaultRecords: defaultRecords, DefaultText: defaultRecords.String(),
		ParseRecords: func(text string) (*model.Records, error) { return parseRecords(text, list) },
		Parse: func(text string) (string, error) {
			records, err := parseRecords(text, list)
			if err != nil {
				return "", err
			}
			return records.String(), nil
		},
	}
}

// buildDefaultRecords returns one default record, or as many as a list of fixed length has.
func buildDefaultRecords(list Element) *model.Records {
	length := 1
	if list.CountField == "" && !list.UntilEnd {
		length = list.CountOffset
	}
	return model.NewRecordsBuilder(list.Fields, 0).Build().Splice(0, 0, slices.Repeat([][]model.FieldValue{list.NewDefaultRecord()}, length)...)
}

// NewDefaultRecord returns a record of the list's first type, with its figures on the top left cell and 1 in every other field.
func (e Element) NewDefaultRecord() []model.FieldValue {
	record := slices.Repeat([]model.FieldValue{{Integer: 1, Text: "1"}}, len(e.Fields))
	for _, figure := range model.ListFigures(e.Fields) {
		figure.SetEnds(e.Fields, record, geom.TopLeft, geom.TopLeft)
	}
	if e.Tags != nil {
		record[0].Text = e.Tags[0]
	}
	return record
}

// parseRecords parses text as the lines of list. A blank line is skipped, unless it can be a record.
func parseRecords(text string, list Element) (*model.Records, error) {
	var lines []Line
	if list.IsTextLine() {
		lines = splitAllLines(text)
	} else {
		lines = SplitLines(text, false)
	}
	if list.IsInline {
		lines = splitWords(lines...)
	}
	builder, record := model.NewRecordsBuilder(list.Fields, len(lines)), make([]model.FieldValue, len(list.Fields))
	for _, line := range lines {
		if err := list.parseRecord(line, record); err != nil {
			return nil, err
		}
		builder.Append(record)
	}
	return builder.Build(), nil
}

// GetRecords returns the records of list on board.
func (l *Layout) GetRecords(board *model.Board, list Element) *model.Records {
	return board.Values.GetRecords(l.paramsByKey[list.GetKey()])
}

// FormatField returns the value on board of a field outside the lists, as an input has it.
func (l *Layout) FormatField(board *model.Board, field model.Field) string {
	if field.IsCoordinate() {
		point := cells.ListNamedPoints(board.Content)[slices.Index(l.ListPointNames(), field.Name)]
		if field.Type == model.RowField {
			return strconv.Itoa(field.FromBoardCoordinate(point.Row))
		}
		return strconv.Itoa(field.FromBoardCoordinate(point.Col))
	}
	if l.IsDerived(field.Name) {
		return strconv.Itoa(l.GetCount(board, field.Name))
	}
	return board.Values.Text(l.paramsByKey[field.Name])
}

// HasBlankTextLine reports whether board has a text field that fills a line and is blank. A list that runs to the end of
// the input is ignored, since a blank line there shifts no other element.
func (l *Layout) HasBlankTextLine(board *model.Board) bool {
	return slices.ContainsFunc(l.Elements, func(element Element) bool {
		if !element.IsTextLine() || element.UntilEnd {
			return false
		}
		if !element.IsList() {
			return strings.TrimSpace(l.FormatField(board, element.Fields[0])) == ""
		}
		records := l.GetRecords(board, element)
		for i := range records.Len() {
			if strings.TrimSpace(records.GetString(i, 0)) == "" {
				return true
			}
		}
		return false
	})
}
