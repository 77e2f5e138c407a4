package constraint

import (
	"math"
	"math/rand/v2"
	"slices"

	"boardlab/model"
	"boardlab/model/geom"
	"boardlab/model/i18n"
)

var (
	anyValue   = model.Range{Min: -model.MaxValue, Max: model.MaxValue}
	anyInteger = model.Range{Min: -math.MaxInt, Max: math.MaxInt}
)

// maxSearchSteps bounds the branches of one search.
const maxSearchSteps = 3000

// solver finds values of terms for which rules hold, by interval arithmetic and bisection.
type solver struct {
	*Set
	// domains has the range of each term. For a totalTerm it is the range of the operand in the test's other cases.
	domains []model.Range
	// active has the rules of the Set, then the implicit ones.
	active []*rule
	// buckets are count terms that partition the cells. One without symbols has all that the others do not.
	buckets []*term
	// conflict is the last explicit rule that narrowed a domain or failed.
	conflict  *rule
	stepsLeft int
	// isForOneRecord says that the terms of a list are those of a record that exists.
	isForOneRecord bool
}

// newSolver returns a solver whose domains are within limits.
func (s *Set) newSolver(limits model.Limits) *solver {
	v := &solver{Set: s, active: slices.Clone(s.rules)}
	for _, t := range s.terms {
		v.domains = append(v.domains, s.getWidestDomain(t, limits))
	}
	for _, t := range s.usedTerms {
		switch {
		case t.kind == totalTerm:
			v.domains[t.index] = v.computeRange(t.operand)
		case t.kind == layerCountTerm && !t.layer.hasOwnSize:
			v.addImplicitRule(newComparison(newTermNode(t), less|equal, v.newAreaNode()))
		case t.field.IsCoordinate():
			v.addImplicitRule(newComparison(newOperation(opSubtract, newTermNode(t), newConstant(t.field.Base)), less, v.newCapacityNode(t)))
		case t.kind == distinctTerm && t.getTag() == "" && (t.members[0].kind != cellTerm || !s.hasRealCells()):
			v.addPigeonholeRule(t)
		}
	}
	if !s.isStacked() {
		v.addCountRules(limits)
	}
	for axis, side := range []*term{s.rows, s.cols} {
		if s.layout == nil {
			break
		}
		if length := s.layout.GetSide(axis); slices.Contains(s.usedTerms, s.names[length.Field]) && s.names[length.Field] != side {
			scaled := newOperation(opMultiply, newConstant(length.Factor), newTermNode(s.names[length.Field]))
			v.addImplicitRule(newComparison(newTermNode(side), equal, newOperation(opAdd, scaled, newConstant(length.Offset))))
		}
	}
	return v
}

func (s *Set) getWidestDomain(t *term, limits model.Limits) model.Range {
	switch {
	case t.limit != nil:
		return limits.Or(t.limit.Key, t.limit.MaxRange)
	case t.isBoolean():
		return model.Range{Max: 1}
	case t.kind == casesTerm && s.caseCount > 0:
		return model.Exactly(s.caseCount)
	case t.kind == casesTerm:
		return model.Range{Min: 1, Max: model.MaxBoards}
	case t.field.IsCoordinate():
		return model.Range{Min: t.field.Base, Max: model.MaxValue}
	case t.field.IsGeometric():
		return model.Range{Min: 1, Max: model.MaxValue}
	case t.kind == countTerm || t.kind == layerCountTerm || t.kind == lengthTerm || t.kind == wordLengthTerm:
		return model.Range{Max: model.MaxValue}
	}
	return anyValue
}

func (v *solver) addImplicitRule(root *node) {
	r := newRule(root)
	r.isImplicit, v.active = true, append(v.active, r)
}

// newCapacityNode returns an upper bound of the number of values that the field or cell t can have.
func (v *solver) newCapacityNode(t *term) *node {
	switch {
	case t.field.Type == model.RowField:
		return newTermNode(v.rows)
	case t.field.Type == model.ColumnField:
		return newTermNode(v.cols)
	case t.kind == wordTerm:
		return newConstant(math.MaxInt)
	case t.kind == cellTerm && !v.hasAnyNumbers():
		return newConstant(len(v.listSymbols()))
	case t.kind == cellTerm:
		nonNumbers := slices.DeleteFunc(v.listSymbols(), func(piece int) bool { _, isNumber := v.getNumber(piece); return isNumber })
		return newOperation(opAdd, &node{op: opWidth, term: t}, newConstant(len(nonNumbers)))
	}
	return &node{op: opWidth, term: t}
}

