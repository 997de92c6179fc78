import { existsSync, statSync } from 'node:fs';
import { basename } from 'node:path';
import type { Input } from '#main/formats/content';
import { clipInput, isDefiningSidecar, rasterInputs } from '#main/formats/content';
import type { Work } from '#main/runtime/work';
import { MB } from '#main/shared/bytes';
import { listAllClips } from '#main/store/clips';
import type { Content } from '#main/store/contents';
import {
  likeContents,
  noteSeen,
  placesOf,
  readContent,
  saveContent,
  seenAt,
  unhashedFiles,
} from '#main/store/contents';
import type { Project } from '#main/store/project';
import hash from './tasks/hash';

/** The content that was last seen at an input's path, if nothing has touched it since. */
function untouchedContent(project: Project, { path, stamp, sidecars }: Input): number | undefined {
  const seen = seenAt(project, path);
  if (seen?.stamp !== stamp) return undefined;
  const isSame = Object.keys({ ...seen.sidecars, ...sidecars })
    .filter(isDefiningSidecar)
    .every((name) => seen.sidecars[name] === sidecars[name]);
  // Format 1 noted no sidecars.
  return isSame || readContent(project, seen.content)?.sampleHash === null ? seen.content : undefined;
}

/** The contents that an input may be. Without a sample, size and time say too little: a camera's bands share both. */
function rivalsOf(project: Project, { path, stamp }: Input, sample: string): Content[] {
  return likeContents(project, sample, stamp).filter(
    ({ id, sampleHash }) =>
      sampleHash !== null || placesOf(project, id).some((place) => basename(place.path) === basename(path)),
  );
}

/** The inputs that are still to be read whole, and lie where they were last seen. */
async function unhashedInputs(project: Project): Promise<(Input & { content: number })[]> {
  const clips = new Set(listAllClips(project).map(({ path }) => path));
  const inputs = new Map<number, Input & { content: number }>();
  const files = unhashedFiles(project).filter(({ path }) => existsSync(path));
  const rasters = new Map(
    rasterInputs(files.map(({ path }) => path).filter((path) => !clips.has(path))).map((input) => [
      input.path,
      input,
    ]),
  );
  for (const { path, content } of files) {
    const input = rasters.get(path) ?? (await clipInput(path).catch(() => null));
    if (input && untouchedContent(project, input) === content) inputs.set(content, { ...input, content });
  }
  return [...inputs.values()];
}

export async function hasUnhashedInputs(project: Project): Promise<boolean> {
  return (await unhashedInputs(project)).length > 0;
}

/** A task hashes at least this much, where there is that much. */
const LEAST_BATCH_BYTES = 32 * MB;

/** Many small files are worth one task, and a large one its own. */
async function wholeHashes(inputs: Input[], work: Work): Promise<(string | null)[]> {
  const bytes = inputs
    .flatMap(({ parts }) => parts)
    .reduce((sum, path) => sum + (statSync(path, { throwIfNoEntry: false })?.size ?? 0), 0);
  const tasks = Math.min(4 * work.runner.concurrency, Math.ceil(bytes / LEAST_BATCH_BYTES) || 1);
  const size = Math.ceil(inputs.length / tasks);
  const batches = inputs.flatMap((_, at) =>
    at % size ? [] : [inputs.slice(at, at + size).map(({ parts }) => parts)],
  );
  return (
    await work.map(batches, (batch, subwork) => subwork.run(hash, { inputs: batch, isWhole: true }))
  ).flat();
}

async function sampleHashes(inputs: Input[], work: Work): Promise<(string | null)[]> {
  return inputs.length ? work.run(hash, { inputs: inputs.map(({ parts }) => parts), isWhole: false }) : [];
}

async function hashInputs(
  project: Project,
  inputs: (Input & { content: number })[],
  work: Work,
): Promise<void> {
  const samples = await sampleHashes(inputs, work.stage(0, 0));
  const wholes = await wholeHashes(inputs, work);
  project.history.housekeeping(() => {
    for (const [at, input] of inputs.entries()) {
      if (!samples[at] || !wholes[at]) continue;
      saveContent(project, { id: input.content, sampleHash: samples[at], wholeHash: wholes[at] });
      noteSeen(project, input);
    }
  });
}

/** Reads whole what is so far known only by a sample, so that it can be told from its like after it has gone. */
export async function completeHashes(project: Project, work: Work): Promise<void> {
  await hashInputs(project, await unhashedInputs(project), work);
}

/** The same for some inputs that `identify` has just been given. */
export async function completeHashesOf(project: Project, inputs: Input[], work: Work): Promise<void> {
  const unhashed = inputs.flatMap((input) => {
    const content = untouchedContent(project, input);
    return content === undefined || readContent(project, content)?.wholeHash ? [] : { ...input, content };
  });
  await hashInputs(project, unhashed, work);
}

/**
 * The id of each input's content, which is the same wherever those bytes lie; null for one that cannot be read.
 * An input is read whole only where its sample is that of a content that the project knows.
 */
export async function identify(project: Project, inputs: Input[], work: Work): Promise<(number | null)[]> {
  const contents = new Map<Input, number>();
  const note = (input: Input, content: number): void => {
    contents.set(input, content);
    noteSeen(project, { ...input, content });
  };
  const touched = inputs.filter((input) => untouchedContent(project, input) === undefined);
  const samples = new Map(
    (await sampleHashes(touched, work.stage(0, 0.2))).map((sample, at) => [touched[at], sample]),
  );

  const contested: { input: Input; sample: string }[] = [];
  project.history.housekeeping(() => {
    for (const input of inputs) {
      const [known, sample] = [untouchedContent(project, input), samples.get(input)];
      if (known !== undefined) note(input, known);
      else if (sample && rivalsOf(project, input, sample).length) contested.push({ input, sample });
      else if (sample) note(input, saveContent(project, { sampleHash: sample, wholeHash: null }));
    }
  });

  if (contested.length) {
    const rivals = new Set(
      contested.flatMap(({ input, sample }) => rivalsOf(project, input, sample).map(({ id }) => id)),
    );
    const justSeen = [...contents].map(([input, content]) => ({ ...input, content }));
    const unhashed = [
      ...(await unhashedInputs(project)),
      ...justSeen.filter(({ content }) => !readContent(project, content)?.wholeHash),
    ];
    await hashInputs(
      project,
      unhashed.filter(({ content }) => rivals.has(content)),
      work.stage(0.2, 0.4),
    );
    const wholes = await wholeHashes(
      contested.map(({ input }) => input),
      work.stage(0.4, 1),
    );
    project.history.housekeeping(() => {
      for (const [at, { input, sample }] of contested.entries()) {
        if (!wholes[at]) continue;
        const id = sameContent(project, rivalsOf(project, input, sample), wholes[at]);
        note(input, saveContent(project, { id, sampleHash: sample, wholeHash: wholes[at] }));
      }
    });
  }
  return inputs.map((input) => contents.get(input) ?? null);
}

/** One that moved away before it had been read whole is taken on its sample. One that was overwritten is not. */
function sameContent(project: Project, rivals: Content[], wholeHash: string): number | undefined {
  const hasMoved = ({ id }: Content): boolean => placesOf(project, id).every(({ path }) => !existsSync(path));
  return (
    rivals.find((rival) => rival.wholeHash === wholeHash) ??
    rivals.find((rival) => rival.wholeHash === null && hasMoved(rival))
  )?.id;
}
