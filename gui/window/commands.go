package window

import (
	"cmp"
	"path/filepath"
	"slices"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"

	"boardlab/gui/dialogs"
	"boardlab/gui/editor/player"
	"boardlab/gui/editor/settings"
	"boardlab/gui/editor/tools"
	"boardlab/gui/views"
	"boardlab/gui/views/board"
	"boardlab/gui/widgets"
	"boardlab/model"
	"boardlab/model/cells"
	"boardlab/model/geom"
	"boardlab/model/i18n"
	"boardlab/model/picture"
	"boardlab/model/task"
	"boardlab/solve"
)

// The menus: each entry is one action, with its keys.

func (t *actionTable) newFileActions(w *Window) *widgets.Action {
	e := w.Editor
	var examples []*widgets.Action
	for _, kind := range solve.Kinds {
		for _, example := range kind.Examples {
			examples = append(examples, widgets.NewAction(example.Label.String(), func() { w.Dialogs.ConfirmReplace(func() { e.Files.OpenExample(example.File) }) }))
		}
	}
	recent := &widgets.Action{Label: i18n.T("Open recent"), ListSubmenu: func() (files []*widgets.Action) {
		for _, path := range e.Settings.Recent {
			files = append(files, widgets.NewAction(widgets.ToSingleLine(filepath.Base(path)+"  —  "+filepath.Base(filepath.Dir(path))),
				func() { w.Dialogs.OpenFile(path) }).AsGlobal())
		}
		return files
	}}
	t.Export = widgets.NewAction(i18n.T("Export…"), func() { dialogs.NewExportDialog(w.Dialogs, len(e.Doc.Chosen()) > 1).Show() }).WithKeys(ctrl, fyne.KeyE).
		WithIcon(theme.UploadIcon())
	t.showStart = widgets.NewAction(i18n.T("New…"), func() { w.ShowView(views.Start) }).WithKeys(ctrl, fyne.KeyN)
	return newSubmenu(i18n.T("File"), t.showStart,
		widgets.NewAction(i18n.T("Open…"), w.Dialogs.PickAndOpenFile).WithKeys(ctrl, fyne.KeyO),
		recent, newSubmenu(i18n.T("Examples"), examples...), nil,
		widgets.NewAction(i18n.T("Save"), func() { w.Dialogs.SaveFile(func() {}) }).WithKeys(ctrl, fyne.KeyS),
		widgets.NewAction(i18n.T("Save as…"), func() { w.Dialogs.SaveFileAs(func() {}) }).WithKeys(ctrl|shift, fyne.KeyS),
		t.Export, widgets.NewAction(i18n.T("Save a picture of the view"), func() { e.Snapshot(w.Dialogs.GetDefaultDirectory()) }).WithKeys(0, fyne.KeyF12), nil,
		widgets.NewAction(i18n.T("Quit"), w.quit).WithKeys(ctrl, fyne.KeyQ))
}

