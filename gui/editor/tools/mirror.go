package tools

import (
	"iter"
	"slices"

	"boardlab/model/cells"
	"boardlab/model/geom"
	"boardlab/model/i18n"
	"boardlab/model/scene"
)

// Mirror is a set of the board's axes across which painting is repeated.
type Mirror uint8

// The mirror modes, in the order of MirrorLabels.
const (
	MirrorOff Mirror = iota
	MirrorLeftRight
	MirrorTopBottom
	MirrorBoth
)

// MirrorLabels has the label of each Mirror.
var MirrorLabels = []i18n.Phrase{
	i18n.N("No mirror"), i18n.N("Mirror left and right"), i18n.N("Mirror top and bottom"), i18n.N("Mirror both ways"),
}

// yieldImages yields cell and its mirror images on a board of the given size. It returns false if yield does.
func (m Mirror) yieldImages(size geom.Size, cell geom.Cell, yield func(geom.Cell) bool) bool {
	opposite := geom.Cell{Row: size.Rows + 1 - cell.Row, Col: size.Cols + 1 - cell.Col}
	return yield(cell) &&
		(m&MirrorLeftRight == 0 || yield(geom.Cell{Row: cell.Row, Col: opposite.Col})) &&
		(m&MirrorTopBottom == 0 || yield(geom.Cell{Row: opposite.Row, Col: cell.Col})) &&
		(m != MirrorBoth || yield(opposite))
}

// reflectCells yields each cell of path with its mirror images.
func (m Mirror) reflectCells(size geom.Size, path iter.Seq[geom.Cell]) iter.Seq[geom.Cell] {
	if m == MirrorOff {
		return path
	}
	return func(yield func(geom.Cell) bool) {
		path(func(cell geom.Cell) bool { return m.yieldImages(size, cell, yield) })
	}
}

// listImages returns cell, and then its other mirror images without duplicates.
func (m Mirror) listImages(size geom.Size, cell geom.Cell) (images []geom.Cell) {
	m.yieldImages(size, cell, func(image geom.Cell) bool {
		if !slices.Contains(images, image) {
			images = append(images, image)
		}
		return true
	})
	return images
}

// foldCell returns the top left one of the images of cell.
func (m Mirror) foldCell(size geom.Size, cell geom.Cell) geom.Cell {
	if m&MirrorLeftRight != 0 {
		cell.Col = min(cell.Col, size.Cols+1-cell.Col)
	}
	if m&MirrorTopBottom != 0 {
		cell.Row = min(cell.Row, size.Rows+1-cell.Row)
	}
	return cell
}

// GetMirror returns the mirror mode, which is off on a board that cannot be painted.
func (t *Tools) GetMirror() Mirror {
	if !cells.Supports[cells.Paintable](t.doc.Board().Content) {
		return MirrorOff
	}
	return t.mirror
}

// SetMirror sets the mirror mode.
func (t *Tools) SetMirror(mirror Mirror) {
	t.doc.Finish()
	t.mirror = mirror
	t.run.Changed()
}

// CycleMirror switches to the next mirror mode.
func (t *Tools) CycleMirror() { t.SetMirror((t.mirror + 1) % (MirrorBoth + 1)) }

func (t *Tools) reflectCells(path iter.Seq[geom.Cell]) iter.Seq[geom.Cell] {
	return t.GetMirror().reflectCells(t.size(), path)
}

// listMirrorMarks marks the other cells that a press on the pointed cell would paint.
func (t *Tools) listMirrorMarks() (marks []scene.Mark) {
	cell, isVisible := t.PointedAt()
	if !isVisible || t.Player() != nil || !t.Tool.paints() && t.Tool != Eraser {
		return nil
	}
	for _, image := range t.GetMirror().listImages(t.size(), cell)[1:] {
		marks = append(marks, scene.MarkAt(scene.Tint, scene.Focus, image))
	}
	return marks
}
