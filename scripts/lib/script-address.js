// Stands for `import.meta.url` in the bundle for a plain script tag, which is no module.
const script = /** @type {HTMLScriptElement | undefined} */ (globalThis.document?.currentScript);

export const scriptAddress = script?.src || location.href;
