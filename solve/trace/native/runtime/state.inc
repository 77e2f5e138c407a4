/* The state of the runtime, and the address space of the log. */

#define STACK_BYTES (((uintptr_t)1 << 32) - STACK_BASE)

enum {
    COMMIT_BYTES = 1 << 20,
    FRAME_BATCH_SIZE = 4096,
    MAX_PENDING_COUNT = 4096,
    SIZE_CLASS_COUNT = 48,
    PADDING_BYTES = 256 << 10,
};

enum phase {
    PHASE_STARTING, /* before main: changes are logged, and steps are not */
    PHASE_RECORDING,
    PHASE_DRAINING, /* past a limit in a deep recursion, which may yet overflow the stack */
    PHASE_FINISHED,
};

/* An active call of one of the user's functions. */
struct frame {
    uintptr_t base, stack_pointer; /* base is the canonical frame address */
    uint32_t site;
};

/* A store whose result is not logged yet. */
struct store {
    uintptr_t address;
    uint32_t size, record_type;
};

/* The instrumented assembly defines these. */
extern const struct site {
    uint64_t address, line;
} boardlab_sites[];
extern const char boardlab_tracks_stderr;

static struct {
    char leading_padding[PADDING_BYTES]; /* absorbs an out-of-range store to an adjacent array of the user's */
    enum phase phase;

    uint8_t *window, *cursor;
    size_t window_offset;

    /* shadow is the memory as the log describes it, indexed by log address. */
    uint8_t *shadow, is_shadow_committed[((size_t)1 << 32) / COMMIT_BYTES];
    uintptr_t stack_end, last_read;
    struct store stores[MAX_PENDING_COUNT];
    uintptr_t probes[MAX_PENDING_COUNT];
    unsigned store_count, probe_count;
    int has_external_call;

    uintptr_t heap_start, heap_end, heap_end_before_step;
    size_t committed_heap_bytes;
    uint32_t free_lists[SIZE_CLASS_COUNT];

    struct frame *frames;
    size_t depth, committed_frame_count, step_count, last_fault_step, drained_event_count;
    uint32_t logged_site, stderr_length;
    char trailing_padding[PADDING_BYTES];
} state;

/* Returns the 32-bit address by which the log refers to address, or 0 if it is outside the image, the heap and the stack. */
static inline uint32_t get_log_address(uintptr_t address) {
    if (address - (uintptr_t)IMAGE_START < (uintptr_t)(BSS_END - IMAGE_START)) return address - (uintptr_t)IMAGE_START;
    if (address - state.heap_start < state.heap_end - state.heap_start) return address - state.heap_start + HEAP_BASE;
    if (state.stack_end - address - 1 < STACK_BYTES) return address - state.stack_end;
    return 0;
}

/* Returns how many bytes from address on are recorded and safe to read. The stack below stack_pointer is not. */
static inline size_t get_recorded_size(uintptr_t address, uintptr_t stack_pointer) {
    if (address >= (uintptr_t)DATA_START && address < (uintptr_t)BSS_END) {
        uintptr_t own_start = (uintptr_t)&state.phase, own_end = (uintptr_t)state.trailing_padding;
        return address < own_start ? own_start - address : address < own_end ? 0 : (uintptr_t)BSS_END - address;
    }
    if (address >= state.heap_start && address < state.heap_end) return state.heap_end - address;
    if (address >= stack_pointer && address < state.stack_end && state.stack_end - stack_pointer < STACK_BYTES) return state.stack_end - address;
    return 0;
}

static inline uintptr_t get_stack_pointer(void) {
    uintptr_t stack_pointer;
    __asm__ volatile("movq %%rsp, %0" : "=r"(stack_pointer));
    return stack_pointer;
}
