package forkserver

import (
	"bytes"
	"context"
	_ "embed"
	"fmt"
	"path"
	"regexp"
	"strconv"
	"strings"

	"boardlab/solve/sandbox"
	"boardlab/solve/toolchain"
)

//go:embed runtime/server.c
var nativeServer []byte

const coverageHook = "__sanitizer_cov_trace_pc"

// registerStore matches a store of a 32-bit or 64-bit general register to memory.
var registerStore = regexp.MustCompile(`^\tmov([lq])\t(%[er]\w+), (.*\(.*\))$`)

func buildNative(ctx context.Context, config Config, source toolchain.Program) (*sandbox.Runnable, error) {
	return config.Builder.BuildInstrumented(ctx, source, toolchain.Instrumentation{
		// Wrapping makes an overflow give a wrong value, as it usually does on a judge. xmm15 is scratch for the stores.
		CompileFlags:  []string{"-O1", "-g1", "-fPIE", "-fwrapv", "-ffixed-xmm15", "-fsanitize-coverage=trace-pc"},
		LinkFlags:     []string{"-pie", "-Wl,-z,now"},
		RewriteSource: func(source []byte) []byte { return source },
		RewriteAssembly: func(assembly []byte, sourceName string) []byte {
			return (&rewriter{sourceName: path.Base(sourceName), profiles: config.Profiles}).rewrite(assembly)
		},
		RuntimeFiles: []toolchain.File{{Name: "server.c", Data: nativeServer}},
		RuntimeFlags: []string{"-O2", "-fPIE"},
	})
}

// rewriter replaces the compiler's coverage calls with inline counters. A call clobbers the flags and rax, so they may too.
type rewriter struct {
	sourceName string
	profiles   bool
	output     bytes.Buffer
	// sourceFiles has the numbers that .file gives the user's source.
	sourceFiles map[string]bool
	// line is the current line of the user's source, or 0 within a header.
	line         int
	isInPrologue bool
	blockLines   []int
	storeCount   int
}

func (r *rewriter) rewrite(assembly []byte) []byte {
	r.sourceFiles = map[string]bool{}
	for text := range strings.SplitSeq(string(assembly), "\n") {
		fields := strings.Fields(text)
		switch {
		case len(fields) >= 2 && strings.HasPrefix(fields[1], coverageHook) && (fields[0] == "call" || fields[0] == "jmp"):
			r.writeBlockCounter()
			if fields[0] == "jmp" { // a tail call
				r.output.WriteString("\tret\n")
			}
			continue
		case len(fields) >= 3 && fields[0] == ".file":
			r.sourceFiles[fields[1]] = strings.Contains(text, r.sourceName+`"`)
		case len(fields) >= 3 && fields[0] == ".loc":
			if r.line = 0; r.sourceFiles[fields[1]] {
				r.line, _ = strconv.Atoi(fields[2]) // the compiler writes a number
			}
		case len(fields) == 1 && fields[0] == ".cfi_startproc":
			r.isInPrologue = true
		case r.profiles && r.line > 0:
			r.writeStoreMaximum(text)
		}
		r.output.WriteString(text + "\n")
	}
	r.writeTables()
	return r.output.Bytes()
}

// The operands of the counters, which follow struct state in server.c.
const (
	workLeftOperand    = "boardlab_state(%rip)"
	lowestStackOperand = "boardlab_state+8(%rip)"
)

func (r *rewriter) writeBlockCounter() {
	r.writeInstruction("decq", workLeftOperand)
	r.writeInstruction("js", "boardlab_stop")
	if !r.profiles {
		return
	}
	if r.isInPrologue {
		r.isInPrologue = false
		r.writeInstruction("movq", lowestStackOperand, "%rax")
		r.writeInstruction("cmpq", "%rax", "%rsp")
		r.writeInstruction("cmovb", "%rsp", "%rax")
		r.writeInstruction("movq", "%rax", lowestStackOperand)
	}
	if r.line > 0 {
		r.writeInstruction("incq", fmt.Sprintf("boardlab_counters+%d(%%rip)", 8*len(r.blockLines)))
		r.blockLines = append(r.blockLines, r.line)
	}
}

// writeStoreMaximum uses vector instructions, which preserve the flags. Non-negative integers are ordered as the doubles
// with the same bits are, and a negative one is a NaN or a negative double, either of which maxsd ignores here.
func (r *rewriter) writeStoreMaximum(instruction string) {
	match := registerStore.FindStringSubmatch(instruction)
	if match == nil || strings.Contains(match[3], "%rsp") {
		return
	}
	slot := fmt.Sprintf("boardlab_stores+%d(%%rip)", 8*r.storeCount)
	r.storeCount++
	if match[1] == "l" {
		r.writeInstruction("movd", match[2], "%xmm15")
		r.writeInstruction("pmaxsd", "boardlab_zero(%rip)", "%xmm15")
	} else {
		r.writeInstruction("movq", match[2], "%xmm15")
	}
	r.writeInstruction("maxsd", slot, "%xmm15")
	r.writeInstruction("movq", "%xmm15", slot)
}

func (r *rewriter) writeInstruction(mnemonic string, operands ...string) {
	fmt.Fprintf(&r.output, "\t%s\t%s\n", mnemonic, strings.Join(operands, ", "))
}

// writeTables defines the header of the response, and the state, which has whole pages so that the server can share it.
func (r *rewriter) writeTables() {
	const pageBytes, stateBytes = 4096, 16
	r.writeInstruction(".data")
	r.writeInstruction(".globl", "boardlab_header", "boardlab_state")
	r.writeInstruction(".balign", "16")
	fmt.Fprintf(&r.output, "boardlab_zero:\n\t.zero\t16\nboardlab_header:\n\t.quad\t%d,%d\n", len(r.blockLines), r.storeCount)
	for _, line := range r.blockLines {
		r.writeInstruction(".quad", strconv.Itoa(line))
	}
	r.writeInstruction(".balign", strconv.Itoa(pageBytes))
	fmt.Fprintf(&r.output, "boardlab_state:\n\t.zero\t%d\nboardlab_counters:\n\t.zero\t%d\nboardlab_stores:\n\t.zero\t%d\n",
		stateBytes, 8*len(r.blockLines), 8*r.storeCount)
	r.writeInstruction(".balign", strconv.Itoa(pageBytes))
}

// omitPointers clears the values in the address range of a position-independent executable, which differ between runs.
func omitPointers(values []int) []int {
	for i, value := range values {
		if value>>46 == 1 {
			values[i] = 0
		}
	}
	return values
}
