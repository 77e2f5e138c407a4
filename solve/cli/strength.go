package cli

import (
	"encoding/json"
	"fmt"
	"io"
	"strconv"
	"strings"
	"text/tabwriter"

	"boardlab/model"
	"boardlab/model/i18n"
	"boardlab/model/picture"
	"boardlab/solve/search"
)

// strength is all that mistakes finds out about some tests.
type strength struct {
	*model.Problem
	coverage search.Coverage
	survey   search.CoverageReport
	report   *search.Report
	tests    []*model.TestCase
	// first is the number of the first board.
	first, added int
}

type mistakeRow struct {
	Name   string `json:"name"`
	About  string `json:"about"`
	Caught bool   `json:"caught"`
	Boards []int  `json:"boards"`
}

func (s strength) row(bit int, name string, says i18n.Phrase) mistakeRow {
	row := mistakeRow{name, says.String(), s.coverage.Caught.Has(bit), []int{}}
	for board, caught := range s.coverage.ByBoard {
		if caught.Has(bit) {
			row.Boards = append(row.Boards, board+s.first)
		}
	}
	return row
}

// rows leaves out the slow solutions that are fast enough within the constraints.
func (s strength) rows() (mistakes, slow []mistakeRow) {
	mistakes, slow = []mistakeRow{}, []mistakeRow{}
	for i, mistake := range s.RuleSet.WrongSolutions {
		mistakes = append(mistakes, s.row(i, mistake.Name, mistake.Description))
	}
	for i, solution := range s.RuleSet.SlowSolutions {
		if bit := len(s.RuleSet.WrongSolutions) + i; (s.survey.Stoppable | s.coverage.Caught).Has(bit) {
			slow = append(slow, s.row(bit, solution.Name, solution.Description))
		}
	}
	return mistakes, slow
}

func (s strength) printJSON(out io.Writer) error {
	subtasks, tests := s.listSubtasksJSON(), s.listTestsJSON()
	mistakes, slow := s.rows()
	return json.NewEncoder(out).Encode(struct {
		Kind       string                `json:"kind"`
		Added      int                   `json:"added"`
		Mistakes   []mistakeRow          `json:"mistakes"`
		Slow       []mistakeRow          `json:"slow"`
		Uncovered  []string              `json:"uncovered"`
		Warnings   []string              `json:"warnings"`
		Mutants    []mutantJSON          `json:"mutants"`
		Subtasks   []subtaskStrengthJSON `json:"subtasks"`
		Tests      []testStrengthJSON    `json:"tests"`
		Notes      []string              `json:"notes"`
		Seed       uint64                `json:"seed"`
		Iterations int                   `json:"iterations"`
		RunCount   int                   `json:"run_count"`
	}{
		s.Kind.Name, s.added, mistakes, slow, append([]string{}, model.ListEdgeCaseLabels(s.survey.Missing)...), s.listWarnings(),
		listMutantsJSON(s.report.MergeMutants()),
		subtasks, tests, append([]string{}, s.report.Notes...), s.report.Seed, s.report.Iterations, s.report.RunCount,
	})
}

func (s strength) print(out io.Writer) error {
	const mostMissing = 8
	table := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	mistakes, slow := s.rows()
	for _, row := range append(mistakes, slow...) {
		fmt.Fprintf(table, "%s\t%s\t%s\n", row.Name, row.verdict(), row.About)
	}
	if s.added > 0 {
		fmt.Fprintln(table, i18n.T("Added %d {board|boards}.", s.added))
	}
	if len(mistakes) > 0 {
		fmt.Fprintln(table, s.coverage.Caught.Summary(s.Problem))
	}
	if s.survey.Possible > 0 {
		fmt.Fprintln(table, s.survey.Summary())
	}
	for _, edgeCase := range s.survey.Missing[:min(len(s.survey.Missing), mostMissing)] {
		fmt.Fprintln(table, "  "+i18n.T("Not covered: %s", picture.OneLine(edgeCase.GetLabel())))
	}
	if more := len(s.survey.Missing) - mostMissing; more > 0 {
		fmt.Fprintln(table, "  "+i18n.T("and %d more", more))
	}
	for _, warning := range s.survey.Warnings {
		fmt.Fprintln(table, picture.OneLine(warning))
	}
	if err := table.Flush(); err != nil {
		return err
	}
	s.printReport(out)
	return nil
}

func (r mistakeRow) verdict() string {
	const mostShown = 4
	if !r.Caught {
		return i18n.T("SLIPS THROUGH")
	} else if len(r.Boards) == 0 {
		return i18n.T("caught by a whole test")
	}
	var numbers []string
	for _, board := range r.Boards[:min(len(r.Boards), mostShown)] {
		numbers = append(numbers, strconv.Itoa(board))
	}
	if len(r.Boards) > mostShown {
		numbers = append(numbers, "…")
	}
	return i18n.T("caught by %s", strings.Join(numbers, ","))
}