func (t *actionTable) newEditActions(w *Window) *widgets.Action {
	e, kind, clipboard := w.Editor, w.Editor.Doc.Kind(), w.App.Clipboard()
	for _, tool := range tools.All {
		if e.Tools.Offers(tool) {
			t.Tools = append(t.Tools, w.newToolAction(tool))
		}
	}
	for _, piece := range board.ListPaletteSymbols(kind) {
		t.Brushes = append(t.Brushes, widgets.NewAction(i18n.T("Paint %s", kind.GetSymbol(piece).Token), func() { e.Tools.UseBrush(piece) }).
			CheckedWhen(func() bool { return e.Tools.Brush == piece }))
	}
	t.Undo = widgets.NewAction(i18n.T("Undo"), e.Undo).WithKeys(ctrl, fyne.KeyZ).WithIcon(theme.ContentUndoIcon()).EnabledWhen(e.CanUndo)
	t.Redo = widgets.NewAction(i18n.T("Redo"), e.Doc.Redo).WithKeys(ctrl, fyne.KeyY).WithKeys(ctrl|shift, fyne.KeyZ).WithIcon(theme.ContentRedoIcon()).
		EnabledWhen(e.CanRedo)
	orient := func(label string, o geom.Orientation) *widgets.Action {
		return widgets.NewAction(label, func() { e.Tools.Orient(o) }).EnabledWhen(w.IsEditing)
	}
	// These are about whole boards in the Tests view, and wherever several are chosen.
	either := func(label string, cells, boards func()) *widgets.Action {
		a := widgets.NewAction(label, func() {
			if w.view == views.Tests || len(e.Doc.Chosen()) > 1 && e.Tools.Selection.None() {
				boards()
			} else {
				cells()
			}
		})
		a.RunsInTests = true
		return a
	}
	t.cutBoards = widgets.NewAction(i18n.T("Cut the boards"), func() { e.Doc.CopyBoards(true, clipboard.SetContent) })
	t.copyBoards = widgets.NewAction(i18n.T("Copy the boards"), func() { e.Doc.CopyBoards(false, clipboard.SetContent) })
	t.paste = widgets.NewAction(i18n.T("Paste"), func() {
		if w.view == views.Start {
			e.Tools.PasteAsNew(clipboard.Content())
		} else {
			e.Tools.Paste(clipboard.Content(), w.view == views.Tests)
		}
	}).WithKeys(ctrl, fyne.KeyV).EnabledWhen(w.IsEditing)
	t.paste.RunsInStart = true
	return newSubmenu(i18n.T("Edit"), append([]*widgets.Action{t.Undo, t.Redo, nil,
		either(i18n.T("Cut"), func() { clipboard.SetContent(e.Tools.Cut()) }, t.cutBoards.Run).WithKeys(ctrl, fyne.KeyX).EnabledWhen(w.IsEditing),
		either(i18n.T("Copy"), func() { clipboard.SetContent(e.Tools.Copy()) }, t.copyBoards.Run).WithKeys(ctrl, fyne.KeyC),
		t.paste,
		widgets.NewAction(i18n.T("Erase"), e.Delete).WithKeys(0, fyne.KeyDelete, fyne.KeyBackspace).EnabledWhen(w.IsEditing),
		either(i18n.T("Select all"), e.Tools.SelectAll, w.selectAllBoards).WithKeys(ctrl, fyne.KeyA),
		widgets.NewAction(i18n.T("Find a board"), w.findTests).WithKeys(ctrl, fyne.KeyF).AsGlobal(), nil,
		orient(i18n.T("Rotate clockwise"), geom.Clockwise).WithKeys(ctrl, fyne.KeyR),
		orient(i18n.T("Rotate anticlockwise"), geom.Anticlockwise).WithKeys(ctrl|shift, fyne.KeyR),
		orient(i18n.T("Flip left to right"), geom.FlipHorizontal).WithKeys(ctrl, fyne.KeyJ),
		orient(i18n.T("Flip top to bottom"), geom.FlipVertical).WithKeys(ctrl|shift, fyne.KeyJ),
		orient(i18n.T("Transpose"), geom.Transpose).WithKeys(ctrl, fyne.KeyT),
		w.newSwapAction().EnabledWhen(w.IsEditing), nil,
		newSubmenu(i18n.T("Tool"), slices.Concat(t.Tools, includeIf(kind.Brushes() != nil, nil), t.Brushes)...), t.newDrawActions(w),
	}, t.newPaintActions(w)...)...)
}

