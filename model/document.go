package model

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"boardlab/model/i18n"
)

// Document is the content of one puzzle file: a problem and its boards.
type Document struct {
	Problem  *Problem
	Title    string
	Comments string // the file's comment lines, other than those of its subtasks and boards
	Boards   []*Board
	// indexes has each board's index in the document that it was selected from. It is nil for a whole document.
	indexes []int
}

// WithOutput returns the document with Problem.WithOutput applied.
func (p *Document) WithOutput(form string) *Document {
	if form == p.Problem.Judge.Output {
		return p
	}
	return p.With(func(p *Document) { p.Problem = p.Problem.WithOutput(form) })
}

// With returns a copy of the document, changed by change.
func (p *Document) With(change func(*Document)) *Document {
	next := *p
	change(&next)
	return &next
}

// WithBoards returns the document with other boards.
func (p *Document) WithBoards(boards ...*Board) *Document {
	return p.With(func(p *Document) { p.Boards, p.indexes = boards, nil })
}

// WithConfig returns the document with its ProblemConfig changed.
func (p *Document) WithConfig(change func(*ProblemConfig)) *Document {
	return p.With(func(p *Document) { p.Problem = p.Problem.Reconfigure(change) })
}

// Splice returns the document with the boards from one index up to another replaced.
func (p *Document) Splice(from, to int, boards ...*Board) *Document {
	return p.WithBoards(slices.Concat(p.Boards[:from], boards, p.Boards[to:])...)
}

// SelectBoards returns the document with some of its boards, which keep their numbers.
func (p *Document) SelectBoards(indexes ...int) *Document {
	part := p.WithBoards()
	for _, i := range indexes {
		part.Boards, part.indexes = append(part.Boards, p.Boards[i]), append(part.indexes, p.Number(i)-1)
	}
	return part
}

// Number returns what users call a board: its position in the file, from 1.
func (p *Document) Number(index int) int {
	if p.indexes != nil {
		return p.indexes[index] + 1
	}
	return index + 1
}

// BoardName returns a board's name, or its number where it has none.
func (p *Document) BoardName(index int) string {
	if name := p.Boards[index].Name; name != "" {
		return name
	}
	return i18n.T("Board %d", p.Number(index))
}

// WithoutGeneratedNames returns the document without the names that generators gave, such as "win-diagonal 1.1", which tell the answer.
func (p *Document) WithoutGeneratedNames() *Document {
	return p.With(func(p *Document) {
		p.Boards = slices.Clone(p.Boards)
		for i, b := range p.Boards {
			shape, numbers, _ := strings.Cut(b.Name, " ")
			if numbers != "" && strings.Trim(numbers, "0123456789.") == "" && slices.ContainsFunc(p.Problem.RuleSet.Generators, func(g *Generator) bool { return g.Name == shape }) {
				p.Boards[i] = b.With(func(b *Board) { b.Name = "" })
			}
		}
	})
}

// Heading returns what stands above a board when it is shown by itself: its name, its values, and any unusual rules.
func (p *Document) Heading(index int) string {
	var facts []string
	for _, param := range p.Problem.Kind.Values {
		if (param.Type == IntegerValue || param.Type == StringValue) && !p.Boards[index].IsRaw() {
			facts = append(facts, param.Key+" = "+i18n.Shortened(p.Boards[index].Values.Text(param), 24))
		}
	}
	if rules := p.Problem.RulesText(); rules != "" {
		facts = append(facts, rules)
	}
	if facts == nil {
		return p.BoardName(index)
	}
	return fmt.Sprintf("%s  (%s)", p.BoardName(index), i18n.List(facts))
}

// Tests groups the boards into the judge's inputs. Where an input holds several, those with one test name go together.
func (p *Document) Tests() []*TestCase {
	var members [][]int
	testIndexes := map[string]int{}
	for i, board := range p.Boards {
		if board.IsRaw() {
			members = append(members, []int{i})
		} else if testIndex, found := testIndexes[board.Test]; found && p.Problem.Kind.MultiTest {
			members[testIndex] = append(members[testIndex], i)
		} else {
			testIndexes[board.Test], members = len(members), append(members, []int{i})
		}
	}
	tests := make([]*TestCase, len(members))
	for i := range tests {
		tests[i] = p.SelectBoards(members[i]...).AsTest()
	}
	return tests
}

// FindTest returns the test that a board is in.
func (p *Document) FindTest(index int) *TestCase {
	if !p.Problem.Kind.MultiTest || p.Boards[index].IsRaw() {
		return p.SelectBoards(index).AsTest()
	}
	var members []int
	for i, board := range p.Boards {
		if board.Test == p.Boards[index].Test && !board.IsRaw() {
			members = append(members, i)
		}
	}
	return p.SelectBoards(members...).AsTest()
}

// FormatTestInput returns the judge's input for a document that is one test.
func (p *Document) FormatTestInput() ([]byte, error) {
	if tests := len(p.Tests()); tests > 1 {
		return nil, WithHints(i18n.Errorf("an input file holds one test, and this is %d", tests), OneBoard, AnArchive)
	}
	return p.AsTest().FormatInput()
}

// AsTest returns all the boards of the document as one test.
func (p *Document) AsTest() *TestCase { return &TestCase{p.Problem, p.Title, p.Boards, p.indexes} }

// WrapWithBoard says which board an error is about.
func (p *Document) WrapWithBoard(index int, err error) error {
	if err == nil || errors.Is(err, context.Canceled) {
		return err
	}
	err = fmt.Errorf("%s: %w", p.SelectBoards(index).AsTest().GetName(), err)
	if line := p.Boards[index].Line; line > 0 {
		return AtLine(line, err)
	}
	return err
}
