// Package reader applies the manifests of a judge's problem package to its tests. Each judge has a file.
package reader

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"path"
	"slices"
	"strings"

	"boardlab/model"
	"boardlab/model/i18n"
	"boardlab/model/testdir"
	"boardlab/model/textfile"
	"boardlab/model/tomlfile"
	"boardlab/solve/problempkg/manifest"
)

// PackageReader is a judge's package that is being opened. Without a Layout it is only some tests.
type PackageReader struct {
	model.Origin
	tree fs.FS
	// root is its folder in the tree, and data that of its tests from there. Each is empty or ends in a slash.
	root, data string
	// part is set if the root is only that folder of a package.
	part string
	// manifestName is the manifest that may end in a note.
	manifestName     string
	Note             manifest.Note
	title, statement string
	statementEdited  bool
	judge            model.JudgeConfig
	// hasGeneratedChecker is set if Boardlab wrote the checker from the comparison or the kind, which the note has.
	hasGeneratedChecker bool
	// NotedProblem is the problem that Note.Terms describes, or nil.
	NotedProblem *model.Problem
	notedIndexes map[string]int
	// subtasks have the judge's names, also in Includes and Dependencies. Their Limits come from the note.
	subtasks []model.Subtask
	// solutions have paths from the package's root.
	solutions []model.KnownSolution
	// warnings name what the manifests list and the package lacks, a line each.
	warnings []string
	// omittedFiles has the paths in the tree of files that are neither tests nor kept.
	omittedFiles map[string]bool
	// fileNames lists the files that are not tests, and generatedNames those of them that are as Boardlab wrote them.
	fileNames, generatedNames []string
	// read reads the manifests into title, judge, subtasks, solutions and warnings. It gets the tests that were found by
	// their file names, and returns each test once for each subtask that it is in, with its Subtask and Config set.
	// Checkers and validators are read by manifest.ReadRules, since a saved puzzle derives them again.
	read func(*PackageReader, []*testdir.Test) ([]*testdir.Test, error)
}

// maxKeptBytes bounds the files that a puzzle keeps of a package.
const maxKeptBytes = 32 << 20

// Open looks for a manifest at the top, or in a folder that only wraps the rest.
func Open(tree fs.FS, kinds model.Kinds) (*PackageReader, error) {
	p := &PackageReader{tree: tree, omittedFiles: map[string]bool{}}
	for depth := 0; p.read == nil; depth++ {
		switch {
		case p.has("data") && (p.has(manifest.ProblemFile) || p.has(manifest.DOMjudgeFile)):
			p.Layout, p.data, p.manifestName, p.read = manifest.Kattis, "data/", manifest.ProblemFile, (*PackageReader).readKattis
		case p.has("testdata") && p.has(manifest.ProblemFile):
			p.Layout, p.data, p.manifestName, p.read = manifest.Hydro, manifest.HydroData, manifest.GetHydroConfigName(p.has), (*PackageReader).readHydro
		case p.has(manifest.HydroFile):
			p.Layout, p.part, p.manifestName, p.read = manifest.Hydro, manifest.HydroData, manifest.HydroFile, (*PackageReader).readHydro
		case p.has(manifest.PolygonFile) && (p.has("tests") || p.has("files")):
			p.Layout, p.data, p.manifestName, p.read = manifest.Polygon, "tests/", manifest.PolygonFile, (*PackageReader).readPolygon
		case p.hasHydroConfigAs(manifest.LuoguFile):
			p.Layout, p.part, p.manifestName, p.read = manifest.Hydro, manifest.HydroData, manifest.LuoguFile, (*PackageReader).readHydro
		case p.has(manifest.LuoguFile) || p.has(manifest.LuoguChecker):
			p.Layout, p.manifestName, p.read = manifest.Luogu, manifest.LuoguFile, (*PackageReader).readLuogu
		default:
			entries, _ := fs.ReadDir(tree, path.Clean(p.root)) // it has been listed already
			entries = slices.DeleteFunc(entries, func(e fs.DirEntry) bool { return isArchiverFile(e.Name()) })
			if len(entries) != 1 || !entries[0].IsDir() || depth == 2 {
				return p, nil
			}
			p.root += entries[0].Name() + "/"
		}
	}
	text, err := p.readText(p.manifestName)
	if err != nil {
		return nil, err
	}
	_, p.Note, err = manifest.CutNote(text)
	if err != nil {
		return nil, textfile.WrapWithPath(p.root+p.manifestName, err)
	}
	p.NotedProblem = tomlfile.DecodeProblem(p.Note.Terms, kinds)
	return p, nil
}

