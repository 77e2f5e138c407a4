package workshop

import (
	"context"

	"boardlab/model"
)

// Invalid tells which boards break the judge's constraints.
type Invalid struct {
	problem *model.Problem
	boards  map[checked]bool
	// inInvalidTest has the boards of the tests that break an expression about all their cases.
	inInvalidTest map[*model.Board]bool
	// Count is how many do.
	Count int
	// Err is set if the validator itself failed. The boards from that one on are then not checked.
	Err error
	// IsUnknown says that the judge's constraints are not known, so that a Count of 0 proves nothing.
	IsUnknown bool
	// Suggested holds the limits that the boards suggest and the file does not set.
	Suggested model.Limits
}

// checked is all that a board's check depends on, besides the problem.
type checked struct {
	board   model.Identity
	subtask string
	config  *model.TestConfig
}

// Has reports whether a board is known to break them.
func (v *Invalid) Has(b *model.Board) bool {
	return v.boards[checked{b.Identity(), b.Subtask, b.TestConfig}] || v.inInvalidTest[b]
}

// Invalid checks all the boards. It may lag behind the puzzle, and then says nothing of those that have changed.
func (w *Workshop) Invalid() *Invalid {
	p, earlier := w.doc.GetSettledWithPrograms(), w.lastInvalid
	if now, ready := w.invalid.Get(w.run, p, func(ctx context.Context) (*Invalid, error) { return earlier.updated(ctx, p), nil }); ready {
		w.lastInvalid = now
	}
	return w.lastInvalid
}

func (v *Invalid) updated(ctx context.Context, p *model.Document) *Invalid {
	now := &Invalid{problem: p.Problem, boards: map[checked]bool{}, IsUnknown: !p.Problem.HasKnownConstraints(), Suggested: p.Problem.SuggestLimits(p.Boards)}
	now.inInvalidTest = findBoardsOfInvalidTests(p)
	for i := 0; i < len(p.Boards) && ctx.Err() == nil; i++ {
		key := checked{p.Boards[i].Identity(), p.Boards[i].Subtask, p.Boards[i].TestConfig}
		breaks, known := v.boards[key]
		if !known || v.problem != p.Problem {
			breaks = false
			for _, violation := range p.Problem.Check(p.Boards[i]) {
				if violation.Err != nil {
					now.Err = p.WrapWithBoard(i, violation.Err)
					return now
				}
				breaks = true
			}
		}
		now.boards[key] = breaks
		if breaks || now.inInvalidTest[p.Boards[i]] {
			now.Count++
		}
	}
	return now
}

func findBoardsOfInvalidTests(p *model.Document) map[*model.Board]bool {
	if !p.Problem.HasTestRules() {
		return nil
	}
	found := map[*model.Board]bool{}
	for _, test := range p.Tests() {
		isInvalid := test.CheckTestRules() != nil
		for _, board := range test.Boards {
			found[board] = isInvalid
		}
	}
	return found
}