// addPigeonholeRule states that distinct records or cells cannot outnumber their possible values.
func (v *solver) addPigeonholeRule(t *term) {
	itemCount, capacity := v.newAreaNode(), newConstant(1)
	if list := t.members[0].scope; list.list != nil {
		itemCount = newOperation(opAdd, newTermNode(list.length), newConstant(list.lengthOffset))
	}
	for _, member := range t.members {
		capacity = newOperation(opMultiply, capacity, v.newCapacityNode(member))
	}
	v.addImplicitRule(newOperation(opOr, newOperation(opNot, newTermNode(t)), newComparison(itemCount, less|equal, capacity)))
}

// addCountRules makes a bucket of each symbol that a rule counts or that limits bounds, and ties the counts to the area.
func (v *solver) addCountRules(limits model.Limits) {
	addBucket := func(limit *model.Constraint, symbols ...int) *node {
		index := slices.IndexFunc(v.buckets, func(bucket *term) bool { return slices.Equal(bucket.symbols, symbols) })
		if index < 0 {
			bucket := &term{kind: countTerm, index: len(v.domains), limit: limit, symbols: symbols}
			index, v.buckets, v.domains = len(v.buckets), append(v.buckets, bucket), append(v.domains, v.getWidestDomain(bucket, limits))
		}
		return newTermNode(v.buckets[index])
	}
	for _, t := range v.usedTerms {
		if t.kind != countTerm {
			continue
		}
		sum := newConstant(0)
		for _, piece := range t.symbols {
			sum = newOperation(opAdd, sum, addBucket(v.findCountLimit(piece), piece))
		}
		v.addImplicitRule(newComparison(newTermNode(t), equal, sum))
	}
	for _, limit := range v.limits {
		if limit.Counts && limits.Or(limit.Key, limit.MaxRange) != limit.MaxRange {
			addBucket(limit, limit.Piece)
		}
	}
	if v.buckets == nil {
		return
	}
	if v.hasAnyNumbers() || len(v.buckets) < len(v.listSymbols()) {
		addBucket(nil)
	}
	sum := newConstant(0)
	for _, bucket := range v.buckets {
		sum = newOperation(opAdd, sum, newTermNode(bucket))
	}
	v.addImplicitRule(newComparison(sum, equal, v.newAreaNode()))
}

// applyToCorners returns the range of an operator that is monotonic in each operand.
func applyToCorners(op operator, left, right model.Range) model.Range {
	first, _ := applyOperator(op, left.Min, right.Min)
	second, _ := applyOperator(op, left.Min, right.Max)
	third, _ := applyOperator(op, left.Max, right.Min)
	fourth, _ := applyOperator(op, left.Max, right.Max)
	return model.Range{Min: min(first, second, third, fourth), Max: max(first, second, third, fourth)}
}

func getAbsoluteRange(r model.Range) model.Range {
	return model.Range{Min: max(r.Min, -r.Max, 0), Max: max(r.Max, -r.Min)}
}

func applyToRanges(op operator, left, right model.Range) model.Range {
	switch isExact := left.Min == left.Max && right.Min == right.Max; {
	case op == opAnd:
		return model.Range{Min: min(left.Min, right.Min), Max: min(left.Max, right.Max)}
	case op == opOr:
		return model.Range{Min: max(left.Min, right.Min), Max: max(left.Max, right.Max)}
	case isExact:
	case op == opModulo && right.Min > 0:
		if quotients := applyToCorners(opDivide, left, right); right.Min != right.Max || quotients.Min != quotients.Max {
			return model.Range{Max: right.Max - 1}
		}
	case op == opPower && right.Min == right.Max && right.Min%2 == 0:
		left = getAbsoluteRange(left)
	case op == opModulo, op == opDivide && right.Has(0), op == opPower && left.Min < 0:
		return anyInteger
	case op == opPower:
		right = model.Range{Min: max(right.Min, 0), Max: max(right.Max, 0)}
	}
	return applyToCorners(op, left, right)
}

// computeRange returns a range that has every defined value of n for terms within their domains.
func (v *solver) computeRange(n *node) model.Range {
	switch n.op {
	case opConstant:
		return model.Exactly(n.value)
	case opWidth:
		return model.Range{Max: v.domains[n.term.index].Max - v.domains[n.term.index].Min + 1}
	case opTerm:
		return v.computeTermRange(n.term)
	}
	left := v.computeRange(n.operands[0])
	switch n.op {
	case opNot:
		return model.Range{Min: 1 - left.Max, Max: 1 - left.Min}
	case opNegate:
		return model.Range{Min: -left.Max, Max: -left.Min}
	case opAbs:
		return getAbsoluteRange(left)
	case opChain:
		result := model.Exactly(1)
		for i, c := range n.comparisons {
			right := v.computeRange(n.operands[i+1])
			if outcomes := compareRanges(left, right); outcomes&c == 0 {
				return model.Range{}
			} else if outcomes&^c != 0 {
				result.Min = 0
			}
			left = right
		}
		return result
	}
	return applyToRanges(n.op, left, v.computeRange(n.operands[1]))
}

