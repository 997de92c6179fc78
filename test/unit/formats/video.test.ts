import { execFileSync, spawnSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import sharp from 'sharp';
import { expect, it } from 'vitest';
import { describeClip, readClip } from '#main/formats/video/read-clip';
import { encodeY4m, parseY4m } from '#main/formats/video/y4m';
import { InputError } from '#main/shared/input-error';
import { seededRandom } from '#main/shared/random';
import { bandsight, bandsightJson, CLI } from '../../support/cli';
import { scratchFolder } from '../../support/scratch';
import { trialOf, writeClip } from '../../support/video';

const trial = trialOf({ side: 48, frames: 60 });

function convert(name, ...options) {
  const folder = scratchFolder();
  execFileSync('ffmpeg', [
    '-v',
    'error',
    '-i',
    writeClip(join(folder, 'source.y4m'), trial),
    ...options,
    join(folder, name),
  ]);
  return { folder, path: join(folder, name) };
}

async function read(path, options = {}) {
  const frames = [];
  for await (const { levels, seconds } of readClip(await describeClip(path), options))
    frames.push({ levels: levels.slice(), seconds });
  return frames;
}

it('reads the same frames from a file with an awkward name and from a folder', async () => {
  const { folder, path } = convert('-i concat:é %d.mkv', '-c:v', 'ffv1');
  execFileSync('ffmpeg', ['-v', 'error', '-i', join(folder, 'source.y4m'), join(folder, 'f%d.png')]);
  for (const clip of [path, folder])
    expect((await read(clip)).map(({ levels }) => levels)).toEqual(trial.frames);
});

it.each(['clip.mp4', 'clip.ts'])('seeks in %s to the very frame that analysis saw', async (name) => {
  const { path } = convert(name, '-pix_fmt', 'yuv420p', '-g', '12');
  const all = await read(path);
  expect(all[30].seconds - all[0].seconds).toBeCloseTo(1, 3);
  const rest = await read(path, { from: { frame: 31, seconds: all[31].seconds } });
  expect(rest.map(({ levels }) => levels)).toEqual(all.slice(31).map(({ levels }) => levels));
});

it('gives the frames of a truncated clip, and says so', async () => {
  const { folder, path } = convert('clip.mkv', '-c:v', 'ffv1');
  for (const clip of [path, join(folder, 'source.y4m')]) {
    const bytes = readFileSync(clip);
    writeFileSync(clip, bytes.subarray(0, bytes.length >> 1));
    const warnings = [];
    expect((await read(clip, { warn: (text) => warnings.push(text) })).length).toBeGreaterThan(20);
    expect(warnings).toEqual([expect.stringContaining('truncated')]);
  }
});

it.each(['notes.txt', 'notes.mp4'])('refuses %s', async (name) => {
  const path = join(scratchFolder(), name);
  writeFileSync(path, 'Not a video.\n'.repeat(900));
  await expect(read(path)).rejects.toThrow(/not a video/);
});

it('needs ffmpeg only for other formats, and never overwrites the clip', async () => {
  const { folder, path } = convert('clip.mkv');
  const env = { BANDSIGHT_FFMPEG: join(folder, 'absent') };
  expect(await bandsight(['video', 'detect', path], env)).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('apt install ffmpeg'),
  });
  expect((await bandsight(['video', 'detect', join(folder, 'source.y4m')], env)).status).toBe(0);
  expect((await bandsight(['video', 'detect', path, '--csv', path])).status).toBe(2);
});

it.skipIf(process.platform === 'win32')(
  'runs no ffmpeg from the working folder, with a dot in PATH standing for Windows’ search',
  () => {
    const { folder, path } = convert('clip.mkv');
    writeFileSync(join(folder, 'ffmpeg'), '#!/bin/sh\nexit 1\n', { mode: 0o755 });
    const env = { ...process.env, PATH: `.:${process.env.PATH}` };
    expect(spawnSync(process.execPath, [CLI, 'video', 'detect', path], { cwd: folder, env }).status).toBe(0);
  },
);

