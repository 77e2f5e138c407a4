/* Accesses to memory. A change is logged as the exclusive or of the memory and its shadow, so it replays either way.

   Instrumented code reports each store before it happens. Code in a library cannot, so the memory that its arguments
   point to is probed for changes when the step ends. */

static inline uint8_t *get_shadow(uint32_t log_address, size_t size) {
    for (size_t i = log_address / COMMIT_BYTES; i <= (log_address + size - 1) / COMMIT_BYTES; i++) {
        if (state.is_shadow_committed[i]) continue;
        CALL_SYSTEM(commit_memory(state.shadow + i * COMMIT_BYTES, COMMIT_BYTES));
        state.is_shadow_committed[i] = 1;
    }
    return state.shadow + log_address;
}

/* Logs at most MAX_PAYLOAD_BYTES. Only a RECORD_STORE is logged if nothing has changed. */
static inline void log_bytes(const uint8_t *memory, uint8_t *shadow, size_t size, uint8_t type) {
    uint8_t *difference = begin_record(size);
    uint32_t changed_bits = 0;
    size_t i = 0;
    for (; i + sizeof(half_word) <= size; i += sizeof(half_word)) {
        uint32_t value = *(const half_word *)(memory + i);
        changed_bits |= *(half_word *)(difference + i) = value ^ *(half_word *)(shadow + i);
        *(half_word *)(shadow + i) = value;
    }
    for (; i < size; i++) {
        changed_bits |= difference[i] = memory[i] ^ shadow[i];
        shadow[i] = memory[i];
    }
    if (changed_bits || type == RECORD_STORE) end_record(type, shadow - state.shadow, size);
}

/* Logs word_count words that all differ from their shadow by pattern. */
static void log_repeated_word(word *shadow, size_t word_count, uint64_t pattern, uint8_t type) {
    uint32_t log_address = (uint8_t *)shadow - state.shadow;
    for (size_t i = 0; i < word_count; i++) shadow[i] ^= pattern;
    word *payload = begin_record(2 * sizeof(word));
    payload[0] = word_count;
    payload[1] = pattern;
    end_record(RECORD_REPEAT, log_address, 2 * sizeof(word));
    if (type != RECORD_SYNC) log_pair(RECORD_SPAN, log_address, word_count * sizeof(word));
}

/* Logs the changes in a range of recorded memory, and returns whether there were any. */
static int log_changes(uintptr_t address, size_t size, uint8_t type) {
    const size_t min_repeat_count = 8;
    if (size == 0) return 0;
    const word *memory = (const word *)address;
    word *shadow = (word *)get_shadow(get_log_address(address), size);
    size_t word_count = size / sizeof(word);
    const uint8_t *cursor = state.cursor;
    for (size_t start = 0, end; start < word_count && state.phase < PHASE_DRAINING; start = end) {
        uint64_t pattern = memory[start] ^ shadow[start];
        for (end = start + 1; end < word_count && (memory[end] ^ shadow[end]) == pattern;) end++;
        if (pattern == 0) continue;
        if (end - start >= min_repeat_count) {
            log_repeated_word(shadow + start, end - start, pattern, type);
        } else {
            while (end < word_count && end - start < MAX_PAYLOAD_BYTES / sizeof(word) && memory[end] != shadow[end]) end++;
            log_bytes((const uint8_t *)(memory + start), (uint8_t *)(shadow + start), (end - start) * sizeof(word), type);
        }
        check_log_size();
    }
    log_bytes((const uint8_t *)(memory + word_count), (uint8_t *)(shadow + word_count), size % sizeof(word), type);
    return state.cursor != cursor;
}

static void flush_stores(uintptr_t stack_pointer) {
    const size_t max_inline_bytes = 64;
    unsigned store_count = state.store_count;
    state.store_count = 0;
    for (unsigned i = 0; i < store_count && state.phase < PHASE_DRAINING; i++) {
        struct store store = state.stores[i];
        size_t size = MIN(store.size, get_recorded_size(store.address, stack_pointer));
        if (size > max_inline_bytes) {
            log_pair(RECORD_SPAN, get_log_address(store.address), size);
            log_changes(store.address, size, RECORD_SYNC);
        } else if (size > 0) {
            log_bytes((const uint8_t *)store.address, get_shadow(get_log_address(store.address), size), size, store.record_type);
        }
        check_log_size();
    }
}

