// A cue for what lies below the edge of a part that scrolls.

/** Sets the class `more` on `frame` while any of the `parts` can be scrolled further down.
 * @param {HTMLElement} frame @param {HTMLElement[]} parts */
export function cueScrolling(frame, parts) {
  const hasMore = (/** @type {HTMLElement} */ part) => part.scrollHeight - part.scrollTop - part.clientHeight > 8;
  const update = () => frame.classList.toggle("more", parts.some(hasMore));
  const sizes = new ResizeObserver(update);
  for (const part of parts) {
    const watchSizes = () => [part, ...part.children].forEach((box) => sizes.observe(box));
    part.addEventListener("scroll", update);
    new MutationObserver(watchSizes).observe(part, { childList: true });
    watchSizes();
  }
}
