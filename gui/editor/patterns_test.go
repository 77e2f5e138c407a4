package editor

import (
	"strings"
	"testing"

	"boardlab/gui/editor/tools"
	"boardlab/model"
	"boardlab/model/geom"
	test "boardlab/model/modeltest"
	"boardlab/solve/kinds/custom"
	"boardlab/solve/kinds/match3"
	"boardlab/solve/kinds/pairs"
)

func (b *bench) expectOneUndoStep(start string) {
	b.t.Helper()
	b.Undo()
	b.shows(start)
	test.Equal(b.t, "CanUndo", b.CanUndo(), false)
}

func newCustomBench(t testing.TB, format model.InputFormat, limits model.Limits, input string) *bench {
	kind := test.Must(custom.Describe(format))(t)
	return newBench(t, kind.Problem(model.ProblemConfig{Limits: limits}).NewDocument(test.Must(kind.ParseInput([]byte(input)))(t)...))
}

func TestMirroredPainting(t *testing.T) {
	const start = "...../...../...../....."
	for mirror, expected := range []string{
		"11.../...../...../.....", "11.11/...../...../.....", "11.../...../...../11...", "11.11/...../...../11.11",
	} {
		for _, tool := range []*tools.Tool{tools.Brush, tools.Line, tools.Rectangle} {
			b := benchOn(t, match3.Kind, start)
			b.Tools.SetMirror(tools.Mirror(mirror))
			b.Tools.Use(tool)
			b.drag(at(1, 1), at(1, 2))
			b.shows(expected)
			b.expectOneUndoStep(start)
		}
	}
	b := benchOn(t, match3.Kind, ".23/.23")
	b.Tools.CycleMirror()
	b.Tools.Use(tools.Fill)
	b.drag(at(1, 1))
	b.shows("121/121")
	b.expectOneUndoStep(".23/.23")
	b.Tools.Use(tools.Eraser)
	b.drag(at(1, 1))
	b.shows(".2./.23")
}

func TestStampPreviewsRepeatsAndClips(t *testing.T) {
	const start = "12..../3...../....../......"
	b := benchOn(t, match3.Kind, start)
	b.Tools.Use(tools.Select)
	b.drag(at(1, 1), at(2, 2))
	b.Tools.Use(tools.Stamp)
	b.Tools.PointAt(at(3, 2))
	test.Equal(t, "preview", test.Show(b.Tools.PreviewStamp(b.Doc.Board().Content)), "12..../3...../.12.../.3....")
	b.shows(start)
	b.drag(at(3, 2), at(3, 9))
	b.shows("12..../3...../.12121/.3.3.3")
	b.expectOneUndoStep(start)

	b.Tools.Orient(geom.Clockwise)
	b.drag(at(3, 3))
	b.shows("12..../3...../..31../...2..")
	b.expectOneUndoStep(start)

	b.Tools.Press(at(1, 1), true)
	b.Tools.Drag(at(1, 2))
	b.Tools.Release()
	b.Tools.SetMirror(tools.MirrorLeftRight)
	b.drag(at(4, 1))
	b.shows("12..../3...../....../12..21")
}

func TestPatternsLeaveSingleSymbols(t *testing.T) {
	b := newCustomBench(t, model.InputFormat{Input: "rows cols\ngrid\n", Pieces: ".#S"}, model.Limits{"S": model.Exactly(1)}, "2 4\nS#..\n....\n")
	b.Tools.Use(tools.Stamp)
	b.drag(at(1, 1), at(1, 2))
	b.drag(at(2, 3))
	b.reads("2 4\nS#..\n...#\n")
	b.Tools.ApplyPattern(test.Must(b.Tools.NewRandomPattern([]tools.WeightedChoice{{Piece: 1, Weight: 1}}, 1))(t))
	b.reads("2 4\nS###\n####\n")
}

