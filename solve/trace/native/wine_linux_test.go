package native

import (
	"bytes"
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"boardlab/solve/sandbox"
	"boardlab/solve/toolchain"
	"boardlab/solve/trace/recording"
)

// wineRecorder runs a Windows executable outside the sandbox, which Wine's server cannot run in.
type wineRecorder struct {
	*recorder
	t           *testing.T
	environment []string
}

func (w wineRecorder) Record(ctx context.Context, job sandbox.Job) (*recording.Recording, error) {
	directory := w.t.TempDir()
	stderr, err := os.Create(filepath.Join(directory, "stderr")) // a file, as in the sandbox
	if err != nil {
		return nil, err
	}
	command := exec.CommandContext(ctx, "wine", w.runnable.Command[0])
	command.Dir, command.Env, command.Stdin, command.Stderr = directory, w.environment, bytes.NewReader(job.Stdin), stderr
	var outcome sandbox.Outcome
	if outcome.Output, err = command.Output(); err != nil {
		outcome.Status, outcome.ExitCode = sandbox.Failed, command.ProcessState.ExitCode()
	}
	if err := stderr.Close(); err != nil {
		return nil, err
	}
	if outcome.RawStderr, err = os.ReadFile(stderr.Name()); err != nil {
		return nil, err
	}
	if outcome.Log, err = os.ReadFile(filepath.Join(directory, logFile)); err != nil {
		return nil, err
	}
	outcome.Stderr = string(outcome.RawStderr)
	return decodeLog(w.binary, outcome)
}

// installMinGW returns the cross compilers, in one directory with their headers and libraries as on Windows. The sandbox
// lets a compiler read its own directory, and Debian puts those files elsewhere.
func installMinGW(t *testing.T) toolchain.Compilers {
	root := t.TempDir()
	if output, err := exec.CommandContext(t.Context(), "sh", getTestPath("install-mingw.sh"), root).CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, output)
	}
	return toolchain.Compilers{"c": filepath.Join(root, "bin", "gcc"), "cpp": filepath.Join(root, "bin", "g++")}
}

func TestMinGWUnderWine(t *testing.T) {
	environment := append(os.Environ(), "WINEPREFIX="+t.TempDir(), "WINEDEBUG=-all", "WINEDLLOVERRIDES=mscoree,mshtml,winemenubuilder.exe=", "DISPLAY=")
	runWineCommand := func(words ...string) {
		command := exec.Command(words[0], words[1:]...)
		command.Env = environment
		if err := command.Run(); err != nil {
			t.Fatalf("%s: %v", words, err)
		}
	}
	runWineCommand("wineserver", "--persistent=120")
	t.Cleanup(func() { runWineCommand("wineserver", "--kill") }) // the server of this test's own prefix
	runWineCommand("wine", "wineboot", "--init")
	builder := &toolchain.Builder{CacheDirectory: testBuilder.CacheDirectory, Compilers: installMinGW(t)}
	build := func(t *testing.T, name string) recording.Recorder {
		return wineRecorder{buildFile(t, builder, getTestPath(name)).(*recorder), t, environment}
	}
	for name := range annotatedOutputs {
		t.Run(name, func(t *testing.T) {
			r := recordJob(t, build(t, name), newJob(testInput))
			checkAnnotations(t, r, name)
			checkStructure(t, r)
		})
	}
	checkFaults(t, build(t, "faults.cpp"))
}
