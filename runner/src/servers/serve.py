"""The fork server of Python programs: python -S serve.py SCRIPT [PLACE...].

It imports the standard modules that the script names and compiles the script. A forked child then runs the
script as __main__ and ends as the interpreter would, without tearing down what it inherited. The child of a
pure script goes on to answer further requests, as long as it stays small. cell/linux/server.rs describes the
messages.
"""

# Running any script, and catching all that it raises, is the job.
# ruff: noqa: BLE001, S102, SIM115, SIM905

from __future__ import annotations

import builtins
import os
import site
import sys

# What any interpreter has loaded. The rest is the server's own, and is hidden from the script.
USUAL_MODULES = set(sys.modules) - {"__future__"}

import ast
import gc
import io
import mmap
import resource
import struct
from types import CodeType, MethodType, ModuleType

import purity

# Only a traced program's server has this module.
try:
    from tracing import instrument
except ImportError:
    instrument = None  # type: ignore[assignment]

SOCKET = 3
WAIT_FOR_ALL = 0x40000000
REPLY = struct.Struct("4q")
# KiB by which a child may grow and still be used again. It bounds the error in the next run's peak.
MAX_GROWTH = 4096
# Importing these does nothing that one run could tell from another, once `random` has a new seed.
PRELOADABLE = """__future__ abc argparse array ast bisect cmath collections contextlib copy dataclasses datetime
    decimal enum fileinput fractions functools graphlib heapq io itertools json math numbers operator pathlib
    pprint queue random re resource statistics string struct textwrap threading time traceback types
    typing""".split()


