package workshop

import (
	"context"
	"errors"
	"slices"
	"strings"

	"boardlab/gui/editor/document"
	"boardlab/gui/editor/work"
	"boardlab/model"
	"boardlab/model/geom"
	"boardlab/model/i18n"
	"boardlab/model/scene"
	"boardlab/model/testdir"
	"boardlab/solve/expand"
	"boardlab/solve/judge"
	"boardlab/solve/search"
)

// ExpansionSettings is what the user has chosen for the expansion of the board in view.
type ExpansionSettings struct {
	Mode             model.ExpansionMode
	RowBand, ColBand model.Range
	Size             geom.Size
	Subtask          string
}

func (s ExpansionSettings) getExpansion() model.Expansion {
	expansion := model.Expansion{Mode: s.Mode, Size: s.Size}
	if s.Mode.HasBands() {
		expansion.RowBand, expansion.ColBand = s.RowBand, s.ColBand
	}
	return expansion
}

// ExpansionPreview is the expansion of the board in view, or why there is none.
type ExpansionPreview struct {
	expand.Result
	Err error
	// Violation is set if Err is that the Board breaks a constraint.
	Violation *expand.ViolationError
	checksum  string
}

// ExpansionAnswer is what the reference solution and the built-in wrong and slow solutions make of a preview.
type ExpansionAnswer struct {
	// Text is the start of the answer. Err is why there is none.
	Text      string
	Err       error
	Reference Timing
	Catches   search.Catches
}

type previewKey struct {
	ExpansionSettings
	source  model.Identity
	problem *model.Problem
}

type previewRunKey struct {
	preview *ExpansionPreview
	config  string
}

// Expansion expands the board in view, and keeps expanded boards up to date. It belongs to the UI thread.
type Expansion struct {
	Settings ExpansionSettings
	isOpen   bool
	// target is that of the board that is being regenerated, or nil for a new one.
	target *model.Derivation

	run      *work.Runner
	doc      *document.State
	preview  work.Lazy[previewKey, *ExpansionPreview]
	answer   work.Lazy[previewRunKey, *ExpansionAnswer]
	reports  work.Lazy[previewRunKey, *judge.Scoreboard]
	outdated work.Lazy[*model.Document, map[*model.Derivation]bool]
}

// IsOpen reports whether the board in view is being expanded.
func (x *Expansion) IsOpen() bool { return x.isOpen }

// IsWorking reports whether the preview, its answer or the solutions' runs are on their way.
func (x *Expansion) IsWorking() bool {
	return x.preview.Running() || x.answer.Running() || x.reports.Running()
}

// Open starts to expand the board in view, with the rows and columns of selection as the bands. If that board is itself
// expanded, it shows the source with the same settings.
func (x *Expansion) Open(selection geom.Area) {
	board, settings := x.doc.Board(), ExpansionSettings{}
	target := board.Derivation
	if target != nil && x.doc.Current().FindSource(target) >= 0 {
		settings = ExpansionSettings{target.Mode, target.RowBand, target.ColBand, target.Size, board.Subtask}
		x.doc.Show(x.doc.Current().FindSource(target))
	} else {
		target = nil
		settings.SetBands(selection)
	}
	x.run.Enqueue(func() {
		x.Settings, x.target, x.isOpen = settings, target, true
		x.run.Changed()
	})
}

// SetBands makes the rows and the columns of area the bands. No area means the whole board.
func (s *ExpansionSettings) SetBands(area geom.Area) {
	s.RowBand, s.ColBand = model.Range{Min: area.Min.Row, Max: area.Max.Row}, model.Range{Min: area.Min.Col, Max: area.Max.Col}
}

// Close drops the preview and any work on it.
func (x *Expansion) Close() {
	x.isOpen, x.target = false, nil
	x.preview.Forget()
	x.answer.Forget()
	x.reports.Forget()
}