func TestRandomFillFollowsWeightsAndMirror(t *testing.T) {
	b := newBench(t, match3.Kind.NewDocument(test.Noise(200, 9, 9)))
	b.Tools.SetMirror(tools.MirrorLeftRight)
	b.Tools.Selection = geom.Span(at(1, 1), at(100, 100))
	choices := []tools.WeightedChoice{{Piece: 1, Weight: 3}, {Piece: 2}, {Numbers: &model.Range{Min: 4, Max: 5}, Weight: 1}}
	pattern := test.Must(b.Tools.NewRandomPattern(choices, 7))(t)
	preview := b.Tools.PreviewPattern(pattern, 100)
	b.Tools.ApplyPattern(pattern)
	b.wait()
	board := b.Doc.Board()
	test.Equal(t, "preview", preview.Equal(board.Extract(b.Tools.Selection)), true)
	for token, expected := range map[string]int{"1": 15000, "2": 0, "4": 2500, "5": 2500, "9": 20000} {
		if count := strings.Count(test.Show(board), token); count < expected*9/10 || count > expected*11/10 {
			t.Errorf("%d cells of %s, expected about %d", count, token, expected)
		}
	}
	for cell := range board.Area().Cells() {
		test.Equal(t, "mirror image", board.At(cell), board.At(at(cell.Row, 201-cell.Col)))
	}
	b.Undo()
	b.Doc.Redo()
	test.Equal(t, "redo", b.Doc.Board().Content.Equal(board.Content), true)
	for _, invalid := range []tools.WeightedChoice{{}, {Weight: -1}, {Numbers: &model.Range{Min: 5, Max: 10}, Weight: 1}} {
		_, err := b.Tools.NewRandomPattern([]tools.WeightedChoice{invalid}, 1)
		test.Equal(t, "refused", err != nil, true)
	}
}

func TestGradientAndIncrement(t *testing.T) {
	format := model.InputFormat{Input: "rows cols\ngrid\n", Pieces: "0 X", Tokens: true}
	for index, expected := range []string{
		"8 4 0\n8 4 0\n8 4 0\n", "8 8 8\n4 4 4\n0 0 0\n", "8 6 4\n6 4 2\n4 2 0\n", "8 8 8\n8 0 8\n8 8 8\n", "8 7 6\n5 4 3\n2 1 0\n",
	} {
		b := newCustomBench(t, format, nil, "3 3\n1 1 1\n1 1 1\n1 1 1\n")
		b.Tools.ApplyPattern(test.Must(b.Tools.NewGradientPattern(8, 0, tools.GradientDirections[index]))(t))
		b.reads("3 3\n" + expected)
	}
	b := newCustomBench(t, format, nil, "1 3\n0 X 7\n")
	b.Tools.SelectAll()
	b.Tools.Increment(-1)
	b.reads("1 3\n-1 X 6\n")
	b.Tools.ApplyPattern(test.Must(b.Tools.NewGradientPattern(-1e18, 1e18, tools.GradientDirections[0]))(t))
	b.reads("1 3\n-1000000000000000000 0 1000000000000000000\n")

	b = benchOn(t, match3.Kind, "19.")
	b.Tools.SelectAll()
	b.Tools.Increment(1)
	b.shows("29.")
	b.expectOneUndoStep("19.")
	test.Equal(t, "pairs", newBench(t, pairs.Kind.NewDocument(pairs.Kind.NewBlankBoard())).Tools.SupportsPatterns(), false)
}

// BenchmarkStampFrame moves a mirrored 100 × 100 stamp over a 1000 × 1000 board, and draws its preview.
func BenchmarkStampFrame(b *testing.B) {
	e := fullHD(b, workload{puzzle: match3.Kind.NewDocument(test.Noise(1000, 1, 4))})
	e.Tools.Selection = geom.Span(at(1, 1), at(100, 100))
	e.Tools.Use(tools.Stamp)
	e.Tools.SetMirror(tools.MirrorBoth)
	for i := 0; b.Loop(); i++ {
		e.Tools.PointAt(at(200, 200+i%100))
		e.Render(e.pixels, 1, e.Camera.View.Theme)
	}
}
