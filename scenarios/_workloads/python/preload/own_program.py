"""own_program.py SCRIPT | -m MODULE | -c CODE: runs the user's program inside an adapter's hook.

It imports little, and the same in every run, so that the program's own imports make the same calls
in the traced run as in the others.
"""

import atexit
import builtins
import importlib.util
import os
import runpy
import sys
import time
from types import ModuleType

# The program may change its own.
SETTINGS = dict(os.environ)
FIRST_PROCESS = os.getpid()


def load(name: str, path: str) -> ModuleType:
    spec = importlib.util.spec_from_file_location(name, path)
    assert spec and spec.loader
    module = sys.modules[name] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


def note(variable: str, value: object) -> None:
    if os.getpid() == FIRST_PROCESS:
        with open(SETTINGS[variable], "w") as file:
            print(value, file=file)


def move_to(folder: str, data_dir: str) -> None:
    os.chdir(folder)
    os.environ.update(PWD=folder, DATA_DIR=data_dir)
    if not data_dir:
        del os.environ["DATA_DIR"]


def read_clocks() -> dict[str, int]:
    try:
        with open(f"/proc/self/task/{os.getpid()}/schedstat") as file:
            waited = int(file.read().split()[1])
    except FileNotFoundError:  # See ../../has-waits.
        waited = 0
    cpu = time.process_time_ns()
    if "fork" in SETTINGS["STACKPROOF_FEATURES"].split():
        cpu += round(sum(os.times()[2:4]) * 10**9)
    return {"cpu_ns": cpu, "waited_ns": waited, "wall_ns": time.monotonic_ns()}


def forget_namesakes(modules: set[str], folder: str) -> None:
    """The program must get its own module, though the hook has imported another of that name."""
    for name in modules:
        path = os.path.join(folder, name.partition(".")[0])
        if os.path.exists(path + ".py") or os.path.exists(path + "/__init__.py"):
            del sys.modules[name]


def start_hook(adapter: str, program_folder: str) -> None:
    imported = set(sys.modules)
    sys.path.append(adapter)
    hook = load("stackproof_hook", adapter + "/hook.py")
    hook.start(SETTINGS["STACKPROOF_MODE"])
    forget_namesakes(set(sys.modules) - imported, program_folder)
    began = read_clocks()

    # It runs after the program's threads and exit handlers, and before its finalizers.
    @atexit.register
    def stop() -> None:
        spent = {key: now - began[key] for key, now in read_clocks().items()}
        note("STACKPROOF_CLOCKS", str(spent).replace("'", '"'))
        folder, data_dir = os.open(".", os.O_PATH), os.environ.get("DATA_DIR", "")
        move_to(SETTINGS["DATA_DIR"], SETTINGS["DATA_DIR"])
        stdout, sys.stdout = sys.stdout, sys.stderr
        try:
            hook.stop()
        finally:
            sys.stdout = stdout
            move_to(f"/proc/self/fd/{folder}", data_dir)


def your_program() -> None:
    """As the interpreter does it. runpy's public calls take __main__ away before the exit."""
    main = sys.modules["__main__"] = ModuleType("__main__")
    vars(main)["__builtins__"] = builtins
    run_module = vars(runpy)["_run_module_as_main"]
    if sys.argv[0] == "-c":
        exec(compile(sys.argv.pop(1), "<string>", "exec"), vars(main))
    elif sys.argv[0] == "-m":
        run_module(sys.argv.pop(1))
    elif os.path.isdir(sys.argv[0]) or sys.argv[0].endswith((".zip", ".pyz")):
        sys.path.insert(0, os.path.abspath(sys.argv[0]))
        run_module("__main__", alter_argv=False)
    else:
        main.__file__ = os.path.abspath(sys.argv[0])
        with open(main.__file__, "rb") as file:
            code = compile(file.read(), main.__file__, "exec")
        exec(code, vars(main))


def run() -> None:
    """Notes the exit code, since some profilers do not pass it on."""
    calls = load("stackproof_calls", os.path.dirname(__file__) + "/stackproof_calls.py")
    tracer, code = calls.Tracer(your_program), 1
    try:
        tracer.run() if SETTINGS["STACKPROOF_LEARN"] else your_program()
        code = 0
    except SystemExit as leaving:
        code = leaving.code % 256 if isinstance(leaving.code, int) else leaving.code is not None
        raise
    finally:
        note("STACKPROOF_EXIT_FILE", int(code))
        if SETTINGS["STACKPROOF_LEARN"] and os.getpid() == FIRST_PROCESS:
            tracer.write(SETTINGS["STACKPROOF_LEARN"])


def main() -> None:
    del sys.argv[0]
    own_folder, adapter = SETTINGS["STACKPROOF_CWD"], SETTINGS["STACKPROOF_ADAPTER"]
    script = os.path.realpath(os.path.join(own_folder, sys.argv[0]))
    first_on_path = own_folder if sys.argv[0] in ("-c", "-m") else os.path.dirname(script)
    if os.path.exists(adapter + "/hook.py"):
        start_hook(adapter, first_on_path)
    if not (sys.flags.isolated or getattr(sys.flags, "safe_path", False)):
        sys.path[0] = first_on_path
    move_to(own_folder, SETTINGS["STACKPROOF_OWN_DATA_DIR"])
    sys.stdout.flush()
    os.dup2(os.open(SETTINGS["STACKPROOF_STDOUT"], os.O_WRONLY | os.O_CREAT, 0o666), 1)
    note("STACKPROOF_PID_FILE", FIRST_PROCESS)
    run()


if __name__ == "__main__":
    main()
