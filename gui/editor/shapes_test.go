package editor

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"boardlab/gui/editor/tools"
	"boardlab/model"
	"boardlab/model/geom"
	test "boardlab/model/modeltest"
	"boardlab/model/picture"
	"boardlab/solve/kinds/custom"
	"boardlab/solve/kinds/kindtest"
)

func newShapeBench(t tester, example kindtest.ShapeExample) *bench {
	kind := test.Must(custom.Describe(example.GetFormat()))(t)
	return newBench(t, kind.NewDocument(test.Must(kind.ParseInput(example.GetInput()))(t)...))
}

func (b *bench) formatInput() string {
	b.t.Helper()
	b.draw()
	input := test.Must(b.Doc.Kind().FormatInput([]*model.Board{b.Doc.Board()}))(b.t)
	return strings.ReplaceAll(strings.TrimSuffix(string(input), "\n"), "\n", "/")
}

func (b *bench) expectInput(expected string) {
	b.t.Helper()
	test.Equal(b.t, "the input", b.formatInput(), expected)
}

func (b *bench) typeText(text string) {
	for _, letter := range text {
		b.Tools.TypeLetter(letter)
	}
}

func (b *bench) erase(cell geom.Cell) {
	b.Tools.Press(cell, true)
	b.Tools.Release()
}

func TestToolsEditTheLayerInView(t *testing.T) {
	b := newShapeBench(t, kindtest.ShapeExamples["two grids"])
	b.Doc.ShowLayer(1)
	b.drag(at(1, 1), at(1, 2))
	b.expectInput("2 3/..#/#../##./##.")
	test.Equal(t, "the copied cells", b.Tools.Copy(), "#\t#\t.\n#\t#\t.\n")
	b.Tools.Cursor = at(2, 1)
	b.Tools.Erase()
	b.expectInput("2 3/..#/#../##./.#.")
	b.Tools.Use(tools.Fill)
	b.drag(at(1, 3))
	b.expectInput("2 3/..#/#../###/.##")
	for range 3 {
		b.Undo()
	}
	b.expectInput(kindtest.ShapeExamples["two grids"].Input)
	b.Doc.AddBoard()
	b.expectInput("2 3/.../.../.../...")
}

func TestLayersAreAddedDeletedAndResized(t *testing.T) {
	b := newShapeBench(t, kindtest.ShapeExamples["stack"])
	b.Doc.InsertLayer()
	b.drag(at(1, 2))
	b.expectInput("3 1 3/S.#//.#.//#.E/")
	b.Doc.ShowLayer(0)
	b.Doc.DeleteLayer()
	b.expectInput("2 1 3/.#.//#.E/")

	b = newShapeBench(t, kindtest.ShapeExamples["own size"])
	b.Doc.ShowLayer(1)
	test.Equal(t, "resizing", b.Tools.Resize(geom.Size{Rows: 1, Cols: 1}, geom.Cell{}), nil)
	b.expectInput("3 1/#../.../.../#")
}

func TestListedCellsArePaintedDraggedAndErased(t *testing.T) {
	b := newShapeBench(t, kindtest.ShapeExample{Source: "rows cols n/n * cell.row cell.col v", Pieces: ".#", Input: "4 4 1/1 2 7"})
	b.drag(at(1, 1), at(1, 3))
	b.expectInput("4 4 3/1 2 7/1 1 7/1 3 7")
	b.drag(at(1, 1), at(4, 4))
	test.Equal(t, "typing", b.Tools.TypeRecords("4 4 -5"), nil)
	b.drag(at(3, 3))
	b.erase(at(1, 2))
	b.expectInput("4 4 3/4 4 -5/1 3 7/3 3 -5")
	test.Contains(t, fmt.Sprint(b.Tools.TypeRecords("5 1 0")), `"5 1 0" does not lie on the 4 × 4 board`)
	b.Tools.Use(tools.Rectangle)
	b.drag(at(3, 3), at(4, 4))
	b.expectInput("4 4 5/4 4 -5/1 3 7/3 3 -5/3 4 -5/4 3 -5")
	b.Doc.AddBoard()
	b.expectInput("4 4 0")
}

func TestAStrokeOnAHugeBoardSkipsFoldedCells(t *testing.T) {
	b := newShapeBench(t, kindtest.ShapeExamples["listed cells"])
	b.drag(at(2, 1), at(2, 2), at(2, 500_000), at(2, 1e9))
	b.expectInput("1000000000 1000000000 5/1 1 7/999999999 5 -2/2 1 -2/2 2 -2/2 1000000000 -2")
	test.Equal(t, "going to a cell", b.GoTo("123456789,987654321"), nil)
	b.keys("U.")
	test.Equal(t, "the new record", b.Tools.FormatChosenRecord(), "123456788 987654321 -2")
	b.Tools.Use(tools.Line)
	b.drag(at(4, 1), at(4, 1e9))
	test.Contains(t, b.Doc.ErrorMessage, "past the limit of 100000")
}

