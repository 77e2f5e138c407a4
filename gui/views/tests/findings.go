package tests

import (
	"context"
	"errors"
	"fmt"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"boardlab/gui/views"
	"boardlab/gui/widgets"
	"boardlab/model"
	"boardlab/model/i18n"
	"boardlab/model/picture"
	"boardlab/solve/judge"
	"boardlab/solve/search"
)

// newFindingsPanel returns the legend of the marks and the list of coverage gaps.
func (v *View) newFindingsPanel(t *testsTable) fyne.CanvasObject {
	e, a := v.Editor, v.Actions
	box := container.New(layout.NewCustomPaddedVBoxLayout(-9))
	type state struct {
		coverage   *search.Coverage
		report     *search.CoverageReport
		scoreboard *judge.Scoreboard
		strength   *search.Report
		stale      bool
		err        string
	}
	scroll := container.NewVScroll(box)
	v.Watch(func() state {
		return state{t.coverage, e.Workshop.Survey(), t.scoreboard, e.Workshop.GetReport(), e.Workshop.MutantsAreStale(), i18n.ErrorText(e.Workshop.Err())}
	}, func(now state) {
		f := &findingList{view: v}
		if errors.Is(e.Workshop.Err(), context.Canceled) {
			f.addHeading(i18n.T("Cancelled."))
		} else if now.err != "" {
			f.addLine(theme.WarningIcon(), false, now.err)
		}
		f.addReport(now.strength, now.stale)
		f.addSolutions(t, now.report)
		f.addEdgeCases(now.report)
		box.Objects = f.objects
		box.Refresh()
		scroll.Refresh()
	})
	preview := widgets.NewSizedDrawing(fyne.NewSize(0, 130), func(pixels *picture.Pixels, scale float64) {
		pixels.Clear(v.GetPalette().Background)
		widgets.DrawThumbnail(pixels, scale, 6, e.Doc.Kind(), e.Doc.Board(), v.GetPalette())
	})
	type shown struct {
		board   model.Identity
		palette *picture.Theme
	}
	v.Watch(func() shown { return shown{e.Doc.Board().Identity(), v.GetPalette()} }, func(shown) { preview.Refresh() })
	fill := v.NewActionButton(a.StrengthenTests, i18n.T("Strengthen tests"), a.StrengthenTests.Icon, widget.HighImportance)
	verify := v.ShowWhen(v.NewButton(i18n.T("Run the solutions"), nil, func() { v.StartVerification(judge.Session{}) }),
		func() bool { return len(e.Doc.Current().Problem.Solutions) > 0 })
	return widgets.NewColumn(preview, scroll, container.NewVBox(verify, v.ShowWhen(v.NewTextButton(a.RunMutants), e.Workshop.CanMutate), fill))
}

type findingList struct {
	view    *View
	objects []fyne.CanvasObject
}

func (f *findingList) addHeading(text string) {
	heading := widgets.NewParagraph(text)
	heading.TextStyle.Bold = true
	f.objects = append(f.objects, heading)
}

// addLine appends text with an optional statusIcon, in the success colour if good and otherwise in the error colour.
func (f *findingList) addLine(statusIcon fyne.Resource, good bool, text string, buttons ...fyne.CanvasObject) {
	label := widgets.NewParagraph("")
	label.SizeName = theme.SizeNameCaptionText
	label.SetText(text)
	if statusIcon != nil && good {
		statusIcon = theme.NewSuccessThemedResource(statusIcon)
	} else if statusIcon != nil {
		statusIcon = theme.NewErrorThemedResource(statusIcon)
	}
	icon := container.NewVBox(container.New(layout.NewCustomPaddedLayout(6, 0, 6, -6), widgets.WithSize(18, 18, widget.NewIcon(statusIcon))))
	f.objects = append(f.objects, widgets.NewRow(icon, label, container.NewHBox(buttons...)))
}

func (f *findingList) addVerdict(known, caught bool, text string, buttons ...fyne.CanvasObject) {
	var statusIcon fyne.Resource
	if known && caught {
		statusIcon = theme.ConfirmIcon()
	} else if known {
		statusIcon = theme.CancelIcon()
	}
	f.addLine(statusIcon, caught, text, buttons...)
}

