/** A web worker: starts Pyodide from the archives that the page sends, and answers its jobs. */

import "./classic.js";
import { loadPyodide } from "pyodide";
import createPyodideModule from "pyodide/pyodide.asm.mjs";
import { gunzipped } from "../gunzip.js";
import { loadKernel } from "./kernel.js";

/** @type {any} */
let pyodide;
/** @type {any} */
let bridge;

/** @param {MessageEvent<import("../types.d.ts").Order>} event */
self.onmessage = async ({ data: { archives, archiveOf, job } }) => {
  try {
    if (archiveOf) await start(archives, archiveOf);
    else unpack(await Promise.all(Object.values(archives).map(bytesOf)));
    postMessage(job ? answer(job) : {});
  } catch (error) {
    postMessage({ failure: String(error) });
  }
};

/**
 * @param {Record<string, Blob>} archives
 * @param {Record<string, string>} archiveOf
 */
async function start({ script: _script, python, stdlib, kernel, ...packages }, archiveOf) {
  // Pyodide has no other way to be given these two. Nothing else is ever fetched here.
  globalThis.fetch = async (url) =>
    String(url).endsWith(".wasm") ? gunzipped(python, "application/wasm") : gunzipped(stdlib);
  const contents = Promise.all(Object.values(packages).map(bytesOf));
  const callKernel = bytesOf(kernel).then(loadKernel);
  pyodide = await loadPyodide({
    indexURL: "pyodide:/",
    createPyodideModule,
    lockFileContents: /** @type {any} */ (globalThis).LOCK_FILE,
    // Libraries are to know that their bytecode has no docstrings.
    env: { PYTHONOPTIMIZE: "2", PYDANTIC_DISABLE_PLUGINS: "__all__" },
  });
  unpack(await contents);
  pyodide.registerJsModule("knobel_host", { callKernel: await callKernel });
  const { Bridge } = pyodide.pyimport("knobel.site.bridge");
  bridge = Bridge(pyodide.toPy(archiveOf), () => postMessage("slow"));
  // A spare worker is to be ready for a move, so its routes are loaded now.
  pyodide.pyimport("knobel.app.routing").routes_of("sudoku");
}

/** @param {import("../types.d.ts").Job} job */
function answer(job) {
  const argument = pyodide.toPy(job);
  const outcome = bridge.answer(argument);
  try {
    return outcome.toJs({ create_pyproxies: false });
  } finally {
    argument.destroy();
    outcome.destroy();
  }
}

/** @param {Blob} archive */
function bytesOf(archive) {
  return gunzipped(archive).arrayBuffer();
}

/**
 * An archive is a line of JSON with each file's path and length, and then the files.
 * @param {ArrayBuffer[]} archives
 */
function unpack(archives) {
  for (const archive of archives) {
    const bytes = new Uint8Array(archive);
    let offset = bytes.indexOf(10) + 1;
    for (const [name, length] of JSON.parse(new TextDecoder().decode(bytes.subarray(0, offset)))) {
      const path = `${pyodide._api.sitePackages}/${name}`;
      pyodide.FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
      pyodide.FS.writeFile(path, bytes.subarray(offset, offset + length), { canOwn: true });
      offset += length;
    }
  }
  if (archives.length) pyodide.runPython("import importlib; importlib.invalidate_caches()");
}
