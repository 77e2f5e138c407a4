package report

import (
	"context"

	"boardlab/model"
	"boardlab/model/i18n"
	"boardlab/solve/judge"
	"boardlab/solve/programs"
	"boardlab/solve/trace"
)

// fault is where a program crashes or indexes out of range.
type fault struct {
	// sentence names the line, and code is its text.
	sentence, code string
	// result is the failed one, with the program's state at the fault as its scene.
	result judge.Result
}

// findFault records a program on a test that it fails. It returns nil if that shows no fault, or cannot be done.
func findFault(ctx context.Context, set *programs.Set, r judge.Report, failed judge.Result) *fault {
	if failed.Status != judge.RuntimeError && failed.Status != judge.WrongAnswer || len(failed.Test.Boards) > 1 || !programs.CanRecord(r.Program) {
		return nil
	}
	solution, err := set.SubmissionAlgorithm(failed.Test.Problem, &r.Program, nil).Solve(ctx, failed.Test.Boards[0])
	if err != nil {
		return nil
	}
	view, err := solution.(trace.Steppable).NewRecordedView(ctx, model.TraceConfig{})
	if err != nil || view.Fault == nil || view.Fault.Line < 1 || view.Fault.Line > len(view.Listing.Lines) {
		return nil
	}
	found := &fault{sentence: view.DescribeFault(), code: i18n.Shortened(view.Listing.Lines[view.Fault.Line-1], 400), result: failed}
	found.result.Scene = view.GetScene(view.GetPosition(view.Fault.Step))
	found.result.Scene.Message = found.sentence
	return found
}
