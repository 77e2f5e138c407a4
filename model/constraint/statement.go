package constraint

import (
	"fmt"
	"slices"
	"strings"

	"boardlab/model"
	"boardlab/model/i18n"
)

// Notation is how a statement writes the parts of a constraint.
type Notation struct {
	Language i18n.Language
	// FormatNumber returns TeX.
	FormatNumber func(int) string
	// Quantities has, by name, the symbol or else the meaning of a name that the statement does not use as it is.
	Quantities map[string]model.Quantity
}

var comparisonSymbols = [...]string{less: "<", equal: "=", greater: ">", less | equal: `\le`, greater | equal: `\ge`, less | greater: `\ne`}

var operatorSymbols = map[operator]string{opAdd: "+", opSubtract: "-", opMultiply: `\cdot`, opModulo: `\bmod`}

// ruleWriter words one rule. A term without a name gets a letter, which definitions explains.
type ruleWriter struct {
	*Set
	Notation
	lettered    []*term
	definitions []string
}

// Describe returns Markdown for each rule: a bare formula, or a sentence that is not yet capitalised.
func (s *Set) Describe(notation Notation) (formulas, sentences []string) {
	for _, r := range s.rules {
		if r.isAreaLimit {
			continue
		}
		w := &ruleWriter{Set: s, Notation: notation}
		text := w.formatClause(r.root)
		switch {
		case w.definitions != nil:
			sentences = append(sentences, w.translate(i18n.N("%s, where %s.", text, w.join(w.definitions))))
		case r.root.op == opChain || r.root.op == opTerm && r.root.term.kind == decimalTerm:
			formulas = append(formulas, text)
		default:
			sentences = append(sentences, w.translate(i18n.N("%s.", text)))
		}
	}
	return formulas, sentences
}

func (w *ruleWriter) translate(phrase i18n.Phrase) string { return phrase.In(w.Language) }

func (w *ruleWriter) join(items []string) string {
	return strings.Join(items, w.translate(i18n.N(", ")))
}

func (w *ruleWriter) formatClause(n *node) string {
	formatOperand := func(index int) string {
		if inner := n.operands[index]; (inner.op == opAnd || inner.op == opOr) && inner.op != n.op {
			return "(" + w.formatClause(inner) + ")"
		}
		return w.formatClause(n.operands[index])
	}
	switch n.op {
	case opOr:
		return w.translate(i18n.N("%s, or %s", formatOperand(0), formatOperand(1)))
	case opAnd:
		return w.translate(i18n.N("%s and %s", formatOperand(0), formatOperand(1)))
	case opNot:
		return w.translate(i18n.N("it is not true that %s", formatOperand(0)))
	case opTerm:
		if n.term.kind == decimalTerm {
			return w.formatBounds(n.term)
		}
		return w.translate(w.locate(n.term, w.describePredicate(n.term)))
	}
	return "$" + w.formatTeX(n) + "$"
}

func (w *ruleWriter) formatSymbols(symbols []int) string {
	var spans []string
	for _, piece := range symbols {
		spans = append(spans, model.FormatCodeSpan(w.kind.GetSymbol(piece).Token))
	}
	return strings.Join(spans, w.translate(i18n.N(" or ")))
}

// formatCells returns the symbols of t, or the words for its listed cells.
func (w *ruleWriter) formatCells(t *term) string {
	switch {
	case !t.readsListedCells():
		return w.formatSymbols(t.symbols)
	case t.symbols[0] == listedPiece:
		return "$" + model.FormatSymbol(t.layer.name) + "$"
	}
	return w.translate(i18n.N("non-%s", "$"+model.FormatSymbol(t.layer.name)+"$"))
}

// locate adds to a phrase about t the name of its grid, unless that is the first.
func (w *ruleWriter) locate(t *term, phrase i18n.Phrase) i18n.Phrase {
	if t.layer == nil || t.layer.param == nil {
		return phrase
	}
	return i18n.N("%s (in the grid %s)", w.translate(phrase), "$"+model.FormatSymbol(t.layer.name)+"$")
}

func (w *ruleWriter) formatBounds(t *term) string {
	formula := model.FormatSymbol(t.members[0].text)
	for i, b := range t.bounds {
		if i+1 < len(t.bounds) {
			formula = b.formatValue() + " " + comparisonSymbols[reverseComparison(b.comparison)] + " " + formula
		} else {
			formula += " " + comparisonSymbols[b.comparison] + " " + b.formatValue()
		}
	}
	return "$" + formula + "$"
}

