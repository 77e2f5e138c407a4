package picture

import (
	"encoding/binary"
	"image"
	"image/color"
	"math"
	"unsafe"
)

// Pixels is a canvas on an image. It keeps the outlines of small shapes and of letters, so reuse it between frames.
type Pixels struct {
	Image   *image.RGBA
	words   []uint32 // Image.Pix, a pixel to a word
	clip    image.Rectangle
	shapes  map[Shape][]span
	recent  [4]recentShape
	scratch []span
	glyphs  map[glyphKey]*stamp
}

// recentShape spares a map look-up for each of the thousands of equal pieces in a frame.
type recentShape struct {
	shape Shape
	spans []span
}

// span is a run of pixels in a row that a shape covers equally.
type span struct {
	x, y, length int32
	cover        uint32 // of 256
}

// NewPixels returns a canvas of a size.
func NewPixels(width, height int) *Pixels {
	p := &Pixels{shapes: map[Shape][]span{}, glyphs: map[glyphKey]*stamp{}}
	p.Resize(width, height)
	return p
}

// Resize gives the canvas a new image, unless it has that size already.
func (p *Pixels) Resize(width, height int) {
	if bounds := image.Rect(0, 0, max(width, 1), max(height, 1)); p.Image == nil || p.Image.Rect != bounds {
		p.words, p.clip = make([]uint32, bounds.Dx()*bounds.Dy()), bounds
		p.Image = &image.RGBA{Pix: unsafe.Slice((*byte)(unsafe.Pointer(&p.words[0])), 4*len(p.words)), Stride: 4 * bounds.Dx(), Rect: bounds}
	}
}

// Box returns the whole canvas.
func (p *Pixels) Box() Box { return Sized(float64(p.Image.Rect.Dx()), float64(p.Image.Rect.Dy())) }

// Clear fills the canvas.
func (p *Pixels) Clear(colour color.NRGBA) { fillWords(p.words, pack(colour)) }

func pack(c color.NRGBA) uint32 { return binary.NativeEndian.Uint32([]byte{c.R, c.G, c.B, 0xFF}) }

func fillWords(words []uint32, ink uint32) {
	first := min(len(words), 32)
	for i := range words[:first] {
		words[i] = ink
	}
	for done := first; done < len(words); {
		done += copy(words[done:], words[:min(done, 4096)])
	}
}

func (p *Pixels) row(y int) []uint32 {
	width := p.Image.Rect.Max.X
	return p.words[y*width:][:width]
}

func (p *Pixels) block(box image.Rectangle, ink uint32) {
	left, right := max(box.Min.X, p.clip.Min.X), min(box.Max.X, p.clip.Max.X)
	for y := max(box.Min.Y, p.clip.Min.Y); y < min(box.Max.Y, p.clip.Max.Y) && left < right; y++ {
		row := p.row(y)[left:right]
		for x := range row {
			row[x] = ink
		}
	}
}

func outward(b Box) image.Rectangle {
	return image.Rectangle{
		image.Pt(int(math.Floor(b.Min.X)), int(math.Floor(b.Min.Y))), image.Pt(int(math.Ceil(b.Max.X)), int(math.Ceil(b.Max.Y))),
	}
}

// Clipped implements Canvas.
func (p *Pixels) Clipped(box Box, draw func()) {
	outer := p.clip
	p.clip = outer.Intersect(outward(box))
	draw()
	p.clip = outer
}

// repeatRow fills a box with something that is the same all the way down, by drawing one row and copying it.
func (p *Pixels) repeatRow(box Box, draw func()) {
	area := p.clip.Intersect(outward(box))
	if area.Empty() {
		return
	}
	top := min(area.Min.Y+1, area.Max.Y-1) // the very first row may be only partly covered
	p.Clipped(Box{Point{box.Min.X, float64(top)}, Point{box.Max.X, float64(top + 1)}}, draw)
	for y := area.Min.Y; y < area.Max.Y; y++ {
		copy(p.row(y)[area.Min.X:area.Max.X], p.row(top)[area.Min.X:])
	}
}

// Shape implements Canvas.
func (p *Pixels) Shape(s Shape, colour color.NRGBA) {
	const largestKept, mostKept = 300, 2000
	if s.Half.X <= 0 || s.Half.Y <= 0 {
		return
	}
	if s.Half.X+s.Half.Y > largestKept {
		p.scratch = s.spans(p.scratch[:0], p.clip)
		p.paint(p.scratch, image.Point{}, colour)
		return
	}
	whole := Point{math.Floor(s.Centre.X), math.Floor(s.Centre.Y)}
	s.Centre = Point{math.Floor(4*(s.Centre.X-whole.X)) / 4, math.Floor(4*(s.Centre.Y-whole.Y)) / 4}
	for i := range p.recent {
		if p.recent[i].shape == s {
			p.paint(p.recent[i].spans, image.Pt(int(whole.X), int(whole.Y)), colour)
			return
		}
	}
	spans, kept := p.shapes[s]
	if !kept {
		if len(p.shapes) > mostKept {
			clear(p.shapes)
		}
		spans = s.spans(nil, image.Rect(-2*largestKept, -2*largestKept, 2*largestKept, 2*largestKept))
		p.shapes[s] = spans
	}
	copy(p.recent[1:], p.recent[:])
	p.recent[0] = recentShape{s, spans}
	p.paint(spans, image.Pt(int(whole.X), int(whole.Y)), colour)
}

func (p *Pixels) paint(spans []span, at image.Point, colour color.NRGBA) {
	ink, alpha, words, width, clip := pack(colour), uint32(colour.A)+1, p.words, p.Image.Rect.Max.X, p.clip
	for _, s := range spans {
		x, y := at.X+int(s.x), at.Y+int(s.y)
		left, right := max(x, clip.Min.X), min(x+int(s.length), clip.Max.X)
		if y < clip.Min.Y || y >= clip.Max.Y || left >= right {
			continue
		}
		target, cover := words[y*width+left:y*width+right], s.cover*alpha>>8
		switch {
		case len(target) == 1:
			target[0] = blend(target[0], ink, cover)
		case cover == 256:
			fillWords(target, ink)
		default:
			for i, under := range target {
				target[i] = blend(under, ink, cover)
			}
		}
	}
}

// blend mixes two channels at a time, each in its own half of a word.
func blend(under, ink, cover uint32) uint32 {
	const halves = 0x00FF00FF
	rest := 256 - cover
	return (ink&halves*cover+under&halves*rest)>>8&halves | (ink>>8&halves*cover+under>>8&halves*rest)&^halves
}
