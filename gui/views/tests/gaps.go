package tests

import (
	"cmp"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/widget"

	"boardlab/gui/widgets"
	"boardlab/model"
	"boardlab/model/i18n"
	"boardlab/model/textfile"
	"boardlab/solve/mutation"
	"boardlab/solve/search"
)

// gap is a surviving mutant or an unreached branch of the reference solution.
type gap struct {
	line int
	text string
}

// listGaps returns the gaps of subtask in the order of their lines.
func listGaps(subtask search.SubtaskReport) (gaps []gap) {
	for _, line := range subtask.UnreachedLines {
		gaps = append(gaps, gap{line, i18n.T("Line %d: a branch is never taken", line)})
	}
	for _, mutant := range mutation.ListSurvivors(subtask.Mutants) {
		gaps = append(gaps, gap{mutant.Line, mutant.Verdict()})
	}
	slices.SortStableFunc(gaps, func(a, b gap) int { return cmp.Compare(a.line, b.line) })
	return gaps
}

// newGapsPanel returns the list of a subtask's gaps beside the source in which they are marked. It is hidden while there are none.
func (v *View) newGapsPanel() fyne.CanvasObject {
	const height, listWidth, typeSize = 240, 330, 13
	var subtasks []search.SubtaskReport // those with gaps
	var gaps []gap
	var list *widgets.List
	var source *widgets.SourcePane
	selectGap := func(index int) {
		list.SetSelectedRow(index)
		source.Code.CurrentLine = gaps[index].line
		source.RevealCurrentLine()
	}
	list = v.NewList(func() int { return len(gaps) }, func() fyne.CanvasObject { return newCell() },
		func(row int, item fyne.CanvasObject) {
			item.(*widget.Label).SetText(widgets.ToSingleLine(gaps[row].text))
		}, selectGap)
	source = v.NewSourcePane(func(line int, _ *desktop.MouseEvent) {
		if index := slices.IndexFunc(gaps, func(g gap) bool { return g.line == line }); index >= 0 {
			selectGap(index)
		}
	})
	source.MaxTypeSize = typeSize
	showSubtask := func(index int) {
		gaps, source.Code.MarkedLines = listGaps(subtasks[index]), nil
		for _, g := range gaps {
			source.Code.MarkedLines = append(source.Code.MarkedLines, g.line)
		}
		list.Refresh()
		selectGap(0)
	}
	chooser := v.NewSelect([]string{""}, showSubtask)
	v.Watch(v.Editor.Workshop.GetReport, func(report *search.Report) {
		if subtasks, gaps = nil, nil; report == nil || report.Source == nil {
			return
		}
		var labels []string
		for _, subtask := range report.Subtasks {
			if listGaps(subtask) != nil {
				subtasks, labels = append(subtasks, subtask), append(labels, describeSubtask(subtask))
			}
		}
		if subtasks == nil {
			return
		}
		source.Code.Listing = model.Listing{Lines: report.Source, Language: "cpp"}
		if textfile.HasExtension(v.Editor.Doc.Current().Problem.Programs.Solution, ".py") {
			source.Code.Listing.Language = "python"
		}
		chooser.SetLabels(labels)
		chooser.SetSelectedIndex(0)
		showSubtask(0)
	})
	heading := widgets.NewRow(nil, widgets.NewHeading(i18n.T("What the tests miss in the reference solution")),
		v.ShowWhen(widgets.WithWidth(200, chooser), func() bool { return len(subtasks) > 0 && subtasks[0].Name != "" }))
	body := widgets.WithSize(0, height, widgets.NewRow(widgets.WithWidth(listWidth, list), container.NewPadded(source), nil))
	return v.ShowWhen(container.NewVBox(widget.NewSeparator(), heading, body), func() bool { return subtasks != nil })
}
