/** The derivation as a quiz. */

import { api } from "../../shared/api.js";
import { fill, h, icon } from "../../shared/dom.js";
import { message, Notice } from "../../shared/feedback.js";
import { _ } from "../../shared/messages.js";
import { Board } from "../board/board.js";
import { stepTitle } from "../desk/derivation.js";
import { remember } from "../tab-storage.js";
import { beginExercise, exercise, exerciseView } from "./exercises.js";

/**
 * @typedef {{step: number, question: string, correct: boolean, text: string}} Feedback
 *
 * @typedef {object} Lesson
 * @property {import("../board/overlays.js").Field} field
 * @property {string} serial
 * @property {Partial<import("../desk/derivation.js").Stage>} stage
 * @property {number} steps
 * @property {{step: number, topic: string, text: string} | null} question
 * @property {Feedback[]} feedback
 */

const CELLS_HELP = _("Type or click the cells.");
const LINES_HELP = _("A line is its two cells, such as AB. Type or click them.");
/** @type {Record<string, string | undefined>} The other topics ask for a number. */
const HELP = { cell: CELLS_HELP, cells: CELLS_HELP, line: LINES_HELP, lines: LINES_HELP };

/**
 * @param {HTMLElement} root
 * @param {import("../../main.js").Visit} visit
 */
export async function showTrainer(root, { path, signal }) {
  const progress = exercise("trainer", path, { answers: /** @type {string[]} */ ([]) });
  /** @type {Lesson} */
  let lesson = await api("maze/train", progress, { signal });

  const notice = new Notice(signal);
  const board = new Board(addCell);
  const [step, slips] = [h("span"), h("span")];
  const verdict = h("div", { class: "notice", tabindex: -1, "aria-live": "polite" });
  const question = h("label", { for: "trainer-answer", class: "maze-ask", "aria-live": "polite" });
  const help = h("p", { class: "muted small", id: "trainer-help" });
  const plain = { autocomplete: "off", autocapitalize: "characters", spellcheck: "false" };
  const input = h("input", {
    type: "text",
    id: "trainer-answer",
    maxlength: 500,
    "aria-describedby": help.id,
    ...plain,
  });
  const form = h(
    "form",
    { class: "stack", onsubmit: answer },
    question,
    h("div", { class: "row maze-reply" }, input, h("button", { class: "primary" }, _("Check"))),
    notice.element,
    help,
  );
  const log = h("ol", { class: "maze-log", tabindex: 0, "aria-label": _("Answers so far") });
  const again = h(
    "button",
    { type: "button", onclick: () => beginExercise("trainer") },
    _("New module"),
  );

  /** @param {string} name */
  function addCell(name) {
    const topicHelp = HELP[lesson.question?.topic ?? ""];
    if (!topicHelp) return;
    const isHalfALine = topicHelp === LINES_HELP && /(^|\s)\w$/.test(input.value);
    input.value = isHalfALine ? `${input.value}-${name}` : `${input.value} ${name}`.trim();
    // So that Enter checks the answer. On a phone, it would only bring up the keyboard.
    if (matchMedia("(pointer: fine)").matches) input.focus();
  }

  /** @param {SubmitEvent} event */
  async function answer(event) {
    event.preventDefault();
    const answers = [...progress.answers, input.value];
    const next = await notice.attempt((signal) =>
      api("maze/train", { ...progress, answers }, { signal }),
    );
    if (!next) return;
    [lesson, progress.answers, input.value] = [next, answers, ""];
    remember("trainer", progress);
    draw();
  }

  function draw() {
    const { field, stage, steps, feedback } = lesson;
    const faults = feedback.filter((it) => !it.correct).length;
    const last = feedback.at(-1);
    const topicHelp = HELP[lesson.question?.topic ?? ""];
    board.draw({ field, ...stage });
    step.textContent = `${lesson.question?.step ?? steps}/${steps}`;
    slips.textContent = String(faults);
    form.hidden = !lesson.question;
    question.textContent = lesson.question?.text ?? "";
    input.inputMode = topicHelp ? "text" : "numeric";
    help.textContent = topicHelp ?? "";
    const ending = faults
      ? _("Finished. Slips: {count}.", { count: faults })
      : _("Finished without a slip.");
    fill(
      verdict,
      last &&
        (lesson.question || !last.correct) &&
        message(last.correct ? "success" : "error", last.text),
      !lesson.question && message("success", ending),
    );
    log.hidden = !last;
    fill(log, feedback.map((it, index) => logEntry(it, progress.answers[index], steps)).reverse());
    // Not on the button at the end, where one Enter too many would wipe the lesson.
    (lesson.question ? input : verdict).focus({ preventScroll: true });
  }

  root.append(
    exerciseView(
      board.element,
      [
        [_("Serial number"), lesson.serial],
        [_("Step"), step],
        [_("Slips"), slips],
      ],
      form,
      verdict,
      log,
      h("div", { class: "row" }, again),
    ),
  );
  draw();
}

/**
 * @param {Feedback} feedback
 * @param {string} answer
 * @param {number} steps
 */
function logEntry({ step, question, correct, text }, answer, steps) {
  return h(
    "li",
    { class: correct ? "right" : "wrong" },
    icon(correct ? "check" : "close"),
    h(
      "div",
      {},
      h("p", { class: "muted small" }, stepTitle(step, steps), " · ", question),
      h("p", {}, h(correct ? "b" : "s", {}, answer.toUpperCase())),
      !correct && h("p", {}, text),
    ),
  );
}
