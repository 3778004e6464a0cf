// One lab's section of the page.

import { CodeView } from "../code/view.js";
import { course } from "../course.js";
import { find, findAll, setText } from "../dom.js";
import { reveal } from "../host/frame.js";
import { BlockRow } from "./blocks.js";
import { challengeCard } from "./challenge.js";
import { Controls } from "./controls.js";
import { downloadPicture, fileMessage, filePicker, uploadBar } from "./files.js";
import { helpSwitch } from "./help.js";
import { numbersFold } from "./numbers.js";
import { showReadouts } from "./readouts.js";
import { describe, narrator } from "./speech.js";

const phone = matchMedia("(max-width: 600px)");

export class LabView {
  /** @type {number[]} */
  #checkpoints = [];
  /** @type {Frame | undefined} */
  #frame;
  /** @type {CodeView | undefined} */
  #code;
  #narrate = narrator();
  #stepping = false;

  /**
   * @param {string} id
   * @param {import("../app.js").App} app
   */
  constructor(id, app) {
    const section = find(`[data-lab="${id}"]`);
    /** @type {Send} */
    const send = (message, key) => app.send({ ...message, lab: id }, key && `${id} ${key}`);
    /** @type {<Found extends HTMLElement = HTMLElement>(name: string) => Found} */
    const part = (name) => find(`.${name}`, section);
    this.id = id;
    this.app = app;
    this.section = section;
    this.part = part;
    this.rows = Object.fromEntries(
      ["stage", "below", "curve", "details"].map((name) => [name, new BlockRow(part(name), send)]),
    );

    /** @type {ConstructorParameters<typeof Controls>[1]} */
    const change = ({ kind, key }, value, sliding) => {
      if (kind === "table") send(/** @type {Message} */ (value));
      else if (kind === "action") send({ do: "press", key });
      else send({ do: "set", key, value }, sliding ? key : undefined);
    };
    this.controls = ["main", "more", "buttons"].map((place) => new Controls(part(`${place}-controls`), change));
    this.showHelp = helpSwitch(section);
    // On a phone the knobs go next to the picture that they change. CSS could not move their place in Tab order.
    const placeCurve = () => part("knobs")[phone.matches ? "after" : "before"](part("progress-card"));
    phone.addEventListener("change", placeCurve);
    if (phone.matches) placeCurve();
    this.showAttempt = challengeCard(part("challenge"), send, (challenge) => find(`[data-challenge="${challenge}"]`));

    for (const element of findAll("[data-do]", section)) {
      element.addEventListener("click", () => {
        this.#stepping = element.dataset.do === "substep";
        send({ do: element.dataset.do ?? "" });
      });
    }
    for (const element of findAll("[data-challenge]", section)) {
      element.addEventListener("click", () => send({ do: "challenge", id: element.dataset.challenge }));
    }
    /** @type {HTMLDetailsElement} */
    const closer = part("closer");
    closer.addEventListener("toggle", () => send({ do: "closer", open: closer.open }));
    /** @type {HTMLInputElement} */
    this.rewind = find("input", part("rewind"));
    this.rewind.addEventListener("input", () => {
      send({ do: "rewind", epoch: this.#checkpoints[this.rewind.valueAsNumber] }, "rewind");
    });
    this.refreshNumbers = numbersFold(part("numbers"), () => app.python.clientOf(id).ask({ do: "numbers", lab: id }));
    this.showUpload = uploadBar(part("upload"), send);
    this.#listenToMenu(id, send);
    part("show-code").addEventListener("click", () => this.code.setOpen(!this.code.isOpen));

    this.showControls(course.labs[id].controls);
    showReadouts(part("readouts"), course.labs[id].readouts);
  }

  get code() {
    return (this.#code ??= new CodeView(this.id, this.section, this.app));
  }

  /** @param {Control[]} controls */
  showControls(controls) {
    const isButton = (/** @type {Control} */ { kind }) => ["action", "seed"].includes(kind);
    const placeOf = (/** @type {Control} */ control) => (control.place === "more" ? 1 : isButton(control) ? 2 : 0);
    this.controls.forEach((list, place) => {
      list.update(controls.filter((control) => placeOf(control) === place));
    });
    this.showHelp(controls.filter(isButton));
  }

  /**
   * @param {Frame} frame
   * @param {{say: string, epoch: number, behind: boolean}} context
   */
  showFrame(frame, { say, epoch, behind }) {
    const { part, rows } = this;
    delete this.section.dataset.preview;
    this.#frame = frame;
    this.showUpload(frame.upload);
    this.#code?.showStop(frame.stop);
    this.showAttempt(frame.attempt);
    showReadouts(part("readouts"), frame.readouts);
    rows.stage.update(frame.stage);
    rows.curve.update([frame.curve]);
    this.#keepingButtonsStill(() => rows.below.update(frame.below));
    rows.details.update(frame.details);
    this.refreshNumbers();

    const message = `${say} ${frame.verdict?.message ?? ""}`.trim();
    setText(part("message"), message);
    this.#narrate(message, frame);
    setText(part("way-back"), frame.verdict?.wayBack ?? "");
    part("way-back").hidden = !frame.verdict?.wayBack;
    setText(part("pin"), frame.pinned ? "Unpin" : "Pin this run");

    if (behind) return;
    this.#checkpoints = frame.checkpoints;
    this.rewind.max = String(frame.checkpoints.length - 1);
    this.rewind.value = String(frame.checkpoints.indexOf(epoch));
    this.rewind.disabled = frame.checkpoints.length < 2;
    describe(this.rewind, "aria-valuetext", `${frame.readouts[0].label} ${epoch}`);
  }

  /**
   * On a phone, each worked step would push the button for the next one out from under the finger.
   * @param {() => void} redraw
   */
  #keepingButtonsStill(redraw) {
    if (!this.#stepping || !phone.matches) return redraw();
    this.#stepping = false;
    const top = () => this.part("buttons").getBoundingClientRect().top;
    const before = top();
    redraw();
    scrollBy(0, top() - before);
  }

  /** @type {(id: string, send: Send) => void} */
  #listenToMenu(id, send) {
    /** @type {HTMLDetailsElement} */
    const menu = this.part("menu");
    const picker = filePicker(".json", (file) => send(fileMessage(file)));
    menu.after(picker);
    this.part("open-run").addEventListener("click", () => picker.click());
    this.part("save-picture").addEventListener("click", () => {
      const frame = this.#frame;
      if (frame)
        downloadPicture(`${id}.png`, /** @type {Panel[]} */ ([...frame.stage, { ...frame.curve, title: "Loss" }]));
    });
    for (const element of findAll("[data-download]", menu)) {
      element.addEventListener("click", () => send({ do: "download", kind: element.dataset.download }));
    }
    const close = () => {
      if (menu.open && menu.contains(document.activeElement)) find("summary", menu).focus();
      menu.open = false;
    };
    addEventListener("click", ({ target }) => target === find("summary", menu) || close());
    menu.addEventListener("toggle", () => menu.open && reveal(find(".card", menu)));
    // Left open, it would cover whatever the keyboard goes to next.
    menu.addEventListener("focusout", ({ relatedTarget }) => {
      if (relatedTarget instanceof Node && !relatedTarget.contains(menu) && !menu.contains(relatedTarget))
        menu.open = false;
    });
    menu.addEventListener("keydown", ({ key }) => key === "Escape" && close());
  }
}
