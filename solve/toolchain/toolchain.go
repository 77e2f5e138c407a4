package toolchain

import (
	"bytes"
	"cmp"
	"context"
	"encoding/hex"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"boardlab/model/i18n"
	"boardlab/model/textfile"
	"boardlab/solve/sandbox"
)

// toolchain is a language's compiler, as it was found on this system.
type toolchain struct {
	command, environment []string
	// homes are the paths that it and its programs read.
	homes []string
	// cache is a directory of its own, and stamp changes when the compiler does.
	cache, stamp string
	// hasGoldLinker is set for the default C and C++ commands if ld.gold, which links statically in half the time, is installed.
	hasGoldLinker bool
	// precompilesOnReuse precompiles the leading includes of a source when they are compiled for the second time.
	precompilesOnReuse bool
	// instrumentationFlagCount is the number of flags at the end of command that need a runtime in order to link.
	instrumentationFlagCount int
}

func (t toolchain) newCompiler(command []string) *sandbox.Runnable {
	compiler := &sandbox.Runnable{Command: command, Environment: t.environment, ReadablePaths: slices.Clip(t.homes), IsCompiler: true}
	if t.cache != "" {
		compiler.WritablePaths = []string{t.cache}
	}
	return compiler
}

func (b *Builder) findToolchain(ctx context.Context, l *language) (tool toolchain, err error) {
	words, err := SplitCommand(cmp.Or(b.Compilers[l.Key], l.Command))
	if err != nil {
		return toolchain{}, err
	}
	if len(words) > 1 && isCompilerCache(words[0]) {
		words = words[1:]
	}
	path, found := findExecutable(words[0])
	if !found {
		return toolchain{}, i18n.Errorf("%s needs %s, which is not installed; install it, or change the command for %s in the settings",
			l.Name, words[0], l.Key)
	}
	if l == python {
		tool, err = locatePython(ctx, path, words[1:])
		if err != nil {
			return toolchain{}, err
		}
	} else {
		// A compiler may go by the name that it is called, so a link is followed only to a file of the same name.
		if target, _ := filepath.EvalSymlinks(path); filepath.Base(target) == filepath.Base(path) {
			path = target
		}
		tool = toolchain{command: append([]string{path}, words[1:]...), homes: []string{homeOf(path)}}
	}
	tool.cache = filepath.Join(b.CacheDirectory, "tool-"+l.Key)
	tool.environment = getCompilerEnvironment(l, tool)
	if l.hasPreprocessor() && (b.Compilers[l.Key] == "" && hasArchives(ctx, path, l.archives) || isMinGW(ctx, path)) {
		tool.command = append(tool.command, "-static")
	}
	if l.hasPreprocessor() && b.Compilers[l.Key] == "" && runtime.GOOS == "linux" {
		_, tool.hasGoldLinker = findExecutable("ld.gold")
	}
	target, _ := filepath.EvalSymlinks(tool.command[0])
	tool.homes, tool.stamp = append(tool.homes, homeOf(target)), fmt.Sprint(tool.command, target, textfile.GetStamp(target))
	return tool, ctx.Err() // a cancelled query gives an incomplete toolchain
}

func getCompilerEnvironment(l *language, tool toolchain) []string {
	var environment []string
	switch l {
	case cLanguage, cpp: // a wrapper script may call ccache, which needs HOME even when it is disabled
		environment = []string{"HOME=" + tool.cache, "CCACHE_DISABLE=1"}
	case python:
		environment = []string{"PYTHONUTF8=1"}
	case golang:
		environment = []string{"GOCACHE=" + tool.cache, "GO111MODULE=off", "GOTOOLCHAIN=local", "GOFLAGS=", "CGO_ENABLED=0"}
	}
	if runtime.GOOS == "windows" { // cc1plus.exe loads DLLs from the directory of g++.exe
		environment = append(environment, "PATH="+filepath.Dir(tool.command[0])+";"+os.Getenv("PATH"))
	}
	return environment
}

func isCompilerCache(path string) bool { return stemOf(path) == "ccache" || stemOf(path) == "sccache" }

