package window

import (
	"fmt"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"boardlab/gui/editor/work"
	"boardlab/gui/views"
	"boardlab/gui/widgets"
	"boardlab/model/i18n"
)

// NewStatusLine returns the status line of the Board view.
func (w *Window) NewStatusLine() fyne.CanvasObject {
	e := w.Editor
	message, size := widgets.NewLineLabel(""), widget.NewLabel("")
	w.Watch(func() [2]string { return [2]string{e.Status(), e.Doc.ErrorMessage} }, func(texts [2]string) {
		message.Text, message.Importance = texts[0], widget.MediumImportance
		if texts[1] != "" {
			message.Text, message.Importance = widgets.ToSingleLine(texts[1]), widget.DangerImportance
		}
		message.Refresh()
	})
	w.Watch(func() string {
		if board := e.Doc.Board(); board.IsRaw() {
			return i18n.T("%d {byte|bytes}", len(*board.RawInput))
		}
		return e.Doc.GetLayerBoard().FormatSize() + "     " + percent(e.Camera.Magnification())
	}, size.SetText)
	return container.New(layout.NewCustomPaddedLayout(-3, 1, 4, 4),
		widgets.NewRow(nil, message, container.NewHBox(w.NewJobProgress(), w.newConstraintsButton(), size)))
}

// NewJobProgress returns a progress bar that is visible while slow work runs.
func (w *Window) NewJobProgress() fyne.CanvasObject {
	e := w.Editor
	name := &widget.Label{}
	w.Watch(func() string {
		if jobs := e.Run.Jobs(); len(jobs) > 0 && w.view != views.Board { // beside the board there is no room
			return widgets.ToSingleLine(i18n.Shortened(jobs[0].Name, 50))
		}
		return ""
	}, name.SetText)
	return w.ShowWhen(container.NewHBox(name, widgets.WithWidth(220, w.NewProgressBar(func() *work.Task { return e.Working().Task }, e.StopWork))),
		func() bool { return e.Working().Slow() })
}

func percent(share float64) string {
	if share < 0.1 {
		return fmt.Sprintf("%.2g%%", 100*share)
	}
	return fmt.Sprintf("%.0f%%", 100*share)
}

// newConstraintsButton shows whether the board satisfies the constraints. A click highlights the violating cells.
func (w *Window) newConstraintsButton() fyne.CanvasObject {
	b := w.NewActionButton(w.actions.violations, "", nil, widget.LowImportance)
	type state struct {
		text       string
		importance widget.Importance
	}
	w.Watch(func() state {
		violations, ready := w.Editor.Results.Violations()
		switch {
		case !ready:
			return state{i18n.T("Checking the constraints…"), widget.MediumImportance}
		case len(violations) > 0 && violations[0].Err != nil:
			return state{i18n.T("The validator failed"), widget.DangerImportance}
		case len(violations) > 0:
			return state{i18n.T("Outside the judge's constraints"), widget.DangerImportance}
		case !w.Editor.Doc.GetWithPrograms().Problem.HasKnownConstraints():
			return state{i18n.T("Constraints unknown"), widget.MediumImportance}
		}
		return state{i18n.T("Within the judge's constraints"), widget.SuccessImportance}
	}, func(now state) {
		switch now.importance {
		case widget.SuccessImportance:
			b.Icon = theme.NewSuccessThemedResource(theme.ConfirmIcon())
		case widget.DangerImportance:
			b.Icon = theme.NewErrorThemedResource(theme.WarningIcon())
		default:
			b.Icon = theme.QuestionIcon()
		}
		b.SetText(now.text)
	})
	return b
}
