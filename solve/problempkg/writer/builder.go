package writer

import (
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"hash/crc32"
	"maps"
	"path"
	"slices"
	"strings"
	"sync/atomic"

	"boardlab/model"
	"boardlab/model/i18n"
	"boardlab/model/picture"
	"boardlab/model/task"
	"boardlab/model/tomlfile"
	"boardlab/solve/judge"
	"boardlab/solve/problempkg/manifest"
	"boardlab/solve/sandbox"
	"boardlab/solve/statement"
)

// packageBuilder is a pack that is being made.
type packageBuilder struct {
	ExportOptions
	Package
	// puzzle has the terms, with the groups that have tests.
	puzzle *model.Document
	// limits are the problem's, with the defaults for those that it does not set.
	limits sandbox.Limits
	tests  []*test
	// groups starts with the samples, and ends with the tests that have none, if there are such.
	groups []*group
	// sameLayoutOrigin is the puzzle's origin, if that has the same layout.
	sameLayoutOrigin model.Origin
	// handledFiles holds the files of the origin that have been dealt with.
	handledFiles map[string]bool
	note         manifest.Note
	violations   []string
}

type test struct {
	*model.TestCase
	// group is that of its own subtask.
	group         *group
	input, answer packageFile
	// isOnlyPrinted is set for a sample that goes into the statement, and has no files.
	isOnlyPrinted bool
}

func newPackageBuilder(order ExportOptions) *packageBuilder {
	first := order.Tests[0]
	w := &packageBuilder{ExportOptions: order, limits: judge.GetLimits(first.Problem), handledFiles: map[string]bool{}}
	if first.Problem.Origin != nil && first.Problem.Origin.Layout == order.Layout.Name && !order.InputsOnly {
		w.sameLayoutOrigin = *first.Problem.Origin
	}
	w.puzzle = first.AsDocument().WithOutput(cmp.Or(first.Problem.Judge.Output, order.Form))
	w.groupTests()
	w.puzzle = w.puzzle.WithConfig(func(t *model.ProblemConfig) {
		if comparisons := listDistinct(w.tests, (*test).GetComparison); len(comparisons) == 1 {
			t.Judge.Comparison = comparisons[0] // a Kattis package may set it in each directory of tests
		}
		t.Subtasks = w.listPackedSubtasks()
	})
	w.note = manifest.Note{Title: first.Title, Terms: tomlfile.PackageHead(w.puzzle.Problem), Groups: map[string]string{}, Written: map[string]uint32{}}
	return w
}

// differs reports whether a test is of another problem than the first.
func (w *packageBuilder) differs(test *model.TestCase) bool {
	p := w.puzzle
	return !test.Problem.Kind.IsCompatible(p.Problem.Kind) || !test.Problem.Rules.Equal(p.Problem.Rules) ||
		!maps.Equal(test.Problem.Limits, p.Problem.Limits) ||
		model.GetConstraintSource(test.Problem.Constraints) != model.GetConstraintSource(p.Problem.Constraints) ||
		test.Problem.Judge.Comparison != w.Tests[0].Problem.Judge.Comparison || test.Problem.Judge.FileIO != p.Problem.Judge.FileIO
}

func (w *packageBuilder) getViolationError() error {
	if w.violations == nil || w.Force {
		return nil
	}
	return &UnsupportedError{w.violations}
}

// addViolation records a reason not to write the package, unless it is forced.
func (w *packageBuilder) addViolation(reason string) {
	if !slices.Contains(w.violations, reason) {
		w.violations = append(w.violations, reason)
	}
}

func (w *packageBuilder) addNote(note string) { w.Notes = append(w.Notes, picture.OneLine(note)) }

