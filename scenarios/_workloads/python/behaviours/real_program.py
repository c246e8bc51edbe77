"""pydoc writes the manuals of a few modules, and ast turns their source back into text.

Both come with every interpreter, so no image needs a package for it.
"""

import ast
import fractions
import inspect
import pydoc
import shlex
import textwrap
import time

import truth

MODULES = (fractions, shlex, textwrap)


def write_manuals() -> None:
    for module in MODULES:
        pydoc.render_doc(module)
        pydoc.html.document(module)
    ast.unparse(ast.parse(inspect.getsource(textwrap)))


def root() -> None:
    write_manuals()


def workload() -> None:
    with truth.measure("a"):
        end = time.monotonic_ns() + truth.round_ns()
        while time.monotonic_ns() < end:
            root()


# Imports and caches make calls that never come again, and that depend on what else is loaded.
write_manuals()
