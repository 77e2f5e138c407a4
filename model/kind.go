package model

import (
	"cmp"
	"slices"
	"strings"

	"boardlab/model/cells"
	"boardlab/model/geom"
	"boardlab/model/i18n"
	"boardlab/model/scene"
)

// Kind is one sort of puzzle. The window, the files and the command line know a kind only through this.
type Kind struct {
	Name  string
	Title i18n.Phrase
	// Rule states the problem in a sentence, and OutputMeaning what its output says. Both are of the original rules.
	Rule, OutputMeaning i18n.Phrase
	// Chinese is the catalogue of the kind's own words.
	Chinese  string
	Examples []Example

	cells.CellFormat
	// Size is that of the board that a new puzzle starts with.
	Size geom.Size
	// Rules are what a file can change about the problem, and Values what each board has besides its content.
	Rules, Values []*Param
	// Settings are what the generators take besides a size and the Values.
	Settings []*Param
	// Limits are the constraints that a file can replace. Each of the Values has one without being listed.
	Limits []*Constraint
	// Outputs lists the forms of the judge's output, if there are several. The first is the usual one.
	Outputs []Output

	// InputFormat is the grammar of the input. ParseInput and FormatInput follow it, and may be specialised for speed.
	InputFormat InputFormat
	// MultiTest says that one input for the judge holds several boards.
	MultiTest   bool
	ParseInput  func(text []byte) ([]*Board, error)
	FormatInput func(test []*Board) ([]byte, error)

	// Square says that an input has one size for both sides. FixedSize says that a board's size and values hang together
	// in a way that is not described, so that a generated or shrunk board must keep them.
	Square, FixedSize bool
	// PreservesInput says that a test keeps its irregular spacing, and that an input which does not parse opens as a raw test.
	PreservesInput bool

	// FormatEditor is nil if InputFormat is fixed.
	FormatEditor FormatEditor
	// Geometry is nil if none of Values can lie on the board.
	Geometry Geometry
	// MinFileFormat is the first file format whose grammar has InputFormat, or 0 if all have.
	MinFileFormat int
	// InfersFormat says that InputFormat is only a default, and that an input file is read with an inferred one.
	InfersFormat bool
	// ConstraintGuesser is nil if the judge's constraints are built in. Use GetConstraintGuesser to call it.
	ConstraintGuesser ConstraintGuesser

	// NewRuleSet returns all that depends on the rules.
	NewRuleSet func(rules Values) *RuleSet
}

// RuleSet is a kind under one choice of its rules. It needs a Reference or a UserProgram; all else is optional.
type RuleSet struct {
	// Reference gives the expected output of a test. It is nil if the kind has no built-in reference solution and none is attached.
	Reference *Algorithm
	// Alternatives are the kind's other algorithms.
	Alternatives []*Algorithm
	// UserProgram is the algorithm named ProgramName where that is not the Reference: a program that is only stepped or,
	// until one may run, an algorithm that UsesStoredAnswers.
	UserProgram *Algorithm
	// Forbidden lists what no judge would accept on a board, whatever its limits.
	Forbidden func(*Board) []Violation
	// Validator, if set, returns why a test is not a valid input, or "" if it is valid. err means that the validator
	// itself failed, so the validity of the test is unknown; it wraps ErrFatal.
	Validator func(test []*Board) (rejection string, err error)
	// ValidatesWholeTests says that Validator must not be given one case of a multi-test input by itself.
	ValidatesWholeTests bool
	// Checker judges an output on a test whose answer is not unique. Without one, the problem's Comparison decides.
	Checker func(test *TestCase, output, expected []byte) Verdict
	// CheckerProgram runs the user's or the package's checker, which takes precedence. It is nil until that may run.
	CheckerProgram func(test *TestCase, output, expected []byte) Verdict
	// ExplainMismatch shows on the board what is wrong with an output. If it has no sentence, only its marks are used.
	ExplainMismatch func(test *TestCase, output, expected []byte) scene.Scene
	// TurnOutput is needed where an output changes with the board's orientation. It turns that for a board of some size.
	TurnOutput func(output []byte, size geom.Size, way geom.Orientation) []byte
	// Why explains what becomes of the piece at a cell.
	Why              func(*Board, geom.Cell) scene.Scene
	Game             *Game
	WrongSolutions   []*WrongSolution
	SlowSolutions    []*SlowSolution
	TrivialSolutions []TrivialSolution
	// FindEdgeCases lists the edge cases of the rules that a board meets, possibly with duplicates.
	FindEdgeCases func(*Board) []EdgeCase
	// HardBoard returns a square board that makes the algorithms work. It is needed if one of them has a Baseline.
	HardBoard func(side int) *Board
	// Packaging returns what a judge needs besides the tests.
	Packaging func(language i18n.Language, form string) Packaging
	// Generators starts with the default.
	Generators []*Generator
	// Designer, if set, gives the search structured boards.
	Designer Designer
	// Guidance is set in a problem with guidance.
	Guidance Guidance
}

