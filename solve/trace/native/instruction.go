package native

import (
	"slices"
	"strings"
)

// statement is a line of x86-64 assembly in AT&T syntax: a label, a directive or an instruction.
type statement struct {
	text string
	// Either label or mnemonic is set. The mnemonic of a directive begins with a period, and so has no operands.
	label, mnemonic string
	// arguments is the text after mnemonic, without comment, in which GCC names the source expression of each operand.
	arguments, comment string
}

// parseAssembly returns the statements of assembly. Inline assembly is kept as text, and is not interpreted.
func parseAssembly(assembly string) []statement {
	statements := make([]statement, 0, strings.Count(assembly, "\n"))
	isInline := false
	for line := range strings.Lines(assembly) {
		text := strings.TrimSpace(line)
		switch {
		case text == "#APP" || text == "/APP":
			isInline = true
		case text == "#NO_APP" || text == "/NO_APP":
			isInline = false
		case text == "" || text[0] == '#':
		case isInline:
			statements = append(statements, statement{text: text})
		case line[0] != '\t' && text[len(text)-1] == ':':
			statements = append(statements, statement{text: text, label: text[:len(text)-1]})
		default:
			statements = append(statements, parseStatement(text))
		}
	}
	return statements
}

func parseStatement(text string) statement {
	s := statement{text: text}
	if text[0] != '.' {
		text, s.comment, _ = strings.Cut(text, "#")
		s.text = strings.TrimSpace(text)
	}
	s.mnemonic = s.text
	if index := strings.IndexAny(s.text, " \t"); index >= 0 {
		s.mnemonic, s.arguments = s.text[:index], strings.TrimSpace(s.text[index:])
	}
	return s
}

func (s statement) isInstruction() bool { return s.mnemonic != "" && s.mnemonic[0] != '.' }

// isJumpTarget reports whether s is a label such as .L12. GCC's other local labels have a letter after the L.
func (s statement) isJumpTarget() bool {
	return len(s.label) > 2 && strings.HasPrefix(s.label, ".L") && s.label[2] >= '0' && s.label[2] <= '9'
}

// getCallee returns the symbol that s calls, or "".
func (s statement) getCallee() string {
	if s.mnemonic != "call" {
		return ""
	}
	return strings.TrimSuffix(s.arguments, "@PLT")
}

// adjustsFrame reports whether s can be part of a prologue or an epilogue.
func (s statement) adjustsFrame() bool {
	return hasAnyPrefix(s.mnemonic, "push", "pop", "leave", "endbr", "vzeroupper") || strings.HasSuffix(s.arguments, ", %rsp") ||
		strings.HasSuffix(s.arguments, ", %rbp")
}

func hasAnyPrefix(text string, prefixes ...string) bool {
	return slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(text, prefix) })
}

func containsAny(text string, parts ...string) bool {
	return slices.ContainsFunc(parts, func(part string) bool { return strings.Contains(text, part) })
}

// memoryAccess is the explicit memory operand of an instruction.
type memoryAccess struct {
	operand string
	size    int
	isStore bool
}

// isInFrame reports whether the operand is at a fixed offset in the current frame.
func (a memoryAccess) isInFrame() bool {
	return strings.HasSuffix(a.operand, "(%rbp)") || strings.HasSuffix(a.operand, "(%rsp)")
}

// isDirect reports whether the operand is a variable or a fixed part of one, and has no index or pointer.
func (a memoryAccess) isDirect() bool { return a.isInFrame() || strings.HasSuffix(a.operand, "(%rip)") }

// getMemoryAccess returns the access that the instruction s makes, if it makes one outside thread-local storage.
func (s statement) getMemoryAccess() (access memoryAccess, found bool) {
	end := strings.IndexByte(s.arguments, ')') + 1
	if end == 0 || !s.isInstruction() || hasAnyPrefix(s.mnemonic, "lea", "nop", "call", "j", "prefetch", "lock", "notrack") ||
		containsAny(s.arguments, "%fs:", "%gs:", "%st(", "@") || containsAny(s.mnemonic, "gather", "scatter") {
		return memoryAccess{}, false
	}
	start := strings.LastIndexByte(s.arguments[:strings.IndexByte(s.arguments, '(')+1], ' ') + 1
	access = memoryAccess{operand: s.arguments[start:end], size: s.getOperandSize()}
	if end == len(s.arguments) {
		isX87Load := s.mnemonic[0] == 'f' && !hasAnyPrefix(s.mnemonic, "fst", "fist", "fnst")
		access.isStore = !isX87Load && !hasAnyPrefix(s.mnemonic, "cmp", "test", "push", "div", "idiv", "mul", "imul")
	}
	return access, true
}

// getOperandSize returns the size in bytes of the memory operand of s.
func (s statement) getOperandSize() int {
	mnemonic := strings.TrimPrefix(s.mnemonic, "v")
	suffix := mnemonic[len(mnemonic)-1]
	switch {
	case strings.HasPrefix(mnemonic, "set"):
		return 1
	case strings.HasPrefix(mnemonic, "fi"):
		return map[byte]int{'s': 2, 'l': 4, 'q': 8}[suffix]
	case mnemonic[0] == 'f' && !strings.Contains(s.arguments, "mm"):
		return map[byte]int{'w': 2, 's': 4, 'l': 8, 't': 10}[suffix]
	case len(mnemonic) == len("movzbl") && hasAnyPrefix(mnemonic, "movz", "movs") && !strings.Contains(s.arguments, "%xmm"):
		return getSuffixSize(mnemonic[len("movz")])
	case containsAny(mnemonic, "ss2") || strings.HasSuffix(mnemonic, "ss") && !strings.Contains(mnemonic, "sd2") || mnemonic == "movd":
		return 4
	case containsAny(mnemonic, "sd2", "movlp", "movhp") || strings.HasSuffix(mnemonic, "sd"):
		return 8
	case strings.Contains(s.arguments, "%zmm"):
		return 64
	case strings.Contains(s.arguments, "%ymm") && !strings.HasPrefix(mnemonic, "extract"):
		return 32
	case containsAny(s.arguments, "%xmm", "%ymm") && mnemonic != "movq" && !hasAnyPrefix(mnemonic, "cvtsi", "pextr", "pinsr"):
		return 16
	}
	return getSuffixSize(suffix)
}

func getSuffixSize(suffix byte) int {
	if index := strings.IndexByte("bwlq", suffix); index >= 0 {
		return 1 << index
	}
	return 4
}
