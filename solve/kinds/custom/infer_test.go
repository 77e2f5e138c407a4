package custom

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"boardlab/model"
	"boardlab/model/geom"
	test "boardlab/model/modeltest"
)

// inferred takes inputs with slashes for line endings, and checks that each is written back as it was.
func inferred(t test.T, inputs ...string) (model.InferenceResult, *model.Document) {
	t.Helper()
	var texts [][]byte
	for _, input := range inputs {
		texts = append(texts, []byte(strings.ReplaceAll(input, "/", "\n")+"\n"))
	}
	reading := test.Must(Kind.InferFormat(texts, nil))(t)
	p := reading.Kind.NewDocument()
	for _, text := range texts {
		boards := test.Must(reading.Kind.ParseInput(text))(t)
		test.Equal(t, "written back", string(test.Must(reading.Kind.FormatInput(boards))(t)), string(text))
		p.Boards = append(p.Boards, boards...)
	}
	return reading, p
}

func TestDescriptionsAreWorkedOut(t *testing.T) {
	for want, inputs := range map[string][]string{
		"rows cols/grid":                       {"2 3/S.#/..G"},
		"cols rows/grid":                       {"2 2/../.#", "3 2/S.#/..G"},
		"size k/grid":                          {"3 7/abc/def/ghi"},
		"k rows cols/grid":                     {"9 2 3/1 -20 300/4 5 6"},
		"rows/cols/grid":                       {"2/3/10 11 12/13 14 15"},
		"rows cols/start.col0 start.row0/grid": {"2 4/3 0/..../.#.."},
		"rows cols/grid/start.row start.col goal.row goal.col": {"2 3/..#/#../1 1 2 3"},
		"rows cols/grid/path:moves":                            {"2 3/..#/#../UDLRR", "1 2/../L"},
		"rows cols q/grid/q * a:word b":                        {"2 3 2/..#/#../push 70/pull 80"},
		"rows cols/q/q * a b c/grid":                           {"2 3/2/70 80 90/71 81 91/..#/#..", "1 4/1/70 80 90/...."},
		"rows cols/grid/grid second":                           {"2 3/..#/#../#.#/###", "3 2/../../../#./#./#."},
		"rows cols q/grid/a[q]":                                {"2 3 3/..#/#../70 80 90", "2 3 1/..#/#../70"},
		"boards/rows cols/grid":                                {"2/1 2/.#/2 3/..#/#.."},
		"boards/blank/size/grid":                               {"2//2/.#/#.//3/..#/#../..."},
		"cols rows/grid/until 0 0":                             {"2 1/.#/3 2/..#/#../0 0"},
		"rows cols/grid/until end":                             {"1 2/.#/2 3/..#/#.."},
		"blank/grid/until end":                                 {"1110/0010/1001//0100/1110/0101"},
		"boards/grid 3":                                        {"2/X.O/OX./..X/O.X/XO./..O"},
		"boards/blank/grid":                                    {"2//#../.#.//..#/#.."},
		"boards/cols/grid":                                     {"3/3/000/000/3/011/100/6/010101/101010", "2/2/00/00/2/01/00"},
		"grid/k":                                               {"2 0 0 2/4 16 8 2/2 64 32 4/1024 1024 64 0/0"},
		"n m/rows = 2n+1/cols = 2m+1/grid":                     {"2 2/+-+-+/|    /+ +-+/|   |/+-+ +"},
		"grid":                                                 {"x.o./..../.oo./x..x"},
		"cols/grid":                                            {"4/10 20 30 40/50 60 70 80", "3/10 20 30/50 60 70"},
		"rows cols k:real/grid":                                {"2 2 0.50/1.5 x/007 -0"},
		"rows cols/grid/* text:line":                           {"1 2/.#/a/b c/d", "1 2/.#/a b"},
	} {
		t.Run(want, func(t *testing.T) {
			reading, _ := inferred(t, inputs...)
			test.Equal(t, fmt.Sprint(inputs), strings.ReplaceAll(strings.TrimSpace(reading.Kind.InputFormat.Input), "\n", "/"), want)
		})
	}
}

// shapeSamples has, by input format, a sample of each shape other than one dense grid.
var shapeSamples = map[string]string{
	"rows cols/grid/grid second":               "3 5/..#../.#.../...../#..../..#../.....",
	"rows cols q/q * cell.row cell.col":        "5 7 3/1 1/2 5/4 7",
	"rows cols start.row start.col":            "6 6 3 3",
	"rows cols/start.row start.col/path:moves": "5 5/2 2/RRDDL",
	"rows cols/a[rows]/b[cols]":                "2 3/7 8/4 5 6",
	"rows cols/grid width=3":                   "2 3/...abc.../abc......",
	"rows cols k:real/grid:real":               "2 2 0.25/0.50 -1.5/3 -0.0",
	"rows cols/q/q * op=1 cell.row cell.col a | op=Q r.top r.left r.bottom r.right | op=R": "2 3/3/1 1 2 9/Q 1 1 2 3/R",
}

func TestShapesAreInferredWithAnAssumption(t *testing.T) {
	for expected, sample := range shapeSamples {
		result, _ := inferred(t, sample)
		test.Equal(t, sample, strings.ReplaceAll(strings.TrimSpace(result.Kind.InputFormat.Input), "\n", "/"), expected)
		test.Equal(t, sample+" has assumptions", len(result.Guesses) > 0, true)
	}
}

