package search

import (
	"context"
	"math"
	"slices"
	"strconv"
	"strings"

	"boardlab/model"
	"boardlab/model/geom"
	"boardlab/model/i18n"
	"boardlab/solve/counterexample"
)

// edgeCaseFinder names the edge cases that tests have. Its problem is a guided one.
type edgeCaseFinder struct {
	*model.Problem
	allowed model.Limits
	// plain is without the user's programs, which are too slow to ask about every turn of every board.
	plain *model.Problem
}

func newEdgeCaseFinder(guided *model.Problem) edgeCaseFinder {
	return edgeCaseFinder{guided, guided.GetAllowedRanges(), withoutExplanations(guided.Kind.Problem(guided.ProblemConfig))}
}

// manyBoards is enough for each of a few outcomes to be more than a byte can count.
const manyBoards = 1000

var (
	constraintAtMin = model.DefineEdgeCases2(func(c constraintID, value int) string {
		return i18n.T("%v at its least, %d", c.getLabel(), value)
	})
	constraintAtMax = model.DefineEdgeCases2(func(c constraintID, value int) string {
		return i18n.T("%v at its most, %d", c.getLabel(), value)
	})
	boardOfSize = model.DefineEdgeCases(func(size geom.Size) string {
		return i18n.T("a board of %d × %d", size.Rows, size.Cols)
	})
	largeTallBoard       = model.DefineEdgeCase(i18n.N("a large board that is taller than it is wide"))
	largeWideBoard       = model.DefineEdgeCase(i18n.N("a large board that is wider than it is tall"))
	mistakeInOrientation = model.DefineEdgeCases2(func(name string, orientationIndex int) string {
		return i18n.T("the mistake %s, in mirror image %d of 8", name, orientationIndex+1)
	})
	testOfManyBoards     = model.DefineEdgeCase(i18n.N("a test of %d boards or more", manyBoards))
	slowSolutionTimesOut = model.DefineEdgeCases(func(name string) string {
		return i18n.T("a test that stops the slow solution %s", name)
	})
	answerNumberOver = model.DefineEdgeCases2(func(index, threshold int) string {
		return i18n.T("number %d of the answer over %d", index+1, threshold)
	})
	answerOfDigitCount = model.DefineEdgeCases(func(digitCount int) string {
		return i18n.T("an answer of %d {digit|digits}", digitCount)
	})
	negativeAnswer = model.DefineEdgeCase(i18n.N("an answer below -1"))
	specialAnswer  = model.DefineEdgeCases(func(token string) string {
		return i18n.T("the answer %s", token)
	})
)

// constraintID identifies a constraint of a kind.
type constraintID struct {
	kind *model.Kind
	key  string
}

func (id constraintID) getLabel() i18n.Phrase {
	constraints := id.kind.AllLimits()
	return constraints[slices.IndexFunc(constraints, func(c *model.Constraint) bool { return c.Key == id.key })].Label
}

// findInBoard lists a board's edge cases. Those that are costly are looked for only if they are wanted.
func (s edgeCaseFinder) findInBoard(ctx context.Context, b *model.Board, isNeeded func(model.EdgeCase) bool) (found []model.EdgeCase) {
	if b.IsRaw() {
		return nil
	}
	if s.RuleSet.FindEdgeCases != nil {
		found = s.RuleSet.FindEdgeCases(b)
	}
	return model.SortEdgeCases(slices.Concat(found, s.findConstraintEnds(b), s.findOrientedMistakes(ctx, b, isNeeded)))
}

// findConstraintEnds lists the edge cases of a board's size and of the ends of each constraint.
func (s edgeCaseFinder) findConstraintEnds(b *model.Board) []model.EdgeCase {
	found := s.findInSize(b.Dimensions())
	for _, limit := range s.Kind.AllLimits() {
		allowed := s.allowed[limit.Key]
		if limit.Open && allowed == limit.MaxRange || allowed.Min == allowed.Max {
			continue
		}
		span, some := limit.MeasureRange(b)
		if some && span.Min == allowed.Min {
			found = append(found, constraintAtMin(constraintID{s.Kind, limit.Key}, allowed.Min))
		}
		if some && span.Max == allowed.Max {
			found = append(found, constraintAtMax(constraintID{s.Kind, limit.Key}, allowed.Max))
		}
	}
	return found
}

