// Browsers start no module worker from a file. Pyodide refuses classic workers because it imports
// its parts as modules, but here they are bundled. It tells the two kinds apart by this function.
Object.defineProperty(globalThis, "importScripts", { value: undefined });
