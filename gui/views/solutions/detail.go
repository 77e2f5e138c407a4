package solutions

import (
	"cmp"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"boardlab/gui/dialogs"
	"boardlab/gui/views"
	"boardlab/gui/widgets"
	"boardlab/model"
	"boardlab/model/i18n"
	"boardlab/model/picture"
	"boardlab/solve/judge"
	"boardlab/solve/programs"
	"boardlab/solve/toolchain"
)

// getSelectedResult returns the selected row's report, and the result of the selected test or, in other columns, its minimal
// failure.
func (v *View) getSelectedResult() (report *judge.Report, result *judge.Result) {
	scoreboard := v.scoreboard
	if v.row >= len(scoreboard.Reports) {
		return nil, nil
	}
	report = &scoreboard.Reports[v.row]
	switch test := v.columns[v.column].testIndex; {
	case report.BuildError != "":
		return report, nil
	case test >= 0 && test < len(report.Results) && len(scoreboard.Tests[test].Boards) > 1 && report.MinimalFailure != nil &&
		report.Results[test].Status == report.MinimalFailure.Status:
		return report, report.MinimalFailure // the result of a multi-board test does not identify the failing board
	case test >= 0 && test < len(report.Results):
		return report, &report.Results[test]
	}
	if report.Solution != nil {
		if test := scoreboard.CheckExpectation(*report).TestIndex; test >= 0 {
			return report, &report.Results[test]
		}
	}
	return report, cmp.Or(report.MinimalFailure, report.Failure())
}

func (v *View) newDetailPanel() fyne.CanvasObject {
	workshop, title, findings := v.Editor.Workshop, widgets.NewLineLabel(""), widgets.NewParagraph("")
	title.TextStyle.Bold = true
	output := &widget.Label{TextStyle: fyne.TextStyle{Monospace: true}, SizeName: theme.SizeNameCaptionText}
	getResult := func() *judge.Result {
		_, result := v.getSelectedResult()
		return result
	}
	drawing := widgets.NewSizedDrawing(fyne.NewSize(0, 220), func(pixels *picture.Pixels, scale float64) {
		pixels.Clear(v.GetPalette().Background)
		if result := getResult(); result != nil && result.Test.IsRaw() {
			picture.DrawRawText(pixels, pixels.Box(), v.GetPalette(), *result.Test.Boards[0].RawInput, 12*scale)
		} else if result != nil {
			widgets.DrawCaptionedScene(pixels, pixels.Box(), result.Test.Problem.Kind, result.Test.Boards[0], v.GetPalette(), result.Shown(), 12*scale)
		}
	})
	show := v.NewButton("", nil, func() {
		r, result := v.getSelectedResult()
		v.Shell.ShowView(views.Board)
		workshop.ShowResult(r.Name, *result)
	})
	step := v.NewButton(i18n.T("Step through it"), theme.MediaPlayIcon(), func() {
		r, result := v.getSelectedResult()
		report, failure := *r, *result
		if r.MinimalFailure != nil && result.Status.Failed() {
			failure = *r.MinimalFailure
		}
		v.Shell.ShowView(views.Board)
		v.Editor.StepSubmission(report, failure)
	})
	step.Importance = widget.HighImportance
	canStep := func() bool { r, _ := v.getSelectedResult(); return r != nil && programs.CanRecord(r.Program) }
	save := v.NewButton(i18n.T("Export the picture…"), nil, func() {
		result := *getResult()
		dialogs.NewPathPicker(v.Dialogs, dialogs.PathRequest{
			ButtonLabel: i18n.T("Export"), SuggestedName: "failure.png",
			Extensions: []string{".png", ".svg", ".tex"}, OnPick: func(path string) { workshop.SavePicture(path, result) },
		}).Show()
	})
	v.Watch(getResult, func(result *judge.Result) {
		if result != nil && workshop.Find(result.Test) >= 0 {
			show.SetText(i18n.T("Show on the board"))
		} else {
			show.SetText(i18n.T("Add to the tests"))
		}
		widgets.SetEnabled(save, result != nil && !result.Test.IsRaw())
		drawing.Refresh()
	})
	v.Watch(v.getDetailTexts, func(texts detailTexts) {
		output.SetText(texts.output)
		title.SetText(widgets.ToSingleLine(texts.title))
		findings.SetText(texts.summary)
	})
	board := v.ShowWhen(container.NewVBox(drawing, v.ShowWhen(step, canStep), container.NewGridWithRows(1, show, save)),
		func() bool { return getResult() != nil })
	reason := widgets.NewErrorLabel()
	v.Watch(v.describeOutcome, reason.SetText)
	top := container.NewVBox(widgets.NewRow(nil, title, v.newSourceButton()), v.newExpectationEditor())
	return widgets.NewColumn(top, container.NewVScroll(container.NewVBox(v.ShowWhen(reason, func() bool { return v.describeOutcome() != "" }),
		board, findings, container.NewHScroll(output))), nil)
}

