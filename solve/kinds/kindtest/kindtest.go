// Package kindtest is the suite that every kind must pass, under any choice of its rules.
package kindtest

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"boardlab/model"
	"boardlab/model/export"
	"boardlab/model/geom"
	test "boardlab/model/modeltest"
	"boardlab/model/picture"
	"boardlab/model/task"
	"boardlab/model/tomlfile"
	"boardlab/solve"
	"boardlab/solve/counterexample"
	"boardlab/solve/generate"
	"boardlab/solve/load"
)

type suite struct {
	ctx  context.Context
	kind *model.Kind
}

// Run tests all that a kind has. It reads the fixtures testdata/format*.toml.
func Run(t *testing.T, kind *model.Kind) {
	s := suite{task.WithSearchBudget(t.Context(), time.Hour), kind}
	t.Run("fixtures", s.fixtures)
	t.Run("programs", s.programs)
	t.Run("pieces", s.pieces)
	t.Run("mistakes", s.mistakes)
	for _, property := range []struct {
		name  string
		times int
		check func(*rapid.T, *model.Problem)
	}{
		{"steps", 150, s.steps}, {"files", 200, s.files}, {"verdicts", 200, s.verdicts}, {"input format", 200, s.checkInputFormat},
		{"companions", 60, s.companions}, {"guesses", 100, s.guesses}, {"generators", 100, s.generators}, {"play", 100, s.play}, {"exports", 3, s.exports},
	} {
		t.Run(property.name, func(t *testing.T) {
			test.Check(t, property.times, func(t *rapid.T) { property.check(t, test.Problem(t, kind)) })
		})
	}
}

// fixtures opens a file of each format, and compares all that is said about it with the text beside it.
func (s suite) fixtures(t *testing.T) {
	paths := test.Must(filepath.Glob("testdata/format*.toml"))(t)
	test.Equal(t, "there are fixtures", len(paths) > 0, true)
	for _, path := range paths {
		p := test.Must(load.Open(context.Background(), path, model.Kinds{s.kind}))(t)
		test.Equal(t, path+" saved again", string(test.Must(tomlfile.Encode(p.Document))(t)), string(p.Source))
		var said strings.Builder
		for _, line := range p.Violations() {
			fmt.Fprintln(&said, line)
		}
		for i, board := range p.Boards {
			for _, algorithm := range p.Problem.RuleSet.ListAlgorithms() {
				solution := test.Must(algorithm.Solve(s.ctx, board))(t)
				fmt.Fprintf(&said, "\n== %s: %s\n%s", p.Heading(i), algorithm.Name, test.Must(solution.Answer(p.Problem.Judge.Output))(t))
				steps := test.Must(solution.Steps())(t)
				for step := range steps.Len {
					fmt.Fprintln(&said, ">", steps.GetMessage(step))
				}
			}
		}
		test.Golden(t, strings.TrimSuffix(path, ".toml")+".txt", said.String())
	}
}

// pieces draws each piece over its token.
func (s suite) pieces(t *testing.T) {
	const cell, most = 48, 12
	count := most
	if brushes := s.kind.Brushes(); brushes != nil {
		count = min(slices.Max(brushes), most)
	}
	page := picture.Page{Size: picture.Point{X: float64(count * cell), Y: 1.5 * cell}, Background: picture.Paper.Board, Draw: func(canvas picture.Canvas) {
		for i := range count {
			piece, x := s.kind.GetSymbol(i+1), (float64(i)+0.5)*cell
			picture.DrawPiece(canvas, picture.Paper, picture.Point{X: x, Y: cell / 2}, cell, piece)
			canvas.Text(piece.Token, picture.Point{X: x, Y: 1.25 * cell}, picture.Style{Size: 12, Colour: picture.Paper.Ink, Align: picture.AlignCentre})
		}
	}}
	var svg strings.Builder
	test.Equal(t, "drawing", picture.EncodeSVG(s.ctx, &svg, s.kind.Name, []picture.Page{page}), nil)
	test.Golden(t, "testdata/pieces.svg", svg.String())
}

func isSentence(t test.T, says string) {
	t.Helper()
	test.Equal(t, "a whole sentence: "+says, says != "" && !strings.Contains(says, "%!") && !strings.Contains(says, "{"), true)
}

func (s suite) steps(t *rapid.T, p *model.Problem) {
	b := test.Board(t, s.kind, 4)
	start := test.Show(b)
	for _, algorithm := range p.RuleSet.ListAlgorithms() {
		solution := test.Must(algorithm.Solve(s.ctx, b))(t)
		isSentence(t, solution.Overview().Message)
		steps, parts := test.Must(solution.Steps())(t), solution.Parts()
		var forwards []string
		for i := range steps.Len {
			scene := steps.Scene(i)
			isSentence(t, scene.Message)
			test.Equal(t, "the line of pseudocode exists", scene.CodeLine%model.CodeCopyStride <= len(algorithm.Listing(model.Pseudocode).Lines), true)
			test.Equal(t, "the panels", shapeOf(scene), shapeOf(steps.Scene(0)))
			forwards = append(forwards, test.Show(scene.Content))
		}
		for i := steps.Len - 1; i >= 0; i-- {
			test.Equal(t, "stepping back", test.Show(steps.Scene(i).Content), forwards[i])
		}
		for i := range parts.Len {
			test.Equal(t, "a part keeps the board's size", parts.Scene(i).Content.Area(), b.Area())
		}
		test.Equal(t, "first step", forwards[0], start)
		var printed bytes.Buffer
		test.Equal(t, "printing", model.WriteJSON(&printed, solution), nil)
		test.Equal(t, "valid JSON", json.Valid(printed.Bytes()), true)
	}
	if p.RuleSet.Why != nil {
		isSentence(t, p.RuleSet.Why(b, test.Cell(t, b.Dimensions())).Message)
	}
	test.Equal(t, "the board itself", test.Show(b), start)
}

