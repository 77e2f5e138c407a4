package puzzles

import (
	"bytes"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"boardlab/model"
	"boardlab/model/i18n"
	test "boardlab/model/modeltest"
)

// unpackLesson opens a lesson in language and returns it with the source that the user gets.
func unpackLesson(t *testing.T, name string, language i18n.Language) (*model.Document, string) {
	i18n.Use(language)
	defer i18n.Use(i18n.English)
	lesson := Open(name)
	test.Equal(t, "unpacking", Unpack(lesson.Problem.Programs.Solution), nil)
	return lesson, string(test.Must(os.ReadFile(lesson.Problem.Programs.Solution))(t))
}

func TestEachLessonsSolutionGivesItsStoredAnswers(t *testing.T) {
	t.Setenv("XDG_CONFIG_HOME", t.TempDir())
	sourcePaths := test.Must(fs.Glob(files, "solutions/*.cpp"))(t)
	test.Equal(t, "there are lessons", len(sourcePaths) >= 6, true)
	for _, sourcePath := range sourcePaths {
		name := strings.TrimSuffix(filepath.Base(sourcePath), ".cpp") + "-lesson.toml"
		english, englishSource := unpackLesson(t, name, i18n.English)
		lesson, source := unpackLesson(t, name, i18n.Chinese)
		test.Equal(t, name+": each language has its own source", lesson.Problem.Programs.Solution != english.Problem.Programs.Solution, true)
		test.Equal(t, name+": the Chinese source", source, model.TranslateComments(englishSource, i18n.Chinese))
		test.Equal(t, name+": @ lines or lambdas", strings.Contains(source, "@") || strings.Contains(source, "]("), false)
		test.Equal(t, name+": violations", strings.Join(lesson.Violations(), "\n"), "")
		executable := filepath.Join(t.TempDir(), "solution")
		diagnostics, err := exec.Command("g++", "-std=c++11", "-Wall", "-Werror", "-o", executable, lesson.Problem.Programs.Solution).CombinedOutput()
		test.Equal(t, "compiling: "+string(diagnostics), err, nil)
		for i, testCase := range lesson.Tests() {
			expected, found := testCase.GetStoredAnswer()
			test.Equal(t, lesson.BoardName(i)+" has an answer", found, true)
			run := exec.Command(executable)
			run.Stdin = bytes.NewReader(test.Must(lesson.Problem.Kind.FormatInput(testCase.Boards))(t))
			test.Equal(t, lesson.BoardName(i), string(test.Must(run.Output())(t)), expected)
		}
	}
}
