// Package window is the shell around the views: the menus, the action table, key dispatch, the view switcher, the banner
// and the status line.
package window

import (
	"fyne.io/fyne/v2"

	"boardlab/gui/dialogs"
	"boardlab/gui/editor"
	"boardlab/gui/editor/files"
	"boardlab/gui/views"
	"boardlab/gui/views/board"
	"boardlab/gui/views/lesson"
	"boardlab/gui/views/problem"
	"boardlab/gui/views/solutions"
	"boardlab/gui/views/tests"
	"boardlab/gui/widgets"
	"boardlab/model"
	"boardlab/model/geom"
	"boardlab/model/history"
	"boardlab/model/i18n"
)

// Window is the one window.
type Window struct {
	*views.Context
	// LatinKey names a key that has no Latin letter in the layout in use.
	LatinKey func(scanCode int) fyne.KeyName

	// windowedSize is the size outside full screen. It is zero until the window has been given one.
	windowedSize fyne.Size

	actions *actionTable
	built   buildKey
	view    views.ID
	// lastLoad is the history of the puzzle that was loaded last. Loading another leaves the Start view.
	lastLoad *history.History

	board     *board.View
	lesson    *lesson.View
	problem   *problem.View
	solutions *solutions.View
	tests     *tests.View
}

// buildKey holds every value that the content's structure depends on. A change to it causes a rebuild.
type buildKey struct {
	kind       *model.Kind
	language   i18n.Language
	presenting bool
	view       views.ID
	// algorithmCount grows when a submission is stepped.
	algorithmCount int
}

// New makes the window of an editor, sized for screen.
func New(app fyne.App, e *editor.Editor, screen Screen) *Window {
	app.Settings().SetTheme(widgets.Theme{Choice: e.Settings.Theme})
	w := &Window{Context: &views.Context{}}
	w.Shell, w.lesson = w, lesson.New(w.Context)
	w.Host = widgets.NewHost(app, app.NewWindow("Boardlab"), e, widgets.Callbacks{
		BeforeUpdate: w.prepareUpdate, AfterUpdate: w.lesson.UpdateSpeakerWindow, OnKey: w.handleKey, OnChord: w.pressChord, OnAction: w.dispatch,
		OnUndo: func() { w.perform(w.actions.Undo) }, OnRedo: func() { w.perform(w.actions.Redo) }, GetDefaultFocus: w.getDefaultFocus,
	})
	w.Dialogs = dialogs.NewController(w.Host)
	w.board = board.New(w.Context, w.lesson)
	w.problem, w.solutions, w.tests = problem.New(w.Context), solutions.New(w.Context), tests.New(w.Context)
	w.Editor.OnChange, w.Editor.OnFrame = w.RequestRedraw, w.board.Repaint
	w.Editor.Files.SetPrompts(files.Prompts{ConfirmReplace: w.Dialogs.ConfirmReplace, HasDialog: w.HasModal, AskConflict: w.showConflictDialog})
	w.Editor.Tools.OnLabel = func(at geom.Point) { w.Post(func() { dialogs.NewLabelDialog(w.Host, at).Show() }) } // after Fyne has moved the focus
	if w.lastLoad = e.Doc.History(); e.Files.ShowsWelcome() {
		w.view = views.Start
	}
	w.SetPadded(false)
	w.SetMaster()
	w.SetCloseIntercept(func() { w.Editor.Run.Enqueue(w.quit) })
	w.SetOnDropped(w.handleDrop)
	w.Canvas().SetOnTypedKey(w.handleKey)
	w.Update()
	w.windowedSize = screen.chooseWindowSize(e.Settings)
	w.Resize(w.windowedSize)
	return w
}

// Finish is called once the window has closed, however that came about. Unless it was by Quit, unsaved work is kept.
func (w *Window) Finish() error {
	w.rememberSize()
	return w.Editor.Close(false)
}

// RequestRedraw repaints the board in this frame, and requests an update of the widgets.
func (w *Window) RequestRedraw() {
	w.board.Repaint()
	w.RequestUpdate()
}

func (w *Window) rebuild(key buildKey) {
	if key.presenting != w.built.presenting {
		// Fyne leaves full screen at whatever size the canvas has.
		size := w.windowedSize
		if !key.presenting {
			w.Resize(size)
		}
		w.SetFullScreen(key.presenting)
		if !key.presenting {
			w.Resize(size)
		}
	}
	w.Reset()
	w.built, w.actions = key, newActionTable(w)
	w.Actions = &w.actions.Actions
	w.bindShortcuts()
	w.Watch(w.Editor.Files.WindowTitle, w.SetTitle)
	if key.presenting {
		w.SetMainMenu(nil)
		w.SetContent(w.board.BuildPresentation())
	} else {
		w.watchMenus()
		w.SetContent(w.withSwitcher(w.buildView()))
	}
	w.ResetFocus()
}

// prepareUpdate rebuilds the content if its build key has changed.
func (w *Window) prepareUpdate() {
	w.rememberSize()
	isRetranslated := w.built.language != i18n.Current()
	if w.view == views.Start && w.Editor.Doc.History() != w.lastLoad && !isRetranslated {
		w.view = views.Board
	}
	w.lastLoad = w.Editor.Doc.History()
	algorithmCount := len(w.Editor.Doc.GetWithPrograms().Problem.RuleSet.ListAlgorithms())
	if key := (buildKey{w.Editor.Doc.Kind(), i18n.Current(), w.Editor.Player.Presenting, w.view, algorithmCount}); key != w.built {
		w.rebuild(key)
	}
}

func (w *Window) getDefaultFocus() fyne.Focusable {
	if w.built.view == views.Board {
		return w.board.GetCanvas()
	}
	return nil
}
