// Cuts the course and its page down to a teacher's activity.

import { course } from "../course.js";
import { find, findAll, make, setText } from "../dom.js";

const MOST_TABS = 5;

/** @param {TeachersActivity} activity */
export function narrowCourse({ labs, challenges = [] }) {
  const kept = Object.entries(course.labs).filter(([id]) => id in labs);
  if (!kept.length) throw new Error("The activity has no lab");
  for (const [id, lab] of kept) {
    const { settings = {}, locked = [], hidden = [] } = labs[id];
    lab.controls = lab.controls
      .filter(({ key }) => !hidden.includes(key))
      .map((control) => ({
        ...control,
        value: settings[control.key] ?? control.value,
        ...(locked.includes(control.key) && { locked: true }),
      }));
    lab.challenges = lab.challenges.filter((challenge) => challenges.includes(challenge));
    // A few labs share one row of tabs, whichever chapters they come from.
    if (kept.length <= MOST_TABS) lab.chapter = kept[0][1].chapter;
  }
  course.labs = Object.fromEntries(kept);
}

/**
 * @param {TeachersActivity} activity
 * @param {string} linkEnding
 */
export function narrowPage({ title, instructions = "", code = true, labs: rules }, linkEnding) {
  const labs = Object.keys(course.labs);
  setText(find("#assignment h2"), title);
  setText(find("#assignment p"), instructions);
  find("#assignment").hidden = false;
  for (const element of findAll("[data-page], [data-opens-page], #for-teachers")) element.hidden = true;
  for (const element of findAll("main > [data-lab], [role=tab]")) {
    if (!labs.includes(element.dataset.lab ?? element.dataset.opens ?? "")) element.remove();
  }
  narrowChapters(labs);
  labs.forEach((lab, index) => {
    const section = find(`[data-lab="${lab}"]`);
    narrowChallenges(section, course.labs[lab].challenges);
    find(".show-code", section).hidden = !code;
    if (Object.keys(rules[lab].settings ?? {}).length) section.dataset.preview = "";
    find(".onward", section).replaceChildren(
      ...onward("Previous", labs[index - 1]),
      ...onward("Next", labs[index + 1]),
    );
  });
  for (const link of findAll('.lesson a[href^="#lab="]')) {
    const href = link.getAttribute("href") ?? "";
    if (labs.includes(href.split(/[=&]/)[1])) link.setAttribute("href", href + linkEnding);
    else link.replaceWith(...link.childNodes);
  }
  const counted = Object.values(course.labs).flatMap(({ challenges }) => challenges).length;
  setText(find("#challenge-count"), counted === 1 ? "1 challenge" : `${counted} challenges`);
  find("#progress").hidden = !counted;
}

/** @param {string[]} labs */
function narrowChapters(labs) {
  for (const lab of labs)
    find(`[role=tablist][data-chapter="${course.labs[lab].chapter}"]`).append(find(`#tab-${lab}`));
  for (const button of findAll(".chapters [data-chapter]")) {
    const first = labs.find((lab) => course.labs[lab].chapter === button.dataset.chapter);
    if (first) button.dataset.opens = first;
    else button.remove();
  }
  if (labs.length > MOST_TABS) return;
  find(".chapters").hidden = true;
  for (const list of findAll("[role=tablist]")) list.setAttribute("aria-label", "Labs");
  document.documentElement.classList.toggle("one-lab", labs.length === 1);
}

/** @type {(section: HTMLElement, counted: string[]) => void} */
function narrowChallenges(section, counted) {
  for (const button of findAll("[data-challenge]", section)) {
    if (!counted.includes(button.dataset.challenge ?? "")) button.remove();
  }
  setText(find(".challenge-count", section), String(counted.length));
  Object.assign(find(".challenges", section), { hidden: !counted.length, open: true });
}

/** @type {(way: string, lab: string | undefined) => HTMLElement[]} */
function onward(way, lab) {
  if (!lab) return [];
  const title = find(`[data-lab="${lab}"] h2`).textContent ?? "";
  const attributes = { type: "button", class: way === "Next" && "next", "data-opens": lab };
  return [make("button", attributes, make("small", {}, way), ` ${title}`)];
}