func (s edgeCaseFinder) findInSize(size geom.Size) (found []model.EdgeCase) {
	rows, cols := s.allowed[model.RowsKey], s.allowed[model.ColsKey]
	isEnd := func(side int, r model.Range) bool { return side == r.Min || side == r.Max }
	if isEnd(size.Rows, rows) && isEnd(size.Cols, cols) {
		found = append(found, boardOfSize(size))
	}
	if large := 2*size.Rows > rows.Max && 2*size.Cols > cols.Max; large && size.Rows > size.Cols {
		found = append(found, largeTallBoard)
	} else if large && size.Rows < size.Cols {
		found = append(found, largeWideBoard)
	}
	return found
}

// findOrientedMistakes tries each mistake as a solution would make it that sees the board another way round.
func (s edgeCaseFinder) findOrientedMistakes(ctx context.Context, b *model.Board, isNeeded func(model.EdgeCase) bool) (found []model.EdgeCase) {
	const largest = 1000
	if len(s.RuleSet.WrongSolutions) == 0 || b.Cuts()[0].Len > largest {
		return nil
	}
	for number, way := range geom.Orientations {
		var test *model.TestCase
		var right []byte
		for _, mistake := range s.plain.RuleSet.WrongSolutions {
			edgeCase := mistakeInOrientation(mistake.Name, number)
			if !isNeeded(edgeCase) {
				continue
			}
			if test == nil {
				test = counterexample.OrientTest(s.plain.NewTest(b), way)
				right, _ = test.Answer(ctx)
			}
			if right != nil && !counterexample.JudgeAgainst(mistake, test, right).IsAccepted {
				found = append(found, edgeCase)
			}
		}
	}
	return found
}

// findInTest lists the edge cases that belong to a test as a whole. answered is false if the user's solution fails on it.
func (s edgeCaseFinder) findInTest(ctx context.Context, test *model.TestCase) (found []model.EdgeCase, answered bool) {
	if len(test.Boards) >= manyBoards {
		found = append(found, testOfManyBoards)
	}
	for i := range s.RuleSet.SlowSolutions {
		steps := 0
		for _, b := range test.Boards {
			steps += s.RuleSet.SlowSolutions[i].Steps(b, stepsAllowed(s.Problem))
		}
		if steps > stepsAllowed(s.Problem) {
			found = append(found, slowSolutionTimesOut(s.RuleSet.SlowSolutions[i].Name))
		}
	}
	if !s.HasReference() || s.HasReferenceProgram() && len(s.RuleSet.WrongSolutions) > 0 {
		return found, true
	}
	answer, err := s.NewTest(test.Boards...).Answer(ctx)
	if s.HasReferenceProgram() {
		found = append(found, classifyAnswer(answer)...)
	}
	return append(found, findLargeNumbers(answer)...), err == nil
}

// findLargeNumbers finds where a short answer outgrows one byte or two.
func findLargeNumbers(answer []byte) (found []model.EdgeCase) {
	line, _, _ := strings.Cut(string(answer[:min(len(answer), 40)]), "\n")
	numbers := strings.FieldsFunc(line, func(r rune) bool { return r < '0' || r > '9' })
	for i, written := range numbers[:min(len(numbers), 3)] {
		for _, maximum := range []int{math.MaxUint8, math.MaxUint16} {
			if number, _ := strconv.Atoi(written); number > maximum {
				found = append(found, answerNumberOver(i, maximum))
			}
		}
	}
	return found
}

// classifyAnswer tells apart the answers that are special, such as -1 and No, and the others by their size.
func classifyAnswer(answer []byte) []model.EdgeCase {
	words := strings.Fields(string(answer[:min(len(answer), 40)]))
	if len(words) == 0 {
		return nil
	}
	switch number, err := strconv.Atoi(words[0]); {
	case err == nil && number > 1 && len(words) == 1:
		return []model.EdgeCase{answerOfDigitCount(len(words[0]))}
	case err == nil && number < -1:
		return []model.EdgeCase{negativeAnswer}
	case err == nil && len(words) == 1 || err != nil && slices.Contains([]string{"yes", "no", "possible", "impossible"}, strings.ToLower(words[0])):
		return []model.EdgeCase{specialAnswer(words[0])}
	}
	return nil
}