func isArchiverFile(name string) bool {
	return strings.HasPrefix(name, ".") || strings.EqualFold(name, "__macosx")
}

func (p *PackageReader) has(name string) bool {
	_, err := fs.Stat(p.tree, p.root+name)
	return err == nil
}

func (p *PackageReader) getFile(name string) (testdir.File, error) {
	info, err := fs.Stat(p.tree, p.root+name)
	if err != nil {
		return testdir.File{}, textfile.WrapWithPath(p.root+name, err)
	} else if !info.Mode().IsRegular() {
		return testdir.File{}, textfile.WrapWithPath(p.root+name, i18n.Errorf("it is not a regular file"))
	}
	return testdir.File{Tree: p.tree, Name: p.root + name, Size: uint64(info.Size())}, nil
}

// readText is empty for a file that is not there.
func (p *PackageReader) readText(name string) (string, error) {
	m, err := p.getFile(name)
	if errors.Is(err, fs.ErrNotExist) {
		return "", nil
	} else if err != nil {
		return "", err
	}
	text, err := m.ReadText()
	if err != nil {
		return "", err
	}
	return strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(string(text)), textfile.WrapWithPath(m.Name, textfile.CheckUTF8(text))
}

func readManifest[F manifest.File](p *PackageReader, name string) (f F, err error) {
	text, err := p.readText(name)
	if err == nil {
		f, err = manifest.Read[F](text)
		err = textfile.WrapWithPath(p.root+name, err)
	}
	return f, err
}

// readStatement takes the first file that fits one of some patterns.
func (p *PackageReader) readStatement(patterns ...string) (err error) {
	inner, _ := fs.Sub(p.tree, path.Clean(p.root))
	for _, pattern := range patterns {
		if names, _ := fs.Glob(inner, pattern); names != nil {
			p.Statement = names[0]
			p.statement, err = p.readText(names[0])
			p.statementEdited = !p.isGenerated(names[0], p.statement)
			p.statement = p.Note.WithoutAdded(p.statement)
			break
		}
	}
	return err
}

// warnOfAbsentFile records that manifestName lists the file name, which the package does not contain.
func (p *PackageReader) warnOfAbsentFile(manifestName, name string) {
	p.warnings = append(p.warnings, i18n.T("%s is listed in %s, but is not in the package", p.root+name, p.root+manifestName))
}

// FindTests returns the tests among members, each with a unique Name. leftOut names the files that are not read.
func (p *PackageReader) FindTests(members []testdir.File) (tests []*testdir.Test, leftOut []string, err error) {
	if p.Layout == "" {
		tests, leftOut = testdir.FindTests(members)
		testdir.NameTests(tests)
		return tests, leftOut, nil
	}
	tests, leftOut = testdir.FindTests(slices.DeleteFunc(members, func(m testdir.File) bool { return !strings.HasPrefix(m.Name, p.root+p.data) }))
	tests, err = p.read(p, tests)
	if err != nil {
		return nil, nil, err
	}
	if err := p.keepFiles(tests); err != nil {
		return nil, nil, err
	}
	p.readRules()
	p.solutions = slices.DeleteFunc(p.solutions, func(s model.KnownSolution) bool { return s.IsInPackage && !p.keepsFilesOf(s.Path) })
	p.restoreTestOrder(tests)
	testdir.NameTests(tests)
	tests, err = p.mergeSharedTests(tests)
	return tests, slices.Concat(p.warnings, leftOut), err
}

