/* The log. It is written through a mapped window of its file, so it survives a kill. No record crosses a window. */

enum { MAX_PAYLOAD_BYTES = 248 };

static __attribute__((noinline)) void advance_window(void) {
    uint8_t *window, *previous_window = state.window;
    CALL_SYSTEM(window = map_log_window(state.window_offset + WINDOW_BYTES));
    *state.cursor = RECORD_NEXT_WINDOW;
    state.cursor = state.window = window;
    state.window_offset += WINDOW_BYTES;
    CALL_SYSTEM(unmap_log_window(previous_window));
}

/* Returns the payload of a new record, which has room for payload_size bytes. */
static inline void *begin_record(size_t payload_size) {
    if (state.cursor + HEADER_BYTES + payload_size >= state.window + WINDOW_BYTES) advance_window();
    return state.cursor + HEADER_BYTES;
}

static inline void end_record(uint8_t type, uint32_t operand, size_t payload_size) {
    uint8_t *record = state.cursor;
    record[1] = payload_size;
    *(half_word *)(record + 2) = operand;
    __asm__ volatile("" : : : "memory"); /* the type is written last, since 0 marks the end of the log */
    record[0] = type;
    state.cursor = record + HEADER_BYTES + payload_size;
}

static inline void log_record(uint8_t type, uint32_t operand) {
    begin_record(0);
    end_record(type, operand, 0);
}

static void log_pair(uint8_t type, uint32_t operand, uint32_t second_operand) {
    *(half_word *)begin_record(sizeof(half_word)) = second_operand;
    end_record(type, operand, sizeof(half_word));
}

/* The last window is kept for the records that end the log. */
static inline void check_log_size(void) {
    if (state.window_offset + 2 * WINDOW_BYTES > MAX_LOG_BYTES && state.phase < PHASE_DRAINING) stop_at_limit();
}
