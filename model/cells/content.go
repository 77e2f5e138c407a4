// Package cells defines the content of a board, independent of its storage: the interfaces, symbols and edit operations.
package cells

import (
	"fmt"
	"iter"

	"boardlab/model/geom"
)

// Content is what stands on a board: a dense grid, or sparse pairs. A piece is a number from 1, and 0 is an empty
// cell. An edit returns new content, and may be given only content of the same sort.
type Content interface {
	Dimensions() geom.Size
	Area() geom.Area
	Has(geom.Cell) bool
	At(geom.Cell) int
	// Pieces yields every occupied cell with its piece.
	Pieces() iter.Seq2[geom.Cell, int]
	// Used returns the smallest area that holds everything, or none.
	Used() geom.Area
	// Heavy reports whether an edit of the whole could take longer than a frame.
	Heavy() bool
	Equal(Content) bool

	Erase(iter.Seq[geom.Cell]) Content
	// Clear empties an area of all that belongs to it.
	Clear(geom.Area) Content
	// Swap exchanges two pieces in an area.
	Swap(area geom.Area, one, other int) Content
	// Reshape refuses a size past the limits.
	Reshape(geom.Reshape) (Content, error)
	// Extract returns an area as content of its own.
	Extract(geom.Area) Content
	// Paste lays a block with its top left at a cell, and Carry moves an area. Both grow down and right if they must.
	Paste(block Content, at geom.Cell) (Content, error)
	Carry(geom.Placement) (Content, error)

	// Patch returns what turns this content into another, holding only what differs.
	Patch(to Content) func(Content) Content
	// Cuts lists the ways, other than deleting rows and columns, in which a failing test can be made smaller.
	Cuts() []Cut
	// Finished returns the content as input text can say it, without what is only begun.
	Finished() Content
}

// Cut is a list of things on a board, any run of which can be dropped.
type Cut struct {
	Len     int
	Without func(from, to int) Content
}

// Paintable content can hold any piece on any cell.
type Paintable interface {
	// Paint passes over cells that are off the board.
	Paint(cells iter.Seq[geom.Cell], piece int) Content
	// Fill paints the region of equal cells around one.
	Fill(start geom.Cell, piece int) Content
}

// Assignable content can set many cells, each to its own piece, in one edit. The cells must be on the board.
type Assignable interface {
	Assign(pieces iter.Seq2[geom.Cell, int]) Content
}

// Paired content has two of each piece, placed one at a time.
type Paired interface {
	// Next returns the piece that Place puts on an empty cell.
	Next() int
	Place(geom.Cell) (Content, error)
	// MovePiece carries a piece to an empty cell.
	MovePiece(from, to geom.Cell) Content
	Partner(geom.Cell) (geom.Cell, bool)
	// Numbered returns the content with the pieces of an earlier version, which input text does not keep.
	Numbered(like Content) Content
}

// Recorder is content that holds a list of moves.
type Recorder interface {
	Recorded() []Move
	WithMoves([]Move) (Content, error)
}

// Foldable content is mostly empty, and so has a compact view.
type Foldable interface {
	// InUse yields the cells whose rows and columns must stay open.
	InUse() iter.Seq[geom.Cell]
}

// NamedPointHolder content has named positions, such as a start, which edits carry along.
type NamedPointHolder interface {
	Positions() []NamedPoint
	MoveNamedPoint(index int, to geom.Cell) Content
}

// NamedPoint is a named position.
type NamedPoint struct {
	Name string
	geom.Cell
}

// ListNamedPoints returns the positions of any content.
func ListNamedPoints(c Content) []NamedPoint {
	if pinned, has := c.(NamedPointHolder); has {
		return pinned.Positions()
	}
	return nil
}

// Supports reports whether content has one of the abilities above.
func Supports[Ability any](c Content) bool {
	_, able := c.(Ability)
	return able
}

// CellFormat is what a kind's boards are made of: its pieces, its sort of content, and how that is written.
type CellFormat interface {
	// New returns empty content, of a size that CheckSize has passed.
	New(geom.Size) Content
	CheckSize(geom.Size) error
	GetSymbol(number int) Symbol
	ParseSymbol(token string) (int, error)
	// Brushes lists the pieces of the palette.
	Brushes() []int

	// Keys lists the keys of a board's table that Read and Write use.
	Keys() []string
	Read(Table) Content
	Write(out []byte, c Content) []byte
	// ReadCells and WriteCells are for the clipboard.
	ReadCells(text []byte) (Content, error)
	WriteCells(Content) []byte
}

// Numeric is a CellFormat whose cells can hold any whole number, besides its brushes.
type Numeric interface {
	// Heat returns the Colour of a number's piece, without the cost of spelling it.
	Heat(piece int) int
}

// Table is a board's table in a puzzle file. It keeps the first fault, with its line.
type Table interface {
	// Number reads a key that must be there, from 1 up to a limit.
	Number(key string, maximum int) int
	// Require refuses a table without a key.
	Require(key string)
	// Scan gives a key's text to read, whose LineError counts from the first line of that text.
	Scan(key string, read func(text []byte) error)
}

// Move is a cell and the directions chosen there. A kind's Game says how many of them count.
type Move struct {
	At   geom.Cell
	Ways [2]geom.Direction
}

func (m Move) String() string { return fmt.Sprintf("%v %v %v", m.At, m.Ways[0], m.Ways[1]) }
