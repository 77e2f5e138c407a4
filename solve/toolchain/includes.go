package toolchain

import (
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"

	"boardlab/model/i18n"
	"boardlab/model/textfile"
)

const (
	maxSourceBytes = 8 << 20
	// maxIncludeCount ends the traversal of a symlink cycle, in which every include has a new path.
	maxIncludeCount = 1000
)

// ReadSource returns the text of a source. It is UTF-8 only if the language needs that; textfile.ToUTF8 makes it fit to show.
func ReadSource(path string) (string, error) {
	info, err := os.Stat(path)
	if err != nil {
		return "", textfile.WrapWithPath(path, err)
	}
	if err := checkSourceFile(info); err != nil {
		return "", err
	}
	data, err := textfile.ReadFile(path)
	if err != nil {
		return "", err
	}
	return decodeSource(path, data)
}

func checkSourceFile(info fs.FileInfo) error {
	if !info.Mode().IsRegular() {
		return i18n.Errorf("%s is not a regular file", info.Name())
	}
	if info.Size() > maxSourceBytes {
		return i18n.Errorf("%s is larger than the limit of %d MB", info.Name(), maxSourceBytes>>20)
	}
	return nil
}

// decodeSource keeps the bytes of a C or C++ source, or of a Python source that declares its encoding, since they are those of its
// string literals. It converts any other, which its language would reject if it were saved as GBK.
func decodeSource(name string, data []byte) (string, error) {
	text, err := textfile.DecodeText(data)
	if l := detectPackageLanguage(filepath.ToSlash(name)); l == nil || l.hasPreprocessor() || l == python && encodingPattern().Match(text) {
		return string(text), err
	}
	return textfile.ToUTF8(string(text)), err
}

var encodingPattern = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?i)\A(?:.*\n)?[ \t]*#.*?coding[:=][ \t]*(?:gb|cp936|latin|iso|big5)`)
})

func isHeader(name string) bool {
	return slices.Contains([]string{".h", ".hh", ".hpp", ".hxx", ".h++", ".inc", ".inl", ".ipp", ".tcc", ".tpp"}, strings.ToLower(filepath.Ext(name)))
}

var includePattern = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`#[ \t]*include[ \t]*(?:"([^"\r\n]+)"|<([^>\r\n]+)>)`)
})

// parseIncludes returns the names in the #include directives of source, including those that the preprocessor skips.
func parseIncludes(source string) (quoted, angled []string) {
	for _, match := range includePattern().FindAllStringSubmatch(source, -1) {
		if match[1] != "" {
			quoted = append(quoted, filepath.ToSlash(match[1]))
		} else {
			angled = append(angled, filepath.ToSlash(match[2]))
		}
	}
	return quoted, angled
}

// includedFile is a file that a source includes in quotes, directly or transitively.
type includedFile struct {
	// name is a clean, slash-separated path: absolute, or relative to the directory of the source.
	name, text string
	found      bool
}

// collectIncludes follows the quoted includes of source. readFile receives slash-separated paths that are not
// cleaned, because ".." after a symlink refers to the parent of its target.
func collectIncludes(source string, readFile func(name string) (string, error)) (includes []includedFile) {
	visited := map[string]bool{}
	var visit func(text, directory string)
	visit = func(text, directory string) {
		quoted, _ := parseIncludes(text)
		for _, name := range quoted {
			if !isAbsolute(name) {
				name = directory + name
			}
			cleanName := path.Clean(name)
			if visited[cleanName] || len(includes) == maxIncludeCount {
				continue
			}
			visited[cleanName] = true
			header, err := readFile(name)
			includes = append(includes, includedFile{cleanName, header, err == nil})
			headerDirectory, _ := path.Split(name)
			visit(header, headerDirectory)
		}
	}
	visit(source, "")
	return includes
}

func isAbsolute(name string) bool { return path.IsAbs(name) || filepath.IsAbs(name) }

