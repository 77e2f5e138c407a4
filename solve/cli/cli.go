// Package cli is Boardlab's command line. It needs no display.
package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"reflect"
	"slices"
	"strings"
	"sync"

	"github.com/alecthomas/kong"

	"boardlab/model"
	"boardlab/model/i18n"
	"boardlab/model/memory"
	"boardlab/model/textfile"
	"boardlab/solve/programs"
)

// The exit statuses.
const (
	exitFine      = 0
	exitFound     = 1
	exitBad       = 2
	exitCancelled = 130
)

// errFound ends a command whose check found something, which it has already printed.
var errFound = errors.New("found")

// Host is what the program is given by its surroundings.
type Host struct {
	In       fs.File
	Out, Err io.Writer
	// Terminal says that Err is one, and so can show progress.
	Terminal bool
	Version  string
	// Window opens the editor on a file, or on none, and returns when it closes.
	Window func(path string, language i18n.Language) error
}

// runner is a command's flags, and what it does with them.
type runner interface{ Run(*call) error }

type command struct {
	name  string
	about i18n.Phrase
	flags runner
}

func commands() []command {
	in := reading{Rules: ruleFlags()}
	return []command{
		{"window", i18n.N("Open the editor. This is the default command."), &windowCommand{}},
		{"solve", i18n.N("Print the judge's output."), &solveCommand{reading: in, Forms: outputFlags()}},
		{"explain", i18n.N("Print the algorithm's steps in words."), &explainCommand{reading: in}},
		{"trace", i18n.N("Record an unmodified program on a board, and print its state as JSON."), &traceCommand{reading: in}},
		{"describe", i18n.N("Print the input format, and what was assumed in inferring it."), &describeCommand{reading: in}},
		{"convert", i18n.N("Write a puzzle in another format, chosen by OUT's ending."), &convertCommand{reading: in}},
		{"check", i18n.N("List what breaks the judge's constraints."), &checkCommand{reading: in}},
		{"verify", i18n.N("Judge an answer file."), &verifyCommand{reading: in}},
		{"gen", i18n.N("Generate boards."), &genCommand{Rules: in.Rules, Settings: paramFlags((*model.Kind).RecipeParams)}},
		{"mistakes", i18n.N("Show which typical mistakes the boards catch."), &mistakesCommand{reading: in}},
		{"grade", i18n.N("Run a program on the boards and judge it."), &gradeCommand{reading: in}},
		{"pack", i18n.N("Write inputs and answers for an online judge."), &packCommand{reading: in, Forms: outputFlags()}},
	}
}

// grammar describes the commands to the parser. Each takes it a moment to study, so a line that begins with one
// gets only that.
func grammar(args []string) (options []kong.Option) {
	all := commands()
	if i := slices.IndexFunc(all, func(c command) bool { return len(args) > 0 && c.name == args[0] }); i >= 0 {
		all = all[i : i+1]
	}
	for _, c := range all {
		var tags []string
		if c.name == "window" {
			tags = []string{`default:"withargs"`}
		}
		options = append(options, kong.DynamicCommand(c.name, c.about.English(), "", c.flags, tags...))
	}
	return options
}

type globalFlags struct {
	Lang    string           `enum:",en,zh" default:"" placeholder:"en|zh" help:"The language of steps, pictures and messages. Default: the system's."`
	Version kong.VersionFlag `help:"Print the version."`
}

// call is one run of a command.
type call struct {
	Host
	settingsWarnings sync.Once

	ctx      context.Context
	language i18n.Language
	program  []string // what follows -- in a grade or gen command
	flags    []string // the names of those that were given
	stop     func()
	// kit runs the programs that flags name. remembered is the solution that a file names, which is not run.
	kit        *programs.Set
	programs   model.Programs
	remembered string
	fileIO     string
	// trusts says that the programs which a file or a package names may run too.
	trusts bool
}

// Run runs a command line and returns its exit status.
func Run(host Host, args []string) int {
	i18n.Use(i18n.System)
	var line globalFlags
	status, exited := exitFine, false
	parser := kong.Must(&line, append(grammar(args),
		kong.Name("boardlab"), kong.Writers(host.Out, host.Err), kong.Vars{"version": "Boardlab " + host.Version},
		kong.Help(help), kong.KindMapper(reflect.Int, kong.MapperFunc(decodeNumber)),
		kong.Exit(func(code int) { status, exited = code, true }))...)
	if len(args) > 0 && args[0] == "help" {
		args = slices.Concat(args[1:], []string{"--help"})
	}
	if err := refuseTypo(parser, args); err != nil {
		fmt.Fprintln(host.Err, err)
		return exitBad
	}
	var program []string
	if i := slices.Index(args, "--"); i >= 0 && (slices.Contains(args[:i], "grade") || slices.Contains(args[:i], "gen")) {
		args, program = args[:i], args[i+1:]
	}
	parsed, err := parser.Parse(args)
	if exited {
		return status
	}
	if err != nil {
		fmt.Fprintln(host.Err, i18n.T("boardlab: %v (see boardlab --help)", err))
		return exitBad
	}
	c := &call{Host: host, ctx: context.Background(), language: i18n.Language(line.Lang), program: program}
	defer c.end()
	for _, part := range parsed.Path {
		if part.Flag != nil {
			c.flags = append(c.flags, part.Flag.Name)
		}
	}
	i18n.Use(c.language)
	if !strings.HasPrefix(parsed.Command(), "window") { // the window sets its own pace
		memory.CollectFrom(64, 20)
	}
	switch err := parsed.Run(c); {
	case err == nil:
		return exitFine
	case errors.Is(err, errFound):
		return exitFound
	case errors.Is(err, context.Canceled):
		fmt.Fprintln(host.Err, i18n.T("Cancelled."))
		return exitCancelled
	default:
		fmt.Fprintln(host.Err, c.advise(err))
		return exitBad
	}
}

func (c *call) end() {
	if c.stop != nil {
		c.stop()
	}
	if c.kit != nil {
		c.kit.Wait()
	}
}

// decodeNumber takes the place of kong's, whose message is about bits.
func decodeNumber(ctx *kong.DecodeContext, target reflect.Value) error {
	var typed string
	if err := ctx.Scan.PopValueInto("number", &typed); err != nil {
		return err
	}
	number, err := model.ParseNumber(typed)
	target.SetInt(int64(number))
	return err
}

// refuseTypo keeps a mistyped command from being taken for a file to open in the window.
func refuseTypo(parser *kong.Kong, args []string) error {
	var names []string
	for _, command := range parser.Model.Children {
		names = append(names, command.Name)
	}
	if len(args) == 0 || slices.Contains(names, args[0]) || strings.ContainsAny(args[0], `-./\`) || textfile.GetStamp(args[0]) != (textfile.Stamp{}) {
		return nil
	}
	return i18n.Errorf("boardlab: %q is neither a file nor a command; the commands are %s", args[0], i18n.List(names))
}

type windowCommand struct {
	File string `arg:"" optional:"" help:"The puzzle or input file to open."`
}

func (cmd *windowCommand) Run(c *call) error { return c.Window(cmd.File, c.language) }
