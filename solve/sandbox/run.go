// Package sandbox runs an executable as a judge does: within limits, in a directory of its own, and isolated.
package sandbox

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"time"

	"boardlab/model/i18n"
)

// Limits are what one run is allowed. Time is processor time.
type Limits struct {
	Time      time.Duration
	Megabytes int
}

// clockShare is how many times its processor time a program may take on the clock, as one that waits for ever would.
const clockShare = 3

// Runnable is a program that is ready to run, any number of times and several at once.
type Runnable struct {
	Command     []string
	Environment []string
	// IsUserCommand runs the user's own command where the user is, and unconfined.
	IsUserCommand bool
	// ReadablePaths and writes are the paths that it is allowed besides the system's libraries and its own folder.
	ReadablePaths, WritablePaths []string
	// IsCompiler lets it set the permissions of what it writes.
	IsCompiler bool
	// HasHeapLimit says that its runtime holds the heap to the memory limit, and needs room of its own beside that.
	HasHeapLimit bool
	// NameReplacer gives the source its own name back, in messages.
	NameReplacer *strings.Replacer
	// onSandboxError is set for the probe's child only. It receives the error of each mechanism that cannot be applied.
	onSandboxError func(error)
}

// Job is one run.
type Job struct {
	Limits
	// PathArgs are names in the run directory, where "" is that directory. Their absolute paths come before Args.
	PathArgs, Args []string
	Stdin          []byte
	// Files are put in its folder beforehand.
	Files map[string][]byte
	// OutputFile, if set, is read in place of standard output.
	OutputFile string
	// ResultFiles names small files whose contents are returned in Outcome.Results, if the program writes them.
	ResultFiles []string
	// MaxOutputBytes limits standard output, and OutputFile.
	MaxOutputBytes int
	// ExpectedBytes is the size of a correct output, or 0 if that is unknown. It decides whether a full disk is the program's fault.
	ExpectedBytes int
	// MaxStderrBytes, if set, is how much of standard error is wanted as the Drawing.
	MaxStderrBytes int
	// LogFile, if set, names a file of at most MaxLogBytes that an instrumented program writes. It is returned as Outcome.Log.
	LogFile     string
	MaxLogBytes int
}

// RunStatus is how a run ended.
type RunStatus int

// The endings.
const (
	Finished RunStatus = iota
	Failed
	TimeLimitExceeded
	MemoryLimitExceeded
	OutputLimitExceeded
)

// Outcome is what came of a run.
type Outcome struct {
	Status RunStatus
	// FailureReason says how it Failed, or that it Flooded by filling the disk. Status is its exit status.
	FailureReason string
	ExitCode      int
	Output        []byte
	// Stdout is the start of standard output. It is set only when Job.OutputFile is.
	Stdout []byte
	// Stderr is only the start of standard error, without the lines that draw.
	Stderr    string
	RawStderr []byte
	CPU       time.Duration
	Kilobytes int
	// WrittenFiles lists the files that it left in its directory, if Job.OutputFile is set or standard output is only whitespace.
	WrittenFiles []string
	Results      map[string]string
	Log          []byte
}

// Run runs the program, and ends it and its descendants however that goes. The error is for a program that could not be
// started, a failure of the environment such as a full disk, or a run that was cancelled.
func (r *Runnable) Run(ctx context.Context, job Job) (Outcome, error) {
	if r.IsUserCommand && job.Files == nil && job.OutputFile == "" {
		removeStaleDirectoriesOnce()
		return r.RunIn(ctx, "", job)
	}
	return runWithRetry(ctx, func() (Outcome, error) {
		directory, err := createRunDirectory()
		if err != nil {
			return Outcome{}, i18n.Errorf("cannot create the run directory: %w", err)
		}
		defer directory.remove()
		return r.execute(ctx, directory.path, job)
	})
}

// RunIn is Run in a directory that the caller owns.
func (r *Runnable) RunIn(ctx context.Context, directory string, job Job) (Outcome, error) {
	return runWithRetry(ctx, func() (Outcome, error) { return r.execute(ctx, directory, job) })
}

