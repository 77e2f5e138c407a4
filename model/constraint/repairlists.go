package constraint

import (
	"slices"

	"boardlab/model"
)

// listRepair makes the records of one list satisfy its rules, one at a time.
type listRepair struct {
	*repairer
	list *scope
	// rules are those of the current record, out of allRules.
	rules, allRules []*rule
	// terms are the list's, and integers the used ones that can be drawn again.
	terms, integers []*term
	// ranges has, by term index, where each of integers is drawn from.
	ranges []model.Range
	// orderedPairs are the fields that a rule compares directly. Swapping them keeps the distribution of the values.
	orderedPairs [][2]*term
	distincts    []*distinctKeys
	record       []model.FieldValue
	solver       *solver
	key          []byte
}

// distinctKeys has the keys of the records so far, for one distinct term.
type distinctKeys struct {
	members []*term
	seen    map[string]bool
	// candidates numbers all possible keys in random order, if they are so few that drawing would seldom find a free one.
	candidates []int32
}

func (r *repairer) repairList(list *scope) {
	const maxFailures = 20
	source := r.board.Values.GetRecords(list.list)
	length := r.values[list.length.index] + list.lengthOffset
	if length > max(model.MaxMoves, source.Len()) {
		return
	}
	l, builder, failureCount := r.newListRepair(list, length), model.NewRecordsBuilder(source.Fields(), length), 0
	if source.Len() == 0 {
		source = list.list.DefaultRecords
	}
	for index := 0; index < length && failureCount < maxFailures && source.Len() > 0; index++ {
		if l.loadRecord(source, index%source.Len()); index >= source.Len() {
			l.drawFields(slices.DeleteFunc(slices.Clone(list.fields), func(t *term) bool { return t.kind != fieldTerm }))
		}
		if !l.repairRecord(source) {
			failureCount++
			continue
		}
		for _, d := range l.distincts {
			if l.hasField(d.members[0]) {
				d.seen[string(l.buildKey(d))] = true
			}
		}
		builder.Append(l.record)
	}
	// A shorter list will do if its count is free: there may be no more distinct records.
	if repaired := builder.Build(); repaired.Len() == length || r.isAdjustable(list.length) {
		r.board = r.board.WithRecords(list.list, repaired)
	}
}

func (r *repairer) newListRepair(list *scope, length int) *listRepair {
	l := &listRepair{
		repairer: r, list: list, allRules: r.listScopeRules(list), terms: r.listScopeTerms(list),
		ranges: make([]model.Range, len(r.terms)), record: make([]model.FieldValue, len(list.fields)),
	}
	l.solver = &solver{Set: r.Set, domains: slices.Clone(r.goal.domains), isForOneRecord: true}
	for _, t := range list.fields {
		domain := &l.solver.domains[t.index]
		if t.field.IsCoordinate() {
			onBoard := t.field.GetCoordinateRange(r.board.Dimensions())
			*domain = model.Range{Min: onBoard.Clamp(domain.Min), Max: onBoard.Clamp(domain.Max)}
		}
		l.ranges[t.index] = r.getPreferredRange(t, *domain, 1)
		for _, other := range list.fields {
			if t.field.Edge == model.MinEdge && other.field.Edge == model.MaxEdge && t.field.Name == other.field.Name && t.field.Type == other.field.Type {
				l.allRules = append(l.allRules, newRule(newComparison(newTermNode(t), less|equal, newTermNode(other))))
			}
		}
		if t.kind == fieldTerm && (slices.Contains(r.usedTerms, t) || t.field.IsCoordinate()) {
			l.integers = append(l.integers, t)
		}
	}
	for _, t := range r.listGoals(distinctTerm, true) {
		if t.members[0].scope == list {
			l.distincts = append(l.distincts, l.newDistinctKeys(t.members, length))
		}
	}
	l.rules = l.allRules
	for _, candidate := range l.rules {
		candidate.root.visit(func(n *node) {
			for i := range n.comparisons {
				if left, right := n.operands[i].term, n.operands[i+1].term; slices.Contains(l.integers, left) && slices.Contains(l.integers, right) {
					l.orderedPairs = append(l.orderedPairs, [2]*term{left, right})
				}
			}
		})
	}
	return l
}

func (l *listRepair) newDistinctKeys(members []*term, length int) *distinctKeys {
	d := &distinctKeys{members: members, seen: make(map[string]bool, length)}
	countKeys := func() int {
		count := 1
		for _, t := range members {
			if t.kind == fieldTerm {
				count, _ = applyOperator(opMultiply, count, l.ranges[t.index].Max-l.ranges[t.index].Min+1)
			}
		}
		return count
	}
	for _, t := range members {
		if countKeys() < length {
			l.ranges[t.index] = l.getPreferredRange(t, l.solver.domains[t.index], 2*length)
		}
	}
	if count := countKeys(); count <= 8*length+64 {
		d.candidates = listShuffledIndexes(l.random, count)
	}
	return d
}

