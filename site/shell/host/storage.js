// What this browser keeps between visits. Storage may throw at any touch, and then nothing is kept.

import { activity } from "../course.js";

/** Activities on one site keep apart by their path, and by a teacher's id where there is one. */
export const scope = { activity: "" };

/** @param {string} name */
const keyOf = (name) => `how-machines-learn ${name} ${location.pathname.replace(/index\.html$/, "")} ${scope.activity}`;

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
    if (activity.scorm) return false;
    if (text === null) localStorage.removeItem(keyOf(name));
    else localStorage.setItem(keyOf(name), text);
    return true;
  } catch {
    return false;
  }
}
