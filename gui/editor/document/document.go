// Package document is the puzzle being edited: its history, the board in view, and the ways to change them.
package document

import (
	"boardlab/gui/editor/work"
	"boardlab/model"
	"boardlab/model/history"
)

// State belongs to the UI thread.
type State struct {
	// Index is of the board in view.
	Index int
	// Choices counts the times that the chosen boards have changed.
	Choices int
	// ErrorMessage says why the last edit was not made.
	ErrorMessage string
	// Notice is news about the file, which stays until it is dismissed.
	Notice *Notice
	// Untitled says that the puzzle has no file.
	Untitled bool
	// OnChange tells the other parts what has become of the board in view.
	OnChange func(ChangeEvent)
	// AttachPrograms adds the user's own programs to a problem.
	AttachPrograms func(*model.Problem) *model.Problem
	// Reading is how the description of the input was last worked out, if it was.
	Reading *model.InferenceResult

	run               *work.Runner
	history           *history.History
	gesture           *Gesture
	chosen            []int
	justAdded         *model.Board
	subtaskNotice     *Notice
	typed             typedInput
	layerIndex        int
	shapes            cachedShapes
	equipped, settled equipment
}

// ChangeEvent is how what is in view has changed. Each of these implies those after it, but another kind need not be loaded.
// OtherLayer comes alone, since the board is the same.
type ChangeEvent struct{ Loaded, OtherKind, OtherBoard, Edited, OtherLayer bool }

// New returns a document of a puzzle.
func New(run *work.Runner, p *model.Document) *State {
	return &State{run: run, history: history.New(p), Untitled: true, OnChange: func(ChangeEvent) {}}
}

// Current returns the puzzle as it stands.
func (d *State) Current() *model.Document { return d.history.Current() }

// GetWithPrograms returns the puzzle with the programs that the user lets run. It is for working things out, not for editing.
func (d *State) GetWithPrograms() *model.Document {
	return d.equipped.of(d.Current(), d.AttachPrograms)
}

// GetSettledWithPrograms is that of the Settled puzzle.
func (d *State) GetSettledWithPrograms() *model.Document {
	return d.settled.of(d.Settled(), d.AttachPrograms)
}

// equipment keeps an equipped puzzle the same for as long as what it was made from is, so that it can be a key.
type equipment struct{ plain, equipped *model.Document }

func (e *equipment) of(p *model.Document, equip func(*model.Problem) *model.Problem) *model.Document {
	if problem := equip(p.Problem); p != e.plain || problem != e.equipped.Problem {
		e.plain, e.equipped = p, p.With(func(p *model.Document) { p.Problem = problem })
	}
	return e.equipped
}

// Kind returns the puzzle's kind.
func (d *State) Kind() *model.Kind { return d.Current().Problem.Kind }

// Board returns the board in view.
func (d *State) Board() *model.Board { return d.Current().Boards[d.Index] }

// History is for asking which version the puzzle is at. Loading makes a new one.
func (d *State) History() *history.History { return d.history }

// Settled returns the puzzle without the drag under way, for views that are too costly to follow every cell of it.
func (d *State) Settled() *model.Document {
	if d.Dragging() {
		return d.history.Committed()
	}
	return d.Current()
}

// Load replaces the puzzle, and forgets its history.
func (d *State) Load(p *model.Document) {
	d.run.CancelAll()
	ForgetLines(p.Boards)
	before := d.inView()
	d.chosen, d.Choices, d.layerIndex = nil, d.Choices+1, 0
	d.history, d.gesture, d.Notice, d.Reading, d.Index = history.New(p), nil, nil, nil, 0
	d.announce(ChangeEvent{Loaded: true, OtherKind: d.Kind() != before.kind, OtherBoard: true, Edited: true})
}

// ForgetLines is for boards that have just been read: the lines of a file mean nothing once it is being edited.
func ForgetLines(boards []*model.Board) {
	for _, board := range boards {
		if board.Line != 0 {
			board.Line = 0
		}
	}
}

// viewed is what the other parts were made for.
type viewed struct {
	kind    *model.Kind
	ruleSet *model.RuleSet
	board   model.Identity
}

func (d *State) inView() viewed {
	return viewed{d.Kind(), d.Current().Problem.RuleSet, d.Board().Identity()}
}

// alter makes a change to the history, which returns the board to show, and tells the other parts.
func (d *State) alter(change func() (index int)) {
	before, index, count := d.inView(), d.Index, len(d.Current().Boards)
	d.Index = change()
	if d.Index != index || len(d.Current().Boards) != count {
		d.chosen, d.Choices = nil, d.Choices+1
	}
	shift := ChangeEvent{OtherKind: d.Kind() != before.kind}
	shift.OtherBoard = shift.OtherKind || d.Index != index
	shift.Edited = shift.OtherBoard || d.inView() != before
	d.announce(shift)
}

func (d *State) announce(shift ChangeEvent) {
	d.ErrorMessage = ""
	d.OnChange(shift)
	d.run.Changed()
}

// Show brings another board into view.
func (d *State) Show(index int) {
	d.run.Enqueue(func() {
		if index >= 0 && index < len(d.Current().Boards) && index != d.Index {
			d.Finish()
			d.alter(func() int { return index })
		}
	})
}

// Notice is a message for the banner.
type Notice struct {
	Text    string
	Failure bool
	Choices []Choice
}

// Choice is a button beside a notice.
type Choice struct {
	Label  string
	Choose func()
}

// Fail shows an error about the file.
func (d *State) Fail(err error) { d.Notify(&Notice{Text: err.Error(), Failure: true}) }

// Notify shows a notice, or with nil dismisses it.
func (d *State) Notify(notice *Notice) {
	d.Notice = notice
	d.run.Changed()
}

// Refuse shows why an edit is not made.
func (d *State) Refuse(err error) {
	d.ErrorMessage = err.Error()
	d.run.Changed()
}
