package custom

import (
	"fmt"
	"slices"

	"boardlab/model"
	"boardlab/model/cells"
	"boardlab/model/geom"
	"boardlab/model/i18n"
	"boardlab/model/sparse"
)

// blankFormat is the cells.CellFormat of a problem whose input has no grid.
type blankFormat struct {
	*pieces
	pointNames []string
}

func (f blankFormat) New(size geom.Size) cells.Content { return sparse.NewBlank(size, f.pointNames) }

func (blankFormat) CheckSize(size geom.Size) error { return size.CheckSides(model.MaxBlankSide) }

// Brushes is empty, since no cell holds a symbol.
func (blankFormat) Brushes() []int { return nil }

func (f blankFormat) Keys() []string {
	return slices.Concat([]string{model.RowsKey, model.ColsKey}, f.pointNames)
}

func (f blankFormat) Read(table cells.Table) cells.Content {
	size := geom.Size{Rows: table.Number(model.RowsKey, model.MaxBlankSide), Cols: table.Number(model.ColsKey, model.MaxBlankSide)}
	if f.CheckSize(size) != nil { // the table has the error
		return nil
	}
	return readNamedPoints(table, f.New(size), f.pointNames)
}

func (blankFormat) Write(out []byte, content cells.Content) []byte {
	size := content.Dimensions()
	return appendNamedPoints(fmt.Appendf(out, "%s = %d\n%s = %d\n", model.RowsKey, size.Rows, model.ColsKey, size.Cols), content)
}

func (blankFormat) ReadCells([]byte) (cells.Content, error) {
	return nil, model.AtLine(1, i18n.Errorf("this problem has no grid to put cells in"))
}

func (blankFormat) WriteCells(cells.Content) []byte { return nil }