func (t *actionTable) newBoardActions(w *Window) *widgets.Action {
	e := w.Editor
	hasAbove, hasBelow := func() bool { return e.Doc.Index > 0 }, func() bool { return e.Doc.Index < len(e.Doc.Current().Boards)-1 }
	t.AddBoard = widgets.NewAction(i18n.T("Add a board"), e.Doc.AddBoard).WithKeys(ctrl, fyne.KeyB).WithIcon(theme.ContentAddIcon())
	t.DuplicateBoard = widgets.NewAction(i18n.T("Duplicate the board"), e.Doc.DuplicateBoard).WithKeys(ctrl, fyne.KeyD).WithIcon(theme.ContentCopyIcon())
	t.DeleteBoard = widgets.NewAction(i18n.T("Delete the board"), e.Doc.DeleteBoard).WithIcon(theme.DeleteIcon())
	t.MoveBoardUp = widgets.NewAction(i18n.T("Move the board up"), func() { e.Doc.MoveBoard(-1) }).WithKeys(ctrl|shift, fyne.KeyPageUp).
		WithIcon(theme.MoveUpIcon()).EnabledWhen(hasAbove)
	t.MoveBoardDown = widgets.NewAction(i18n.T("Move the board down"), func() { e.Doc.MoveBoard(1) }).WithKeys(ctrl|shift, fyne.KeyPageDown).
		WithIcon(theme.MoveDownIcon()).EnabledWhen(hasBelow)
	addFrom := widgets.NewAction(i18n.T("Add boards from a file…"), func() {
		dialogs.NewPathPicker(w.Dialogs, dialogs.PathRequest{
			ButtonLabel: i18n.T("Add"), Extensions: []string{".toml", ".in", ".txt", ".zip"},
			AllowsDirectory: true, OnPick: e.Files.AddFrom,
		}).Show()
	})
	again := widgets.NewAction(i18n.T("Change and generate again…"), func() { w.Dialogs.ShowGenerateDialog(e.Doc.Board().Recipe.Text) }).
		EnabledWhen(func() bool { return e.Doc.Board().Recipe.Text != "" })
	groups := &widgets.Action{Label: i18n.T("Put in a subtask"), ListSubmenu: func() (items []*widgets.Action) {
		names := e.Doc.Current().Problem.ListSubtaskNames()
		for _, name := range append([]string{""}, names[:min(len(names), 30)]...) {
			items = append(items, widgets.NewAction(cmp.Or(widgets.ToSingleLine(name), i18n.T("(none)")), func() { e.Doc.SetSubtask(name) }).AsGlobal())
		}
		return items
	}}
	t.selectionMenu = newSubmenu("", t.cutBoards, t.copyBoards, t.paste, t.DuplicateBoard, t.DeleteBoard, nil, groups, again, nil, addFrom,
		widgets.NewAction(i18n.T("Export the chosen boards…"), func() { dialogs.NewExportDialog(w.Dialogs, true).Show() }))
	insert := func(label string, side geom.Direction) *widgets.Action {
		return widgets.NewAction(label, func() { e.Tools.InsertLines(side) }).EnabledWhen(w.IsEditing)
	}
	chosen := func() bool { _, chosen := e.ChosenMove(); return chosen }
	t.ShiftMoveEarlier = widgets.NewAction(i18n.T("Make the move earlier"), func() { e.ShiftMove(-1) }).WithIcon(theme.MoveUpIcon()).EnabledWhen(chosen)
	t.ShiftMoveLater = widgets.NewAction(i18n.T("Make the move later"), func() { e.ShiftMove(1) }).WithIcon(theme.MoveDownIcon()).EnabledWhen(chosen)
	t.DeleteMove = widgets.NewAction(i18n.T("Delete the move"), e.Delete).WithIcon(theme.DeleteIcon()).EnabledWhen(chosen)
	return newSubmenu(i18n.T("Board"), slices.Concat([]*widgets.Action{
		t.AddBoard, t.DuplicateBoard,
		widgets.NewAction(i18n.T("Rename the board"), w.board.FocusBoardName).WithKeys(0, fyne.KeyF2),
		widgets.NewAction(i18n.T("Test name and subtask"), w.board.FocusTestName), t.DeleteBoard, t.MoveBoardUp, t.MoveBoardDown,
		newSubmenu(i18n.T("The chosen boards"), t.cutBoards, t.copyBoards, groups, again), addFrom, nil,
		widgets.NewAction(i18n.T("Previous board"), func() { e.Doc.Show(e.Doc.Index - 1) }).WithKeys(ctrl, fyne.KeyPageUp).EnabledWhen(hasAbove),
		widgets.NewAction(i18n.T("Next board"), func() { e.Doc.Show(e.Doc.Index + 1) }).WithKeys(ctrl, fyne.KeyPageDown).EnabledWhen(hasBelow), nil,
		widgets.NewAction(i18n.T("Resize…"), func() { dialogs.NewResizeDialog(w.Host).Show() }).WithKeys(ctrl, fyne.KeyL).EnabledWhen(w.IsEditing),
		widgets.NewAction(i18n.T("Crop to the selection or content"), e.Tools.Crop).WithKeys(ctrl|shift, fyne.KeyX).EnabledWhen(w.IsEditing),
		insert(i18n.T("Insert rows above"), geom.Up).WithKeys(ctrl, fyne.KeyI), insert(i18n.T("Insert rows below"), geom.Down),
		insert(i18n.T("Insert columns to the left"), geom.Left).WithKeys(ctrl|shift, fyne.KeyI), insert(i18n.T("Insert columns to the right"), geom.Right),
		widgets.NewAction(i18n.T("Delete rows"), func() { e.Tools.DeleteLines(false) }).WithKeys(ctrl, fyne.KeyK).EnabledWhen(w.IsEditing),
		widgets.NewAction(i18n.T("Delete columns"), func() { e.Tools.DeleteLines(true) }).WithKeys(ctrl|shift, fyne.KeyK).EnabledWhen(w.IsEditing),
	}, t.newLayerActions(w), t.newRecordActions(w),
		includeIf(e.Tools.Offers(tools.Record), nil, newSubmenu(i18n.T("Recorded moves"), t.ShiftMoveEarlier, t.ShiftMoveLater, t.DeleteMove,
			widgets.NewAction(i18n.T("Delete all moves"), func() { e.Tools.SetMoves(nil) }))))...)
}

