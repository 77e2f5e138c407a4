package counterexample

import (
	"bytes"
	"context"
	"slices"

	"boardlab/model"
	"boardlab/model/geom"
	"boardlab/model/task"
)

// JudgeWrongSolution judges what a mistake makes of a test. A test without a right answer catches nothing.
func JudgeWrongSolution(ctx context.Context, mistake *model.WrongSolution, test *model.TestCase) model.Verdict {
	right, err := test.Answer(task.WithoutProgress(ctx))
	if err != nil {
		return model.Verdict{IsAccepted: true}
	}
	return JudgeAgainst(mistake, test, right)
}

// JudgeAgainst is the one place that decides whether a mistake is caught: by the file's checker, in the file's form of output.
func JudgeAgainst(mistake *model.WrongSolution, test *model.TestCase, right []byte) model.Verdict {
	output, strays := mistake.Run(test.Boards)
	if test.Problem.Judge.Output != "" && mistake.RunAs != nil {
		output = mistake.RunAs(test.Boards, test.Problem.Judge.Output)
	}
	if bytes.Equal(output, right) {
		return model.Verdict{IsAccepted: true}
	}
	verdict := test.JudgeOutput(output, right)
	verdict.Marks = slices.Concat(verdict.Marks, strays)
	return verdict
}

func OrientTest(test *model.TestCase, way geom.Orientation) *model.TestCase {
	if way == (geom.Orientation{}) {
		return test
	}
	var boards []*model.Board
	for _, b := range test.Boards {
		oriented, _ := test.Problem.Kind.ReshapeBoard(b, b.Dimensions().Oriented(way)) // an orientation keeps the area, so it cannot fail
		boards = append(boards, oriented)
	}
	return test.WithBoards(boards...)
}
