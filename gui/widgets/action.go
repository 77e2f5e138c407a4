package widgets

import (
	"strings"

	"fyne.io/fyne/v2"

	"boardlab/model/i18n"
)

// Action is a command that a menu item, a button or a key runs. One with ListSubmenu is a menu.
type Action struct {
	Label string
	Icon  fyne.Resource
	Keys  []Chord // menus and tooltips show the first
	Run   func()
	// enabled and checked are optional: by default an action is enabled and unchecked.
	enabled, checked func() bool
	ListSubmenu      func() []*Action
	// IsGlobal is set if the action runs in any view. Other actions first switch to the board.
	IsGlobal bool
	// RunsInTests and RunsInStart are set if the action also runs in that view.
	RunsInTests, RunsInStart bool
}

// NewAction returns an action that calls run.
func NewAction(label string, run func()) *Action { return &Action{Label: label, Run: run} }

// WithKeys binds each of keys, with modifier, to a.
func (a *Action) WithKeys(modifier fyne.KeyModifier, keys ...fyne.KeyName) *Action {
	for _, key := range keys {
		a.Keys = append(a.Keys, Chord{key, modifier})
	}
	return a
}

// WithIcon sets the icon of a's buttons.
func (a *Action) WithIcon(icon fyne.Resource) *Action {
	a.Icon = icon
	return a
}

// EnabledWhen sets the condition under which a can run.
func (a *Action) EnabledWhen(enabled func() bool) *Action {
	a.enabled = enabled
	return a
}

// CheckedWhen sets the condition under which a is shown as checked.
func (a *Action) CheckedWhen(checked func() bool) *Action {
	a.checked = checked
	return a
}

// AsGlobal sets IsGlobal.
func (a *Action) AsGlobal() *Action {
	a.IsGlobal = true
	return a
}

// IsEnabled reports whether a can run.
func (a *Action) IsEnabled() bool { return a.enabled == nil || a.enabled() }

// IsChecked reports whether a is shown as checked.
func (a *Action) IsChecked() bool { return a.checked != nil && a.checked() }

// FormatKey returns the first chord of a, or "" if it has none.
func (a *Action) FormatKey() string {
	if len(a.Keys) == 0 {
		return ""
	}
	return a.Keys[0].String()
}

// FormatTooltip returns the label of a with its first chord.
func (a *Action) FormatTooltip() string {
	name := strings.TrimSuffix(a.Label, "…")
	if len(a.Keys) == 0 {
		return name
	}
	return i18n.T("%s (%s)", name, a.FormatKey())
}
