/** A module hook that gives the stand-in for `electron`. */
export function resolve(name, context, next) {
  return next(name === 'electron' ? new URL('electron.mjs', import.meta.url).href : name, context);
}