func (t *actionTable) newSolveActions(w *Window) *widgets.Action {
	e := w.Editor
	var algorithms, budgets []*widgets.Action
	p := e.Doc.GetWithPrograms()
	for i, algorithm := range p.Problem.RuleSet.ListAlgorithms() {
		algorithms = append(algorithms, widgets.NewAction(algorithm.Title.String(), func() { w.board.SelectAlgorithm(i) }).
			CheckedWhen(func() bool { return w.board.GetAlgorithmIndex() == i }))
	}
	searches := slices.ContainsFunc(p.Problem.RuleSet.ListAlgorithms(), func(a *model.Algorithm) bool { return a.Searches })
	for _, budget := range []time.Duration{time.Second, task.DefaultSearchBudget, time.Minute, 10 * time.Minute} {
		budgets = append(budgets, widgets.NewAction(i18n.T("Search for up to %d s", int(budget.Seconds())), func() { e.Settings.Budget = budget; w.RequestRedraw() }).
			CheckedWhen(func() bool { return e.Settings.Budget == budget }))
	}
	t.ToggleAnswer = widgets.NewAction(i18n.T("Show the answer"), e.Reveal).WithKeys(0, fyne.KeyH).WithIcon(theme.VisibilityIcon()).
		CheckedWhen(e.Player.OverlayShown)
	t.CopyOutput = widgets.NewAction(i18n.T("Copy the output"), func() { e.Results.WholeOutput(w.App.Clipboard().SetContent) }).
		WithKeys(ctrl|shift, fyne.KeyC).WithIcon(theme.ContentCopyIcon())
	t.FirstStep = widgets.NewAction(i18n.T("First step"), func() { e.Player.Seek(player.Steps, 0) }).WithKeys(0, fyne.KeyHome).
		WithIcon(theme.MediaSkipPreviousIcon())
	t.PreviousStep = widgets.NewAction(i18n.T("Previous step"), func() { e.Step(-1, false) }).WithKeys(0, fyne.KeyPageUp).WithIcon(theme.NavigateBackIcon())
	t.ToggleAutoplay = widgets.NewAction(i18n.T("Play or pause the steps"), e.Player.TogglePlaying).WithKeys(0, fyne.KeySpace).WithIcon(theme.MediaPlayIcon())
	t.NextStep = widgets.NewAction(i18n.T("Next step"), func() { e.Step(1, false) }).WithKeys(0, fyne.KeyPageDown).WithIcon(theme.NavigateNextIcon())
	t.LastStep = widgets.NewAction(i18n.T("Last step"), func() { e.Player.Seek(player.Steps, player.Last) }).WithKeys(0, fyne.KeyEnd).
		WithIcon(theme.MediaSkipNextIcon())
	t.SkipStep = widgets.NewAction(i18n.T("Step over a row or pair"), func() { e.Step(1, true) }).WithKeys(shift, fyne.KeyPageDown).
		WithIcon(theme.MediaFastForwardIcon())
	back := widgets.NewAction(i18n.T("Back over a row or pair"), func() { e.Step(-1, true) }).WithKeys(shift, fyne.KeyPageUp)
	t.Edit = widgets.NewAction(i18n.T("Edit"), func() { e.Play(false) }).CheckedWhen(w.IsEditing)
	t.TogglePlay = widgets.NewAction(i18n.T("Play"), func() { e.Play(!e.Game.On()) }).WithKeys(0, fyne.KeyG).CheckedWhen(e.Game.On)
	t.ShowHint = widgets.NewAction(i18n.T("Hint"), e.Game.Hint).WithKeys(0, fyne.KeyT).WithIcon(theme.InfoIcon()).EnabledWhen(e.Game.On)
	t.RestartGame = widgets.NewAction(i18n.T("Restart"), e.Game.Restart).WithIcon(theme.MediaReplayIcon()).EnabledWhen(e.Game.On)
	t.KeepGame = widgets.NewAction(i18n.T("Keep as the recorded moves"), e.KeepGame).WithIcon(theme.DocumentSaveIcon()).
		EnabledWhen(func() bool { return e.Game.On() && e.CanUndo() })
	return newSubmenu(i18n.T("Solve"), slices.Concat(algorithms,
		[]*widgets.Action{widgets.NewAction(i18n.T("Choose a program…"), w.board.PickProgram).WithKeys(ctrl, fyne.KeyP)},
		includeIf(searches, newSubmenu(i18n.T("Time budget"), budgets...)),
		[]*widgets.Action{nil, t.ToggleAnswer, t.CopyOutput, nil, t.FirstStep, t.PreviousStep, t.ToggleAutoplay, t.NextStep, t.LastStep, t.SkipStep, back, nil,
			t.newTraceActions(w), t.newCodeActions(w), w.newCompanionMenu()},
		includeIf(p.Problem.RuleSet.Game != nil, nil, t.TogglePlay, t.ShowHint, t.RestartGame),
		includeIf(e.Tools.Offers(tools.Record), t.KeepGame))...)
}

