package writer_test

import (
	"fmt"
	"strings"
	"testing"

	"boardlab/model"
	"boardlab/model/constraint"
	test "boardlab/model/modeltest"
	"boardlab/solve/generate"
	"boardlab/solve/kinds/kindtest/constrainttest"
	"boardlab/solve/kinds/krow"
	"boardlab/solve/kinds/match3"
)

func TestTheValidatorChecksASubtasksExpressionsOnlyInItsGroup(t *testing.T) {
	document := constrainttest.Examples["record types"].NewDocument(t)
	input := test.Must(document.FormatTestInput())(t)
	document.Boards[0].ExpectedOutput, document.Boards[0].Subtask = model.NewStoredText(input, "1\n"), "small"
	document = document.WithConfig(func(config *model.ProblemConfig) {
		config.Subtasks = []model.Subtask{{Name: "small", Score: 100, Constraints: test.Must(constraint.Parse("k <= 4", document.Problem.Kind))(t)}}
	})
	_, texts := contents(t, pack(t, document, "kattis"))
	validate, large := compile(t, texts["input_validators/limits/validator.cpp"]), []byte(strings.Replace(string(input), "Q 4", "Q 6", 1))
	small, _ := validate(input, "--group", "1")
	outside, _ := validate(large)
	inside, _ := validate(large, "--group", "1")
	test.Equal(t, "statuses", fmt.Sprint(small, outside, inside), "42 42 43")
}

// The tests are generated under all expressions, and under all but one line, so that each line alone decides some of them.
func TestTheValidatorAgreesWithTheCheckOfExpressions(t *testing.T) {
	documents := map[string]*model.Document{}
	for name, example := range constrainttest.Examples {
		documents[name] = example.NewDocument(t)
		input := test.Must(documents[name].FormatTestInput())(t)
		documents[name].Boards[0].ExpectedOutput = model.NewStoredText(input, "1\n")
	}
	for source, document := range map[string]*model.Document{
		"count(\"x\") >= count(\"o\")\ntotal(k) <= 9": krow.Kind.NewDocument(test.Grid(t, krow.Kind, "x.", 2)),
		"grid <= rows\nconnected(\"1\")":              match3.Kind.NewDocument(test.Grid(t, match3.Kind, "11")),
	} {
		set := test.Must(constraint.Parse(source, document.Problem.Kind))(t)
		documents[document.Problem.Kind.Name] = document.WithConfig(func(config *model.ProblemConfig) { config.Constraints = set })
	}
	for name, document := range documents {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			_, texts := contents(t, pack(t, document, "kattis"))
			validate, source := compile(t, texts["input_validators/limits/validator.cpp"]), document.Problem.Constraints.GetSource()
			statusCounts := map[int]int{}
			for omitted := range strings.Lines(source + "# none\n") {
				relaxed := document.Problem.Reconfigure(func(config *model.ProblemConfig) {
					config.Constraints = test.Must(constraint.Parse(strings.Replace(source, omitted, "", 1), document.Problem.Kind))(t)
					config.Limits[model.RowsKey], config.Limits[model.ColsKey] = model.Range{Min: 1, Max: 8}, model.Range{Min: 1, Max: 8}
				}).WithGuidance(document.Boards)
				for index := range 12 {
					generated := test.Must(generate.NewStressTest(relaxed, 1, index, 24))(t).WithProblem(document.Problem)
					input, expected := test.Must(generated.FormatInput())(t), 43
					if generated.WithinConstraints() {
						expected = 42
					}
					status, message := validate(input)
					test.Equal(t, fmt.Sprintf("the status for %q (%s)", input, message), status, expected)
					statusCounts[status]++
				}
			}
			test.Equal(t, fmt.Sprint("both valid and invalid tests: ", statusCounts), len(statusCounts), 2)
		})
	}
}
