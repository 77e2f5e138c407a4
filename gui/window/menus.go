package window

import (
	"cmp"
	"runtime"
	"strconv"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"

	"boardlab/gui/widgets"
	"boardlab/model/i18n"
)

// watchMenus makes the menus again whenever an item's state changes, which is the only way that Fyne shows it.
func (w *Window) watchMenus() {
	w.Watch(func() string {
		var state strings.Builder
		for _, a := range w.actions.listActions() {
			state.WriteString(a.Label + strconv.FormatBool(a.IsEnabled()) + strconv.FormatBool(a.IsChecked()))
		}
		return state.String()
	}, func(string) {
		var menus []*fyne.Menu
		for _, top := range w.actions.menus {
			menus = append(menus, w.newMenu(top))
		}
		file := menus[0].Items
		file[len(file)-1].IsQuit = true // or Fyne adds a Quit of its own, which does not ask
		w.SetMainMenu(fyne.NewMainMenu(menus...))
	})
}

func (w *Window) newMenu(parent *widgets.Action) *fyne.Menu {
	menu := fyne.NewMenu(parent.Label)
	for _, a := range parent.ListSubmenu() {
		menu.Items = append(menu.Items, w.newMenuItem(a))
	}
	return menu
}

func (w *Window) newMenuItem(a *widgets.Action) *fyne.MenuItem {
	if a == nil {
		return fyne.NewMenuItemSeparator()
	}
	item := &fyne.MenuItem{Label: a.Label, Checked: a.IsChecked(), Disabled: !a.IsEnabled()}
	if a.ListSubmenu != nil {
		item.Disabled = len(a.ListSubmenu()) == 0
		if !item.Disabled {
			item.ChildMenu = w.newMenu(a)
		}
		return item
	}
	item.Action = func() { w.dispatch(a) }
	if len(a.Keys) > 0 {
		w.showKey(item, a.Keys[0], runtime.GOOS)
	}
	return item
}

func (w *Window) showKey(item *fyne.MenuItem, key widgets.Chord, system string) {
	label, renamed := widgets.KeyLabels[key.Key]
	switch {
	case system == "darwin" && (key.Modifier&widgets.Ctrl == 0 || renamed):
		// Its menus would make a plain B into Cmd+B, which belongs to another action.
		item.Label = i18n.T("%s (%s)", item.Label, key.String())
	case renamed || key.Modifier == widgets.Shift:
		// A menu would say Next for PageDown. Under its other name it never fires, and bindShortcuts serves it.
		item.Shortcut = &desktop.CustomShortcut{KeyName: cmp.Or(fyne.KeyName(label), key.Key), Modifier: key.Modifier}
	default:
		item.Shortcut, _ = w.GetShortcut(key)
	}
}

// NewBoardMenu returns the context menu of a board list.
func (w *Window) NewBoardMenu() *fyne.Menu { return w.newMenu(w.actions.selectionMenu) }
