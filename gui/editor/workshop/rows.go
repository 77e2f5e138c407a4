package workshop

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"boardlab/model"
	"boardlab/solve/search"
)

// Column is one of the table of tests. Those past the last are the mistakes and the slow solutions.
type Column int

// The columns.
const (
	ByNumber Column = iota
	ByName
	BySize
	ByValues
	ByAnswer
	ByTime
	ByGroup
	ByCatches
)

// Listing says which boards the table lists, and in what order.
type Listing struct {
	Search     string
	Sort       Column
	Descending bool
}

type rowsKey struct {
	Listing
	puzzle   *model.Document
	coverage *search.Coverage
	times    *ReferenceTimes
}

// Cell returns what a column says of a board. coverage and times may be nil.
func Cell(p *model.Document, coverage *search.Coverage, times *ReferenceTimes, index int, column Column) string {
	switch b := p.Boards[index]; {
	case column == ByNumber:
		return strconv.Itoa(index + 1)
	case column == ByName && b.Test != "" && !strings.HasPrefix(b.Name, b.Test):
		return strings.TrimSpace(b.Name + "  [" + b.Test + "]")
	case column == ByName:
		return b.Name
	case column == BySize:
		return b.FormatSize()
	case column == ByValues:
		return describeValues(p.Problem.Kind, b)
	case column == ByTime:
		return times.Get(b).String()
	case column == ByGroup:
		return describeSubtasks(b)
	case column == ByAnswer && coverage != nil:
		return coverage.Answers[index]
	}
	return ""
}

// Rows returns the places of the boards that the table lists, once they are known.
func (w *Workshop) Rows(l Listing) ([]int, bool) {
	key := rowsKey{l, w.doc.GetSettledWithPrograms(), nil, nil}
	if l.Sort == ByTime {
		key.times = w.referenceTimes
	}
	if l.Search != "" || l.Sort == ByAnswer || l.Sort >= ByCatches {
		key.coverage = w.Coverage()
	}
	return w.rows.Get(w.run, key, func(context.Context) ([]int, error) { return key.rows(), nil })
}

func (k rowsKey) rows() (rows []int) {
	words := strings.Fields(strings.ToLower(k.Search))
	for i := range k.puzzle.Boards {
		if len(words) == 0 || k.matches(i, words) {
			rows = append(rows, i)
		}
	}
	type rank struct {
		number int
		text   string
	}
	ranks, subtaskNames := make([]rank, len(k.puzzle.Boards)), k.puzzle.Problem.ListSubtaskNames()
	for _, i := range rows {
		switch size := k.puzzle.Boards[i].Dimensions(); {
		case k.Sort == ByNumber:
			ranks[i].number = i
		case k.Sort == BySize:
			ranks[i].number = size.Rows * size.Cols
		case k.Sort == ByTime:
			ranks[i].number = int(k.times.Get(k.puzzle.Boards[i]).Duration)
		case k.Sort == ByGroup: // the samples come first, and the boards in no subtask last
			if ranks[i].number = slices.Index(subtaskNames, k.puzzle.Boards[i].Subtask); ranks[i].number < 0 {
				ranks[i].number = len(subtaskNames)
			}
		case k.Sort >= ByCatches && k.coverage != nil:
			if k.coverage.ByBoard[i].Has(int(k.Sort - ByCatches)) {
				ranks[i].number = -1
			}
		default:
			ranks[i].text = strings.ToLower(Cell(k.puzzle, k.coverage, k.times, i, k.Sort))
			first, _, _ := strings.Cut(ranks[i].text, " ")
			if k.Sort == ByValues {
				_, first, _ = strings.Cut(first, "=")
			}
			ranks[i].number, _ = strconv.Atoi(first) // so that 9 comes before 10
		}
	}
	direction := 1
	if k.Descending {
		direction = -1
	}
	slices.SortFunc(rows, func(a, b int) int {
		return cmp.Or(direction*cmp.Or(cmp.Compare(ranks[a].number, ranks[b].number), strings.Compare(ranks[a].text, ranks[b].text)), a-b)
	})
	return rows
}

func (k rowsKey) matches(index int, words []string) bool {
	size, text := k.puzzle.Boards[index].Dimensions(), k.puzzle.Boards[index].Notes
	for column := range ByCatches {
		text += "\n" + Cell(k.puzzle, k.coverage, nil, index, column)
	}
	text = strings.ToLower(fmt.Sprintf("%s\n%dx%d", text, size.Rows, size.Cols))
	return !slices.ContainsFunc(words, func(word string) bool { return !strings.Contains(text, word) })
}

// describeValues returns each integer value of b, and the length of each of its lists, like "k=3 q=100".
func describeValues(kind *model.Kind, b *model.Board) string {
	if b.IsRaw() {
		return ""
	}
	var values []string
	for _, param := range model.FilterIntegerParams(kind.Values) {
		values = append(values, param.Key+"="+b.Values.Text(param))
	}
	for _, limit := range kind.Limits {
		if limit.CountedLists != nil {
			values = append(values, limit.Key+"="+strconv.Itoa(limit.Measure(b)))
		}
	}
	return strings.Join(values, " ")
}

// describeSubtasks returns the subtask of b, followed by the further subtasks, score and limits that it sets.
func describeSubtasks(b *model.Board) string {
	config := b.GetTestConfig()
	text := strings.Join(append([]string{b.Subtask}, config.OtherSubtasks...), " +")
	if scoring := config.DescribeScoring(); scoring != "" {
		text += " (" + scoring + ")"
	}
	return strings.TrimSpace(text)
}
