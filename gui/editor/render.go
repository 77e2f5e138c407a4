package editor

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"time"

	"boardlab/gui/editor/player"
	"boardlab/gui/editor/tools"
	"boardlab/model"
	"boardlab/model/cells"
	"boardlab/model/i18n"
	"boardlab/model/picture"
	"boardlab/model/scene"
)

// captionHeight is the room under the board for its sentence, in the window's own units.
const captionHeight = 62.0

// Scene returns what is on the board now, without the editor's own marks.
func (e *Editor) Scene() scene.Scene {
	shown := e.Game.Scene()
	if e.Guessing() {
		shown = scene.Scene{Content: e.Doc.Board().Content, Message: e.Results.Algorithm().Guess.Ask.String()}
	} else if !e.Game.On() {
		shown = e.Player.Scene()
	}
	if cell, visible := e.Tools.PointedAt(); visible && e.Tools.Tool == tools.Why && shown.Sides == nil {
		if why, ready := e.Results.Pointed(shown.Content, cell, false); ready {
			why.Panels = shown.Panels // so that the board stays where it is
			shown = why
		}
	}
	shown.Drawings = e.Doc.Board().Drawings
	return e.showLayer(shown)
}

// Status describes the cell under the pointer, or else the cursor's.
func (e *Editor) Status() string {
	if e.Doc.Board().IsRaw() {
		return ""
	}
	cell, _ := e.Tools.PointedAt()
	status := e.Doc.GetShapes().FormatCell(cell)
	if piece := e.Scene().Content.At(cell); piece != 0 || slices.Contains(e.Doc.Kind().Brushes(), 0) {
		status += "  " + e.Doc.Kind().GetSymbol(piece).Name()
	}
	if area := e.Tools.Selection; !area.None() {
		status += "  " + i18n.T("%d × %d selected", area.Rows(), area.Cols())
	}
	if mirror := e.Tools.GetMirror(); mirror != tools.MirrorOff {
		status += "  " + tools.MirrorLabels[mirror].String()
	}
	return status
}

// Render draws the viewport. scale is the number of device pixels to one of the window's units.
func (e *Editor) Render(pixels *picture.Pixels, scale float64, theme *picture.Theme) {
	page, view, presenting := pixels.Box(), &e.Camera.View, e.Player.Presenting
	e.viewport = page.Max
	e.Camera.Scale, view.CellFormat, view.Theme = scale, e.Doc.Kind().CellFormat, theme
	pixels.Clear(theme.Background)
	if e.Player.OnText() {
		e.Player.TextSlide().Draw(pixels, page, theme, e.counter())
		return
	}
	if e.Doc.Board().IsRaw() && e.Player.IsTracing() {
		e.drawRawTrace(pixels, theme, scale)
		return
	}
	if e.Doc.Board().IsRaw() {
		e.drawRawTest(pixels, theme, scale)
		return
	}
	scene := e.Scene()
	slide, stage := e.stage(scene, page, scale)
	view.RulerSize = 12 * scale
	if presenting {
		view.RulerSize, e.Camera.LargestCell = stage.Unit, picture.LargestCell(page)
	}
	e.Camera.Layout()
	// A stroke ends the steps, and their panels with them; but the board must not move under the pointer.
	if !e.mouse.held || !e.Doc.Dragging() {
		view.Box = stage.BoardBox(view, scene)
	}
	e.Camera.Aim()
	view.ShowsOtherLayers, view.ChosenClue = e.Player.Track == player.Overview && !presenting, e.Tools.GetChosenClue()
	view.ChosenRecord, view.ShowsHandles = e.Tools.GetChosenRecord()
	if e.Player.Track == player.Overview {
		scene.Message = cmp.Or(e.describeChosenRecord(), scene.Message)
	}
	e.addViolations(&scene)
	scene.Content = e.Tools.PreviewStamp(scene.Content)
	scene.Marks = slices.Concat(scene.Marks, e.movePreview(scene.Content), e.Workshop.Expansion.ListBandMarks(), e.Tools.Marks())
	if presenting { // there is no status line
		scene.Message = cmp.Or(e.Doc.ErrorMessage, scene.Message)
	}
	scene.Message, view.Pending = cmp.Or(e.Tools.Prompt(), scene.Message), e.Player.Pending()
	if view.Pending > 0 {
		e.redraw.Set(e.Run, 5*time.Millisecond, e.OnFrame)
	}

	e.draw(pixels, *view, slide, stage, scene, scale)
	e.Camera.DrawNavigator(pixels)
}