func TestASelectionCarriesItsRecords(t *testing.T) {
	b := newShapeBench(t, kindtest.ShapeExample{Source: "rows cols n/n * cell.row cell.col/v[n]", Pieces: ".#", Input: "5 5 3/1 1/1 2/3 3/7 8 9"})
	b.Tools.Use(tools.Select)
	b.drag(at(1, 1), at(2, 2))
	b.drag(at(1, 1), at(3, 3), at(4, 4))
	b.expectInput("5 5 3/4 4/4 5/3 3/7 8 9")
	b.Tools.Orient(geom.Transpose)
	b.expectInput("5 5 3/4 4/5 4/3 3/7 8 9")
	copied := b.Tools.Cut()
	test.Equal(t, "the clipboard", copied, "4 4\n5 4\n")
	b.expectInput("5 5 1/3 3/9")
	b.Tools.Selection, b.Tools.Cursor = geom.Area{}, at(1, 2)
	b.paste(copied)
	b.drag(at(1, 2), at(1, 1))
	b.expectInput("5 5 3/3 3/1 1/2 1/9 9 9")
	b.Tools.Selection = geom.Area{}
	b.Tools.Crop()
	b.expectInput("3 3 3/3 3/1 1/2 1/9 9 9")
}

func TestRectanglesAreDrawnChosenResizedAndMoved(t *testing.T) {
	b := newShapeBench(t, kindtest.ShapeExamples["rectangles"])
	const grid = "3 4/#.../..#./..../"
	b.Tools.Use(tools.Figure)
	b.drag(at(3, 2), at(1, 1))
	b.drag(at(1, 1), at(1, 2))
	b.expectInput(grid + "4/1 1 2 3/2 2 3 4/1 1 3 2/1 1 1 2")
	b.drag(at(2, 2))
	b.drag(at(2, 2))
	test.Equal(t, "the record after two clicks", b.Tools.FormatChosenRecord(), "2 2 3 4")
	b.drag(at(2, 3), at(1, 1))
	b.expectInput(grid + "4/1 1 2 3/1 1 2 3/1 1 3 2/1 1 1 2")
	b.drag(at(1, 1), at(3, 4))
	b.Tools.ShiftRecord(-1)
	b.expectInput(grid + "4/2 3 3 4/1 1 2 3/1 1 3 2/1 1 1 2")
	b.Delete()
	b.erase(at(3, 1))
	b.expectInput(grid + "2/1 1 2 3/1 1 1 2")
	b.Tools.Cursor = at(3, 3)
	b.keys(".R.")
	b.expectInput(grid + "3/1 1 2 3/1 1 1 2/3 3 3 4")
}

func TestEachRecordTypeIsDrawn(t *testing.T) {
	b := newShapeBench(t, kindtest.ShapeExamples["record types"])
	b.drag(at(2, 1))
	b.Tools.UseRecordType(1)
	b.drag(at(2, 2), at(1, 3))
	b.drag(at(1, 3))
	b.drag(at(1, 3), at(1, 1))
	b.Escape()
	test.Equal(t, "typing", b.Tools.TypeRecords("R"), nil)
	b.expectInput("2 3/6/1 1 2 9/Q 1 1 2 3/R/1 2 1 9/Q 2 2 1 1/R")
}

func TestAListOfFixedLengthIsOnlyMoved(t *testing.T) {
	b := newShapeBench(t, kindtest.ShapeExample{Source: "size/size * queen.row0 queen.col0", Pieces: ".#", Input: "2/0 0/1 1"})
	b.drag(at(1, 2))
	test.Contains(t, b.Doc.ErrorMessage, "can only be moved")
	b.drag(at(1, 1), at(1, 2))
	b.Delete()
	b.expectInput("2/0 1/1 1")
}

func TestCoordinatesFollowTheRulers(t *testing.T) {
	b := newShapeBench(t, kindtest.ShapeExamples["derived size"])
	b.drag(at(4, 2), at(1, 5))
	b.expectInput("6 4 0 4")
	test.Equal(t, "the status", b.Status(), "(0,4)")
	test.Equal(t, "typing the point", b.Doc.SetNamedPoint(0, "6,0"), nil)
	b.expectInput("6 4 6 0")
	test.Equal(t, "going to a cell", b.GoTo("0,0"), nil)
	test.Equal(t, "the cursor", b.Tools.Cursor, at(1, 1))
	b.paste("2 2 1 1\n")
	test.Equal(t, "the board count after pasting a sample", len(b.Doc.Current().Boards), 2)
}

func TestMovesAreDrawnAndTyped(t *testing.T) {
	b := newShapeBench(t, kindtest.ShapeExamples["moves"])
	b.Tools.Use(tools.Path)
	b.drag(at(2, 3), at(1, 1))
	b.expectInput("2 3 6/S../.#./EESWWN")
	b.keys("U")
	b.expectInput("2 3 7/S../.#./EESWWNN")
	b.Delete()
	b.erase(at(1, 3))
	b.expectInput("2 3 2/S../.#./EE")
	b.drag(at(1, 1), at(2, 1))
	b.Delete()
	b.expectInput("2 3 1/S../.#./S")
}

