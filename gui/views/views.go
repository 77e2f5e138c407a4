// Package views defines what the window's views share. Each view is a subpackage with a View type, whose state persists
// while the window's content is rebuilt.
package views

import (
	"fyne.io/fyne/v2"

	"boardlab/gui/dialogs"
	"boardlab/gui/widgets"
	"boardlab/model/cells"
)

// ID identifies a view that fills the window.
type ID int

// The views. The lesson editor is a tab of Board.
const (
	Board ID = iota
	Problem
	Solutions
	Tests
	Start
)

// Shell is the part of the window that views use.
type Shell interface {
	// ShowView switches to a view, and ends any game or presentation if that is a change.
	ShowView(ID)
	// RequestRedraw repaints the board and requests an update.
	RequestRedraw()
	// NewViewBar returns the header of a view other than Board, including the banner.
	NewViewBar(title string, buttons ...fyne.CanvasObject) fyne.CanvasObject
	NewBanner() fyne.CanvasObject
	NewStatusLine() fyne.CanvasObject
	// NewJobProgress returns a progress bar that is visible while slow work runs.
	NewJobProgress() fyne.CanvasObject
	// NewBoardMenu returns the context menu for the selected boards.
	NewBoardMenu() *fyne.Menu
	// ShowMenu opens the submenu of parent below anchor.
	ShowMenu(parent *widgets.Action, anchor fyne.CanvasObject)
}

// Context gives a view access to its window.
type Context struct {
	*widgets.Host
	Shell   Shell
	Dialogs *dialogs.Controller
	// Actions is replaced before each rebuild.
	Actions *Actions
}

// IsEditing reports whether no game is being played.
func (c *Context) IsEditing() bool { return !c.Editor.Game.On() }

// BoardSupports reports whether the current board's content implements the interface Capability.
func (c *Context) BoardSupports[Capability any]() bool {
	return cells.Supports[Capability](c.Editor.Doc.Board().Content)
}

// Actions are the entries of the window's action table for which views have buttons.
type Actions struct {
	Tools, Brushes, Markers []*widgets.Action
	// PaintMenu has the stamp, the fills and the mirror modes. It is nil if the board supports none of them.
	PaintMenu *widgets.Action

	// These are nil unless the board can have several layers.
	PreviousLayer, NextLayer, InsertLayer, DeleteLayer *widgets.Action
	// These are nil unless it has a list with figures.
	ShiftRecordEarlier, ShiftRecordLater, DuplicateRecord, DeleteRecord *widgets.Action

	Undo, Redo, Export, CopyOutput                                        *widgets.Action
	AddBoard, DuplicateBoard, DeleteBoard, MoveBoardUp, MoveBoardDown     *widgets.Action
	ShiftMoveEarlier, ShiftMoveLater, DeleteMove                          *widgets.Action
	FirstStep, PreviousStep, ToggleAutoplay, NextStep, SkipStep, LastStep *widgets.Action
	Edit, TogglePlay, ShowHint, RestartGame, KeepGame                     *widgets.Action
	ArrangeArrays, Bookmark, Predict                                      *widgets.Action
	Guess, ClearDrawings, NextCodeStyle                                   *widgets.Action
	FitBoard, ToggleCompact, ToggleAnswer, TogglePresentation             *widgets.Action
	GenerateBoards, StrengthenTests, RunMutants                           *widgets.Action
	ExpandBoard, RegenerateBoards                                         *widgets.Action
	ToggleProblemView, ShowSolutionsView                                  *widgets.Action
}
