package cli

import (
	"fmt"
	"slices"
	"strings"
	"text/tabwriter"

	"boardlab/model"
	"boardlab/model/geom"
	"boardlab/model/i18n"
	"boardlab/solve"
	"boardlab/solve/generate"
)

type genCommand struct {
	Kind       string          `placeholder:"K" help:"The kind of puzzle."`
	Like       string          `placeholder:"FILE" help:"Take the kind, the rules and the constraints from this puzzle."`
	Shape      string          `placeholder:"S" help:"What the boards are like. Default: random. Repeat, tile, mirror and scale expand a board of --like."`
	Board      int             `default:"1" placeholder:"N" help:"The board to expand, counted from 1."`
	RepeatRows span            `placeholder:"A-B" help:"The band of rows to repeat. Default: all."`
	RepeatCols span            `placeholder:"A-B" help:"The band of columns to repeat. Default: all."`
	List       bool            `help:"List the shapes."`
	Rows       span            `default:"8" placeholder:"N" help:"The number of rows. This and the settings may be ranges, like 5-10."`
	Cols       span            `default:"8" placeholder:"N" help:"The number of columns."`
	Group      string          `placeholder:"NAME" help:"Put the boards in this subtask, and keep to its constraints. Default: the first that each fits."`
	Count      int             `default:"1" help:"The number of boards."`
	Seed       uint64          `default:"1" help:"The same seed gives the same boards."`
	Out        string          `short:"o" placeholder:"OUT" help:"The file to write: .toml, or .in for one test."`
	Set        map[string]span `placeholder:"NAME=N" mapsep:"," help:"Fix one of the values that a custom problem names."`
	Rules      kindFlags       `embed:""`
	Settings   kindFlags       `embed:""`
	answering
	helping
	writing
}

func (cmd *genCommand) Run(c *call) error {
	if cmd.List {
		return cmd.list(c)
	}
	if cmd.Kind+cmd.Like == "" || cmd.Out == "" {
		return i18n.Errorf("gen needs --kind (%s) or --like, and -o OUT", solve.Kinds.Names())
	}
	if err := checkPuzzleName(cmd.Out); err != nil {
		return err
	}
	if err := cmd.checkOutput(cmd.Out); err != nil {
		return err
	}
	if err := c.refuseUnless(false, i18n.T("for commands that judge an output"), "checker"); err != nil {
		return err
	}
	if err := c.refuseUnless(cmd.Generator == "", i18n.T("for use without --%s", "generator"), append([]string{"shape", "set"}, cmd.Settings.names...)...); err != nil {
		return err
	} else if c.program != nil && cmd.Generator == "" {
		return i18n.Errorf("what follows -- is for a --generator")
	}
	if err := cmd.checkExpansionFlags(c); err != nil {
		return err
	}
	if err := c.use(cmd.answering, cmd.helping); err != nil {
		return err
	} else if c.kit != nil {
		c.kit.Args = c.program
	}
	like, err := cmd.like(c)
	if err != nil {
		return err
	}
	boards, err := cmd.makeBoards(c, like)
	if err != nil {
		return err
	}
	boards = like.Problem.AssignSubtasks(boards)
	c.note(cmd.Out, like.Problem.DescribeSubtasks(boards))
	made := like.Problem.NewDocument(boards...)
	c.note(cmd.Out, generate.DescribeDuplicates(like.Problem.Kind, nil, boards))
	if cmd.Like != "" {
		violations, err := made.ListViolations()
		if err != nil {
			return err
		}
		if list(c.Err, cmd.Out, violations) {
			return i18n.Errorf("nothing was written, since these boards would break the constraints of %s", cmd.Like)
		}
	}
	var failures []string
	if made.Problem.HasReferenceProgram() {
		if failures, err = c.tryReference(made, false); err != nil {
			return err
		}
	}
	if err := savePuzzle(c.ctx, cmd.Out, made); err != nil || !list(c.Err, cmd.Out, failures) {
		return err
	}
	return errFound
}

// like returns the puzzle to take after, which may have no boards.
func (cmd *genCommand) like(c *call) (*model.Document, error) {
	if cmd.Like != "" {
		in, err := (&reading{Kind: cmd.Kind, Rules: cmd.Rules}).read(c, cmd.Like)
		if err != nil {
			return nil, err
		}
		return in.Document, checkNotInput(cmd.Out, in)
	}
	kind, err := solve.Kinds.FindByName(cmd.Kind)
	if err != nil {
		return nil, err
	}
	problem, err := cmd.Rules.applyRules(c, kind.Problem(model.ProblemConfig{}))
	return c.equip(problem).NewDocument(), err
}

func (cmd *genCommand) makeBoards(c *call, like *model.Document) (boards []*model.Board, err error) {
	batch := generate.Batch{Like: like, Count: cmd.Count, Seed: cmd.Seed}
	if at := slices.IndexFunc(like.Problem.ListSubtaskNames(), func(name string) bool { return strings.EqualFold(name, cmd.Group) }); at >= 0 {
		batch.Subtask = like.Problem.ListSubtaskNames()[at]
	} else if cmd.Group != "" {
		return nil, i18n.Errorf("there is no [[group]] named %q; the subtasks are %s", cmd.Group, i18n.List(like.Problem.ListSubtaskNames()))
	}
	batch.Asked, err = cmd.Settings.ranges(c, like.Problem.Kind, like.Problem.Kind.RecipeParams())
	if err != nil {
		return nil, err
	}
	for name, value := range cmd.Set {
		batch.Asked[strings.ToLower(name)] = model.Range(value)
	}
	c.showProgress()
	if mode, isExpansion := cmd.findExpansionMode(); isExpansion {
		return cmd.expandBoard(c, batch, mode)
	}
	usual := batch.UsualSize(geom.Size{Rows: cmd.Rows.Min, Cols: cmd.Cols.Min})
	rows, cols := model.Exactly(usual.Rows), model.Exactly(usual.Cols)
	if c.given("rows") {
		rows = model.Range(cmd.Rows)
	}
	if c.given("cols") {
		cols = model.Range(cmd.Cols)
	}
	if like.Problem.Kind.Square && !c.given("cols") {
		cols = rows
	} else if like.Problem.Kind.Square && !c.given("rows") {
		rows = cols
	}
	batch.Asked[model.RowsKey], batch.Asked[model.ColsKey] = rows, cols
	if batch.Generator, err = like.Problem.Generator(cmd.Shape); err != nil {
		return nil, err
	}
	return batch.Generate(c.ctx)
}

func (cmd *genCommand) list(c *call) error {
	others := slices.DeleteFunc(slices.Clone(c.flags), func(flag string) bool { return flag == "list" || flag == "kind" || flag == "lang" })
	kinds, err := kindsNamed(cmd.Kind)
	if err != nil {
		return err
	}
	if err := c.refuseUnless(false, i18n.T("for making boards, not for --list"), others...); err != nil {
		return err
	}
	table := tabwriter.NewWriter(c.Out, 0, 0, 2, ' ', 0)
	for _, kind := range kinds {
		for _, generator := range kind.NewRuleSet(nil).Generators {
			fmt.Fprintf(table, "%s\t%s\t%v\n", kind.Name, generator.Name, generator.About)
		}
	}
	return table.Flush()
}
