package board

import (
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"boardlab/gui/dialogs"
	"boardlab/gui/editor/player"
	"boardlab/gui/editor/results"
	"boardlab/gui/editor/tools"
	"boardlab/gui/widgets"
	"boardlab/model"
	"boardlab/model/i18n"
	"boardlab/model/picture"
	"boardlab/model/scene"
)

// newSolvePanel returns the algorithm selector and its result: the list of parts or, while stepping, the code.
func (v *View) newSolvePanel() fyne.CanvasObject {
	e := v.Editor
	algorithms := e.Doc.GetWithPrograms().Problem.RuleSet.ListAlgorithms()
	var names []string
	for _, algorithm := range algorithms {
		names = append(names, algorithm.Title.String())
	}
	algorithmSelect := v.NewSelect(names, func(i int) {
		v.SelectAlgorithm(i)
		v.ResetFocus()
	})
	description, summary := widgets.NewParagraph(""), widgets.NewParagraph("")
	summary.TextStyle.Bold = true
	v.Watch(e.Results.Algorithm, func(algorithm *model.Algorithm) {
		algorithmSelect.SetSelectedIndex(v.GetAlgorithmIndex())
		description.SetText(algorithm.About.String())
	})
	v.Watch(v.getSummary, summary.SetText)
	retryButton := v.ShowWhen(v.NewButton(i18n.T("Solve again"), theme.ViewRefreshIcon(), e.Results.SolveAgain), e.Results.Stopped)
	top := container.NewVBox(v.ShowWhen(widgets.NewRow(widget.NewLabel(i18n.T("Algorithm")), algorithmSelect, v.newRuleButton()),
		func() bool { return len(algorithms) > 1 }),
		v.ShowWhen(description, func() bool { return e.Programs.Shown() == "" || !e.Results.Algorithm().UsesStoredAnswers }),
		v.ShowWhen(v.newProgramFields(), v.isProgramSelected), v.newStepButton(), v.newRulesButton(), widget.NewSeparator())

	showsCode := func() bool { return e.Player.Track == player.Steps && !e.Results.Algorithm().IsProgram() }
	isExplaining := func() bool { return showsCode() || len(v.listReasons()) > 0 }
	parts := v.newPartsList()
	if v.Actions.DeleteRecord != nil {
		showsRecords := func() bool { return e.Player.Track == player.Overview && !e.Doc.Board().IsRaw() }
		parts = container.NewStack(v.ShowWhen(v.newRecordsPanel(), showsRecords), v.ShowWhen(parts, func() bool { return !showsRecords() }))
	}
	result := widgets.NewColumn(container.NewVBox(v.ShowWhen(summary, func() bool { return v.getSummary() != "" }), retryButton), parts,
		v.ShowWhen(v.newMoveEditor(), func() bool { return e.Results.Algorithm().Replays }))
	compiler, hasCompileError := &widget.Label{SizeName: theme.SizeNameCaptionText,
		Wrapping: fyne.TextWrapBreak}, func() bool { return e.Results.CompilerSays() != "" }
	v.Watch(e.Results.CompilerSays, func(output string) {
		compiler.SetText(widgets.FormatExcerpt(strings.Split(picture.Printable(output), "\n"), 40))
	})
	errorLabel := widgets.NewErrorLabel()
	v.Watch(e.Results.Summary, errorLabel.SetText)
	middle := container.NewStack(v.ShowWhen(result, func() bool { return !isExplaining() && !hasCompileError() }),
		v.ShowWhen(v.newExplanationPanel(), isExplaining),
		v.ShowWhen(widgets.NewColumn(errorLabel, container.NewVScroll(compiler), nil), hasCompileError))
	return widgets.NewColumn(top, middle, v.ShowWhen(v.newOutputPanel(), func() bool { return !showsCode() && !hasCompileError() }))
}

