// Package pairs removes pairs of pieces by line of sight (ZJOI2014, Luogu P3341, LOJ 2199).
package pairs

import (
	_ "embed"

	"boardlab/model"
	"boardlab/model/geom"
	"boardlab/model/i18n"
	"boardlab/model/sparse"
)

// judgeMost bounds the rows, the columns and the pairs.
const judgeMost = 100_000

// The forms of the output: Luogu's, and LOJ's.
const (
	countsOutput = "counts"
	movesOutput  = "moves"
)

//go:embed zh.toml
var chinese string

// Kind describes pairs to the rest of Boardlab.
var Kind = &model.Kind{
	Name:          "pairs",
	Title:         i18n.N("Pairs"),
	Rule:          i18n.N("From an empty cell, look in two directions. If the first pieces seen have one colour, both leave."),
	OutputMeaning: i18n.N("The output is two counts: the pairs that the recorded moves remove, and the most that can be removed."),
	Chinese:       chinese,
	Examples: []model.Example{
		{File: "pairs.toml", Label: i18n.N("Pairs: examples")}, {File: "pairs-lesson.toml", Label: i18n.N("Pairs: lesson")},
		{File: "pairs-vast.toml", Label: i18n.N("Pairs: a vast board")},
	},
	CellFormat: sparse.Material{},
	Size:       geom.Size{Rows: 6, Cols: 6},
	Settings:   []*model.Param{pairsSetting, movesSetting, hitsSetting},
	Limits:     append(model.Sides(judgeMost, model.MaxSparseSide), pairsLimit, movesLimit),
	Outputs: []model.Output{
		{Name: countsOutput, Label: i18n.N("two counts"), About: i18n.N("The output is the two counts.")},
		{Name: movesOutput, Label: i18n.N("with moves"), About: i18n.N("The output lists the moves too.")},
	},
	InputFormat: model.InputFormat{Input: "rows cols\nn\nn * first.row first.col second.row second.col\nm\nm * move.row move.col d1:word d2:word\n"},
	ParseInput:  readJudge,
	FormatInput: writeJudge,
	NewRuleSet: func(model.Values) *model.RuleSet {
		return &model.RuleSet{
			Reference:    greedyAlgorithm,
			Alternatives: []*model.Algorithm{replayAlgorithm, bruteAlgorithm},
			HardBoard:    farApart,
			Forbidden:    forbidden, Checker: checkOutput, ExplainMismatch: explainMismatch, Why: why, Game: game, WrongSolutions: mistakes, Generators: generators,
			SlowSolutions: slow, TrivialSolutions: shortcuts, FindEdgeCases: findEdgeCases, Packaging: packaging,
		}
	},
}

var (
	pairsLimit = &model.Constraint{Key: pairsSetting.Key, Label: pairsSetting.Label, Default: model.Range{Max: judgeMost}, MaxRange: model.Range{Max: model.MaxPairs},
		Measure: func(b *model.Board) int { return len(sparse.Of(b).List) }}
	movesLimit = &model.Constraint{Key: movesSetting.Key, Label: movesSetting.Label, Default: model.Range{Max: model.MaxMoves}, MaxRange: model.Range{Max: model.MaxMoves},
		Measure: func(b *model.Board) int { return len(sparse.Of(b).Moves) }}
)

func forbidden(board *model.Board) (violations []model.Violation) {
	var unfinished, offBoard, oneWay offenders
	b := sparse.Of(board)
	for _, pair := range b.List {
		if !pair.Finished() {
			unfinished.add(pair.Colour, pair.Cells[0])
		}
	}
	for i, move := range b.Moves {
		if !b.Has(move.At) {
			offBoard.add(i+1, b.Area().Clamp(move.At))
		} else if move.Ways[0] == move.Ways[1] {
			oneWay.add(i+1, move.At)
		}
	}
	unfinished.Message = i18n.T("%d unfinished {pair|pairs}, starting with colour %d", unfinished.count, unfinished.first)
	offBoard.Message = i18n.T("%d {move|moves} off the board, starting with move %d", offBoard.count, offBoard.first)
	oneWay.Message = i18n.T("%d {move|moves} with one direction twice, starting with move %d", oneWay.count, oneWay.first)
	for _, found := range []offenders{unfinished, offBoard, oneWay} {
		if found.count > 0 {
			violations = append(violations, found.Violation)
		}
	}
	return violations
}

type offenders struct {
	model.Violation
	count, first int
}

func (o *offenders) add(number int, cell geom.Cell) {
	if o.count == 0 {
		o.first = number
	}
	o.count++
	o.Point(cell)
}
