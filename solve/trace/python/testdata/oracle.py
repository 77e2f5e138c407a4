"""Imported by test programs: check() prints the caller's real variables, in the format of formatValue in the tests."""
from __future__ import annotations

import sys
from array import array
from collections import deque
from queue import Queue
from types import ModuleType, SimpleNamespace


def format_value(value: object, depth: int = 0) -> str:
    if depth > 5:
        return "..."
    if isinstance(value, Queue):
        value = value.queue
    if value is None or isinstance(value, (bool, int)):
        return str(value)
    if isinstance(value, float):
        return f"{value:.3f}"
    if isinstance(value, (str, bytes)):
        return "'" + (value if isinstance(value, str) else value.decode("latin-1")).replace("\n", "|") + "'"
    if isinstance(value, tuple) and hasattr(value, "_fields"):
        fields = value._asdict()
    elif isinstance(value, (list, deque, bytearray, array, tuple)):
        return ("(%s)" if isinstance(value, tuple) else "[%s]") % " ".join(format_value(v, depth + 1) for v in value)
    elif isinstance(value, (set, frozenset)):
        return "{%s}" % " ".join(sorted(format_value(v, depth + 1) for v in value))
    elif isinstance(value, dict):
        return "{%s}" % " ".join(sorted(format_value(k, depth + 1) + ":" + format_value(v, depth + 1) for k, v in value.items()))
    elif type(value).__module__ == "__main__" or isinstance(value, SimpleNamespace):
        fields = vars(value) if hasattr(value, "__dict__") else {name: getattr(value, name) for name in value.__slots__ if hasattr(value, name)}
    else:
        return str(value) if isinstance(value, range) else f"<{type(value).__name__}>"
    return "(%s)" % " ".join(sorted(name + "=" + format_value(v, depth + 1) for name, v in fields.items()))


def check() -> None:
    frame = sys._getframe(1)
    while frame.f_globals["__name__"] != "__main__":  # a frame of the recorder
        frame = frame.f_back
    code = frame.f_code
    variables = dict(frame.f_globals)
    if code.co_name != "<module>":
        variables.update({f"{code.co_name}.{name}": value for name, value in frame.f_locals.items() if name not in code.co_freevars})
    shown = [f"{name}={format_value(value)}" for name, value in variables.items()
             if value is not None and not callable(value) and not isinstance(value, ModuleType) and ".frame" not in name and not name.startswith("__")]
    print("state", *sorted(shown))