// ApplyManifests gives the tests' puzzle all else that the package says. The judge's own files count for more than the note.
func (p *PackageReader) ApplyManifests(puzzle *model.Document, tests []*testdir.Test, testBoards [][]*model.Board) (*model.Document, error) {
	if p.Layout == "" {
		return puzzle, nil
	}
	p.inferFileNames(tests)
	puzzle = puzzle.WithConfig(func(t *model.ProblemConfig) {
		t.Origin, t.Solutions, t.Judge.FileIO = &p.Origin, p.solutions, p.Rules.FileIO
		if p.Checker == "" && !p.hasGeneratedChecker {
			t.Judge.Comparison = p.Rules.Comparison
		}
		if model.CheckSeconds(p.judge.Seconds) == nil {
			t.Judge.Seconds = p.judge.Seconds
		}
		if p.judge.Megabytes > 0 {
			t.Judge.Megabytes = min(p.judge.Megabytes, model.MaxMegabytes)
		}
		if p.statementEdited {
			t.Statement = model.Statement{Text: p.statement}
		}
		if p.Layout == manifest.Kattis || p.subtasks != nil || p.has(p.manifestName) { // otherwise directories are the groups
			p.assignSubtasks(t, tests, testBoards)
		}
	})
	for i, test := range tests {
		p.restoreBoardNames(test, testBoards[i])
	}
	puzzle.Title = cmp.Or(p.title, p.Note.Title)
	for _, output := range puzzle.Problem.Kind.Outputs {
		if p.Checker == "" || puzzle.Problem.Judge.Output != "" || tests[0].Answers == nil {
			break
		}
		test := puzzle.Tests()[0].WithOutput(output.Name)
		answer, _ := tests[0].Answers[0].ReadText() // it has been read already
		if expected, err := test.Answer(context.Background()); err == nil && test.JudgeWithoutProgram(answer, expected).IsAccepted {
			puzzle = puzzle.WithOutput(output.Name) // the checker expects answers in this form
		}
	}
	return puzzle, nil
}

// readRules reads how the package judges an output and validates an input. It follows keepFiles.
func (p *PackageReader) readRules() {
	files := manifest.Files{Names: p.fileNames, Read: func(name string) (string, error) { return p.readText(strings.TrimPrefix(name, p.part)) }}
	p.Rules, p.Checker = manifest.ReadRules(p.Layout, files)
	p.Rules.Validators = slices.DeleteFunc(p.Rules.Validators, func(v model.PackageValidator) bool { return !p.keepsFilesOf(v.Path) })
	if p.Checker != "" && (manifest.Files{Names: p.generatedNames}).Has(p.Checker) && !p.keepsFilesOf(p.Checker) {
		p.Checker, p.hasGeneratedChecker = "", true
	}
}

func (p *PackageReader) keepsFilesOf(name string) bool {
	return slices.ContainsFunc(p.Files, func(a model.Attachment) bool { return strings.HasPrefix(a.Name+"/", name+"/") })
}

// assignSubtasks replaces the subtasks of config with the package's, and puts each test's boards in theirs.
func (p *PackageReader) assignSubtasks(config *model.ProblemConfig, tests []*testdir.Test, testBoards [][]*model.Board) {
	known, names := *config, map[string]string{model.SampleSubtask: model.SampleSubtask}
	config.Subtasks = nil
	for _, subtask := range p.subtasks {
		if subtask.Name == model.SampleSubtask && known.FindSubtask(subtask.Name) >= 0 { // it has constraints or limits
			config.Subtasks = append(config.Subtasks, subtask)
		}
		names[subtask.Name] = config.AddSubtask(p.getSubtaskName(subtask.Name))
	}
	rename := func(judgeNames []string) (renamed []string) {
		for _, judgeName := range judgeNames {
			if name := names[judgeName]; name != "" {
				renamed = append(renamed, name)
			}
		}
		return renamed
	}
	for _, subtask := range p.subtasks {
		index := config.FindSubtask(names[subtask.Name])
		if index < 0 {
			continue
		}
		noted, _ := p.findNotedSubtask(subtask.Name)
		subtask.Name, subtask.Limits, subtask.Comments = names[subtask.Name], noted.Limits, noted.Comments
		subtask.Constraints = noted.Constraints
		subtask.Score = min(max(subtask.Score, 0), model.MaxScore)
		subtask.Includes, subtask.Dependencies = rename(subtask.Includes), rename(subtask.Dependencies)
		config.Subtasks[index] = subtask
	}
	if p.NotedProblem != nil { // a judge may have sorted them by name
		slices.SortStableFunc(config.Subtasks, func(a, b model.Subtask) int { return known.FindSubtask(a.Name) - known.FindSubtask(b.Name) })
	}
	for i, boards := range testBoards {
		for _, board := range boards {
			board.Subtask = names[tests[i].Subtask]
		}
		testConfig := tests[i].Config
		testConfig.OtherSubtasks = rename(testConfig.OtherSubtasks)
		boards[0].SetTestConfig(testConfig)
	}
}

