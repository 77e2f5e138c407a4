package dialogs

import (
	"cmp"
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"boardlab/gui/editor/work"
	"boardlab/gui/widgets"
	"boardlab/model/i18n"
	"boardlab/model/textfile"
)

// PathRequest configures NewPathPicker.
type PathRequest struct {
	// ButtonLabel is the label of the default button.
	ButtonLabel string
	// Title is the dialog's title. The default is ButtonLabel.
	Title string
	// Extensions filters the listed files. nil lists all.
	Extensions []string
	// SuggestedName is set for a path to write, and empty for a path to read.
	SuggestedName string
	// AllowsDirectory is set if a directory can be picked too.
	AllowsDirectory bool
	// ShouldOverwrite, if set, reports whether a typed directory is to be overwritten instead of entered.
	ShouldOverwrite func(directory string) bool
	OnPick          func(path string)
}

// picker selects a path without opening it. Fyne's save dialog truncates the file before returning it.
type picker struct {
	PathRequest
	*widgets.Modal
	controller           *Controller
	directory            string
	entries              []os.DirEntry
	listTask, placesTask work.Task
	files                *widgets.List
	pathLabel            *widget.Label
	name                 *widgets.Entry
	errorLabel           *widgets.Paragraph
}

// NewPathPicker asks for a path, and passes it to request.OnPick.
func NewPathPicker(c *Controller, request PathRequest) *widgets.Modal {
	p := &picker{controller: c, PathRequest: request, Modal: c.NewModal(), pathLabel: widgets.NewLineLabel(""), errorLabel: widgets.NewErrorLabel()}
	p.files = c.NewList(func() int { return len(p.entries) },
		func() fyne.CanvasObject { return widgets.NewRow(widget.NewIcon(nil), widgets.NewLineLabel(""), nil) }, p.fillRow, p.selectRow)
	p.name = p.NewEntry(request.SuggestedName)
	p.name.ArrowTarget = p.files
	p.OnClose = func() {
		p.listTask.Cancel()
		p.placesTask.Cancel()
	}
	if request.AllowsDirectory {
		p.AddButton(i18n.T("Use this directory"), func() { p.pickPath(p.directory) })
	}
	if request.SuggestedName != "" {
		p.AddButton(i18n.T("New directory…"), p.showNewDirectoryDialog)
	}
	p.AddButton(request.ButtonLabel, p.submit)
	up := c.NewButton("", theme.MoveUpIcon(), func() { p.enterDirectory(filepath.Dir(p.directory)) })
	p.enterDirectory(c.GetDefaultDirectory())
	return p.SetContent(cmp.Or(request.Title, request.ButtonLabel), 720,
		container.NewVBox(widgets.NewRow(up, p.pathLabel, nil), widgets.WithSize(0, p.FitHeight(280, 250), widgets.NewRow(p.newPlaces(), p.files, nil)),
			widgets.NewRow(widget.NewLabel(i18n.T("Name or path")), p.name, nil), widgets.WithSize(0, 48, p.errorLabel)), p.name)
}

func (p *picker) fillRow(i int, item fyne.CanvasObject) {
	row, icon := item.(*fyne.Container), theme.FileIcon()
	if p.entries[i].IsDir() {
		icon = theme.FolderIcon()
	}
	row.Objects[0].(*widget.Label).SetText(widgets.ToSingleLine(p.entries[i].Name()))
	row.Objects[1].(*widget.Icon).SetResource(icon)
}

// selectRow enters a directory that is clicked. For a file, or with the arrow keys, it copies the name to the entry.
func (p *picker) selectRow(i int) {
	if entry := p.entries[i]; entry.IsDir() && !p.files.IsSelectingByKey() {
		p.enterDirectory(filepath.Join(p.directory, entry.Name()))
	} else {
		p.name.SetText(entry.Name())
	}
	p.controller.Canvas().Focus(p.name)
}

