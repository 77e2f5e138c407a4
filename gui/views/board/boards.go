package board

import (
	"fmt"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"boardlab/gui/editor"
	"boardlab/gui/editor/workshop"
	"boardlab/gui/views"
	"boardlab/gui/widgets"
	"boardlab/model"
	"boardlab/model/cells"
	"boardlab/model/geom"
	"boardlab/model/i18n"
	"boardlab/model/picture"
)

// newBoardsPanel returns the board list above the fields of the current board.
func (v *View) newBoardsPanel() fyne.CanvasObject {
	e, t := v.Editor, v.Actions
	invalid := e.Workshop.Invalid()
	boards := v.NewBoardList(func() int { return len(e.Doc.Current().Boards) },
		func() fyne.CanvasObject { return v.newBoardRow() },
		func(i int, item fyne.CanvasObject) { item.(*boardRow).show(e.Doc.Current(), i, invalid) }, v.Shell.NewBoardMenu)
	boards.OnOpen = v.FocusBoardName
	v.boardList = boards
	type state struct {
		puzzle  *model.Document
		invalid *workshop.Invalid
	}
	v.Watch(func() state { return state{e.Doc.Settled(), e.Workshop.Invalid()} }, func(now state) {
		invalid = now.invalid
		boards.Refresh()
	})

	title := v.NewEntry(i18n.T("Title of the file"))
	v.nameEntry = v.NewEntry(i18n.T("Name of the board"))
	notes := v.NewTextArea(i18n.T("Notes, shown when presenting"))
	v.BindText(title, widgets.WrappedPage, func() string { return e.Doc.Current().Title }, e.Doc.TypeTitle)
	v.BindText(v.nameEntry, widgets.WrappedPage, func() string { return e.Doc.Board().Name }, e.Doc.TypeName)
	pager := v.BindText(notes, widgets.WrappedPage, func() string { return e.Doc.Board().Notes }, e.Doc.TypeNotes).NewPager()
	buttons := container.NewGridWithRows(1, v.NewIconButtons(t.AddBoard, t.DuplicateBoard, t.MoveBoardUp, t.MoveBoardDown, t.DeleteBoard)...)
	fields := v.newBoardFields()
	v.fieldScroll = container.NewVScroll(container.New(layout.NewCustomPaddedLayout(0, 0, 0, 0), fields))
	panel := &boardsLayout{
		list: boards.List, header: container.NewVBox(buttons, widget.NewSeparator(), v.nameEntry), fields: v.fieldScroll, notes: notes, pager: pager,
	}
	return widgets.NewColumn(title, container.New(panel, panel.list, panel.header, panel.fields, panel.notes, panel.pager), nil)
}

// FocusBoardName switches to this view and focuses the board's name.
func (v *View) FocusBoardName() {
	v.Editor.Present(false)
	v.Shell.ShowView(views.Board)
	v.Update()
	v.nameEntry.FocusAndSelectAll()
}

// FocusTestName shows the test name and subtask fields, and focuses the former.
func (v *View) FocusTestName() {
	v.showsTestFields = true
	v.Editor.Present(false)
	v.Update()
	v.fieldScroll.ScrollToBottom()
	v.testNameEntry.FocusAndSelectAll()
}

