package stepper

import (
	"slices"
	"sort"

	"boardlab/model"
	"boardlab/model/geom"
	"boardlab/model/sparse"
	"boardlab/solve/trace/arrays"
)

// listBoardLayers returns the grids of the board's size, which an array on the board can be about. There is always one.
func listBoardLayers(board *model.Board, shapes *model.Shapes) []model.Layer {
	layers := slices.DeleteFunc(slices.Clone(shapes.Layers), func(layer model.Layer) bool { return layer.HasOwnSize && layer.Param != nil })
	if len(layers) == 0 {
		return []model.Layer{{Content: board.Content}}
	}
	return layers
}

// getPiece returns the piece in a cell of a layer. On a board without a grid, it is 1 for a listed cell.
func (t *Trace) getPiece(layerIndex int, cell geom.Cell) int {
	if !t.hasGrid() && t.isListed[cell] {
		return 1
	}
	return t.layers[layerIndex].Content.At(cell)
}

func (t *Trace) hasGrid() bool {
	_, isBlank := t.board.Content.(*sparse.Blank)
	return !isBlank
}

// stackLayers returns alignment with the third subscript mapped to the board's layers, if the writes of table stay within them.
// preferredBase is the subscript of the first layer where they do so from both 0 and 1.
func (t *Trace) stackLayers(table *Table, alignment Alignment, preferredBase int) Alignment {
	if table.Rank < arrays.MaxRank || len(t.layers) < 2 {
		return alignment
	}
	for _, base := range []int{preferredBase, 1 - preferredBase} {
		isOutside := func(write int32) bool {
			layerIndex := int(alignment.getLayer(table.Indices[table.Writes[write].Element])) - base
			return layerIndex < 0 || layerIndex >= len(t.layers)
		}
		if !slices.ContainsFunc(table.computed, isOutside) {
			alignment.isStacked, alignment.layerBase = true, base
			break
		}
	}
	return alignment
}

// findBoardLayer returns the index in layers of the one that a pane's array is about after step: that of its third subscript, or the
// one that it is a copy of, or the first of those whose copies were read for its nearest write.
func (t *Trace) findBoardLayer(p pane, step int) int {
	switch {
	case p.table == nil || len(t.layers) < 2:
		return 0
	case p.alignment.isStacked:
		return p.alignment.getLayerIndex(p.findLayer(step), len(t.layers))
	case p.table.isBoardCopy:
		return p.table.layerIndex
	}
	computed := p.table.computed
	last := max(sort.Search(len(computed), func(i int) bool { return int(p.table.Writes[computed[i]].Step) > step })-1, 0)
	for _, i := range []int{last, last + 1, last - 1} {
		layerIndex := len(t.layers)
		for _, table := range t.Tables {
			isCopy := table.isBoardCopy && !table.Variable.IsParameter // a parameter can be each grid in turn
			if i >= 0 && i < len(computed) && isCopy && table.listRecentReads(int(p.table.Writes[computed[i]].Step)) != nil {
				layerIndex = min(layerIndex, table.layerIndex)
			}
		}
		if layerIndex < len(t.layers) {
			return layerIndex
		}
	}
	return 0
}

// listRecentReads returns the reads of the last step, up to a few before step, that read the table.
func (table *Table) listRecentReads(step int) []arrays.Read {
	const lookBackSteps = 8
	for earlier := step; earlier >= step-lookBackSteps; earlier-- {
		if reads := table.ListReads(earlier); len(reads) > 0 {
			return reads
		}
	}
	return nil
}
