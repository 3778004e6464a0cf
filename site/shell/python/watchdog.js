// Notices a Python that will never answer. A worker that the browser has ended says nothing, so only time can tell.

const LEAST_SECONDS = 10;
const TIMES_THE_SLOWEST = 10;
const LENIENCE = 12;

export class Watchdog {
  /** Whether this call is known to be slow, or has been given up on before, perhaps only for being slow. */
  lenient = false;
  #slowest = 0;
  #timer = 0;

  /** @param {(error: Error) => void} bark */
  constructor(bark) {
    this.bark = bark;
  }

  /** @type {<Answer>(call: Promise<Answer>) => Promise<Answer>} */
  async watch(call) {
    const patience = Math.max(LEAST_SECONDS, TIMES_THE_SLOWEST * this.#slowest) * (this.lenient ? LENIENCE : 1);
    // Seconds are counted and not read off a clock, which would run on while a laptop or a tab is asleep.
    let seconds = 0;
    this.#timer = window.setInterval(() => {
      if (++seconds >= patience) this.bark(new Error(`It gave no answer for ${patience} seconds.`));
    }, 1000);
    const answer = await call.finally(() => this.stop());
    this.#slowest = Math.max(this.#slowest, seconds);
    return answer;
  }

  stop() {
    clearInterval(this.#timer);
  }
}
