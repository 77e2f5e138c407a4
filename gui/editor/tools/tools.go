// Package tools is what the mouse and the keys do on the board: the tools, the cursor, the selection and the clipboard.
package tools

import (
	"slices"

	"boardlab/gui/editor/camera"
	"boardlab/gui/editor/document"
	"boardlab/gui/editor/work"
	"boardlab/model"
	"boardlab/model/cells"
	"boardlab/model/geom"
	"boardlab/model/i18n"
	"boardlab/model/scene"
	"boardlab/solve/load"
)

// Tool is what a press on the board does.
type Tool struct {
	Name i18n.Phrase
	Key  string
	// suits reports whether the tool is for a puzzle.
	suits func(*model.Document) bool
}

func always(*model.Document) bool { return true }

func needs[Ability any](p *model.Document) bool { return cells.Supports[Ability](p.Boards[0].Content) }

// has returns a Tool.suits for the problems whose boards have the shapes that match accepts.
func has(match func(*model.Shapes) bool) func(*model.Document) bool {
	return func(p *model.Document) bool { return match(p.Problem.Kind.GetEmptyShapes()) }
}

// paintsCells reports whether a drag can cover many cells: with a symbol or, on a board without a grid, with records.
func paintsCells(p *model.Document) bool {
	return needs[cells.Paintable](p) || has(func(s *model.Shapes) bool {
		return slices.ContainsFunc(s.ListRecordTypes(), func(recordType model.RecordType) bool { return isListedCell(s, recordType) })
	})(p)
}

func typesCells(p *model.Document) bool {
	return needs[cells.Paintable](p) || has(func(s *model.Shapes) bool { return len(s.Clues) > 0 })(p)
}

// The tools.
var (
	Brush     = &Tool{i18n.N("Brush"), "B", always}
	Eraser    = &Tool{i18n.N("Eraser"), "E", always}
	Fill      = &Tool{i18n.N("Fill"), "F", needs[cells.Paintable]}
	Line      = &Tool{i18n.N("Line"), "L", paintsCells}
	Rectangle = &Tool{i18n.N("Rectangle"), "R", paintsCells}
	Pick      = &Tool{i18n.N("Pick the brush from a cell"), "I", needs[cells.Paintable]}
	Type      = &Tool{i18n.N("Type the cells"), "F4", typesCells}
	Select    = &Tool{i18n.N("Select"), "S", always}
	Record    = &Tool{i18n.N("Record a move"), "M", func(p *model.Document) bool { return needs[cells.Recorder](p) && p.Problem.RuleSet.Game != nil }}
	Why       = &Tool{i18n.N("Why not? Point at a piece"), "W", func(p *model.Document) bool { return p.Problem.RuleSet.Why != nil }}

	// Figure is only for boards with a grid. On any other, it is what the Brush does.
	Figure = &Tool{i18n.N("Draw the records of a list"), "M", has(func(s *model.Shapes) bool { return s.HasGrid() && len(s.Lists) > 0 })}
	Path   = &Tool{i18n.N("Draw the moves"), "P", has(func(s *model.Shapes) bool { return len(s.Paths) > 0 })}

	// Stamp is not in All: it shares a toolbar button with the fills and the mirror modes.
	Stamp = &Tool{Name: i18n.N("Stamp the selection"), suits: needs[cells.Assignable]}

	All = []*Tool{Brush, Eraser, Fill, Line, Rectangle, Type, Pick, Select, Figure, Path, Record, Why}

	Point = &Tool{i18n.N("Point"), "V", always}
	Guess = &Tool{i18n.N("Guess"), "U", always}
	Pen   = &Tool{i18n.N("Pen"), "D", always}
	Ring  = &Tool{i18n.N("Ring"), "Q", always}
	Arrow = &Tool{i18n.N("Arrow"), "A", always}
	Label = &Tool{i18n.N("Label"), "N", always}

	// Markers draw over the board, and leave its pieces alone.
	Markers = []*Tool{Pen, Ring, Arrow, Label}
)

// Edits reports whether a tool changes the pieces.
func (t *Tool) Edits() bool { return t != Why && t != Point && t != Guess && !t.Draws() }

func (t *Tool) paints() bool { return t == Brush || t == Fill || t == Line || t == Rectangle }

// Draws reports whether it is one of the Markers.
func (t *Tool) Draws() bool { return slices.Contains(Markers, t) }

