package window

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"boardlab/gui/views"
	"boardlab/gui/views/start"
	"boardlab/gui/widgets"
)

// ShowView switches to view v, and ends any game or presentation if that is a change.
func (w *Window) ShowView(v views.ID) {
	if v != w.view {
		w.Editor.Play(false)
		w.Editor.Present(false)
		w.view, w.lastLoad = v, w.Editor.Doc.History()
		w.Editor.Workshop.Rest()
		w.Update()
	}
}

// toggleView shows a view or, from that view, the board.
func (w *Window) toggleView(v views.ID) {
	if v == w.view {
		v = views.Board
	}
	w.ShowView(v)
}

// NewViewBar returns the header of a view other than the board, including the banner.
func (w *Window) NewViewBar(name string, buttons ...fyne.CanvasObject) fyne.CanvasObject {
	title := widgets.NewHeading(name)
	title.SizeName = theme.SizeNameSubHeadingText
	bar := widgets.NewRow(title, layout.NewSpacer(), container.NewCenter(container.NewHBox(buttons...)))
	return container.NewVBox(container.New(layout.NewCustomPaddedLayout(2, 0, 6, 6), bar), widget.NewSeparator(), w.NewBanner())
}

func (w *Window) selectAllBoards() {
	if w.view == views.Tests {
		w.tests.SelectAllBoards()
	} else {
		w.board.SelectAllBoards()
	}
}

func (w *Window) findTests() {
	w.ShowView(views.Tests)
	w.tests.FocusSearch()
}

func (w *Window) buildView() fyne.CanvasObject {
	switch w.view {
	case views.Start:
		return start.View{Context: w.Context}.Build()
	case views.Problem:
		return w.problem.Build()
	case views.Solutions:
		return w.solutions.Build()
	case views.Tests:
		return w.tests.Build()
	}
	return w.board.Build()
}

// forwardKeyToView passes key to the current view, if that handles keys.
func (w *Window) forwardKeyToView(key fyne.KeyName) {
	switch w.view {
	case views.Solutions:
		w.solutions.HandleKey(key)
	case views.Tests:
		w.tests.HandleKey(key)
	}
}
