package constraint

import (
	"math/big"
	"slices"
	"strings"

	"boardlab/model"
	"boardlab/model/i18n"
)

// bound is a comparison of a decimal field, on the left, with a constant.
type bound struct {
	comparison
	value *big.Rat
}

// formatValue returns the constant without an exponent.
func (b bound) formatValue() string {
	places, _ := b.value.FloatPrec()
	return b.value.FloatString(places)
}

// reverseComparison returns the comparison of the same operands in the other order.
func reverseComparison(c comparison) comparison {
	if (c&less == 0) == (c&greater == 0) {
		return c
	}
	return c ^ (less | greater)
}

// isWithinBounds compares exactly.
func (t *term) isWithinBounds(word string) bool {
	value, isValid := new(big.Rat).SetString(word)
	return isValid && !slices.ContainsFunc(t.bounds, func(b bound) bool { return b.comparison&[]comparison{less, equal, greater}[value.Cmp(b.value)+1] == 0 })
}

func newDecimalError(name string) error {
	return i18n.Errorf("%s is a decimal number, which can only be compared with constants, as in 0 < %s <= 0.5", name, name)
}

func (p *parser) findDecimalField(at token) *term {
	if t := p.set.names[at.text]; at.kind == nameToken && t != nil && t.field.Type == model.RealField {
		return t
	}
	return nil
}

// parseDecimalConstant parses a literal or an integer's power, with any minus sign, and returns nil if something else comes next.
func (p *parser) parseDecimalConstant() *big.Rat {
	isNegative := p.accept("-")
	at, value := p.peek(), new(big.Rat)
	if at.kind == decimalToken {
		value.SetString(strings.ReplaceAll(p.next().text, "_", ""))
	} else if at.kind != numberToken {
		return nil
	} else if constant := p.parseSigned(); constant.listTerms() == nil {
		integer, _ := constant.evaluate(nil)
		value.SetInt64(int64(integer))
	} else {
		return nil
	}
	if isNegative {
		value.Neg(value)
	}
	return value
}

// parseDecimalChain parses a decimal field with a constant on either side or both. It reads nothing and returns nil if there is none.
func (p *parser) parseDecimalChain() *node {
	ahead, t := *p, term{kind: decimalTerm}
	if p.findDecimalField(p.peek()) == nil {
		value := ahead.parseDecimalConstant()
		c, found := ahead.acceptComparison()
		if value == nil || !found || p.findDecimalField(ahead.peek()) == nil {
			return nil
		}
		t.bounds = []bound{{reverseComparison(c), value}}
		t.text = t.bounds[0].formatValue() + " " + comparisonTexts[c] + " "
	}
	*p = ahead
	at := p.next()
	field := p.findDecimalField(at)
	t.text, t.scope, t.members = t.text+at.text, field.scope, []*term{field}
	c, hasRight := p.acceptComparison()
	if hasRight {
		t.bounds = append(t.bounds, bound{c, p.parseDecimalConstant()})
	}
	if t.bounds == nil || t.bounds[len(t.bounds)-1].value == nil {
		return p.fail(at, newDecimalError(at.text))
	}
	if hasRight {
		t.text += " " + comparisonTexts[c] + " " + t.bounds[len(t.bounds)-1].formatValue()
	}
	return newTermNode(p.set.intern(t))
}

// repairDecimal returns word if it is within the bounds that rules put on field by themselves, and otherwise draws a number that is.
func (r *repairer) repairDecimal(field *term, word string) string {
	const maxExtraPlaces, stepCount = 20, 1 << 30
	merged := &term{}
	for _, candidate := range r.rules {
		if t := candidate.root.term; candidate.root.op == opTerm && t.kind == decimalTerm && t.members[0] == field {
			merged.bounds = append(merged.bounds, t.bounds...)
		}
	}
	if merged.bounds == nil || merged.isWithinBounds(word) {
		return word
	}
	var low, high *big.Rat
	for _, b := range merged.bounds {
		if b.comparison&less == 0 && (low == nil || b.value.Cmp(low) > 0) {
			low = b.value
		}
		if b.comparison&greater == 0 && (high == nil || b.value.Cmp(high) < 0) {
			high = b.value
		}
	}
	if one := big.NewRat(1, 1); low == nil && high == nil {
		low, high = new(big.Rat), one
	} else if low == nil {
		low = new(big.Rat).Sub(high, one)
	} else if high == nil {
		high = new(big.Rat).Add(low, one)
	}
	value := new(big.Rat).Sub(high, low)
	value.Add(low, value.Mul(value, big.NewRat(1+r.random.Int64N(stepCount-1), stepCount)))
	_, fraction, _ := strings.Cut(word, ".")
	for places := len(fraction); places <= len(fraction)+maxExtraPlaces; places++ {
		if drawn := value.FloatString(places); merged.isWithinBounds(drawn) && strings.Trim(drawn, "0.") != "-" {
			return drawn
		}
	}
	return word
}

// repairDecimals applies repairDecimal to every decimal field.
func (r *repairer) repairDecimals() {
	for _, t := range r.usedTerms {
		if t.field.Type == model.RealField && t.scope == nil {
			if word := r.board.Values.Text(t.param); r.repairDecimal(t, word) != word {
				r.board = r.board.WithText(t.param, r.repairDecimal(t, word))
			}
		} else if t.field.Type == model.RealField {
			records := r.board.Values.GetRecords(t.scope.list)
			r.board = r.board.WithRecords(t.scope.list, records.Map(func(index int, record []model.FieldValue) bool {
				if records.HasField(index, t.fieldIndex) {
					record[t.fieldIndex].Text = r.repairDecimal(t, record[t.fieldIndex].Text)
				}
				return true
			}))
		}
	}
}
