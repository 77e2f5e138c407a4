// Package programs is the user's own programs: which of those that a file names may run, and when to compile them again.
package programs

import (
	"fmt"
	"maps"
	"slices"

	"boardlab/gui/editor/document"
	"boardlab/gui/editor/settings"
	"boardlab/gui/editor/work"
	"boardlab/model"
	"boardlab/puzzles"
	"boardlab/solve/programs"
	"boardlab/solve/toolchain"
	"boardlab/solve/trace"
)

// Programs belongs to the UI thread.
type Programs struct {
	run      *work.Runner
	doc      *document.State
	settings *settings.Settings
	// visitor is a program to step where the kind has answers of its own. The file does not keep it.
	visitor string
	// submission is a graded program to step, or nil.
	submission *toolchain.Program
	// agreed holds the paths that the user has let run, and agreedOrigin the package whose checker may.
	agreed       map[string]bool
	agreedOrigin *model.Origin
	// agreedSolutions holds the sources of the solutions that the user has let run.
	agreedSolutions []model.KnownSolution
	kit             *programs.Set
	compilers       string
	made            made
	variant         *model.RuleSet
	// source is the problem that equipped was made from.
	source, equipped *model.Problem
}

// made is all that the equipped variant depends on.
type made struct {
	variant     *model.RuleSet
	judge       model.JudgeConfig
	programs    model.Programs
	shown       string
	submission  *toolchain.Program
	checkerName string
	// origin is the package, and allowsPackage says whether its checker may run.
	origin        *model.Origin
	allowsPackage bool
	kit           *programs.Set
}

// New returns the programs of a document, of which none may run yet.
func New(run *work.Runner, doc *document.State, s *settings.Settings) *Programs {
	p := &Programs{run: run, doc: doc, settings: s, agreed: map[string]bool{}}
	p.renew()
	return p
}

func (p *Programs) renew() {
	p.Close()
	p.kit, p.compilers = programs.NewSet(p.run.Lifetime(), maps.Clone(p.settings.Compilers)), fmt.Sprint(p.settings.Compilers)
}

// Close has the editor wait for any compiler.
func (p *Programs) Close() {
	if p.kit != nil {
		p.run.Go(p.kit.Wait)
	}
}

// Follow forgets what was agreed to when another file is opened.
func (p *Programs) Follow(shift document.ChangeEvent) {
	if shift.Loaded {
		p.agreedSolutions, p.submission = nil, nil
		p.agreed, p.agreedOrigin, p.visitor = map[string]bool{}, nil, ""
		p.renew()
	}
}

// Shown returns the path of the program that the solve panel runs, if there is one.
func (p *Programs) Shown() string {
	if !p.doc.Current().Problem.HasReference() {
		return p.doc.Current().Problem.Programs.Solution
	}
	return p.visitor
}

// IsCompiling reports whether that program is being compiled.
func (p *Programs) IsCompiling() bool { return p.kit.IsCompiling(p.Shown()) }

// Show chooses that program.
func (p *Programs) Show(path string) {
	if !p.doc.Current().Problem.HasReference() {
		p.Set(0, path)
	} else {
		p.visitor = path
		p.Agree(path)
	}
}

// SetSubmission offers a graded program as an algorithm.
func (p *Programs) SetSubmission(program toolchain.Program) { p.submission = &program }

// Set has the file name a program, by its place among the roles, or with no path none.
func (p *Programs) Set(role int, path string) {
	p.Agree(path)
	p.doc.EditConfig(func(t *model.ProblemConfig) { *t.Programs.Roles()[role].Path = path })
}

// Allows reports whether the user has agreed to a program.
func (p *Programs) Allows(path string) bool { return p.agreed[path] }

// getPendingPackageChecker returns the name of the package's checker if it is in use and may not run yet, or "".
func (p *Programs) getPendingPackageChecker() string {
	if puzzle := p.doc.Current(); puzzle.Problem.Programs.Checker == "" && puzzle.Problem.Origin != p.agreedOrigin {
		return puzzle.Problem.GetCheckerName()
	}
	return ""
}

