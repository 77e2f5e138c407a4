package picture_test

import (
	"fmt"
	"image/color"
	"slices"
	"strings"
	"testing"

	"boardlab/model"
	test "boardlab/model/modeltest"
	"boardlab/model/picture"
)

// recorder is a canvas that keeps what is drawn on it.
type recorder struct {
	shapes []picture.Shape
	texts  []drawnText
}

type drawnText struct {
	text string
	at   picture.Point
	picture.Style
	// shapeCount is how many shapes were drawn before it.
	shapeCount int
}

func (r *recorder) Shape(shape picture.Shape, _ color.NRGBA) { r.shapes = append(r.shapes, shape) }

func (r *recorder) Text(text string, at picture.Point, style picture.Style) {
	r.texts = append(r.texts, drawnText{text, at, style, len(r.shapes)})
}

func (r *recorder) Clipped(_ picture.Box, draw func()) { draw() }

func (r *recorder) findText(text string) (drawnText, bool) {
	index := slices.IndexFunc(r.texts, func(drawn drawnText) bool { return drawn.text == text })
	if index < 0 {
		return drawnText{}, false
	}
	return r.texts[index], true
}

// getBox returns the box of the capitals of d.
func (d drawnText) getBox() picture.Box {
	width := picture.Measure(d.text, d.Style)
	left := d.at.X - float64(d.Align)*width
	return picture.Between(left, d.at.Y-0.36*d.Size, left+width, d.at.Y+0.36*d.Size)
}

// newLongListing returns 30 functions of 10 lines, each with one line that must wrap.
func newLongListing() model.Listing {
	var source strings.Builder
	for i := range 30 {
		fmt.Fprintf(&source, "void f%d() {\n\tfor (;;) {\n%s\t\tif (%sb) g();\n\t}\n}\n\n", i, strings.Repeat("\t\tg();\n", 4), strings.Repeat("a && ", 10*i))
	}
	return model.Listing{Lines: strings.Split(strings.TrimSuffix(source.String(), "\n"), "\n"), Language: "cpp"}
}

func TestASlideShowsTheCurrentLineAndStaysStillWithinAFunction(t *testing.T) {
	pane := picture.CodePane{Box: picture.Sized(500, 400), Listing: newLongListing(), Size: 20}
	firstLines := map[int]int{}
	for pane.CurrentLine = 1; pane.CurrentLine <= 300; pane.CurrentLine++ {
		fitted, function := pane.Fit(), (pane.CurrentLine-1)/10
		test.Equal(t, "the type is legible", fitted.Size >= 13, true)
		test.Equal(t, "the line is visible", pane.CurrentLine >= fitted.FirstLine && pane.CurrentLine < fitted.FirstLine+fitted.CountVisibleLines(), true)
		if previous, found := firstLines[function]; found {
			test.Equal(t, fmt.Sprint("the first line at line ", pane.CurrentLine), fitted.FirstLine, previous)
		}
		firstLines[function] = fitted.FirstLine
	}
}

func TestAPaneMapsPointsToLinesAndScrollsOnlyIfItMust(t *testing.T) {
	pane, canvas := picture.CodePane{Box: picture.Between(10, 20, 410, 320), Listing: newLongListing(), Size: 14, FirstLine: 41}, &recorder{}
	pane.Draw(canvas, picture.Light)
	for line := 41; line < 41+pane.CountVisibleLines(); line++ {
		number, _ := canvas.findText(fmt.Sprint(line))
		actual, found := pane.FindLineAt(number.at)
		test.Equal(t, "the line at its number", fmt.Sprint(actual, found), fmt.Sprint(line, true))
		test.Equal(t, "the first line for a visible line", pane.RevealLine(line), 41)
	}
	for _, text := range canvas.texts {
		test.Equal(t, text.text+" is inside", text.getBox().Within(pane.Box), text.getBox())
	}
	_, found := pane.FindLineAt(picture.Point{X: 20, Y: 330})
	test.Equal(t, "a line under the pane", found, false)
	pane.FirstLine = pane.RevealLine(300)
	test.Equal(t, "the last visible line", pane.FirstLine+pane.CountVisibleLines()-1, 300)
	test.Equal(t, "scrolling past the end", pane.ClampFirstLine(1000), pane.FirstLine)

	plain, faulty := &recorder{}, &recorder{}
	pane.Draw(plain, picture.Light)
	pane.FaultyLine = 298
	pane.Draw(faulty, picture.Light)
	test.Equal(t, "a faulty line has shapes besides its tint", len(faulty.shapes) > len(plain.shapes)+1, true)
}

func TestIndentationIsNarrowedOnlyIfItIsDeep(t *testing.T) {
	for source, expected := range map[string]int{"if a:\n\tif b:\n\t\tc": 4, "if a:\n    if b:\n  \t    c": 4, "if a:\n   if b:\n      c": 6} {
		test.Equal(t, source, picture.HighlightListing(model.Listing{Lines: strings.Split(source, "\n"), Language: "python"})[2].Indent, expected)
	}
}
