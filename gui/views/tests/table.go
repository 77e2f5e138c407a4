package tests

import (
	"image/color"
	"slices"
	"strconv"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"boardlab/gui/editor"
	"boardlab/gui/editor/workshop"
	"boardlab/gui/views"
	"boardlab/gui/widgets"
	"boardlab/model"
	"boardlab/model/i18n"
	"boardlab/model/picture"
	"boardlab/solve/judge"
	"boardlab/solve/search"
)

// testsTable is the data that the table shows, as of the last update. A mark is the narrow column of one solution.
type testsTable struct {
	view       *View
	puzzle     *model.Document
	coverage   *search.Coverage
	invalid    *workshop.Invalid
	rows       []int
	scoreboard *judge.Scoreboard
	// testIndexes maps each board that is unchanged since grading to the index of its test in scoreboard.
	testIndexes map[model.Identity]int
	// programs are the reports of scoreboard that have columns.
	programs []judge.Report
	times    *workshop.ReferenceTimes
	// outdated has the derivations of the expanded boards that are out of date.
	outdated map[*model.Derivation]bool
	widths   [thumbnailCell]float32
}

const thumbnailWidth = 36

// maxProgramColumns limits the graded programs in the table. The Solutions view shows all of them.
const maxProgramColumns = 6

// selectPrograms returns the reports that get columns: first those that failed a test, then those that passed, and last
// those that did not build. It leaves out the problem's accepted solutions, and those that have not been run.
func selectPrograms(reports []judge.Report) []judge.Report {
	getRank := func(r judge.Report) int {
		rank := 0
		if r.Failure() == nil {
			rank++
		}
		if r.BuildError != "" {
			rank += 2
		}
		return rank
	}
	reports = slices.DeleteFunc(slices.Clone(reports), func(r judge.Report) bool {
		return len(r.Results) == 0 || r.Solution != nil && r.Solution.Expected == model.ExpectAccepted
	})
	ranked := slices.SortedStableFunc(slices.Values(reports), func(a, b judge.Report) int { return getRank(a) - getRank(b) })
	return ranked[:min(len(ranked), maxProgramColumns)]
}

// countWrongSolutions returns the number of marks for the built-in wrong and slow solutions.
func (t *testsTable) countWrongSolutions() int {
	return len(t.puzzle.Problem.RuleSet.WrongSolutions) + len(t.puzzle.Problem.RuleSet.SlowSolutions)
}

func (t *testsTable) countMarks() int { return t.countWrongSolutions() + len(t.programs) }

func (t *testsTable) getResult(board, program int) *judge.Result {
	if test, graded := t.testIndexes[t.puzzle.Boards[board].Identity()]; graded {
		return &t.programs[program].Results[test]
	}
	return nil
}

// getMarkName returns a number for a built-in solution and a letter for a graded program.
func (t *testsTable) getMarkName(mark int) string {
	if mark >= t.countWrongSolutions() {
		return string(rune('A' + mark - t.countWrongSolutions()))
	}
	return strconv.Itoa(mark + 1)
}

// The cells of a row that follow its workshop.ByCatches. The header has neither.
const (
	warningCell = workshop.ByCatches + 1 + iota
	thumbnailCell
)

// getTextWidth returns the width of the longest text in column, within minWidth and maxWidth, or 0 if all are empty.
func (t *testsTable) getTextWidth(column workshop.Column, minWidth, maxWidth float32) float32 {
	const letterWidth, padding, maxSampleCount = 7, 18, 500
	length := 0
	for i := 0; i < len(t.puzzle.Boards); i += 1 + len(t.puzzle.Boards)/maxSampleCount {
		length = max(length, len(workshop.Cell(t.puzzle, nil, nil, i, column)))
	}
	if length == 0 {
		return 0
	}
	return min(max(padding+letterWidth*float32(length), minWidth), maxWidth)
}

