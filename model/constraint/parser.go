package constraint

import (
	"slices"

	"boardlab/model/i18n"
)

// parser parses one line by recursive descent, and resolves its names as it goes. After its first error it reads nothing more.
type parser struct {
	set    *Set
	tokens []token
	err    error
	// callDepth is the number of enclosing argument lists. Outside them, a comma joins conditions or names.
	callDepth int
}

func (p *parser) peek() token { return p.tokens[0] }

func (p *parser) next() token {
	current := p.tokens[0]
	if current.kind != endToken {
		p.tokens = p.tokens[1:]
	}
	return current
}

func (t token) isOperator(text string) bool { return t.kind == operatorToken && t.text == text }

func (p *parser) accept(operatorText string) bool {
	found := p.peek().isOperator(operatorText)
	if found {
		p.next()
	}
	return found
}

func (p *parser) expect(operatorText string) {
	if !p.accept(operatorText) {
		p.fail(p.peek(), i18n.Errorf("expected %q", operatorText))
	}
}

// fail records err at the column of at, skips the rest of the line, and returns a placeholder.
func (p *parser) fail(at token, err error) *node {
	if p.err == nil {
		p.err = &ColumnError{at.column, err}
	}
	p.tokens = p.tokens[len(p.tokens)-1:]
	return newConstant(1)
}

func (p *parser) checkBoolean(start token, n *node) *node {
	if !n.isBoolean() {
		return p.fail(start, i18n.Errorf("expected a condition, such as k <= 10, and not a number"))
	}
	return n
}

func (p *parser) checkInteger(start token, n *node) *node {
	if n.isBoolean() {
		return p.fail(start, i18n.Errorf("expected a number, and not a condition"))
	}
	return n
}

func (p *parser) parseInteger() *node { return p.checkInteger(p.peek(), p.parseSum()) }

// parseLine returns the conditions of a line, which commas separate.
func (p *parser) parseLine() (conditions []*node) {
	for hasMore := true; hasMore; hasMore = p.accept(",") {
		start := p.peek()
		condition := p.parseOr()
		if next := p.peek(); next.kind != endToken && !next.isOperator(",") {
			p.fail(next, i18n.Errorf("expected an operator or the end of the line"))
		}
		conditions = append(conditions, p.checkBoolean(start, condition))
	}
	return conditions
}

// parseBinary parses a left-associative sequence of operands, each of which check must accept if there is an operator.
func (p *parser) parseBinary(parseOperand func() *node, check func(token, *node) *node, candidates ...operator) *node {
	start := p.peek()
	left := parseOperand()
	for {
		at := p.peek()
		index := slices.IndexFunc(candidates, func(op operator) bool { return at.isOperator(operators[op].text) })
		if index < 0 {
			return left
		}
		p.next()
		left = p.newCheckedOperation(at, candidates[index], check(start, left), check(p.peek(), parseOperand()))
	}
}

// newCheckedOperation refuses an operation that is undefined whatever the input is.
func (p *parser) newCheckedOperation(at token, op operator, left, right *node) *node {
	result := newOperation(op, left, right)
	if right.listTerms() != nil {
		return result
	}
	rightValue, _ := right.evaluate(nil)
	switch {
	case (op == opDivide || op == opModulo) && rightValue == 0:
		return p.fail(at, i18n.Errorf("division by zero"))
	case op == opPower && rightValue < 0:
		return p.fail(at, i18n.Errorf("the exponent is negative"))
	case left.listTerms() != nil:
		return result
	}
	if _, isDefined := result.evaluate(nil); !isDefined {
		return p.fail(at, i18n.Errorf("%s does not fit in 64 bits", result.String()))
	}
	return result
}

func (p *parser) parseOr() *node { return p.parseBinary(p.parseAnd, p.checkBoolean, opOr) }

func (p *parser) parseAnd() *node { return p.parseBinary(p.parseNot, p.checkBoolean, opAnd) }

func (p *parser) parseNot() *node {
	if p.accept("!") {
		return newOperation(opNot, p.checkBoolean(p.peek(), p.parseNot()))
	}
	return p.parseChain()
}

func (p *parser) acceptComparison() (c comparison, found bool) {
	index := slices.IndexFunc(comparisonTexts[:], p.peek().isOperator)
	if index < 0 {
		return 0, false
	}
	p.next()
	return comparison(index), true
}

// parseChain parses comparisons such as 1 <= a <= b. One operand may be several names, as in 1 <= rows, cols <= 10, if it
// is the first or follows a constant. Any other comma ends the chain, as in r1 <= r2, c1 <= c2.
func (p *parser) parseChain() *node {
	if decimal := p.parseDecimalChain(); decimal != nil {
		return decimal
	}
	chain, start := &node{op: opChain}, p.peek()
	var group []*node
	groupIndex := 0
	for {
		at := p.peek()
		operand := p.parseSum()
		index := len(chain.operands)
		canGroup := p.callDepth == 0 && group == nil && at.kind == nameToken && operand.op == opTerm && !operand.isBoolean() &&
			(index == 0 || index == 1 && chain.operands[0].listTerms() == nil)
		for canGroup && p.peek().isOperator(",") && p.tokens[1].kind == nameToken && !p.tokens[2].isOperator("(") {
			p.next()
			group, groupIndex = append(group, p.checkInteger(p.peek(), p.parsePrimary())), index
		}
		c, hasMore := p.acceptComparison()
		if index == 0 && !hasMore && group != nil {
			return p.checkBoolean(start, operand)
		} else if index == 0 && !hasMore {
			return operand
		}
		chain.operands = append(chain.operands, p.checkInteger(at, operand))
		if !hasMore {
			break
		}
		chain.comparisons = append(chain.comparisons, c)
	}
	result := chain
	for _, name := range group {
		other := *chain
		other.operands = slices.Clone(chain.operands)
		other.operands[groupIndex] = name
		result = newOperation(opAnd, result, &other)
	}
	size := 0
	if result.visit(func(*node) { size++ }); size > MaxLineLength { // nested groups would multiply it
		return p.fail(start, i18n.Errorf("the expression is too long"))
	}
	return result
}

func (p *parser) parseSum() *node {
	return p.parseBinary(p.parseProduct, p.checkInteger, opAdd, opSubtract)
}

func (p *parser) parseProduct() *node {
	return p.parseBinary(p.parseSigned, p.checkInteger, opMultiply, opDivide, opModulo)
}

func (p *parser) parseSigned() *node {
	if p.accept("-") {
		return newOperation(opNegate, p.checkInteger(p.peek(), p.parseSigned()))
	}
	start := p.peek()
	base := p.parsePrimary()
	if at := p.peek(); p.accept("^") {
		return p.newCheckedOperation(at, opPower, p.checkInteger(start, base), p.checkInteger(p.peek(), p.parseSigned()))
	}
	return base
}

func (p *parser) parsePrimary() *node {
	switch at := p.next(); {
	case at.kind == numberToken:
		return &node{value: at.number, text: at.text}
	case at.kind == decimalToken:
		return p.fail(at, i18n.Errorf("%s is not an integer; multiply both sides to clear the fraction", at.text))
	case at.kind == nameToken && p.accept("("):
		p.callDepth++
		call := p.parseCall(at)
		p.callDepth--
		p.expect(")")
		return call
	case at.kind == nameToken:
		return p.parseName(at)
	case at.isOperator("("):
		inner := p.parseOr()
		p.expect(")")
		return inner
	default:
		return p.fail(at, i18n.Errorf("expected a number, a name or a function"))
	}
}
