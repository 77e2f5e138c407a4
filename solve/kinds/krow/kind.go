// Package krow finds k marks in a row, and who can force them (SPOJ KROW).
package krow

import (
	_ "embed"

	"boardlab/model"
	"boardlab/model/cells"
	"boardlab/model/geom"
	"boardlab/model/grid"
	"boardlab/model/i18n"
)

// side is a player, and the mark that the player makes. Each has a bit of its own.
type side = byte

const (
	x side = 1
	o side = 2
)

func opponent(s side) side { return x + o - s }

func name(s side) string { return alphabet.GetSymbol(int(s)).Token }

//go:embed zh.toml
var chinese string

var (
	alphabet = grid.NewAlphabet(cells.Symbol{Token: "."},
		cells.Symbol{Token: "x", Glyph: cells.Saltire, Colour: 1}, cells.Symbol{Token: "o", Glyph: cells.Nought, Colour: 2})

	exactRule = model.NewSwitch("exact", i18n.N("Exactly k"), i18n.N("Only a line of exactly k marks wins."))
	kValue    = &model.Param{
		Key: "k", Label: i18n.N("k"), About: i18n.N("The length of a winning line."), Min: 1, Max: model.MaxNumber, Default: 4,
		Suits:  func(s geom.Size) int { return min(5, max(min(s.Rows, s.Cols)-1, 3)) },
		Useful: func(s geom.Size) int { return min(s.Rows, s.Cols) + 2 },
	}
)

// Kind describes k in a row to the rest of Boardlab.
var Kind = &model.Kind{
	Name:          "krow",
	Title:         i18n.N("K in a row"),
	Rule:          i18n.N("A side wins with k or more marks in a row, a column or a diagonal."),
	OutputMeaning: i18n.N("The output counts the boards of the test that x wins, and then those that o wins."),
	Chinese:       chinese,
	Examples: []model.Example{
		{File: "krow.toml", Label: i18n.N("K in a row: examples")}, {File: "krow-lesson.toml", Label: i18n.N("K in a row: lesson")},
	},
	CellFormat:  alphabet,
	Size:        geom.Size{Rows: 5, Cols: 5},
	Rules:       []*model.Param{exactRule},
	Values:      []*model.Param{kValue},
	Limits:      model.Sides(199, model.MaxGridCells),
	InputFormat: model.InputFormat{Input: "boards\ncols rows k\ngrid\n", Pieces: ".xo"},
	MultiTest:   true,
	ParseInput:  readJudge,
	FormatInput: writeJudge,
	NewRuleSet: func(values model.Values) *model.RuleSet {
		r := rules{values.On(exactRule)}
		return &model.RuleSet{
			Reference:    r.lineAlgorithm(),
			Alternatives: []*model.Algorithm{r.forcedWinAlgorithm(), r.bruteAlgorithm()},
			HardBoard:    nearlyFull,
			Forbidden:    r.forbidden, ExplainMismatch: r.explainMismatch, Why: r.why, Game: r.play(), WrongSolutions: r.mistakes(), Generators: r.generators(),
			SlowSolutions: r.slow(), FindEdgeCases: r.findEdgeCases, Packaging: r.packaging,
		}
	},
}
