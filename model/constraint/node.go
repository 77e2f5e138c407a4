package constraint

import (
	"math"
	"math/bits"
	"slices"
	"strconv"
	"strings"

	"boardlab/model"
)

type operator uint8

// The operators. A boolean is the integer 0 or 1.
const (
	opConstant operator = iota
	opTerm
	opOr
	opAnd
	opNot
	opChain
	opAdd
	opSubtract
	opMultiply
	opDivide
	opModulo
	opNegate
	opPower
	opAbs
	opMin
	opMax
	// opWidth is the number of values that its term can have. Only implicit rules use it.
	opWidth
)

// The precedences, from the loosest.
const (
	orPrecedence = iota
	andPrecedence
	notPrecedence
	chainPrecedence
	sumPrecedence
	productPrecedence
	negatePrecedence
	powerPrecedence
	atomPrecedence
)

// operators has, by operator, its spelling in a constraint, its function in the C++ validator, and its precedence.
var operators = [...]struct {
	text, cppFunction string
	precedence        int
}{
	opConstant: {"", "", atomPrecedence}, opTerm: {"", "", atomPrecedence}, opWidth: {"", "", atomPrecedence},
	opOr: {"||", "", orPrecedence}, opAnd: {"&&", "", andPrecedence}, opNot: {"!", "!", notPrecedence}, opChain: {"", "", chainPrecedence},
	opAdd: {"+", "add", sumPrecedence}, opSubtract: {"-", "subtract", sumPrecedence},
	opMultiply: {"*", "multiply", productPrecedence}, opDivide: {"/", "divide", productPrecedence}, opModulo: {"%", "modulo", productPrecedence},
	opNegate: {"-", "-", negatePrecedence}, opPower: {"^", "power", powerPrecedence},
	opAbs: {"abs", "std::llabs", atomPrecedence}, opMin: {"min", "std::min<Integer>", atomPrecedence}, opMax: {"max", "std::max<Integer>", atomPrecedence},
}

// comparison is the set of the outcomes of comparing two integers for which it holds.
type comparison uint8

const (
	less comparison = 1 << iota
	equal
	greater
)

var comparisonTexts = [...]string{less: "<", equal: "==", greater: ">", less | equal: "<=", greater | equal: ">=", less | greater: "!="}

// node is an immutable expression tree.
type node struct {
	op       operator
	operands []*node
	// comparisons has, for opChain, the comparison between each operand and the next.
	comparisons []comparison
	value       int
	term        *term
	// text is a constant or a name as it was written.
	text string
}

func newConstant(value int) *node { return &node{value: value, text: strconv.Itoa(value)} }

func newTermNode(t *term) *node { return &node{op: opTerm, term: t, text: t.text} }

func newOperation(op operator, operands ...*node) *node { return &node{op: op, operands: operands} }

func newComparison(left *node, c comparison, right *node) *node {
	return &node{op: opChain, operands: []*node{left, right}, comparisons: []comparison{c}}
}

func (n *node) isBoolean() bool {
	return n.op == opOr || n.op == opAnd || n.op == opNot || n.op == opChain || n.op == opTerm && n.term.isBoolean()
}

// visit calls visitor for n and all its descendants.
func (n *node) visit(visitor func(*node)) {
	visitor(n)
	for _, operand := range n.operands {
		operand.visit(visitor)
	}
}

// listTerms returns the terms of n without duplicates. It does not look inside a term.
func (n *node) listTerms() (terms []*term) {
	n.visit(func(descendant *node) {
		if descendant.op == opTerm && !slices.Contains(terms, descendant.term) {
			terms = append(terms, descendant.term)
		}
	})
	return terms
}

// needsParentheses reports whether the operand at index must be in parentheses when n is written.
func (n *node) needsParentheses(index int) bool {
	own, inner := operators[n.op].precedence, operators[n.operands[index].op].precedence
	switch {
	case own == atomPrecedence:
		return false
	case n.op == opNot || n.op == opNegate || n.op == opPower:
		return inner < atomPrecedence && (n.op != opNegate || inner != powerPrecedence)
	}
	return inner < own || inner == own && index > 0
}

