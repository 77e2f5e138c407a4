package trace_test

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"boardlab/model"
	"boardlab/model/geom"
	test "boardlab/model/modeltest"
	"boardlab/model/scene"
	"boardlab/model/tomlfile"
	"boardlab/solve"
	"boardlab/solve/load"
	"boardlab/solve/programs"
	"boardlab/solve/toolchain"
	"boardlab/solve/trace"
	"boardlab/solve/trace/stepper"
)

const mazeInput = "3 4\n..#.\n.#..\n....\n"

const pythonPreamble = "from collections import deque\nn, m = map(int, input().split())\ng = [input() for _ in range(n)]\n"

// newPythonBFS returns a search that keeps its distances in a container, indexed by the expression element of ROW and COL.
func newPythonBFS(container, element, isNew string) string {
	at := func(template, row, col string) string {
		return strings.NewReplacer("ROW", row, "COL", col).Replace(template)
	}
	return pythonPreamble + fmt.Sprintf(`dist = %s
%s = 0
q = deque([(0, 0)])
while q:
    x, y = q.popleft()
    for dx, dy in (0, 1), (1, 0), (0, -1), (-1, 0):
        nx, ny = x + dx, y + dy
        if 0 <= nx < n and 0 <= ny < m and g[nx][ny] == "." and %s:
            %s = %s + 1
            q.append((nx, ny))
print("done")
`, container, at(element, "0", "0"), at(isNew, "nx", "ny"), at(element, "nx", "ny"), at(element, "x", "y"))
}

var plainBFS = newPythonBFS("[[-1] * m for _ in range(n)]", "dist[ROW][COL]", "dist[ROW][COL] < 0")

func openInput(t testing.TB, input string) *model.Document {
	t.Helper()
	kind, _ := solve.Kinds.FindByName("grid")
	opened, err := load.Decode(t.Context(), "test.in", []byte(input), model.Kinds{kind})
	if err != nil {
		t.Fatal(err)
	}
	return opened.Document
}

