package model

import (
	"slices"

	"boardlab/model/cells"
	"boardlab/model/geom"
)

// Reshape returns the values with the figures in their lists moved as reshape moves the cells of the board. The number
// of records does not change. It returns v itself if no figure moves.
func (v Values) Reshape(reshape geom.Reshape) Values {
	move := func(kind FigureKind, from, to geom.Cell) (geom.Cell, geom.Cell, bool) {
		newFrom, newTo := reshape.MapToNearest(from), reshape.MapToNearest(to)
		if kind != RectangleFigure {
			return newFrom, newTo, true
		}
		// A rectangle that loses its last line ends before the deleted lines, and not after them.
		if _, kept := reshape.Rows.Map(to.Row); !kept {
			newTo.Row = max(newFrom.Row, reshape.Rows.From-1)
		}
		if _, kept := reshape.Cols.Map(to.Col); !kept {
			newTo.Col = max(newFrom.Col, reshape.Cols.From-1)
		}
		return newFrom, newTo, true
	}
	result := v
	for i, value := range v {
		if value.Records == nil {
			continue
		}
		if reshaped := value.Records.MapFigures(move); reshaped != value.Records {
			result = slices.Clone(result)
			result[i].Records = reshaped
		}
	}
	return result
}

// HasPointDeletedBy reports whether reshape deletes a cell that a point or the end of an arrow in one of the lists is on.
func (v Values) HasPointDeletedBy(reshape geom.Reshape) bool {
	for _, value := range v {
		if value.Records == nil {
			continue
		}
		for _, figure := range ListFigures(value.Records.fields) {
			for i := 0; i < value.Records.length && figure.Kind != RectangleFigure; i++ {
				if from, to, found := value.Records.GetEnds(i, &figure); found && (reshape.Deletes(from) || reshape.Deletes(to)) {
					return true
				}
			}
		}
	}
	return false
}

// IsSlowToReshape reports whether the lists and layers are so large that reshaping them could take longer than a frame.
func (v Values) IsSlowToReshape() bool {
	const maxRecordsPerFrame, maxLayersPerFrame = 30_000, 8
	recordCount := 0
	for _, value := range v {
		if value.Records != nil {
			recordCount += value.Records.length
		}
		if len(value.Layers) > maxLayersPerFrame || slices.ContainsFunc(value.Layers, cells.Content.Heavy) {
			return true
		}
	}
	return recordCount > maxRecordsPerFrame
}

// ReshapeBoard returns board with reshape applied to its content, its values and its drawings.
func (k *Kind) ReshapeBoard(board *Board, reshape geom.Reshape) (*Board, error) {
	content, err := board.Content.Reshape(reshape)
	if err != nil {
		return nil, err
	}
	return k.FinishReshape(board, content, reshape), nil
}

// FinishReshape is ReshapeBoard where content is already the result of reshaping the board's.
func (k *Kind) FinishReshape(board *Board, content cells.Content, reshape geom.Reshape) *Board {
	reshaped := board.WithContent(content)
	reshaped.Drawings = board.Drawings.Reshaped(reshape)
	if k.Geometry != nil {
		reshaped.Values = k.Geometry.ReshapeValues(board, reshape)
	}
	return k.Conform(reshaped)
}
