package cli

import (
	"cmp"
	"fmt"
	"io"
	"io/fs"
	"os"
	"slices"

	"boardlab/model"
	"boardlab/model/i18n"
	"boardlab/model/picture"
	"boardlab/model/textfile"
	"boardlab/puzzles"
	"boardlab/solve"
	"boardlab/solve/load"
	"boardlab/solve/programs"
)

// reading holds the flags of every command that reads puzzles.
type reading struct {
	Kind  string    `placeholder:"K" help:"The kind of an input file. Needed only if more than one fits."`
	Board *int      `placeholder:"N" help:"Use only this board of the file, counted from 1."`
	Rules kindFlags `embed:""`
	// translates is for commands that show a puzzle, and do not write it again.
	translates bool
	// checksAnswersOnUse is for commands that compare a custom problem's stored answers with the reference's themselves.
	checksAnswersOnUse bool
	// keepsSource is for commands that may write the file again unchanged. The others free its bytes.
	keepsSource bool
	// printsAssumptions is for the command whose output has the assumptions of an inferred format, which are otherwise notes.
	printsAssumptions bool
}

// input is an opened file, cut down to the board that was asked for.
type input struct {
	load.Opened
	path string
	// info is of the file or folder, and members names the folder's inputs and answers.
	info    fs.FileInfo
	members []string
	// disputed lists the wrong answers that came with the tests.
	disputed []string
}

// open reads a file, and says so if it brings answers that are wrong.
func (r *reading) open(c *call, path string) (input, error) {
	in, err := r.read(c, path)
	c.note(path, in.disputed)
	return in, err
}

// openAll reads files that must be of one kind, under the same rules.
func (r *reading) openAll(c *call, paths []string) (inputs []input, err error) {
	inputs, err = r.readAll(c, paths)
	for _, in := range inputs {
		if !r.checksAnswersOnUse {
			c.note(in.path, in.disputed)
		}
		if !in.Problem.Kind.IsCompatible(inputs[0].Problem.Kind) {
			return nil, in.blame(i18n.Errorf("it is %s, but %s is %s", in.Problem.Kind.GetDisplayName(), paths[0], inputs[0].Problem.Kind.GetDisplayName()))
		}
		if !in.Problem.Rules.Equal(inputs[0].Problem.Rules) {
			return nil, in.blame(i18n.Errorf("its rules are not those of %s", paths[0]))
		}
	}
	return inputs, err
}

// openForJudging is openAll for commands whose result depends on the answers being right.
func (r *reading) openForJudging(c *call, paths []string, answers replacing) ([]input, error) {
	r.checksAnswersOnUse = true
	inputs, err := r.openAll(c, paths)
	for i := 0; i < len(inputs) && err == nil; i++ {
		err = answers.settleAnswers(c, &inputs[i])
	}
	return inputs, err
}

// note tells of things that are worth knowing but stop nothing.
func (c *call) note(path string, lines []string) { list(c.Err, path, lines) }

// list prints lines about a file, and reports whether there were any.
func list(out io.Writer, path string, lines []string) bool {
	for _, line := range lines {
		fmt.Fprintf(out, "%s: %s\n", path, picture.OneLine(line))
	}
	return len(lines) > 0
}

func (r *reading) read(c *call, path string) (input, error) {
	inputs, err := r.readAll(c, []string{path})
	if err != nil {
		return input{}, err
	}
	return inputs[0], nil
}