// findExecutable returns the absolute path of name. For a symlink to ccache it returns the compiler that ccache would
// run, so that the sandbox can allow that compiler and the build cache notices when it changes.
func findExecutable(name string) (path string, found bool) {
	candidates := []string{name}
	for _, directory := range filepath.SplitList(os.Getenv("PATH")) {
		if filepath.IsAbs(directory) {
			candidates = append(candidates, filepath.Join(directory, filepath.Base(name)))
		}
	}
	for i, candidate := range candidates {
		path, err := exec.LookPath(candidate)
		if err != nil && i == 0 {
			return "", false
		}
		if target, _ := filepath.EvalSymlinks(path); err == nil && !isCompilerCache(target) {
			path, err = filepath.Abs(path)
			return path, err == nil
		}
	}
	return "", false
}

// locatePython asks the command at path for the interpreter, since it may be a launcher, a shim or a virtual environment.
//
// The query prints the interpreter's path, its two prefixes, a directory of its standard library and its options, in
// hexadecimal, which is independent of the console's code page. It imports only sys, so it never runs a file from the
// working directory.
func locatePython(ctx context.Context, path string, options []string) (toolchain, error) {
	var stderr strings.Builder
	// The query is passed as one line, which a batch file can forward.
	query := exec.CommandContext(ctx, path, append(slices.Clip(options), "-c", strings.Join(readResourceLines("query-python.txt"), "; "))...)
	query.Stderr = &stderr
	output, err := query.Output()
	if ctx.Err() != nil {
		return toolchain{}, ctx.Err()
	}
	output = bytes.TrimSpace(output)
	decoded, _ := hex.DecodeString(string(output[bytes.LastIndexByte(output, '\n')+1:])) // other text has too few fields
	fields := strings.Split(string(decoded), "\x00")
	if err != nil || len(fields) < 4 || fields[0] == "" {
		message := i18n.Shortened(strings.ToValidUTF8(strings.TrimSpace(stderr.String()+string(output)), "?"), 300)
		return toolchain{}, i18n.Errorf(
			"%s is not a working Python (on Windows it may be the Microsoft Store's placeholder); install Python, or change its command in the settings\n%s",
			path, message)
	}
	interpreter, prefix, basePrefix, library := fields[0], fields[1], fields[2], filepath.Dir(fields[3])
	if len(fields) > 4 { // without the options that a launcher consumed, as in "py -3"
		options = fields[5:]
	}
	homes := []string{interpreter, library, filepath.Join(basePrefix, "lib")}
	if runtime.GOOS == "windows" { // its DLLs are beside the interpreter
		homes = append(homes, basePrefix)
	}
	if prefix == basePrefix {
		homes = append(homes, homeOf(interpreter))
	} else {
		for _, name := range []string{"pyvenv.cfg", "lib", "lib64"} {
			homes = append(homes, filepath.Join(prefix, name))
		}
		homes = append(homes, filepath.Dir(interpreter), homeOf(filepath.Join(basePrefix, "bin", filepath.Base(interpreter))))
	}
	return toolchain{command: append([]string{interpreter}, options...), homes: homes}, nil
}

// homeOf returns the directory that a tool is installed in, unless the user's own files could be in that. They can be
// in a Python virtual environment, which may be the root of a project.
func homeOf(tool string) string {
	bin := filepath.Dir(tool)
	root := filepath.Dir(bin)
	home, _ := os.UserHomeDir()
	sharedRoots := []string{"/", "/usr", "/usr/local", home, filepath.Join(home, ".local")}
	if filepath.Base(bin) != "bin" || slices.Contains(sharedRoots, root) || isVirtualEnvironment(root) {
		return tool
	}
	return root
}

func isVirtualEnvironment(directory string) bool {
	_, err := os.Stat(filepath.Join(directory, "pyvenv.cfg"))
	return err == nil
}

// isMinGW reports whether compiler targets MinGW, whose programs need the compiler's DLLs unless they are linked statically.
func isMinGW(ctx context.Context, compiler string) bool {
	target, _ := exec.CommandContext(ctx, compiler, "-dumpmachine").Output()
	return bytes.Contains(target, []byte("mingw")) || bytes.Contains(target, []byte("windows-gnu"))
}

// hasArchives asks the compiler, which prints only the name of a library that it does not have.
func hasArchives(ctx context.Context, compiler string, archives []string) bool {
	return archives != nil && !slices.ContainsFunc(archives, func(name string) bool {
		printed, _ := exec.CommandContext(ctx, compiler, "-print-file-name="+name).Output()
		return !filepath.IsAbs(string(printed))
	})
}
