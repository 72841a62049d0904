import { css } from "lit";

/** For the outermost element. The views inside inherit the tokens, and `color-scheme` picks the theme. */
export const tokens = css`
  :host {
    --page: light-dark(#f3f4f6, #101216);
    --surface: light-dark(#ffffff, #181b20);
    --raised: light-dark(#f7f8fa, #1e2229);
    --line: light-dark(#dfe2e7, #2d323b);
    --edge: light-dark(#8d95a3, #6b7585);
    --text: light-dark(#1b1f27, #e2e5ea);
    --muted: light-dark(#565e6c, #a3abb8);
    --accent: light-dark(#1b56c4, #86b3ff);
    --selected: light-dark(#e4edfd, #1f2f4b);
    --loop: light-dark(#6b5bd214, #9d8fff17);
    --loop-line: light-dark(#6454c8, #a99dfa);
    --heat: light-dark(#f2a33c, #8a5210);
    --teal: light-dark(#0b6b66, #5ccfc4);
    --orange: light-dark(#a3470a, #f5a65b);
    --magenta: light-dark(#9c2f86, #ee93d8);
    --green: light-dark(#3f6a0e, #a3d16b);
    --band-0: light-dark(#ee9b4b, #c97b2e);
    --band-1: light-dark(#76a9e6, #4a7fc2);
    --band-2: light-dark(#b49be0, #8468b8);
    --band-3: light-dark(#6cc3a7, #38927a);
    --band-4: light-dark(#efd673, #a8953a);
    --band-5: light-dark(#d9b3bd, #8f6672);
    --error: light-dark(#b4231f, #ff9089);
    --warning: light-dark(#7d5700, #e9c157);
    --mono: ui-monospace, "SF Mono", "Cascadia Mono", Menlo, Consolas, "Liberation Mono", monospace;
    font: 13px/1.4 system-ui, "Segoe UI", "Liberation Sans", sans-serif;
    color: var(--text);
  }
`;

/** For every view. */
export const common = css`
  * { box-sizing: border-box; scrollbar-width: thin; }
  [hidden] { display: none !important; }
  :focus-visible { outline: 2px solid var(--accent); outline-offset: -2px; }
  figure, h1, h2, h3, p, ul, ol { margin: 0; padding: 0; }
  ul, ol { list-style: none; }
  code, .mono { font: 12px var(--mono); }
  button, select, input, textarea {
    font: inherit; color: inherit; background: var(--surface);
    border: 1px solid var(--line); border-radius: 5px; min-height: 24px; padding: 0 8px;
  }
  select { padding: 0 2px; text-overflow: ellipsis; }
  ::placeholder { color: var(--muted); }
  button { cursor: pointer; white-space: nowrap; }
  button:hover { border-color: var(--edge); }
  button:disabled { opacity: 0.5; cursor: default; }
  button[aria-pressed="true"] { background: var(--selected); color: var(--accent); border-color: var(--accent); }
  .link { border: 0; background: none; padding: 0; color: var(--accent); }
  .link:hover { text-decoration: underline; }
  .choices { display: flex; }
  .choices button { border-radius: 0; margin-left: -1px; }
  .choices button[aria-pressed="true"] { position: relative; }
  .choices button:first-child { border-radius: 5px 0 0 5px; }
  .choices button:last-child { border-radius: 0 5px 5px 0; }
  .swatch { display: inline-block; flex: none; width: 9px; height: 9px; margin-right: 4px; border-radius: 2px; }
  .muted { color: var(--muted); }
  .error { color: var(--error); }
  .warning { color: var(--warning); }
  .bank-0 { color: var(--teal); }
  .bank-1 { color: var(--orange); }
  .bank-2 { color: var(--magenta); }
  .bank-3 { color: var(--green); }
  .clip { overflow: hidden; text-overflow: ellipsis; white-space: nowrap; min-width: 0; }
  .empty { padding: 16px; color: var(--muted); }
  .unseen { position: absolute; width: 1px; height: 1px; overflow: hidden; clip-path: inset(50%); white-space: nowrap; }
  [data-register] { cursor: pointer; border-radius: 3px; }
  .chosen { outline: 1.5px solid var(--accent); outline-offset: -1px; background: var(--selected); }
  .stale { opacity: 0.45; }
`;
