package toolchain

import (
	"cmp"
	"context"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"boardlab/model"
	"boardlab/model/i18n"
	"boardlab/model/textfile"
)

// maxSolutionFiles bounds the walk of a solution's directory.
const maxSolutionFiles = 1000

// LoadSolution returns the program of a problem's solution, without a Name. origin holds the files of a solution that
// is in a package. The program has a Fault if its files cannot be read, and is never an executable.
func LoadSolution(solution model.KnownSolution, origin *model.Origin) Program {
	program, err := loadSolution(solution, origin)
	if err != nil {
		return Program{Fault: err.Error()}
	}
	return program
}

func loadSolution(solution model.KnownSolution, origin *model.Origin) (Program, error) {
	if solution.IsInPackage {
		return loadPackageSolution(solution.Path, cmp.Or(origin, &model.Origin{}))
	}
	info, err := os.Stat(solution.Path)
	if err != nil {
		return Program{}, textfile.WrapWithPath(solution.Path, err)
	}
	if info.IsDir() {
		files, err := readProgramDirectory(solution.Path)
		return Program{Files: files}, textfile.WrapWithPath(solution.Path, err)
	}
	source, err := ReadSource(solution.Path)
	return newSolutionProgram(solution.Path, source), err
}

func loadPackageSolution(name string, origin *model.Origin) (Program, error) {
	if data, found := origin.File(name); found {
		source, err := decodeSource(name, []byte(data))
		program := newSolutionProgram(name, source)
		program.origin = origin
		return program, err
	}
	var files []File
	for _, attachment := range origin.Files {
		if relativeName, isInside := strings.CutPrefix(attachment.Name, name+"/"); isInside {
			files = append(files, File{Name: relativeName, Data: []byte(attachment.Data), Executable: attachment.Executable})
		}
	}
	if files == nil {
		return Program{}, i18n.Errorf("the package has no file or directory %s", name)
	}
	return Program{Files: files}, nil
}

// newSolutionProgram returns the program of one source, in the language that a judge infers from its extension.
func newSolutionProgram(sourcePath, source string) Program {
	l := detectPackageLanguage(filepath.ToSlash(sourcePath))
	if l == nil {
		return Program{Files: []File{{Name: filepath.Base(sourcePath), Data: []byte(source)}}}
	}
	if l != languageOf(sourcePath) {
		sourcePath += l.endings[0]
	}
	return Program{Path: sourcePath, Source: cmp.Or(source, "\n")} // an empty Source would be read from Path
}

// readProgramDirectory reads the regular files under directory, except hidden ones.
func readProgramDirectory(directory string) (files []File, err error) {
	err = fs.WalkDir(os.DirFS(directory), ".", func(name string, entry fs.DirEntry, err error) error {
		filePath := filepath.Join(directory, name)
		switch {
		case err != nil || name == ".":
			return err
		case entry.IsDir() && (strings.HasPrefix(entry.Name(), ".") || isToolDirectory(filePath)):
			return fs.SkipDir
		case !entry.Type().IsRegular() || strings.HasPrefix(entry.Name(), "."):
			return nil
		case len(files) == maxSolutionFiles:
			return i18n.Errorf("the directory has more than %d files", maxSolutionFiles)
		}
		info, err := entry.Info()
		if err != nil {
			return err
		}
		if err := checkSourceFile(info); err != nil {
			return err
		}
		data, err := os.ReadFile(filePath)
		files = append(files, File{Name: name, Data: data, Executable: isExecutable(info)})
		return err
	})
	if err == nil && files == nil {
		return nil, i18n.Errorf("the directory is empty")
	}
	return files, err
}

// readPackageInclude reads a file that p includes from the package that p is in.
func (p Program) readPackageInclude(name string) (string, error) {
	data, found := p.origin.File(path.Join(path.Dir(p.Path), name))
	if !found || isAbsolute(name) {
		return "", fs.ErrNotExist
	}
	return decodeSource(name, []byte(data))
}

// ListFiles returns the files of a program from LoadSolution: its source followed by those that it includes, or the
// files of its directory with the sources first.
func (p Program) ListFiles() (files []File) {
	if p.Files != nil {
		isSource := func(f File) bool { return detectPackageLanguage(f.Name) != nil }
		return slices.Concat(slices.DeleteFunc(slices.Clone(p.Files), func(f File) bool { return !isSource(f) }), slices.DeleteFunc(slices.Clone(p.Files), isSource))
	}
	if p.Source == "" {
		return nil
	}
	files = []File{{Name: filepath.Base(p.Path), Data: []byte(p.Source)}}
	if !languageOf(p.Path).hasPreprocessor() {
		return files
	}
	for _, include := range collectIncludes(p.Source, p.readInclude) {
		if include.found {
			files = append(files, File{Name: include.name, Data: []byte(include.text)})
		}
	}
	return files
}

// CheckLanguage returns why the language of p, a program from LoadSolution, cannot be built on this system, or nil.
func (b *Builder) CheckLanguage(ctx context.Context, p Program) error {
	if p.Fault != "" || slices.ContainsFunc(p.Files, isScript) {
		return nil
	}
	files := p.ListFiles()
	l := detectPackageLanguage(files[0].Name)
	if l == nil {
		return i18n.Errorf("it has no source in %s", languageNames())
	}
	if p.Files != nil {
		selected, _, _ := selectLanguage(p.Files) // Build reports a tie between languages
		l = cmp.Or(selected, l)
	}
	if l == python && regexp.MustCompile(`^#!.*(python|pypy)2`).Match(files[0].Data) {
		return i18n.Errorf("it is in Python 2")
	}
	_, err := b.getToolchain(ctx, l)
	return err
}