// measureColumns sets widths for the boards. A column without any text gets no room.
func (t *testsTable) measureColumns() {
	const markWidth = 20
	t.widths = [...]float32{
		workshop.ByNumber: 24 + 9*float32(len(strconv.Itoa(len(t.puzzle.Boards)))) + thumbnailWidth,
		workshop.BySize:   t.getTextWidth(workshop.BySize, 64, 170), workshop.ByValues: t.getTextWidth(workshop.ByValues, 72, 170),
		workshop.ByAnswer: 104, workshop.ByTime: 76, workshop.ByGroup: t.getTextWidth(workshop.ByGroup, 84, 210),
		workshop.ByCatches: markWidth * float32(t.countMarks()), warningCell: 22,
	}
}

// Layout gives the name column the width that the others leave.
func (t *testsTable) Layout(cells []fyne.CanvasObject, size fyne.Size) {
	const minNameWidth = 110
	widths, rest := t.widths, size.Width-10
	for _, width := range widths {
		rest -= width
	}
	widths[workshop.ByName] = max(rest, minNameWidth)
	widths[workshop.ByCatches] = max(widths[workshop.ByCatches]-(widths[workshop.ByName]-rest), widths[workshop.ByCatches]/2)
	if extra := rest - 2*minNameWidth; extra > 0 {
		widths[workshop.ByName], widths[workshop.ByAnswer] = rest-extra/2, widths[workshop.ByAnswer]+extra/2
	}
	var x float32
	for i, cell := range cells[:min(len(cells), len(widths))] {
		height := size.Height
		if i < int(workshop.ByCatches) {
			height = min(cell.MinSize().Height, height)
			cell.(*widget.Label).Hidden = widths[i] == 0
		}
		widgets.SetBounds(cell, x, (size.Height-height)/2, widths[i], height)
		x += widths[i]
	}
	if len(cells) > int(thumbnailCell) {
		widgets.SetBounds(cells[thumbnailCell], widths[workshop.ByNumber]-thumbnailWidth, 2, thumbnailWidth, size.Height-4)
	}
}

func (*testsTable) MinSize(cells []fyne.CanvasObject) fyne.Size {
	if len(cells) > int(thumbnailCell) {
		return fyne.NewSize(0, 40)
	}
	return fyne.NewSize(0, 28)
}

func newCell() *widget.Label {
	cell := widgets.NewLineLabel("")
	cell.SizeName = theme.SizeNameCaptionText
	return cell
}

func (t *testsTable) getRowBackground(isSelected bool) color.NRGBA {
	background, tint := t.view.GetPalette().Board, color.NRGBAModel.Convert(theme.Color(theme.ColorNameSelection)).(color.NRGBA)
	if isSelected {
		return picture.Mix(background, tint, float64(tint.A)/0xFF)
	}
	return background
}

// newMarkStrip returns the drawing of one row's marks.
func (t *testsTable) newMarkStrip(isSelected func() bool, draw func(pixels *picture.Pixels, mark int, centre picture.Point, scale float64)) fyne.CanvasObject {
	return widgets.NewDrawing(func(pixels *picture.Pixels, scale float64) {
		box := pixels.Box()
		pixels.Clear(t.getRowBackground(isSelected()))
		for mark := range t.countMarks() {
			draw(pixels, mark, picture.Point{X: (float64(mark) + 0.5) * box.Max.X / float64(t.countMarks()), Y: box.Centre().Y}, scale)
		}
	})
}

func (t *testsTable) findMark(strip fyne.CanvasObject, x float32) (mark int, isInside bool) {
	x -= strip.Position().X
	return int(x * float32(t.countMarks()) / strip.Size().Width), x >= 0 && x < strip.Size().Width && t.countMarks() > 0
}

// tableRow is the row of one board.
type tableRow struct {
	widget.BaseWidget
	cells      *fyne.Container
	boardIndex int
	thumbnail  thumbnailState
}