func (w *ruleWriter) describeEndpoint(end endpoint, isSource bool) i18n.Phrase {
	switch {
	case end.row != nil:
		return i18n.N("the cell %s", "$("+w.formatTeX(end.row)+", "+w.formatTeX(end.col)+")$")
	case end.point != nil && end.point.row.scope == nil:
		return i18n.N("the cell %s", "$"+model.FormatSymbol(end.point.name)+"$")
	}
	name := w.formatSymbols(end.symbols)
	if end.point != nil {
		name = "$" + model.FormatSymbol(end.point.name) + "$"
	}
	if isSource {
		return i18n.N("every %s cell", name)
	}
	return i18n.N("some %s cell", name)
}

func (w *ruleWriter) describePredicate(t *term) i18n.Phrase {
	switch {
	case t.kind == wordEqualsTerm:
		return i18n.N("%s is %s", "$"+model.FormatSymbol(t.members[0].text)+"$", model.FormatCodeSpan(t.literal))
	case t.kind == borderTerm:
		return i18n.N("every cell on the border is %s", w.formatCells(t))
	case t.kind == connectedTerm:
		return i18n.N("the %s cells are connected through shared sides", w.formatCells(t))
	case t.kind == reachableTerm:
		return i18n.N("from %s, %s can be reached by moving up, down, left and right through %s cells",
			w.translate(w.describeEndpoint(t.from, true)), w.translate(w.describeEndpoint(t.to, false)), w.formatCells(t))
	case t.members[0].kind == cellTerm:
		return i18n.N("all cells are distinct")
	}
	var names []string
	for _, member := range t.members {
		names = append(names, model.FormatSymbol(member.text))
	}
	if len(names) == 1 {
		return i18n.N("all %s are distinct", "$"+names[0]+"$")
	}
	return i18n.N("all %s are distinct", "$("+strings.Join(names, ", ")+")$")
}

// define returns the letter for t, and adds its definition if it is new.
func (w *ruleWriter) define(t *term, letter string, meaning i18n.Phrase) string {
	isNew := !slices.Contains(w.lettered, t)
	if isNew {
		w.lettered = append(w.lettered, t)
	}
	if earlierCount := len(slices.DeleteFunc(slices.Clone(w.lettered[:slices.Index(w.lettered, t)]), func(other *term) bool {
		return other.kind != t.kind
	})); earlierCount > 0 {
		letter += fmt.Sprintf("_{%d}", earlierCount+1)
	}
	if isNew {
		w.definitions = append(w.definitions, w.translate(i18n.N("%s is %s", "$"+letter+"$", w.translate(meaning))))
	}
	return letter
}

// formatTerm uses capital letters for what has no name, since the names of an input are in lower case.
func (w *ruleWriter) formatTerm(n *node) string {
	t := n.term
	switch quantity, isKnown := w.Quantities[t.text]; {
	case t.kind == countTerm:
		return w.define(t, "C", i18n.N("the number of %s cells", w.formatCells(t)))
	case t.kind == layerCountTerm:
		return w.define(t, "L", w.locate(t, i18n.N("the number of %s cells", w.formatCells(t))))
	case t.kind == casesTerm:
		return w.define(t, "T", i18n.N("the number of cases"))
	case t.kind == totalTerm:
		return w.define(t, "S", i18n.N("the sum of %s over all cases", "$"+w.formatTeX(t.operand)+"$"))
	case t.kind == cellTerm:
		return w.define(t, "V", i18n.N("the value of any cell"))
	case t.kind == wordLengthTerm:
		return "|" + model.FormatSymbol(t.members[0].text) + "|"
	case isKnown && quantity.Symbol != "":
		return quantity.Symbol
	case isKnown:
		return w.define(t, "N", quantity.Meaning)
	}
	return model.FormatSymbol(n.text)
}

func (w *ruleWriter) formatTeX(n *node) string {
	var parts []string
	for i, operand := range n.operands {
		part := w.formatTeX(operand)
		isPowerOfTen := n.op == opPower && i == 0 && operand.op == opConstant && strings.Contains(part, "^")
		if n.needsParentheses(i) && n.op != opDivide && (n.op != opPower || i == 0) && operand.op != opDivide || isPowerOfTen {
			part = "(" + part + ")"
		}
		if n.op == opChain && i > 0 {
			part = comparisonSymbols[n.comparisons[i-1]] + " " + part
		}
		parts = append(parts, part)
	}
	switch n.op {
	case opConstant:
		return w.FormatNumber(n.value)
	case opTerm:
		return w.formatTerm(n)
	case opChain:
		return strings.Join(parts, " ")
	case opNegate:
		return "-" + parts[0]
	case opPower:
		return parts[0] + "^{" + parts[1] + "}"
	case opDivide:
		return `\lfloor \frac{` + parts[0] + "}{" + parts[1] + `} \rfloor`
	case opAbs:
		return "|" + parts[0] + "|"
	case opMin, opMax:
		return `\` + operators[n.op].text + "(" + strings.Join(parts, ", ") + ")"
	}
	return strings.Join(parts, " "+operatorSymbols[n.op]+" ")
}
