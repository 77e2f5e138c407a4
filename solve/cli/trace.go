package cli

import (
	"encoding/json"

	"boardlab/model"
	"boardlab/model/i18n"
	"boardlab/solve/trace"
	"boardlab/solve/trace/stepper"
)

type traceCommand struct {
	File    string `arg:"" help:"The puzzle or input file."`
	Step    *int   `placeholder:"N" help:"Give the state after this step, counted from 1. Default: the last."`
	Overlay string `placeholder:"NAME" help:"Give this array's cells. Default: the one that tells most."`
	answering
	reading
}

type traceJSON struct {
	StepCount  int          `json:"step_count"`
	Output     string       `json:"output"`
	LineCounts map[int]int  `json:"line_counts"`
	Error      *faultJSON   `json:"error"`
	Overlay    *overlayJSON `json:"overlay"`
	Arrays     []string     `json:"arrays"`
	Step       stepJSON     `json:"step"`
}

type faultJSON struct {
	Line    int    `json:"line"`
	Message string `json:"message"`
}

type overlayJSON struct {
	Variable string     `json:"variable"`
	Cells    [][]*int64 `json:"cells"`
}

type stepJSON struct {
	Number    int               `json:"number"`
	Line      int               `json:"line"`
	CallStack []string          `json:"call_stack"`
	Variables map[string]string `json:"variables"`
}

func (cmd *traceCommand) Run(c *call) error {
	if _, err := model.ParseArrayChoices(cmd.Overlay); err != nil {
		return err
	}
	if err := c.use(cmd.answering, helping{}); err != nil {
		return err
	}
	cmd.checksAnswersOnUse = true
	in, err := cmd.read(c, cmd.File)
	if err != nil {
		return err
	}
	if !in.Problem.HasReferenceProgram() {
		return in.blame(model.WithHints(model.ErrNoProgram, model.GiveProgram))
	}
	if len(in.Boards) > 1 {
		return in.blame(model.WithHints(i18n.Errorf("the file has %d boards, and a trace is of one", len(in.Boards)), model.OneBoard))
	}
	solution, err := in.Problem.RuleSet.Reference.Solve(c.ctx, in.Boards[0])
	if err != nil {
		return in.blame(err)
	}
	config := in.Boards[0].Lesson.TraceConfig
	if cmd.Overlay != "" {
		config.Overlay = cmd.Overlay
	}
	steppable := solution.(trace.Steppable) // a reference program's solution is always one
	view, err := steppable.NewRecordedView(c.ctx, config)
	if err != nil {
		return in.blame(i18n.Errorf("the program cannot be recorded: %w", err))
	}
	result, err := cmd.describe(view)
	if err != nil {
		return err
	}
	output, warning := steppable.GetRecordedOutput()
	if result.Output = string(output); warning != "" && result.Error == nil {
		result.Error = &faultJSON{Message: warning}
	}
	return json.NewEncoder(c.Out).Encode(result)
}

func (cmd *traceCommand) describe(view *stepper.View) (traceJSON, error) {
	result := traceJSON{StepCount: len(view.Steps), LineCounts: view.CountLines(), Arrays: []string{}}
	for _, table := range view.Tables {
		result.Arrays = append(result.Arrays, table.Title)
	}
	choices, _ := model.ParseArrayChoices(cmd.Overlay) // Run has checked it
	for _, choice := range choices {
		if choice.Name != model.NoArray && view.FindTable(choice.Name) == nil {
			return result, i18n.Errorf("the program has no array %s; choose from %s", choice.Name, i18n.List(append(result.Arrays, model.NoArray)))
		}
	}
	number := result.StepCount
	if cmd.Step != nil {
		number = *cmd.Step
	}
	if number < 1 || number > result.StepCount {
		return result, i18n.Errorf("its steps go from 1 to %d", result.StepCount)
	}
	snapshot := view.GetSnapshot(number - 1)
	result.Step = stepJSON{number, view.GetLine(number - 1), snapshot.CallStack, snapshot.Variables}
	if title, cells := view.GetCells(number - 1); cells != nil {
		result.Overlay = &overlayJSON{title, cells}
	}
	if view.Fault != nil {
		result.Error = &faultJSON{view.Fault.Line, view.Fault.Message}
	} else if view.IsTruncated {
		result.Error = &faultJSON{view.GetLine(result.StepCount - 1), i18n.T("The recording stops here, at its limit, after %d steps.", result.StepCount)}
	}
	return result, nil
}
