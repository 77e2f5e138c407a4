package load

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	"boardlab/model"
	"boardlab/model/i18n"
	"boardlab/model/task"
	"boardlab/model/testdir"
	"boardlab/model/textfile"
	"boardlab/solve/problempkg/reader"
	"boardlab/solve/programs"
)

// Case is the files of one test in an archive or a directory.
type Case struct {
	Input   string // the file's name
	Answers []Answer
	// rawReason says why the input is kept as a raw test, if it is.
	rawReason error
	boards    []*model.Board
	input     testdir.File
}

// Answer is a file that claims to be a test's output.
type Answer struct {
	Name string
	Text []byte
}

// decodeCases reads the tests of an archive or a directory. problem is nil unless the archive says what it is of.
func decodeCases(ctx context.Context, tree fs.FS, kinds model.Kinds, problem *model.Problem) (Opened, error) {
	members, passedOver, err := testdir.ListFiles(tree)
	if err != nil {
		return Opened{}, err
	}
	whole, err := reader.Open(tree, kinds)
	if err != nil {
		return Opened{}, err
	}
	tests, unpaired, err := whole.FindTests(members)
	if err != nil {
		return Opened{}, err
	}
	if whole.Layout != "" {
		problem, passedOver = cmp.Or(whole.NotedProblem, problem), nil // the other files are kept
	}
	leftOut := append(passedOver, unpaired...)
	if len(tests) == 0 && len(leftOut) > 0 {
		return Opened{}, i18n.Errorf("it holds no tests, such as 1.in; %s", leftOut[0])
	} else if len(tests) == 0 {
		return Opened{}, i18n.Errorf("it holds no tests, such as 1.in")
	}
	if err := checkSizes(tests); err != nil {
		return Opened{}, err
	}
	isKindGiven := len(kinds) == 1
	if problem == nil {
		var notes []string
		if kinds, notes, err = detectKind(ctx, tests, kinds, whole.Layout != ""); err != nil {
			return Opened{}, err
		}
		leftOut = append(leftOut, notes...)
	}
	var reading *model.InferenceResult
	// With a kind that the caller has fixed, an input that does not fit is an error.
	allowsRaw, rawReasons := problem != nil && problem.Kind.PreservesInput, make([]error, len(tests))
	if problem == nil && len(kinds) == 1 && kinds[0].InfersFormat {
		allowsRaw = true
		reading, rawReasons, err = inferAll(ctx, tests, kinds[0], isKindGiven)
		if err != nil {
			return Opened{}, err
		}
		problem = reading.Kind.Problem(model.ProblemConfig{})
	} else if problem == nil {
		problem, err = findProblem(tests, kinds.Known())
		if err != nil {
			return Opened{}, unlessOwn(err, kinds)
		}
	}
	cases, err := task.ParallelMap(ctx, len(tests), func(_ context.Context, i int) (Case, error) {
		return readTestFiles(tests[i], problem, allowsRaw, rawReasons[i])
	})
	if err != nil {
		return Opened{}, unlessOwn(err, kinds)
	}
	var testBoards [][]*model.Board
	for _, c := range cases {
		testBoards = append(testBoards, c.boards)
	}
	document, err := whole.ApplyManifests(buildDocument(problem, cases, tests), tests, testBoards)
	if err != nil {
		return Opened{}, err
	}
	leftOut = append(leftOut, programs.DescribeUnrunnableValidators(document.Problem)...)
	leftOut = append(leftOut, strings.FieldsFunc(whole.Lost, func(r rune) bool { return r == '\n' })...)
	return Opened{Document: document, Cases: cases, LeftOut: append(describeRawTests(cases), leftOut...), Reading: reading}, model.CheckBoardCount(len(document.Boards))
}

func checkSizes(tests []*testdir.Test) error {
	var total uint64
	for _, test := range tests {
		for _, m := range append([]testdir.File{test.Input}, test.Answers...) {
			total += min(m.Size, model.MaxFileBytes+1)
		}
	}
	if err := model.CheckFileSize(int64(total)); err != nil {
		return i18n.Errorf("its tests together are %w", err)
	}
	return model.CheckBoardCount(len(tests))
}

