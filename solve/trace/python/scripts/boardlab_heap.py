"""Writes the log, and mirrors the program's objects in it. log.go describes the format."""
from __future__ import annotations

import mmap
import os
import sys
from array import array
from collections import Counter, OrderedDict, defaultdict, deque
from itertools import compress, count, repeat
from operator import is_, is_not, ne
from struct import Struct
from types import MemberDescriptorType, ModuleType, SimpleNamespace

STEP, ENTER, RESUME, LEAVE, SET, READ, APPEND, SPLICE, DEFINE, MARK_HEAP, STDERR, FAULT = range(1, 13)
OPERAND_SHIFT = 4
(UNSET, INTEGER, BOOLEAN, CHARACTER, REAL, OPAQUE, STRING, SEQUENCE, TUPLE, QUEUE, STACK, HEAP, SET_KIND, MAP, INSTANCE) = range(15)
# Handles with a fixed meaning. Handle 0 is None or an unbound variable, and HIDDEN is any module, function or class.
MODULE_FRAME, HIDDEN = 1, 2
TO_END = 2**31 - 1
# An event of a fixed size is shorter than this, so it cannot have overflowed the log while this much is free.
RESERVED_BYTES = 64
IMMUTABLE_TYPE_NAMES = ("range", "complex", "Decimal", "Fraction")

pack2, pack3, pack6 = Struct("<2i").pack, Struct("<3i").pack, Struct("<6i").pack
allocate_handle = count(HIDDEN + 1).__next__
# The encoded value of each registered object, by id. retained_objects keeps the ids from being reused.
words: dict[int, int] = {id(None): 0}
retained_objects: list[object] = []
# The READ word of each registered object that an integer subscript indexes, by id.
read_words: dict[int, int] = {}
trackers: dict[int, Tracker] = {}
opaque_words: dict[type, int] = {}
program_globals = vars(sys.modules["__main__"])
index_type: type = dict
# write appends an event to the log, and raises ValueError if that is full. It is len while events are discarded.
write = len


def open_log(name: str, byte_count: int) -> None:
    global log, log_file, write
    log_file = open(name, "w+b", buffering=0)
    log_file.truncate(byte_count)
    log = mmap.mmap(log_file.fileno(), byte_count)  # what is written survives a timeout, a crash and os._exit
    log.seek(4)
    write = log.write


def close_log() -> None:
    byte_count = log.tell()
    log.close()
    log_file.truncate(byte_count)
    log_file.close()


def stop_if_full(byte_count: int = 0) -> None:
    """Ends the process, with the log marked as truncated, unless the log has room for byte_count more bytes."""
    if write is len or log.tell() + byte_count <= len(log) - RESERVED_BYTES:
        return
    log[0] = 1
    try:
        close_log()
        sys.stdout.flush()
    finally:
        os._exit(0)


def write_block(header: bytes, payload: bytes) -> None:
    stop_if_full(len(header) + len(payload))
    write(header + payload)


