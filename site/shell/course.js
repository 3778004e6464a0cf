// What the build says about the course, and what a package says about this copy of it.

import { find } from "./dom.js";

/** @type {Course} */
export const course = JSON.parse(find("#course").textContent ?? "");

/** @type {{scorm?: boolean, singleFile?: boolean, teacher?: TeachersActivity}} */
export const activity = JSON.parse(find("#activity").textContent ?? "");
