// What all screens share: the place where they are shown, and the notices around it.

import { copyOf, find, findAs, setText } from "./dom.js";

const COMPLAINT_MILLISECONDS = 7000;
let complaintTimer = 0;

/**
 * Replace the screen by a copy of one of index.html's templates.
 * @param {string} name
 */
export function showScreen(name) {
  const main = find(document, "main");
  main.replaceChildren(copyOf(name));
  main.inert = false;
  document.body.dataset.screen = name;
  setTitle("");
  findAs(HTMLDialogElement, document, "dialog").close();
  find(main, "h1").focus({ preventScroll: true });
  scrollTo(0, 0);
  return find(main, "div");
}

/** The screen stays until the next is ready, but takes no more taps. */
export function leaveScreen() {
  find(document, "main").inert = true;
  showConnection("");
  complain("");
}

/**
 * Ask before something that cannot be taken back.
 * @param {string} warning
 * @param {string} yes
 * @returns {Promise<boolean>}
 */
export function confirmed(warning, yes) {
  const dialog = findAs(HTMLDialogElement, document, "dialog");
  setText(find(dialog, "p"), warning);
  setText(find(dialog, "[value=yes]"), yes);
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => resolve(dialog.returnValue === "yes"), { once: true });
  });
}

/**
 * @param {string} heading
 * @param {string} reason
 */
export function showDeadEnd(heading, reason) {
  const screen = showScreen("dead-end");
  setText(find(screen, "h1"), heading);
  setText(find(screen, ".reason"), reason);
}

/** @param {string} text */
export function setTitle(text) {
  document.title = text ? `${text} · Wordsworth` : "Wordsworth";
}

/**
 * For screen readers alone.
 * @param {string} text
 */
export function announce(text) {
  setText(find(document, "#announcement"), text);
}

/** @param {unknown} problem An error, or its text. */
export function textOf(problem) {
  return problem instanceof Error ? problem.message : String(problem);
}

/** @param {unknown} problem */
export function complain(problem) {
  const text = textOf(problem);
  setText(find(document, "#complaint"), text);
  clearTimeout(complaintTimer);
  if (text) complaintTimer = setTimeout(complain, COMPLAINT_MILLISECONDS, "");
}

/** @param {string} text It stays until it is replaced. */
export function showConnection(text) {
  setText(find(document, "#connection"), text);
}

/**
 * An action that ignores a second tap while the first is under way, and reports its failure.
 * @template {unknown[]} Arguments
 * @param {(...given: Arguments) => Promise<unknown>} action
 */
export function oneAtATime(action) {
  let isBusy = false;
  return async (/** @type {Arguments} */ ...given) => {
    if (isBusy) return;
    isBusy = true;
    complain("");
    await action(...given).catch(complain);
    isBusy = false;
  };
}
