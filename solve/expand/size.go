package expand

import (
	"context"
	"errors"
	"math"
	"slices"

	"boardlab/model"
	"boardlab/model/constraint"
	"boardlab/model/geom"
)

// DefaultSide is the length to which a side is expanded if no constraint bounds it.
const DefaultSide = 100

// isBounded reports whether a constraint bounds the limit with key from above.
func (e *Expander) isBounded(key string) bool {
	limit := e.findLimit(func(limit *model.Constraint) bool { return limit.Key == key })
	return limit != nil && (!limit.Open || e.allowed[key].Max < limit.MaxRange.Max-1)
}

// GetMaxSize returns the largest size that the constraints on the sides allow, and that is at least sourceSize. A side of
// requested is kept unless it is 0.
func (e *Expander) GetMaxSize(sourceSize, requested geom.Size) geom.Size {
	kind := e.problem.Kind
	if kind.Square && min(requested.Rows, requested.Cols) == 0 && requested != (geom.Size{}) {
		side := max(requested.Rows, requested.Cols)
		return geom.Size{Rows: side, Cols: side}
	}
	size := e.allowed.GetMaxSize()
	if !e.isBounded(model.RowsKey) && !e.isBounded(model.AreaKey) && !(kind.Square && e.isBounded(model.ColsKey)) {
		size.Rows = e.allowed[model.RowsKey].Clamp(DefaultSide)
	}
	if !e.isBounded(model.ColsKey) && !e.isBounded(model.AreaKey) && !(kind.Square && e.isBounded(model.RowsKey)) {
		size.Cols = e.allowed[model.ColsKey].Clamp(DefaultSide)
	}
	if kind.Square {
		size.Rows = min(size.Rows, size.Cols)
		size.Cols = size.Rows
	}
	// A side that is requested, or too short to shrink, leaves the rest of the area to the other.
	minSize := geom.Size{Rows: max(sourceSize.Rows, requested.Rows), Cols: max(sourceSize.Cols, requested.Cols)}
	limitSides := func(maxSide int) geom.Size {
		limited := geom.Size{Rows: max(min(size.Rows, maxSide), minSize.Rows), Cols: max(min(size.Cols, maxSide), minSize.Cols)}
		if requested.Rows > 0 {
			limited.Rows = requested.Rows
		}
		if requested.Cols > 0 {
			limited.Cols = requested.Cols
		}
		return limited
	}
	return limitSides(findLargest(1, max(size.Rows, size.Cols), func(maxSide int) bool { return e.mayFit(limitSides(maxSide)) }))
}

// mayFit reports whether size is not ruled out as too large, whatever is on the board.
func (e *Expander) mayFit(size geom.Size) bool {
	if e.problem.Kind.CheckSize(size) != nil || size.Rows*size.Cols > e.allowed.Or(model.AreaKey, model.Range{Max: math.MaxInt}).Max {
		return false
	}
	set := constraint.Of(e.expressions)
	return set == nil || set.AllowsSizeFrom(size, e.allowed)
}

// findLargest bisects for the largest value from low to high that is accepted. It returns low if there is none.
func findLargest(low, high int, accepts func(int) bool) int {
	for middle := high; low < high; middle = high - (high-low)/2 {
		if accepts(middle) {
			low = middle
		} else {
			high = middle - 1
		}
	}
	return low
}

// listSizes returns the sizes to try for maxSize, best first: those that hold only whole copies, and then maxSize itself and
// its neighbours. There are several, since a constraint may ask for an odd side or an exact one.
func (e *Expander) listSizes(sourceSize geom.Size, expansion model.Expansion, maxSize geom.Size) (sizes []geom.Size) {
	m := newMapping(expansion, sourceSize, maxSize)
	listLengths := func(a axis, requested int) []int {
		if requested > 0 {
			return slices.Repeat([]int{requested}, 4)
		}
		whole := a.roundDown(a.length)
		return []int{whole, a.roundDown(whole - 1), a.length, max(a.length-1, a.sourceLength)}
	}
	rows, cols := listLengths(m.rows, expansion.Size.Rows), listLengths(m.cols, expansion.Size.Cols)
	if e.problem.Kind.Square && expansion.Size != (geom.Size{}) {
		return []geom.Size{maxSize}
	}
	if e.problem.Kind.Square {
		for rows[0] > max(sourceSize.Rows, sourceSize.Cols) && m.cols.roundDown(rows[0]) != rows[0] {
			rows[0] = m.rows.roundDown(rows[0] - 1)
		}
		cols = rows
	}
	for _, indexes := range [][2]int{{0, 0}, {1, 1}, {0, 1}, {1, 0}, {2, 2}, {3, 3}} {
		size := geom.Size{Rows: rows[indexes[0]], Cols: cols[indexes[1]]}
		isLargeEnough := size.Rows >= sourceSize.Rows && size.Cols >= sourceSize.Cols && (size != sourceSize || size == maxSize)
		if isLargeEnough && !slices.Contains(sizes, size) && (!e.problem.Kind.Square || size.Rows == size.Cols) {
			sizes = append(sizes, size)
		}
	}
	return sizes
}

