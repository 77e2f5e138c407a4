"""The functions that an instrumented program calls, and the start and the end of its run."""
from __future__ import annotations

import atexit
import operator
import os
import sys
from functools import partial, partialmethod
from operator import delitem, iadd, setitem
from types import CodeType, ModuleType

import boardlab_calls as calls
import boardlab_heap as heap
from boardlab_calls import call_and_resync, wrap_callee  # the program calls wrap_callee
from boardlab_heap import FAULT, LEAVE, OPERAND_SHIFT, SET, STDERR, MapTracker, SequenceTracker, encode, pack2, pack3, pack6, read_words, trackers

TYPE_CHECKING = False  # importing typing would slow every run
if TYPE_CHECKING:
    import threading
    from collections.abc import Callable

NAME_ERROR = NameError
# The depth that the hooks may use beyond the program's own recursion limit.
RECURSION_MARGIN = 100
MAX_RECURSION_LIMIT = 2**31 - 1 - 2 * RECURSION_MARGIN
set_real_recursion_limit = sys.setrecursionlimit

write_step: Callable[[bytes], int] = len
stderr_length: int | None = None
# The last IndexError of a subscript, with the index and the length.
index_error: tuple[IndexError | None, int, int] = (None, 0, 0)
# The lru_cache wrapper of each memo variable, by frame and slot; and the table and the key of each memoized call, by frame.
memo_wrappers: dict[tuple[int, int], Callable] = {}
memo_calls: dict[int, tuple[Callable, object]] = {}


def set_writer(write: Callable[[bytes], int]) -> None:
    global write_step
    heap.write = write
    write_step = write if stderr_length is None or write is len else measure_and_write


def measure_and_write(event: bytes) -> int:
    """Writes an event that ends a step, after the length of standard error if the step changed it."""
    global stderr_length
    if not sys.__stderr__.closed:
        sys.__stderr__.flush()
        length = min(os.lseek(2, 0, os.SEEK_CUR), heap.TO_END)
        if length != stderr_length:
            stderr_length = length
            heap.write(pack2(STDERR, length))
    return heap.write(event)


def enter(site_word: int, *parameters: object) -> int:
    """Starts a call. Returns its frame, which all hooks take as the first word of a SET event."""
    try:  # this fails if the depth is over the program's own limit
        set_real_recursion_limit(strict_recursion_limit)
    except RecursionError:
        raise RecursionError("maximum recursion depth exceeded") from None
    set_real_recursion_limit(strict_recursion_limit + RECURSION_MARGIN)
    frame = heap.allocate_handle() << OPERAND_SHIFT | SET
    write_step(pack2(site_word, frame))
    for slot, value in enumerate(parameters):
        store(frame, slot, value)
    return frame


def leave(frame: int, value: object = None) -> object:
    write_step(pack2(frame + (LEAVE - SET), False))
    return value


def unwind(frame: int) -> None:
    heap.stop_if_full()
    write_step(pack2(frame + (LEAVE - SET), True))


def resume(site_word: int, frame: int, value: object) -> object:
    write_step(pack2(site_word, frame))
    return value


def store(frame: int, slot: int, value: object) -> object:
    heap.write(pack3(frame, slot, value + value + 1 if type(value) is int and -0x40000000 <= value < 0x40000000 else encode(value)))
    return value


def store_pair(frame: int, slot: int, value: object, next_frame: int, next_slot: int, next_value: object) -> None:
    """Is two calls of store, at little more than the cost of one."""
    if type(value) is int is type(next_value) and -0x40000000 <= value < 0x40000000 and -0x40000000 <= next_value < 0x40000000:
        heap.write(pack6(frame, slot, value + value + 1, next_frame, next_slot, next_value + next_value + 1))
    else:
        heap.write(pack6(frame, slot, encode(value), next_frame, next_slot, encode(next_value)))


def note_index_error(error: IndexError, container: object, key: object) -> None:
    global index_error
    if type(key) is int and (type(container) in heap.STANDARD_TYPES or type(container) in (str, bytes, tuple, range)):
        index_error = error, key, len(container)


