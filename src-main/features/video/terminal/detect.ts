import { type Command, InvalidArgumentError } from 'commander';
import { scoreObjects } from '#main/analysis/video/object-score';
import { readBoxes } from '#main/formats/video/read-boxes';
import { describeClip } from '#main/formats/video/read-clip';
import { writeWholeFile } from '#main/formats/write-whole';
import { detectionsCsv, detectionsMot } from '#main/report/video-tables';
import { refuseClashes } from '#main/scenes/source-files';
import { parseSettings } from '#main/shared/fields';
import { InputError } from '#main/shared/input-error';
import { METHODS, type Method, type ParameterValues } from '#main/shared/video/subtractors';
import { type ClipDetections, describeObjectScore } from '#main/shared/video/video';
import { counted } from '#main/shared/wording';
import { checkedBy } from '#main/terminal/checked-options';
import { addCommand, type CommonOptions, commaList, seedOption } from '#main/terminal/options';
import { runCommand } from '#main/terminal/run-command';
import { textTable } from '#main/terminal/text-table';
import { findTracks } from '../find-tracks';
import { methodSettings, videoDetectSettings } from '../settings';
import { upperCase } from './options';

interface DetectOptions extends CommonOptions {
  algorithm?: Method;
  set?: ParameterValues;
  faint?: boolean;
  boxes?: string;
  csv?: string;
  mot?: string;
  seed: number;
}

function addValues(text: string, earlier: ParameterValues = {}): ParameterValues {
  const pairs = commaList(text).map((pair) => {
    const [, name, value] = /^(\w+)=(.+)$/.exec(pair) ?? [];
    if (!name) throw new InvalidArgumentError('Expected NAME=VALUE, as in varThreshold=40.');
    return [name, Number(value.replace(/^true$/i, '1').replace(/^false$/i, '0'))];
  });
  return { ...earlier, ...Object.fromEntries(pairs) };
}

function describe({ frames, tracks, stages }: ClipDetections): string {
  const methods = stages.map(
    ({ frame, noise, settings }) => `${settings.method} from frame ${frame} (noise ${noise.toFixed(1)})`,
  );
  const summary = `${counted(tracks.length, 'track')} in ${counted(frames, 'frame')}, by ${methods.join(', ')}.`;
  const rows = tracks.map(({ track, first, last }) => [track, first, last]);
  return rows.length
    ? `${summary}\n${textTable([['track', 'first frame', 'last frame'], ...rows], 0)}`
    : summary;
}

export function addDetect(parent: Command): void {
  addCommand(parent, 'detect', 'find and track small moving objects')
    .argument('<clip>', 'a video file, or a folder of frames')
    .option(
      '--algorithm <name>',
      `${METHODS.join(', ')} (default: chosen by the noise)`,
      checkedBy(methodSettings.in.shape.method, upperCase),
    )
    .option('--set <name=value,…>', "the algorithm's parameters and threshold", addValues)
    .option('--faint', 'keep tracks that barely stand out, such as insects and distant birds')
    .option('--boxes <file>', 'score the result against a table of frame, x, y, w, h')
    .option('--csv <file>', 'write the detections as CSV')
    .option('--mot <file>', "write the tracks in MOTChallenge's format")
    .addOption(seedOption())
    .action((path: string, options: DetectOptions) =>
      runCommand(options, async (work) => {
        const { algorithm, set, csv, mot, seed } = options;
        if (set && !algorithm) throw new InputError('--set needs --algorithm.');
        refuseClashes([csv, mot], [path, options.boxes]);
        const method = algorithm && { method: algorithm, parameters: set };
        const settings = parseSettings(videoDetectSettings, { settings: method, faint: options.faint, seed });
        const boxes = options.boxes ? await readBoxes(options.boxes) : null;
        const result = await findTracks(await describeClip(path), settings, work);
        if (csv) await writeWholeFile(csv, detectionsCsv(result));
        if (mot) await writeWholeFile(mot, detectionsMot(result));
        const { seconds, detections, ...rest } = result;
        const score = boxes ? scoreObjects(result, boxes) : undefined;
        return {
          json: {
            ...rest,
            score,
            detections: detections.map((found) => ({ ...found, seconds: seconds[found.frame] })),
          },
          text: describe(result) + (score ? `\n${describeObjectScore(score)}` : ''),
        };
      }),
    );
}
