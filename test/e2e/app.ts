import { existsSync, mkdirSync } from 'node:fs';
import { basename, dirname } from 'node:path';
import AxeBuilder from '@axe-core/playwright';
import { test as base, expect, type Page } from '@playwright/test';
import sharp from 'sharp';
import { launchApp } from '../support/launch';

const LOCAL = /^(http:\/\/127\.0\.0\.1:|app:|blob:|data:)/;
// Reads in flight when a window opens another project still name the old one, and are rightly refused.
// A wrong refusal puts up the screen of a window left behind, which fails any test.
const OTHER_PROJECT = /status of 412/;
/** deck.gl only warns of this, and then loses one of the layers. */
const LAYERS_CLASH = /layers with same id/;
const ASIDE = ['Training', 'Classify', 'Sensor', 'Video'];

/** The app as a user works it. Any console error, or any request that leaves the machine, fails the test. */
export class App {
  page: Page;
  faults = [];
  launch = launchApp;
  running;

  constructor(private readonly info) {}

  /** With `path`, as `bandsight open PATH`. Starting again uses the same Bandsight folder. It goes on to `screen`. */
  async start(path?, screen = 'Review') {
    await this.stop();
    const watch = (page) => {
      page.on('console', (message) => {
        const isFault = message.type() === 'error' || LAYERS_CLASH.test(message.text());
        if (isFault && !OTHER_PROJECT.test(message.text()))
          this.faults.push(`${message.text()} ${message.location().url}`);
      });
      page.on('pageerror', (error) => this.faults.push(error.stack));
      page.on(
        'request',
        (request) => LOCAL.test(request.url()) || this.faults.push(`Left the machine: ${request.url()}`),
      );
    };
    this.running = await this.launch(this.info.outputPath('home'), { path, watch });
    this.page = this.running.page;
    this.page.setDefaultTimeout(30_000);
    if (screen) await this.showScreen(screen);
    return this.page;
  }

  async stop() {
    await this.running?.close();
    this.running = undefined;
  }

  /** Null on Electron, whose engine is the app itself. */
  get enginePid() {
    return this.running.pid ?? null;
  }

  async runningJobs() {
    const jobs = await this.page.evaluate(async () => (await fetch('/api/jobs')).json());
    return jobs.filter(({ state }) => state === 'running');
  }

  async jobsEnded() {
    await expect.poll(() => this.runningJobs(), { timeout: 120_000 }).toEqual([]);
  }

  async showScreen(name) {
    const links = this.page.getByRole('navigation');
    if (!ASIDE.includes(name)) return links.getByRole('button', { name }).click();
    await links.getByRole('button', { name: 'More screens' }).click();
    await this.page.getByRole('menuitem', { name }).click();
  }

  /** Answers the file dialog that `open` brings up. `isNew` is for a file that is to be written. */
  async choosePath(open, path, isNew = false) {
    const { electron } = this.running;
    await electron?.evaluate(({ dialog }, chosen) => {
      dialog.showOpenDialog = async () => ({ canceled: false, filePaths: [chosen] });
      dialog.showSaveDialog = async () => ({ canceled: false, filePath: chosen });
    }, path);
    await open();
    if (electron) return;
    await this.page.getByRole('textbox', { name: 'Path' }).fill(isNew ? dirname(path) : path);
    if (isNew)
      await this.page
        .getByRole('dialog')
        .getByRole('textbox', { name: 'Name', exact: true })
        .fill(basename(path));
    await this.page.getByRole('button', { name: 'Choose', exact: true }).click();
  }

  async import(path, kind = 'Folder') {
    await this.page.getByRole('button', { name: 'Import', exact: true }).click();
    await this.choosePath(() => this.page.getByRole('menuitem', { name: kind }).click(), path);
    await expect(this.page.getByRole('alert').filter({ hasText: 'Imported' }).last()).toBeVisible({
      timeout: 120_000,
    });
  }

  /** The path of the file that `start` downloads. */
  async download(start) {
    const { electron } = this.running;
    const path = this.info.outputPath(`download-${Date.now()}.saved`);
    if (!electron) {
      const [download] = await Promise.all([this.page.waitForEvent('download'), start()]);
      await download.saveAs(path);
      return path;
    }
    await this.choosePath(start, path, true);
    await expect.poll(() => existsSync(path), { timeout: 120_000 }).toBe(true);
    return path;
  }

  /** Where the map is. It has no box for a moment while one scene's takes the place of another's. */
  async mapBox() {
    return (await this.page.locator('.map').boundingBox()) ?? this.mapBox();
  }

  /** Of the middle of the map: the mean level, its spread, and how far colours are from grey. */
  async mapPixels() {
    const { x, y, width, height } = await this.mapBox();
    const clip = { x: x + width / 2 - 200, y: y + height / 2 - 200, width: 400, height: 400 };
    const rgb = await sharp(await this.page.screenshot({ clip }))
      .removeAlpha()
      .raw()
      .toBuffer();
    const pixels = Array.from({ length: rgb.length / 3 }, (_, i) => rgb.subarray(3 * i, 3 * i + 3));
    const average = (value) => pixels.reduce((sum, pixel) => sum + value(pixel), 0) / pixels.length;
    const mean = average(([, green]) => green);
    return {
      mean,
      spread: average(([, green]) => Math.abs(green - mean)),
      colour: average((pixel) => Math.max(...pixel) - Math.min(...pixel)),
    };
  }

  async expectAccessible() {
    // Colours are judged once nothing is fading.
    await this.page.mouse.move(0, 0);
    await this.page.waitForTimeout(600);
    // A notice may still start to fade while they are.
    await expect(async () => {
      const { violations } = await new AxeBuilder({ page: this.page }).setLegacyMode().analyze();
      const serious = violations.filter(({ impact }) => impact === 'serious' || impact === 'critical');
      expect(
        serious.map(
          ({ id, nodes }) =>
            `${id}: ${nodes.map((node) => `${node.html} ${node.failureSummary}`).join('\n')}`,
        ),
      ).toEqual([]);
    }).toPass({ timeout: 30_000 });
  }

  /** Types each text and presses Tab, without waiting for the screen. */
  async tabThrough(texts) {
    for (const text of texts) {
      await this.page.keyboard.type(text);
      await this.page.keyboard.press('Tab');
    }
  }

  /** With SCREENSHOTS set to a folder, saves this state there at each of the sizes that we design for. */
  async look(name) {
    const folder = process.env.SCREENSHOTS;
    if (!folder) return;
    mkdirSync(folder, { recursive: true });
    for (const [width, height] of [
      [1920, 1080],
      [1024, 700],
      [1366, 768],
    ]) {
      await this.page.setViewportSize({ width, height });
      await this.page.waitForTimeout(900);
      await this.page.screenshot({ path: `${folder}/${name}-${width}.png` });
    }
  }
}

export const test = base.extend<{ app: App }>({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
  app: async ({}, use, info) => {
    const app = new App(info);
    await use(app);
    if (info.status !== 'passed')
      await app.page?.screenshot({ path: info.outputPath('failure.png') }).catch(() => {});
    await app.stop();
    expect(app.faults).toEqual([]);
  },
});

export { expect };
