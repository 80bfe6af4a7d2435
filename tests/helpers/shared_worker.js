/** The two ends of the detour that shared_worker.py describes. */

// biome-ignore-all lint/correctness/noUnusedVariables: shared_worker.py appends the calls.

function encoded(message) {
  return JSON.stringify(message, (_key, it) => (it instanceof Uint8Array ? { u8: [...it] } : it));
}

async function post(path, body) {
  const response = await fetch(path, { method: "POST", body });
  return JSON.parse(await response.text(), (_key, it) => (it?.u8 ? Uint8Array.from(it.u8) : it));
}

/** The page starts its worker as ever but never hears from it, and so leaves it to others. */
function lendWorker() {
  const RealWorker = Worker;
  globalThis.Worker = class {
    constructor(url) {
      this.real = new RealWorker(url);
    }

    async postMessage(start) {
      const build = JSON.parse(document.getElementById("build").textContent);
      // Its progress bars would be redrawn for ever.
      document.body.replaceChildren();
      const { failure } = await this.ask(start);
      let outcome = "";
      for (;;) {
        const { names, job } = await post("/outcome", outcome);
        const archives = {};
        for (const name of names) {
          archives[name] = await (await fetch(build.archives[name].url)).blob();
        }
        outcome = encoded(failure ? { failure } : await this.ask({ archives, job }));
      }
    }

    ask(order) {
      return new Promise((resolve) => {
        this.real.onmessage = ({ data }) => data === "slow" || resolve(data);
        this.real.onerror = ({ message }) => resolve({ failure: `The worker failed: ${message}` });
        this.real.postMessage(order);
      });
    }
  };
}

function borrowWorker() {
  globalThis.Worker = class {
    async postMessage({ archives, job }) {
      const data = await (job && post("/order", encoded({ names: Object.keys(archives), job })));
      this.onmessage({ data: data ?? {} });
    }

    terminate() {}
  };
}
