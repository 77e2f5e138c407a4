package model

import (
	"math"
	"slices"

	"boardlab/model/geom"
)

// GetMaxSize returns the maximum of each side. The two together may be more than a board can have.
func (l Limits) GetMaxSize() geom.Size { return geom.Size{Rows: l[RowsKey].Max, Cols: l[ColsKey].Max} }

// FitSize returns the sizes to generate in place of size, whose sides are each within allowed. That is size alone, unless
// the maximums of the two sides together are past the kind's limit and size has too many cells. Then they are the tallest,
// the widest and the most nearly square size that fit both in size and in the allowed area.
func (k *Kind) FitSize(size geom.Size, allowed Limits) []geom.Size {
	maxCells := allowed.Or(AreaKey, Range{Max: MaxGridCells}).Max
	if size.Rows*size.Cols <= maxCells || k.CheckSize(allowed.GetMaxSize()) == nil {
		return []geom.Size{size}
	}
	squareSide := int(math.Sqrt(float64(maxCells)))
	if k.Square {
		return []geom.Size{{Rows: squareSide, Cols: squareSide}}
	}
	minRows, minCols := allowed[RowsKey].Min, allowed[ColsKey].Min
	fitFromRows := func(rows int) geom.Size {
		rows = max(min(rows, size.Rows, maxCells/minCols), minRows)
		return geom.Size{Rows: rows, Cols: max(min(size.Cols, maxCells/rows), minCols)}
	}
	widestRows := maxCells / size.Cols
	return slices.Compact([]geom.Size{fitFromRows(size.Rows), fitFromRows(max(squareSide, widestRows)), fitFromRows(widestRows)})
}

// guideArea sets the area in guided, the limits that were guessed from like, if its sides together are past MaxGridCells.
// Boards of 1 × n and n × 1 show that each side can be n, and not that both can.
func (p *Problem) guideArea(guided Limits, like []*Board) {
	_, hasRows := p.Limits[RowsKey]
	_, hasCols := p.Limits[ColsKey]
	_, hasArea := guided[AreaKey]
	maxSize := guided.GetMaxSize()
	if p.Kind.HasBuiltInConstraints() || hasArea || hasRows && hasCols || p.Kind.CheckSize(maxSize) == nil {
		return
	}
	maxCells := max(maxSize.Rows*guided[ColsKey].Min, maxSize.Cols*guided[RowsKey].Min)
	for _, b := range like {
		maxCells = max(maxCells, b.Area().Rows()*b.Area().Cols())
	}
	guided[AreaKey] = Range{1, min(maxCells, MaxGridCells)}
}
