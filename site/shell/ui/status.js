// What the page says about itself: loading, failure, notices and announcements.

import { find, setText } from "../dom.js";

const root = document.documentElement;

/** @type {import("../python/boot.js").Progress} */
export function showLoading(share, doing) {
  if (!doing) return showReady();
  root.dataset.state = "loading";
  /** @type {HTMLProgressElement} */ (find("#loading progress")).value = share;
  setText(find("#loading span"), doing);
}

export function showReady() {
  if (root.dataset.state !== "ready") root.dataset.state = "ready";
}

/** @param {Error} error */
export function showFailure(error) {
  root.dataset.state = "failed";
  setText(find("#failure span"), error.message);
}

/** @type {Map<string, string>} */
const notices = new Map();

/**
 * @param {string} text empty takes the notice back
 * @param {string} [topic] a notice replaces only an earlier one on its own topic
 */
export function showNotice(text, topic = "lab") {
  notices.set(topic, text);
  const all = [...notices.values()].join(" ").trim();
  setText(find("#notice span"), all);
  find("#notice").hidden = !all;
}

/** @param {string} text for screen readers alone */
export function announce(text) {
  setText(find("#announcer"), text);
}

find("#notice button").addEventListener("click", () => {
  notices.clear();
  showNotice("");
});
