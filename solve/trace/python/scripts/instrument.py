"""Rewrites a program so that it calls boardlab_hooks. Prints its tables and its compiled bundle as JSON.

Usage: instrument.py SOURCE. Every added node takes the position of the node that it stands for, so tracebacks do not change.
"""
from __future__ import annotations

import ast
import binascii
import json
import marshal
import os
import sys
from types import CodeType

from boardlab_heap import MODULE_FRAME, OPERAND_SHIFT, ENTER, RESUME, SET, STEP, pack2

# This constant is replaced by the hooks module when the bundle is loaded, so the program's namespaces get no new names.
HOOKS_PLACEHOLDER = "\0boardlab hooks\0"
MODULE_FRAME_WORD = MODULE_FRAME << OPERAND_SHIFT | SET
READ_ONLY_BUILTINS = frozenset("abs all any bool chr divmod enumerate float int len list max min ord print range str sum tuple zip".split())
FUNCTION_NODES = (ast.FunctionDef, ast.AsyncFunctionDef)
IN_PLACE_OPERATORS = {
    ast.Add: "iadd", ast.Sub: "isub", ast.Mult: "imul", ast.BitOr: "ior", ast.BitAnd: "iand", ast.BitXor: "ixor",
}


def list_bound_names(node: ast.AST) -> list[str]:
    """Returns the names that node itself binds, without those of its children."""
    if isinstance(node, ast.Name):
        return [] if isinstance(node.ctx, ast.Load) else [node.id]
    if isinstance(node, ast.arg):
        return [node.arg]
    if isinstance(node, ast.alias):
        return [node.asname or node.name.partition(".")[0]]
    return [name for name in (getattr(node, "name", None), getattr(node, "rest", None)) if isinstance(name, str)]


def list_target_names(*targets: ast.AST) -> list[str]:
    """Returns the names that assignment targets or match patterns bind."""
    names = []
    for target in targets:
        if not isinstance(target, (ast.Subscript, ast.Attribute)):
            names += list_target_names(*ast.iter_child_nodes(target)) + list_bound_names(target)
    return names


def list_parameters(function: ast.FunctionDef) -> list[str]:
    arguments = function.args
    return [a.arg for a in (*arguments.posonlyargs, *arguments.args, arguments.vararg, *arguments.kwonlyargs, arguments.kwarg) if a]


def is_memoized(node: ast.AST) -> bool:
    if not isinstance(node, ast.FunctionDef) or len(node.decorator_list) != 1:
        return False
    decorator = getattr(node.decorator_list[0], "func", node.decorator_list[0])
    return getattr(decorator, "id", getattr(decorator, "attr", "")) in ("cache", "lru_cache")


def is_docstring(node: ast.stmt) -> bool:
    return isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant) and isinstance(node.value.value, str)


def load_name(name: str) -> ast.expr:
    return ast.Name(name, ast.Load())


def get_hook(name: str) -> ast.expr:
    return ast.Attribute(ast.Constant(HOOKS_PLACEHOLDER), name, ast.Load())


def call_hook(name: str, *arguments: ast.expr | int | bytes | None) -> ast.expr:
    return ast.Call(get_hook(name), [a if isinstance(a, ast.AST) else ast.Constant(a) for a in arguments], [])


def run_hook(name: str, *arguments: ast.expr | int | bytes | None) -> ast.stmt:
    return ast.Expr(call_hook(name, *arguments))


def merge_stores(stores: list[ast.stmt]) -> list[ast.stmt]:
    pairs = [run_hook("store_pair", *first.value.args, *second.value.args) for first, second in zip(stores[::2], stores[1::2])]
    return pairs + stores[2 * len(pairs):]


