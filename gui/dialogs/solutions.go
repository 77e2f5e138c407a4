package dialogs

import (
	"context"
	"errors"
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/widget"

	"boardlab/gui/editor/work"
	"boardlab/gui/widgets"
	"boardlab/model"
	"boardlab/model/i18n"
	"boardlab/model/picture"
	"boardlab/model/textfile"
	"boardlab/solve/toolchain"
)

// RequireSolutions is RequirePrograms for the problem's solutions too, with one question for all.
func (c *Controller) RequireSolutions(then func()) {
	programs := c.Editor.Programs
	solutions, others := programs.ListPendingSolutions(), programs.Pending()
	if len(solutions) == 0 {
		c.RequirePrograms(then)
		return
	}
	if !c.Editor.CheckCompilers() {
		return
	}
	const maxListedCount = 12
	paths := slices.Clone(others)
	for _, solution := range solutions {
		paths = append(paths, solution.Path)
	}
	question := i18n.T("This file names programs. Agree to them only if you trust where it came from.")
	for _, path := range paths[:min(len(paths), maxListedCount)] {
		question += "\n" + widgets.ToSingleLine(path)
	}
	if len(paths) > maxListedCount {
		question += "\n" + i18n.T("and %d more {solution|solutions}", len(paths)-maxListedCount)
	}
	NewConfirmDialog(c.Host, i18n.T("Run these programs?"), question, i18n.T("Run them"), func() {
		programs.AgreeToSolutions(solutions)
		programs.Agree(others...)
		then()
	}).Show()
}

// NewReferenceButton returns a button that makes an accepted solution the reference, by preference the one at the index
// that getPreferredIndex returns. It is visible only while the problem has no reference.
func (c *Controller) NewReferenceButton(getPreferredIndex func() int) fyne.CanvasObject {
	programs := c.Editor.Programs
	getCandidate := func() model.KnownSolution {
		if index := programs.FindReferenceCandidate(getPreferredIndex()); index >= 0 {
			return c.Editor.Doc.Current().Problem.Solutions[index]
		}
		return model.KnownSolution{}
	}
	button := c.NewButton("", nil, func() {
		solution := getCandidate()
		if !solution.IsInPackage {
			programs.UseAsReference(solution, solution.Path)
			return
		}
		NewPathPicker(c, PathRequest{
			ButtonLabel: i18n.T("Save"), Title: i18n.T("Save a copy to run as the reference solution"), SuggestedName: path.Base(solution.Path),
			Extensions: []string{path.Ext(solution.Path)}, OnPick: func(path string) { programs.UseAsReference(solution, path) },
		}).Show()
	})
	button.Tooltip = i18n.T("New and edited boards get their answers from the reference solution.")
	c.Watch(getCandidate, func(solution model.KnownSolution) {
		button.SetText(i18n.T("Use %s as the reference", widgets.ToSingleLine(i18n.Shortened(filepath.Base(solution.Path), 16))))
	})
	return c.ShowWhen(button, func() bool { return getCandidate().Path != "" })
}

// sourceListing is a file as numbered lines.
type sourceListing struct {
	name  string
	lines []string
}

func newSourceListing(file toolchain.File) sourceListing {
	const maxLineLength = 300
	lines := strings.Split(strings.TrimRight(textfile.ToUTF8(string(file.Data)), "\r\n"), "\n")
	width := len(strconv.Itoa(len(lines)))
	for i, line := range lines {
		line = strings.ReplaceAll(strings.TrimSuffix(line, "\r"), "\t", "    ")
		lines[i] = fmt.Sprintf("%*d  %s", width, i+1, picture.Printable(i18n.Shortened(line, maxLineLength)))
	}
	return sourceListing{widgets.ToSingleLine(file.Name), lines}
}

// ShowSource reads the files of solution, and shows them read-only under title.
func (c *Controller) ShowSource(title string, solution model.KnownSolution) {
	origin := c.Editor.Doc.Current().Problem.Origin
	work.StartJob(c.Editor.Run, i18n.T("Reading the source"), func(context.Context) (listings []sourceListing, err error) {
		program := toolchain.LoadSolution(solution, origin)
		if program.Fault != "" {
			return nil, errors.New(program.Fault)
		}
		for _, file := range program.ListFiles() {
			listings = append(listings, newSourceListing(file))
		}
		return listings, nil
	}, func(listings []sourceListing, err error) {
		if err != nil {
			c.Editor.Doc.Fail(err)
			return
		}
		newSourceDialog(c.Host, title, listings).Show()
	})
}

func newSourceDialog(h *widgets.Host, title string, listings []sourceListing) *widgets.Modal {
	m, shown := h.NewModal(), listings[0]
	m.Buttons[0].SetText(i18n.T("Close"))
	lines := h.NewList(func() int { return len(shown.lines) }, func() fyne.CanvasObject {
		label := &widget.Label{TextStyle: fyne.TextStyle{Monospace: true}, Truncation: fyne.TextTruncateEllipsis}
		return container.New(layout.NewCustomPaddedLayout(-6, -6, 0, 0), label)
	}, func(index int, row fyne.CanvasObject) {
		row.(*fyne.Container).Objects[0].(*widget.Label).SetText(shown.lines[index])
	}, func(int) {})
	lines.HideSeparators = true
	var names []string
	for _, listing := range listings {
		names = append(names, listing.name)
	}
	files := h.NewSelect(names, func(index int) {
		shown = listings[index]
		lines.ScrollToTop()
		lines.Refresh()
	})
	files.Hidden = len(listings) == 1
	return m.SetContent(widgets.ToSingleLine(title), 860, container.NewVBox(files, widgets.WithSize(0, m.FitHeight(min(max(22*float32(len(shown.lines)), 240), 720), 190), lines)), lines)
}
