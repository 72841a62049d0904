// Starts embed.html: the element's view, of the permalink in the address.
import { css } from "lit";
import { decodeFragment } from "../wasm/api/permalink.js";
import { Embed } from "./embed/base.js";
import { fetchText } from "./share/fetch-text.js";
import { define } from "./views/view.js";

/**
 * The table of kernels fills the page, and is a view like any other here.
 * @param {import("../wasm/api/permalink.js").LinkState} state
 */
const frameState = (state) =>
  state.maximized === "kernels" ? { ...state, view: "kernels", maximized: null } : state;

class Frame extends Embed {
  static styles = [
    Embed.styles,
    css`
      :host { margin: 0; }
      .apart { display: flex; flex-direction: column; height: 100dvh; }
      nextuse-viewer { flex: 1; min-height: 0; border: 0; border-radius: 0; --nextuse-height: 0; }
    `,
  ];

  /** @param {AbortSignal} signal */
  async read(signal) {
    const link = decodeFragment(location.hash);
    if (!link) throw new Error("There is nothing to show: this address has no #v1= or #src= after it.");
    if ("state" in link) return { ...link, state: frameState(link.state) };
    return {
      state: frameState({ ...link.choices, mir: await fetchText(link.src, signal) }),
      source: new URL(link.src, location.href).href,
    };
  }
}

define("nextuse-frame", Frame);

const frame = new Frame();
// A frame cannot see its host's colours, but its own follow the `color-scheme` of the <iframe>.
frame.setAttribute("theme", new URLSearchParams(location.search).get("theme") ?? "auto");
addEventListener("hashchange", () => frame.reload());
document.body.append(frame);
