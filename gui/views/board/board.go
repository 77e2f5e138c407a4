// Package board is the Board view: the board list, the canvas, the toolbar and the side tabs.
package board

import (
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"boardlab/gui/views"
	"boardlab/gui/views/lesson"
	"boardlab/gui/widgets"
	"boardlab/model"
	"boardlab/model/i18n"
)

// View holds the state that persists across rebuilds.
type View struct {
	*views.Context
	lesson *lesson.View
	canvas *boardCanvas

	// lastTab is the tab to select after a rebuild.
	lastTab Tab
	// showsTestFields shows the test name and subtask fields even if no board has either.
	showsTestFields bool
	formatDraft     formatDraft
	// lastInference is the last inferred input format for which FormatTab was selected.
	lastInference *model.InferenceResult

	// Build replaces these.
	tabs                     *container.AppTabs
	tabOrder                 []Tab
	boardList                *widgets.BoardList
	nameEntry, testNameEntry *widgets.Entry
	fieldScroll              *container.Scroll
}

// New returns the view in its initial state.
func New(shared *views.Context, lessonView *lesson.View) *View {
	v := &View{Context: shared, lesson: lessonView}
	v.canvas = newBoardCanvas(v)
	return v
}

// Tab identifies a tab of the side panel.
type Tab int

// The tabs, in display order.
const (
	SolveTab Tab = iota
	TextTab
	FormatTab
	LessonTab
)

// GetCanvas returns the widget that has the focus by default.
func (v *View) GetCanvas() fyne.Focusable { return v.canvas }

// Repaint redraws the board in the next frame.
func (v *View) Repaint() { v.canvas.raster.Refresh() }

// SelectAllBoards selects every board in the list.
func (v *View) SelectAllBoards() { v.boardList.SelectAll() }

// BuildPresentation returns the window's content for a presentation.
func (v *View) BuildPresentation() fyne.CanvasObject {
	return widgets.NewColumn(v.Shell.NewBanner(), v.canvas, v.lesson.NewPresentationBar())
}

// Build returns the window's content for editing.
func (v *View) Build() fyne.CanvasObject {
	const leftWidth, rightWidth = 196, 300
	v.Watch(func() *model.InferenceResult { return v.Editor.Doc.Reading }, func(inference *model.InferenceResult) {
		if inference != nil && inference != v.lastInference {
			v.lastInference = inference
			v.selectTab(FormatTab)
		}
	})
	left := widgets.NewRow(nil, widgets.WithWidth(leftWidth, container.NewPadded(v.newBoardsPanel())), widget.NewSeparator())
	v.tabs, v.tabOrder = container.NewAppTabs(), nil
	addTab := func(t Tab, name string, isAvailable bool, build func() fyne.CanvasObject) {
		if isAvailable {
			v.tabOrder = append(v.tabOrder, t)
			v.tabs.Append(container.NewTabItem(name, container.NewPadded(build())))
		}
	}
	addTab(SolveTab, i18n.T("Solve"), true, v.newSolvePanel)
	addTab(TextTab, i18n.T("Text"), true, v.newTextPanel)
	addTab(FormatTab, i18n.T("Input"), v.Editor.Doc.Kind().HasEditableFormat(), v.newFormatPanel)
	addTab(LessonTab, i18n.T("Lesson"), true, v.lesson.Build)
	v.selectTab(v.lastTab)
	v.tabs.OnSelected = func(*container.TabItem) {
		v.lastTab = v.tabOrder[v.tabs.SelectedIndex()]
		v.Shell.RequestRedraw()
	}
	isExpanding := func() bool { return v.IsEditing() && v.Editor.Workshop.Expansion.IsOpen() }
	side := container.NewStack(v.ShowWhen(v.tabs, func() bool { return v.IsEditing() && !isExpanding() }),
		v.ShowWhen(container.NewPadded(v.newExpansionPanel()), isExpanding))
	if v.Editor.Doc.Current().Problem.RuleSet.Game != nil {
		side.Add(v.ShowWhen(container.NewPadded(v.newPlayPanel()), v.Editor.Game.On))
	}
	right := widgets.NewRow(widget.NewSeparator(), widgets.WithWidth(rightWidth, side), nil)
	middle := widgets.NewColumn(container.NewVBox(v.Shell.NewBanner(), v.newDerivationBar()), widgets.NewColumn(v.newLayerBar(), v.canvas, nil),
		v.ShowWhen(v.newPlayerBar(), v.canStep))
	top := container.NewVBox(v.newToolbar(), widget.NewSeparator())
	bottom := container.NewVBox(widget.NewSeparator(), v.Shell.NewStatusLine())
	v.ShowWhen(right, func() bool { return !v.Editor.Player.IsTracing() })
	return widgets.NewFrame(top, bottom, left, right, v.withTracePanel(middle))
}

func (v *View) isTabVisible(t Tab) bool {
	return v.tabOrder[v.tabs.SelectedIndex()] == t && v.IsEditing()
}

func (v *View) selectTab(t Tab) { v.tabs.SelectIndex(max(slices.Index(v.tabOrder, t), 0)) }

// ShowTab switches to this view and selects tab t.
func (v *View) ShowTab(t Tab) {
	v.Editor.Present(false)
	v.Editor.Play(false)
	v.Editor.Workshop.Expansion.Close()
	if v.Editor.Player.IsTracing() { // its panel has the place of the tabs
		v.stopTracing()
	}
	v.Shell.ShowView(views.Board)
	v.Update()
	v.selectTab(t)
}
