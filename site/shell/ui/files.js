// Files in and out: picking, dropping, downloading, and the progress of one being read.

import { course } from "../course.js";
import { button, make, onChange } from "../dom.js";
import { color } from "../paint/palette.js";
import { paintPanel } from "../paint/panel.js";

const PICTURE = { width: 1320, height: 460, margin: 12, density: 2 };

/**
 * One byte past the limit is enough for Python to refuse it, so a huge file is never read whole.
 * @param {File} file
 * @returns {Message}
 */
export function fileMessage(file) {
  const limit = /\.json$/i.test(file.name) ? course.limits.run : course.limits.table;
  return { do: "file", name: file.name, content: file.slice(0, limit + 1) };
}

/**
 * @param {string} accept
 * @param {(file: File) => void} picked
 */
export function filePicker(accept, picked) {
  const input = make("input", { type: "file", accept, hidden: true });
  input.addEventListener("change", () => {
    if (input.files?.[0]) picked(input.files[0]);
    input.value = "";
  });
  return input;
}

/**
 * A file dropped anywhere is taken. Left alone, the browser would open it in place of the page.
 * @param {(file: File) => void} dropped
 */
export function acceptDrops(dropped) {
  for (const name of /** @type {const} */ (["dragover", "drop"])) {
    addEventListener(name, (event) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      if (name === "drop" && event.dataTransfer.files[0]) dropped(event.dataTransfer.files[0]);
    });
  }
}

/**
 * @param {string} name
 * @param {Blob} content
 */
export function download(name, content) {
  const link = make("a", { href: URL.createObjectURL(content), download: name });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/**
 * @param {string} name
 * @param {Panel[]} panels
 */
export function downloadPicture(name, panels) {
  const { width, height, margin, density } = PICTURE;
  const canvas = make("canvas", { width: (width + 2 * margin) * density, height: (height + 2 * margin) * density });
  const pen = canvas.getContext("2d");
  if (!pen) return;
  pen.fillStyle = color("paper");
  pen.fillRect(0, 0, canvas.width, canvas.height);
  pen.setTransform(density, 0, 0, density, margin * density, margin * density);
  const weights = panels.reduce((sum, { weight }) => sum + weight, 0);
  for (const panel of panels) {
    const share = (width * panel.weight) / weights;
    paintPanel(pen, { ...panel, marks: panel.marks.filter(({ type }) => type !== "Handles") }, share, height);
    pen.translate(share, 0);
  }
  canvas.toBlob((png) => png && download(name, png));
}

/**
 * @param {HTMLElement} bar
 * @param {Send} send
 * @returns {(upload: Upload | null) => void}
 */
export function uploadBar(bar, send) {
  const progress = make("progress", { "aria-label": "Reading the table" });
  const rebuild = onChange((/** @type {Upload | null} */ upload) => {
    bar.hidden = !upload;
    if (!upload) return bar.replaceChildren();
    const answers = upload.options?.map(([choice, label]) => button(label, () => send({ do: "work", choice })));
    const cancel = button("Cancel", () => send({ do: "cancel" }), { class: "quiet" });
    bar.replaceChildren(make("p", {}, upload.text), ...(answers ?? [progress]), cancel);
    answers?.[0].focus();
  });
  return (upload) => {
    rebuild(upload && { ...upload, share: undefined });
    progress.value = upload?.share ?? 0;
  };
}
