package load

import (
	"context"
	"errors"
	"slices"
	"strings"

	"boardlab/model"
	"boardlab/model/i18n"
	"boardlab/model/task"
	"boardlab/model/testdir"
	"boardlab/model/textfile"
)

func inferOne(input []byte, open *model.Kind) (Opened, error) {
	if err := textfile.CheckUTF8(input); err != nil {
		return Opened{}, err
	}
	reading, err := open.InferFormat([][]byte{input}, nil)
	if err != nil {
		return Opened{}, err
	}
	document, err := decodeJudge(input, model.Kinds{reading.Kind})
	if err != nil {
		return Opened{}, err
	}
	return Opened{Document: document, Reading: &reading}, nil
}

// inferAll returns the input format of some tests, and for each test that does not fit it the reason. Unless
// isKindGiven says that the user takes them for boards, a tentative format is only an alternative to raw tests.
func inferAll(ctx context.Context, tests []*testdir.Test, open *model.Kind, isKindGiven bool) (*model.InferenceResult, []error, error) {
	inputs, err := task.ParallelMap(ctx, len(tests), func(_ context.Context, i int) ([]byte, error) { return tests[i].Input.ReadText() })
	if err != nil {
		return nil, nil, err
	}
	result, reasons := inferFromMajority(ctx, inputs, open)
	if result.IsTentative && !isKindGiven {
		alternatives := append([]model.InferenceResult{result}, result.Alternatives...)
		alternatives[0].Alternatives = nil
		plain, _ := open.WithInputFormat(open.InputFormat) // the default is valid
		result = model.InferenceResult{Kind: plain, Alternatives: alternatives,
			Guesses: []string{i18n.T("The inputs may not describe a board, so they are kept as raw tests.")}}
		reasons = slices.Repeat([]error{i18n.Errorf("nothing in it is surely a board")}, len(inputs))
	}
	return &result, reasons, ctx.Err()
}

// unlessOwn adds to a fault in input text that it may be of the user's own problem.
func unlessOwn(err error, kinds model.Kinds) error {
	if _, located := errors.AsType[*model.LineError](err); located && len(kinds.Known()) < len(kinds) {
		return model.WithHints(err, model.AsOwnProblem)
	}
	return err
}

// ListInferringKinds returns the kinds that work out their own description.
func ListInferringKinds(kinds model.Kinds) model.Kinds {
	return slices.DeleteFunc(slices.Clone(kinds), func(k *model.Kind) bool { return !k.InfersFormat })
}

// OpenWithInference opens something as one of some kinds or, if it is plainly none of them but is plainly a grid, as the user's own
// problem. What may as well be a known kind with a slip in it keeps its error: a stray sign among numbers, or a fault
// below the first row.
func OpenWithInference(kinds model.Kinds, open func(model.Kinds) (Opened, error)) (Opened, error) {
	const firstRow, digits = 2, "0123456789"
	opened, err := open(kinds)
	fault, located := errors.AsType[*model.LineError](err)
	if !located || !model.HasHint(err, model.AsOwnProblem) {
		return opened, err
	}
	own, refused := open(ListInferringKinds(kinds))
	if refused != nil || own.Reading == nil || !own.Reading.Sized {
		return opened, err
	}
	d := own.Problem.Kind.InputFormat
	if numeric := d.Tokens && strings.ContainsAny(d.Pieces, digits); numeric && strings.Trim(d.Pieces, digits+"- ") == "" || !numeric && fault.Line <= firstRow {
		return own, nil
	}
	return opened, err
}

// InferCommonFormat reads the tests of several puzzles under one description. One that came from a puzzle file has its way.
func InferCommonFormat(ctx context.Context, all []Opened) (united []*model.Document, reading model.InferenceResult, err error) {
	var inputs [][]byte
	var earlier *model.InputFormat
	for _, o := range slices.Backward(all) {
		own, err := o.Inputs(ctx)
		if err != nil {
			return nil, reading, err
		}
		inputs = append(own, inputs...)
		if o.Reading == nil {
			earlier = &o.Problem.Kind.InputFormat
		}
	}
	reading, err = all[0].Problem.Kind.InferFormat(inputs, earlier)
	if err != nil {
		return nil, reading, i18n.Errorf("the inputs are not all of one problem: %w", err)
	}
	for _, o := range all {
		p, err := o.Reparse(reading.Kind)
		if err != nil {
			return nil, reading, err
		}
		united = append(united, p)
	}
	return united, reading, nil
}
