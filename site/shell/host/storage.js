// What this browser keeps between visits. Storage may throw at any touch, and then nothing is kept.

import { activity } from "../course.js";

/** Activities on one site keep apart by their path, and by a teacher's id where there is one. */
export const scope = { activity: "" };

/** The one thing kept that is a teacher's, and not the learner's. */
export const BUILDER = "builder";

let closed = Boolean(activity.scorm);

/** @param {string} name */
const keyOf = (name) => `how-machines-learn ${name} ${location.pathname.replace(/index\.html$/, "")} ${scope.activity}`;

/** Nothing more is kept after this, so a reply that is still on its way cannot put any of it back. */
export function forgetLearner() {
  forgetTab();
  closed = true;
  const [before, after] = keyOf("\n").split("\n");
  try {
    for (const key of Object.keys(localStorage)) {
      if (key.startsWith(before) && key.endsWith(after) && key !== keyOf(BUILDER)) localStorage.removeItem(key);
    }
  } catch {
    // Then nothing was kept.
  }
}

/** @param {string} name */
export function readKept(name) {
  try {
    return activity.scorm ? null : localStorage.getItem(keyOf(name));
  } catch {
    return null;
  }
}

/**
 * In an LMS nothing is kept, because the next pupil at this computer would find it.
 * @param {string} name
 * @param {string | null} text
 * @returns {boolean} whether it was kept
 */
export function keep(name, text) {
  try {
    if (closed) return false;
    if (text === null) localStorage.removeItem(keyOf(name));
    else localStorage.setItem(keyOf(name), text);
    return true;
  } catch {
    return false;
  }
}

const inTab = () => `${keyOf("setting")} `;

/** @returns {Record<string, string>} what this tab has kept for a reload, by name */
export function readTab() {
  try {
    const ours = activity.scorm ? [] : Object.entries(sessionStorage).filter(([key]) => key.startsWith(inTab()));
    return Object.fromEntries(ours.map(([key, text]) => [key.slice(inTab().length), text]));
  } catch {
    return {};
  }
}

export function forgetTab() {
  for (const name of Object.keys(readTab())) keepInTab(name, null);
}

/**
 * This lasts until the tab is closed, and no other tab sees it.
 * @param {string} name
 * @param {string | null} text
 * @returns {boolean} whether the storage was too full for it
 */
export function keepInTab(name, text) {
  try {
    if (closed) return false;
    // Removed first, so that an older value cannot come back in place of one that did not fit.
    sessionStorage.removeItem(inTab() + name);
    if (text !== null) sessionStorage.setItem(inTab() + name, text);
    return false;
  } catch (error) {
    return /** @type {Error} */ (error).name === "QuotaExceededError";
  }
}
