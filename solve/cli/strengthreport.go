package cli

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"boardlab/model/i18n"
	"boardlab/model/picture"
	"boardlab/solve/mutation"
	"boardlab/solve/search"
)

// printReport prints the measurements of each subtask.
func (s strength) printReport(out io.Writer) {
	for _, subtask := range s.report.Subtasks {
		heading := i18n.T("%d {test|tests}", subtask.TestCount)
		if subtask.Name != "" {
			heading = i18n.T("Subtask %s: %d {test|tests}", subtask.Name, subtask.TestCount)
		}
		fmt.Fprintf(out, "\n%s\n", picture.OneLine(heading))
		lines := subtask.Summarize()
		if warning := s.getConstantWarning(subtask); warning != "" {
			lines = append(lines, warning)
		}
		for _, name := range subtask.Accepted {
			lines = append(lines, i18n.T("Not rejected: %s", name))
		}
		for _, line := range lines {
			fmt.Fprintln(out, " ", picture.OneLine(line))
		}
		s.printSourceFindings(out, subtask)
	}
	for _, note := range s.report.Notes {
		fmt.Fprintln(out, picture.OneLine(note))
	}
	if s.report.Iterations > 0 {
		fmt.Fprintln(out, i18n.T("The search made %d runs. To repeat it, add --seed %d --iterations %d.", s.report.RunCount, s.report.Seed,
			s.report.Iterations))
	}
}

// printSourceFindings prints once each source line that has a surviving mutant or an unreached branch, with those below it.
func (s strength) printSourceFindings(out io.Writer, subtask search.SubtaskReport) {
	const maxLineLength = 110
	findings := map[int][]string{}
	for _, line := range subtask.UnreachedLines {
		findings[line] = append(findings[line], i18n.T("Line %d: a branch is not reached", line))
	}
	for _, m := range mutation.ListSurvivors(subtask.Mutants) {
		if !slices.Contains(findings[m.Line], m.Verdict()) {
			findings[m.Line] = append(findings[m.Line], m.Verdict())
		}
	}
	for index, text := range s.report.Source {
		if findings[index+1] != nil {
			fmt.Fprintf(out, "  %4d | %s\n", index+1, picture.OneLine(i18n.Shortened(strings.TrimSpace(text), maxLineLength)))
		}
		for _, finding := range findings[index+1] {
			fmt.Fprintf(out, "       |     %s\n", picture.OneLine(finding))
		}
	}
}

// getConstantWarning returns "" where the warnings about the whole problem already say the same.
func (s strength) getConstantWarning(subtask search.SubtaskReport) string {
	if subtask.Name == "" && s.Kind.HasBuiltInConstraints() {
		return ""
	}
	return subtask.WarnOfConstantOutput()
}

func (s strength) listWarnings() []string {
	warnings := append([]string{}, s.survey.Warnings...)
	for _, subtask := range s.report.Subtasks {
		if warning := s.getConstantWarning(subtask); warning != "" && subtask.Name != "" {
			warnings = append(warnings, i18n.T("%s: %s", subtask.Name, warning))
		} else if warning != "" {
			warnings = append(warnings, warning)
		}
	}
	return warnings
}

type mutantJSON struct {
	Line   int    `json:"line"`
	Was    string `json:"was"`
	Now    string `json:"now"`
	Caught bool   `json:"caught"`
}

type subtaskStrengthJSON struct {
	Name                string       `json:"name"`
	TestCount           int          `json:"test_count"`
	Rejected            []string     `json:"rejected"`
	NotRejected         []string     `json:"not_rejected"`
	Mutants             []mutantJSON `json:"mutants"`
	BranchCount         int          `json:"branch_count"`
	ReachedBranchCount  int          `json:"reached_branch_count"`
	UnreachedLines      []int        `json:"unreached_lines"`
	DistinctAnswerCount int          `json:"distinct_answer_count"`
	CommonAnswerCount   int          `json:"most_common_answer_count"`
	ReferenceTime       int64        `json:"reference_ms"`
	TimeLimit           int64        `json:"time_limit_ms"`
}

type testStrengthJSON struct {
	Name          string   `json:"name"`
	Answer        string   `json:"answer"`
	ReferenceTime int64    `json:"reference_ms"`
	Rejects       []string `json:"rejects"`
	KillCount     int      `json:"kill_count"`
	Reason        string   `json:"reason"`
}

func (s strength) listSubtasksJSON() (subtasks []subtaskStrengthJSON) {
	for _, r := range s.report.Subtasks {
		mutants := listMutantsJSON(r.Mutants)
		subtasks = append(subtasks, subtaskStrengthJSON{
			r.Name, r.TestCount, append([]string{}, r.Rejected...), append([]string{}, r.Accepted...), mutants, r.BranchCount, r.ReachedBranchCount,
			append([]int{}, r.UnreachedLines...), r.Answers.DistinctCount, r.Answers.MostCommonCount, r.ReferenceTime.Milliseconds(),
			r.TimeLimit.Milliseconds(),
		})
	}
	return subtasks
}

func (s strength) listTestsJSON() []testStrengthJSON {
	tests := []testStrengthJSON{}
	for i, r := range s.report.Tests[:min(len(s.report.Tests), len(s.tests))] { // an input file joins the added tests into one
		tests = append(tests, testStrengthJSON{s.tests[i].GetName(), r.Answer, r.ReferenceTime.Milliseconds(), append([]string{}, r.Rejects...), r.KillCount,
			r.Reason})
	}
	return tests
}

func listMutantsJSON(mutants []mutation.Mutant) []mutantJSON {
	rows := []mutantJSON{}
	for _, m := range mutants {
		rows = append(rows, mutantJSON{m.Line, m.Was, m.Now, m.Killed})
	}
	return rows
}
