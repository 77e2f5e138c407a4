package window

import (
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/widget"

	"boardlab/gui/dialogs"
	"boardlab/gui/editor/tools"
	"boardlab/gui/widgets"
	"boardlab/model/i18n"
)

// newPaintActions returns the submenu of the stamp, the fills and the mirror modes, or nothing if the board supports none.
func (t *actionTable) newPaintActions(w *Window) []*widgets.Action {
	editorTools := w.Editor.Tools
	if !editorTools.SupportsPatterns() {
		return nil
	}
	stamp := widgets.NewAction(tools.Stamp.Name.String(), func() { editorTools.Use(tools.Stamp) }).WithKeys(shift, fyne.KeyS).
		CheckedWhen(func() bool { return editorTools.Tool == tools.Stamp })
	// A key that opens a dialog needs Ctrl, or its letter would be typed into the first entry.
	randomFill := widgets.NewAction(i18n.T("Random fill…"), func() { dialogs.NewRandomFillDialog(w.Dialogs).Show() }).WithKeys(ctrl|shift, fyne.KeyF)
	items := slices.Concat(
		[]*widgets.Action{stamp, randomFill},
		includeIf(editorTools.HasNumbers(),
			widgets.NewAction(i18n.T("Gradient…"), func() { dialogs.NewGradientDialog(w.Host).Show() }).WithKeys(ctrl|shift, fyne.KeyD),
			widgets.NewAction(i18n.T("Increment"), func() { editorTools.Increment(1) }).WithKeys(0, fyne.KeyEqual, fyne.KeyPlus),
			widgets.NewAction(i18n.T("Decrement"), func() { editorTools.Increment(-1) }).WithKeys(0, fyne.KeyMinus)),
		[]*widgets.Action{nil})
	for mirror := tools.MirrorOff; mirror <= tools.MirrorBoth; mirror++ {
		items = append(items, widgets.NewAction(tools.MirrorLabels[mirror].String(), func() { editorTools.SetMirror(mirror) }).
			CheckedWhen(func() bool { return editorTools.GetMirror() == mirror }))
	}
	items = append(items, widgets.NewAction(i18n.T("Next mirror mode"), editorTools.CycleMirror).WithKeys(shift, fyne.KeyM))
	for _, item := range flatten(items) {
		item.EnabledWhen(w.IsEditing)
	}
	t.PaintMenu = newSubmenu(i18n.T("Stamp, fill and mirror"), items...).WithIcon(widgets.ToolIcons[tools.Stamp]).EnabledWhen(w.IsEditing)
	return []*widgets.Action{t.PaintMenu}
}

// ShowMenu opens the submenu of parent below anchor.
func (w *Window) ShowMenu(parent *widgets.Action, anchor fyne.CanvasObject) {
	widget.ShowPopUpMenuAtRelativePosition(w.newMenu(parent), w.Canvas(), fyne.NewPos(0, anchor.Size().Height), anchor)
}
