// Package lesson is the lesson editor, the presentation's control bar and the speaker's window.
package lesson

import (
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/widget"

	"boardlab/gui/editor/player"
	"boardlab/gui/views"
	"boardlab/gui/widgets"
	"boardlab/model"
	"boardlab/model/i18n"
)

// View holds the state that persists across rebuilds.
type View struct {
	*views.Context
	// speaker is nil while that window is closed.
	speaker *speakerWindow
}

// New returns the view in its initial state.
func New(shared *views.Context) *View { return &View{Context: shared} }

// Build returns the editor for the current board's lesson.
func (v *View) Build() fyne.CanvasObject {
	e, t, fields := v.Editor, v.Actions, container.New(layout.NewFormLayout())
	add := func(label string, field fyne.CanvasObject) {
		fields.Objects = append(fields.Objects, widget.NewLabel(label), field)
	}
	lesson := func() model.Lesson { return e.Doc.Board().Lesson }
	method := func() model.Walkthrough {
		if stored, isStored := e.Doc.Current().Problem.MethodOf(e.Doc.Board()); isStored {
			return stored
		}
		return model.Walkthrough{Algorithm: e.Results.Algorithm()}
	}
	names, titles := []string{""}, []string{i18n.T("as last chosen")}
	for _, a := range e.Doc.Current().Problem.RuleSet.ListAlgorithms() {
		names, titles = append(names, a.Name), append(titles, a.Title.String())
	}
	algorithm := v.NewSelect(titles, func(i int) {
		v.ResetFocus()
		e.Teach(func(l *model.Lesson) { l.Algorithm, l.Beside = names[i], "" })
	})
	v.Watch(func() int {
		if lesson().Algorithm+lesson().Beside == "" {
			return 0
		}
		return slices.Index(names, method().Name)
	}, algorithm.SetSelectedIndex)
	add(i18n.T("Algorithm"), algorithm)
	add(i18n.T("Compare with"), v.NewCompanionSelect(method, func(name string) {
		algorithm := method().Name
		if !slices.Contains(names, algorithm) { // a program that is not stored in the file
			algorithm = ""
		}
		e.Teach(func(l *model.Lesson) { l.Algorithm, l.Beside = algorithm, name })
	}))
	for _, setting := range model.Choices {
		if setting != model.StrideChoice { // that is chosen beside the source, while stepping
			add(setting.Label.String(), v.newSettingSelect(setting, lesson))
		}
	}
	drawing := container.NewGridWithRows(1, v.NewIconButtons(append(slices.Clip(t.Markers), t.ClearDrawings)...)...)
	add(i18n.T("Draw"), drawing)
	return widgets.NewColumn(container.NewVBox(fields, widget.NewSeparator()), v.newTextEditors(), nil)
}

func (v *View) newSettingSelect(setting *model.Choice, lesson func() model.Lesson) *widgets.Select {
	c := v.NewSelect(i18n.ListOptionLabels(setting.Options), func(i int) {
		v.ResetFocus()
		v.Editor.Teach(func(l *model.Lesson) { setting.Set(l, i) })
	})
	v.Watch(func() int { return setting.Get(lesson()) }, c.SetSelectedIndex)
	return c
}

// newTextEditors returns the editors for the slides and the speaker's notes, one visible at a time. Slides are previewed while
// typing.
func (v *View) newTextEditors() fyne.CanvasObject {
	e := v.Editor
	slideHelp := i18n.T("# A heading starts a slide\n- a list, **bold** and `code`\n```\nlines of code\n```")
	texts := []struct {
		// key identifies the field, so that consecutive edits form one undo step.
		key         string
		label, help string
		track       player.Track
		getField    func(*model.Lesson) *string
	}{
		{"before", i18n.T("Slides before the board"), slideHelp, player.Before, func(l *model.Lesson) *string { return &l.Before }},
		{"after", i18n.T("Slides after the board"), slideHelp, player.After, func(l *model.Lesson) *string { return &l.After }},
		{"speaker", i18n.T("Speaker's notes"), i18n.T("Never projected. PowerPoint has them as its notes."), player.Overview,
			func(l *model.Lesson) *string { return &l.Speaker }},
	}
	var labels []string
	areas, selectedIndex := container.NewStack(), 0
	preview := func() {
		if text, lesson := texts[selectedIndex], e.Doc.Board().Lesson; *text.getField(&lesson) == "" {
			e.Player.Preview(player.Overview)
		} else {
			e.Player.Preview(text.track)
		}
	}
	for i, text := range texts {
		field := v.NewTextArea(text.help)
		bound := v.BindText(field, widgets.WrappedPage, func() string { lesson := e.Doc.Board().Lesson; return *text.getField(&lesson) }, func(typed string) {
			e.Doc.TypeLesson(text.key, func(l *model.Lesson) { *text.getField(l) = typed })
			preview()
		})
		labels = append(labels, text.label)
		areas.Add(v.ShowWhen(widgets.NewColumn(nil, field, bound.NewPager()), func() bool { return selectedIndex == i }))
	}
	textSelect := v.NewSelect(labels, func(i int) {
		selectedIndex = i
		preview()
		v.Shell.RequestRedraw()
	})
	return widgets.NewColumn(textSelect, areas, nil)
}
