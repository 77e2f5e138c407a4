package dialogs

import (
	"slices"
	"strconv"

	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"boardlab/gui/widgets"
	"boardlab/model"
	"boardlab/model/i18n"
)

// NewBookmarkDialog edits the bookmark of the current step of a recorded program.
func NewBookmarkDialog(h *widgets.Host) *widgets.Modal {
	p, m := h.Editor.Player, h.NewModal()
	program, form := p.GetView(), m.NewForm()
	bookmark, isSet := program.GetBookmark(p.Position)
	caption := form.AddEntry(i18n.T("Caption"), bookmark.Caption)
	if program.CanAsk(p.Position) {
		form.AddField("", h.NewCheck(i18n.T("Have the class predict the value"), bookmark.IsQuestion, func(on bool) { bookmark.IsQuestion = on }))
	}
	if isSet {
		m.AddClosingButton(i18n.T("Remove"), func() { p.SetBookmark(bookmark, false) })
	}
	return m.SetForm(i18n.T("Bookmark this step of line %d", bookmark.Line), i18n.T("Save"), form, caption, func() error {
		bookmark.Caption = caption.Text
		p.SetBookmark(bookmark, true)
		return nil
	})
}

// NewArraysDialog aligns the array on the board, and chooses those beside it.
func NewArraysDialog(h *widgets.Host) *widgets.Modal {
	const maxOfferedCount, columnCount = 12, 3
	p, m := h.Editor.Player, h.NewModal()
	program, form := p.GetView(), m.NewForm()
	inferred, beside := program.GetBoardChoice(), slices.Clone(program.Choices[1:])
	first, checks := inferred, container.NewGridWithColumns(columnCount)
	for _, table := range program.Tables[:min(len(program.Tables), maxOfferedCount)] {
		isTable := func(choice model.ArrayChoice) bool { return program.FindTable(choice.Name) == table }
		checks.Add(h.NewCheck(table.Title, slices.ContainsFunc(beside, isTable), func(on bool) {
			if beside = slices.DeleteFunc(beside, isTable); on {
				beside = append(beside, model.ArrayChoice{Name: table.Title})
			}
		}))
	}
	subscripts := []*widgets.Entry{m.NewEntry(strconv.Itoa(first.Corner[0])), m.NewEntry(strconv.Itoa(first.Corner[1]))}
	if first.HasCorner {
		form.AddField(i18n.T("Top left cell"), container.NewHBox(widget.NewLabel(first.Name+" ["), widgets.WithWidth(56, subscripts[0]), widget.NewLabel("] ["),
			widgets.WithWidth(56, subscripts[1]), widget.NewLabel("]")))
		form.AddField("", h.NewCheck(i18n.T("The column comes first"), first.IsTransposed, func(on bool) { first.IsTransposed = on }))
	}
	form.AddField(i18n.T("Beside the board"), checks)
	errorLabel := m.AddApplyButton(i18n.T("Show"), func() error {
		corner, err := parseNumbers(subscripts...)
		if err != nil {
			return err
		}
		if first.Corner = [2]int(corner); first == inferred {
			first = program.Choices[0]
		}
		overlay := model.FormatArrayChoices(append([]model.ArrayChoice{first}, beside...))
		if _, err := model.ParseArrayChoices(overlay); err != nil {
			return err
		}
		p.ConfigureTrace(func(config *model.TraceConfig) { config.Overlay = overlay })
		return nil
	})
	return m.SetContent(i18n.T("Arrays"), 480, container.NewVBox(form.Container, errorLabel), nil)
}
