package window

import (
	"slices"

	"fyne.io/fyne/v2"

	"boardlab/gui/views"
	"boardlab/gui/widgets"
)

// bindShortcuts serves the presentation, which has no menus, and the chords that a menu does not show.
func (w *Window) bindShortcuts() {
	for _, a := range w.actions.listActions() {
		for _, c := range a.Keys {
			if shortcut, _ := w.GetShortcut(c); c.Modifier&widgets.Ctrl != 0 {
				w.Canvas().AddShortcut(shortcut, func(fyne.Shortcut) { w.pressChord(c) })
			}
		}
	}
}

// handleKey takes a key that the focused widget did not use.
func (w *Window) handleKey(event *fyne.KeyEvent) {
	_, inEntry := w.Canvas().Focused().(*widgets.Entry)
	switch {
	case w.HasModal():
		w.GetTopModal().HandleKey(event.Name)
	case inEntry && event.Name == fyne.KeyEscape:
		w.ResetFocus()
	case w.view == views.Tests && event.Name == fyne.KeyEscape && len(w.Editor.Run.Jobs()) > 0:
		w.Editor.StopWork()
	case w.view != views.Board && event.Name == fyne.KeyEscape:
		w.ShowView(views.Board)
	case w.view != views.Board && event.Name != fyne.KeyF1 && event.Name != fyne.KeyF5: // they would paint a board that is not seen
		w.forwardKeyToView(event.Name)
	case event.Name == fyne.KeyEscape && w.Editor.Run.Busy():
		w.Editor.Escape()
	case w.board.IsTypingCells() && event.Name == fyne.KeyBackspace:
		w.Editor.Run.Enqueue(w.Editor.Tools.TypeBack)
	case w.board.IsTypingCells() && (len(event.Name) <= 1 || event.Name == fyne.KeySpace): // it comes again as a letter
	case event.Name == fyne.KeyUnknown && w.LatinKey != nil:
		w.pressKey(w.LatinKey(event.Physical.ScanCode))
	default:
		w.pressKey(event.Name)
	}
}

// pressKey runs the action of key with Shift, if that is held and has one, and otherwise the action of key alone.
func (w *Window) pressKey(key fyne.KeyName) {
	if w.GetModifiers()&widgets.Shift == 0 || !w.pressChord(widgets.Chord{Key: key, Modifier: widgets.Shift}) {
		w.pressChord(widgets.Chord{Key: key})
	}
}

// pressChord runs the action of a chord, and reports whether it has one.
func (w *Window) pressChord(c widgets.Chord) bool {
	for _, a := range w.actions.listActions() {
		if slices.Contains(a.Keys, c) {
			w.dispatch(a)
			return true
		}
	}
	return false
}

// dispatch is the one way from a menu or a key to an action. Fyne fires a menu's shortcut even when the item is
// disabled, a dialog is open, or the user is typing, so all three are checked here.
func (w *Window) dispatch(a *widgets.Action) {
	if field, typing := w.Canvas().Focused().(*widgets.Entry); typing && len(a.Keys) > 0 {
		if shortcut, standard := w.GetShortcut(a.Keys[0]); standard {
			field.TypedShortcut(shortcut)
			return
		}
	}
	w.perform(a)
}

func (w *Window) perform(a *widgets.Action) {
	w.CommitField()
	w.Editor.Run.Enqueue(func() {
		if !w.HasModal() && a.IsEnabled() {
			if !a.IsGlobal && !(a.RunsInTests && w.view == views.Tests) && !(a.RunsInStart && w.view == views.Start) {
				w.ShowView(views.Board)
			}
			a.Run()
		}
	})
}
