package native

import (
	"fmt"
	"maps"
	"slices"

	"boardlab/solve/trace/recording"
)

// An event is what the instrumented assembly reports to the runtime. It has an operand.
const (
	eventLine           = iota // a site, which begins a step unless it is on the current line
	eventIteration             // a site that a loop jumps back to
	eventEnter                 // the first site of a function
	eventEnterMain             // the first site of main
	eventFrame                 // the prologue has run
	eventLeave                 // the epilogue is about to run
	eventRead                  // the size of the access, whose address is in %rdi
	eventStore                 // likewise
	eventStoreBits             // likewise, for a word of packed bits
	eventStoreRepeated         // the element size of a rep instruction
	eventExternalCall          // the number of its arguments, or more
	eventTreeInsert            // a node of a set or a map is about to be linked
	eventTreeErase             // or unlinked
	eventListChange            // nodes of a list are about to be relinked
	eventBitMask               // 1 for a write, on entry to a method of vector<bool>::reference
	eventBitsetProxy           // likewise for bitset::reference
	eventBitsetPosition        // likewise for a method of bitset that takes a position
)

// A record of the log is its type, the size of its payload, a 32-bit operand and the payload, all little-endian.
// A difference is the exclusive or of the old and the new bytes. The comments name the operand, and then the payload.
const (
	recordEnd        = iota
	recordNextWindow // the log continues at the next multiple of windowBytes
	recordRegions    // nothing; the program's addresses of the image, the heap, the stack and the end of the image
	recordStep       // a site
	recordResume     // the site at which an exception is caught, on the line of the call
	recordEnter      // a site; the canonical frame address
	recordReturn     // the site of the caller
	recordSite       // the last site of the current step
	recordLeave      // nothing: an exception has ended the innermost call
	recordFrame      // the stack pointer; the frame pointer
	recordBlock      // the address of a new heap block
	recordStderr     // the length of standard error
	recordFault      // a fault; its details
	recordLimit      // nothing: the run has reached a limit
	recordSpan       // an address; the size of a write, whose differences are logged separately
	recordBitRead    // an address; the index of the bit
	recordBitWrite   // likewise
	recordRepeat     // an address; a count of words, and the difference of each. It is not an access
	recordSync       // an address; a difference that is not an access
	recordChange     // an address; a difference, of which the changed bytes are written
	recordBits       // an address; a difference, of which the changed bits are written
	recordStore      // an address; a difference, all of which is written

	recordRead = 128 // plus the size; an address
)

// The faults.
const (
	faultIndex = iota // its details are the index, and the length or -1
	faultEmpty        // its details are the signature of the container's method
	faultAccess
	faultStackOverflow
	faultDivision
	faultInstruction
	faultAbort
	faultOutOfMemory
)

// The log has a 32-bit address space of its own: the executable's image from 0, then the heap, then the stack.
const (
	heapBase  = 2 << 30
	stackBase = 3 << 30
	// blockHeaderBytes precede each heap block, and begin with its size.
	blockHeaderBytes = 16
)

const (
	logFile           = "boardlab-trace.log"
	recordHeaderBytes = 6
	windowBytes       = 256 << 10
	// exitRuntimeError is the exit status of a program whose runtime cannot get memory or write its log.
	exitRuntimeError = 213
)

// listRuntimeDefinitions returns the compiler options that define these constants for the runtime.
func listRuntimeDefinitions() []string {
	constants := map[string]int64{
		"EVENT_LINE": eventLine, "EVENT_ITERATION": eventIteration, "EVENT_ENTER": eventEnter, "EVENT_ENTER_MAIN": eventEnterMain,
		"EVENT_FRAME": eventFrame, "EVENT_LEAVE": eventLeave, "EVENT_READ": eventRead, "EVENT_STORE": eventStore,
		"EVENT_STORE_BITS": eventStoreBits, "EVENT_STORE_REPEATED": eventStoreRepeated, "EVENT_EXTERNAL_CALL": eventExternalCall,
		"EVENT_TREE_INSERT": eventTreeInsert, "EVENT_TREE_ERASE": eventTreeErase, "EVENT_LIST_CHANGE": eventListChange,
		"EVENT_BIT_MASK": eventBitMask, "EVENT_BITSET_POSITION": eventBitsetPosition,

		"RECORD_NEXT_WINDOW": recordNextWindow, "RECORD_REGIONS": recordRegions, "RECORD_STEP": recordStep, "RECORD_RESUME": recordResume,
		"RECORD_ENTER": recordEnter, "RECORD_RETURN": recordReturn, "RECORD_SITE": recordSite, "RECORD_LEAVE": recordLeave,
		"RECORD_FRAME": recordFrame, "RECORD_BLOCK": recordBlock, "RECORD_STDERR": recordStderr, "RECORD_FAULT": recordFault,
		"RECORD_LIMIT": recordLimit, "RECORD_SPAN": recordSpan, "RECORD_BIT_READ": recordBitRead, "RECORD_BIT_WRITE": recordBitWrite,
		"RECORD_REPEAT": recordRepeat, "RECORD_SYNC": recordSync, "RECORD_CHANGE": recordChange, "RECORD_BITS": recordBits,
		"RECORD_STORE": recordStore, "RECORD_READ": recordRead,

		"FAULT_INDEX": faultIndex, "FAULT_EMPTY": faultEmpty, "FAULT_ACCESS": faultAccess, "FAULT_STACK_OVERFLOW": faultStackOverflow,
		"FAULT_DIVISION": faultDivision, "FAULT_INSTRUCTION": faultInstruction, "FAULT_ABORT": faultAbort, "FAULT_OUT_OF_MEMORY": faultOutOfMemory,

		"HEAP_BASE": heapBase, "STACK_BASE": stackBase, "BLOCK_HEADER_BYTES": blockHeaderBytes, "HEADER_BYTES": recordHeaderBytes,
		"WINDOW_BYTES": windowBytes, "EXIT_RUNTIME_ERROR": exitRuntimeError, "MAX_STEPS": recording.MaxSteps, "MAX_LOG_BYTES": recording.MaxLogBytes,
	}
	var definitions []string
	for _, name := range slices.Sorted(maps.Keys(constants)) {
		definitions = append(definitions, fmt.Sprintf("-D%s=%d", name, constants[name]))
	}
	return append(definitions, fmt.Sprintf("-DLOG_FILE=%q", logFile))
}
