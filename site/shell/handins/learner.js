// Hand in: gathers predictions, runs and code as they happen, and saves them as one file.

import { assignment } from "../activity/current.js";
import { Drafts } from "../code/drafts.js";
import { activity, course } from "../course.js";
import { find, findAll, make, setText } from "../dom.js";
import { download } from "../ui/files.js";
import { showNotice } from "../ui/status.js";
import { Portfolio } from "./portfolio.js";
import { counted } from "./words.js";

const LONGEST_WAIT = 15_000;
const NOT_KEPT =
  "This browser is not keeping your work for a hand-in. Press Hand in before you close or reload the page.";
const IN_AN_LMS =
  "Your score goes to the course site by itself. This file holds only what you have done since opening this page, so save it before you leave.";

export class HandIn {
  /** @type {Set<Promise<void>>} runs that Python is still packing */
  #coming = new Set();
  /** @type {HTMLDialogElement} */
  #dialog = find("#hand-in");
  /** @type {HTMLInputElement} */
  #name = find("#hand-in-name");
  #portfolio = new Portfolio(() => activity.scorm || showNotice(NOT_KEPT, "hand-in"));

  /**
   * @param {import("../app.js").App} app
   * @param {import("../host/progress.js").Progress} progress
   */
  constructor(app, progress) {
    this.app = app;
    this.progress = progress;
    app.on("reply", (reply) => this.#note(reply));
    app.on("answered", ({ lab, exercise, ...answer }) => this.#portfolio.addExercise(lab, exercise, answer));
    for (const opener of findAll(".hand-in")) opener.addEventListener("click", () => this.#open());
    this.#name.maxLength = course.handIn.longestName;
    // There is no form, because a sandboxed frame may not submit one.
    this.#name.addEventListener("keydown", ({ key, isComposing }) => key === "Enter" && !isComposing && this.#save());
    find(".primary", this.#dialog).addEventListener("click", () => this.#save());
    find(".close", this.#dialog).addEventListener("click", () => this.#dialog.close());
  }

  /** @param {Reply} reply a workshop's has lost both of these on its way, so edited code can add neither */
  #note({ lab, predicted, passed }) {
    if (predicted) this.#portfolio.addPrediction(...predicted);
    if (!passed) return;
    const coming = this.app.python.home.ask({ do: "evidence", lab, id: passed }).then(({ evidence }) => {
      this.#coming.delete(coming);
      if (evidence) this.#portfolio.addRun(passed, evidence);
      if (this.#dialog.open) this.#describe();
    });
    this.#coming.add(coming);
  }

  #open() {
    this.app.player.pause();
    this.#describe();
    this.#say("");
    this.#dialog.showModal();
  }

  #contents() {
    const { prediction, run, exercises } = this.#portfolio;
    const { labs, screen } = this.app;
    const challenges = assignment.challenges.map((id) => {
      const kept = run(id);
      return { id, prediction: prediction(id), passed: Boolean(kept) || this.progress.passed.has(id), run: kept };
    });
    /** @param {string} lab */
    const edited = (lab) => ({ ...new Drafts(lab).own, ...screen.opened(lab)?.code.drafts.own });
    return {
      activity: { id: assignment.id, title: assignment.title },
      score: challenges.filter(({ run }) => run).length,
      challenges,
      exercises: labs.flatMap((lab) => Object.entries(exercises(lab)).map(([id, { source }]) => ({ id, source }))),
      edits: labs.flatMap((lab) => Object.entries(edited(lab)).map(([model, source]) => ({ lab, model, source }))),
    };
  }

  #describe() {
    const { challenges, score, exercises, edits } = this.#contents();
    const predictions = challenges.filter(({ prediction }) => prediction !== null).length;
    const code = `${counted(exercises.length, "exercise answer")} and ${counted(edits.length, "edited file")}`;
    find(".holds", this.#dialog).replaceChildren(
      make(
        "li",
        {},
        make("b", {}, `${score} of ${counted(challenges.length, "challenge")}`),
        " passed, with the model that passed each",
      ),
      make("li", {}, `${counted(predictions, "prediction")}: your first for each challenge`),
      make("li", {}, exercises.length + edits.length ? code : "No code"),
    );
    const lacking = challenges
      .filter(({ passed, run }) => passed && !run)
      .map(({ id }) => `“${find(`[data-challenge="${id}"]`).dataset.title}”`);
    const lack = this.#coming.size
      ? `Not in the file yet: your runs for ${lacking.join(", ")}. If this message stays, pass those again.`
      : `The file will lack your runs for ${lacking.join(", ")}, which were not kept. Pass those again for them to count in it.`;
    const warnings = [activity.scorm ? IN_AN_LMS : !this.#portfolio.allKept && NOT_KEPT, lacking.length && lack];
    find(".warnings", this.#dialog).replaceChildren(
      ...warnings.filter(Boolean).map((text) => make("p", { class: "banner" }, String(text))),
    );
  }

  async #save() {
    const name = this.#name.value.trim();
    this.#name.setAttribute("aria-invalid", String(!name));
    if (!name) {
      this.#name.focus();
      return this.#say("Type your name first.");
    }
    if (this.#coming.size) {
      this.#say("Adding your latest run");
      // If Python has failed, the rest of the work must still be saved.
      await Promise.race([Promise.all(this.#coming), new Promise((over) => setTimeout(over, LONGEST_WAIT))]);
    }
    const { format, version, mostBytes } = course.handIn;
    const file = new Blob([JSON.stringify({ format, version, name, ...this.#contents() })]);
    if (file.size > mostBytes)
      return this.#say("This is too large to hand in. Shorten your edited files, or restore them.");
    const fileName = `hand-in-${name.replace(/[^\p{L}\p{M}\p{N}]+/gu, "-").replace(/^-|-$/g, "")}.json`;
    download(fileName, file);
    this.#describe();
    this.#say(
      `Look in your downloads for ${fileName} (${Math.ceil(file.size / 1000)} KB), and give it to your teacher.`,
    );
  }

  /** @param {string} text */
  #say(text) {
    setText(find("#hand-in-status"), text);
  }
}
