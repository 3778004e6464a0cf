// Reports as the teacher sees them. Everything in them came from a file, and is only ever added as text.

import { button, make } from "../dom.js";

const MOST_SHOWN = 100_000;

/** @type {(...labels: (string | Node)[]) => HTMLElement} */
const head = (...labels) =>
  make("thead", {}, make("tr", {}, ...labels.map((label) => make("th", { scope: "col" }, label))));

/** @type {(finding: Finding) => HTMLElement} */
const result = ({ result }) => make("span", { "data-result": result }, result);

/** @type {(finding: Finding) => string} */
const predicted = ({ right }) => (right === null ? "" : right ? "predicted right" : "predicted wrong");

/** @param {HandInReport} report */
export const answersIn = (report) => report.code.filter(({ exercise }) => exercise).length;

/**
 * @param {HandInReport[]} reports
 * @param {(report: HandInReport) => void} open
 */
export function classTable(reports, open) {
  const all = reports.flatMap(({ challenges }) => challenges);
  // The course has dozens of challenges, and a class has usually been set a few.
  const tried = new Set(all.filter(({ result }) => result !== "not tried").map(({ id }) => id));
  const listed = [...new Map(all.map((each) => [each.id, each])).values()];
  const columns = listed.length > 12 ? listed.filter(({ id }) => tried.has(id)) : listed;
  const anyAnswers = reports.some(answersIn);

  const rows = reports.map((report) => {
    const { name, title, score, challenges, right, notes = [], marked } = report;
    const answers = answersIn(report);
    const exercises = marked === undefined ? `${answers} not marked` : `${marked} of ${answers} passed`;
    const findings = columns.map(({ id }) => challenges.find((each) => each.id === id));
    return make(
      "tr",
      {},
      make(
        "th",
        { scope: "row" },
        button(name, () => open(report), { class: "quiet", "aria-haspopup": "dialog" }),
        ...notes.map((note) => make("small", { class: "flag" }, note)),
      ),
      make("td", {}, make("b", {}, String(score)), ` of ${challenges.length}`),
      make("td", {}, `${right} right`),
      ...(anyAnswers ? [make("td", {}, answers ? exercises : "")] : []),
      make("td", { class: "words" }, title),
      ...findings.map((each) => make("td", {}, ...(each ? [result(each), make("small", {}, predicted(each))] : []))),
    );
  });
  const left = listed.length - columns.length;
  return make(
    "table",
    {},
    ...(left ? [make("caption", {}, `Challenges that nobody tried (${left}) are only in the CSV.`)] : []),
    head(
      ...["Name", "Score", "Predictions", ...(anyAnswers ? ["Exercises"] : []), "Activity"],
      ...columns.map(({ lab, title }) => make("span", {}, make("small", {}, lab), " ", title)),
    ),
    make("tbody", {}, ...rows),
  );
}

/** @param {HandInReport} report */
export function findingsOf({ challenges }) {
  const tried = challenges.filter(({ result }) => result !== "not tried");
  const items = tried.map((each) => {
    const guess = each.prediction === null ? [] : [make("small", {}, `“${each.prediction}”: ${predicted(each)}.`)];
    return make(
      "li",
      {},
      make("b", {}, `${each.lab}: ${each.title}`),
      " ",
      result(each),
      make("p", {}, each.why),
      ...guess,
    );
  });
  const untried = challenges.length - tried.length;
  return untried ? [...items, make("li", { class: "aside" }, `Not tried: ${untried} of ${challenges.length}.`)] : items;
}

/** @param {HandInReport} report */
export function codeOf({ code }) {
  return code.map(({ title, source, line = 0 }) => {
    const text = make("pre", { tabindex: 0, role: "group", "aria-label": title });
    const details = make("details", {}, make("summary", {}, title), text);
    const shown =
      source.length > MOST_SHOWN ? `${source.slice(0, MOST_SHOWN)}\n(The rest is too long to run or show.)` : source;
    const fill = () => {
      text.replaceChildren(shown);
      text.scrollTop = line * Number.parseFloat(getComputedStyle(text).lineHeight);
    };
    details.addEventListener("toggle", fill, { once: true });
    return make("li", {}, details, make("p", { class: "mark" }));
  });
}
