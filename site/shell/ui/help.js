// The controls' help in plain sight, for those who have no pointer to hover with.

import { find, make, onChange } from "../dom.js";

/**
 * A setting's help shows under it, by CSS. Buttons have no room for that, so theirs is listed.
 * @param {HTMLElement} section
 * @returns {(buttons: {label: string, help: string}[]) => void}
 */
export function helpSwitch(section) {
  const [toggle, list, speed] = [find(".explain", section), find(".button-help", section), find("#speed")];
  toggle.addEventListener("click", () => {
    list.hidden = !section.classList.toggle("explaining");
    toggle.setAttribute("aria-expanded", String(!list.hidden));
  });
  return onChange((buttons) => {
    const all = [...buttons, { label: speed.getAttribute("aria-label") ?? "", help: speed.title }];
    list.replaceChildren(...all.flatMap(({ label, help }) => [make("dt", {}, label), make("dd", {}, help)]));
  });
}
