// Which challenges are passed, kept in a store: the browser's, or the LMS's.

import { assignment } from "../activity/current.js";
import { course } from "../course.js";
import { find, findAll, setText } from "../dom.js";
import { keep, readKept } from "./storage.js";

const VERSION = 1;

/**
 * @typedef {{version: number, passed: string[], link?: string}} Saved
 * @typedef {{read: () => string | null, write: (saved: Saved, share: number | null) => void}} Store the share is null where nothing counts
 */

/** @type {Store} */
export const browserStore = {
  read: () => readKept("progress"),
  write: ({ version, passed }) => keep("progress", passed.length ? JSON.stringify({ version, passed }) : null),
};

export class Progress {
  all = assignment.challenges;

  /** @param {Store} store */
  constructor(store) {
    this.store = store;
    const saved = this.#read();
    this.passed = new Set(saved.passed);
    this.link = saved.link ?? "";
    this.#show();
  }

  get count() {
    return this.all.filter((id) => this.passed.has(id)).length;
  }

  /** @param {string} id */
  pass(id) {
    // Another tab may have passed others meanwhile.
    this.passed = new Set([...this.#read().passed, ...this.passed, id]);
    this.save();
  }

  save() {
    const share = this.all.length ? this.count / this.all.length : null;
    this.store.write({ version: VERSION, passed: [...this.passed], link: this.link }, share);
    this.#show();
  }

  /** @returns {Saved} */
  #read() {
    try {
      const { passed, link } = JSON.parse(this.store.read() ?? "");
      return { version: VERSION, passed: passed.map(String), link: String(link ?? "") };
    } catch {
      return { version: VERSION, passed: [] };
    }
  }

  #show() {
    for (const element of findAll("[data-challenge]")) {
      element.classList.toggle("passed", this.passed.has(element.dataset.challenge ?? ""));
    }
    for (const [lab, { challenges }] of Object.entries(course.labs)) {
      const done = challenges.filter((id) => this.passed.has(id)).length;
      setText(find(`[data-lab="${lab}"] .passed-count`), String(done));
      find(`#tab-${lab}`).classList.toggle("complete", done > 0 && done === challenges.length);
    }
    setText(find("#passed-count"), String(this.count));
  }
}
