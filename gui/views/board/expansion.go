package board

import (
	"fmt"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"boardlab/gui/editor/workshop"
	"boardlab/gui/widgets"
	"boardlab/model"
	"boardlab/model/cells"
	"boardlab/model/geom"
	"boardlab/model/i18n"
	"boardlab/model/picture"
	"boardlab/model/scene"
	"boardlab/solve/judge"
)

// newExpansionPanel returns the side panel in which the board in view is expanded.
func (v *View) newExpansionPanel() fyne.CanvasObject {
	x := v.Editor.Workshop.Expansion
	closeButton := v.NewButton("", theme.CancelIcon(), func() {
		x.Close()
		v.Shell.RequestRedraw()
	})
	closeButton.Importance, closeButton.Tooltip = widget.LowImportance, i18n.T("Close")
	apply := v.NewButton("", theme.ConfirmIcon(), func() {
		v.CommitField()
		v.Editor.Run.Enqueue(x.Apply)
	})
	apply.Importance = widget.HighImportance
	v.Watch(func() int { return x.FindTarget() }, func(index int) {
		if apply.SetText(i18n.T("Add as a test")); index >= 0 {
			apply.SetText(i18n.T("Replace board %d", index+1))
		}
	})
	v.Watch(func() bool { return x.GetPreview() != nil && x.GetPreview().Err == nil }, func(isValid bool) { widgets.SetEnabled(apply, isValid) })
	agree := v.NewButton(i18n.T("Run the programs…"), theme.MediaPlayIcon(), func() { v.Dialogs.RequireSolutions(v.RequestUpdate) })
	body := container.NewVBox(v.newExpansionForm(), v.newExpansionPreview(), v.newExpansionResults(),
		v.ShowWhen(agree, func() bool { return x.IsOpen() && v.HasPendingPrograms() }))
	return widgets.NewColumn(widgets.NewRow(nil, widgets.NewHeading(i18n.T("Expand the board")), closeButton), container.NewVScroll(body), apply)
}

func (v *View) newExpansionForm() fyne.CanvasObject {
	e, x := v.Editor, v.Editor.Workshop.Expansion
	settings := &x.Settings
	mode := v.NewSelect(i18n.ListOptionLabels(model.ExpansionModes), func(index int) {
		settings.Mode = model.ExpansionMode(index)
		v.Shell.RequestRedraw()
	})
	v.Watch(func() int { return int(settings.Mode) }, mode.SetSelectedIndex)
	// A band is shown as the rulers number it, and held as it counts from 1.
	newBandField := func(band *model.Range, getOffset func() int) fyne.CanvasObject {
		field := v.NewField(func() string {
			if *band == (model.Range{}) {
				return ""
			}
			return model.Range{Min: band.Min + getOffset(), Max: band.Max + getOffset()}.FormatRange()
		}, func(typed string) error {
			defer v.Shell.RequestRedraw()
			if typed == "" {
				*band = model.Range{}
				return nil
			}
			lines, err := model.ParseRange(typed)
			if err == nil {
				*band = model.Range{Min: lines.Min - getOffset(), Max: lines.Max - getOffset()}
			}
			return err
		}, v.ReportError)
		field.PlaceHolder = i18n.T("all")
		return field
	}
	newSideField := func(side *int) fyne.CanvasObject {
		field := v.NewField(func() string { return widgets.FormatNonZero(float64(*side)) }, func(typed string) error {
			if typed == "" {
				*side = 0
				return nil
			}
			length, err := model.ParseNumber(typed)
			if err == nil {
				*side = length
			}
			return err
		}, v.ReportError)
		field.PlaceHolder = i18n.T("largest")
		return field
	}
	listSubtasks := func() []string { return append([]string{""}, e.Doc.Current().Problem.ListSubtaskNames()...) }
	subtask := v.NewSelect([]string{""}, func(index int) {
		settings.Subtask = listSubtasks()[index]
		v.RequestUpdate()
	})
	type subtaskState struct {
		problem *model.Problem
		name    string
	}
	v.Watch(func() subtaskState { return subtaskState{e.Doc.Current().Problem, settings.Subtask} }, func(now subtaskState) {
		labels := []string{i18n.T("(none)")}
		for _, name := range listSubtasks()[1:] {
			labels = append(labels, widgets.ToSingleLine(name))
		}
		subtask.SetLabels(labels)
		subtask.SetSelectedIndex(max(slices.Index(listSubtasks(), now.name), 0))
	})
	form := container.New(layout.NewFormLayout())
	addRow := func(label string, field fyne.CanvasObject, isShown func() bool) {
		form.Objects = append(form.Objects, v.ShowWhen(widget.NewLabel(label), isShown), v.ShowWhen(field, isShown))
	}
	hasBands := func() bool { return settings.Mode.HasBands() }
	addRow("", container.NewGridWithColumns(2, widgets.NewLineLabel(i18n.T("Rows")), widgets.NewLineLabel(i18n.T("Columns"))), x.IsOpen)
	addRow(i18n.T("Band"), container.NewGridWithColumns(2, newBandField(&settings.RowBand, func() int { return e.Doc.GetShapes().RulerOffset.Row }),
		newBandField(&settings.ColBand, func() int { return e.Doc.GetShapes().RulerOffset.Col })), hasBands)
	addRow(i18n.T("Size"), container.NewGridWithColumns(2, newSideField(&settings.Size.Rows), newSideField(&settings.Size.Cols)), x.IsOpen)
	addRow(i18n.T("Subtask"), subtask, func() bool { return len(e.Doc.Current().Problem.Subtasks) > 0 })
	useSelection := v.NewButton(i18n.T("Use the selection as the bands"), nil, func() {
		settings.SetBands(e.Tools.Selection)
		v.Shell.RequestRedraw()
	})
	return container.NewVBox(mode, form, v.ShowWhen(useSelection, func() bool {
		selected := *settings
		selected.SetBands(e.Tools.Selection)
		return hasBands() && !e.Tools.Selection.None() && selected != *settings
	}))
}

