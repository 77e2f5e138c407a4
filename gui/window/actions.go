package window

import (
	"slices"
	"strconv"
	"strings"

	"fyne.io/fyne/v2"

	"boardlab/gui/views"
	"boardlab/gui/views/board"
	"boardlab/gui/widgets"
	"boardlab/model"
)

// actionTable feeds the menus, the toolbar, the keys and the list of keys. A nil action is a separator.
type actionTable struct {
	views.Actions
	menus []*widgets.Action
	// keysOnly are in no menu.
	keysOnly []*widgets.Action
	// appearance has the theme and language menus.
	appearance []*widgets.Action
	// selectionMenu is the context menu of a board list.
	selectionMenu *widgets.Action

	point, cutBoards, copyBoards, paste, violations, showStart, showTests *widgets.Action
}

const ctrl, shift = widgets.Ctrl, widgets.Shift

func newSubmenu(label string, items ...*widgets.Action) *widgets.Action {
	return &widgets.Action{Label: label, ListSubmenu: func() []*widgets.Action { return items }}
}

// includeIf returns actions if offered is true, and otherwise nil.
func includeIf(offered bool, actions ...*widgets.Action) []*widgets.Action {
	if offered {
		return actions
	}
	return nil
}

func newActionTable(w *Window) *actionTable {
	t := &actionTable{}
	t.menus = []*widgets.Action{t.newFileActions(w), t.newEditActions(w), t.newBoardActions(w), t.newSolveActions(w), t.newTestsActions(w),
		t.newViewActions(w), newHelpActions(w)}
	t.addKeys(w)
	t.bindBrushes(w.Editor.Doc.Kind())
	for _, a := range flatten(slices.Concat([]*widgets.Action{t.menus[0], t.menus[len(t.menus)-1], t.Undo, t.Redo}, t.appearance)) {
		a.AsGlobal()
	}
	for _, a := range flatten([]*widgets.Action{t.selectionMenu, t.GenerateBoards, t.StrengthenTests, t.RunMutants, t.ExpandBoard, t.RegenerateBoards,
		t.MoveBoardUp, t.MoveBoardDown, t.AddBoard}) {
		a.RunsInTests = true
	}
	return t
}

// listActions returns every action that is not a menu or a separator.
func (t *actionTable) listActions() []*widgets.Action {
	return append(flatten(t.keysOnly), flatten(t.menus)...)
}

func flatten(actions []*widgets.Action) (flat []*widgets.Action) {
	for _, a := range actions {
		if a != nil && a.ListSubmenu != nil {
			flat = append(flat, flatten(a.ListSubmenu())...)
		} else if a != nil {
			flat = append(flat, a)
		}
	}
	return flat
}

// bindBrushes gives each brush the key of its token or, where that is taken or has none, of its number.
func (t *actionTable) bindBrushes(kind *model.Kind) {
	taken := map[widgets.Chord]bool{}
	for _, a := range t.listActions() {
		for _, c := range a.Keys {
			taken[c] = true
		}
	}
	byToken := func(piece int) string { return strings.ToUpper(kind.GetSymbol(piece).Token) }
	for _, keyOf := range []func(int) string{byToken, strconv.Itoa} {
		for i, piece := range board.ListPaletteSymbols(kind) {
			key := keyOf(piece)
			c := widgets.Chord{Key: fyne.KeyName(key)}
			if len(key) == 1 && strings.ContainsAny(key, "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ") && !taken[c] && t.Brushes[i].Keys == nil {
				t.Brushes[i].Keys, taken[c] = []widgets.Chord{c}, true
			}
		}
	}
}