class Scope:
    """The module, a function or a class body. A class body has no variables, and runs in the frame of its parent."""

    def __init__(self, node: ast.AST, parent: Scope | None, index: int) -> None:
        self.parent, self.index = parent, index
        self.is_class = isinstance(node, ast.ClassDef)
        self.slots: dict[str, int] = {}
        self.bound_names: set[str] = set()
        self.declarations: dict[str, type] = {}
        # The frame and the slot of the variable that shows the function's lru_cache.
        self.memo_variable: tuple[ast.expr, int] | None = None
        if isinstance(node, FUNCTION_NODES):
            self.slots = {name: slot for slot, name in enumerate(list_parameters(node))}
            self.bound_names.update(self.slots)
        self.parameter_count = len(self.slots)
        pending = list(node.body)
        while pending:
            child = pending.pop()
            self.bound_names.update(list_bound_names(child))
            if isinstance(child, (ast.Global, ast.Nonlocal)):
                self.declarations.update(dict.fromkeys(child.names, type(child)))
            elif isinstance(child, ast.comprehension):
                pending += [child.iter, *child.ifs]
            elif not isinstance(child, (*FUNCTION_NODES, ast.ClassDef, ast.Lambda)):
                pending += ast.iter_child_nodes(child)

    def get_frame(self) -> ast.expr:
        return load_name(f".frame{self.index}") if self.index else ast.Constant(MODULE_FRAME_WORD)

    def find_variable(self, name: str) -> tuple[ast.expr, int] | None:
        """Returns the frame and the slot that an assignment to name writes, or None for a class attribute."""
        owner, declaration = self, self.declarations.get(name)
        if declaration is None and self.is_class:
            return None
        while declaration and owner.parent:
            owner = owner.parent
            if declaration is ast.Nonlocal and not owner.is_class and name in owner.bound_names and name not in owner.declarations:
                break
        return owner.get_frame(), owner.slots.setdefault(name, len(owner.slots))