// readInclude reads a file that p includes, if p has access to it.
func (p Program) readInclude(name string) (string, error) {
	directory := filepath.Dir(p.Path)
	switch {
	case p.origin != nil:
		return p.readPackageInclude(name)
	case (p.Trusted || p.JudgeTool) && isAbsolute(name):
		return ReadSource(name)
	case p.Trusted || p.JudgeTool:
		return ReadSource(directory + string(filepath.Separator) + filepath.FromSlash(name))
	case isAbsolute(name):
		return "", fs.ErrPermission
	case p.submissionDirectory != "":
		subdirectory, err := filepath.Rel(p.submissionDirectory, directory)
		if err != nil {
			return "", err
		}
		return readSourceInRoot(p.submissionDirectory, filepath.Join(subdirectory, name))
	case path.Clean(name) == filepath.Base(p.Path):
		return ReadSource(p.Path)
	case isSharedHeader(directory, path.Clean(name)):
		return readSourceInRoot(directory, filepath.Clean(name))
	}
	return "", fs.ErrPermission
}

// listIncludedPaths returns the existing files that the submission p includes, other than its own source.
func (p Program) listIncludedPaths() (paths []string) {
	if !languageOf(p.Path).hasPreprocessor() {
		return nil
	}
	source, _ := ReadSource(p.Path) // an unreadable source includes nothing
	for _, include := range collectIncludes(source, p.readInclude) {
		if includedPath := filepath.Join(filepath.Dir(p.Path), include.name); include.found && includedPath != p.Path {
			paths = append(paths, includedPath)
		}
	}
	return paths
}

// readSourceInRoot fails if name, or a symlink in it, leads outside rootDirectory.
func readSourceInRoot(rootDirectory, name string) (string, error) {
	root, err := os.OpenRoot(rootDirectory)
	if err != nil {
		return "", err
	}
	defer root.Close()
	info, err := root.Stat(name)
	if err != nil {
		return "", err
	}
	if err := checkSourceFile(info); err != nil {
		return "", err
	}
	data, err := root.ReadFile(name)
	if err != nil {
		return "", err
	}
	return decodeSource(name, data)
}

// isSharedHeader reports whether any source in classDirectory may include name: it is a header, its path contains no
// symlink, and it is not inside a subdirectory that has a source, which would be another submission.
func isSharedHeader(classDirectory, name string) bool {
	if !isHeader(name) || !filepath.IsLocal(name) {
		return false
	}
	for prefix := name; prefix != "."; prefix = path.Dir(prefix) {
		info, err := os.Lstat(filepath.Join(classDirectory, prefix))
		if err != nil || !info.IsDir() && !info.Mode().IsRegular() {
			return false
		}
	}
	subdirectory, _, isNested := strings.Cut(name, "/")
	return !isNested || !containsSource(filepath.Join(classDirectory, subdirectory))
}

func containsSource(directory string) (found bool) {
	_ = filepath.WalkDir(directory, func(_ string, entry fs.DirEntry, err error) error { // unreadable entries are not sources
		if err == nil && !entry.IsDir() && IsSource(entry.Name()) {
			found = true
			return fs.SkipAll
		}
		return nil
	})
	return found
}

// HeadersOf returns the headers in directory and its subdirectories that source includes, by slash-separated path.
func HeadersOf(source, directory string) map[string][]byte {
	headers := map[string][]byte{}
	for _, include := range collectIncludes(source, func(name string) (string, error) {
		if !isHeader(name) || !filepath.IsLocal(name) {
			return "", fs.ErrPermission
		}
		return ReadSource(filepath.Join(directory, name))
	}) {
		if include.found {
			headers[include.name] = []byte(include.text)
		}
	}
	return headers
}

// SourceDependencies returns sourcePath and every local file that it includes, transitively, whether or not that file
// exists. If testlib.h is included, every location that is searched for it is listed.
func SourceDependencies(sourcePath string) []string {
	paths := []string{sourcePath}
	if !languageOf(sourcePath).hasPreprocessor() {
		return paths
	}
	source, err := ReadSource(sourcePath)
	if err != nil {
		return paths
	}
	directory, usesTestlib := filepath.Dir(sourcePath), includesTestlib(source)
	for _, include := range collectIncludes(source, Program{Path: sourcePath, Trusted: true}.readInclude) {
		usesTestlib = usesTestlib || includesTestlib(include.text)
		if isAbsolute(include.name) {
			paths = append(paths, filepath.FromSlash(include.name))
		} else {
			paths = append(paths, filepath.Join(directory, include.name))
		}
	}
	if usesTestlib {
		paths = append(paths, filepath.Join(directory, testlibHeader))
		if userPath, err := getUserTestlibPath(); err == nil {
			paths = append(paths, userPath)
		}
	}
	slices.Sort(paths[1:])
	return slices.Compact(paths)
}
