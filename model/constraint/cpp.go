package constraint

import (
	_ "embed"
	"fmt"
	"slices"
	"strings"

	"boardlab/model"
)

//go:embed validator.cpp.tmpl
var validatorTemplate string

// FormatValidator returns the C++ that records a test as a validator reads it, and defines check_constraints(). sets has
// the problem's constraints and then those of each group; any may be nil.
func FormatValidator(sets []model.ConstraintSet) string {
	var facts struct {
		Groups    map[int][]string
		UsesCells bool
	}
	facts.Groups = map[int][]string{}
	for group, set := range sets {
		if s := Of(set); s != nil && s.rules != nil {
			facts.Groups[group] = s.formatChecks()
			facts.UsesCells = facts.UsesCells || slices.ContainsFunc(s.usedTerms, func(t *term) bool { return t.symbols != nil || t.kind == cellTerm })
		}
	}
	return model.ExecuteTemplate(validatorTemplate, facts)
}

// formatChecks returns the statements that check the case c. The term with index N is the variable tN.
func (s *Set) formatChecks() (lines []string) {
	for _, t := range s.usedTerms {
		switch {
		case t.kind == wordTerm || t.kind == lengthTerm || t.kind == cellTerm:
		case t.scope != nil && t.members != nil:
			lines = append(lines, fmt.Sprintf("const auto &t%d = c.words[%s];", t.index, model.CString(t.members[0].text)))
		case t.scope != nil:
			lines = append(lines, fmt.Sprintf("const auto &t%d = c.numbers[%s];", t.index, model.CString(t.text)))
		case t.kind == totalTerm:
			lines = append(lines, fmt.Sprintf("static const Integer t%d = total([](Case &c) { %sreturn %s; });",
				t.index, strings.Join(s.formatDeclarations(t.listInputs()), ""), t.operand.formatCpp()))
		default:
			lines = append(lines, s.formatDeclarations([]*term{t})...)
		}
	}
	for _, r := range s.rules {
		check := fmt.Sprintf("require_in_case(c, %s, %s);", r.root.formatCpp(), model.CString(r.root.String()))
		if r.scope != nil && r.scope.list == nil {
			check = "for (Integer cell : c.cells) if (is_numeric(cell)) " + check
		} else if r.scope != nil {
			check = fmt.Sprintf("for (size_t i = 0; i < t%d.size(); i++) %s", r.item.index, check)
		}
		lines = append(lines, check)
	}
	return lines
}

// formatDeclarations defines terms, which are in no scope. The cast keeps a compiler from warning of one that is unused.
func (s *Set) formatDeclarations(terms []*term) (lines []string) {
	for _, t := range terms {
		lines = append(lines, fmt.Sprintf("const Integer t%d = %s; (void)t%[1]d; ", t.index, s.formatTermValue(t)))
	}
	return lines
}

func (s *Set) formatTermValue(t *term) string {
	// frame is the grid that the ends of a path are located in.
	cells, frame, symbols := "c", "c", s.formatSymbols(t.symbols)
	if t.readsListedCells() {
		cells = fmt.Sprintf("mark_cells(c, %s, %d)", s.formatEndpoint(endpoint{point: t.layer.point}, frame), MaxListedArea)
		symbols = fmt.Sprintf("Symbols{%d}", t.symbols[0])
	} else if t.layer != nil {
		cells = "c.layers[" + model.CString(t.layer.name) + "]"
		frame = cells
	}
	switch t.kind {
	case casesTerm:
		return "cases.size()"
	case wordLengthTerm, wordEqualsTerm, decimalTerm:
		return t.formatWordValue(fmt.Sprintf("c.words[%s].back()", model.CString(t.members[0].text)))
	case countTerm, layerCountTerm:
		return fmt.Sprintf("count_cells(%s, %s)", cells, symbols)
	case borderTerm:
		return fmt.Sprintf("has_border(%s, %s)", cells, symbols)
	case connectedTerm:
		return fmt.Sprintf("is_connected(%s, %s)", cells, symbols)
	case reachableTerm:
		return fmt.Sprintf("is_reachable(%s, %s, %s, %s)", cells, s.formatEndpoint(t.from, frame), s.formatEndpoint(t.to, frame), symbols)
	case distinctTerm:
		var columns []string
		for _, member := range t.members {
			switch name := model.CString(member.text); member.kind {
			case cellTerm:
				columns = append(columns, "c.cells")
			case wordTerm:
				columns = append(columns, "encode(c.words["+name+"])")
			default:
				columns = append(columns, "c.numbers["+name+"]")
			}
		}
		return "are_distinct(Columns{" + strings.Join(columns, ", ") + "})"
	}
	return fmt.Sprintf("c.numbers[%s].back()", model.CString(t.text))
}

func (t *term) formatWordValue(word string) string {
	if t.kind == wordLengthTerm {
		return "count_characters(" + word + ")"
	}
	if t.kind == decimalTerm {
		var links []string
		for _, b := range t.bounds {
			links = append(links, fmt.Sprintf("compare_decimals(%s, %s) %s 0", word, model.CString(b.formatValue()), comparisonTexts[b.comparison]))
		}
		return "(" + strings.Join(links, " && ") + ")"
	}
	return "(" + word + " == " + model.CString(t.literal) + ")"
}

func (s *Set) formatSymbols(symbols []int) string {
	var literals []string
	for _, piece := range symbols {
		literals = append(literals, "encode_cell("+model.CString(s.kind.GetSymbol(piece).Token)+")")
	}
	return "Symbols{" + strings.Join(literals, ", ") + "}"
}

func (s *Set) formatEndpoint(end endpoint, frame string) string {
	switch {
	case end.row != nil:
		return fmt.Sprintf("Cells{locate(%s, %s, %s)}", frame, end.row.formatCpp(), end.col.formatCpp())
	case end.point != nil:
		row, col := end.point.row, end.point.col
		return fmt.Sprintf("list_points(c, %s, %s, %d, %s, %d)", frame, model.CString(row.text), row.field.Base, model.CString(col.text), col.field.Base)
	}
	return fmt.Sprintf("list_cells(%s, %s)", frame, s.formatSymbols(end.symbols))
}

func (n *node) formatCpp() string {
	var operands []string
	for _, operand := range n.operands {
		operands = append(operands, operand.formatCpp())
	}
	switch t := n.term; {
	case n.op == opConstant:
		return fmt.Sprintf("%dLL", n.value)
	case n.op == opTerm && t.kind == cellTerm:
		return "cell"
	case n.op == opTerm && t.scope != nil && t.members != nil:
		return t.formatWordValue(fmt.Sprintf("t%d[i]", t.index))
	case n.op == opTerm && t.scope != nil:
		return fmt.Sprintf("t%d[i]", t.index)
	case n.op == opTerm:
		return fmt.Sprintf("t%d", t.index)
	case n.op == opAnd || n.op == opOr:
		return "(" + strings.Join(operands, " "+operators[n.op].text+" ") + ")"
	case n.op == opChain:
		var links []string
		for i, c := range n.comparisons {
			links = append(links, operands[i]+" "+comparisonTexts[c]+" "+operands[i+1])
		}
		return "(" + strings.Join(links, " && ") + ")"
	}
	return operators[n.op].cppFunction + "(" + strings.Join(operands, ", ") + ")"
}