func (f *findingList) addSolutions(t *testsTable, report *search.CoverageReport) {
	v, p, known := f.view, t.puzzle, t.coverage != nil
	var caught search.Catches
	if known {
		caught = t.coverage.Caught
	}
	if known && len(p.Problem.RuleSet.WrongSolutions) > 0 {
		f.addHeading(caught.Summary(p.Problem))
	} else if !known {
		f.addHeading(i18n.T("Trying the boards…"))
	}
	for i, mistake := range p.Problem.RuleSet.WrongSolutions {
		step := v.NewButton("", theme.MediaPlayIcon(), func() {
			v.Shell.ShowView(views.Board)
			v.Editor.Workshop.ShowCatcher(i)
			v.Editor.StepBeside(mistake.Name)
		})
		step.Importance, step.Tooltip = widget.LowImportance, i18n.T("Compare with the right method")
		step.Hidden = mistake.Steps == nil
		f.addVerdict(known, caught.Has(i), fmt.Sprintf("%d  %v", i+1, mistake.Title), container.NewCenter(widgets.WithSize(28, 22, step)))
	}
	for i, slow := range p.Problem.RuleSet.SlowSolutions {
		bit := len(p.Problem.RuleSet.WrongSolutions) + i
		if text := fmt.Sprintf("%d  %s", bit+1, i18n.T("Slow: %v", slow.Title)); report != nil && !(report.Stoppable | caught).Has(bit) {
			f.addVerdict(false, false, text+" "+i18n.T("(fast enough within these constraints)"))
		} else {
			f.addVerdict(report != nil || caught.Has(bit), caught.Has(bit), text)
		}
	}
	for i, r := range t.programs {
		f.addVerdict(false, false, t.getMarkName(t.countWrongSolutions()+i)+"  "+i18n.T("%s: %s", widgets.ToSingleLine(r.Name), r.Verdict()))
	}
	if more := len(t.scoreboard.Reports) - len(t.programs); more > 0 && len(t.programs) == maxProgramColumns {
		f.addLine(nil, false, i18n.T("and %d more", more))
	}
	for _, weakness := range t.scoreboard.Weak {
		f.addLine(theme.WarningIcon(), false, weakness)
	}
}

// addReport appends what was measured for each subtask.
func (f *findingList) addReport(report *search.Report, isStale bool) {
	if report == nil {
		return
	}
	if isStale {
		f.addLine(theme.WarningIcon(), false, i18n.T("That was before the last edit."))
	}
	for _, subtask := range report.Subtasks {
		f.addHeading(describeSubtask(subtask))
		for _, sentence := range subtask.Summarize() {
			f.addLine(nil, false, sentence)
		}
		for _, name := range subtask.Accepted {
			f.addLine(theme.CancelIcon(), false, i18n.T("Not rejected: %s", widgets.ToSingleLine(name)))
		}
	}
	for _, note := range report.Notes {
		f.addLine(theme.WarningIcon(), false, note)
	}
	if report.Iterations > 0 {
		f.addLine(nil, false, i18n.T("Seed %d, %d {iteration|iterations}", report.Seed, report.Iterations))
	}
}

func describeSubtask(subtask search.SubtaskReport) string {
	if subtask.Name == "" {
		return i18n.T("All tests")
	}
	return i18n.T("Subtask %s", widgets.ToSingleLine(subtask.Name))
}

func (f *findingList) addEdgeCases(report *search.CoverageReport) {
	const maxMissing = 30
	if report == nil {
		return
	}
	for _, warning := range report.Warnings {
		f.addLine(theme.WarningIcon(), false, warning)
	}
	if !f.view.Editor.Doc.Kind().HasBuiltInConstraints() { // a custom problem has no rules from which edge cases follow
		return
	}
	f.addHeading(report.Summary())
	for _, edgeCase := range report.Missing[:min(len(report.Missing), maxMissing)] {
		f.addLine(theme.CancelIcon(), false, edgeCase.GetLabel())
	}
	if more := len(report.Missing) - maxMissing; more > 0 {
		f.addLine(nil, false, i18n.T("and %d more", more))
	}
}
