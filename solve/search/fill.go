package search

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"boardlab/model"
	"boardlab/model/i18n"
	"boardlab/model/task"
	"boardlab/model/testdir"
	"boardlab/solve/counterexample"
	"boardlab/solve/generate"
)

// MaxTestCount is the default limit on the tests of a document. It is as many as an ordinary user of Hydro can upload.
const MaxTestCount = 49

// filler adds tests to a puzzle.
type filler struct {
	*model.Document
	// added holds the new boards, which are also the last of the puzzle's.
	added []*model.Board
	names testdir.UniqueNames
	room  int
	// isCrowded says that the document is near the default limit or past it, so that only a test for a failure or a branch is added.
	isCrowded bool
}

// newFiller starts with nothing added.
func newFiller(p *model.Document, maxTestCount int) *filler {
	f := &filler{Document: p, names: testdir.UniqueNames{}, room: cmp.Or(maxTestCount, MaxTestCount) - len(p.Tests())}
	const minDefaultRoom = 10
	if maxTestCount == 0 && f.room < minDefaultRoom {
		f.room, f.isCrowded = minDefaultRoom, true
	}
	for _, test := range p.Tests() {
		f.names.Take(test.Boards[0].Test)
	}
	return f
}

// add adds one test, in the first subtask whose limits it keeps.
func (f *filler) add(stem string, boards ...*model.Board) {
	if test := f.Problem.NewTest(boards...); test.CheckTestRules() == nil && f.room > 0 { // it may have too few cases
		f.addTest(stem, test.WithFirstFittingSubtask())
	}
}

// addTest takes ownership of the boards of test.
func (f *filler) addTest(stem string, test *model.TestCase) {
	name := ""
	if f.Problem.Kind.MultiTest {
		name = f.names.Take(stem)
	}
	for _, b := range test.Boards {
		b.Test = name
	}
	f.added, f.room = append(f.added, test.Boards...), f.room-1
	f.Document = f.WithBoards(slices.Concat(f.Boards, test.Boards)...)
}

// addForMistakes adds a smallest board for each typical mistake that slips through, where the constraints allow one.
func (f *filler) addForMistakes(ctx context.Context) error {
	c, err := MeasureCoverage(task.WithoutProgress(ctx), f.Document, Coverage{})
	if err != nil {
		return err
	}
	smallest, err := task.ParallelMap(ctx, len(f.Problem.RuleSet.WrongSolutions), func(ctx context.Context, i int) (*model.Board, error) {
		if c.Caught.Has(i) {
			return nil, nil
		}
		return counterexample.FindSmallest(ctx, f.Problem, f.Problem.RuleSet.WrongSolutions[i]), nil
	})
	for i, board := range smallest {
		if board != nil {
			f.add(f.Problem.RuleSet.WrongSolutions[i].Name, board)
		}
	}
	return err
}

// addForEdgeCases adds a few of a pool's boards, each the one with most of what is still missing. It leaves room for some
// tests more.
func (f *filler) addForEdgeCases(ctx context.Context, pool *Pool, spare int) error {
	left, err := findUncovered(ctx, f.Document, pool.ListEdgeCases())
	open := map[model.EdgeCase]bool{}
	for _, edgeCase := range left {
		open[edgeCase] = true
	}
	// Where a test holds several boards, the chosen ones are dealt out among a few.
	const hands = 6
	var loose []*model.Board
	dealt := f.Problem.Kind.MultiTest && f.Problem.Kind.HasBuiltInConstraints()
	if dealt {
		spare += hands
	}
	for err == nil && len(open) > 0 && f.room > spare {
		best, covered := findBestCandidate(pool.candidates, open)
		originals, sampleErr := best.getBoards()
		if sampleErr != nil {
			return sampleErr
		}
		var boards []*model.Board
		for _, b := range originals {
			boards = append(boards, b.With(func(b *model.Board) { b.Name = i18n.T("Covers %s", covered[0].GetLabel()) }))
		}
		boards[0].Notes = i18n.Shortened(strings.Join(model.ListEdgeCaseLabels(covered), "\n"), 400)
		if dealt && !best.whole {
			loose = append(loose, boards...)
		} else {
			f.add("cover", boards...)
		}
		for _, edgeCase := range covered {
			delete(open, edgeCase)
		}
		err = ctx.Err()
	}
	for hand := range slices.Chunk(loose, max((len(loose)+hands-1)/hands, 1)) {
		for _, cases := range generate.SplitIntoTests(f.Problem, hand) {
			f.add("cover", cases...)
		}
	}
	return err
}

// findBestCandidate prefers, of candidates that have as much, the smaller.
func findBestCandidate(candidates []poolCandidate, open map[model.EdgeCase]bool) (best poolCandidate, covered []model.EdgeCase) {
	for _, c := range candidates {
		own := slices.DeleteFunc(slices.Clone(c.edgeCases), func(edgeCase model.EdgeCase) bool { return !open[edgeCase] })
		if cmp.Or(len(own)-len(covered), best.bytes-c.bytes) > 0 {
			best, covered = c, own
		}
	}
	return best, covered
}

// addForBuiltInRules adds boards for the typical mistakes and the edge cases that a built-in kind declares.
func (f *filler) addForBuiltInRules(ctx context.Context, reservedCount int) error {
	pool, err := NewPool(ctx, f.Document)
	if err == nil {
		err = f.addForMistakes(task.WithoutProgress(ctx))
	}
	if err != nil {
		return err
	}
	return f.addForEdgeCases(task.WithoutProgress(ctx), pool, reservedCount)
}
