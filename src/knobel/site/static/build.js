/** What tools/site/build.py wrote into the page. @type {import("./types.d.ts").Build} */
export const build = JSON.parse(document.getElementById("build")?.textContent ?? "");
