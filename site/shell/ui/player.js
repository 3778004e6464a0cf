// Play and Pause. The page asks for each tick, so nothing runs while it is paused, hidden or off screen.

import { find, setText } from "../dom.js";

export class Player {
  playing = false;
  #seen = true;
  #asked = false;
  #askedAt = 0;
  #timer = 0;

  /** @param {{tick: () => void, paused: () => void}} listener */
  constructor(listener) {
    this.listener = listener;
    find("#play").addEventListener("click", () => (this.playing ? this.pause() : this.#play()));
    document.addEventListener("visibilitychange", () => this.#ask());
  }

  /** @param {boolean} seen */
  setSeen(seen) {
    this.#seen = seen;
    this.#ask();
  }

  pause() {
    if (!this.playing) return;
    this.#set(false);
    this.listener.paused();
  }

  /** The Python that was asked has gone, and will never answer. */
  abandon() {
    this.#asked = false;
    this.#set(false);
  }

  /** @param {Reply} reply to a tick */
  ticked({ tick = 0, stop }) {
    this.#asked = false;
    if (stop) return this.pause();
    const wait = this.#askedAt + tick * 1000 - performance.now();
    if (wait > 1) this.#timer = window.setTimeout(() => this.#ask(), wait);
    else this.#ask();
  }

  #play() {
    this.#set(true);
    this.#ask();
  }

  /** @param {boolean} playing */
  #set(playing) {
    this.playing = playing;
    setText(find("#play span"), playing ? "Pause" : "Play");
    find("#play").classList.toggle("playing", playing);
  }

  #ask() {
    clearTimeout(this.#timer);
    if (!this.playing || this.#asked || !this.#seen || document.hidden) return;
    this.#asked = true;
    this.#askedAt = performance.now();
    this.listener.tick();
  }
}