class Instrumenter(ast.NodeTransformer):
    def __init__(self, module: ast.Module) -> None:
        self.scope = Scope(module, None, 0)
        self.functions = [("<module>", self.scope)]
        self.sites: dict[tuple[int, int], int] = {}
        self.line = 0
        self.loop_lines: list[int] = []
        self.lambda_depth = 0
        nodes = list(ast.walk(module))
        plain_functions = [node for node in nodes if isinstance(node, FUNCTION_NODES) and not node.decorator_list]
        rebound_names = {name for node in set(nodes).difference(plain_functions) for name in list_bound_names(node)}
        function_names = {node.name for node in nodes if isinstance(node, FUNCTION_NODES)}
        self.unhooked_callees = (READ_ONLY_BUILTINS | function_names) - rebound_names
        self.memoized_names = {node.name for node in nodes if is_memoized(node)}
        self.assigned_names = {name for node in nodes if isinstance(node, (ast.Name, ast.arg)) for name in list_bound_names(node)}
        self.has_custom_hash = not function_names.isdisjoint(("__hash__", "__eq__"))
        constants = [node.value for node in nodes if isinstance(node, ast.Constant)]
        self.has_drawing = any(isinstance(c, str) and "@" in c or isinstance(c, bytes) and b"@" in c for c in constants)

    def get_site_word(self, opcode: int, line: int) -> int:
        return self.sites.setdefault((line, self.scope.index), len(self.sites)) << OPERAND_SHIFT | opcode

    def create_step(self, line: int) -> ast.stmt:
        word = self.get_site_word(STEP, line)
        return run_hook("write_step", call_hook("pack2", word, self.scope.get_frame()) if self.scope.index else pack2(word, MODULE_FRAME_WORD))

    def create_stores(self, names: list[str], is_deletion: bool = False) -> list[ast.stmt]:
        variables = {name: self.scope.find_variable(name) for name in names}
        return [run_hook("store", *variable, None if is_deletion else load_name(name)) for name, variable in variables.items() if variable]

    def create_definition_stores(self, names: list[str]) -> list[ast.stmt]:
        """Returns the stores for an import, a function or a class, which matter only if they overwrite a variable."""
        return self.create_stores([name for name in names if name in self.assigned_names])

    def rewrite_block(self, body: list[ast.stmt], previous_line: int = 0) -> list[ast.stmt]:
        """Returns body with a step before each statement, unless that starts on the line of the previous step."""
        block = []
        for statement in body:
            has_code = not isinstance(statement, (ast.Global, ast.Nonlocal)) and not is_docstring(statement)
            if not has_code or isinstance(statement, ast.ImportFrom) and statement.module == "__future__":
                block.append(statement)
                continue
            rewritten = [self.create_step(statement.lineno)] if statement.lineno != previous_line else []
            self.line = previous_line = statement.lineno
            result = self.visit(statement)
            rewritten += result if isinstance(result, list) else [result]
            block += [node if hasattr(node, "lineno") else ast.copy_location(node, statement) for node in rewritten]
        return block

    def rewrite_fields(self, node: ast.AST, *fields: str) -> None:
        for field in fields:
            value = getattr(node, field)
            setattr(node, field, [v and self.visit(v) for v in value] if isinstance(value, list) else value and self.visit(value))

    def visit_FunctionDef(self, node: ast.FunctionDef) -> list[ast.stmt]:
        memo_variable = self.scope.find_variable(node.name) if is_memoized(node) else None
        self.rewrite_fields(node, "decorator_list")
        self.rewrite_fields(node.args, "defaults", "kw_defaults")
        scope = self.scope = Scope(node, self.scope, len(self.functions))
        scope.memo_variable = memo_variable
        self.functions.append((node.name, scope))
        entry = call_hook("enter", self.get_site_word(ENTER, node.lineno), *map(load_name, list_parameters(node)))
        prologue = [ast.Assign([ast.Name(scope.get_frame().id, ast.Store())], entry)]
        epilogue = [run_hook("leave", scope.get_frame())]
        docstring = node.body[:1] if is_docstring(node.body[0]) else []
        body = self.rewrite_block(node.body, node.lineno)
        if memo_variable:
            prologue.append(run_hook("enter_memo", scope.get_frame(), *memo_variable, *map(load_name, list_parameters(node))))
            body.append(run_hook("store_memo", scope.get_frame(), None))
            epilogue.append(run_hook("leave_memo", scope.get_frame()))
        handler = ast.ExceptHandler(None, None, [run_hook("unwind", scope.get_frame()), ast.Raise()])
        node.body = [*docstring, *prologue, ast.Try(body, [handler], [], epilogue)]
        self.scope = scope.parent
        if memo_variable:
            return [node, run_hook("define_memo", *memo_variable, load_name(node.name))]
        return [node, *self.create_definition_stores([node.name])]

    visit_AsyncFunctionDef = visit_FunctionDef

    def visit_ClassDef(self, node: ast.ClassDef) -> list[ast.stmt]:
        self.rewrite_fields(node, "decorator_list", "bases", "keywords")
        self.scope = Scope(node, self.scope, self.scope.index)
        node.body = self.rewrite_block(node.body, node.lineno)
        self.scope = self.scope.parent
        return [node, *self.create_definition_stores([node.name])]

    def visit_Import(self, node: ast.Import | ast.ImportFrom) -> list[ast.stmt]:
        if node.names[0].name == "*":
            return [node, run_hook("resync_globals")]
        return [node, *self.create_definition_stores(list_target_names(*node.names))]

    visit_ImportFrom = visit_Import

    def visit_Return(self, node: ast.Return) -> ast.stmt:
        self.generic_visit(node)
        if self.scope.memo_variable:
            node.value = call_hook("store_memo", self.scope.get_frame(), node.value)
        return node

    def visit_If(self, node: ast.If) -> ast.stmt:
        self.rewrite_fields(node, "test")
        node.body, node.orelse = self.rewrite_block(node.body, node.lineno), self.rewrite_block(node.orelse)
        return node

    def rewrite_loop(self, node: ast.For | ast.While, stores: list[ast.stmt]) -> ast.stmt:
        self.loop_lines.append(node.lineno)
        node.body = [*stores, *self.rewrite_block(node.body, node.lineno), self.create_step(node.lineno)]
        self.loop_lines.pop()
        node.orelse = self.rewrite_block(node.orelse)
        return node

    def visit_While(self, node: ast.While) -> ast.stmt:
        self.rewrite_fields(node, "test")
        return self.rewrite_loop(node, [])

    def visit_For(self, node: ast.For) -> ast.stmt:
        self.rewrite_fields(node, "target", "iter")
        return self.rewrite_loop(node, merge_stores(self.create_stores(list_target_names(node.target))))

    visit_AsyncFor = visit_For

    def visit_Continue(self, node: ast.Continue) -> list[ast.stmt]:
        return [self.create_step(self.loop_lines[-1]), node]

    def visit_With(self, node: ast.With) -> ast.stmt:
        self.rewrite_fields(node, "items")
        names = list_target_names(*(item.optional_vars for item in node.items if item.optional_vars))
        node.body = self.create_stores(names) + self.rewrite_block(node.body, node.lineno)
        return node

    visit_AsyncWith = visit_With

    def visit_Try(self, node: ast.Try) -> ast.stmt:
        node.body = self.rewrite_block(node.body, node.lineno)
        for handler in node.handlers:
            names = list_bound_names(handler)
            body = self.create_stores(names) + self.rewrite_block(handler.body, handler.lineno)
            deletions = self.create_stores(names, is_deletion=True)
            handler.body = [run_hook("catch"), self.create_step(handler.lineno), *([ast.Try(body, [], [], deletions)] if deletions else body)]
        node.orelse, node.finalbody = self.rewrite_block(node.orelse), self.rewrite_block(node.finalbody)
        return node

    visit_TryStar = visit_Try

    def visit_Match(self, node: ast.Match) -> ast.stmt:
        self.rewrite_fields(node, "subject")
        for case in node.cases:
            self.rewrite_fields(case, "guard")
            prologue = [self.create_step(case.pattern.lineno), *self.create_stores(list_target_names(case.pattern))]
            if case.guard:  # the captures are bound even if the guard fails
                case.guard = ast.BoolOp(ast.And(), [ast.List([statement.value for statement in prologue], ast.Load()), case.guard])
                prologue = []
            case.body = prologue + self.rewrite_block(case.body, case.pattern.lineno)
        return node

    def visit_Assign(self, node: ast.Assign) -> list[ast.stmt]:
        self.generic_visit(node)
        stores = self.create_stores(list_target_names(*node.targets))
        leaves = getattr(node.targets[0], "elts", node.targets) if len(node.targets) == 1 else node.targets
        if not stores or all(isinstance(leaf, ast.Name) for leaf in leaves):
            return [node, *merge_stores(stores)]
        # A later target can raise after an earlier name was bound.
        guarded_stores = [ast.Try([store], [ast.ExceptHandler(get_hook("NAME_ERROR"), None, [ast.Pass()])], [], []) for store in stores]
        return [ast.Try([node], [], [], guarded_stores)]

    def visit_AnnAssign(self, node: ast.AnnAssign) -> list[ast.stmt]:
        if node.value is None:
            return [node]
        self.rewrite_fields(node, "target", "value")
        return [node, *self.create_stores(list_target_names(node.target))]

    def visit_AugAssign(self, node: ast.AugAssign) -> list[ast.stmt]:
        self.generic_visit(node)
        target, operator = node.target, IN_PLACE_OPERATORS.get(type(node.op))
        is_arithmetic = isinstance(node.value, ast.Constant) and isinstance(node.value.value, int) and operator != "imul"
        if isinstance(target, ast.Name) and operator and not is_arithmetic:
            operation = ast.Attribute(get_hook("operator"), operator, ast.Load())
            value = call_hook("apply_in_place", operation, ast.copy_location(load_name(target.id), target), node.value)
            node = ast.Assign([target], value)
        return [node, *self.create_stores(list_target_names(target))]

    def visit_Delete(self, node: ast.Delete) -> list[ast.stmt]:
        self.generic_visit(node)
        statements = []
        for target in node.targets:
            statements += [ast.Delete([target]), *self.create_stores(list_target_names(target), is_deletion=True)]
        return statements

    def visit_TypeAlias(self, node: ast.stmt) -> ast.stmt:
        return node

    def visit_Lambda(self, node: ast.Lambda) -> ast.expr:
        self.rewrite_fields(node.args, "defaults", "kw_defaults")
        self.lambda_depth += 1
        self.rewrite_fields(node, "body")
        self.lambda_depth -= 1
        return node

    def visit_NamedExpr(self, node: ast.NamedExpr) -> ast.expr:
        self.generic_visit(node)
        variable = None if self.lambda_depth else self.scope.find_variable(node.target.id)
        return ast.copy_location(call_hook("store", *variable, node), node) if variable else node

    def visit_Yield(self, node: ast.Yield | ast.YieldFrom) -> ast.expr:
        self.generic_visit(node)
        if self.lambda_depth:
            return node
        node.value = call_hook("leave", self.scope.get_frame(), node.value)
        return ast.copy_location(call_hook("resume", self.get_site_word(RESUME, self.line), self.scope.get_frame(), node), node)

    visit_YieldFrom = visit_Yield

    def visit_Subscript(self, node: ast.Subscript) -> ast.expr:
        self.generic_visit(node)
        if not isinstance(node.ctx, ast.Load):
            node.value = call_hook("ItemTarget", node.value)
            return node
        index = node.slice.value if type(node.slice).__name__ == "Index" else node.slice  # Python 3.8 wraps it
        if not isinstance(index, ast.expr) or any(isinstance(part, ast.Slice) for part in getattr(index, "elts", [index])):
            return node
        return ast.copy_location(call_hook("read", node.value, index), node)

    def visit_Attribute(self, node: ast.Attribute) -> ast.expr:
        self.generic_visit(node)
        if not isinstance(node.ctx, ast.Load):
            node.value = call_hook("AttributeTarget", node.value)
        return node

    def visit_Call(self, node: ast.Call) -> ast.expr:
        self.generic_visit(node)
        name = getattr(node.func, "id", None)
        if name in ("exec", "eval"):
            return ast.copy_location(call_hook("resync_all", node), node)
        if name in ("locals", "vars", "dir") and not node.args:
            return ast.copy_location(call_hook("remove_frame_variables", node), node)
        if name in self.memoized_names and not node.keywords:
            node.args = [ast.Starred(call_hook("read_memo", ast.copy_location(load_name(name), node.func), *node.args), ast.Load())]
        if name not in self.unhooked_callees or any(keyword.arg == "key" for keyword in node.keywords):
            node.func = call_hook("wrap_callee", node.func)
        return node


