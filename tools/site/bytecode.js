/**
 * Replaces the Python sources in folders by bytecode: `node bytecode.js FOLDER...`.
 * Compiling at every start would take the browser longer than all else, and only Pyodide's own
 * version of Python writes bytecode that Pyodide reads.
 */

import { loadPyodide } from "pyodide";

// Docstrings and the columns for tracebacks are left out, to make the download smaller.
const pyodide = await loadPyodide({ env: { PYTHONNODEBUGRANGES: "1" } });
const compile = pyodide.runPython(`
import py_compile, warnings
from pathlib import Path

def compile_folder(folder):
    warnings.simplefilter("ignore", SyntaxWarning)
    for source in list(Path(folder).rglob("*.py")):
        py_compile.compile(
            source,
            source.with_suffix(".pyc"),
            str(source.relative_to(folder)),
            doraise=True,
            optimize=2,
            invalidation_mode=py_compile.PycInvalidationMode.UNCHECKED_HASH,
        )
        source.unlink()

compile_folder
`);
for (const [index, folder] of process.argv.slice(2).entries()) {
  pyodide.mountNodeFS(`/folder${index}`, folder);
  compile(`/folder${index}`);
}
