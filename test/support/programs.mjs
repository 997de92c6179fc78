import { spawnSync } from 'node:child_process';
import which from 'which';

/** What the tests run: the Debian package of each, and the names it goes by. */
export const PROGRAMS = {
  chromium: {
    debian: 'chromium',
    names: [
      process.env.BANDSIGHT_CHROMIUM,
      'chromium',
      'chromium-browser',
      'google-chrome',
      '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome',
      'C:\\Program Files\\Google\\Chrome\\Application\\chrome.exe',
    ],
  },
  ffmpeg: { debian: 'ffmpeg', names: [process.env.BANDSIGHT_FFMPEG, 'ffmpeg'] },
  pdftotext: { debian: 'poppler-utils', names: ['pdftotext'] },
  'redis-server': { debian: 'redis-server', names: ['redis-server'] },
};

/** The fonts that the tests of PDFs need, by language: the Debian package of one that has it. */
export const FONTS = { ko: 'fonts-wqy-microhei', hi: 'fonts-lohit-deva' };

export function findProgram(program) {
  return PROGRAMS[program].names.map((name) => name && which.sync(name, { nothrow: true })).find(Boolean);
}

/** A Node as new as Electron's, 22.15 or later: BANDSIGHT_NODE, this one, or any on the PATH. */
export function findNewNode() {
  const onPath = which.sync('node', { all: true, nothrow: true }) ?? [];
  const isNew = (node) => spawnSync(node, ['-e', 'require("node:module").registerHooks({})']).status === 0;
  return [process.env.BANDSIGHT_NODE, process.execPath, ...onPath].filter(Boolean).find(isNew);
}
