package native

import (
	"cmp"
	"path"
	"slices"
	"strings"
)

// stepEvent is an event of the user's source. line is set if it has a site.
type stepEvent struct{ event, line int }

// position is a line and a column of the source. It is zero in code that is inlined from another file.
type position struct{ line, column int }

// listPositions returns the position of each statement.
func (in *instrumenter) listPositions(body []statement) []position {
	positions := make([]position, len(body))
	var current position
	for i, s := range body {
		if s.mnemonic == ".loc" {
			var fileName string
			if fileName, current = in.parseLocation(s); fileName != path.Clean(in.sourceName) {
				current = position{}
			}
		}
		positions[i] = current
	}
	return positions
}

// planStepEvents returns the events that precede each instruction in the body of one of the user's functions, by its index.
func planStepEvents(name string, body []statement, positions []position) map[int][]stepEvent {
	first, prologueEnd := slices.IndexFunc(body, statement.isInstruction), findPrologueEnd(body)
	epilogueStarts, jumps, filter := findEpilogueStarts(body), findJumps(body), newNoiseFilter(body, positions)
	siteIndex, siteLine, entryEvent := first, max(positions[first].line, 1), eventEnter
	if name == "main" {
		entryEvent = eventEnterMain
	}
	events := map[int][]stepEvent{first: {{entryEvent, siteLine}}}
	events[prologueEnd] = append(events[prologueEnd], stepEvent{event: eventFrame})
	// needsSite is set where execution can arrive without passing the site at siteIndex, and where the scope changes.
	needsSite, hasLocation, isLoopStart, isSkipped := true, false, false, false
	for i, s := range body {
		if s.isJumpTarget() || hasAnyPrefix(s.label, ".LBB", ".LBE") {
			jump := jumps[s.label]
			needsSite = needsSite || jump.first < siteIndex || jump.last > i
			isLoopStart = isLoopStart || jump.last > i && !filter.isGeneratedLoop(i, jump.last+1)
		}
		hasLocation = hasLocation || s.mnemonic == ".loc"
		if !s.isInstruction() || i < prologueEnd {
			continue
		}
		line := positions[i].line
		if hasLocation {
			isSkipped = line == 0 || filter.isNoise(i, line < siteLine && !isLoopStart)
		}
		if !isSkipped && (isLoopStart || line != siteLine || needsSite && (hasLocation || !isJumpOnly(body[i:]))) {
			event := eventLine
			if isLoopStart {
				event = eventIteration
			}
			events[i] = append(events[i], stepEvent{event, line})
			siteIndex, siteLine, needsSite, isLoopStart = i, line, false, false
		}
		if epilogueStarts[i] {
			events[i], isSkipped = append(events[i], stepEvent{event: eventLeave}), true
		}
		hasLocation = false
	}
	return events
}

// findPrologueEnd returns the index of the first instruction after the prologue.
func findPrologueEnd(body []statement) int {
	start := slices.IndexFunc(body, func(s statement) bool { return s.mnemonic == ".seh_endprologue" })
	hasFramePointer := false
	for i := start + 1; i < len(body); i++ {
		s := body[i]
		if hasFramePointer && (s.mnemonic == ".loc" || s.isJumpTarget()) {
			start = i
		}
		if !s.isInstruction() {
			continue
		}
		isStackProbe := s.mnemonic == "orq" && strings.HasSuffix(s.arguments, "(%rsp)")
		if start >= 0 || hasFramePointer && !isStackProbe && (!s.adjustsFrame() || hasAnyPrefix(s.mnemonic, "pop", "leave")) {
			return i
		}
		hasFramePointer = hasFramePointer || s.arguments == "%rsp, %rbp"
	}
	return len(body)
}

// findEpilogueStarts returns the index of the first instruction of each epilogue.
func findEpilogueStarts(body []statement) map[int]bool {
	starts := map[int]bool{}
	for i, s := range body {
		if s.mnemonic != "ret" {
			continue
		}
		start := i
		for j := i - 1; j >= 0 && !body[j].isJumpTarget() && body[j].mnemonic != ".loc"; j-- {
			if body[j].isInstruction() {
				if !body[j].adjustsFrame() || body[j].arguments == "%rsp, %rbp" {
					break
				}
				start = j
			}
		}
		starts[start] = true
	}
	return starts
}

// jumpRange has the indexes of the first and the last direct jump to a label.
type jumpRange struct{ first, last int }

func findJumps(body []statement) map[string]jumpRange {
	jumps := map[string]jumpRange{}
	for i, s := range body {
		if strings.HasPrefix(s.mnemonic, "j") {
			jumps[s.arguments] = jumpRange{cmp.Or(jumps[s.arguments].first, i), i}
		}
	}
	return jumps
}
