// Package expand makes a large board from a small one, by repeating, tiling, mirroring or scaling it.
package expand

import (
	"context"
	"errors"
	"maps"
	"slices"
	"strings"

	"boardlab/model"
	"boardlab/model/geom"
	"boardlab/model/i18n"
)

// Expander expands boards within the constraints of one subtask. It is immutable, and uses no randomness.
type Expander struct {
	problem *model.Problem
	subtask string
	// allowed has the stated ranges, narrowed by the expressions, and those that the user's boards suggest.
	allowed model.Limits
	// expressions has those of the problem and of the subtask. It may be nil.
	expressions model.ConstraintSet
	// dependentPart is model.Guidance.Dependent.
	dependentPart string
}

// NewExpander returns an Expander for subtask, which may be "". Where the constraints do not bound the count of a symbol,
// it is unique if each of ownBoards has it exactly once.
func NewExpander(problem *model.Problem, subtask string, ownBoards []*model.Board) *Expander {
	ownBoards = model.WithoutRaw(ownBoards)
	narrowed := problem.InSubtask(subtask)
	e := &Expander{problem: problem, subtask: subtask, allowed: narrowed.GetAllowedRanges(), expressions: narrowed.Constraints}
	var bounds model.Limits
	if e.expressions != nil {
		bounds = e.expressions.GetBounds()
		maps.Copy(e.allowed, e.expressions.NarrowLimits(e.allowed))
	}
	for key, suggested := range narrowed.SuggestLimits(ownBoards) {
		if _, isStated := bounds[key]; !isStated {
			e.allowed[key] = suggested
		}
	}
	e.dependentPart = problem.Kind.GetConstraintGuesser().FindDependentPart(ownBoards)
	return e
}

// Result is an expanded board that satisfies the constraints.
type Result struct {
	// Board has no header other than its subtask.
	Board *model.Board
	// UniqueSymbols has the tokens of the symbols that were not copied.
	UniqueSymbols []string
	// SizeLimit, if set, is the violation that kept the board smaller than the constraints on its sides allow.
	SizeLimit string
}

// ListNotes returns a sentence for each thing about the result that the user did not ask for.
func (r Result) ListNotes() (notes []string) {
	if r.UniqueSymbols != nil {
		notes = append(notes, i18n.T("Kept unique: %s", strings.Join(r.UniqueSymbols, " ")))
	}
	if r.SizeLimit != "" {
		notes = append(notes, i18n.T("The size is %s, since %s", r.Board.FormatSize(), r.SizeLimit))
	}
	return notes
}

// ViolationError says that an expanded board would break a constraint.
type ViolationError struct {
	Size geom.Size
	// Board is nil if it was refused before it was built.
	Board *model.Board
	model.Violation
}

func (e *ViolationError) Error() string {
	return i18n.T("at %d × %d the board breaks a constraint: %s", e.Size.Rows, e.Size.Cols, e.Message)
}

// Expand returns source expanded. If the result would break a constraint, the error is a *ViolationError. It runs the
// problem's validator, if that has one.
func (e *Expander) Expand(ctx context.Context, source *model.Board, expansion model.Expansion) (Result, error) {
	if err := e.checkExpansion(source, expansion); err != nil {
		return Result{}, err
	}
	if expansion.Size.Rows > 0 && expansion.Size.Cols > 0 {
		return e.expandTo(ctx, source, expansion, expansion.Size)
	}
	return e.expandToLargest(ctx, source, expansion)
}

func (e *Expander) checkExpansion(source *model.Board, expansion model.Expansion) error {
	if source.IsRaw() {
		return i18n.Errorf("a raw test has no board to expand")
	}
	if e.problem.Kind.FixedSize {
		return i18n.Errorf("the input format does not cover a part of this input, so only the sizes and values of your own boards fit")
	}
	if e.dependentPart != "" {
		return i18n.Errorf("the length of %q may depend on the size of the grid or on a value, so only the sizes and values of your own boards fit",
			e.dependentPart)
	}
	size, sourceSize := expansion.Size, source.Dimensions()
	isOffBoard := func(band model.Range, side int) bool {
		return expansion.Mode.HasBands() && band != model.Range{} && (band.Min < 1 || band.Min > band.Max || band.Max > side)
	}
	if isOffBoard(expansion.RowBand, sourceSize.Rows) {
		return i18n.Errorf("the band of rows %s is not within rows 1 to %d", expansion.RowBand.FormatRange(), sourceSize.Rows)
	}
	if isOffBoard(expansion.ColBand, sourceSize.Cols) {
		return i18n.Errorf("the band of columns %s is not within columns 1 to %d", expansion.ColBand.FormatRange(), sourceSize.Cols)
	}
	if size.Rows != 0 && size.Rows < sourceSize.Rows || size.Cols != 0 && size.Cols < sourceSize.Cols {
		return i18n.Errorf("the result cannot be smaller than the %d × %d board that it is made from", sourceSize.Rows, sourceSize.Cols)
	}
	return nil
}

// expandTo builds the board at size, and checks it.
func (e *Expander) expandTo(ctx context.Context, source *model.Board, expansion model.Expansion, size geom.Size) (Result, error) {
	if err := ctx.Err(); err != nil {
		return Result{}, err
	}
	if err := e.problem.Kind.CheckSize(size); err != nil {
		return Result{}, err
	}
	b := &builder{Expander: e, source: source, expansion: expansion, mapping: newMapping(expansion, source.Dimensions(), size)}
	if err := b.build(); err != nil {
		return Result{}, err
	}
	violations := e.problem.Check(b.board)
	if len(violations) == 0 {
		return Result{Board: b.board, UniqueSymbols: b.uniqueSymbols}, nil
	}
	if violations[0].Err != nil {
		return Result{}, violations[0].Err
	}
	return Result{}, &ViolationError{size, b.board, violations[0]}
}

func isViolation(err error) bool {
	_, found := errors.AsType[*ViolationError](err)
	return found
}

// findLimit returns the first of the kind's limits that matches, or nil.
func (e *Expander) findLimit(matches func(*model.Constraint) bool) *model.Constraint {
	if index := slices.IndexFunc(e.problem.Kind.Limits, matches); index >= 0 {
		return e.problem.Kind.Limits[index]
	}
	return nil
}
