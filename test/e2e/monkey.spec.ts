import { seededRandom } from '#main/shared/random';
import { expect, test } from './app';

const SEED = Number(process.env.MONKEY_SEED ?? 1);
/** On each screen. */
const STEPS = Number(process.env.MONKEY_STEPS ?? 15);
const CONTROLS =
  'button, input, textarea, select, label, [role=tab], [role=menuitem], [role=option], [role=slider], .map';
/** These lead to another project or screen, which have their own turn. */
const AVOIDED = 'header, [aria-label="First steps"]';
const KEYS = [
  ...'bcdelmnopqrstuvwxz0123[]=-',
  'Enter',
  'Escape',
  'Space',
  'Tab',
  'Delete',
  'Backspace',
].concat(['Left', 'Right', 'Up', 'Down'].flatMap((way) => [`Arrow${way}`, `Shift+Arrow${way}`]));
const TEXTS = ['0', '-1', '7', '1,5', '1e99', '999999', 'abc', ' ', '<b>é</b>', '=1+1', 'nir > 3', '550=2'];
const RAW_MESSAGE =
  /\b[a-z]\w*(\.\w+)+: |Invalid input|undefined|\bNaN\b|\[object |This screen failed|fault in Bandsight/;
/** Bad input is rightly refused, and the browser logs each refusal. */
const REFUSAL = /status of 4\d\d/;

/** The middles of the controls that a pointer can reach, and the names of those that stick out of the window. */
function survey([selector, avoided]) {
  const scrolls = (node) =>
    node !== null &&
    (/auto|scroll/.test(getComputedStyle(node).overflowX) && !node.matches('.side')
      ? true
      : scrolls(node.parentElement));
  const places = [];
  const outside = [];
  for (const control of document.querySelectorAll(selector)) {
    const { left, right, top, bottom, width } = control.getBoundingClientRect();
    if (
      width < 2 ||
      !control.checkVisibility({ visibilityProperty: true }) ||
      control.closest('[role=alert]')
    )
      continue;
    if ((left < -1 || right > innerWidth + 1) && !scrolls(control.parentElement))
      outside.push(control.ariaLabel ?? control.textContent);
    const at = { x: (left + right) / 2, y: (top + bottom) / 2 };
    if (!control.closest(avoided) && control.contains(document.elementFromPoint(at.x, at.y)))
      places.push({
        ...at,
        name: (control.ariaLabel ?? control.textContent).slice(0, 40) || control.tagName,
      });
  }
  return { places, outside };
}

test('random use of every screen gives no fault, raw message, endless spinner or lost control', async ({
  app,
}) => {
  test.setTimeout(120_000 + 20_000 * STEPS);
  const random = seededRandom(SEED);
  const pick = (items) => items[Math.floor(random() * items.length)];
  const page = await app.start(undefined, null);
  const { keyboard, mouse } = page;
  await page.setViewportSize({ width: 1024, height: 700 });
  await app.jobsEnded();

  // The monkey must never choose a file. With no folder to show, the dialog offers none.
  await page.route('**/api/files*', (route) => route.fulfill({ status: 400, body: 'No files.' }));

  const done = [];
  /** Each with how often it is done. */
  const actions = [
    [9, 'click', ({ x, y }) => mouse.click(x, y)],
    [2, 'double-click', ({ x, y }) => mouse.dblclick(x, y)],
    [3, 'type', ({ x, y }) => mouse.click(x, y).then(() => keyboard.type(pick(TEXTS)))],
    [5, 'key', () => keyboard.press(pick(KEYS))],
    [2, 'undo', () => keyboard.press(pick(['Control+z', 'Control+Shift+z']))],
    [1, 'reload', () => page.reload()],
  ].flatMap(([times, label, run]) => Array(times).fill({ label, run }));
  async function act(place) {
    const { label, run } = pick(actions);
    done.push(`${label} at ${place.name}`);
    await run(place);
  }
  async function closeAll() {
    for (let tries = 0; tries < 3; tries++) await keyboard.press('Escape');
    await expect(page.locator('[aria-modal=true]')).toHaveCount(0);
  }

  const links = page.getByRole('navigation').getByRole('button', { name: /^(?!More screens)/ });
  for (const screen of [...(await links.allTextContents()), 'Training', 'Classify', 'Sensor', 'Video']) {
    await app.showScreen(screen);
    await expect(page.getByRole('status', { name: 'Loading' })).toHaveCount(0);
    done.push(`— ${screen}`);
    for (let step = 0; step < STEPS; step++) {
      if (await page.getByRole('textbox', { name: 'Path' }).count()) await closeAll();
      const { places, outside } = await page.evaluate(survey, [CONTROLS, AVOIDED]);
      const about = `MONKEY_SEED=${SEED} after ${done.slice(-8).join(', ')}`;
      expect(outside, about).toEqual([]);
      expect((await page.locator('[role=alert], main h2').allTextContents()).join('\n'), about).not.toMatch(
        RAW_MESSAGE,
      );
      expect(
        app.faults.filter((fault) => !REFUSAL.test(fault)),
        about,
      ).toEqual([]);
      if (places.length) await act(pick(places));
    }
    await closeAll();
    for (const { id } of await app.runningJobs())
      await page.evaluate((job) => fetch(`/api/jobs/${job}/cancel`, { method: 'POST' }), id);
    await expect(page.getByRole('status', { name: 'Loading' }), done.slice(-STEPS).join(', ')).toHaveCount(0);
  }
  app.faults = app.faults.filter((fault) => !REFUSAL.test(fault));
});
