package custom

import (
	"cmp"
	_ "embed"
	"fmt"
	"slices"
	"strings"

	"boardlab/model"
	"boardlab/model/geom"
	"boardlab/model/i18n"
	"boardlab/model/schema"
)

//go:embed validator.cpp.tmpl
var validator string

func (p *problem) packaging(language i18n.Language, _ string) model.Packaging {
	source, _ := p.buildValidator(nil)
	return model.Packaging{Statement: p.inputSection(language), Quantities: p.nameConstraints(), Validator: source, FitValidator: p.buildValidator}
}

// buildValidator implements model.Packaging.FitValidator. The validator demands canonical spacing unless a test has
// a verbatim input.
func (p *problem) buildValidator(tests []*model.TestCase) (source, warning string) {
	anySpacing, skipsBeforeText := false, false
	for _, test := range tests {
		if verbatim, found := p.kind.GetVerbatim(test.Boards); found {
			scanned, err := p.Scan([]byte(verbatim))
			anySpacing, skipsBeforeText = true, skipsBeforeText || err == nil && scanned.SkipsBlankBeforeText
		}
	}
	for _, test := range tests {
		if skipsBeforeText && slices.ContainsFunc(test.Boards, p.HasBlankTextLine) {
			warning = i18n.T("the generated validator may reject %s: it has an empty line of text, and another test has a stray blank line there", test.GetName())
			break
		}
	}
	var pieces []string
	for number, piece := range p.listed {
		key := ""
		if number < mostCounted {
			key = p.keyOf(number)
		}
		pieces = append(pieces, fmt.Sprintf("{%s, {%s, %t}}", model.CString(piece.Token), model.CString(key), p.isWall(number)))
	}
	return model.ExecuteTemplate(validator, struct {
		Pieces, Steps                                    []string
		LastLine                                         string
		Tokens, BlankIsPiece, IsCounted, Repeats, Square bool
		AnySpacing, SkipsBeforeText                      bool
		HasGrid, HasReals, GridEndsAtBlank               bool
		Most, MaxSide, MaxLayers                         int
	}{
		pieces, p.steps(), model.CString(p.Terminator), p.Tokens, p.syntax.SpaceIsCell, p.HasCaseCount, p.Repeats, p.kind.Square,
		anySpacing, skipsBeforeText, p.HasGrid(), p.hasReals, p.EndsGridAtBlank(), model.MaxBoards, p.GetMaxSide(), model.MaxLayers,
	}), warning
}

// inputSection puts the description into words.
func (p *problem) inputSection(language i18n.Language) string {
	opening := i18n.N("The input has, in this order:")
	switch {
	case p.HasCaseCount:
		opening = i18n.N("The first line has the number of cases. Each case has, in this order:")
	case p.Repeats && p.Terminator == "":
		opening = i18n.N("Cases follow each other to the end of the input. Each case has, in this order:")
	case p.Repeats:
		opening = i18n.N("Cases follow each other up to the line `%s`, which is not one. Each case has, in this order:", p.Terminator)
	}
	var text strings.Builder
	text.WriteString("## " + i18n.N("Input").In(language) + "\n\n" + opening.In(language) + "\n\n")
	for _, element := range p.Elements {
		text.WriteString("- " + p.inWords(element).In(language) + "\n")
	}
	for _, note := range p.listShapeNotes() {
		text.WriteString("\n" + note.In(language) + "\n")
	}
	if slices.ContainsFunc(p.Elements, func(element schema.Element) bool {
		return slices.ContainsFunc(element.Fields, model.Field.IsCoordinate)
	}) {
		text.WriteString("\n" + i18n.N("Rows and columns are counted from the top left: from 0 where a name ends in 0, and otherwise from 1.").In(language) + "\n")
	}
	if !p.HasGrid() {
		return text.String()
	}
	tokens := tokensOf(p.InputFormat)
	if p.Tokens {
		tokens = slices.DeleteFunc(tokens, schema.IsInteger)
	}
	cells := i18n.N("A cell is one character, which is one of these:")
	switch firstGrid := p.Elements[slices.IndexFunc(p.Elements, schema.Element.IsGrid)]; {
	case p.hasReals && len(tokens) == 0:
		return text.String() + "\n" + i18n.N("The cells are decimal numbers, with a space between them.").In(language) + "\n"
	case firstGrid.CellWidth > 0 && len(tokens) == 0:
		return text.String()
	case firstGrid.CellWidth > 0:
		cells = i18n.N("Each cell is an integer, or one of these:")
	case p.Tokens && len(tokens) == 0:
		return text.String() + "\n" + i18n.N("The cells are integers, with a space between them.").In(language) + "\n"
	case p.Tokens:
		cells = i18n.N("The cells have a space between them. Each is an integer, or one of these:")
	case p.syntax.SpaceIsCell:
		cells = i18n.N("A cell is one character, which is a space or one of these:")
	}
	return text.String() + "\n" + cells.In(language) + "\n\n" + model.FormatCodeBlock("", strings.Join(strings.Fields(strings.Join(tokens, " ")), " "))
}

