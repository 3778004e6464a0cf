// Dragging, tapping and the keyboard on a picture. All three become the same messages, in the panel's own units.

import { button, make, onChange, setText } from "../dom.js";
import { at, circle, count } from "../paint/marks.js";
import { color } from "../paint/palette.js";
import { isPlaying, placeInWords } from "./speech.js";

/**
 * @typedef {object} Target A handle, or the keyboard's cursor, which has no mark.
 * @property {string} id
 * @property {number} x
 * @property {number} y
 * @property {number} item
 * @property {Marks["Handles"]} [mark]
 * @typedef {{x: number, y: number}} Point
 */

const REACH = { mouse: 13, finger: 22 };
const SLOP = 4;
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };

export class Gestures {
  tip = make("figcaption", { class: "tip", "aria-live": "polite" });
  #place = make("span", { class: "place" });
  /** @type {Target[]} */
  #targets = [];
  #selected = "";
  #byKeyboard = false;
  /** @type {Point | undefined} */
  #cursor;
  /** @type {(Point & {time: number}) | undefined} where the last arrow key sent the selected handle */
  #aim;
  /** @type {{from: Point, target?: Target, moved: boolean} | undefined} */
  #press;

  /**
   * @param {import("./picture.js").Picture} picture
   * @param {Send} send
   */
  constructor(picture, send) {
    this.picture = picture;
    this.send = send;
    const { canvas } = picture;
    canvas.addEventListener("pointerdown", (event) => this.#down(event));
    canvas.addEventListener("pointermove", (event) => this.#move(event));
    canvas.addEventListener("pointerup", (event) => this.#up(event));
    canvas.addEventListener("pointercancel", () => (this.#press = undefined));
    canvas.addEventListener("pointerleave", ({ pointerType }) => {
      if (pointerType === "mouse" && picture.panel?.touch === "hover") this.#tell("leave", { x: 0, y: 0 });
    });
    // A finger scrolls the page, unless it came down on something to move or draw on.
    canvas.addEventListener("touchstart", (event) => this.#holding && event.preventDefault(), { passive: false });
    canvas.addEventListener("keydown", (event) => this.#key(event));
    canvas.addEventListener("focus", () => {
      if (!this.#press && canvas.matches(":focus-visible")) this.#select(this.#target ?? this.#targets[0], true);
    });
    canvas.addEventListener("blur", () => this.#byKeyboard && this.#select(undefined));
  }

  get #target() {
    return this.#targets.find(({ id }) => id === this.#selected);
  }

  get #holding() {
    return Boolean(this.#press && (this.#press.target || this.picture.panel?.touch === "draw"));
  }

  /** @param {Panel} panel */
  update(panel) {
    const handles = panel.marks.flatMap((mark) =>
      mark.type === "Handles"
        ? Array.from({ length: count(mark.x, mark.y) }, (_, item) => {
            return { id: `${mark.kind} ${item}`, x: at(mark.x, item), y: at(mark.y, item), item, mark };
          })
        : [],
    );
    const middle = { x: (panel.x.low + panel.x.high) / 2, y: (panel.y.low + panel.y.high) / 2 };
    const cursor = panel.touch ? [{ id: "cursor", item: 0, ...(this.#cursor ?? middle) }] : [];
    this.#targets = [
      ...handles.filter(({ mark }) => mark.ring),
      ...cursor,
      ...handles.filter(({ mark }) => !mark.ring),
    ];

    // The loss curve has a slider for the keyboard.
    const operable = this.#targets.length > 0 && panel.id !== "curve";
    const { canvas } = this.picture;
    canvas.setAttribute("role", operable ? "application" : "img");
    if (operable) canvas.tabIndex = 0;
    else canvas.removeAttribute("tabindex");
    if (!isPlaying()) this.#explain();
  }

  /** @type {(pen: CanvasRenderingContext2D, plot: import("../paint/panel.js").Plot) => void} */
  paint(pen, plot) {
    const target = this.#target;
    if (!target) return;
    const [x, y] = [plot.x(target.x), plot.y(target.y)];
    circle(pen, x, y, target.mark ? 14 : 7);
    for (const [across, down] of target.mark ? [] : Object.values(ARROWS)) {
      pen.moveTo(x + 7 * across, y + 7 * down);
      pen.lineTo(x + 14 * across, y + 14 * down);
    }
    pen.strokeStyle = color("ink");
    pen.lineWidth = 2;
    pen.stroke();
  }

  /** @param {PointerEvent} event */
  #down(event) {
    if (event.button) return;
    this.#press = { from: pointOf(event), target: this.#nearest(event), moved: false };
    if (this.#holding) this.picture.canvas.setPointerCapture(event.pointerId);
    if (this.#holding && !this.#press.target) this.#tellAt("draw", pointOf(event));
  }

  /** @param {PointerEvent} event */
  #move(event) {
    const [press, point, { canvas, panel, plot }] = [this.#press, pointOf(event), this.picture];
    if (!press) {
      const inside = panel?.touch && plot?.contains(point.x, point.y);
      canvas.style.cursor = this.#nearest(event) ? "grab" : inside ? "crosshair" : "";
      if (panel?.touch === "hover") this.#tellAt("hover", point);
      return;
    }
    if (!press.moved && Math.hypot(point.x - press.from.x, point.y - press.from.y) < SLOP) return;
    if (press.target) this.#tellAt("drag", point, press.target, !press.moved);
    else if (panel?.touch === "draw") this.#tellAt("draw", point, undefined, false);
    press.moved = true;
  }

  /** @param {PointerEvent} event */
  #up(event) {
    const [press, point, { panel, plot }] = [this.#press, pointOf(event), this.picture];
    this.#press = undefined;
    if (!press) return;
    const waiting = this.#byKeyboard ? undefined : this.#target;
    const inside = !press.moved && plot?.contains(point.x, point.y);
    if (!press.moved && press.target && !waiting) return this.#select(press.target);
    if (inside && waiting) {
      if (press.target?.id !== waiting.id) this.#tellAt("drag", point, waiting);
    } else if (inside && panel?.touch && panel.touch !== "draw") this.#tellAt("tap", point);
    this.#select(undefined);
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    const [target, { panel }] = [this.#target ?? this.#targets[0], this.picture];
    if (!target || !panel || event.altKey || event.ctrlKey || event.metaKey) return;
    const arrow = ARROWS[/** @type {keyof typeof ARROWS} */ (event.key)];
    const turn = { " ": event.shiftKey ? -1 : 1, PageDown: 1, PageUp: -1 }[event.key];
    const total = this.#targets.length;
    if (turn) this.#select(this.#targets[(this.#targets.indexOf(target) + turn + total) % total], true);
    else if (arrow) this.#nudge(target, arrow, event.shiftKey, panel);
    else if (event.key === "Enter" && !target.mark) this.#tell(panel.touch === "draw" ? "draw" : "tap", target);
    else if (["Delete", "Backspace"].includes(event.key) && target.mark?.removable) this.#remove(target);
    else return;
    event.preventDefault();
  }

  /** @type {(target: Target, arrow: number[], shift: boolean, panel: Panel) => void} */
  #nudge(target, [across, up], shift, panel) {
    const { plot } = this.picture;
    if (!plot) return;
    // Quick presses outrun the picture, so they add up from the last one.
    const from = this.#aim && performance.now() - this.#aim.time < 400 ? this.#aim : target;
    const drawing = shift && !target.mark && panel.touch === "draw";
    const stride = shift && !drawing ? 5 : 1;
    const step = target.mark ? target.mark.step : panel.step;
    const to = step
      ? plot.valueAt(plot.x(from.x + stride * across * step[0]), plot.y(from.y + stride * up * step[1]))
      : plot.valueAt(
          plot.x(from.x) + (stride * across * plot.width) / 40,
          plot.y(from.y) - (stride * up * plot.height) / 40,
        );
    if (target.mark) this.#tell("drag", to, target);
    else this.#cursor = Object.assign(target, to);
    if (drawing) this.#tell("draw", to, undefined, false);
    if (!target.mark && panel.touch === "hover") this.#tell("hover", to);
    this.#select(target, true);
    this.#aim = { ...to, time: performance.now() };
  }

  /** @param {Target} target */
  #remove(target) {
    this.send({
      do: "touch",
      panel: this.picture.panel?.id,
      gesture: "remove",
      x: 0,
      y: 0,
      handle: target.mark?.kind,
      item: target.item,
    });
    this.#select(this.#byKeyboard ? this.#targets[0] : undefined, this.#byKeyboard);
  }

  /** @param {PointerEvent} event */
  #nearest(event) {
    const { plot } = this.picture;
    let [best, reach] = [
      /** @type {Target | undefined} */ (undefined),
      REACH[event.pointerType === "touch" ? "finger" : "mouse"],
    ];
    for (const target of this.#targets) {
      if (!plot || !target.mark) continue;
      const distance = Math.hypot(plot.x(target.x) - event.offsetX, plot.y(target.y) - event.offsetY);
      if (distance < reach) [best, reach] = [target, distance];
    }
    return best;
  }

  /** @type {(target: Target | undefined, byKeyboard?: boolean) => void} */
  #select(target, byKeyboard = false) {
    this.#selected = target?.id ?? "";
    this.#byKeyboard = byKeyboard;
    this.#aim = undefined;
    this.#explain();
    this.picture.paint();
  }

  #explain() {
    const target = this.#target;
    const mark = target?.mark;
    const name = mark && (count(mark.x, mark.y) > 1 ? `${mark.name} ${target.item + 1}` : mark.name);
    const keys = [
      `Arrows move ${name ?? "the cursor"}.`,
      !mark &&
        (this.picture.panel?.touch === "draw" ? "Enter starts a stroke; Shift and arrows draw." : "Enter taps there."),
      mark?.removable && "Delete removes it.",
      this.#targets.length > 1 && "Space picks the next thing.",
    ];
    const text = this.#byKeyboard ? keys.filter(Boolean).join(" ") : `Tap where ${name} should go.`;
    const { panel } = this.picture;
    setText(this.#place, target && panel && this.#byKeyboard ? placeInWords(panel, target) : "");
    this.#showTip({ text: target ? text : "", removable: Boolean(mark?.removable) && !this.#byKeyboard });
  }

  #showTip = onChange((/** @type {{text: string, removable: boolean}} */ { text, removable }) => {
    const remove = button("Remove it", () => this.#target && this.#remove(this.#target));
    this.tip.replaceChildren(...(text ? [text, this.#place] : []), ...(removable ? [remove] : []));
  });

  /** @type {(gesture: string, point: Point, target?: Target, first?: boolean) => void} */
  #tellAt(gesture, point, target, first) {
    const value = this.picture.plot?.valueAt(point.x, point.y);
    if (value) this.#tell(gesture, value, target, first);
  }

  /** @type {(gesture: string, value: Point, target?: Target, first?: boolean) => void} */
  #tell(gesture, { x, y }, target, first = true) {
    const panel = this.picture.panel?.id;
    const message = {
      do: "touch",
      panel,
      gesture,
      x,
      y,
      handle: target?.mark?.kind ?? "",
      item: target?.item ?? 0,
      first,
    };
    this.send(message, gesture === "tap" ? undefined : `${panel} ${gesture} ${target?.id}`);
  }
}

/** @type {(event: PointerEvent) => Point} */
const pointOf = (event) => ({ x: event.offsetX, y: event.offsetY });