// expandWithin returns the first valid board among listSizes, or else the error of the first size.
func (e *Expander) expandWithin(ctx context.Context, source *model.Board, expansion model.Expansion, maxSize geom.Size) (Result, error) {
	sizes := e.listSizes(source.Dimensions(), expansion, maxSize)
	if sizes == nil {
		sizes = []geom.Size{maxSize}
	}
	var firstErr error
	for _, size := range sizes {
		isCutShort := newMapping(expansion, source.Dimensions(), size).isCutShort(expansion.Size)
		if firstErr != nil && isCutShort && e.allowsSize(sizes[0]) {
			break // a cut copy is only for a size that the constraints demand
		}
		result, err := e.expandTo(ctx, source, expansion, size)
		if !isViolation(err) {
			return result, err
		}
		if firstErr == nil {
			firstErr = err
		}
	}
	return Result{}, firstErr
}

// isCutShort reports whether a side that is not requested ends in part of a copy.
func (m mapping) isCutShort(requested geom.Size) bool {
	return requested.Rows == 0 && m.rows.roundDown(m.rows.length) != m.rows.length || requested.Cols == 0 && m.cols.roundDown(m.cols.length) != m.cols.length
}

// allowsSize reports whether some board of exactly size may satisfy the constraints.
func (e *Expander) allowsSize(size geom.Size) bool {
	if !e.allowed[model.RowsKey].Has(size.Rows) || !e.allowed[model.ColsKey].Has(size.Cols) {
		return false
	}
	set := constraint.Of(e.expressions)
	return set == nil || set.AllowsSize(size, e.allowed)
}

// expandToLargest is Expand where a side is left open. If the largest board breaks a constraint, such as one on the number
// of walls, it bisects for the largest that does not.
func (e *Expander) expandToLargest(ctx context.Context, source *model.Board, expansion model.Expansion) (Result, error) {
	sourceSize := source.Dimensions()
	maxSize := e.GetMaxSize(sourceSize, expansion.Size)
	result, err := e.expandWithin(ctx, source, expansion, maxSize)
	violation, found := errors.AsType[*ViolationError](err)
	if !found {
		return result, err
	}
	// The bisection starts from two copies. If those are invalid too, the size is not the cause.
	m := newMapping(expansion, sourceSize, maxSize)
	minSide := max(sourceSize.Rows+m.rows.getPeriod(), sourceSize.Cols+m.cols.getPeriod())
	var fatalErr error
	accepts := func(maxSide int) bool {
		size := geom.Size{Rows: max(min(maxSize.Rows, maxSide), expansion.Size.Rows), Cols: max(min(maxSize.Cols, maxSide), expansion.Size.Cols)}
		smaller, err := e.expandWithin(ctx, source, expansion, size)
		if nearer, found := errors.AsType[*ViolationError](err); found {
			violation = nearer
		} else if err != nil {
			fatalErr = err
		} else {
			result = smaller
		}
		return err == nil
	}
	if accepts(minSide) {
		findLargest(minSide, max(maxSize.Rows, maxSize.Cols)-1, func(maxSide int) bool { return fatalErr == nil && accepts(maxSide) })
	}
	if fatalErr != nil {
		return Result{}, fatalErr
	}
	isUnexpanded := func(a axis, length int) bool { return length == a.sourceLength && a.roundDown(a.length) > length }
	if result.Board == nil || isUnexpanded(m.rows, result.Board.Dimensions().Rows) || isUnexpanded(m.cols, result.Board.Dimensions().Cols) {
		return Result{}, err
	}
	result.SizeLimit = violation.Error()
	return result, nil
}
