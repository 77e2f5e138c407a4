package constraint_test

import (
	"errors"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"boardlab/model"
	"boardlab/model/constraint"
	"boardlab/model/geom"
	"boardlab/model/i18n"
	test "boardlab/model/modeltest"
	"boardlab/model/tomlfile"
	"boardlab/solve"
	"boardlab/solve/generate"
	"boardlab/solve/kinds/custom"
	"boardlab/solve/kinds/kindtest/constrainttest"
	"boardlab/solve/kinds/krow"
	"boardlab/solve/shrink"
)

type example = constrainttest.Example

var testExample = example{
	Input: "rows cols k w:word/s.row s.col/grid/q/q * a b p.row0 p.col0", Pieces: ".#SG",
	Sample: "3 4 5 ab/1 1/S.#./##.G/..../3/1 2 0 0/4 3 2 3/1 2 0 1",
}

func listViolations(t *testing.T, base example, source string) []model.Violation {
	base.Constraints = source
	document := base.NewDocument(t)
	return append(document.Problem.Check(document.Boards[0]), document.AsTest().CheckTestRules()...)
}

func TestTrueExpressions(t *testing.T) {
	for source := range strings.Lines(`1 <= k <= 10^9
		1 ≤ ROWS × Cols ≤ 2e5 # a comment
		1 \le rows \cdot cols \leq 10^{9}
		area = 12 and not k > 5
		1 <= rows, cols <= 4
		rows <= cols, k <= 5
		1.5e3 == 1_500 && 010 == 10
		2^3^2 == 512 && -2^2 == -4 && k - 1 - 1 == 3
		-7 / 2 == -4 && -7 % 2 == 1 && 7 % -2 == -1
		k == 5 || 1 / (k - 5) > 0
		max(k, rows, 9) + min(k, 2) + abs(-k) == 16
		count("#") == 3 && count('SG.') == 9
		1 <= a, b <= q + 1
		distinct(p) && !distinct(a, b) && distinct(q) && distinct(a-b-p)
		!reachable("S", "G", ".") && reachable("S", "G", ".#") && reachable(s, cell(1, 2), "G")
		connected(".SG#") && !connected(".") && border(".#SG")
		w == "ab" && len(w) == 2 && s.row == 1 && p.row <= 2
		9223372036854775807 > k`) {
		for _, violation := range listViolations(t, testExample, source) {
			t.Errorf("%s: %s", source, violation.Message)
		}
	}
}

func TestViolationsNameValuesAndMarkCells(t *testing.T) {
	for source, expected := range map[string]string{
		`k <= count("#")`:          `k <= count("#") does not hold: k = 5, count("#") = 3 []`,
		`count("#") < 3`:           `count("#") < 3 does not hold: count("#") = 3 [(1,3) (2,1) (2,2)]`,
		`k > 0, a <= b`:            `a <= b does not hold: in record 2, a = 4, b = 3 [(3,4)]`,
		`distinct(a, b)`:           `distinct(a, b) does not hold: records 1 and 3 are equal []`,
		`reachable("S", "G", ".")`: `reachable("S", "G", ".") does not hold: no path leads from (1,1) [(1,1)]`,
		`connected(".")`:           `connected(".") does not hold: there are 3 components; see (1,4) [(1,4) (1,2)]`,
		`border(".#")`:             `border(".#") does not hold: (1,1) is "S" [(1,1) (2,4)]`,
		`s != p`: `!(s.row == p.row + 1 && s.col == p.col + 1) does not hold: ` +
			`in record 1, s.row = 1, p.row = 0, s.col = 1, p.col = 0 [(1,1)]`,
		`k * 2e18 > 0`: `k * 2e18 > 0 does not hold: it overflows 64 bits, divides by zero or has a negative exponent, k = 5 []`,
	} {
		violations := listViolations(t, testExample, source)
		test.Equal(t, "violations of "+source, len(violations), 1)
		var marked []geom.Cell
		for _, mark := range violations[0].Marks {
			marked = append(marked, mark.From)
		}
		test.Equal(t, source, fmt.Sprint(violations[0].Message, " ", marked), expected)
	}
	violations := listViolations(t, constrainttest.Examples["cases"], "total(k * rows) < cases")
	test.Equal(t, "total", violations[0].Message, "total(k * rows) < cases does not hold: total(k * rows) = 17, cases = 2")
}

