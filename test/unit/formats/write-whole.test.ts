import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { writeWhole } from '#main/formats/write-whole';
import { userMessage } from '#main/shared/input-error';
import { scratchFolder } from '../../support/scratch';

test('a disk that fills in mid-write is named, and the earlier file stays whole', async () => {
  const folder = scratchFolder();
  const path = join(folder, 'map.tif');
  writeFileSync(path, 'earlier');
  const error = await writeWhole(path, async (temporary) => {
    writeFileSync(temporary, 'half');
    throw Object.assign(new Error('write'), { code: 'ENOSPC', syscall: 'write' });
  }).catch((fault) => fault);
  expect(userMessage(error)).toBe(`${path}: the disk is full.`);
  expect([readdirSync(folder), readFileSync(path, 'utf8')]).toEqual([['map.tif'], 'earlier']);
});