func (l *listRepair) loadRecord(records *model.Records, index int) {
	for _, t := range l.terms {
		if t.members != nil {
			l.values[t.index] = t.computeFromWord(l.record[t.members[0].fieldIndex].Text)
			continue
		}
		l.record[t.fieldIndex] = getFieldValue(records, index, t.fieldIndex)
		l.values[t.index] = l.record[t.fieldIndex].Integer
	}
	if l.list.fields[0].field.Type == model.TagField {
		l.rules = slices.DeleteFunc(slices.Clone(l.allRules), func(r *rule) bool { return !l.hasField(r.item) })
	}
	l.solver.active = l.rules
}

// hasField reports whether the current record is of a type that has t.
func (l *listRepair) hasField(t *term) bool {
	return t.getTag() == "" || t.getTag() == l.record[0].Text
}

func (l *listRepair) setField(t *term, value int) {
	l.values[t.index], l.record[t.fieldIndex].Integer = value, value
}

func (l *listRepair) drawFields(fields []*term) {
	for _, t := range fields {
		l.setField(t, l.drawUniform(l.ranges[t.index]))
	}
}

func (l *listRepair) buildKey(d *distinctKeys) []byte {
	l.key = l.key[:0]
	for _, t := range d.members {
		l.key = appendKey(l.key, l.record[t.fieldIndex])
	}
	return l.key
}

// repairRecord changes the current record until it satisfies the rules and is no duplicate, and reports whether it could.
func (l *listRepair) repairRecord(source *model.Records) bool {
	const maxAttempts = 30
	for range maxAttempts {
		if !l.allHold(l.rules) && !l.redrawFields() && !l.solveFields(nil) {
			l.loadRecord(source, l.random.IntN(source.Len())) // its words may be what is wrong
			continue
		}
		index := slices.IndexFunc(l.distincts, func(d *distinctKeys) bool { return l.hasField(d.members[0]) && d.seen[string(l.buildKey(d))] })
		if index < 0 {
			return true
		}
		if !l.takeCandidate(l.distincts[index]) {
			l.loadRecord(source, l.random.IntN(source.Len()))
			l.drawFields(l.integers)
		}
	}
	return false
}

// takeCandidate gives the record the next unused key of d for which the rules can hold.
func (l *listRepair) takeCandidate(d *distinctKeys) bool {
	for len(d.candidates) > 0 {
		number := int(d.candidates[0])
		d.candidates = d.candidates[1:]
		for _, t := range d.members {
			if values := l.ranges[t.index]; t.kind == fieldTerm {
				l.setField(t, values.Min+number%(values.Max-values.Min+1))
				number /= values.Max - values.Min + 1
			}
		}
		if !d.seen[string(l.buildKey(d))] && (l.allHold(l.rules) || l.solveFields(d.members)) {
			return true
		}
	}
	return false
}

// redrawFields orders the fields, and draws those of a broken rule again, a few times. That is much faster than the solver.
func (l *listRepair) redrawFields() bool {
	const maxAttempts = 12
	for range maxAttempts {
		if l.orderFields() {
			return true
		}
		for _, candidate := range l.rules {
			if !candidate.root.holds(l.values) {
				l.drawFields(slices.DeleteFunc(slices.Clone(candidate.terms), func(t *term) bool { return t.kind != fieldTerm }))
			}
		}
	}
	return false
}

// orderFields swaps compared fields where that satisfies more rules, and reports whether all then hold.
func (l *listRepair) orderFields() bool {
	countFailures := func() (count int) {
		for _, candidate := range l.rules {
			count += model.SwitchValue(!candidate.root.holds(l.values))
		}
		return count
	}
	failureCount := countFailures()
	for _, pair := range l.orderedPairs {
		left, right := l.values[pair[0].index], l.values[pair[1].index]
		if !l.solver.domains[pair[0].index].Has(right) || !l.solver.domains[pair[1].index].Has(left) {
			continue
		}
		l.values[pair[0].index], l.values[pair[1].index] = right, left
		if count := countFailures(); count < failureCount {
			failureCount, left, right = count, right, left
		}
		l.setField(pair[0], left)
		l.setField(pair[1], right)
	}
	return failureCount == 0
}

// solveFields solves for the integer fields that are not in fixed. Each keeps its value where it can.
func (l *listRepair) solveFields(fixed []*term) bool {
	const maxSteps = 200
	v, saved := l.solver, slices.Clone(l.solver.domains)
	defer copy(v.domains, saved)
	for _, t := range l.terms {
		if t.kind != fieldTerm || slices.Contains(fixed, t) {
			v.domains[t.index] = model.Exactly(l.values[t.index])
		}
	}
	l.random.Shuffle(len(l.integers), func(i, j int) { l.integers[i], l.integers[j] = l.integers[j], l.integers[i] })
	v.stepsLeft = maxSteps
	if !v.propagate() || !v.search(l.integers, func(t *term, domain model.Range) int {
		if domain.Has(l.values[t.index]) {
			return l.values[t.index]
		}
		return l.drawValue(t, domain)
	}) {
		return false
	}
	for _, t := range l.integers {
		l.setField(t, v.domains[t.index].Min)
	}
	return l.allHold(l.rules)
}
