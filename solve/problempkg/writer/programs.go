package writer

import (
	"cmp"
	_ "embed"
	"fmt"
	"hash/fnv"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"boardlab/model"
	"boardlab/model/constraint"
	"boardlab/model/i18n"
	"boardlab/model/textfile"
	"boardlab/solve/problempkg/manifest"
	"boardlab/solve/statement"
	"boardlab/solve/toolchain"
)

//go:embed validator.cpp.tmpl
var validatorFrame string

// source is a program. It is none if it has no name.
type source struct {
	name, text string
	// headers are those that it includes from beside it.
	headers map[string][]byte
	// unpackable is a local file that it includes, and that is not among the headers.
	unpackable string
	// ours says that Boardlab made it.
	ours bool
}

func (s source) ending() string { return strings.ToLower(path.Ext(s.name)) }

func (s source) stem() string { return strings.TrimSuffix(s.name, s.ending()) }

func (s source) isCpp() bool {
	return slices.Contains([]string{".cpp", ".cc", ".cxx", ".c++"}, s.ending())
}

// plainStem has no dot, which a judge would take for the start of the ending.
func plainStem(name string) string { return plainName(strings.ReplaceAll(name, ".", "_")) }

// getSourceName returns a file name that every judge takes for the source named fileName.
func getSourceName(fileName string) string {
	extension := path.Ext(fileName)
	return cmp.Or(plainStem(strings.TrimSuffix(fileName, extension)), "program") + strings.ToLower(extension)
}

// readSource takes nothing but sources, since a file from elsewhere may name any path.
func readSource(at string) (source, error) {
	if at == "" {
		return source{}, nil
	} else if !toolchain.IsSource(at) {
		return source{}, textfile.WrapWithPath(at, i18n.Errorf("a package needs the source, and this is not one"))
	}
	text, err := toolchain.ReadSource(at)
	s := source{name: getSourceName(filepath.Base(at)), text: text, headers: toolchain.HeadersOf(text, filepath.Dir(at))}
	for _, dependency := range toolchain.SourceDependencies(at)[1:] {
		relative, _ := filepath.Rel(filepath.Dir(at), dependency)
		if s.headers[filepath.ToSlash(relative)] == nil && filepath.Base(dependency) != testlibHeader && textfile.GetStamp(dependency).Size > 0 {
			s.unpackable = cmp.Or(relative, dependency)
		}
	}
	return s, err
}

// addSource adds a program under a name, and its headers beside it.
func (w *packageBuilder) addSource(name string, s source) {
	if s.unpackable != "" {
		w.violations = append(w.violations, i18n.T("%s includes %s, which cannot be packed with it; make that a header in the source's own directory", s.name, s.unpackable))
	}
	if s.ours {
		w.add(name, s.text)
	} else {
		w.addCopy(name, s.text)
	}
	for _, header := range slices.Sorted(maps.Keys(s.headers)) {
		if at := path.Join(path.Dir(name), header); !w.handledFiles[at] {
			w.addCopy(at, string(s.headers[header]))
		}
	}
}

// selectValidator returns, as one file, the first that applies: the user's validator; none if the package keeps its own;
// the one from another judge's package, if that exits as testlib's do; Boardlab's.
func (w *packageBuilder) selectValidator() (source, error) {
	problem := w.puzzle.Problem
	validator, err := readSource(problem.Programs.Validator)
	if err != nil {
		return source{}, err
	}
	if validator.name == "" && problem.Origin != nil && len(problem.Origin.Rules.Validators) > 0 {
		first := problem.Origin.Rules.Validators[0]
		program := w.readOriginProgram(first.Path)
		if program.name != "" && w.sameLayoutOrigin.Layout != "" {
			return source{}, nil
		}
		if program.name != "" && program.files == nil && first.Protocol == model.TestlibProtocol {
			w.markHandled(first.Path)
			validator = program.source
		}
	}
	if validator.name == "" {
		return w.validator(0, 1), nil
	}
	validator.text, validator.headers = inlineHeaders(validator.text, maps.Clone(validator.headers)), nil
	return validator, nil
}

// validator exits as a judge wants for a valid input, and for one that is not.
func (w *packageBuilder) validator(valid, invalid int) source {
	body, warning := statement.PackagingOf(w.puzzle).BuildValidator(slices.DeleteFunc(slices.Clone(w.Tests), (*model.TestCase).IsRaw))
	if warning != "" {
		w.addNote(warning)
	}
	if body == "" {
		return source{}
	}
	tables := []string{limitsTable(w.puzzle.Problem.GetAllowedRanges())}
	sets := []model.ConstraintSet{w.puzzle.Problem.Constraints}
	var groupNames []string // Polygon passes a group's name, and not its number
	for _, g := range w.groups {
		tables, sets = append(tables, limitsTable(g.Limits)), append(sets, g.Constraints)
		if w.Layout.Name == manifest.Polygon {
			groupNames = append(groupNames, model.CString(g.folder))
		}
	}
	return source{name: "validator.cpp", ours: true, text: model.ExecuteTemplate(validatorFrame, struct {
		Groups, GroupNames, RawHashes []string
		Body, Constraints             string
		Valid, Invalid, Most          int
	}{tables, groupNames, w.listRawHashes(), body, constraint.FormatValidator(sets), valid, invalid, model.MaxValue})}
}

// listRawHashes returns the FNV-1a hash of each raw test as a C++ literal, by which the validator lets it pass.
func (w *packageBuilder) listRawHashes() (literals []string) {
	for _, t := range w.tests {
		if t.IsRaw() {
			hash := fnv.New64a()
			hash.Write(t.input.text)
			literals = append(literals, fmt.Sprintf("%#xULL", hash.Sum64()))
		}
	}
	if literals != nil {
		w.addNote(i18n.T("Boardlab's validator lets %d raw {test|tests} pass unchecked", len(literals)))
	}
	return literals
}

func limitsTable(limits model.Limits) string {
	var entries []string
	for _, key := range slices.Sorted(maps.Keys(limits)) {
		entries = append(entries, fmt.Sprintf("{%s, {%d, %d}}", model.CString(key), limits[key].Min, limits[key].Max))
	}
	return "{" + strings.Join(entries, ", ") + "}"
}