func (t *actionTable) newTestsActions(w *Window) *widgets.Action {
	e := w.Editor
	t.violations = widgets.NewAction(i18n.T("Show what breaks the constraints"), func() {
		if scene, some := e.Results.ViolationsScene(); some {
			e.Player.Spotlight(scene)
		}
	})
	t.StrengthenTests = widgets.NewAction(i18n.T("Add boards for what slips through"), func() {
		w.Dialogs.RequirePrograms(func() { e.Workshop.FillGaps(e.Settings.Compilers) })
	}).WithIcon(theme.ContentAddIcon()).EnabledWhen(func() bool { return e.Doc.Current().Problem.RuleSet.Generators != nil })
	t.RunMutants = widgets.NewAction(i18n.T("Test mutants"), func() {
		w.ShowView(views.Tests)
		w.Dialogs.RequirePrograms(func() { e.Workshop.Mutate(e.Settings.Compilers) })
	}).EnabledWhen(e.Workshop.CanMutate)
	t.GenerateBoards = widgets.NewAction(i18n.T("Generate boards…"), func() { w.Dialogs.ShowGenerateDialog("") }).
		WithKeys(ctrl|shift, fyne.KeyG).WithIcon(theme.GridIcon()).EnabledWhen(func() bool { return e.Doc.Current().Problem.RuleSet.Generators != nil })
	t.ExpandBoard = widgets.NewAction(i18n.T("Expand the board"), func() {
		w.ShowView(views.Board)
		e.Workshop.Expansion.Open(e.Tools.Selection)
	}).WithIcon(theme.ViewFullScreenIcon()).EnabledWhen(func() bool {
		return !e.Doc.Board().IsRaw() && w.IsEditing() && !e.Player.IsTracing() && !e.Player.Presenting
	})
	t.RegenerateBoards = widgets.NewAction(i18n.T("Regenerate the expanded boards"), e.Workshop.Expansion.Regenerate).
		EnabledWhen(func() bool { return len(e.Workshop.Expansion.GetOutdated()) > 0 })
	t.ShowSolutionsView = widgets.NewAction(i18n.T("Solutions and grading"), func() { w.ShowView(views.Solutions) }).WithKeys(ctrl|shift, fyne.KeyT).
		WithIcon(theme.ComputerIcon())
	t.ToggleProblemView = widgets.NewAction(i18n.T("Rules, constraints and subtasks"), func() { w.toggleView(views.Problem) }).WithKeys(ctrl, fyne.Key4).AsGlobal()
	t.showTests = widgets.NewAction(i18n.T("Table of tests"), func() { w.ShowView(views.Tests) }).WithKeys(ctrl, fyne.Key3).AsGlobal()
	return newSubmenu(i18n.T("Tests"), t.showTests,
		t.ToggleProblemView, t.violations, nil, t.GenerateBoards, t.ExpandBoard, t.RegenerateBoards, t.StrengthenTests, t.RunMutants, nil, t.ShowSolutionsView)
}