func writeSource(t testing.TB, name, source string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, []byte(source), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func recordView(t testing.TB, algorithm *model.Algorithm, board *model.Board, config model.TraceConfig) *stepper.View {
	t.Helper()
	solution, err := algorithm.Solve(t.Context(), board)
	if err != nil {
		t.Fatal(err)
	}
	view, err := solution.(trace.Steppable).NewView(t.Context(), config)
	if err != nil {
		t.Fatal(err)
	}
	return view
}

func stepSource(t *testing.T, path, input string, config model.TraceConfig) *stepper.View {
	t.Helper()
	document := openInput(t, input)
	return recordView(t, programs.NewSet(t.Context(), nil).Algorithm(document.Problem, path), document.Boards[0], config)
}

// formatElements returns the numbers on the board, with "." for a blank cell and "/" between rows.
func formatElements(shown scene.Scene) string {
	size, labels := shown.Content.Dimensions(), map[geom.Cell]string{}
	shown.LazyMarks(size.Area(), func(mark scene.Mark) bool {
		labels[mark.From] = mark.Label
		return true
	})
	rows := make([]string, size.Rows)
	for cell := range size.Area().Cells() {
		label, isShown := labels[cell]
		if !isShown {
			label = "."
		}
		rows[cell.Row-1] = strings.TrimSpace(rows[cell.Row-1] + " " + label)
	}
	return strings.Join(rows, "/")
}

func listMarkedCells(shown scene.Scene, shape scene.Shape) string {
	var cells []geom.Cell
	for _, mark := range shown.Marks {
		if mark.Shape == shape {
			cells = append(cells, mark.From)
		}
	}
	return fmt.Sprint(cells)
}

func TestTheDistancesAreFoundAndAlignedInAnyContainer(t *testing.T) {
	for name, source := range map[string]string{
		"zero-based": plainBFS,
		"padded":     newPythonBFS("[[10**9] * (m + 2) for _ in range(n + 2)]", "dist[ROW + 1][COL + 1]", "dist[ROW + 1][COL + 1] == 10**9"),
		"transposed": newPythonBFS("[[None] * n for _ in range(m)]", "dist[COL][ROW]", "dist[COL][ROW] is None"),
		"flat":       newPythonBFS("[-1] * (n * m)", "dist[ROW * m + COL]", "dist[ROW * m + COL] < 0"),
		"dictionary": newPythonBFS("{}", "dist[ROW, COL]", "(ROW, COL) not in dist"),
	} {
		view := stepSource(t, writeSource(t, "bfs.py", source), mazeInput, model.TraceConfig{})
		test.Equal(t, name, formatElements(view.GetScene(view.Len()-1)), "0 1 . 7/1 . 5 6/2 3 4 5")
	}
}

func TestACppSearchShowsItsCursorsQueueAndArrows(t *testing.T) {
	view := stepSource(t, "testdata/bfs.cpp", mazeInput, model.TraceConfig{})
	stops := view.ListStops()
	test.Equal(t, "the start, ten writes and the result", stops.Len, 12)
	test.Equal(t, "the first write", stops.GetMessage(1), "Line 14: dist[1][1] = 0.")
	shown := stops.Scene(3)
	test.Equal(t, "sentence", shown.Message, "Line 22: dist[2][1] = 1, from dist[1][1].")
	test.Equal(t, "elements", formatElements(shown), "0 1 . ./1 . . ./. . . .")
	test.Equal(t, "cursors", listMarkedCells(shown, scene.Cursor), "[(2,1) (1,1)]")
	test.Equal(t, "frontier", listMarkedCells(shown, scene.Frontier), "[(1,2)]")
	test.Equal(t, "arrows", listMarkedCells(shown, scene.Source), "[(1,1)]")
	name, history := view.ListHistory(0, geom.Cell{Row: 2, Col: 1}, 0)
	test.Equal(t, "history", fmt.Sprint(name, len(history), history[len(history)-1].Line), "dist[2][1]3 22")
	for _, stride := range []model.Stride{model.ByWrite, model.ByLine, model.ByIteration} {
		for from := 0; from < view.Len()-1; from = view.FindStop(stride, from, 1) {
			test.Equal(t, "a step back undoes a step", view.FindStop(stride, view.FindStop(stride, from, 1), -1), from)
		}
	}
}

func TestAGBKSourceIsShownDecodedAndCompiledAsItIs(t *testing.T) {
	const source = "#include <stdio.h>\nint main() {\n\tputs(\"\xb5\xd8\"); // \xcd\xbc\n}\n"
	view := stepSource(t, writeSource(t, "gbk.c", source), mazeInput, model.TraceConfig{})
	test.Equal(t, "the listing", view.Listing.Lines[2], "\tputs(\"地\"); // 图")
	test.Equal(t, "the output", string(view.Outcome.Output), "\xb5\xd8\n")
}

func TestRandomBoardsShowTheDistancesOfBruteForce(t *testing.T) {
	random, path := rand.New(rand.NewPCG(1, 2)), writeSource(t, "bfs.py", plainBFS)
	set := programs.NewSet(t.Context(), nil)
	for range 6 {
		size := geom.Size{Rows: 3 + random.IntN(4), Cols: 3 + random.IntN(4)}
		input, distances := fmt.Sprintf("%d %d", size.Rows, size.Cols), map[geom.Cell]int{geom.TopLeft: 0}
		var open []geom.Cell
		for cell := range size.Area().Cells() {
			if cell.Col == 1 {
				input += "\n"
			}
			if cell.Row > 1 && (random.IntN(4) == 0 || cell == geom.Cell{Row: 2, Col: 2}) {
				input += "#"
			} else {
				input, open = input+".", append(open, cell)
			}
		}
		for distance := range len(open) {
			for _, cell := range open {
				isNext := slices.ContainsFunc(open, func(c geom.Cell) bool {
					d, has := distances[c]
					return has && d == distance && geom.Span(c, cell).Rows()*geom.Span(c, cell).Cols() == 2
				})
				if _, isKnown := distances[cell]; isNext && !isKnown {
					distances[cell] = distance + 1
				}
			}
		}
		document := openInput(t, input+"\n")
		view := recordView(t, set.Algorithm(document.Problem, path), document.Boards[0], model.TraceConfig{})
		_, cells := view.GetCells(len(view.Steps) - 1)
		for cell := range size.Area().Cells() {
			expected, isReached := distances[cell]
			if !isReached {
				expected = -1
			}
			test.Equal(t, input+cell.String(), int(*cells[cell.Row-1][cell.Col-1]), expected)
		}
	}
}

func TestARecursionShowsItsPathAndWhatItsCallsReturned(t *testing.T) {
	path := writeSource(t, "ways.py", pythonPreamble+`memo = [[-1] * m for _ in range(n)]
def count(r, c):
    if r < 0 or c < 0 or g[r][c] == "#":
        return 0
    if memo[r][c] < 0:
        memo[r][c] = 1 if r + c == 0 else count(r - 1, c) + count(r, c - 1)
    return memo[r][c]
print(count(n - 1, m - 1))
`)
	stops := stepSource(t, path, "2 3\n..#\n...\n", model.TraceConfig{}).ListStops()
	test.Equal(t, "path", listMarkedCells(stops.Scene(1), scene.Trail), "[(1,2) (2,2) (2,3)]")
	test.Equal(t, "sources", stops.GetMessage(4), "Line 9: memo[1][1] = 2, from memo[0][1], memo[1][0].")
}

func TestBookmarksGiveCaptionsAndQuestionsAndAreSaved(t *testing.T) {
	config := model.TraceConfig{Stride: model.ByBookmark, Overlay: "dist[0][0], g", Bookmarks: "12:1 First.\r\n\r\n12:3? How far?\n99:1 Never.\n"}
	stops := stepSource(t, writeSource(t, "bfs.py", plainBFS), mazeInput, config).ListStops()
	test.Equal(t, "stops", stops.Len, 5)
	test.Equal(t, "caption", stops.GetMessage(1), "First.")
	question := stops.Scene(2)
	test.Equal(t, "question", question.Message+question.Answer+formatElements(question), "How far?20 1 . ./1 . . ./. . . .")
	test.Equal(t, "arrays beside the board", len(question.Arrays), 1)

	document := openInput(t, mazeInput)
	config.Bookmarks = "12:1 First.\n"
	document.Boards[0].Lesson.TraceConfig = config
	saved, err := tomlfile.Encode(document)
	test.Equal(t, "saving", err, nil)
	test.Equal(t, "format", strings.HasPrefix(string(saved), "format = 3\n"), true)
	reopened, err := load.Decode(t.Context(), "lesson.toml", saved, solve.Kinds)
	test.Equal(t, "opening", err, nil)
	test.Equal(t, "choices", reopened.Boards[0].Lesson.TraceConfig, config)
}

func TestASubmissionStopsAtItsFirstDifferenceOrItsFault(t *testing.T) {
	document, set := openInput(t, mazeInput), programs.NewSet(t.Context(), nil)
	reference := set.Algorithm(document.Problem, writeSource(t, "bfs.py", plainBFS))
	for _, c := range []struct{ old, new, expected string }{
		{", (-1, 0):", ":", "The first difference: dist[1][2] is never computed, where the reference has dist[1][2] = 5."},
		{` and g[nx][ny] == "."`, "", "The first difference: line 12 leaves dist[0][2] = 2, where the reference has dist[0][2] = -1."},
		{"ny < m", "ny <= m", "Line 11: IndexError"},
	} {
		submission := &toolchain.Program{Name: "mine", Path: writeSource(t, "mine.py", strings.Replace(plainBFS, c.old, c.new, 1))}
		view := recordView(t, set.SubmissionAlgorithm(document.Problem, submission, reference), document.Boards[0], model.TraceConfig{})
		position, _ := view.FindProblem()
		if message := view.GetScene(position).Message; !strings.HasPrefix(message, c.expected) {
			t.Errorf("message is %q, expected %q", message, c.expected)
		}
	}
}

func TestArraysAreAlignedOnAMinimalBoard(t *testing.T) {
	source, err := os.ReadFile("../../puzzles/solutions/bfs.cpp")
	test.Equal(t, "reading", err, nil)
	document, set := openInput(t, "2 3\nS.#\n..G\n"), programs.NewSet(t.Context(), nil)
	boards, err := document.Problem.Kind.ParseInput([]byte("1 2\nSG\n"))
	test.Equal(t, "parsing", err, nil)
	submission := &toolchain.Program{Name: "mine", Path: writeSource(t, "mine.cpp", strings.Replace(string(source), "d < 4", "d < 3", 1))}
	reference := set.Algorithm(document.Problem, "../../puzzles/solutions/bfs.cpp")
	view := recordView(t, set.SubmissionAlgorithm(document.Problem, submission, reference), boards[0], model.TraceConfig{})
	position, _ := view.FindProblem()
	shown := view.GetScene(position)
	test.Equal(t, "elements", formatElements(shown), "0 .")
	test.Equal(t, "sentence", shown.Message, "The first difference: dist[1][2] is never computed, where the reference has dist[1][2] = 1.")
}

func TestADifferenceFromAnOrdinaryBuildIsReportedAtEveryStep(t *testing.T) {
	source := "#include <stdio.h>\nint main(void) {\n#ifdef __OPTIMIZE__\n  puts(\"1\");\n#else\n  puts(\"2\");\n#endif\n}\n"
	steps := stepSource(t, writeSource(t, "differs.c", source), mazeInput, model.TraceConfig{}).Sequence()
	for i := range steps.Len {
		test.Equal(t, steps.GetMessage(i), strings.HasSuffix(steps.GetMessage(i), `prints "2", but an ordinary build prints "1".`), true)
	}
}

func TestARawTestShowsTheProgramsOwnArray(t *testing.T) {
	document := openInput(t, mazeInput)
	path := writeSource(t, "pascal.py", "n = int(input())\nc = [[0] * n for _ in range(n)]\nfor i in range(n):\n    c[i][0] = 1\n"+
		"    for j in range(1, i + 1):\n        c[i][j] = c[i - 1][j - 1] + c[i - 1][j]\nprint(c[-1])\n")
	algorithm := programs.NewSet(t.Context(), nil).Algorithm(document.Problem, path)
	view := recordView(t, algorithm, document.Problem.Kind.NewRawBoard([]byte("3\n")), model.TraceConfig{})
	test.Equal(t, "elements", formatElements(view.GetScene(view.Len()-1)), "1 . ./1 1 ./1 2 1")
}

// BenchmarkEditToFirstStep runs, records and analyses a search of an open board, once its program is compiled.
func BenchmarkEditToFirstStep(b *testing.B) {
	cpp, err := os.ReadFile("testdata/bfs.cpp")
	if err != nil {
		b.Fatal(err)
	}
	for name, source := range map[string]string{"bfs.cpp": strings.ReplaceAll(string(cpp), "[50]", "[1005]"), "bfs.py": plainBFS} {
		for _, side := range []int{50, 200} {
			b.Run(fmt.Sprint(name, "/", side), func(b *testing.B) {
				rows := strings.Repeat(strings.Repeat(".", side)+"\n", side-1) + "#" + strings.Repeat(".", side-1) + "\n"
				document := openInput(b, fmt.Sprintf("%d %d\n%s", side, side, rows))
				algorithm := programs.NewSet(b.Context(), nil).Algorithm(document.Problem, writeSource(b, name, source))
				view := recordView(b, algorithm, document.Boards[0], model.TraceConfig{})
				b.Run("record", func(b *testing.B) {
					for b.Loop() {
						recordView(b, algorithm, document.Boards[0], model.TraceConfig{}).GetScene(0)
					}
				})
				b.Run("scene", func(b *testing.B) {
					for position := 0; b.Loop(); position += 7919 {
						view.GetScene(position % view.Len())
					}
				})
			})
		}
	}
}
