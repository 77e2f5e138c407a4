//go:build unix

package cli

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	test "boardlab/model/modeltest"
	"boardlab/solve"
	"boardlab/solve/load"
)

var fenced = regexp.MustCompile("(?s)```(sh|toml)\n(.*?)```")

func TestTheDocsRunAsWritten(t *testing.T) {
	root, bin := built(t)
	for _, page := range append(test.Must(filepath.Glob(root+"/docs/*.md"))(t), root+"/README.md") {
		folder := t.TempDir()
		for _, part := range []string{"puzzles", "docs/examples"} {
			test.Equal(t, "copying", os.CopyFS(filepath.Join(folder, part), os.DirFS(filepath.Join(root, part))), nil)
		}
		for _, block := range fenced.FindAllStringSubmatch(read(t, page), -1) {
			if block[1] == "toml" {
				test.Must(load.Decode(context.Background(), "", []byte(block[2]), solve.Kinds))(t)
				continue
			}
			for line := range strings.Lines(block[2]) {
				command, want := exec.Command("sh", "-c", line), exitFine
				command.Dir, command.Env = folder, append(os.Environ(), "PATH="+bin+":"+os.Getenv("PATH"))
				if _, status, isStated := strings.Cut(line, "# exits "); isStated {
					want = int(status[0] - '0')
				}
				out, _ := command.CombinedOutput()
				test.Equal(t, line+string(out), command.ProcessState.ExitCode(), want)
			}
		}
	}
}

// built returns the project's folder, and one that holds its command line.
func built(t *testing.T) (root, bin string) {
	root, bin = test.Must(filepath.Abs("../.."))(t), t.TempDir()
	build := exec.Command("go", "build", "-o", bin, root)
	build.Env = append(os.Environ(), "CGO_ENABLED=0")
	out, _ := build.CombinedOutput()
	test.Equal(t, "building", string(out), "")
	return root, bin
}
