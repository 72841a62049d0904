// Retakes docs/screenshot.png from the built site: node scripts/screenshot.js
import { join } from "node:path";
import { settled, startSite } from "../tests/page/browser.js";
import { ROOT } from "./lib/run.js";

const site = await startSite();
try {
  const { page } = await site.open({ viewport: { width: 1366, height: 768 } });
  await page.getByRole("combobox", { name: "Examples and drafts" }).selectOption("stencil");
  await page.getByRole("heading", { name: /^Spills/ }).waitFor();
  await page.mouse.move(0, 0);
  await settled(page);
  await page.screenshot({ path: join(ROOT, "docs/screenshot.png") });
} finally {
  await site.close();
}
