"""Each way to install Knobel, tried outside the checkout in an environment of its own."""

import json
import os
import shutil
import subprocess
import sys

import pytest

from knobel.sudoku.search import kernel

from support import HEXADOKU, MAZE, ROOT

pytestmark = pytest.mark.install


def call(*command, cwd, **environment):
    run = subprocess.run(
        list(map(str, command)),
        cwd=cwd,
        env=os.environ | environment,
        capture_output=True,
        encoding="utf-8",
    )
    assert run.returncode == 0, run.stdout + run.stderr
    return run.stdout


@pytest.fixture(scope="module")
def repository(tmp_path_factory):
    """The working tree as a repository, so that uncommitted changes are tested too."""
    copy = tmp_path_factory.mktemp("install") / "knobel"
    shutil.copytree(ROOT, copy, ignore=shutil.ignore_patterns(".git", ".venv", ".*_cache"))
    identity = ["-c", "user.name=Knobel", "-c", "user.email=knobel@example.org"]
    for arguments in (["init"], ["add", "."], [*identity, "commit", "--no-gpg-sign", "-m", "Test"]):
        call("git", *arguments, cwd=copy)
    return copy


@pytest.fixture(scope="module")
def distributions(repository):
    folder = repository.parent / "dist"
    call(sys.executable, "-m", "build", "--outdir", folder, cwd=repository)
    return folder


def install_and_run_both_jobs(requirement, folder, **environment):
    """Returns what `knobel --version` prints."""
    call(sys.executable, "-m", "venv", "venv", cwd=folder)
    programs = folder / "venv" / "bin"
    # Without its cache, pip cannot hand one case the wheel that it built for another.
    pip = [programs / "pip", "install", "--no-cache-dir", "--no-compile"]
    call(*pip, requirement, cwd=folder, **environment)
    knobel = programs / "knobel"
    assert "einzige Lösung" in call(knobel, "sudoku", "solve", HEXADOKU, "--lang", "de", cwd=folder)
    assert json.loads(call(knobel, "maze", "solve", MAZE, "--json", cwd=folder))["route"]
    assert list((folder / "venv").glob("lib/*/site-packages/knobel/py.typed"))
    return call(knobel, "--version", cwd=folder)


@pytest.mark.parametrize("pattern", ["*.whl", "*.tar.gz"])
def test_from_a_wheel_and_from_an_sdist(pattern, distributions, tmp_path):
    (distribution,) = distributions.glob(pattern)
    assert ("kernel up to" in install_and_run_both_jobs(distribution, tmp_path)) == kernel.AVAILABLE


def test_from_a_git_url(repository, tmp_path):
    version = install_and_run_both_jobs(f"git+file://localhost{repository}", tmp_path)
    assert ("kernel up to" in version) == kernel.AVAILABLE


def test_without_a_compiler(distributions, tmp_path):
    (sdist,) = distributions.glob("*.tar.gz")
    assert "solving uses SAT" in install_and_run_both_jobs(sdist, tmp_path, CC="false", CXX="false")
