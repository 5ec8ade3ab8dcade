"""The fork server of Python programs: serve.py SCRIPT [PLACE...].

It imports the standard modules that the script names and compiles the script. Each forked child then runs
the script as __main__ and ends as the interpreter would, without tearing down what it inherited.
cell/linux/server.rs describes the messages.
"""

from __future__ import annotations

import atexit
import builtins
import gc
import os
import struct
import sys
from types import CodeType, ModuleType

SOCKET = 3
WAIT_FOR_ALL = 0x40000000
# Importing these does nothing that one run could tell from another. `random` seeds itself after a fork.
PRELOADABLE = """__future__ abc argparse array ast bisect cmath collections contextlib copy dataclasses datetime
    decimal enum fileinput fractions functools graphlib heapq io itertools json math numbers operator pathlib
    pprint queue random re resource statistics string struct textwrap threading time traceback types
    typing""".split()


def names_in(code: CodeType) -> set[str]:
    names = {name.partition(".")[0] for name in code.co_names}
    return names.union(*(names_in(inner) for inner in code.co_consts if isinstance(inner, CodeType)))


def load(script: str) -> CodeType:
    with open(script, "rb") as file:
        code = compile(file.read(), script, "exec", dont_inherit=True)
    folder = os.path.dirname(script)
    own = {name.partition(".")[0] for name in os.listdir(folder)}
    for name in names_in(code).intersection(PRELOADABLE):
        __import__(name)
    if own.intersection(sys.modules) - {"__main__"}:
        sys.exit("the program has a module of its own in place of a standard one")
    sys.path[0] = folder
    return code


def serve() -> bytes:
    """Returns in each child, with the request."""
    read, write, fork, wait4, pack = os.read, os.write, os.fork, os.wait4, struct.Struct("4q").pack
    reply = pack(0, 0, 0, 0)
    while write(SOCKET, reply):
        request = read(SOCKET, 4096)
        if not request:
            break
        child = fork()
        if not child:
            os.close(SOCKET)
            return request
        _, status, usage = wait4(child, 0)
        try:
            wait4(-1, os.WNOHANG | WAIT_FOR_ALL)
            left_a_process = True
        except ChildProcessError:
            left_a_process = False
        reply = pack(status, int((usage[0] + usage[1]) * 1e6), usage[2], left_a_process)
    os._exit(0)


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


def run(script: str) -> None:
    code = load(script)
    modules = sys.modules
    server = modules["__main__"]
    namespace = dict(__file__=script, __builtins__=builtins, __cached__=None, __annotations__={})
    sys.argv = [script]
    inherited = len(modules)
    # The program starts this much deeper in the stack than it would alone.
    sys.setrecursionlimit(sys.getrecursionlimit() + 3)
    gc.collect()
    gc.freeze()
    request = serve()
    status = 1
    try:
        if len(request) > 1:
            sys.argv += request[1:-1].decode().split("\0")
        # Made after the freeze, so that a collection can finalise what the program leaves in it.
        program = modules["__main__"] = ModuleType("__main__")
        program.__dict__.update(namespace)
        try:
            exec(code, program.__dict__)
            status = 0
        except BaseException as error:
            status = exit_code(error)
        if "threading" in modules:
            modules["threading"]._shutdown()
        atexit._run_exitfuncs()
        if not flush():
            status = 120
        # Files that the program never closed are flushed when they are finalised. As at a real exit, a first
        # collection puts each wrapper before the file that it wraps.
        gc.collect()
        sys.stdout, sys.stderr = sys.__stdout__, sys.__stderr__
        modules["__main__"] = server
        del program
        if len(modules) > inherited:
            for name in list(modules)[inherited:]:
                del modules[name]
        gc.collect()
        flush()
    finally:
        os._exit(status)


run(sys.argv[1])