def read(container: object, key: object) -> object:
    try:
        value = container[key]
    except IndexError as error:
        note_index_error(error, container, key)
        raise
    word = read_words.get(id(container))
    if word is not None:
        if type(key) is not slice:
            heap.write(pack2(word, key))
        return value
    tracker = trackers.get(id(container))
    if type(tracker) is MapTracker:
        if tracker.is_standard:
            calls.read_entry(tracker, key, value)
        elif dict.__len__(container) != len(tracker.entries):
            tracker.resync()
    return value


def apply_in_place(operation: Callable, target: object, operand: object) -> object:
    tracker = None if type(target) is int else trackers.get(id(target))
    if tracker is None:
        return operation(target, operand)
    if operation is iadd and tracker.is_standard and type(tracker) is SequenceTracker:
        return calls.extend(tracker, iadd, target, operand)
    return call_and_resync(target, partial(operation, target, operand))


class InPlaceOperand:
    """Stands for a mutable element or attribute on the left of an augmented assignment."""

    def __init__(self, value: object) -> None:
        self.value = value

    def apply(self, operation: Callable, operand: object) -> object:
        return apply_in_place(operation, self.value, operand)


for operation_name in "iadd isub imul imatmul itruediv ifloordiv imod ipow ilshift irshift ior iand ixor".split():
    setattr(InPlaceOperand, f"__{operation_name}__", partialmethod(InPlaceOperand.apply, getattr(operator, operation_name)))


def wrap_operand(value: object) -> object:
    return InPlaceOperand(value) if id(value) in trackers else value


class ItemTarget:
    """Stands for the container in a subscript that is assigned or deleted."""

    __slots__ = ("container",)

    def __init__(self, container: object) -> None:
        self.container = container

    def __getitem__(self, key: object) -> object:
        return wrap_operand(read(self.container, key))

    def __setitem__(self, key: object, value: object) -> None:
        container = self.container
        tracker = trackers.get(id(container))
        if tracker is None or not tracker.is_standard or tracker.value is not container:
            return call_and_resync(container.obj if type(container) is memoryview else container, partial(setitem, container, key, value))
        length = len(container)
        try:
            container[key] = value
        except IndexError as error:
            note_index_error(error, container, key)
            raise
        if type(tracker) is MapTracker:
            tracker.put(key, value)
        elif type(key) is not slice:
            heap.write(pack3(tracker.operand | SET, key, encode(container[key])))
        else:
            start, stop, step = key.indices(length)
            if step == 1:
                stop = max(start, stop)
                tracker.splice(start, stop, container[start:stop + len(container) - length])
            elif len(container) != length:  # an empty value deletes an extended slice of a bytearray
                tracker.resync()
            else:
                for index in range(start, stop, step):
                    heap.write(pack3(tracker.operand | SET, index, encode(container[index])))

    def __delitem__(self, key: object) -> None:
        container = self.container
        tracker = trackers.get(id(container))
        if type(tracker) is MapTracker and tracker.is_standard:
            del container[key]
            return tracker.remove(key)
        try:
            call_and_resync(container, partial(delitem, container, key))
        except IndexError as error:
            note_index_error(error, container, key)
            raise


class AttributeTarget:
    """Stands for the owner of an attribute that is assigned or deleted."""

    __slots__ = ("owner",)

    def __init__(self, owner: object) -> None:
        set_owner(self, owner)

    def __getattribute__(self, name: str) -> object:
        return wrap_operand(getattr(get_owner(self), name))

    def __setattr__(self, name: str, value: object) -> None:
        owner = get_owner(self)
        setattr(owner, name, value)
        tracker = trackers.get(id(owner))
        if type(tracker) is heap.InstanceTracker:
            if name in tracker.attributes:
                tracker.put(name, tracker.attributes[name])
            else:
                tracker.resync()

    def __delattr__(self, name: str) -> None:
        call_and_resync(None, delattr, get_owner(self), name)


get_owner, set_owner = AttributeTarget.owner.__get__, AttributeTarget.owner.__set__


