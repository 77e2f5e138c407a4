package scene

import (
	"boardlab/model/cells"
	"boardlab/model/geom"
	"boardlab/model/i18n"
)

// Panels are a method's data structures, drawn beside the board. Every step of a sequence has as many of each sort,
// so that the board does not move.
type Panels struct {
	Counters []Counter
	Lists    []List
	Grid     *SecondGrid
	Chart    *Chart
	// Arrays are drawn beside the board, each at its own size.
	Arrays []Array
}

// Counter is a number with a name.
type Counter struct {
	Name  string
	Value int
	// Text, if set, is shown in place of the Value.
	Text string
	// Unset says that the variable has no value at this step.
	Unset bool
	// Piece, if any, is what it counts.
	Piece int
	Role  ColorRole
}

// NewVisitCounter returns the counter of a method's work.
func NewVisitCounter(cells int) Counter {
	return Counter{Name: i18n.T("cells looked at"), Value: cells}
}

// List is a queue, a set or the like. A long one holds only the items near those that matter.
type List struct {
	Name  string
	Items []Item
	// MoreBefore and MoreAfter say that items are left out.
	MoreBefore, MoreAfter bool
	// SharesRow, on the last list, has the counters beside it.
	SharesRow bool
	// Centre is the item that must be seen, however few fit.
	Centre int
}

// Item is one entry of a List: some text, a piece, or both.
type Item struct {
	// Group heads the items that share it, as the index of an array of sets does.
	Group string
	Text  string
	Piece int
	Role  ColorRole
	Gone  bool
	// Pointer names what points at the item.
	Pointer string
}

// SecondGrid is an array of the board's size.
type SecondGrid struct {
	Name string
	cells.CellFormat
	Content cells.Content
	Marks   []Mark
}

// Array is a program's array on empty cells. Its marks count from (1,1), whatever its rulers say.
type Array struct {
	Title       string
	Size        geom.Size
	RulerOffset geom.Cell
	LazyMarks   func(visible geom.Area, yield func(Mark) bool)
	Marks       []Mark
}

// Chart is some curves over the same values of x.
type Chart struct {
	Title, Across string
	X             []int
	Curves        []Curve
}

// Curve has a value for each of its chart's X.
type Curve struct {
	Name string
	Role ColorRole
	Y    []int
}
