import { readFileSync } from 'node:fs';
import { median } from './measure';

/** Notes in the page when a picture is next uploaded to WebGL and then drawn. */
export function watchDrawing() {
  const gl = WebGL2RenderingContext.prototype;
  let uploaded = false;
  const after = (name, note) => {
    const original = gl[name];
    gl[name] = function (...args) {
      original.apply(this, args);
      note(args);
    };
  };
  after('texSubImage2D', (args) => {
    uploaded ||= args.at(-1) instanceof ImageData;
  });
  after('drawElements', () => {
    if (uploaded) window.drawnAt = performance.now();
    uploaded = false;
  });
  for (const type of ['keydown', 'click']) {
    addEventListener(type, (event) => Object.assign(window, { askedAt: event.timeStamp, drawnAt: 0 }), true);
  }
}

export const pictureDrawn = (page) => page.waitForFunction(() => window.drawnAt > 0, null, { polling: 25 });

/** The median time from a key or click to the draw call of the new picture. */
export async function timeToPicture(page, act, repeats = 7) {
  const times = [];
  for (let repeat = 0; repeat < repeats; repeat++) {
    await page.waitForTimeout(700);
    await act(repeat);
    await pictureDrawn(page);
    times.push(await page.evaluate(() => window.drawnAt - window.askedAt));
  }
  return { ms: median(times) };
}

export function peakMegabytes(pid) {
  return Number(/VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))[1]) / 1024;
}
