// main.mjs APP-FOLDER [ARGUMENTS] starts an app as Electron's binary would. STAND_IN holds JSON: `platform` is the system
// that the host is told of, `isPackaged` drops the app's folder from the arguments, and `openFile` is a double click on macOS.
import { readFileSync } from 'node:fs';
import Module from 'node:module';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { becomeReady, user } from './app.mjs';
import { resolve } from './resolve.mjs';

const { platform, isPackaged, openFile } = JSON.parse(process.env.STAND_IN);
const folder = process.argv[2];
const main = pathToFileURL(join(folder, JSON.parse(readFileSync(join(folder, 'package.json'))).main)).href;

process.argv.splice(1, isPackaged ? 2 : 1);
if (!isPackaged) process.defaultApp = true;
if (platform) {
  // Only the host is told, since the addons that load are this system's.
  const real = process.platform;
  const get = () => (new Error().stack.split('\n')[2].includes(main) ? platform : real);
  Object.defineProperty(process, 'platform', { get });
}
if (Module.registerHooks) Module.registerHooks({ resolve });
else Module.register('./resolve.mjs', import.meta.url);

process.on('disconnect', () => process.exit(1));
await import(main);
if (openFile) user.openFile(openFile);
becomeReady();