// inferFileNames finds how the files are named after their tests, if that is the same for all.
func (p *PackageReader) inferFileNames(tests []*testdir.Test) {
	seen := map[string]bool{}
	for _, test := range tests {
		if test.Input.Inline != nil || test.Answers == nil || seen[test.Input.Name] {
			continue
		}
		seen[test.Input.Name] = true
		pattern := func(m testdir.File) string {
			return strings.Replace(path.Base(m.Name), path.Base(test.Name), "*", 1)
		}
		input, answer := pattern(test.Input), pattern(test.Answers[0])
		if p.Input != "" && (input != p.Input || answer != p.Answer) || strings.Count(input, "*") != 1 || strings.Count(answer, "*") != 1 {
			p.Input, p.Answer = "", ""
			return
		}
		p.Input, p.Answer = input, answer
	}
}

// keepFiles keeps all that is neither a test nor Boardlab's own work.
func (p *PackageReader) keepFiles(tests []*testdir.Test) error {
	isTest, room := map[string]bool{}, int64(maxKeptBytes)
	for _, test := range tests {
		for _, m := range append([]testdir.File{test.Input}, test.Answers...) {
			isTest[m.Name] = true
		}
	}
	seen := 0
	err := fs.WalkDir(p.tree, path.Clean(p.root), func(name string, entry fs.DirEntry, err error) error {
		switch seen++; {
		case err != nil:
			return textfile.WrapWithPath(name, err)
		case seen > testdir.MaxFileCount:
			return testdir.NewFileCountError()
		case name != "." && isArchiverFile(entry.Name()) && entry.IsDir():
			return fs.SkipDir
		case entry.IsDir() || isArchiverFile(entry.Name()) || isTest[name] || p.omittedFiles[name]:
			return nil
		}
		p.fileNames = append(p.fileNames, p.part+strings.TrimPrefix(name, p.root))
		if entry.Type()&fs.ModeSymlink != 0 {
			p.fileNames = p.fileNames[:len(p.fileNames)-1]
			p.Lost += testdir.DescribeBrokenLink(p.tree, name) + "\n"
			return nil
		}
		info, err := entry.Info()
		if err != nil || !info.Mode().IsRegular() || info.Size() < 0 || info.Size() > room {
			p.Lost += i18n.T("%s was left out: it is not a regular file, or is past the limit of %d MB for a package's other files", name, maxKeptBytes>>20) + "\n"
			return nil
		}
		data, err := testdir.File{Tree: p.tree, Name: name}.ReadBytes()
		kept := model.Attachment{Name: p.part + strings.TrimPrefix(name, p.root), Data: string(data), Executable: info.Mode()&0o100 != 0 && strings.HasPrefix(string(data), "#!")}
		if name == p.root+p.manifestName {
			text, _ := p.readText(p.manifestName) // it has been read already
			kept.Data, _, _ = manifest.CutNote(text)
		}
		if !p.isGenerated(kept.Name, kept.Data) || p.statementEdited && strings.Contains(p.statement, path.Base(name)) {
			p.Files, room = append(p.Files, kept), room-info.Size()
		} else {
			p.generatedNames = append(p.generatedNames, kept.Name)
		}
		return err
	})
	return err
}
