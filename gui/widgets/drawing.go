package widgets

import (
	"image"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"

	"boardlab/model"
	"boardlab/model/picture"
	"boardlab/model/scene"
)

// NewDrawing returns a raster that paint draws in device pixels. Its image is reused between frames.
func NewDrawing(paint func(pixels *picture.Pixels, scale float64)) *canvas.Raster {
	pixels := picture.NewPixels(1, 1)
	raster := &canvas.Raster{ScaleMode: canvas.ImageScalePixels}
	raster.Generator = func(width, height int) image.Image {
		pixels.Resize(width, height)
		if raster.Size().Width > 0 {
			paint(pixels, float64(width)/float64(raster.Size().Width))
		}
		return pixels.Image
	}
	return raster
}

// NewSizedDrawing is NewDrawing with a minimum size.
func NewSizedDrawing(size fyne.Size, paint func(pixels *picture.Pixels, scale float64)) *canvas.Raster {
	raster := NewDrawing(paint)
	raster.SetMinSize(size)
	return raster
}

// DrawCaptionedScene fits scene, which is of board, into box, with its message below it. size is the font size.
func DrawCaptionedScene(canvas picture.Canvas, box picture.Box, kind *model.Kind, board *model.Board, palette *picture.Theme, scene scene.Scene, size float64) {
	view := picture.View{CellFormat: kind.CellFormat, Theme: palette, Layout: picture.NewLayout(scene.Content, false), RulerSize: size, Box: box}
	if kind.Geometry != nil && board.Dimensions() == scene.Content.Dimensions() {
		view.Layout = picture.NewBoardLayout(kind, board, 0, false)
	}
	view.Box.Max.Y -= 4 * size
	view.Fit(size, 5*size)
	view.Draw(canvas, scene)
	box.Min.Y = view.BoxOf(view.Shown()).Max.Y + size/2
	picture.Paragraph(canvas, scene.Message, box.Inset(size/2), picture.Style{Size: 1.15 * size, Colour: palette.Ink, Align: picture.AlignCentre})
}
