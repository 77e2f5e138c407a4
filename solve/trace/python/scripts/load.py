"""Loads the rest of the bundle and runs the program. The command line executes this with the open bundle as a global."""
import marshal
import sys

del sys.path[0]  # the run directory
with globals()["bundle"] as file:
    modules, options = marshal.load(file)
for name, code in modules.items():
    sys.modules[name] = type(sys)(name)
    exec(code, vars(sys.modules[name]))
# The interpreter clears the modules in sys.modules at exit, while finalizers of the program can still call the hooks.
*_, hooks = [sys.modules.pop(name) for name in modules]
hooks.run_program(hooks, **options)