// solve gives each test its texts, in the form of output that its file asks for or else in the order's.
func (w *packageBuilder) solve(ctx context.Context) error {
	var total atomic.Int64
	var tests []*model.TestCase
	for _, t := range w.tests {
		tests = append(tests, t.WithOutput(cmp.Or(t.Problem.Judge.Output, w.Form)))
	}
	sums, err := task.ParallelMap(ctx, len(w.tests), func(ctx context.Context, i int) (sum [sha256.Size]byte, err error) {
		t := w.tests[i]
		if t.input.text, err = t.FormatInput(); err == nil && !w.InputsOnly {
			t.answer.text, err = tests[i].GetExpectedOutput(ctx)
		}
		if errors.Is(err, model.ErrNoProgram) {
			return sum, model.WithHints(err, model.InputsOnly)
		} else if err != nil {
			return sum, err
		}
		if err := model.CheckFileSize(total.Add(int64(len(t.input.text) + len(t.answer.text)))); err != nil {
			return sum, i18n.Errorf("its tests together are %w", err)
		}
		return sha256.Sum256(t.input.text), nil
	})
	if err != nil {
		return err
	}
	first := map[[sha256.Size]byte]int{}
	for i, sum := range sums {
		if earlier, seen := first[sum]; seen {
			w.addNote(i18n.T("test %d is the same as test %d", i+1, earlier+1))
		} else {
			first[sum] = i
		}
	}
	if w.InputsOnly {
		return nil
	}
	return model.CheckNotAllEmpty(tests, func(i int) []byte { return w.tests[i].answer.text })
}

// addTests adds the files of each test, and then the copies of shared tests.
func (w *packageBuilder) addTests(folder string) {
	addTest := func(t *test, inputName, answerName string) {
		w.members = append(w.members, packageFile{name: folder + inputName, text: t.input.text})
		if !w.InputsOnly {
			w.members = append(w.members, packageFile{name: folder + answerName, text: t.answer.text})
		}
	}
	for _, t := range w.tests {
		if !t.isOnlyPrinted {
			addTest(t, t.input.name, t.answer.name)
		}
	}
	for _, g := range w.groups {
		for _, m := range g.members {
			if m.isCopy() {
				addTest(m.test, m.inputName, m.answerName)
			}
		}
	}
}

// add adds a file that Boardlab could make again.
func (w *packageBuilder) add(name, text string) {
	if _, replaces := w.sameLayoutOrigin.File(name); !replaces || !slices.Contains([]string{".yaml", ".yml", ".xml"}, path.Ext(name)) { // a manifest keeps the old one's other keys
		w.note.Written[name] = crc32.ChecksumIEEE([]byte(text))
	}
	w.addCopy(name, text)
}

// addCopy adds a file that must be kept when the package is opened.
func (w *packageBuilder) addCopy(name, text string) {
	w.members, w.handledFiles[name] = append(w.members, packageFile{name, []byte(text), strings.HasPrefix(text, "#!")}), true
}

// addStatement notes which part of it can be made again.
func (w *packageBuilder) addStatement(name, own, added string) {
	w.note.Added = [2]uint32{uint32(len(added)), crc32.ChecksumIEEE([]byte(added))}
	w.add(name, own+added)
}

// addLast adds the manifest that ends in the note. One that names a program of the user's cannot be made again.
func (w *packageBuilder) addLast(name, text string, programs ...source) {
	w.add(name, text)
	if slices.ContainsFunc(programs, func(s source) bool { return s.name != "" && !s.ours }) {
		delete(w.note.Written, name)
	}
	if w.violations == nil {
		w.note.Manifest = crc32.ChecksumIEEE([]byte(text))
	}
	w.noteTests()
	w.members[len(w.members)-1].text = []byte(w.note.After(text))
}

// noteTests records the order of the tests and the names of their boards.
func (w *packageBuilder) noteTests() {
	w.note.Tests = nil
	copies := map[*test][]string{}
	for _, g := range w.groups {
		for _, m := range g.members {
			if m.isCopy() {
				copies[m.test] = append(copies[m.test], w.trimTestDirectory(m.inputName))
			}
		}
	}
	for _, t := range w.tests {
		config := t.GetConfig()
		noted := manifest.NotedTest{Input: w.trimTestDirectory(t.input.name), Subtask: t.GetSubtask(), Copies: copies[t],
			Score: config.Score, Seconds: config.RunLimits.Seconds, Megabytes: config.RunLimits.Megabytes, OtherSubtasks: config.OtherSubtasks}
		for _, board := range t.Boards {
			noted.BoardNames = append(noted.BoardNames, board.Name)
		}
		w.note.Tests = append(w.note.Tests, noted)
	}
}

