// Package tests is the Tests view: a table of the boards against the wrong solutions that they reject, and the coverage findings.
package tests

import (
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/widget"

	"boardlab/gui/editor/workshop"
	"boardlab/gui/views"
	"boardlab/gui/widgets"
	"boardlab/model"
	"boardlab/model/i18n"
	"boardlab/solve/judge"
	"boardlab/solve/search"
)

// View holds the state that persists across rebuilds.
type View struct {
	*views.Context
	// listing is the table's filter and sort order.
	listing workshop.Listing

	// Build replaces these.
	search    *widgets.Entry
	boardList *widgets.BoardList
}

// New returns the view in its initial state.
func New(shared *views.Context) *View {
	return &View{Context: shared, listing: workshop.Listing{Sort: workshop.ByGroup}}
}

// FocusSearch focuses the search entry.
func (v *View) FocusSearch() { v.search.FocusAndSelectAll() }

// SelectAllBoards selects every listed board.
func (v *View) SelectAllBoards() { v.boardList.SelectAll() }

// HandleKey handles a key that no widget used.
func (v *View) HandleKey(key fyne.KeyName) {
	switch key {
	case fyne.KeyReturn, fyne.KeyEnter:
		v.Shell.ShowView(views.Board)
	case fyne.KeyDelete, fyne.KeyBackspace:
		v.Dispatch(v.Actions.DeleteBoard)
	case fyne.KeyUp, fyne.KeyDown, fyne.KeyHome, fyne.KeyEnd:
		v.boardList.TypedKey(&fyne.KeyEvent{Name: key})
	}
}

// Build returns the window's content.
func (v *View) Build() fyne.CanvasObject {
	e, a := v.Editor, v.Actions
	t := &testsTable{view: v, puzzle: e.Doc.GetSettledWithPrograms(), scoreboard: &judge.Scoreboard{}, invalid: e.Workshop.Invalid()}
	t.measureColumns()
	header := t.newHeader()
	list := v.NewBoardList(func() int { return len(t.rows) }, t.newRow, t.fillRow, v.Shell.NewBoardMenu)
	list.GetBoardIndex = func(row int) int { return t.rows[row] }
	list.CanReorder = func() bool { return len(t.rows) == len(t.puzzle.Boards) && slices.IsSorted(t.rows) }
	list.OnOpen, list.OnTap, v.boardList = func() { v.Shell.ShowView(views.Board) }, t.openMark, list
	type state struct {
		puzzle        *model.Document
		coverage      *search.Coverage
		invalid       *workshop.Invalid
		scoreboard    *judge.Scoreboard
		listing       workshop.Listing
		listed        bool
		times         *workshop.ReferenceTimes
		outdatedCount int
	}
	v.Watch(func() state {
		_, listed := e.Workshop.Rows(v.listing)
		scoreboard := e.Workshop.GetScoreboard()
		if len(scoreboard.Reports) == 0 {
			scoreboard = e.Workshop.GetSolutionsScoreboard()
		}
		return state{
			e.Doc.GetSettledWithPrograms(), e.Workshop.Coverage(), e.Workshop.Invalid(), scoreboard, v.listing, listed,
			e.Workshop.GetReferenceTimes(v.GetRunConfig()), len(e.Workshop.Expansion.GetOutdated()),
		}
	}, func(now state) {
		if !now.listed { // keep the previous rows until the new ones are ready
			return
		}
		rows, _ := e.Workshop.Rows(v.listing)
		reordered := len(rows) != len(t.rows) || now.puzzle == t.puzzle && !slices.Equal(rows, t.rows)
		t.puzzle, t.coverage, t.invalid, t.scoreboard, t.rows, t.testIndexes = now.puzzle, now.coverage, now.invalid, now.scoreboard, rows, map[model.Identity]int{}
		t.times, t.outdated = now.times, e.Workshop.Expansion.GetOutdated()
		t.programs = selectPrograms(t.scoreboard.Reports)
		for i, test := range t.scoreboard.Tests {
			for _, board := range test.Boards {
				t.testIndexes[board.Identity()] = i
			}
		}
		t.measureColumns()
		header.cells.Refresh()
		list.Refresh()
		if reordered {
			list.ScrollToCurrent()
		}
	})
	v.search = v.NewEntry(i18n.T("Search"))
	v.search.Text, v.search.ArrowTarget, v.search.OnSubmitted = v.listing.Search, list.List, func(string) { v.ResetFocus() }
	v.search.OnChanged = func(typed string) {
		v.listing.Search = typed
		v.RequestUpdate()
	}
	count, errorLabel := widgets.NewLineLabel(""), widgets.NewLineLabel("")
	errorLabel.Importance = widget.DangerImportance
	v.Watch(func() [3]int { return [3]int{len(t.rows), len(t.puzzle.Boards), len(e.Doc.Chosen())} }, func(n [3]int) {
		count.SetText(i18n.T("%d of %d {board|boards} listed, %d chosen", n[0], n[1], n[2]))
	})
	v.Watch(func() string { return widgets.ToSingleLine(e.Doc.ErrorMessage) }, errorLabel.SetText)
	message := container.NewStack(v.ShowWhen(count, func() bool { return e.Doc.ErrorMessage == "" }), errorLabel)
	status := container.NewVBox(widget.NewSeparator(), widgets.NewRow(nil, message, v.Shell.NewJobProgress()))
	buttons := append([]fyne.CanvasObject{widgets.WithWidth(200, v.search), v.NewTextButton(a.GenerateBoards), v.NewTextButton(a.ShowSolutionsView)},
		v.NewIconButtons(a.Undo, a.Redo)...)
	table := container.New(layout.NewCustomPaddedLayout(0, 0, 6, 0),
		widgets.NewColumn(container.NewVBox(header, widget.NewSeparator()), list.List, v.newGapsPanel()))
	side := widgets.NewRow(widget.NewSeparator(), widgets.WithWidth(290, container.NewPadded(v.newFindingsPanel(t))), nil)
	return widgets.WithWindowSize(widgets.NewColumn(v.Shell.NewViewBar(i18n.T("Tests"), buttons...), widgets.NewRow(nil, table, side), status))
}
