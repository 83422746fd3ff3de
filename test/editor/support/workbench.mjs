import assert from "node:assert/strict";
import { mkdirSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { PROJECT } from "./sandbox.mjs";

/** What a user does and sees in the editor's window, for a Playwright page. */
export function workbench(page) {
  const input = page.locator(".quick-input-box input");
  const choice = (text) => page.locator(".quick-input-list .monaco-list-row", { hasText: text }).first();

  async function typeInPalette(text) {
    // A key pressed while the window starts is lost.
    await retry(async () => {
      await page.keyboard.press("F1");
      await input.fill(text, { timeout: 3000 });
    });
  }

  async function runCommand(title) {
    await retry(async () => {
      await typeInPalette(`>${title}`);
      await choice(title).click({ timeout: 5000 });
    });
  }

  return {
    input,
    choice,
    runCommand,
    row: (name) => page.locator(".sidebar").getByRole("treeitem", { name }).first(),
    panelText: (text) => page.locator(".sidebar").getByText(text).first(),
    notification: (text) => page.locator(".notification-toast", { hasText: text }),
    webview: () => page.frameLocator("iframe.webview.ready:visible").frameLocator("#active-frame"),

    async openFile(name) {
      await retry(async () => {
        await typeInPalette(name);
        await choice(name).click({ timeout: 5000 });
      });
      await page
        .locator(`.editor-instance .monaco-editor[data-uri$="${encodeURI(name)}"] .view-line`)
        .first()
        .waitFor();
    },

    /** Runs a command, and answers the list that it shows. Whatever takes the focus in between closes that list. */
    async runAndChoose(title, answer) {
      await retry(async () => {
        await runCommand(title);
        await choice(answer).click({ timeout: 5000 });
      });
    },

    /** Answers the editor's own file dialog, which overwrites what is typed, and ignores clicks, while it lists a folder. */
    async chooseFolder(path, button) {
      await choice("..").waitFor();
      await retry(async () => {
        await input.fill(`${dirname(path)}/`);
        await choice(basename(path)).click({ timeout: 5000 });
        await choice(basename(path)).waitFor({ state: "hidden", timeout: 5000 });
        assert.equal(await input.inputValue(), `${path}/`);
      });
      await retry(async () => {
        if (await input.isVisible())
          await page.locator(".quick-input-widget").getByRole("button", { name: button }).click({ timeout: 5000 });
        await input.waitFor({ state: "hidden", timeout: 5000 });
      });
    },

    async chooseFromMenu(row, title) {
      await retry(async () => {
        await page.keyboard.press("Escape");
        await row.click({ button: "right", timeout: 5000 });
        const item = page.getByRole("menuitem", { name: title });
        // A menu ignores the mouse for its first moments.
        await item.click({ timeout: 5000, delay: 200 });
        await item.waitFor({ state: "hidden", timeout: 2000 });
      });
    },

    /** Clicks a button that appears on a row under the mouse. */
    async clickAction(row, title) {
      await retry(async () => {
        await row.hover({ timeout: 5000 });
        await row.getByRole("button", { name: title }).click({ timeout: 5000 });
      });
    },

    /** Rests the mouse on `text` in the editor until a hover holds `expected`, and returns that hover. */
    async hover(text, expected) {
      const hover = page.locator(".monaco-hover:visible", { hasText: expected });
      await retry(async () => {
        await page.mouse.move(0, 0);
        await page.locator(".view-line span span", { hasText: text }).first().hover({ timeout: 5000 });
        await hover.waitFor({ timeout: 5000 });
      });
      return hover;
    },

    async widenSidebar(width) {
      const box = await page.locator(".part.sidebar").boundingBox();
      await page.mouse.move(box.x + box.width, box.y + 200);
      await page.mouse.down();
      await page.mouse.move(box.x + width, box.y + 200, { steps: 3 });
      await page.mouse.up();
    },

    /** Saves build/screenshots/NAME.png. */
    async screenshot(name) {
      const folder = join(PROJECT, "build", "screenshots");
      mkdirSync(folder, { recursive: true });
      await page.screenshot({ path: join(folder, `${name}.png`) });
    },
  };
}

/** Repeats a gesture that the window may drop while it is busy, as a user would. */
export async function retry(gesture, attempts = 8) {
  for (let attempt = 1; ; attempt++) {
    try {
      return await gesture();
    } catch (error) {
      if (attempt === attempts) throw error;
    }
  }
}
