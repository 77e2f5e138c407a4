package custom_test

import (
	"context"
	"fmt"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"boardlab/model"
	"boardlab/model/cells"
	"boardlab/model/geom"
	test "boardlab/model/modeltest"
	"boardlab/model/tomlfile"
	"boardlab/solve"
	"boardlab/solve/kinds/custom"
	"boardlab/solve/kinds/kindtest"
	"boardlab/solve/load"
	"boardlab/solve/trace"
)

// answered returns a described kind whose program, which counts the pieces, is part of the test.
func answered(d model.InputFormat) (*model.Kind, error) {
	kind, err := custom.Describe(d)
	if err != nil {
		return nil, err
	}
	plain := kind.NewRuleSet
	kind.FormatEditor, kind.NewRuleSet = answeredEditor{kind.FormatEditor}, func(rules model.Values) *model.RuleSet {
		v := plain(rules)
		v.UserProgram = nil
		v.Reference = &model.Algorithm{Name: "count", Solve: func(_ context.Context, b *model.Board) (model.Solution, error) {
			r, count := trace.Run{Board: b}, 0
			for cell := range b.Pieces() {
				count++
				r.Stderr = fmt.Appendf(r.Stderr, "@mark %d %d\n@show count %d\n@step\n", cell.Row, cell.Col, count)
			}
			r.Output = fmt.Appendln(nil, count)
			return trace.Solution(r, kind.CellFormat, ""), nil
		}}
		return v
	}
	return kind, nil
}

// answeredEditor makes the kinds of other input formats with answered too.
type answeredEditor struct{ model.FormatEditor }

func (answeredEditor) NewKind(format model.InputFormat) (*model.Kind, error) { return answered(format) }

func TestTheSuiteOfEveryKind(t *testing.T) {
	kindtest.Run(t, test.Must(answered(model.InputFormat{Input: "rows cols k\nstart.row start.col\ngrid\nq\nq * a b\n", Pieces: ".#SG", Looks: "G ring blue"}))(t))
}

func open(t test.T, problem, rest string) *model.Document {
	return test.Must(load.Decode(context.Background(), "", []byte("kind = 'grid'\n[problem]\n"+problem+"\n"+rest), solve.Kinds))(t).Document
}

func TestAFaultInADescriptionHasItsLine(t *testing.T) {
	for input, want := range map[string]string{
		"rows k":                 "line 4: one line must be the word grid",
		"rows cols\ngrid\nq * a": `line 6: "q" does not count the list`,
		"k k\ngrid":              "line 4: k is named twice",
		"name\ngrid":             "line 4: name means something else",
		"grid\nstart.row":        "line 5: a position needs both",
		"size rows\ngrid":        "line 5: size is both sides",
		"grid\na:line b":         "line 5: nothing can follow a:line",
		"grid\nk:float":          `line 5: "k:float" is not a field`,
	} {
		_, err := load.Decode(context.Background(), "", []byte("kind = 'grid'\n[problem]\ninput = '''\n"+input+"\n'''\npieces = '.#'\n[[board]]\ngrid = '.'"), solve.Kinds)
		test.Contains(t, fmt.Sprint(err), want)
	}
}

