import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { nativeCopy, nodeGyp, TARGETS } from './native-copy';

/** gyp asks these for the version of Xcode and the place of its SDK. */
const XCODE = { xcodebuild: 'Xcode 16.0\nBuild version 16A242d', xcrun: '/sdk' };

test.each(['arm64', 'x64'])(
  'gyp’s makefiles for macOS on %s keep exceptions and forbid contraction, though nothing is built by Xcode',
  (arch) => {
    const folder = nativeCopy(`macos-${arch}`);
    mkdirSync(join(folder, 'bin'), { recursive: true });
    for (const [name, answer] of Object.entries(XCODE))
      writeFileSync(join(folder, 'bin', name), `#!/bin/sh\necho '${answer}'\n`, { mode: 0o755 });
    nodeGyp(folder, ['configure', `--arch=${arch}`, '--', '-f', 'make-mac', '-DOS=mac'], {
      PATH: `${join(folder, 'bin')}:${process.env.PATH}`,
    });
    for (const target of TARGETS[arch]) {
      const makefile = readFileSync(join(folder, `build/${target}.target.mk`), 'utf8');
      const flags = /^CFLAGS_CC_Release :=(.*?)\n\n/ms.exec(makefile)[1].split(/\s+/);
      expect(makefile).toContain('-mmacosx-version-min');
      expect(flags).toContain('-ffp-contract=off');
      expect(flags).not.toContain('-fno-exceptions');
    }
  },
);
