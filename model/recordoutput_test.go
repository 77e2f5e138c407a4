package model_test

import (
	"strings"
	"testing"

	"boardlab/model"
	test "boardlab/model/modeltest"
	"boardlab/solve/kinds/custom"
)

func TestOutputIsMatchedToRecordsOnlyWhereThatIsUnambiguous(t *testing.T) {
	kind := test.Must(custom.Describe(model.InputFormat{Input: "rows cols q\nq * op=U a.row a.col | op=Q b.row b.col | op=R\n", Pieces: ".#"}))(t)
	shapes := kind.GetShapes(test.Must(kind.ParseInput([]byte("2 2 4\nQ 1 1\nU 1 2\nQ 2 2\nQ 2 1\n")))(t)[0])
	tied := kind.GetShapes(test.Must(kind.ParseInput([]byte("2 2 4\nQ 1 1\nU 1 2\nU 2 2\nQ 2 1\n")))(t)[0])
	for _, c := range []struct {
		shapes           *model.Shapes
		output, expected string
	}{
		{shapes, "a\r\nb c\r\nd\r\n", "a,,b c,d"},
		{shapes, "Case #1:\na\nb\nc\nd\n\n", "a,b,c,d"},
		{tied, "a b c d\n", "a,b,c,d"},
		{shapes, "a b c\n", ",,,"},
		{shapes, "a\nb\n", ",,,"},
		{shapes, "", ",,,"},
		{tied, "a\nb\n", ",,,"},
	} {
		answers := make([]string, 4)
		for i := range answers {
			answers[i], _ = c.shapes.MatchOutput(c.output).Get(model.RecordID{Number: i + 1})
		}
		test.Equal(t, c.output, strings.Join(answers, ","), c.expected)
	}
}
