// A glossary term in a lesson opens its meaning right where it stands.

import { find, findAll, make } from "../dom.js";

export function explainTerms() {
  for (const term of findAll(".term")) {
    term.addEventListener("click", () => {
      const opening = term.getAttribute("aria-expanded") === "false";
      term.setAttribute("aria-expanded", String(opening));
      if (opening) term.after(make("span", { class: "meaning", role: "note" }, ` (${meaningOf(term)})`));
      else term.nextElementSibling?.remove();
    });
  }
}

/** @param {HTMLElement} term */
const meaningOf = (term) => find(`[data-means="${term.dataset.term}"]`).textContent;
