package problem

import (
	"errors"
	"strings"

	"fyne.io/fyne/v2/widget"

	"boardlab/gui/widgets"
	"boardlab/model"
	"boardlab/model/constraint"
	"boardlab/model/i18n"
)

// addExpressionEditor appends the editor of the constraint expressions of a subtask, or of document.WholeProblem. Text
// applies as soon as it parses. Until then its error is shown below, with the position marked.
func (s *section) addExpressionEditor(getSubtaskIndex func() int, example string) {
	v, doc := s.view, s.view.Editor.Doc
	field, errorLabel, excerpt := v.NewCodeArea(i18n.T("One expression per line, like")+"\n"+example), widgets.NewErrorLabel(), widgets.NewLineLabel("")
	field.SetMinRowsVisible(4)
	excerpt.TextStyle.Monospace, excerpt.Importance = true, widget.DangerImportance
	type state struct {
		subtaskIndex int
		source       string
	}
	getState := func() state { return state{getSubtaskIndex(), doc.GetConstraints(getSubtaskIndex())} }
	// shown is what the field was last set from or applied as.
	shown, hasError := state{source: "\x00"}, false
	showError := func(err error) {
		hasError = err != nil
		errorLabel.SetText(i18n.ErrorText(err))
		excerpt.SetText(formatErrorExcerpt(field.Text, err))
	}
	field.OnChanged = v.FilterUserInput(func(typed string) {
		showError(doc.TypeConstraints(getSubtaskIndex(), typed))
		shown = getState()
		v.RequestUpdate()
	})
	v.Watch(getState, func(current state) {
		if current != shown {
			shown = current
			field.UpdateText(strings.TrimSuffix(current.source, "\n"))
			showError(nil)
		}
	})
	s.Add(field)
	s.Add(v.ShowWhen(excerpt, func() bool { return hasError }))
	s.Add(v.ShowWhen(errorLabel, func() bool { return hasError }))
}

// formatErrorExcerpt returns the part of source around the position of err, with a caret under that position.
func formatErrorExcerpt(source string, err error) string {
	const contextLength = 16
	lineError, hasLine := errors.AsType[*model.LineError](err)
	columnError, hasColumn := errors.AsType[*constraint.ColumnError](err)
	if !hasLine || !hasColumn {
		return ""
	}
	line := []rune(strings.ReplaceAll(strings.Split(source, "\n")[lineError.Line-1], "\t", " "))
	index := min(columnError.Column-1, len(line))
	start := max(index-contextLength, 0)
	return string(line[start:min(start+2*contextLength, len(line))]) + "\n" + strings.Repeat(" ", index-start) + "^"
}
