// The chapters, their tabs, and each tab's live loss.

import { course } from "../course.js";
import { find, findAll, setText } from "../dom.js";

/** @param {(lab: string) => void} choose */
export function listenToTabs(choose) {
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
  const { chapter } = course.labs[lab];
  for (const section of findAll("[data-lab]")) section.classList.toggle("open", section.dataset.lab === lab);
  for (const list of findAll("[role=tablist]")) list.hidden = list.dataset.chapter !== chapter;
  for (const link of findAll(".chapters button"))
    link.setAttribute("aria-current", String(link.dataset.chapter === chapter));
  for (const tab of findAll("[role=tab]")) {
    tab.setAttribute("aria-selected", String(tab.dataset.opens === lab));
    tab.tabIndex = tab.dataset.opens === lab ? 0 : -1;
  }
  document.title = `${find(`#tab-${lab} .name`).textContent} · How Machines Learn`;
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
  setText(find(".tab-epoch", tab), epoch.toLocaleString("en"));
  setText(find(".tab-loss", tab), lossText);
  const step = 46 / Math.max(spark.length - 1, 10);
  const points = spark.map((height, index) => `${1 + index * step},${22 - 20 * height}`);
  find("polyline", tab).setAttribute("points", [points[0], ...points].join(" "));
}
