"""Other programs, and Pythons for other platforms, as the slow tests need them."""

import os
import shutil
import subprocess
import sys

import pytest


def program(name):
    return shutil.which(name) or pytest.skip(f"{name} is not installed")


def call(*command, cwd=None, **environment):
    run = subprocess.run(
        list(map(str, command)),
        cwd=cwd,
        env=os.environ | environment,
        input="",
        capture_output=True,
        encoding="utf-8",
        errors="replace",
    )
    assert run.returncode == 0, run.stdout + run.stderr
    return run.stdout


def install_for(platforms, folder, *requirements):
    """Unpacks wheels for Python 3.11 on another platform."""
    options = ["--quiet", "--no-compile", "--only-binary=:all:", "--python-version=3.11"]
    options += [f"--platform={platform}" for platform in platforms]
    call(sys.executable, "-m", "pip", "install", *options, "--target", folder, *requirements)