func (v *View) newSourceButton() fyne.CanvasObject {
	getSource := func() model.KnownSolution {
		r, _ := v.getSelectedResult()
		if r != nil && r.Solution != nil {
			return *r.Solution
		}
		if r != nil && toolchain.IsSource(r.Program.Path) {
			return model.KnownSolution{Path: r.Program.Path}
		}
		return model.KnownSolution{}
	}
	button := v.NewButton(i18n.T("Source"), theme.FileTextIcon(), func() { v.Dialogs.ShowSource(v.scoreboard.Reports[v.row].Name, getSource()) })
	return v.ShowWhen(button, func() bool { return getSource().Path != "" })
}

// describeOutcome says why the selected solution does not meet its expectation, and why the selected test is invalid.
func (v *View) describeOutcome() string {
	r, _ := v.getSelectedResult()
	if r == nil || r.Solution == nil {
		return ""
	}
	var lines []string
	if finding := v.scoreboard.CheckExpectation(*r); finding.Outcome == judge.OutcomeBroken {
		lines = append(lines, i18n.T("Not as expected: %s", i18n.Shortened(finding.Reason, 200)))
	} else if finding.Outcome == judge.OutcomeNotRun {
		lines = append(lines, i18n.T("Not run: %s", finding.Reason))
	}
	if test := v.columns[v.column].testIndex; test >= 0 {
		lines = append(lines, v.scoreboard.Verification.Violations[test]...)
	}
	return picture.Printable(strings.Join(lines, "\n"))
}

// getDetailTexts returns the texts for the selected cell.
func (v *View) getDetailTexts() detailTexts {
	r, result := v.getSelectedResult()
	if r == nil {
		return detailTexts{}
	}
	title, lines, output := r.Name, v.scoreboard.Summary(*r), r.BuildError
	if r.Solution != nil && (r.NoSource || r.Verdict() == judge.Pending) { // describeOutcome has any reason
		lines, output = nil, ""
	} else if r.NoSource {
		lines, output = append(lines, r.BuildError), ""
	}
	if result != nil {
		name := result.Test.GetName()
		if len(result.Test.Boards) == 1 {
			name = result.Test.AsDocument().Heading(0)
		}
		title = i18n.T("%s: %s", r.Name, name)
		if r.Solution != nil { // the title is then that of the expectation's fields
			title, lines = r.Name, append([]string{name}, lines...)
		}
		if result.Test.IsRaw() { // other tests have the verdict under their picture
			lines = append([]string{result.String()}, lines...)
		}
	}
	if failure := v.scoreboard.GetReferenceFailure(); failure != nil && r.ReferenceFailureCount > 0 && result == nil {
		lines, output = append(lines, failure.Error()), i18n.Shortened(string(failure.Input), 2000)
	}
	if result != nil && result.Stderr != "" {
		lines, output = append(lines, i18n.T("Standard error:")), result.Stderr
	}
	return detailTexts{title, picture.Printable(strings.Join(lines, "\n")), picture.Printable(output)}
}

// detailTexts describe the selected cell.
type detailTexts struct {
	title, summary string
	// output is from the compiler or the program.
	output string
}
