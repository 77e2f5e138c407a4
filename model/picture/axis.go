package picture

import (
	"iter"
	"math"
	"slices"
	"sort"

	"boardlab/model"
	"boardlab/model/cells"
	"boardlab/model/geom"
	"boardlab/model/sparse"
)

// gapWidth is the room, in cells, that a folded run of empty lines takes.
const gapWidth = 0.4

// Axis places a board's rows, or its columns, in slots measured in cells. Plainly each line has a slot of its own;
// in the compact view a run of empty lines shares one thin slot.
type Axis struct {
	lines  int
	slots  []int32   // by line, from 0; nil past model.MaxSparseSide lines, where firsts is searched
	firsts []int     // by slot, with one more at the end
	edges  []float64 // likewise
}

// Layout is both axes of a board, and what lies on it besides its content.
type Layout struct {
	Rows, Cols Axis
	// Shapes, if set, is drawn with every scene. LayerIndex is that of the layer that the scenes show.
	Shapes     *model.Shapes
	LayerIndex int
	dots       *dotCache
}

// maxUnfoldedBlankSide is the longest side of a board without a grid that can be shown outside the compact view.
const maxUnfoldedBlankSide = 1000

// IsAlwaysCompact reports whether content is too large to be shown outside the compact view.
func IsAlwaysCompact(content cells.Content) bool {
	blank, isBlank := content.(*sparse.Blank)
	return isBlank && max(blank.Rows, blank.Cols) > maxUnfoldedBlankSide
}

// NewLayout lays content out, folding its empty rows and columns if compact is set and it has a compact view.
func NewLayout(content cells.Content, compact bool) Layout {
	return newLayout(content, &model.Shapes{}, compact, nil)
}

// NewBoardLayout is NewLayout for one layer of a board, with the board's shapes. The lines of openCells are not folded.
func NewBoardLayout(kind *model.Kind, board *model.Board, layerIndex int, compact bool, openCells ...geom.Cell) Layout {
	shapes, content := kind.GetShapes(board), board.Content
	if layerIndex > 0 {
		content = shapes.Layers[layerIndex].Content
	}
	layout := newLayout(content, shapes, compact, openCells)
	layout.Shapes, layout.LayerIndex, layout.dots = shapes, layerIndex, &dotCache{figures: map[model.Figure]cachedDots{}}
	return layout
}

func newLayout(content cells.Content, shapes *model.Shapes, compact bool, openCells []geom.Cell) Layout {
	size := content.Dimensions()
	foldable, folds := content.(cells.Foldable)
	if !folds || !compact && !IsAlwaysCompact(content) {
		return NewPlainLayout(size)
	}
	rows, cols := newLineSet(size.Rows), newLineSet(size.Cols)
	for _, inUse := range []iter.Seq[geom.Cell]{foldable.InUse(), iterateShapeCells(shapes, size), slices.Values(openCells)} {
		for cell := range inUse {
			rows.add(cell.Row)
			cols.add(cell.Col)
		}
	}
	return Layout{Rows: rows.fold(), Cols: cols.fold()}
}

// NewPlainLayout lays out a board of some size with nothing folded.
func NewPlainLayout(size geom.Size) Layout {
	return Layout{Rows: Axis{lines: size.Rows}, Cols: Axis{lines: size.Cols}}
}

// lineSet is the lines in use along an axis: a flag for each line or, past model.MaxSparseSide lines, a list.
type lineSet struct {
	lineCount int
	isUsed    []bool
	used      []int
}

func newLineSet(lineCount int) *lineSet {
	if lineCount > model.MaxSparseSide {
		return &lineSet{lineCount: lineCount}
	}
	return &lineSet{lineCount: lineCount, isUsed: make([]bool, lineCount)}
}

func (s *lineSet) add(line int) {
	if s.isUsed != nil {
		s.isUsed[line-1] = true
	} else {
		s.used = append(s.used, line)
	}
}

