package picture

import (
	"bytes"
	"image"
	"image/png"
	"slices"
	"strings"
	"unicode"

	"github.com/go-text/typesetting/di"
	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/font/opentype"
	"github.com/go-text/typesetting/shaping"
	"golang.org/x/image/math/fixed"
	"golang.org/x/text/unicode/bidi"
)

// glyph is one shape of a font, measured at size 1.
type glyph struct {
	*typeface
	id font.GID
	// letter is 0 for one that shaping chose.
	letter  rune
	advance float64
	offset  Point
	// thickened stands in for bold, which few Chinese fonts have.
	thickened bool
}

// thickening is how much a stroke gains, at size 1.
const thickening = 0.035

// isShaped reports whether a letter's form or place can depend on its neighbours.
func isShaped(letter rune) bool {
	return letter >= 0x300 && (letter < 0x370 || letter >= 0x590 && letter < 0x1E00 || letter >= 0xFB00 && letter < 0xFF00 ||
		letter >= 0x1F000 && letter < 0x20000 || unicode.In(letter, unicode.M, unicode.Cf))
}

type styleFaces struct {
	Style
	used map[*font.Face]*typeface
}

func (s styleFaces) ResolveFace(letter rune) *font.Face {
	t := typefaceFor(letter, s.Style)
	s.used[t.Face] = t
	return t.Face
}

// glyphsOf returns a line's glyphs from left to right.
func glyphsOf(text string, style Style) (glyphs []glyph) {
	if !strings.ContainsFunc(text, isShaped) {
		for _, letter := range text {
			glyphs = append(glyphs, glyphFor(letter, style))
		}
		return glyphs
	}
	const size = 1000
	fonts.Lock()
	defer fonts.Unlock()
	letters, resolver := []rune(text), styleFaces{style, map[*font.Face]*typeface{}}
	whole := shaping.Input{Text: letters, RunEnd: len(letters), Direction: directionOf(text), Size: fixed.I(size)}
	scaled := func(length fixed.Int26_6) float64 { return float64(length) / 64 / size }
	for _, run := range leftToRight(new(shaping.Segmenter).Split(whole, resolver), whole.Direction) {
		t := resolver.used[run.Face]
		for _, g := range shaper.Shape(run).Glyphs {
			if usual := faces[style.face()](); letters[g.ClusterIndex] == ' ' { // that of a font of emoji is no use between words
				id, _ := usual.NominalGlyph(' ')
				glyphs = append(glyphs, glyph{typeface: usual, id: id, advance: float64(usual.HorizontalAdvance(id)) / float64(usual.Upem())})
				continue
			}
			glyphs = append(glyphs, glyph{t, g.GlyphID, 0, scaled(g.XAdvance), Point{scaled(g.XOffset), -scaled(g.YOffset)}, style.Bold && t.number >= len(faces)})
		}
	}
	return glyphs
}

// shaper is used while fonts is locked.
var shaper shaping.HarfbuzzShaper

// directionOf is that of the first letter that has one.
func directionOf(text string) di.Direction {
	for _, letter := range text {
		if properties, _ := bidi.LookupRune(letter); properties.Class() == bidi.R || properties.Class() == bidi.AL {
			return di.DirectionRTL
		} else if properties.Class() == bidi.L {
			break
		}
	}
	return di.DirectionLTR
}

// leftToRight turns round each stretch of runs that goes against the line, and then the line if that goes to the left.
func leftToRight(runs []shaping.Input, line di.Direction) []shaping.Input {
	for from, to := 0, 0; from < len(runs); from = to + 1 {
		for to = from; to < len(runs) && runs[to].Direction != line; {
			to++
		}
		slices.Reverse(runs[from:to])
	}
	if line == di.DirectionRTL {
		slices.Reverse(runs)
	}
	return runs
}

// Measure returns the width of a line of text.
func Measure(text string, style Style) (width float64) {
	if strings.ContainsFunc(text, isShaped) {
		for _, g := range glyphsOf(text, style) {
			width += g.advance * style.Size
		}
		return width
	}
	for _, letter := range text {
		width += glyphFor(letter, style).advance * style.Size
	}
	return width
}

// stroke is a part of an outline: a move or a line to one point, or a curve through three.
type stroke struct {
	isMove bool
	points []Point
}

// drawing is a glyph at some size, about the start of its baseline: an outline, or a picture that fills a box.
type drawing struct {
	outline []stroke
	picture image.Image
	box     Box
}

func (g glyph) drawn(size float64) (d drawing) {
	fonts.Lock()
	defer fonts.Unlock()
	place := func(x, y float32) Point { return Point{float64(x), -float64(y)}.Times(size / float64(g.Upem())) }
	extents, _ := g.GlyphExtents(g.id)
	d.box = Box{place(extents.XBearing, extents.YBearing), place(extents.XBearing+extents.Width, extents.YBearing+extents.Height)}
	var outline font.GlyphOutline
	switch data := g.GlyphData(g.id).(type) {
	case font.GlyphOutline:
		outline = data
	case font.GlyphSVG:
		outline = data.Outline
	case font.GlyphBitmap:
		if data.Outline != nil && len(data.Outline.Segments) > 0 && data.Format != font.PNG {
			outline = *data.Outline
		} else {
			d.picture, _ = png.Decode(bytes.NewReader(data.Data)) // any other is left blank
		}
	}
	var last Point
	for _, segment := range outline.Segments {
		var points []Point
		for _, arg := range segment.ArgsSlice() {
			points = append(points, place(arg.X, arg.Y))
		}
		if segment.Op == opentype.SegmentOpQuadTo {
			points = []Point{between(last, points[0], 2.0/3), between(points[1], points[0], 2.0/3), points[1]}
		}
		d.outline, last = append(d.outline, stroke{segment.Op == opentype.SegmentOpMoveTo, points}), points[len(points)-1]
	}
	return d
}
