package export

import (
	"image"
	"math"

	"golang.org/x/image/draw"

	"boardlab/model/picture"
)

// Preview draws a page to fit a size. A picture made of pixels is shown as those pixels, unless it is huge.
func (f *Format) Preview(page picture.Page, room picture.Point) *image.RGBA {
	const mostPixels = 30_000_000
	if page.Background.A == 0 {
		page = chequered(page)
	}
	by := min(room.X/page.Size.X, room.Y/page.Size.Y)
	if !f.Raster {
		return page.Scaled(min(by, 2)).Render(picture.NewPixels(1, 1))
	}
	if page.Size.X*page.Size.Y > mostPixels {
		return nil
	}
	whole := page.Render(picture.NewPixels(1, 1))
	if by >= 1 {
		return whole
	}
	fitted := image.NewRGBA(image.Rect(0, 0, max(int(page.Size.X*by), 1), max(int(page.Size.Y*by), 1)))
	draw.BiLinear.Scale(fitted, fitted.Rect, whole, whole.Rect, draw.Src, nil)
	return fitted
}

// chequered shows where a page is transparent, as paint programs do.
func chequered(page picture.Page) picture.Page {
	side := math.Ceil(max(page.Size.X, page.Size.Y) / 40)
	return picture.Page{Size: page.Size, Background: picture.Paper.Background, Draw: func(canvas picture.Canvas) {
		for y := 0.0; y < page.Size.Y; y += side {
			for x := math.Mod(y, 2*side); x < page.Size.X; x += 2 * side {
				canvas.Shape(picture.Between(x, y, x+side, y+side).Rounded(0), picture.Light.Grid)
			}
		}
		page.Draw(canvas)
	}}
}
