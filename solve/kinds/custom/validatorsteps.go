package custom

import (
	"fmt"
	"slices"
	"strings"

	"boardlab/model"
	"boardlab/model/schema"
)

// steps returns the C++ that reads one board.
func (p *problem) steps() (steps []string) {
	defineSides := func(isSource func(name string) bool) {
		for axis, name := range []string{model.RowsKey, model.ColsKey} {
			if side := p.Sides[axis]; side.IsSet() && isSource(side.Field) {
				steps = append(steps, fmt.Sprintf("define_side(%s, %s);", model.CString(name), formatLength(side)))
			}
			if side := p.Sides[axis]; side.IsSet() && isSource(side.Field) && axis == 1 && side == p.Sides[0] {
				steps = append(steps, fmt.Sprintf("define_side(%s, %s);", model.CString(schema.SizeField), formatLength(side)))
			}
		}
	}
	defineSides(func(name string) bool { return name == "" })
	for index, element := range p.Elements {
		steps = append(steps, p.formatElementStep(element, index))
		defineSides(func(name string) bool {
			return slices.ContainsFunc(element.Fields, func(f model.Field) bool { return f.Name == name })
		})
	}
	return steps
}

func formatLength(length schema.Length) string {
	return fmt.Sprintf("evaluate(%s, %d, %d)", model.CString(length.Field), length.Factor, length.Offset)
}

func (p *problem) formatElementStep(element schema.Element, index int) string {
	count := fmt.Sprintf("length(%s, %d)", model.CString(element.CountField), element.CountOffset)
	switch {
	case element.IsGrid():
		return formatGridStep(element, count)
	case element.Kind == schema.BlankElement && index == 0 && !p.HasCaseCount:
		return "if (at > 0 || any_spacing) read_blank_line();"
	case element.Kind == schema.BlankElement:
		return "read_blank_line();"
	case element.IsInline:
		return fmt.Sprintf("if (long long n = %s) { begin_line(); while (n-- > 0) { %s if (n) read_separator(); } end_line(); } else read_blank_line();",
			count, formatFieldCalls(element.Fields, true))
	}
	line, hasMore := "begin_line(); "+formatFieldCalls(element.Fields, element.IsList()), "has_more_lines()"
	if element.Tags != nil {
		line = "begin_line(); std::string tag = remember_word(" + model.CString(element.Fields[0].Name) + ", word()); "
		for _, tag := range element.Tags {
			calls := formatFieldCalls(element.ListFieldsOfTag(tag), true)
			if calls != "" {
				calls = "read_separator(); " + calls
			}
			line += fmt.Sprintf("if (tag == %s) { %s } else ", model.CString(tag), calls)
		}
		line += `refuse("expected the type of a record");`
	}
	switch {
	case element.IsTextLine():
		line, hasMore = "read_text_line();", "has_more_text()"
	case element.EndsInText():
		line += " read_trailing_text();"
	default:
		line += " end_line();"
	}
	if element.UntilEnd {
		return fmt.Sprintf("while (%s) { %s }", hasMore, line)
	}
	if element.IsList() {
		return fmt.Sprintf("for (long long i = %s; i > 0; i--) { %s }", count, line)
	}
	return line
}

// formatFieldCalls returns the C++ that reads fields, except a text field, and checks their rectangles.
func formatFieldCalls(fields []model.Field, isInList bool) string {
	var calls []string
	for _, f := range fields {
		switch name := model.CString(f.Name); f.Type {
		case model.IntegerField:
			calls = append(calls, "field("+name+");")
		case model.WordField:
			calls = append(calls, "remember_word("+name+", word());")
		case model.RealField:
			calls = append(calls, `require(is_decimal(remember_word(`+name+`, word())), "expected a decimal number");`)
		case model.MovesField:
			calls = append(calls, fmt.Sprintf("read_moves(%s, %s, %s);", name, model.CString(f.Letters), model.CString(f.LengthField)))
		case model.HeightField, model.WidthField:
			calls = append(calls, fmt.Sprintf("read_extent(%s, %s, %d);", name, model.CString(f.String()), f.Type-model.HeightField))
		case model.RowField, model.ColumnField:
			fullName := model.CString(strings.TrimSuffix(f.String(), "0"))
			call := fmt.Sprintf("position(%s, %s, %d, %d, %t);", name, fullName, f.Type-model.RowField, f.Base, !isInList)
			if f.Edge != model.NoEdge {
				call = fmt.Sprintf("rectangles[%s][%d][%d] = %s", name, f.Type-model.RowField, f.Edge-model.MinEdge, call)
			}
			calls = append(calls, call)
		}
	}
	text := strings.Join(calls, " read_separator(); ")
	if slices.ContainsFunc(fields, func(f model.Field) bool { return f.Edge != model.NoEdge }) {
		text += " check_rectangles();"
	}
	return text
}

func formatGridStep(grid schema.Element, count string) string {
	rows, columns := `values["rows"]`, `values["cols"]`
	if grid.Sides[0].IsSet() {
		rows, columns = formatLength(grid.Sides[0]), formatLength(grid.Sides[1])
	}
	step := fmt.Sprintf("layer(%s, %s, %s, %d);", model.CString(grid.Name), rows, columns, grid.CellWidth)
	if first := fmt.Sprintf("grid(%d, %d);", grid.FixedRowCount, grid.CellWidth); grid.Name == "" && grid.IsStack {
		step = "if (i == 0) " + first + " else " + step
	} else if grid.Name == "" {
		return first
	}
	if grid.BlankBefore {
		step = "read_blank_line(); " + step
	}
	if grid.BlankAfter {
		step += " read_blank_line();"
	}
	if grid.IsStack {
		return fmt.Sprintf("for (long long i = 0, n = count_layers(%s); i < n; i++) { %s }", count, step)
	}
	return step
}
