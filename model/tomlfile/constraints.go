package tomlfile

import (
	"strings"

	"boardlab/model"
	"boardlab/model/constraint"
)

// constraintsKey holds the constraint expressions, in [problem] and in a [[group]]. constraintsFormat is the first format with it.
const (
	constraintsKey    = "constraints"
	constraintsFormat = 3
)

func decodeConstraints(t *table, kind *model.Kind) (set model.ConstraintSet) {
	if t.has(constraintsKey) {
		t.Scan(constraintsKey, func(source []byte) (err error) {
			set, err = constraint.Parse(string(source), kind)
			return err
		})
	}
	return set
}

func appendConstraints(out []byte, set model.ConstraintSet) []byte {
	return appendText(out, constraintsKey, strings.TrimLeft(model.GetConstraintSource(set), "\n"))
}

// hasOnlyConstraints reports whether [problem] has no key of an input format, so that a built-in kind can have it.
func hasOnlyConstraints(top *table) (hasOnly bool) {
	top.within("problem", func(t *table) { hasOnly = len(t.entries) == 1 && t.has(constraintsKey) })
	return hasOnly
}
