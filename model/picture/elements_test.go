package picture_test

import (
	"fmt"
	"math"
	"strconv"
	"testing"

	"boardlab/model/geom"
	"boardlab/model/grid"
	test "boardlab/model/modeltest"
	"boardlab/model/picture"
	"boardlab/model/scene"
)

// newArrayScene returns a blank board with an array on it, whose values count up from firstValue.
func newArrayScene(size geom.Size, firstValue int) scene.Scene {
	return scene.Scene{Content: grid.New(size), Title: "dp", LazyMarks: func(visible geom.Area, yield func(scene.Mark) bool) {
		for cell := range visible.Cells() {
			shade := size.Index(cell) * scene.MaxShade / (size.Rows * size.Cols)
			if !yield(scene.Mark{Shape: scene.Element, From: cell, To: cell, Label: strconv.Itoa(firstValue + size.Index(cell)), Piece: shade}) {
				return
			}
		}
	}}
}

func drawStage(canvas picture.Canvas, shown scene.Scene) (picture.Stage, picture.View) {
	stage := picture.Stage{Box: picture.Sized(1200, 700), Unit: 14}
	view := picture.View{CellFormat: picture.BlankCells, Theme: picture.Light, Layout: picture.NewLayout(shown.Content, false), RulerSize: 12}
	view.Box = stage.BoardBox(&view, shown)
	view.Fit(4, 100)
	stage.Draw(canvas, view, shown)
	return stage, view
}

// covers reports whether shape is a filled shape that reaches point.
func covers(shape picture.Shape, point picture.Point) bool {
	sin, cos := math.Sincos(shape.Angle)
	offset := point.Minus(shape.Centre)
	return shape.Stroke == 0 && math.Abs(offset.X*cos+offset.Y*sin) < shape.Half.X && math.Abs(offset.Y*cos-offset.X*sin) < shape.Half.Y
}

func TestArrowsPathsAndCursorsCoverNoValue(t *testing.T) {
	size := geom.Size{Rows: 4, Cols: 5}
	for _, firstValue := range []int{10, 100, 1_000_000_000} {
		for target := range size.Area().Cells() {
			shown, plain, marked := newArrayScene(size, firstValue), &recorder{}, &recorder{}
			drawStage(plain, shown)
			for source := range size.Area().Cells() {
				shown.Marks = append(shown.Marks, scene.Mark{Shape: scene.Source, From: source, To: target})
			}
			shown.Marks = append(shown.Marks, scene.Mark{Shape: scene.Trail, From: at(target.Row, 1), To: target},
				scene.MarkAt(scene.Cursor, scene.Focus, target), scene.TagAt(target, scene.Focus, "x, y"),
				scene.MarkAt(scene.Cursor, scene.Plain, target), scene.TagAt(target, scene.Plain, "nx, ny"))
			_, view := drawStage(marked, shown)
			first, _ := marked.findText("x, y")
			second, _ := marked.findText("nx, ny")
			shared := first.getBox().Within(second.getBox()).Size()
			test.Equal(t, fmt.Sprint("the names overlap at ", target), shared.X > 0 && shared.Y > 0, false)
			for _, value := range marked.texts {
				if _, isValue := plain.findText(value.text); !isValue || len(value.text) == 1 {
					continue
				}
				// Nothing passes under the middle of a value, or is drawn over its corners.
				box := value.getBox().Inset(0.04 * view.Cell)
				for i, shape := range marked.shapes {
					if i >= len(plain.shapes) && covers(shape, box.Centre()) || i >= value.shapeCount && (covers(shape, box.Min) || covers(shape, box.Max)) {
						t.Fatalf("with the target at %v, %+v covers %s", target, shape, value.text)
					}
				}
			}
		}
	}
}

func TestArraysHaveTheirOwnRulersAndCanBeClicked(t *testing.T) {
	shown := newArrayScene(geom.Size{Rows: 4, Cols: 5}, 100)
	for i, size := range []geom.Size{{Rows: 5, Cols: 6}, {Rows: 4, Cols: 5}, {Rows: 1, Cols: 9}} {
		array := scene.Array{Title: "a", Size: size, RulerOffset: at(-1, -1), LazyMarks: newArrayScene(size, 200+100*i).LazyMarks}
		shown.Arrays = append(shown.Arrays, array)
		canvas := &recorder{}
		stage, view := drawStage(canvas, shown)
		_, hasZero := canvas.findText("0")
		test.Equal(t, "a ruler starts at 0", hasZero, true)
		own, _ := canvas.findText("100")
		_, _, found := stage.FindArrayCell(view, shown, own.at)
		test.Equal(t, "the board is an array", found, false)
		for expectedIndex, array := range shown.Arrays {
			for expected := range array.Size.Area().Cells() {
				value, _ := canvas.findText(strconv.Itoa(200 + 100*expectedIndex + array.Size.Index(expected)))
				index, cell, found := stage.FindArrayCell(view, shown, value.at)
				test.Equal(t, value.text, fmt.Sprint(index, cell, found), fmt.Sprint(expectedIndex, expected, true))
				test.Equal(t, value.text+" is about the size of a value on the board", math.Abs(value.Size/own.Size-1) < 0.05, true)
			}
		}
	}
}

func TestVariablesMoveNeitherTheBoardNorEachOther(t *testing.T) {
	draw := func(counters ...scene.Counter) (picture.Box, picture.Point) {
		shown, canvas := newArrayScene(geom.Size{Rows: 4, Cols: 5}, 1), &recorder{}
		shown.Counters = append([]scene.Counter{}, counters...)
		_, view := drawStage(canvas, shown)
		name, _ := canvas.findText("y")
		return view.Box, name.at
	}
	emptyBox, _ := draw()
	box, position := draw(scene.Counter{Name: "x", Text: "1"}, scene.Counter{Name: "y"})
	_, laterPosition := draw(scene.Counter{Name: "x", Text: "4557430888798830399"}, scene.Counter{Name: "y"}, scene.Counter{Name: "z"})
	test.Equal(t, "the board", emptyBox, box)
	test.Equal(t, "the second counter", laterPosition, position)
}

func TestShadesAreDrawnWhenZoomedFarOut(t *testing.T) {
	for _, side := range []int{200, 1000} {
		pixels := picture.NewPixels(1200, 700)
		_, view := drawStage(pixels, newArrayScene(geom.Size{Rows: side, Cols: side}, 1))
		previousRed := picture.Light.Board.R
		for row := side / 20; row < side; row += side / 10 {
			centre := view.CentreOf(at(row, side/2))
			red := pixels.Image.RGBAAt(int(centre.X), int(centre.Y)).R
			test.Equal(t, fmt.Sprint("row ", row, " is darker"), red < previousRed, true)
			previousRed = red
		}
	}
}

// BenchmarkArrayFrame includes formatting each value, as a trace's scene does.
func BenchmarkArrayFrame(b *testing.B) {
	for _, side := range []int{45, 200, 1000} {
		b.Run(strconv.Itoa(side), func(b *testing.B) {
			pixels, shown := picture.NewPixels(1200, 700), newArrayScene(geom.Size{Rows: side, Cols: side}, 1)
			for b.Loop() {
				drawStage(pixels, shown)
			}
		})
	}
}
