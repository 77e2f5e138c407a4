// The fork server of a C or C++ program. It runs before the program's constructors; each child returns from it into them.
// The protocol is described in forkserver.go and response.go.
#define _GNU_SOURCE
#include <fcntl.h>
#include <signal.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

enum { FINISHED, CRASHED, WORK_LIMIT_EXCEEDED };
enum { MAX_OUTPUT_BYTES = 48 << 20, MAX_ADDRESS_BYTES = 1536 << 20, WORK_PER_SECOND = 1000000000 };

extern struct header { int64_t block_count, store_count, lines[]; } boardlab_header;
extern struct state { int64_t work_left; uint64_t lowest_stack; int64_t counters[]; } boardlab_state;

// System calls are made directly, because a solution may define a global named read, write or fork.
__attribute__((force_align_arg_pointer, visibility("hidden"))) void boardlab_stop(void) { syscall(SYS_exit_group, 1); }

static void write_all(int descriptor, const void *data, int64_t length) {
    for (int64_t offset = 0, count; offset < length; offset += count)
        if ((count = syscall(SYS_write, descriptor, (const char *)data + offset, length - offset)) <= 0) boardlab_stop();
}

static int open_stream(const char *name, int name_length, const char *extension) {
    char path[512];
    snprintf(path, sizeof path, "%.*s%s", name_length, name, extension);
    int descriptor = name_length ? syscall(SYS_openat, AT_FDCWD, path, O_RDWR | O_CREAT, 0600) : syscall(SYS_memfd_create, "stream", 0);
    if (descriptor < 0) boardlab_stop();
    return descriptor;
}

static void clear_stream(int descriptor) {
    syscall(SYS_ftruncate, descriptor, 0L);
    syscall(SYS_lseek, descriptor, 0L, SEEK_SET);
}

static void set_limit(int resource, rlim_t value) { setrlimit(resource, &(struct rlimit){value, value}); }

static void prepare_child(int input, int output, int64_t work_limit) {
    syscall(SYS_dup2, input, 0);
    syscall(SYS_dup2, output, 1);
    set_limit(RLIMIT_FSIZE, MAX_OUTPUT_BYTES);
    set_limit(RLIMIT_AS, MAX_ADDRESS_BYTES);
    // These end a program that spins in a library, where no work is counted, or that blocks.
    int seconds = 2 + 4 * work_limit / WORK_PER_SECOND;
    set_limit(RLIMIT_CPU, seconds);
    syscall(SYS_alarm, 20 * seconds);
}

static void write_result(int wait_status, int64_t work_limit, uint64_t stack_top, int output, int64_t counter_bytes) {
    int status = wait_status == 0 ? FINISHED : CRASHED;
    int stop_signal = WIFSIGNALED(wait_status) ? WTERMSIG(wait_status) : 0;
    if (boardlab_state.work_left < 0 || stop_signal == SIGKILL || stop_signal == SIGXCPU || stop_signal == SIGALRM) status = WORK_LIMIT_EXCEEDED;
    int64_t length = status == FINISHED ? syscall(SYS_lseek, output, 0L, SEEK_END) : 0, offset = 0;
    int64_t work = status == WORK_LIMIT_EXCEEDED ? work_limit : work_limit - boardlab_state.work_left;
    int64_t fields[] = {status, work, stack_top - boardlab_state.lowest_stack, length};
    write_all(1, fields, sizeof fields);
    write_all(1, boardlab_state.counters, counter_bytes);
    while (offset < length)
        if (syscall(SYS_sendfile, 1, output, &offset, length - offset) <= 0) boardlab_stop();
}

__attribute__((constructor(101))) static void serve(void) {
    int64_t request_bytes = syscall(SYS_lseek, 0, 0L, SEEK_END);
    const char *requests = mmap(0, request_bytes, PROT_READ, MAP_PRIVATE, 0, 0);
    int64_t counter_bytes = 8 * (boardlab_header.block_count + boardlab_header.store_count);
    void *shared = mmap(&boardlab_state, sizeof boardlab_state + counter_bytes, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS | MAP_FIXED, -1, 0);
    if (requests == MAP_FAILED || shared == MAP_FAILED) boardlab_stop();
    int name_length = (const char *)memchr(requests, '\n', request_bytes) - requests;
    int input = open_stream(requests, name_length, ".in"), output = open_stream(requests, name_length, ".out");
    syscall(SYS_dup2, syscall(SYS_openat, AT_FDCWD, "/dev/null", O_WRONLY), 2);
    write_all(1, &boardlab_header, sizeof boardlab_header + 8 * boardlab_header.block_count);
    for (int64_t offset = name_length + 3; offset < request_bytes;) {
        struct { int64_t work_limit, length; } request;
        memcpy(&request, requests + offset, sizeof request);
        clear_stream(input);
        clear_stream(output);
        write_all(input, requests + offset + sizeof request, request.length);
        syscall(SYS_lseek, input, 0L, SEEK_SET);
        offset += sizeof request + request.length;
        memset(boardlab_state.counters, 0, counter_bytes);
        uint64_t stack_top = (uint64_t)&request;
        boardlab_state.work_left = request.work_limit;
        boardlab_state.lowest_stack = stack_top;
        int wait_status = 0, pid = fork();
        if (pid == 0) return prepare_child(input, output, request.work_limit);
        if (pid < 0 || syscall(SYS_wait4, pid, &wait_status, 0, 0L) < 0) boardlab_stop();
        write_result(wait_status, request.work_limit, stack_top, output, counter_bytes);
    }
    syscall(SYS_exit_group, 0);
}
