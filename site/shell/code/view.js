// A lab's Code view: its files, the editor, and what Python says about the code.

import { find, make, onChange, setText } from "../dom.js";
import { reveal } from "../host/frame.js";
import { loadAsset } from "../python/assets.js";
import { Drafts } from "./drafts.js";
import { Exercises } from "./exercises.js";
import { Runner } from "./runner.js";

const MOST_PRINTED = 20_000;

/** @type {Promise<MakeEditor> | undefined} */
let editorLibrary;

function loadEditor() {
  editorLibrary ??= loadAsset("editor", { fresh: false, arrived() {} }).then((script) => {
    new Function(new TextDecoder().decode(script))();
    return /** @type {any} */ (globalThis).makeEditor;
  });
  editorLibrary.catch(() => (editorLibrary = undefined));
  return editorLibrary;
}

export class CodeView {
  /** @type {Record<string, string>} each file as the course has it */
  originals = {};
  /** @type {Editor | undefined} */
  editor;
  #opening = false;

  /**
   * @param {string} lab
   * @param {HTMLElement} section
   * @param {import("../app.js").App} app
   */
  constructor(lab, section, app) {
    this.lab = lab;
    this.section = section;
    this.app = app;
    this.element = find(".code", section);
    this.element.append(/** @type {HTMLTemplateElement} */ (find("#code-view")).content.cloneNode(true));
    /** @type {HTMLSelectElement} */
    this.files = this.part("files");
    this.drafts = new Drafts(lab);
    this.runner = new Runner(this);
    this.exercises = new Exercises(this);
    this.files.addEventListener("change", () => this.showFile(this.files.value));
    this.part("run").addEventListener("click", () => this.runner.run());
    this.part("restore").addEventListener("click", () => this.#restore());
    this.part("stop").addEventListener("click", () => this.runner.stop("You stopped the code."));
    this.part("next-line").addEventListener("click", () => app.send({ do: "line", lab }));
  }

  get isOpen() {
    return !this.element.hidden;
  }

  /** @type {<Found extends HTMLElement = HTMLElement>(name: string) => Found} */
  part(name) {
    return find(`.${name}`, this.element);
  }

  /** @param {boolean} open */
  async setOpen(open) {
    this.element.hidden = !open;
    this.section.classList.toggle("coding", open);
    find(".show-code", this.section).setAttribute("aria-expanded", String(open));
    this.app.send({ do: "coding", lab: this.lab, open });
    if (!open) return;
    reveal(this.element);
    if (this.editor || this.#opening) return;
    this.#opening = true;
    this.say("Loading the code");
    try {
      const [makeEditor, { code }] = await Promise.all([
        loadEditor(),
        this.app.python.home.ask({ do: "sources", lab: this.lab }),
      ]);
      this.originals = code?.sources ?? {};
      this.editor = makeEditor(this.part("editor"), {
        changed: (...edit) => this.#edited(...edit),
        run: () => this.runner.run(),
      });
      this.files.replaceChildren(
        ...Object.keys(this.originals).map((name) => make("option", { value: name }, `${name}.py`)),
      );
      this.exercises.offer(code?.exercises ?? []);
      this.showEdited();
    } catch (error) {
      this.say(
        `The editor did not load. ${/** @type {Error} */ (error).message} Close Code and open it again to retry.`,
      );
    }
    this.#opening = false;
  }

  /** @param {string} name */
  sourceOf(name) {
    return this.drafts.sources[name] ?? this.originals[name];
  }

  /** @param {string} name */
  showFile(name) {
    if (!Object.hasOwn(this.originals, name)) return;
    this.files.value = name;
    this.editor?.show(name, this.sourceOf(name));
  }

  showEdited() {
    const names = Object.keys(this.originals);
    this.showFile(names.find((name) => name in this.drafts.sources) ?? names[0]);
    this.showStanding();
  }

  /** Say whose code is running, and whether what is shown is that. */
  showStanding() {
    const { drafts, runner } = this;
    const edited = Object.keys(drafts.sources).length > 0;
    const waiting = JSON.stringify(drafts.sources) !== JSON.stringify(runner.running ?? {});
    for (const option of this.files.options)
      setText(option, `${option.value}.py${option.value in drafts.sources ? " (edited)" : ""}`);
    this.section.toggleAttribute("data-edited", Boolean(runner.running));
    const unkept = edited && !drafts.kept ? " Edits cannot be kept here once the page closes." : "";
    if (waiting && drafts.foreign)
      this.say("This code came from a file, and is not running. Read it before you press Run.");
    else if (waiting) this.say(`Your edits are not running yet. Press Run.${unkept}`);
    else if (runner.running)
      this.say(`The lab is training on this code, with the original's curve beside it.${unkept}`);
    else this.say("This is the Python that is training. Change it and press Run.");
  }

  /** @param {string} text */
  say(text) {
    setText(this.part("standing"), text);
  }

  /** @param {string} doing */
  showWaiting(doing) {
    this.part("waiting").hidden = !doing;
    setText(find("span", this.part("waiting")), doing);
  }

  /** @param {CodeNews} news */
  take({ problems, printed, opened, mark }) {
    if (opened) this.runner.receive(opened);
    if (problems) this.showProblems(problems);
    if (mark) this.exercises.showMark(mark);
    if (printed) {
      const output = this.part("printed");
      setText(output, (output.textContent + printed).slice(-MOST_PRINTED));
      output.scrollTop = output.scrollHeight;
    }
  }

  /** @param {Problem[]} problems */
  showProblems(problems) {
    const items = problems.map(({ model, line, text, blocking }) => {
      const place = line ? [make("b", {}, `${model}.py, line ${line}: `)] : [];
      return make("li", { class: blocking ? "blocking" : "warning" }, ...place, text);
    });
    this.part("problems").replaceChildren(...items);
    const [first] = problems;
    if (first && !this.isOpen) this.setOpen(true);
    if (first?.line) this.showFile(first.model);
    this.editor?.mark(
      "problem",
      problems.filter(({ model }) => model === this.files.value).map(({ line }) => line),
    );
  }

  showStop = onChange((/** @type {Stop | null} */ stop) => {
    const rows = stop?.variables.map(([name, shape, value, changed]) =>
      make(
        "tr",
        { class: changed ? "changed" : "" },
        make("th", { scope: "row" }, name),
        make("td", {}, shape),
        make("td", {}, value),
      ),
    );
    const table = make("table", {}, make("caption", {}, stop?.caption ?? ""), ...(rows ?? []));
    this.part("variables").replaceChildren(...(stop ? [table] : []));
    // The line numbers are those of the code that is running, which waiting edits may have shifted.
    const shown =
      stop && this.sourceOf(stop.model) === (this.runner.running?.[stop.model] ?? this.originals[stop.model]);
    if (shown) this.showFile(stop.model);
    this.editor?.mark("current", shown ? [stop.line] : []);
  });

  /** @type {(name: string, source: string) => void} */
  #edited(name, source) {
    this.drafts.write(name, source === this.originals[name] ? undefined : source);
    this.exercises.clearMark();
    this.showStanding();
  }

  #restore() {
    this.drafts.discard();
    this.runner.stop("");
    this.exercises.leave();
    this.showProblems([]);
    setText(this.part("printed"), "");
    this.showFile(this.files.value);
    this.showStanding();
  }
}
