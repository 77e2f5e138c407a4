// Package editor is everything that the window does, without the window. Each part of it is a package that owns its
// state; this one joins them, and settles what concerns several. All its methods belong to the UI thread.
package editor

import (
	"cmp"
	"slices"
	"time"

	"boardlab/gui/editor/camera"
	"boardlab/gui/editor/document"
	"boardlab/gui/editor/files"
	"boardlab/gui/editor/play"
	"boardlab/gui/editor/player"
	"boardlab/gui/editor/programs"
	"boardlab/gui/editor/results"
	"boardlab/gui/editor/settings"
	"boardlab/gui/editor/tools"
	"boardlab/gui/editor/work"
	"boardlab/gui/editor/workshop"
	"boardlab/model"
	"boardlab/model/cells"
	"boardlab/model/geom"
	"boardlab/model/history"
	"boardlab/model/i18n"
	"boardlab/model/picture"
	"boardlab/model/scene"
	"boardlab/solve"
	"boardlab/solve/load"
)

// Editor is one window's state.
type Editor struct {
	Settings *settings.Settings
	Run      *work.Runner
	Doc      *document.State
	Files    *files.Files
	Camera   *camera.Camera
	Tools    *tools.Tools
	Results  *results.Results
	Player   *player.Player
	Game     *play.Game
	Workshop *workshop.Workshop
	Programs *programs.Programs

	// OnChange is called after anything that may need redrawing, and OnFrame asks for the next frame of an animation.
	OnChange, OnFrame func()

	// presented is the puzzle as a presentation found it. Undo stops there, since the class cannot see what came before.
	presented history.Version
	mouse     mouse
	// viewport is the size of the last frame, in pixels.
	viewport picture.Point
	drawn    drawnStage
	checking work.Task
	store    *settings.Store
	// settingsErrors is what was invalid when the settings file was last read, and settingsNotice the banner about that.
	settingsErrors settings.Errors
	settingsNotice *document.Notice
	// settingsNoticePending is set while settingsNotice waits for another notice to be dismissed.
	settingsNoticePending bool
	upkeep, redraw        work.Timer
}

// New returns an editor on a blank puzzle. post must run its argument on the UI thread, later.
func New(post func(func()), s settings.Settings) *Editor {
	run := work.NewRunner(post)
	doc := document.New(run, solve.Kinds[0].NewDocument(solve.Kinds[0].NewBlankBoard()))
	e := &Editor{Settings: &s, Run: run, Doc: doc, OnChange: func() {}, OnFrame: func() {}}
	e.Files, e.Camera, e.Results, e.Game = files.New(run, doc, &s), camera.New(run, doc, &s), results.New(run, doc, &s), play.New(run, doc, &s)
	e.Tools, e.Player = tools.New(run, doc, e.Camera), player.New(run, doc, e.Results, e.Camera, &s)
	e.Workshop, e.Programs = workshop.New(run, doc, e.Player.Spotlight), programs.New(run, doc, &s)
	e.store = settings.NewStore("", run, &s)
	doc.AttachPrograms = e.Programs.Equip

	run.Changed = func() {
		e.Files.Keep()
		e.OnChange()
	}
	doc.OnChange = e.follow
	e.Results.SetOnChoose(e.Player.Rewind)
	e.Player.SetOnSeek(e.leaveBoardToPlayer)
	e.Tools.OnUse, e.Tools.Player = e.tookUp, e.mover
	e.Game.SetOnScene(e.showPlayed)
	e.Tools.OnPuzzle = func(pasted load.Opened) { e.Files.ConfirmReplace(func() { e.Files.StartPasted(pasted) }) }
	return e
}

func (e *Editor) follow(shift document.ChangeEvent) {
	if shift.OtherBoard {
		e.Camera.Release()
	}
	e.Programs.Follow(shift)
	e.Results.Follow(shift)
	e.Tools.Follow(shift)
	e.Player.Follow(shift)
	if shift.OtherBoard && e.Player.Presenting {
		e.Game.End()
	}
	e.Game.Follow(shift)
	if shift.Edited {
		e.checking.Cancel()
	}
	e.Workshop.Follow(shift)
}

func (e *Editor) leaveBoardToPlayer() {
	e.Play(false)
	e.Tools.Pointed, e.Tools.Guessed = geom.Cell{}, nil
	if e.Tools.Tool == tools.Guess {
		e.Tools.Tool = e.Tools.Resting
	}
	e.Tools.ShowCursor = false
	if e.Tools.Tool == tools.Why { // the step has the board until the pointer moves again
		e.Tools.Hover = geom.Cell{}
	}
}

func (e *Editor) tookUp(tool *tools.Tool) {
	if tool.Edits() || tool == tools.Guess {
		e.Play(false)
	}
	if tool == tools.Guess || e.Player.OnText() || tool.Edits() && e.Player.IsTracing() {
		e.Player.Rewind()
	}
	if tool == tools.Point && e.Game.On() {
		e.Tools.Tool = tools.Brush // back to the game
	}
	if tool == tools.Record {
		e.Results.ChooseReplay()
	}
}

func (e *Editor) mover() func(cells.Move) {
	if e.Game.On() {
		return e.Game.Play
	}
	return nil
}

func (e *Editor) showPlayed(scene scene.Scene, isHint bool) {
	e.Player.Arrive(scene, !isHint)
	if isHint {
		e.Tools.DropPick()
	}
}

