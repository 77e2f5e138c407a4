package trace

import (
	"bytes"
	"context"
	"errors"
	"sort"
	"strings"

	"boardlab/model"
	"boardlab/model/i18n"
	"boardlab/model/scene"
	"boardlab/solve/sandbox"
	"boardlab/solve/trace/recording"
	"boardlab/solve/trace/stepper"
)

// Recorder repeats a Run with the instrumented program.
type Recorder struct {
	GetListing func() model.Listing
	// Shapes is that of the board.
	Shapes *model.Shapes
	Record func(context.Context) (*recording.Recording, error)
	// SolveReference, if set, returns the solution to compare with.
	SolveReference func(context.Context) (model.Solution, error)
}

// Steppable is a solution whose program can be stepped line by line.
type Steppable interface {
	// NewView records the program the first time that it is called. An error other than ctx's says why it cannot be recorded.
	NewView(ctx context.Context, config model.TraceConfig) (*stepper.View, error)
	// NewRecordedView is NewView without the @ lines and the output.
	NewRecordedView(ctx context.Context, config model.TraceConfig) (*stepper.View, error)
	// GetRecordedOutput returns the output of the recorded run, and how it differs from an ordinary one if it does.
	GetRecordedOutput() (output []byte, warning string)
	// ListPrintedSteps returns the steps that the program's @ lines give, where NewView has failed with err.
	ListPrintedSteps(err error) (scene.Sequence, error)
}

// ErrPrintedSteps is the error of NewView for a run that only its @ lines can step.
var ErrPrintedSteps = errors.New("printed-steps")

type recordedRun struct {
	trace   *stepper.Trace
	drawing *trace
	// reference is nil if there is none that can be recorded.
	reference *stepper.Trace
}

func (s *solution) record(ctx context.Context) (*recordedRun, error) {
	s.recordingMutex.Lock()
	defer s.recordingMutex.Unlock()
	if s.recorded != nil {
		return s.recorded, nil
	}
	if s.Recorder == nil {
		return nil, ErrPrintedSteps
	}
	r, err := s.Recorder.Record(ctx)
	if err != nil {
		return nil, err
	}
	if len(r.Steps) == 0 {
		return nil, i18n.Errorf("it ended before its first line")
	}
	run := &recordedRun{drawing: read(r.Outcome.RawStderr, s.Board.Dimensions())}
	if run.trace, err = stepper.New(ctx, r, s.Recorder.GetListing(), s.Board, s.Recorder.Shapes, s.format); err != nil {
		return nil, err
	}
	if s.Recorder.SolveReference != nil {
		run.reference = s.recordReference(ctx)
	}
	if ctx.Err() == nil {
		s.recorded = run
	}
	return run, ctx.Err()
}

// recordReference returns nil if the reference fails or cannot be recorded, which leaves the program to be stepped alone.
func (s *solution) recordReference(ctx context.Context) *stepper.Trace {
	solved, _ := s.Recorder.SolveReference(ctx)
	if reference, isProgram := solved.(*solution); isProgram && reference.Fault == nil {
		if run, _ := reference.record(ctx); run != nil && reference.compareOutputs(run) == "" {
			return run.trace
		}
	}
	return nil
}

// compareOutputs returns a warning if the recorded run did not do what the ordinary one did.
func (s *solution) compareOutputs(run *recordedRun) string {
	outcome, fault := run.trace.Outcome, run.trace.Fault
	isFinished := outcome.Status == sandbox.Finished && (fault == nil || !fault.IsFatal)
	switch {
	case run.trace.IsTruncated || s.Fault != nil && (!isFinished || fault != nil):
		return ""
	case s.Fault != nil:
		return i18n.T("Warning: an ordinary build fails, but this recorded run does not.")
	case !isFinished && fault == nil:
		return i18n.T("Warning: this recorded run fails, but an ordinary build does not.")
	case isFinished && !bytes.Equal(outcome.Output, s.Output):
		return i18n.T("Warning: this recorded run prints %q, but an ordinary build prints %q.", model.Excerpt(outcome.Output), model.Excerpt(s.Output))
	}
	return ""
}

// GetRecordedOutput implements Steppable.
func (s *solution) GetRecordedOutput() (output []byte, warning string) {
	return s.recorded.trace.Outcome.Output, s.compareOutputs(s.recorded)
}

