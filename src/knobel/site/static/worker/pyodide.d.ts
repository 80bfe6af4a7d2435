/** Pyodide is installed only for the site's build, so its own types are not at hand. */

declare module "pyodide" {
  // biome-ignore lint/suspicious/noExplicitAny: proxies of Python objects have no static type
  export function loadPyodide(options: object): Promise<any>;
}

declare module "pyodide/pyodide.asm.mjs" {
  export default function createPyodideModule(): unknown;
}
