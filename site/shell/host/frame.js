// Being a good guest in someone else's page. Messages only go out: nothing here listens to the host.

export const framed = window.parent !== window;

/** @param {object} message */
export const tellHost = (message) => framed && window.parent.postMessage(message, "*");

export function askHostToFit() {
  let asked = 0;
  new ResizeObserver(() => {
    const { width, height } = document.body.getBoundingClientRect();
    // A hidden frame has no width, and its height then means nothing.
    if (!width || !innerWidth || Math.ceil(height) === asked) return;
    asked = Math.ceil(height);
    tellHost({ subject: "lti.frameResize", height: asked });
  }).observe(document.body);
}

/** @param {(seen: boolean) => void} changed */
export function watchVisibility(changed) {
  const observer = new IntersectionObserver(
    (entries) => {
      const { isIntersecting, intersectionRect } = entries[entries.length - 1];
      changed(isIntersecting && intersectionRect.width * intersectionRect.height > 0);
    },
    { threshold: [0, 0.001, 0.02] },
  );
  observer.observe(document.body);
}

/**
 * Bring an element into view by scrolling this page alone; `scrollIntoView` would scroll the host too.
 * @param {HTMLElement} element
 */
export function reveal(element) {
  const { top, bottom } = element.getBoundingClientRect();
  const covered = document.querySelector(".bar")?.getBoundingClientRect().height ?? 0;
  const above = top - covered - 12;
  if (above < 0) scrollBy(0, above);
  else if (bottom > innerHeight) scrollBy(0, Math.min(above, bottom - innerHeight + 12));
}
