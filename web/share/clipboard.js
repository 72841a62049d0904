/**
 * Safari lets a page copy only while it handles the click, so a text that is still being made is promised to it.
 * @param {Promise<string>} text
 */
export function copyText(text) {
  const blob = text.then((content) => new Blob([content], { type: "text/plain" }));
  // The browser reports the failure, unless it refuses before it looks.
  blob.catch(() => {});
  return navigator.clipboard.write([new ClipboardItem({ "text/plain": blob })]);
}
