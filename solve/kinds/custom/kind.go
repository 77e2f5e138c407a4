// Package custom is the kind of any problem whose input describes a board. A file gives the input format, or that is inferred
// from samples; the answers come from the user's reference solution.
package custom

import (
	_ "embed"
	"slices"

	"boardlab/model"
	"boardlab/model/geom"
	"boardlab/model/i18n"
	"boardlab/model/schema"
	"boardlab/model/tomlfile"
	"boardlab/solve/trace"
)

//go:embed zh.toml
var chinese string

// Kind works out its description from the judge text that it is given. Until then, it is that of a plain maze.
var Kind = func() *model.Kind {
	kind, _ := Describe(model.InputFormat{Input: "rows cols\ngrid\n", Pieces: ".#"})
	kind.InfersFormat = true
	return kind
}()

// problem is a description, understood.
type problem struct {
	*schema.Format
	*pieces
	material material
	kind     *model.Kind
}

// Describe returns the kind that a description makes.
func Describe(d model.InputFormat) (*model.Kind, error) {
	p, err := newProblem(d)
	if err != nil {
		return nil, err
	}
	return p.kind, nil
}

// NewKind implements model.FormatEditor.
func (*problem) NewKind(format model.InputFormat) (*model.Kind, error) { return Describe(format) }

// InferFormat implements model.FormatEditor.
func (*problem) InferFormat(inputs [][]byte, previous *model.InputFormat) (model.InferenceResult, error) {
	return schema.Inferrer{ChooseSymbols: chooseSymbols, ExtendSymbols: extendSymbols}.Infer(inputs, previous)
}

func newProblem(d model.InputFormat) (*problem, error) {
	l, err := schema.ParseLayout(d.Input, slices.Concat(tomlfile.CommonKeys(), limitKeys))
	if err != nil {
		return nil, &model.InputFormatError{Key: "input", Err: err}
	}
	pieces, err := newPieces(d)
	if err != nil {
		return nil, err
	}
	pieces.hasReals = l.HasRealCells()
	material := newMaterial(pieces, l.ListPointNames())
	format, err := schema.NewFormat(l, pieces.syntax, material)
	if err != nil {
		return nil, &model.InputFormatError{Key: "input", Err: err}
	}
	p := &problem{Format: format, pieces: pieces, material: material}
	p.kind = &model.Kind{
		Name: "grid", Title: i18n.N("Custom problem"), Chinese: chinese,
		Rule: i18n.N("Paste a sample of any grid problem, paint its tests, and step through your own solution."),
		Examples: []model.Example{
			{File: "maze.toml", Label: i18n.N("Custom problem: a maze drawn with @ lines")},
			{File: "flood-fill-lesson.toml", Label: i18n.N("Lesson: flood fill")},
			{File: "bfs-lesson.toml", Label: i18n.N("Lesson: BFS")},
			{File: "multi-source-bfs-lesson.toml", Label: i18n.N("Lesson: multi-source BFS")},
			{File: "counting-paths-lesson.toml", Label: i18n.N("Lesson: counting paths")},
			{File: "prefix-sums-lesson.toml", Label: i18n.N("Lesson: 2D prefix sums")},
			{File: "memoised-search-lesson.toml", Label: i18n.N("Lesson: memoised search")},
			{File: "knights-moves-lesson.toml", Label: i18n.N("Lesson: knight's moves")},
			{File: "n-queens-lesson.toml", Label: i18n.N("Lesson: n queens")},
		},
		CellFormat: p.material, Size: p.fitSides(geom.Size{Rows: 6, Cols: 6}, nil), Values: l.Params, Settings: []*model.Param{p.densitySetting()},
		MultiTest: l.IsMultiTest(), Square: l.IsSquare(), FixedSize: l.HasUndescribedDependency(),
		ParseInput: p.Parse, FormatInput: model.WithRawSupport(p.Write),
		InputFormat: d, PreservesInput: true, FormatEditor: p, ConstraintGuesser: p, Geometry: p,
		NewRuleSet: func(model.Values) *model.RuleSet {
			return &model.RuleSet{
				UserProgram: trace.NewStoredAnswerAlgorithm(p.kind), Forbidden: p.forbidden, Generators: p.generators(), Designer: p,
				Packaging: p.packaging, ExplainMismatch: trace.ExplainMismatch,
			}
		},
	}
	if !l.HasGrid() {
		p.kind.CellFormat, p.kind.Settings = blankFormat{pieces, l.ListPointNames()}, nil
	}
	if l.IsExtended {
		p.kind.MinFileFormat = 3
	}
	p.kind.Limits = p.declareLimits()
	return p, nil
}

// GetShapes implements model.Geometry.
func (p *problem) GetShapes(board *model.Board) *model.Shapes {
	return p.CollectShapes(board, func() geom.Cell { return model.FindStart(board.Content, p.material) })
}
