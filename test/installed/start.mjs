// start.mjs PROGRAM starts an installed Bandsight, and checks its window, its engine, a second launch and a restart.
// The app's fuses refuse Node's inspector, which Playwright's Electron driver needs, so this goes through Chromium's.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync, rmSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { expect as base, chromium } from '@playwright/test';

const PATIENCE_MS = 180_000;
const expect = base.configure({ timeout: PATIENCE_MS });
const program = process.argv[2];
const home = resolve('test-results/installed/Übung Nord');
const portFile = join(home, 'desktop/DevToolsActivePort');

function run(...args) {
  const app = spawn(program, args, { env: { ...process.env, BANDSIGHT_HOME: home }, stdio: 'inherit' });
  process.on('exit', () => app.kill());
  return { exited: once(app, 'exit').then(([code]) => code) };
}

async function start() {
  rmSync(portFile, { force: true });
  const { exited } = run('--remote-debugging-port=0');
  const port = () => (existsSync(portFile) ? Number.parseInt(readFileSync(portFile, 'utf8'), 10) : 0);
  await expect.poll(port).toBeGreaterThan(0);
  const [context] = (await chromium.connectOverCDP(`http://127.0.0.1:${port()}`)).contexts();
  await expect.poll(() => context.pages().map((page) => page.url())).toEqual(['app://bandsight/']);
  const [page] = context.pages();
  async function quit() {
    await page.evaluate(() => void setTimeout(() => window.close(), 100));
    expect(await exited).toBe(0);
  }
  return { page, quit };
}

const showsProject = (page, name) =>
  expect(page.getByRole('button', { name: `Project: ${name}` })).toBeVisible();
const ask = (page, route) => page.evaluate(async (url) => (await fetch(url)).json(), `/api/${route}`);
const sizeOf = (page) => page.evaluate(() => [outerWidth, outerHeight]);

setTimeout(() => {
  throw new Error('The app has hung.');
}, 4 * PATIENCE_MS).unref();
rmSync(home, { recursive: true, force: true });

const { page, quit } = await start();
await showsProject(page, 'Sample project');
expect(await page.evaluate(() => typeof window.desktop.choosePath)).toBe('function');
// A runner has no graphics card, and the map must be drawn all the same.
expect(await page.evaluate(() => !!document.createElement('canvas').getContext('webgl2'))).toBe(true);
// Making the sample takes worker threads, the kernels and SQLite.
const sampleJob = async () => (await ask(page, 'jobs')).find(({ kind }) => kind === 'sample');
await expect.poll(async () => (await sampleJob()).state).not.toBe('running');
expect(await sampleJob()).toMatchObject({ state: 'done' });
// A thumbnail takes sharp.
const [scene] = await ask(page, 'scenes');
const thumbnailWidth = await page.evaluate(async (id) => {
  const picture = await createImageBitmap(await (await fetch(`/api/scenes/${id}/thumbnail`)).blob());
  return picture.width;
}, scene.id);
expect(thumbnailWidth).toBeGreaterThan(0);

expect(await run(join(home, 'Sample project/imagery')).exited).toBe(0);
await showsProject(page, 'My project');
expect(await run(join(home, 'Sample project/project.bandsight')).exited).toBe(0);
await showsProject(page, 'Sample project');

const firstSize = await sizeOf(page);
await page.evaluate(() => window.resizeBy(-10, -10));
await expect.poll(() => sizeOf(page)).not.toEqual(firstSize);
const size = await sizeOf(page);
await quit();

const again = await start();
await showsProject(again.page, 'Sample project');
await expect.poll(() => sizeOf(again.page)).toEqual(size);
await again.quit();

const log = readFileSync(join(home, 'logs/bandsight.log'), 'utf8');
console.log(log);
expect(log).toMatch(/job sample done.*Bandsight quit/s);
expect(log).not.toMatch(/our fault|Übung/);
