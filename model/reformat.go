package model

import (
	"cmp"
	"context"
	"slices"
	"strconv"

	"boardlab/model/cells"
	"boardlab/model/geom"
	"boardlab/model/i18n"
	"boardlab/model/task"
)

// Inputs returns the judge's input for each test that is not raw.
func (p *Document) Inputs(ctx context.Context) ([][]byte, error) {
	tests := p.WithBoards(WithoutRaw(p.Boards)...).Tests()
	return task.ParallelMap(ctx, len(tests), func(_ context.Context, i int) ([]byte, error) { return tests[i].FormatInput() })
}

// Reparse returns the puzzle as another input format reads it. No input changes, and a raw test that fits gains a board.
func (p *Document) Reparse(kind *Kind) (*Document, error) {
	tests := p.Tests()
	read, err := task.ParallelMap(context.Background(), len(tests), func(_ context.Context, i int) ([]*Board, error) {
		input, err := tests[i].FormatInput()
		if err != nil {
			return nil, err
		}
		boards, err := kind.ReadVerbatim(input)
		if err != nil && tests[i].Boards[0].IsRaw() {
			return []*Board{kind.convertRawBoard(tests[i].Boards[0])}, nil
		}
		if err != nil {
			return nil, i18n.Errorf("the input of %s does not fit: %w", tests[i].GetName(), err)
		}
		for j, board := range boards {
			old := tests[i].Boards[min(j, len(tests[i].Boards)-1)]
			board.Header, board.ExpectedOutput, board.RawInput = old.Header, StoredText{}, nil
			if board.Dimensions() == old.Dimensions() {
				board.Drawings = old.Drawings
			}
		}
		boards[0].ExpectedOutput = tests[i].Boards[0].ExpectedOutput // its checksum is of the input, which is the same
		return boards, nil
	})
	if err != nil {
		return nil, err
	}
	return p.replaceTests(kind, tests, read), nil
}

// ConvertFormat returns the puzzle under another input format, with each board's cells and with the values whose names stay.
// The inputs change to fit.
func (p *Document) ConvertFormat(kind *Kind) (*Document, error) {
	tests := p.Tests()
	cast := make([][]*Board, len(tests))
	for i, test := range tests {
		for j, old := range test.Boards {
			board, err := kind.convertBoard(old, p.Problem.Kind)
			if err != nil {
				return nil, test.WrapWithBoard(j, err)
			}
			cast[i] = append(cast[i], board)
		}
	}
	return p.replaceTests(kind, tests, cast), nil
}

func (k *Kind) convertBoard(old *Board, from *Kind) (*Board, error) {
	if old.IsRaw() {
		return k.convertRawBoard(old), nil
	}
	if err := k.CheckSize(old.Dimensions()); err != nil {
		return nil, err
	}
	content := k.New(old.Dimensions())
	if cells.Supports[cells.Paintable](content) && cells.Supports[cells.Paintable](old.Content) {
		block, err := k.ReadCells(from.WriteCells(old.Content))
		if err == nil {
			content, err = content.Paste(block, geom.TopLeft)
		}
		if err != nil {
			return nil, err
		}
	}
	for i, namedPoint := range cells.ListNamedPoints(content) {
		if at := slices.IndexFunc(cells.ListNamedPoints(old.Content), func(p cells.NamedPoint) bool { return p.Name == namedPoint.Name }); at >= 0 {
			content = content.(cells.NamedPointHolder).MoveNamedPoint(i, cells.ListNamedPoints(old.Content)[at].Cell)
		}
	}
	board := &Board{old.Header, k.NewBoard(content).Values, content, old.Drawings}
	for _, param := range k.Values {
		at := slices.IndexFunc(from.Values, func(p *Param) bool { return p.Key == param.Key && p.Type == param.Type })
		if at < 0 {
			continue
		}
		if param.Type == IntegerValue {
			board = board.WithValue(param, old.Values.Of(param))
			continue
		}
		text, err := param.Parse(old.Values.Text(from.Values[at])) // the types of the fields may differ
		if err != nil {
			return nil, i18n.Errorf("%v: %w", param.Label, err)
		}
		board = board.WithText(param, text)
	}
	return k.Conform(board), nil
}

// replaceTests puts new boards in the place of each test's.
func (p *Document) replaceTests(kind *Kind, tests []*TestCase, boards [][]*Board) *Document {
	all := slices.Concat(boards...)
	if kind.MultiTest != p.Problem.Kind.MultiTest {
		renameTests(boards, kind.MultiTest)
	} else if p.indexes == nil && slices.EqualFunc(tests, boards, func(t *TestCase, b []*Board) bool { return len(t.Boards) == len(b) }) {
		for i, test := range tests {
			for j, board := range boards[i] {
				all[test.Number(j)-1] = board // the boards of one test need not stand together
			}
		}
	}
	config := p.Problem.Reconfigure(func(t *ProblemConfig) {
		t.Limits = t.Limits.convertToKind(p.Problem.Kind, kind)
		t.rebindConstraints(kind)
		for i, subtask := range t.Subtasks {
			t.Subtasks[i].Limits = subtask.Limits.convertToKind(p.Problem.Kind, kind)
		}
	}).ProblemConfig
	return p.WithBoards(all...).With(func(p *Document) { p.Problem = kind.Problem(config) })
}

// renameTests keeps the tests apart when an input comes to hold several boards, or ceases to.
func renameTests(tests [][]*Board, shared bool) {
	var boards []*Board
	if shared {
		boards = slices.Concat(tests...)
	}
	for _, test := range tests {
		name := test[0].Test
		if shared && name == "" && len(tests) > 1 {
			name = FreeTestName(boards)
		}
		for j, board := range test {
			board.Test = name
			if !shared && j > 0 {
				board.Test = ""
			}
		}
	}
}

// FreeTestName returns a number that none of some boards has as its test's name.
func FreeTestName(boards []*Board) string {
	highest := 0
	for _, b := range boards {
		number, _ := strconv.Atoi(b.Test)
		highest = max(highest, number)
	}
	return strconv.Itoa(highest + 1)
}

// convertToKind returns the limits that another input format has a place for. One whose value is only renamed stays.
func (l Limits) convertToKind(from, to *Kind) Limits {
	old, now, kept := from.AllLimits(), to.AllLimits(), Limits{}
	has := func(limits []*Constraint, key string) bool {
		return slices.ContainsFunc(limits, func(l *Constraint) bool { return l.Key == key })
	}
	for i, limit := range now {
		renamed := ""
		if len(old) == len(now) && !limit.Counts && !has(old, limit.Key) && !has(now, old[i].Key) {
			renamed = old[i].Key
		}
		if r, set := l[cmp.Or(renamed, limit.Key)]; set && limit.Check(r) == nil {
			kept[limit.Key] = r
		}
	}
	return kept
}