// Tools belongs to the UI thread.
type Tools struct {
	Tool  *Tool
	Brush int
	// Hover is none while the mouse is off the board.
	Cursor, Hover geom.Cell
	ShowCursor    bool
	Selection     geom.Area
	// Exact is where in its cell the mouse is.
	Exact geom.Point
	// Pointed is the cell that the teacher has pointed at, and Guessed those that the class has marked.
	Pointed geom.Cell
	Guessed []geom.Cell
	// Resting is the tool that the others give way to.
	Resting *Tool
	// OnLabel asks for the text of a label.
	OnLabel func(at geom.Point)
	// labelAt waits for the release, which would take the keys from a dialog that was already open.
	labelAt *geom.Point
	// OnUse is called when a tool is chosen.
	OnUse func(*Tool)
	// Player returns what takes the moves while a game is on, and otherwise nil.
	Player func() func(cells.Move)
	// OnPuzzle is given pasted text that is a puzzle of another kind.
	OnPuzzle func(load.Opened)

	run    *work.Runner
	doc    *document.State
	camera *camera.Camera
	stroke stroke
	picker picker
	typing typing
	// token is the brush's, which it keeps when the pieces are described again.
	token  string
	lifted *lifted
	// anchor is the corner of the selection that Shift and the arrows leave in place.
	anchor geom.Cell
	mirror Mirror
	// stamp is the block that the Stamp tool paints, or nil.
	stamp        cells.Content
	stampPreview stampPreview
	records      recordState
	// pathIndex is that of the path that the Path tool draws.
	pathIndex int
	clue      clueState
}

// New returns the tools for a document, with the brush in hand.
func New(run *work.Runner, doc *document.State, c *camera.Camera) *Tools {
	return &Tools{
		run: run, doc: doc, camera: c, Tool: Brush, Resting: Brush, OnLabel: func(geom.Point) {}, Brush: 1, Cursor: geom.TopLeft, ShowCursor: true,
		OnUse: func(*Tool) {}, Player: func() func(cells.Move) { return nil }, OnPuzzle: func(load.Opened) {},
	}
}

// Follow keeps up with the document.
func (t *Tools) Follow(shift document.ChangeEvent) {
	if shift.Loaded && shift.OtherKind {
		t.token = ""
	}
	if shift.OtherKind {
		t.Brush, t.stamp, t.records, t.pathIndex = t.firstBrush(), nil, recordState{}, 0
	}
	if shift.Loaded || shift.OtherKind {
		t.Tool, t.Hover, t.ShowCursor, t.lifted = t.Resting, geom.Cell{}, t.Resting == Brush, nil
	}
	if shift.Loaded {
		t.mirror = MirrorOff
	}
	if shift.OtherBoard {
		t.Selection, t.Cursor, t.Pointed = geom.Area{}, geom.TopLeft, geom.Cell{}
		t.records.chosen, t.clue = model.RecordID{}, clueState{}
		if t.Resting == Point || t.Tool == Guess {
			t.Tool = t.Resting
		}
	}
	if board := t.doc.GetLayerBoard(); shift.Edited || shift.OtherLayer {
		t.Cursor, t.picker, t.Guessed = board.Area().Clamp(t.Cursor), picker{}, nil
		if !board.Has(t.Selection.Max) {
			t.Selection = geom.Area{}
		}
	}
}

func (t *Tools) firstBrush() int {
	kind := t.doc.Kind()
	if piece, err := kind.ParseSymbol(t.token); err == nil {
		return piece
	} else if len(kind.Brushes()) != 1 {
		return 1
	}
	number := "1"
	if kind.GetSymbol(0).Token == number { // any number but the background will do
		number = "2"
	}
	piece, _ := kind.ParseSymbol(number)
	return piece
}

// Offers reports whether a tool is for this puzzle.
func (t *Tools) Offers(tool *Tool) bool { return tool.suits(t.doc.Current()) }

// Use chooses a tool. Choosing one again that leaves the pieces alone puts it down, and choosing Path again goes to the next path.
func (t *Tools) Use(tool *Tool) {
	t.doc.Finish()
	if paths := t.doc.GetShapes().Paths; tool == Path && t.Tool == Path && len(paths) > 0 {
		t.pathIndex = (t.pathIndex + 1) % len(paths)
	}
	if tool == t.Tool && !tool.Edits() {
		tool = t.Resting
	}
	t.Tool, t.picker, t.Pointed = tool, picker{}, geom.Cell{}
	t.ShowCursor, t.typing, t.clue = t.ShowCursor || tool == Type, typing{}, clueState{}
	if tool == Stamp {
		t.captureStamp()
	}
	t.OnUse(tool)
	t.run.Changed()
}

// UseBrush chooses what to paint, and a tool that paints.
func (t *Tools) UseBrush(piece int) {
	t.Brush, t.token = piece, t.doc.Kind().GetSymbol(piece).Token
	if !t.Tool.paints() {
		t.Use(Brush)
	}
	t.run.Changed()
}

// Marks shows the selection, the cursor, and the move being picked.
func (t *Tools) Marks() []scene.Mark {
	marks := slices.Concat(t.pickerMarks(), t.classMarks(), t.listMirrorMarks(), t.listStampMarks())
	if area := t.Selection; !area.None() {
		marks = append(marks,
			scene.Mark{Shape: scene.Tint, Role: scene.Focus, From: area.Min, To: area.Max},
			scene.Mark{Shape: scene.Frame, Role: scene.Focus, From: area.Min, To: area.Max})
	}
	if !t.Hover.None() && !t.Tool.Draws() {
		marks = append(marks, scene.MarkAt(scene.Band, scene.Focus, t.Hover))
	}
	if t.ShowCursor && t.GetChosenClue().Line == 0 {
		marks = append(marks, scene.MarkAt(scene.Cursor, scene.Focus, t.Cursor))
	}
	return marks
}
