// Times a saved comparison in Chromium: node bench/first-paint.mjs PAGE
/* global document, requestAnimationFrame */
import { pathToFileURL } from "node:url";
import { launchChromium } from "../test/editor/support/code-server.mjs";

const LOADS = 5;

const browser = await launchChromium();
try {
  const result = { nodes: 0, painted: [], unfolded: [] };
  for (let load = 0; load < LOADS; load++) {
    const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
    await page.goto(pathToFileURL(process.argv[2]).href);
    const { nodes, painted, unfolded } = await page.evaluate(async () => {
      const nextPaint = () =>
        new Promise((resolve) => requestAnimationFrame(() => setTimeout(() => resolve(performance.now()))));
      if (!document.querySelector(".canvas svg")) throw new Error("The picture was not drawn.");
      const painted = await nextPaint();
      for (const toggle of document.querySelectorAll('[data-action^="fold"][aria-pressed="true"]')) toggle.click();
      const unfolded = (await nextPaint()) - painted;
      return { painted, unfolded, nodes: JSON.parse(document.querySelector(".canvas").dataset.picture).nodes.length };
    });
    result.nodes = nodes;
    result.painted.push(painted);
    result.unfolded.push(unfolded);
    await page.close();
  }
  console.log(JSON.stringify(result));
} finally {
  await browser.close();
}
