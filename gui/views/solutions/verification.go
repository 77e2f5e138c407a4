package solutions

import (
	"cmp"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"boardlab/gui/dialogs"
	"boardlab/gui/widgets"
	"boardlab/model"
	"boardlab/model/i18n"
	"boardlab/model/picture"
	"boardlab/solve/judge"
)

func (v *View) startVerification() { v.StartVerification(v.session) }

// describeVerification returns the state of the last verification.
func (v *View) describeVerification() string {
	scoreboard := v.Editor.Workshop.GetSolutionsScoreboard()
	switch {
	case scoreboard.Reports == nil:
		return ""
	case v.isRunning() && scoreboard.Stage == judge.Measuring:
		return i18n.T("The verdicts are in. Timing solutions past the limit…")
	case v.isRunning():
		return i18n.T("Validating the tests and running the solutions…")
	case v.Editor.Workshop.IsVerificationStale():
		return i18n.T("The problem has changed since these results. Verify again.")
	case !scoreboard.IsComplete():
		return i18n.T("Not every solution has been run.")
	}
	return strings.Join(scoreboard.SummarizeVerification(), " ")
}

// getProposedSeconds returns the proposed time limit, or 0 if there is none or the problem has it already.
func (v *View) getProposedSeconds() float64 {
	proposal := v.Editor.Workshop.GetSolutionsScoreboard().Verification.Proposal
	if proposal == nil || proposal.Limit.Seconds() == v.Editor.Doc.Current().Problem.Judge.Seconds {
		return 0
	}
	return proposal.Limit.Seconds()
}

func (v *View) newSolutionControls() fyne.CanvasObject {
	e := v.Editor
	hasSolutions := func() bool { return len(e.Doc.Current().Problem.Solutions) > 0 }
	verify := v.NewButton(i18n.T("Verify"), theme.MediaPlayIcon(), v.start)
	verify.Importance = widget.HighImportance
	add := v.NewButton(i18n.T("Add…"), theme.ContentAddIcon(), func() {
		dialogs.NewPathPicker(v.Dialogs, dialogs.PathRequest{
			ButtonLabel: i18n.T("Add"), Title: i18n.T("Add a source, or a directory of solutions"), AllowsDirectory: true, OnPick: e.Programs.AddSolutions,
		}).Show()
	})
	summary := widgets.NewLineLabel("")
	summary.TextStyle.Bold = true
	v.Watch(v.describeVerification, summary.SetText)
	buttons := container.NewHBox(v.newProgressBar(), v.Dialogs.NewReferenceButton(func() int { return v.row }), add, v.ShowWhen(v.newOptionsButton(), hasSolutions),
		v.ShowWhen(verify, func() bool { return hasSolutions() && !v.isRunning() }))
	return container.NewVBox(widgets.NewRow(nil, summary, buttons), v.newProposalRow())
}

func (v *View) newProposalRow() fyne.CanvasObject {
	getText := func() string {
		scoreboard := v.Editor.Workshop.GetSolutionsScoreboard()
		if scoreboard.Verification.Proposal == nil || scoreboard.Reports == nil {
			return ""
		}
		return picture.OneLine(scoreboard.Verification.TimeLimit.Describe() + " " + strings.Join(scoreboard.Verification.Proposal.Describe(), " "))
	}
	text := widgets.NewParagraph("")
	v.Watch(getText, text.SetText)
	apply := v.NewButton("", theme.HistoryIcon(), func() {
		seconds := v.getProposedSeconds()
		v.session.Limits.Time = 0 // or the option would take precedence
		v.Editor.Doc.EditConfig(func(config *model.ProblemConfig) { config.Judge.Seconds = seconds })
	})
	v.Watch(v.getProposedSeconds, func(seconds float64) { apply.SetText(i18n.T("Set the time limit to %v s", seconds)) })
	canApply := func() bool { return v.getProposedSeconds() > 0 && !v.Editor.Workshop.IsVerificationStale() }
	return v.ShowWhen(widgets.NewRow(nil, text, container.NewVBox(v.ShowWhen(apply, canApply))), func() bool { return getText() != "" })
}

// getSelectedSolution returns nil unless one of the problem's solutions is selected.
func (v *View) getSelectedSolution() *model.KnownSolution {
	if solutions := v.Editor.Doc.Current().Problem.Solutions; v.getMode() == solutionsMode && v.row < len(solutions) {
		return &solutions[v.row]
	}
	return nil
}

// newExpectationEditor edits the expected verdict and score of the selected solution.
func (v *View) newExpectationEditor() fyne.CanvasObject {
	doc := v.Editor.Doc
	getSolution := func() model.KnownSolution { return *cmp.Or(v.getSelectedSolution(), &model.KnownSolution{}) }
	edit := func(change func(*model.KnownSolution)) {
		if v.getSelectedSolution() != nil {
			doc.EditConfig(func(config *model.ProblemConfig) { change(&config.Solutions[v.row]) })
		}
	}
	verdict := v.NewSelect(i18n.ListOptionLabels(model.ExpectedVerdicts), func(index int) {
		v.CommitField()
		edit(func(solution *model.KnownSolution) { solution.Expected = model.ExpectedVerdict(index) })
	})
	v.Watch(func() int { return int(getSolution().Expected) }, verdict.SetSelectedIndex)
	score := v.NewField(func() string {
		if scores := getSolution().Score; scores != nil {
			return judge.FormatScoreRange(*scores)
		}
		return ""
	}, func(typed string) error {
		scores, err := model.ParseScoreRange(typed)
		if err == nil {
			edit(func(solution *model.KnownSolution) { solution.Score = scores })
		}
		return err
	}, func(err error) {
		v.Editor.Workshop.SetGradingError(err)
		v.RequestUpdate()
	})
	score.PlaceHolder = i18n.T("any, 30 or 30-60")
	remove := v.NewButton(i18n.T("Remove"), theme.DeleteIcon(), func() {
		v.CommitField()
		v.chosenMode = new(solutionsMode) // which removing the last solution would end
		doc.EditConfig(func(config *model.ProblemConfig) { config.Solutions = slices.Delete(config.Solutions, v.row, v.row+1) })
	})
	form := container.New(layout.NewFormLayout(), widget.NewLabel(i18n.T("Expected")), verdict, widget.NewLabel(i18n.T("Score")), widgets.NewRow(nil, score, remove))
	return v.ShowWhen(form, func() bool { return v.getSelectedSolution() != nil })
}
