// Package report writes a class's marks for others to read: a table for a spreadsheet, and a page for each student.
package report

import (
	"bytes"
	"cmp"
	"context"
	"encoding/csv"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"boardlab/model/atomicfile"
	"boardlab/model/i18n"
	"boardlab/model/picture"
	"boardlab/model/task"
	"boardlab/model/textfile"
	"boardlab/solve/judge"
	"boardlab/solve/programs"
)

// Table is the name of the spreadsheet.
const Table = "marks.csv"

// checksumFile lists the SHA-256 of each file that a report has written, so that no other is replaced unasked.
const checksumFile = ".boardlab-report"

// WriteTable writes the marks in a directory, which it makes if need be.
func WriteTable(directory string, sheet judge.Scoreboard) error {
	return writeFiles(directory, map[string][]byte{Table: table(sheet)})
}

// Write writes the marks, and then a page for each program.
func Write(ctx context.Context, directory string, sheet judge.Scoreboard) error {
	if err := WriteTable(directory, sheet); err != nil {
		return err
	}
	set := programs.NewSet(ctx, sheet.Compilers)
	defer set.Wait()
	pages, err := task.ParallelMap(ctx, len(sheet.Reports), func(ctx context.Context, i int) ([]byte, error) {
		return page(ctx, set, sheet, sheet.Reports[i]), nil
	})
	if err != nil {
		return err
	}
	files := map[string][]byte{}
	for i, name := range pageNames(sheet.ListNames()) {
		files[name] = pages[i]
	}
	return writeFiles(directory, files)
}

// writeFiles records the checksums first, and keeps the earlier ones, so that an interrupted report is still recognised.
func writeFiles(directory string, files map[string][]byte) error {
	if err := os.MkdirAll(directory, 0o777); err != nil {
		return textfile.WrapWithPath(directory, err)
	}
	checksums := readChecksums(directory)
	for name, data := range files {
		checksums = append(checksums, formatChecksum(name, data))
	}
	slices.Sort(checksums)
	if err := atomicfile.WriteBytes(filepath.Join(directory, checksumFile), []byte(strings.Join(slices.Compact(checksums), ""))); err != nil {
		return err
	}
	for name, data := range files {
		if err := atomicfile.WriteBytes(filepath.Join(directory, name), data); err != nil {
			return err
		}
	}
	return nil
}

func formatChecksum(name string, data []byte) string {
	return textfile.Digest(data) + "  " + name + "\n"
}

func readChecksums(directory string) []string {
	text, _ := os.ReadFile(filepath.Join(directory, checksumFile)) // without it, no file is recognised
	return slices.Collect(strings.Lines(string(text)))
}

func listPaths(directory string, programNames []string) (paths []string) {
	for _, name := range append([]string{Table}, pageNames(programNames)...) {
		paths = append(paths, filepath.Join(directory, name))
	}
	return paths
}

// FindExistingFile returns a file that a report on some programs would replace, or "" if there is none.
func FindExistingFile(directory string, programNames []string) string {
	for _, path := range listPaths(directory, programNames) {
		if textfile.GetStamp(path) != (textfile.Stamp{}) {
			return path
		}
	}
	return ""
}

// FindForeignFile returns a file that a report on some programs would replace, and that is not as an earlier report
// left it. It returns "" if there is none.
func FindForeignFile(directory string, programNames []string) string {
	checksums := readChecksums(directory)
	for _, path := range listPaths(directory, programNames) {
		data, err := os.ReadFile(path)
		if err == nil && len(data) > 0 && !slices.Contains(checksums, formatChecksum(filepath.Base(path), data)) {
			return path
		}
	}
	return ""
}

// pageNames are safe on any system, and differ in more than their case.
func pageNames(programNames []string) (names []string) {
	taken := map[string]bool{"con": true, "prn": true, "aux": true, "nul": true}
	for _, programName := range programNames {
		plain := strings.Map(func(letter rune) rune {
			if unicode.IsLetter(letter) || unicode.IsDigit(letter) {
				return letter
			}
			return '_'
		}, i18n.Shortened(programName, 60))
		name := plain
		for n := 2; taken[strings.ToLower(name)]; n++ {
			name = fmt.Sprintf("%s-%d", plain, n)
		}
		taken[strings.ToLower(name)], names = true, append(names, name+".html")
	}
	return names
}

// table has a byte order mark, without which Excel reads it in the system's old code page.
func table(sheet judge.Scoreboard) []byte {
	head := []string{i18n.T("Program"), i18n.T("Score"), i18n.T("Verdict")}
	for _, group := range sheet.Subtasks {
		head = append(head, asText(group.Name))
	}
	for _, test := range sheet.Tests {
		head = append(head, asText(test.GetName()))
	}
	rows := [][]string{append(head, i18n.T("Diagnosis"))}
	for _, r := range sheet.Reports {
		row := []string{asText(r.Name), fmt.Sprint(sheet.Score(r)), r.Verdict().String()}
		for _, group := range sheet.Subtasks {
			row = append(row, fmt.Sprint(r.ScoreIn(group)))
		}
		for _, result := range r.Results {
			row = append(row, result.Status.Code())
		}
		rows = append(rows, append(row, asText(reason(r))))
	}
	text := bytes.NewBufferString("\uFEFF")
	writer := csv.NewWriter(text)
	writer.UseCRLF = true
	_ = writer.WriteAll(rows) // a buffer takes anything
	return text.Bytes()
}

// asText keeps a spreadsheet from running a name as a formula.
func asText(name string) string {
	name = strings.TrimSpace(picture.OneLine(name))
	if strings.IndexAny(name, "=+-@＝＋－＠") == 0 {
		return "'" + name
	}
	return name
}

// reason is the mistake if one was named, and otherwise what was seen.
func reason(r judge.Report) string {
	if failed := cmp.Or(r.MinimalFailure, r.Failure()); r.BuildError == "" && failed != nil {
		seen := failed.Scene.Message
		if lines := strings.Split(strings.TrimSpace(failed.Stderr), "\n"); failed.Status == judge.RuntimeError && lines[0] != "" {
			seen = i18n.T("%s: %s", seen, i18n.Shortened(lines[len(lines)-1], 200))
		}
		if failed == r.MinimalFailure && seen != "" {
			seen = i18n.T("On its minimal failing test: %s", seen)
		}
		return cmp.Or(r.Diagnosis(), seen)
	}
	return i18n.Shortened(r.BuildError, 200)
}
