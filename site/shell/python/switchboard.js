// Sends each message to the Python that has its lab: the page's own, or a workshop running edited code.

import { Client } from "./client.js";

const ONLY_AT_HOME = ["file", "work", "cancel"];

export class Switchboard {
  /** @type {Map<string, import("./workshop.js").Workshop>} */
  workshops = new Map();

  /** @param {import("./client.js").Listener} listener */
  constructor(listener) {
    this.listener = listener;
    this.home = new Client({ ...listener, replied: (...all) => this.#fromHome(...all) });
  }

  get started() {
    return this.home.started;
  }

  start() {
    return this.home.start();
  }

  /** @param {string | undefined} lab */
  clientOf(lab) {
    return this.workshops.get(lab ?? "")?.client ?? this.home;
  }

  /** @param {string} lab */
  isBehind(lab) {
    return this.clientOf(lab).isBehind(lab);
  }

  /** @type {Send} */
  send = (message, key) => {
    if (message.do === "speed") {
      for (const [lab, { client }] of this.workshops) client.send({ ...message, lab });
      this.home.send(message);
    } else if (["open", "show", ...ONLY_AT_HOME].includes(message.do)) this.home.send(message);
    else this.clientOf(message.lab).send(message, key);
  };

  /**
   * Code can make its Python say anything, so only the picture and settings of its own lab are taken from it.
   * @type {(lab: string, reply: Reply, message: Message, key?: string) => void}
   */
  fromWorkshop(lab, { summary, frame, controls, link, changed, say, tick, stop, code, download }, message, key) {
    const safeLink = String(link).startsWith("#") ? link : undefined;
    const taken = {
      lab,
      summary,
      frame,
      controls,
      link: safeLink,
      changed,
      say,
      tick,
      stop,
      code: code && { ...code, opened: undefined },
    };
    this.listener.replied({ ...taken, download: message.do === "download" ? download : undefined }, message, key);
  }

  /** @type {import("./client.js").Listener["replied"]} */
  #fromHome(reply, message, key) {
    const workshop = this.workshops.get(reply.lab ?? "");
    if (workshop && ONLY_AT_HOME.includes(message.do)) {
      workshop.end("The lab is on its original code, to take the file. Press Run to use yours again.");
    } else if (workshop) {
      // The lab lives in its workshop for now, so that one must answer.
      if (["open", "show"].includes(message.do)) workshop.client.send(message);
      if (reply.notice) this.listener.replied({ notice: reply.notice }, { do: "look" });
      if (message.do === "play") this.listener.replied({ stop: true }, message);
      return;
    }
    this.listener.replied(reply, message, key);
  }
}
