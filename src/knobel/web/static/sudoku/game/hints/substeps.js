/** The sub-steps of a long proof, which fold open. The board shows the one opened last. */

import { h } from "../../../shared/dom.js";

/** @import {Substep} from "../../types.js" */

/**
 * Each level is made when it is first opened, since a proof may have hundreds of sub-steps.
 * @param {Substep} parent
 * @param {(shown: Substep) => void} show
 * @param {(step: Substep) => HTMLElement} legend
 * @returns {HTMLElement[]}
 */
export function substepsOf(parent, show, legend) {
  return parent.substeps.map((step) => {
    const summary = h("summary", {}, `${step.number} ${step.name}`);
    // Those with one name close each other.
    const details = h("details", { class: "substep", name: `under-${parent.number}` }, summary);
    summary.addEventListener("click", () => {
      if (details.childElementCount === 1) {
        details.append(h("p", {}, step.text), legend(step), ...substepsOf(step, show, legend));
      }
      for (const inner of details.querySelectorAll("details")) inner.open = false;
      show(details.open ? parent : step);
    });
    return details;
  });
}
