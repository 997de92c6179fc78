import { EventEmitter } from 'node:events';
import { existsSync } from 'node:fs';
import { isAbsolute } from 'node:path';

/** Also printed, since the host may catch what is thrown. The test fails on any such line. */
export function must(isRight, rule) {
  if (isRight) return;
  console.error(`Against Electron's pages: ${rule}`);
  throw new Error(rule);
}

/** Throws on any member that `members` lacks. One that the host starts to use is to be added from Electron's pages. */
export function strict(name, members, guard = (_member) => {}) {
  return new Proxy(members, {
    get(target, member) {
      if (typeof member === 'symbol' || member === 'then') return undefined;
      must(member in target, `${name}.${member} is unknown`);
      guard(member);
      return target[member];
    },
    set: (_target, member) => must(false, `${name}.${member} is not to be set`),
  });
}

export const string = (value) => typeof value === 'string';
export const boolean = (value) => typeof value === 'boolean';
export const callback = (value) => typeof value === 'function';
export const integer = Number.isInteger;
export const absolute = (value) => string(value) && isAbsolute(value);
export const existing = (value) => absolute(value) && existsSync(value);
export const oneOf = (words) => (value) => words.split(' ').includes(value);
export const listOf = (isItem) => (value) => Array.isArray(value) && value.every(isItem);

/** A check of an object, each of whose options must be in `known` and pass its check there. */
export const options = (name, known) => (given) => {
  for (const [option, value] of Object.entries(given)) {
    must(option in known, `${name} has no option ${option}`);
    must(known[option](value), `${name} does not take ${JSON.stringify(value)} as ${option}`);
  }
  return true;
};

/** `listen` is the host's side, and takes only `known` events. `emit` gives whether the default was prevented. */
export function events(name, known) {
  const emitter = new EventEmitter();
  const adder = (method) => (event, listener) => {
    must(oneOf(known)(event), `${name} has no event ${event}`);
    emitter[method](event, listener);
  };
  function emit(event, args = [], fields = {}) {
    let isPrevented = false;
    const preventDefault = () => {
      isPrevented = true;
    };
    emitter.emit(event, strict(event, { ...fields, preventDefault }), ...args);
    return isPrevented;
  }
  return { listen: { on: adder('on'), once: adder('once') }, emit, emitter };
}
