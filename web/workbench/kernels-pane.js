// The table of kernels as the page has it: in place of the other views, with its exports, and a button in the header.
import { html, nothing } from "lit";
import { exportKernels, KERNEL_EXPORTS } from "../kernels/exports.js";
import "../kernels/kernels.js";
import { saveFile } from "../share/downloads.js";
import { NO_COMPARISON, swapped } from "../state/sides.js";
import { isSet } from "../state/store.js";
import { plural } from "../views/format.js";
import { picker } from "./pickers.js";

/** @import { Kernels } from "../kernels/kernels.js" */
/** @import { Sides } from "../kernels/surveyor.js" */
/** @import { State } from "../state/store.js" */
/** @import { Workbench } from "./workbench.js" */

/**
 * Those of the build that the views show.
 * @param {Workbench["session"]} session
 * @param {Sides | null} sides
 */
const kernelsOnShow = ({ state }, sides) => sides?.[state.side]?.overview.functions;

/** @param {Workbench} workbench */
export function kernelsButton({ session, surveyor }) {
  const isShown = session.state.maximized === "kernels";
  if (!isShown && !session.hasManyKernels) return nothing;
  const { sides, isPending } = surveyor.progress;
  const kernels = isPending ? undefined : kernelsOnShow(session, sides);
  const spilling = kernels?.filter(({ outcome }) => outcome === "spills").length;
  return html`<button class="kernels" aria-pressed=${isShown} title="Every kernel in one table, the worst first"
    @click=${() => session.store.set({ maximized: isShown ? null : "kernels" })}
    >${kernels ? plural(kernels.length, "kernel") : "Kernels"}${spilling ? html`, <b class="error">${spilling} ${spilling === 1 ? "spills" : "spill"}</b>` : nothing}</button>`;
}

/**
 * A green verdict must not be taken for the whole file's.
 * @param {Workbench} workbench
 */
export function othersThatSpill({ session, surveyor }) {
  const { sides, isPending } = surveyor.progress;
  const isAboutKernels = session.hasManyKernels && !isPending && session.verdict?.outcome === "fits";
  const count =
    isAboutKernels && kernelsOnShow(session, sides)?.filter(({ outcome }) => outcome === "spills").length;
  if (!count) return nothing;
  return html`<p class="others error" role="status">${plural(count, "other kernel")} here ${count === 1 ? "spills" : "spill"}.
    <button class="link" @click=${() => session.store.set({ maximized: "kernels" })}>See the table</button></p>`;
}

/** @param {Workbench} workbench */
function tools(workbench) {
  const { session, surveyor, opener } = workbench;
  const { sides, isPending } = surveyor.progress;
  const save = (/** @type {typeof KERNEL_EXPORTS[number]} */ { format, ending }) => {
    const { shown } = /** @type {Kernels} */ (workbench.find("nextuse-kernels"));
    if (shown) saveFile([exportKernels(shown, format)], "kernels", ending);
  };
  const { state, store } = session;
  // The build on show stays, with its folder.
  const stop = () =>
    store.set({
      ...NO_COMPARISON,
      ...(state.side === "after" && isSet(state, "otherFiles") && { files: state.otherFiles }),
    });
  const isSwappable = isSet(state, "files") === isSet(state, "otherFiles");
  const second = { label: "Compare with a folder…", name: "Second folder", folder: true };
  return html`${sides?.after ? html`<button ?hidden=${!isSwappable} @click=${() => store.set(swapped(state))}>Swap</button><button @click=${stop}>Stop comparing</button>` : picker(second, (picked) => opener.openSecond(picked))}
    <span class="group">${KERNEL_EXPORTS.map(
      (item) =>
        html`<button aria-label="Download ${item.label}" ?disabled=${!sides || isPending} @click=${() => save(item)}>${item.label}</button>`,
    )}</span>`;
}

/**
 * While a folder is being opened, it has that folder's first rows.
 * @param {Workbench} workbench
 */
export function kernelsPane(workbench) {
  const { session, surveyor, documents, opener } = workbench;
  const { preview } = opener;
  const onShow = (/** @type {CustomEvent<Partial<State>>} */ { detail }) => {
    documents.showKernel(detail);
    // The row that had the focus is gone, and this button leads back to it.
    workbench.find("button.kernels").focus();
  };
  return html`<nextuse-kernels class="pane maximized" .session=${session} .progress=${preview ?? surveyor.progress} ?preview=${preview} @show=${onShow}>
    ${preview ? html`<button @click=${() => opener.cancel()}>Cancel</button>` : tools(workbench)}
  </nextuse-kernels>`;
}
