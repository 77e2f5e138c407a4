package cli

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"boardlab/model"
	"boardlab/model/i18n"
	"boardlab/model/task"
	"boardlab/model/testdir"
	"boardlab/model/textfile"
	"boardlab/solve/search"
	"boardlab/solve/toolchain"
)

type mistakesCommand struct {
	Files      []string `arg:"" help:"The puzzles or input files."`
	JSON       bool     `help:"Print the table as JSON."`
	Fill       string   `placeholder:"OUT" help:"Write the boards here, with more added for whatever slips through or is not covered."`
	Mutants    int      `placeholder:"N" help:"How many mutants of the reference solution to test. Default: 50."`
	Programs   []string `placeholder:"PATH" sep:"none" help:"A source that is wrong or too slow, or a directory of them. May be repeated."`
	Budget     duration `placeholder:"TIME" help:"The time for the search. Default: 60s."`
	Iterations int      `placeholder:"N" help:"Search for this many iterations, in place of a time."`
	Seed       uint64   `default:"1" help:"The same seed and iterations give the same tests."`
	MaxTests   int      `placeholder:"N" help:"The most tests that the file may have. Default: 49."`
	sandboxing
	reading
	answering
	helping
	writing
}

func (cmd *mistakesCommand) Run(c *call) error {
	if err := cmd.checkFlags(c); err != nil {
		return err
	}
	if err := c.use(cmd.answering, cmd.helping); err != nil {
		return err
	}
	inputs, err := cmd.openAll(c, cmd.Files)
	if err != nil {
		return err
	}
	if err := cmd.checkFill(c, inputs); err != nil {
		return err
	}
	all := joined(inputs)
	if err := all.Problem.CheckJudgeable(); err != nil {
		return inputs[0].blame(err)
	}
	if !all.Problem.HasReference() {
		return model.WithHints(i18n.Errorf("mutants are made from a reference solution, and %w", model.ErrNoProgram), model.GiveProgram)
	} else if c.given("mutants") && cmd.Mutants < 1 {
		return i18n.Errorf("the number of mutants must be at least 1")
	}
	c.showProgress()
	found, err := cmd.measure(c, all)
	if err != nil {
		return err
	}
	if cmd.JSON {
		err = found.printJSON(c.Out)
	} else {
		err = found.print(c.Out)
	}
	if err == nil && (!found.coverage.Caught.All(all.Problem) || slices.ContainsFunc(found.report.Subtasks, search.SubtaskReport.HasGap)) {
		return errFound
	}
	return err
}

// checkFlags refuses the flags that have no effect, and values out of range.
func (cmd *mistakesCommand) checkFlags(c *call) error {
	if err := c.refuseUnless(c.given("fill"), i18n.T("for use with --%s", "fill"), "generator", "validator", "budget", "seed", "iterations",
		"max-tests"); err != nil {
		return err
	}
	if err := c.refuseUnless(cmd.Programs != nil || cmd.Trust, i18n.T("for use with --%s", "programs"), "no-sandbox"); err != nil {
		return err
	}
	switch {
	case c.given("budget") && c.given("iterations"):
		return i18n.Errorf("give either --budget or --iterations")
	case c.given("budget") && cmd.Budget <= 0, c.given("iterations") && cmd.Iterations < 1, c.given("max-tests") && cmd.MaxTests < 1:
		return i18n.Errorf("--budget, --iterations and --max-tests must be above 0")
	}
	return c.refuseUnless(cmd.Reference != "" || cmd.Trust, i18n.T("for use with --%s", "reference"), "mutants")
}

