// Package programs runs a problem's own programs: its reference solution, checker, validator and generator.
package programs

import (
	"cmp"
	"context"
	"maps"
	"path/filepath"
	"slices"
	"sync"
	"time"

	"boardlab/model"
	"boardlab/model/i18n"
	"boardlab/model/task"
	"boardlab/model/textfile"
	"boardlab/solve/sandbox"
	"boardlab/solve/toolchain"
	"boardlab/solve/trace/recording"
)

// Set holds programs that the user has asked to have run. Each is compiled once, when it is first needed.
type Set struct {
	// Args go to the generator in place of the board's size.
	Args []string

	// lifetime ends the compilers, which must outlast the edit that first needed them.
	lifetime context.Context
	builder  *toolchain.Builder
	mutex    sync.Mutex
	programs map[programKey]*program
}

// NewSet returns an empty kit.
func NewSet(lifetime context.Context, compilers toolchain.Compilers) *Set {
	return &Set{lifetime: lifetime, builder: &toolchain.Builder{Compilers: compilers}, programs: map[programKey]*program{}}
}

// limits are generous: these programs are trusted to end, and a slow solution is still a right one.
var limits = sandbox.Limits{Time: 10 * time.Second, Megabytes: 2048}

// GetReferenceLimits returns the least limits within which a reference solution is run for its answers.
func GetReferenceLimits() sandbox.Limits { return limits }

const maxOutputBytes = model.MaxFileBytes

// programKey identifies a program: a file of the user's, or one of the programs of a package's checker.
type programKey struct {
	path        string
	isReference bool
	origin      *model.Origin
	index       int
	// isValidator says that index is among the origin's validators.
	isValidator bool
	// submission, if set, is the program at path, which is not trusted.
	submission *toolchain.Program
	// isRecorded asks for the instrumented program.
	isRecorded bool
}

func (key programKey) getSource() toolchain.Program {
	if key.submission != nil {
		return *key.submission
	}
	return toolchain.Program{Name: filepath.Base(key.path), Path: key.path, Trusted: true, JudgeTool: !key.isReference}
}

func (key programKey) listPackageFiles() []model.Attachment {
	if key.isValidator {
		return listValidatorFiles(key.origin, key.origin.Rules.Validators[key.index])
	}
	return key.origin.ListCheckerPrograms()[key.index]
}

type program struct {
	// built is closed once the fields below it are set.
	built    chan struct{}
	runnable *sandbox.Runnable
	recorder recording.Recorder
	err      error
	// stamps are those of the source and its headers, taken before they were compiled.
	stamps map[string]textfile.Stamp
}

func (k *Set) getRunnable(ctx context.Context, key programKey) (*sandbox.Runnable, error) {
	p, err := k.getProgram(ctx, key)
	if err != nil {
		return nil, err
	}
	return p.runnable, nil
}