func (v *solver) computeTermRange(t *term) model.Range {
	if t.kind != totalTerm {
		return v.domains[t.index]
	}
	own, cases := v.computeRange(t.operand), v.domains[v.cases.index]
	if v.caseCount > 0 {
		return applyToCorners(opMultiply, own, cases)
	}
	return applyToCorners(opAdd, own, applyToCorners(opMultiply, v.domains[t.index], model.Range{Min: cases.Min - 1, Max: cases.Max - 1}))
}

func (v *solver) isPossible(r *rule) bool { return v.computeRange(r.root).Max == 1 }

// shave removes from both ends of the domain of t the values for which r cannot hold, and reports whether there were any.
func (v *solver) shave(r *rule, t *term) bool {
	domain := &v.domains[t.index]
	original, shaved := *domain, *domain
	isPossibleIn := func(minimum, maximum int) bool {
		*domain = model.Range{Min: minimum, Max: maximum}
		return v.isPossible(r)
	}
	if shaved.Min < shaved.Max && !isPossibleIn(shaved.Min, shaved.Min) {
		for high := shaved.Max; shaved.Min < high; {
			if middle := shaved.Min + (high-shaved.Min)/2; isPossibleIn(shaved.Min, middle) {
				high = middle
			} else {
				shaved.Min = middle + 1
			}
		}
	}
	if shaved.Min < shaved.Max && !isPossibleIn(shaved.Max, shaved.Max) {
		for low := shaved.Min; low < shaved.Max; {
			if middle := shaved.Max - (shaved.Max-low)/2; isPossibleIn(middle, shaved.Max) {
				low = middle
			} else {
				shaved.Max = middle - 1
			}
		}
	}
	*domain = shaved
	return shaved != original
}

// reviseRule narrows the domains of the terms of r. A rule about a list that may be empty says nothing of other terms.
func (v *solver) reviseRule(r *rule) (isChanged, isFeasible bool) {
	mayBeVacuous := r.scope != nil && r.scope.list != nil && v.domains[r.scope.length.index].Min+r.scope.lengthOffset <= 0
	isTagged := r.scope != nil && r.item.getTag() != "" && !v.isForOneRecord
	mayBeVacuous = mayBeVacuous && !v.isForOneRecord || isTagged
	if !v.isPossible(r) {
		if mayBeVacuous && !isTagged {
			length := &v.domains[r.scope.length.index]
			isChanged, *length = length.Max > -r.scope.lengthOffset, model.Exactly(-r.scope.lengthOffset)
		}
		return isChanged, mayBeVacuous
	}
	for _, t := range r.terms {
		if t.kind == totalTerm {
			for _, input := range append(t.listInputs(), v.cases) {
				isChanged = !mayBeVacuous && v.shave(r, input) || isChanged
			}
		} else if t.scope != nil || !mayBeVacuous {
			isChanged = v.shave(r, t) || isChanged
		}
	}
	return isChanged, mayBeVacuous || !isChanged || v.isPossible(r)
}

// propagate narrows the domains by all rules, and reports false if one of those cannot hold.
func (v *solver) propagate() bool {
	const maxRounds = 8
	for round, isChanged := 0, true; isChanged && round < maxRounds; round++ {
		isChanged = false
		for _, r := range v.active {
			isRuleChanged, isFeasible := v.reviseRule(r)
			if !r.isImplicit && (isRuleChanged || !isFeasible) {
				v.conflict = r
			}
			if !isFeasible {
				return false
			}
			isChanged = isChanged || isRuleChanged
		}
	}
	return true
}

// search gives each of terms one value, as near as it can to the one that choose picks from its domain. It leaves the
// domains unchanged if it fails.
func (v *solver) search(terms []*term, choose func(t *term, domain model.Range) int) bool {
	if len(terms) == 0 {
		return true
	}
	t, whole := terms[0], v.domains[terms[0].index]
	if whole.Min == whole.Max {
		return v.search(terms[1:], choose)
	}
	preferred := whole.Clamp(choose(t, whole))
	var tryDomain func(model.Range) bool
	bisect := func(domain model.Range) bool {
		middle := domain.Min + (domain.Max-domain.Min)/2
		near, far := model.Range{Min: domain.Min, Max: middle}, model.Range{Min: middle + 1, Max: domain.Max}
		if preferred > middle {
			near, far = far, near
		}
		return tryDomain(near) || tryDomain(far)
	}
	tryDomain = func(domain model.Range) bool {
		if v.stepsLeft--; v.stepsLeft < 0 {
			return false
		}
		saved := slices.Clone(v.domains)
		if v.domains[t.index] = domain; v.propagate() {
			if domain = v.domains[t.index]; domain.Min == domain.Max && v.search(terms[1:], choose) || domain.Min < domain.Max && bisect(domain) {
				return true
			}
		}
		copy(v.domains, saved)
		return false
	}
	return tryDomain(model.Exactly(preferred)) || bisect(whole)
}

