import { app, dialog, protocol } from 'electron';
import { createApp } from '#main/api/app';
import { appRunner, Engine } from '#main/project/engine';
import { messageOf } from '#main/shared/input-error';
import { openAtStart } from '../open-at-start';
import { openWindow } from './window';

// Both must happen before the app is ready.
protocol.registerSchemesAsPrivileged([
  { scheme: 'app', privileges: { standard: true, secure: true, supportFetchAPI: true, stream: true } },
]);
app.enableSandbox();

async function start(): Promise<void> {
  const numberOf = (name: string): number | undefined =>
    Number(app.commandLine.getSwitchValue(name)) || undefined;
  const engine = new Engine(
    undefined,
    appRunner({ threads: numberOf('threads'), memory: numberOf('memory') }),
  );
  app.on('window-all-closed', () => app.quit());
  app.once('will-quit', (event) => {
    event.preventDefault();
    engine.close().finally(() => app.exit());
  });
  await openAtStart(engine, app.commandLine.getSwitchValue('open') || undefined);
  const handler = createApp(engine);
  protocol.handle('app', (request) => handler.fetch(request));
  await openWindow();
}

// Not awaited: Electron is ready only once this module has finished loading.
app
  .whenReady()
  .then(start)
  .catch((error: unknown) => {
    dialog.showErrorBox('Bandsight cannot start', messageOf(error));
    app.exit(1);
  });
