// What the learner has been set: a teacher's activity, or else the whole course. Other modules read the course as
// this one leaves it, so it is imported first. It only arranges the page: Python checks the activity and holds its locks.

import { activity, course } from "../course.js";
import { find, setText } from "../dom.js";
import { scope } from "../host/storage.js";
import { carriedBy, decode } from "./link.js";
import { narrowCourse, narrowPage } from "./narrow.js";

/** A package with a task of its own takes none from a link, which could set an easier one for the same mark. */
export const takesLinks = !activity.teacher && !activity.scorm;
export const carried = takesLinks ? carriedBy(location.hash) : undefined;
const text = activity.teacher ? JSON.stringify(activity.teacher) : carried === undefined ? undefined : decode(carried);
const anyLab = Object.keys(course.labs)[0];
const root = document.documentElement;

/** What every link within the page must end with, to stay in the activity. */
export const linkEnding = carried === undefined ? "" : `&activity=${carried}`;

/** @type {{id: string, title: string, challenges: string[]}} `challenges` are those that count; the course's id is "" */
export const assignment = { id: "", title: "How Machines Learn", challenges: [] };

if (text !== undefined) {
  root.classList.add("activity");
  try {
    /** @type {TeachersActivity} */
    const set = JSON.parse(text);
    narrowCourse(set);
    narrowPage(set, linkEnding);
    Object.assign(assignment, { id: String(set.id), title: String(set.title) });
    scope.activity = assignment.id;
  } catch {
    root.classList.add("refused");
  }
}
assignment.challenges = Object.values(course.labs).flatMap(({ challenges }) => challenges);

/**
 * Every new Python is told of the activity before anything else, whether it replaces one that died or runs edited code.
 * @param {import("../python/boot.js").Python} python
 * @param {import("../python/boot.js").Progress} progress
 */
export async function introduceActivity(python, progress) {
  if (text === undefined) return;
  const message = JSON.stringify({ do: "activity", lab: anyLab, text, unseen: true });
  try {
    for (let installed = ""; ; ) {
      /** @type {Reply} */
      const { needs, problem, notice } = JSON.parse((await python.handle(message))[0]);
      if (problem) refuse(problem);
      if (problem || notice) throw new Error(problem ?? notice);
      if (!needs) return;
      if (needs === installed) throw new Error(`The ${needs} pack did not unpack.`);
      await python.install((installed = needs), progress);
    }
  } catch (error) {
    python.stop();
    throw error;
  }
}

/** @param {string} problem */
function refuse(problem) {
  root.classList.add("refused");
  find("#refusal").hidden = false;
  setText(find("#refusal b + span"), problem);
}
