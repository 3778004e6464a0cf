// Keeps the keyboard's place in sight, even when a redraw takes away the control that had it.

import { reveal } from "../host/frame.js";

const FOCUSABLE = "button, select, textarea, input:not([type=radio], [hidden]), input:checked";

/** @param {HTMLElement} element */
export function moveFocus(element) {
  element.focus({ preventScroll: true });
  if (element.matches(":focus-visible")) reveal(element);
}

/**
 * The focus goes to the same control made afresh or, if there is none, to the card that held it.
 * @param {() => void} redraw
 */
export function keepingFocus(redraw) {
  const before = /** @type {HTMLElement} */ (document.activeElement);
  const card = before.closest("[data-lab] .card:not(.menu *)");
  if (!(card instanceof HTMLElement)) return redraw();
  const key = before.closest("[data-control]")?.getAttribute("data-control");
  redraw();
  const lost = !before.isConnected || before.closest("[hidden]");
  if (!lost || ![before, document.body].includes(/** @type {HTMLElement} */ (document.activeElement))) return;
  const control = `[data-control="${CSS.escape(key ?? "")}"]`;
  const again = [...card.querySelectorAll(`${control}, ${control} *`)].filter((each) => each.matches(FOCUSABLE));
  const same = again.find((each) => each.getAttribute("type") === before.getAttribute("type")) ?? again[0];
  if (same instanceof HTMLElement) return moveFocus(same);
  card.tabIndex = -1;
  card.focus({ preventScroll: true });
}

// For a text box the browser brings only the caret into view, and takes no notice of the sticky header.
addEventListener("keyup", ({ key }) => {
  const box = key === "Tab" && document.activeElement?.closest("main :is(input, textarea, .editor):not(dialog *)");
  if (box instanceof HTMLElement) reveal(box);
});