func (p *problem) inWords(element schema.Element) i18n.Phrase {
	fields, count := formatFieldNames(element.Fields), cmp.Or(element.CountField, fmt.Sprint(element.CountOffset))
	if element.CountField != "" && element.CountOffset != 0 {
		count += fmt.Sprintf("%+d", element.CountOffset)
	}
	if element.Tags != nil {
		var variants []string
		for _, tag := range element.Tags {
			variants = append(variants, strings.TrimSpace(model.FormatCodeSpan(tag)+" "+formatFieldNames(element.ListFieldsOfTag(tag))))
		}
		fields = strings.Join(variants, " / ")
	}
	switch {
	case element.IsGrid():
		return p.describeGrid(element, count)
	case element.IsInline:
		return i18n.N("a line with `%s` values of %s", count, fields)
	case element.Tags != nil && !element.UntilEnd:
		return i18n.N("`%s` lines, each in one of these forms: %s", count, fields)
	case element.Kind == schema.BlankElement:
		return i18n.N("an empty line")
	case element.UntilEnd:
		return i18n.N("any number of lines, each with %s", fields)
	case element.IsList():
		return i18n.N("`%s` lines, each with %s", count, fields)
	}
	return i18n.N("a line with %s", fields)
}

func formatFieldNames(fields []model.Field) string {
	var names []string
	for _, f := range fields {
		name, _, _ := strings.Cut(f.String(), ":")
		names = append(names, "`"+name+"`")
	}
	return strings.Join(names, " ")
}

// describeGrid puts a GridElement into words. count is that of its grids.
func (p *problem) describeGrid(grid schema.Element, count string) i18n.Phrase {
	rows, columns := cmp.Or(grid.Sides[0], p.GetSide(0)), cmp.Or(grid.Sides[1], p.GetSide(1))
	subject, form := i18n.N("the grid"), i18n.N("a line for each row")
	if grid.IsStack && (grid.BlankAfter || grid.BlankBefore) {
		subject = i18n.N("`%s` grids with empty lines between them", count)
	} else if grid.IsStack {
		subject = i18n.N("`%s` grids", count)
	} else if grid.Name != "" {
		subject = i18n.N("the grid `%s`", grid.Name)
	}
	if rows.IsSet() && columns.IsSet() {
		form = i18n.N("`%v` lines of `%v` cells", rows, columns)
	}
	if grid.CellWidth > 0 {
		return i18n.N("%v, as %v; a cell is %d {character|characters}, with nothing between two cells", subject, form, grid.CellWidth)
	}
	return i18n.N("%v, as %v", subject, form)
}

// listShapeNotes returns a sentence for the size of a board without a grid, and for each string of moves.
func (p *problem) listShapeNotes() (notes []i18n.Phrase) {
	if !p.HasGrid() {
		notes = append(notes, i18n.N("The board has `%v` rows and `%v` columns.", p.GetSide(0), p.GetSide(1)))
	}
	for _, field := range p.ListScalarFields() {
		if letters := strings.Split(field.Letters, ""); field.Type == model.MovesField {
			notes = append(notes, i18n.N("`%s` is a string of moves: %s is up, %s is down, %s is left and %s is right.",
				field.Name, model.FormatCodeSpan(letters[geom.Up]), model.FormatCodeSpan(letters[geom.Down]),
				model.FormatCodeSpan(letters[geom.Left]), model.FormatCodeSpan(letters[geom.Right])))
		}
		if field.LengthField != "" {
			notes = append(notes, i18n.N("Its length is `%s`.", field.LengthField))
		}
	}
	return notes
}
