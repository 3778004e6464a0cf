// What the learner has been set: a teacher's activity, or else the whole course.

import { course } from "../course.js";

/** @type {{id: string, title: string, challenges: string[]}} `challenges` are those that count; the course's id is "" */
export const assignment = {
  id: "",
  title: "How Machines Learn",
  challenges: Object.values(course.labs).flatMap(({ challenges }) => challenges),
};
