package editor

import (
	"os"
	"path/filepath"
	"testing"

	"boardlab/gui/editor/player"
	"boardlab/gui/editor/tools"
	"boardlab/model/geom"
	test "boardlab/model/modeltest"
	"boardlab/model/picture"
	"boardlab/puzzles"
	"boardlab/solve/kinds/custom"
	"boardlab/solve/kinds/krow"
)

func benchOnSample(t testing.TB, sample string) *bench {
	b := newBench(t, puzzles.Open(puzzles.Welcome))
	b.paste(sample)
	return b
}

func (b *bench) reads(want string) {
	b.t.Helper()
	test.Equal(b.t, "the input", b.inputText().Text, want)
}

func (b *bench) typeIn(text string) {
	for _, letter := range text {
		switch letter {
		case '\n':
			b.Tools.Enter()
		case '\b':
			b.Tools.TypeBack()
		default:
			b.Tools.TypeLetter(letter)
		}
	}
}

func TestEachPastedSampleRefinesTheDescription(t *testing.T) {
	b := benchOnSample(t, "2 2\nS.\n.o\n")
	test.Contains(t, b.Doc.Reading.Guesses[0], "square")
	b.paste("3 1\noSo\n")
	test.Contains(t, b.encoded(), "cols rows")
	b.Undo()
	test.Contains(t, b.encoded(), "rows cols")
	b.paste("o.\n.o")
	b.reads("2 2\no.\n.o\n")
}

func TestAFaultySampleOfAKnownKindIsOnlyOffered(t *testing.T) {
	b := benchOn(t, krow.Kind, "x")
	b.paste("1\n3 3 3\nxo.\n...\n.z.\n")
	test.Contains(t, b.Doc.Notice.Text, "line 5")
	b.Doc.Notice.Choices[0].Choose()
	b.wait()
	test.Equal(t, "the kind", b.Doc.Kind().Name, custom.Kind.Name)
}

func TestASinglePieceMovesAndAPositionIsDragged(t *testing.T) {
	b := benchOnSample(t, "2 3\n2 1\nS.#\n...\n")
	b.Doc.AcceptLimits(b.Doc.Current().Problem.SuggestLimits(b.Doc.Current().Boards))
	b.Tools.UseBrush(test.Must(b.Doc.Kind().ParseSymbol("S"))(t))
	b.drag(at(1, 2), at(2, 3))
	b.drag(at(2, 1), at(1, 2))
	b.reads("2 3\n1 2\n..#\n..S\n")
	b.Tools.Orient(geom.Clockwise)
	b.reads("3 2\n2 2\n..\n..\nS#\n")
	b.Tools.Cursor = at(2, 2)
	b.Tools.DeleteLines(false)
	b.Undo()
	b.Undo()
	b.reads("2 3\n1 2\n..#\n..S\n")
}

func TestCellsAreTyped(t *testing.T) {
	b := benchOn(t, krow.Kind, ".../.../...")
	b.Tools.Use(tools.Type)
	b.typeIn("x x O\nq.o\nooo\b\bx")
	b.shows("112/.2./21.")
	b.Undo()
	b.shows("112/.2./...")

	b = benchOnSample(t, "2 3\n10 20 30\n40 50 60\n")
	b.Tools.Use(tools.Type)
	b.typeIn("-5 1234\b 7\nx 8 ")
	b.reads("2 3\n-5 123 7\n8 50 60\n")
}

func TestASolutionRunsOnlyOnceAgreedToAndFollowsItsFile(t *testing.T) {
	source := writeFile(t, "a.py", "print(open(0).read().count('#'))")
	path := filepath.Join(filepath.Dir(source), "a.toml")
	test.Equal(t, "writing", os.WriteFile(path, []byte("kind = 'grid'\n[problem]\ninput = 'grid'\npieces = '.#'\n[programs]\nsolution = 'a.py'\n[[board]]\ngrid = '.#'"), 0o600), nil)
	b := benchOn(t, krow.Kind, "x")
	says := func(want string) {
		t.Helper()
		b.draw()
		test.Equal(t, "the caption", b.Scene().Message, want)
	}
	b.open(path)
	says("")
	b.Programs.Agree(b.Programs.Pending()...)
	says("Output: 1")
	b.drag(at(1, 1))
	says("Output: 2")
	test.Equal(t, "writing", os.WriteFile(source, []byte("print("), 0o600), nil)
	b.Programs.LookAtDisk()
	says("a.py could not be compiled")
	b.open(path)
	says("")
}

func TestTheExamplesSolveAndStep(t *testing.T) {
	t.Setenv("XDG_CONFIG_HOME", t.TempDir())
	b := newBench(t, puzzles.Open("maze.toml"))
	b.Programs.Agree(b.Programs.Pending()...)
	b.draw()
	test.Equal(t, "the answer", b.Scene().Message, "Output: 15")
	b.Player.Seek(player.Steps, 2)
	b.draw()
	test.Equal(t, "marks of a step", len(b.Scene().Marks) > 0, true)
}

// BenchmarkEditToAnswer is from a click on a 50 × 50 maze to a frame with a C++ solution's new answer and drawing.
func BenchmarkEditToAnswer(t *testing.B) {
	source := test.Must(os.ReadFile("../../puzzles/solutions/maze.c"))(t)
	b := newBench(t, puzzles.Open("maze.toml"))
	b.Programs.Show(writeFile(t, "maze.cpp", "#include <iostream>\n"+string(source)))
	test.Equal(t, "resizing", b.Tools.Resize(geom.Size{Rows: 50, Cols: 50}, geom.Cell{}), nil)
	b.Tools.UseBrush(3)
	b.drag(at(50, 50))
	b.Tools.UseBrush(1)
	b.pixels = picture.NewPixels(1920, 1080)
	b.draw()
	for i := 0; t.Loop(); i++ {
		b.Tools.Press(at(20, 20), i%2 == 1)
		b.Tools.Release()
		b.Results.Result()
		b.wait()
		b.Render(b.pixels, 1, picture.Light)
	}
	test.Equal(t, "the answer", b.Scene().Message[:7], "Output:")
}
