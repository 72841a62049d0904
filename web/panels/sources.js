import { css, html, nothing } from "lit";
import { Query } from "../state/query.js";
import "../views/fill.js";
import { baseName, plural } from "../views/format.js";
import { kindColour, partKey, stackOf } from "../views/grouping.js";
import { inlinedCalls } from "../views/inlined-calls.js";
import { failure, Panel } from "../views/panel.js";
import "../views/private-scratch.js";
import { isAnotherVersion, linesOfFile } from "../views/source-files.js";
import { trafficSigns, trafficText } from "../views/spilled.js";
import { define, enteredValue } from "../views/view.js";
import { readText } from "../workbench/files.js";

/** @import { Fill, SourceCosts } from "../../wasm/api/types/fill.js" */
/** @import { RowText } from "../../wasm/api/types/queries.js" */

/** A longer file is shown in part, round the current line. */
const MOST_LINES = 400;
const LONGEST_LINE = 300;
const MOST_VARIABLES = 4;

/** @param {string} line */
const indentOf = (line) => line.replaceAll("\t", "    ").search(/\S|$/);

/** The user's own source, each line with the registers that it holds at the peak and the spills that it causes. */
export class Sources extends Panel {
  static styles = [
    ...Panel.styles,
    css`
      :host, [role="region"] { flex: auto; display: flex; flex-direction: column; min-height: 0; }
      :host(:not([listing])), :host(:not([listing])) [role="region"] { flex: none; }
      .listing { flex: auto; min-height: 0; overflow: auto; padding: 4px 0; }
      .line { display: grid; grid-template-columns: 30px var(--spills) 28px minmax(0, 1fr); gap: 0 6px; width: 100%; min-height: 0; padding: 0 6px 0 3px; }
      .line { font: 11px/18px var(--mono); text-align: right; border: 0; border-radius: 0; background: none; }
      .line code { font: inherit; text-align: left; white-space: pre-wrap; overflow-wrap: anywhere; }
      /* What wraps goes on under its own start, so that the indents still show the loops. */
      .line code { padding-left: calc(min(var(--indent) * 0.5ch, 30%) + 2ch); text-indent: -2ch; }
      button.line:hover { background: var(--raised); }
      button.line[aria-current="true"] { background: var(--selected); box-shadow: inset 3px 0 var(--accent); }
      .size { background: linear-gradient(var(--colour, transparent) 0 0) 100% 15px / calc(var(--share, 0) * 100%) 3px no-repeat; }
      p.bar[role="group"] { column-gap: 18px; }
      .details { padding: 4px 12px 6px; background: var(--raised); }
    `,
  ];

  /** @type {Query<SourceCosts>} */
  #costs = new Query(this);
  /** @type {Query<Fill>} */
  #fill = new Query(this);
  /** @type {Query<RowText[]>} */
  #selected = new Query(this);
  /** @type {Error | null} */
  #refusal = null;

  render() {
    const { live, row, busy, bank, namedLine } = this.session;
    const costs = this.#costs.want(
      [live, bank],
      live?.outline.rowCount ? () => live.ask("sourceCosts", { bank }) : null,
    );
    this.#fill.want([live, bank], live?.outline.rowCount ? () => live.ask("fill", { bank }) : null);
    const [text] =
      this.#selected.want([live, row], live && row !== null ? () => live.ask("texts", row, 1) : null) ?? [];
    if (!this.session.result?.outline.rowCount) return html`<p class="empty">No instruction to inspect.</p>`;

