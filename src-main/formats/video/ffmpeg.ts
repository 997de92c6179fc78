import { spawn } from 'node:child_process';
import { EventEmitter, once } from 'node:events';
import { resolve } from 'node:path';
import { createInterface } from 'node:readline';
import { packagePath } from '#main/package-path';
import { InputError } from '#main/shared/input-error';
import type { VideoFrame } from '#main/shared/video/video';
import { type Stretch, stretchOf } from './stretch';
import { parseY4m } from './y4m';

const MISSING =
  'Reading video needs ffmpeg 5.1 or later: install it (apt install ffmpeg, brew install ffmpeg or winget install ffmpeg), or set BANDSIGHT_FFMPEG to its path.';
/** ffmpeg would draw a text file as video, and follow a playlist to other files. */
const NOT_VIDEO = /^\[info\] Input #0, (tty|bin|xbin|adf|idf|hls|dash|concat|image2),/;
const FRAME_TIME = /^\[Parsed_showinfo.*\] n: *\d+ pts: *(\S+)/;
const FAULT = /\[(?:error|fatal)\] (.*)|\[warning\] (.*corrupt.*)/i;

/** Where Homebrew, on Arm and on Intel, and MacPorts put programs. */
const MAC_FOLDERS = ['/opt/homebrew/bin', '/usr/local/bin', '/opt/local/bin'];

/** An app that the Finder starts does not get the shell's PATH. */
function ffmpegEnvironment(): NodeJS.ProcessEnv {
  if (process.platform !== 'darwin') return process.env;
  return { ...process.env, PATH: [process.env.PATH, ...MAC_FOLDERS].filter(Boolean).join(':') };
}

function argumentsFor(path: string, fromSeconds: number): string[] {
  return [
    ...['-nostdin', '-hide_banner', '-nostats', '-loglevel', 'repeat+level+info'],
    ...(fromSeconds > 0 ? ['-ss', fromSeconds.toFixed(6)] : []),
    // With the prefix, no name is taken for an option or a URL.
    ...['-protocol_whitelist', 'file', '-i', `file:${resolve(path)}`, '-map', '0:V:0'],
    // Every stored frame comes once, and showinfo logs its time in microseconds.
    ...[
      '-fps_mode',
      'passthrough',
      '-vf',
      'format=gray|gray10le|gray12le|gray16le,settb=AVTB,showinfo=checksum=0',
    ],
    // ffmpeg takes the depth that loses nothing, and writes more than 8 bits only if told that it may.
    ...['-strict', '-1', '-f', 'yuv4mpegpipe', 'pipe:1'],
  ];
}

/** A deep frame must have the same grey levels after a seek, so the stretch is always that of the clip's first. */
async function stretchAtStart(path: string, frame: Uint16Array): Promise<Stretch> {
  let first = frame;
  const frames = decodeWithFfmpeg(path, 0, (counts) => {
    first = counts;
    return () => {};
  });
  await frames.next();
  await frames.return(null);
  return stretchOf(first);
}

/** A file's frames in grey, from a time on. Returns the first fault that ffmpeg met, if any. */
export async function* decodeWithFfmpeg(
  path: string,
  fromSeconds: number,
  stretchFor: (first: Uint16Array) => Stretch | Promise<Stretch> = fromSeconds > 0
    ? (frame) => stretchAtStart(path, frame)
    : stretchOf,
): AsyncGenerator<VideoFrame, string | null> {
  const chosen = process.env.BANDSIGHT_FFMPEG;
  const ffmpeg = spawn(chosen || 'ffmpeg', argumentsFor(path, fromSeconds), {
    // Windows looks for a program in the working folder first, which after a double click is a project's, from anyone.
    cwd: chosen ? undefined : packagePath('.'),
    stdio: ['ignore', 'pipe', 'pipe'],
    windowsHide: true,
    env: ffmpegEnvironment(),
  });
  await once(ffmpeg, 'spawn').catch(() => {
    throw new InputError(MISSING);
  });
  const ended = once(ffmpeg, 'close');
  const news = new EventEmitter();
  const log = { times: [] as number[], fault: null as string | null, isVideo: true, isOpen: true };
  createInterface({ input: ffmpeg.stderr })
    .on('line', (line) => {
      const time = FRAME_TIME.exec(line);
      if (time) log.times.push(fromSeconds + Number(time[1]) / 1e6);
      const fault = FAULT.exec(line);
      if (fault) log.fault ??= (fault[1] ?? fault[2]).replace(`file:${resolve(path)}: `, '');
      if (NOT_VIDEO.test(line)) log.isVideo = false;
      news.emit('line');
    })
    .on('close', () => {
      log.isOpen = false;
      news.emit('line');
    });
  try {
    for await (const frame of parseY4m(ffmpeg.stdout, path, stretchFor)) {
      while (log.times.length === 0 && log.isOpen) await once(news, 'line');
      if (!log.isVideo) return 'it is text, a playlist or a picture';
      const seconds = log.times.shift() ?? Number.NaN;
      yield { ...frame, seconds: Number.isNaN(seconds) ? frame.seconds : seconds };
    }
    const [status] = await ended;
    if (log.fault?.includes("option 'fps_mode'")) throw new InputError(MISSING);
    return log.fault ?? (status === 0 ? null : 'ffmpeg stopped early');
  } finally {
    ffmpeg.kill('SIGKILL');
  }
}
