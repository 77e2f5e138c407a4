// Package start is the Start view: a card for each kind of puzzle, the bundled lessons and the recent files.
package start

import (
	"path/filepath"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"boardlab/gui/dialogs"
	"boardlab/gui/editor"
	"boardlab/gui/views"
	"boardlab/gui/widgets"
	"boardlab/model"
	"boardlab/model/i18n"
	"boardlab/model/picture"
	"boardlab/puzzles"
	"boardlab/solve"
)

// View has no state of its own.
type View struct{ *views.Context }

// Build returns the window's content.
func (v View) Build() fyne.CanvasObject {
	cards, examples := container.NewGridWithColumns(len(solve.Kinds)), container.NewGridWithColumns(3)
	for _, kind := range solve.Kinds {
		cards.Add(v.newCard(kind))
		for _, example := range kind.Examples {
			open := func() { v.Dialogs.ConfirmReplace(func() { v.Editor.Files.OpenExample(example.File) }) }
			examples.Add(v.newLink(example.Label.String(), theme.MediaPlayIcon(), open))
		}
	}
	recent := container.NewGridWithColumns(3, v.newLink(i18n.T("Open…"), theme.FolderOpenIcon(), v.Dialogs.PickAndOpenFile))
	for _, path := range v.Editor.Settings.Recent {
		link := v.newLink(i18n.Shortened(widgets.ToSingleLine(filepath.Base(path)), 30), theme.DocumentIcon(), func() { v.Dialogs.OpenFile(path) })
		link.Tooltip = widgets.ToSingleLine(path)
		recent.Add(link)
	}
	page := container.NewVBox(newTitle(i18n.T("New puzzle")), cards, newTitle(i18n.T("Lessons and examples")), examples, newTitle(i18n.T("Your files")), recent)
	return widgets.NewColumn(v.Shell.NewBanner(), container.NewVScroll(container.New(centredLayout{}, page)), nil)
}

func newTitle(text string) fyne.CanvasObject {
	title := widgets.NewHeading(text)
	title.SizeName = theme.SizeNameSubHeadingText
	return container.New(layout.NewCustomPaddedLayout(8, 0, 0, 0), title)
}

func (v View) newLink(label string, icon fyne.Resource, onTap func()) *widgets.Button {
	link := v.NewButton(label, icon, onTap)
	link.Importance, link.Alignment = widget.LowImportance, widget.ButtonAlignLeading
	return link
}

// newCard returns a button that starts a puzzle of kind, under a picture of its first example and its rule.
func (v View) newCard(kind *model.Kind) fyne.CanvasObject {
	button := v.NewButton("", nil, func() {
		if kind.InfersFormat {
			dialogs.NewSampleDialog(v.Dialogs, kind).Show()
		} else {
			v.Dialogs.ConfirmReplace(func() { v.Editor.Files.Start(kind.NewDocument(kind.NewBlankBoard()), false) })
		}
	})
	example := puzzles.Open(kind.Examples[0].File)
	drawing := widgets.NewSizedDrawing(fyne.NewSquareSize(140), func(pixels *picture.Pixels, _ float64) {
		editor.Thumbnail(pixels, example.Problem.Kind, example.Boards[0], v.GetPalette())
	})
	rule := widgets.WithSize(0, 88, widgets.NewParagraph(kind.Rule.String()))
	text := container.New(layout.NewCustomPaddedVBoxLayout(-10), widgets.NewHeading(kind.Title.String()), rule)
	return container.NewPadded(button, container.NewVBox(container.New(layout.NewCustomPaddedLayout(8, 0, 8, 8), drawing), text))
}

// centredLayout gives its one object a margin, and at most a comfortable width.
type centredLayout struct{}

func (centredLayout) MinSize(objects []fyne.CanvasObject) fyne.Size {
	return fyne.NewSize(0, objects[0].MinSize().Height)
}

func (centredLayout) Layout(objects []fyne.CanvasObject, size fyne.Size) {
	const maxWidth, margin = 1080, 16
	width := min(size.Width-2*margin, maxWidth)
	widgets.SetBounds(objects[0], (size.Width-width)/2, 0, width, size.Height)
}
