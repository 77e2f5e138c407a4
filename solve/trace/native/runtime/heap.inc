/* The heap of operator new, and of the user's calls of malloc. A block keeps its contents when it is freed, and is
   reused only once the heap is large. Blocks are never split or joined. */

struct block_header {
    uint32_t size; /* the decoder reads this */
    uint32_t size_class, next_free_offset, unused;
};

enum { SMALL_CLASS_COUNT = 16, REUSE_THRESHOLD_BYTES = 32 << 20 };

static size_t get_capacity(unsigned size_class) {
    return size_class < SMALL_CLASS_COUNT ? (size_class + 1) * BLOCK_HEADER_BYTES : (size_t)512 << (size_class - SMALL_CLASS_COUNT);
}

/* Returns the header of the block at pointer, or NULL if it is not from this heap. */
static struct block_header *get_header(void *pointer) {
    uintptr_t address = (uintptr_t)pointer;
    return address >= state.heap_start + BLOCK_HEADER_BYTES && address < state.heap_end ? (struct block_header *)pointer - 1 : NULL;
}

static struct block_header *extend_heap(size_t size) {
    struct block_header *header = (struct block_header *)state.heap_end;
    size_t used_bytes = state.heap_end - state.heap_start + size;
    if (used_bytes + 2 * COMMIT_BYTES > STACK_BASE - HEAP_BASE) return NULL;
    if (used_bytes + COMMIT_BYTES / 2 > state.committed_heap_bytes) { /* with a margin for an out-of-range index */
        size_t committed_bytes = (used_bytes / COMMIT_BYTES + 2) * COMMIT_BYTES;
        commit_memory((char *)state.heap_start + state.committed_heap_bytes, committed_bytes - state.committed_heap_bytes);
        state.committed_heap_bytes = committed_bytes;
    }
    state.heap_end += size;
    return header;
}

void *boardlab_malloc(size_t size) {
    const size_t leading_margin_bytes = 4096;
    initialize();
    if (size >= STACK_BASE - HEAP_BASE) return NULL;
    if (state.heap_end == state.heap_start) extend_heap(leading_margin_bytes);
    unsigned size_class = 0;
    while (get_capacity(size_class) < size) size_class++;
    struct block_header *header = get_header((void *)(state.heap_start + state.free_lists[size_class]));
    if (header && state.heap_end - state.heap_start > REUSE_THRESHOLD_BYTES) {
        state.free_lists[size_class] = header->next_free_offset;
    } else {
        header = extend_heap(BLOCK_HEADER_BYTES + get_capacity(size_class));
        if (!header) return NULL;
        if (state.phase < PHASE_DRAINING) log_record(RECORD_BLOCK, get_log_address((uintptr_t)(header + 1)));
    }
    header->size = size;
    header->size_class = size_class;
    add_store((uintptr_t)&header->size, sizeof header->size, RECORD_STORE);
    return header + 1;
}

static void delete_block(void *pointer) {
    struct block_header *header = get_header(pointer);
    if (!header || header->size_class >= SIZE_CLASS_COUNT) return;
    header->next_free_offset = state.free_lists[header->size_class];
    state.free_lists[header->size_class] = (uintptr_t)pointer - state.heap_start;
    header->size_class = SIZE_CLASS_COUNT; /* a second free has no effect */
}

void boardlab_free(void *pointer) {
    if (get_header(pointer)) {
        delete_block(pointer);
    } else {
        free(pointer);
    }
}

void *boardlab_calloc(size_t count, size_t element_size) {
    size_t size = count * element_size;
    uintptr_t previous_end = state.heap_end;
    void *block = element_size != 0 && size / element_size != count ? NULL : boardlab_malloc(size);
    if (!block) return NULL;
    if ((uintptr_t)block < previous_end) memset(block, 0, size);
    add_store((uintptr_t)block, size, RECORD_STORE);
    return block;
}

void *boardlab_realloc(void *pointer, size_t size) {
    struct block_header *header = get_header(pointer);
    if (pointer && !header) return realloc(pointer, size);
    if (header && header->size_class < SIZE_CLASS_COUNT && size <= get_capacity(header->size_class)) {
        header->size = size;
        add_store((uintptr_t)&header->size, sizeof header->size, RECORD_STORE);
        return pointer;
    }
    void *block = boardlab_malloc(size);
    if (block && header) {
        memcpy(block, pointer, MIN(size, header->size));
        add_store((uintptr_t)block, MIN(size, header->size), RECORD_STORE);
        delete_block(pointer);
    }
    return block;
}

char *boardlab_strdup(const char *text) {
    size_t size = strlen(text) + 1;
    char *copy = boardlab_malloc(size);
    add_store((uintptr_t)copy, size, RECORD_STORE);
    return memcpy(copy, text, size);
}

/* The array and nothrow forms of these operators call them. */
void *operator_new(size_t size) __asm__("_Znw" SIZE_TYPE);
void operator_delete(void *pointer) __asm__("_ZdlPv");
void operator_delete_sized(void *pointer) __asm__("_ZdlPv" SIZE_TYPE);

void *operator_new(size_t size) {
    void *block = boardlab_malloc(size);
    if (block) return block;
    record_crash(FAULT_OUT_OF_MEMORY, get_stack_pointer());
    abort();
}

void operator_delete(void *pointer) { delete_block(pointer); }

void operator_delete_sized(void *pointer) { delete_block(pointer); }
