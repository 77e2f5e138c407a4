package kindtest

import (
	"pgregory.net/rapid"

	"boardlab/model"
	test "boardlab/model/modeltest"
	"boardlab/model/schema"
	"boardlab/solve/kinds/custom"
)

// checkInputFormat checks that the generic reader, given the kind's InputFormat, accepts what the kind writes.
func (s suite) checkInputFormat(t *rapid.T, _ *model.Problem) {
	boards := []*model.Board{test.Board(t, s.kind, 8)}
	if s.kind.MultiTest {
		for range test.Between(t, 0, 2) {
			boards = append(boards, test.Board(t, s.kind, 8))
		}
	}
	input := test.Must(s.kind.FormatInput(boards))(t)
	layout := test.Must(schema.ParseLayout(s.kind.InputFormat.Input, nil))(t)
	format := &schema.Format{Layout: layout, Cells: schema.GetCellSyntax(s.kind.InputFormat)}
	test.Must(format.Scan(input))(t)
	_, err := format.Scan(append(input, "1\n"...))
	test.Equal(t, "an extra line is rejected", err != nil, true)
	if !layout.HasGrid() { // a sparse board has no cells to parse
		return
	}
	generic := test.Must(custom.Describe(s.kind.InputFormat))(t)
	parsed := test.Must(generic.ParseInput(input))(t)
	test.Equal(t, "board count", len(parsed), len(boards))
	for i, board := range parsed {
		test.Equal(t, "board size", board.Dimensions(), boards[i].Dimensions())
	}
	test.Equal(t, "the input as the generic writer gives it", string(test.Must(generic.WriteCanonical(parsed))(t)), string(input))
}
