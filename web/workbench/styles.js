import { css } from "lit";

export const workbenchStyles = css`
  :host { display: flex; flex-direction: column; height: 100dvh; background: var(--page); }
  header { position: relative; display: flex; gap: 6px 10px; align-items: center; padding: 7px 12px; }
  header { border-bottom: 1px solid var(--line); background: var(--surface); }
  header :is(button, select) { height: 26px; }
  h1 { font: 700 15px var(--mono); letter-spacing: -0.02em; }
  h1 span { color: var(--orange); }
  .group { display: flex; gap: 6px; align-items: center; }
  .name { display: flex; gap: 4px; min-width: 60px; max-width: 28vw; font-weight: 600; }
  /* A long path loses its start. */
  .name .clip { direction: rtl; }
  .end { margin-left: auto; }

  .messages { position: fixed; z-index: 5; left: 50%; top: 96px; translate: -50%; display: grid; gap: 8px; width: max-content; max-width: min(640px, 94vw); }
  .messages > * { gap: 12px; min-width: 0; padding: 8px 12px; overflow-wrap: anywhere; box-shadow: 0 6px 24px #0003; }
  .messages > * { background: var(--surface); border: 1px solid var(--edge); border-radius: 8px; }
  .messages .problem { border-color: var(--error); border-left-width: 4px; }
  .messages button { flex: none; }
  .messages nextuse-command { margin-top: 4px; }
  progress { width: 90px; accent-color: var(--accent); }

  main { flex: 1; min-height: 0; display: grid; grid-template-columns: var(--left, 25%) 1px minmax(0, 1fr) 1px var(--right, max(24%, 320px)); }
  /* Source lines need more width than the inspector does. */
  main.instructions:not(.bare):has([with-source]) { grid-template-columns: var(--left, 20%) 1px minmax(0, 1fr) 1px var(--right, 34%); }
  .column { display: grid; min-height: 0; grid-template-columns: minmax(0, 1fr); }
  .left { grid-template-rows: var(--editor, 38%) 1px minmax(0, 1fr); }
  .middle { grid-template-rows: var(--chart, 46%) 1px minmax(0, 1fr); }
  main.source { grid-template: "panels bar chart" minmax(0, 1fr) / var(--source, 48%) 1px minmax(0, 1fr); }
  main.source.with-editor { grid-template-areas: "panels bar chart" "panels bar editor"; grid-template-rows: minmax(0, 7fr) minmax(0, 3fr); }
  .source .column { display: contents; }
  .source :is(#graph, #grid, .column [role="separator"], .left + [role="separator"]), .source:not(.with-editor) #editor { display: none; }
  .source > [role="separator"] { grid-area: bar; }
  .source nextuse-panels { grid-area: panels; }
  .source #chart:not(.maximized) { grid-area: chart; }
  .source #editor { grid-area: editor; border-top: 1px solid var(--line); }
  .pane { display: flex; flex-direction: column; min-height: 0; min-width: 0; background: var(--surface); }
  .pane > .body { flex: 1; min-height: 0; }
  :is(#grid, #graph, #chart) > .body { contain: strict; }
  .pane.maximized { position: absolute; inset: 0; z-index: 3; }
  main { position: relative; }
  main:has(.maximized) :is(.pane:not(.maximized), [role="separator"]) { visibility: hidden; }
  .title { display: flex; flex-wrap: wrap; gap: 4px 8px; align-items: center; min-height: 34px; padding: 4px 4px 4px 10px; font-size: 12px; }
  .title { border-bottom: 1px solid var(--line); }
  .title h2 { font-size: 12px; font-weight: 600; }
  .title .muted.clip { flex: 1 1 0; }
  .maximize { margin-left: auto; width: 24px; padding: 0; border-color: transparent; color: var(--muted); }
  .filter { flex: 1 1 70px; min-width: 0; max-width: 150px; }

  nextuse-notices { flex: none; }
  nextuse-verdict { flex: none; max-height: 40vh; overflow: auto; box-shadow: 0 1px var(--line); z-index: 1; }
  .others { flex: none; padding: 4px 16px; font-size: 12px; background: var(--surface); border-block: 1px solid var(--line); }
  /* With counts and no code, the text and what is said about it are all there is. */
  main.bare { grid-template: "notices notices" auto "editor editor" minmax(0, 1fr) / minmax(0, 1fr) minmax(0, 1fr); gap: 0 1px; }
  main.bare.comparing { grid-template-areas: "notices notices" "editor panels"; }
  .bare #grid { grid-area: notices; }
  .bare #editor:not(.maximized) { grid-area: editor; }
  .bare .column { display: contents; }
  .bare nextuse-panels, .bare :is(#graph, #chart, [role="separator"], #grid > :is(.title, .body)) { display: none; }
  main.bare.comparing nextuse-panels.pane { display: flex; grid-area: panels; }

  [role="separator"] { position: relative; z-index: 2; background: var(--line); cursor: row-resize; touch-action: none; }
  [role="separator"][aria-orientation="vertical"] { cursor: col-resize; }
  [role="separator"]::after { content: ""; position: absolute; inset: -3px 0; }
  [role="separator"][aria-orientation="vertical"]::after { inset: 0 -3px; }
  [role="separator"]:is(:hover, :focus-visible) { outline: 1px solid var(--accent); outline-offset: 0; background: var(--accent); }

  dialog { width: min(880px, 94vw); padding: 16px 20px; color: inherit; background: var(--surface); border: 1px solid var(--line); border-radius: 10px; }
  dialog::backdrop { background: #0006; }
  .help form { display: flex; justify-content: space-between; align-items: center; }
  .help h2 { font-size: 16px; }
  .help h3 { font-size: 13px; padding-top: 12px; }
  .help section { break-inside: avoid; }
  .columns { columns: 340px; column-gap: 28px; }
  dl { display: grid; grid-template-columns: 130px 1fr; gap: 4px 10px; margin: 6px 0 0; }
  dd { margin: 0; color: var(--muted); }
  kbd { padding: 0 4px; font: 11px var(--mono); border: 1px solid var(--line); border-radius: 4px; background: var(--raised); }

  /* One column, with the answer before the details. */
  @media (max-width: 900px) {
    :host { height: auto; }
    main { display: flex; flex-direction: column; gap: 8px; }
    header { flex-wrap: wrap; }
    .name { max-width: none; }
    .end { flex-wrap: wrap; }
    .column { display: contents; }
    [role="separator"], .maximize, .keys { display: none; }
    .pane.maximized { position: static; }
    main:has(.maximized) .pane:not(.maximized) { visibility: visible; }
    .pane > .body { flex: none; height: 60vh; }
    main:has(nextuse-kernels) > :not(nextuse-kernels, .messages) { display: none; }
    nextuse-kernels { height: 85dvh; }
    #editor > .body { height: 26vh; }
    #grid > .body { height: 48vh; }
    #chart > .body { height: 250px; }
    nextuse-verdict { max-height: none; }
    #grid, #editor { order: 1; }
    nextuse-panels { height: 80vh; }
    #graph { order: 1; }
    header > nextuse-chooser { order: 1; width: 100%; }
  }
`;
