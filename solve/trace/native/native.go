// Package native records unmodified C and C++ programs.
//
// It compiles a source to assembly without optimization, and inserts a call of its runtime at each line, call and access
// to memory. The runtime logs the steps and what they change. The debug information gives that memory its names and types.
package native

import (
	"bytes"
	"context"
	"embed"
	"fmt"
	"regexp"
	"slices"
	"sync"

	"boardlab/model/i18n"
	"boardlab/solve/sandbox"
	"boardlab/solve/toolchain"
	"boardlab/solve/trace/recording"
)

//go:embed runtime
var runtimeFiles embed.FS

// UnsupportedError says that programs cannot be recorded with the user's compiler, or on this system.
type UnsupportedError struct{}

func (*UnsupportedError) Error() string {
	return i18n.T("stepping through C and C++ is not supported with this compiler or processor: it needs GCC for x86-64, on Linux or Windows (MinGW-w64)")
}

type recorder struct {
	runnable *sandbox.Runnable
	binary   *executable
}

// Build instruments a C or C++ source. Its error is an UnsupportedError, a toolchain.CompileError, or a failure of the system.
func Build(ctx context.Context, builder *toolchain.Builder, program toolchain.Program) (recording.Recorder, error) {
	if !program.HasPreprocessor() {
		return nil, i18n.Errorf("%s is not a C or C++ source", program.Path)
	}
	macros, err := builder.ListPredefinedMacros(ctx, program)
	if err != nil {
		return nil, err
	}
	instrumentation, err := newInstrumentation(macros)
	if err != nil {
		return nil, err
	}
	runnable, err := builder.BuildInstrumented(ctx, program, instrumentation)
	if err != nil {
		return nil, err
	}
	binary, err := loadExecutable(runnable.Command[0])
	if err != nil {
		return nil, i18n.Errorf("cannot read the program's debug information: %w", err)
	}
	return &recorder{runnable, binary}, nil
}

func (r *recorder) Record(ctx context.Context, job sandbox.Job) (*recording.Recording, error) {
	job.LogFile, job.MaxLogBytes = logFile, recording.MaxLogBytes
	outcome, err := r.runnable.Run(ctx, job)
	if err != nil {
		return nil, err
	}
	return decodeLog(r.binary, outcome)
}

// newInstrumentation returns the build for a compiler that predefines macros.
func newInstrumentation(macros []string) (toolchain.Instrumentation, error) {
	isDefined := func(name string) bool { return slices.Contains(macros, name) }
	isWindows := isDefined("__MINGW64__")
	if !isDefined("__GNUC__") || isDefined("__clang__") || !isDefined("__x86_64__") || isDefined("__ILP32__") || !isWindows && !isDefined("__linux__") {
		return toolchain.Instrumentation{}, &UnsupportedError{}
	}
	tracksStderr := false
	instrumentation := toolchain.Instrumentation{
		CompileFlags: []string{
			"-O0", "-g", "-w", "-fverbose-asm", "-fno-omit-frame-pointer", "-mno-red-zone", "-fno-common", "-fno-stack-protector",
			"-fsanitize=bounds-strict", "-D_GLIBCXX_ASSERTIONS",
		},
		RewriteSource: func(source []byte) []byte {
			tracksStderr = tracksStderr || bytes.ContainsRune(source, '@')
			return removeCompilerOptions(source)
		},
		RewriteAssembly: func(assembly []byte, sourceName string) []byte {
			return instrumentAssembly(string(assembly), assemblyOptions{sourceName, isWindows, tracksStderr})
		},
		RuntimeFlags: append(listRuntimeDefinitions(),
			"-O2", "-std=gnu11", "-D_GNU_SOURCE", "-mno-sse", "-mno-mmx", "-fno-builtin", "-fno-tree-loop-distribute-patterns", "-fno-stack-protector"),
	}
	for _, name := range []string{"runtime.c", "linux.inc", "windows.inc", "state.inc", "log.inc", "changes.inc", "heap.inc", "steps.inc", "library.inc"} {
		instrumentation.RuntimeFiles = append(instrumentation.RuntimeFiles, toolchain.File{Name: name, Data: readRuntimeFile(name)})
	}
	if !isDefined("__cplusplus") {
		instrumentation.CompileFlags = append(instrumentation.CompileFlags, "-fgnu89-inline") // or an inline function is not emitted
	}
	if isWindows {
		const stackBytes = 272 << 20 // as under the usual memory limit of 256 MB
		instrumentation.LinkFlags = []string{"-static", fmt.Sprint("-Wl,--stack,", stackBytes)}
	} else {
		instrumentation.CompileFlags = append(instrumentation.CompileFlags, "-fno-pie")
		instrumentation.LinkFlags = []string{"-no-pie", "-Wl,-z,now"}
	}
	return instrumentation, nil
}

func readRuntimeFile(name string) []byte {
	data, err := runtimeFiles.ReadFile("runtime/" + name)
	if err != nil {
		panic(err)
	}
	return data
}

var (
	directivePattern = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?m)^[ \t]*#[ \t]*(?:pragma[ \t]+GCC[ \t]+optimize|define[ \t]+_GLIBCXX_DEBUG\b)(?:[^\\/\n]|\\\r?\n)*|` +
			`_Pragma\s*\(\s*"GCC\s+optimize(?:[^"\\]|\\.)*"\s*\)`)
	})
	attributePattern = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`__attribute(?:__)?\s*\(\((?:[^()]|\([^()]*\))*\)\)|\[\[\s*gnu::[^\]]*\]\]`)
	})
	optimizeAttributePattern = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?:gnu::)?\b_*(?:optimize_*\s*\([^()]*\)|(?:always_inline|flatten)_*\b)`)
	})
	continuationPattern = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\\?\r?\n`) })
)

// removeCompilerOptions removes the pragmas and attributes that would hide variables and calls, and the debug mode of the
// library, whose containers have other layouts. It keeps the line numbers.
func removeCompilerOptions(source []byte) []byte {
	keepLineBreaks := func(text []byte) []byte {
		return slices.Concat(continuationPattern().FindAll(text, -1)...)
	}
	source = directivePattern().ReplaceAllFunc(source, keepLineBreaks)
	return attributePattern().ReplaceAllFunc(source, func(attribute []byte) []byte {
		return optimizeAttributePattern().ReplaceAllFunc(attribute, keepLineBreaks)
	})
}
