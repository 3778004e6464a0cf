// Paints Python's replies, at most once a frame.

import { find } from "../dom.js";
import { keepingFocus } from "./focus.js";
import { LabView } from "./lab.js";
import { showSummary } from "./tabs.js";

// For those who ask for less motion, Play trains as fast as ever, and shows a still picture now and then.
const calm = matchMedia("(prefers-reduced-motion: reduce)");
const CALM_PAUSE = 1000;

export class Screen {
  /** @type {Map<string, LabView>} */
  #views = new Map();
  /** @type {Map<string, Reply>} the newest reply about each lab, until it is painted */
  #unpainted = new Map();
  #waiting = false;
  #held = 0;

  /** @param {import("../app.js").App} app */
  constructor(app) {
    this.app = app;
  }

  /** @param {string} lab */
  view(lab) {
    const view = this.#views.get(lab) ?? new LabView(lab, this.app);
    this.#views.set(lab, view);
    return view;
  }

  /** @param {string} lab */
  opened(lab) {
    return this.#views.get(lab);
  }

  /** @param {string} lab whose still picture was made from other settings than the learner's */
  markPreview(lab) {
    const { section } = this.view(lab);
    if (section.querySelector(".stage img")) section.dataset.preview = "";
  }

  /**
   * @param {string} lab
   * @param {Reply} reply
   */
  show(lab, reply) {
    const earlier = this.#unpainted.get(lab);
    this.#unpainted.set(lab, {
      ...earlier,
      ...reply,
      controls: reply.controls ?? earlier?.controls,
      say: reply.say || earlier?.say,
    });
    if (calm.matches && this.app.player.playing) {
      this.#held ||= window.setTimeout(() => this.paint(), CALM_PAUSE);
      return;
    }
    if (!this.#waiting) requestAnimationFrame(() => this.paint());
    this.#waiting = true;
  }

  paint() {
    const { app } = this;
    const replies = [...this.#unpainted];
    this.#unpainted.clear();
    this.#waiting = false;
    clearTimeout(this.#held);
    this.#held = 0;
    for (const [lab, { frame, summary, controls, speed, say = "" }] of replies) {
      const behind = app.python.isBehind(lab);
      if (frame && summary) {
        keepingFocus(() => this.view(lab).showFrame(frame, { say, epoch: summary.epoch, behind }));
      }
      if (summary) showSummary({ ...summary, lab }, app.player.playing && lab === app.lab);
      // Values that the learner has already moved on from would make a slider jump back.
      if (controls && behind) this.#unpainted.set(lab, { controls, speed });
      else if (controls) {
        keepingFocus(() => this.view(lab).showControls(controls));
        if (speed) /** @type {HTMLSelectElement} */ (find("#speed")).value = speed;
      }
    }
  }
}
