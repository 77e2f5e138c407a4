package picture

import (
	"math/bits"
	"slices"

	"boardlab/model/geom"
	"boardlab/model/scene"
)

// Past this many, a crowd of sight lines would only hide the board, and is left out.
const mostSights = 400

// placed is a mark to be drawn. Marks of the crowd are lighter, and are not animated.
type placed struct {
	scene.Mark
	inCrowd bool
	lane    int // keeps a sight line off the others that share its cells
}

func (m *placed) isSight() bool { return m.Shape == scene.Sight || m.Shape == scene.Blocked }

// chooseMarks returns the marks that are visible and legible, in drawing order.
func (p *painter) chooseMarks() []placed {
	var marks []placed
	if p.scene.LazyMarks != nil && p.isDetailed() {
		sights := 0
		p.scene.LazyMarks(p.visible, func(mark scene.Mark) bool {
			if m := (placed{Mark: mark, inCrowd: true}); geom.Span(mark.From, mark.To).Meets(p.visible) && !p.overlay.add(mark) {
				marks = append(marks, m)
				if m.isSight() {
					sights++
				}
			}
			return sights <= mostSights
		})
		if sights > mostSights {
			marks = nil
		}
		assignLanes(marks)
	}
	for _, mark := range slices.Concat(p.fromAfar(), p.scene.Marks) {
		// A cursor that is just off the board is shown at its edge.
		isVisible := geom.Span(mark.From, mark.To).Meets(p.visible) || mark.Shape == scene.Flag && p.visible.Has(p.Shown().Clamp(mark.From))
		if isVisible && !p.overlay.add(mark) {
			marks = append(marks, placed{Mark: mark})
		}
	}
	marks = nameCursors(marks)
	slices.SortStableFunc(marks, func(a, b placed) int { return int(a.Shape) - int(b.Shape) })
	for _, mark := range marks {
		if mark.Shape == scene.Spot {
			_, p.taken[mark.From] = p.EnlargedPieceAt(p.scene.Content, p.CentreOf(mark.From))
		}
	}
	return marks
}

// fromAfar keeps what can still be made out on a board that is zoomed too far out for crowds: washes, paths, changed
// cells, and loops if there are only a few. It draws the shades of elements, which are too many to keep.
func (p *painter) fromAfar() (marks []scene.Mark) {
	const mostLoops, mostTraces = 60, 300_000
	if p.scene.LazyMarks == nil || p.isDetailed() {
		return nil
	}
	fit := true
	p.shadeBlocks(p.canvas.(*Pixels), func(mark scene.Mark) bool {
		switch mark.Shape {
		case scene.Link, scene.Note, scene.Source:
		case scene.CellFill, scene.Cover, scene.Trail:
			marks, fit = append(marks, mark), len(marks) < mostTraces
		default:
			marks, fit = append(marks, mark), mark.Shape == scene.Loop && len(marks) < mostLoops
		}
		return fit
	})
	if !fit {
		return nil
	}
	return marks
}

func (p *painter) isDetailed() bool {
	_, onScreen := p.canvas.(*Pixels)
	return !onScreen || p.pieceCell(p.scene.Content) >= detailCell
}

func assignLanes(marks []placed) {
	for i := range marks {
		if !marks[i].isSight() {
			continue
		}
		line, used := geom.Span(marks[i].From, marks[i].To), 0
		for j := range i {
			earlier := &marks[j]
			if earlier.isSight() && overlap(line, geom.Span(earlier.From, earlier.To)) {
				used |= 1 << earlier.lane
			}
		}
		marks[i].lane = bits.TrailingZeros(^uint(used)) % len(lanes)
	}
}

// lanes are offsets from the middle of a row or column, in cells.
var lanes = [...]float64{0, 0.15, -0.15, 0.28, -0.28}

// overlap reports whether two lines run together, and do not just cross or touch.
func overlap(a, b geom.Area) bool {
	return a.Meets(b) && a.Clamp(b.Min) != a.Clamp(b.Max)
}
