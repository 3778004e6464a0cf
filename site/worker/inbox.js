// The runtime's files come from the page as bytes, so the worker needs no address and no network.

/** @type {Map<string, {bytes: Promise<ArrayBuffer>, deliver: (bytes: ArrayBuffer) => void}>} */
const slots = new Map();

/** @param {string} name */
function slot(name) {
  let found = slots.get(name);
  if (!found) {
    /** @type {(bytes: ArrayBuffer) => void} */
    let deliver = () => {};
    found = { bytes: new Promise((resolve) => (deliver = resolve)), deliver };
    slots.set(name, found);
  }
  return found;
}

/** @param {string} name */
export async function take(name) {
  const bytes = await slot(name).bytes;
  slots.delete(name);
  return bytes;
}

addEventListener("message", (event) => {
  if (!event.data?.part) return;
  event.stopImmediatePropagation();
  slot(event.data.part).deliver(event.data.bytes);
});
