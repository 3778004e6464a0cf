// A list of controls, kept in step with its declarations without disturbing the one in use.

import { arrange, make } from "../dom.js";
import { widgets } from "./widgets.js";

export class Controls {
  /** @type {Map<string, import("./widgets.js").Widget>} */
  #made = new Map();

  /**
   * @param {HTMLElement} element
   * @param {(control: Control, value: unknown, sliding: boolean) => void} change
   */
  constructor(element, change) {
    this.element = element;
    this.change = change;
  }

  /** @param {Control[]} controls */
  update(controls) {
    const previous = this.#made;
    this.#made = new Map();
    /** @type {(key: string, create: () => import("./widgets.js").Widget) => import("./widgets.js").Widget} */
    const keep = (key, create) => {
      const widget = previous.get(key) ?? create();
      this.#made.set(key, widget);
      return widget;
    };
    const elements = [];
    for (const group of new Set(["", ...controls.map(({ group }) => group)])) {
      if (group) elements.push(keep(group, () => ({ element: make("h3", {}, group), show() {} })).element);
      for (const { value, ...control } of controls.filter((control) => control.group === group)) {
        const widget = keep(JSON.stringify(control), () => this.#create(control));
        widget.show(value);
        elements.push(widget.element);
      }
    }
    arrange(this.element, elements);
  }

  /** @param {Control} control */
  #create(control) {
    const widget = widgets[control.kind](control, (value, sliding = false) => this.change(control, value, sliding));
    widget.element.title = control.help;
    widget.element.dataset.control = control.key;
    for (const input of widget.element.querySelectorAll("input, select, textarea")) {
      input.setAttribute("aria-description", control.help);
    }
    if (control.locked) lock(widget.element);
    return widget;
  }
}

/** @param {HTMLElement} element a control that a teacher's activity has locked */
function lock(element) {
  element.dataset.locked = "";
  for (const part of [element, ...element.querySelectorAll("*")]) if ("disabled" in part) part.disabled = true;
  (element.querySelector(":scope > :is(label, span)") ?? element).append(
    make("b", { class: "lock", "aria-hidden": "true" }),
  );
}
