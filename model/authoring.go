package model

import (
	"math/rand/v2"
	"slices"

	"boardlab/model/cells"
	"boardlab/model/geom"
	"boardlab/model/i18n"
	"boardlab/model/scene"
)

// WrongSolution is a typical way for a contest solution to be wrong.
type WrongSolution struct {
	Name        string
	Title       i18n.Phrase
	Description i18n.Phrase
	// Run returns what such a solution prints for a test, and may point out where it strays on the first board.
	Run func(test []*Board) (output []byte, strays []scene.Mark)
	// RunAs, if set, prints another of the kind's Outputs.
	RunAs func(test []*Board, form string) []byte
	// In names the algorithm that it goes wrong in, if Steps can show the two together.
	In    string
	Steps func(*Board) (Contrast, error)
}

// SlowSolution is a typical solution that is right, but too slow. It is judged by counting, so that no machine matters.
type SlowSolution struct {
	Name               string
	Title, Description i18n.Phrase
	// Steps counts the simple operations that it takes on a board. It may stop once that is more than enough.
	Steps func(b *Board, enough int) int
}

// TrivialSolution is a program that guesses, and solves nothing.
type TrivialSolution struct {
	Prints i18n.Phrase
	Output func(test []*Board) []byte
}

// Generator makes boards of one shape.
type Generator struct {
	Name         string
	Title, About i18n.Phrase
	// Make gives the content of a board. Boards, in its place, gives one or more with their values.
	Make   func(*rand.Rand, GeneratorArgs) (cells.Content, error)
	Boards func(*rand.Rand, GeneratorArgs) ([]*Board, error)
	// Whole says that what it makes is a whole test.
	Whole bool
}

// GeneratorArgs is what to generate.
type GeneratorArgs struct {
	geom.Size
	// Asked holds those of the kind's Values and Settings that the user chose.
	Asked Values
	// Limits bound the others.
	Limits Limits
	// Like holds the user's own boards, to take after.
	Like     []*Board
	Guidance Guidance
	// IsRigid is Problem.IsRigid.
	IsRigid bool
}

// Of returns a param's value: the one asked for, or else what suits the size within the limits.
func (r GeneratorArgs) Of(param *Param) int {
	if r.Asked.Has(param) {
		return r.Asked.Of(param)
	}
	value := param.Default
	if param.Suits != nil {
		value = param.Suits(r.Size)
	}
	return r.Limits.Or(param.Key, param.Range).Clamp(value)
}

// NeedsRoom is the error for a shape that does not fit a board.
func (r GeneratorArgs) NeedsRoom() error {
	return i18n.Errorf("this shape does not fit a %d × %d board with these settings", r.Rows, r.Cols)
}

// Generator finds a generator by name; no name means the default.
func (p *Problem) Generator(name string) (*Generator, error) {
	if len(p.RuleSet.Generators) == 0 && p.Kind.PreservesInput {
		return nil, i18n.Errorf("no test fits an input format, so none can be generated")
	}
	if len(p.RuleSet.Generators) == 0 {
		return nil, i18n.Errorf("%s has no generators", p.Kind.GetDisplayName())
	}
	generator, names := findByName(p.RuleSet.Generators, name, func(g *Generator) string { return g.Name })
	if generator == nil {
		return nil, i18n.Errorf("%s has no shape %q; choose from %s", p.Kind.GetDisplayName(), name, names)
	}
	return generator, nil
}

// RecipeParams lists what a recipe for the kind can ask for.
func (k *Kind) RecipeParams() []*Param {
	return slices.Concat(FilterIntegerParams(k.Values), k.listCountParams(), k.Settings)
}

// listCountParams returns a param for the count of each list.
func (k *Kind) listCountParams() (params []*Param) {
	for _, limit := range k.Limits {
		if limit.CountedLists != nil {
			params = append(params, &Param{Key: limit.Key, Label: limit.Label, Range: Range{limit.MaxRange.Min, MaxMoves}, Default: 1, Open: true})
		}
	}
	return params
}

// Generate makes one board or, with the user's own generator, one test. It tries again while the validator refuses it.
func (p *Problem) Generate(g *Generator, random *rand.Rand, size geom.Size, asked Values) ([]*Board, error) {
	return p.GenerateInSubtask("", g, random, size, asked)
}

// GenerateInSubtask is Generate for boards that belong to subtask, which the validator is told.
func (p *Problem) GenerateInSubtask(subtask string, g *Generator, random *rand.Rand, size geom.Size, asked Values) ([]*Board, error) {
	const tries = 200
	refusal, limits := "", p.GetAllowedRanges()
	for _, count := range p.Kind.listCountParams() {
		if asked.Has(count) {
			limits[count.Key] = Exactly(asked.Of(count))
		}
	}
	for range tries {
		boards, err := p.generateWithinExpressions(g, random, GeneratorArgs{size, asked, limits, p.Like, p.RuleSet.Guidance, p.IsRigid()})
		if err != nil {
			return nil, err
		}
		for _, board := range boards {
			board.Subtask = subtask
		}
		if p.RuleSet.Validator == nil {
			return boards, nil
		}
		refusal, err = p.RuleSet.Validator(boards)
		if err != nil {
			return nil, err
		}
		if refusal == "" {
			return boards, nil
		}
	}
	return nil, i18n.Errorf("%d boards of this shape were tried, and %s", tries, refusal)
}

func (p *Problem) generateOnce(g *Generator, random *rand.Rand, recipe GeneratorArgs) ([]*Board, error) {
	if g.Boards != nil {
		return g.Boards(random, recipe)
	}
	content, err := g.Make(random, recipe)
	board := &Board{Content: content}
	for _, param := range p.Kind.Values {
		board.Values = board.Values.With(param, recipe.Of(param))
	}
	return []*Board{board}, err
}