// trimTestDirectory returns the path of a test's file from the directory of the tests.
func (w *packageBuilder) trimTestDirectory(name string) string {
	_, inner, isInDirectory := strings.Cut(name, "/")
	if isInDirectory {
		return inner
	}
	return name
}

// readOriginManifest returns the manifest that the package came with, if any, for its other keys.
func readOriginManifest[F manifest.File](w *packageBuilder, name string) F {
	text, _ := w.sameLayoutOrigin.File(name)
	f, _ := manifest.Read[F](text) // it was read when the package was opened
	return f
}

// hasOriginFile reports whether a package of the same layout came with the named file.
func (w *packageBuilder) hasOriginFile(name string) bool {
	_, found := w.sameLayoutOrigin.File(name)
	return found
}

// keeps reports whether the package came with files in a folder.
func (w *packageBuilder) keeps(folder string) bool {
	return slices.ContainsFunc(w.sameLayoutOrigin.Files, func(a model.Attachment) bool { return strings.HasPrefix(a.Name, folder+"/") })
}

// drop leaves out the files that the package came with, at a name or in a folder.
func (w *packageBuilder) drop(name string) {
	for _, a := range w.sameLayoutOrigin.Files {
		if strings.HasPrefix(a.Name+"/", name+"/") && !w.handledFiles[a.Name] {
			w.handledFiles[a.Name] = true
			w.addNote(i18n.T("%s, which came with the package, is replaced", a.Name))
		}
	}
}

// addOriginFiles adds the other files that the package came with.
func (w *packageBuilder) addOriginFiles() {
	taken := map[string]bool{}
	for _, m := range w.members {
		taken[strings.ToLower(m.name)] = true
	}
	for _, a := range w.sameLayoutOrigin.Files {
		if name := safePath(a.Name); !w.handledFiles[a.Name] && name != "" && !taken[strings.ToLower(name)] {
			w.members, w.handledFiles[a.Name], taken[strings.ToLower(name)] = append(w.members, packageFile{name, []byte(a.Data), a.Executable}), true, true
		}
	}
}

func (w *packageBuilder) noteLeftOut() {
	const mostListed = 40
	o := w.puzzle.Problem.Origin
	if o == nil {
		return
	}
	left := slices.DeleteFunc(slices.Clone(o.Files), func(a model.Attachment) bool { return w.handledFiles[a.Name] })
	for _, a := range left[:min(len(left), mostListed)] {
		w.addNote(i18n.T("%s, which came with the package, is left out", a.Name))
	}
	if len(left) > mostListed {
		w.addNote(i18n.T("and %d more", len(left)-mostListed))
	}
	for line := range strings.Lines(o.Lost) {
		w.addNote(strings.TrimSpace(line))
	}
}

func (w *packageBuilder) noteTestsOnly() {
	if !w.InputsOnly {
		w.addNote(i18n.T("this holds the tests only; the layouts hydro, luogu, kattis and polygon hold a whole problem"))
	}
	if p := w.puzzle; !w.InputsOnly && (p.Problem.Programs.Checker != "" || statement.PackagingOf(p).Checker != "" || p.Problem.Origin != nil && p.Problem.Origin.Checker != "") {
		w.addNote(i18n.T("these tests need a checker, without which a judge rejects right programs"))
	} else if !w.InputsOnly && p.Problem.Judge.Comparison != (model.Comparison{}) {
		w.addNote(i18n.T("these tests are not compared by lines; set the same comparison on the judge"))
	}
	if name := w.puzzle.Problem.Judge.FileIO; name != "" {
		w.addNote(i18n.T("programs use %s.in and %s.out; set the same file I/O on the judge", name, name))
	}
}
