// A row of blocks: pictures, tables, worked steps, notes and forms.

import { arrange, findAll, make, onChange, setText } from "../dom.js";
import { Controls } from "./controls.js";
import { Picture } from "./picture.js";

/** @typedef {{element: HTMLElement, update: (block: any) => void, discard?: () => void}} View */

/** @type {(title: string) => HTMLElement[]} */
const heading = (title) => (title ? [make("h3", {}, title)] : []);

/**
 * A view that is made afresh whenever its block changes.
 * @template Data
 * @param {string} kind
 * @param {(block: Data) => HTMLElement[]} content
 * @returns {() => View}
 */
const redrawn = (kind, content) => () => {
  const element = make("div", { class: kind });
  return { element, update: onChange((/** @type {Data} */ block) => element.replaceChildren(...content(block))) };
};

/** @type {Record<string, (send: Send) => View>} */
const views = {
  Panel: (send) => new Picture(send),

  Table() {
    // The scrolling box outlives its table, so that it keeps its place and its focus.
    const [title, box] = [make("h3"), make("div", { class: "scrolls", tabindex: 0, role: "group" })];
    const update = onChange((/** @type {Blocks["Table"]} */ table) => {
      const header = make("tr", {}, ...table.header.map((text) => make("th", { scope: "col" }, text)));
      const rows = table.rows.map((row, index) =>
        make("tr", { "aria-current": index === table.highlight && "true" }, ...row.map((text) => make("td", {}, text))),
      );
      setText(title, table.title);
      box.setAttribute("aria-label", table.title);
      box.replaceChildren(make("table", {}, make("thead", {}, header), make("tbody", {}, ...rows)));
    });
    return { element: make("div", { class: "table" }, title, box), update };
  },

  Steps: redrawn("steps", (/** @type {Blocks["Steps"]} */ { title, steps, active }) => {
    const items = steps.map(([name, text], index) =>
      make("li", { "aria-current": index === active && "step" }, make("b", {}, name), make("span", {}, text)),
    );
    return [...heading(title), make("ol", {}, ...items)];
  }),

  Note: redrawn("note", (/** @type {Blocks["Note"]} */ { title, text, verbatim }) => [
    ...heading(title),
    make(verbatim ? "pre" : "p", {}, text),
  ]),

  Form(send) {
    const [title, text, list] = [make("h3"), make("p"), make("div", { class: "controls" })];
    const controls = new Controls(list, ({ key }, value, sliding) =>
      send({ do: "enter", key, value }, sliding ? `enter ${key}` : undefined),
    );
    const showControls = onChange((/** @type {Control[]} */ now) => controls.update(now));
    return {
      element: make("div", { class: "form" }, title, list, text),
      update(/** @type {Blocks["Form"]} */ form) {
        setText(title, form.title);
        setText(text, form.text);
        showControls(form.controls);
      },
    };
  },
};

export class BlockRow {
  /** @type {Map<string, View>} */
  #views = new Map();

  /**
   * @param {HTMLElement} element
   * @param {Send} send
   */
  constructor(element, send) {
    this.element = element;
    this.send = send;
  }

  /** @param {Block[]} blocks */
  update(blocks) {
    const previous = this.#views;
    const stills = findAll("figure", this.element).filter((figure) => !figure.querySelector("canvas"));
    this.#views = new Map();
    for (const block of blocks) {
      let key = block.type === "Panel" ? `Panel ${block.id}` : block.type;
      while (this.#views.has(key)) key += "+";
      const still = stills.find((figure) => key === `Panel ${figure.dataset.panel}`);
      this.#views.set(key, previous.get(key) ?? (still ? new Picture(this.send, still) : views[block.type](this.send)));
    }
    for (const [key, view] of previous) if (!this.#views.has(key)) view.discard?.();
    const current = [...this.#views.values()];
    arrange(
      this.element,
      current.map(({ element }) => element),
    );
    current.forEach((view, index) => {
      view.update(blocks[index]);
    });
  }
}
