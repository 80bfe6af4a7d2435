"""The Debian packages whose fonts the recogniser learns from."""

import re
import subprocess
from pathlib import Path

# How often each is drawn. Puzzles are mostly set in the likes of Helvetica and Times.
PRINT = {
    "fonts-liberation2": 6,
    "fonts-urw-base35": 8,
    "fonts-freefont-ttf": 4,
    "fonts-dejavu-core": 4,
    "fonts-open-sans": 3,
    "fonts-roboto-unhinted": 3,
    "fonts-crosextra-carlito": 2,
    "fonts-inter": 2,
    "fonts-pc": 3,
    "fonts-lmodern": 2,
    "fonts-linuxlibertine": 1,
    "fonts-sil-charis": 1,
    "fonts-vollkorn": 1,
    "fonts-adf-gillius": 1,
    "fonts-adf-universalis": 1,
    "fonts-league-spartan": 1,
    "fonts-quicksand": 1,
    "fonts-manrope": 1,
    "fonts-cabin": 1,
    "fonts-oxygen": 1,
    "fonts-play": 1,
    "fonts-b612": 1,
    "fonts-tuffy": 1,
    "fonts-sil-andika": 1,
    "fonts-comic-neue": 1,
    "fonts-firacode": 1,
    "fonts-hack": 1,
    "fonts-jetbrains-mono": 1,
    "fonts-anonymous-pro": 1,
    "fonts-inconsolata": 0.5,
    "fonts-terminus": 0.5,
}
# For the player's own notes, which count as a blank.
HANDWRITING = ("fonts-dkg-handwriting", "fonts-breip", "fonts-rufscript")

# Dingbats, ornaments, hairlines and the like.
_UNUSABLE = re.compile(r"D050000L|Symbols|Z003|math|_[IK]\.|dunh|Thin|Hairline|ExtraLight|-2[xy]")


def font_files(package):
    listing = subprocess.run(["dpkg", "-L", package], capture_output=True, text=True, check=True)
    paths = sorted(map(Path, listing.stdout.splitlines()))
    return [
        path
        for path in paths
        if path.suffix in (".ttf", ".otf") and not _UNUSABLE.search(path.name)
    ]


if __name__ == "__main__":
    print(*PRINT, *HANDWRITING)