// readAll reads files of the user's own problem under one description.
func (r *reading) readAll(c *call, paths []string) (inputs []input, err error) {
	kinds, err := kindsNamed(r.Kind)
	if r.Kind == "" && slices.ContainsFunc(r.Rules.names, c.given) { // stored answers then need not follow the default rules
		kinds = kinds.Known()
	}
	all := make([]load.Opened, len(paths))
	for i := 0; i < len(paths) && err == nil; i++ {
		all[i], err = c.decode(paths[i], kinds)
	}
	if err != nil {
		return nil, err
	}
	reading := all[0].Reading
	if !slices.ContainsFunc(all, func(o load.Opened) bool { return !o.Problem.Kind.HasEditableFormat() }) &&
		slices.ContainsFunc(all, func(o load.Opened) bool { return !o.Problem.Kind.IsCompatible(all[0].Problem.Kind) }) {
		united, together, err := load.InferCommonFormat(c.ctx, all)
		if err != nil {
			return nil, err
		}
		for i := range all {
			all[i].Document, all[i].Source, reading = united[i], nil, &together
		}
	}
	if reading != nil && !r.printsAssumptions {
		c.note(paths[0], slices.Concat(reading.Guesses, describeSuggestedLimits(all)))
	}
	for i, opened := range all {
		in, err := r.prepare(c, paths[i], opened)
		if err != nil {
			return nil, err
		}
		inputs = append(inputs, in)
	}
	return inputs, nil
}

func (r *reading) prepare(c *call, path string, opened load.Opened) (in input, err error) {
	if r.translates {
		puzzles.Translate(opened)
	}
	c.note(path, opened.LeftOut)
	if c.trusts && opened.Cases == nil { // those of a package are in LeftOut
		c.note(path, programs.DescribeUnrunnableValidators(opened.Problem))
	}
	in, c.remembered = input{Opened: opened, path: path}, cmp.Or(c.remembered, opened.Problem.Programs.Solution)
	in.info, err = c.stat(path)
	if err != nil {
		return in, in.blame(err)
	}
	problem, err := r.Rules.applyRules(c, opened.Problem)
	if err != nil {
		return in, err
	}
	in.Problem = c.equip(problem)
	if slices.ContainsFunc(r.Rules.names, c.given) || c.given("io") || in.Problem.Programs != (model.Programs{}) || in.Problem.Solutions != nil {
		in.Source = nil // the file no longer says what the puzzle is, or says it only from where it stands
	}
	if !r.keepsSource {
		in.Source = nil
	}
	for _, test := range in.Cases {
		in.members = append(in.members, test.Input)
		for _, answer := range test.Answers {
			in.members = append(in.members, answer.Name)
		}
	}
	if r.Board != nil {
		if n := *r.Board; n < 1 || n > len(in.Boards) {
			return in, in.blame(i18n.Errorf("there is no board %d; the file has %d", n, len(in.Boards)))
		}
		in.Opened = in.SelectBoard(*r.Board - 1)
	}
	if r.checksAnswersOnUse && !in.Problem.Kind.HasBuiltInReference() {
		return in, nil
	}
	in.disputed, err = in.ListWrongAnswers(c.ctx)
	return in, err
}

func (c *call) stat(path string) (fs.FileInfo, error) {
	if path == "-" {
		return c.In.Stat()
	}
	return os.Stat(path)
}

// kindsNamed returns the one kind of a name, or every kind if there is no name.
func kindsNamed(name string) (model.Kinds, error) {
	if name == "" {
		return solve.Kinds, nil
	}
	kind, err := solve.Kinds.FindByName(name)
	return model.Kinds{kind}, err
}

func (c *call) decode(path string, kinds model.Kinds) (load.Opened, error) {
	if path != "-" {
		return load.Open(c.ctx, path, kinds)
	}
	data, err := c.read(path)
	if err != nil {
		return load.Opened{}, err
	}
	opened, err := load.Decode(c.ctx, "", data, kinds)
	return opened, textfile.WrapWithPath(path, err)
}

func (c *call) read(path string) ([]byte, error) {
	if path != "-" {
		return textfile.ReadFile(path)
	}
	data, err := textfile.ReadAll(c.In)
	return data, textfile.WrapWithPath(path, err)
}

func (in input) blame(err error) error { return textfile.WrapWithPath(in.path, err) }
