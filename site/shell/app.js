// Joins the page to Python: what each press sends, and where each reply goes.

import { course } from "./course.js";
import { find } from "./dom.js";
import { currentLink, keysOf, writeLink } from "./host/address.js";
import { Client } from "./python/client.js";
import { acceptDrops, download, fileMessage } from "./ui/files.js";
import { LabView } from "./ui/lab.js";
import { Player } from "./ui/player.js";
import { announce, showFailure, showLoading, showNotice, showReady } from "./ui/status.js";
import { listenToTabs, showSummary, showTab } from "./ui/tabs.js";

const LABS = Object.keys(course.labs);
const SPOKEN = ["step", "substep", "reset", "rewind", "look", "touch"];
// These end Play, because the learner wants to look at where they lead.
const PAUSING = ["substep", "rewind", "challenge", "predict", "retry", "file"];

export class App extends EventTarget {
  lab = LABS[0];
  /** @type {Map<string, LabView>} */
  #views = new Map();
  /** @type {Map<string, Reply>} the newest reply about each lab, until it is painted */
  #unpainted = new Map();
  #painting = false;
  /** @type {Message | undefined} */
  #navigation;
  /** @type {HTMLSelectElement} */
  #speed = find("#speed");

  python = new Client({
    progress: showLoading,
    failed: (error) => {
      this.player.pause();
      showFailure(error);
    },
    replied: (reply, message, key) => this.#receive(reply, message, key),
  });

  player = new Player({
    tick: () => this.send({ do: "play", lab: this.lab }),
    paused: () => this.python.send({ do: "look", lab: this.lab }),
  });

  /** @param {{alone: boolean}} options `alone`: the page shows one lab, without its chapter */
  constructor({ alone }) {
    super();
    listenToTabs((lab) => this.#choose(lab));
    find("#train").addEventListener("click", () => {
      const others = LABS.filter(
        (lab) => lab !== this.lab && course.labs[lab].chapter === course.labs[this.lab].chapter,
      );
      for (const lab of [this.lab, ...(alone ? [] : others)]) this.send({ do: "step", lab });
    });
    find("#reset").addEventListener("click", () => {
      this.player.pause();
      this.send({ do: "reset", lab: this.lab });
    });
    this.#speed.addEventListener("change", () => this.send({ do: "speed", lab: this.lab, value: this.#speed.value }));
    acceptDrops((file) => this.send({ ...fileMessage(file), lab: this.lab }));
    find("#failure button").addEventListener("click", () => this.start());
  }

  start() {
    showLoading(0, "Loading Python");
    this.python.start();
  }

  /** @type {Send} */
  send = (message, key) => {
    if (PAUSING.includes(message.do) || message.panel === "curve") this.player.pause();
    if (message.do === "set" && message.lab && document.documentElement.dataset.state !== "ready")
      this.#markPreview(message.lab);
    this.python.send(message, key);
  };

  /** @param {string} link */
  follow(link) {
    const keys = keysOf(link);
    const asked = keys.get("lab") ?? "";
    this.#show(LABS.includes(asked) ? asked : LABS[0]);
    if ([...keys.keys()].some((key) => !["lab", "embed"].includes(key))) this.#markPreview(this.lab);
    this.#navigate({ do: "open", link });
  }

  /** @param {string} lab */
  #choose(lab) {
    if (lab === this.lab) return;
    this.#show(lab);
    showNotice("");
    writeLink(`#lab=${lab}`, { step: true });
    this.#navigate({ do: "show", lab });
  }

  /** @param {Message} message */
  #navigate(message) {
    this.#navigation = message;
    this.send(message);
  }

  /** @param {string} lab */
  #show(lab) {
    this.player.pause();
    if (lab !== this.lab) scrollTo(0, 0);
    this.lab = lab;
    showTab(lab);
    this.#view(lab);
  }

  /** @param {string} lab */
  #markPreview(lab) {
    const { section } = this.#view(lab);
    if (section.querySelector("picture")) section.dataset.preview = "";
  }

  /** @param {string} lab */
  #view(lab) {
    const view = this.#views.get(lab) ?? new LabView(lab, this.send);
    this.#views.set(lab, view);
    return view;
  }

  /** @type {(reply: Reply, message: Message, key?: string) => void} */
  #receive(reply, message, key) {
    if (message.do === "play") this.player.ticked(reply);
    if (reply.notice !== undefined) showNotice(reply.notice);
    if (reply.passed) this.dispatchEvent(new CustomEvent("passed", { detail: reply.passed }));
    const { lab } = reply;
    if (!lab) return showReady();
    if (reply.download) download(reply.download.name, new Blob([reply.download.text]));
    if (reply.working) this.send({ do: "work", lab });
    if (reply.opened) this.#show(lab);
    if (message === this.#navigation) {
      this.#navigation = undefined;
      if (lab !== this.lab) this.#show(lab);
    }
    // A reply from before the latest change of tab or link must not undo it.
    if (reply.link && !this.#navigation) {
      if (currentLink() || reply.link !== `#lab=${LABS[0]}`)
        writeLink(reply.link, { step: !["open", "show"].includes(message.do), key });
      this.dispatchEvent(new CustomEvent("moved", { detail: reply.link }));
    }
    if (reply.frame && SPOKEN.includes(message.do) && !this.player.playing && !this.python.behind) {
      announce(reply.frame.readouts.map(({ label, value }) => `${label} ${value}`).join(", "));
    }
    const earlier = this.#unpainted.get(lab);
    this.#unpainted.set(lab, { ...earlier, ...reply, say: reply.say || earlier?.say });
    if (document.documentElement.dataset.state !== "ready") {
      this.#paint();
      showReady();
    } else if (!this.#painting) {
      this.#painting = true;
      requestAnimationFrame(() => this.#paint());
    }
  }

  #paint() {
    const { behind } = this.python;
    const replies = [...this.#unpainted];
    this.#unpainted.clear();
    this.#painting = false;
    for (const [lab, { frame, summary, controls, speed, say = "" }] of replies) {
      if (frame && summary) this.#view(lab).showFrame(frame, { say, epoch: summary.epoch, behind });
      if (summary) showSummary(summary, this.player.playing && lab === this.lab);
      // Values that the learner has already moved on from would make a slider jump back.
      if (controls && behind) this.#unpainted.set(lab, { controls, speed });
      else if (controls) {
        this.#view(lab).showControls(controls);
        this.#speed.value = speed ?? this.#speed.value;
      }
    }
  }
}
