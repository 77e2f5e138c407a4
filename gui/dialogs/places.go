package dialogs

import (
	"context"
	"os"
	"path/filepath"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"
	"github.com/adrg/xdg"

	"boardlab/gui/editor/work"
	"boardlab/gui/widgets"
	"boardlab/model/i18n"
)

// place is a directory that the picker has a button for.
type place struct {
	label, directory string
	icon             fyne.Resource
}

// newPlaces returns a button for each of the user's standard directories that exists, and for those of the recent files.
func (p *picker) newPlaces() fyne.CanvasObject {
	c, buttons := p.controller, container.NewVBox()
	places := []place{
		{i18n.T("Home directory"), ExpandHome("~"), theme.HomeIcon()}, {i18n.T("Desktop"), xdg.UserDirs.Desktop, theme.DesktopIcon()},
		{i18n.T("Documents"), xdg.UserDirs.Documents, theme.DocumentIcon()}, {i18n.T("Downloads"), xdg.UserDirs.Download, theme.DownloadIcon()},
	}
	for _, path := range c.Editor.Settings.Recent {
		if directory := filepath.Dir(path); !slices.ContainsFunc(places, func(other place) bool { return other.directory == directory }) {
			places = append(places, place{i18n.Shortened(widgets.ToSingleLine(filepath.Base(directory)), 14), directory, theme.HistoryIcon()})
		}
	}
	work.Start(c.Editor.Run, &p.placesTask, func(context.Context) ([]place, error) { // a network drive can be slow to answer
		return slices.DeleteFunc(places, func(candidate place) bool {
			info, err := os.Stat(candidate.directory)
			return err != nil || !info.IsDir()
		}), nil
	}, func(existing []place, _ error) {
		for _, found := range existing {
			button := c.NewButton(found.label, found.icon, func() { p.enterDirectory(found.directory) })
			button.Importance, button.Alignment = widget.LowImportance, widget.ButtonAlignLeading
			buttons.Add(button)
		}
	})
	return widgets.NewRow(nil, widgets.WithWidth(165, container.NewVScroll(buttons)), widget.NewSeparator())
}
