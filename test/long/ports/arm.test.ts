import { beforeAll, describe, expect, test } from 'vitest';
import { FAMILIES } from './native-copy';
import { buildAddon, differences, linkReplay } from './replay';

describe.each([
  ['gcc', 'aarch64-linux-gnu-g++'],
  ['clang', 'clang++-19 --target=aarch64-linux-gnu'],
])(
  'arm64 by %s under qemu, which shows no real Arm processor and not Apple’s C library',
  (name, compiler) => {
    let program = '';
    beforeAll(() => {
      program = linkReplay(buildAddon(`arm-${name}`, compiler, 'arm64'), compiler, 'baseline', `arm-${name}`);
    });

    test.each(FAMILIES)('%s gives the same bits as on x64, but for a NaN’s own', (family) => {
      expect(differences(family, ['qemu-aarch64', '-L', '/usr/aarch64-linux-gnu', program])).toEqual([]);
    });
  },
);
