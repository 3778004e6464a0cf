// One panel's canvas: keeps it sharp, sized and in the right theme.

import { make } from "../dom.js";
import { theme } from "../paint/palette.js";
import { paintPanel } from "../paint/panel.js";
import { Gestures } from "./gestures.js";
import { describe } from "./speech.js";

/** @type {(one: any, other: any) => boolean} for JSON and typed arrays */
function isSame(one, other) {
  if (!(one instanceof Object && other instanceof Object)) return Object.is(one, other);
  if (one.length === undefined) return Object.keys({ ...one, ...other }).every((key) => isSame(one[key], other[key]));
  if (one.length !== other.length || one.columns !== other.columns) return false;
  return one.every((/** @type {unknown} */ item, /** @type {number} */ index) => isSame(item, other[index]));
}

export class Picture {
  /** @type {Panel | undefined} */
  panel;
  /** @type {import("../paint/panel.js").Plot | undefined} */
  plot;
  canvas = make("canvas", { role: "img" });
  #size = { width: 0, height: 0 };
  #watcher = new ResizeObserver(([{ contentRect }]) => {
    this.#size = contentRect;
    this.paint();
  });

  /**
   * @param {Send} send
   * @param {HTMLElement} [figure] one that the build made, whose still picture shows until the first paint
   */
  constructor(send, figure = make("figure", { class: "panel" })) {
    this.element = figure;
    this.gestures = new Gestures(this, send);
    figure.append(this.canvas, this.gestures.tip);
    this.#watcher.observe(figure);
    // A phone may take a canvas's pixels back while the page is out of sight.
    this.canvas.addEventListener("contextrestored", this.paint);
    theme.addEventListener("change", this.paint);
  }

  /** @param {Panel} panel */
  update(panel) {
    if (!this.panel) this.#size = { width: this.element.clientWidth, height: this.element.clientHeight };
    const unchanged = isSame(panel, this.panel);
    this.panel = panel;
    this.element.dataset.panel = panel.id;
    this.element.style.setProperty("--weight", String(panel.weight));
    this.element.style.setProperty("--aspect", String(panel.aspect));
    describe(this.canvas, "aria-label", panel.description);
    this.gestures.update(panel);
    // Setting a canvas's font restyles the page, so painting waits for the other changes of this frame.
    if (!unchanged) queueMicrotask(this.paint);
  }

  paint = () => {
    const { canvas, panel } = this;
    const { width, height } = this.#size;
    const pen = canvas.getContext("2d");
    if (!pen || !panel || !width || !height) return;
    const [across, down] = [Math.round(width * devicePixelRatio), Math.round(height * devicePixelRatio)];
    if (canvas.width !== across || canvas.height !== down) [canvas.width, canvas.height] = [across, down];
    pen.setTransform(across / width, 0, 0, down / height, 0, 0);
    pen.clearRect(0, 0, width, height);
    this.plot = paintPanel(pen, panel, width, height);
    this.gestures.paint(pen, this.plot);
    this.element.querySelector("img")?.remove();
  };

  discard() {
    this.#watcher.disconnect();
    theme.removeEventListener("change", this.paint);
  }
}
