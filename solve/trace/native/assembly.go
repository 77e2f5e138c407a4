package native

import (
	"bytes"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
)

type assemblyOptions struct {
	sourceName              string
	isWindows, tracksStderr bool
}

// instrumenter rewrites the assembly of one translation unit.
type instrumenter struct {
	assemblyOptions
	output bytes.Buffer
	// fileNames is keyed by the number that a .loc directive refers to.
	fileNames map[string]string
	// definedSymbols has the functions and the data that the unit defines.
	definedSymbols map[string]bool
	// siteLines has the source line of each site.
	siteLines []int
}

// The symbols of the table of sites. Each entry is an address and a line, of 8 bytes each.
const sitesSymbol, sitesEndSymbol = "boardlab_sites", "boardlab_sites_end"

// instrumentAssembly inserts the events of protocol.go into the output of GCC.
func instrumentAssembly(assembly string, options assemblyOptions) []byte {
	statements := parseAssembly(assembly)
	in := &instrumenter{assemblyOptions: options, fileNames: map[string]string{}, definedSymbols: map[string]bool{}}
	for _, s := range statements {
		if s.label != "" && s.label[0] != '.' {
			in.definedSymbols[s.label] = true
		} else if number, _, _ := strings.Cut(s.arguments, " "); s.mnemonic == ".file" && strings.HasSuffix(s.arguments, `"`) {
			quoted := s.arguments[strings.LastIndexByte(s.arguments[:len(s.arguments)-1], '"'):]
			name, _ := strconv.Unquote(quoted) // GCC escapes as Go does
			in.fileNames[number] = path.Clean(strings.ReplaceAll(name, `\`, "/"))
		}
	}
	in.output.Grow(len(assembly))
	in.output.Write(readRuntimeFile("hook.s"))
	for i := 0; i < len(statements); i++ {
		if i+1 < len(statements) && strings.HasPrefix(statements[i+1].label, ".LFB") {
			length := slices.IndexFunc(statements[i:], func(s statement) bool { return strings.HasPrefix(s.label, ".LFE") })
			if length > 0 {
				in.writeFunction(statements[i].label, statements[i:i+length])
				i += length
			}
		}
		in.writeDirective(statements[i])
	}
	in.writeTables()
	return in.output.Bytes()
}

// isInternal reports whether a symbol must be hidden from the linker, because it could replace one of a library or of the runtime.
func (in *instrumenter) isInternal(symbol string) bool {
	return in.definedSymbols[symbol] && symbol != "main" && (!hasAnyPrefix(symbol, "_Z", "DW.") || hasAnyPrefix(symbol, "_Znw", "_Zna", "_Zdl", "_Zda"))
}

func (in *instrumenter) writeDirective(s statement) {
	if symbol, _, _ := strings.Cut(s.arguments, ";"); s.mnemonic == ".def" && in.isInternal(symbol) {
		s.text = strings.Replace(s.text, ".scl\t2;", ".scl\t3;", 1) // the storage classes external and static
	} else if s.mnemonic == ".globl" && in.isInternal(symbol) {
		return
	}
	in.writeLine(s.text)
}

func (in *instrumenter) writeLine(text string) {
	in.output.WriteString(text)
	in.output.WriteByte('\n')
}

func (in *instrumenter) writeEvent(event, operand int) {
	fmt.Fprintf(&in.output, "pushq $%d\ncall boardlab_hook\n", operand<<8|event)
}

func (in *instrumenter) writeSite(event, line int) {
	fmt.Fprintf(&in.output, ".Lboardlab_site%d:\n", len(in.siteLines))
	in.writeEvent(event, len(in.siteLines))
	in.siteLines = append(in.siteLines, line)
}

func (in *instrumenter) writeTables() {
	section, tracksStderr := ".rodata", 0
	if in.isWindows {
		section = `.rdata,"dr"`
	}
	if in.tracksStderr {
		tracksStderr = 1
	}
	fmt.Fprintf(&in.output, ".section %s\n.balign 8\n.globl %[2]s\n%[2]s:\n", section, sitesSymbol)
	for site, line := range in.siteLines {
		fmt.Fprintf(&in.output, ".quad .Lboardlab_site%d, %d\n", site, line)
	}
	fmt.Fprintf(&in.output, ".globl %[1]s\n%[1]s:\n.globl %[2]s\n%[2]s:\n.byte %[3]d\n", sitesEndSymbol, "boardlab_tracks_stderr", tracksStderr)
}

// parseLocation returns the file and the position of a .loc directive.
func (in *instrumenter) parseLocation(s statement) (fileName string, p position) {
	number, rest, _ := strings.Cut(s.arguments, " ")
	_, _ = fmt.Sscan(rest, &p.line, &p.column) // 0 is unknown
	return in.fileNames[number], p
}

// function is what the instrumentation of a function depends on.
type function struct {
	// isUserCode is set in the source and in its local headers.
	isUserCode, logsReads, isSubscript bool
	storeEvent                         int
}

// isLocalFile reports whether name, with forward slashes, is relative. The compiler's own headers are absolute.
func isLocalFile(name string) bool {
	return name != "" && name[0] != '/' && !strings.Contains(name, ":/")
}

func (in *instrumenter) writeFunction(name string, body []statement) {
	var fileName string
	if index := slices.IndexFunc(body, func(s statement) bool { return s.mnemonic == ".loc" }); index >= 0 {
		fileName, _ = in.parseLocation(body[index])
	}
	f := function{isUserCode: isLocalFile(fileName), storeEvent: eventStore}
	f.logsReads = f.isUserCode || hasAnyPrefix(name, "_ZSt3minI", "_ZSt3maxI")
	f.isSubscript = !f.isUserCode && (strings.HasSuffix(name, "ixEm") || strings.HasSuffix(name, "ixEy"))
	if hasAnyPrefix(name, "_ZNSt6bitset", "_ZNSt12_Base_bitset", "_ZNSt14_Bit_reference", "_ZSt14__fill_bvector") {
		f.storeEvent = eventStoreBits
	}
	var events map[int][]stepEvent
	if fileName == path.Clean(in.sourceName) {
		events = planStepEvents(name, body, in.listPositions(body))
	}
	firstInstruction := slices.IndexFunc(body, statement.isInstruction)
	for i, s := range body {
		if i == firstInstruction && !f.isUserCode {
			in.writeLibraryEntry(name, f)
		}
		for _, e := range events[i] {
			if e.line > 0 {
				in.writeSite(e.event, e.line)
			} else {
				in.writeEvent(e.event, 0)
			}
		}
		switch {
		case s.mnemonic == "call":
			in.writeCall(s, body[i-1], f)
		case s.isInstruction():
			in.writeAccess(s, f)
			in.writeLine(in.redirectFree(s.text))
		default:
			in.writeDirective(s)
		}
	}
}

// redirectFree replaces the address of free in an instruction, since it may be called on a block of the runtime's heap.
func (in *instrumenter) redirectFree(text string) string {
	if in.definedSymbols["free"] || !strings.Contains(text, "free") {
		return text
	}
	return strings.NewReplacer("$free,", "$boardlab_free,", "\tfree(%rip)", "\tboardlab_free(%rip)").Replace(text)
}

// bitMethodPattern matches the methods that access one packed bit. Its groups are a write and a read for each of
// eventBitMask, eventBitsetProxy and eventBitsetPosition.
var bitMethodPattern = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^_ZNK?St(?:14_Bit_reference(?:(aSEb)|(cvbEv))|6bitsetIL[my]\d+EE(?:9reference(?:(aSE.*)|(cvbEv))|` +
		`(?:(14_Unchecked_setE.*|16_Unchecked_resetE.)|(15_Unchecked_testE.))))$`)
})

var arrayLengthPattern = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^_ZNK?St5arrayI.*L[my](\d+)EEixE.$`) })

func (in *instrumenter) writeLibraryEntry(name string, f function) {
	if match := bitMethodPattern().FindStringSubmatch(name); match != nil {
		group := slices.IndexFunc(match[1:], func(text string) bool { return text != "" })
		in.writeEvent(eventBitMask+group/2, 1-group%2)
	}
	if !f.isSubscript {
		return
	}
	indexRegister, length := "%rsi", "-1"
	if in.isWindows {
		indexRegister = "%rdx"
	}
	if match := arrayLengthPattern().FindStringSubmatch(name); match != nil {
		length = match[1]
	}
	fmt.Fprintf(&in.output, "movq %s, boardlab_subscript_index(%%rip)\nmovq $%s, boardlab_subscript_length(%%rip)\n", indexRegister, length)
}

// replacedFunctions are those that the runtime defines with the prefix boardlab_.
var replacedFunctions = []string{
	"malloc", "calloc", "realloc", "free", "strdup", "memset", "memcpy", "memmove", "fread", "read", "qsort", "strtok", "_exit", "_Exit",
}

// readOnlyPattern matches common library functions that write none of the program's variables.
var readOnlyPattern = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(?:_ZNSo|_ZStls|_ZNSaI|_Zn[wa]|_Zd[la]|_ZSt18_Rb_tree_|__cxa_|_Unwind_|__ubsan_|___chkstk)|` +
		`^(?:printf|puts|putchar|getchar|getc|fgetc|strlen|strcmp|memcmp|l*abs|sqrt|pow)$`)
})

