package model

import (
	"errors"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/width"

	"boardlab/model/cells"
	"boardlab/model/geom"
	"boardlab/model/i18n"
)

// Param declares a number or a switch: a rule, a value of each board, or a setting of the generators. Its key in a
// file, its flag, its field in a form and how it is shrunk all follow from this.
type Param struct {
	Key string
	// Label goes beside its field, and About is one sentence of help.
	Label, About i18n.Phrase
	Range
	Default int
	// Switch makes it true or false, which are held as 1 and 0.
	Switch bool
	// Suits, if set, takes the place of Default in generated boards.
	Suits func(geom.Size) int
	// Useful, if set, is the largest value worth trying on a board of some size.
	Useful func(geom.Size) int
	// Open says that its Range is only what can be held, and that the judge's is not known.
	Open bool

	Type ValueType
	// Parse validates the text of a string or list value, and returns it in canonical form. DefaultText is the default in that form.
	Parse       func(text string) (string, error)
	DefaultText string
	// ParseRecords and DefaultRecords are set for a list. They are Parse and DefaultText without the conversion to text.
	ParseRecords   func(text string) (*Records, error)
	DefaultRecords *Records
	// ParseLayers and FormatLayers are set for layers. They convert between those and the text that Parse validates.
	ParseLayers  func(text string) ([]cells.Content, error)
	FormatLayers func([]cells.Content) string
	// KeepsWhitespace says that Parse leaves runs of spaces and blank lines as they are.
	KeepsWhitespace bool
}

// ValueType is what a param holds.
type ValueType uint8

// The value types.
const (
	IntegerValue ValueType = iota
	StringValue            // a string on one line
	ListValue              // a list of records
	LayersValue            // one or more grids besides the Content
)

// FilterIntegerParams returns the params that are numbers.
func FilterIntegerParams(params []*Param) []*Param {
	return slices.DeleteFunc(slices.Clone(params), func(p *Param) bool { return p.Type != IntegerValue })
}

// Check refuses a value that the param cannot have.
func (p *Param) Check(value int) error {
	if !p.Has(value) {
		return i18n.Errorf("%s must be from %d to %d", p.Key, p.Min, p.Max)
	}
	return nil
}

// Format writes a value as a puzzle file does.
func (p *Param) Format(value int) string {
	if p.Switch {
		return strconv.FormatBool(value != 0)
	}
	return strconv.Itoa(value)
}

// NewSwitch declares a param that is off by default.
func NewSwitch(key string, label, about i18n.Phrase) *Param {
	return &Param{Key: key, Label: label, About: about, Range: Range{0, 1}, Switch: true}
}

// SwitchValue returns the stored value of a switch Param.
func SwitchValue(on bool) int {
	if on {
		return 1
	}
	return 0
}

// Range is the whole numbers from Min to Max.
type Range struct{ Min, Max int }

// Has reports whether a number is in the range.
func (r Range) Has(number int) bool { return r.Min <= number && number <= r.Max }

// ParseRange reads a number, or two like 5-10.
func ParseRange(written string) (Range, error) {
	written = strings.ReplaceAll(strings.Join(strings.Fields(written), ""), "..", "-")
	minimum, maximum := written, written
	if at := strings.Index(written[min(1, len(written)):], "-"); at >= 0 {
		minimum, maximum = written[:at+1], written[at+2:]
	}
	var r Range
	var badLeast, badMost error
	r.Min, badLeast = strconv.Atoi(minimum)
	r.Max, badMost = strconv.Atoi(maximum)
	if badLeast != nil || badMost != nil || r.Min > r.Max || r.Min < -MaxValue || r.Max > MaxValue {
		return r, i18n.Errorf("%q is neither a whole number nor a range like 5-10", i18n.Shortened(written, 24))
	}
	return r, nil
}

// FormatRange returns the range as ParseRange reads it.
func (r Range) FormatRange() string {
	if r.Min == r.Max {
		return strconv.Itoa(r.Min)
	}
	return strconv.Itoa(r.Min) + "-" + strconv.Itoa(r.Max)
}

// Exactly returns the range of one number.
func Exactly(number int) Range { return Range{number, number} }

// With returns the range, stretched to hold a number.
func (r Range) With(number int) Range { return Range{min(r.Min, number), max(r.Max, number)} }

// Clamp returns the nearest number that is in the range.
func (r Range) Clamp(number int) int { return min(max(number, r.Min), r.Max) }

// ParseNumber reads a whole number as it is typed, which with a Chinese keyboard may be in wide digits.
func ParseNumber(typed string) (int, error) {
	value, err := strconv.ParseInt(width.Narrow.String(strings.TrimSpace(typed)), 10, 64)
	if errors.Is(err, strconv.ErrSyntax) {
		return 0, i18n.Errorf("%q is not a whole number", i18n.Shortened(typed, 24))
	} else if value > MaxValue || value < -MaxValue {
		return 0, i18n.Errorf("%s is too large", i18n.Shortened(typed, 24))
	}
	return int(value), nil
}