func (cmd *mistakesCommand) getOptions(c *call, problem *model.Problem) (options search.Options, err error) {
	options = search.Options{
		MutantCount: cmd.Mutants, MaxTestCount: cmd.MaxTests, Budget: time.Duration(cmd.Budget), Seed: cmd.Seed, Iterations: cmd.Iterations,
		NoSandbox: cmd.NoSandbox,
	}
	if problem.HasReferenceProgram() {
		options.Reference = cmp.Or(cmd.Reference, problem.Programs.Solution)
	}
	if cmd.Trust {
		options.Solutions = search.ListKnownFailures(problem)
	}
	for _, path := range cmd.Programs {
		found, err := toolchain.Find(path, problem.Judge.FileIO)
		if err != nil {
			return options, err
		}
		options.Solutions = append(options.Solutions, found...)
	}
	options.Compilers, err = c.loadCompilers()
	return options, err
}

func (cmd *mistakesCommand) measure(c *call, p *model.Document) (found strength, err error) {
	options, err := cmd.getOptions(c, p.Problem)
	if err != nil {
		return found, err
	}
	found.first = 1
	if cmd.Fill != "" {
		p, err = cmd.fill(c, p, options, &found)
	} else {
		found.first = *cmp.Or(cmd.Board, &found.first)
		found.report, err = search.Measure(c.ctx, p, options)
	}
	if err != nil {
		return found, err
	}
	found.Problem, found.tests = p.Problem, p.Tests()
	if !p.Problem.Kind.HasBuiltInConstraints() { // the report has the spread of its answers, and it declares nothing else
		return found, nil
	}
	quiet := task.WithoutProgress(c.ctx)
	pool, err := search.NewPool(quiet, p)
	if err == nil {
		found.coverage, err = search.MeasureCoverage(quiet, p, search.Coverage{})
	}
	if err == nil {
		found.survey, err = search.MeasureEdgeCases(quiet, p, pool.ListEdgeCases())
	}
	return found, err
}

func (cmd *mistakesCommand) fill(c *call, p *model.Document, options search.Options, found *strength) (*model.Document, error) {
	added, report, err := search.Strengthen(c.ctx, p, options)
	if err != nil {
		return nil, err
	}
	for _, board := range added {
		if textfile.HasExtension(cmd.Fill, ".in") { // judge text is one test
			board.Test = p.Boards[0].Test
		}
	}
	c.note(cmd.Fill, p.Problem.DescribeSubtasks(added))
	p, found.added, found.report = p.WithBoards(slices.Concat(p.Boards, added)...), len(added), report
	return p, savePuzzle(c.ctx, cmd.Fill, p)
}

// joined returns the boards of several files as one puzzle, on the terms of the first. Their tests stay apart.
func joined(inputs []input) *model.Document {
	if len(inputs) == 1 {
		return inputs[0].Document
	}
	var boards []*model.Board
	taken := testdir.UniqueNames{}
	all := inputs[0].WithConfig(func(terms *model.ProblemConfig) {
		for _, in := range inputs {
			for _, group := range in.Problem.Subtasks {
				if terms.CheckSubtask(group, len(terms.Subtasks)) == nil {
					terms.Subtasks = append(terms.Subtasks, group)
				}
			}
			for _, test := range in.Tests() {
				name := test.Boards[0].Test
				if name != "" || in.Problem.Kind.MultiTest {
					name = taken.Take(cmp.Or(name, strings.TrimSuffix(filepath.Base(in.path), filepath.Ext(in.path))))
				}
				for _, board := range test.Boards {
					boards = append(boards, board.With(func(b *model.Board) { b.Test, b.Subtask = name, terms.AddSubtask(b.Subtask) }))
				}
			}
		}
	})
	return all.WithBoards(boards...)
}

func (cmd *mistakesCommand) checkFill(c *call, inputs []input) error {
	if !c.given("fill") {
		return c.refuseUnless(false, i18n.T("for use with --%s", "fill"), "overwrite")
	}
	if err := checkNotInput(cmd.Fill, inputs...); err != nil && (cmd.Board != nil || slices.ContainsFunc(inputs, func(in input) bool { return in.Cases != nil })) {
		return err
	}
	if err := checkPuzzleName(cmd.Fill); err != nil {
		return err
	}
	return cmd.checkOutput(cmd.Fill)
}
