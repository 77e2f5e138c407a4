package picture

import (
	"bytes"
	"fmt"
	"image"
	"image/draw"
	"image/png"
	"slices"
	"strconv"
	"strings"

	"codeberg.org/go-pdf/fpdf"
	"golang.org/x/text/encoding/unicode"
)

func utf16BE(text string) []byte {
	encoded, _ := unicode.UTF16(unicode.BigEndian, unicode.UseBOM).NewEncoder().Bytes([]byte(text)) // it replaces what it cannot encode
	return encoded
}

// isEmbedded reports whether the library can write a glyph as text, which it finds by its letter.
func (g glyph) isEmbedded() bool { return g.trueType != nil && g.letter > 0 && g.letter <= 0xFFFF }

func (c *pdfCanvas) Text(text string, at Point, style Style) {
	text = OneLine(text)
	at, glyphs := Point{at.X - float64(style.Align)*Measure(text, style), style.baseline(at.Y)}, glyphsOf(text, style)
	c.pdf.SetTextColor(int(style.Colour.R), int(style.Colour.G), int(style.Colour.B))
	if slices.ContainsFunc(glyphs, func(g glyph) bool { return !g.isEmbedded() }) {
		c.outlines(text, glyphs, at, style.Size, pdfPen(style))
		return
	}
	for len(glyphs) > 0 {
		first, width := glyphs[0], 0.0
		var letters []rune
		for ; len(glyphs) > 0 && glyphs[0].typeface == first.typeface; glyphs = glyphs[1:] {
			letters, width = append(letters, glyphs[0].letter), width+glyphs[0].advance*style.Size
		}
		c.useFont(first.typeface, style.Size)
		if first.thickened {
			c.pdf.RawWriteStr(pdfPen(style) + " 2 Tr")
		}
		c.pdf.Text(at.X, at.Y, string(letters))
		at.X += width
		if first.thickened {
			c.pdf.RawWriteStr("Q")
		}
	}
}

// pdfPen saves the state, and sets it for letters that are outlined.
func pdfPen(style Style) string {
	ink := pdfColour(style.Colour)
	return "q " + ink + " rg " + ink + " RG 1 j " + short(thickening*style.Size) + " w"
}

func (c *pdfCanvas) useFont(t *typeface, size float64) {
	if c.fonts[t] == "" {
		c.fonts[t] = "face" + strconv.Itoa(len(c.fonts))
		c.pdf.AddUTF8FontFromBytes(c.fonts[t], "", t.trueType())
	}
	if font := (pdfFont{t, size}); font != c.font {
		c.pdf.SetFont(c.fonts[t], "", size)
		c.font = font
	}
}

// outlines draws a line that cannot be embedded, over unseen letters that stand for it when it is selected.
func (c *pdfCanvas) outlines(text string, glyphs []glyph, at Point, size float64, pen string) {
	start := at
	for _, g := range glyphs {
		d, origin := g.drawn(size), at.Plus(g.offset.Times(size))
		at.X += g.advance * size
		if d.picture != nil {
			c.picture(fmt.Sprint(g.number, "-", g.id), d.picture, Box{origin.Plus(d.box.Min), origin.Plus(d.box.Max)})
			continue
		}
		var path strings.Builder
		for _, s := range d.outline {
			for _, point := range s.points {
				path.WriteString(" " + short(point.X) + " " + short(-point.Y))
			}
			switch {
			case s.isMove:
				path.WriteString(" m")
			case len(s.points) == 1:
				path.WriteString(" l")
			default:
				path.WriteString(" c")
			}
		}
		paint := " f Q"
		if g.thickened {
			paint = " b Q"
		}
		if d.outline != nil {
			c.pdf.RawWriteStr(pen + " 1 0 0 1 " + short(origin.X) + " " + short(c.height-origin.Y) + " cm" + path.String() + paint)
		}
	}
	c.useFont(faces[0](), size)
	c.pdf.RawWriteStr(fmt.Sprintf("q 3 Tr /Span <</ActualText <%X>>> BDC", utf16BE(text)))
	c.pdf.Text(start.X, start.Y, strings.Repeat("0", 1+int((at.X-start.X)/(digitWidth*size))))
	c.pdf.RawWriteStr("EMC Q")
}

func (c *pdfCanvas) picture(name string, picture image.Image, box Box) {
	options := fpdf.ImageOptions{ImageType: "png", AllowNegativePosition: true}
	if c.pdf.GetImageInfo(name) == nil {
		// The library keeps the soft edges only of pictures without a palette.
		full, file := image.NewNRGBA(picture.Bounds()), &bytes.Buffer{}
		draw.Draw(full, full.Rect, picture, full.Rect.Min, draw.Src)
		c.pdf.SetError(png.Encode(file, full))
		c.pdf.RegisterImageOptionsReader(name, options, file)
	}
	c.pdf.ImageOptions(name, box.Min.X, box.Min.Y, box.Size().X, box.Size().Y, false, options, 0, "")
}
