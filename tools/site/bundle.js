/** Bundles the scripts and styles into a folder: `node bundle.js FOLDER STYLESHEET...`. */

import { existsSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { build } from "esbuild";

const [outdir, ...stylesheets] = process.argv.slice(2);
const here = import.meta.dirname;
const pages = join(here, "../../src/knobel/web/static");
const site = join(here, "../../src/knobel/site/static");
const common = { bundle: true, minify: true, outdir, logLevel: "error", target: "es2023" };

/** A module in the site's shared/ takes the place of the server's module of that name. */
const siteEdition = {
  name: "site-edition",
  setup(bundler) {
    bundler.onResolve({ filter: /^\..*\.js$/ }, ({ path, resolveDir }) => {
      const own = join(site, "shared", basename(path));
      const isShared = join(resolveDir, path) === join(pages, "shared", basename(path));
      return isShared && existsSync(own) ? { path: own } : undefined;
    });
  },
};

/** One output made of several files, in their order. */
function joined(name, files) {
  const keyword = name.endsWith(".css") ? "@import" : "import";
  const contents = files.map((file) => `${keyword} ${JSON.stringify(file)};`).join("\n");
  const stdin = { contents, resolveDir: here, loader: name.split(".").at(-1) };
  return build({ ...common, stdin, outdir: undefined, outfile: join(outdir, name) });
}

const { info } = JSON.parse(readFileSync(join(here, "node_modules/pyodide/pyodide-lock.json")));
await Promise.all([
  build({
    ...common,
    entryPoints: { main: join(pages, "main.js") },
    format: "esm",
    plugins: [siteEdition],
  }),
  build({
    ...common,
    entryPoints: {
      worker: join(site, "worker/main.js"),
      "service-worker": join(site, "worker/service-worker.js"),
    },
    nodePaths: [join(here, "node_modules")],
    external: ["node:*", "ws"],
    define: {
      "import.meta.url": '"pyodide:/"',
      "globalThis.LOCK_FILE": JSON.stringify({ info, packages: {} }),
    },
  }),
  joined("first.js", [join(site, "settings-fallback.js"), join(pages, "theme.js")]),
  joined("styles.css", [...stylesheets.map((it) => join(pages, it)), join(site, "site.css")]),
]);
