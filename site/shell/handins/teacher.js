// Check hand-ins: a class's files in, a table and a CSV out.

import { course } from "../course.js";
import { find, findAll, make, setText } from "../dom.js";
import { reveal } from "../host/frame.js";
import { download } from "../ui/files.js";
import { Checker } from "./checker.js";
import { Marker } from "./marker.js";
import { answersIn, classTable, codeOf, findingsOf } from "./tables.js";
import { counted } from "./words.js";

const LAB = Object.keys(course.labs)[0];

export class HandIns {
  /** @type {(Checked & {file: string})[]} */
  #checked = [];
  /** @type {File[]} */
  #waiting = [];
  #checker = new Checker(LAB);
  /** @type {Marker | undefined} */
  #marker;
  /** @type {HandInReport | undefined} the one in the dialog */
  #opened;
  #busy = false;
  #csv = "";
  #element = find("#hand-ins");
  /** @type {HTMLDialogElement} */
  #dialog = find("#one-hand-in");

  /** @param {import("../app.js").App} app */
  constructor(app) {
    this.app = app;
    /** @type {HTMLInputElement} */
    const picker = find("input", this.#element);
    picker.addEventListener("change", () => {
      this.#add([...(picker.files ?? [])]);
      picker.value = "";
    });
    addEventListener("drop", ({ dataTransfer }) => {
      if (app.page !== "teachers" || !dataTransfer?.files.length) return;
      reveal(this.#element);
      this.#add([...dataTransfer.files]);
    });
    /** @type {Record<string, () => void>} */
    const presses = {
      choose: () => picker.click(),
      cancel: () => (this.#marker ? this.#marker.stop() : this.#checker.stop()),
      csv: () => download("hand-ins.csv", new Blob([this.#csv])),
      "mark-all": () => this.#mark(this.#reports.filter(answersIn)),
      "mark-one": () => this.#opened && this.#mark([this.#opened]),
      empty: () => this.#empty(),
      close: () => this.#dialog.close(),
    };
    for (const [name, press] of Object.entries(presses)) {
      for (const element of findAll(`.${name}`, this.#element)) element.addEventListener("click", press);
    }
    // Marking makes the table anew, and with it the button that opened the dialog.
    this.#dialog.addEventListener("close", () => {
      findAll("tbody button", this.#element)[this.#opened ? this.#reports.indexOf(this.#opened) : 0]?.focus();
    });
  }

  get #reports() {
    return /** @type {HandInReport[]} */ (this.#checked.filter((each) => !("problem" in each)));
  }

  /** @param {string} name */
  #part(name) {
    return find(`.${name}`, this.#element);
  }

  /** @param {File[]} files */
  async #add(files) {
    const { mostFiles } = course.handIn;
    if (this.#checked.length + this.#waiting.length + files.length > mostFiles) {
      return this.#say(`None of those was added: the table holds up to ${counted(mostFiles, "file")}.`);
    }
    this.#waiting.push(...files);
    if (this.#busy || !this.#waiting.length) return;
    this.#setBusy(true);
    let trouble = "";
    for (let done = 0; this.#waiting.length; done++) {
      const [file] = this.#waiting;
      this.#progress(`Checking ${done + 1} of ${done + this.#waiting.length}`, done / (done + this.#waiting.length));
      const outcome = await this.#checker.check(file);
      if (!outcome || outcome instanceof Error) {
        const why = outcome ? `Python could not start. ${outcome.message}` : "Cancelled.";
        trouble = `${why} Not checked: ${counted(this.#waiting.splice(0).length, "file")}. `;
      } else {
        this.#checked.push({ ...outcome, file: file.name });
        this.#waiting.shift();
      }
    }
    this.#checker.stop();
    await this.#finish(trouble);
  }

  /** @param {HandInReport[]} reports */
  async #mark(reports) {
    if (this.#busy) return;
    const marker = (this.#marker = new Marker());
    this.#setBusy(true);
    let trouble = "";
    for (const [done, report] of reports.entries()) {
      this.#progress(`Running the code of ${report.name} (${done + 1} of ${reports.length})`, done / reports.length);
      trouble = (await marker.mark(report, () => this.#showMarks())) || (marker.stopped ? "Cancelled." : "");
      if (trouble) break;
    }
    this.#marker = undefined;
    await this.#finish(trouble && `${trouble} `);
    setText(find(".marking", this.#dialog), trouble || "Marked.");
  }

  /** @param {string} trouble */
  async #finish(trouble) {
    const nameOf = (/** @type {Checked & {file: string}} */ each) => ("name" in each ? each.name : each.file);
    this.#checked.sort((one, other) => nameOf(one).localeCompare(nameOf(other), undefined, { numeric: true }));
    const asked = { do: "tabulate", lab: LAB, reports: this.#checked.map((each) => ({ ...each, code: undefined })) };
    const { notes = [], csv = "" } = this.#checked.length ? await this.app.python.home.ask(asked) : {};
    for (const [index, each] of this.#checked.entries()) Object.assign(each, { notes: notes[index] });
    this.#csv = csv;
    const reports = this.#reports;
    const broken = this.#checked.flatMap((each) =>
      "problem" in each ? [make("li", {}, make("b", {}, each.file), ` ${each.problem}`)] : [],
    );
    this.#part("broken").replaceChildren(...broken);
    this.#part("results").replaceChildren(classTable(reports, (report) => this.#open(report)));
    this.#part("results").hidden = !reports.length;
    this.#part("mark-all").hidden = !reports.some(answersIn);
    this.#part("actions").hidden = !this.#checked.length;
    const flagged = reports.filter(({ notes }) => notes?.length).length;
    const tally = [`${counted(reports.length, "hand-in")} checked`, flagged && `${flagged} flagged`];
    tally.push(broken.length && `${counted(broken.length, "file")} could not be read`);
    this.#say(`${trouble}${tally.filter(Boolean).join(", ")}.`);
    this.#setBusy(false);
    this.#add([]);
  }

  async #empty() {
    if (this.#busy) return;
    this.#checked = [];
    await this.#finish("");
    this.#say("The table is empty.");
    this.#part("choose").focus();
  }

  /** @param {HandInReport} report */
  #open(report) {
    const dialog = this.#dialog;
    const { name, title, file, score, challenges, notes = [] } = (this.#opened = report);
    setText(find("h3", dialog), name);
    setText(find(".about", dialog), `Score ${score} of ${challenges.length} · ${title} · ${file}`);
    setText(find(".flag", dialog), notes.join(" "));
    setText(find(".marking", dialog), "");
    find(".findings", dialog).replaceChildren(...findingsOf(report));
    find(".pieces", dialog).replaceChildren(...codeOf(report));
    find(".their-code", dialog).hidden = !report.code.length;
    find(".mark-one", dialog).hidden = !answersIn(report);
    this.#showMarks();
    dialog.showModal();
  }

  #showMarks() {
    findAll(".mark", this.#dialog).forEach((element, index) => {
      const mark = this.#opened?.code[index].mark;
      element.dataset.passed = String(mark?.passed);
      setText(
        element,
        mark ? `${mark.passed ? "Passed." : "Not passed."} ${mark.text.replace(/^Not yet\. /, "")}` : "",
      );
    });
  }

  /** @param {boolean} busy */
  #setBusy(busy) {
    this.#busy = busy;
    const hadFocus = document.activeElement?.closest(".working");
    for (const element of findAll(".working", this.#element)) element.hidden = !busy;
    // Not `disabled`, which would drop the focus from the button that was just pressed.
    for (const element of findAll(".mark-all, .mark-one, .empty", this.#element)) {
      element.setAttribute("aria-disabled", String(busy));
    }
    if (busy) this.#say(this.#marker ? "Marking…" : "Checking…");
    else if (hadFocus) this.#part(this.#dialog.open ? "close" : "choose").focus();
  }

  /** @type {(doing: string, share: number) => void} */
  #progress(doing, share) {
    for (const element of findAll(".working", this.#element)) {
      setText(find("span", element), doing);
      /** @type {HTMLProgressElement} */ (find("progress", element)).value = share;
    }
  }

  /** @param {string} text */
  #say(text) {
    setText(this.#part("tally"), text);
  }
}