    const { sources } = this.state;
    const files = [...new Set(costs?.code.map(({ file }) => file))];
    const held = files.filter((file) => linesOfFile(sources, file));
    const candidates = [namedLine, text?.userSource, ...(costs?.lines ?? []), ...(costs?.code ?? [])];
    const current = candidates.find((place) => place?.file && held.includes(place.file));
    const pending = busy || this.#costs.pending || this.#fill.pending || this.#selected.pending;
    this.toggleAttribute("listing", Boolean(current));
    return html`<div role="region" aria-label="Source" aria-busy=${pending}>
      <nextuse-private-scratch .session=${this.session}></nextuse-private-scratch>
      ${
        costs && current?.file
          ? this.#file(costs, held, current.file, Number(current.line), namedLine ?? text?.userSource)
          : [this.#invitation(files), html`<nextuse-fill .session=${this.session} by="line"></nextuse-fill>`]
      }
    </div>`;
  }

  updated() {
    const line = this.find("[data-target]");
    this.keepInSight(this.find(".listing"), line, `${line?.dataset.target} ${this.session.visits}`, "centre");
  }

  /** @param {Event} event */
  async #add(event) {
    const input = /** @type {HTMLInputElement} */ (event.target);
    const files = [...(input.files ?? [])];
    input.value = "";
    try {
      const added = await Promise.all(files.map(async (file) => [file.name, await readText(file)]));
      this.#refusal = null;
      this.session.store.set({ sources: { ...this.state.sources, ...Object.fromEntries(added) } });
    } catch (/** @type {any} */ error) {
      this.#refusal = error;
      this.requestUpdate();
    }
  }

  /** @param {string} label */
  #adder(label) {
    return html`<button @click=${() => this.find("input").click()}>${label}</button>
      <input type="file" multiple hidden aria-label="Source files" @change=${this.#add}>`;
  }

  /** @param {string[]} files Those that the code names. */
  #invitation(files) {
    const strangers = Object.keys(this.state.sources);
    if (!files.length && !strangers.length) return failure(this.#costs);
    const names = files.slice(0, 3).map(baseName).join(" or ");
    return html`<section>
      ${strangers.length ? html`<p class="warning">No instruction of this function comes from ${strangers.join(" or ")}.</p>` : nothing}
      <p ?hidden=${!files.length}>Drop <b>${names}</b> on the page to see each line's registers and spills. It stays in this browser.</p>
      <p class="bar">${files.length ? this.#adder("Add source…") : nothing}${strangers.length ? this.#remover() : nothing}</p>
      ${failure({ error: this.#refusal })}
    </section>`;
  }

  #remover() {
    return html`<button aria-label="Remove the source" @click=${() => this.session.store.set({ sources: {} })}>Remove</button>`;
  }

  /**
   * @param {SourceCosts} costs
   * @param {string[]} held The files that can be shown.
   * @param {string} file
   * @param {number} target The line to bring into sight.
   * @param {{ file: string, line: number } | undefined} selected The line that was named, or else the selected instruction's.
   */
  #file(costs, held, file, target, selected) {
    const lines = linesOfFile(this.state.sources, file) ?? [];
    const byLine = /** @template {{ file: string | null, line: number | null }} T @param {T[]} list */ (
      list,
    ) => new Map(list.filter((one) => one.file === file).map((one) => [one.line, one]));
    const [costOf, codeOf] = [byLine(costs.lines), byLine(costs.code)];
    const unlocated = costs.lines.filter((one) => one.size && !one.file);
    const isRefused = !this.session.busy && [...codeOf.values()].some(({ hasSource }) => !hasSource);
    const doubt = isAnotherVersion(lines, [...codeOf.keys()])
      ? "the code names lines that hold no code here"
      : isRefused && "the compiler's checksum differs";
    const half = MOST_LINES / 2;
    const first = Math.max(0, Math.round(Math.min(target, lines.length) / half) - 1) * half;
    const end = Math.min(lines.length, first + MOST_LINES);
    const most = costs.lines.reduce((greatest, { size }) => Math.max(greatest, size), 1);
    const spills = costs.lines.some(({ stored, reloaded }) => stored || reloaded);
    // The chart has the same colours for lines, where they would mean something else.
    const colourOf = stackOf(this.session) === "kind" ? kindColour : () => "var(--edge)";
    const turn = (/** @type {string} */ label, /** @type {number} */ line) =>
      html`<button class="link details" @click=${() => this.session.nameLine({ file, line })}>${label}</button>`;
    return html`<section>
        <div class="bar">
          <h2 class="clip">${
            held.length > 1
              ? html`<select aria-label="Source file" @change=${(/** @type {Event} */ event) => this.session.nameLine({ file: enteredValue(event), line: 1 })}>
                ${held.map((one) => html`<option value=${one} .selected=${one === file}>${baseName(one)}</option>`)}</select>`
              : baseName(file)
          }</h2>${this.#adder("Add…")}${this.#remover()}
        </div>
        <p class="muted">Each line's part of the <b>${costs.total}</b> registers at the peak${spills ? html`, and its <span class="error">↓ stores and ↑ reloads</span>` : ""}.
          ${unlocated.map(({ size }) => `${size} have no line.`)}</p>
        ${this.#variables()}
        ${doubt ? html`<p class="warning" role="alert">This is not the version that was compiled: ${doubt}. The figures may be on the wrong lines.</p>` : nothing}
        ${failure({ error: this.#refusal })}
      </section>
      <div class="listing" role="group" aria-label=${baseName(file)} tabindex="0" .style=${`--spills:${spills ? 62 : 0}px`}>
        ${first ? turn("Earlier lines", first) : nothing}
        ${lines.slice(first, end).map((text, i) => {
          const line = first + i + 1;
          const cost = costOf.get(line);
          const row = codeOf.get(line)?.row ?? cost?.row ?? null;
          const cells = html`<b class="size" .style=${cost?.kind ? `--share:${cost.size / most};--colour:${colourOf(cost.kind)}` : ""}>${cost?.size || ""}</b>
            <span class="error">${cost && trafficSigns(cost)}</span><span class="muted">${line}</span><code .style=${`--indent:${indentOf(text)}`}>${text.trim().slice(0, LONGEST_LINE) || " "}</code>`;
          const mark = line === target ? line : nothing;
          if (row === null) return html`<div class="line" data-target=${mark}>${cells}</div>`;
          const key = partKey({ file, line });
          const open = cost && key === this.session.part;
          const choose = () => {
            this.session.select(row);
            this.session.togglePart(key);
            this.session.nameLine({ file, line });
          };
          return html`<button class="line" data-target=${mark} aria-current=${selected?.file === file && selected.line === line}
              aria-expanded=${cost ? Boolean(open) : nothing} title=${cost ? this.#summary(cost) : nothing} @click=${choose}>${cells}</button>
            ${open ? this.#details(key, cost) : nothing}`;
        })}
        ${end < lines.length ? turn("Later lines", end + 1) : nothing}
      </div>`;
  }

  /** The few that hold most, each leading to its line. */
  #variables() {
    const named = this.#fill.value?.variables.filter(({ variable, size }) => variable && size) ?? [];
    if (!named.length) return nothing;
    return html`<p class="bar" role="group" aria-label="Largest variables">${named
      .slice(0, MOST_VARIABLES)
      .map(
        (cost) => html`<span><b>${cost.size}</b> <button class="link" title=${cost.label}
        @click=${() => this.session.nameLine(cost)}>${cost.variable?.label}</button></span>`,
      )}</p>`;
  }

  /** @param {SourceCosts["lines"][number]} cost */
  #summary(cost) {
    return `${plural(cost.size, "register")} at the peak${cost.stored || cost.reloaded ? `; ${trafficText(cost)}` : ""}`;
  }

  /**
   * @param {string} key
   * @param {SourceCosts["lines"][number]} cost
   */
  #details(key, cost) {
    const line = this.#fill.value?.lines.find((group) => partKey(group) === key);
    return html`<div class="details"><p>${this.#summary(cost)}.</p>${line ? [inlinedCalls(this, key, line.calls), this.valueTable(key, line.values)] : nothing}</div>`;
  }
}

define("nextuse-sources", Sources);
