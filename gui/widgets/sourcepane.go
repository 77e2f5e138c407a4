package widgets

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/widget"

	"boardlab/model/picture"
)

// SourcePane is a scrollable view of a program, with syntax colours.
type SourcePane struct {
	widget.BaseWidget
	// Code is what is shown. Call RevealCurrentLine after changing it.
	Code picture.CodePane
	// MaxTypeSize bounds the type size, which follows the width.
	MaxTypeSize float64

	host    *Host
	onClick func(line int, event *desktop.MouseEvent)
	raster  *canvas.Raster
	scale   float64
	// followsLine is set until the user scrolls. scrolled is the part of a line that is still to scroll.
	followsLine bool
	scrolled    float64
}

// NewSourcePane returns an empty pane. onClick receives the line, from 1, on which a mouse button is pressed.
func (h *Host) NewSourcePane(onClick func(line int, event *desktop.MouseEvent)) *SourcePane {
	s := &SourcePane{host: h, onClick: onClick, MaxTypeSize: 16}
	s.raster = NewDrawing(s.paint)
	s.ExtendBaseWidget(s)
	return s
}

// RevealCurrentLine repaints the pane, scrolled so that the current line and a few around it are in view.
func (s *SourcePane) RevealCurrentLine() {
	s.followsLine = true
	s.raster.Refresh()
}

func (s *SourcePane) paint(pixels *picture.Pixels, scale float64) {
	const minSize, widthInSizes, contextLineCount = 12.0, 38, 4
	palette := s.host.GetPalette()
	pixels.Clear(palette.Background)
	if s.Code.Listing.Lines == nil {
		return
	}
	s.scale, s.Code.Box = scale, pixels.Box()
	s.Code.Size = min(max(s.Code.Box.Size().X/widthInSizes, minSize*scale), s.MaxTypeSize*scale)
	if s.followsLine && s.Code.CurrentLine > 0 {
		for _, offset := range []int{contextLineCount, -contextLineCount, 0} {
			s.Code.FirstLine = s.Code.RevealLine(min(max(s.Code.CurrentLine+offset, 1), len(s.Code.Listing.Lines)))
		}
	}
	s.Code.Draw(pixels, palette)
}

func (s *SourcePane) CreateRenderer() fyne.WidgetRenderer { return widget.NewSimpleRenderer(s.raster) }

func (*SourcePane) Cursor() desktop.Cursor { return desktop.PointerCursor }

func (s *SourcePane) MouseDown(event *desktop.MouseEvent) {
	s.host.ResetFocus()
	if s.scale == 0 {
		return
	}
	if line, found := s.Code.FindLineAt(picture.Point{X: float64(event.Position.X), Y: float64(event.Position.Y)}.Times(s.scale)); found {
		s.onClick(line, event)
	}
}

func (*SourcePane) MouseUp(*desktop.MouseEvent) {}

func (s *SourcePane) Scrolled(event *fyne.ScrollEvent) {
	const unitsPerLine = 8
	if s.scale == 0 {
		return
	}
	s.scrolled -= float64(event.Scrolled.DY) / unitsPerLine
	lineCount := int(s.scrolled)
	s.scrolled -= float64(lineCount)
	s.Code.FirstLine, s.followsLine = s.Code.ClampFirstLine(s.Code.FirstLine+lineCount), false
	s.raster.Refresh()
}
