package native

import (
	"regexp"
	"slices"
	"strings"
	"sync"
)

// noiseFilter recognizes the code of a function whose line is not that of a statement that is running.
type noiseFilter struct {
	body      []statement
	positions []position
	// closingBrace is the position of the epilogue, if that differs from the position of the prologue.
	closingBrace position
	returnIndex  int
	// destructorPositions has the position of each call of a destructor. For a variable, it can be that of its declaration.
	destructorPositions map[position]bool
	// cleanupEnd is the index after the latest run of destructors.
	cleanupEnd int
}

func newNoiseFilter(body []statement, positions []position) *noiseFilter {
	f := &noiseFilter{body: body, positions: positions, destructorPositions: map[position]bool{}}
	prologue := positions[slices.IndexFunc(body, statement.isInstruction)]
	for i, s := range body {
		if s.mnemonic == "ret" && positions[i] != prologue {
			f.closingBrace, f.returnIndex = positions[i], i
		} else if isDestructor(s.getCallee()) {
			f.destructorPositions[positions[i]] = true
		}
	}
	return f
}

func isDestructor(symbol string) bool {
	return strings.HasSuffix(symbol, "D1Ev") || strings.HasSuffix(symbol, "D2Ev")
}

// isNoise reports whether the code from the instruction at index up to the next location must not begin a step.
// isEarlierLine says that its line is above that of the previous step in the assembly. index must increase.
func (f *noiseFilter) isNoise(index int, isEarlierLine bool) bool {
	end := index + 1
	for end < len(f.body) && f.positions[end].line == f.positions[index].line {
		end++
	}
	run := f.body[index:end]
	switch {
	case index < f.cleanupEnd:
		return true
	case f.positions[index] == f.closingBrace: // GCC also puts the temporaries of an initializer list there
		return !isCleanup(run) || !isCleanup(f.body[index:max(index, f.returnIndex)])
	case !isEarlierLine:
		return strings.Contains(run[0].comment, "__closure") && isLoadOnly(run, false) // it has the line of the capture's first use
	case isCleanup(run):
		f.cleanupEnd = end
		return true
	}
	// A structured binding and an array's bound have the line of their declaration, and the jump that closes an endless
	// loop has that of its target. After destructors, a return has its line again.
	return isLoadOnly(run, true) || f.destructorPositions[f.positions[index]] && isJumpOnly(run)
}

// isCleanup reports whether code only runs destructors.
func isCleanup(code []statement) (hasDestructor bool) {
	for _, s := range code {
		callee := s.getCallee()
		if access, _ := s.getMemoryAccess(); isDestructor(callee) || callee == "_Unwind_Resume" {
			hasDestructor = true
		} else if callee != "" || access.isStore {
			return false
		}
	}
	return hasDestructor
}

// isLoadOnly reports whether code only sets registers, up to its end or, with allowsJump, up to a jump or a jump target.
// A nop counts as a statement, since it stands for a break, a continue or a return.
func isLoadOnly(code []statement, allowsJump bool) bool {
	for _, s := range code {
		if s.mnemonic == "jmp" || s.isJumpTarget() {
			return allowsJump
		}
		if access, _ := s.getMemoryAccess(); access.isStore || hasAnyPrefix(s.mnemonic, "j", "call", "ret", "rep", "nop") {
			return false
		}
	}
	return true
}

// isJumpOnly reports whether code does nothing before its next location or jump target.
func isJumpOnly(code []statement) bool {
	for _, s := range code {
		if s.mnemonic == ".loc" || s.isJumpTarget() {
			break
		}
		if s.isInstruction() && s.mnemonic != "nop" && s.mnemonic != "jmp" {
			return false
		}
	}
	return true
}

var constructorPattern = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^_Z.*C[12][EI]`) })

// isGeneratedLoop reports whether the loop from the index start up to end constructs, clears or destroys an array.
func (f *noiseFilter) isGeneratedLoop(start, end int) bool {
	positions := map[position]bool{}
	var hasCondition, hasCall, hasDirectStore bool
	for i, s := range f.body[start:end] {
		if !s.isInstruction() {
			continue
		}
		callee := s.getCallee()
		positions[f.positions[start+i]] = true
		if len(positions) > 2 || callee != "" && !isDestructor(callee) && !constructorPattern().MatchString(callee) {
			return false
		}
		access, _ := s.getMemoryAccess()
		hasCall, hasDirectStore = hasCall || callee != "", hasDirectStore || access.isStore && access.isDirect()
		hasCondition = hasCondition || s.mnemonic[0] == 'j' && s.mnemonic != "jmp"
	}
	return hasCondition && (hasCall || len(positions) == 1 && !hasDirectStore)
}
