package schema_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"boardlab/model"
	test "boardlab/model/modeltest"
	"boardlab/model/schema"
)

// inferFormat infers the format of inputs, whose line endings are slashes, with any cell accepted.
func inferFormat(t *testing.T, previous *model.InputFormat, inputs ...string) (model.InferenceResult, error) {
	buildKind := func(inputs [][]byte, inputFormat model.InputFormat) (*model.Kind, error) {
		format := newFormat(t, inputFormat.Input, inputFormat.Tokens)
		if _, err := format.CollectTokenStats(inputs); err != nil {
			return nil, err
		}
		return &model.Kind{ParseInput: format.Parse, FormatInput: format.Write, InputFormat: inputFormat}, nil
	}
	var texts [][]byte
	for _, input := range inputs {
		texts = append(texts, []byte(expandLines(input)))
	}
	return schema.Inferrer{ChooseSymbols: buildKind, ExtendSymbols: buildKind}.Infer(texts, previous)
}

func TestInferFindsTheLayoutAndItsAssumptions(t *testing.T) {
	for expected, c := range map[string]struct {
		inputs     []string
		assumption string
	}{
		"cols rows k/grid":           {[]string{"3 2 70/abc/def"}, ""},
		"rows cols/grid":             {[]string{"2 2/10 20/30 40"}, "Every board is square"},
		"boards/size/grid":           {[]string{"2/2/ab/cd/3/abc/def/ghi"}, ""},
		"grid":                       {[]string{"abcd/efgh/ijkl"}, "The input does not give both"},
		"size/grid/until 0":          {[]string{"2/ab/cd/3/abc/def/ghi/0"}, ""},
		"rows cols q/grid/q-1 * a b": {[]string{"1 5 4/abcde/70 80/71 81/72 82", "2 6 3/abcdef/abcdef/70 80/71 81"}, ""},
		"rows cols/grid/q/q * from.row from.col to.row to.col": {[]string{"2 3/abc/def/2/1 1 2 3/2 2 1 1"}, "from.row from.col is always on the board"},
	} {
		result := test.Must(inferFormat(t, nil, c.inputs...))(t)
		test.Equal(t, fmt.Sprint(c.inputs), result.Kind.InputFormat.Input, expandLines(expected))
		test.Equal(t, expected+" has assumptions", len(result.Guesses) > 0, c.assumption != "")
		test.Contains(t, strings.Join(result.Guesses, "\n"), c.assumption)
	}
}

func TestInferKeepsThePreviousNames(t *testing.T) {
	result := test.Must(inferFormat(t, &model.InputFormat{Input: "rows cols budget\ngrid\n"}, "3 2 70/abc/def"))(t)
	test.Equal(t, "the format", result.Kind.InputFormat.Input, "cols rows budget\ngrid\n")
}

func TestInferNamesTheInputThatDoesNotMatch(t *testing.T) {
	_, err := inferFormat(t, nil, "2 3/abc/def", "3 3/abc/de/ghi")
	mismatch, isMismatch := errors.AsType[*model.FormatMismatchError](err)
	if !isMismatch {
		t.Fatalf("expected a FormatMismatchError, got %v", err)
	}
	test.Equal(t, "the index of the input", mismatch.Input, 1)
	test.Equal(t, "the message", mismatch.Error(), "line 3: this row has 2 cells, but the board is 3 wide")
}

func TestInferAcceptsPointsBeforeAnEmptyText(t *testing.T) {
	const grid = "3 5/20 21 18 99 5/19 22 20 16 26/18 17 40 60 80/"
	result := test.Must(inferFormat(t, nil, grid+"1/ /0 0 0 1/0 0 02 0/0 0 0 0 1", grid+"1 0 20 1/0 0 0 0 0/0 0 0 0 1"))(t)
	test.Contains(t, result.Kind.InputFormat.Input, "cell.row0 cell.col0")
}

func TestALargeInputOutsideTheSampledSubsetSettlesTheFormat(t *testing.T) {
	newInput := func(columnCount, rowCount int) string {
		return fmt.Sprintf("%d %d/%s", columnCount, rowCount, strings.Repeat(strings.Repeat("a", columnCount)+"/", rowCount-1)+strings.Repeat("a", columnCount))
	}
	inputs := []string{newInput(3, 3), newInput(2, 210_000), newInput(2, 220_000)}
	test.Equal(t, "the format", test.Must(inferFormat(t, nil, inputs...))(t).Kind.InputFormat.Input, "cols rows\ngrid\n")
	inputs[1] = "2 3/" + inputs[1]
	_, err := inferFormat(t, nil, inputs...)
	mismatch, isMismatch := errors.AsType[*model.FormatMismatchError](err)
	test.Equal(t, "the input that is named", isMismatch && mismatch.Input == 1, true)
}
