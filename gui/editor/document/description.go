package document

import (
	"context"
	"maps"
	"slices"
	"strings"

	"boardlab/model"
	"boardlab/model/i18n"
	"boardlab/model/textfile"
	"boardlab/solve/load"
)

// Describe reads the puzzle's inputs under another description or, with refit, changes them to suit it. done is told
// why that could not be done, or nil.
func (d *State) Describe(description model.InputFormat, refit bool, done func(error)) {
	d.Finish()
	p := d.Current()
	d.run.Edit(len(p.Boards) > 100 || slices.ContainsFunc(p.Boards, (*model.Board).Heavy), func() func() {
		next, err := redescribed(p, description, refit)
		return func() {
			if err == nil && !next.Problem.Kind.IsCompatible(p.Problem.Kind) {
				if description.Input != p.Problem.Kind.InputFormat.Input { // the user has settled any guess
					d.Reading = nil
				}
				d.ApplyDocument(next, min(d.Index, len(next.Boards)-1))
				if lines := next.Problem.ListDisabledConstraints(p.Problem.ProblemConfig); lines != nil {
					d.ErrorMessage = i18n.T("These constraints do not fit the new input format, and are now comments: %s", strings.Join(lines, "; "))
				}
			}
			done(err)
		}
	})
}

func redescribed(p *model.Document, description model.InputFormat, refit bool) (*model.Document, error) {
	kind, err := p.Problem.Kind.WithInputFormat(description)
	if err != nil {
		return nil, err
	}
	if refit {
		return p.ConvertFormat(kind)
	}
	return p.Reparse(kind)
}

// AcceptLimits adds suggested limits to those of the file, as one step to undo.
func (d *State) AcceptLimits(suggested model.Limits) {
	d.EditConfig(func(t *model.ProblemConfig) { maps.Copy(t.Limits, suggested) })
}

// WithSample returns a puzzle of the user's own problem with one more input, and how its description was worked out
// again if it had to be.
func WithSample(p *model.Document, input []byte) (next *model.Document, reading *model.InferenceResult, err error) {
	sample, err := load.Decode(context.Background(), "", input, model.Kinds{p.Problem.Kind})
	next = p
	if err != nil || sample.Problem.Kind != p.Problem.Kind {
		next, sample.Document, reading, err = readTogether(p, input)
		if err != nil {
			return nil, nil, err
		}
	}
	ForgetLines(sample.Boards)
	for _, board := range sample.Boards {
		if next.Problem.Kind.MultiTest {
			board.Test = model.FreeTestName(next.Boards)
		}
	}
	return next.WithBoards(slices.Concat(next.Boards, sample.Boards)...), reading, nil
}

func readTogether(p *model.Document, input []byte) (old, sample *model.Document, reading *model.InferenceResult, err error) {
	input, err = textfile.DecodeText(input)
	if err != nil {
		return nil, nil, nil, err
	}
	inputs, err := p.Inputs(context.Background())
	if err != nil {
		return nil, nil, nil, err
	}
	found, err := p.Problem.Kind.InferFormat(append(inputs, input), &p.Problem.Kind.InputFormat)
	if err == nil && (!found.Sized || found.Kind.FixedSize && !p.Problem.Kind.FixedSize) {
		_, err = p.Problem.Kind.ParseInput(input) // they have too little in common to be of one problem
	}
	if err != nil {
		return nil, nil, nil, err
	}
	boards, err := found.Kind.ParseInput(input)
	if err == nil {
		old, err = p.Reparse(found.Kind)
	}
	return old, found.Kind.NewDocument(boards...), &found, err
}

// Merge adds the boards of another puzzle, and reports whether they are of this problem.
func (d *State) Merge(other load.Opened) bool {
	ForgetLines(other.Boards)
	if !other.Problem.Kind.IsCompatible(d.Kind()) {
		if !other.Problem.Kind.HasEditableFormat() || !d.Kind().HasEditableFormat() {
			return false
		}
		united, reading, err := load.InferCommonFormat(context.Background(), []load.Opened{{Document: d.Current()}, other})
		if err != nil || reading.Kind.InputFormat.Input != d.Kind().InputFormat.Input {
			return false
		}
		d.ApplyDocument(united[0], d.Index)
		other.Document = united[1]
	}
	d.Receive(other.Boards)
	return true
}

// IsBlank reports whether the puzzle is a new one with nothing in it.
func (d *State) IsBlank() bool {
	return d.Untitled && len(d.Current().Boards) == 1 && !d.history.CanUndo() && d.isEmpty()
}
