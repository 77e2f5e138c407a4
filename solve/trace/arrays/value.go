package arrays

import (
	"math"
	"strings"

	"boardlab/model/i18n"
	"boardlab/solve/trace/recording"
)

// readScalar returns a value that has no elements. The caller sets the Bits of an Opaque one.
func readScalar(value recording.Value) Scalar {
	switch kind := value.Kind(); kind {
	case recording.Integer, recording.Boolean, recording.Character:
		return Scalar{value.Integer(), kind}
	case recording.Real:
		return Scalar{int64(math.Float64bits(value.Float())), kind}
	default:
		return Scalar{Kind: kind}
	}
}

// maxFieldCount is the length of the longest record, or sequence within a record, that is read as a unit.
const maxFieldCount = 6

func isSmallRecord(value recording.Value) bool {
	return (value.Kind() == recording.Record || value.Kind() == recording.Sequence) && value.Len() <= maxFieldCount
}

// AppendIntegers appends an integer, or those in a small record and in the records within it.
func AppendIntegers(integers []int64, value recording.Value) []int64 {
	return appendIntegers(integers, value, 2)
}

func appendIntegers(integers []int64, value recording.Value, depth int) []int64 {
	if value.Kind() == recording.Integer {
		return append(integers, value.Integer())
	}
	if depth > 0 && isSmallRecord(value) {
		for i := range value.Len() {
			integers = appendIntegers(integers, value.Element(i), depth-1)
		}
	}
	return integers
}

// Format returns a scalar, a short string or a small record as text. isSmall is false for anything else.
func Format(value recording.Value) (text string, isSmall bool) { return format(value, 2) }

func format(value recording.Value, depth int) (text string, isSmall bool) {
	const maxTextLength = 16
	var parts []string
	switch kind := value.Kind(); {
	case kind == recording.Opaque:
		return i18n.Shortened(value.Text(), maxTextLength), true
	case !kind.HasElements():
		return formatScalar(readScalar(value)), kind != recording.Unset
	case kind == recording.String && value.Len() <= maxTextLength:
		for i := range value.Len() {
			parts = append(parts, string(rune(value.Element(i).Integer())))
		}
		return `"` + strings.Join(parts, "") + `"`, true
	case depth == 0 || !isSmallRecord(value) || value.Len() == 0:
		return "", false
	}
	for i := range value.Len() {
		part, isSmall := format(value.Element(i), depth-1)
		if !isSmall {
			return "", false
		}
		parts = append(parts, part)
	}
	return "(" + strings.Join(parts, ",") + ")", true
}
