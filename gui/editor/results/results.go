// Package results is what is worked out in the background from the board in view.
package results

import (
	"context"
	"errors"
	"strings"
	"time"

	"boardlab/gui/editor/document"
	"boardlab/gui/editor/settings"
	"boardlab/gui/editor/work"
	"boardlab/model"
	"boardlab/model/cells"
	"boardlab/model/geom"
	"boardlab/model/i18n"
	"boardlab/model/scene"
	"boardlab/model/task"
	"boardlab/solve/programs"
)

// Results belongs to the UI thread.
type Results struct {
	// onChoose is called when the algorithm changes.
	onChoose func()

	run           *work.Runner
	doc           *document.State
	settings      *settings.Settings
	choice        choice
	listed        listingKey
	listing       model.Listing
	result        work.Lazy[subject, *Result]
	output        work.Lazy[outputKey, Output]
	recordOutputs work.Lazy[outputKey, *model.RecordOutputs]
	copying       work.Task
	input         work.Lazy[document.InputKey, document.Input]
	violations    work.Lazy[violationsKey, []model.Violation]
	pointed       work.Lazy[pointedKey, scene.Scene]
}

// New returns the results of a document.
func New(run *work.Runner, doc *document.State, s *settings.Settings) *Results {
	return &Results{run: run, doc: doc, settings: s, onChoose: func() {}}
}

// Follow keeps up with the document.
func (r *Results) Follow(shift document.ChangeEvent) {
	if shift.OtherKind {
		r.choice = choice{}
	}
	if shift.OtherBoard {
		r.DeferToBoard()
	}
}

// subject is all that a result depends on.
type subject struct {
	board     model.Identity
	algorithm *model.Algorithm
	language  i18n.Language
	budget    time.Duration
}

// Result is the chosen algorithm's solution of the board in view.
type Result struct {
	Solution model.Solution
	Overview scene.Scene
	Parts    scene.Sequence
}

// Result returns the solution, or nil while there is none for the board as it now stands.
func (r *Results) Result() *Result {
	board, algorithm, budget := r.doc.Board(), r.Algorithm(), r.settings.Budget
	result, _ := r.result.Get(r.run, subject{board.Identity(), algorithm, i18n.Current(), budget}, func(ctx context.Context) (*Result, error) {
		solution, err := algorithm.Solve(task.WithSearchBudget(ctx, budget), board)
		if err != nil {
			return nil, err
		}
		return &Result{solution, solution.Overview(), solution.Parts()}, nil
	})
	return result
}

// Err returns why there is no result.
func (r *Results) Err() error { return r.result.Err() }

// Summary says what the result is, or why there is none.
func (r *Results) Summary() string {
	switch result := r.Result(); {
	case result != nil:
		return result.Overview.Message
	case r.Stopped():
		return i18n.T("Cancelled.")
	case errors.Is(r.Err(), model.ErrNoProgram):
		return ""
	case r.Err() != nil:
		if buildErr, is := errors.AsType[*programs.BuildError](r.Err()); is {
			return buildErr.GetSummary() // the output pane shows the compiler's output
		}
		return r.Err().Error()
	}
	return i18n.T("Solving…")
}

// Solving returns the work on the result.
func (r *Results) Solving() work.Stoppable {
	return work.Stoppable{Task: &r.result.Task, Stop: r.result.Stop}
}

// Stopped reports whether solving was cancelled.
func (r *Results) Stopped() bool { return errors.Is(r.Err(), context.Canceled) }

// SolveAgain restarts solving after it was cancelled.
func (r *Results) SolveAgain() {
	r.result.Forget()
	r.run.Changed()
}

// Input returns the judge's input for the board in view, or its draft.
func (r *Results) Input() (document.Input, bool) {
	if typed, current := r.doc.Typed(); current {
		return typed, true
	}
	kind, board := r.doc.Kind(), r.doc.Board()
	return r.input.Get(r.run, r.doc.InputKey(), func(context.Context) (document.Input, error) { return document.InputOf(kind, board), nil })
}

type violationsKey struct {
	problem  *model.Problem
	board    model.Identity
	subtask  string
	config   *model.TestConfig
	language i18n.Language
	// document is set if the other boards of the test matter.
	document *model.Document
}

// Violations returns how the board in view breaks the judge's constraints.
func (r *Results) Violations() (violations []model.Violation, ready bool) {
	problem, board := r.doc.GetWithPrograms().Problem, r.doc.Board()
	key := violationsKey{problem, board.Identity(), board.Subtask, board.TestConfig, i18n.Current(), nil}
	index := r.doc.Index
	if problem.HasTestRules() {
		key.document = r.doc.Current()
	}
	return r.violations.Get(r.run, key, func(context.Context) ([]model.Violation, error) {
		if key.document == nil {
			return problem.Check(board), nil
		}
		return append(problem.Check(board), key.document.FindTest(index).CheckTestRules()...), nil
	})
}

// ViolationsScene points out the offending cells, if there are any.
func (r *Results) ViolationsScene() (scene scene.Scene, some bool) {
	violations, _ := r.Violations()
	var says []string
	for _, v := range violations {
		scene.Marks, says = append(scene.Marks, v.Marks...), append(says, v.Message)
	}
	scene.Content, scene.Message = r.doc.Board().Content, strings.Join(says, "\n")
	return scene, len(violations) > 0
}

type pointedKey struct {
	variant  *model.RuleSet
	board    model.Identity
	cell     geom.Cell
	language i18n.Language
	preview  bool
}

// Pointed explains a cell of what is shown: why its piece stays, or with preview what a move from it would involve.
func (r *Results) Pointed(shown cells.Content, cell geom.Cell, preview bool) (scene.Scene, bool) {
	variant, board := r.doc.Current().Problem.RuleSet, r.doc.Board().WithContent(shown)
	return r.pointed.Get(r.run, pointedKey{variant, board.Identity(), cell, i18n.Current(), preview}, func(context.Context) (scene.Scene, error) {
		if preview {
			return scene.Scene{Marks: variant.Game.Preview(board, cell)}, nil
		}
		return variant.Why(board, cell), nil
	})
}

// SetOnChoose sets the function that is called when the algorithm changes.
func (r *Results) SetOnChoose(callback func()) { r.onChoose = callback }