func (s suite) files(t *rapid.T, problem *model.Problem) {
	b := test.Board(t, s.kind, 8)
	p := problem.NewDocument(b)
	for name, written := range map[string][]byte{"a.in": test.Must(p.FormatTestInput())(t), "a.toml": test.Must(tomlfile.Encode(p))(t)} {
		opened := test.Must(load.Decode(context.Background(), name, written, model.Kinds{s.kind}))(t)
		test.Equal(t, string(written)+" reads as "+test.Show(opened.Boards[0]), opened.Boards[0].SameAs(b), true)
		test.Equal(t, "the rules are kept", opened.Problem.ProblemConfig.Equal(p.Problem.ProblemConfig), name == "a.toml" || len(p.Problem.Rules) == 0)
	}
}

func (s suite) verdicts(t *rapid.T, problem *model.Problem) {
	p := problem.NewDocument(test.Board(t, s.kind, 6))
	for _, form := range append([]model.Output{{}}, s.kind.Outputs...) {
		right, err := p.AsTest().WithOutput(form.Name).Answer(s.ctx)
		if err != nil {
			test.Equal(t, "a board without an answer is allowed", p.AsTest().WithinConstraints(), false)
			return
		}
		test.Equal(t, "the answer is accepted", test.Must(p.AsTest().Verify(s.ctx, right))(t).IsAccepted, true)
		test.Equal(t, "a longer one is accepted", test.Must(p.AsTest().Verify(s.ctx, append([]byte("7"), right...)))(t).IsAccepted, false)
	}
}

func (s suite) generators(t *rapid.T, p *model.Problem) {
	for _, generator := range p.RuleSet.Generators {
		size := geom.Size{Rows: test.Between(t, 1, 10), Cols: test.Between(t, 1, 10)}
		batch := generate.Batch{Like: p.NewDocument(), Generator: generator, Asked: generate.NewSizeLimits(size), Count: 1, Seed: test.Random(t).Uint64()}
		boards, err := batch.Generate(s.ctx)
		if err != nil {
			test.Contains(t, err.Error(), "fit")
			continue
		}
		test.Equal(t, generator.Name+" again", boards[0].SameAs(test.Must(batch.Generate(s.ctx))(t)[0]), true)
		test.Equal(t, generator.Name+" breaks", strings.Join(p.NewDocument(boards...).Violations(), "\n"), "")
	}
}

// variants returns the usual rules, and each rule changed by itself.
func (s suite) variants() []*model.Problem {
	problems := []*model.Problem{s.kind.Problem(model.ProblemConfig{})}
	for _, rule := range s.kind.Rules {
		problems = append(problems, problems[0].Reconfigure(func(terms *model.ProblemConfig) { terms.SetRule(rule, rule.Default+1) }))
	}
	return problems
}

func (s suite) mistakes(t *testing.T) {
	for _, problem := range s.variants() {
		for _, mistake := range problem.RuleSet.WrongSolutions {
			b, what := counterexample.FindSmallest(s.ctx, problem, mistake), mistake.Name+" "+problem.RulesText()
			test.Equal(t, what+" has a board", b != nil, true)
			test.Equal(t, what+" passes", counterexample.JudgeWrongSolution(s.ctx, mistake, problem.NewTest(b)).IsAccepted, false)
			test.Equal(t, what+" is within the constraints", problem.NewTest(b).WithinConstraints(), true)
			isSentence(t, mistake.Description.String())
			if mistake.Steps != nil {
				c := test.Must(mistake.Steps(b))(t)
				test.Equal(t, what+" parts from the method", c.Part < max(c.Right.Len, c.Wrong.Len), true)
			}
		}
	}
}

func (s suite) play(t *rapid.T, p *model.Problem) {
	if p.RuleSet.Game == nil {
		return
	}
	start := test.Board(t, s.kind, 3)
	position := model.Position{Start: start, Now: start}
	for move, _, left := p.RuleSet.Game.Hint(s.ctx, position); left; move, _, left = p.RuleSet.Game.Hint(s.ctx, position) {
		happens, made := p.RuleSet.Game.Play(s.ctx, position, move)
		test.Equal(t, "the hinted move is made", made, true)
		position.Now = start.WithContent(happens.Scene(happens.Len - 1).Content)
	}
	isSentence(t, p.RuleSet.Game.Score(position))
}

func (s suite) exports(t *rapid.T, problem *model.Problem) {
	p := problem.NewDocument(test.Board(t, s.kind, 3))
	_, unanswerable := p.AsTest().Answer(s.ctx)
	for _, format := range solve.Formats {
		for _, content := range []export.Content{export.Unsolved, export.Solution, export.Steps} {
			plan, err := format.Plan(s.ctx, &export.Request{Document: p, Algorithm: p.Problem.RuleSet.GetDefaultAlgorithm(), Content: content, Force: true})
			if err == nil {
				err = plan.Encode(s.ctx, io.Discard)
			}
			test.Equal(t, fmt.Sprint(format.Ending, ": ", err), err == nil || unanswerable != nil && !format.Picture, true)
		}
	}
}
