// Run and Stop: moves a lab into a workshop with the edited code, and back out.

import { setText } from "../dom.js";
import { Workshop } from "../python/workshop.js";

export class Runner {
  /** @type {Record<string, string> | undefined} the edited files that the lab is training on */
  running;
  /** @type {Workshop | undefined} */
  #workshop;
  /** The settings that the lab has been given in its workshop. */
  #changed = {};

  /** @param {import("./view.js").CodeView} view */
  constructor(view) {
    this.view = view;
    view.app.on("reply", ({ lab, changed }) => lab === view.lab && (this.#changed = { ...this.#changed, ...changed }));
  }

  async run() {
    const { view } = this;
    const { app, lab, drafts } = view;
    if (!view.editor) return;
    app.player.pause();
    view.showProblems([]);
    setText(view.part("printed"), "");
    if (!Object.keys(drafts.sources).length) return this.stop("");
    if (this.#workshop && this.#workshop.foreign !== drafts.foreign) this.stop("");
    const sources = { ...drafts.sources };
    const workshop = (this.#workshop ??= this.#openWorkshop(drafts.foreign));
    view.showWaiting("Starting a Python for this code");

    const { settings, page } = await app.python.clientOf(lab).ask({ do: "settings", lab });
    const { patience = 0 } = await workshop.client.ask({ do: "prepare", lab, settings, page });
    // Only a Python that has run no edited code yet is believed about how long an epoch takes.
    if (!workshop.used) workshop.patience = Math.max(workshop.patience, patience);
    workshop.used = true;
    const exercise = view.exercises.current;
    const { code } = await workshop.client.ask({ do: "run", lab, sources, exercise });
    if (exercise && code?.mark && !workshop.foreign) view.exercises.answered(exercise, sources, code.mark.passed);
    if (code?.running) {
      this.running = sources;
      app.python.workshops.set(lab, workshop);
      workshop.client.send({ do: "coding", lab, open: view.isOpen });
      workshop.client.send({ do: "closer", lab, open: Boolean(view.section.querySelector(".closer[open]")) });
    }
    view.take({ ...code, opened: undefined });
    view.showStanding();
  }

  /** @param {string} why shown as a problem, unless it is empty */
  stop(why) {
    this.#workshop?.end(why);
  }

  /** @param {Record<string, string>} sources from a file: shown, and never run until Run is pressed */
  receive(sources) {
    this.stop("");
    this.view.drafts.receive(sources);
    this.view.setOpen(true).then(() => this.view.editor && this.view.showEdited());
  }

  /** @param {boolean} foreign */
  #openWorkshop(foreign) {
    const { view } = this;
    return new Workshop(foreign, {
      replied: (...all) => view.app.python.fromWorkshop(view.lab, ...all),
      waiting: (doing) => view.showWaiting(doing),
      ended: (why) => this.#ended(why),
    });
  }

  /** @param {string} why */
  #ended(why) {
    const { view } = this;
    const { app, lab } = view;
    const wasRunning = app.python.workshops.delete(lab);
    [this.running, this.#workshop] = [undefined, undefined];
    if (wasRunning) {
      if (app.lab === lab) app.player.abandon();
      app.send({ do: "take_back", lab, changed: this.#changed });
      this.#changed = {};
      app.send({ do: "coding", lab, open: view.isOpen });
      app.send({ do: "closer", lab, open: Boolean(view.section.querySelector(".closer[open]")) });
    }
    const after = " The lab is back on its original code, where you left it, and the edits are still here.";
    if (why) view.showProblems([{ model: "", line: 0, text: why + after, blocking: true }]);
    view.showStanding();
  }
}