func (t *actionTable) newViewActions(w *Window) *widgets.Action {
	e := w.Editor
	useTheme := func(label string, choice settings.Theme) *widgets.Action {
		return widgets.NewAction(label, func() { w.useTheme(choice) }).CheckedWhen(func() bool { return e.Settings.Theme == choice })
	}
	speak := func(label string, language i18n.Language) *widgets.Action {
		return widgets.NewAction(label, func() { e.Speak(language) }).CheckedWhen(func() bool { return e.Settings.Language == language })
	}
	t.FitBoard = widgets.NewAction(i18n.T("Fit the board"), e.Camera.Fit).WithKeys(ctrl, fyne.Key0).WithIcon(theme.ZoomFitIcon())
	t.ToggleCompact = widgets.NewAction(i18n.T("Compact view"), e.Camera.ToggleCompact).WithKeys(0, fyne.KeyC).WithIcon(widgets.CompactIcon).
		CheckedWhen(func() bool { return e.Settings.Compact }).EnabledWhen(func() bool { return !picture.IsAlwaysCompact(e.Doc.Board().Content) })
	t.TogglePresentation = widgets.NewAction(i18n.T("Present"), func() { e.Present(!e.Player.Presenting) }).WithKeys(0, fyne.KeyF5).WithIcon(widgets.PresentIcon)
	t.appearance = []*widgets.Action{
		newSubmenu(i18n.T("Theme"), useTheme(i18n.T("As the system"), settings.SystemTheme),
			useTheme(i18n.T("Light"), settings.LightTheme), useTheme(i18n.T("Dark"), settings.DarkTheme)),
		newSubmenu(i18n.T("Language"), speak(i18n.T("As the system"), i18n.System),
			speak(i18n.English.OwnName(), i18n.English), speak(i18n.Chinese.OwnName(), i18n.Chinese)),
	}
	goToPartner := widgets.NewAction(i18n.T("Go to the partner"), e.GoToPartner).WithKeys(0, fyne.KeyP)
	showTab := func(label string, tab board.Tab, key fyne.KeyName) *widgets.Action {
		return widgets.NewAction(label, func() { w.board.ShowTab(tab) }).WithKeys(ctrl, key)
	}
	return newSubmenu(i18n.T("View"), slices.Concat(
		[]*widgets.Action{
			widgets.NewAction(i18n.T("Zoom in"), func() { e.Zoom(board.ZoomStep) }).WithKeys(ctrl, fyne.KeyEqual, fyne.KeyPlus).WithKeys(ctrl|shift, fyne.KeyEqual),
			widgets.NewAction(i18n.T("Zoom out"), func() { e.Zoom(1 / board.ZoomStep) }).WithKeys(ctrl, fyne.KeyMinus),
			t.FitBoard,
			widgets.NewAction(i18n.T("Go to a cell, colour or move…"), func() { dialogs.NewGoToDialog(w.Host).Show() }).WithKeys(ctrl, fyne.KeyG),
		},
		includeIf(w.BoardSupports[cells.Paired](), goToPartner),
		includeIf(w.BoardSupports[cells.Foldable](), t.ToggleCompact),
		[]*widgets.Action{nil, showTab(i18n.T("Solve panel"), board.SolveTab, fyne.Key1), showTab(i18n.T("Text pane"), board.TextTab, fyne.Key2)},
		includeIf(e.Doc.Kind().HasEditableFormat(), showTab(i18n.T("Input format"), board.FormatTab, fyne.Key6)),
		[]*widgets.Action{
			showTab(i18n.T("Lesson"), board.LessonTab, fyne.Key5), nil,
			t.TogglePresentation, widgets.NewAction(i18n.T("Speaker's window"), w.lesson.ShowSpeakerWindow), nil,
		},
		t.appearance)...)
}

func newHelpActions(w *Window) *widgets.Action {
	return newSubmenu(i18n.T("Help"),
		widgets.NewAction(i18n.T("Keys and commands"), func() { dialogs.NewCommandsDialog(w.Host, w.actions.listActions()).Show() }).WithKeys(0, fyne.KeyF1),
		widgets.NewAction(i18n.T("About Boardlab"), func() { dialogs.NewAboutDialog(w.Host).Show() }))
}

