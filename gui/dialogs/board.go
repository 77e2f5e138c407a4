package dialogs

import (
	"strconv"
	"strings"

	"fyne.io/fyne/v2/container"

	"boardlab/gui/widgets"
	"boardlab/model"
	"boardlab/model/geom"
	"boardlab/model/i18n"
)

// NewGoToDialog moves the view to a cell, a colour or a move.
func NewGoToDialog(h *widgets.Host) *widgets.Modal {
	m := h.NewModal()
	f := m.NewForm()
	target := f.AddEntry(i18n.T("Cell, colour or move"), "")
	target.PlaceHolder = i18n.T("12,40 or 7 or #500")
	return m.SetForm(i18n.T("Go to"), i18n.T("Go"), f, target, func() error { return h.Editor.GoTo(target.Text) })
}

// NewResizeDialog resizes the current board.
func NewResizeDialog(h *widgets.Host) *widgets.Modal {
	e, m := h.Editor, h.NewModal()
	f := m.NewForm()
	current := e.Doc.GetLayerBoard().Dimensions()
	rows, cols := f.AddEntry(i18n.T("Rows"), strconv.Itoa(current.Rows)), f.AddEntry(i18n.T("Columns"), strconv.Itoa(current.Cols))
	var anchor geom.Cell
	f.AddField(i18n.T("Rows come or go"), h.NewSelect([]string{i18n.T("at the bottom"), i18n.T("at both ends"), i18n.T("at the top")},
		func(i int) { anchor.Row = i }))
	f.AddField(i18n.T("Columns come or go"), h.NewSelect([]string{i18n.T("at the right"), i18n.T("at both ends"), i18n.T("at the left")},
		func(i int) { anchor.Col = i }))
	return m.SetForm(i18n.T("Resize the board"), i18n.T("Resize"), f, rows, func() error {
		size, err := parseNumbers(rows, cols)
		if err != nil {
			return err
		}
		return e.Tools.Resize(geom.Size{Rows: size[0], Cols: size[1]}, anchor)
	})
}

// NewSwapDialog swaps two symbols on the current board.
func NewSwapDialog(h *widgets.Host) *widgets.Modal {
	kind, m := h.Editor.Doc.Kind(), h.NewModal()
	f := m.NewForm()
	first, second := f.AddEntry(i18n.T("Swap"), kind.GetSymbol(1).Token), f.AddEntry(i18n.T("with"), kind.GetSymbol(2).Token)
	return m.SetForm(i18n.T("Swap two pieces"), i18n.T("Swap"), f, first, func() error {
		a, err := kind.ParseSymbol(strings.TrimSpace(first.Text))
		if err != nil {
			return err
		}
		b, err := kind.ParseSymbol(strings.TrimSpace(second.Text))
		if err != nil {
			return err
		}
		h.Editor.Tools.Swap(a, b)
		return nil
	})
}

// NewLabelDialog adds a text label to the board's drawings.
func NewLabelDialog(h *widgets.Host, at geom.Point) *widgets.Modal {
	m := h.NewModal()
	f := m.NewForm()
	text := f.AddEntry(i18n.T("Text"), "")
	return m.SetForm(i18n.T("Label"), i18n.T("Add"), f, text, func() error {
		h.Editor.Tools.AddLabel(at, text.Text)
		return nil
	})
}

// NewListDialog edits the current board's value of the list parameter param, as text.
func NewListDialog(h *widgets.Host, param *model.Param) *widgets.Modal {
	doc := h.Editor.Doc
	m, field, typed := h.NewModal(), h.NewCodeArea(""), doc.Board().Values.Text(param)
	text := h.NewLongText(field, widgets.PlainPage, func(edited string) { typed = edited })
	h.RunAsUpdate(func() { text.SetFullText(typed) })
	errorLabel := m.AddApplyButton(i18n.T("Apply"), func() error { return doc.SetText(param, typed) })
	help := widgets.NewParagraph(i18n.T("Each line is: %v. Their number is counted for you.", param.Label))
	return m.SetContent(i18n.T("The list"), 440, container.NewVBox(help, widgets.WithSize(0, m.FitHeight(280, 260), field), text.NewPager(),
		widgets.WithSize(0, 48, errorLabel)), field)
}