def compile_file(path: str) -> CodeType:
    with open(path, "rb") as file:
        return compile(file.read(), f"<{os.path.basename(path)}>", "exec", dont_inherit=True)


def main() -> None:
    sys.setrecursionlimit(20000)  # each elif and each operand of a chain is one level of the tree
    path = sys.argv[1]
    with open(path, "rb") as file:
        module = ast.parse(file.read(), path)
    instrumenter = Instrumenter(module)
    module.body = instrumenter.rewrite_block(module.body)
    options = {
        "program": compile(ast.fix_missing_locations(module), path, "exec", dont_inherit=True),
        "placeholder": HOOKS_PLACEHOLDER,
        "global_names": list(instrumenter.scope.slots),
        "has_drawing": instrumenter.has_drawing,
        "has_custom_hash": instrumenter.has_custom_hash,
    }
    modules = {name: compile_file(name + ".py") for name in ("boardlab_heap", "boardlab_calls", "boardlab_hooks")}
    bundle = marshal.dumps(compile_file("load.py")) + marshal.dumps((modules, options))
    print(json.dumps({
        "Functions": [{"Name": name, "Variables": list(s.slots), "ParameterCount": s.parameter_count} for name, s in instrumenter.functions],
        "Sites": [{"Line": line, "Function": function} for line, function in instrumenter.sites],
        "Bundle": binascii.b2a_base64(bundle, newline=False).decode(),
    }))


main()