// String returns n as a constraint spells it.
func (n *node) String() string {
	var parts []string
	for i, operand := range n.operands {
		part := operand.String()
		if n.needsParentheses(i) {
			part = "(" + part + ")"
		}
		if n.op == opChain && i > 0 {
			part = comparisonTexts[n.comparisons[i-1]] + " " + part
		}
		parts = append(parts, part)
	}
	switch text := operators[n.op].text; n.op {
	case opConstant, opTerm, opWidth:
		return n.text
	case opChain:
		return strings.Join(parts, " ")
	case opNot, opNegate:
		return text + parts[0]
	case opPower:
		return strings.Join(parts, text)
	case opAbs, opMin, opMax:
		return text + "(" + strings.Join(parts, ", ") + ")"
	default:
		return strings.Join(parts, " "+text+" ")
	}
}

// evaluate returns the value of n, given that of each term by its index. isDefined is false after an overflow, a division
// by zero or a negative exponent.
func (n *node) evaluate(values []int) (value int, isDefined bool) {
	switch n.op {
	case opConstant:
		return n.value, true
	case opTerm:
		return values[n.term.index], true
	}
	left, isDefined := n.operands[0].evaluate(values)
	switch {
	case !isDefined:
		return 0, false
	case n.op == opNot:
		return 1 - left, true
	case n.op == opNegate:
		return -left, true
	case n.op == opAbs:
		return max(left, -left), true
	case n.op == opAnd && left == 0, n.op == opOr && left == 1:
		return left, true
	case n.op == opChain:
		for i, c := range n.comparisons {
			right, isDefined := n.operands[i+1].evaluate(values)
			if !isDefined || c&compareRanges(model.Exactly(left), model.Exactly(right)) == 0 {
				return 0, isDefined
			}
			left = right
		}
		return 1, true
	}
	right, isDefined := n.operands[1].evaluate(values)
	if !isDefined {
		return 0, false
	}
	return applyOperator(n.op, left, right)
}

// holds reports whether the boolean n is defined and true.
func (n *node) holds(values []int) bool {
	value, isDefined := n.evaluate(values)
	return isDefined && value == 1
}

// applyOperator applies a binary operator to integers from -math.MaxInt to math.MaxInt. A result outside that range is
// not defined, and is returned saturated.
func applyOperator(op operator, left, right int) (result int, isDefined bool) {
	switch op {
	case opAdd:
		if right > 0 && left > math.MaxInt-right {
			return math.MaxInt, false
		} else if right < 0 && left < -math.MaxInt-right {
			return -math.MaxInt, false
		}
		return left + right, true
	case opSubtract:
		return applyOperator(opAdd, left, -right)
	case opMultiply:
		if high, low := bits.Mul64(uint64(max(left, -left)), uint64(max(right, -right))); high == 0 && low <= math.MaxInt {
			return left * right, true
		} else if (left < 0) != (right < 0) {
			return -math.MaxInt, false
		}
		return math.MaxInt, false
	case opDivide, opModulo:
		if right == 0 {
			return 0, false
		}
		quotient, remainder := left/right, left%right
		if remainder != 0 && (remainder < 0) != (right < 0) {
			quotient, remainder = quotient-1, remainder+right
		}
		if op == opDivide {
			return quotient, true
		}
		return remainder, true
	case opPower:
		return raise(left, right)
	case opMin:
		return min(left, right), true
	case opMax:
		return max(left, right), true
	}
	return right, true // opAnd or opOr, which left has not decided
}

func raise(base, exponent int) (result int, isDefined bool) {
	if exponent > 64 { // the result overflows, or depends only on the parity
		exponent = 64 + exponent%2
	}
	result, isDefined = 1, exponent >= 0
	for ; exponent > 0 && isDefined; exponent-- {
		result, isDefined = applyOperator(opMultiply, result, base)
	}
	return result, isDefined
}

// compareRanges returns the possible outcomes of comparing a number of left with one of right.
func compareRanges(left, right model.Range) (outcomes comparison) {
	if left.Min < right.Max {
		outcomes |= less
	}
	if left.Min <= right.Max && right.Min <= left.Max {
		outcomes |= equal
	}
	if left.Max > right.Min {
		outcomes |= greater
	}
	return outcomes
}
