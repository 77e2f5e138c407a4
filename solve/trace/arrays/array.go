// Package arrays extracts from a recording the history of each array, element by element, whatever container holds it.
package arrays

import (
	"cmp"
	"math"
	"slices"
	"sort"
	"strconv"

	"boardlab/solve/trace/recording"
)

// MaxRank is the most subscripts that an array can have.
const MaxRank = 3

// Index is the subscripts of an element, padded with zeros. The key of a map or a set gives one for each of its integers.
type Index [MaxRank]int32

// Scalar is the value of an element. The zero Scalar is an element that does not exist.
type Scalar struct {
	// Bits is an integer, the bits of a Real, or for an Opaque value an index into its array's texts.
	Bits int64
	Kind recording.Kind
}

// Float returns the value as a number. An Opaque one has none.
func (s Scalar) Float() float64 {
	switch s.Kind {
	case recording.Real:
		return math.Float64frombits(uint64(s.Bits))
	case recording.Opaque:
		return math.NaN()
	}
	return float64(s.Bits)
}

// Origin says how an element got a value.
type Origin uint8

// The origins.
const (
	Stored        Origin = iota // by a step that wrote only a few elements
	Copied                      // by a step that wrote many, with different values
	Filled                      // by a step that gave many the same value, or by static initialisation
	Uninitialised               // it was declared without a value
)

// Write gives an element a value.
type Write struct {
	Step, Element int32
	Value         Scalar
	Origin        Origin
}

// Read is a use of an element's value.
type Read struct{ Step, Element int32 }

// Array is the history of a variable's elements, or of one field of each.
type Array struct {
	// Name is the variable's, followed by the names of any fields.
	Name     string
	Variable recording.Variable
	Rank     int
	// IsKeyed says that a map or a set holds it, so that it has only the elements that were inserted.
	IsKeyed bool
	// Lengths is the greatest length of each dimension, including the part that was not followed.
	Lengths Index
	// Indices has the subscripts of each element.
	Indices []Index
	// Writes and Reads are in the order of their steps. The initial values of a global variable are written at step -1.
	Writes []Write
	Reads  []Read

	elements map[Index]int32
	texts    []string
	// history holds the indices of element e's writes from historyStarts[e] to historyStarts[e+1].
	history, historyStarts []int32
}

// FindElement returns the element that has some subscripts.
func (a *Array) FindElement(index Index) (element int32, found bool) {
	element, found = a.elements[index]
	return element, found
}

// GetHistory returns the indices in Writes of an element's writes.
func (a *Array) GetHistory(element int32) []int32 {
	return a.history[a.historyStarts[element]:a.historyStarts[element+1]]
}

// FindLastWrite returns the index in Writes of an element's last write up to and including step, or -1.
func (a *Array) FindLastWrite(element int32, step int) int {
	history := a.GetHistory(element)
	count := sort.Search(len(history), func(i int) bool { return int(a.Writes[history[i]].Step) > step })
	if count == 0 {
		return -1
	}
	return int(history[count-1])
}

// GetValue returns the value at some subscripts after step.
func (a *Array) GetValue(index Index, step int) Scalar {
	if element, found := a.elements[index]; found {
		if write := a.FindLastWrite(element, step); write >= 0 {
			return a.Writes[write].Value
		}
	}
	return Scalar{}
}

// FindWrites returns the range of Writes that a step made.
func (a *Array) FindWrites(step int) (start, end int) {
	byStep := func(w Write, step int) int { return cmp.Compare(int(w.Step), step) }
	start, _ = slices.BinarySearchFunc(a.Writes, step, byStep)
	end, _ = slices.BinarySearchFunc(a.Writes, step+1, byStep)
	return start, end
}

// ListReads returns the reads that a step made.
func (a *Array) ListReads(step int) []Read {
	byStep := func(r Read, step int) int { return cmp.Compare(int(r.Step), step) }
	start, _ := slices.BinarySearchFunc(a.Reads, step, byStep)
	end, _ := slices.BinarySearchFunc(a.Reads, step+1, byStep)
	return a.Reads[start:end]
}

// FormatValue returns one of the array's values as text.
func (a *Array) FormatValue(s Scalar) string {
	if s.Kind == recording.Opaque {
		return a.texts[s.Bits]
	}
	return formatScalar(s)
}

func formatScalar(s Scalar) string {
	switch s.Kind {
	case recording.Unset:
		return ""
	case recording.Real:
		if math.IsInf(s.Float(), 0) {
			return map[bool]string{true: "∞", false: "-∞"}[s.Float() > 0]
		}
		return strconv.FormatFloat(s.Float(), 'g', 6, 64)
	case recording.Character:
		if s.Bits > ' ' && strconv.IsPrint(rune(s.Bits)) {
			return string(rune(s.Bits))
		}
	}
	return strconv.FormatInt(s.Bits, 10)
}

func (a *Array) indexHistory() {
	a.historyStarts, a.history = make([]int32, len(a.Indices)+2), make([]int32, len(a.Writes))
	for _, write := range a.Writes {
		a.historyStarts[write.Element+2]++
	}
	for i := 2; i < len(a.historyStarts); i++ {
		a.historyStarts[i] += a.historyStarts[i-1]
	}
	for i, write := range a.Writes {
		a.history[a.historyStarts[write.Element+1]] = int32(i)
		a.historyStarts[write.Element+1]++
	}
}
