"""Follows what library functions and methods do to the program's containers."""
from __future__ import annotations

import heapq
import itertools
from functools import lru_cache, partial, reduce
from types import BuiltinFunctionType, FunctionType, MethodType, ModuleType

import boardlab_heap as heap
from boardlab_heap import APPEND, MARK_HEAP, SET, STANDARD_TYPES, TO_END, MapTracker, SequenceTracker, Tracker, encode, pack2, pack3, trackers

TYPE_CHECKING = False  # importing typing would slow every run
if TYPE_CHECKING:
    from collections.abc import Callable

# The functions of these modules do not modify their arguments, and some of them inspect the frame of their caller.
READ_ONLY_MODULES = frozenset("__main__ builtins collections copy inspect itertools logging math re sys time traceback typing warnings".split())
READ_ONLY_METHODS = frozenset((
    "copy count index keys values items most_common elements total find decode tolist empty qsize __len__ __contains__ "
    "union intersection difference symmetric_difference issubset issuperset isdisjoint").split())
READ_ONLY_FUNCTIONS = frozenset(("bisect_left", "bisect_right"))
CACHE_WRAPPER = type(lru_cache(len))
# The dict that mirrors each lru_cache, by its wrapper.
memo_tables: dict[Callable, dict] = {}
# Filled by boardlab_hooks, and keyed by the name of a method of threading.Thread.
THREAD_HANDLERS: dict[str, Callable] = {}


def wrap_callee(callee: Callable) -> Callable:
    """Returns callee, or an equivalent of it that logs what the call changes."""
    callee_type = type(callee)
    if callee_type is BuiltinFunctionType or callee_type is MethodType:
        owner = callee.__self__
        if callee_type is MethodType and getattr(callee.__func__, "__globals__", heap.program_globals) is heap.program_globals:
            return callee
        if type(owner) is not ModuleType:
            return wrap_method(callee, owner)
    elif callee_type is FunctionType:
        if callee.__globals__ is heap.program_globals:
            return callee
    elif callee_type is not type:
        if callee_type is CACHE_WRAPPER or callee_type.__module__ == "__main__" or issubclass(callee_type, type) or not callable(callee):
            return callee
        return partial(call_and_resync, getattr(callee, "__self__", None), callee)
    handler = FUNCTION_HANDLERS.get(callee)
    if handler:
        return partial(handler, callee)
    if callee_type is type or callee.__module__ in READ_ONLY_MODULES or callee.__name__ in READ_ONLY_FUNCTIONS:
        return callee
    return partial(call_and_resync, None, callee)


def wrap_method(method: Callable, owner: object) -> Callable:
    tracker, name = trackers.get(id(owner)), method.__name__
    if name in THREAD_HANDLERS and method.__module__ == "threading":
        return partial(THREAD_HANDLERS[name], method)
    if tracker is None and type(owner) in STANDARD_TYPES:
        encode(owner)  # it could otherwise be registered between this lookup and the call
        tracker = trackers[id(owner)]
    if tracker is None:
        if name == "cache_clear" and owner in memo_tables:
            return partial(clear_memo, method)
        if type(method) is BuiltinFunctionType and not name.startswith("readinto") or method.__module__ in READ_ONLY_MODULES:
            return method
    elif name in READ_ONLY_METHODS:
        return method
    elif tracker.is_standard and tracker.value is owner:
        handler = METHOD_HANDLERS[type(tracker)].get(name)
        if handler:
            return partial(handler, tracker, method)
    return partial(call_and_resync, owner, method)


def call_and_resync(owner: object, callee: Callable, /, *arguments: object, **keywords: object) -> object:
    """Calls callee, and logs whatever it changed in owner and in its arguments."""
    affected = {trackers[id(value)] for value in (owner, *arguments, *keywords.values()) if id(value) in trackers}
    if not affected or heap.write is len:
        return callee(*arguments, **keywords)
    snapshots = [(tracker, tracker.take_snapshot()) for tracker in affected]
    position = heap.log.tell()
    try:
        return callee(*arguments, **keywords)
    finally:
        has_called_back = heap.log.tell() != position  # the program may have logged changes since the snapshots
        for tracker, snapshot in snapshots:
            tracker.resync(None if has_called_back else snapshot)


def call_higher_order(callee: Callable, /, *arguments: object, **keywords: object) -> object:
    """Calls a function that calls one of its arguments, as in map(queue.append, cells)."""
    if "key" in keywords:
        keywords["key"] = wrap_callee(keywords["key"])
    return callee(*map(wrap_callee, arguments), **keywords)


def clear_memo(method: Callable) -> None:
    method()
    table = memo_tables[method.__self__]
    call_and_resync(table, table.clear)


