// SCORM 1.2: progress comes from the LMS and goes back to it. Nothing is kept in the browser.

const MOST_SUSPEND_DATA = 4096;
const MOST_FRAMES = 20;

/** @typedef {Record<string, (...values: string[]) => string>} Api */

/**
 * @param {Window | null} start
 * @returns {Api | undefined}
 */
function search(start) {
  for (let frame = start, depth = 0; frame && depth < MOST_FRAMES; frame = frame.parent, depth++) {
    try {
      const { API } = /** @type {any} */ (frame);
      if (API) return API;
    } catch {
      // A frame of another origin hides its API, but one above it may not.
    }
    if (frame === frame.parent) break;
  }
  return undefined;
}

/**
 * @param {(problem: string) => void} warn
 * @returns {import("./progress.js").Store}
 */
export function scormStore(warn) {
  const api = search(window) ?? search(window.opener) ?? search(window.top?.opener);
  if (!api || String(api.LMSInitialize("")) !== "true") {
    warn(
      "This page could not reach your course, so nothing will be recorded. Open it from the course to have it count.",
    );
    return { read: () => null, write() {} };
  }
  const get = (/** @type {string} */ name) => String(api.LMSGetValue(`cmi.${name}`));
  /** @type {(name: string, value: string) => boolean} */
  const set = (name, value) => String(api.LMSSetValue(`cmi.${name}`, value)) === "true";
  const commit = () => String(api.LMSCommit("")) === "true";

  let status = get("core.lesson_status");
  let score = Number(get("core.score.raw")) || 0;
  let data = get("suspend_data");
  const began = Date.now();
  // Left at "not attempted", some systems mark the lesson complete on leaving.
  if (["not attempted", ""].includes(status)) set("core.lesson_status", (status = "incomplete"));
  // Said now, because a closing page may never get to say it. Finished work is resumed too, so that it still shows.
  set("core.exit", "suspend");
  commit();

  let open = true;
  addEventListener("pagehide", () => {
    if (!open) return;
    open = false;
    set("core.session_time", duration(Date.now() - began));
    api.LMSFinish("");
  });
  // Coming back from the browser's page cache would find the session finished.
  addEventListener("pageshow", ({ persisted }) => persisted && location.reload());

  return {
    read: () => data,
    write(saved, share) {
      if (!open) return;
      data = JSON.stringify(saved);
      // A link full of hand-placed points may not fit; its lab always does.
      if (data.length > MOST_SUSPEND_DATA) data = JSON.stringify({ ...saved, link: saved.link?.split("&")[0] });
      const results = [set("suspend_data", data)];
      const earned = Math.floor(100 * (share ?? 0));
      if (earned > score) {
        score = earned;
        results.push(set("core.score.min", "0"), set("core.score.max", "100"), set("core.score.raw", String(score)));
      }
      if ((share ?? 1) === 1 && !["completed", "passed"].includes(status))
        results.push(set("core.lesson_status", (status = "completed")));
      if (!commit() || results.includes(false))
        warn("Your course did not accept your latest progress. It will be sent again with your next step.");
      if (results.includes(false)) [score, status] = [Number(get("core.score.raw")) || 0, get("core.lesson_status")];
    },
  };
}

/** @param {number} milliseconds */
function duration(milliseconds) {
  const seconds = Math.round(milliseconds / 1000);
  const parts = [Math.min(seconds / 3600, 9999), (seconds / 60) % 60, seconds % 60];
  return parts.map((part) => String(Math.floor(part)).padStart(2, "0")).join(":");
}
