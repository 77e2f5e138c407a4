package board

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/widget"

	"boardlab/gui/editor/tools"
	"boardlab/gui/widgets"
	"boardlab/model"
	"boardlab/model/cells"
	"boardlab/model/i18n"
	"boardlab/model/picture"
)

func (v *View) newToolbar() fyne.CanvasObject {
	t, kind := v.Actions, v.Editor.Doc.Kind()
	bar := container.New(layout.NewCustomPaddedHBoxLayout(2))
	newSeparator := func() fyne.CanvasObject { return container.NewPadded(widget.NewSeparator()) }
	if v.Editor.Doc.Current().Problem.RuleSet.Game != nil {
		bar.Objects = append(bar.Objects, v.NewTextButton(t.Edit), v.NewTextButton(t.TogglePlay), newSeparator())
	}
	bar.Objects = append(bar.Objects, v.NewIconButtons(t.Tools...)...)
	if t.PaintMenu != nil {
		bar.Add(v.newPaintMenuButton())
	}
	bar.Add(newSeparator())
	for i, brush := range t.Brushes {
		bar.Add(v.newSwatch(brush, func() int { return ListPaletteSymbols(kind)[i] }))
	}
	if HasNumericCells(kind) && kind.Brushes() != nil || len(kind.Brushes()) > len(t.Brushes) {
		bar.Add(v.newBrushField())
	}
	if typeSelect := v.newRecordTypeSelect(); typeSelect != nil {
		bar.Add(typeSelect)
	}
	if v.BoardSupports[cells.Paired]() {
		next, label := 0, widget.NewLabel("")
		v.Watch(func() cells.Content { return v.Editor.Doc.Board().Content }, func(content cells.Content) {
			if piece := content.(cells.Paired).Next(); piece != next {
				next = piece
				label.SetText(i18n.T("Next piece: %s", kind.GetSymbol(piece).Name()))
			}
		})
		bar.Objects = append(bar.Objects, v.newSwatch(nil, func() int { return next }), label)
	}
	bar.Objects = append(append(bar.Objects, layout.NewSpacer()), v.NewIconButtons(t.Undo, t.Redo)...)
	bar.Objects = append(bar.Objects, newSeparator())
	if v.BoardSupports[cells.Foldable]() {
		bar.Objects = append(bar.Objects, v.ShowWhen(v.NewIconButton(t.ToggleCompact), t.ToggleCompact.IsEnabled))
	}
	bar.Objects = append(bar.Objects, v.NewIconButtons(t.ToggleAnswer, t.FitBoard, t.TogglePresentation, t.Export)...)
	return container.New(layout.NewCustomPaddedLayout(4, 0, 6, 6), bar)
}

// newPaintMenuButton returns the button that opens the PaintMenu. It is highlighted while the stamp or a mirror mode is on.
func (v *View) newPaintMenuButton() fyne.CanvasObject {
	menu, editorTools := v.Actions.PaintMenu, v.Editor.Tools
	var button *widgets.Button
	button = v.NewIconButton(widgets.NewAction(menu.Label, func() { v.Shell.ShowMenu(menu, button) }).EnabledWhen(menu.IsEnabled).
		CheckedWhen(func() bool { return editorTools.Tool == tools.Stamp || editorTools.GetMirror() != tools.MirrorOff }))
	v.Watch(func() fyne.Resource {
		if editorTools.Tool != tools.Stamp && editorTools.GetMirror() != tools.MirrorOff {
			return widgets.MirrorIcon
		}
		return menu.Icon
	}, button.SetIcon)
	return button
}

// newBrushField returns a field that sets the brush to any symbol.
func (v *View) newBrushField() fyne.CanvasObject {
	kind, tools := v.Editor.Doc.Kind(), v.Editor.Tools
	field := v.NewField(func() string { return kind.GetSymbol(tools.Brush).Token }, func(token string) error {
		piece, err := kind.ParseSymbol(token)
		if err == nil {
			tools.UseBrush(piece)
		}
		return err
	}, v.ReportError)
	return container.NewHBox(widget.NewLabel(i18n.T("Paint")), widgets.WithWidth(76, field))
}

// swatch draws a symbol as on the board. If it has an action, a click dispatches that.
type swatch struct {
	widget.BaseWidget
	view   *View
	action *widgets.Action
	raster *canvas.Raster
}

func (v *View) newSwatch(a *widgets.Action, piece func() int) *swatch {
	s, kind, displayed := &swatch{view: v, action: a}, v.Editor.Doc.Kind(), piece()
	isSelected := func() bool { return a != nil && a.IsChecked() }
	s.raster = widgets.NewSizedDrawing(fyne.NewSquareSize(32), func(pixels *picture.Pixels, scale float64) {
		palette, box := v.GetPalette(), pixels.Box()
		pixels.Clear(palette.Board)
		piece := kind.GetSymbol(displayed)
		cell := 28 * scale
		if piece.Glyph == cells.Wall { // a wall fills its cell, so it needs a margin
			cell = 22 * scale
		}
		picture.DrawPiece(pixels, palette, box.Centre(), cell, piece)
		if piece.Glyph == cells.Floor {
			pixels.Shape(box.Inset(5*scale).Rounded(0).Outlined(scale), palette.Grid)
		}
		if isSelected() {
			pixels.Shape(box.Inset(scale).Rounded(7*scale).Outlined(2*scale), palette.Ink)
		}
	})
	type state struct {
		piece      int
		isSelected bool
	}
	v.Watch(func() state { return state{piece(), isSelected()} }, func(now state) {
		displayed = now.piece
		s.raster.Refresh()
	})
	s.ExtendBaseWidget(s)
	return s
}

func (s *swatch) CreateRenderer() fyne.WidgetRenderer { return widget.NewSimpleRenderer(s.raster) }

func (s *swatch) Tapped(*fyne.PointEvent) {
	s.view.ResetFocus()
	if s.action != nil {
		s.view.Dispatch(s.action)
	}
}

func (s *swatch) MouseIn(*desktop.MouseEvent) {
	if s.action != nil {
		s.view.ShowTooltip(s, s.action.FormatTooltip())
	}
}

func (*swatch) MouseMoved(*desktop.MouseEvent) {}

func (s *swatch) MouseOut() { s.view.ShowTooltip(nil, "") }

// ListPaletteSymbols returns the symbols of kind that have a toolbar button.
func ListPaletteSymbols(kind *model.Kind) []int {
	const maxCount = 11
	return kind.Brushes()[:min(len(kind.Brushes()), maxCount)]
}

// HasNumericCells reports whether the cells of kind hold numbers.
func HasNumericCells(kind *model.Kind) bool {
	_, numeric := kind.CellFormat.(cells.Numeric)
	return numeric
}
