package picture

import (
	"context"
	"image"
	"image/color"
	"image/png"
	"io"
	"math"
)

// Page is a drawing of a known size, not yet drawn.
type Page struct {
	Size       Point
	Background color.NRGBA
	Draw       func(Canvas)
}

// Render draws the page at its own size.
func (p Page) Render(pixels *Pixels) *image.RGBA {
	pixels.Resize(int(math.Ceil(p.Size.X)), int(math.Ceil(p.Size.Y)))
	pixels.Clear(p.Background)
	p.Draw(pixels)
	return pixels.Image
}

// Cropped returns a part of the page.
func (p Page) Cropped(part Box) Page {
	return Page{part.Size(), p.Background, func(canvas Canvas) { p.Draw(scaled{canvas, 1, part.Min.Times(-1)}) }}
}

// Scaled returns the page at another size.
func (p Page) Scaled(by float64) Page {
	return Page{p.Size.Times(by), p.Background, func(canvas Canvas) { p.Draw(scaled{canvas, by, Point{}}) }}
}

type scaled struct {
	canvas Canvas
	by     float64
	// to is where the origin goes.
	to Point
}

func (s scaled) Shape(shape Shape, colour color.NRGBA) {
	s.canvas.Shape(Shape{shape.Centre.Times(s.by).Plus(s.to), shape.Half.Times(s.by), shape.Radius * s.by, shape.Angle, shape.Stroke * s.by}, colour)
}

func (s scaled) Text(text string, at Point, style Style) {
	style.Size *= s.by
	s.canvas.Text(text, at.Times(s.by).Plus(s.to), style)
}

func (s scaled) Clipped(box Box, draw func()) {
	s.canvas.Clipped(Box{box.Min.Times(s.by).Plus(s.to), box.Max.Times(s.by).Plus(s.to)}, draw)
}

// EncodePNG writes the first page.
func EncodePNG(_ context.Context, w io.Writer, _ string, pages []Page) error {
	encoder := png.Encoder{CompressionLevel: png.BestSpeed}
	if pages[0].Background.A == 0 {
		return encoder.Encode(w, pages[0].cutOut())
	}
	return encoder.Encode(w, pages[0].Render(NewPixels(1, 1)))
}

// cutOut renders a page without its background. How much of that shows through each pixel is told from the page on
// black and on white.
func (p Page) cutOut() *image.RGBA {
	p.Background = rgb(0)
	cut := p.Render(NewPixels(1, 1))
	p.Background = rgb(0xFFFFFF)
	onWhite := p.Render(NewPixels(1, 1))
	for i := 0; i < len(cut.Pix); i += 4 {
		cut.Pix[i+3] = max(0xFF-(onWhite.Pix[i]-cut.Pix[i]), cut.Pix[i], cut.Pix[i+1], cut.Pix[i+2])
	}
	return cut
}
