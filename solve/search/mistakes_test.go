package search

import (
	"fmt"
	"slices"
	"testing"

	"boardlab/model"
	"boardlab/model/geom"
	test "boardlab/model/modeltest"
	"boardlab/solve/counterexample"
	"boardlab/solve/generate"
	"boardlab/solve/kinds/krow"
	"boardlab/solve/kinds/pairs"
)

func TestTheSmallestBoardsAreTheSmallest(t *testing.T) {
	// The fewest cells that can show each mistake, worked out from the rules.
	cells := map[string][]int{"match3": {9, 3, 4, 3, 4, 9, 4, 2}, "pairs": {6, 6, 2, 4, 4, 4, 3}, "krow": {4, 8, 3, 3, 6, 1, 2, 6}}
	for _, kind := range kinds.Known() {
		p := test.Variant(kind)
		for i, mistake := range p.RuleSet.WrongSolutions {
			b := counterexample.FindSmallest(t.Context(), p, mistake)
			test.Equal(t, mistake.Name+" "+test.Show(b), b.Area().Rows()*b.Area().Cols(), cells[kind.Name][i])
		}
	}
}

func filled(t *testing.T, p *model.Document, options Options) (*model.Document, *Report) {
	added, report, err := Strengthen(t.Context(), p, options)
	test.Equal(t, "filling", err, nil)
	return p.WithBoards(append(p.Boards, added...)...), report
}

func TestFillCoversEverythingInAFewTestsAndThenAddsNothing(t *testing.T) {
	for _, kind := range kinds.Known() {
		limits := model.Limits{model.RowsKey: {Min: 1, Max: 25}, model.ColsKey: {Min: 1, Max: 25}}
		p, _ := filled(t, kind.Problem(model.ProblemConfig{Limits: limits}).NewDocument(), Options{})
		survey := test.Must(MeasureEdgeCases(t.Context(), p, test.Must(NewPool(t.Context(), p))(t).ListEdgeCases()))(t)
		test.Equal(t, kind.Name+" lacks", fmt.Sprint(survey.Missing, survey.Warnings, p.Violations()), "[] [] []")
		test.Equal(t, "many edge cases, few tests", survey.Possible > 100 && len(p.Tests()) <= MaxTestCount, true)
		test.Equal(t, "the mistakes", test.Must(MeasureCoverage(t.Context(), p, Coverage{}))(t).Caught.All(p.Problem), true)
		again, _ := filled(t, p, Options{})
		test.Equal(t, "boards after filling again", len(again.Boards), len(p.Boards))
	}
}

func TestEachSlowSolutionHasAShapeThatStopsIt(t *testing.T) {
	p := pairs.Kind.NewDocument()
	for i, shape := range []string{"scattered", "nested", "chain"} {
		batch := generate.Batch{Like: p, Generator: test.Must(p.Problem.Generator(shape))(t), Asked: generate.NewSizeLimits(geom.Size{Rows: 100_000, Cols: 100_000}), Count: 1}
		steps := stepsOn(p.Problem, test.Must(batch.Generate(t.Context()))(t)[0])
		test.Equal(t, shape+" stops "+p.Problem.RuleSet.SlowSolutions[i].Name, stopped(p.Problem, testEvaluation{steps: steps}).Has(len(p.Problem.RuleSet.WrongSolutions)+i), true)
	}
}

func TestAShortCutIsWarnedOfAndDefaultsLeaveNone(t *testing.T) {
	p := pairs.Kind.NewDocument()
	warnings := func(shape string, asked model.Limits) string {
		asked[model.RowsKey], asked[model.ColsKey] = model.Exactly(2000), model.Exactly(2000)
		boards := test.Must(generate.Batch{Like: p, Generator: test.Must(p.Problem.Generator(shape))(t), Asked: asked, Count: 4}.Generate(t.Context()))(t)
		return fmt.Sprint(test.Must(warnOfTrivialSolutions(t.Context(), p.WithBoards(boards...)))(t))
	}
	test.Contains(t, warnings("clearable", model.Limits{"hits": model.Exactly(50)}), "prints n/2 n passes 4 of 4")
	for _, shape := range []string{"random", "clearable", "chain"} {
		test.Equal(t, shape, warnings(shape, model.Limits{}), "[]")
	}
}

func TestTheFilesOwnFormOfOutputDecidesWhatIsCaught(t *testing.T) {
	const removesNeighbours = 2
	p := pairs.Kind.NewDocument(test.Grid(t, pairs.Kind, "a a"))
	for form, want := range map[string]bool{"counts": true, "moves": false} { // a move that misses does no harm in a list
		test.Equal(t, form, test.Must(MeasureCoverage(t.Context(), p.WithOutput(form), Coverage{}))(t).Caught.Has(removesNeighbours), want)
	}
}

func TestARecipeMakesTheSameBoardsAgain(t *testing.T) {
	p := krow.Kind.NewDocument()
	batch := generate.Batch{Like: p, Generator: p.Problem.RuleSet.Generators[0], Asked: model.Limits{"rows": {Min: 3, Max: 9}, "cols": {Min: 4, Max: 4}, "k": {Min: 2, Max: 3}}, Count: 30, Seed: 7}
	boards := test.Must(batch.Generate(t.Context()))(t)
	recipe, holds := p.Problem.Kind.GetRecipe(boards[5])
	test.Equal(t, "the recipe", fmt.Sprint(recipe, holds), "shape=random cols=4 k=2-3 rows=3-9; count=30 seed=7true")
	rows, _ := p.Problem.Kind.Limits[0].MeasureRange(boards...)
	test.Equal(t, "the rows", rows, model.Range{Min: 3, Max: 9})
	test.Equal(t, "made again", slices.EqualFunc(boards, test.Must(test.Must(generate.ParseBatch(p, recipe))(t).Generate(t.Context()))(t), (*model.Board).SameAs), true)
	_, holds = p.Problem.Kind.GetRecipe(boards[5].WithValue(p.Problem.Kind.Values[0], 9))
	test.Equal(t, "once edited", holds, false)
}

func TestErrorsThatCancelCatchNothing(t *testing.T) {
	const swapsSides = 7
	p := krow.Kind.NewDocument(test.Grid(t, krow.Kind, "x.x/...", 2), test.Grid(t, krow.Kind, "x./x./..", 2))
	c := test.Must(MeasureCoverage(t.Context(), p, Coverage{}))(t)
	test.Equal(t, "each board, and both together", [3]bool{c.ByBoard[0].Has(swapsSides), c.ByBoard[1].Has(swapsSides), c.Caught.Has(swapsSides)}, [3]bool{true, true, false})
}

func TestFillStaysWithinTheLimits(t *testing.T) {
	p := krow.Kind.Problem(model.ProblemConfig{Limits: model.Limits{"rows": {Min: 6, Max: 7}, "k": {Min: 4, Max: 4}}}).NewDocument()
	p, _ = filled(t, p, Options{})
	test.Equal(t, "violations", fmt.Sprint(p.Violations()), "[]")
	test.Equal(t, "most mistakes have a board", len(p.Boards) > len(p.Problem.RuleSet.WrongSolutions)/2, true)
}
