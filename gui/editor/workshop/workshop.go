// Package workshop is the test author's part of the editor: typical mistakes, generated boards and grading.
package workshop

import (
	"context"
	"slices"

	"boardlab/gui/editor/document"
	"boardlab/gui/editor/work"
	"boardlab/model"
	"boardlab/model/i18n"
	"boardlab/model/scene"
	"boardlab/solve/counterexample"
	"boardlab/solve/generate"
	"boardlab/solve/judge"
	"boardlab/solve/search"
	"boardlab/solve/toolchain"
)

// Workshop belongs to the UI thread.
type Workshop struct {
	Expansion *Expansion

	scoreboard   *judge.Scoreboard
	gradingErr   error
	gradedPath   string
	verification verification
	// report was measured on the document mutated.
	mutated *model.Document
	report  *search.Report

	run       *work.Runner
	doc       *document.State
	spotlight func(scene.Scene)

	coverage       work.Lazy[*model.Document, *search.Coverage]
	lastCoverage   *search.Coverage
	possible       work.Lazy[possibleKey, []model.EdgeCase]
	survey         work.Lazy[surveyKey, *search.CoverageReport]
	rows           work.Lazy[rowsKey, []int]
	showing        work.Task
	invalid        work.Lazy[*model.Document, *Invalid]
	lastInvalid    *Invalid
	grading        *work.Task
	timing         work.Lazy[referenceTimesKey, *ReferenceTimes]
	referenceTimes *ReferenceTimes
}

// New is given what shows a scene in place of the result.
func New(run *work.Runner, doc *document.State, spotlight func(scene.Scene)) *Workshop {
	return &Workshop{
		Expansion: &Expansion{run: run, doc: doc},
		run:       run, doc: doc, spotlight: spotlight, scoreboard: &judge.Scoreboard{}, lastInvalid: &Invalid{}, lastCoverage: &search.Coverage{},
	}
}

// Follow keeps up with the document.
func (w *Workshop) Follow(shift document.ChangeEvent) {
	if shift.Loaded || shift.OtherKind || shift.OtherBoard {
		w.Expansion.Close()
	}
	if shift.Loaded || shift.OtherKind {
		w.showing.Cancel()
		w.grading.Cancel()
		w.verification, w.gradingErr, w.report = verification{}, nil, nil
		w.scoreboard, w.lastCoverage, w.lastInvalid = &judge.Scoreboard{}, &search.Coverage{}, &Invalid{}
	}
}

// Stoppables lists the work that is not a job.
func (w *Workshop) Stoppables() []work.Stoppable {
	return []work.Stoppable{{Task: &w.showing, Stop: w.showing.Cancel}, {Task: &w.coverage.Task, Stop: w.coverage.Stop},
		{Task: &w.possible.Task, Stop: w.possible.Stop}, {Task: &w.survey.Task, Stop: w.survey.Stop}, {Task: &w.timing.Task, Stop: w.timing.Stop},
		{Task: &w.Expansion.preview.Task, Stop: w.Expansion.preview.Stop}, {Task: &w.Expansion.answer.Task, Stop: w.Expansion.answer.Stop},
		{Task: &w.Expansion.reports.Task, Stop: w.Expansion.reports.Stop}}
}

// Coverage returns the table of boards against mistakes, or nil while there is none for the puzzle as it now stands.
func (w *Workshop) Coverage() *search.Coverage {
	p, earlier := w.doc.GetSettledWithPrograms(), w.lastCoverage
	coverage, ready := w.coverage.Get(w.run, p, func(ctx context.Context) (*search.Coverage, error) {
		coverage, err := search.MeasureCoverage(ctx, p, *earlier)
		return &coverage, err
	})
	if !ready {
		return nil
	}
	w.lastCoverage = coverage
	return coverage
}

// Rest stops measuring the tests, which only their view shows.
func (w *Workshop) Rest() {
	if w.coverage.Running() {
		w.coverage.Forget()
	}
	if w.possible.Running() {
		w.possible.Forget()
	}
	w.survey.Forget()
	w.timing.Forget()
	w.Expansion.Close()
}

// Err returns why the tests could not be measured.
func (w *Workshop) Err() error {
	if err := w.coverage.Err(); err != nil {
		return err
	}
	if err := w.possible.Err(); err != nil {
		return err
	}
	return w.survey.Err()
}

type possibleKey struct {
	variant *model.RuleSet
	limits  string
}

type surveyKey struct {
	possibleKey
	puzzle   *model.Document
	language i18n.Language
}

// Survey returns what the tests do not cover, or nil while that is not known.
func (w *Workshop) Survey() *search.CoverageReport {
	if w.Coverage() == nil { // the table comes first
		return nil
	}
	p := w.doc.GetSettledWithPrograms()
	key := possibleKey{p.Problem.RuleSet, w.lastCoverage.Limits}
	possible, ready := w.possible.Get(w.run, key, func(ctx context.Context) ([]model.EdgeCase, error) {
		pool, err := search.NewPool(ctx, p)
		return pool.ListEdgeCases(), err
	})
	if !ready {
		return nil
	}
	survey, _ := w.survey.Get(w.run, surveyKey{key, p, i18n.Current()}, func(ctx context.Context) (*search.CoverageReport, error) {
		survey, err := search.MeasureEdgeCases(ctx, p, possible)
		return &survey, err
	})
	return survey
}

