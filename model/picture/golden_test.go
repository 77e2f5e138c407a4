package picture_test

import (
	"strings"
	"testing"

	"boardlab/model"
	"boardlab/model/cells"
	"boardlab/model/geom"
	test "boardlab/model/modeltest"
	"boardlab/model/picture"
	"boardlab/model/scene"
	"boardlab/solve/kinds/krow"
	"boardlab/solve/kinds/match3"
	"boardlab/solve/kinds/pairs"
)

func at(row, col int) geom.Cell { return geom.Cell{Row: row, Col: col} }

// Each drawing must be its golden SVG, and in pixels must differ from every other.
func TestEachPieceAndMarkLooksAsItShould(t *testing.T) {
	seen := map[string]string{}
	check := func(name string, kind *model.Kind, theme *picture.Theme, scene scene.Scene) {
		page := picture.Page{Size: picture.Point{X: 200, Y: 150}, Background: theme.Background, Draw: func(canvas picture.Canvas) {
			view := picture.View{CellFormat: kind.CellFormat, Theme: theme, Layout: picture.NewLayout(scene.Content, false)}
			stage := picture.Stage{Box: picture.Sized(200, 150), Unit: 8}
			view.Box = stage.BoardBox(&view, scene)
			view.Fit(3, 48)
			stage.Draw(canvas, view, scene)
		}}
		var svg strings.Builder
		test.Equal(t, "drawing", picture.EncodeSVG(t.Context(), &svg, name, []picture.Page{page}), nil)
		test.Golden(t, "testdata/"+name+".svg", svg.String())
		pixels := string(page.Render(picture.NewPixels(1, 1)).Pix)
		test.Equal(t, "what looks like "+name, seen[pixels], "")
		seen[pixels] = name
	}
	for kind, rows := range map[*model.Kind]string{match3.Kind: "12../..../...3", krow.Kind: "xo../..../...x", pairs.Kind: "a b . ./. . . ./b . . a"} {
		content := test.Grid(t, kind, rows).Content
		check(kind.Name, kind, picture.Paper, scene.Scene{Content: content})
		check(kind.Name+"-faded", kind, picture.Paper, scene.Scene{Content: content, Faded: append([]bool{true}, make([]bool, 11)...)})
		check(kind.Name+"-grey", kind, picture.Greyscale, scene.Scene{Content: content})
	}
	board := test.Grid(t, krow.Kind, "..../.o../....").Content
	for name, form := range map[string]scene.DrawingType{"pen": scene.Pen, "ring": scene.Ring, "arrow": scene.Arrow, "label": scene.Label} {
		drawing := scene.Drawing{Type: form, Points: []geom.Point{{Row: 1, Col: 1.2}, {Row: 2, Col: 3}}, Text: "here"}
		check("drawing-"+name, krow.Kind, picture.Paper, scene.Scene{Content: board, Drawings: scene.Drawings{drawing}})
	}
	items := []scene.Item{{Group: "[1]", Text: "3", Piece: 1, Gone: true}, {Group: "[1]", Text: "4", Piece: 2, Pointer: "next", Role: scene.Focus}}
	for name, panels := range map[string]scene.Panels{
		"counter": {Counters: []scene.Counter{{Name: "wina", Value: 2, Piece: 1}}},
		"list":    {Lists: []scene.List{{Name: "set", Items: items, MoreAfter: true}}},
		"grid":    {Grid: &scene.SecondGrid{Name: "seen", CellFormat: match3.Kind.CellFormat, Content: board}},
	} {
		check("panel-"+name, krow.Kind, picture.Paper, scene.Scene{Content: board, Panels: panels})
	}
	for name, mark := range map[string]scene.Mark{
		"none":    {Shape: scene.Cursor, From: at(9, 9), To: at(9, 9)},
		"lane":    {Shape: scene.Lane, From: at(2, 1), To: at(2, 4), Role: scene.Focus},
		"tick":    scene.MarkAt(scene.Tick, scene.Good, at(2, 2)),
		"flag":    {Shape: scene.Flag, From: at(2, 2), To: at(2, 2), Label: "left", Role: scene.Focus},
		"band":    {Shape: scene.Band, From: at(2, 1), To: at(2, 4), Role: scene.Focus},
		"tint":    {Shape: scene.Tint, From: at(2, 1), To: at(2, 4), Role: scene.Focus},
		"sight":   {Shape: scene.Sight, From: at(2, 4), To: at(2, 2), Role: scene.Good},
		"blocked": {Shape: scene.Blocked, From: at(2, 4), To: at(2, 2), Role: scene.Bad},
		"frame":   {Shape: scene.Frame, From: at(1, 1), To: at(2, 3)},
		"loop":    {Shape: scene.Loop, From: at(1, 1), To: at(3, 3), Role: scene.Own, Piece: 2},
		"spot":    {Shape: scene.Spot, From: at(2, 3), To: at(2, 3), Number: 7, Role: scene.Good},
		"cross":   scene.MarkAt(scene.Cross, scene.Bad, at(2, 2)),
		"tag":     {Shape: scene.Tag, From: at(2, 2), To: at(2, 2), Label: "12"},
		"element": {Shape: scene.Element, From: at(2, 2), To: at(2, 2), Label: "12", Piece: 128},
		"written": {Shape: scene.Element, From: at(2, 3), To: at(2, 3), Label: "12", Role: scene.Focus},
		"wrong":   {Shape: scene.Element, From: at(2, 3), To: at(2, 3), Label: "12", Role: scene.Bad},
		"predict": {Shape: scene.Element, From: at(2, 3), To: at(2, 3), Label: "?", Role: scene.Focus},
		"queued":  scene.MarkAt(scene.Frontier, scene.Plain, at(2, 3)),
		"next":    scene.MarkAt(scene.Frontier, scene.Focus, at(2, 3)),
		"source":  {Shape: scene.Source, From: at(1, 3), To: at(2, 4)},
		"outside": {Shape: scene.Flag, From: at(1, 3), To: at(0, 3), Label: "nx, ny"},
		"cursor":  scene.MarkAt(scene.Cursor, scene.Focus, at(2, 2)),
	} {
		check("mark-"+name, krow.Kind, picture.Paper, scene.Scene{Content: board, Marks: []scene.Mark{mark}})
	}
}

func TestALineShowsOnABoardThatIsZoomedFarOut(t *testing.T) {
	b := test.Valued(krow.Kind, test.Noise(199, 0, 0).Content.(cells.Paintable).Paint(geom.Path(at(50, 50), at(50, 54)), 1), 5)
	inked := func(scene scene.Scene) (count int) {
		pixels := picture.NewPixels(500, 500)
		view := picture.View{CellFormat: krow.Kind.CellFormat, Theme: picture.Paper, Layout: picture.NewLayout(b.Content, false), Box: pixels.Box(), RulerSize: 12}
		view.Fit(4, 48)
		view.Draw(pixels, scene)
		for i := 0; i < len(pixels.Image.Pix); i += 4 {
			if pixels.Image.Pix[i] > 200 && pixels.Image.Pix[i+1] < 120 {
				count++
			}
		}
		return count
	}
	solved := test.Must(test.Variant(krow.Kind).RuleSet.GetDefaultAlgorithm().Solve(t.Context(), b))(t).Overview()
	test.Equal(t, "it stands out from its marks", inked(solved) > 4*inked(scene.Scene{Content: b.Content}), true)
}
