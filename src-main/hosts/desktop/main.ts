import { mkdirSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { app, dialog, protocol } from 'electron';
import { Hono } from 'hono';
import { createApp } from '#main/api/app';
import { homeFolder } from '#main/home-folder';
import { appRunner, Engine, type Resources } from '#main/project/engine';
import { messageOf } from '#main/shared/input-error';
import { openAtStart } from '../open-at-start';
import { WINDOW_IS_OPEN } from '../window-is-open';
import { type Launch, launchOf } from './launch';
import { Log } from './log';
import { stayOffline } from './offline';
import { AppWindow } from './window';

/** As `appId` in electron-builder.yml, so that Windows joins the window to its pinned shortcut. */
const APP_ID = 'org.bandsight.app';

function cannotStart(error: unknown): void {
  console.error(error);
  dialog.showErrorBox('Bandsight cannot start', messageOf(error));
  app.exit(1);
}

function logProcessFaults(log: Log): void {
  process.on('uncaughtExceptionMonitor', (error) => log.failure('uncaught exception', error));
  process.on('unhandledRejection', (error) => {
    log.failure('unhandled rejection', error);
    console.error(error);
  });
  app.on('child-process-gone', (_event, details) => log.processGone(details.type, details));
}

function startEngine(resources: Resources, log: Log): Engine {
  const engine = new Engine(undefined, appRunner(resources));
  engine.jobs.onEnded = (job, error) => log.jobEnded(job, error);
  const handler = new Hono().use(log.failedRequests()).route('/', createApp(engine));
  protocol.handle('app', (request) => handler.fetch(request));
  app.once('will-quit', (event) => {
    event.preventDefault();
    // Jobs may take seconds to stop, and a launch in that time must get a window of its own.
    app.releaseSingleInstanceLock();
    void engine.close().finally(() => {
      log.quit();
      app.exit();
    });
  });
  return engine;
}

/** Opens the first of `paths` before the window shows, and takes it off the list. */
async function start({ paths, resources }: Launch, log: Log): Promise<AppWindow> {
  const engine = startEngine(resources, log);
  await openAtStart(engine, paths.shift()).catch((error: unknown) => {
    log.failure('opening at start', error);
    dialog.showErrorBox('This cannot be opened', messageOf(error));
    return openAtStart(engine);
  });
  const window = new AppWindow(engine, log);
  if (await window.load()) console.log(WINDOW_IS_OPEN);
  return window;
}

/** All of this must happen before the app is ready, and so with no `await`. */
function main(): void {
  // Electron keeps its lock in the profile, so there is one window for each Bandsight folder.
  const profile = resolve(homeFolder(), 'desktop');
  mkdirSync(profile, { recursive: true });
  app.setPath('userData', profile);
  // From a checkout, Electron's first argument is the app's folder.
  const launch = launchOf(process.argv.slice(1), process.defaultApp ? 1 : 0);
  // The `argv` that the first instance is given has been reordered and added to, so the paths go as data.
  if (!app.requestSingleInstanceLock({ paths: launch.paths })) {
    app.quit();
    return;
  }

  const log = new Log(join(homeFolder(), 'logs'));
  log.started();
  logProcessFaults(log);
  stayOffline();
  // The map needs WebGL, which Chromium draws without a graphics card only if asked. It is unsafe for strangers' pages alone.
  app.commandLine.appendSwitch('enable-unsafe-swiftshader');
  if (process.platform === 'win32') app.setAppUserModelId(APP_ID);
  protocol.registerSchemesAsPrivileged([
    { scheme: 'app', privileges: { standard: true, secure: true, supportFetchAPI: true, stream: true } },
  ]);

  let window: AppWindow | undefined;
  function open(paths: string[]): void {
    if (window) window.bringForward(paths);
    else launch.paths.push(...paths);
  }
  app.on('second-instance', (_event, _argv, _folder, data) => open((data as Pick<Launch, 'paths'>).paths));
  app.on('open-file', (event, path) => {
    event.preventDefault();
    open([path]);
  });
  app.on('window-all-closed', () => app.quit());
  app
    .whenReady()
    .then(async () => {
      window = await start(launch, log);
      if (launch.paths.length > 0) window.bringForward(launch.paths);
    })
    .catch((error: unknown) => {
      log.failure('start', error);
      cannotStart(error);
    });
}

try {
  main();
} catch (error) {
  cannotStart(error);
}