// ShowCatcher brings the first board that catches a mistake into view, unless the one in view does. Any mistake's answer
// that is still on its way is dropped.
func (w *Workshop) ShowCatcher(index int) {
	w.showing.Cancel()
	if coverage := w.Coverage(); coverage != nil && !coverage.ByBoard[w.doc.Index].Has(index) {
		w.doc.Show(slices.IndexFunc(coverage.ByBoard, func(caught search.Catches) bool { return caught.Has(index) }))
	}
}

// ShowMistake shows a mistake's answer against the right one, on the board in view.
func (w *Workshop) ShowMistake(index int) {
	mistake := w.doc.Current().Problem.RuleSet.WrongSolutions[index]
	test := w.doc.GetWithPrograms().SelectBoards(w.doc.Index)
	work.Start(w.run, &w.showing, func(ctx context.Context) (model.Verdict, error) {
		return counterexample.JudgeWrongSolution(ctx, mistake, test.AsTest()), nil
	}, func(verdict model.Verdict, _ error) {
		if verdict.IsAccepted {
			verdict.Scene = scene.Scene{Content: test.Boards[0].Content, Message: i18n.T("%v This board does not catch that.", mistake.Description)}
		} else {
			verdict.Message = i18n.T("%v Here, %s.", mistake.Description, verdict.Message)
		}
		if test.Boards[0].Identity() == w.doc.Board().Identity() && test.Problem.RuleSet == w.doc.GetWithPrograms().Problem.RuleSet {
			w.spotlight(verdict.Scene)
		}
	})
}

// receive adds what a job has made, unless an undo has brought back a puzzle of another kind meanwhile.
func (w *Workshop) receive(kind *model.Kind, boards []*model.Board, err error) {
	if err != nil {
		w.doc.Fail(err)
	} else if kind.IsCompatible(w.doc.Kind()) {
		w.doc.Receive(boards)
	}
}

func getSearchOptions(problem *model.Problem, compilers toolchain.Compilers) search.Options {
	options := search.Options{Compilers: compilers, Seed: 1}
	if problem.HasReferenceProgram() {
		options.Reference = problem.Programs.Solution
	}
	return options
}

// CanMutate reports whether the file names a source to make wrong programs from.
func (w *Workshop) CanMutate() bool {
	return toolchain.IsSource(w.doc.Current().Problem.Programs.Solution)
}

// MutantsAreStale reports whether the puzzle has changed since they were tried.
func (w *Workshop) MutantsAreStale() bool { return w.mutated != w.doc.Current() }

// Mutate tries small changes to the solution on the tests. The user must have agreed to it.
func (w *Workshop) Mutate(compilers toolchain.Compilers) {
	p, plain := w.doc.GetWithPrograms(), w.doc.Current()
	options := getSearchOptions(p.Problem, compilers)
	work.StartJob(w.run, i18n.T("Testing mutants"), func(ctx context.Context) (*search.Report, error) { return search.Measure(ctx, p, options) },
		func(report *search.Report, err error) {
			w.report, w.mutated = report, plain
			if err != nil {
				w.doc.Fail(err)
			}
		})
}

// FillGaps adds boards for what slips through or is not covered. The user must have agreed to the file's programs.
func (w *Workshop) FillGaps(compilers toolchain.Compilers) {
	p := w.doc.GetWithPrograms()
	var report *search.Report
	work.StartJob(w.run, i18n.T("Adding boards for what slips through"), func(ctx context.Context) (boards []*model.Board, err error) {
		boards, report, err = search.Strengthen(ctx, p, getSearchOptions(p.Problem, compilers))
		return boards, err
	}, func(boards []*model.Board, err error) {
		w.receive(p.Problem.Kind, boards, err)
		if err == nil {
			w.report, w.mutated = report, w.doc.Current()
		}
		if len(boards) == 0 && err == nil {
			w.doc.Notify(&document.Notice{Text: i18n.T("No board within the constraints was found that would add anything.")})
		}
	})
}

// Generate adds a batch of boards or, given the recipe of an earlier one, takes its place. Those of its boards that have
// been edited since are kept.
func (w *Workshop) Generate(batch generate.Batch, replaces string) {
	kind, gone, duplicates := batch.Like.Problem.Kind, map[model.Identity]bool{}, []string(nil)
	work.StartJob(w.run, i18n.T("Generating boards"), func(ctx context.Context) ([]*model.Board, error) {
		others := slices.DeleteFunc(slices.Clone(batch.Like.Boards), func(b *model.Board) bool {
			if replaces != "" && b.Recipe.Text == replaces {
				_, gone[b.Identity()] = kind.GetRecipe(b)
			}
			return gone[b.Identity()]
		})
		boards, err := batch.Generate(ctx)
		duplicates = generate.DescribeDuplicates(kind, others, boards)
		return boards, err
	}, func(boards []*model.Board, err error) {
		if replaces == "" || err != nil || !kind.IsCompatible(w.doc.Kind()) {
			w.receive(kind, boards, err)
		} else {
			w.doc.Replace(func(b *model.Board) bool {
				return b.Recipe.Text == replaces && gone[b.Identity()] && !b.IsTaught() && b.Notes == ""
			}, boards)
		}
		if duplicates != nil && err == nil {
			w.doc.NotifyInAddition(i18n.T("Generated: %s.", duplicates[0]))
		}
	})
}

// GetReport returns what was last measured of the tests, or nil.
func (w *Workshop) GetReport() *search.Report { return w.report }
