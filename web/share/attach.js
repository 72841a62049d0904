import { Navigation } from "./navigation.js";
import { Share } from "./share.js";

/**
 * Gives the page its Share button, and opens what the address names.
 * @param {import("../workbench/workbench.js").Workbench} workbench With its session.
 */
export function attachSharing(workbench) {
  const { session } = workbench;
  const share = new Share();
  share.slot = "actions";
  share.session = session;
  const navigation = new Navigation(session.store, (message) => {
    share.tell(message);
    session.link = message?.link ?? null;
    session.requestUpdate();
  });
  share.onLink = (fragment) => navigation.showInAddress(fragment);
  share.onDismiss = () => navigation.dismiss();
  workbench.append(share);
}
