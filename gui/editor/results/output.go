package results

import (
	"cmp"
	"context"
	"errors"

	"boardlab/gui/editor/work"
	"boardlab/model"
	"boardlab/model/i18n"
	"boardlab/model/picture"
	"boardlab/model/task"
	"boardlab/solve/toolchain"
)

type outputKey struct {
	result *Result
	whole  *model.Document
	index  int
	form   string
}

// Output is the start of what the judge expects, or why there is no answer.
type Output struct {
	Start   string
	Refused bool
}

// Form returns the form of output that is shown: the file's, or else the user's choice.
func (r *Results) Form() string {
	return cmp.Or(r.doc.Current().Problem.Judge.Output, r.settings.Output)
}

// answer returns what works out the text that solve would print for the test in view.
func (r *Results) answer(result *Result) (outputKey, func(context.Context) ([]byte, error)) {
	key, algorithm := outputKey{result: result, form: r.Form()}, r.Algorithm()
	if algorithm.Tally == nil {
		return key, func(context.Context) ([]byte, error) { return result.Solution.Answer(key.form) }
	}
	key.whole, key.index = r.doc.Current(), r.doc.Index
	return key, func(ctx context.Context) ([]byte, error) {
		return key.whole.FindTest(key.index).Output(task.WithoutProgress(ctx), algorithm)
	}
}

// Output returns as much of the output as a panel can show.
func (r *Results) Output() (Output, bool) {
	const mostBytes, mostPieces = 16 << 10, 4 << 20
	result := r.Result()
	if result == nil {
		return Output{}, false
	}
	if content := r.doc.Board().Content; picture.MostPieces(content, content.Area()) > mostPieces {
		return Output{Start: i18n.T("Too long to show here.")}, true
	}
	key, answer := r.answer(result)
	return r.output.Get(r.run, key, func(ctx context.Context) (Output, error) {
		text, err := answer(ctx)
		if err != nil {
			return Output{err.Error(), true}, nil
		}
		return Output{Start: string(text[:min(len(text), mostBytes)])}, nil
	})
}

// GetRecordOutputs pairs the records of the board in view with its output. It returns nil until that is known.
func (r *Results) GetRecordOutputs() *model.RecordOutputs {
	result, shapes, form := r.Result(), r.doc.GetShapes(), r.Form()
	if result == nil || len(shapes.Lists) == 0 {
		return nil
	}
	outputs, _ := r.recordOutputs.Get(r.run, outputKey{result: result, form: form}, func(context.Context) (*model.RecordOutputs, error) {
		text, err := result.Solution.Answer(form)
		return shapes.MatchOutput(string(text)), err
	})
	return outputs
}

// WholeOutput hands over all of the output, if there is one.
func (r *Results) WholeOutput(take func(string)) {
	if result := r.Result(); result != nil {
		_, answer := r.answer(result)
		work.Start(r.run, &r.copying, answer, func(text []byte, err error) {
			if err == nil {
				take(string(text))
			}
		})
	}
}

// CompilerSays returns why the user's program could not be compiled, if it could not.
func (r *Results) CompilerSays() string {
	if refused, is := errors.AsType[*toolchain.CompileError](r.Err()); is && r.Result() == nil {
		return refused.Message
	}
	return ""
}
