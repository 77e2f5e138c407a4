package tests

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"boardlab/gui/editor/workshop"
	"boardlab/model/i18n"
	"boardlab/model/picture"
)

// header is the table's title row. A click sorts by that column.
type header struct {
	widget.BaseWidget
	*testsTable
	cells *fyne.Container
}

func (h *header) CreateRenderer() fyne.WidgetRenderer { return widget.NewSimpleRenderer(h.cells) }

func (h *header) MinSize() fyne.Size { return h.cells.MinSize() }

func (h *header) Tapped(event *fyne.PointEvent) {
	column, l := workshop.ByNumber, &h.view.listing
	for column < workshop.ByCatches && event.Position.X >= h.cells.Objects[column+1].Position().X {
		column++
	}
	if mark, isInside := h.findMark(h.cells.Objects[workshop.ByCatches], event.Position.X); isInside && mark < h.countWrongSolutions() {
		column += workshop.Column(mark)
	} else if column == workshop.ByCatches {
		return
	}
	l.Sort, l.Descending = column, l.Sort == column && !l.Descending
	h.view.RequestUpdate()
}

func (t *testsTable) newHeader() *header {
	h := &header{testsTable: t, cells: container.New(t)}
	for column, name := range []string{"#", i18n.T("Name"), i18n.T("Size"), i18n.T("Values"), i18n.T("Answer"), i18n.T("Time"), i18n.T("Subtask")} {
		cell := newCell()
		cell.TextStyle.Bold = true
		t.view.Watch(func() workshop.Listing { return t.view.listing }, func(l workshop.Listing) {
			switch {
			case l.Sort != workshop.Column(column) || l.Sort == workshop.ByNumber:
				cell.SetText(name)
			case l.Descending:
				cell.SetText(name + " ↓")
			default:
				cell.SetText(name + " ↑")
			}
		})
		h.cells.Add(cell)
	}
	h.cells.Add(t.newMarkStrip(func() bool { return false }, func(pixels *picture.Pixels, mark int, centre picture.Point, scale float64) {
		style := picture.Style{Size: 11 * scale, Colour: t.view.GetPalette().Ink, Align: picture.AlignCentre, Bold: true}
		if t.view.listing.Sort == workshop.ByCatches+workshop.Column(mark) {
			style.Colour = t.view.GetPalette().Focus
		}
		pixels.Text(t.getMarkName(mark), centre, style)
	}))
	h.ExtendBaseWidget(h)
	return h
}