// ListBandMarks returns the frames of the bands on the board in view.
func (x *Expansion) ListBandMarks() (marks []scene.Mark) {
	if !x.isOpen || !x.Settings.Mode.HasBands() || x.doc.Board().IsRaw() {
		return nil
	}
	board, rows, cols := x.doc.Board().Area(), x.Settings.RowBand, x.Settings.ColBand
	for _, band := range []geom.Area{
		{Min: geom.Cell{Row: rows.Min, Col: 1}, Max: geom.Cell{Row: rows.Max, Col: board.Max.Col}},
		{Min: geom.Cell{Row: 1, Col: cols.Min}, Max: geom.Cell{Row: board.Max.Row, Col: cols.Max}},
	} {
		if band != board && board.Has(band.Min) && board.Has(band.Max) {
			marks = append(marks, scene.Mark{Shape: scene.Frame, Role: scene.Good, From: band.Min, To: band.Max})
		}
	}
	return marks
}

func newPreview(ctx context.Context, p *model.Document, source *model.Board, subtask string, expansion model.Expansion) *ExpansionPreview {
	expander, preview := expand.ForDocument(p, subtask), &ExpansionPreview{}
	preview.Result, preview.Err = expander.Expand(ctx, source, expansion)
	if violation, found := errors.AsType[*expand.ViolationError](preview.Err); found {
		preview.Violation, preview.Board = violation, violation.Board
	}
	preview.checksum = expander.ComputeChecksum(source, expansion)
	return preview
}

// GetPreview returns the expansion of the board in view as it now stands, or nil while that is not known.
func (x *Expansion) GetPreview() *ExpansionPreview {
	if !x.isOpen {
		return nil
	}
	p, source, settings := x.doc.GetWithPrograms(), x.doc.Board(), x.Settings
	preview, _ := x.preview.Get(x.run, previewKey{settings, source.Identity(), p.Problem}, func(ctx context.Context) (*ExpansionPreview, error) {
		return newPreview(ctx, p, source, settings.Subtask, settings.getExpansion()), nil
	})
	if preview == nil || preview.Err != nil {
		x.answer.Forget()
		x.reports.Forget()
	}
	return preview
}

// GetAnswer returns the answer to the preview, or nil while that is not known.
func (x *Expansion) GetAnswer(config RunConfig) *ExpansionAnswer {
	preview, problem := x.GetPreview(), x.doc.GetWithPrograms().Problem
	if preview == nil || preview.Err != nil || !problem.HasReference() {
		return nil
	}
	answer, _ := x.answer.Get(x.run, previewRunKey{preview, config.getKey()}, func(ctx context.Context) (*ExpansionAnswer, error) {
		test := problem.NewTest(preview.Board)
		coverage, err := search.MeasureCoverage(ctx, test.AsDocument(), search.Coverage{})
		if err == nil && coverage.Answers[0] == "" { // MeasureCoverage does not say why
			_, err = test.Answer(ctx)
		}
		if err != nil {
			return &ExpansionAnswer{Err: err}, ctx.Err()
		}
		return &ExpansionAnswer{Text: coverage.Answers[0], Reference: config.timeReference(ctx, test), Catches: coverage.Caught}, nil
	})
	return answer
}

// GetScoreboard returns the run of each of the solutions of config on the preview, or nil while those are not known.
func (x *Expansion) GetScoreboard(config RunConfig) (*judge.Scoreboard, error) {
	if answer := x.GetAnswer(config); answer == nil || answer.Err != nil || len(config.Solutions) == 0 {
		return nil, nil //nolint:nilerr // the answer has the error
	}
	preview, problem := x.GetPreview(), x.doc.GetWithPrograms().Problem
	scoreboard, _ := x.reports.Get(x.run, previewRunKey{preview, config.getKey()}, func(ctx context.Context) (*judge.Scoreboard, error) {
		reports, err := config.runSolutions(ctx, config.Solutions, []*model.TestCase{problem.NewTest(preview.Board)})
		return &judge.Scoreboard{Reports: reports}, err
	})
	return scoreboard, x.reports.Err()
}

