package search

import (
	"bytes"
	"context"
	"errors"
	"hash/maphash"
	"math"
	"strconv"

	"boardlab/model"
	"boardlab/model/geom"
	"boardlab/model/i18n"
	"boardlab/solve/expand"
	"boardlab/solve/forkserver"
	"boardlab/solve/generate"
)

// sizeClass separates the candidates whose measurements are comparable.
type sizeClass int

const (
	smallClass sizeClass = iota
	mediumClass
	// probeClass has one fixed size, at which designs compete before they are built in largeClass.
	probeClass
	largeClass
)

// method is how a recipe makes its test.
type method int

const (
	fromDocument method = iota
	fromSampler
	fromDesign
	fromVariation
	fromExpansion
)

// recipe determines a test, so that a large one need not stay in memory.
type recipe struct {
	method method
	class  sizeClass
	size   geom.Size
	seed   uint64
	design model.Design
	// parent is the board that is varied or expanded.
	parent *model.Board
	mode   model.ExpansionMode
	// probeScores has the solutionScores of the probe that a large test is built from.
	probeScores []scoredFeature
}

// candidate is a test with what the programs do on it.
type candidate struct {
	recipe
	// test, input and profile.Output are nil in a large candidate after its iteration.
	test      *model.TestCase
	input     []byte
	byteCount int
	profile   forkserver.Result
	answer    answerSummary
	edgeCases []model.EdgeCase
	// solutionScores has the features that depend on the known solutions.
	solutionScores []scoredFeature
	// killedMutants has the indexes of the mutants that it is known to kill.
	killedMutants []int
	isExpanded    bool
}

// isCheap reports whether c can be run on every mutant.
func (c *candidate) isCheap() bool {
	const maxBytes, maxWork = 24 << 10, 6_000_000
	return c.byteCount <= maxBytes && c.profile.Work <= maxWork
}

func (c *candidate) release() {
	if !c.isCheap() && c.method != fromDocument {
		c.test, c.input, c.profile.Output = nil, nil, nil
	}
}

// answerSummary is what the search compares of two outputs.
type answerSummary struct {
	hash uint64
	// magnitude is the sum of the first numbers.
	magnitude float64
	// special is the first token if it is all of a short output and is -1, 0, 1 or a word; otherwise it is "".
	special string
}

var answerHashSeed = maphash.MakeSeed()

func summarizeAnswer(output []byte) answerSummary {
	const maxParsedBytes, maxSpecialBytes = 4 << 10, 24
	output = bytes.TrimSpace(output)
	summary, hasNumber := answerSummary{hash: maphash.Bytes(answerHashSeed, output)}, false
	for token := range bytes.FieldsSeq(output[:min(len(output), maxParsedBytes)]) {
		if number, isNumber := parseNumber(token); isNumber {
			summary.magnitude, hasNumber = summary.magnitude+number, true
		}
	}
	if len(output) <= maxSpecialBytes && !bytes.Contains(output, []byte("\n")) && (!hasNumber || len(output) <= 2 && math.Abs(summary.magnitude) <= 1) {
		summary.special = string(output)
	}
	return summary
}

func parseNumber(token []byte) (number float64, isNumber bool) {
	number, err := strconv.ParseFloat(string(token), 64)
	return number, err == nil && !math.IsNaN(number) && !math.IsInf(number, 0)
}

// testBuilder makes the tests of recipes for one subtask. It checks all constraints other than the validator.
type testBuilder struct {
	subtask string
	// stated has the user's constraints and validator. guided also has the subtask's and the guessed ones, and no validator.
	stated, guided *model.Problem
	allowed        model.Limits
	expander       *expand.Expander
	// designer is nil if only the problem's generators may be used.
	designer model.Designer
}

func newTestBuilder(document *model.Document, subtask string) testBuilder {
	stated := withoutExplanations(document.Problem)
	unvalidated := stated.WithRuleSet(func(rules *model.RuleSet) { rules.Validator = nil })
	b := testBuilder{subtask: subtask, stated: stated, guided: unvalidated.InSubtask(subtask).WithGuidance(document.Boards)}
	b.allowed, b.expander = b.guided.GetAllowedRanges(), expand.NewExpander(unvalidated, subtask, document.Boards)
	if generators := b.guided.RuleSet.Generators; len(generators) > 0 && !generators[0].Whole {
		b.designer = b.guided.RuleSet.Designer
	}
	return b
}

// build returns nil if the recipe has no valid test. The error is a failure of one of the user's programs.
func (b testBuilder) build(ctx context.Context, r recipe) (*candidate, error) {
	boards, err := b.buildBoards(ctx, r)
	if errors.Is(err, model.ErrFatal) {
		return nil, err
	}
	if err != nil || len(boards) == 0 {
		return nil, ctx.Err()
	}
	c := &candidate{recipe: r, test: b.stated.NewTest(boards...).WithSubtask(b.subtask)}
	if c.input, err = c.test.FormatInput(); err != nil {
		return nil, ctx.Err()
	}
	c.byteCount = len(c.input)
	return c, nil
}

func (b testBuilder) buildBoards(ctx context.Context, r recipe) ([]*model.Board, error) {
	sampler := generate.NewSampler(b.guided, r.seed, 0)
	sampler.FixedSize = r.size
	switch r.method {
	case fromDesign:
		sampler.Shape = b.designer.NewDesignGenerator(r.design)
	case fromVariation:
		varied := *b.guided
		varied.Like = []*model.Board{r.parent}
		sampler = generate.NewSampler(&varied, r.seed, 0)
		shape, err := varied.Generator("vary")
		if err != nil {
			return nil, err
		}
		sampler.Shape, sampler.FixedSize = shape, r.parent.Dimensions()
	case fromExpansion:
		result, err := b.expander.Expand(ctx, r.parent, model.Expansion{Mode: r.mode, Size: r.size})
		if err != nil || !b.guided.NewTest(result.Board).WithinConstraints() {
			return nil, err
		}
		return []*model.Board{result.Board}, nil
	case fromSampler:
		sampler.PrefersHighValues = r.class == largeClass
	}
	return sampler.SampleBoards(max(r.size.Rows, r.size.Cols), r.class == largeClass)
}

// describe names the structure and the size of the board of r.
func (b testBuilder) describe(r recipe, board *model.Board) string {
	title := i18n.T("Generated")
	switch r.method {
	case fromDesign:
		title = b.designer.ListPatterns()[r.design.Pattern].Title.String()
	case fromVariation:
		title = i18n.T("Mutated")
	case fromExpansion:
		title = i18n.T("Expanded")
	}
	size := board.Dimensions()
	return i18n.T("%s, %d × %d", title, size.Rows, size.Cols)
}
