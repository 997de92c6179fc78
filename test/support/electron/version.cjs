// Loaded in every thread, so that the engine takes its paths for Electron. Those need Electron's Node, 22 or later.
if (require('node:module').registerHooks)
  process.versions.electron = require('electron/package.json').version;