// thumbnailState is all that a thumbnail depends on.
type thumbnailState struct {
	board   model.Identity
	palette *picture.Theme
}

func (r *tableRow) CreateRenderer() fyne.WidgetRenderer { return widget.NewSimpleRenderer(r.cells) }

func (t *testsTable) newRow() fyne.CanvasObject {
	row := container.New(t)
	r := &tableRow{cells: row}
	r.ExtendBaseWidget(r)
	for range workshop.ByCatches {
		row.Add(newCell())
	}
	// A row can be repainted after its board is deleted and before it is refilled.
	board := func() int { return min(r.boardIndex, len(t.puzzle.Boards)-1) }
	row.Add(t.newMarkStrip(func() bool { return t.view.Editor.Doc.IsChosen(board()) },
		func(pixels *picture.Pixels, mark int, centre picture.Point, scale float64) {
			if t.isRejected(board(), mark) {
				pixels.Shape(picture.Disc(centre, 4.5*scale), t.view.GetPalette().Good)
			} else {
				pixels.Shape(picture.Disc(centre, 1.5*scale), t.view.GetPalette().Grid)
			}
		}))
	row.Add(widget.NewIcon(nil))
	row.Add(widgets.NewDrawing(func(pixels *picture.Pixels, _ float64) {
		editor.Thumbnail(pixels, t.puzzle.Problem.Kind, t.puzzle.Boards[board()], t.view.GetPalette())
	}))
	return r
}

func (t *testsTable) isRejected(board, mark int) bool {
	if mark < t.countWrongSolutions() {
		return t.coverage != nil && t.coverage.ByBoard[board].Has(mark)
	}
	result := t.getResult(board, mark-t.countWrongSolutions())
	return result != nil && result.Status.Failed()
}

func (t *testsTable) fillRow(board int, content fyne.CanvasObject) {
	r := content.(*tableRow)
	r.boardIndex = board
	row := r.cells
	for column := range workshop.ByCatches {
		text := widgets.ToSingleLine(workshop.Cell(t.puzzle, t.coverage, t.times, board, column))
		if column == workshop.ByName && t.outdated[t.puzzle.Boards[board].Derivation] {
			text = i18n.T("Out of date: %s", text)
		}
		row.Objects[column].(*widget.Label).SetText(text)
	}
	var warning fyne.Resource
	if t.invalid.Has(t.puzzle.Boards[board]) {
		warning = theme.NewErrorThemedResource(theme.WarningIcon())
	}
	row.Objects[warningCell].(*widget.Icon).SetResource(warning)
	t.Layout(row.Objects, row.Size())
	row.Objects[workshop.ByCatches].Refresh()
	if drawn := (thumbnailState{t.puzzle.Boards[board].Identity(), t.view.GetPalette()}); drawn != r.thumbnail {
		r.thumbnail = drawn
		row.Objects[thumbnailCell].Refresh()
	}
}

// openMark handles a click on a mark by showing that solution's result on the board. It reports whether at is on a mark.
func (t *testsTable) openMark(content fyne.CanvasObject, board int, at fyne.Position) bool {
	mark, isInside := t.findMark(content.(*tableRow).cells.Objects[workshop.ByCatches], at.X)
	switch {
	case !isInside:
		return false
	case mark < len(t.puzzle.Problem.RuleSet.WrongSolutions):
		t.view.Shell.ShowView(views.Board)
		t.view.Editor.Workshop.ShowMistake(mark)
	case mark >= t.countWrongSolutions() && t.getResult(board, mark-t.countWrongSolutions()) != nil:
		t.view.Shell.ShowView(views.Board)
		t.view.Editor.Workshop.ShowResult(t.programs[mark-t.countWrongSolutions()].Name, *t.getResult(board, mark-t.countWrongSolutions()))
	default:
		t.view.Shell.ShowView(views.Board)
	}
	return true
}