// ListAlgorithms returns the algorithms in the order of every chooser: Reference, Alternatives, UserProgram.
func (r *RuleSet) ListAlgorithms() []*Algorithm {
	all := slices.Concat([]*Algorithm{r.Reference}, r.Alternatives, []*Algorithm{r.UserProgram})
	return slices.DeleteFunc(all, func(a *Algorithm) bool { return a == nil })
}

// GetDefaultAlgorithm returns the Reference or, if there is none, the UserProgram.
func (r *RuleSet) GetDefaultAlgorithm() *Algorithm { return cmp.Or(r.Reference, r.UserProgram) }

// SetReferenceProgram makes the user's program the Reference. The previous one becomes the first of the Alternatives.
func (r *RuleSet) SetReferenceProgram(program *Algorithm) {
	if r.Reference != nil {
		r.Alternatives = slices.Concat([]*Algorithm{r.Reference}, r.Alternatives)
	}
	r.Reference, r.UserProgram = program, nil
}

// HasBuiltInReference reports whether the kind computes answers without a program of the user's.
func (k *Kind) HasBuiltInReference() bool { return k.NewRuleSet(nil).Reference != nil }

// Output is one form of the judge's output.
type Output struct {
	Name string
	// Label is short, and About is one sentence of help.
	Label, About i18n.Phrase
}

// Example is a bundled puzzle file.
type Example struct {
	File  string
	Label i18n.Phrase
}

// NewBoard returns a board with the usual values.
func (k *Kind) NewBoard(content cells.Content) *Board {
	b := &Board{Content: content}
	for _, param := range k.Values {
		b.Values = b.Values.With(param, param.Default)
		if param.Type != IntegerValue {
			b.Values = b.Values.WithText(param, param.DefaultText)
		}
	}
	return k.Conform(b)
}

// NewBlankBoard returns the board that a new puzzle starts with.
func (k *Kind) NewBlankBoard() *Board { return k.NewBoard(k.New(k.Size)) }

// NewDocument returns a puzzle under the original rules.
func (k *Kind) NewDocument(boards ...*Board) *Document {
	return k.Problem(ProblemConfig{}).NewDocument(boards...)
}

// Algorithm finds an algorithm by name; no name means the default.
func (p *Problem) Algorithm(name string) (*Algorithm, error) {
	algorithm, names := findByName(p.RuleSet.ListAlgorithms(), name, func(a *Algorithm) string { return a.Name })
	if algorithm == nil {
		return nil, i18n.Errorf("%s has no algorithm %q; choose from %s", p.Kind.GetDisplayName(), name, names)
	}
	return algorithm, nil
}

// findByName finds an item by name, in any letter case, or with no name the first. Failing that, it lists the names.
func findByName[T any](items []*T, name string, nameOf func(*T) string) (found *T, choices string) {
	var names []string
	for _, item := range items {
		if name == "" || strings.EqualFold(name, nameOf(item)) {
			return item, ""
		}
		names = append(names, nameOf(item))
	}
	return nil, i18n.List(names)
}

// Kinds is the kinds that a file may be of.
type Kinds []*Kind

// Names lists the kinds for a message.
func (kinds Kinds) Names() string {
	var names []string
	for _, kind := range kinds {
		names = append(names, kind.Name)
	}
	return i18n.List(names)
}

// FindByName finds a kind.
func (kinds Kinds) FindByName(name string) (*Kind, error) {
	for _, kind := range kinds {
		if strings.EqualFold(strings.TrimSpace(name), kind.Name) {
			return kind, nil
		}
	}
	return nil, i18n.Errorf("unknown kind %q; the kinds are %s", name, kinds.Names())
}

// Known returns the kinds that can tell whether input text is theirs, unless there is only one to choose from.
func (kinds Kinds) Known() Kinds {
	if len(kinds) == 1 {
		return kinds
	}
	return slices.DeleteFunc(slices.Clone(kinds), func(k *Kind) bool { return k.InfersFormat })
}

// GetDisplayName returns the kind's name for a message: Name in English, and the translated Title otherwise.
func (k *Kind) GetDisplayName() string {
	if i18n.Current() == i18n.English {
		return k.Name
	}
	return k.Title.String()
}