// newExpansionPreview returns the large board or, if its cells would be too small to see, its top left and bottom right corners.
func (v *View) newExpansionPreview() fyne.CanvasObject {
	const cornerSide, maxWholeSide = 16, 100
	var shown *workshop.ExpansionPreview
	var kind *model.Kind
	drawings := widgets.NewSizedDrawing(fyne.NewSize(0, 140), func(pixels *picture.Pixels, scale float64) {
		if pixels.Clear(v.GetPalette().Background); shown == nil || shown.Board == nil {
			return
		}
		var marks []scene.Mark
		if shown.Violation != nil {
			marks = shown.Violation.Marks
		}
		board, box := shown.Board, pixels.Box()
		size := board.Dimensions()
		if max(size.Rows, size.Cols) <= maxWholeSide || cells.Supports[cells.Foldable](board.Content) {
			widgets.DrawThumbnail(pixels, scale, 2, kind, board, v.GetPalette(), marks...)
			return
		}
		extent := geom.Cell{Row: min(size.Rows, cornerSide) - 1, Col: min(size.Cols, cornerSide) - 1}
		for i, corner := range []geom.Cell{geom.TopLeft, board.Area().Max.Minus(extent)} {
			view := picture.View{CellFormat: kind.CellFormat, Theme: v.GetPalette(), Layout: picture.NewBoardLayout(kind, board, 0, false)}
			view.Box, view.Area = picture.Between(float64(i)*box.Max.X/2, 0, float64(i+1)*box.Max.X/2, box.Max.Y), geom.Span(corner, corner.Plus(extent))
			view.Fit(2*scale, 32*scale)
			view.Draw(pixels, scene.Scene{Content: board.Content, Marks: marks})
		}
	})
	type state struct {
		preview *workshop.ExpansionPreview
		isOpen  bool
		palette *picture.Theme
	}
	x := v.Editor.Workshop.Expansion
	v.Watch(func() state { return state{x.GetPreview(), x.IsOpen(), v.GetPalette()} }, func(now state) {
		if now.preview != nil || !now.isOpen { // the last picture stays until the next is ready
			shown, kind = now.preview, v.Editor.Doc.Kind()
		}
		drawings.Refresh()
	})
	return v.ShowWhen(drawings, func() bool { return shown != nil && shown.Board != nil })
}