func (s *lineSet) fold() Axis {
	slices.Sort(s.used)
	for i, isUsed := range s.isUsed {
		if isUsed {
			s.used = append(s.used, i+1)
		}
	}
	maxSlotCount := 2*len(s.used) + 2
	a, next := Axis{lines: s.lineCount, firsts: make([]int, 0, maxSlotCount), edges: make([]float64, 1, maxSlotCount)}, 1
	if s.isUsed != nil {
		a.slots = make([]int32, s.lineCount)
	}
	addSlot := func(last int) { // for the lines from next to last, if there are any
		if last < next {
			return
		}
		for line := next; line <= last && a.slots != nil; line++ {
			a.slots[line-1] = int32(len(a.firsts))
		}
		width := 1.0
		if last > next {
			width = gapWidth
		}
		a.firsts, a.edges, next = append(a.firsts, next), append(a.edges, a.edges[len(a.edges)-1]+width), last+1
	}
	for _, line := range s.used {
		addSlot(line - 1)
		addSlot(line)
	}
	addSlot(s.lineCount)
	a.firsts = append(a.firsts, s.lineCount+1)
	return a
}

// Size returns the whole board's width and height, in cells.
func (l Layout) Size() Point {
	return l.Extent(geom.Area{Min: geom.Cell{Row: 1, Col: 1}, Max: l.last()}).Max
}

func (l Layout) last() geom.Cell { return geom.Cell{Row: l.Rows.lines, Col: l.Cols.lines} }

// Extent returns where an area lies, in cells from the board's top left.
func (l *Layout) Extent(area geom.Area) Box {
	return Box{
		Point{l.Cols.edge(l.Cols.slot(area.Min.Col)), l.Rows.edge(l.Rows.slot(area.Min.Row))},
		Point{l.Cols.edge(l.Cols.slot(area.Max.Col) + 1), l.Rows.edge(l.Rows.slot(area.Max.Row) + 1)},
	}
}

// CellAt returns the cell at a place measured in cells, which may be off the board.
func (l *Layout) CellAt(p Point) geom.Cell {
	return geom.Cell{Row: l.Rows.lineAt(p.Y), Col: l.Cols.lineAt(p.X)}
}

// Beside returns the cell in the next slot, so that the cursor crosses a fold in one step.
func (l *Layout) Beside(cell geom.Cell, way geom.Direction) geom.Cell {
	step := way.Step()
	if way.Across() {
		return geom.Cell{Row: cell.Row, Col: l.Cols.first(l.Cols.slot(cell.Col) + step.Col)}
	}
	return geom.Cell{Row: l.Rows.first(l.Rows.slot(cell.Row) + step.Row), Col: cell.Col}
}

// HasFoldIn reports whether a row or a column of area is folded away.
func (l *Layout) HasFoldIn(area geom.Area) bool {
	return l.Rows.hasFoldIn(area.Min.Row, area.Max.Row) || l.Cols.hasFoldIn(area.Min.Col, area.Max.Col)
}

func (a *Axis) hasFoldIn(firstLine, lastLine int) bool {
	firstSlot, lastSlot := a.slot(firstLine), a.slot(lastLine)
	return a.first(lastSlot+1)-a.first(firstSlot) != lastSlot+1-firstSlot
}

func (a *Axis) folded() bool { return a.firsts != nil }

// Past either end of a folded axis, slots are whole cells again.
func (a *Axis) slot(line int) int {
	switch {
	case !a.folded() || line < 1:
		return line - 1
	case line > a.lines:
		return len(a.firsts) - 2 + line - a.lines
	case a.slots == nil:
		return sort.SearchInts(a.firsts, line+1) - 1
	}
	return int(a.slots[line-1])
}

func (a *Axis) edge(slot int) float64 {
	if !a.folded() || slot < 0 {
		return float64(slot)
	}
	known := min(slot, len(a.edges)-1)
	return a.edges[known] + float64(slot-known)
}

func (a *Axis) first(slot int) int {
	if !a.folded() || slot < 0 {
		return slot + 1
	}
	known := min(slot, len(a.firsts)-1)
	return a.firsts[known] + slot - known
}

func (a *Axis) isGap(slot int) bool { return a.first(slot+1)-a.first(slot) > 1 }

func (a *Axis) middle(line int) float64 {
	if !a.folded() {
		return float64(line) - 0.5
	}
	slot := a.slot(line)
	return (a.edge(slot) + a.edge(slot+1)) / 2
}

func (a *Axis) lineAt(at float64) int {
	if !a.folded() || at < 0 {
		return int(math.Floor(at)) + 1
	}
	last := len(a.edges) - 1
	if at >= a.edges[last] {
		return a.lines + 1 + int(at-a.edges[last])
	}
	slot := sort.Search(last, func(i int) bool { return a.edges[i+1] > at })
	share := (at - a.edges[slot]) / (a.edges[slot+1] - a.edges[slot])
	return a.firsts[slot] + int(share*float64(a.firsts[slot+1]-a.firsts[slot]))
}
