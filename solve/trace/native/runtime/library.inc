/* Replacements for library functions. The instrumented assembly calls boardlab_NAME in place of NAME. */

void *boardlab_memset(void *target, int value, size_t size) {
    memset(target, value, size);
    add_store((uintptr_t)target, size, RECORD_STORE);
    return target;
}

void *boardlab_memmove(void *target, const void *source, size_t size) {
    memmove(target, source, size);
    add_store((uintptr_t)target, size, RECORD_STORE);
    return target;
}

void *boardlab_memcpy(void *target, const void *source, size_t size) { return boardlab_memmove(target, source, size); }

size_t boardlab_fread(void *target, size_t element_size, size_t count, FILE *file) {
    size_t byte_count = fread(target, 1, element_size * count, file);
    add_store((uintptr_t)target, byte_count, RECORD_STORE);
    return element_size ? byte_count / element_size : 0;
}

intptr_t boardlab_read(int file, void *target, size_t size) {
    intptr_t byte_count = read(file, target, size);
    if (byte_count > 0) add_store((uintptr_t)target, byte_count, RECORD_STORE);
    return byte_count;
}

void boardlab_qsort(void *elements, size_t count, size_t element_size, int (*compare)(const void *, const void *)) {
    qsort(elements, count, element_size, compare);
    add_store((uintptr_t)elements, count * element_size, RECORD_STORE);
}

char *boardlab_strtok(char *text, const char *delimiters) {
    char *token = strtok(text, delimiters);
    if (token) add_store((uintptr_t)token + strlen(token), 1, RECORD_CHANGE);
    return token;
}

void boardlab__exit(int status) {
    finish_recording();
    _exit(status);
}

void boardlab__Exit(int status) { boardlab__exit(status); }

/* The node of std::set and std::map. The parent of the header is the root, and the parent of the root is the header. */
struct tree_node {
    int color;
    struct tree_node *parent, *left, *right;
};

static void add_subtree_stores(const struct tree_node *node, int depth) {
    if (!node || depth == 0) return;
    add_store((uintptr_t)node, sizeof *node, RECORD_CHANGE);
    add_subtree_stores(node->left, depth - 1);
    add_subtree_stores(node->right, depth - 1);
}

/* Notes the nodes that rebalancing can rotate: those at most depth levels below node or one of its ancestors. */
static void add_path_stores(const struct tree_node *node, const struct tree_node *header, int depth) {
    const unsigned max_store_count = 1024; /* for a tree of 64 levels; the stores must stay pending until the call has returned */
    if (state.store_count + max_store_count > MAX_PENDING_COUNT) flush_stores(get_stack_pointer());
    for (; node != header; node = node->parent) add_subtree_stores(node, depth);
    add_subtree_stores(header, 1);
}

static void add_insertion_stores(struct tree_node *node, struct tree_node *parent, struct tree_node *header) {
    add_path_stores(parent, header, 1);
    add_store((uintptr_t)node, sizeof *node, RECORD_CHANGE);
}

static void add_erasure_stores(struct tree_node *node, struct tree_node *header) {
    if (node->left && node->right) {
        for (node = node->right; node->left;) node = node->left;
    }
    add_path_stores(node, header, 4);
}

struct list_node {
    struct list_node *next, *previous;
};

/* Notes the nodes that a method of list_node can relink. It has up to three arguments, and other registers hold any value. */
static void add_list_stores(const struct registers *registers) {
    const unsigned max_store_count = 9;
    if (state.store_count + max_store_count > MAX_PENDING_COUNT) flush_stores(get_stack_pointer());
    for (int i = 0; i < 3; i++) {
        struct list_node *node = (struct list_node *)get_argument(registers, i);
        if (get_recorded_size((uintptr_t)node, get_stack_pointer()) < sizeof *node) continue;
        add_store((uintptr_t)node, sizeof *node, RECORD_CHANGE);
        add_store((uintptr_t)node->next, sizeof *node, RECORD_CHANGE);
        add_store((uintptr_t)node->previous, sizeof *node, RECORD_CHANGE);
    }
}

void boardlab_reverse_list(struct list_node *header) {
    struct list_node *node = header;
    do {
        add_store((uintptr_t)node, sizeof *node, RECORD_CHANGE);
        *node = (struct list_node){node->previous, node->next};
        node = node->previous;
    } while (node != header);
}

/* The instrumented operator[] of a container sets these. */
int64_t boardlab_subscript_index, boardlab_subscript_length;

/* Handles a failed assertion of the C++ library. It returns, unless the container is empty. */
void boardlab_handle_assertion(const char *file, int line, const char *function, const char *condition) {
    (void)file, (void)line;
    if (strstr(function, "operator[]")) {
        record_bad_index(boardlab_subscript_index, boardlab_subscript_length);
    } else if (strstr(condition, "empty()")) {
        record_crash_details(FAULT_EMPTY, function, get_stack_pointer());
        abort();
    }
}

/* The descriptors that -fsanitize=bounds passes to its handler. */
struct type_descriptor {
    uint16_t kind, info; /* for an integer, info is twice the logarithm of its width, plus 1 if it is signed */
    char name[];
};

struct bounds_check {
    const char *file;
    uint32_t line, column;
    const struct type_descriptor *array_type, *index_type;
};

void __ubsan_handle_out_of_bounds(const struct bounds_check *check, uint64_t index) {
    const char *bound = strchr(check->array_type->name, '[');
    unsigned width = 1u << (check->index_type->info >> 1);
    if (width > 64) {
        index = *(const word *)index;
    } else if (check->index_type->info & 1) {
        index = (int64_t)(index << (64 - width)) >> (64 - width);
    }
    record_bad_index(index, bound && bound[1] >= '0' && bound[1] <= '9' ? atoll(bound + 1) : -1);
}
