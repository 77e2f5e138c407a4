/* The system interface on Linux. */
#include <fcntl.h>
#include <sys/mman.h>
#include <ucontext.h>
#include <unistd.h>

extern char __executable_start[], __data_start[], _edata[], _end[];
#define IMAGE_START __executable_start
#define DATA_START __data_start
#define DATA_END _edata
#define BSS_END _end

/* The mangled name of size_t. */
#define SIZE_TYPE "m"

static uintptr_t get_argument(const struct registers *r, unsigned index) {
    const uintptr_t arguments[] = {r->rdi, r->rsi, r->rdx, r->rcx, r->r8, r->r9};
    const unsigned register_count = sizeof arguments / sizeof *arguments;
    return index < register_count ? arguments[index] : r->stack[index - register_count];
}

static void exit_process(int status) { _exit(status); }

static void *reserve_memory(size_t size) {
    void *memory = mmap(NULL, size, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (memory == MAP_FAILED) exit_process(EXIT_RUNTIME_ERROR);
    return memory;
}

static void commit_memory(void *start, size_t size) {
    if (mprotect(start, size, PROT_READ | PROT_WRITE) != 0) exit_process(EXIT_RUNTIME_ERROR);
}

static uintptr_t get_stack_end(void) {
    extern void *__libc_stack_end;
    return (uintptr_t)__libc_stack_end;
}

static int log_file;

static void open_log(void) { log_file = open(LOG_FILE, O_RDWR | O_CREAT | O_CLOEXEC, 0600); }

static uint8_t *map_log_window(size_t offset) {
    if (ftruncate(log_file, offset + WINDOW_BYTES) != 0) exit_process(EXIT_RUNTIME_ERROR);
    void *window = mmap(NULL, WINDOW_BYTES, PROT_READ | PROT_WRITE, MAP_SHARED, log_file, offset);
    if (window == MAP_FAILED) exit_process(EXIT_RUNTIME_ERROR);
    return window;
}

static void unmap_log_window(uint8_t *window) { munmap(window, WINDOW_BYTES); }

static uint32_t get_stderr_length(void) { return lseek(STDERR_FILENO, 0, SEEK_CUR); }

static void handle_signal(int number, siginfo_t *info, void *context) {
    const uintptr_t guard_bytes = 4096;
    const greg_t *registers = ((ucontext_t *)context)->uc_mcontext.gregs;
    uintptr_t stack_pointer = registers[REG_RSP], address = (uintptr_t)info->si_addr;
    int fault = number == SIGFPE ? FAULT_DIVISION : number == SIGABRT ? FAULT_ABORT : number == SIGILL ? FAULT_INSTRUCTION : FAULT_ACCESS;
    if (number == SIGSEGV && address + guard_bytes >= stack_pointer && address < get_stack_end()) {
        fault = FAULT_STACK_OVERFLOW;
        stack_pointer = MAX(stack_pointer, (uintptr_t)registers[REG_RBP]); /* the innermost frame is not mapped */
    }
    record_crash(fault, stack_pointer);
    raise(number);
}

static void install_crash_handlers(void) {
    const size_t stack_bytes = 256 << 10;
    const int numbers[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT};
    stack_t stack = {.ss_sp = reserve_memory(stack_bytes), .ss_size = stack_bytes};
    struct sigaction action = {.sa_sigaction = handle_signal, .sa_flags = SA_SIGINFO | SA_ONSTACK | SA_RESETHAND};
    commit_memory(stack.ss_sp, stack_bytes);
    sigaltstack(&stack, NULL);
    for (size_t i = 0; i < sizeof numbers / sizeof *numbers; i++) sigaction(numbers[i], &action, NULL);
}
