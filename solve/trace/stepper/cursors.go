package stepper

import (
	"regexp"
	"slices"
	"strings"

	"boardlab/model/geom"
	"boardlab/model/scene"
)

// indexPair is two variables that a function uses as an array's subscripts or, if table is nil, as coordinates under alignment.
type indexPair struct {
	function  string
	names     [2]string
	table     *Table
	alignment Alignment
}

// findAlignment returns where the values of a pair fall on the pane.
func (p pane) findAlignment(pair indexPair) (alignment Alignment, isAligned bool) {
	if pair.table == nil {
		return pair.alignment, p.isBoard
	}
	return p.getAlignment(pair.table)
}

// isMentioned reports whether a line uses a pair. Coordinates are often changed one at a time.
func (pair indexPair) isMentioned(line *sourceLine) bool {
	hasFirst, hasSecond := line.mentions(pair.names[0]), line.mentions(pair.names[1])
	return hasFirst && hasSecond || pair.table == nil && (hasFirst || hasSecond)
}

// findIndexPairs reads the pairs off the source: the x and y of dist[x][y], and those that they are computed from.
func (t *Trace) findIndexPairs() (pairs []indexPair) {
	const name, shift = `\s*([\pL_][\pL\d_]*(?:\.[\pL_][\pL\d_]*)?)\s*`, `(?:[-+][^\[\],]*(?:\[[^\[\]]*\])*\s*)?`
	const pair = `\[\(?` + name + `(` + shift + `)(?:\]\s*\[|,|\*\s*\w+\s*\+)` + name + `(` + shift + `)\)?\]`
	subscripts := regexp.MustCompile(`([\pL_][\pL\d_]*)\s*((?:\[[^\[\]]*\]\s*)?)` + pair)
	planeSubscripts := regexp.MustCompile(`([\pL_][\pL\d_]*)\s*()` + pair)
	functions := t.mapLinesToFunctions()
	add := func(pair indexPair) {
		if pair.names[0] != pair.names[1] && !slices.Contains(pairs, pair) {
			pairs = append(pairs, pair)
		}
	}
	for _, table := range t.Tables {
		pattern := planeSubscripts
		if table.Rank == 3 && table.Alignment.layerAxis == firstAxis {
			pattern = subscripts
		}
		for i, line := range t.source {
			function, isExecuted := functions[i+1]
			for _, match := range pattern.FindAllStringSubmatch(line.code, -1) {
				if isExecuted && (match[1] == table.Variable.Name || strings.HasSuffix(table.Name, "."+match[1])) && (table.FitsBoard || table.Rank > 1) {
					add(indexPair{function: function, names: [2]string{match[3], match[5]}, table: table})
				}
			}
		}
	}
	for _, pair := range slices.Clone(pairs) {
		if origin, found := t.findOrigin(pair, functions); found {
			add(origin)
		}
	}
	return pairs
}

func (t *Trace) mapLinesToFunctions() map[int]string {
	isSeen, functions := make([]bool, len(t.Sites)), map[int]string{}
	for _, step := range t.Steps {
		if !isSeen[step.Site] {
			isSeen[step.Site], functions[int(t.Sites[step.Site].Line)] = true, t.Calls[step.Call].Function
		}
	}
	return functions
}

// findOrigin returns the x and y of "nx = x + dx[k], ny = y + dy[k]", or of "nx, ny = x + dx, y + dy".
func (t *Trace) findOrigin(pair indexPair, functions map[int]string) (origin indexPair, found bool) {
	const name = `\s*([\pL_][\pL\d_.]*)\s*[-+]`
	first, second := regexp.QuoteMeta(pair.names[0]), regexp.QuoteMeta(pair.names[1])
	var code strings.Builder
	for i, line := range t.source {
		if functions[i+1] == pair.function {
			code.WriteString(line.code + "\n")
		}
	}
	pattern := regexp.MustCompile(`\b` + first + `\s*,\s*` + second + `\s*=` + name + `[^,\n]*,` + name +
		`|\b` + first + `\s*=` + name + `(?s:.{0,80}?)\b` + second + `\s*=` + name)
	match := pattern.FindStringSubmatch(code.String())
	if match == nil {
		return origin, false
	}
	pair.names = [2]string{match[1] + match[3], match[2] + match[4]}
	return pair, true
}

