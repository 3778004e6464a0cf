// One lab's controls in the builder, each with the choice of what learners may do with it.

import { arrange, make } from "../dom.js";
import { Controls } from "../ui/controls.js";

const ACCESS = { free: "Free", locked: "Locked", hidden: "Hidden" };

export class AccessList {
  /** @type {Map<string, ReturnType<typeof row>>} */
  #rows = new Map();

  /**
   * @param {HTMLElement[]} lists for the main controls, the folded ones, and those with no control just now
   * @param {ConstructorParameters<typeof Controls>[1]} change
   * @param {(key: string, access: string) => void} restrict
   */
  constructor(lists, change, restrict) {
    this.lists = lists;
    this.change = change;
    this.restrict = restrict;
  }

  /** @type {(controls: Control[], rules: Required<LabRules>) => void} */
  update(controls, { locked, hidden }) {
    /** @type {HTMLElement[][]} */
    const placed = this.lists.map(() => []);
    for (const control of controls) {
      const { key, kind, place, label } = control;
      const name = `${key} ${label}`;
      const made = this.#rows.get(name) ?? row(control, this.change, this.restrict);
      this.#rows.set(name, made);
      made.show(control, hidden.includes(key) ? "hidden" : locked.includes(key) ? "locked" : "free");
      placed[kind ? Number(place !== "main") : 2].push(made.element);
    }
    this.lists.forEach((list, index) => {
      arrange(list, placed[index]);
    });
  }
}

/**
 * @param {Control} control
 * @param {AccessList["change"]} change
 * @param {AccessList["restrict"]} restrict
 */
function row({ key, label, help }, change, restrict) {
  const controls = new Controls(make("div", { class: "controls" }), change);
  const name = make("span", { title: help }, label);
  const options = Object.entries(ACCESS).map(([value, text]) => make("option", { value }, text));
  const select = make("select", { "aria-label": `${label}: for learners` }, ...options);
  const element = make("div", { class: "access", "data-help": help });
  select.addEventListener("change", () => restrict(key, select.value));
  return {
    element,
    /** @type {(control: Control, access: string) => void} */
    show(control, access) {
      if (control.kind) controls.update([{ ...control, group: "" }]);
      arrange(element, [control.kind ? controls.element : name, select]);
      select.value = element.dataset.access = access;
    },
  };
}
