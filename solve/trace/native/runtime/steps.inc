/* Steps, calls, and the end of a recording. */

static inline struct frame *get_top_frame(void) { return &state.frames[state.depth - 1]; }

static void stop_at_limit(void) {
    const size_t min_suspect_depth = 50000;
    log_record(RECORD_LIMIT, 0);
    CALL_SYSTEM(fflush(NULL));
    if (state.depth < min_suspect_depth) exit_process(0);
    state.phase = PHASE_DRAINING;
}

/* Ends a run that is past its limit, unless its recursion may still be unbounded. */
static void check_recursion(uintptr_t stack_pointer) {
    const size_t max_event_count = 200000000;
    if (stack_pointer > state.frames[state.depth / 2].base || ++state.drained_event_count > max_event_count) exit_process(0);
}

/* Logs the changes of the current step, and the last site that it reached, whose scope it ends in. */
static inline void end_step(uintptr_t stack_pointer) {
    flush_changes(stack_pointer);
    if (state.depth > 0 && get_top_frame()->site != state.logged_site) log_record(RECORD_SITE, state.logged_site = get_top_frame()->site);
}

/* Returns whether another step is within the limits. */
static inline int reserve_step(void) {
    check_log_size();
    if (state.phase == PHASE_RECORDING && state.step_count++ == MAX_STEPS) stop_at_limit();
    return state.phase == PHASE_RECORDING;
}

static inline void begin_step(uint8_t type, uint32_t site) { log_record(type, state.logged_site = get_top_frame()->site = site); }

/* Pops the frames that an exception or longjmp has left. */
static inline void unwind_frames(uintptr_t stack_pointer) {
    for (; state.depth > 1 && get_top_frame()->base <= stack_pointer; state.depth--) log_record(RECORD_LEAVE, 0);
}

static inline void reach_site(uint32_t site, int is_iteration, uintptr_t stack_pointer) {
    if (state.phase != PHASE_RECORDING) return;
    struct frame *frame = get_top_frame();
    if (!is_iteration && stack_pointer < frame->base && boardlab_sites[site].line == boardlab_sites[frame->site].line) {
        frame->site = site;
        return;
    }
    end_step(stack_pointer);
    if (!reserve_step()) return;
    unwind_frames(stack_pointer);
    int is_resumed = get_top_frame() != frame && boardlab_sites[site].line == boardlab_sites[get_top_frame()->site].line;
    begin_step(is_resumed ? RECORD_RESUME : RECORD_STEP, site);
}

static void start_main(uintptr_t stack_pointer) {
    if (state.phase != PHASE_STARTING) return;
    flush_changes(stack_pointer);
    state.phase = PHASE_RECORDING;
}

static void enter_function(uint32_t site, uintptr_t stack_pointer) {
    uintptr_t base = stack_pointer + sizeof(word);
    if (state.phase != PHASE_RECORDING) return;
    end_step(stack_pointer);
    if (!reserve_step()) return;
    unwind_frames(base);
    if (state.depth == state.committed_frame_count) {
        CALL_SYSTEM(commit_memory(state.frames + state.depth, FRAME_BATCH_SIZE * sizeof(struct frame)));
        state.committed_frame_count += FRAME_BATCH_SIZE;
    }
    state.frames[state.depth++] = (struct frame){base, stack_pointer, site};
    log_pair(RECORD_ENTER, site, get_log_address(base));
    state.logged_site = site;
}

/* Logs a frame once its prologue has run: its registers, its uninitialised contents, and its arguments on the stack. */
static void log_frame(uintptr_t stack_pointer, uintptr_t frame_pointer) {
    const size_t linkage_bytes = 16, max_local_bytes = 16 << 10, max_argument_bytes = 512;
    if (state.phase != PHASE_RECORDING) return;
    struct frame *frame = get_top_frame();
    frame->stack_pointer = stack_pointer;
    if (get_recorded_size(stack_pointer, stack_pointer) == 0) return; /* another thread */
    log_pair(RECORD_FRAME, get_log_address(stack_pointer), get_log_address(frame_pointer));
    uintptr_t start = MAX(stack_pointer, frame->base - max_local_bytes), end = frame->base - linkage_bytes;
    if (start < end) log_changes(start, end - start, RECORD_SYNC);
    if (state.depth > 1 && frame->base < frame[-1].stack_pointer) {
        log_changes(frame->base, MIN(frame[-1].stack_pointer - frame->base, max_argument_bytes), RECORD_SYNC);
    }
}

static void finish_recording(void) {
    if (state.phase < PHASE_DRAINING) end_step(get_stack_pointer());
    state.phase = PHASE_FINISHED;
}

static void leave_function(uintptr_t stack_pointer) {
    if (state.phase != PHASE_RECORDING) return;
    end_step(stack_pointer);
    unwind_frames(stack_pointer);
    if (state.depth == 1) {
        state.phase = PHASE_FINISHED;
    } else if (reserve_step()) {
        state.depth--;
        log_record(RECORD_RETURN, state.logged_site = get_top_frame()->site);
    }
}

static void log_fault(int fault, const void *details, size_t size) {
    uint8_t *payload = begin_record(size);
    for (size_t i = 0; i < size; i++) payload[i] = ((const uint8_t *)details)[i];
    end_record(RECORD_FAULT, fault, size);
}

static void record_crash_details(int fault, const char *details, uintptr_t stack_pointer) {
    if (state.phase == PHASE_FINISHED) return;
    log_fault(fault, details, strnlen(details, MAX_PAYLOAD_BYTES)); /* first, since the memory may be unreadable */
    if (state.phase < PHASE_DRAINING) end_step(stack_pointer);
    state.phase = PHASE_FINISHED;
}

static void record_crash(int fault, uintptr_t stack_pointer) { record_crash_details(fault, "", stack_pointer); }

/* Logs the first out-of-range index of a step. length is -1 if it is unknown. */
static void record_bad_index(int64_t index, int64_t length) {
    const int64_t details[] = {index, length};
    if (state.phase != PHASE_RECORDING || state.last_fault_step == state.step_count) return;
    state.last_fault_step = state.step_count;
    log_fault(FAULT_INDEX, details, sizeof details);
}