func TestErrorsHaveAPosition(t *testing.T) {
	kind := testExample.NewDocument(t).Problem.Kind
	for source, expected := range map[string]string{
		"k <= 1\r\n\r\nk <= n":   `line 3: column 6: unknown name "n"`,
		"k <=":                   "line 1: column 5: expected a number",
		"k + 1":                  "column 1: expected a condition",
		"k <= (1 < 2)":           "column 6: expected a number, and not a condition",
		"k 5":                    "column 3: expected an operator",
		"k ≤ 10^19":              "column 7: 10^19 does not fit in 64 bits",
		"k <= 1e999999999":       "column 6: 1e999999999 does not fit",
		"k <= 0.5":               "column 6: 0.5 is not an integer",
		"k / 0 > 1":              "column 3: division by zero",
		`count("x") > 0`:         `column 7: "x" is not a cell`,
		`count("#) > 0`:          "column 7: the string has no closing quote",
		`reachable("S", "G")`:    `column 19: expected ","`,
		"total(k) < 5":           "column 1: total is only for an input that holds several cases",
		"distinct(k)":            "column 10: expected grid",
		"s > 1":                  "column 1: s is a point",
		"grid > 1":               "column 1: the cells are not numbers",
		"sum(a) > 1":             `column 1: unknown function "sum"`,
		strings.Repeat("(", 501): "column 501: the line is longer than the limit of 500",
		strings.Repeat("k > 0\n", constraint.MaxLineCount+1): "line 101: column 1: more lines than the limit of 100",
	} {
		_, err := constraint.Parse(source, kind)
		test.Contains(t, i18n.ErrorText(err), expected)
	}
}

func TestFilesKeepConstraints(t *testing.T) {
	const source = `format = 3
kind = "krow"

[problem]
constraints = '''
# a comment
k <= max(rows, cols)
'''

[[group]]
name = "small"
score = 10
constraints = '''
total(rows * cols) <= 1
'''

[[board]]
k = 1
group = "small"
grid = '''
x.
'''
`
	document := test.Must(tomlfile.Decode(t.Context(), []byte(source), solve.Kinds))(t)
	encoded := test.Must(tomlfile.Encode(document))(t)
	test.Contains(t, string(encoded), "format = 3")
	decoded := test.Must(tomlfile.Decode(t.Context(), encoded, solve.Kinds))(t)
	test.Equal(t, "the same problem", decoded.Problem.ProblemConfig.Equal(document.Problem.ProblemConfig), true)
	test.Contains(t, strings.Join(decoded.Violations(), "\n"), "in the subtask small, total(rows * cols) <= 1 does not hold")
	_, err := tomlfile.Decode(t.Context(), []byte(strings.Replace(source, "max(rows", "max(n", 1)), solve.Kinds)
	test.Contains(t, i18n.ErrorText(err), `line 7: column 10: unknown name "n"`)
}

func TestAnotherInputFormatCommentsOutWhatItLacks(t *testing.T) {
	document := constrainttest.Examples["maze"].NewDocument(t)
	kind := test.Must(custom.Describe(model.InputFormat{Input: "rows cols m\ngrid\n", Pieces: ".#SG"}))(t)
	test.Contains(t, test.Must(document.Reparse(kind))(t).Problem.Constraints.GetSource(), "1000000\n# 1 <= k <= count(\"#\")\ncount(")
	disabled := test.Must(document.Reparse(kind))(t).Problem.ListDisabledConstraints(document.Problem.ProblemConfig)
	test.Equal(t, "the disabled lines", strings.Join(disabled, "; "), `1 <= k <= count("#")`)
	test.Equal(t, "S is single", document.Problem.IsSingle(2), true)
}

func TestListedCellsAreRefusedPastTheirArea(t *testing.T) {
	huge := example{Input: "rows cols n/n * p.row p.col", Pieces: ".#", Sample: "1000000000 1000000000 1/5 5"}
	violations := listViolations(t, huge, "connected(!p)")
	test.Equal(t, "violations", len(violations), 1)
	test.Contains(t, violations[0].Message, "rows * cols <= 4000000 does not hold")
}