it('gives whole frames or an input error from a damaged stream', () =>
  fc.assert(
    fc.asyncProperty(fc.nat(90), fc.nat(255), fc.nat(90), async (at, byte, cut) => {
      const bytes = Buffer.concat([
        ...encodeY4m({ width: 3, height: 2 }, 30, [new Uint8Array(6), new Uint8Array(6)]),
      ]);
      bytes[at] = byte;
      try {
        for await (const { levels, width, height } of parseY4m(
          [bytes.subarray(0, cut), bytes.subarray(cut)],
          'clip',
        )) {
          if (levels.length !== width * height) return false;
        }
        return true;
      } catch (error) {
        return error instanceof InputError;
      }
    }),
  ));

it.each(['png', 'tif'])(
  'finds a warm object in 16-bit %s frames with a dead and a hot pixel',
  async (ending) => {
    const folder = scratchFolder();
    const random = seededRandom(1);
    for (let time = 0; time < 45; time++) {
      const counts = Uint16Array.from({ length: 64 * 64 }, (_, at) => {
        const x = at % 64;
        const y = at >> 6;
        return 29000 + 2 * y + 8 * random() + (Math.abs(x - time - 5) < 2 && Math.abs(y - 30) < 2 ? 90 : 0);
      });
      [counts[70], counts[4000]] = [0, 65535];
      const picture = sharp(counts, { raw: { width: 64, height: 64, channels: 1 } }).toColourspace('grey16');
      await (ending === 'tif' ? picture.tiff({ compression: 'lzw' }) : picture).toFile(
        join(folder, `${time}.${ending}`),
      );
    }
    const [mot, boxes] = ['tracks.txt', 'boxes.csv'].map((name) => join(folder, name));
    const { detections } = await bandsightJson(['video', 'detect', folder, '--mot', mot]);
    expect(detections.filter(({ frame }) => frame === 40)).toMatchObject([
      { x: expect.closeTo(45, 0), y: expect.closeTo(30, 0), track: 1 },
    ]);
    // MOTChallenge counts frames and pixels from 1.
    const row = /^41,.*/m.exec(readFileSync(mot, 'utf8'))[0].split(',').map(Number);
    expect(row.map(Math.round)).toEqual([41, 1, 45, 30, 3, 3, expect.any(Number), -1, -1, -1]);

    if (ending === 'tif') return;
    expect((await bandsight(['video', 'detect', folder, '--csv', mot, '--mot', mot])).status).toBe(2);
    const rows = Array.from({ length: 45 }, (_, time) => `${time},${time + 3},28,4,4`);
    writeFileSync(boxes, ['frame,x,y,w,h', ...rows].join('\n'));
    const { score } = await bandsightJson([
      'video',
      'tune',
      folder,
      '--boxes',
      boxes,
      '--algorithm',
      'median',
    ]);
    expect(score).toMatchObject({ boxes: 15, found: 15, falseAlarms: 0 });
  },
);

it('reads 16-bit video with a narrow range as it reads the same frames in a folder, after a seek too', async () => {
  const { path } = convert('deep.mkv', '-vf', 'format=gray16le,lut=y=29000+val/400', '-c:v', 'ffv1');
  const frames = scratchFolder();
  execFileSync('ffmpeg', ['-v', 'error', '-i', path, join(frames, 'f%d.png')]);
  const fromVideo = await read(path);
  expect(fromVideo.map(({ levels }) => levels)).toEqual((await read(frames)).map(({ levels }) => levels));
  expect(new Set(fromVideo[30].levels).size).toBeGreaterThan(10);
  const [sought] = await read(path, { from: { frame: 30, seconds: fromVideo[30].seconds } });
  expect(sought.levels).toEqual(fromVideo[30].levels);
  const placesIn = async (clip) =>
    (await bandsightJson(['video', 'detect', clip])).detections.map(({ frame, x, y, track }) => [
      frame,
      x,
      y,
      track,
    ]);
  const places = await placesIn(path);
  expect(places).toEqual(await placesIn(frames));
  expect(places.length).toBeGreaterThan(0);
});