// Begin shows the first puzzle. From here on, the settings and unsaved work are kept, and the file is watched.
func (e *Editor) Begin(path string, places settings.Places) {
	e.store = settings.NewStore(places.Settings, e.Run, e.Settings)
	e.store.OnLoad = e.setSettingsErrors
	e.Files.Begin(path, places.Recovery)
	e.store.Sync()
	e.keepUp()
}

// Launch returns an editor that has begun, with the user's settings and in their language unless another is given.
func Launch(post func(func()), places settings.Places, path string, language i18n.Language) *Editor {
	remembered, invalid := settings.Load(places.Settings)
	i18n.Use(cmp.Or(language, remembered.Language))
	e := New(post, remembered)
	e.settingsErrors = invalid // the store's first load reports them, in the language that is now in use
	e.Begin(path, places)
	return e
}

// keepUp polls, which also works on network drives, and across renames.
func (e *Editor) keepUp() {
	e.upkeep.Set(e.Run, 700*time.Millisecond, func() {
		e.Files.LookAtDisk()
		e.Programs.LookAtDisk()
		e.store.Sync()
		e.showPendingSettingsNotice()
		e.keepUp()
	})
}

// Close stops the editor's work, and waits for what is being written. Unsaved work is left for the next start,
// unless the user has chosen to give it up.
func (e *Editor) Close(giveUp bool) error {
	if !e.Run.Close() {
		return nil
	}
	err := e.Files.Close(giveUp)
	e.store.Sync()
	e.Programs.Close()
	e.Run.Wait()
	return err
}

// Speak switches the language. A bundled puzzle that has not been changed follows.
func (e *Editor) Speak(language i18n.Language) {
	e.Settings.Language = language
	i18n.Use(language)
	e.Files.Retranslate()
	if e.Player.Spotlit() {
		e.Player.Rewind()
	}
	e.Run.Changed()
}

// Play starts or ends a game.
func (e *Editor) Play(on bool) {
	if on == e.Game.On() || e.Doc.Current().Problem.RuleSet.Game == nil {
		return
	}
	e.Doc.Finish()
	e.Tools.DropPick()
	if on {
		e.Player.Rewind()
		e.Tools.Selection, e.Tools.Tool = geom.Area{}, tools.Brush
		e.Game.Restart()
	} else {
		e.Game.End()
		if e.Player.Presenting && e.Tools.Tool == tools.Brush {
			e.Tools.Tool = tools.Point
		}
	}
	e.Run.Changed()
}

// CanUndo reports whether Undo would do something.
func (e *Editor) CanUndo() bool {
	if e.Game.On() {
		return len(e.Game.Moves()) > 0
	}
	return e.Doc.History().CanUndo() && !(e.Player.Presenting && e.Doc.History().Is(e.presented))
}

// CanRedo reports whether the document's Redo would do something that can be seen.
func (e *Editor) CanRedo() bool { return !e.Game.On() && e.Doc.History().CanRedo() }

// Undo takes back the last edit or, in play, the last move.
func (e *Editor) Undo() {
	if e.Game.On() {
		e.Tools.DropPick()
		e.Game.TakeBack()
	} else if !e.Player.Presenting || e.CanUndo() {
		e.Doc.Undo()
	}
}

// Working returns the long work that is under way. Its Task is nil if there is none.
func (e *Editor) Working() work.Stoppable {
	solving := work.Stoppable{Task: e.Results.Solving().Task, Stop: func() {
		e.Results.Solving().Stop()
		e.Player.Rewind()
	}}
	all := slices.Concat(e.Run.Stoppables(), []work.Stoppable{e.Files.Opening(), solving, e.Player.Recording(), {Task: &e.checking, Stop: e.checking.Cancel}}, e.Workshop.Stoppables())
	if i := slices.IndexFunc(all, work.Stoppable.Running); i >= 0 {
		return all[i]
	}
	return work.Stoppable{Stop: func() {}}
}

// StopWork cancels what Working returns.
func (e *Editor) StopWork() {
	e.Working().Stop()
	e.Run.Changed()
}

// Escape leaves or cancels the innermost thing that is going on.
func (e *Editor) Escape() {
	chosenRecord, _ := e.Tools.GetChosenRecord()
	switch {
	case e.Run.Busy():
		e.StopWork()
	case e.Tools.Cancel():
	case chosenRecord.Number > 0:
		e.Tools.ChooseRecord(model.RecordID{})
	case e.Tools.Tool == tools.Type || e.Tools.Tool == tools.Path || e.Tools.Tool == tools.Stamp:
		e.Tools.Use(e.Tools.Resting)
	case e.Tools.Tool != e.Tools.Resting && (e.Tools.Tool == tools.Guess || e.Tools.Tool.Draws()):
		e.Tools.Guessed = nil
		e.Tools.Use(e.Tools.Resting)
	case e.Player.Presenting:
		e.Present(false)
	case e.Working().Running():
		e.StopWork()
	case !e.Tools.Selection.None():
		e.Tools.Selection = geom.Area{}
	case e.Player.Track != player.Overview || e.Player.Spotlit():
		e.Player.Rewind()
	case e.Game.On():
		e.Play(false)
	case e.Doc.Notice != nil && len(e.Doc.Notice.Choices) == 0:
		e.Doc.Notice = nil
	}
	e.Doc.ErrorMessage = ""
	e.Run.Changed()
}
