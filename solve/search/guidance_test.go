package search

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"boardlab/model"
	"boardlab/model/geom"
	test "boardlab/model/modeltest"
	"boardlab/solve/generate"
	"boardlab/solve/kinds/custom"
	"boardlab/solve/shrink"
)

// inferFromSamples takes samples with slashes for line endings.
func inferFromSamples(t *testing.T, samples ...string) *model.Document {
	var inputs [][]byte
	for _, sample := range samples {
		inputs = append(inputs, []byte(strings.ReplaceAll(sample, "/", "\n")+"\n"))
	}
	p := test.Must(custom.Kind.InferFormat(inputs, nil))(t).Kind.NewDocument()
	for _, input := range inputs {
		p.Boards = append(p.Boards, test.Must(p.Problem.Kind.ParseInput(input))(t)...)
	}
	return p
}

// collectDerivedInputs returns the inputs that every shape, the stress tests, the pool and the shrinker derive from p.
func collectDerivedInputs(t *testing.T, p *model.Document) (inputs []string) {
	add := func(derived *model.TestCase) bool {
		inputs = append(inputs, string(test.Must(derived.FormatInput())(t)))
		return true
	}
	guided := p.Problem.WithGuidance(p.Boards)
	for _, generator := range p.Problem.RuleSet.Generators {
		for _, size := range []geom.Size{p.Boards[0].Dimensions(), {Rows: 5, Cols: 7}} {
			boards, _ := generate.Batch{Like: p, Generator: generator, Asked: generate.NewSizeLimits(size), Count: 5, Seed: 1}.Generate(t.Context()) // a refusal is right too
			for _, board := range boards {
				add(p.Problem.NewTest(board))
			}
		}
	}
	for index := range 40 {
		add(test.Must(generate.NewStressTest(guided, 1, index, 40))(t))
	}
	for index, order := range newEdgeCaseFinder(guided).orders() {
		d := generate.NewSampler(guided, 1, uint64(index))
		d.Shape, d.FixedSize, d.PrefersHighValues = order.shape, order.size, order.high
		if boards, err := d.SampleBoards(order.reach, order.full); err == nil {
			add(p.Problem.NewTest(boards...))
		}
	}
	for _, board := range p.Boards {
		test.Must(shrink.Minimize(guided.NewTest(board), add, func() bool { return false }))(t)
	}
	return inputs
}

func TestDerivedTestsKeepTheFormat(t *testing.T) {
	type parsedInput struct {
		header     [3]int
		grid, rest []string
	}
	hasOnly := func(symbols string) func(parsedInput) bool {
		return func(in parsedInput) bool { return strings.Trim(strings.Join(in.grid, ""), symbols) == "" }
	}
	hasSecondGrid := func(in parsedInput) bool {
		cells := strings.ReplaceAll(strings.Join(in.rest, ""), " ", "")
		return len(in.rest) == in.header[0] && len(cells) == in.header[0]*in.header[1]
	}
	hasCommands := func(in parsedInput) bool { return len(in.rest[0]) == in.header[2] }
	for name, c := range map[string]struct {
		samples []string
		isValid func(parsedInput) bool
	}{
		"second grid":            {[]string{"2 3/.#./.../#../.#.", "3 2/.#/../#./../##/.#"}, hasSecondGrid},
		"second grid of digits":  {[]string{"2 3/.#./.../101/110", "3 2/.#/../#./10/11/12"}, hasSecondGrid},
		"second grid of numbers": {[]string{"2 4/.#../..../7 8 9 7/9 8 7 7", "3 4/.#../..../#.../7 7 7 7/8 8 8 8/9 9 9 9"}, hasSecondGrid},
		"commands":               {[]string{"2 3 5/.#./.../UDLRR", "3 2 1/.#/../#./L"}, hasCommands},
		"commands as digits":     {[]string{"2 3 5/.#./.../12341", "3 2 4/.#/../#./4321"}, hasCommands},
		"array": {[]string{"2 3 4/.#./.../70 80 90 60", "3 2 4/.#/../#./71 81 91 61"},
			func(in parsedInput) bool { return len(strings.Fields(in.rest[0])) == in.header[2] }},
		"one symbol":      {[]string{"2 3/ooo/ooo"}, hasOnly("o")},
		"only floor":      {[]string{"2 3/.../..."}, hasOnly(".")},
		"only walls":      {[]string{"2 3/###/###"}, hasOnly("#")},
		"one digit":       {[]string{"2 3/111/111"}, hasOnly("1")},
		"no background":   {[]string{"2 2/ab/cd"}, hasOnly("abcd")},
		"digits":          {[]string{"2 3/159/951"}, hasOnly("159")},
		"codes as tokens": {[]string{"2 3/0 2 9/9 0 0"}, hasOnly("029 ")},
		"signs":           {[]string{"2 3/-1 1 1/1 -1 1"}, hasOnly("-1 ")},
		"one start in walls": {[]string{"4 5/#####/#S..#/#.#.#/#####"}, func(in parsedInput) bool {
			return strings.Count(strings.Join(in.grid, ""), "S") == 1 && strings.Trim(in.grid[0]+in.grid[len(in.grid)-1], "#") == ""
		}},
	} {
		t.Run(name, func(t *testing.T) {
			for _, input := range collectDerivedInputs(t, inferFromSamples(t, c.samples...)) {
				var in parsedInput
				lines := strings.Split(strings.TrimSuffix(input, "\n"), "\n")
				_, _ = fmt.Sscan(lines[0], &in.header[0], &in.header[1], &in.header[2]) // the third number is optional
				in.grid, in.rest = lines[1:1+in.header[0]], lines[1+in.header[0]:]
				test.Equal(t, "validity of\n"+input, c.isValid(in), true)
			}
		})
	}
}

