"""Builds, on Linux, the wheels for Windows on x86-64 and a wheel for this machine.

Run it with `make wheels`. It needs micromamba, which fetches Windows' Python for its headers.
"""

import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from zipfile import ZipFile

ROOT = Path(__file__).parents[1]
# The second serves every later version too.
WINDOWS_TAGS = {"3.11": "cp311-cp311-win_amd64", "3.12": "cp312-abi3-win_amd64"}


def fetch_python(version: str, platform: str, folder: Path) -> Path:
    """Unpacks conda-forge's Python for a platform such as win-64."""
    micromamba = shutil.which("micromamba") or sys.exit("This needs micromamba on the PATH.")
    options = ["--yes", "--quiet", "--override-channels", "--channel", "conda-forge"]
    options += ["--platform", platform, "--prefix", str(folder)]
    subprocess.run([micromamba, "create", *options, f"python={version}"], check=True)
    return folder


def windows_wheel(version: str, windows_python: Path, output: Path) -> Path:
    settings = {"cmake.define.WINDOWS_PYTHON": windows_python, "wheel.tags": WINDOWS_TAGS[version]}
    # ziglang is a build requirement only on Windows itself, so it comes from this environment.
    return build_wheel(output, *(f"-C{name}={it}" for name, it in settings.items()), isolated=False)


def build_wheel(output: Path, *options: str, isolated: bool = True) -> Path:
    with tempfile.TemporaryDirectory() as folder:
        build = [sys.executable, "-m", "build", "--wheel", "--outdir", folder, *options]
        build += [] if isolated else ["--no-isolation", "--skip-dependency-check"]
        subprocess.run(build, cwd=ROOT, check=True)
        (wheel,) = Path(folder).iterdir()
        suffix = ".pyd" if "-win_" in wheel.name else ".so"
        with ZipFile(wheel) as archive:
            has_kernel = any(name.endswith(suffix) for name in archive.namelist())
        # A failed compilation does not fail the build, which goes on without the kernel.
        if not has_kernel or wheel.stem.endswith("-any"):
            sys.exit("The kernel did not compile.")
        output.mkdir(exist_ok=True)
        return Path(shutil.copy(wheel, output))


def main() -> None:
    output = ROOT / "dist"
    wheels = [build_wheel(output)]
    for version in WINDOWS_TAGS:
        with tempfile.TemporaryDirectory() as folder:
            windows_python = fetch_python(version, "win-64", Path(folder, "python"))
            wheels.append(windows_wheel(version, windows_python, output))
    print(*wheels, sep="\n")


if __name__ == "__main__":
    main()
