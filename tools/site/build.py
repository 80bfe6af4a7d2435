"""Writes dist/site/ and dist/knobel.html. `make site` runs this; docs/site.md explains it."""

import argparse
import hashlib
import json
import re
import shutil
from base64 import b64encode
from pathlib import Path

from archives import HERE, LIBRARIES, PACKAGE, ROOT, WORK, compressed, licences, make_archives, run

from knobel.app.messages import translations
from knobel.files.links import check_base
from knobel.messages import LANGUAGES

_PAGES = PACKAGE / "web" / "static"
_TEMPLATE = (_PAGES / "index.html").read_text(encoding="utf-8")
_STYLESHEET = re.compile(r'<link rel="stylesheet" href="(.*?)"')
_LINKS_AND_SCRIPTS = re.compile(r"\s*(<link .*?>|<script .*?</script>)")
_POLICY = (
    "default-src {default}; script-src {scripts} 'wasm-unsafe-eval'; {more}; "
    "base-uri 'none'; form-action 'none'; object-src 'none'"
)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--address", help="where the site will be published, for share links")
    parser.add_argument("--into", type=Path, default=ROOT / "dist")
    options = parser.parse_args()
    address = check_base(options.address) if options.address else None

    bundles = _bundles()
    archives = {"script": compressed(bundles["worker.js"].encode()), **make_archives()}
    single_file = _single_file(bundles, archives, address).encode()
    files = {f"site/{name}": it for name, it in _site(bundles, archives, address).items()}
    files |= {"knobel.html": single_file, "site/knobel.html": single_file}

    shutil.rmtree(options.into / "site", ignore_errors=True)
    for name, content in files.items():
        (options.into / name).parent.mkdir(parents=True, exist_ok=True)
        (options.into / name).write_bytes(content)
    print(f"Wrote {options.into / 'site'} and {options.into / 'knobel.html'}.")


def _bundles() -> dict[str, str]:
    folder = WORK / "bundles"
    run("node", HERE / "bundle.js", folder, *_STYLESHEET.findall(_TEMPLATE))
    return {path.name: path.read_text(encoding="utf-8") for path in folder.iterdir()}


def _site(
    bundles: dict[str, str], archives: dict[str, bytes], address: str | None
) -> dict[str, bytes]:
    files = {path.name: path.read_bytes() for path in (HERE / "public").iterdir()}
    files["icon.svg"] = (_PAGES / "icon.svg").read_bytes()

    def asset(name: str, content: bytes) -> str:
        url = f"assets/{hashlib.sha256(content).hexdigest()[:12]}-{name}"
        files[url] = content
        return url

    # Not ".gz", which some hosts and browsers would take as an order to decompress.
    urls = {name: asset(f"{name}.bin", content) for name, content in archives.items()}
    styles, first, script = (
        asset(name, bundles[name].encode()) for name in ("styles.css", "first.js", "main.js")
    )
    head = [
        '<link rel="icon" href="icon.svg" />',
        '<link rel="apple-touch-icon" href="icon-192.png" />',
        '<link rel="manifest" href="manifest.json" />',
        f'<link rel="stylesheet" href="{styles}" />',
        f'<script src="{first}"></script>',
        f'<script type="module" src="{script}"></script>',
    ]
    policy = _POLICY.format(default="'self'", scripts="'self'", more="worker-src 'self' blob:")
    files["index.html"] = _page(policy, head, [_build_facts(archives, urls, address)]).encode()

    kept = {"./" if url == "index.html" else url: _hash(it) for url, it in sorted(files.items())}
    facts = f"self.FILES = {json.dumps(kept)};\n"
    facts += f"self.VERSION = {json.dumps(_hash(facts.encode()))};\n"
    files["service-worker.js"] = (facts + bundles["service-worker.js"]).encode()
    return files | {"notices.txt": _notices().encode()}


def _single_file(bundles: dict[str, str], archives: dict[str, bytes], address: str | None) -> str:
    styles, first, script = (bundles[name] for name in ("styles.css", "first.js", "main.js"))
    icon = b64encode((_PAGES / "icon.svg").read_bytes()).decode()
    head = [
        f'<link rel="icon" href="data:image/svg+xml;base64,{icon}" />',
        f"<style>{styles}</style>",
        f"<script>{first}</script>",
        f'<script type="module">{script}</script>',
    ]
    body = [
        _build_facts(archives, {}, address),
        *(_data(f"archive-{name}", b64encode(it).decode()) for name, it in archives.items()),
        _data("notices", _notices().replace("<", "&lt;")),
    ]
    policy = _POLICY.format(
        default="'none'",
        scripts=f"'{_hash(first.encode())}' '{_hash(script.encode())}'",
        more=f"style-src '{_hash(styles.encode())}'; img-src data:; connect-src data:; "
        "worker-src blob:",
    )
    return _page(policy, head, body)


def _page(policy: str, head: list[str], body: list[str]) -> str:
    """The server's page, with other links and scripts."""
    before, rest = _LINKS_AND_SCRIPTS.sub("", _TEMPLATE).split("</head>")
    middle, after = rest.split("</body>")
    rule = f'<meta http-equiv="Content-Security-Policy" content="{policy}" />'
    return "\n".join([before, rule, *head, f"</head>{middle}", *body, f"</body>{after}"])


def _build_facts(archives: dict[str, bytes], urls: dict[str, str], address: str | None) -> str:
    """`Build` in src/knobel/site/static/types.d.ts."""
    facts = {
        "archives": {
            name: {
                "bytes": len(content),
                "url": urls.get(name),
                "modules": LIBRARIES.get(name, {}).get("modules"),
            }
            for name, content in archives.items()
        },
        "translations": {language: translations(language) for language in LANGUAGES},
        "address": address,
        "isSingleFile": not urls,
    }
    return _data("build", json.dumps(facts, ensure_ascii=False).replace("<", "\\u003c"))


def _data(name: str, text: str) -> str:
    return f'<script type="text/plain" id="{name}">{text}</script>'


def _notices() -> str:
    own = (HERE / "notices.txt", PACKAGE / "graphics" / "fonts" / "LICENSE")
    return "\n\n".join(path.read_text(encoding="utf-8") for path in own) + licences()


def _hash(content: bytes) -> str:
    """As a content security policy and subresource integrity both take it."""
    return "sha256-" + b64encode(hashlib.sha256(content).digest()).decode()


if __name__ == "__main__":
    main()
