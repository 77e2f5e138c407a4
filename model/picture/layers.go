package picture

import (
	"fmt"

	"boardlab/model/cells"
	"boardlab/model/geom"
	"boardlab/model/grid"
	"boardlab/model/sparse"
)

// layer draws the pieces of one sort of content, by the quickest way through it.
type layer interface {
	// drawPieces calls draw for each visible piece, with its place in a scene's Faded.
	drawPieces(p *painter, draw func(cell geom.Cell, piece, index int))
	// drawBlocks draws a board that is zoomed far out, straight into the pixels. Every piece leaves a mark, even where
	// many cells share a pixel.
	drawBlocks(p *painter, pixels *Pixels)
	// isHandful reports whether there are so few pieces that they can be drawn larger than their cells.
	isHandful() bool
	// ruledFrom is the smallest cell that is worth grid lines.
	ruledFrom() float64
	// mostIn bounds the pieces in an area.
	mostIn(geom.Area) int
}

func layerOf(content cells.Content) layer {
	switch content := content.(type) {
	case *grid.Grid:
		return gridLayer[byte]{content}
	case *grid.Wide:
		return gridLayer[int]{content}
	case *sparse.Pairs:
		return pairsLayer{content}
	case *sparse.Blank:
		return blankLayer{}
	}
	panic(fmt.Sprintf("picture: %T", content))
}

// MostPieces bounds how many pieces a picture of an area has to draw.
func MostPieces(content cells.Content, area geom.Area) int { return layerOf(content).mostIn(area) }

// inksOf returns a piece's colours, plain and faded.
func (p *painter) inksOf(piece cells.Symbol) [2]uint32 {
	if piece.Glyph == cells.Heat && p.overlay.isShown {
		muted := pack(p.Theme.muteHeat(piece))
		return [2]uint32{muted, muted}
	}
	return [2]uint32{pack(p.Theme.Piece(piece)), pack(p.Theme.faded(piece))}
}

func (p *painter) isFaded(index int) bool { return p.scene.Faded != nil && p.scene.Faded[index] }

func (p *painter) inkOf(inks *[2]uint32, index int) uint32 {
	if p.isFaded(index) {
		return inks[1]
	}
	return inks[0]
}
