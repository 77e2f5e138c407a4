// Package match3 clears runs of equal colours (CCF CSP 201512-2).
package match3

import (
	"bytes"
	_ "embed"
	"strconv"

	"boardlab/model"
	"boardlab/model/cells"
	"boardlab/model/geom"
	"boardlab/model/grid"
	"boardlab/model/i18n"
	"boardlab/model/scene"
)

const mostColours = 9

//go:embed zh.toml
var chinese string

var (
	runRule = &model.Param{Key: "run", Label: i18n.N("Shortest run"), About: i18n.N("The fewest equal colours in a line that clear."),
		Min: 1, Max: model.MaxGridSide, Default: 3}
	diagonalsRule = model.NewSwitch("diagonals", i18n.N("Diagonals"), i18n.N("Runs along a diagonal clear too."))

	alphabet = grid.NewAlphabet(colours()...)
)

func colours() []cells.Symbol {
	pieces := []cells.Symbol{{Token: "."}}
	for colour := 1; colour <= mostColours; colour++ {
		pieces = append(pieces, cells.Symbol{Token: strconv.Itoa(colour), Noun: i18n.N("colour"), Glyph: cells.Tile, Colour: colour})
	}
	return pieces
}

// Kind describes match-3 to the rest of Boardlab.
var Kind = &model.Kind{
	Name:          "match3",
	Title:         i18n.N("Match-3"),
	Rule:          i18n.N("Every run of three or more equal colours in a row or column is cleared, all at once."),
	OutputMeaning: i18n.N("The output is the grid afterwards, with 0 for each empty cell."),
	Chinese:       chinese,
	Examples: []model.Example{
		{File: "match3.toml", Label: i18n.N("Match-3: examples")}, {File: "match3-lesson.toml", Label: i18n.N("Match-3: lesson")},
	},
	CellFormat:  alphabet,
	Size:        geom.Size{Rows: 6, Cols: 6},
	Rules:       []*model.Param{runRule, diagonalsRule},
	Settings:    []*model.Param{coloursSetting, emptySetting},
	Limits:      append(model.Sides(30, model.MaxGridCells), coloursLimit, emptyLimit),
	InputFormat: model.InputFormat{Input: "rows cols\ngrid\n", Tokens: true, Pieces: "0"},
	ParseInput:  readJudge,
	FormatInput: writeJudge,
	NewRuleSet: func(values model.Values) *model.RuleSet {
		r := rules{values.Of(runRule), values.On(diagonalsRule)}
		return &model.RuleSet{
			Reference:    r.clearAlgorithm(),
			Alternatives: []*model.Algorithm{r.cascadeAlgorithm(), r.bestSwapAlgorithm(), r.bruteAlgorithm()},
			HardBoard:    oneColour,
			TurnOutput:   turnOutput, ExplainMismatch: r.explainMismatch, Why: r.why, Game: r.game(), WrongSolutions: r.mistakes(), Generators: r.generators(),
			SlowSolutions: r.slow(), TrivialSolutions: shortcuts, FindEdgeCases: r.findEdgeCases, Packaging: r.packaging,
		}
	},
}

var (
	coloursLimit = &model.Constraint{
		Key: coloursSetting.Key, Label: i18n.N("Highest colour"), Default: coloursSetting.Range, MaxRange: coloursSetting.Range,
		Measure: func(b *model.Board) int {
			colour := mostColours
			for colour > 1 && bytes.IndexByte(grid.Of(b).Cells, byte(colour)) < 0 {
				colour--
			}
			return colour
		},
		Point: func(b *model.Board, most int) []scene.Mark {
			return point(grid.Of(b), func(colour byte) bool { return int(colour) > most })
		},
	}
	emptyLimit = &model.Constraint{
		Key: emptySetting.Key, Label: emptySetting.Label, MaxRange: emptySetting.Range,
		Measure: func(b *model.Board) int { return grid.Of(b).Count(0) },
		Point: func(b *model.Board, _ int) []scene.Mark {
			return point(grid.Of(b), func(colour byte) bool { return colour == 0 })
		},
	}
)

func point(g *grid.Grid, offends func(colour byte) bool) []scene.Mark {
	var v model.Violation
	for i := 0; i < len(g.Cells) && len(v.Marks) < model.MaxViolationMarks; i++ {
		if offends(g.Cells[i]) {
			v.Point(g.CellAt(i))
		}
	}
	return v.Marks
}