// execution is one attempt at a job.
type execution struct {
	runnable  *Runnable
	job       Job
	directory string
	// The streams are files, since fast readers map their input, and nothing waits on a child that holds one open.
	stdin, stdout, stderr *os.File
}

func (r *Runnable) execute(ctx context.Context, directory string, job Job) (Outcome, error) {
	e := &execution{runnable: r, job: job, directory: directory}
	defer e.closeStreams()
	if err := e.prepareFiles(); err != nil {
		return Outcome{}, i18n.Errorf("cannot write the program's input: %w", err)
	}
	var args []string
	for _, name := range job.PathArgs {
		args = append(args, directory+string(filepath.Separator)+name)
	}
	command := r.commandIn(directory, append(args, job.Args...))
	command.Stdin, command.Stdout, command.Stderr = e.stdin, e.stdout, e.stderr
	p, err := start(command, r, job.Limits)
	if err != nil {
		return Outcome{}, r.cannotStart(err)
	}
	o, err := watch{p, e, r.getProcessMegabytes(job.Megabytes) << 10}.wait(ctx, command)
	if err != nil {
		return Outcome{}, err
	}
	if o.Status == Failed && r.isJVM() && hasExhaustedHeap(directory) {
		o.Status, o.FailureReason = MemoryLimitExceeded, ""
	}
	if err := e.checkStorage(&o); err != nil {
		return Outcome{}, err
	}
	if err := e.readOutput(&o); err != nil {
		return Outcome{}, err
	}
	if o.Results, err = e.readResultFiles(); err != nil {
		return Outcome{}, err
	}
	if job.LogFile != "" {
		if o.Log, err = readRegularFile(directory, job.LogFile, job.MaxLogBytes); err != nil {
			return Outcome{}, err
		}
	}
	return o, ctx.Err()
}

func (e *execution) prepareFiles() (err error) {
	for name, content := range e.job.Files {
		if err := os.WriteFile(filepath.Join(e.directory, name), content, 0o600); err != nil {
			return err
		}
	}
	for _, stream := range []**os.File{&e.stdin, &e.stdout, &e.stderr} {
		if *stream, err = createStreamFile(); err != nil {
			return err
		}
	}
	_, err = e.stdin.WriteAt(e.job.Stdin, 0)
	return err
}

func (e *execution) closeStreams() {
	for _, stream := range []*os.File{e.stdin, e.stdout, e.stderr} {
		if stream != nil {
			stream.Close()
		}
	}
}

// getProcessMegabytes returns the memory that the whole process may hold under a memory limit.
func (r *Runnable) getProcessMegabytes(limit int) int {
	if r.HasHeapLimit {
		return 2*limit + 128
	}
	return limit
}

func (r *Runnable) commandIn(folder string, args []string) *exec.Cmd {
	words := slices.Concat(r.Command, args)
	for i, word := range r.Command {
		// The user's command names files from the user's folder, wherever it runs.
		if r.IsUserCommand && folder != "" && (i > 0 || strings.ContainsAny(word, `/\`)) {
			if _, err := os.Stat(word); err == nil {
				words[i], _ = filepath.Abs(word)
			}
		}
	}
	if r.isJVM() {
		words = slices.Insert(words, 1, jvmMemoryFlags...)
	}
	command := exec.Command(words[0], words[1:]...)
	command.Dir = folder
	if !r.IsUserCommand {
		command.Env = slices.Concat(baseEnvironment(), []string{"TMPDIR=" + folder}, r.Environment)
	}
	return command
}

func (r *Runnable) cannotStart(err error) error {
	name := r.Command[0]
	if _, missing := os.Stat(name); errors.Is(err, exec.ErrNotFound) && missing == nil {
		return i18n.Errorf("cannot run %s: for the one in this directory, write ./%s", name, name)
	}
	if pathError, is := err.(*fs.PathError); is && pathError.Op == "fork/exec" {
		err = pathError.Err
	} else if lookupError, is := err.(*exec.Error); is {
		err = lookupError.Err
	}
	if errors.Is(err, syscall.EAGAIN) {
		return i18n.Errorf("cannot run %s: the system's limit on processes is reached: %w", name, err)
	}
	return i18n.Errorf("cannot run %s: %w", name, err)
}
