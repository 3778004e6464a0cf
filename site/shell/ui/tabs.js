// The chapters, their tabs, and each tab's live loss.

import { assignment } from "../activity/current.js";
import { course } from "../course.js";
import { find, findAll, setText } from "../dom.js";

/**
 * @param {(lab: string) => void} choose
 * @param {(page: string) => void} read
 */
export function listenToTabs(choose, read) {
  for (const element of findAll("[data-opens-page]")) {
    element.addEventListener("click", () => read(element.dataset.opensPage ?? ""));
  }
  for (const element of findAll("[data-opens]")) {
    element.addEventListener("click", () => choose(element.dataset.opens ?? ""));
  }
  for (const list of findAll("[role=tablist]")) {
    const tabs = findAll("[role=tab]", list);
    list.addEventListener("keydown", (event) => {
      const here = tabs.indexOf(/** @type {HTMLElement} */ (event.target));
      const to = { ArrowLeft: here - 1, ArrowRight: (here + 1) % tabs.length, Home: 0, End: -1 }[event.key];
      if (to === undefined || event.altKey) return;
      event.preventDefault();
      tabs.at(to)?.focus();
      tabs.at(to)?.click();
    });
  }
}

/** @param {string} lab */
export function showTab(lab) {
  open(find(`[data-lab="${lab}"]`), course.labs[lab].chapter, find(`#tab-${lab} .name`).textContent ?? "");
  for (const tab of findAll("[role=tab]")) {
    tab.setAttribute("aria-selected", String(tab.dataset.opens === lab));
    tab.tabIndex = tab.dataset.opens === lab ? 0 : -1;
  }
  copyFigures(find(`#tab-${lab}`));
}

/** @param {HTMLElement} tab the open lab's, whose epoch and loss a narrow page shows on the Train button */
function copyFigures(tab) {
  const [epoch, loss] = [".tab-epoch", ".tab-loss"].map((part) => find(part, tab).textContent);
  find("#train").dataset.figures = `epoch ${epoch} · loss ${loss}`;
}

/** @param {string} page */
export function showPage(page) {
  const section = find(`[data-page="${page}"]`);
  open(section, page, section.getAttribute("aria-label") ?? "");
}

/** @type {(section: HTMLElement, part: string, title: string) => void} */
function open(section, part, title) {
  const focused = document.activeElement;
  for (const each of findAll("main > section")) each.classList.toggle("open", each === section);
  for (const list of findAll("[role=tablist]")) list.hidden = list.dataset.chapter !== part;
  for (const link of findAll(".chapters button")) {
    link.setAttribute("aria-current", String((link.dataset.chapter ?? link.dataset.opensPage) === part));
  }
  document.documentElement.classList.toggle("reading", "page" in section.dataset);
  document.title = `${title} · ${assignment.title}`;
  // The button that led here, such as Next, may have just been hidden.
  if (focused?.closest("main > section:not(.open)") && document.hasFocus()) section.focus({ preventScroll: true });
}

/**
 * @param {Summary} summary
 * @param {boolean} playing
 */
export function showSummary({ lab, epoch, loss, lossText, status, spark }, playing) {
  const shown = status === "ready" && playing ? "running" : status;
  Object.assign(find(`[data-lab="${lab}"]`).dataset, { epoch, loss: loss ?? "", status: shown });
  const tab = find(`#tab-${lab}`);
  tab.dataset.state = shown;
  // The figures are part of the tab's name, and a screen reader would speak each change.
  if (playing && tab.matches(":focus-visible")) return;
  setText(find(".tab-epoch", tab), epoch.toLocaleString("en"));
  setText(find(".tab-loss", tab), lossText);
  if (tab.getAttribute("aria-selected") === "true") copyFigures(tab);
  const step = 46 / Math.max(spark.length - 1, 10);
  const points = spark.map((height, index) => `${1 + index * step},${22 - 20 * height}`);
  find("polyline", tab).setAttribute("points", points.join(" "));
}
