// Package stepper shows a recorded program on its board: it chooses and aligns the arrays, and makes a scene of any step.
package stepper

import (
	"context"
	"slices"
	"strings"
	"sync"

	"boardlab/model"
	"boardlab/model/cells"
	"boardlab/model/geom"
	"boardlab/solve/trace/arrays"
	"boardlab/solve/trace/recording"
)

// Trace is a recording with all that is inferred from it. Its methods may be called concurrently.
type Trace struct {
	*recording.Recording
	Listing model.Listing
	// Tables lists the arrays, the most informative first.
	Tables []*Table

	board  *model.Board
	format cells.CellFormat
	shapes *model.Shapes
	// layers has the grids of the board's size, and sequences the first cells of each list and path.
	layers    []model.Layer
	sequences [][]geom.Cell
	isListed  map[geom.Cell]bool
	cellLists []cellList
	source    source
	// start is the last step of reading the input.
	start  int
	frames []frame
	pairs  []indexPair
	queues []queue
	// isConstant is indexed by variable. It is set for a scalar that was never seen to change after start.
	isConstant []bool
	// memoryMutex guards Memory.
	memoryMutex *sync.Mutex
}

// rawSize stands for the board's size where there is no board.
var rawSize = geom.Size{Rows: 64, Cols: 64}

// New analyses a recording of the program in listing, run on board.
func New(
	ctx context.Context, r *recording.Recording, listing model.Listing, board *model.Board, shapes *model.Shapes, format cells.CellFormat,
) (*Trace, error) {
	t := &Trace{Recording: r, Listing: listing, board: board, format: format, source: newSource(listing), memoryMutex: &sync.Mutex{}}
	t.shapes, t.layers = shapes, listBoardLayers(board, shapes)
	t.sequences = t.listCellSequences()
	size := rawSize
	if t.hasBoard() {
		size = board.Dimensions()
	}
	extracted, err := arrays.Extract(ctx, r, size)
	if err != nil {
		return nil, err
	}
	t.indexFrames()
	t.createTables(extracted)
	t.start = t.findEndOfInput(len(t.Steps))
	t.pairs = t.findIndexPairs()
	if pairs, moveStep := t.findCoordinatePairs(); pairs != nil {
		t.pairs, t.start = append(t.pairs, pairs...), t.findEndOfInput(moveStep)
	}
	t.cellLists = t.findCellLists()
	t.findConstants()
	t.queues = t.findQueues()
	return t, ctx.Err()
}

// MaxBoardCells is the area of the largest board on which arrays are drawn.
const MaxBoardCells = 250_000

// hasBoard reports whether the test has a board that an array could cover.
func (t *Trace) hasBoard() bool {
	size := t.board.Dimensions()
	return !t.board.IsRaw() && size.Rows <= MaxBoardCells/size.Cols
}

// GetLine returns the source line of a step, or 0 before the first.
func (t *Trace) GetLine(step int) int {
	if step < 0 {
		return 0
	}
	return int(t.getSite(step).Line)
}

func (t *Trace) getSite(step int) *recording.Site { return &t.Sites[t.Steps[step].Site] }

func (t *Trace) getLastStep() int { return len(t.Steps) - 1 }

// CountLines returns how often each line was executed.
func (t *Trace) CountLines() map[int]int {
	bySite, byLine := make([]int, len(t.Sites)), map[int]int{}
	for _, step := range t.Steps {
		bySite[step.Site]++
	}
	for i, site := range t.Sites {
		if !site.IsResumed && bySite[i] > 0 {
			byLine[int(site.Line)] += bySite[i]
		}
	}
	return byLine
}

// FindTable returns the array with a title, or nil. Letter case matters only where it tells two apart.
func (t *Trace) FindTable(title string) *Table {
	i := slices.IndexFunc(t.Tables, func(table *Table) bool { return table.Title == title })
	if i < 0 {
		i = slices.IndexFunc(t.Tables, func(table *Table) bool { return strings.EqualFold(table.Title, title) })
	}
	if i < 0 {
		return nil
	}
	return t.Tables[i]
}

// GetDefaultTable returns the array that is shown unless the user chooses, or nil.
func (t *Trace) GetDefaultTable() *Table {
	if len(t.Tables) == 0 || len(t.Tables[0].computed) == 0 {
		return nil
	}
	return t.Tables[0]
}

// findEndOfInput returns the last step that reads input before the default array is first computed or, without one, before end.
func (t *Trace) findEndOfInput(end int) int {
	if table := t.GetDefaultTable(); table != nil {
		end = int(table.Writes[table.computed[0]].Step)
	}
	if t.Fault != nil {
		end = min(end, t.Fault.Step)
	}
	start := end - 1
	for start >= 0 && !t.source.getLine(t.GetLine(start)).readsInput {
		start--
	}
	for _, table := range t.Tables {
		if table.isBoardCopy && table.inputEnd < end {
			start = max(start, table.inputEnd)
		}
	}
	return start
}
