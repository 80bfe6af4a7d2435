"""The kernel compiled in other ways: with the sanitizers, and for Arm."""

import os
import platform
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path

import nanobind
import pytest

from helpers.support import ROOT

pytestmark = pytest.mark.slow

NANOBIND = Path(nanobind.__file__).parent
RUN_WITH_MODULE = """
import sys, pytest, _kernel, knobel
knobel._kernel = sys.modules["knobel._kernel"] = _kernel
sys.exit(pytest.main(["-q", "-p", "no:cacheprovider", "--capture=sys", sys.argv[1]]))
"""


def program(name):
    return shutil.which(name) or pytest.skip(f"{name} is not installed")


def call(*command, **options):
    run = subprocess.run(list(map(str, command)), capture_output=True, text=True, **options)
    assert run.returncode == 0, run.stdout + run.stderr
    return run.stdout.strip()


def test_the_kernels_tests_pass_under_the_sanitizers(tmp_path):
    compiler = program("g++")
    includes = [NANOBIND / "include", NANOBIND / "ext/robin_map/include"]
    includes.append(sysconfig.get_path("include"))
    options = ["-std=c++17", "-fPIC", "-Wno-psabi", *(f"-I{path}" for path in includes)]
    call(compiler, *options, "-c", NANOBIND / "src/nb_combined.cpp", cwd=tmp_path)
    options += ["-O1", "-fsanitize=address,undefined", "-fno-sanitize-recover=all", "-shared"]
    # These checks keep every inlined vector in memory, and the compiler busy for minutes.
    options += ["-fno-sanitize-address-use-after-scope"]
    options += ["-fno-sanitize=null,alignment,object-size,pointer-overflow"]
    sources = [ROOT / "kernel/module.cpp", "nb_combined.o"]
    call(compiler, *options, *sources, "-o", "_kernel.so", cwd=tmp_path)
    # Python is not built with them. The C++ library has to be there before the first throw.
    runtimes = [call(compiler, f"-print-file-name={it}") for it in ("libasan.so", "libstdc++.so")]
    environment = {"LD_PRELOAD": " ".join(runtimes), "ASAN_OPTIONS": "detect_leaks=0"}
    tests = ROOT / "tests/sudoku/search/test_kernel.py"
    arguments = [sys.executable, "-c", RUN_WITH_MODULE, tests]
    assert " passed" in call(*arguments, cwd=tmp_path, env=os.environ | environment)


def test_the_baseline_compiles_for_arm(tmp_path):
    compiler = program("g++" if platform.machine() == "aarch64" else "aarch64-linux-gnu-g++")
    source = tmp_path / "all_shapes.cpp"
    source.write_text(
        '#include "puzzles.hpp"\n'
        "auto solve(int rows, int columns, const char* values) {\n"
        '    return knobel::Puzzles(rows, columns, "baseline", 2, {}).solve(values, {});\n'
        "}\n"
    )
    options = ["-std=c++17", "-O1", "-Wall", "-Wextra", "-Werror", "-Wno-psabi", "-S", "-o", "-"]
    assembly = call(compiler, *options, f"-I{ROOT / 'kernel'}", source)
    assert ".8h" in assembly, "no Neon instruction on 16-bit lanes"