func (in *instrumenter) writeCall(s, previous statement, f function) {
	callee := s.getCallee()
	isExternal := !in.definedSymbols[callee] && (callee[0] != '*' || strings.Contains(previous.arguments, "__imp_"))
	switch {
	case hasAnyPrefix(callee, "_ZSt21__glibcxx_assert_fail", "_ZSt20__replacement_assert"):
		s.text = "call boardlab_handle_assertion" // if it returns, execution falls through to the code after the check
	case containsAny(callee, "scanf", "sprintf", "snprintf"): // MinGW defines these in its headers
		in.writeEvent(eventExternalCall, 16)
	case !isExternal:
	case slices.Contains(replacedFunctions, strings.TrimSuffix(callee, "_unlocked")):
		s.text = "call boardlab_" + strings.TrimSuffix(callee, "_unlocked")
	case strings.HasPrefix(callee, "_ZSt29_Rb_tree_insert_and_rebalance"):
		in.writeEvent(eventTreeInsert, 0)
	case strings.HasPrefix(callee, "_ZSt28_Rb_tree_rebalance_for_erase"):
		in.writeEvent(eventTreeErase, 0)
	case callee == "_ZNSt8__detail15_List_node_base10_M_reverseEv":
		s.text = "call boardlab_reverse_list"
	case strings.HasPrefix(callee, "_ZNSt8__detail15_List_node_base"):
		in.writeEvent(eventListChange, 0)
	case hasAnyPrefix(callee, "_ZNSirs", "_ZStrs"): // operator>>
		in.writeEvent(eventExternalCall, 2)
	case !readOnlyPattern().MatchString(callee):
		in.writeEvent(eventExternalCall, 6)
	case in.tracksStderr:
		in.writeEvent(eventExternalCall, 0)
	}
	in.writeLine(s.text)
	if f.isSubscript && strings.HasSuffix(callee, "4sizeEv") {
		in.writeLine("movq %rax, boardlab_subscript_length(%rip)")
	}
}

func (in *instrumenter) writeAccess(s statement, f function) {
	if s.mnemonic == "rep" && hasAnyPrefix(s.arguments, "stos", "movs") {
		in.writeEvent(eventStoreRepeated, getSuffixSize(s.arguments[len(s.arguments)-1]))
		return
	}
	access, found := s.getMemoryAccess()
	if !found {
		return
	}
	event := f.storeEvent
	if access.isStore {
		if access.isInFrame() && !f.isUserCode {
			return
		}
	} else {
		event = eventRead
		if !f.logsReads || access.isDirect() && !strings.Contains(s.comment, "[") || strings.Contains(s.comment, "__closure") {
			return
		}
	}
	if displacement, rest, isStackRelative := strings.Cut(access.operand, "(%rsp"); isStackRelative {
		access.operand = displacement + "+8(%rsp" + rest
	}
	fmt.Fprintf(&in.output, "pushq %%rdi\nleaq %s, %%rdi\n", access.operand)
	in.writeEvent(event, access.size)
	in.writeLine("popq %rdi")
}
