package toolchain

import (
	"context"
	"errors"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"boardlab/model/i18n"
	"boardlab/solve/sandbox"
)

// Instrumentation describes a build of a C or C++ source whose assembly is rewritten, and linked with a runtime.
type Instrumentation struct {
	// CompileFlags and LinkFlags follow those of the user's command, without its options for optimization and debugging.
	CompileFlags, LinkFlags []string
	// RewriteSource is applied to the source and to each local file that it includes.
	RewriteSource func(source []byte) []byte
	// RewriteAssembly receives the name that the compiler was given for the source.
	RewriteAssembly func(assembly []byte, sourceName string) []byte
	// RuntimeFiles are compiled as C with RuntimeFlags. The first one includes the others.
	RuntimeFiles []File
	RuntimeFlags []string
}

// HasPreprocessor reports whether p is a single C or C++ source.
func (p Program) HasPreprocessor() bool {
	return p.Command == nil && p.Files == nil && languageOf(p.Path).hasPreprocessor()
}

// ListPredefinedMacros returns the names of the macros that the compiler of p defines. They identify it and its target.
// p must be a program that HasPreprocessor.
func (b *Builder) ListPredefinedMacros(ctx context.Context, p Program) (names []string, err error) {
	l := languageOf(p.Path)
	tool, err := b.getToolchain(ctx, l)
	if err != nil {
		return nil, err
	}
	sources := newSingleSource(l, "", "")
	outputPath, err := b.runStage(ctx, tool, sources, slices.Concat(tool.command, []string{"-dM", "-E"}, sources.units), "macros.h")
	if err != nil {
		return nil, err
	}
	definitions, err := os.ReadFile(outputPath)
	for definition := range strings.Lines(string(definitions)) {
		if fields := strings.Fields(definition); len(fields) > 1 {
			names = append(names, fields[1])
		}
	}
	return names, err
}

// BuildInstrumented builds a program that HasPreprocessor. Each stage is cached. The command is the path of the executable.
func (b *Builder) BuildInstrumented(ctx context.Context, p Program, instrumentation Instrumentation) (*sandbox.Runnable, error) {
	if p.Fault != "" {
		return nil, &CompileError{p.Fault}
	}
	sources, err := loadSources(p)
	if err != nil {
		return nil, err
	}
	tool, err := b.getToolchain(ctx, sources.language)
	if err != nil {
		return nil, err
	}
	tool.command = slices.DeleteFunc(slices.Clone(tool.command), isCodeGenerationFlag)
	assembly, err := b.compileToAssembly(ctx, tool, sources, instrumentation)
	if err != nil {
		return nil, err
	}
	runtimeObject, err := b.compileRuntime(ctx, tool, instrumentation)
	if err != nil {
		return nil, err
	}
	files := []File{{Name: "runtime.o", Data: runtimeObject}, {Name: "main.s", Data: instrumentation.RewriteAssembly(assembly, sources.units[0])}}
	driver, flags := splitDriver(tool.command) // a library must follow the objects that need it
	command := slices.Concat(driver, []string{files[0].Name, files[1].Name}, flags, instrumentation.LinkFlags, []string{"-lm"})
	executablePath, err := b.runStage(ctx, tool, sourceSet{files: files, units: []string{"main.s"}, displayName: sources.displayName}, command, "main.exe")
	if err != nil {
		return nil, err
	}
	directory := filepath.Dir(executablePath)
	readablePaths := append([]string{directory}, tool.homes...)
	return &sandbox.Runnable{Command: []string{executablePath}, ReadablePaths: readablePaths, NameReplacer: sources.newNameReplacer(directory)}, nil
}

// isCodeGenerationFlag reports whether flag could optimize or instrument the code, hide its debug information or slow its link.
func isCodeGenerationFlag(flag string) bool {
	hasPrefix := func(prefix string) bool { return strings.HasPrefix(flag, prefix) }
	return slices.ContainsFunc([]string{"-O", "-g", "-flto", "-fsanitize", "-fprofile", "-masm", "-D_GLIBCXX_DEBUG"}, hasPrefix) ||
		slices.Contains([]string{"-s", "-Wl,-s", "-pg", "--coverage", "-static", "-pie"}, flag)
}

// splitDriver splits command before its first option.
func splitDriver(command []string) (driver, flags []string) {
	if index := slices.IndexFunc(command, func(word string) bool { return strings.HasPrefix(word, "-") }); index >= 0 {
		return command[:index], command[index:]
	}
	return command, nil
}

func (b *Builder) compileToAssembly(ctx context.Context, tool toolchain, sources sourceSet, instrumentation Instrumentation) ([]byte, error) {
	sources.files = slices.Clone(sources.files)
	for i := range sources.files {
		sources.files[i].Data = instrumentation.RewriteSource(sources.files[i].Data)
	}
	tool.command, tool.precompilesOnReuse = slices.Concat(tool.command, instrumentation.CompileFlags), true
	tool.instrumentationFlagCount = len(instrumentation.CompileFlags)
	command := slices.Concat(tool.command, []string{"-S", "-x", map[*language]string{cLanguage: "c", cpp: "c++"}[sources.language]}, sources.getUnitArguments())
	outputPath, err := b.runStage(ctx, tool, sources, command, "main.s")
	if err != nil {
		return nil, err
	}
	return os.ReadFile(outputPath)
}

func (b *Builder) compileRuntime(ctx context.Context, tool toolchain, instrumentation Instrumentation) ([]byte, error) {
	driver, _ := splitDriver(tool.command)
	command := slices.Concat(driver, instrumentation.RuntimeFlags, []string{"-c", "-x", "c", instrumentation.RuntimeFiles[0].Name})
	outputPath, err := b.runStage(ctx, tool, sourceSet{files: instrumentation.RuntimeFiles}, command, "runtime.o")
	if compileError, is := errors.AsType[*CompileError](err); is { // it is not the fault of the user's source
		return nil, i18n.Errorf("cannot compile the recorder: %s", compileError.Message)
	}
	if err != nil {
		return nil, err
	}
	return os.ReadFile(outputPath)
}

// runStage runs command on sources unless its output is cached, and returns the path of that output.
func (b *Builder) runStage(ctx context.Context, tool toolchain, sources sourceSet, command []string, outputName string) (string, error) {
	runnable, err := b.executePlan(ctx, tool, sources, buildPlan{
		files: sources.files, compileCommand: slices.Concat(command, []string{"-o", path.Join(outputDirectory, outputName)}),
		getRunCommand: func(cacheEntry string) ([]string, error) { return []string{filepath.Join(cacheEntry, outputName)}, nil },
	})
	if err != nil {
		return "", err
	}
	return runnable.Command[0], nil
}
