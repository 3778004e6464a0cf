// A Python of its own for reading hand-ins, so that a file which takes for ever can be ended and no lab is held up.

import { course } from "../course.js";
import { Client } from "../python/client.js";

const SECONDS_FOR_A_FILE = 60;

export class Checker {
  /** @type {Client | undefined} */
  #client;
  #timer = 0;
  /** @type {(outcome: Checked | Error | undefined) => void} */
  #settle = () => {};

  /** @param {string} lab any that is loaded at start-up, because each message names one */
  constructor(lab) {
    this.lab = lab;
  }

  /**
   * @param {File} file
   * @returns {Promise<Checked | Error | undefined>} an Error if Python cannot run, and nothing if it was stopped
   */
  check(file) {
    return new Promise((settle) => {
      this.#settle = settle;
      // One byte past the limit is enough for Python to refuse it.
      const content = file.slice(0, course.handIn.mostBytes + 1);
      this.#client ??= this.#start();
      this.#client
        .ask({ do: "check", lab: this.lab, content })
        .then(({ report }) =>
          settle(report ?? { problem: "Something went wrong in checking it. The file itself may be sound." }),
        );
    });
  }

  /** @param {Checked | Error} [outcome] for the file in hand */
  stop(outcome) {
    clearTimeout(this.#timer);
    this.#client?.stop();
    this.#client = undefined;
    this.#settle(outcome);
  }

  #start() {
    let reading = false;
    /** @type {import("../python/client.js").Listener} */
    const listener = {
      progress() {},
      replied() {},
      failed: (error) => this.stop(reading ? { problem: "Reading it made Python stop." } : error),
      busy: (busy) => {
        if (client !== this.#client) return;
        reading = busy;
        clearTimeout(this.#timer);
        const problem = `It was still being checked after ${SECONDS_FOR_A_FILE} seconds, so it was left out.`;
        if (busy) this.#timer = window.setTimeout(() => this.stop({ problem }), SECONDS_FOR_A_FILE * 1000);
      },
    };
    // A workshop's Python keeps nothing and stays dead when it dies. This one is never given code to run.
    const client = new Client(listener, "own code");
    client.start();
    return client;
  }
}
