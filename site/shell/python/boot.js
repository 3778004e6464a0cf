// Starts Python in a PyScript worker, or says why it cannot.

import { PyWorker } from "@pyscript/core";
import { introduceActivity } from "../activity/current.js";
import { activity, course } from "../course.js";
import { loadAsset } from "./assets.js";
import { raiseFence } from "./fence.js";
import { needsDataWorker, waiting } from "./launch.js";
import { Watchdog } from "./watchdog.js";

const FIRST_PARTS = ["python", "base", "numpy", "start"];
const GIVE_UP_AFTER = 90_000;
const DOWNLOAD_SHARE = 0.8;

// Imports make no garbage, so collecting during them only costs time.
const PROGRAM = "import gc; gc.disable()\nfrom fogwalk.browser.entry import start\n";
const NO_ISOLATION =
  "This site does not allow the isolated worker that someone else's code must run in. Open the file in the hosted site or the offline copy.";

/** An activity's package holds only the packs that it was expected to need. */
export class PackLeftOut extends Error {
  message = "That needs a part of the course that this copy was made without. Try it in the full course.";
}

/**
 * @typedef {object} Python
 * @property {(message: string, file?: Uint8Array) => Promise<[string, Uint8Array]>} handle
 * @property {(pack: string, progress: Progress) => Promise<void>} install
 * @property {() => void} stop
 * @property {Watchdog} watchdog
 *
 * @typedef {"course" | "own code" | "foreign code"} Purpose
 * @typedef {(share: number, doing: string) => void} Progress
 */

/**
 * @param {{fresh: boolean, purpose: Purpose, progress: Progress, died: (error: Error) => void}} options
 * @returns {Promise<Python>}
 */
export async function boot({ fresh, purpose, progress, died }) {
  checkBrowser();
  // A data: worker has an origin of its own, so it can reach neither this site's storage nor its login.
  const isolated = needsDataWorker || purpose === "foreign code";
  const refused = () => new Error(purpose === "foreign code" ? NO_ISOLATION : whyNoWorker());
  /** @type {any} */
  let worker;
  let timer = 0;
  let over = false;
  /** @type {(error: Error) => void} */
  let fail = () => {};
  const failed = new Promise((_, reject) => (fail = reject));
  /** @type {Progress} */
  const report = (share, doing) => (over ? undefined : progress(share, doing));

  const arrived = counter(FIRST_PARTS, (share, amounts) => {
    if (share < 1) return report(share * DOWNLOAD_SHARE, `Loading Python: ${amounts}`);
    report(DOWNLOAD_SHARE, "Starting Python");
    timer ||= window.setTimeout(() => fail(new Error("It was still starting after 90 seconds.")), GIVE_UP_AFTER);
  });
  /** @type {(worker: Worker) => void} */
  let launched = () => {};
  /** @type {Promise<any>} */
  const started = new Promise((resolve) => (launched = resolve));
  const script = isolated || fresh ? loadAsset("worker", { fresh, arrived: () => {} }) : undefined;
  for (const part of FIRST_PARTS) {
    Promise.all([started, loadAsset(part, { fresh, arrived })]).then(([to, bytes]) => deliver(to, part, bytes), fail);
  }
  started.then((made) => {
    worker = made;
    worker.onerror = () => {};
    worker.addEventListener("error", (/** @type {Event} */ event) => {
      event.preventDefault();
      fail(over ? new Error("Its worker crashed.") : refused());
    });
    worker.addEventListener("message", (/** @type {MessageEvent} */ { data }) => {
      if (data?.booted && timer) report(0.9, "Starting numpy");
    });
  });

  const run = async () => {
    const text = new TextDecoder().decode(await script);
    if (purpose === "foreign code") raiseFence();
    waiting.push({ script: isolated ? text : undefined, started: launched });
    const options = {
      version: "fogwalk://runtime/pyodide.mjs",
      configURL: "fogwalk://runtime/config.txt",
      config: { sync_main_only: true },
    };
    await PyWorker(`${PROGRAM}start(workshop=${purpose === "course" ? "False" : "True"})`, options);
    // PyScript logs an exception in the program and carries on, so ask whether it got to its end.
    await worker.sync.ping().catch(() => Promise.reject(new Error("Its own start-up code failed.")));
  };
  try {
    await Promise.race([run(), failed]);
  } catch (error) {
    worker?.terminate();
    throw error instanceof DOMException && error.name === "SecurityError" ? refused() : error;
  } finally {
    over = true;
    clearTimeout(timer);
  }
  failed.catch((error) => {
    worker.terminate();
    died(error);
  });

  // A workshop keeps its own watch.
  const watchdog = new Watchdog(purpose === "course" ? fail : () => {});
  /** @type {(error: Error) => void} */
  let abandon = () => {};
  failed.catch((error) => abandon(error));
  /** @type {(answer: Promise<any>) => Promise<any>} Python answers for its own errors, so one that throws is dead */
  const call = (answer) =>
    watchdog.watch(
      new Promise((resolve, reject) => {
        abandon = reject;
        answer.then(resolve, fail);
      }),
    );

  /** @type {Python} */
  const python = {
    watchdog,
    handle: (message, file) => call(worker.sync.handle(message, file)),
    stop() {
      watchdog.stop();
      worker.terminate();
    },
    async install(pack, progress) {
      if (!(pack in course.runtime)) throw new PackLeftOut();
      const load = (/** @type {boolean} */ fresh) =>
        loadAsset(pack, {
          fresh,
          arrived: counter([pack], (share, amounts) => progress(share, `Loading: ${amounts}`)),
        });
      deliver(worker, pack, await load(false).catch(() => load(true)));
      await call(worker.sync.unpack(pack));
    },
  };
  await introduceActivity(python, progress);
  return python;
}

/** @type {(worker: Worker, part: string, bytes: ArrayBuffer) => void} */
const deliver = (worker, part, bytes) => worker.postMessage({ part, bytes }, [bytes]);

/**
 * Totals come from the build, because a host's Content-Length may be that of its own compression.
 * @param {string[]} parts
 * @param {Progress} report
 */
function counter(parts, report) {
  const total = parts.reduce((sum, part) => sum + course.runtime[part].size, 0);
  let done = 0;
  return (/** @type {number} */ bytes) => {
    done += bytes;
    report(Math.min(done / total, 1), `${(done / 1e6).toFixed(1)} of ${(total / 1e6).toFixed(1)} MB`);
  };
}

function checkBrowser() {
  if (!globalThis.WebAssembly || !globalThis.DecompressionStream || !globalThis.Worker) {
    throw new Error(
      "This browser is too old, or has WebAssembly switched off. Chrome 112, Firefox 114 and Safari 16.4 are the oldest that can run it.",
    );
  }
  if (location.protocol === "file:" && !activity.singleFile) {
    throw new Error(
      "This copy is meant for a web server. To work from a disk, open how-machines-learn.html, in the same folder.",
    );
  }
}

function whyNoWorker() {
  return needsDataWorker
    ? "The site that shows this page does not allow its background worker. Download the file and open it from your computer, or use the hosted site or the SCORM package."
    : `The file ${course.runtime.worker.file} is missing or damaged, or this site does not allow background workers.`;
}
