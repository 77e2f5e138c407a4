package toolchain

import (
	"bytes"
	"context"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"boardlab/model/i18n"
	"boardlab/solve/sandbox"
)

// loadProgramDirectory determines how to build files, following the section "Programs" of the Kattis package format.
func loadProgramDirectory(files []File) (sourceSet, error) {
	for _, f := range files {
		if _, err := filepath.Localize(f.Name); err != nil || f.Name == "." {
			return sourceSet{}, i18n.Errorf("the file name %q is not a relative path inside the program's directory", f.Name)
		}
	}
	files = slices.SortedFunc(slices.Values(files), func(a, b File) int { return strings.Compare(a.Name, b.Name) })
	if slices.ContainsFunc(files, isScript) {
		return sourceSet{files: files}, nil
	}
	l, units, err := selectLanguage(files)
	if err != nil {
		return sourceSet{}, err
	}
	for i, f := range files {
		if l.hasPreprocessor() || !slices.Contains(units, f.Name) {
			continue
		}
		source, err := decodeSource(f.Name, f.Data)
		if err != nil {
			return sourceSet{}, err
		}
		if len(files) == 1 || l == java && len(units) == 1 {
			return newSingleSource(l, source, f.Name), nil
		}
		files[i].Data = []byte(source)
	}
	if l == python {
		units, err = selectPythonEntryPoint(units)
	}
	if l == golang {
		units = preferMatching(units, func(name string) bool { return !strings.Contains(name, "/") && !strings.HasSuffix(name, "_test.go") })
	}
	return sourceSet{language: l, files: files, units: units}, err
}

func isScript(f File) bool { return f.Name == "build" || f.Name == "run" }

// IsProgramFile reports whether a program directory that has the named file has a source or a script to build.
func IsProgramFile(name string) bool {
	return isScript(File{Name: name}) || detectPackageLanguage(name) != nil
}

// detectPackageLanguage extends languageOf with the extensions of judges: .C of Kattis, and Hydro's language versions.
func detectPackageLanguage(name string) *language {
	extension := path.Ext(name)
	switch {
	case strings.HasPrefix(path.Base(name), "._"): // AppleDouble metadata
		return nil
	case regexp.MustCompile(`^\.(C|cc\d\d(o2)?)$`).MatchString(extension):
		return cpp
	case extension == ".py3" || extension == ".pypy3":
		return python
	}
	return languageOf(name)
}

// selectLanguage returns the language that has the most sources among files, and their names. C sources count as C++
// if there are both.
func selectLanguage(files []File) (selected *language, units []string, err error) {
	var names []string
	unitsByLanguage := map[*language][]string{}
	for _, f := range files {
		l := detectPackageLanguage(f.Name)
		names, unitsByLanguage[l] = append(names, f.Name), append(unitsByLanguage[l], f.Name)
	}
	if unitsByLanguage[cpp] != nil {
		unitsByLanguage[cpp] = append(unitsByLanguage[cpp], unitsByLanguage[cLanguage]...)
	}
	isAmbiguous := false
	for _, l := range languages {
		if count := len(unitsByLanguage[l]); count > len(units) {
			selected, units, isAmbiguous = l, unitsByLanguage[l], false
		} else if count == len(units) {
			isAmbiguous = true
		}
	}
	if selected == nil {
		return nil, nil, i18n.Errorf("the program has no build or run script and no source in %s; its files are: %s", languageNames(), formatNames(names))
	}
	if isAmbiguous {
		return nil, nil, i18n.Errorf("the program has sources in several languages and no build script: %s", formatNames(names))
	}
	return selected, units, nil
}

func selectPythonEntryPoint(names []string) ([]string, error) {
	for _, entryPoint := range []string{"main.py", "__main__.py"} {
		if slices.Contains(names, entryPoint) {
			return []string{entryPoint}, nil
		}
	}
	topLevelNames := slices.DeleteFunc(slices.Clone(names), func(name string) bool { return strings.Contains(name, "/") || name == "__init__.py" })
	if len(topLevelNames) == 1 {
		return topLevelNames, nil
	}
	if len(names) == 1 {
		return names, nil
	}
	return nil, i18n.Errorf("the program has several Python files, and none is main.py or __main__.py: %s", formatNames(names))
}

// buildScripted builds a program directory that has a build or run script. The scripts can use every installed toolchain.
func (b *Builder) buildScripted(ctx context.Context, sources sourceSet) (*sandbox.Runnable, error) {
	shell, err := exec.LookPath("/bin/sh")
	if err != nil {
		shell, err = exec.LookPath("sh")
	}
	if err != nil {
		return nil, i18n.Errorf("the program has a build or run script, which needs sh, and sh is not installed")
	}
	tool := toolchain{command: []string{shell}, homes: []string{shell}}
	var searchPath []string
	for _, l := range languages {
		if installed, err := b.getToolchain(ctx, l); err == nil {
			tool.homes, tool.stamp = append(tool.homes, installed.homes...), tool.stamp+installed.stamp
			searchPath = append(searchPath, filepath.Dir(installed.command[0]))
		}
	}
	// The system's directories go last, where they cannot shadow an interpreter that the user has selected.
	searchPath = slices.DeleteFunc(searchPath, func(directory string) bool { return directory == "/usr/bin" || directory == "/bin" })
	tool.environment = []string{
		"PATH=" + strings.Join(append(searchPath, os.Getenv("PATH")), string(filepath.ListSeparator)), "CCACHE_DISABLE=1", "HOME=.", "PYTHONUTF8=1",
	}
	plan := buildPlan{
		compileCommand: []string{shell, "-c", readResource("build.sh"), "sh", outputDirectory, testlibDirectory},
		runEnvironment: tool.environment,
	}
	for _, f := range sources.files {
		if isScript(f) {
			f.Executable = true
			if !bytes.ContainsRune(f.Data, 0) {
				f.Data = bytes.ReplaceAll(bytes.TrimPrefix(f.Data, []byte("\uFEFF")), []byte("\r\n"), []byte("\n"))
			}
		}
		if path.Dir(f.Name) != testlibDirectory {
			f.Name = path.Join(outputDirectory, f.Name)
		}
		plan.files = append(plan.files, f)
	}
	plan.getRunCommand = func(cacheEntry string) ([]string, error) {
		runPath := filepath.Join(cacheEntry, "run")
		if _, err := os.Stat(runPath); err != nil {
			_ = os.RemoveAll(cacheEntry) // a script that ignores errors also succeeds on a full disk
			return nil, &CompileError{i18n.T("the build script did not create the file run")}
		}
		return []string{shell, "-c", `exec "$0" "$@"`, filepath.ToSlash(runPath)}, nil
	}
	return b.executePlan(ctx, tool, sources, plan)
}
