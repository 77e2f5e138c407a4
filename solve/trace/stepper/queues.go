package stepper

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"

	"boardlab/model/geom"
	"boardlab/model/scene"
	"boardlab/solve/trace/arrays"
	"boardlab/solve/trace/recording"
)

// queue is a variable that holds the cells which are waiting: a queue, a stack, a heap, or an array used as one.
type queue struct {
	variable int32
	// table is the array that its elements index, as decoder reads them.
	table   *Table
	decoder decoder
	// bounds names the variables that delimit the live part of an array. isInclusive says that they name its last element, and
	// the one before its first.
	bounds      []string
	isInclusive bool
	// isGrowing says that its length changes.
	isGrowing bool
}

// decoder finds two subscripts among the integers of an element. With a stride, both are in the integer at first.
type decoder struct{ first, second, stride int }

func (d decoder) decode(integers []int64) (first, second int, found bool) {
	if max(d.first, d.second) >= len(integers) {
		return 0, 0, false
	}
	if d.stride > 0 {
		return int(integers[d.first]) / d.stride, int(integers[d.first]) % d.stride, true
	}
	return int(integers[d.first]), int(integers[d.second]), true
}

func listDecoders(size geom.Size) (decoders []decoder) {
	const maxIntegerCount = 4
	for first := range maxIntegerCount {
		for second := range maxIntegerCount {
			if first != second {
				decoders = append(decoders, decoder{first: first, second: second})
			}
		}
	}
	slices.SortStableFunc(decoders, func(a, b decoder) int { return cmp.Compare(b.second-b.first, 0) - cmp.Compare(a.second-a.first, 0) })
	for stride := size.Cols; stride <= size.Cols+2; stride++ {
		decoders = append(decoders, decoder{stride: stride}, decoder{first: 1, second: 1, stride: stride})
	}
	return decoders
}

// candidate counts, for each decoder, the samples in which a variable held a cell that was being written.
type candidate struct {
	queue
	matchCounts              []int
	firstLength, sampleCount int
}

// findQueues samples the writes to the default array, and looks for containers that hold their cells.
func (t *Trace) findQueues() (queues []queue) {
	const maxSampleCount, minMatchShare = 24, 0.5
	table := t.GetDefaultTable()
	if table == nil || table.Rank == 1 && !table.FitsBoard {
		return nil
	}
	decoders := listDecoders(t.board.Dimensions())
	var candidates []*candidate
	for i := 0; i < len(table.computed); i += len(table.computed)/maxSampleCount + 1 {
		var nearby []geom.Cell
		for _, index := range table.computed[i:min(i+2, len(table.computed))] {
			nearby = append(nearby, table.Alignment.getCell(table.Indices[table.Writes[index].Element]))
		}
		s := t.seek(t.findStepAfterPush(table, i))
		for _, at := range s.slots {
			value := s.read(at)
			isList := value.Kind() >= recording.Sequence && value.Kind() != recording.Record && value.Kind() != recording.Map
			if !isList || t.Variables[at.variable].Name == table.Variable.Name {
				continue
			}
			position := slices.IndexFunc(candidates, func(c *candidate) bool { return c.variable == at.variable })
			if position < 0 {
				position = len(candidates)
				q := t.newQueue(at.variable, table)
				candidates = append(candidates, &candidate{queue: q, matchCounts: make([]int, len(decoders)), firstLength: value.Len()})
			}
			candidates[position].observe(s, value, decoders, nearby)
		}
	}
	for _, c := range candidates {
		best := slices.Max(c.matchCounts)
		if c.decoder = decoders[slices.Index(c.matchCounts, best)]; best > 0 && float64(best) >= minMatchShare*float64(c.sampleCount) &&
			(c.isGrowing || len(c.bounds) > 0) {
			queues = append(queues, c.queue)
		}
	}
	return queues
}

// findStepAfterPush returns a step soon after a computed write and before the next, by when its cell has usually been pushed.
func (t *Trace) findStepAfterPush(table *Table, position int) int {
	step, limit := int(table.Writes[table.computed[position]].Step), t.getLastStep()
	if position+1 < len(table.computed) {
		limit = max(int(table.Writes[table.computed[position+1]].Step)-1, step)
	}
	for end := min(step+4, limit); step < end && t.GetLine(step+1) >= t.GetLine(step); {
		step++
	}
	return step
}

func (t *Trace) newQueue(variable int32, table *Table) queue {
	q := queue{variable: variable, table: table}
	pattern := regexp.MustCompile(`\b` + regexp.QuoteMeta(t.Variables[variable].Name) + `\s*\[\s*(\+\+|--)?\s*(\w+)\s*(\+\+|--)?\s*\]`)
	for _, line := range t.source {
		for _, match := range pattern.FindAllStringSubmatch(line.code, -1) {
			name := match[2]
			isAdvanced := regexp.MustCompile(`\+\+\s*` + name + `\b|\b` + name + `\s*(\+\+|\+= *1\b)`)
			isBound := slices.ContainsFunc(t.source, func(l sourceLine) bool { return !l.mentions("for") && isAdvanced.MatchString(l.code) })
			if isBound && !slices.Contains(q.bounds, name) {
				q.bounds = append(q.bounds, name)
			}
			q.isInclusive = q.isInclusive || match[1] == "++"
		}
	}
	if len(q.bounds) > 2 {
		q.bounds = nil
	}
	return q
}

