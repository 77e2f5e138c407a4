package widgets

import (
	"boardlab/model"
	"boardlab/model/picture"
	"boardlab/model/scene"
)

// DrawThumbnail fits the whole of board, with marks on it, into pixels. margin is in device-independent pixels.
func DrawThumbnail(pixels *picture.Pixels, scale, margin float64, kind *model.Kind, board *model.Board, palette *picture.Theme, marks ...scene.Mark) {
	if board.IsRaw() {
		picture.DrawRawText(pixels, pixels.Box(), palette, *board.RawInput, min(12*scale, pixels.Box().Size().Y/5))
		return
	}
	view := picture.View{CellFormat: kind.CellFormat, Theme: palette, Box: pixels.Box(), Layout: picture.NewBoardLayout(kind, board, 0, false)}
	view.Fit(margin*scale, 32*scale)
	view.Draw(pixels, scene.Scene{Content: board.Content, Marks: marks})
}
