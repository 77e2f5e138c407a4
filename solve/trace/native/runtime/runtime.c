/* The runtime of a recorded program. The instrumented assembly reports events to it, and it writes the log.

   It is one translation unit, compiled without vector registers, since an event may interrupt any expression. For the
   same reason an event calls the C library only through CALL_SYSTEM.

   The constants EVENT_*, RECORD_*, FAULT_*, the limits and the layout of the address space come from protocol.go. */
#include <signal.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef uint64_t __attribute__((may_alias, aligned(1))) word;
typedef uint32_t __attribute__((may_alias, aligned(1))) half_word;

#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))

/* Runs a statement that may use the floating-point registers. */
#define CALL_SYSTEM(statement)                                            \
    do {                                                                  \
        static char saved[512] __attribute__((aligned(16)));              \
        __asm__ volatile("fxsave %0" : "=m"(saved) : : "memory");         \
        statement;                                                        \
        __asm__ volatile("fxrstor %0" : : "m"(saved) : "memory");         \
    } while (0)

/* The stack of boardlab_hook. */
struct registers {
    uintptr_t rbp, r11, r10, r9, r8, rdi, rsi, rdx, rcx, flags, rax, return_address, event;
    uintptr_t stack[];
};

static void initialize(void);
static void stop_at_limit(void);
static void record_crash(int fault, uintptr_t stack_pointer);

#ifdef _WIN32
#include "windows.inc"
#else
#include "linux.inc"
#endif

#include "state.inc"

#include "log.inc"

#include "changes.inc"

#include "heap.inc"

#include "steps.inc"

#include "library.inc"

__attribute__((constructor(101))) static void initialize(void) {
    if (state.shadow) return;
    state.shadow = reserve_memory((size_t)1 << 32);
    state.heap_start = state.heap_end = (uintptr_t)reserve_memory(STACK_BASE - HEAP_BASE);
    state.frames = reserve_memory((MAX_STEPS + FRAME_BATCH_SIZE) * sizeof(struct frame));
    state.stack_end = get_stack_end();
    open_log();
    state.cursor = state.window = map_log_window(0);

    word *bases = begin_record(4 * sizeof(word));
    bases[0] = (uintptr_t)IMAGE_START;
    bases[1] = state.heap_start;
    bases[2] = state.stack_end - STACK_BYTES;
    bases[3] = (uintptr_t)BSS_END;
    end_record(RECORD_REGIONS, 0, 4 * sizeof(word));
    log_changes((uintptr_t)DATA_START, DATA_END - DATA_START, RECORD_SYNC);

    install_crash_handlers();
    atexit(finish_recording);
}

#define GET_NODE(index) ((struct tree_node *)get_argument(registers, index))

static __attribute__((noinline)) void dispatch_event(const struct registers *registers) {
    uintptr_t stack_pointer = (uintptr_t)registers->stack;
    uint32_t operand = registers->event >> 8;
    if (state.phase >= PHASE_DRAINING) {
        if (state.phase == PHASE_DRAINING) check_recursion(stack_pointer);
        return;
    }
    switch (registers->event & 0xff) {
    case EVENT_LINE: reach_site(operand, 0, stack_pointer); break;
    case EVENT_ITERATION: reach_site(operand, 1, stack_pointer); break;
    case EVENT_ENTER_MAIN: start_main(stack_pointer); /* falls through */
    case EVENT_ENTER: enter_function(operand, stack_pointer); break;
    case EVENT_FRAME: log_frame(stack_pointer, registers->rbp); break;
    case EVENT_LEAVE: leave_function(stack_pointer); break;
    case EVENT_STORE_BITS: add_store(registers->rdi, operand, RECORD_BITS); break;
    case EVENT_STORE_REPEATED: add_store(registers->rdi, registers->rcx * operand, RECORD_STORE); break;
    case EVENT_EXTERNAL_CALL: add_argument_probes(registers, operand); break;
    case EVENT_TREE_INSERT: add_insertion_stores(GET_NODE(1), GET_NODE(2), GET_NODE(3)); break;
    case EVENT_TREE_ERASE: add_erasure_stores(GET_NODE(0), GET_NODE(1)); break;
    case EVENT_LIST_CHANGE: add_list_stores(registers); break;
    default: log_bit_access(registers->event & 0xff, get_argument(registers, 0), get_argument(registers, 1), operand);
    }
}

/* Most events are reads and stores, so those avoid the large frame of dispatch_event. */
__attribute__((sysv_abi)) void boardlab_handle_event(const struct registers *registers) {
    switch (registers->event & 0xff) {
    case EVENT_READ: log_read(registers->rdi, registers->event >> 8); break;
    case EVENT_STORE: add_store(registers->rdi, registers->event >> 8, RECORD_STORE); break;
    default: dispatch_event(registers);
    }
}
