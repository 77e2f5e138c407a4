package board

import (
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"boardlab/gui/editor/player"
	"boardlab/gui/widgets"
	"boardlab/model"
	"boardlab/model/i18n"
	"boardlab/solve/trace/stepper"
)

// traceLayout gives its second object, while that is visible, a share of the width that suits source code.
type traceLayout struct{}

func (traceLayout) MinSize([]fyne.CanvasObject) fyne.Size { return fyne.Size{} }

func (traceLayout) Layout(objects []fyne.CanvasObject, size fyne.Size) {
	const share, minWidth, maxWidth = 0.42, 340, 700
	var width float32
	if objects[1].Visible() {
		width = min(max(share*size.Width, minWidth), maxWidth)
	}
	widgets.SetBounds(objects[0], 0, 0, size.Width-width, size.Height)
	widgets.SetBounds(objects[1], size.Width-width, 0, width, size.Height)
}

// withTracePanel puts the trace panel beside content while a recorded program is being stepped.
func (v *View) withTracePanel(content fyne.CanvasObject) fyne.CanvasObject {
	panel := widgets.NewRow(widget.NewSeparator(), container.NewPadded(v.newTracePanel()), nil)
	return container.New(traceLayout{}, content, v.ShowWhen(panel, v.Editor.Player.IsTracing))
}

func (v *View) newTracePanel() fyne.CanvasObject {
	p, t := v.Editor.Player, v.Actions
	stride := v.NewSelect(i18n.ListOptionLabels(model.StrideChoice.Options), func(i int) {
		v.ResetFocus()
		p.ConfigureTrace(func(config *model.TraceConfig) { config.Stride = model.Stride(i) })
	})
	v.Watch(p.GetView, func(program *stepper.View) {
		if program != nil {
			stride.SetSelectedIndex(int(program.Stride))
		}
	})
	more := v.NewActionButton(t.ArrangeArrays, i18n.T("More…"), nil, widget.MediumImportance)
	fields := container.New(layout.NewFormLayout(),
		widget.NewLabel(i18n.T("Array")), widgets.NewRow(nil, v.newArraySelect(), more),
		widget.NewLabel(model.StrideChoice.Label.String()), stride)
	buttons := widgets.NewRow(container.NewHBox(v.NewActionButton(t.Bookmark, i18n.T("Bookmark…"), t.Bookmark.Icon, widget.MediumImportance),
		v.NewActionButton(t.Predict, i18n.T("Predict"), t.Predict.Icon, widget.MediumImportance)), layout.NewSpacer(),
		v.NewButton(i18n.T("Edit the board"), theme.DocumentCreateIcon(), v.stopTracing))
	return widgets.NewColumn(fields, v.newSourcePane(), container.NewVBox(v.newHistoryList(), buttons))
}

func (v *View) stopTracing() {
	v.ResetFocus()
	v.Editor.Player.Rewind()
	v.Shell.RequestRedraw()
}

// newArraySelect chooses the first array in view, and keeps any others.
func (v *View) newArraySelect() fyne.CanvasObject {
	p := v.Editor.Player
	var names []string
	control := v.NewSelect([]string{""}, func(i int) {
		v.ResetFocus()
		if program := p.GetView(); program != nil {
			choices := slices.Clone(program.Choices)
			if choices[0].Name == model.NoArray && len(choices) > 1 && !program.FindTable(choices[1].Name).FitsBoard {
				choices = choices[1:]
			}
			choices[0] = model.ArrayChoice{Name: names[i]}
			p.ConfigureTrace(func(config *model.TraceConfig) { config.Overlay = model.FormatArrayChoices(choices) })
		}
	})
	v.Watch(p.GetView, func(program *stepper.View) {
		if program == nil {
			return
		}
		names = nil
		for _, table := range program.Tables {
			names = append(names, table.Title)
		}
		control.SetLabels(append(slices.Clone(names), i18n.T("none")))
		names = append(names, model.NoArray)
		shown := program.Choices[0].Name
		if shown == model.NoArray && len(program.Choices) > 1 && !program.FindTable(program.Choices[1].Name).FitsBoard {
			shown = program.Choices[1].Name
		}
		control.SetSelectedIndex(slices.IndexFunc(names, func(name string) bool { return program.FindTable(name) == program.FindTable(shown) }))
	})
	return control
}

// newHistoryList lists the values of the cell that was last clicked.
func (v *View) newHistoryList() fyne.CanvasObject {
	const height = 104
	p, history, heading := v.Editor.Player, &player.History{}, widgets.NewHeading("")
	list := v.NewTextList(func() int { return len(history.Entries) }, func(i int) string {
		entry := history.Entries[i]
		if entry.Position == 0 {
			return i18n.T("%s at the start", entry.Value)
		}
		return i18n.T("%s, from line %d at step %d", entry.Value, entry.Line, entry.Position+1)
	}, func(i int) { p.Seek(player.Steps, history.Entries[i].Position) })
	type state struct {
		history  *player.History
		position int
	}
	v.Watch(func() state { return state{p.GetHistory(), p.Position} }, func(now state) {
		if now.history == nil {
			return
		}
		if now.history != history {
			history = now.history
			heading.SetText(i18n.T("History of %s", history.Name))
			list.SetSelectedRow(-1)
			list.Refresh()
		}
		later := slices.IndexFunc(history.Entries, func(entry stepper.HistoryEntry) bool { return entry.Position > now.position })
		if later < 0 {
			later = len(history.Entries)
		}
		list.SetSelectedRow(later - 1)
	})
	hint := widgets.NewHint(i18n.T("Click a line to run to it, or a cell to see its history."))
	return container.NewVBox(v.ShowWhen(hint, func() bool { return p.GetHistory() == nil }),
		v.ShowWhen(container.NewVBox(heading, widgets.WithSize(0, height, list)), func() bool { return p.GetHistory() != nil }))
}

// newStepButton starts stepping a program that has run.
func (v *View) newStepButton() fyne.CanvasObject {
	e := v.Editor
	button := v.NewButton(i18n.T("Step through it"), theme.MediaPlayIcon(), func() {
		v.ResetFocus()
		e.Player.Seek(player.Steps, 0)
	})
	button.Importance = widget.HighImportance
	return v.ShowWhen(button, func() bool {
		a := e.Results.Algorithm()
		return a.IsProgram() && !a.UsesStoredAnswers && e.Results.CompilerSays() == ""
	})
}
