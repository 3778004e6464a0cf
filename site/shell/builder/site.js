// The built site's own files, just as the build wrote them: from the host, or from inside the single file.

import { activity } from "../course.js";
import { find } from "../dom.js";

/** @type {Map<string, string>} Taken at once, because a still picture leaves the page when its lab is painted. */
const inlined = new Map();
for (const element of document.querySelectorAll("[data-file]")) {
  inlined.set(
    element.getAttribute("data-file") ?? "",
    element.getAttribute("src") ?? element.getAttribute("href") ?? "",
  );
}

/**
 * @param {string} name
 * @returns {Promise<Blob>}
 */
export async function siteFile(name) {
  try {
    return await (activity.singleFile ? fromInside(name) : fetched(name));
  } catch (cause) {
    const trouble = activity.singleFile ? "is damaged in this copy" : "could not be fetched. Check your connection";
    throw new Error(`The file ${name} ${trouble}.`, { cause });
  }
}

/** @param {string} address */
async function fetched(address) {
  const response = await fetch(address);
  if (!response.ok) throw new Error(String(response.status));
  return response.blob();
}

/** @param {string} name */
async function fromInside(name) {
  const shell = find("#shell");
  if (name === shell.dataset.file) return new Blob([shell.textContent ?? ""]);
  const address = inlined.get(name);
  if (address) return fetched(address);
  const packed = await fetched(`data:;base64,${document.getElementById(name)?.textContent}`);
  return name.endsWith(".bin")
    ? packed
    : new Response(packed.stream().pipeThrough(new DecompressionStream("gzip"))).blob();
}
