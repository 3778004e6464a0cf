// The teacher's builder: a form over a draft. Python checks the draft, and makes all that comes out of it.

import { carriedBy, decode } from "../activity/link.js";
import { activity as copy, course } from "../course.js";
import { find, findAll, make, setText } from "../dom.js";
import { blankActivity, Draft } from "./draft.js";
import { Preview } from "./preview.js";
import { Share } from "./share.js";

const hosted = !copy.singleFile && !copy.scorm;
const nameOf = (/** @type {string} */ lab) => find(`#name-${lab}`).textContent ?? "";

export class Builder {
  element = find("#builder");
  /** @type {(name: string) => HTMLInputElement} */
  part = (name) => find(`#builder-${name}`);
  draft = new Draft();
  preview = new Preview(this);
  share = new Share(this);
  /** @type {Record<string, string>} why the locks block a challenge */
  #blocked = {};
  /** @type {Promise<void> | undefined} what is on show to share is out of date until this is over */
  reviewing;

  /** @param {import("../app.js").App} app */
  constructor(app) {
    const { draft, part } = this;
    this.app = app;
    /** @type {(name: string, take: (input: HTMLInputElement) => void) => void} */
    const listen = (name, take) =>
      part(name).addEventListener("input", ({ target }) => {
        take(/** @type {HTMLInputElement} */ (target));
        this.changed();
      });
    listen("title", ({ value }) => (draft.activity.title = value));
    listen("instructions", ({ value }) => (draft.activity.instructions = value));
    listen("code", ({ checked }) => (draft.activity.code = checked));
    listen("address", ({ value }) => (draft.address = value));
    listen("challenges", ({ value, checked }) => draft.count(value, checked));
    listen("lab", ({ value }) => this.preview.show(value));
    listen("labs", ({ value, checked }) => {
      draft.include(value, course.labs[value].challenges, checked);
      this.#offerLabs(checked ? value : this.preview.lab);
    });
    part("new").addEventListener("click", () => this.#replace(blankActivity(), "This is a new activity."));
    part("undo").addEventListener("click", () => draft.previous && this.#replace(draft.previous, "It is back."));
    part("reopen").addEventListener("click", () => this.#reopen());
    part("old-link").addEventListener("keydown", ({ key }) => key === "Enter" && this.#reopen());
    // Two tabs share one draft, and the one left behind must not save over the other's work.
    addEventListener("storage", () => {
      const before = draft.text;
      draft.load();
      if (draft.text !== before) this.#fill();
    });
    this.#fill();
  }

  /** @param {Message} message */
  ask(message) {
    return this.app.python.home.ask({ ...message, lab: this.app.labs[0] });
  }

  changed() {
    this.part("unkept").hidden = this.draft.save();
    this.#show();
    this.reviewing ??= this.#review();
  }

  #fill() {
    const { draft, part } = this;
    const { title, instructions = "", code = true, labs } = draft.activity;
    [part("title").value, part("instructions").value, part("code").checked] = [title, instructions, code];
    part("address").value = draft.address || (hosted ? location.origin + location.pathname : "");
    for (const box of boxesIn(part("labs"))) box.checked = box.value in labs;
    part("undo").hidden = !draft.previous;
    setText(part("undo"), `Go back to “${draft.previous?.title || "Untitled"}”`);
    this.#offerLabs(this.preview.lab);
    this.#show();
    this.reviewing ??= this.#review();
  }

  /** @param {string} wanted the lab to set up, if it is still in the activity */
  #offerLabs(wanted) {
    const labs = Object.keys(course.labs).filter((lab) => lab in this.draft.activity.labs);
    const lab = labs.includes(wanted) ? wanted : (labs[0] ?? "");
    this.part("lab").replaceChildren(...labs.map((value) => make("option", { value }, nameOf(value))));
    this.part("lab").value = lab;
    this.part("set-up").hidden = !lab;
    this.part("no-lab").hidden = Boolean(lab);
    this.preview.show(lab);
  }

  #show() {
    const { part } = this;
    const { title, instructions = "", code, labs, challenges = [] } = this.draft.activity;
    setText(part("preview-title"), title || "Your title");
    setText(part("preview-instructions"), instructions);
    part("preview-code").hidden = !code;
    for (const group of findAll("[data-of]", part("challenges"))) group.hidden = group.dataset.of !== this.preview.lab;
    for (const box of boxesIn(part("challenges"))) {
      const why = this.#blocked[box.value];
      box.checked = challenges.includes(box.value);
      // One that already counts stays within reach, so that the teacher decides between it and the lock.
      box.disabled = Boolean(why) && !box.checked && box !== document.activeElement;
      setText(find(`#blocked-${box.value}`), why ? `Your locks block this. ${why}` : "");
    }
    const counts = ["No challenge counts, so there is no score.", "1 challenge counts in this activity."];
    const where = Object.keys(labs).length > 1 ? "across this activity's labs" : "in this activity";
    setText(
      part("counted"),
      counts[challenges.length] ?? `${challenges.length} challenges count ${where}, all equally.`,
    );
  }

  async #review() {
    this.part("share").setAttribute("aria-busy", "true");
    const current = () => ({ do: "review", text: this.draft.text, address: this.part("address").value });
    for (let asked = ""; asked !== JSON.stringify(current()); ) {
      asked = JSON.stringify(current());
      const { review, notice } = await this.ask(current());
      this.#blocked = review?.blocked ?? {};
      this.share.show(review ?? { blocked: {}, problem: notice });
    }
    this.#show();
    this.part("share").removeAttribute("aria-busy");
    this.reviewing = undefined;
  }

  async #reopen() {
    const box = this.part("old-link");
    // A pasted snippet has its link in quotes.
    const carried = carriedBy(box.value.trim())?.split('"')[0];
    const none = { draft: undefined, problem: "It holds no activity: such a link has “activity=” in it." };
    const { draft, problem } = carried === undefined ? none : await this.ask({ do: "reopen", text: decode(carried) });
    if (!draft) return setText(this.part("reopened"), `That link cannot be opened. ${problem ?? ""}`);
    box.value = "";
    this.#replace(draft, "Opened. Learners keep their progress when you give them its new link.");
  }

  /** @type {(activity: TeachersActivity, news: string) => void} */
  #replace(activity, news) {
    this.draft.replace(activity);
    this.#fill();
    this.changed();
    setText(this.part("reopened"), news);
  }
}

/** @param {HTMLElement} element */
const boxesIn = (element) => /** @type {HTMLInputElement[]} */ (findAll("input", element));
