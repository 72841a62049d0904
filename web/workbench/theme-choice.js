// Light, dark, or as the system has it. It is the reader's choice, so it is no part of the state in a link.

const KEY = "nextuse.theme.v1";
const THEMES = ["system", "dark", "light"];

export const themeName = () => document.documentElement.style.colorScheme || "system";

/** @param {string | null} theme */
function apply(theme) {
  document.documentElement.style.colorScheme = theme === "dark" || theme === "light" ? theme : "";
}

export function nextTheme() {
  apply(THEMES[(THEMES.indexOf(themeName()) + 1) % THEMES.length]);
  try {
    localStorage.setItem(KEY, themeName());
  } catch {
    // With storage switched off, the choice lasts until a reload.
  }
}

export function restoreTheme() {
  try {
    apply(localStorage.getItem(KEY));
  } catch {
    // As above.
  }
}
