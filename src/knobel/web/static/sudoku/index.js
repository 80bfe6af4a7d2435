import { h } from "../shared/dom.js";

/** @param {HTMLElement} root */
export async function show(root) {
  root.append(h("h1", {}, "Hexadoku"));
}
