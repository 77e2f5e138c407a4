package problem

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"

	"boardlab/gui/editor/results"
	"boardlab/gui/widgets"
	"boardlab/model"
	"boardlab/model/i18n"
	"boardlab/model/picture"
	"boardlab/model/scene"
)

func (v *View) newRulesSection() fyne.CanvasObject {
	doc := v.Editor.Doc
	if !doc.Kind().HasBuiltInReference() {
		return v.newSection(i18n.T("Rules"), i18n.T("They are whatever your reference solution does.")).build()
	}
	if len(doc.Kind().Rules) == 0 {
		return v.newSection(i18n.T("Rules"), i18n.T("This kind has no variants.")).build()
	}
	s := v.newSection(i18n.T("Rules"), i18n.T("Change a rule, and a solution copied from the original problem fails."))
	for _, rule := range doc.Kind().Rules {
		field := v.NewParamField(rule, func() model.Values { return doc.Current().Problem.Rules }, doc.SetRule, s.setError)
		s.addField(rule.Label.String(), widgets.WithWidth(numberWidth, field))
		s.Add(container.New(layout.NewCustomPaddedLayout(-12, 0, 0, 0), widgets.NewHint(rule.About.String())))
	}
	return s.build()
}

// newRulesPreview shows the current board solved under the current rules.
func (v *View) newRulesPreview() fyne.CanvasObject {
	e := v.Editor
	drawing := widgets.NewSizedDrawing(fyne.NewSize(0, 140), func(pixels *picture.Pixels, scale float64) {
		scene := scene.Scene{Content: e.Doc.Board().Content, Message: e.Results.Summary()}
		if result := e.Results.Result(); result != nil {
			scene = result.Overview
		}
		pixels.Clear(v.GetPalette().Background)
		widgets.DrawCaptionedScene(pixels, pixels.Box(), e.Doc.Kind(), e.Doc.Board(), v.GetPalette(), scene, 12*scale)
	})
	type state struct {
		result  *results.Result
		palette *picture.Theme
	}
	v.Watch(func() state { return state{e.Results.Result(), v.GetPalette()} }, func(state) { drawing.Refresh() })
	return drawing
}