func TestCluesAreTypedInTheMargins(t *testing.T) {
	b := newShapeBench(t, kindtest.ShapeExamples["clues"])
	view := &b.Camera.View
	b.MouseDown(picture.Point{X: view.BoxOf(view.Shown()).Min.X - 5, Y: view.CentreOf(at(2, 1)).Y}, LeftButton)
	b.MouseUp()
	b.typeText("-12 3 x ")
	test.Contains(t, b.Doc.ErrorMessage, "x")
	b.keys("R")
	b.typeText("40")
	b.expectInput("2 3/7 -12/3 5 40")

	b = newShapeBench(t, kindtest.ShapeExample{Source: "rows cols/grid/b[cols]", Pieces: ".#", Input: "1 2/../4 5"})
	b.Tools.Use(tools.Type)
	b.keys("RU")
	b.typeText("9")
	b.keys("D")
	b.typeText("#")
	b.expectInput("1 2/.#/4 9")
}

func TestTextThatCannotConformIsRefused(t *testing.T) {
	b := newShapeBench(t, kindtest.ShapeExamples["clues"])
	test.Contains(t, fmt.Sprint(b.Doc.SetText(b.Doc.GetShapes().Clues[0].Param, "1 2 3")), "follows from another part")
}

func TestAnyEditOfAnyShapeWritesAnInputThatReadsBackAndUndoes(t *testing.T) {
	names := slices.Sorted(maps.Keys(kindtest.ShapeExamples))
	test.Check(t, 150, func(t *rapid.T) {
		example := kindtest.ShapeExamples[rapid.SampledFrom(names).Draw(t, "example")]
		b := newShapeBench(t, example)
		drawCell := func() geom.Cell { return at(rapid.IntRange(1, 4).Draw(t, "row"), rapid.IntRange(1, 4).Draw(t, "col")) }
		offered := slices.DeleteFunc(slices.Clone(tools.All), func(tool *tools.Tool) bool { return !b.Tools.Offers(tool) })
		actions := []func(){
			func() { b.Tools.Use(offered[rapid.IntRange(0, len(offered)-1).Draw(t, "tool")]) },
			func() { b.drag(drawCell(), drawCell()) }, func() { b.drag(drawCell(), drawCell()) }, func() { b.drag(drawCell()) },
			func() { b.erase(drawCell()) }, func() { b.keys(rapid.StringMatching(`[UDLRdr.]{3}`).Draw(t, "keys")) },
			func() { b.Doc.ShowLayer(rapid.IntRange(0, 2).Draw(t, "layer")) }, func() { b.Tools.UseRecordType(0) },
			func() { b.paste(b.Tools.Copy()) }, func() { b.Tools.Orient(geom.Clockwise) }, func() { b.Tools.ChooseAdjacentRecord(1) },
			b.Delete, b.Escape, b.Undo, b.Tools.DuplicateRecord, b.Tools.Crop,
		}
		for range 20 {
			actions[rapid.IntRange(0, len(actions)-1).Draw(t, "action")]()
			b.wait()
			b.Render(b.pixels, 1, picture.Light)
		}
		b.Tools.Release()
		if input, err := b.Doc.Kind().FormatInput([]*model.Board{b.Doc.Board()}); err == nil {
			test.Equal(t, "the board read back", test.Must(b.Doc.Kind().ParseInput(input))(t)[0].SameAs(b.Doc.Board()), true)
		} else if !b.Doc.Kind().Square {
			t.Fatal(err)
		}
		for b.Doc.Finish(); b.CanUndo(); b.wait() {
			b.Undo()
		}
		b.expectInput(example.Input)
	})
}

func BenchmarkListedCells(b *testing.B) {
	for _, count := range []int{1000, 200_000} {
		var input strings.Builder
		fmt.Fprintf(&input, "1000000000 1000000000 %d", count)
		for i := range count {
			fmt.Fprintf(&input, "/%d %d", 10+i*4999, 10+i*7919%count*4999)
		}
		e := newShapeBench(b, kindtest.ShapeExample{Source: "rows cols n/n * cell.row cell.col", Pieces: ".#", Input: input.String()})
		e.pixels.Resize(1920, 1080)
		b.Run(fmt.Sprint("frame/", count), func(b *testing.B) {
			for b.Loop() {
				e.Render(e.pixels, 1, picture.Light)
			}
		})
		b.Run(fmt.Sprint("paint/", count), func(b *testing.B) {
			for row := 1; b.Loop(); row++ {
				e.drag(at(row, 1))
				e.Render(e.pixels, 1, picture.Light)
			}
		})
	}
}
