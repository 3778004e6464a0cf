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

/** @type {{script: string, started: (worker: Worker) => void}} */
export const next = { script: "", started: () => {} };

/**
 * @param {typeof Worker} PyScriptWorker
 * @param {WorkerOptions} options
 */
export function launch(PyScriptWorker, options) {
  const address = needsDataWorker ? `data:text/javascript,${encodeURIComponent(STARTER)}` : course.runtime.worker.file;
  const worker = new PyScriptWorker(address, options);
  if (needsDataWorker) worker.postMessage(next.script);
  next.started(worker);
  return worker;
}
