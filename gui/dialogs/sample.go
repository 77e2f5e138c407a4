package dialogs

import (
	"strings"

	"fyne.io/fyne/v2/container"

	"boardlab/gui/widgets"
	"boardlab/model"
	"boardlab/model/i18n"
)

// NewSampleDialog starts a custom problem from a pasted sample input or from test files.
func NewSampleDialog(c *Controller, kind *model.Kind) *widgets.Modal {
	e, m := c.Editor, c.NewModal()
	field, errorLabel, sample := c.NewCodeArea("3 4\nS..#\n.#..\n...G"), widgets.NewErrorLabel(), ""
	text := c.NewLongText(field, widgets.PlainPage, func(typed string) { sample = typed })
	m.AddClosingButton(i18n.T("Open tests…"), func() {
		NewPathPicker(c, PathRequest{ButtonLabel: i18n.T("Open"), Extensions: []string{".in", ".txt", ".zip"}, AllowsDirectory: true, OnPick: func(path string) {
			c.ConfirmReplace(func() { e.Files.OpenOwn(path) })
		}}).Show()
	})
	m.AddButton(i18n.T("Start"), func() {
		if strings.TrimSpace(sample) == "" {
			m.Close()
			defaultKind, _ := kind.WithInputFormat(kind.InputFormat) // the default format is valid
			c.ConfirmReplace(func() { e.Files.Start(defaultKind.NewDocument(defaultKind.NewBlankBoard()), false) })
			return
		}
		e.Tools.ReadOwn(sample, func(start func(), err error) {
			errorLabel.SetText(i18n.ErrorText(err))
			if err == nil {
				m.Close()
				start()
			}
		})
	})
	help := widgets.NewParagraph(i18n.T("Paste one of its sample inputs. Further samples can then be pasted onto the board."))
	return m.SetContent(kind.Title.String(), 480, container.NewVBox(help, widgets.WithSize(0, m.FitHeight(240, 260), field), text.NewPager(),
		widgets.WithSize(0, 48, errorLabel)), field)
}