def append(tracker: Tracker, method: Callable, /, *arguments: object, **keywords: object) -> None:
    method(*arguments, **keywords)
    heap.write(pack2(tracker.operand | APPEND, encode(tracker.value[-1])))


def append_left(tracker: Tracker, method: Callable, /, *arguments: object, **keywords: object) -> None:
    method(*arguments, **keywords)
    tracker.splice(0, 0, arguments)


def extend(tracker: Tracker, method: Callable, /, *arguments: object, **keywords: object) -> object:
    sequence = tracker.value
    length = len(sequence)
    try:
        return method(*arguments, **keywords)
    finally:
        tracker.splice(length, TO_END, [sequence[index] for index in range(length, len(sequence))])


def pop_element(tracker: Tracker, method: Callable, /, *arguments: object, **keywords: object) -> object:
    element = method(*arguments, **keywords)
    index = 0 if method.__name__ == "popleft" else range(len(tracker.value) + 1)[arguments[0] if arguments else -1]
    heap.write(pack2(tracker.operand | heap.READ, index) + pack3(tracker.operand | heap.SPLICE, index, index + 1) + pack2(False, 0))
    return element


def add_key(tracker: MapTracker, method: Callable, /, *arguments: object, **keywords: object) -> None:
    method(*arguments, **keywords)
    tracker.put(arguments[0])


def remove_key(tracker: MapTracker, method: Callable, /, *arguments: object, **keywords: object) -> object:
    result = method(*arguments, **keywords)
    if keywords or arguments and type(arguments[0]) is set:  # set.remove accepts a set for a frozenset
        tracker.resync()
    elif len(tracker.value) < len(tracker.entries):
        tracker.remove(arguments[0] if arguments else result)
    return result


def get_value(tracker: MapTracker, method: Callable, /, *arguments: object, **keywords: object) -> object:
    result = method(*arguments, **keywords)
    if arguments:
        read_entry(tracker, arguments[0], result)
    else:
        tracker.resync()
    return result


def read_entry(tracker: MapTracker, key: object, value: object) -> None:
    """Logs a lookup that gave value, and the entry that a defaultdict or setdefault added for it."""
    if len(tracker.value) > len(tracker.entries):
        tracker.put(key, value)
    tracker.read(key)


def call_heap_function(callee: Callable, /, *arguments: object, **keywords: object) -> object:
    """Logs heappush and heappop in logarithmic space: each changes only one path from the root."""
    tracker = trackers.get(id(arguments[0])) if arguments else None
    if tracker is None or tracker.base is not list:
        return callee(*arguments, **keywords)
    heap.write(pack2(tracker.operand | MARK_HEAP, 0))
    if not tracker.is_standard or callee is not heapq.heappush and callee is not heapq.heappop:
        return call_and_resync(None, callee, *arguments, **keywords)
    elements = tracker.value
    previous = elements[:] if callee is heapq.heappop else None
    try:
        result = callee(*arguments, **keywords)
    except BaseException:
        tracker.resync()
        raise
    if previous is None:
        index = len(elements) - 1
        heap.write(pack2(tracker.operand | APPEND, encode(elements[index])))
        while index and elements[index] is not arguments[1]:
            index = index - 1 >> 1
            heap.write(pack3(tracker.operand | SET, index, encode(elements[index])))
        return result
    length = len(elements)
    tracker.splice(length, TO_END, [])
    pending = [0] if length else []
    while pending:
        index = pending.pop()
        element = elements[index]
        heap.write(pack3(tracker.operand | SET, index, encode(element)))
        left = 2 * index + 1
        is_from_right = left + 1 < length and previous[left + 1] is element
        if is_from_right:
            pending.append(left + 1)
        # Of two equal children heapq takes the right one, unless a custom order says that an element is less than itself.
        if left < length and previous[left] is element and not (is_from_right and type(element) is int):
            pending.append(left)
    return result


METHOD_HANDLERS = {
    SequenceTracker: {"append": append, "appendleft": append_left, "extend": extend, "pop": pop_element, "popleft": pop_element},
    heap.SetTracker: {"add": add_key, "remove": remove_key, "discard": remove_key, "pop": remove_key},
    MapTracker: {"get": get_value, "setdefault": get_value, "pop": remove_key},
}
FUNCTION_HANDLERS = {
    **dict.fromkeys((heapq.heappush, heapq.heappop, heapq.heapify, heapq.heapreplace, heapq.heappushpop), call_heap_function),
    **dict.fromkeys((map, filter, iter, sorted, min, max, partial, reduce, itertools.starmap, itertools.accumulate), call_higher_order),
    **dict.fromkeys((setattr, delattr), partial(call_and_resync, None)),
}
