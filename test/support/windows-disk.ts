import { sep } from 'node:path';

/** The real disk under some of Windows' rules, as its documentation and Node's give them. Tests set these. */
export const windowsDisk = {
  /** Folders that stand for a drive's root. */
  roots: new Set(),
  /** For each path that another program has open, the number of attempts that it outlasts. */
  held: new Map(),
};

function refuse(code, path) {
  throw Object.assign(new Error(code), { code, path });
}

function isHeld(path) {
  const name = [...windowsDisk.held.keys()].find((held) =>
    held instanceof RegExp ? held.test(path) : `${held}${sep}`.startsWith(path + sep),
  );
  const left = windowsDisk.held.get(name) ?? 0;
  if (left > 0) windowsDisk.held.set(name, left - 1);
  return left > 0;
}

const RULES = {
  mkdir: (path) => windowsDisk.roots.has(path) && refuse('EPERM', path),
  rename: (from, to) => (isHeld(from) && refuse('EBUSY', from)) || (isHeld(to) && refuse('EPERM', from)),
  rm: (path) => isHeld(path) && refuse('EBUSY', path),
};

/** `node:fs` or `node:fs/promises` with those rules. */
export function underWindowsRules(fs) {
  const ruled = { ...fs };
  for (const [name, rule] of Object.entries(RULES)) {
    ruled[name] = async (...args) => rule(...args) || fs[name](...args);
    ruled[`${name}Sync`] = (...args) => rule(...args) || fs[`${name}Sync`](...args);
  }
  return ruled;
}