func TestPiecesLooksAndLimitsAreProposed(t *testing.T) {
	for input, want := range map[string]string{
		"3 4/####/#SG#/####":    `"G#S"  map[G:{1 1} S:{1 1} gaps:{0 0}]`,
		"3 5/*****/*S.G*/*****": `".*GS" * wall map[G:{1 1} S:{1 1} gaps:{0 0}]`,
		"3 5/#####/#S G#/#####": `" #GS"  map[G:{1 1} S:{1 1} gaps:{0 0}]`,
		"2 3/●○○/○○=":           `"○=●"  map[=:{1 1} ●:{1 1}]`,
		"2 3/0 1 0/0 0 1":       `"0 1"  map[]`,
		"2 3/15 20 # /7 9 100":  `"7 #"  map[]`,
		"2 3/1 1/..#/'''":       `".#'"  map[buried:{0 0}]`,
	} {
		t.Run(input, func(t *testing.T) {
			_, p := inferred(t, strings.ReplaceAll(input, " /", "/"))
			test.Equal(t, input, fmt.Sprintf("%q %s %v", p.Problem.Kind.InputFormat.Pieces, strings.TrimSpace(p.Problem.Kind.InputFormat.Looks), p.Problem.SuggestLimits(p.Boards)), want)
		})
	}
}

func TestAGuessIsOwnedUpTo(t *testing.T) {
	square, _ := inferred(t, "2 2/../.#")
	test.Contains(t, fmt.Sprint(square.Guesses), "square")
	sure, _ := inferred(t, "2 2/../.#", "1 2/..")
	test.Equal(t, "guesses", len(sure.Guesses), 0)
}

func TestAFaultyInputIsNotExplainedAway(t *testing.T) {
	for want, inputs := range map[string][]string{
		"line 3: this row has 2 cells, but the board is 3 wide": {"3 3\n...\n.#\n...\n"},
		"line 4: expected 3 rows, but the text ends after 2":    {"2 2\n..\n..\n", "3 2\n1 20\n3 4\n"},
		"line 4: this row has 1 cell":                           {"7\n1 2\n..\n", "7\n2 3\n...\n.\n", "8\n3 2\n..\n..\n..\n"},
	} {
		var texts [][]byte
		for _, input := range inputs {
			texts = append(texts, []byte(input))
		}
		_, err := Kind.InferFormat(texts, nil)
		test.Contains(t, fmt.Sprint(err), want)
	}
}

// anyDescription draws one from the usual parts of a contest's input.
func anyDescription(t *rapid.T) model.InputFormat {
	d := model.InputFormat{Pieces: ".#SG"}
	if test.OneOf(t, false, true) {
		d = model.InputFormat{Pieces: "0", Tokens: true, Heat: model.Range{Min: -50, Max: 900}}
	}
	frame := test.OneOf(t, [2]string{}, [2]string{}, [2]string{"boards\n"}, [2]string{"", "until 0 0\n"})
	d.Input = frame[0] + test.OneOf(t, "rows cols", "cols rows", "size", "rows cols k", "k rows cols", "rows cols k m") + "\n" +
		test.OneOf(t, "", "", "start.row start.col\n", "a b c\n") + "grid\n" + test.OneOf(t, "", "", "q\nq * x y\n", "q\nq * cell.row cell.col z\n", "w\n") + frame[1]
	return d
}

func generated(t *rapid.T, p *model.Problem, random *rand.Rand) []*model.Board {
	size := geom.Size{Rows: 3 + random.IntN(8), Cols: 3 + random.IntN(8)}
	if p.Kind.Square {
		size.Cols = size.Rows
	}
	return test.Must(p.Generate(p.RuleSet.Generators[0], random, size, nil))(t)
}

func TestTheGridIsFoundInInputsOfAnyDescription(t *testing.T) {
	test.Check(t, 400, func(t *rapid.T) {
		kind, random := test.Must(Describe(anyDescription(t)))(t), test.Random(t)
		p := kind.Problem(model.ProblemConfig{})
		var inputs []string
		var boards []*model.Board
		for range 4 {
			own := generated(t, p, random)
			if kind.MultiTest {
				own = append(own, generated(t, p, random)...)
			}
			boards = append(boards, own...)
			inputs = append(inputs, strings.TrimSuffix(string(test.Must(kind.FormatInput(own))(t)), "\n"))
		}
		reading, found := inferred(t, inputs...)
		what := kind.InputFormat.Input + "as\n" + reading.Kind.InputFormat.Input
		test.Equal(t, what, len(found.Boards), len(boards))
		for i, b := range boards {
			test.Equal(t, what, string(found.Problem.Kind.WriteCells(found.Boards[i].Content)), string(kind.WriteCells(b.Content)))
		}
	})
}

// FuzzInference holds that whatever is read is written with the same words.
func FuzzInference(f *testing.F) {
	for _, seed := range []string{"2 3\nS.#\n..G\n", "2\n\n2\n1 2\n3 4\n\n1\n5\n", "1 2 1\n.#\n1 1\n", "2 1\n.#\n0 0\n", "2 3\n# #\n  #\nx y z\n", "0 \n\xe2\n0 "} {
		f.Add(seed)
	}
	for _, sample := range shapeSamples {
		f.Add(strings.ReplaceAll(sample, "/", "\n"))
	}
	f.Fuzz(func(t *testing.T, input string) {
		reading, err := Kind.InferFormat([][]byte{[]byte(input)}, nil)
		if err != nil {
			return
		}
		written := test.Must(reading.Kind.FormatInput(test.Must(reading.Kind.ParseInput([]byte(input)))(t)))(t)
		test.Equal(t, reading.Kind.InputFormat.Input, fmt.Sprint(strings.Fields(string(written))), fmt.Sprint(strings.Fields(input)))
	})
}