// getSummary returns the summary of a built-in algorithm's result, or why the selected program has none.
func (v *View) getSummary() string {
	if e := v.Editor; v.isProgramSelected() && e.Programs.IsCompiling() && !e.Results.Stopped() {
		return i18n.T("Compiling…")
	}
	if v.isProgramSelected() && v.Editor.Results.Result() != nil { // the caption has it, and the output has its own panel
		return ""
	}
	return v.Editor.Results.Summary()
}

// GetAlgorithmIndex returns the index of the selected algorithm.
func (v *View) GetAlgorithmIndex() int {
	return slices.Index(v.Editor.Doc.GetWithPrograms().Problem.RuleSet.ListAlgorithms(), v.Editor.Results.Algorithm())
}

// SelectAlgorithm selects the algorithm at index.
func (v *View) SelectAlgorithm(index int) {
	v.Editor.Results.Choose(model.Walkthrough{Algorithm: v.Editor.Doc.GetWithPrograms().Problem.RuleSet.ListAlgorithms()[index]})
}

// newRuleButton returns the button that shows the puzzle's rule and what its output means, or nil if the kind states neither.
func (v *View) newRuleButton() fyne.CanvasObject {
	if v.Editor.Doc.Kind().OutputMeaning.String() == "" {
		return nil
	}
	return v.NewIconButton(widgets.NewAction(i18n.T("The rule and the output"), func() { dialogs.NewRuleDialog(v.Host).Show() }).WithIcon(theme.HelpIcon()))
}

// newRulesButton lists the rules that differ from their defaults, and opens the Problem view.
func (v *View) newRulesButton() fyne.CanvasObject {
	rules := func() string { return v.Editor.Doc.Current().Problem.RulesText() }
	b := v.NewActionButton(v.Actions.ToggleProblemView, "", theme.SettingsIcon(), widget.LowImportance)
	b.Alignment = widget.ButtonAlignLeading
	v.Watch(rules, b.SetText)
	return v.ShowWhen(b, func() bool { return rules() != "" })
}

func (v *View) newPartsList() fyne.CanvasObject {
	e := v.Editor
	var parts scene.Sequence
	list := v.NewTextList(func() int { return parts.Len }, func(i int) string { return parts.GetMessage(i) }, func(i int) {
		if e.Results.Algorithm().IsProgram() { // a program's parts are its steps
			e.Player.SeekPrintedStep(i + 1)
		} else {
			e.Player.Seek(player.Parts, i)
		}
	})
	type state struct {
		result      *results.Result
		selectedRow int
	}
	var displayed *results.Result
	v.Watch(func() state {
		if e.Player.Track == player.Parts {
			return state{e.Results.Result(), e.Player.Position}
		} else if e.Player.Track == player.Steps && v.isProgramSelected() && e.Player.Position <= parts.Len {
			return state{e.Results.Result(), e.Player.Position - 1}
		}
		return state{e.Results.Result(), -1}
	}, func(now state) {
		if now.result != displayed {
			displayed, parts = now.result, (scene.Sequence{})
			if displayed != nil {
				parts = displayed.Parts
			}
			list.SetSelectedRow(-1)
			list.Refresh()
		}
		list.SetSelectedRow(now.selectedRow)
	})
	return list
}

// newMoveEditor returns an entry that edits the selected recorded move, or appends one.
func (v *View) newMoveEditor() fyne.CanvasObject {
	e, t := v.Editor, v.Actions
	field := v.NewEntry(i18n.T("Add a move: 1,3 LR"))
	field.OnSubmitted = func(text string) {
		if err := e.TypeMove(text); err != nil {
			e.Doc.Refuse(err)
		} else {
			field.UpdateText(e.MoveText())
		}
	}
	v.Watch(e.MoveText, field.UpdateText)
	return widgets.NewRow(nil, field, container.NewHBox(v.NewIconButtons(t.ShiftMoveEarlier, t.ShiftMoveLater, t.DeleteMove)...))
}