// listLivePairs returns the pairs that the current call has mentioned lately, the latest first, with a pair for table if there is one.
func (s state) listLivePairs(table *Table) (live []indexPair) {
	const lookBackSteps = 60
	call := s.Steps[s.step].Call
	for step, count := s.step, 0; step >= 0 && count < lookBackSteps && s.Steps[step].Call >= call; step, count = step-1, count+1 {
		for s.Steps[step].Call > call { // back over a call
			step = max(int(s.frames[s.Steps[step].Call].firstStep)-1, 0)
			if step == 0 {
				return live
			}
		}
		line := s.source.getLine(s.GetLine(step))
		for _, pair := range s.pairs {
			if pair.function != s.Calls[call].Function || !pair.isMentioned(line) {
				continue
			}
			if i := slices.IndexFunc(live, func(other indexPair) bool { return other.names == pair.names }); i < 0 {
				live = append(live, pair)
			} else if pair.table == table {
				live[i] = pair
			}
		}
	}
	return live
}

// listCursors marks the cells of the live pairs. A pair just off the board points at the edge.
func (s state) listCursors(p pane) (marks []scene.Mark) {
	const maxCursorCount = 2
	count := 0
	for _, pair := range s.listLivePairs(p.table) {
		first, hasFirst := s.readInteger(pair.names[0])
		second, hasSecond := s.readInteger(pair.names[1])
		alignment, isAligned := p.findAlignment(pair)
		if !hasFirst || !hasSecond || !isAligned || count == maxCursorCount {
			continue
		}
		cell, label, role := alignment.getPairCell(first, second), pair.names[0]+", "+pair.names[1], scene.Plain
		if count == 0 {
			role = scene.Focus
		}
		if nearest := p.size.Area().Clamp(cell); nearest == cell {
			marks = append(marks, scene.MarkAt(scene.Cursor, role, cell), scene.TagAt(cell, role, label))
		} else if span := geom.Span(nearest, cell); span.Rows()*span.Cols() == 2 {
			marks = append(marks, scene.Mark{Shape: scene.Flag, Role: role, From: nearest, To: cell, Label: label})
		} else {
			continue
		}
		count++
	}
	if marks == nil && p.isBoard {
		return s.listRecordCursors()
	}
	return marks
}

// listRecursionPath joins the cells that the active calls of a recursive function were given, or are trying.
func (s state) listRecursionPath(p pane) (marks []scene.Mark) {
	const maxDepth = 5000
	var previous geom.Cell
	calls := s.listCalls(maxDepth)
	for i, call := range calls {
		cell, found := s.findCallCell(call, s.listParameters(call), p)
		if function := s.Calls[call].Function; !found && i == 0 && len(calls) > 1 && s.Calls[calls[1]].Function == function {
			cell, found = s.findCallCell(call, s.slots[:s.localCount], p)
		} else if !found && i > 0 && (s.Calls[calls[i-1]].Function == function || i+1 < len(calls) && s.Calls[calls[i+1]].Function == function) {
			cell, found = s.findCallCell(call, s.listCallerLocals(calls[i-1]), p)
		}
		if !found {
			continue
		}
		if !previous.None() && previous != cell {
			marks = append(marks, scene.Mark{Shape: scene.Trail, Role: scene.Focus, From: cell, To: previous})
		}
		previous = cell
	}
	return marks
}

// findCallCell returns the cell of the first pair that is among the variables of a call, with at least one of them a parameter.
func (s state) findCallCell(call int32, variables []slot, p pane) (cell geom.Cell, found bool) {
	inCall := state{Trace: s.Trace, step: s.step, slots: variables, localCount: len(variables)}
	for _, pair := range s.pairs {
		isParameter := func(at slot) bool {
			name, _, _ := strings.Cut(pair.names[0], ".")
			return s.Variables[at.variable].IsParameter && (s.Variables[at.variable].Name == name || s.Variables[at.variable].Name == pair.names[1])
		}
		if pair.function != s.Calls[call].Function || !slices.ContainsFunc(variables, isParameter) {
			continue
		}
		first, hasFirst := inCall.readInteger(pair.names[0])
		second, hasSecond := inCall.readInteger(pair.names[1])
		if alignment, isAligned := p.findAlignment(pair); hasFirst && hasSecond && isAligned {
			cell = alignment.getPairCell(first, second)
			return cell, p.size.Has(cell)
		}
	}
	return cell, false
}
