package tools

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"boardlab/gui/editor/document"
	"boardlab/model"
	"boardlab/model/cells"
	"boardlab/model/geom"
	"boardlab/model/i18n"
	"boardlab/model/text"
	"boardlab/solve"
	"boardlab/solve/load"
)

// Copy returns the selection, or else the whole board, as text.
func (t *Tools) Copy() string {
	if t.doc.IsGridless() {
		return t.copyRecords(t.scope())
	}
	return string(t.doc.Kind().WriteCells(t.doc.GetLayerBoard().Extract(t.scope())))
}

// Cut is Copy, and empties what was copied.
func (t *Tools) Cut() string {
	copied := t.Copy()
	t.clear(t.scope())
	return copied
}

// clipping is pasted text, understood as a block of cells, as whole boards, or as the puzzle with one more sample.
type clipping struct {
	block cells.Content
	load.Opened
	extended *model.Document
}

// Paste lays cells down at the selection or the cursor, and adds judge text as new boards. A sample of another problem
// becomes a new puzzle. With whole, cells become a board too.
func (t *Tools) Paste(pasted string, whole bool) {
	if t.doc.Finish(); !whole && t.pasteCopiedRecords(pasted) {
		return
	}
	p, blank := t.doc.Current(), t.doc.IsBlank()
	t.run.Edit(len(pasted) > document.LongText || p.Problem.Kind.HasEditableFormat() && slices.ContainsFunc(p.Boards, (*model.Board).Heavy), func() func() {
		c, err := understand(p, []byte(pasted), blank)
		return func() {
			switch {
			case model.HasHint(err, model.AsOwnProblem):
				t.doc.Notify(&document.Notice{Text: i18n.Errorf("cannot paste: %w", err).Error(), Failure: true, Choices: []document.Choice{
					{Label: i18n.T("Read it as a custom problem"), Choose: func() { t.ReadOwn(pasted, func(start func(), _ error) { start() }) }},
				}})
				fallthrough
			case err != nil:
				t.doc.Refuse(i18n.Errorf("cannot paste: %w", err))
			case c.block != nil && whole:
				content, _ := p.Problem.Kind.New(c.block.Dimensions()).Paste(c.block, geom.TopLeft) // it is of the same size
				t.doc.Receive([]*model.Board{p.Problem.Kind.NewBoard(content)})
			case c.block != nil:
				t.pasteBlock(c.block, nil)
			case c.extended != nil:
				t.doc.Reading = cmp.Or(c.Reading, t.doc.Reading)
				t.doc.ApplyDocument(c.extended, len(c.extended.Boards)-1)
			case c.Reading != nil || !t.doc.Merge(c.Opened):
				t.OnPuzzle(c.Opened)
			}
		}
	})
}

// PasteAsNew starts a puzzle from a puzzle file or a sample of any kind, or else of a custom problem.
func (t *Tools) PasteAsNew(pasted string) {
	t.run.Edit(len(pasted) > document.LongText, func() func() {
		decode := func(kinds model.Kinds) (load.Opened, error) {
			return load.Decode(context.Background(), "", []byte(pasted), kinds)
		}
		opened, err := load.OpenWithInference(solve.Kinds, decode)
		if err != nil && !load.IsPuzzleFile("", []byte(pasted)) {
			opened, err = decode(load.ListInferringKinds(solve.Kinds))
		}
		if err != nil {
			return func() { t.doc.Fail(i18n.Errorf("cannot paste: %w", err)) }
		}
		return func() { t.OnPuzzle(opened) }
	})
}

// ReadOwn reads a sample as one of the user's own problem. done is given what makes it the puzzle, or why it cannot be.
func (t *Tools) ReadOwn(sample string, done func(start func(), err error)) {
	t.run.Edit(len(sample) > document.LongText, func() func() {
		opened, err := load.Decode(context.Background(), "", []byte(sample), load.ListInferringKinds(solve.Kinds))
		return func() { done(func() { t.OnPuzzle(opened) }, err) }
	})
}

func understand(p *model.Document, pasted []byte, blank bool) (clipping, error) {
	kind := p.Problem.Kind
	if err := model.CheckFileSize(int64(len(pasted))); err != nil {
		return clipping{}, err
	}
	if text.MeasureSheet(pasted).Found() {
		block, err := kind.ReadCells(pasted)
		return clipping{block: block}, err
	}
	decode := func(kinds model.Kinds) (load.Opened, error) {
		return load.Decode(context.Background(), "", pasted, kinds)
	}
	if load.IsPuzzleFile("", pasted) {
		opened, err := decode(solve.Kinds)
		return clipping{Opened: opened}, err
	}
	block, blockErr := kind.ReadCells(pasted)
	opened, judgeErr := decode(model.Kinds{kind})
	if kind.HasEditableFormat() && (judgeErr == nil || blockErr != nil) {
		if own, err := decode(load.ListInferringKinds(solve.Kinds)); err == nil && blank {
			return clipping{Opened: own}, nil
		}
		if extended, reading, err := document.WithSample(p, pasted); err == nil {
			return clipping{Reading: reading, extended: extended}, nil
		}
	}
	if judgeErr == nil {
		return clipping{Opened: opened}, nil
	}
	other, otherErr := load.OpenWithInference(solve.Kinds, decode)
	if otherErr == nil && other.Reading == nil {
		return clipping{Opened: other}, nil
	}
	own, ownErr := decode(load.ListInferringKinds(solve.Kinds))
	isGrid := ownErr == nil && own.Reading != nil
	// Almost any words can be a block of pairs, but a block has no line of sizes above it.
	isSample := isGrid && own.Reading.Sized && (blockErr != nil || !own.Problem.Kind.InputFormat.Tokens || own.Boards[0].Area().Cols() != block.Area().Cols())
	if isSample && otherErr == nil {
		return clipping{Opened: other}, nil
	}
	// Text that begins as judge text and goes wrong further down is a faulty sample, unless it is plainly a grid.
	const header = 2
	if fault, located := errors.AsType[*model.LineError](judgeErr); isSample || located && fault.Line > header && (blockErr != nil || !cells.Supports[cells.Paintable](block)) {
		blockErr = judgeErr
	}
	if blockErr == nil {
		return clipping{block: block}, nil
	} else if isSample || isGrid && own.Boards[0].Area().Rows() > header {
		blockErr = model.WithHints(blockErr, model.AsOwnProblem)
	}
	return clipping{}, blockErr
}

func (t *Tools) pasteBlock(block cells.Content, records []*model.Records) {
	at := t.lines().Min
	l := lifted{from: t.doc.GetLayerBoard().Content, block: block, place: geom.Placement{From: block.Area(), To: at}}
	l.values, l.pasted = t.doc.Board().Values, records
	paste := cells.Operation{Do: func(c cells.Content) (cells.Content, error) { return c.Paste(block, at) }}
	t.doc.Edit(document.Edit{Operation: paste, Slow: block.Heavy(), ChangeValues: t.carryRecords(l), Then: func() {
		t.Use(Select)
		t.hold(l)
	}})
}
