import { beforeAll, describe, expect, test } from 'vitest';
import { FAMILIES } from './native-copy';
import { buildAddon, differences, linkReplay, loadAddon } from './replay';

const SETS = Object.keys(loadAddon('native').instructionSets);

describe('Clang for Linux, which shows neither Xcode nor the C libraries of macOS and Windows', () => {
  let folder = '';
  beforeAll(() => {
    folder = buildAddon('clang', 'clang++-19', 'x64');
  });

  test('its addon loads, and finds the same instruction sets as GCC’s', () => {
    expect(Object.keys(loadAddon(folder).instructionSets)).toEqual(SETS);
  });

  describe.each(SETS)('%s', (isa) => {
    let program = '';
    beforeAll(() => {
      program = linkReplay(folder, 'clang++-19', isa, `clang-${isa}`);
    });

    test.each(FAMILIES)('%s gives the same bits as GCC’s, but for a NaN’s own', (family) => {
      expect(differences(family, [program], isa)).toEqual([]);
    });
  });
});