// solve is propagate followed by search.
func (v *solver) solve(terms []*term, choose func(t *term, domain model.Range) int) bool {
	v.stepsLeft = maxSearchSteps
	return v.propagate() && v.search(terms, choose)
}

// newConflictError explains why solve failed for boards whose sides are within rows and cols.
func (v *solver) newConflictError(rows, cols model.Range) error {
	conflict := i18n.T("the constraints")
	if v.conflict != nil {
		conflict = v.conflict.root.String()
	}
	if v.stepsLeft < 0 {
		return i18n.Errorf("no %s × %s board was found that satisfies %s together with the other constraints and settings",
			rows.FormatRange(), cols.FormatRange(), conflict)
	}
	return i18n.Errorf("no %s × %s board satisfies %s together with the other constraints and settings", rows.FormatRange(), cols.FormatRange(), conflict)
}

// NarrowLimits implements model.ConstraintSet.
func (s *Set) NarrowLimits(allowed model.Limits) model.Limits {
	v, narrowed := s.newSolver(allowed), model.Limits{}
	if !v.propagate() {
		return narrowed
	}
	for _, t := range s.usedTerms {
		if t.limit != nil && v.domains[t.index] != allowed.Or(t.limit.Key, t.limit.MaxRange) {
			narrowed[t.limit.Key] = v.domains[t.index]
		}
	}
	if side, isNarrowed := narrowed[model.RowsKey]; isNarrowed && s.kind.Square {
		narrowed[model.ColsKey] = side
	}
	return narrowed
}

// GetCaseRange returns a range that has the number of cases of every valid test.
func (s *Set) GetCaseRange(allowed model.Limits) model.Range {
	if v := s.newSolver(allowed); s.cases != nil && v.propagate() {
		return v.domains[s.cases.index]
	}
	return model.Exactly(1)
}

// FitArgs returns the size and the values nearest to size and asked for which a board within allowed may satisfy s.
func (s *Set) FitArgs(random *rand.Rand, size geom.Size, asked model.Values, allowed model.Limits) (geom.Size, model.Values, error) {
	v, terms, preferred := s.newSolver(allowed), []*term{s.rows, s.cols}, map[*term]int{s.rows: size.Rows, s.cols: size.Cols}
	if random.IntN(2) == 0 {
		slices.Reverse(terms)
	}
	for _, value := range asked {
		if t := s.names[value.Key]; t != nil && t.kind == measureTerm && slices.Contains(s.usedTerms, t) {
			terms, preferred[t] = append(terms, t), value.Number
		}
	}
	if random.IntN(3) > 0 { // otherwise one side is kept, and the other gives way
		scaled := v.scaleDown(size)
		preferred[s.rows], preferred[s.cols] = scaled.Rows, scaled.Cols
	}
	if !v.solve(terms, func(t *term, _ model.Range) int { return preferred[t] }) {
		return size, asked, v.newConflictError(s.getWidestDomain(s.rows, allowed), s.getWidestDomain(s.cols, allowed))
	}
	for _, t := range terms[2:] {
		asked = asked.Set(model.Value{Key: t.text, Number: v.domains[t.index].Min})
	}
	return geom.Size{Rows: v.domains[s.rows.index].Min, Cols: v.domains[s.cols.index].Min}, asked, nil
}

// scaleDown returns the largest size of the proportions of size that the rules do not rule out as too large.
func (v *solver) scaleDown(size geom.Size) geom.Size {
	saved, longSide := slices.Clone(v.domains), max(size.Rows, size.Cols)
	scale := func(length int) geom.Size {
		return geom.Size{Rows: max(size.Rows*length/longSide, 1), Cols: max(size.Cols*length/longSide, 1)}
	}
	low, high := 1, longSide
	for middle := high; low < high; middle = high - (high-low)/2 {
		rows, cols := &v.domains[v.rows.index], &v.domains[v.cols.index]
		rows.Min, cols.Min = rows.Clamp(scale(middle).Rows), cols.Clamp(scale(middle).Cols)
		if v.propagate() {
			low = middle
		} else {
			high = middle - 1
		}
		copy(v.domains, saved)
	}
	return scale(low)
}
