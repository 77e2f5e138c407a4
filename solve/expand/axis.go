package expand

import (
	"boardlab/model"
	"boardlab/model/geom"
)

// axis maps the lines of one side of a source board to those of its expansion. Lines count from 1, and copies from 0.
// It stores no table, since a board without a grid may have 10⁹ lines.
type axis struct {
	mode                 model.ExpansionMode
	sourceLength, length int
	band                 model.Range
}

// newAxis clamps band to sourceLength.
func newAxis(mode model.ExpansionMode, band model.Range, sourceLength, length int) axis {
	all := model.Range{Min: 1, Max: sourceLength}
	if band == (model.Range{}) || !mode.HasBands() {
		band = all
	}
	return axis{mode, sourceLength, length, model.Range{Min: all.Clamp(band.Min), Max: all.Clamp(band.Max)}}
}

func (a axis) getBandLength() int { return a.band.Max - a.band.Min + 1 }

// getRegionEnd returns the last line that is a copy of a line of the band.
func (a axis) getRegionEnd() int { return a.length - (a.sourceLength - a.band.Max) }

// getPeriod returns the number of lines that can be added without cutting a copy short. The lines after a mirrored band
// must follow a copy that is not reflected.
func (a axis) getPeriod() int {
	if a.mode == model.ExpandMirror && a.band.Max < a.sourceLength {
		return 2 * a.getBandLength()
	}
	return a.getBandLength()
}

// roundDown returns the largest length, of at most maxLength, that holds only whole copies.
func (a axis) roundDown(maxLength int) int {
	return a.sourceLength + max(maxLength-a.sourceLength, 0)/a.getPeriod()*a.getPeriod()
}

func (a axis) isReflected(copyIndex int) bool {
	return a.mode == model.ExpandMirror && copyIndex%2 == 1
}

// getSourceLine returns the line of the source that line is a copy of.
func (a axis) getSourceLine(line int) int {
	switch {
	case a.mode == model.ExpandScale:
		return (line-1)*a.sourceLength/a.length + 1
	case line < a.band.Min:
		return line
	case line > a.getRegionEnd():
		return line - (a.length - a.sourceLength)
	}
	copyIndex, offset := (line-a.band.Min)/a.getBandLength(), (line-a.band.Min)%a.getBandLength()
	if a.isReflected(copyIndex) {
		return a.band.Max - offset
	}
	return a.band.Min + offset
}

func (a axis) listSourceLines() []int {
	lines := make([]int, a.length)
	for i := range lines {
		lines[i] = a.getSourceLine(i + 1)
	}
	return lines
}

// getCopy returns the line of a copy of sourceLine. A line outside the band, or off the board, has only one.
func (a axis) getCopy(sourceLine, copyIndex int) int {
	switch {
	case sourceLine < a.band.Min:
		return sourceLine
	case sourceLine > a.band.Max:
		return sourceLine + a.length - a.sourceLength
	case a.mode == model.ExpandScale:
		return ((sourceLine-1)*a.length+a.sourceLength-1)/a.sourceLength + 1 + copyIndex
	case a.isReflected(copyIndex):
		return a.band.Min + copyIndex*a.getBandLength() + a.band.Max - sourceLine
	}
	return sourceLine + copyIndex*a.getBandLength()
}

// countCopies returns the number of copies of sourceLine.
func (a axis) countCopies(sourceLine int) int {
	switch {
	case !a.band.Has(sourceLine):
		return 1
	case a.mode == model.ExpandScale:
		return a.getCopy(sourceLine+1, 0) - a.getCopy(sourceLine, 0)
	}
	wholeCount := (a.getRegionEnd() - a.band.Min + 1) / a.getBandLength()
	if a.getCopy(sourceLine, wholeCount) <= a.getRegionEnd() {
		return wholeCount + 1
	}
	return wholeCount
}

func (a axis) getLastCopy(sourceLine int) int {
	return a.getCopy(sourceLine, a.countCopies(sourceLine)-1)
}

// getAnchor returns the copy of sourceLine that keeps what must stay unique: the first for a line in the first third of the
// source, the last for one in the last third, and otherwise the middle one.
func (a axis) getAnchor(sourceLine int) int {
	switch tripled, last := 3*(sourceLine-1), a.sourceLength-1; {
	case tripled <= last:
		return a.getCopy(sourceLine, 0)
	case tripled >= 2*last:
		return a.getLastCopy(sourceLine)
	}
	return a.getCopy(sourceLine, a.countCopies(sourceLine)/2)
}