func TestDecimalsAreComparedExactlyAndRepaired(t *testing.T) {
	decimal := example{Input: "rows cols p:real/grid", Pieces: ".#", Sample: "1 1 0.30/."}
	for source, isValid := range map[string]bool{
		"p == 0.3": true, "0.30000000000000000001 > p > -1": true, "p < 0.3": false, "-1e-9 <= p < -1e-10": false, "p >= 10^3": false, "p != 0.3": false,
	} {
		test.Equal(t, source, listViolations(t, decimal, source) == nil, isValid)
		constrained := decimal
		constrained.Constraints = source
		document := constrained.NewDocument(t)
		set, args := document.Problem.Constraints, model.GeneratorArgs{Limits: document.Problem.GetAllowedRanges()}
		test.Equal(t, source+" when repaired", len(set.CheckBoard(test.Must(set.Repair(rand.New(rand.NewPCG(1, 1)), document.Boards[0], args))(t))), 0)
	}
}

func generateBoards(t *testing.T, document *model.Document, recipe string) ([]*model.Board, error) {
	return test.Must(generate.ParseBatch(document, recipe))(t).Generate(t.Context())
}

func TestGeneratedAndShrunkTestsAreValid(t *testing.T) {
	for name, e := range constrainttest.Examples {
		t.Run(name, func(t *testing.T) {
			const testCount = 40
			document := e.NewDocument(t)
			test.Equal(t, "the sample's violations", strings.Join(document.Violations(), "\n"), "")
			guided, inputs := document.Problem.WithGuidance(document.Boards), map[string]bool{}
			for index := range testCount * 8 / 10 {
				generated := test.Must(generate.NewStressTest(guided, 1, index, testCount))(t)
				test.Equal(t, "violations", strings.Join(document.WithBoards(generated.Boards...).Violations(), "\n"), "")
				inputs[string(test.Must(generated.FormatInput())(t))] = true
				if index%8 == 0 {
					shrunk := test.Must(shrink.Minimize(generated, func(*model.TestCase) bool { return true }, func() bool { return false }))(t)
					test.Equal(t, "violations when shrunk", strings.Join(document.WithBoards(shrunk.Boards...).Violations(), "\n"), "")
				}
			}
			test.Equal(t, "the tests differ", len(inputs) > 3, true)
			for _, generator := range document.Problem.RuleSet.Generators {
				if generator.Name == "row" || generator.Name == "column" || generator.Name == "vary" { // they choose their own size
					continue
				}
				boards := test.Must(generateBoards(t, document, "shape="+generator.Name+" rows=12-14 cols=12-14; count=4 seed=1"))(t)
				test.Equal(t, generator.Name, strings.Join(document.WithBoards(boards...).Violations(), "\n"), "")
			}
		})
	}
}

func TestGeneratorArgumentsAreKept(t *testing.T) {
	document := constrainttest.Examples["queries"].NewDocument(t)
	boards := test.Must(generateBoards(t, document, "shape=random rows=2 cols=3 q=18; count=1 seed=1"))(t) // every rectangle
	test.Contains(t, string(test.Must(document.Problem.Kind.FormatInput(boards))(t)), "2 3 18\n")
	test.Equal(t, "violations", len(document.Problem.Check(boards[0])), 0)

	document = constrainttest.Examples["maze"].NewDocument(t)
	boards = test.Must(generateBoards(t, document, "shape=random rows=10 cols=10 k=70; count=1 seed=1"))(t)
	test.Contains(t, string(test.Must(document.Problem.Kind.FormatInput(boards))(t)), "10 10 70\n")
	test.Equal(t, "violations", len(document.Problem.Check(boards[0])), 0)

	document = constrainttest.Examples["cases"].NewDocument(t)
	boards = test.Must(generateBoards(t, document, "shape=random rows=10 cols=20; count=6 seed=1"))(t)
	test.Equal(t, "the number of tests", len(document.WithBoards(boards...).Tests()), 3)
}

