// A stand-in for `electron` in the main process, written from Electron's pages. It has only what the host uses, and
// throws on anything else. It draws nothing: the test answers its dialogs, and Chromium shows its page.
import { afterReady, app, askTest, state, user } from './app.mjs';
import {
  absolute,
  boolean,
  callback,
  existing,
  integer,
  listOf,
  must,
  oneOf,
  options,
  strict,
  string,
} from './strict.mjs';

export { BrowserWindow, protocol } from './window.mjs';
export { app };

const whenReady = (name, members) => strict(name, members, (member) => afterReady(`${name}.${member}`));

const FILE_DIALOG = {
  title: string,
  message: string,
  defaultPath: absolute,
  filters: listOf(options('a filter', { name: string, extensions: listOf((one) => /^(\w+|\*)$/.test(one)) })),
};

function modal(name, known, resultOf) {
  return async (window, given) => {
    afterReady(name);
    must(!window.isDestroyed(), `${name} is given a destroyed window`);
    options(name, known)(given);
    return strict(`the result of ${name}`, resultOf(await askTest('dialog', name, given), given));
  };
}

export const dialog = strict('dialog', {
  showOpenDialog: modal(
    'showOpenDialog',
    { ...FILE_DIALOG, properties: listOf(oneOf('openFile openDirectory')) },
    (path) => ({ canceled: !path, filePaths: path ? [path] : [] }),
  ),
  showSaveDialog: modal(
    'showSaveDialog',
    { ...FILE_DIALOG, properties: listOf(oneOf('createDirectory showOverwriteConfirmation')) },
    (path) => ({ canceled: !path, filePath: path ?? '' }),
  ),
  showMessageBox: modal(
    'showMessageBox',
    {
      type: oneOf('none info error question warning'),
      message: string,
      detail: string,
      buttons: listOf(string),
      defaultId: integer,
      cancelId: integer,
    },
    (button, { buttons = ['OK'] }) => ({ response: buttons.indexOf(button) }),
  ),
  showErrorBox: (message, detail) => void askTest('dialog', 'showErrorBox', { message, detail }),
});

/** A laptop of 1920 x 1080 px at 150 %, less its task bar. */
export const screen = whenReady('screen', {
  getPrimaryDisplay: () => strict('Display', { workAreaSize: { width: 1280, height: 672 } }),
});

export const shell = whenReady('shell', {
  showItemInFolder(path) {
    must(existing(path), 'showItemInFolder takes the full path of a file');
    state.shownInFolder = path;
  },
});

const checkOptions = options('a menu item', {
  label: string,
  click: callback,
  type: oneOf('separator'),
  role: oneOf(
    'appMenu windowMenu help close quit cut copy paste selectAll zoomIn zoomOut resetZoom togglefullscreen',
  ),
  accelerator: (keys) => /^((CmdOrCtrl|Shift|Alt)\+)+[A-Z]$/.test(keys),
  registerAccelerator: boolean,
  submenu: (items) => items.every(checkItem),
});

function checkItem(item) {
  must(!(item.role && item.click), 'the click of an item with a role is ignored');
  return checkOptions(item);
}

const nameOf = ({ label, role, type }) => label ?? role ?? type;

export const Menu = whenReady('Menu', {
  buildFromTemplate(template) {
    template.every(checkItem);
    return { template };
  },
  setApplicationMenu({ template }) {
    state.menu = Object.fromEntries(template.map((menu) => [nameOf(menu), menu.submenu?.map(nameOf)]));
    user.chooseFromMenu = (name) => {
      const item = template.flatMap(({ submenu = [] }) => submenu).find((one) => nameOf(one) === name);
      return item.role === 'quit' ? app.quit() : void item.click();
    };
  },
});
