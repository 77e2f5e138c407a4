package window

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"boardlab/gui/views"
	"boardlab/gui/widgets"
	"boardlab/model/i18n"
)

// withSwitcher returns content beside a column with a button for each view.
func (w *Window) withSwitcher(content fyne.CanvasObject) fyne.CanvasObject {
	const width = 60
	t, column := w.actions, container.NewVBox()
	for _, item := range []struct {
		view   views.ID
		label  string
		icon   fyne.Resource
		action *widgets.Action
	}{
		{views.Start, i18n.T("Home"), theme.HomeIcon(), t.showStart},
		{views.Board, i18n.T("Board"), theme.GridIcon(), widgets.NewAction(i18n.T("Back to the board"), nil).WithKeys(0, fyne.KeyEscape)},
		{views.Tests, i18n.T("Tests"), theme.ListIcon(), t.showTests},
		{views.Solutions, i18n.T("Solutions"), widgets.CodeIcon, t.ShowSolutionsView},
		{views.Problem, i18n.T("Problem"), theme.DocumentIcon(), t.ToggleProblemView},
	} {
		button := w.NewButton("", nil, func() {
			w.CommitField()
			w.Editor.Run.Enqueue(func() { w.ShowView(item.view) })
		})
		button.Importance, button.Tooltip = widget.LowImportance, item.action.FormatTooltip()
		label, icon := &widget.Label{Text: item.label, Alignment: fyne.TextAlignCenter, SizeName: theme.SizeNameCaptionText}, item.icon
		if item.view == w.view {
			button.Importance, label.Importance, icon = widget.MediumImportance, widget.HighImportance, theme.NewPrimaryThemedResource(icon)
		}
		face := container.NewVBox(widgets.WithSize(0, 22, widget.NewIcon(icon)), container.New(layout.NewCustomPaddedLayout(-9, 0, -12, -12), label))
		column.Add(container.NewStack(button, container.New(layout.NewCustomPaddedLayout(8, 0, 0, 0), face)))
	}
	switcher := widgets.NewRow(nil, widgets.WithWidth(width, container.New(layout.NewCustomPaddedLayout(4, 0, 3, -1), column)), widget.NewSeparator())
	return widgets.WithWindowSize(widgets.NewRow(switcher, content, nil))
}
