package problem

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"boardlab/gui/widgets"
	"boardlab/model"
	"boardlab/model/i18n"
)

func (v *View) newSubtasksSection() fyne.CanvasObject {
	doc := v.Editor.Doc
	s := v.newSection(i18n.T("Subtasks"),
		i18n.T("A subtask has its own score and constraints. A right click on a board puts it in one, or among the samples."))
	selectedIndex := 0
	// getIndex returns document.WholeProblem if there is no subtask, in which case the fields are hidden.
	getIndex := func() int { return min(selectedIndex, len(doc.Current().Problem.Subtasks)-1) }
	getSubtask := func() model.Subtask {
		if getIndex() < 0 {
			return model.Subtask{}
		}
		return doc.Current().Problem.Subtasks[getIndex()]
	}
	var boardCounts map[string]int
	list := v.NewTextList(func() int { return len(doc.Current().Problem.Subtasks) }, func(i int) string {
		subtask := doc.Current().Problem.Subtasks[i]
		return i18n.T("%s: %v {point|points}, %d {board|boards}", subtask.Name, subtask.Score, boardCounts[subtask.Name])
	}, func(i int) {
		v.CommitField()
		selectedIndex = i
		v.RequestUpdate()
	})
	v.Watch(doc.Current, func(p *model.Document) {
		boardCounts = map[string]int{}
		for _, test := range p.Tests() {
			for _, name := range p.Problem.ListSubtasksOf(test.Boards[0]) {
				boardCounts[name] += len(test.Boards)
			}
		}
		list.Refresh()
	})
	v.Watch(getIndex, list.SetSelectedRow)
	hasSubtasks := func() bool { return getIndex() >= 0 }
	add := v.NewButton(i18n.T("Add a subtask"), theme.ContentAddIcon(), func() {
		v.CommitField()
		selectedIndex = len(doc.Current().Problem.Subtasks)
		s.setError(doc.AddSubtask())
	})
	remove := v.NewButton(i18n.T("Delete"), theme.DeleteIcon(), func() {
		v.CommitField()
		doc.DeleteSubtask(getIndex())
	})
	v.Watch(hasSubtasks, func(hasSubtasks bool) { widgets.SetEnabled(remove, hasSubtasks) })
	s.Add(v.ShowWhen(widgets.WithSize(0, 124, list), hasSubtasks))
	s.Add(container.NewGridWithRows(1, add, remove))

	details := &section{Container: container.NewVBox(widget.NewSeparator()), view: v}
	name := v.NewField(func() string { return getSubtask().Name }, func(typed string) error {
		return doc.ChangeSubtask(getIndex(), func(subtask *model.Subtask) { subtask.Name = typed })
	}, s.setError)
	score := v.NewField(func() string { return fmt.Sprint(getSubtask().Score) }, func(typed string) error {
		score, err := strconv.ParseFloat(strings.TrimSpace(typed), 64)
		if err != nil {
			return model.CheckScore(math.NaN())
		}
		return doc.ChangeSubtask(getIndex(), func(subtask *model.Subtask) { subtask.Score = score })
	}, s.setError)
	details.addField(i18n.T("Subtask name"), widgets.WithWidth(2*numberWidth+theme.Padding(), name))
	details.addField(i18n.T("Points"), widgets.WithWidth(numberWidth, score))
	details.addScoringRows(getSubtask, func(change func(*model.Subtask)) error { return doc.ChangeSubtask(getIndex(), change) }, s.setError)
	details.addExpressionEditor(getIndex, "rows * cols <= 100")
	details.addConstraintRows(getIndex, s.setError)
	s.Add(v.ShowWhen(details.Container, hasSubtasks))
	return s.build()
}