class MutedIndex(dict):
    """An index of keys whose __hash__ and __eq__ are the program's own. Its calls to them are not steps."""

    def call_muted(self, method: Callable, *arguments: object) -> object:
        write = heap.write
        set_writer(len)
        try:
            return method(self, *arguments)
        finally:
            set_writer(write)

    get, pop, __setitem__ = map(partialmethod, [call_muted] * 3, (dict.get, dict.pop, dict.__setitem__))


def resync_globals() -> None:
    trackers[id(heap.program_globals)].resync()


def resync_all(value: object) -> object:
    """Follows exec and eval, whose code is not instrumented."""
    for tracker in list(trackers.values()):
        tracker.resync()
    return value


def remove_frame_variables(names: object) -> object:
    """Removes the variables that instrument.py adds from the result of locals(), vars() or dir()."""
    if type(names) in (dict, list):
        for name in [name for name in names if type(name) is str and name.startswith(".frame")]:
            names.pop(name if type(names) is dict else names.index(name))
    return names


def define_memo(frame: int, slot: int, wrapper: Callable) -> None:
    if type(wrapper) is not calls.CACHE_WRAPPER:
        return store(frame, slot, wrapper)
    memo_wrappers[frame, slot] = wrapper
    calls.memo_tables[wrapper] = store(frame, slot, {})
    if frame >> OPERAND_SHIFT == heap.MODULE_FRAME:
        trackers[id(heap.program_globals)].memo_tables[slot] = calls.memo_tables[wrapper]


def get_memo_key(arguments: tuple) -> object:
    return arguments[0] if len(arguments) == 1 else arguments


def enter_memo(frame: int, owner_frame: int, slot: int, *parameters: object) -> None:
    wrapper = memo_wrappers.get((owner_frame, slot))
    if wrapper is not None and not any(type(parameter) in heap.STANDARD_TYPES for parameter in parameters):  # as **keywords or a default is
        memo_calls[frame] = wrapper, get_memo_key(parameters)


def store_memo(frame: int, value: object) -> object:
    if frame in memo_calls:
        wrapper, key = memo_calls[frame]
        trackers[id(calls.memo_tables[wrapper])].put(key, value)
    return value


def leave_memo(frame: int) -> None:
    """Logs the caller's read of the entry that the call has just added."""
    if frame in memo_calls:
        wrapper, key = memo_calls.pop(frame)
        trackers[id(calls.memo_tables[wrapper])].read(key)


def read_memo(callee: Callable, *arguments: object) -> tuple:
    if type(callee) is calls.CACHE_WRAPPER and callee in calls.memo_tables:
        trackers[id(calls.memo_tables[callee])].read(get_memo_key(arguments))
    return arguments


def remove_hook_frames(error: BaseException | None) -> None:
    """Removes the recorder's frames from the tracebacks of error and of the exceptions that it is chained to."""
    pending, visited_ids = [error], set()
    while pending:
        error = pending.pop()
        if error is None or id(error) in visited_ids:
            continue
        visited_ids.add(id(error))
        entries, entry = [], error.__traceback__
        while entry:
            code = entry.tb_frame.f_code
            if code is enter.__code__ and entries:
                entries.pop()  # the call that exceeded the recursion limit would not have begun
            elif not code.co_filename.startswith("<boardlab_"):
                entries.append(entry)
            entry = entry.tb_next
        for previous in reversed(entries):
            previous.tb_next, entry = entry, previous
        BaseException.with_traceback(error, entry)
        pending += error.__cause__, error.__context__


def catch() -> None:
    heap.stop_if_full()
    remove_hook_frames(sys.exc_info()[1])


def log_fault(error: BaseException) -> None:
    heap.stop_if_full()
    remove_hook_frames(error)
    line, entry = 0, error.__traceback__
    while entry:
        if entry.tb_frame.f_code.co_filename == sys.argv[0]:
            line = entry.tb_lineno or line
        entry = entry.tb_next
    write = heap.write
    set_writer(len)  # __str__ can be the program's own
    try:
        text = str(error)[:300]
    except Exception:
        text = ""
    set_writer(write)
    _, index, length = index_error if index_error[0] is error else (None, None, None)
    words = [encode(value) for value in (f"{type(error).__name__}: {text}" if text else type(error).__name__, index, length)]
    write_step(pack2(line << OPERAND_SHIFT | FAULT, words[0]) + pack2(*words[1:]))


