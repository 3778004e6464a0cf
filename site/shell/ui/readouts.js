// The named figures beside a lab's loss curve.

import { find, make, setText } from "../dom.js";

/**
 * @param {HTMLElement} list
 * @param {Readout[]} readouts
 */
export function showReadouts(list, readouts) {
  for (const spare of [...list.children].slice(readouts.length)) spare.remove();
  readouts.forEach(({ label, value, color }, index) => {
    const item = list.children[index] ?? list.appendChild(make("div", {}, make("dt"), make("dd")));
    setText(find("dt", item), label);
    setText(find("dd", item), value);
    find("dd", item).style.color = `var(--${CSS.escape(color)})`;
  });
}
