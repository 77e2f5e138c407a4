package picture

import (
	"image/color"
	"math"

	"boardlab/model/cells"
	"boardlab/model/scene"
)

// Theme is a set of colours.
type Theme struct {
	Background, Board, Grid color.NRGBA
	Ink, Muted              color.NRGBA
	Focus, Good, Bad        color.NRGBA
	// Marker is for what a teacher draws.
	Marker color.NRGBA
	// strokes is the palette of the glyphs that are drawn as lines, and pieces that of the others.
	strokes, pieces []color.NRGBA
	// heat is the scale of a heat map, from cold to hot.
	heat []color.NRGBA
	wall color.NRGBA
	// shades is the scale of an array's values. queued outlines a cell of the frontier, and source one that was read.
	shades                     []color.NRGBA
	queued, queuedFill, source color.NRGBA
	// code has a colour for each syntax.Class.
	code []color.NRGBA
	// print themes outline their pieces, since pale greys vanish on paper.
	print bool
}

func rgb(hex uint32) color.NRGBA {
	return color.NRGBA{uint8(hex >> 16), uint8(hex >> 8), uint8(hex), 0xFF}
}

func palette(hexes ...uint32) []color.NRGBA {
	colours := make([]color.NRGBA, len(hexes))
	for i, hex := range hexes {
		colours[i] = rgb(hex)
	}
	return colours
}

var pieceColours = palette(0xDC4B4B, 0x3478D4, 0xF2B632, 0x2E9B5F, 0x8E5BCF, 0xF08A3C, 0x35BCCB, 0xE87FB4, 0x7C6A58, 0xA3C442, 0x44508F, 0x9C3558)

// The themes.
var (
	Light = &Theme{
		Background: rgb(0xF1F2F5), Board: rgb(0xFFFFFF), Grid: rgb(0xDDE0E7), Ink: rgb(0x1F2430), Muted: rgb(0x667085),
		Focus: rgb(0x4B3FD6), Good: rgb(0x0B7A43), Bad: rgb(0xC81E2B), Marker: rgb(0xD6249F), strokes: palette(0xDC4B4B, 0x3478D4), pieces: pieceColours,
		heat: palette(0xFDF6E3, 0xFBDD9A, 0xF5AE62, 0xE27A4E), wall: rgb(0x475069),
		shades: palette(0xE0F4F1, 0x74C7C4), queued: rgb(0xD99A00), queuedFill: rgb(0xFFEFB0), source: rgb(0xE8700A),
		code: palette(0x1F2430, 0x8A2BB5, 0x0B62B5, 0xB4490B, 0x0B7A43, 0x667085, 0x8A6200),
	}
	Dark = &Theme{
		Background: rgb(0x16181D), Board: rgb(0x242830), Grid: rgb(0x4A5160), Ink: rgb(0xF0F2F6), Muted: rgb(0x9BA3B4),
		Focus: rgb(0xA9A3FF), Good: rgb(0x52DB94), Bad: rgb(0xFF7B7B), Marker: rgb(0xFF7AD9), strokes: palette(0xF2706B, 0x62A2F5),
		pieces: palette(0xD94F4F, 0x3A7BD5, 0xF2B632, 0x2E9B5F, 0x9163D0, 0xF08A3C, 0x35BCCB, 0xE87FB4, 0xB8A48F, 0xA3C442, 0x9AA6F0, 0xBC4A72),
		heat:   palette(0x343A48, 0x5E4A55, 0x9A5A4A, 0xC9743C), wall: rgb(0x7B859C),
		shades: palette(0x24434B, 0x1B7F86), queued: rgb(0xF2C14E), queuedFill: rgb(0x5C4C1E), source: rgb(0xFFA066),
		code: palette(0xE4E7EE, 0xDDA0F7, 0x7DBBFF, 0xFFB27A, 0x7FDCA5, 0x9BA3B4, 0xE6C66E),
	}
	// Paper is Light on white, for exports.
	Paper = func() *Theme {
		paper := *Light
		paper.Background, paper.Grid = paper.Board, rgb(0xCDD1DB)
		return &paper
	}()
	Greyscale = &Theme{
		Background: rgb(0xFFFFFF), Board: rgb(0xFFFFFF), Grid: rgb(0xBBBBBB), Ink: rgb(0), Muted: rgb(0x555555),
		Focus: rgb(0), Good: rgb(0), Bad: rgb(0), Marker: rgb(0), strokes: palette(0, 0x444444), print: true,
		pieces: palette(0xE6E6E6, 0xA6A6A6, 0xCFCFCF, 0x949494, 0xBABABA, 0xDBDBDB, 0x9D9D9D, 0xC5C5C5, 0xB0B0B0),
		heat:   palette(0xFFFFFF, 0xA6A6A6), wall: rgb(0x555555),
		shades: palette(0xF2F2F2, 0xC8C8C8), queued: rgb(0x555555), queuedFill: rgb(0xFFFFFF), source: rgb(0),
		code: palette(0, 0, 0, 0, 0x333333, 0x666666, 0x333333),
	}
)

func isStroke(glyph cells.Glyph) bool { return glyph == cells.Saltire || glyph == cells.Nought }

// Piece returns the colour of a piece.
func (t *Theme) Piece(piece cells.Symbol) color.NRGBA {
	colours := t.pieces
	switch piece.Glyph {
	case cells.Saltire, cells.Nought:
		if piece.Colour <= len(t.strokes) || t.print {
			colours = t.strokes
		}
	case cells.Wall:
		return t.wall
	case cells.Floor:
		return t.Muted
	case cells.Heat:
		place := float64((piece.Colour-1)*(len(t.heat)-1)) / cells.MaxHeat
		return Mix(t.heat[int(place)], t.heat[int(place)+1], place-math.Floor(place))
	}
	return colours[max(piece.Colour-1, 0)%len(colours)]
}

func (t *Theme) tone(tone scene.ColorRole) color.NRGBA {
	return [...]color.NRGBA{scene.Plain: t.Ink, scene.Focus: t.Focus, scene.Good: t.Good, scene.Bad: t.Bad, scene.Own: t.Ink}[tone]
}

// faded leaves more of a stroke's colour than of a tile's, since a stroke has no number to be read by.
func (t *Theme) faded(piece cells.Symbol) color.NRGBA {
	if isStroke(piece.Glyph) {
		return Mix(t.Piece(piece), t.Board, 0.42)
	}
	return Mix(t.Piece(piece), t.Board, 0.6)
}

// Mix returns a colour some share of the way from one to another.
func Mix(from, to color.NRGBA, share float64) color.NRGBA {
	channel := func(a, b uint8) uint8 { return uint8(float64(a) + (float64(b)-float64(a))*share + 0.5) }
	return color.NRGBA{channel(from.R, to.R), channel(from.G, to.G), channel(from.B, to.B), 0xFF}
}

func translucent(c color.NRGBA, alpha uint8) color.NRGBA {
	c.A = alpha
	return c
}

// legibleOn returns the colour for text on a background.
func legibleOn(c color.NRGBA) color.NRGBA {
	if 299*int(c.R)+587*int(c.G)+114*int(c.B) > 145_000 {
		return rgb(0x1A1A1A)
	}
	return rgb(0xFFFFFF)
}
