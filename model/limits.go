package model

import (
	"boardlab/model/geom"
	"boardlab/model/i18n"
)

// The limits, set well above the judges' own.
const (
	// MaxGridCells bounds rows × columns of a grid. It is also the only bound on each side.
	MaxGridCells = MaxGridSide * MaxGridSide
	// MaxGridSide is the side of the largest square grid.
	MaxGridSide   = 4096
	MaxSparseSide = 1_000_000
	// MaxBlankSide bounds each side of a board that has no grid, and MaxLayers the grids of one that has.
	MaxBlankSide = 2_000_000_000
	MaxLayers    = 10_000
	MaxPairs     = 1_000_000
	MaxMoves     = 1_000_000
	MaxBoards    = 100_000
	MaxSubtasks  = 1000
	MaxFileBytes = 256 << 20
	// MaxLooked bounds the cells that a brute force really walks in order to be stepped.
	MaxLooked = 200_000_000
	// MaxNumber bounds a board's values, a colour and the cell of an off-board move.
	MaxNumber = 1_000_000_000
	// MaxValue bounds a number in an input that a file describes.
	MaxValue = 2_000_000_000_000_000_000
)

// CheckGridSize refuses a size with no cells or with more than MaxGridCells.
func CheckGridSize(size geom.Size) error {
	if size.Rows < 1 || size.Cols < 1 {
		return i18n.Errorf("a board needs at least one row and one column")
	}
	if size.Rows > MaxGridCells/size.Cols { // the product could overflow
		return i18n.Errorf("%d × %d is past the limit of %d cells (%d × %d)", size.Rows, size.Cols, MaxGridCells, MaxGridSide, MaxGridSide)
	}
	return nil
}

// CheckBoardCount refuses more boards than a file may hold.
func CheckBoardCount(boards int) error {
	if boards > MaxBoards {
		return i18n.Errorf("more boards than the limit of %d", MaxBoards)
	}
	return nil
}

// CheckFileSize refuses more bytes than a file may hold.
func CheckFileSize(bytes int64) error {
	if bytes > MaxFileBytes {
		return i18n.Errorf("larger than the limit of %d MB", MaxFileBytes>>20)
	}
	return nil
}

// CheckLooked refuses a brute force that would take too long.
func CheckLooked(cells int) error {
	if cells > MaxLooked {
		return i18n.Errorf("it would look at more cells than the limit of %d; use a smaller board", MaxLooked)
	}
	return nil
}