func (k *Set) getProgram(ctx context.Context, key programKey) (*program, error) {
	k.mutex.Lock()
	p := k.programs[key]
	if p == nil {
		p = &program{built: make(chan struct{}), stamps: map[string]textfile.Stamp{}}
		k.programs[key] = p
		go func() {
			defer close(p.built)
			defer k.builder.Close()
			if key.origin == nil {
				for _, path := range toolchain.SourceDependencies(key.path) {
					p.stamps[path] = textfile.GetStamp(path)
				}
			}
			if key.isRecorded {
				p.recorder, p.err = buildRecorder(k.lifetime, k.builder, key.getSource())
			} else {
				p.runnable, p.err = k.build(key)
			}
		}()
	}
	k.mutex.Unlock()
	select {
	case <-p.built:
		return p, p.err
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}

func (k *Set) build(key programKey) (*sandbox.Runnable, error) {
	source := key.getSource()
	if key.origin != nil {
		source.Path = ""
		for _, attachment := range key.listPackageFiles() {
			source.Files = append(source.Files, toolchain.File{Name: attachment.Name, Data: []byte(model.ExpandConstants(attachment.Data, key.origin.Rules.Constants)), Executable: attachment.Executable})
		}
	} else if key.submission == nil {
		if found, err := toolchain.Find(key.path, ""); err != nil {
			return nil, err
		} else if found[0].Path != key.path {
			return nil, textfile.WrapWithPath(key.path, i18n.Errorf("name one source here, and not a directory"))
		}
	}
	runnable, err := k.builder.Build(k.lifetime, source, limits.Megabytes)
	if err != nil {
		return nil, &BuildError{Name: source.Name, Err: err}
	}
	return runnable, nil
}

// BuildError reports that a program could not be compiled.
type BuildError struct {
	Name string
	// Err usually holds the compiler's output.
	Err error
}

// GetSummary returns the message without Err.
func (e *BuildError) GetSummary() string { return i18n.T("%s could not be compiled", e.Name) }

func (e *BuildError) Error() string { return e.GetSummary() + ":\n" + e.Err.Error() }

func (e *BuildError) Unwrap() error { return e.Err }

// Build compiles some programs now, so that a fault in one comes before any work.
func (k *Set) Build(ctx context.Context, programs model.Programs) error {
	roles := programs.Roles()
	_, err := task.ParallelMap(task.WithoutProgress(ctx), len(roles), func(ctx context.Context, i int) (*sandbox.Runnable, error) {
		if *roles[i].Path == "" {
			return nil, nil
		}
		return k.getRunnable(ctx, programKey{path: *roles[i].Path, isReference: roles[i].Path == &programs.Solution})
	})
	return err
}

// IsCompiling reports whether the reference solution at path is being compiled.
func (k *Set) IsCompiling(path string) bool {
	k.mutex.Lock()
	p := k.programs[programKey{path: path, isReference: true}]
	k.mutex.Unlock()
	if p == nil {
		return false
	}
	select {
	case <-p.built:
		return false
	default:
		return true
	}
}

// IsStale reports whether a source or a header has changed since it was compiled. It reads the disk.
func (k *Set) IsStale() bool {
	k.mutex.Lock()
	programs := slices.Collect(maps.Values(k.programs))
	k.mutex.Unlock()
	for _, p := range programs {
		select {
		case <-p.built:
			for path, stamp := range p.stamps {
				if textfile.GetStamp(path) != stamp {
					return true
				}
			}
		default: // it is checked once it is compiled
		}
	}
	return false
}

// Wait returns once no compiler is running.
func (k *Set) Wait() {
	k.mutex.Lock()
	defer k.mutex.Unlock()
	for _, p := range k.programs {
		<-p.built
	}
}

// run runs the checker, the validator or the generator at path.
func (k *Set) run(ctx context.Context, path string, job sandbox.Job) (sandbox.Outcome, error) {
	return k.runProgram(ctx, programKey{path: path}, job)
}

// runProgram raises the job's limits to the kit's.
func (k *Set) runProgram(ctx context.Context, key programKey, job sandbox.Job) (sandbox.Outcome, error) {
	runnable, err := k.getRunnable(ctx, key)
	if err != nil {
		return sandbox.Outcome{}, err
	}
	return runnable.Run(ctx, raiseLimits(job))
}

func raiseLimits(job sandbox.Job) sandbox.Job {
	job.Limits, job.MaxOutputBytes = sandbox.Limits{Time: max(job.Time, limits.Time), Megabytes: max(job.Megabytes, limits.Megabytes)}, maxOutputBytes
	return job
}

// describeFailure says how a run went wrong, or nothing if it did not.
func describeFailure(o sandbox.Outcome) string {
	switch o.Status {
	case sandbox.Finished:
		return ""
	case sandbox.TimeLimitExceeded:
		return i18n.T("it did not end in time")
	case sandbox.MemoryLimitExceeded:
		return i18n.T("it took more than %d MB", limits.Megabytes)
	case sandbox.OutputLimitExceeded:
		return i18n.T("it printed more than %d MB", maxOutputBytes>>20)
	}
	return cmp.Or(i18n.Shortened(o.Stderr, 600), o.FailureReason)
}

// Attach returns a problem that uses some programs. Those that are left out stay as the problem has them.
func (k *Set) Attach(p *model.Problem, programs model.Programs) *model.Problem {
	if programs == (model.Programs{}) {
		return p
	}
	return p.WithRuleSet(func(v *model.RuleSet) {
		if programs.Solution != "" {
			v.SetReferenceProgram(k.Algorithm(p, programs.Solution))
		}
		if programs.Checker != "" {
			v.CheckerProgram = k.newUserChecker(programs.Checker)
		}
		if programs.Validator != "" {
			v.Validator = k.validator(p.Kind, programs.Validator)
		}
		if programs.Generator != "" {
			v.Generators = []*model.Generator{k.generator(p.Kind, programs.Generator)}
		}
	})
}

// AttachPackageChecker returns a problem that uses the checker of its package, unless it names one of the user's.
func (k *Set) AttachPackageChecker(p *model.Problem) *model.Problem {
	if p.Programs.Checker != "" || p.GetCheckerName() == "" {
		return p
	}
	return p.WithRuleSet(func(v *model.RuleSet) { v.CheckerProgram = k.newPackageChecker(p.Origin) })
}