// NewRecordedView implements Steppable.
func (s *solution) NewRecordedView(ctx context.Context, config model.TraceConfig) (*stepper.View, error) {
	run, err := s.record(ctx)
	if err != nil {
		return nil, err
	}
	return run.trace.NewView(config, stepper.Annotations{}), nil
}

// NewView implements Steppable.
func (s *solution) NewView(ctx context.Context, config model.TraceConfig) (*stepper.View, error) {
	run, err := s.record(ctx)
	if err != nil {
		return nil, err
	}
	captions, isSeparate := run.mapCaptions()
	if !isSeparate {
		return nil, ErrPrintedSteps
	}
	annotations := stepper.Annotations{
		Result: strings.ReplaceAll(s.result(), "\n", " "), Warning: s.compareOutputs(run), Captions: captions, Reference: run.reference,
		DrawsItself: len(captions) > 0 && len(run.drawing.lasting) > 0,
	}
	if run.trace.IsTruncated {
		annotations.Result = i18n.T("The recording stops here, at its limit, after %d steps.", len(run.trace.Steps)) + " " + annotations.Result
	} else if run.trace.Fault != nil && run.trace.Fault.IsFatal {
		annotations.Result = run.trace.DescribeFault()
	}
	annotations.Decorate = func(step int, isResult bool, shown *scene.Scene) {
		if !s.Board.IsRaw() || shown.Content == s.Board.Content {
			s.decorate(run, step, isResult, shown)
		}
	}
	return run.trace.NewView(config, annotations), nil
}

// findCheckpoint returns the state of the drawing after a step of the recording.
func (r *recordedRun) findCheckpoint(step int) checkpoint {
	lengths, checkpoints := r.trace.StderrLengths, r.drawing.checkpoints
	count := sort.Search(len(lengths), func(i int) bool { return lengths[i].Step > step })
	if count == 0 {
		return checkpoint{}
	}
	count = sort.Search(len(checkpoints), func(i int) bool { return checkpoints[i].stderrLength > lengths[count-1].Length })
	if count == 0 {
		return checkpoint{}
	}
	return checkpoints[count-1]
}

// mapCaptions returns the sentences of the @step lines by the step that printed each. isSeparate is false if the program buffers them.
func (r *recordedRun) mapCaptions() (captions map[int]string, isSeparate bool) {
	captions = map[int]string{}
	for _, length := range r.trace.StderrLengths {
		if count := r.findCheckpoint(length.Step).stepCount; count == len(captions)+1 {
			captions[length.Step] = r.drawing.getCaption(count)
		}
	}
	return captions, len(captions) == len(r.drawing.steps)
}

// decorate adds the @ lines that have been printed by step and, to the result, the output.
func (s *solution) decorate(run *recordedRun, step int, isResult bool, shown *scene.Scene) {
	to, overlay := run.findCheckpoint(step), s.overlay
	from := run.drawing.ended(run.findCheckpoint(step - 1).stepCount)
	if isResult {
		from, to = run.drawing.ended(len(run.drawing.steps)), run.drawing.getCheckpoint()
	} else {
		overlay = nil
	}
	run.drawing.addDrawing(shown, from, to, overlay)
	if len(run.drawing.variables) > 0 {
		printed := run.drawing.panels(to)
		shown.Counters, shown.Lists = printed.Counters, printed.Lists
	}
}

// ListPrintedSteps implements Steppable.
func (s *solution) ListPrintedSteps(err error) (scene.Sequence, error) {
	if errors.Is(err, context.Canceled) {
		return scene.Sequence{}, err
	}
	steps, _ := s.Steps()
	if len(s.steps) > 0 || errors.Is(err, ErrPrintedSteps) {
		return steps, nil
	}
	reason := i18n.T("The program cannot be stepped line by line: %s. It can still draw with @ lines.", tidy(err.Error(), 300))
	return scene.NewSingleSequence(reason, func() scene.Scene { return steps.Scene(0) }).Then(steps.From(1)), nil
}

// RecordSteps implements model.RecordedSolution.
func (s *solution) RecordSteps(ctx context.Context, config model.TraceConfig) (scene.Sequence, error) {
	view, err := s.NewView(ctx, config)
	if err != nil {
		return s.ListPrintedSteps(err)
	}
	return view.ListStops(), nil
}
