"""Decides whether a script can change anything outside its own namespace.

A pure script can, at most, use the standard streams, seed `random` and set the recursion limit. The server
resets those, so it can run such a script again in the same process, at a tenth of the cost of a fork.

It may also set the attributes of `self`. Whose `self` that is shows only when it runs, so guards see to that.
"""

# Lists of names read best as words.
# ruff: noqa: SIM905

from __future__ import annotations

import ast
import builtins
import sys
from types import ModuleType

MODULES = """__future__ array bisect cmath collections copy fractions functools heapq itertools math operator
    random re string sys typing""".split()
IN_SYS = "argv exit float_info maxsize setrecursionlimit stderr stdin stdout version_info".split()
BUILTINS = (
    "breakpoint compile delattr eval exec getattr globals help locals open setattr vars".split()
)
# Ways to reach objects by name, or to change ones that the script didn't make.
ATTRIBUTES = """attrgetter f_back f_builtins f_globals f_locals get_field get_type_hints methodcaller register
    total_ordering update_wrapper""".split()

# The objects of others that the script has taken for `self`. A process with any is not used again.
strays: list[object] = []
GUARD = 'if self.__class__.__module__ != "__main__": __stray__(self)'


def is_inert(module: str, name: str) -> bool:
    if module == "sys":
        return name in IN_SYS
    if name == "*":
        contents = vars(sys.modules[module])
        public = contents.get("__all__") or [
            known for known in contents if not known.startswith("_")
        ]
        return all(is_inert(module, known) for known in public)
    value = getattr(sys.modules[module], name, None)
    return not (
        name.startswith("_")
        or name in ATTRIBUTES
        or isinstance(value, (ModuleType, dict, list, set))
    )


def is_pure(tree: ast.AST) -> bool:
    """Call it once the script's standard modules are imported."""
    nodes = list(ast.walk(tree))
    imported = [alias for node in nodes if isinstance(node, ast.Import) for alias in node.names]
    modules = {alias.asname or alias.name: alias.name for alias in imported}
    if any(
        alias.name not in MODULES or modules[alias.asname or alias.name] != alias.name
        for alias in imported
    ):
        return False
    owners = {id(node.value) for node in nodes if isinstance(node, ast.Attribute)}

    def is_harmless(node: ast.AST) -> bool:
        if isinstance(node, ast.ImportFrom):
            module = node.module or ""
            return module in MODULES and all(is_inert(module, alias.name) for alias in node.names)
        if isinstance(node, ast.Lambda):
            return not has_own_self(node) or not reaches_into_self(node)
        if isinstance(node, ast.Name):
            if node.id in modules:
                return id(node) in owners
            if node.id == "self":
                return isinstance(node.ctx, ast.Load)
            return node.id == "__name__" or not (node.id in BUILTINS or node.id.startswith("__"))
        if isinstance(node, ast.Attribute):
            owner = node.value.id if isinstance(node.value, ast.Name) else ""
            reads = isinstance(node.ctx, ast.Load)
            if owner in modules:
                return reads and is_inert(modules[owner], node.attr)
            if owner == "self":
                return not node.attr.startswith("__")
            return (
                reads
                and node.attr not in ATTRIBUTES
                and (node.attr == "__init__" or not node.attr.startswith("_"))
            )
        # Definitions, imports, handlers and patterns bind names too.
        bound = {getattr(node, field, None) for field in ("name", "asname", "rest")}
        return not bound & {"self", "__del__"}

    return all(map(is_harmless, nodes))


def has_own_self(function: ast.Lambda | ast.FunctionDef | ast.AsyncFunctionDef) -> bool:
    return any(isinstance(node, ast.arg) and node.arg == "self" for node in ast.walk(function.args))


def reaches_into_self(function: ast.AST) -> bool:
    return any(
        isinstance(node, ast.Attribute)
        and isinstance(node.value, ast.Name)
        and node.value.id == "self"
        and (not isinstance(node.ctx, ast.Load) or node.attr in ATTRIBUTES or node.attr[0] == "_")
        for node in ast.walk(function)
    )


def add_guards(tree: ast.AST) -> bool:
    """Makes each function that could change its `self` report a stray one. False if there is none."""
    functions = [
        node
        for node in ast.walk(tree)
        if isinstance(node, (ast.FunctionDef, ast.AsyncFunctionDef))
        and has_own_self(node)
        and reaches_into_self(node)
    ]
    for function in functions:
        guard = ast.parse(GUARD).body[0]
        for node in ast.walk(guard):
            ast.copy_location(node, function)
        function.body.insert(ast.get_docstring(function, clean=False) is not None, guard)
        vars(builtins)["__stray__"] = strays.append
    return bool(functions)
