// Keeps someone else's code off the network. A data: worker takes on its page's content security policy.

import { make } from "../dom.js";

/** @type {Set<string>} other hosts to which this one has redirected our files, as some LMSs do */
export const mirrors = new Set();

/** A policy cannot be lifted again, so it goes up only when it is needed, and lets the site's own folder through. */
export function raiseFence() {
  const folder = location.protocol.startsWith("http") ? new URL(".", location.href).href : "";
  const ours = [folder.replace(/[;,]/g, encodeURIComponent), ...mirrors, "data:", "blob:"].join(" ");
  const content = `default-src ${ours} 'unsafe-inline' 'unsafe-eval'`;
  document.head.append(make("meta", { "http-equiv": "Content-Security-Policy", content }));
}