def imports_of(tree: ast.AST) -> set[str]:
    names: set[str] = set()
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            names.update(alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            names.add(node.module or "")
        elif isinstance(node, ast.Name) and node.id == "__import__":
            names.add("importlib")
    return {name.partition(".")[0] for name in names}


def hide_modules(but: set[str]) -> None:
    for name in set(sys.modules) - but:
        del sys.modules[name]


def load(script: str) -> tuple[CodeType, bool]:
    """The script's code, and whether it is pure."""
    with open(script, "rb") as file:
        source = file.read()
    tree = ast.parse(source, script)
    names = imports_of(tree)
    sys.path.pop(0)
    hide_modules(but=USUAL_MODULES)
    # Installed packages can slow every fork, so only a script that may use one pays for them.
    if "importlib" in names or not names.issubset(
        getattr(sys, "stdlib_module_names", PRELOADABLE + ["os", "sys"])
    ):
        site.main()
    else:
        site.setquit()
        site.setcopyright()
        site.sethelper()
    for name in names.intersection(PRELOADABLE):
        __import__(name)
    wanted = set(sys.modules)
    pure = purity.is_pure(tree)
    is_rewritten = pure and purity.add_guards(tree)
    if instrument is not None:
        instrument(tree)
        is_rewritten = True
    text = ast.fix_missing_locations(tree) if is_rewritten else source
    hide_modules(but=wanted)
    folder = os.path.dirname(script)
    sys.path.insert(0, folder)
    if any(
        name.partition(".")[0] in sys.modules
        for name in os.listdir(folder)
        if not name.startswith("__")
    ):
        sys.exit("the program has a module of its own in place of one that is loaded")
    return compile(text, script, "exec", dont_inherit=True), pure


def microseconds(usage: resource.struct_rusage) -> int:
    return int((usage.ru_utime + usage.ru_stime) * 1e6)


def exchange(reply: bytes) -> bytes:
    os.write(SOCKET, reply)
    return os.read(SOCKET, 4096) or os._exit(0)


def serve(reported: memoryview) -> bytes:
    """Returns in each child, with the request. `reported` holds the CPU time that the child has told of itself."""
    reply = REPLY.pack(0, 0, 0, 0)
    while True:
        request = exchange(reply)
        child = os.fork()
        if not child:
            return request
        _, status, usage = os.wait4(child, 0)
        try:
            os.waitpid(-1, os.WNOHANG | WAIT_FOR_ALL)
            left_a_process = True
        except ChildProcessError:
            left_a_process = False
        reply = REPLY.pack(
            status, max(microseconds(usage) - reported[0], 0), usage.ru_maxrss, left_a_process
        )
        reported[0] = 0


def exit_code(error: BaseException) -> int:
    if not isinstance(error, SystemExit):
        traceback = error.__traceback__ and error.__traceback__.tb_next
        sys.excepthook(type(error), error.with_traceback(traceback), traceback)
        return 1
    if error.code is None or isinstance(error.code, int):
        return (error.code or 0) & 255
    print(error.code, file=sys.stderr)
    return 1


def flush() -> bool:
    try:
        for stream in sys.stdout, sys.stderr:
            if stream is not None and not getattr(stream, "closed", False):
                stream.flush()
    except Exception:
        return False
    return True


def flush_files(values: list[object]) -> None:
    """PyPy flushes open files at a real exit, and may finalise them much later than CPython."""
    for value in values:
        file = value.__self__ if type(value) is MethodType else value
        try:
            if isinstance(file, io.IOBase):
                file.flush()
        except (OSError, ValueError):
            # It is closed or detached, which a real exit passes over too.
            continue


def shift_clock(seconds: int) -> None:
    """A script that imports `time` is not pure, so this lasts for one run."""
    time = sys.modules.get("time")
    if seconds and time:
        now, now_ns = time.time, time.time_ns
        vars(time).update(time=lambda: now() + seconds, time_ns=lambda: now_ns() + seconds * 10**9)


def run(code: CodeType, request: bytes) -> int:
    modules = sys.modules
    server, inherited = modules["__main__"], len(modules)
    sys.argv = [code.co_filename, *request[8:].decode().split("\0")[:-1]]
    program = modules["__main__"] = ModuleType("__main__")
    program.__dict__.update(
        __file__=code.co_filename, __builtins__=builtins, __cached__=None, __annotations__={}
    )
    try:
        exec(code, program.__dict__)
        status = 0
    except BaseException as error:
        status = exit_code(error)
    if "threading" in modules:
        modules["threading"]._shutdown()
    if "atexit" in modules:
        modules["atexit"]._run_exitfuncs()
    if not flush():
        status = 120
    if sys.implementation.name == "pypy":
        flush_files(list(vars(program).values()))
    # Files that the program never closed are flushed when they are finalised. As at a real exit, a first
    # collection puts each wrapper before the file that it wraps.
    gc.collect()
    sys.stdout, sys.stderr = sys.__stdout__, sys.__stderr__
    modules["__main__"] = server
    del program
    while len(modules) > inherited:
        modules.popitem()
    gc.collect()
    flush()
    return status


def run_repeatedly(code: CodeType, request: bytes, reported: memoryview, ceiling: int) -> int:
    """Runs a pure script for one request after another. The last run's reply is left to the server."""
    depth, random = sys.getrecursionlimit(), sys.modules.get("random")
    streams = [("stdin", "r", -1), ("stdout", "w", -1), ("stderr", "w", 1)]
    codecs = [(stream.encoding, stream.errors) for stream in (sys.stdin, sys.stdout, sys.stderr)]
    while True:
        status = run(code, request)
        usage = resource.getrusage(resource.RUSAGE_SELF)
        if status or purity.strays or usage.ru_maxrss > ceiling:
            return status
        spent = microseconds(usage) - reported[0]
        reported[0] += spent
        request = exchange(REPLY.pack(0, spent, usage.ru_maxrss, 0))
        for number, (name, mode, buffering) in enumerate(streams):
            encoding, errors = codecs[number]
            stream = open(number, mode, buffering, encoding, errors, "\n", closefd=False)
            vars(sys).update({name: stream, f"__{name}__": stream})
        sys.setrecursionlimit(depth)
        if random:
            random.seed()


def main() -> None:
    code, pure = load(sys.argv[1])
    reported = memoryview(mmap.mmap(-1, 8)).cast("q")
    ceiling = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss + MAX_GROWTH
    # The program starts this much deeper in the stack than it would alone.
    sys.setrecursionlimit(sys.getrecursionlimit() + 4 + pure)
    gc.collect()
    if sys.implementation.name == "cpython":
        gc.freeze()
    request = serve(reported)
    status = 1
    try:
        if pure:
            status = run_repeatedly(code, request, reported, ceiling)
        else:
            os.close(SOCKET)
            reported.release()
            shift_clock(int.from_bytes(request[:8], sys.byteorder))
            status = run(code, request)
    finally:
        os._exit(status)


main()
