package lesson

import (
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"boardlab/gui/editor/tools"
	"boardlab/gui/widgets"
	"boardlab/model/i18n"
)

// NewPresentationBar returns the presentation's controls, which are sized for a touch screen.
func (v *View) NewPresentationBar() fyne.CanvasObject {
	const height, iconWidth = 46, 40
	e, t := v.Editor, v.Actions
	newLabelledButton := func(a *widgets.Action, label string) *widgets.Button {
		return v.NewActionButton(a, label, a.Icon, widget.MediumImportance)
	}
	reveal := newLabelledButton(t.ToggleAnswer, "")
	v.Watch(func() string {
		if e.Guessing() {
			return i18n.T("Check")
		}
		return i18n.T("Reveal")
	}, reveal.SetText)
	isDrawing := func() bool { return e.Tools.Tool.Draws() }
	draw := widgets.NewAction(i18n.T("Draw"), func() {
		if isDrawing() {
			e.Tools.Use(tools.Point)
		} else {
			e.Tools.Use(tools.Pen)
		}
	}).WithIcon(widgets.ToolIcons[tools.Pen]).CheckedWhen(isDrawing)
	bar := container.NewHBox(widgets.WithWidth(84, newLabelledButton(t.PreviousStep, i18n.T("Back"))),
		widgets.WithWidth(110, newLabelledButton(t.NextStep, i18n.T("Next"))), newLabelledButton(t.SkipStep, i18n.T("Skip")),
		widget.NewSeparator(), widgets.WithWidth(96, reveal), newLabelledButton(draw, draw.Label))
	markers, others := container.NewHBox(), container.NewHBox(v.ShowWhen(container.NewHBox(v.ShowWhen(newLabelledButton(t.Guess, t.Guess.Label), e.CanGuess),
		v.ShowWhen(newLabelledButton(t.Predict, i18n.T("Predict")), e.Player.CanPredict), v.NewPredictionField(),
		newLabelledButton(t.NextCodeStyle, i18n.T("Code"))), v.IsEditing))
	for _, a := range append(slices.Clip(t.Markers), t.Undo, t.ClearDrawings) {
		markers.Add(widgets.WithWidth(iconWidth, v.NewIconButton(a)))
	}
	if e.Doc.Current().Problem.RuleSet.Game != nil {
		inGame := container.NewHBox(newLabelledButton(t.ShowHint, t.ShowHint.Label), widgets.WithWidth(iconWidth, v.NewIconButton(t.Undo)),
			widgets.WithWidth(iconWidth, v.NewIconButton(t.RestartGame)))
		others.Objects = append(others.Objects, v.NewActionButton(t.TogglePlay, t.TogglePlay.Label, theme.MediaPlayIcon(), widget.MediumImportance),
			v.ShowWhen(inGame, e.Game.On))
	}
	// There is no toolbar, so toolLabel shows when a click would edit the board.
	toolLabel := widgets.NewLineLabel("")
	v.Watch(v.describeEditingTool, toolLabel.SetText)
	bar.Objects = append(bar.Objects, v.ShowWhen(markers, isDrawing), v.ShowWhen(others, func() bool { return !isDrawing() }))
	leave := v.NewActionButton(t.TogglePresentation, i18n.T("Leave"), theme.CancelIcon(), widget.MediumImportance)
	return container.New(layout.NewCustomPaddedLayout(4, 4, 6, 6),
		widgets.WithSize(0, height, widgets.NewRow(bar, container.NewVBox(layout.NewSpacer(), toolLabel, layout.NewSpacer()), leave)))
}

func (v *View) describeEditingTool() string {
	switch t, kind := v.Editor.Tools, v.Editor.Doc.Kind(); {
	case !t.Tool.Edits() || !v.IsEditing():
		return ""
	case t.Tool == tools.Brush && kind.Brushes() != nil:
		return i18n.T("Paint %s", kind.GetSymbol(t.Brush).Token)
	default:
		return t.Tool.Name.String()
	}
}
