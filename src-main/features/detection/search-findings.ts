import type { FindingsWithScenes } from '#main/features/findings/encode-findings';
import { findingOf, type ReportedObject } from '#main/features/findings/list-findings';
import type { Work } from '#main/runtime/work';
import { describeGround } from '#main/shared/detection/objects';
import { MOST_FINDINGS } from '#main/shared/findings/findings';
import type { FoundScene } from '#main/shared/scene';
import { counted } from '#main/shared/wording';
import type { OutlineSpool } from './outline-spool';
import type { ObjectSearch } from './search-objects';

/** A command's short list as findings, or with `isAll` its weaker objects too. None has a verdict. */
export function searchFindings(
  { scenes, objects, ground }: ObjectSearch<FoundScene>,
  spool: OutlineSpool,
  { author, isAll }: { author: string; isAll: boolean },
  work: Work,
): Pick<FindingsWithScenes, 'title' | 'summary' | 'findings' | 'scenes'> {
  const chosen = objects.filter(({ isShortListed }) => isAll || isShortListed);
  if (chosen.length > MOST_FINDINGS)
    work.warn([`Only the strongest ${counted(MOST_FINDINGS, 'object')} of ${chosen.length} are exported.`]);
  const sceneIds = [...scenes.keys()];
  const findings = chosen.slice(0, MOST_FINDINGS).map((object, at) => {
    const views = object.views.map((view) => {
      const { name, capturedAt } = scenes[view.scene].scene;
      return { ...view, sceneId: view.scene, scene: name, capturedAt, outline: spool.read(view.outlineAt) };
    });
    const times = views.flatMap(({ capturedAt }) => capturedAt ?? []);
    const capturedAt = (object.moved && times.sort().at(-1)) || views[0].capturedAt;
    const reported: ReportedObject = {
      ...object,
      number: at + 1,
      verdict: 'open',
      className: null,
      note: '',
      capturedAt,
      views,
    };
    return findingOf(reported, { author, flight: scenes[views[0].sceneId].scene.flight }, sceneIds);
  });
  const flights = [...new Set(scenes.map(({ scene }) => scene.flight))];
  return {
    title: `Short list: ${flights.length > 1 ? counted(flights.length, 'flight') : flights[0]}`,
    summary: [`An automatic search covered ${describeGround(ground)} in ${counted(scenes.length, 'scene')}.`],
    findings,
    scenes: scenes.map(({ scene: { name, source }, info }) => ({ name, source, info })),
  };
}