// FindTarget returns the index of the board that Apply replaces, or -1 if it adds one.
func (x *Expansion) FindTarget() int {
	return slices.IndexFunc(x.doc.Current().Boards, func(b *model.Board) bool { return x.target != nil && b.Derivation == x.target })
}

// withExpansion returns board with the position of preview, and without what held only for its old position.
func withExpansion(board *model.Board, preview *ExpansionPreview, derivation model.Derivation) *model.Board {
	derivation.Checksum = preview.checksum
	return board.With(func(b *model.Board) {
		b.Content, b.Values, b.Subtask, b.Derivation = preview.Board.Content, preview.Board.Values, preview.Board.Subtask, &derivation
		b.RawInput, b.Draft, b.Drawings = nil, "", preview.Board.Drawings
	})
}

// Apply adds the preview to the document, or puts it in the place of the target, as one step to undo.
func (x *Expansion) Apply() {
	preview := x.GetPreview()
	if preview == nil || preview.Err != nil {
		return
	}
	p, source, index := x.doc.Current(), x.doc.Board(), x.FindTarget()
	if source.ID == "" || p.FindSource(&model.Derivation{SourceID: source.ID}) != x.doc.Index {
		source = source.With(func(b *model.Board) { b.ID = expand.NewBoardID(p, preview.checksum) })
		p = p.Splice(x.doc.Index, x.doc.Index+1, source)
	}
	if index < 0 {
		added := &model.Board{Name: expand.NameResult(p, x.doc.Index, x.Settings.Mode)}
		if p.Problem.Kind.MultiTest { // a case of the largest size is a test by itself
			names := testdir.UniqueNames{}
			for _, board := range p.Boards {
				names[strings.ToLower(board.Test)] = 1
			}
			added.Test = names.Take(x.Settings.Mode.String())
		}
		index, p = len(p.Boards), p.Splice(len(p.Boards), len(p.Boards), added)
	}
	derivation := model.Derivation{Expansion: x.Settings.getExpansion(), SourceID: source.ID}
	x.doc.ApplyDocument(p.Splice(index, index+1, withExpansion(p.Boards[index], preview, derivation)), index)
	x.Close()
}

// GetOutdated returns the derivations of the boards that no longer match their sources. It is nil while that is not known.
func (x *Expansion) GetOutdated() map[*model.Derivation]bool {
	p := x.doc.Settled()
	outdated, _ := x.outdated.Get(x.run, p, func(context.Context) (map[*model.Derivation]bool, error) { return expand.FindOutdated(p), nil })
	return outdated
}

// Regenerate expands again each board that is out of date, as one step to undo. If one fails, none changes.
func (x *Expansion) Regenerate() {
	p, plain := x.doc.GetWithPrograms(), x.doc.Current()
	work.StartJob(x.run, i18n.T("Regenerating the expanded boards"), func(ctx context.Context) ([]*model.Board, error) {
		boards, outdated := slices.Clone(p.Boards), expand.FindOutdated(p)
		for i, board := range boards {
			if !outdated[board.Derivation] {
				continue
			}
			preview := newPreview(ctx, p, boards[p.FindSource(board.Derivation)], board.Subtask, board.Derivation.Expansion)
			if preview.Err != nil {
				return nil, p.WrapWithBoard(i, preview.Err)
			}
			boards[i] = withExpansion(board, preview, *board.Derivation)
		}
		return boards, nil
	}, func(boards []*model.Board, err error) {
		if err == nil && x.doc.Current() != plain {
			err = i18n.Errorf("the boards were edited meanwhile, so none was regenerated")
		}
		if err != nil {
			x.doc.Fail(err)
			return
		}
		x.doc.ApplyDocument(plain.WithBoards(boards...), x.doc.Index)
	})
}
