// Runs first. Where the browser's storage is forbidden or full, settings last until the page closes.
for (const name of /** @type {const} */ (["localStorage", "sessionStorage"])) {
  const values = new Map();
  try {
    for (const [key, value] of Object.entries(window[name])) values.set(key, value);
    window[name].setItem("probe", " ".repeat(2 ** 16));
    window[name].removeItem("probe");
  } catch {
    const value = {
      getItem: (/** @type {string} */ key) => values.get(key) ?? null,
      setItem: values.set.bind(values),
      removeItem: values.delete.bind(values),
    };
    Object.defineProperty(window, name, { value });
  }
}
