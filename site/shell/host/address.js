// The link in the address bar. Python writes it; the shell reads only `lab`, `page`, `embed` and `activity`.

import { carried, linkEnding, takesLinks } from "../activity/current.js";
import { carriedBy, withoutActivity } from "../activity/link.js";
import { framed } from "./frame.js";

const SETTLE = 250;

let current = withoutActivity(location.hash);
let written = location.hash;
let gesture = "";
let timer = 0;

/** @param {string} link */
export const keysOf = (link) => new URLSearchParams(link.slice(1));

export const currentLink = () => current;

/**
 * @param {string} link
 * @param {{step: boolean, key?: string}} how a `step` is one that Back undoes; one gesture's links share a `key`
 */
export function writeLink(link, { step, key = "" }) {
  if (link === current) return;
  const continuing = key !== "" && key === gesture;
  if (!continuing && timer) write("replaceState");
  current = link;
  gesture = key;
  // A frame shares its host's Back button, and must not fill it.
  if (!continuing) write(step && !framed ? "pushState" : "replaceState");
  // Browsers limit how often the address may change, so a drag writes it only now and then.
  else timer ||= window.setTimeout(() => write("replaceState"), SETTLE);
}

/** @param {(link: string) => void} follow */
export function onLinkChange(follow) {
  addEventListener("hashchange", () => {
    clearTimeout(timer);
    // The page is cut down to an activity as it loads.
    if (takesLinks && carriedBy(location.hash) !== carried) {
      scrollTo(0, 0);
      return location.reload();
    }
    [timer, gesture, current, written] = [0, "", withoutActivity(location.hash), location.hash];
    follow(current);
  });
  addEventListener("pointerdown", () => (gesture = ""), true);
}

/** @param {"pushState" | "replaceState"} method */
function write(method) {
  clearTimeout(timer);
  timer = 0;
  // The address has been changed from outside, and the news of that is on its way.
  if (location.hash !== written) return;
  try {
    history[method](null, "", location.href.split("#")[0] + current + linkEnding);
    written = location.hash;
  } catch {
    // Some sandboxes refuse. The lab works all the same.
  }
}
