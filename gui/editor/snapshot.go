package editor

import (
	"context"
	"image/png"
	"io"
	"math"
	"os"
	"path/filepath"
	"strconv"

	"boardlab/gui/editor/document"
	"boardlab/gui/editor/work"
	"boardlab/model/atomicfile"
	"boardlab/model/export"
	"boardlab/model/i18n"
	"boardlab/model/picture"
)

// Snapshot saves what is in view, without the pointer's marks, as a picture that fills a slide. It takes a new name in
// the puzzle's folder or, if there is none, in another.
func (e *Editor) Snapshot(otherwise string) {
	view, scale := e.Camera.View, e.Camera.Scale
	size := e.viewport
	by := min(export.SlideSize.X/size.X, export.SlideSize.Y/size.Y)
	grown := func(b picture.Box) picture.Box { return picture.Box{Min: b.Min.Times(by), Max: b.Max.Times(by)} }
	view.Box, view.Origin, view.Cell, view.RulerSize, view.Pending = grown(view.Box), view.Origin.Times(by), view.Cell*by, view.RulerSize*by, 0
	view.ShowsHandles, view.ChosenClue = false, picture.Clue{}
	pixels := picture.NewPixels(int(math.Round(size.X*by)), int(math.Round(size.Y*by)))
	pixels.Clear(view.Theme.Background)
	if e.Player.OnText() {
		e.Player.TextSlide().Draw(pixels, pixels.Box(), view.Theme, "")
	} else if e.Doc.Board().IsRaw() {
		e.drawRawTest(pixels, view.Theme, scale*by)
	} else {
		scene := e.Scene()
		slide, stage := e.stage(scene, pixels.Box(), scale*by)
		slide.Help = ""
		e.draw(pixels, view, slide, stage, scene, scale*by)
	}
	folder, stem := otherwise, e.Files.SuggestedName("-")
	if path := e.Files.Path(); path != "" {
		folder = filepath.Dir(path)
	}
	work.StartJob(e.Run, i18n.T("Saving a picture"), func(context.Context) (path string, _ error) {
		for number, taken := 1, true; taken; number++ {
			path = filepath.Join(folder, stem+strconv.Itoa(number)+".png")
			_, err := os.Lstat(path)
			taken = err == nil
		}
		return path, atomicfile.Write(path, func(w io.Writer) error { return png.Encode(w, pixels.Image) })
	}, func(path string, err error) {
		if err != nil {
			e.Doc.Fail(err)
		} else if e.Player.Presenting { // a banner would move the board, and stay
			e.Doc.Refuse(i18n.Errorf("Exported %s.", filepath.Base(path)))
		} else {
			e.Doc.Notify(&document.Notice{Text: i18n.T("Exported %s.", path)})
		}
	})
}
