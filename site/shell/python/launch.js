// One worker script, two ways to start it. PyScript calls `launch` in place of `new Worker` (see tools/patches.mjs).

import { activity, course } from "../course.js";

/** A page on disk or in a sandbox has no origin to share with a worker file. */
export const needsDataWorker = Boolean(activity.singleFile) || origin === "null";

// Waits for the real script as text, and then passes on PyScript's greetings, which came first.
const STARTER = `const early = [];
onmessage = (event) => {
  if (typeof event.data !== "string") return early.push(event);
  event.stopImmediatePropagation();
  onmessage = null;
  (0, eval)(event.data);
  for (const { data, ports } of early) dispatchEvent(new MessageEvent("message", { data, ports: [...ports] }));
};`;

/** @type {{script?: string, started: (worker: Worker) => void}[]} with a script, it is a data: worker */
export const waiting = [];

/**
 * @param {typeof Worker} PyScriptWorker
 * @param {WorkerOptions} options
 */
export function launch(PyScriptWorker, options) {
  const { script, started } = waiting.splice(0, 1)[0];
  const address = script ? `data:text/javascript,${encodeURIComponent(STARTER)}` : course.runtime.worker.file;
  const worker = new PyScriptWorker(address, options);
  if (script) worker.postMessage(script);
  started(worker);
  return worker;
}
