import { css } from "lit";

export const shareStyles = css`
  .open { height: 26px; padding: 0 12px; font-weight: 600; color: var(--surface); background: var(--accent); border-color: var(--accent); }
  .open:focus-visible { outline-offset: 1px; }
  dialog {
    color: var(--text); background: var(--surface); border: 1px solid var(--edge); border-radius: 8px;
    box-shadow: 0 6px 24px #0003; overflow-wrap: anywhere;
  }
  dialog { inset: 44px 12px auto auto; width: min(560px, 100vw - 24px); max-height: calc(100dvh - 56px); padding: 0; }
  section { padding: 12px 16px; border-top: 1px solid var(--line); }
  section:first-child { border: 0; }
  section > * + * { margin-top: 8px; }
  h2 { font-size: 15px; }
  h3 { font-size: 13px; }
  .bar { display: flex; flex-wrap: wrap; gap: 6px; align-items: center; }
  .bar > :is(h2, h3) { flex: 1; }
  .field { display: grid; grid-template-columns: 96px minmax(0, 1fr) 64px; gap: 8px; align-items: center; }
  .field textarea { font: 12px/22px var(--mono); color: var(--muted); background: var(--raised); }
  .field textarea { white-space: pre; resize: none; overflow: hidden; height: 24px; }
  .field button { padding: 0; }
  .choice { display: flex; margin-top: 6px; gap: 6px; align-items: start; }
  .choice input { min-height: 0; margin: 3px 0 0; accent-color: var(--accent); }
  .choice span span { display: block; font-size: 12px; }
  [role]:empty { margin: 0; }
`;