// findProblem finds the kind from the first input that fits only one.
func findProblem(tests []*testdir.Test, kinds model.Kinds) (*model.Problem, error) {
	for i := 0; len(kinds) > 1; i++ {
		p, err := decodeTestInput(tests[i], kinds)
		if err == nil {
			return p.Problem, nil
		}
		ambiguous, isAmbiguous := errors.AsType[*AmbiguousError](err)
		if !isAmbiguous || i+1 == len(tests) {
			return nil, err
		}
		kinds = ambiguous.Kinds
	}
	return kinds[0].Problem(model.ProblemConfig{}), nil
}

func decodeTestInput(t *testdir.Test, kinds model.Kinds) (*model.Document, error) {
	input, err := t.Input.ReadText()
	if err != nil {
		return nil, err
	}
	p, err := decodeJudge(input, kinds)
	return p, textfile.WrapWithPath(t.Input.Name, err)
}

// readTestFiles keeps the input as a raw test if rawReason is set, or if allowsRaw is and the input does not parse.
func readTestFiles(t *testdir.Test, problem *model.Problem, allowsRaw bool, rawReason error) (Case, error) {
	c := Case{Input: t.Input.Name, input: t.Input, rawReason: rawReason}
	if rawReason == nil {
		p, err := decodeTestInput(t, model.Kinds{problem.Kind})
		if err == nil {
			c.boards = p.Boards
		} else if _, isParseError := errors.AsType[*model.LineError](err); allowsRaw && isParseError {
			c.rawReason = errors.Unwrap(err) // without the file's name
		} else {
			return Case{}, err
		}
	}
	if c.rawReason != nil {
		input, err := t.Input.ReadBytes()
		if err != nil {
			return Case{}, err
		}
		c.boards = []*model.Board{problem.Kind.NewRawBoard(input)}
	}
	for _, m := range t.Answers {
		answer, err := m.ReadText()
		if err != nil {
			return Case{}, err
		}
		c.Answers = append(c.Answers, Answer{m.Name, answer})
	}
	if !problem.HasReference() && c.Answers != nil { // they are then the only answers to be had
		input, _ := problem.Kind.FormatInput(c.boards) // it has just been read
		answer := strings.ToValidUTF8(strings.ReplaceAll(string(c.Answers[0].Text), "\r\n", "\n"), "\uFFFD")
		c.boards[0].ExpectedOutput = model.NewStoredText(input, answer)
	}
	return c, nil
}

// buildDocument makes one puzzle of the cases. Each board is called after its file, and each directory of tests is a subtask.
func buildDocument(problem *model.Problem, cases []Case, tests []*testdir.Test) *model.Document {
	var boards []*model.Board
	problem = problem.Reconfigure(func(config *model.ProblemConfig) {
		for i, c := range cases {
			directory, _ := path.Split(tests[i].Name)
			subtask := config.AddSubtask(strings.TrimSuffix(directory, "/"))
			for j, board := range c.boards {
				board.Header = model.Header{Name: directory + path.Base(c.Input), Test: tests[i].Name, Subtask: subtask, ExpectedOutput: board.ExpectedOutput, RawInput: board.RawInput}
				if len(c.boards) > 1 {
					board.Name += fmt.Sprintf(" #%d", j+1)
				}
			}
			boards = append(boards, c.boards...)
		}
	})
	return problem.NewDocument(boards...)
}

// SelectBoard returns only one of the boards, with its answers if it is a whole test.
func (o Opened) SelectBoard(index int) Opened {
	part := Opened{Document: o.SelectBoards(index), Reading: o.Reading}
	for _, c := range o.Cases {
		if slices.Equal(c.boards, part.Boards) {
			part.Cases = []Case{c}
		}
	}
	return part
}
