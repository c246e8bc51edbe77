"""own_program.py SCRIPT | -m MODULE | -c CODE: runs the user's program inside an adapter's hook.

It imports little, and the same in every run, so that the program's own imports make the same calls
in the traced run as in the others.
"""

import atexit
import importlib.util
import os
import runpy
import sys
import time
from types import ModuleType

import stackproof_calls

RUN_FOLDER = os.environ["STACKPROOF_DATA_DIR"]


def load_hook() -> ModuleType | None:
    adapter = os.environ["STACKPROOF_ADAPTER"]
    spec = importlib.util.spec_from_file_location("stackproof_hook", adapter + "/hook.py")
    if not (spec and spec.loader and os.path.exists(adapter + "/hook.py")):
        return None
    sys.path.append(adapter)
    hook = sys.modules[spec.name] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(hook)
    return hook


def move_to(folder: str, data_dir: str) -> None:
    os.chdir(folder)
    os.environ.update(PWD=folder, DATA_DIR=data_dir)
    if not data_dir:
        del os.environ["DATA_DIR"]


def read_clocks() -> dict[str, int]:
    with open(f"/proc/self/task/{os.getpid()}/schedstat") as file:
        waited = int(file.read().split()[1])
    cpu = time.process_time_ns()
    if "fork" in os.environ["STACKPROOF_FEATURES"].split():
        cpu += round(sum(os.times()[2:4]) * 10**9)
    return {"cpu_ns": cpu, "waited_ns": waited, "wall_ns": time.monotonic_ns()}


def your_program() -> None:
    words = sys.argv = sys.argv[1:]
    if words[0][:2] not in ("-m", "-c"):
        sys.path[0] = os.path.dirname(os.path.realpath(words[0]))
        runpy.run_path(words[0], run_name="__main__")
        return
    flag = words[0][:2]
    target = words[0][2:] or words.pop(1)
    words[0], sys.path[0] = flag, os.getcwd()
    if flag == "-m":
        runpy.run_module(target, run_name="__main__", alter_sys=True)
    else:
        main = sys.modules["__main__"] = ModuleType("__main__")
        exec(compile(target, "<string>", "exec"), vars(main))


def main() -> None:
    hook, tracer = load_hook(), stackproof_calls.Tracer(your_program)
    first_process, profilers_stdout = os.getpid(), os.dup(1)

    def finish() -> None:
        """Runs after the program's threads have ended, and after its own exit handlers."""
        if hook and os.getpid() == first_process:
            spent = {key: now - began[key] for key, now in read_clocks().items()}
            with open(os.environ["STACKPROOF_CLOCKS"], "w") as file:
                file.write(str(spent).replace("'", '"'))
        sys.stdout.flush()
        os.dup2(profilers_stdout, 1)
        move_to(RUN_FOLDER, RUN_FOLDER)
        if hook:
            hook.stop()
        if os.environ["STACKPROOF_LEARN"] and os.getpid() == first_process:
            tracer.write(os.environ["STACKPROOF_LEARN"])

    if hook:
        hook.start(os.environ["STACKPROOF_MODE"])
    atexit.register(finish)
    move_to(os.environ["STACKPROOF_CWD"], os.environ["STACKPROOF_OWN_DATA_DIR"])
    sys.stdout.flush()
    os.dup2(os.open(os.environ["STACKPROOF_STDOUT"], os.O_WRONLY | os.O_CREAT, 0o666), 1)
    with open(os.environ["STACKPROOF_PID_FILE"], "w") as file:
        print(first_process, file=file)
    began = read_clocks()
    if os.environ["STACKPROOF_LEARN"]:
        tracer.run()
    else:
        your_program()


if __name__ == "__main__":
    main()
