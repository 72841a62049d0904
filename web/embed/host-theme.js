// Whether the page around an element is light or dark. Each site has its own switch, so this goes
// by the colours that result.

/** @type {CanvasRenderingContext2D | undefined} */
let pen;

/**
 * A computed colour can be in any notation, and a canvas reads them all.
 * @param {string} colour
 */
function measure(colour) {
  pen ??= /** @type {CanvasRenderingContext2D} */ (
    document.createElement("canvas").getContext("2d", { willReadFrequently: true })
  );
  pen.clearRect(0, 0, 1, 1);
  pen.fillStyle = colour;
  pen.fillRect(0, 0, 1, 1);
  const [red, green, blue, alpha] = pen.getImageData(0, 0, 1, 1).data;
  return { isDark: 0.3 * red + 0.59 * green + 0.11 * blue < 128, isOpaque: alpha > 127 };
}

/** @param {Element} element */
function* ancestry(element) {
  for (let /** @type {Element | undefined} */ at = element; at; ) {
    yield at;
    at = at.parentElement ?? /** @type {ShadowRoot} */ (at.getRootNode()).host;
  }
}

/**
 * By the nearest background, or else by the text.
 * @param {Element} element
 */
export function hostTheme(element) {
  for (const ancestor of ancestry(element)) {
    const { isDark, isOpaque } = measure(getComputedStyle(ancestor).backgroundColor);
    if (isOpaque) return isDark ? "dark" : "light";
  }
  return measure(getComputedStyle(element).color).isDark ? "light" : "dark";
}

/**
 * Calls back whenever the theme may have changed.
 * @param {Element} element
 * @param {() => void} onChange
 * @param {AbortSignal} signal Ends it.
 */
export function watchTheme(element, onChange, signal) {
  const observer = new MutationObserver(onChange);
  for (const ancestor of ancestry(element)) observer.observe(ancestor, { attributes: true });
  signal.addEventListener("abort", () => observer.disconnect());
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", onChange, { signal });
  // Some sites fade from one theme to the other.
  const onFade = (/** @type {TransitionEvent} */ { target }) =>
    /** @type {Node} */ (target).contains(element) && onChange();
  document.addEventListener("transitionend", onFade, { signal });
}
