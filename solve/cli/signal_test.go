//go:build unix

package cli

import (
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
	"testing"

	test "boardlab/model/modeltest"
)

func TestASignalEndsTheProgramBeingGraded(t *testing.T) {
	_, bin := built(t)
	inFolder(t, "a.in", "1 1\n1\n")
	test.Equal(t, "making a pipe", syscall.Mkfifo("alive", 0o600), nil)
	for _, signal := range []syscall.Signal{syscall.SIGINT, syscall.SIGTERM, syscall.SIGHUP, syscall.SIGQUIT} {
		grading := exec.Command(filepath.Join(bin, "boardlab"), "grade", "a.in", "--time-limit", "3600", "--", "sh", "-c", "exec sleep 3600 >alive")
		test.Equal(t, "starting", grading.Start(), nil)
		// The pipe opens once the program runs, and ends when it does.
		alive := test.Must(os.Open("alive"))(t)
		test.Equal(t, "signalling", grading.Process.Signal(signal), nil)
		test.Must(io.ReadAll(alive))(t)
		alive.Close()
		_ = grading.Wait()
		test.Equal(t, "the exit after "+signal.String(), grading.ProcessState.ExitCode(), exitCancelled)
	}
}
