"""The fork server of the Python program sys.argv[1]. The protocol is described in forkserver.go and response.go."""

import ast
import atexit
import builtins
import contextlib
import mmap
import os
import resource
import signal
import struct
import sys
import threading
import types

FINISHED, CRASHED, WORK_LIMIT_EXCEEDED = range(3)
WORK_PER_BLOCK, WORK_PER_SECOND = 150, 10**9
MAX_OUTPUT_BYTES, MAX_ADDRESS_BYTES = 48 << 20, 4 << 30
PRELOADED_MODULES = {"array", "bisect", "collections", "copy", "functools", "heapq", "itertools", "math", "operator", "re", "string", "typing"}
LOOP_CHECK = "if (_boardlab_state[0] < 0): _boardlab_stop(1)\n_boardlab_state[0] -= 1"
DEPTH_CHECK = """
_boardlab_state[2] += 1
if (_boardlab_state[2] > _boardlab_state[1]): _boardlab_state[1] = _boardlab_state[2]
try: pass
finally: _boardlab_state[2] -= 1
"""
# The state is the remaining work in blocks, the maximum and the current call depth, and then the block counters.
STATE_LENGTH = 3


def parse_at(source: str, location: ast.stmt) -> list[ast.stmt]:
    statements = ast.parse(source).body
    for statement in statements:
        for node in ast.walk(statement):
            ast.copy_location(node, location)
    return statements


def instrument(tree: ast.Module, profiles: bool) -> list[int]:
    """Add counters to tree, and return the line of each counted block."""
    lines: list[int] = []
    for node in list(ast.walk(tree)):
        if isinstance(node, (ast.Module, ast.ClassDef)):
            continue
        for field in ("body", "orelse"):
            body = getattr(node, field, None)
            if not isinstance(body, list) or not body:
                continue
            first, prefix = body[0], []
            is_function = isinstance(node, ast.FunctionDef)
            if field == "body" and (is_function or isinstance(node, (ast.For, ast.While))):
                prefix = parse_at(LOOP_CHECK, first)
            if profiles:
                prefix += parse_at(f"_boardlab_state[{STATE_LENGTH + len(lines)}] += 1", first)
                lines.append(first.lineno)
            if profiles and is_function:
                wrapper = parse_at(DEPTH_CHECK, first)
                wrapper[-1].body, body = body, wrapper
            setattr(node, field, prefix + body)
    return lines


def preload_imports(tree: ast.Module) -> None:
    for node in ast.walk(tree):
        if isinstance(node, (ast.Import, ast.ImportFrom)):
            for name in PRELOADED_MODULES & {getattr(node, "module", None), *(alias.name for alias in node.names)}:
                __import__(name)


def open_stream(name: bytes, extension: bytes) -> int:
    return os.open(name + extension, os.O_RDWR | os.O_CREAT, 0o600) if name else os.memfd_create("stream")


def run_child(code: types.CodeType, state: list[int], shared: mmap.mmap, work_limit: int) -> None:
    def stop(status: int) -> None:
        shared[:] = struct.pack(f"<{len(state)}q", *state)
        os._exit(status)

    seconds = 2 + 4 * work_limit // WORK_PER_SECOND
    for key, value in ((resource.RLIMIT_FSIZE, MAX_OUTPUT_BYTES), (resource.RLIMIT_AS, MAX_ADDRESS_BYTES), (resource.RLIMIT_CPU, seconds)):
        with contextlib.suppress(ValueError):  # the hard limit is already lower
            resource.setrlimit(key, (value, value))
    signal.alarm(20 * seconds)
    builtins._boardlab_state, builtins._boardlab_stop = state, stop
    module = sys.modules["__main__"] = types.ModuleType("__main__")
    module.__file__ = sys.argv[0]
    status = 1
    try:
        try:
            exec(code, module.__dict__)
            exit_code = None
        except SystemExit as request:
            exit_code = request.code
        for thread in threading.enumerate():
            if thread is not threading.current_thread() and not thread.daemon:
                thread.join()
        atexit._run_exitfuncs()
        for stream in (sys.stdout, sys.__stdout__, *(value for value in module.__dict__.values() if isinstance(value, type(sys.__stdout__)))):
            with contextlib.suppress(ValueError):  # the program has closed it
                stream.flush()
        status = int(bool(exit_code))
    finally:
        stop(status)


def serve() -> None:
    del sys.argv[0]
    sys.path[0] = os.path.dirname(sys.argv[0])
    requests, responses = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    name, profiles = requests.readline().rstrip(b"\n"), requests.readline() == b"1\n"
    with open(sys.argv[0], "rb") as source:
        tree = ast.parse(source.read())
    preload_imports(tree)
    lines = instrument(tree, profiles)
    code = compile(tree, sys.argv[0], "exec")
    for descriptor, extension in enumerate((b".in", b".out")):
        os.dup2(open_stream(name, extension), descriptor)
    os.dup2(os.open(os.devnull, os.O_WRONLY), 2)
    shared = mmap.mmap(-1, 8 * (STATE_LENGTH + len(lines)))
    responses.write(struct.pack(f"<{2 + len(lines)}q", len(lines), 0, *lines))
    while fields := requests.read(16):
        work_limit, length = struct.unpack("<2q", fields)
        responses.flush()
        for descriptor in (0, 1):
            os.ftruncate(descriptor, 0)
            os.lseek(descriptor, 0, os.SEEK_SET)
        os.pwrite(0, requests.read(length), 0)
        block_limit = work_limit // WORK_PER_BLOCK
        shared[:] = struct.pack("<q", block_limit).ljust(len(shared), b"\0")
        if (pid := os.fork()) == 0:
            run_child(code, [block_limit] + [0] * (STATE_LENGTH - 1 + len(lines)), shared, work_limit)
        wait_status = os.waitpid(pid, 0)[1]
        blocks_left, depth = struct.unpack_from("<2q", shared)
        status, work = CRASHED if wait_status else FINISHED, (block_limit - blocks_left) * WORK_PER_BLOCK
        if wait_status and blocks_left < 0 or os.WIFSIGNALED(wait_status) and os.WTERMSIG(wait_status) in (signal.SIGKILL, signal.SIGXCPU, signal.SIGALRM):
            status, work = WORK_LIMIT_EXCEEDED, work_limit
        output = os.pread(1, os.fstat(1).st_size, 0) if status == FINISHED else b""
        responses.write(struct.pack("<4q", status, work, depth, len(output)) + shared[8 * STATE_LENGTH :] + output)
    responses.flush()


serve()
