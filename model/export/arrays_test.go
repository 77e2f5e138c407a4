package export

import (
	"strings"
	"testing"

	"boardlab/model/geom"
	"boardlab/model/grid"
	test "boardlab/model/modeltest"
	"boardlab/model/scene"
	"boardlab/solve/kinds/match3"
)

func TestAnArrayThatIsNotOnTheBoardIsExportedAtItsOwnSize(t *testing.T) {
	board, corner := test.Grid(t, match3.Kind, "12/34"), geom.Cell{Row: 7, Col: 9}
	for name, isRaw := range map[string]bool{"a board": false, "a raw test": true} {
		r := request(match3.Kind.NewDocument(board), Solution)
		if isRaw {
			r.Document.Boards[0] = match3.Kind.NewRawBoard([]byte("7 9\n"))
		}
		r.Scene = &scene.Scene{Content: grid.New(geom.Size{Rows: 7, Cols: 9}), Title: "dp", RulerOffset: geom.Cell{Row: -1, Col: -1},
			Marks: []scene.Mark{{Shape: scene.Element, From: corner, To: corner, Label: "3003"}}}
		plan := test.Must(SVG.Plan(t.Context(), r))(t)
		var svg strings.Builder
		test.Equal(t, name, plan.Encode(t.Context(), &svg), nil)
		test.Contains(t, svg.String(), ">dp<", ">3003<", ">0<", ">8<")
		test.Equal(t, name+" has cells of the usual size", plan.Pages[0].Size.X > 9*usualCell && plan.Pages[0].Size.Y > 7*usualCell, true)
	}
}
