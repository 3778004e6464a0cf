// Clear my progress: leaves nothing of this learner for the next one at the same computer.

import { find } from "../dom.js";
import { forgetLearner } from "../host/storage.js";

export function offerToClear() {
  /** @type {HTMLDialogElement} */
  const dialog = find("#clear");
  find("#clear-progress").addEventListener("click", () => dialog.showModal());
  find(".close", dialog).addEventListener("click", () => dialog.close());
  find(".primary", dialog).addEventListener("click", () => {
    forgetLearner();
    // The page and its Pythons hold the same work in memory.
    location.reload();
  });
}