func (t *actionTable) addKeys(w *Window) {
	e := w.Editor
	arrow := func(label string, key fyne.KeyName, way geom.Direction) *widgets.Action {
		return widgets.NewAction(label, func() { e.Arrow(way, w.GetModifiers()&shift != 0) }).WithKeys(0, key)
	}
	t.keysOnly = []*widgets.Action{
		widgets.NewAction(i18n.T("Use the tool at the cursor; again to end a drag"), e.Tools.Enter).WithKeys(0, fyne.KeyReturn, fyne.KeyEnter),
		arrow(i18n.T("Cursor up (Shift selects)"), fyne.KeyUp, geom.Up), arrow(i18n.T("Cursor down"), fyne.KeyDown, geom.Down),
		arrow(i18n.T("Cursor left"), fyne.KeyLeft, geom.Left), arrow(i18n.T("Cursor right"), fyne.KeyRight, geom.Right),
		widgets.NewAction(i18n.T("Leave or cancel"), e.Escape).WithKeys(0, fyne.KeyEscape),
	}
}

// newSwapAction asks for the two symbols, unless the kind has only two.
func (w *Window) newSwapAction() *widgets.Action {
	if kind := w.Editor.Doc.Kind(); len(kind.Brushes()) == 2 && !board.HasNumericCells(kind) {
		one, other := kind.Brushes()[0], kind.Brushes()[1]
		return widgets.NewAction(i18n.T("Swap %s and %s", kind.GetSymbol(one).Token, kind.GetSymbol(other).Token), func() { w.Editor.Tools.Swap(one, other) })
	}
	return widgets.NewAction(i18n.T("Swap two pieces…"), func() { dialogs.NewSwapDialog(w.Host).Show() })
}

func (w *Window) newToolAction(tool *tools.Tool) *widgets.Action {
	t := w.Editor.Tools
	return widgets.NewAction(tool.Name.String(), func() { t.Use(tool) }).WithKeys(0, fyne.KeyName(tool.Key)).WithIcon(widgets.ToolIcons[tool]).
		CheckedWhen(func() bool { return t.Tool == tool && (w.IsEditing() || !tool.Edits()) })
}

func (t *actionTable) newDrawActions(w *Window) *widgets.Action {
	e := w.Editor
	for _, tool := range tools.Markers {
		t.Markers = append(t.Markers, w.newToolAction(tool))
	}
	t.point, t.Guess = w.newToolAction(tools.Point), w.newToolAction(tools.Guess).EnabledWhen(e.CanGuess)
	t.ClearDrawings = widgets.NewAction(i18n.T("Wipe the drawings"), func() { e.Doc.SetDrawings(nil) }).WithIcon(theme.DeleteIcon()).
		EnabledWhen(func() bool { return len(e.Doc.Board().Drawings) > 0 })
	return newSubmenu(i18n.T("Draw and guess"), slices.Concat(t.Markers, []*widgets.Action{t.ClearDrawings, nil, t.point, t.Guess})...)
}

func (t *actionTable) newCodeActions(w *Window) *widgets.Action {
	r := w.Editor.Results
	t.NextCodeStyle = widgets.NewAction(i18n.T("Change the code"), r.NextCode).WithKeys(0, fyne.KeyK).WithIcon(widgets.CodeIcon)
	items := []*widgets.Action{t.NextCodeStyle, nil}
	for style := model.Pseudocode; style <= model.NoCode; style++ {
		items = append(items, widgets.NewAction(model.CodeChoice.Options[style].Label.String(), func() { r.ChooseCode(style) }).
			CheckedWhen(func() bool { return r.Code() == style }))
	}
	return newSubmenu(i18n.T("Code"), items...)
}

func (w *Window) newCompanionMenu() *widgets.Action {
	e := w.Editor
	return &widgets.Action{Label: i18n.T("Compare with"), ListSubmenu: func() (items []*widgets.Action) {
		for _, c := range w.ListCompanions(e.Results.Algorithm()) {
			items = append(items, widgets.NewAction(c.Title.String(), func() { e.StepBeside(c.Name) }).
				CheckedWhen(func() bool { return e.Results.Method().Beside == c.Name }))
		}
		return items
	}}
}
