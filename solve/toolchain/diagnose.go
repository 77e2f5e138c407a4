package toolchain

import (
	"bytes"
	"cmp"
	"context"
	"os"
	"regexp"
	"strings"
	"sync"

	"boardlab/model/i18n"
	"boardlab/solve/sandbox"
)

// maxDiagnosticBytes is how much of a compiler's standard error is examined.
const maxDiagnosticBytes = 256 << 10

var (
	// sourceErrorPattern matches an error at a line of a source: from GCC, Clang or javac; from Go; from Python. A fatal
	// error does not match, because GCC reports I/O failures and missing headers that way.
	sourceErrorPattern = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?m):\d+: error: |^\S+\.go:\d+:\d+: |^(Sorry: )?(Syntax|Indentation|Tab)Error: `)
	})
	// resourceErrorPattern matches a whole line by which a compiler reports a killed subprocess or a failed allocation
	// of less than 1 GB. A larger one is near compileLimits.
	resourceErrorPattern = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`^(` + strings.Join(readResourceLines("resource-errors.txt"), "|") + `)$`)
	})
)

func getDiagnostics(outcome sandbox.Outcome) string {
	return cmp.Or(outcome.Stderr, strings.TrimSpace(i18n.Shortened(string(outcome.Output), 4<<10)), outcome.FailureReason)
}

// hasSourceError reports whether the compiler found an error in the text of a source. javac also gives a line number
// when it cannot write a class file.
func hasSourceError(outcome sandbox.Outcome) bool {
	return sourceErrorPattern().Match(outcome.RawStderr) && !regexp.MustCompile(`error:\serror\swhile\swriting`).Match(outcome.RawStderr)
}

// checkEnvironment returns an error if the toolchain or the system can have caused the failed compilation outcome. A
// source can print any text, so the checks rely on experiments and exit statuses.
func (b *Builder) checkEnvironment(ctx context.Context, tool toolchain, sources sourceSet, outcome sandbox.Outcome) error {
	if err := b.checkFreeSpace(getRequiredSpace(outcome)); err != nil {
		return err
	}
	if sources.language != nil {
		tool.command = tool.command[:len(tool.command)-tool.instrumentationFlagCount]
		if err := b.checkToolchain(ctx, tool, sources.language); err != nil {
			return err
		}
	}
	if outcome.Status == sandbox.Failed && (wasKilled(outcome) || hasOnlyResourceErrors(outcome.RawStderr)) {
		return i18n.Errorf("the compiler was killed or the system is out of memory: %s", getDiagnostics(outcome))
	}
	if sources.lacksTestlib {
		return b.checkSystemTestlib(ctx)
	}
	return nil
}

// getRequiredSpace returns how many bytes must be free to rule out a full disk. The compiler has deleted its partial
// output, which can be large; so a message about space raises the threshold, and decides nothing by itself.
func getRequiredSpace(outcome sandbox.Outcome) int {
	if !hasSourceError(outcome) && regexp.MustCompile(`(?i)no\sspace\sleft|not\senough\sspace|quota\sexceeded`).Match(outcome.RawStderr) {
		return 256 << 20
	}
	return 4 << 20
}

// checkFreeSpace writes byteCount bytes in the cache, which also detects an exhausted quota.
func (b *Builder) checkFreeSpace(byteCount int) error {
	probe, err := os.CreateTemp(b.CacheDirectory, workPrefix)
	if err != nil {
		return b.newCacheError(err)
	}
	defer os.Remove(probe.Name())
	defer probe.Close()
	block := make([]byte, 1<<20)
	for range byteCount / len(block) {
		if _, err := probe.Write(block); err != nil {
			return b.newCacheError(err)
		}
	}
	return nil
}

// checkToolchain compiles a minimal valid program in l, bypassing the cache.
func (b *Builder) checkToolchain(ctx context.Context, tool toolchain, l *language) error {
	plan := l.plan(tool, newSingleSource(l, readResource("probe-"+l.Key+".txt"), ""), compileLimits.Megabytes/8)
	outcome, err := b.runCompiler(ctx, tool.newCompiler(plan.compileCommand), plan.files, "")
	if err != nil || outcome.Status == sandbox.Finished {
		return err
	}
	return i18n.Errorf("the %s command %s fails even on a valid program: %s", l.Name, tool.command[0], getDiagnostics(outcome))
}

// wasKilled reports whether SIGKILL or SIGTERM ended the compiler, directly or under a wrapper script.
func wasKilled(outcome sandbox.Outcome) bool {
	const shellSignalBase, sigkill, sigterm = 128, 9, 15
	return outcome.FailureReason == "signal: killed" || outcome.FailureReason == "signal: terminated" ||
		outcome.ExitCode == shellSignalBase+sigkill || outcome.ExitCode == shellSignalBase+sigterm
}

// hasOnlyResourceErrors reports whether stderr is complete, has a line that matches resourceErrorPattern, and has no
// other error. A source can imitate such a line, but it cannot make the compilation fail without a real error.
func hasOnlyResourceErrors(stderr []byte) (found bool) {
	if len(stderr) >= maxDiagnosticBytes {
		return false
	}
	for line := range bytes.Lines(stderr) {
		if resourceErrorPattern().Match(bytes.TrimRight(line, "\r\n")) {
			found = true
		} else if lower := bytes.ToLower(line); bytes.Contains(lower, []byte("error:")) || bytes.Contains(lower, []byte(".go:")) {
			return false
		}
	}
	return found
}