func (c *candidate) observe(s state, value recording.Value, decoders []decoder, nearby []geom.Cell) {
	const maxEndLength = 40
	c.isGrowing = c.isGrowing || value.Len() != c.firstLength || value.Kind() >= recording.Queue && value.Kind() != recording.Set
	start, end := c.getRange(s, value)
	if start == end {
		return
	}
	c.sampleCount++
	isMatched := make([]bool, len(decoders))
	for position := start; position < end; position++ {
		if position == start+maxEndLength && value.Kind() != recording.Heap {
			position = max(position, end-maxEndLength)
		}
		integers := arrays.AppendIntegers(nil, value.Element(position))
		for i, d := range decoders {
			if first, second, found := d.decode(integers); found && slices.Contains(nearby, c.table.Alignment.getPairCell(first, second)) {
				isMatched[i] = true
			}
		}
	}
	for i := range decoders {
		if isMatched[i] {
			c.matchCounts[i]++
		}
	}
}

// getRange returns the positions of the elements that are waiting.
func (q queue) getRange(s state, value recording.Value) (start, end int) {
	const maxLength = 20_000
	var bounds []int
	for _, name := range q.bounds {
		if bound, found := s.readInteger(name); found && value.Kind() == recording.Sequence {
			bounds = append(bounds, bound)
		}
	}
	switch end = value.Len(); {
	case len(bounds) < len(q.bounds) && !q.isGrowing:
		return 0, 0
	case len(bounds) == 2:
		start, end = min(bounds[0], bounds[1]), max(bounds[0], bounds[1])
	case len(bounds) == 1 && q.isGrowing:
		start = bounds[0]
	case len(bounds) == 1:
		end = bounds[0]
	}
	if q.isInclusive && len(bounds) > 0 {
		start, end = start+1, end+1
	}
	end = max(min(end, value.Len(), start+maxLength), 0)
	return max(min(start, end), 0), end
}

// isOnLayer reports whether an element is on the layer of the board that p shows after step. The layer is taken to be next to
// the row and the column among its integers, as it is among the subscripts.
func (q queue) isOnLayer(integers []int64, p pane, step int) bool {
	position := max(q.decoder.first, q.decoder.second) + 1
	if before := min(q.decoder.first, q.decoder.second) - 1; before >= 0 && (p.alignment.layerAxis == firstAxis || position == len(integers)) {
		position = before
	}
	return p.table != q.table || !p.alignment.isStacked || position >= len(integers) || integers[position] == int64(p.findLayer(step))
}

// showQueue returns the first of the queues that is in scope as a list, and its cells as marks.
func (s state) showQueue(p pane) (list scene.List, marks []scene.Mark) {
	const maxItemCount = 40
	list.Name = s.Variables[s.queues[0].variable].Name
	for _, q := range s.queues {
		i := slices.IndexFunc(s.slots, func(at slot) bool { return at.variable == q.variable })
		if i < 0 || !s.read(s.slots[i]).Kind().HasElements() {
			continue
		}
		value := s.read(s.slots[i])
		start, end := q.getRange(s, value)
		isStack := value.Kind() == recording.Stack || value.Kind() == recording.Sequence && len(q.bounds) == 1 && !q.isGrowing
		hasOrder := isStack || value.Kind() != recording.Sequence || len(q.bounds) > 0
		alignment, isAligned := p.getAlignment(q.table)
		list = scene.List{Name: s.Variables[q.variable].Name, MoreAfter: !isStack && end-start > maxItemCount, MoreBefore: isStack && end-start > maxItemCount}
		for position := start; position < end; position++ {
			element, role := value.Element(position), scene.Plain
			if hasOrder && (isStack && position == end-1 || !isStack && position == start) {
				role = scene.Focus
			}
			integers := arrays.AppendIntegers(nil, element)
			first, second, found := q.decoder.decode(integers)
			if cell := alignment.getPairCell(first, second); found && isAligned && p.size.Has(cell) && q.isOnLayer(integers, p, s.step) {
				marks = append(marks, scene.MarkAt(scene.Frontier, role, cell))
			}
			if isStack && position >= end-maxItemCount || !isStack && position < start+maxItemCount {
				text, _ := arrays.Format(element)
				list.Items = append(list.Items, scene.Item{Text: cmp.Or(text, fmt.Sprintf("(%d,%d)", first, second)), Role: role})
			}
		}
		if isStack {
			list.Centre = max(len(list.Items)-1, 0)
		}
		break
	}
	return list, marks
}
