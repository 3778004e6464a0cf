// The activity that a link carries, in its `activity` key, beside the keys of the open lab.

const KEY = /[#&]activity=([^&]*)/;

/**
 * @param {string} link
 * @returns {string | undefined} still encoded
 */
export const carriedBy = (link) => link.match(KEY)?.[1];

/** @param {string} fragment */
export const withoutActivity = (fragment) => fragment.replace(KEY, "").replace(/^&/, "#");

/**
 * @param {string} encoded
 * @returns {string} its JSON, or nothing where it is damaged, which Python then says
 */
export function decode(encoded) {
  try {
    const bytes = Uint8Array.from(atob(encoded.replaceAll("-", "+").replaceAll("_", "/")), (it) => it.charCodeAt(0));
    return new TextDecoder().decode(bytes);
  } catch {
    return "";
  }
}