// newExpansionResults returns the size, the answer and each solution's run, or the constraint that is broken.
func (v *View) newExpansionResults() fyne.CanvasObject {
	x, box := v.Editor.Workshop.Expansion, container.New(layout.NewCustomPaddedVBoxLayout(-14))
	type state struct {
		preview    *workshop.ExpansionPreview
		answer     *workshop.ExpansionAnswer
		scoreboard *judge.Scoreboard
		errorText  string
		isWorking  bool
	}
	addText := func(text string, importance widget.Importance) {
		label := widgets.NewParagraph(text)
		label.SizeName, label.Importance = theme.SizeNameCaptionText, importance
		box.Objects = append(box.Objects, label)
	}
	addRow := func(name, value string) {
		nameLabel, valueLabel := widgets.NewLineLabel(widgets.ToSingleLine(name)), widget.NewLabel(value)
		nameLabel.SizeName, valueLabel.SizeName, valueLabel.TextStyle.Bold = theme.SizeNameCaptionText, theme.SizeNameCaptionText, true
		box.Objects = append(box.Objects, widgets.NewRow(nil, nameLabel, valueLabel))
	}
	v.Watch(func() state {
		if !x.IsOpen() {
			return state{}
		}
		config := v.GetRunConfig()
		scoreboard, err := x.GetScoreboard(config)
		return state{x.GetPreview(), x.GetAnswer(config), scoreboard, i18n.ErrorText(err), x.IsWorking()}
	}, func(now state) {
		box.Objects = nil
		if now.preview != nil && now.preview.Err != nil {
			addText(i18n.ErrorText(now.preview.Err), widget.DangerImportance)
		} else if now.preview != nil {
			addRow(i18n.T("Size"), now.preview.Board.FormatSize())
		}
		if now.answer != nil && now.answer.Err != nil {
			addText(i18n.ErrorText(now.answer.Err), widget.DangerImportance)
		} else if now.answer != nil {
			addRow(i18n.T("Answer"), i18n.Shortened(now.answer.Text, 24))
			addRow(i18n.T("Reference solution"), now.answer.Reference.String())
			rules := v.Editor.Doc.Current().Problem.RuleSet
			for i, slow := range rules.SlowSolutions {
				verdict := judge.Accepted
				if now.answer.Catches.Has(len(rules.WrongSolutions) + i) {
					verdict = judge.TimeLimit
				}
				addRow(fmt.Sprint(slow.Title), verdict.Code())
			}
		}
		if now.errorText != "" {
			addText(now.errorText, widget.DangerImportance)
		} else if now.scoreboard != nil {
			for _, report := range now.scoreboard.Reports {
				addRow(report.Name, workshop.Timing{Status: report.Results[0].Status, Duration: report.Results[0].CPU}.String())
			}
		}
		if now.isWorking {
			addText(i18n.T("Running…"), widget.MediumImportance)
		}
		if now.preview != nil && now.preview.ListNotes() != nil {
			addText(strings.Join(now.preview.ListNotes(), "\n"), widget.MediumImportance)
		}
		box.Refresh()
	})
	return box
}

// newDerivationBar returns the bar above an expanded board, which names its source and says whether it is out of date.
func (v *View) newDerivationBar() fyne.CanvasObject {
	e, label := v.Editor, widgets.NewLineLabel("")
	findSource := func() int {
		if derivation := e.Doc.Board().Derivation; derivation != nil {
			return e.Doc.Current().FindSource(derivation)
		}
		return -1
	}
	isOutdated := func() bool { return findSource() >= 0 && e.Workshop.Expansion.GetOutdated()[e.Doc.Board().Derivation] }
	v.Watch(func() string {
		if findSource() < 0 {
			return ""
		}
		name := widgets.ToSingleLine(e.Doc.Current().BoardName(findSource()))
		if isOutdated() {
			return i18n.T("Out of date: “%s” or the constraints have changed.", name)
		}
		return i18n.T("Expanded from “%s”.", name)
	}, label.SetText)
	regenerate := v.NewActionButton(v.Actions.RegenerateBoards, i18n.T("Regenerate"), theme.ViewRefreshIcon(), widget.HighImportance)
	edit := v.NewActionButton(v.Actions.ExpandBoard, i18n.T("Edit the source"), nil, widget.MediumImportance)
	bar := widgets.NewRow(v.ShowWhen(widget.NewIcon(theme.NewWarningThemedResource(theme.WarningIcon())), isOutdated), label,
		container.NewHBox(v.ShowWhen(container.NewStack(regenerate), isOutdated), edit))
	return v.ShowWhen(container.NewPadded(bar), func() bool { return findSource() >= 0 && v.IsEditing() && !e.Player.IsTracing() })
}