// drawRawTest draws the text of the raw test in view in place of a board, with the result's sentence under it.
func (e *Editor) drawRawTest(pixels *picture.Pixels, theme *picture.Theme, scale float64) {
	card, caption := pixels.Box(), pixels.Box()
	card.Max.Y -= math.Round(captionHeight * scale)
	caption.Min.Y = card.Max.Y
	picture.DrawRawText(pixels, card.Inset(12*scale), theme, *e.Doc.Board().RawInput, 15*scale)
	message := i18n.T("A raw test: it does not fit the input format, and is kept as text.") + "\n" + e.Scene().Message
	picture.Paragraph(pixels, message, caption.Inset(7*scale), picture.Style{Size: 15.5 * scale, Colour: theme.Ink, Align: picture.AlignCentre})
}

// stage returns the room for a scene and, while presenting, the slide round it.
func (e *Editor) stage(scene scene.Scene, page picture.Box, scale float64) (slide picture.Slide, stage picture.Stage) {
	if e.Player.Presenting {
		slide = e.slide(scene)
		return slide, slide.Stage(page)
	}
	stage = picture.Stage{Box: picture.Sized(page.Max.X, page.Max.Y-math.Round(captionHeight*scale)), Unit: 14 * scale}
	if scene.HasPanels() {
		stage.Box = stage.Box.Inset(math.Round(8 * scale))
	}
	return slide, stage
}

func (e *Editor) draw(pixels *picture.Pixels, view picture.View, slide picture.Slide, stage picture.Stage, scene scene.Scene, scale float64) {
	if e.drawn = (drawnStage{stage, view}); scene.HasPanels() {
		stage.Draw(pixels, view, scene)
	} else {
		view.Draw(pixels, scene)
	}
	if caption := pixels.Box(); e.Player.Presenting {
		slide.Draw(pixels, pixels.Box(), view.Theme, scene)
	} else {
		caption.Min.Y = caption.Max.Y - math.Round(captionHeight*scale)
		picture.Paragraph(pixels, scene.Message, caption.Inset(7*scale), picture.Style{Size: 15.5 * scale, Colour: view.Theme.Ink, Align: picture.AlignCentre})
	}
}

func (e *Editor) slide(scene scene.Scene) picture.Slide {
	slide := picture.Slide{
		Title: e.Doc.Current().Heading(e.Doc.Index), Counter: e.counter(), Question: picture.Question(e.Doc.Board()), Asked: e.Player.Track == player.Overview,
		Help: i18n.T("PageDown or → goes on. H shows the answer."),
	}
	if layers := e.Doc.GetShapes().Layers; len(layers) > 1 {
		slide.Title += " · " + layers[e.Doc.GetLayerIndex()].Name
	}
	if e.Game.On() {
		slide.Counter, slide.Help = e.Game.Score(), e.Doc.Current().Problem.RuleSet.Game.Help.String()
	} else if e.Player.Track == player.Steps && !e.Player.Spotlit() && scene.Sides == nil {
		slide.Code = e.Results.Listing()
	}
	return slide
}

func (e *Editor) counter() string {
	if sequence, ready := e.Player.Sequence(); ready && !e.Player.OnText() {
		return fmt.Sprintf("%d / %d", e.Player.Position+1, sequence.Len)
	}
	return i18n.T("board %d of %d", e.Doc.Index+1, len(e.Doc.Current().Boards))
}

// movePreview shows, in play, what a move from the cell that is pointed at would involve.
func (e *Editor) movePreview(shown cells.Content) []scene.Mark {
	cell, visible := e.Tools.PointedAt()
	if !e.Game.On() || !visible || e.Tools.Tool == tools.Why || e.Doc.Current().Problem.RuleSet.Game.Preview == nil {
		return nil
	}
	preview, _ := e.Results.Pointed(shown, cmp.Or(e.Tools.PickedCell(), cell), true)
	return preview.Marks
}

// Thumbnail draws a board small.
func Thumbnail(pixels *picture.Pixels, kind *model.Kind, board *model.Board, theme *picture.Theme) {
	pixels.Clear(theme.Board)
	if board.IsRaw() {
		picture.DrawRawText(pixels, pixels.Box(), theme, *board.RawInput, pixels.Box().Max.X/7)
		return
	}
	content := board.Content
	view := picture.View{CellFormat: kind.CellFormat, Theme: theme, Layout: picture.NewBoardLayout(kind, board, 0, false), Box: pixels.Box()}
	view.Area = picture.GetThumbnailArea(content)
	view.Fit(1, pixels.Box().Max.X/3)
	view.Draw(pixels, scene.Scene{Content: content})
}
