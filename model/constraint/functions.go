package constraint

import (
	"slices"
	"strings"

	"boardlab/model"
	"boardlab/model/i18n"
)

func quoteString(text string) string {
	return `"` + strings.NewReplacer(`\`, `\\`, `"`, `\"`).Replace(text) + `"`
}

// parseCall parses the arguments of the function name, without the parentheses.
func (p *parser) parseCall(name token) *node {
	switch name.text {
	case "abs":
		return newOperation(opAbs, p.parseInteger())
	case "min":
		return p.parseExtreme(opMin)
	case "max":
		return p.parseExtreme(opMax)
	case "len":
		return p.parseWordLength()
	case "total":
		return p.parseTotal(name)
	case "distinct":
		return p.parseDistinct()
	case "count":
		return p.parseSymbolCall(name, countTerm)
	case "border":
		return p.parseSymbolCall(name, borderTerm)
	case "connected":
		return p.parseSymbolCall(name, connectedTerm)
	case "reachable":
		return p.parseReachable(name)
	}
	return p.fail(name, i18n.Errorf("unknown function %q; the functions are %s", name.text,
		i18n.List([]string{"abs", "border", "connected", "count", "distinct", "len", "max", "min", "reachable", "total"})))
}

func (p *parser) parseExtreme(op operator) *node {
	result := p.parseInteger()
	p.expect(",")
	for hasMore := true; hasMore; hasMore = p.accept(",") {
		result = newOperation(op, result, p.parseInteger())
	}
	return result
}

func (p *parser) parseWordLength() *node {
	at := p.next()
	word := p.set.names[at.text]
	if at.kind != nameToken || word == nil || word.kind != wordTerm {
		return p.fail(at, i18n.Errorf("expected the name of a word"))
	}
	p.checkComparable(at, word)
	return newTermNode(p.set.intern(term{kind: wordLengthTerm, text: "len(" + at.text + ")", scope: word.scope, members: []*term{word}}))
}

// parseCaseInteger parses an integer that has one value in each case.
func (p *parser) parseCaseInteger() *node {
	start := p.peek()
	operand := p.parseInteger()
	for _, t := range operand.listTerms() {
		if t.scope != nil || t.dependsOnTest() {
			return p.fail(start, i18n.Errorf("expected a number that has one value in each case, which %s is not", strings.TrimSuffix(t.text, "()")))
		}
	}
	return operand
}

func (p *parser) parseTotal(name token) *node {
	if p.set.cases == nil {
		return p.fail(name, i18n.Errorf("%s is only for an input that holds several cases", name.text))
	}
	operand := p.parseCaseInteger()
	return newTermNode(p.set.intern(term{kind: totalTerm, text: "total(" + operand.String() + ")", operand: operand}))
}

// parseSymbols parses a string of symbols: characters or, where cells are tokens, words.
func (p *parser) parseSymbols() (symbols []int, text string) {
	at, kind := p.next(), p.set.kind
	tokens := strings.Split(at.text, "")
	if kind.InputFormat.Tokens {
		tokens = strings.Fields(at.text)
	}
	if p.set.grid == nil {
		p.fail(at, i18n.Errorf("%s has no grid of symbols", kind.GetDisplayName()))
	} else if at.kind != stringToken || len(tokens) == 0 {
		p.fail(at, i18n.Errorf("expected symbols in quotes, such as \"#\""))
	}
	for i := 0; i < len(tokens) && p.err == nil; i++ {
		piece, err := kind.ParseSymbol(tokens[i])
		if err != nil {
			p.fail(at, err)
		} else if !slices.Contains(symbols, piece) {
			symbols = append(symbols, piece)
		}
	}
	return symbols, quoteString(at.text)
}

func (p *parser) parseSymbolCall(name token, kind termKind) *node {
	t := term{kind: kind}
	t.layer, t.text = p.parseGridName()
	text := p.parseCells(&t)
	t.text = name.text + "(" + t.text + text + ")"
	switch {
	case t.layer != nil && kind == countTerm:
		t.kind = layerCountTerm
	case t.layer == nil && kind != countTerm:
		p.checkSingleGrid(name)
	case kind == countTerm && len(t.symbols) == 1:
		t.limit = p.set.findCountLimit(t.symbols[0])
	}
	return newTermNode(p.set.intern(t))
}

func (p *parser) checkSingleGrid(name token) {
	if p.set.isStacked() {
		p.fail(name, i18n.Errorf("%s is only for a single grid, and not for a stack of them", name.text))
	}
}

func (s *Set) findCountLimit(piece int) *model.Constraint {
	return s.findLimit(func(limit *model.Constraint) bool { return limit.Counts && limit.Piece == piece })
}

func (p *parser) parseEndpoint() (result endpoint) {
	at := p.peek()
	if named := p.set.findPoint(at.text); named != nil && (at.kind == nameToken || len(at.text) > 1) {
		return endpoint{text: p.next().text, point: named}
	}
	if at.kind != nameToken {
		result.symbols, result.text = p.parseSymbols()
		return result
	}
	if p.next(); at.text != "cell" || !p.accept("(") {
		p.fail(at, i18n.Errorf("expected symbols in quotes, the name of a point, or cell(row, column)"))
	}
	result.row = p.parseCaseInteger()
	p.expect(",")
	result.col = p.parseCaseInteger()
	p.expect(")")
	result.text = "cell(" + result.row.String() + ", " + result.col.String() + ")"
	return result
}

func (p *parser) parseReachable(name token) *node {
	t := term{kind: reachableTerm}
	if t.layer, t.text = p.parseGridName(); t.layer == nil {
		p.checkSingleGrid(name)
	}
	t.from = p.parseEndpoint()
	p.expect(",")
	t.to = p.parseEndpoint()
	p.expect(",")
	text := p.parseCells(&t)
	t.text = "reachable(" + t.text + t.from.text + ", " + t.to.text + ", " + text + ")"
	return newTermNode(p.set.intern(t))
}

// findMembers returns the terms that name stands for in distinct: a point, a field, the grid, or a list by its key or count.
func (s *Set) findMembers(name string) []*term {
	if named := s.findPoint(name); named != nil {
		return []*term{named.row, named.col}
	}
	if t := s.names[name]; t != nil && t.scope != nil {
		return []*term{t}
	}
	for _, list := range s.lists {
		if list.list.Key == name || list.length.text == name {
			return list.fields
		}
		if rectangle := slices.DeleteFunc(slices.Clone(list.fields), func(t *term) bool { return t.field.Name != name }); len(rectangle) > 0 {
			return rectangle
		}
	}
	return nil
}

// parseDistinct parses the grid, a list, fields of one list, or named points.
func (p *parser) parseDistinct() *node {
	var names []string
	var members []*term
	start := p.peek()
	for hasMore := true; hasMore; hasMore = p.accept(",") {
		at := p.next()
		name := at.text
		for p.accept("-") { // the key of a list
			name += "-" + p.next().text
		}
		found := p.set.findMembers(name)
		if at.kind != nameToken || found == nil || members != nil && found[0].scope != members[0].scope {
			return p.fail(at, i18n.Errorf("expected grid, the count of a list, fields of one list, or named points"))
		}
		for _, member := range found {
			if p.checkComparable(at, member); member.kind == cellTerm {
				p.checkSingleGrid(at)
			} else if member.field.Tag != slices.Concat(members, found)[0].field.Tag {
				p.fail(at, i18n.Errorf("one condition cannot compare %s with a field of another list or type of record", member.text))
			}
		}
		names, members = append(names, name), append(members, found...)
	}
	if members[0].scope != nil {
		return newTermNode(p.set.intern(term{kind: distinctTerm, text: "distinct(" + strings.Join(names, ", ") + ")", members: members}))
	}
	const maxPointCount = 8
	if len(names) < 2 || len(names) > maxPointCount {
		return p.fail(start, i18n.Errorf("expected from 2 to %d named points", maxPointCount))
	}
	var result *node
	for i, name := range names {
		for _, earlier := range names[:i] {
			differs := newOperation(opNot, newPointEquality(p.set.findPoint(earlier), p.set.findPoint(name)))
			if result != nil {
				differs = newOperation(opAnd, result, differs)
			}
			result = differs
		}
	}
	return result
}