func (p *picker) enterDirectory(directory string) {
	work.Start(p.controller.Editor.Run, &p.listTask, func(context.Context) ([]os.DirEntry, error) { return p.listDirectory(directory) },
		func(entries []os.DirEntry, err error) {
			p.errorLabel.SetText(i18n.ErrorText(textfile.WrapWithPath(directory, err)))
			if err == nil {
				p.directory, p.entries = directory, entries
				p.pathLabel.SetText(widgets.ToSingleLine(directory))
				p.files.SetSelectedRow(-1)
				p.files.ScrollTo(0)
				p.files.Refresh()
			}
		})
}

func (p *picker) listDirectory(directory string) ([]os.DirEntry, error) {
	entries, err := os.ReadDir(directory)
	var directories, files []os.DirEntry
	for _, entry := range entries {
		switch name := entry.Name(); {
		case strings.HasPrefix(name, "."):
		case entry.IsDir():
			directories = append(directories, entry)
		case p.Extensions == nil || entry.Type()&os.ModeSymlink != 0 || slices.Contains(p.Extensions, strings.ToLower(filepath.Ext(name))):
			files = append(files, entry)
		}
	}
	return append(directories, files...), err
}

func (p *picker) showNewDirectoryDialog() {
	m := p.controller.NewModal()
	f := m.NewForm()
	name := f.AddEntry(i18n.T("Name or path"), "")
	m.SetForm(i18n.T("New directory"), i18n.T("Add"), f, name, func() error {
		directory := filepath.Join(p.directory, strings.TrimSpace(name.Text))
		if err := os.MkdirAll(directory, 0o777); err != nil {
			return textfile.WrapWithPath(directory, err)
		}
		p.enterDirectory(directory)
		return nil
	}).Show()
}

// ExpandHome replaces a leading ~ in path with the home directory.
func ExpandHome(path string) string {
	if home, err := os.UserHomeDir(); err == nil && (path == "~" || strings.HasPrefix(path, "~/")) {
		return home + path[1:]
	}
	return path
}

func (p *picker) submit() {
	path := ExpandHome(strings.TrimSpace(p.name.Text))
	if path == "" {
		return
	}
	if !filepath.IsAbs(path) {
		path = filepath.Join(p.directory, path)
	}
	if p.ShouldOverwrite != nil && p.ShouldOverwrite(path) {
		NewConfirmDialog(p.controller.Host, i18n.T("Replace the files?"), i18n.T("%s already exists.", filepath.Base(path)), i18n.T("Replace"),
			func() { p.pickPath(path) }).Show()
		return
	}
	if info, err := os.Stat(path); err == nil && info.IsDir() {
		p.enterDirectory(filepath.Clean(path))
		p.name.SetText(p.SuggestedName)
		p.name.FocusAndSelectAll()
		return
	}
	isSaving := p.SuggestedName != ""
	if isSaving && p.Extensions != nil && !slices.ContainsFunc(p.Extensions, func(extension string) bool { return textfile.HasExtension(path, extension) }) {
		path += p.Extensions[0]
	}
	_, statErr := os.Stat(path)
	_, directoryErr := os.Stat(filepath.Dir(path))
	switch {
	case directoryErr != nil:
		p.errorLabel.SetText(textfile.WrapWithPath(filepath.Dir(path), directoryErr).Error())
	case !isSaving && statErr != nil:
		p.errorLabel.SetText(textfile.WrapWithPath(path, statErr).Error())
	case isSaving && statErr == nil:
		NewConfirmDialog(p.controller.Host, i18n.T("Replace the file?"), i18n.T("%s already exists.", filepath.Base(path)), i18n.T("Replace"),
			func() { p.pickPath(path) }).Show()
	default:
		p.pickPath(path)
	}
}

func (p *picker) pickPath(path string) {
	p.controller.lastDirectory = filepath.Dir(path)
	p.Close()
	p.OnPick(path)
}

// GetDefaultDirectory returns the last directory picked, or else that of the open file, or else the working
// directory.
func (c *Controller) GetDefaultDirectory() string {
	start, _ := os.Getwd()
	if path := c.Editor.Files.Path(); path != "" {
		start = filepath.Dir(path)
	}
	return cmp.Or(c.lastDirectory, start)
}