// newBoardFields returns the fields for the current board's size, named points, values, test name and subtask.
func (v *View) newBoardFields() fyne.CanvasObject {
	doc, fields := v.Editor.Doc, container.New(layout.NewFormLayout())
	add := func(label string, field fyne.CanvasObject) []fyne.CanvasObject {
		fields.Objects = append(fields.Objects, widget.NewLabel(label), field)
		return fields.Objects[len(fields.Objects)-2:]
	}
	size := func() geom.Size { return doc.GetLayerBoard().Dimensions() }
	resize := func(rows, cols int) error {
		return v.Editor.Tools.Resize(geom.Size{Rows: rows, Cols: cols}, geom.Cell{})
	}
	if doc.Kind().Square {
		add(i18n.T("Size"), v.NewNumberField(func() int { return size().Rows }, func(side int) error { return resize(side, side) }, v.ReportError))
	} else {
		add(i18n.T("Rows"), v.NewNumberField(func() int { return size().Rows }, func(rows int) error { return resize(rows, size().Cols) }, v.ReportError))
		add(i18n.T("Columns"), v.NewNumberField(func() int { return size().Cols }, func(cols int) error { return resize(size().Rows, cols) }, v.ReportError))
	}
	for i, pin := range cells.ListNamedPoints(doc.Board().Content) {
		add(i18n.Shortened(pin.Name, 8), v.NewField(func() string {
			return strings.Trim(doc.GetShapes().FormatCell(cells.ListNamedPoints(doc.Board().Content)[i].Cell), "()")
		}, func(typed string) error { return doc.SetNamedPoint(i, typed) }, v.ReportError))
	}
	for _, param := range doc.Kind().Values {
		switch label := i18n.Shortened(param.Key, 8); param.Type {
		case model.IntegerValue:
			add(label, v.NewParamField(param, func() model.Values { return doc.Board().Values }, doc.SetValue, v.ReportError))
		case model.StringValue:
			add(label, v.NewField(func() string { return i18n.Shortened(doc.Board().Values.Text(param), widgets.MaxLineBytes) },
				func(typed string) error { return doc.SetText(param, typed) }, v.ReportError))
		case model.ListValue:
			add(label, v.newListButton(param))
		}
	}
	for _, object := range fields.Objects {
		v.ShowWhen(object, func() bool { return !doc.Board().IsRaw() })
	}

	v.testNameEntry = v.NewField(func() string { return i18n.Shortened(doc.Board().Test, widgets.MaxLineBytes) }, doc.SetTest, v.ReportError)
	v.testNameEntry.PlaceHolder = i18n.T("unnamed")
	var names []string
	subtaskSelect := v.NewSelect([]string{""}, func(i int) {
		v.ResetFocus()
		doc.SetSubtask(names[i])
	})
	hasTestNames := false
	v.Watch(doc.Settled, func(p *model.Document) {
		hasTestNames = len(p.Problem.Subtasks) > 0 || slices.ContainsFunc(p.Boards, func(b *model.Board) bool { return b.Test != "" || b.Subtask != "" || b.TestConfig != nil })
		names = append([]string{""}, p.Problem.ListSubtaskNames()...)
		labels := []string{i18n.T("(none)")}
		for _, name := range names[1:] {
			labels = append(labels, widgets.ToSingleLine(name))
		}
		subtaskSelect.SetLabels(labels)
	})
	type selection struct {
		index int
		name  string
	}
	v.Watch(func() selection {
		index := max(slices.Index(names, doc.Board().Subtask), 0)
		return selection{index, names[index]}
	}, func(current selection) { subtaskSelect.SetSelectedIndex(current.index) })
	testFields := slices.Concat(add(i18n.T("Test"), v.testNameEntry), add(i18n.T("Subtask"), subtaskSelect),
		add(i18n.T("Points"), v.newTestConfigButton()))
	for _, object := range testFields {
		v.ShowWhen(object, func() bool { return hasTestNames || v.showsTestFields })
	}
	return fields
}

const (
	thumbnailSide  = 38
	boardRowHeight = thumbnailSide + 4
)

type boardRow struct {
	widget.BaseWidget
	name      *widget.Label
	thumbnail *canvas.Raster
	warning   *widget.Icon
	kind      *model.Kind
	board     *model.Board
}

func (v *View) newBoardRow() *boardRow {
	r := &boardRow{name: widgets.NewLineLabel(""), warning: widget.NewIcon(theme.NewErrorThemedResource(theme.WarningIcon()))}
	type drawing struct {
		board   model.Identity
		palette *picture.Theme
		box     picture.Box
	}
	var drawn drawing
	r.thumbnail = widgets.NewSizedDrawing(fyne.NewSquareSize(thumbnailSide), func(pixels *picture.Pixels, _ float64) {
		if r.board != nil && drawn != (drawing{r.board.Identity(), v.GetPalette(), pixels.Box()}) {
			drawn = drawing{r.board.Identity(), v.GetPalette(), pixels.Box()}
			editor.Thumbnail(pixels, r.kind, r.board, v.GetPalette())
		}
	})
	r.ExtendBaseWidget(r)
	return r
}

func (r *boardRow) CreateRenderer() fyne.WidgetRenderer {
	name := container.NewVBox(layout.NewSpacer(), r.name, layout.NewSpacer())
	return widget.NewSimpleRenderer(widgets.NewRow(container.New(layout.NewCustomPaddedLayout(2, 2, 2, 0), r.thumbnail), name, r.warning))
}

// show refreshes the label and icon only if they changed, since Fyne lays out and decodes them on every refresh.
func (r *boardRow) show(p *model.Document, index int, invalid *workshop.Invalid) {
	r.kind, r.board = p.Problem.Kind, p.Boards[index]
	name := p.BoardName(index)
	if r.board.Name != "" {
		name = fmt.Sprintf("%d  %s", index+1, widgets.ToSingleLine(name))
	}
	if hidden := !invalid.Has(r.board); name != r.name.Text || hidden != r.warning.Hidden {
		r.name.Text, r.warning.Hidden = name, hidden
		r.Refresh()
	}
	r.thumbnail.Refresh()
}
