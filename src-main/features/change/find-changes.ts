import type { ChangeModel } from '#main/analysis/change/model';
import type { Work } from '#main/runtime/work';
import { describeFile } from '#main/scenes/source-files';
import { writeRaster } from '#main/scenes/write-raster';
import { type ComparedGround, type Dates, WIDE } from '#main/shared/change/change';
import { boundsOf } from '#main/shared/outline';
import type { SourceDescription } from '#main/shared/raster';
import { areaOf, intersect } from '#main/shared/window';
import { type FoundChange, listChanges, MOST_CHANGES, type Scored } from './list-changes';

interface Request extends Omit<Scored, 'scores' | 'light'> {
  views: Dates<SourceDescription[]>;
  model: ChangeModel;
  /** Get the scores at the size sought, and at the `WIDE` one. */
  paths: { usual: string; wide: string };
}

interface Found {
  changes: FoundChange[];
  compared: ComparedGround;
}

async function findAtScale(
  request: Request,
  path: string,
  floor: number | 'shortList',
  work: Work,
): Promise<Found> {
  const { views, model, scale } = request;
  const scores: SourceDescription = { kind: 'change-scores', settings: { views, model, scale } };
  await writeRaster(scores, path, { overviews: 'mean', compress: false }, work.stage(0, 0.85));
  return listChanges(
    { ...request, scores: describeFile(path), light: model.light },
    floor,
    work.stage(0.85, 1),
  );
}

/** A wide change takes the place of the weaker ones within it, unless it is only the blur of a stronger one. */
function joined(usual: FoundChange[], wide: FoundChange[]): FoundChange[] {
  // An outline rounds off the corners, which are what stands out at the usual scale.
  const holds = ({ outline }: FoundChange, { x, y }: FoundChange): boolean =>
    areaOf(intersect(boundsOf(outline), { x, y, width: 1, height: 1 })) > 0;
  const large = wide.filter((one) => !usual.some((part) => part.score >= one.score && holds(one, part)));
  return [...usual.filter((part) => !large.some((one) => holds(one, part))), ...large]
    .sort((a, b) => b.score - a.score)
    .slice(0, MOST_CHANGES);
}

/** Scores two registered dates, and lists the changes of the size sought and of several times that, strongest first. */
export async function findChanges(request: Request, floor: number | 'shortList', work: Work): Promise<Found> {
  const { changes, compared } = await findAtScale(request, request.paths.usual, floor, work.stage(0, 0.9));
  const scale = { ...request.scale, level: request.scale.level + WIDE.levels };
  const wideFloor = floor === 'shortList' ? WIDE.floor : Math.max(WIDE.floor, floor);
  const wide = await findAtScale({ ...request, scale }, request.paths.wide, wideFloor, work.stage(0.9, 1));
  return { changes: joined(changes, wide.changes), compared };
}
