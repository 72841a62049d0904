import { css, html } from "lit";
import "../kernels/kernels.js";
import { Surveyor } from "../kernels/surveyor.js";
import { NO_WHAT_IF } from "../state/store.js";
import { define, View } from "../views/view.js";

/** @import { State } from "../state/store.js" */

/** The table of kernels in an embed, where a click shows that kernel's verdict. */
class EmbeddedKernels extends View {
  static styles = css`:host { display: grid; grid-template: minmax(0, 1fr) / minmax(0, 1fr); }`;

  /** @type {Surveyor | undefined} */
  #surveyor;

  render() {
    const { session } = this;
    this.#surveyor ??= new Surveyor(session.engine, this);
    this.#surveyor.follow(session, true);
    const onShow = (/** @type {CustomEvent<Partial<State>>} */ { detail }) =>
      session.store.set({
        ...("mir" in detail && NO_WHAT_IF),
        ...detail,
        view: "verdict",
      });
    return html`<nextuse-kernels .session=${session} .progress=${this.#surveyor.progress} @show=${onShow}></nextuse-kernels>`;
  }
}

define("nextuse-embedded-kernels", EmbeddedKernels);
