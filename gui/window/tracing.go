package window

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"

	"boardlab/gui/dialogs"
	"boardlab/gui/widgets"
	"boardlab/model"
	"boardlab/model/i18n"
)

// newTraceActions returns the menu for stepping a recorded program.
func (t *actionTable) newTraceActions(w *Window) *widgets.Action {
	p := w.Editor.Player
	isProgram := func() bool { return w.Editor.Results.Algorithm().IsProgram() }
	var items []*widgets.Action
	for _, stride := range []struct {
		model.Stride
		forward, backward string
		key               fyne.KeyName
	}{
		{model.ByLine, i18n.T("Next line"), i18n.T("Previous line"), fyne.KeyF7},
		{model.OverCalls, i18n.T("Next line, over calls"), i18n.T("Previous line, over calls"), fyne.KeyF8},
		{model.ByIteration, i18n.T("Next loop iteration"), i18n.T("Previous loop iteration"), fyne.KeyF9},
	} {
		items = append(items, widgets.NewAction(stride.forward, func() { p.StepBy(stride.Stride, 1) }).WithKeys(0, stride.key).EnabledWhen(isProgram),
			widgets.NewAction(stride.backward, func() { p.StepBy(stride.Stride, -1) }).WithKeys(shift, stride.key).EnabledWhen(isProgram))
	}
	t.ArrangeArrays = widgets.NewAction(i18n.T("Align the array, or show several…"), func() { dialogs.NewArraysDialog(w.Host).Show() }).
		EnabledWhen(func() bool { return p.IsTracing() && len(p.GetView().Tables) > 0 })
	t.Bookmark = widgets.NewAction(i18n.T("Bookmark this step…"), func() { dialogs.NewBookmarkDialog(w.Host).Show() }).WithKeys(0, fyne.KeyF10).
		WithIcon(theme.ContentAddIcon()).EnabledWhen(func() bool { return p.IsTracing() && p.Position > 0 && p.Position < p.GetView().Len()-1 })
	t.Predict = widgets.NewAction(i18n.T("Predict the next value"), p.Predict).WithKeys(0, fyne.KeyF6).WithIcon(theme.QuestionIcon()).EnabledWhen(p.CanPredict)
	return newSubmenu(i18n.T("Step a program"), append(items, nil, t.ArrangeArrays, t.Bookmark, t.Predict)...)
}