/* Notes a store that is about to happen, or has just happened. */
static inline void add_store(uintptr_t address, size_t size, uint8_t record_type) {
    if (state.phase >= PHASE_DRAINING || size > INT32_MAX) return;
    if (state.store_count > 0) {
        struct store *last = &state.stores[state.store_count - 1];
        int is_mergeable = record_type == RECORD_STORE && last->record_type == RECORD_STORE && last->size + size <= INT32_MAX;
        if (is_mergeable && address >= last->address && address <= last->address + last->size) {
            last->size = MAX(last->size, address - last->address + size);
            return;
        }
    }
    if (state.store_count == MAX_PENDING_COUNT) flush_stores(get_stack_pointer());
    state.stores[state.store_count++] = (struct store){address, size, record_type};
}

static inline void log_read(uintptr_t address, unsigned size) {
    uint32_t log_address = get_log_address(address);
    if (state.phase != PHASE_RECORDING || log_address == 0 || address == state.last_read) return;
    state.last_read = address;
    log_record(RECORD_READ + size, log_address);
    check_log_size();
}

/* Logs the bit that a method of vector<bool>'s reference, bitset's reference or bitset is about to read or write. */
static void log_bit_access(int event, uintptr_t object, uintptr_t position, int is_write) {
    uintptr_t address = object;
    if (event != EVENT_BITSET_POSITION) {
        address = ((const word *)object)[0];
        position = event == EVENT_BIT_MASK ? (uintptr_t)__builtin_ctzl(*(const unsigned long *)(object + sizeof(word))) : ((const word *)object)[1];
    }
    uint32_t log_address = get_log_address(address + position / 8);
    if (state.phase != PHASE_RECORDING || log_address == 0) return;
    log_pair(is_write ? RECORD_BIT_WRITE : RECORD_BIT_READ, log_address, position % 8);
    check_log_size();
}

/* Logs the changes to the object at address: a scalar, a small struct, or text up to its terminator. */
static void probe_object(uintptr_t address, uintptr_t stack_pointer) {
    const size_t object_bytes = 32, text_chunk_bytes = 4096;
    size_t recorded_size = get_recorded_size(address, stack_pointer), start = 0;
    while (start < recorded_size) {
        size_t end = start, max_end = MIN(recorded_size, start + text_chunk_bytes);
        while (end + sizeof(word) <= max_end) {
            uint64_t text = *(const word *)(address + end);
            if ((text - 0x0101010101010101) & ~text & 0x8080808080808080) break; /* it has a zero byte */
            end += sizeof(word);
        }
        int is_terminated = end < start + text_chunk_bytes;
        end = MIN(recorded_size, MAX(end + sizeof(word), object_bytes));
        if (!log_changes(address + start, end - start, RECORD_CHANGE) || is_terminated) return;
        start = end;
    }
}

static void flush_probes(uintptr_t stack_pointer) {
    unsigned probe_count = state.probe_count;
    state.probe_count = 0;
    for (unsigned i = 0; i < probe_count && state.phase < PHASE_DRAINING; i++) {
        uintptr_t address = state.probes[i];
        probe_object(address, stack_pointer);
        if (get_recorded_size(address, stack_pointer) < 2 * sizeof(word)) continue;
        /* If it is a std::string, these are its characters. */
        uintptr_t text = ((const word *)address)[0], length = ((const word *)address)[1];
        if (text >= state.heap_start && text < state.heap_end && length < state.heap_end - text) log_changes(text, length + 1, RECORD_CHANGE);
    }
}

static void add_argument_probes(const struct registers *registers, unsigned argument_count) {
    uintptr_t stack_pointer = (uintptr_t)registers->stack;
    state.has_external_call = 1;
    if (state.probe_count + argument_count > MAX_PENDING_COUNT) flush_probes(stack_pointer);
    for (unsigned i = 0; i < argument_count; i++) {
        uintptr_t argument = get_argument(registers, i);
        if (get_recorded_size(argument, stack_pointer) > 0) state.probes[state.probe_count++] = argument;
    }
}

/* Logs all that the current step has changed. */
static inline void flush_changes(uintptr_t stack_pointer) {
    const size_t max_new_heap_bytes = 1 << 20;
    if (state.store_count > 0) flush_stores(stack_pointer);
    if (state.has_external_call) {
        uintptr_t new_blocks = MAX(state.heap_start, state.heap_end_before_step); /* a library may have filled them */
        state.has_external_call = 0;
        flush_probes(stack_pointer);
        log_changes(new_blocks, MIN(state.heap_end - new_blocks, max_new_heap_bytes), RECORD_CHANGE);
        if (boardlab_tracks_stderr) {
            uint32_t length;
            CALL_SYSTEM(length = get_stderr_length());
            if (length != state.stderr_length) log_record(RECORD_STDERR, state.stderr_length = length);
        }
    }
    state.heap_end_before_step = state.heap_end;
    state.last_read = 0;
}