def write_definition(handle: int, kind: int, length: int, payload: bytes) -> int:
    write_block(pack2(handle << OPERAND_SHIFT | DEFINE, kind) + pack2(length, len(payload) // 4), payload)
    return handle << 1


def define_text(kind: int, text: str) -> int:
    return write_definition(allocate_handle(), kind, len(text), str.encode(text, "utf-32-le", "surrogatepass"))


def encode(value: object) -> int:
    """Returns the word for value, after defining every new object that it reaches."""
    if type(value) is int and -0x40000000 <= value < 0x40000000:
        return value << 1 | 1
    word = words.get(id(value))
    if word is not None:
        return word
    if type(value) is tuple and len(value) < 4:
        # A tuple of a few small integers is cheaper to define again than to retain.
        elements = [v << 1 | 1 for v in value if type(v) is int and -0x40000000 <= v < 0x40000000]
        if len(elements) == len(value):
            handle = allocate_handle()
            write(array("i", [handle << OPERAND_SHIFT | DEFINE, TUPLE, len(value), len(value), *elements]).tobytes())
            return handle << 1
    pending: list[tuple[int, int, list]] = []
    word = register(value, pending)
    while pending:  # not recursive, since a linked list can be long
        handle, kind, elements = pending.pop()
        length = len(elements)
        if length > 8 and all(map(is_, elements, repeat(elements[0]))):
            elements = elements[:1]
        payload = [v << 1 | 1 if type(v) is int and -0x40000000 <= v < 0x40000000 else words.get(id(v)) or register(v, pending) for v in elements]
        write_definition(handle, kind, length, array("i", payload).tobytes())
    return word


def register(value: object, pending: list[tuple[int, int, list]]) -> int:
    """Returns the word for a value that is not in words. The definition of a container is added to pending."""
    value_type = type(value)
    if value is None:
        return 0
    if value_type is bool:
        word = write_definition(allocate_handle(), BOOLEAN, 2, pack2(value, 0))
    elif issubclass(value_type, int):
        bit_count = int.bit_length(value)
        if bit_count < 64:
            word = write_definition(allocate_handle(), INTEGER, 2, int.to_bytes(value, 8, "little", signed=True))
        else:
            word = define_text(OPAQUE, int.__repr__(value) if bit_count <= 2000 else f"<int, {bit_count} bits>")
    elif issubclass(value_type, float):
        word = write_definition(allocate_handle(), REAL, 2, array("d", [value]).tobytes())
    elif value_type is str or value_type is bytes:
        word = define_text(CHARACTER if value_type is str and len(value) == 1 else STRING, value if value_type is str else value.decode("latin-1"))
        read_words[id(value)] = word >> 1 << OPERAND_SHIFT | READ
    elif value_type.__module__ == "queue" and hasattr(value, "queue"):
        word = words.get(id(value.queue)) or register(value.queue, pending)
        trackers[id(value)] = trackers[id(value.queue)]
        if value_type.__name__ == "PriorityQueue":
            write(pack2(word >> 1 << OPERAND_SHIFT | MARK_HEAP, 0))
    else:
        word = register_container(value, pending)
        if not word:
            return encode_opaque(value)
    words[id(value)] = word
    retained_objects.append(value)
    return word


def register_container(value: object, pending: list[tuple[int, int, list]]) -> int:
    """Returns 0 if value is neither a container nor an instance of one of the program's classes."""
    value_type = type(value)
    base = next(filter(CONTAINER_KINDS.__contains__, value_type.__mro__), None)
    if base is None and (value_type.__module__ != "__main__" and value_type is not SimpleNamespace or issubclass(value_type, (type, BaseException))
                         or hasattr(value_type, "__del__") or hasattr(value_type, "_member_map_")):
        return 0
    handle, kind = allocate_handle(), CONTAINER_KINDS.get(base, INSTANCE)
    if base is tuple and hasattr(value_type, "_fields"):
        kind, elements = INSTANCE, [part for field in zip(value_type._fields, tuple.__iter__(value)) for part in field]
    elif base is tuple or base is frozenset:
        elements = list(base.__iter__(value))
    else:
        tracker = trackers[id(value)] = TRACKER_TYPES.get(kind, SequenceTracker)(value, base, handle)
        elements = tracker.list_slots()
    if kind in (SEQUENCE, QUEUE, TUPLE) and value_type.__getitem__ is base.__getitem__:
        read_words[id(value)] = handle << OPERAND_SHIFT | READ
    pending.append((handle, kind, elements))
    return handle << 1


def encode_opaque(value: object) -> int:
    """Returns the word for a value that is not retained. Its text has only what cannot change."""
    value_type = type(value)
    if value_type in opaque_words:
        return opaque_words[value_type]
    if value_type.__name__ in IMMUTABLE_TYPE_NAMES:
        return define_text(OPAQUE, str(value))
    if hasattr(value_type, "_member_map_"):
        return define_text(OPAQUE, f"{value_type.__name__}.{value._name_}")
    if value_type.__module__ == "numpy" and value_type.__name__.startswith(("int", "uint", "bool", "float32")):
        return encode(value.item())
    is_hidden = callable(value) or issubclass(value_type, ModuleType)
    word = opaque_words[value_type] = HIDDEN << 1 if is_hidden else define_text(OPAQUE, f"<{value_type.__name__}>")
    return word


class Tracker:
    """Logs the changes of one mutable object. base is the built-in type that value is an instance of."""

    def __init__(self, value: object, base: type | None, handle: int) -> None:
        self.value, self.base, self.operand = value, base, handle << OPERAND_SHIFT
        # Only then are the effects of its operators and methods known.
        self.is_standard = type(value) in STANDARD_TYPES and getattr(value, "maxlen", None) is None

    def splice(self, start: int, stop: int, values: list, is_store: bool = True) -> None:
        """Logs that values replaced the slots from start up to stop. Unless is_store, an unchanged slot is not a write."""
        payload = array("i", map(encode, values)).tobytes()
        write_block(pack3(self.operand | SPLICE, start, stop) + pack2(is_store, len(values)), payload)

    def take_snapshot(self) -> list | None:
        return None

    def resync(self, snapshot: list | None = None) -> None:
        """Logs whatever changed. snapshot, if given, is the state that the log has."""
        raise NotImplementedError


class SequenceTracker(Tracker):
    def list_slots(self) -> list:
        return list(self.base.__iter__(self.value))

    take_snapshot = list_slots

    def resync(self, snapshot: list | None = None) -> None:
        current = self.list_slots()
        if snapshot is None:
            return self.splice(0, TO_END, current, False)
        differ = ne if self.base is array else is_not
        common_length = min(len(snapshot), len(current))
        prefix = next(compress(count(), map(differ, snapshot, current)), common_length)
        if prefix < max(len(snapshot), len(current)):
            suffix = min(next(compress(count(), map(differ, reversed(snapshot), reversed(current))), common_length), common_length - prefix)
            self.splice(prefix, len(snapshot) - suffix, current[prefix:len(current) - suffix], False)


class MapTracker(Tracker):
    """Gives each entry a key slot and a value slot. The last entry takes the position of one that is removed."""

    entry_size = 2

    def __init__(self, value: object, base: type | None, handle: int) -> None:
        super().__init__(value, base, handle)
        self.entries = self.list_entries()
        self.positions = index_type()
        for position, entry in enumerate(self.entries):
            self.positions[entry[0]] = position

    def list_entries(self) -> list[tuple]:
        return list(dict.items(self.value))

    def list_slots(self) -> list:
        return [part for entry in self.entries for part in entry]

    def put(self, *entry: object) -> None:
        position = self.positions.get(entry[0])
        if position is None:
            self.positions[entry[0]] = len(self.entries)
            self.entries.append(entry)
            for part in entry:
                write(pack2(self.operand | APPEND, encode(part)))
        else:  # the original key stays, as 1 does after a store to 1.0
            entry = self.entries[position] = self.entries[position][:1] + entry[1:]
            write(pack3(self.operand | SET, (position + 1) * self.entry_size - 1, encode(entry[-1])))

    def remove(self, key: object) -> None:
        position = self.positions.pop(key, None)
        if position is None:
            return
        last = self.entries.pop()
        if position < len(self.entries):
            self.entries[position], self.positions[last[0]] = last, position
            self.splice(position * self.entry_size, (position + 1) * self.entry_size, last)
        self.splice(len(self.entries) * self.entry_size, TO_END, [])

    def read(self, key: object) -> None:
        position = self.positions.get(key)
        if position is not None:
            write(pack2(self.operand | READ, (position + 1) * self.entry_size - 1))

    def resync(self, snapshot: list | None = None) -> None:
        entries = self.list_entries()
        key_ids = {id(entry[0]) for entry in entries}
        for key in [entry[0] for entry in reversed(self.entries) if id(entry[0]) not in key_ids]:
            self.remove(key)
        values = {id(entry[0]): entry[-1] for entry in self.entries}
        for entry in entries:
            if values.get(id(entry[0]), self) is not entry[-1]:
                self.put(*entry)


class SetTracker(MapTracker):
    entry_size = 1

    def list_entries(self) -> list[tuple]:
        return list(zip(set.__iter__(self.value)))


class InstanceTracker(MapTracker):
    def __init__(self, value: object, base: type | None, handle: int) -> None:
        self.attributes = object.__getattribute__(value, "__dict__") if type(value).__dictoffset__ else {}
        self.members = [m for owner in type(value).__mro__ if "__slots__" in vars(owner) for m in vars(owner).values() if type(m) is MemberDescriptorType]
        super().__init__(value, base, handle)
        if id(self.attributes) not in words:
            words[id(self.attributes)], trackers[id(self.attributes)] = handle << 1, self

    def list_entries(self) -> list[tuple]:
        entries = list(self.attributes.items())
        for member in self.members:
            try:
                entries.append((member.__name__, member.__get__(self.value)))
            except AttributeError:  # it is unassigned
                pass
        return entries


class GlobalsTracker(Tracker):
    """Follows writes to globals(). It is the only way that the module's frame changes without an assignment."""

    def __init__(self, names: list[str]) -> None:
        super().__init__(None, None, MODULE_FRAME)
        self.names = names
        # The dict of each variable that shows an lru_cache, by slot.
        self.memo_tables: dict[int, dict] = {}
        words[id(program_globals)], trackers[id(program_globals)] = HIDDEN << 1, self

    def resync(self, snapshot: list | None = None) -> None:
        self.splice(0, TO_END, [self.memo_tables.get(slot, program_globals.get(name)) for slot, name in enumerate(self.names)], False)


CONTAINER_KINDS = {list: SEQUENCE, bytearray: SEQUENCE, array: SEQUENCE, deque: QUEUE, tuple: TUPLE, set: SET_KIND, frozenset: SET_KIND, dict: MAP}
TRACKER_TYPES = {MAP: MapTracker, SET_KIND: SetTracker, INSTANCE: InstanceTracker}
STANDARD_TYPES = frozenset((list, bytearray, array, deque, set, dict, defaultdict, Counter, OrderedDict))
