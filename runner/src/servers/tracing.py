"""Rewrites a script so that it counts what it does, in the memory that trace.rs describes."""

from __future__ import annotations

import ast
import builtins
import mmap
import operator
import os
from collections.abc import Callable
from typing import Any

TRACE = 4
COUNTERS = 8192
PAIRS = 1024
PAIRS_PER_SITE = 4
OPERATORS = {
    ast.Eq: "eq",
    ast.NotEq: "ne",
    ast.Lt: "lt",
    ast.LtE: "le",
    ast.Gt: "gt",
    ast.GtE: "ge",
}
# These take time in proportion to a sequence, inside the interpreter where no block is counted.
SCANNING_FUNCTIONS = {"list", "max", "min", "set", "sorted", "sum", "tuple"}
SCANNING_METHODS = {"copy", "count", "index", "insert", "pop", "remove", "reverse", "sort"}
# About this many elements are scanned in the time of one block.
ELEMENTS_PER_BLOCK = 8


def call(name: str, *arguments: ast.expr) -> ast.expr:
    return ast.Call(ast.Name(name, ast.Load()), list(arguments), [])


class Instrumenter(ast.NodeTransformer):
    def __init__(self) -> None:
        self.sites = 0

    def site(self) -> int:
        self.sites += 1
        return self.sites % COUNTERS

    def counted(self, value: ast.expr) -> ast.expr:
        return ast.BoolOp(ast.Or(), [call("__reach__", ast.Constant(self.site())), value])

    def count_block(self, block: list[ast.stmt]) -> None:
        """Counts its start and what follows each branch. A docstring must stay first."""
        starts = [at + 1 for at, before in enumerate(block[:-1]) if isinstance(before, ast.If)]
        first = block[0]
        has_docstring = isinstance(first, ast.Expr) and isinstance(first.value, ast.Constant)
        for at in reversed([int(has_docstring), *starts]):
            counters = ast.Name("__counters__", ast.Load())
            counter = ast.Subscript(counters, ast.Constant(self.site()), ast.Store())
            block.insert(at, ast.AugAssign(counter, ast.Add(), ast.Constant(1)))

    def generic_visit(self, node: ast.AST) -> ast.AST:
        super().generic_visit(node)
        if isinstance(node, ast.IfExp):
            node.body, node.orelse = self.counted(node.body), self.counted(node.orelse)
        elif isinstance(node, ast.Lambda):
            node.body = self.counted(node.body)
        elif isinstance(node, ast.BoolOp):
            node.values[1:] = map(self.counted, node.values[1:])
        elif isinstance(node, ast.comprehension):
            node.ifs.insert(0, self.counted(ast.Constant(True)))
        elif not isinstance(node, (ast.Module, ast.ClassDef)):
            for block in getattr(node, "body", None), getattr(node, "orelse", None):
                if block:
                    self.count_block(block)
        return node

    def visit_Compare(self, node: ast.Compare) -> ast.expr:
        self.generic_visit(node)
        left, right, kind = node.left, node.comparators[0], type(node.ops[0])
        if kind in (ast.In, ast.NotIn):
            node.comparators[0] = call("__scan__", right)
        if len(node.ops) > 1 or kind not in OPERATORS:
            return node
        name = OPERATORS[kind]
        if isinstance(right, ast.Constant):
            left, right = right, left
            name = name.translate(str.maketrans("lg", "gl"))
        place = self.site() * PAIRS_PER_SITE % (PAIRS // 2)
        place += 0 if isinstance(left, ast.Constant) else PAIRS // 2
        return call(f"__compare_{name}__", ast.Constant(place), left, right)

    def visit_Subscript(self, node: ast.Subscript) -> ast.expr:
        self.generic_visit(node)
        is_copy = isinstance(node.slice, ast.Slice) and isinstance(node.ctx, ast.Load)
        return call("__scan__", node) if is_copy else node

    def visit_Call(self, node: ast.Call) -> ast.expr:
        self.generic_visit(node)
        function, arguments = node.func, node.args
        if isinstance(function, ast.Name) and function.id in SCANNING_FUNCTIONS:
            if len(arguments) == 1 and not isinstance(arguments[0], ast.Starred):
                arguments[0] = call("__scan__", arguments[0])
        elif isinstance(function, ast.Attribute) and function.attr in SCANNING_METHODS:
            # Only at the front is a pop slow.
            is_front = bool(arguments) and getattr(arguments[0], "value", None) == 0
            if function.attr != "pop" or is_front:
                function.value = call("__scan__", function.value)
        return node


def instrument(tree: ast.Module) -> None:
    """Rewrites the tree, and adds the builtins that it then needs."""
    memory = memoryview(mmap.mmap(TRACE, 0))
    os.close(TRACE)
    library_cost = memory[:8].cast("Q")
    counters = memory[8 : 8 + 4 * COUNTERS].cast("I")
    pairs = memory[8 + 4 * COUNTERS :].cast("q")

    def reach(site: int) -> None:
        counters[site] += 1

    def scan(value: Any) -> Any:
        if type(value) in (list, tuple, str):
            library_cost[0] += len(value) // ELEMENTS_PER_BLOCK
        return value

    def comparer(test: Callable[[Any, Any], Any]) -> Callable[[int, Any, Any], Any]:
        def compare(place: int, left: Any, right: Any) -> Any:
            are_numbers = type(left) is int and type(right) is int
            if are_numbers and left != right and (abs(left) | abs(right)) < 1 << 63:
                at = 2 * (place + (left ^ right) % PAIRS_PER_SITE)
                pairs[at], pairs[at + 1] = left, right
            return test(left, right)

        return compare

    vars(builtins).update(__counters__=counters, __reach__=reach, __scan__=scan)
    for name in OPERATORS.values():
        setattr(builtins, f"__compare_{name}__", comparer(getattr(operator, name)))
    Instrumenter().visit(tree)
