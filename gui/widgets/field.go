package widgets

import (
	"strconv"
	"strings"

	"fyne.io/fyne/v2"

	"boardlab/model"
	"boardlab/model/i18n"
)

// NewField returns an entry that shows get and commits to set on Enter or on losing focus, so that typing 12 does not first set
// 1. report receives the error of each commit, or nil.
func (h *Host) NewField(get func() string, set func(string) error, report func(error)) *Entry {
	field, doc := h.NewEntry(""), h.Editor.Doc
	var editedBoard *model.Board
	// commitCount makes the watcher restore the text after a commit that left the value unchanged.
	type state struct {
		text        string
		commitCount int
	}
	commitCount := 0
	field.OnChanged = h.FilterUserInput(func(string) { h.pendingField, editedBoard = field, doc.Board() })
	field.commit = func() {
		typed := strings.TrimSpace(field.Text)
		if doc.Board() != editedBoard {
			report(i18n.Errorf("the board changed before %s was entered", typed))
		} else if typed != get() {
			report(set(typed))
		}
		h.Editor.Run.Enqueue(func() {
			commitCount++
			h.RequestUpdate()
		})
	}
	field.OnSubmitted = func(string) {
		h.CommitField()
		h.ResetFocus()
	}
	h.Watch(func() state { return state{get(), commitCount} }, func(current state) { field.UpdateText(current.text) })
	return field
}

// NewNumberField is NewField for an integer.
func (h *Host) NewNumberField(get func() int, set func(int) error, report func(error)) *Entry {
	return h.NewField(func() string { return strconv.Itoa(get()) }, func(typed string) error {
		number, err := model.ParseNumber(typed)
		if err != nil {
			return err
		}
		return set(number)
	}, report)
}

// NewParamField returns a check box if param is a switch, and otherwise a number field.
func (h *Host) NewParamField(param *model.Param, get func() model.Values, set func(*model.Param, int) error, report func(error)) fyne.CanvasObject {
	if !param.Switch {
		return h.NewNumberField(func() int { return get().Of(param) }, func(number int) error { return set(param, number) }, report)
	}
	box := h.NewCheck("", false, func(on bool) {
		h.CommitField()
		value := 0
		if on {
			value = 1
		}
		report(set(param, value))
	})
	h.Watch(func() bool { return get().On(param) }, box.SetChecked)
	return box
}

// FormatNonZero formats number, or returns "" for 0, which means unset.
func FormatNonZero(number float64) string {
	if number == 0 {
		return ""
	}
	return strconv.FormatFloat(number, 'f', -1, 64)
}

// CommitField applies the text that is typed in a field but not yet entered. Call it before changing what the field edits.
func (h *Host) CommitField() {
	if field := h.pendingField; field != nil {
		h.pendingField = nil
		h.Editor.Run.Enqueue(field.commit)
	}
}
