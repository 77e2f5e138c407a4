package model

import (
	"boardlab/model/i18n"
	"boardlab/model/scene"
)

// Lesson is how a board is taught. The zero Lesson leaves everything to the teacher.
type Lesson struct {
	// Algorithm and Beside name a Method.
	Algorithm, Beside string
	// Before and After are text slides, and Speaker is notes that are never projected.
	Before, After, Speaker string

	Code       CodeStyle
	Pace       Pace
	Answer     AnswerShown
	Structures StructuresShown
	TraceConfig
}

// CodeStyle is what is listed beside the steps.
type CodeStyle = option

// The styles. A board that has the first leaves the choice open.
const (
	AnyCode CodeStyle = iota
	Pseudocode
	RealCode
	NoCode
)

// Pace is which steps a lesson goes through.
type Pace = option

// The paces.
const (
	EveryStep Pace = iota
	OutlineOnly
	NoSteps
)

// AnswerShown says whether a presented board opens with its answer.
type AnswerShown = option

// StructuresShown says whether the steps have their Panels.
type StructuresShown = option

// The values of those two that are not the usual ones.
const (
	AnswerAtOnce AnswerShown     = 1
	NoStructures StructuresShown = 1
)

// option is a place in a Choice's Options.
type option int

// Choice declares one of a lesson's settings, from which its key and its field follow.
type Choice struct {
	Key   string
	Label i18n.Phrase
	// Options starts with the usual one.
	Options []i18n.Option
	of      func(*Lesson) *option
}

// Get returns the place of the option that a lesson has.
func (c *Choice) Get(l Lesson) int { return int(*c.of(&l)) }

// Set chooses an option by its place.
func (c *Choice) Set(l *Lesson, index int) { *c.of(l) = option(index) }

// CodeChoice is the first of the Choices.
var CodeChoice = &Choice{"code", i18n.N("Code"), []i18n.Option{
	{Name: "any", Label: i18n.N("as last chosen")}, {Name: "pseudocode", Label: i18n.N("Pseudocode")}, {Name: "c++", Label: i18n.N("C++")}, {Name: "none", Label: i18n.N("No code")},
}, func(l *Lesson) *option { return &l.Code }}

// Choices lists them all.
var Choices = []*Choice{
	CodeChoice,
	{"steps", i18n.N("Steps"), []i18n.Option{{Name: "all", Label: i18n.N("every step")}, {Name: "outline", Label: i18n.N("a row or pair at a time")}, {Name: "none", Label: i18n.N("only the answer")}},
		func(l *Lesson) *option { return &l.Pace }},
	{"structures", i18n.N("Structures"), []i18n.Option{{Name: "shown", Label: i18n.N("shown")}, {Name: "hidden", Label: i18n.N("hidden")}}, func(l *Lesson) *option { return &l.Structures }},
	{"answer", i18n.N("Answer"), []i18n.Option{{Name: "hidden", Label: i18n.N("hidden at first")}, {Name: "shown", Label: i18n.N("shown")}}, func(l *Lesson) *option { return &l.Answer }},
	StrideChoice,
}

// IsTaught reports whether a board has anything of a lesson.
func (b *Board) IsTaught() bool { return b.Lesson != Lesson{} || len(b.Drawings) > 0 }

// Trim returns steps at the lesson's pace, and without what it hides.
func (l Lesson) Trim(steps scene.Sequence) scene.Sequence {
	if l.Pace == OutlineOnly {
		steps = steps.Outline()
	}
	if l.Structures != NoStructures {
		return steps
	}
	return steps.With(func(_ int, shown *scene.Scene) {
		shown.Panels = scene.Panels{}
		for i := range shown.Sides {
			shown.Sides[i].Panels = scene.Panels{}
		}
	})
}

// MethodOf returns the method that a board keeps, if it keeps one. A mistake that the rules have done away with is
// passed over.
func (p *Problem) MethodOf(b *Board) (m Walkthrough, kept bool) {
	m, _ = p.Method(b.Lesson.Algorithm, b.Lesson.Beside)
	return m, m.Algorithm != nil && b.Lesson.Algorithm+b.Lesson.Beside != ""
}

// CheckMethod refuses names that are no method under the rules as they stand, as they usually are, or with one changed:
// a file must still open after its rules have been edited.
func (p *Problem) CheckMethod(algorithm, beside string) error {
	_, err := p.Method(algorithm, beside)
	for i := 0; err != nil && i <= len(p.Kind.Rules); i++ {
		var config ProblemConfig
		if i > 0 {
			config.SetRule(p.Kind.Rules[i-1], p.Kind.Rules[i-1].Default+1)
		}
		if _, other := p.Kind.Problem(config).Method(algorithm, beside); other == nil {
			return nil
		}
	}
	return err
}