// listPendingPackageValidators returns the package's validators that are in use and may not run yet.
func (p *Programs) listPendingPackageValidators() []string {
	if problem := p.doc.Current().Problem; problem.Origin != p.agreedOrigin {
		return programs.ListPackageValidators(problem)
	}
	return nil
}

// Pending lists the programs that the file or its package names, and that the user has not agreed to.
func (p *Programs) Pending() (paths []string) {
	named := p.doc.Current().Problem.Programs
	for _, role := range named.Roles() {
		if *role.Path != "" && !p.Allows(*role.Path) {
			paths = append(paths, *role.Path)
		}
	}
	if name := p.getPendingPackageChecker(); name != "" {
		paths = append(paths, name)
	}
	return slices.Compact(append(paths, p.listPendingPackageValidators()...))
}

// Agree lets some programs run.
func (p *Programs) Agree(paths ...string) {
	packagePaths := append(p.listPendingPackageValidators(), p.getPendingPackageChecker())
	for _, path := range paths {
		if path == "" {
			continue
		}
		if slices.Contains(packagePaths, path) {
			p.agreedOrigin = p.doc.Current().Problem.Origin
			continue
		}
		if err := puzzles.Unpack(path); err != nil {
			p.doc.Fail(err)
		}
		p.agreed[path] = true
	}
	p.renew()
	p.run.Changed()
}

// LookAtDisk has the programs compiled again if a source, a header or a compiler's command has changed.
func (p *Programs) LookAtDisk() { p.Refresh(func() {}) }

// Refresh is LookAtDisk, and calls then once the programs are up to date.
func (p *Programs) Refresh(then func()) {
	if len(p.agreed) == 0 && p.agreedOrigin == nil && p.submission == nil {
		then()
		return
	}
	kit := p.kit
	p.run.Go(func() {
		isStale := kit.IsStale()
		p.run.Post(func() {
			if kit == p.kit && (isStale || p.compilers != fmt.Sprint(p.settings.Compilers)) {
				p.renew()
				p.run.Changed()
			}
			then()
		})
	})
}

// Allowed returns those of the file's programs that may run.
func (p *Programs) Allowed() model.Programs {
	allowed := p.doc.Current().Problem.Programs
	for _, role := range allowed.Roles() {
		if !p.Allows(*role.Path) {
			*role.Path = ""
		}
	}
	return allowed
}

// Equip returns a problem that uses the programs which may run. Its algorithm model.ProgramName is the program that Shown names.
func (p *Programs) Equip(problem *model.Problem) *model.Problem {
	now := made{
		problem.RuleSet, problem.Judge, p.Allowed(), p.Shown(), p.submission, problem.GetCheckerName(), problem.Origin, problem.Origin == p.agreedOrigin, p.kit,
	}
	if now != p.made {
		p.made, p.source = now, nil
		program := trace.NewStoredAnswerAlgorithm(problem.Kind)
		if p.Allows(now.shown) {
			program = p.kit.Algorithm(problem, now.shown)
		}
		now.programs.Solution = ""
		equipped := p.kit.Attach(problem, now.programs)
		if now.allowsPackage {
			equipped = p.kit.AttachPackageValidators(p.kit.AttachPackageChecker(equipped))
		}
		p.variant = equipped.WithRuleSet(func(v *model.RuleSet) {
			if v.Reference == nil && p.Allows(now.shown) {
				v.SetReferenceProgram(program)
			} else {
				v.UserProgram = program
			}
			if now.submission != nil {
				v.Alternatives = append(slices.Clip(v.Alternatives), p.kit.SubmissionAlgorithm(problem, now.submission, v.Reference))
			}
		}).RuleSet
	}
	if problem != p.source {
		p.source, p.equipped = problem, &model.Problem{Kind: problem.Kind, RuleSet: p.variant, ProblemConfig: problem.ProblemConfig}
	}
	return p.equipped
}