// spanMapping maps the lines of a figure along one axis.
type spanMapping struct {
	axis
	// span has the lowest and the highest line of the figure.
	span        model.Range
	isRectangle bool
}

// isRepeated reports whether each copy of the band has its own copy of the figure. Any other figure is stretched.
func (m spanMapping) isRepeated() bool {
	if m.mode == model.ExpandScale {
		return !m.isRectangle && m.span.Min == m.span.Max
	}
	return m.band.Has(m.span.Min) && m.band.Has(m.span.Max) && !(m.isRectangle && m.span == m.band)
}

func (m spanMapping) countFigures() int {
	if !m.isRepeated() {
		return 1
	}
	return min(m.countCopies(m.span.Min), m.countCopies(m.span.Max))
}

// mapLine returns where sourceLine, which is within span, is in a copy of the figure.
func (m spanMapping) mapLine(sourceLine, copyIndex int) int {
	switch {
	case m.isRepeated():
		return m.getCopy(sourceLine, copyIndex)
	case m.mode == model.ExpandScale && !m.isRectangle:
		return m.getAnchor(sourceLine)
	case m.isRectangle && sourceLine == m.band.Max && sourceLine == m.span.Max:
		return m.getRegionEnd()
	case sourceLine == m.span.Max:
		return m.getLastCopy(sourceLine)
	case sourceLine == m.span.Min:
		return m.getCopy(sourceLine, 0)
	}
	return m.getAnchor(sourceLine)
}

// mapEnds is mapLine for both ends of a figure. They differ even for a rectangle of one line, if that is stretched.
func (m spanMapping) mapEnds(from, to, copyIndex int) (newFrom, newTo int) {
	if m.isRectangle && !m.isRepeated() && from == m.span.Min {
		return m.getCopy(from, 0), m.mapLine(to, copyIndex)
	}
	return m.mapLine(from, copyIndex), m.mapLine(to, copyIndex)
}

// mapping maps the cells of a source board to those of its expansion.
type mapping struct{ rows, cols axis }

func newMapping(expansion model.Expansion, sourceSize, size geom.Size) mapping {
	return mapping{
		newAxis(expansion.Mode, expansion.RowBand, sourceSize.Rows, size.Rows), newAxis(expansion.Mode, expansion.ColBand, sourceSize.Cols, size.Cols),
	}
}

func (m mapping) getSize() geom.Size { return geom.Size{Rows: m.rows.length, Cols: m.cols.length} }

func (m mapping) getAnchor(source geom.Cell) geom.Cell {
	return geom.Cell{Row: m.rows.getAnchor(source.Row), Col: m.cols.getAnchor(source.Col)}
}

// figureMapping maps the cells of something that must be copied as a whole, such as a record or a pair of pieces.
type figureMapping struct{ rows, cols spanMapping }

// mapFigure returns the mapping of a figure whose cells are within bounds.
func (m mapping) mapFigure(bounds geom.Area, isRectangle bool) figureMapping {
	return figureMapping{
		spanMapping{m.rows, model.Range{Min: bounds.Min.Row, Max: bounds.Max.Row}, isRectangle},
		spanMapping{m.cols, model.Range{Min: bounds.Min.Col, Max: bounds.Max.Col}, isRectangle},
	}
}

func (f figureMapping) countCopies() int { return f.rows.countFigures() * f.cols.countFigures() }

// getCopy returns the ends of a copy of the figure, and how that is reflected. The copies are numbered row by row.
func (f figureMapping) getCopy(from, to geom.Cell, copyIndex int) (newFrom, newTo geom.Cell, orientation geom.Orientation) {
	rowIndex, colIndex := copyIndex/f.cols.countFigures(), copyIndex%f.cols.countFigures()
	newFrom.Row, newTo.Row = f.rows.mapEnds(from.Row, to.Row, rowIndex)
	newFrom.Col, newTo.Col = f.cols.mapEnds(from.Col, to.Col, colIndex)
	return newFrom, newTo, geom.Orientation{UpsideDown: f.rows.isReflected(rowIndex), Mirrored: f.cols.isReflected(colIndex)}
}