// listReasons returns the chain of pieces that block the one under the Why tool.
func (v *View) listReasons() []string {
	if e := v.Editor; e.Tools.Tool == tools.Why {
		return e.Scene().Reasons
	}
	return nil
}

func (v *View) newExplanationPanel() fyne.CanvasObject {
	e := v.Editor
	drawing := widgets.NewDrawing(func(pixels *picture.Pixels, scale float64) {
		palette, box := v.GetPalette(), pixels.Box().Inset(2*scale)
		pixels.Clear(palette.Board)
		if reasons := v.listReasons(); reasons != nil {
			picture.Paragraph(pixels, strings.Join(reasons, "\n"), box.Inset(8*scale), picture.Style{Size: 14 * scale, Colour: palette.Focus, Bold: true})
		} else {
			picture.DrawCode(pixels, box, palette, e.Results.Listing(), e.Scene().CodeLine, 14*scale)
		}
	})
	type state struct {
		method  model.Walkthrough
		style   model.CodeStyle
		code    int
		reasons string
	}
	v.Watch(func() state {
		return state{e.Results.Method(), e.Results.Code(), e.Scene().CodeLine, strings.Join(v.listReasons(), "\n")}
	}, func(state) { drawing.Refresh() })

	code := v.NewSelect(i18n.ListOptionLabels(model.CodeChoice.Options[model.Pseudocode:]), func(i int) {
		v.ResetFocus()
		e.Results.ChooseCode(model.Pseudocode + model.CodeStyle(i))
	})
	v.Watch(func() int { return int(e.Results.Code() - model.Pseudocode) }, code.SetSelectedIndex)
	choices := container.New(layout.NewFormLayout(),
		widget.NewLabel(i18n.T("Compare with")), v.NewCompanionSelect(e.Results.Method, e.StepBeside), widget.NewLabel(i18n.T("Code")), code)
	return widgets.NewColumn(v.ShowWhen(choices, func() bool { return e.Player.Track == player.Steps }), drawing, nil)
}

// newOutputPanel shows the start of the output, with a button that copies all of it.
func (v *View) newOutputPanel() fyne.CanvasObject {
	e := v.Editor
	heading, text := widgets.NewHeading(""), &widget.Label{}
	v.Watch(e.Results.Algorithm, func(algorithm *model.Algorithm) {
		heading.Text = i18n.T("Output")
		if algorithm.Tally != nil {
			heading.Text = i18n.T("Output: %v", algorithm.TallyLabel)
		}
		heading.Refresh()
	})
	v.Watch(func() results.Output { output, _ := e.Results.Output(); return output }, func(output results.Output) {
		text.TextStyle.Monospace, text.Wrapping, text.Importance = true, fyne.TextWrapOff, widget.MediumImportance
		if output.Refused {
			text.TextStyle.Monospace, text.Wrapping, text.Importance = false, fyne.TextWrapWord, widget.DangerImportance
		}
		text.SetText(widgets.FormatExcerpt(strings.Split(strings.TrimSpace(output.Start), "\n"), 40))
	})
	buttons := container.NewHBox()
	for _, form := range e.Doc.Kind().Outputs[min(1, len(e.Doc.Kind().Outputs)):] {
		box := v.NewCheck(form.Label.String(), false, func(on bool) {
			e.Settings.Output = ""
			if on {
				e.Settings.Output = form.Name
			}
			v.ResetFocus()
			v.Shell.RequestRedraw()
		})
		v.Watch(func() bool { return e.Results.Form() == form.Name }, box.SetChecked)
		buttons.Add(v.ShowWhen(box, func() bool { return e.Doc.Current().Problem.Judge.Output == "" }))
	}
	buttons.Add(v.NewIconButton(v.Actions.CopyOutput))
	return container.NewVBox(widget.NewSeparator(), widgets.NewRow(heading, widget.NewLabel(""), buttons), widgets.WithSize(0, 112, container.NewScroll(text)))
}
