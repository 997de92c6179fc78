import Module from 'node:module';
import type Sharp from 'sharp';
import { requireNow } from '#main/require-now';

interface ResolveHooks {
  registerHooks(hooks: {
    resolve(name: string, context: object, next: (name: string, context: object) => object): object;
  }): void;
}

let loaded: typeof Sharp | undefined;

/** sharp, loaded on first use since it takes as long as the rest of a start. */
export function loadSharp(): typeof Sharp {
  if (loaded) return loaded;
  if (process.versions.electron && process.platform === 'linux') {
    // Its native build clashes with the GLib that Electron loads on Linux; the WebAssembly build does not.
    (Module as unknown as ResolveHooks).registerHooks({
      resolve: (name, context, next) =>
        next(name.replace(/^@img\/sharp-linux[^/]*/, '@img/sharp-wasm32'), context),
    });
  }
  loaded = requireNow('sharp') as typeof Sharp;
  // Its cache would serve a file's old pixels after a change. Our workers already fill the cores.
  loaded.cache(false);
  loaded.concurrency(1);
  return loaded;
}
