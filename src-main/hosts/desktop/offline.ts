import { app } from 'electron';

/** Keeps Chromium off the network. It must be called before the app is ready. A queue's connection is Node's, and still works. */
export function stayOffline(): void {
  // Chromium's own requests, such as its search for a proxy, do not pass through `webRequest`.
  app.commandLine.appendSwitch('no-proxy-server');
  app.commandLine.appendSwitch('host-resolver-rules', 'MAP * ~NOTFOUND');
  app.on('session-created', (session) => {
    // A session downloads the dictionary of each of its languages, even where no window checks spelling.
    session.setSpellCheckerLanguages([]);
    session.setSpellCheckerEnabled(false);
    session.webRequest.onBeforeRequest({ urls: ['*://*/*', 'ws://*/*', 'wss://*/*'] }, (_request, answer) =>
      answer({ cancel: true }),
    );
  });
}
