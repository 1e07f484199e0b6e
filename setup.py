"""Compiles the hot modules with mypyc when a wheel is built. Everything else is in pyproject.toml.

Set TYRELL_COMPILE=0 to install the same source interpreted.
"""

import os
import sys
from pathlib import Path

from setuptools import setup
from setuptools.command.build_ext import build_ext
from setuptools.errors import BaseError, CCompilerError

MARK = "# Compiled by mypyc."
PACKAGES = ("mailbox/tyrell_mailbox", "regions/tyrell_regions", "tyrell_actors")
FLAGS = (
    "-ffp-contract=off",  # A fused multiply-add rounds differently, which would change the hash.
    "-fno-math-errno",
    "-fvisibility=hidden",  # Lets one rule be inlined into another.
    "-finline-functions",
    "--param=max-inline-insns-auto=150",  # Error paths make a one-line rule look large.
    "--param=early-inlining-insns=30",
    "-fno-plt",
    "-Wno-error",  # A newer compiler's warning must not cost the native build.
)


def hot_modules() -> list[str]:
    sources = sorted(path for package in PACKAGES for path in Path(package).rglob("*.py"))
    return [str(path) for path in sources if path.read_text(encoding="utf-8").startswith(MARK)]


class BuildAllOrNothing(build_ext):
    def build_extensions(self) -> None:
        if self.compiler.compiler_type != "msvc":
            for extension in self.extensions:
                extension.extra_compile_args = [*extension.extra_compile_args, *FLAGS]
        super().build_extensions()

    def run(self) -> None:
        self.parallel = os.cpu_count()
        try:
            super().run()
        except (BaseError, CCompilerError, OSError) as error:
            print(f"Not compiling ({error}); the engine will run interpreted.", file=sys.stderr)
            for output in self.get_outputs():
                Path(output).unlink(missing_ok=True)
            self.extensions = []


# An editable install must never run stale native code.
if "bdist_wheel" in sys.argv and os.environ.get("TYRELL_COMPILE") != "0":
    from mypyc.build import mypycify

    arguments = ["--config-file=", "--ignore-missing-imports", "--follow-imports=silent"]
    os.environ["MYPYPATH"] = os.pathsep.join(["mailbox", "regions"])
    extensions = mypycify(
        [*arguments, *hot_modules()],
        group_name="tyrell_actors.native",
        opt_level=os.environ.get("MYPYC_OPT_LEVEL", "2"),
        debug_level="0",
    )
    setup(ext_modules=extensions, cmdclass={"build_ext": BuildAllOrNothing})
else:
    setup()
