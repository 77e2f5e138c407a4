package dialogs

import (
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"boardlab/gui/widgets"
	"boardlab/model"
	"boardlab/model/i18n"
)

func parseNumbers(fields ...*widgets.Entry) ([]int, error) {
	numbers := make([]int, len(fields))
	for i, field := range fields {
		var err error
		numbers[i], err = model.ParseNumber(field.Text)
		if err != nil {
			return nil, err
		}
	}
	return numbers, nil
}

// NewAboutDialog shows the version.
func NewAboutDialog(h *widgets.Host) *widgets.Modal {
	m := h.NewModal()
	m.Buttons[0].Text = i18n.T("Close")
	metadata := h.App.Metadata()
	logo := widgets.WithSize(64, 64, widget.NewIcon(metadata.Icon))
	return m.SetContent("Boardlab "+metadata.Version, 400, widgets.NewRow(container.NewVBox(logo),
		widgets.NewParagraph(i18n.T("Edit, solve, explain and export grid puzzles.")), nil), nil)
}

// NewRuleDialog states the puzzle's rule, how the file changes that, and what the output means.
func NewRuleDialog(h *widgets.Host) *widgets.Modal {
	problem, m := h.Editor.Doc.Current().Problem, h.NewModal()
	m.Buttons[0].Text = i18n.T("Close")
	content := container.NewVBox(widgets.NewParagraph(problem.Kind.Rule.String()), widgets.NewParagraph(problem.Kind.OutputMeaning.String()))
	if changes := problem.RulesText(); changes != "" {
		content.Add(widgets.NewParagraph(i18n.T("This file changes the rule: %s", changes)))
	}
	return m.SetContent(problem.Kind.Title.String(), 460, content, nil)
}

// NewConfirmDialog asks question, and calls onConfirm if the user chooses buttonLabel.
func NewConfirmDialog(h *widgets.Host, title, question, buttonLabel string, onConfirm func()) *widgets.Modal {
	m := h.NewModal()
	m.AddClosingButton(buttonLabel, onConfirm)
	return m.SetContent(title, 440, widgets.NewParagraph(question), nil)
}