def start_thread(start: Callable[[], None]) -> None:
    """Starts a thread, and waits for as long as it logs events, so that its steps are not interleaved with its parent's."""
    threading = sys.modules["threading"]
    if not isinstance(threading.excepthook, partial):
        threading.excepthook = partial(report_thread_error, threading.excepthook)
    start()
    position = -1
    while heap.write is not len and start.__self__.is_alive() and position != heap.log.tell():
        position = heap.log.tell()
        start.__self__.join(0.5)


def report_thread_error(excepthook: Callable, arguments: threading.ExceptHookArgs) -> None:
    if not isinstance(arguments.exc_value, SystemExit):
        log_fault(arguments.exc_value)
    excepthook(arguments)


def set_recursion_limit(limit: int) -> None:
    global recursion_limit, strict_recursion_limit
    set_real_recursion_limit(limit)  # raises what the program would see
    recursion_limit = operator.index(limit)
    strict_recursion_limit = min(recursion_limit, MAX_RECURSION_LIMIT) + depth_offset
    set_real_recursion_limit(strict_recursion_limit + RECURSION_MARGIN)


def measure_depth_offset() -> int:
    """Returns how much higher than the program's limit the limit has to be for enter to fail where the program's call would."""
    limit = sys.getrecursionlimit()

    def count_calls() -> int:
        try:
            set_real_recursion_limit(limit)
            return count_calls() + 1
        except RecursionError:
            return 0

    # Through eval, count_calls starts at the depth of the first enter. An ordinary module has room for limit - 1 nested calls.
    return limit - 1 - eval("count_calls()")


def insert_hooks(code: CodeType, placeholder: str, hooks: ModuleType) -> CodeType:
    return code.replace(co_consts=tuple(
        insert_hooks(constant, placeholder, hooks) if type(constant) is CodeType else hooks if type(constant) is str and constant == placeholder else constant
        for constant in code.co_consts))


def finish_log() -> None:
    global index_error
    if heap.write is not len:
        heap.stop_if_full()
        write_step(b"")
        set_writer(len)
        heap.close_log()
    # The collector cannot see the cycle through the program's constants, so a file that it left open would not be flushed.
    index_error, heap.program_globals = (None, 0, 0), {}
    for references in (heap.retained_objects, heap.words, read_words, trackers, heap.opaque_words, calls.memo_tables, memo_wrappers, memo_calls):
        references.clear()


def run_program(hooks: ModuleType, program: CodeType, placeholder: str, global_names: list[str], has_drawing: bool, has_custom_hash: bool) -> None:
    """Runs program as the main module. The command line has the name and the size of the log, and then the program's own."""
    global stderr_length, depth_offset
    _, log_name, log_size, *sys.argv[:] = sys.argv
    sys.path.insert(0, os.path.dirname(sys.argv[0]))
    heap.program_globals.update(__file__=sys.argv[0], __cached__=None)
    heap.open_log(log_name, int(log_size))
    heap.GlobalsTracker(global_names)
    heap.index_type = MutedIndex if has_custom_hash else dict
    stderr_length = 0 if has_drawing else None
    set_writer(heap.write)
    atexit.register(finish_log)
    if hasattr(os, "register_at_fork"):
        os.register_at_fork(after_in_child=partial(set_writer, len))
    calls.THREAD_HANDLERS["start"] = start_thread
    depth_offset = measure_depth_offset()
    set_recursion_limit(sys.getrecursionlimit())
    sys.setrecursionlimit, sys.getrecursionlimit = set_recursion_limit, lambda: recursion_limit
    try:
        exec(insert_hooks(program, placeholder, hooks), heap.program_globals)
        return
    except SystemExit:
        raise
    except BaseException as error:
        uncaught = error
    log_fault(uncaught)
    sys.excepthook(type(uncaught), uncaught, uncaught.__traceback__)
    sys.exit(1)
