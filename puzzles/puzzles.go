// Package puzzles holds the bundled examples and lessons.
package puzzles

import (
	"bytes"
	"cmp"
	"context"
	"embed"
	"os"
	"path/filepath"
	"strings"

	"boardlab/model"
	"boardlab/model/atomicfile"
	"boardlab/model/i18n"
	"boardlab/model/textfile"
	"boardlab/model/tomlfile"
	"boardlab/solve"
	"boardlab/solve/load"
)

//go:embed *.toml solutions
var files embed.FS

// Welcome is the file that is open at a first start.
const Welcome = "pairs.toml"

// chineseSuffix ends the name of a lesson's solution with Chinese comments, so that each language has its own copy.
const chineseSuffix = ".zh.cpp"

// Open returns the puzzle in one of the files that the kinds list, with its names and notes in the current language.
func Open(name string) *model.Document {
	data, _ := files.ReadFile(name)
	opened, err := load.Decode(context.Background(), "", data, solve.Kinds)
	if err != nil {
		panic(err) // the files are embedded, and a test opens each
	}
	translate(opened.Document)
	if name, isLesson := strings.CutSuffix(opened.Problem.Programs.Solution, ".cpp"); isLesson && i18n.Current() == i18n.Chinese {
		opened.Document = opened.WithConfig(func(config *model.ProblemConfig) { config.Programs.Solution = name + chineseSuffix })
	}
	return tomlfile.WithAbsolutePrograms(opened.Document, ownFolder())
}

// ownFolder is where the examples' solutions are put, for the user to run and to change.
func ownFolder() string {
	settings, _ := tomlfile.SettingsPath() // without a home, it is here
	folder, _ := filepath.Abs(filepath.Dir(settings))
	return folder
}

// Unpack writes an example's solution, if a path is that of one and it is not there.
func Unpack(path string) error {
	name, isChinese := strings.CutSuffix(filepath.Base(path), chineseSuffix)
	if isChinese {
		name += ".cpp"
	}
	source, err := files.ReadFile("solutions/" + name)
	if err != nil || filepath.Dir(path) != filepath.Join(ownFolder(), "solutions") || textfile.GetStamp(path) != (textfile.Stamp{}) {
		return nil
	}
	if isChinese {
		source = []byte(model.TranslateComments(string(source), i18n.Chinese))
	}
	return cmp.Or(os.MkdirAll(filepath.Dir(path), 0o700), atomicfile.WriteBytes(path, source))
}

// Translate puts a file that has just been opened into the current language, if it is a copy of one of these.
func Translate(opened load.Opened) {
	const longest = 100_000
	if len(opened.Source) > longest {
		return
	}
	source := bytes.ReplaceAll(opened.Source, []byte("\r\n"), []byte("\n"))
	for _, example := range opened.Problem.Kind.Examples {
		if data, _ := files.ReadFile(example.File); bytes.Equal(data, source) {
			translate(opened.Document)
		}
	}
}

func translate(p *model.Document) {
	p.Title = i18n.Lookup(p.Title)
	p.Problem = p.Problem.Reconfigure(func(config *model.ProblemConfig) { config.Statement.Text = i18n.Lookup(config.Statement.Text) })
	for _, b := range p.Boards {
		for _, text := range []*string{&b.Name, &b.Notes, &b.Lesson.Before, &b.Lesson.After, &b.Lesson.Speaker} {
			*text = i18n.Lookup(*text)
		}
		bookmarks, _ := model.ParseBookmarks([]byte(b.Lesson.Bookmarks)) // decoding has checked them
		for i := range bookmarks {
			bookmarks[i].Caption = i18n.Lookup(bookmarks[i].Caption)
		}
		b.Lesson.Bookmarks = model.FormatBookmarks(bookmarks)
	}
}
