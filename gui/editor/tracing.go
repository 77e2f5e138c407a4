package editor

import (
	"boardlab/gui/editor/player"
	"boardlab/gui/editor/tools"
	"boardlab/model"
	"boardlab/model/picture"
	"boardlab/solve/judge"
)

// drawnStage is where the last frame of a recorded program was drawn.
type drawnStage struct {
	stage picture.Stage
	view  picture.View
}

// drawRawTrace draws a program's own array in place of the board that a raw test does not have.
func (e *Editor) drawRawTrace(pixels *picture.Pixels, theme *picture.Theme, scale float64) {
	shown := e.Scene()
	slide, stage := e.stage(shown, pixels.Box(), scale)
	view := picture.View{CellFormat: picture.BlankCells, Theme: theme, Layout: picture.NewLayout(shown.Content, false), RulerSize: stage.Unit}
	view.Box = stage.BoardBox(&view, shown)
	view.Fit(stage.Unit/2, picture.LargestCell(pixels.Box()))
	e.draw(pixels, view, slide, stage, shown, scale)
}

// inspectsCells reports whether a click asks for a cell's history, and does not paint.
func (e *Editor) inspectsCells() bool {
	return e.Player.IsTracing() && (e.Tools.Tool.Edits() || e.Tools.Tool == tools.Point)
}

func (e *Editor) inspectCell(at picture.Point) {
	if index, cell, found := e.drawn.stage.FindArrayCell(e.drawn.view, e.Scene(), at); found {
		e.Player.InspectCell(index+1, cell)
	} else if e.drawn.view.Room().Has(at) {
		e.Player.InspectCell(0, e.drawn.view.CellAt(at))
	}
}

// StepSubmission steps a graded program on the test of one of its results, from its fault or its first difference from the reference.
func (e *Editor) StepSubmission(report judge.Report, result judge.Result) {
	e.Workshop.ShowResult(report.Name, result)
	e.Run.Enqueue(func() {
		e.Programs.SetSubmission(report.Program)
		submission, _ := e.Doc.GetWithPrograms().Problem.Algorithm(model.SubmissionName) // it has just been attached
		e.Results.Choose(model.Walkthrough{Algorithm: submission})
		e.Player.ForgetTraceConfig()
		e.Player.Seek(player.Steps, player.FirstProblem)
	})
}
