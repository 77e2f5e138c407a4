package writer_test

import (
	"fmt"
	"testing"

	test "boardlab/model/modeltest"
	"boardlab/solve/generate"
	"boardlab/solve/kinds/kindtest"
)

func TestTheValidatorOfEveryShapeAcceptsItsGeneratedTests(t *testing.T) {
	for name, example := range kindtest.ShapeExamples {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			document := readTests(t, example.GetFormat(), string(example.GetInput()))
			_, texts := contents(t, pack(t, document, "kattis"))
			validate := compile(t, texts["input_validators/limits/validator.cpp"])
			const testCount = 40
			problem, inputs := document.Problem.WithGuidance(document.Boards), map[string]bool{string(example.GetInput()): true}
			for index := range testCount {
				generated := test.Must(generate.NewStressTest(problem, 1, index, testCount))(t)
				input := test.Must(generated.FormatInput())(t)
				parsed := test.Must(problem.Kind.ParseInput(input))(t)
				test.Equal(t, fmt.Sprintf("%q is read as the generated board", input), parsed[0].SameAs(generated.Boards[0]), true)
				inputs[string(input)] = true
			}
			test.Equal(t, "the tests differ", len(inputs) > testCount/4, true)
			for input := range inputs {
				status, message := validate([]byte(input))
				test.Equal(t, fmt.Sprintf("the status for %q (%s)", input, message), status, 42)
			}
			status, _ := validate(kindtest.ShapeExample{Input: example.Invalid}.GetInput())
			test.Equal(t, "the status for the invalid input", status, 43)
		})
	}
}
