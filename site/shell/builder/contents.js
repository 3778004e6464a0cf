// The buttons at the head of the teachers' page. They are not links, because the address after # chooses the page.

import { find, findAll } from "../dom.js";

export function offerContents() {
  for (const button of findAll("[data-jumps-to]")) {
    button.addEventListener("click", () => {
      const heading = find(`#${button.dataset.jumpsTo}`);
      heading.scrollIntoView();
      heading.focus({ preventScroll: true });
    });
  }
}
