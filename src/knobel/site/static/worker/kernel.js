/** Calls the search kernel, kernel/wasm.cpp, for knobel/site/wasm_kernel.py. */

/** @param {ArrayBuffer} code */
export async function loadKernel(code) {
  const module = await WebAssembly.compile(code);
  /** @type {any} */
  let kernel = null;
  /** @type {{cells: number, mayContinue: (count: number) => boolean, found?: unknown[]}} */
  let call;

  /** @type {(pointer: number, length: number) => Uint8Array} */
  const memory = (pointer, length) => new Uint8Array(kernel.memory.buffer, pointer, length);
  const host = {
    /** @param {number} count */
    mayContinue: (count) => call.mayContinue(count),
    /** @type {(count: number, first: number, gaveUp: number) => void} */
    found(count, first, gaveUp) {
      call.found = [count, memory(first, count ? call.cells : 0).slice(), Boolean(gaveUp)];
    },
    /** @type {(first: number, length: number) => void} */
    foundBytes(first, length) {
      call.found = [memory(first, length).slice()];
    },
    /** @type {(reason: number, length: number) => never} */
    refuse(reason, length) {
      throw new RangeError(new TextDecoder().decode(memory(reason, length)));
    },
  };
  // The C++ library brings these in for its last words before a crash.
  const wasi_snapshot_preview1 = new Proxy({}, { get: () => () => 8 });

  /**
   * A number goes as it is, and a Python buffer as a pointer and a number of items.
   * @param {any} value
   * @param {number} slot
   */
  function passed(value, slot) {
    if (typeof value === "number") return [value];
    const buffer = value.getBuffer("u8");
    const pointer = kernel.argument(slot, buffer.nbytes);
    memory(pointer, buffer.nbytes).set(buffer.data);
    buffer.release();
    return [pointer, buffer.nbytes / buffer.itemsize];
  }

  /** @type {(name: string, cells: number, mayContinue: any, ...values: unknown[]) => unknown} */
  return (name, cells, mayContinue, ...values) => {
    if (!kernel) {
      kernel = new WebAssembly.Instance(module, { host, wasi_snapshot_preview1 }).exports;
      kernel._initialize();
    }
    call = { cells, mayContinue };
    try {
      return kernel[name](...values.flatMap(passed)) ?? call.found;
    } catch (error) {
      // It was left halfway, with its stack and heap in disorder.
      kernel = null;
      throw error;
    }
  };
}
