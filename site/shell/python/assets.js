// The runtime's files, from the host or from inside the single file.

import { activity, course } from "../course.js";
import { mirrors } from "./fence.js";

const STALLED_AFTER = 30_000;

/**
 * @param {string} name
 * @param {{fresh: boolean, arrived: (bytes: number) => void}} options `fresh` goes past every cache
 */
export async function loadAsset(name, { fresh, arrived }) {
  const { file, size } = course.runtime[name];
  const abort = new AbortController();
  let timer = 0;
  const wait = () => {
    clearTimeout(timer);
    timer = window.setTimeout(() => abort.abort(), STALLED_AFTER);
  };
  const damaged = activity.singleFile
    ? "is cut off or damaged in this copy of the course. Download it again"
    : "arrived cut off or damaged";
  let trouble = activity.singleFile ? damaged : "could not be fetched. Check your connection";
  try {
    const address = activity.singleFile ? await inlineAddress(file) : file;
    wait();
    const response = await fetch(address, { signal: abort.signal, cache: fresh ? "reload" : "default" });
    if (!response.ok || !response.body) {
      trouble = `is missing (the server answered ${response.status})`;
      throw new Error(trouble);
    }
    if (response.redirected) mirrors.add(new URL(response.url).origin);
    trouble = damaged;
    let received = 0;
    const counted = response.body.pipeThrough(
      new TransformStream({
        transform(chunk, stream) {
          wait();
          received += chunk.length;
          arrived(chunk.length);
          stream.enqueue(chunk);
        },
      }),
    );
    // Packs are gzipped by the build, because many hosts would not. Gzip's checksum also finds damage.
    const gzipped = file.endsWith(".bin") || activity.singleFile;
    const stream = gzipped ? counted.pipeThrough(new DecompressionStream("gzip")) : counted;
    const bytes = await new Response(stream).arrayBuffer();
    if (file.endsWith(".bin") && received !== size) throw new Error(trouble);
    return bytes;
  } catch (cause) {
    throw new Error(`The file ${file} ${abort.signal.aborted ? "stopped arriving" : trouble}.`, { cause });
  } finally {
    clearTimeout(timer);
  }
}

/** @param {string} file */
async function inlineAddress(file) {
  if (document.readyState === "loading") {
    await new Promise((parsed) => document.addEventListener("DOMContentLoaded", parsed));
  }
  return `data:;base64,${document.getElementById(file)?.textContent ?? ""}`;
}
