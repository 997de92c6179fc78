import { existsSync } from 'node:fs';
import { placingDate } from '#main/analysis/change/first-guess';
import { mappingOf } from '#main/analysis/change/registration';
import type { FindingsWithScenes } from '#main/features/findings/encode-findings';
import { flightInWords, openInWords } from '#main/features/findings/in-project/flight-findings';
import { isInScope } from '#main/features/findings/list-findings';
import { storedDetails } from '#main/features/reports/in-project/drafts';
import type { Engine } from '#main/project/engine';
import { georeference } from '#main/raster/georeference';
import type { Work } from '#main/runtime/work';
import { type ChangeMap, DATES, type Dates, type Pair, SCORE_BANDS } from '#main/shared/change/change';
import type { FindingsScope } from '#main/shared/findings/findings';
import { InputError } from '#main/shared/input-error';
import { type PositionGrid, positionGridOf } from '#main/shared/position-grid';
import type { RasterInfo } from '#main/shared/raster';
import { readFlight } from '#main/store/flights';
import { changeFindings } from '../change-findings';
import { registeredIn, registrationPath, scoresIn, scoresPath, wideScoresIn } from '../compare-dates';
import { readRegistration } from '../sources/registered';
import { changesOf, currentComparison, picturesOf, scenesOf } from './comparisons';

/** The registration and the scores lie in the cache, which does not go with a project that is exported. */
function expectFiles(folder: string): void {
  if (!existsSync(scoresPath(folder)))
    throw new InputError(
      'The map of this comparison is no longer kept. Compare the two again: your verdicts stay.',
    );
}

/** The first date's grid on the Earth, by the date that also gives the changes their positions. */
async function positionsOf(infos: Dates<RasterInfo>, folder: string): Promise<PositionGrid | null> {
  const placing = placingDate(infos);
  const earth = georeference(infos[placing]);
  if (!earth || placing === 'before') return earth && positionGridOf(earth, infos.before);
  const toLater = mappingOf((await readRegistration(registrationPath(folder))).registration);
  return positionGridOf(
    { errorM: earth.errorM, toLonLat: (pixel) => earth.toLonLat(toLater(pixel)) },
    infos.before,
  );
}

export async function changeMap({ project, layers, work }: Engine, pair: Pair): Promise<ChangeMap> {
  const scenes = await scenesOf(project, pair, work);
  const { folder, level } = currentComparison(project, pair, scenes);
  expectFiles(folder);
  const { before, after } = await picturesOf(project, pair, scenes, work);
  return {
    before: await layers.publish(before.source),
    after: await layers.publish(registeredIn(folder, after.source)),
    scores: await layers.publish(scoresIn(folder, Object.values(SCORE_BANDS), level, before.info)),
    wideScores: await layers.publish(wideScoresIn(folder, level, before.info)),
    positions: await positionsOf({ before: before.info, after: after.info }, folder),
  };
}

export async function pairFindings(
  { project, isSample }: Engine,
  pair: Pair,
  scope: FindingsScope,
  work: Work,
): Promise<FindingsWithScenes> {
  const scenes = await scenesOf(project, pair, work);
  const { folder, compared, level } = currentComparison(project, pair, scenes);
  expectFiles(folder);
  const { objects } = changesOf(project, pair, scenes);
  const chosen = objects.flatMap((object) => {
    const { change, views } = object;
    return change && isInScope(object, scope) ? { ...object, change, band: views[0].band } : [];
  });
  const summary = [
    ...DATES.map((date) => flightInWords(readFlight(project, pair[date].flightId))),
    ...openInWords(objects),
  ];
  const { author, banner } = storedDetails.read(project);
  const dates = await picturesOf(project, pair, scenes, work);
  const findings = changeFindings(chosen, { dates, folder, compared, level }, { author, summary });
  return { ...findings, author, banner, isSynthetic: isSample };
}
