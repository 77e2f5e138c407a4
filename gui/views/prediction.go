package views

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"boardlab/gui/widgets"
	"boardlab/model/i18n"
)

// NewPredictionField returns the entry for a class's guess at the next value. It is visible, with the focus, while that is asked for.
func (c *Context) NewPredictionField() fyne.CanvasObject {
	p, entry := c.Editor.Player, c.NewEntry(i18n.T("Your guess"))
	answer := func() { p.Answer(entry.Text) }
	entry.OnSubmitted, entry.ForwardsPageKeys = func(string) { answer() }, true
	check := c.NewButton(i18n.T("Check"), nil, answer)
	check.Importance = widget.HighImportance
	field := c.ShowWhen(container.NewHBox(widgets.WithWidth(130, entry), check), p.IsAsking)
	wasAsking := false
	c.Watch(p.IsAsking, func(isAsking bool) {
		if entry.UpdateText(""); isAsking {
			c.Post(entry.FocusAndSelectAll)
		} else if wasAsking {
			c.ResetFocus()
		}
		wasAsking = isAsking
	})
	return field
}
