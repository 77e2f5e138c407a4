package picture

import (
	"image"
	"sync"

	"boardlab/model"
	"boardlab/model/cells"
)

// drawListedCells draws the points of the lists on a board without a grid as pieces, which show their values.
func (p *painter) drawListedCells() {
	if _, isBlank := p.layer.(blankLayer); !isBlank {
		return
	}
	p.visitFigures(func(list model.FigureList, figure *model.Figure, colour int) {
		if figure.Kind != model.PointFigure {
			return
		}
		if !p.isDetailed() {
			ink, room := pack(p.Theme.Piece(cells.Symbol{Colour: colour})), p.BoxOf(p.visible)
			for _, centre := range p.dots.getCentres(&p.Layout, list.Records, figure) {
				if at := p.Origin.Plus(centre.Times(p.Cell)); room.Has(at) {
					p.drawDot(at, ink)
				}
			}
			return
		}
		for recordIndex := range list.Records.Len() {
			if cell, _, found := list.Records.GetEnds(recordIndex, figure); found && p.visible.Has(cell) {
				p.drawPiece(p.CentreOf(cell), p.Cell, cells.Symbol{Colour: colour, Token: formatRecordValues(list.Records, recordIndex)}, false)
			}
		}
	})
}

// drawDot marks a cell of a board that is zoomed too far out for detail.
func (p *painter) drawDot(centre Point, ink uint32) {
	side := max(int(p.Cell)-1, 3)
	corner := image.Pt(int(centre.X-float64(side-1)/2), int(centre.Y-float64(side-1)/2))
	p.canvas.(*Pixels).block(image.Rectangle{Min: corner, Max: corner.Add(image.Pt(side, side))}, ink)
}

// dotCache has the positions of listed cells in one Layout, since a folded axis takes a search for each.
type dotCache struct {
	mutex   sync.Mutex
	figures map[model.Figure]cachedDots
}

type cachedDots struct {
	records *model.Records
	centres []Point
}

// getCentres returns the middle of the cell of figure in each of records, in cells from the top left of layout.
func (c *dotCache) getCentres(layout *Layout, records *model.Records, figure *model.Figure) []Point {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if cached := c.figures[*figure]; cached.records == records {
		return cached.centres
	}
	centres := make([]Point, 0, records.Len())
	for recordIndex := range records.Len() {
		if cell, _, found := records.GetEnds(recordIndex, figure); found {
			centres = append(centres, Point{layout.Cols.middle(cell.Col), layout.Rows.middle(cell.Row)})
		}
	}
	c.figures[*figure] = cachedDots{records, centres}
	return centres
}
