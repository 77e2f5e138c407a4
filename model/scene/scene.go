// Package scene describes what is drawn: a board with its overlay and panels, and sequences of those.
package scene

import (
	"strings"

	"boardlab/model/cells"
	"boardlab/model/geom"
)

// Scene is a board at one moment with what to look at, and why. The screen and every export draw scenes.
type Scene struct {
	Content cells.Content
	// Faded marks what is gone, or about to go. It has an entry for each cell of a grid, or each pair, or is nil.
	Faded []bool
	// Marks are always drawn. LazyMarks can be long: it is drawn only where it is legible, and may leave out marks that
	// are not visible.
	Marks     []Mark
	LazyMarks func(visible geom.Area, yield func(Mark) bool)
	Motions   []Motion
	Message   string
	// Answer is set if Message asks for a value.
	Answer string
	// Reasons go on from Message, a line each.
	Reasons []string
	// CodeLine is the line of pseudocode at work, from 1, and Looked how many cells the method has looked at so far.
	CodeLine, VisitCount int
	Panels
	// Title names the array that is drawn on the board.
	Title string
	// RulerOffset is added to the numbers on the rulers, which otherwise count from 1.
	RulerOffset geom.Cell
	// Sides, if set, are two methods at work on the board. The scene's own content and marks are the first one's.
	Sides []Side
	// Drawings are the teacher's.
	Drawings Drawings
}

// Side is one of two methods that are shown together.
type Side struct {
	Name string
	Role ColorRole
	Scene
}

// HasPanels reports whether there is more to the scene than its board.
func (s Scene) HasPanels() bool {
	return s.Sides != nil || s.Grid != nil || s.Title != "" || s.Counters != nil || len(s.Lists)+len(s.Arrays) > 0
}

// Focus returns the area that the scene's marks point at.
func (s Scene) Focus() geom.Area {
	var area geom.Area
	for _, mark := range s.Marks {
		if mark.Shape != Band && mark.Shape != Lane {
			area = area.With(mark.From).With(mark.To)
		}
	}
	return area
}

// Mark is one piece of an overlay. A mark on a single cell has the same From and To.
type Mark struct {
	Shape    Shape
	Role     ColorRole
	From, To geom.Cell
	Label    string
	Number   int // shown in place of Label, so that a long list of marks formats nothing
	Piece    int // whose colour the role Own is
}

// MarkAt returns a mark on one cell.
func MarkAt(shape Shape, role ColorRole, cell geom.Cell) Mark {
	return Mark{Shape: shape, Role: role, From: cell, To: cell}
}

// TagAt returns a label in a cell's corner.
func TagAt(cell geom.Cell, role ColorRole, label string) Mark {
	return Mark{Shape: Tag, Role: role, From: cell, To: cell, Label: label}
}

// Shape is the form of a mark. Meanings differ in shape, so that a greyscale print still reads.
type Shape uint8

// The shapes, in the order they are drawn.
const (
	CellFill Shape = iota // a colour for a cell: Piece is its place in the palette, or TrueColour with red, green and blue
	Lane                  // a strip under the line of cells that is being scanned
	Band                  // a tint under a line of cells
	Sight                 // an arrow
	Blocked               // a dashed line
	Tint                  // a tint over a rectangle of cells
	Cover                 // a Label in place of the cell's piece
	Link                  // a thin arrow, over the pieces
	Trail                 // a stretch of a path
	Note                  // a Label written in a cell
	Element               // an array's element: a large Label, on a shade from 0 to MaxShade in Piece; Focus if just written
	Frontier              // the cell is in a queue, a stack or a heap; Focus if it is the next to leave
	Source                // an arrow from a cell that was read to the cell that was computed from it
	Frame                 // an outline around a rectangle of cells
	Loop                  // an outline around a line of cells in any direction
	Spot                  // the cell that a move is made from, with its number
	Cross                 // in a cell's corner: this is in the way, or wrong
	Tick                  // in a cell's corner: this is right
	Tag                   // a number or label in a cell's corner
	Flag                  // the name of a variable that points at From, or where To differs just past it towards To
	Cursor                // brackets at a cell's corners
)

// TrueColour marks the Piece of a CellFill as 0xRRGGBB.
const TrueColour = 1 << 24

// MaxShade is the Piece of an Element that has the array's largest value.
const MaxShade = 255

// ColorRole is the colour of a mark.
type ColorRole uint8

// The color roles.
const (
	Plain ColorRole = iota
	Focus
	Good
	Bad
	Own
)

// Motion animates the way into a scene: a piece slides between two cells, or fades away if To is none.
type Motion struct {
	From, To geom.Cell
	Piece    int
}

// MaxMotions is the most pieces worth animating at once.
const MaxMotions = 2000

// FormatMessage returns the sentence, and under it each reason.
func (s Scene) FormatMessage() string {
	return strings.Join(append([]string{s.Message}, s.Reasons...), "\n")
}
