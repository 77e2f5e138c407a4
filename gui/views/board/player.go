package board

import (
	"fmt"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"boardlab/gui/editor/player"
	"boardlab/gui/editor/settings"
	"boardlab/gui/widgets"
	"boardlab/model/i18n"
)

// canStep reports whether the board is being edited, and has a solution or a program to step through.
func (v *View) canStep() bool {
	e := v.Editor
	return v.IsEditing() && (!e.Results.Algorithm().UsesStoredAnswers || e.Player.Track != player.Overview)
}

// newPlayerBar returns the controls that step through the algorithm, or through the parts list if a part is selected.
func (v *View) newPlayerBar() fyne.CanvasObject {
	e, t := v.Editor, v.Actions
	autoplay := v.NewIconButton(t.ToggleAutoplay)
	v.Watch(e.Player.Playing, func(playing bool) {
		autoplay.SetIcon(theme.MediaPlayIcon())
		if playing {
			autoplay.SetIcon(theme.MediaPauseIcon())
		}
	})
	counter := &widget.Label{Alignment: fyne.TextAlignCenter}
	position := v.NewSlider(func(value float64) {
		if e.Player.Track == player.Overview {
			e.Player.Seek(player.Steps, 0)
		} else {
			e.Player.Seek(e.Player.Track, int(value))
		}
	})
	v.Watch(func() [2]int {
		sequence, _ := e.Player.Sequence()
		return [2]int{e.Player.Position, sequence.Len}
	}, func(at [2]int) {
		position.Max, position.Value = float64(max(at[1]-1, 1)), float64(min(at[0], at[1]))
		position.Refresh()
		counter.SetText(i18n.T("Steps"))
		if at[1] > 0 {
			counter.SetText(fmt.Sprintf("%d / %d", at[0]+1, at[1]))
		}
	})
	var speeds []string
	for _, speed := range settings.Speeds {
		speeds = append(speeds, fmt.Sprintf("%g×", speed))
	}
	speed := v.NewSelect(speeds, func(i int) {
		e.Settings.Speed = settings.Speeds[i]
		v.ResetFocus()
	})
	speed.SetInitialIndex(slices.Index(settings.Speeds, e.Settings.Speed))
	buttons := container.New(layout.NewCustomPaddedHBoxLayout(0),
		v.NewIconButton(t.FirstStep), v.NewIconButton(t.PreviousStep), autoplay,
		v.NewIconButton(t.NextStep), v.NewIconButton(t.SkipStep), v.NewIconButton(t.LastStep))
	showsPosition := func() bool { return !e.Player.IsAsking() }
	trailing := container.NewHBox(v.NewPredictionField(), v.ShowWhen(container.NewHBox(counter, widgets.WithWidth(72, speed)), showsPosition))
	return container.New(layout.NewCustomPaddedLayout(0, 4, 4, 4), widgets.NewRow(buttons, container.NewStack(v.ShowWhen(position, showsPosition)), trailing))
}