func TestUnsatisfiableConstraintsAreNamed(t *testing.T) {
	for source, expected := range map[string]string{
		"rows * cols <= 99":                   "no 10 × 10 board satisfies rows * cols <= 99",
		`count("#") > rows * cols`:            `no 10 × 10 board satisfies count("#") > rows * cols`,
		"k > 5\nk < 3":                        "no 10 × 10 board satisfies k < 3",
		"distinct(grid)":                      "no 10 × 10 board satisfies distinct(grid)",
		`border("#") && count(".") >= 7 * 10`: "the shape random cannot satisfy the constraints",
	} {
		e := constrainttest.Examples["maze"]
		e.Constraints = source
		_, err := generateBoards(t, e.NewDocument(t), "shape=random rows=10 cols=10; count=1 seed=1")
		test.Contains(t, i18n.ErrorText(err), expected)
	}
}

func TestBuiltInKindsKeepExpressions(t *testing.T) {
	set := test.Must(constraint.Parse(`count("x") == count("o"), k <= min(rows, cols), rows * cols <= 50, total(k) <= 30`, krow.Kind))(t)
	problem := krow.Kind.Problem(model.ProblemConfig{Constraints: set})
	for index := range 20 {
		generated := test.Must(generate.NewStressTest(problem, 1, index, 20))(t)
		test.Equal(t, "violations", strings.Join(generated.AsDocument().Violations(), "\n"), "")
	}
}

func BenchmarkGenerate(b *testing.B) {
	for name, recipe := range map[string]string{
		"maze": "density=60", "cave": "", "blocked": "", "balanced": "", "permutation": "", "queries": "q=200000",
	} {
		b.Run(name, func(b *testing.B) {
			document := constrainttest.Examples[name].NewDocument(b)
			batch := test.Must(generate.ParseBatch(document, "shape=random rows=1000 cols=1000 "+recipe+"; count=1 seed=1"))(b)
			for b.Loop() {
				test.Equal(b, "violations", len(document.Problem.Check(test.Must(batch.Generate(b.Context()))(b)[0])), 0)
			}
		})
	}
}

// FuzzConstraints checks that an error has a position, that the solver never rules out a valid board, and that a repair is valid.
func FuzzConstraints(f *testing.F) {
	documents := []*model.Document{testExample.NewDocument(f)}
	f.Add(`distinct(p) && !distinct(a, b) || w == "ab", len(w) % 3 >= -k / 2`, uint8(0))
	for _, name := range slices.Sorted(maps.Keys(constrainttest.Examples)) {
		f.Add(constrainttest.Examples[name].Constraints, uint8(len(documents)))
		documents = append(documents, constrainttest.Examples[name].NewDocument(f))
	}
	f.Fuzz(func(t *testing.T, source string, index uint8) {
		document := documents[int(index)%len(documents)]
		set, err := constraint.Parse(source, document.Problem.Kind)
		if _, hasColumn := errors.AsType[*constraint.ColumnError](err); set == nil {
			test.Equal(t, "an error has a column", hasColumn, err != nil)
			return
		}
		test.Equal(t, "the source when parsed again", set.Rebind(document.Problem.Kind).GetSource(), set.GetSource())
		constraint.FormatValidator([]model.ConstraintSet{set})
		constraint.Of(set).Describe(constraint.Notation{FormatNumber: strconv.Itoa})
		board, random, limits := document.Boards[0], rand.New(rand.NewPCG(1, 1)), document.Problem.GetAllowedRanges()
		if set.CheckTest(document.Boards) == nil && set.CheckBoard(board) == nil && !set.HasTestRules() {
			for key, allowed := range set.GetBounds() {
				for _, limit := range document.Problem.Kind.AllLimits() {
					if span, found := limit.MeasureRange(board); found && limit.Key == key && (!allowed.Has(span.Min) || !allowed.Has(span.Max)) {
						t.Errorf("%s is %v on a valid board, but its bounds are %v", key, span, allowed)
					}
				}
			}
		}
		for _, param := range document.Problem.Kind.RecipeParams() { // a long list would only take time
			limits[param.Key] = model.Range{Min: param.Clamp(-1000), Max: param.Clamp(1000)}
		}
		if repaired, err := set.Repair(random, board, model.GeneratorArgs{Limits: limits}); err == nil {
			test.Equal(t, "violations after a repair", len(set.CheckBoard(repaired)), 0)
		}
	})
}
