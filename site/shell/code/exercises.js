// "Write it yourself": a function emptied for the learner to fill in, with hints.

import { button, find, make, setText } from "../dom.js";

export class Exercises {
  /** @type {string | null} */
  current = null;
  /** @type {Exercise[]} */
  #offered = [];

  /** @param {import("./view.js").CodeView} view */
  constructor(view) {
    this.view = view;
    /** @type {HTMLSelectElement} */
    this.menu = view.part("exercises");
    this.card = view.part("exercise");
    this.menu.addEventListener("change", () => this.#choose(this.#offered.find(({ id }) => id === this.menu.value)));
  }

  /** @param {Exercise[]} exercises */
  offer(exercises) {
    this.#offered = exercises;
    this.menu.append(...exercises.map(({ id, title }) => make("option", { value: id }, title)));
    this.menu.hidden = !exercises.length;
  }

  leave() {
    this.current = null;
    this.menu.value = "";
    this.card.replaceChildren();
  }

  /** @type {(exercise: string, sources: Record<string, string>, passed: boolean) => void} */
  answered(exercise, sources, passed) {
    const source = sources[this.#offered.find(({ id }) => id === exercise)?.model ?? ""];
    const detail = { lab: this.view.lab, exercise, source, passed: passed === true };
    if (source) this.view.app.dispatchEvent(new CustomEvent("answered", { detail }));
  }

  /** A mark is about the code as it was when Run was pressed. */
  clearMark() {
    this.card.querySelector(".mark")?.replaceChildren();
  }

  /** @param {{passed: boolean, text: string}} mark */
  showMark({ passed, text }) {
    if (!this.current) return;
    const result = find(".mark", this.card);
    result.dataset.passed = String(passed);
    setText(result, `${passed ? "Passed." : "Not yet."} ${text}`);
  }

  /** @param {Exercise | undefined} exercise */
  #choose(exercise) {
    if (!exercise) return this.leave();
    const { id, task, hints } = exercise;
    this.current = id;
    const given = make("ol");
    const hint = button("Hint", () => {
      given.append(make("li", {}, hints[given.children.length]));
      hint.disabled = given.children.length === hints.length;
    });
    const start = button("Empty the function", () => this.#empty(exercise));
    this.card.replaceChildren(
      make("p", {}, task),
      make("div", {}, start, hint),
      given,
      make("p", { class: "mark", role: "status" }),
    );
    // Work already done on this file is not wiped unless the learner asks.
    if (exercise.model in this.view.drafts.sources) this.view.showFile(exercise.model);
    else this.#empty(exercise);
  }

  /** @param {Exercise} exercise */
  async #empty({ id, model }) {
    const { view } = this;
    const { code } = await view.app.python.home.ask({
      do: "blank",
      lab: view.lab,
      exercise: id,
      source: view.sourceOf(model),
    });
    if (!code?.blank) return;
    const [source, line] = code.blank;
    view.drafts.write(model, source);
    view.showFile(model);
    view.editor?.mark("current", [line]);
    view.editor?.focusAt(line);
  }
}
