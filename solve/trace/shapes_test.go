package trace_test

import (
	"fmt"
	"strings"
	"testing"

	"boardlab/model"
	test "boardlab/model/modeltest"
	"boardlab/model/scene"
	"boardlab/solve/kinds/custom"
	"boardlab/solve/programs"
	"boardlab/solve/trace/stepper"
)

// stepShape records a Python program. In format and input, "/" separates the lines.
func stepShape(t *testing.T, format, input, source string) *stepper.View {
	t.Helper()
	kind := test.Must(custom.Describe(model.InputFormat{Input: strings.ReplaceAll(format, "/", "\n"), Pieces: ".#"}))(t)
	document := kind.NewDocument(test.Must(kind.ParseInput([]byte(strings.ReplaceAll(input, "/", "\n") + "\n")))(t)[0])
	algorithm := programs.NewSet(t.Context(), nil).Algorithm(document.Problem, writeSource(t, "solution.py", source))
	return recordView(t, algorithm, document.Boards[0], model.TraceConfig{})
}

// listDistinct describes each stop between the start and the result, and leaves out immediate repeats and empty lists.
func listDistinct(view *stepper.View, describe func(scene.Scene) string) string {
	stops, texts := view.ListStops(), []string{""}
	for i := 1; i < stops.Len-1; i++ {
		if text := describe(stops.Scene(i)); text != texts[len(texts)-1] && text != "[]" {
			texts = append(texts, text)
		}
	}
	return strings.Join(texts[1:], " ")
}

func listCursorCells(shown scene.Scene) string { return listMarkedCells(shown, scene.Cursor) }

func TestTheOverlayFollowsTheLayer(t *testing.T) {
	getTitle := func(shown scene.Scene) string {
		return fmt.Sprint(shown.Title, "=", shown.Content.At(shown.Content.Area().Min), ";")
	}
	view := stepShape(t, "depth rows cols/depth * grid", "2 2 3/.#./.../#../..#", `d, n, m = map(int, input().split())
g = [[input() for _ in range(n)] for _ in range(d)]
f = [[[-1] * m for _ in range(n)] for _ in range(d)]
for z in range(d):
    for x in range(n):
        for y in range(m):
            if g[z][x][y] == ".":
                f[z][x][y] = z + x + y
`)
	test.Equal(t, "a stack", listDistinct(view, getTitle), "f[0] · grid 1=0; f[1] · grid 2=1;")
	test.Equal(t, "its last layer", formatElements(view.GetScene(view.Len()-1)), ". 2 3/2 3 .")
	view = stepShape(t, "rows cols/grid/grid second", "2 3/.#./.../#../..#", `n, m = map(int, input().split())
a = [input() for _ in range(n)]
b = [input() for _ in range(n)]
f = [[-1] * m for _ in range(n)]
for x in range(n):
    for y in range(m):
        if b[x][y] == ".":
            f[x][y] = x + y
`)
	test.Equal(t, "a second grid", listDistinct(view, getTitle), "f · second=1;")
}

func TestAnArrayIsAlignedWithListedCells(t *testing.T) {
	view := stepShape(t, "rows cols n/n * cell.row cell.col", "3 4 2/2 3/1 2", `h, w, n = map(int, input().split())
wall = [[0] * 9 for _ in range(9)]
dp = [[0] * 9 for _ in range(9)]
for _ in range(n):
    r, c = map(int, input().split())
    wall[r - 1][c - 1] = 1
for i in range(h):
    for j in range(w):
        if not wall[i][j]:
            dp[i][j] = dp[i - 1][j] + dp[i][j - 1] + (i + j == 0)
`)
	test.Equal(t, "elements", formatElements(view.GetScene(view.Len()-1)), "1 . 0 0/1 1 . 0/1 2 2 2")
}

func TestAHugeBoardHasCursorsAndNoOverlay(t *testing.T) {
	const format, input = "rows cols n/n * cell.row cell.col", "1000000000 1000000000 2/5 7/999999999 3"
	view := stepShape(t, format, input, `h, w, n = map(int, input().split())
seen = {}
for _ in range(n):
    r, c = map(int, input().split())
    seen[r, c] = r - c
`)
	result := view.GetScene(view.Len() - 1)
	test.Equal(t, "cursors", listDistinct(view, listCursorCells), "[(5,7)] [(999999999,3)]")
	test.Equal(t, "the overlay and the arrays", fmt.Sprint(result.Title == "", len(result.Arrays)), "true 0")
	test.Equal(t, "the last entry", result.Lists[0].Items[1].Text, "[999999999][3] = 999999996")
	view = stepShape(t, format, input, `h, w, n = map(int, input().split())
xs, ys, total = [0] * n, [0] * n, [0] * n
for i in range(n):
    xs[i], ys[i] = map(int, input().split())
for i in reversed(range(n)):
    total[i] = xs[i] + ys[i]
`)
	test.Equal(t, "cursors from arrays", strings.HasPrefix(listDistinct(view, listCursorCells), "[(999999999,3)] [(5,7)]"), true)
}

func TestACursorFollowsACommandString(t *testing.T) {
	view := stepShape(t, "rows cols start.row start.col/path:moves", "3 3 1 2/DDL", `n, m, x, y = map(int, input().split())
for move in input():
    x += move == "D"
    y -= move == "L"
`)
	test.Equal(t, "cursors", listDistinct(view, listCursorCells), "[(2,2)] [(3,2)] [(3,1)]")
}

func TestARecurrenceThatBeginsWithZerosShowsThem(t *testing.T) {
	view := stepShape(t, "rows cols", "1000 1000", `f = [[0] * 4 for _ in range(2)]
for j in range(1, 4):
    if j < 3:
        f[1][j] = max(f[0][j], f[1][j - 1])
    else:
        f[1][j] = f[1][j - 1] + 2
`)
	test.Equal(t, "the start, three writes and the result", view.ListStops().Len, 5)
}

func TestBacktrackingShowsThePathOfItsRows(t *testing.T) {
	view := stepShape(t, "size", "3", `n = int(input())
queen = [[0] * n for _ in range(n)]
def place(row):
    for col in range(n if row < n else 0):
        queen[row][col] = 1
        place(row + 1)
        queen[row][col] = 0
place(0)
`)
	shown := view.ListStops().Scene(5)
	test.Equal(t, "queens", formatElements(shown), "1 . ./1 . ./. 1 .")
	test.Equal(t, "the path", listMarkedCells(shown, scene.Trail), "[(2,1) (1,1)]")
}
