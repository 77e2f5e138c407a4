/* The system interface on Windows. */
#define WIN32_LEAN_AND_MEAN
#include <io.h>
#include <windows.h>

extern char __ImageBase[], __data_start__[], __data_end__[], __bss_start__[], __bss_end__[];
#define IMAGE_START __ImageBase
#define DATA_START __data_start__
#define DATA_END __data_end__
#define BSS_END __bss_end__

/* The mangled name of size_t. */
#define SIZE_TYPE "y"

static uintptr_t get_argument(const struct registers *r, unsigned index) {
    const uintptr_t arguments[] = {r->rcx, r->rdx, r->r8, r->r9};
    const unsigned register_count = sizeof arguments / sizeof *arguments;
    return index < register_count ? arguments[index] : r->stack[index];
}

static void exit_process(int status) { TerminateProcess(GetCurrentProcess(), status); }

static void *reserve_memory(size_t size) {
    void *memory = VirtualAlloc(NULL, size, MEM_RESERVE, PAGE_NOACCESS);
    if (!memory) exit_process(EXIT_RUNTIME_ERROR);
    return memory;
}

static void commit_memory(void *start, size_t size) {
    if (!VirtualAlloc(start, size, MEM_COMMIT, PAGE_READWRITE)) exit_process(EXIT_RUNTIME_ERROR);
}

static uintptr_t get_stack_end(void) { return (uintptr_t)((NT_TIB *)NtCurrentTeb())->StackBase; }

static HANDLE log_file;

static void open_log(void) {
    const DWORD share_mode = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE;
    log_file = CreateFileA(LOG_FILE, GENERIC_READ | GENERIC_WRITE, share_mode, NULL, CREATE_ALWAYS, FILE_ATTRIBUTE_TEMPORARY, NULL);
}

static uint8_t *map_log_window(size_t offset) {
    HANDLE mapping = log_file == INVALID_HANDLE_VALUE ? NULL : CreateFileMappingA(log_file, NULL, PAGE_READWRITE, 0, offset + WINDOW_BYTES, NULL);
    void *window = MapViewOfFile(mapping, FILE_MAP_WRITE, 0, offset, WINDOW_BYTES);
    if (!window) exit_process(EXIT_RUNTIME_ERROR);
    CloseHandle(mapping);
    return window;
}

static void unmap_log_window(uint8_t *window) { UnmapViewOfFile(window); }

static uint32_t get_stderr_length(void) {
    fflush(stderr); /* it is buffered when it is a file */
    return SetFilePointer(GetStdHandle(STD_ERROR_HANDLE), 0, NULL, FILE_CURRENT);
}

static LONG CALLBACK handle_exception(EXCEPTION_POINTERS *exception) {
    DWORD code = exception->ExceptionRecord->ExceptionCode;
    int fault;
    switch (code) {
    case EXCEPTION_ACCESS_VIOLATION: fault = FAULT_ACCESS; break;
    case EXCEPTION_STACK_OVERFLOW: fault = FAULT_STACK_OVERFLOW; break;
    case EXCEPTION_INT_DIVIDE_BY_ZERO:
    case EXCEPTION_INT_OVERFLOW: fault = FAULT_DIVISION; break;
    case EXCEPTION_ILLEGAL_INSTRUCTION: fault = FAULT_INSTRUCTION; break;
    default: return EXCEPTION_CONTINUE_SEARCH;
    }
    record_crash(fault, exception->ContextRecord->Rsp);
    exit_process(code);
    return EXCEPTION_CONTINUE_SEARCH;
}

static void handle_abort(int number) {
    const int abort_status = 3;
    (void)number;
    fflush(stderr);
    record_crash(FAULT_ABORT, (uintptr_t)__builtin_frame_address(0));
    exit_process(abort_status);
}

static void install_crash_handlers(void) {
    ULONG handler_stack_bytes = 64 << 10;
    SetThreadStackGuarantee(&handler_stack_bytes);
    AddVectoredExceptionHandler(1, handle_exception);
    signal(SIGABRT, handle_abort);
}
