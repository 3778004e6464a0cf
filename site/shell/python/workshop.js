// A Python of its own for edited code. Ending it ends the code, and touches nothing else.

import { Client } from "./client.js";

const SLOW_AFTER = 1500;
const LEAST_PATIENCE = 10;

export class Workshop {
  /** Seconds that one message may take. */
  patience = LEAST_PATIENCE;
  /** Whether any edited code has run here yet. */
  used = false;
  /** @type {number[]} */
  #timers = [];

  /**
   * @param {boolean} foreign whether the code is someone else's
   * @param {object} listener
   * @param {import("./client.js").Listener["replied"]} listener.replied
   * @param {(doing: string) => void} listener.waiting says what is taking a while, or "" when nothing is
   * @param {(why: string) => void} listener.ended
   */
  constructor(foreign, listener) {
    this.foreign = foreign;
    this.listener = listener;
    this.client = new Client(
      {
        progress: (_, doing) => listener.waiting(doing),
        failed: (error) => this.end(`The code could not run. ${error.message}`),
        replied: listener.replied,
        busy: (busy) => this.#watch(busy),
      },
      foreign ? "foreign code" : "own code",
    );
    this.client.start();
  }

  /** @param {string} why */
  end(why) {
    this.client.stop();
    this.#watch(false);
    this.listener.ended(why);
  }

  /** @param {boolean} busy */
  #watch(busy) {
    for (const timer of this.#timers) clearTimeout(timer);
    this.listener.waiting("");
    if (!busy) return;
    const seconds = Math.round(this.patience);
    const why = `The code was stopped after ${seconds} seconds without an answer. Is there a loop that never ends?`;
    this.#timers = [
      window.setTimeout(() => this.listener.waiting("The code is still running"), SLOW_AFTER),
      window.setTimeout(() => this.end(why), seconds * 1000),
    ];
  }
}