func TestAnyPiecesSurviveTheFileAndTheClipboard(t *testing.T) {
	for _, d := range []model.InputFormat{{Pieces: `.'"\`}, {Pieces: " #é"}, {Pieces: "-1 x 1.5", Tokens: true}} {
		d.Input = "rows cols\nat.col0 at.row0\ngrid\n"
		kind := test.Must(custom.Describe(d))(t)
		test.Check(t, 100, func(t *rapid.T) {
			b := test.Board(t, kind, 5)
			b.Content = b.Content.(cells.NamedPointHolder).MoveNamedPoint(0, test.Cell(t, b.Dimensions()))
			saved := test.Must(tomlfile.Encode(kind.NewDocument(b)))(t)
			test.Equal(t, string(saved), test.Must(load.Decode(context.Background(), "", saved, solve.Kinds))(t).Boards[0].SameAs(b), true)
			test.Equal(t, "judge text", test.Must(kind.ParseInput(test.Must(kind.FormatInput([]*model.Board{b}))(t)))(t)[0].SameAs(b), true)
			test.Equal(t, "the clipboard", test.Show(test.Must(kind.ReadCells(kind.WriteCells(b.Content)))(t)), test.Show(b.Extract(b.Area())))
		})
	}
}

func TestGeneratedBoardsKeepWithinTheLimits(t *testing.T) {
	for _, p := range []*model.Document{
		open(t, "input = \"rows cols k\\nstart.row start.col\\ngoal.row goal.col\\ngrid\\nq\\nq * from.row from.col to.row to.col\"\npieces = '.#SGo'",
			"[limits]\nS = [1, 1]\nG = [0, 2]\ngaps = [0, 0]\nburied = [0, 0]\nshared = [0, 0]\nk = [3, 4]\nq = [2, 5]\n[[board]]\nk = 3\nstart = '2,2'\ngoal = '2,3'\nfrom-to = \"1 1 2 2\\n2 1 3 3\"\ngrid = \"####\\n#S.#\\n####\""),
		open(t, "input = \"rows cols\\ngrid\"\npieces = '0 x'", "[limits]\ncells = [5, 1000000000000]\nx = [1, 1]\n[[board]]\ngrid = '5 x 6'"),
	} {
		test.Generators(t, 200, func(t *rapid.T) (*model.Problem, model.Values, func(string, *model.Board)) {
			return p.Problem.WithGuidance(p.Boards), nil, func(shape string, b *model.Board) {
				test.Equal(t, shape+" "+string(test.Must(p.WithBoards(b).FormatTestInput())(t)), strings.Join(p.WithBoards(b).Violations(), "\n"), "")
			}
		})
	}
}

func TestTheCorridorsOfEachShapeAreConnected(t *testing.T) {
	p := custom.Kind.Problem(model.ProblemConfig{})
	test.Check(t, 300, func(t *rapid.T) {
		size := geom.Size{Rows: test.Between(t, 1, 16), Cols: test.Between(t, 1, 16)}
		for _, shape := range []string{"maze", "spiral", "rooms"} {
			b := test.Must(p.Generate(test.Must(p.Generator(shape))(t), test.Random(t), size, nil))(t)[0]
			flooded := b.Content.(cells.Paintable).Fill(geom.TopLeft, 1)
			test.Equal(t, shape+" "+test.Show(b), strings.Contains(test.Show(flooded), ".") || b.At(geom.TopLeft) != 0, false)
		}
	})
}

func TestAnotherDescriptionKeepsTheInputsAndTheLimits(t *testing.T) {
	p := open(t, "input = \"rows cols k\\na b\\ngrid\"\npieces = '.#'", "[limits]\nk = [1, 9]\n[[board]]\nname = 'One'\nk = 7\na = 1\nb = 2\ngrid = '.#'")
	describe := func(input string) *model.Kind {
		return test.Must(custom.Describe(model.InputFormat{Input: input, Pieces: "#."}))(t)
	}
	renamed := test.Must(p.Reparse(describe("rows cols moves\na b\ngrid")))(t)
	test.Equal(t, "the limits", fmt.Sprint(renamed.Boards[0].Name, renamed.Problem.Limits), "Onemap[moves:{1 9}]")
	pinned := test.Must(p.Reparse(describe("rows cols k\ns.row s.col\ngrid")))(t)
	test.Equal(t, "the input", string(test.Must(pinned.FormatTestInput())(t)), "1 2 7\n1 2\n.#\n")
	turned := pinned.WithBoards(pinned.Boards[0].WithContent(cells.Orient(pinned.Boards[0].Content, geom.Anticlockwise)))
	test.Equal(t, "turned", string(test.Must(turned.FormatTestInput())(t)), "2 1 7\n1 1\n#\n.\n")
	_, err := p.Reparse(describe("cols rows k\ngrid"))
	test.Contains(t, fmt.Sprint(err), `the input of board 1 "One" does not fit: line 2`)
	test.Equal(t, "changed to fit", string(test.Must(test.Must(p.ConvertFormat(describe("cols rows k\ngrid")))(t).FormatTestInput())(t)), "2 1 7\n.#\n")
}

// FuzzDescription holds that a description which is accepted can write a board, save it and read both again.
func FuzzDescription(f *testing.F) {
	f.Add("rows cols k\nstart.row start.col\ngrid\nq\nq * a b:word\n", ".#", "# tile red", false)
	f.Add("boards\nblank\nsize\ngrid\nq\nq-1 * a:line\n", "0 x", "", true)
	f.Fuzz(func(t *testing.T, input, pieces, looks string, tokens bool) {
		kind, err := custom.Describe(model.InputFormat{Input: input, Pieces: pieces, Looks: looks, Tokens: tokens})
		if err != nil {
			return
		}
		p := kind.NewDocument(kind.NewBlankBoard())
		p.Violations()
		saved := test.Must(tomlfile.Encode(p))(t)
		test.Equal(t, string(saved), test.Must(load.Decode(context.Background(), "a.toml", saved, solve.Kinds))(t).Boards[0].SameAs(p.Boards[0]), true)
	})
}