func TestAnUndescribedLengthRefusesOtherSizesAndValues(t *testing.T) {
	p := inferFromSamples(t, "2 3 5/.#./.../ABCAB")
	otherValue := generate.NewSizeLimits(geom.Size{Rows: 2, Cols: 3})
	otherValue["k"] = model.Exactly(4)
	for _, asked := range []model.Limits{generate.NewSizeLimits(geom.Size{Rows: 3, Cols: 5}), otherValue} {
		_, err := generate.Batch{Like: p, Generator: p.Problem.RuleSet.Generators[0], Asked: asked, Count: 1}.Generate(t.Context())
		test.Contains(t, fmt.Sprint(err), `the length of "a:word" may depend on`)
	}
	test.Equal(t, "the default size", generate.Batch{Like: p}.UsualSize(geom.Size{Rows: 8, Cols: 8}), geom.Size{Rows: 2, Cols: 3})
}

func TestKeywordsAndDecimalsLeaveTheSizeFree(t *testing.T) {
	for _, sample := range []string{"3 4 2/..#./#.../..../push 70/pop 80", "3 4 0.25/..#./#.../....", "3 4/..#./#.../..../N"} {
		p, size := inferFromSamples(t, sample), geom.Size{Rows: 6, Cols: 7}
		boards := test.Must(generate.Batch{Like: p, Generator: p.Problem.RuleSet.Generators[0], Asked: generate.NewSizeLimits(size), Count: 1}.Generate(t.Context()))(t)
		test.Equal(t, sample, boards[0].Dimensions(), size)
	}
}

func TestAWordIsNeverInvented(t *testing.T) {
	p := test.Must(custom.Describe(model.InputFormat{Input: "rows cols\ngrid\nmoves:word\n", Pieces: ".#"}))(t).Problem(model.ProblemConfig{})
	_, err := p.Generate(p.RuleSet.Generators[0], rand.New(rand.NewPCG(1, 1)), geom.Size{Rows: 2, Cols: 2}, nil)
	test.Contains(t, fmt.Sprint(err), "no boards of your own")
}

func TestAValidatorFailureEndsShrinking(t *testing.T) {
	p, failure, runCount := inferFromSamples(t, "2 3/.#./#.."), model.Fatal(fmt.Errorf("crashed")), 0
	p.Problem = p.Problem.WithRuleSet(func(v *model.RuleSet) {
		v.Validator = func([]*model.Board) (string, error) {
			if runCount++; runCount > 1 {
				return "", failure
			}
			return "", nil
		}
	})
	original := p.AsTest()
	smallest, err := shrink.Minimize(original, func(*model.TestCase) bool { return true }, func() bool { return false })
	test.Equal(t, "the error", err, failure)
	test.Equal(t, "the test", smallest, original)
	test.Equal(t, "runs of the validator", runCount, 2)
}
