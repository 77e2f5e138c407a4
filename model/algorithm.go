package model

import (
	"context"
	"encoding/json/jsontext"
	"encoding/json/v2"

	"boardlab/model/i18n"
	"boardlab/model/scene"
)

// Algorithm is one way to solve a board.
type Algorithm struct {
	Name string
	// Title is the name in the user's language.
	Title i18n.Phrase
	About i18n.Phrase
	// Task is what a worksheet asks.
	Task i18n.Phrase
	// Code is the pseudocode, a line to a line.
	Code i18n.Phrase
	// Program, if set, returns the same method in C++.
	Program func() Listing
	// Baseline names an algorithm that it can be raced against. The steps of both count the cells looked at.
	Baseline string
	Guess    *Guess
	Solve    func(context.Context, *Board) (Solution, error)
	// Replays says that the solution's parts are the board's recorded moves, one for one.
	Replays bool
	// Captions says that a picture of the solution lists its parts, since their marks overlap.
	Captions bool
	// Searches says that it gives up after the time budget.
	Searches bool
	// Tally, if set, makes one output of a whole test's solutions. TallyLabel says what that output is.
	Tally      func([]Solution) []byte
	TallyLabel i18n.Phrase
	// Test, if set, gives the output for a whole test at once.
	Test func(context.Context, []*Board) ([]byte, error)
	// UsesStoredAnswers says that it computes nothing, and shows the answers that are stored with the tests.
	UsesStoredAnswers bool
}

// ProgramName is the name of the algorithm that is the user's own program.
const ProgramName = "program"

// SubmissionName is the name of the algorithm that is a graded program, while the window steps it.
const SubmissionName = "submission"

// IsProgram reports whether the algorithm is a program, and not built in.
func (a *Algorithm) IsProgram() bool { return a.Name == ProgramName || a.Name == SubmissionName }

// ErrNoProgram is the error of an algorithm that UsesStoredAnswers, for a test that has none.
var ErrNoProgram error = noProgram{}

type noProgram struct{}

func (noProgram) Error() string { return i18n.T("there is no reference solution to give the answer") }

// Explain solves a board and returns the steps.
func (a *Algorithm) Explain(ctx context.Context, b *Board) (scene.Sequence, error) {
	solution, err := a.Solve(ctx, b)
	if err != nil {
		return scene.Sequence{}, err
	}
	return solution.Steps()
}

// Solution is what an algorithm found on one board. Words and scenes are made only when asked for.
type Solution interface {
	// Overview shows the whole result on the board.
	Overview() scene.Scene
	// Parts lists the runs, moves or lines.
	Parts() scene.Sequence
	// Steps runs the algorithm again, this time watched. The first step shows the start and the last the result.
	Steps() (scene.Sequence, error)
	// Answer returns the text that solve prints, in one of the kind's Outputs or with no name the usual one.
	Answer(form string) ([]byte, error)
	// MarshalerTo writes the result that solve --json prints.
	json.MarshalerTo
}

// PlainSolution is a Solution that is only an output and a picture of it.
type PlainSolution struct {
	Output string
	Scene  scene.Scene
}

// Overview implements Solution.
func (s PlainSolution) Overview() scene.Scene { return s.Scene }

// Parts implements Solution.
func (PlainSolution) Parts() scene.Sequence { return scene.Sequence{} }

// Steps implements Solution.
func (s PlainSolution) Steps() (scene.Sequence, error) { return s.Scene.AsSequence(), nil }

// Answer implements Solution.
func (s PlainSolution) Answer(string) ([]byte, error) { return []byte(s.Output), nil }

// MarshalJSONTo implements Solution.
func (s PlainSolution) MarshalJSONTo(encoder *jsontext.Encoder) error {
	return json.MarshalEncode(encoder, map[string]string{"output": s.Output})
}
