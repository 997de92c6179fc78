import { placeOf } from '#main/analysis/mosaic/layout';
import { scenesShowing } from '#main/analysis/scenes-showing';
import { searchable } from '#main/features/detection/in-project/last-search';
import { checkedScenes } from '#main/features/detection/in-project/objects';
import { reviewedObjects } from '#main/features/detection/in-project/review-list';
import { storedDetails } from '#main/features/reports/in-project/drafts';
import type { Engine } from '#main/project/engine';
import type { ListedFinding } from '#main/report/findings/contents';
import type { Work } from '#main/runtime/work';
import {
  awaitsVerdict,
  describeGround,
  isOnShortList,
  type LastSearch,
  wasRejected,
} from '#main/shared/detection/objects';
import type { Finding, FindingsScope } from '#main/shared/findings/findings';
import { type Flight, formatTime } from '#main/shared/flights/flight';
import { groupBy } from '#main/shared/group-by';
import { InputError } from '#main/shared/input-error';
import { isEqual } from '#main/shared/merge';
import { circleOutline } from '#main/shared/outline';
import type { Scene } from '#main/shared/scene';
import type { Point } from '#main/shared/target';
import { counted } from '#main/shared/wording';
import { readFlight } from '#main/store/flights';
import type { Project } from '#main/store/project';
import { listReceived } from '#main/store/received';
import type { FindingsWithScenes } from '../encode-findings';
import { findingOf, isInScope, type ReportedObject } from '../list-findings';
import { type Merged, mergeWith } from './merge';

/** The scenes of flights that can be shown. It fails if one that holds some of these objects has changed. */
export async function scenesBehind(
  project: Project,
  flightIds: number[],
  objects: ReportedObject[],
  work: Work,
): Promise<Scene[]> {
  const needed = new Set(objects.flatMap(({ views }) => views.map(({ sceneId }) => sceneId)));
  const scenes: Scene[] = [];
  for (const flightId of flightIds) {
    const checked = await checkedScenes(project, flightId, work);
    const changed = checked.find(({ id, withheld }) => withheld && needed.has(id))?.withheld;
    if (changed) throw new InputError(changed);
    const flown = new Set(searchable(checked));
    scenes.push(...checked.filter((scene) => !scene.withheld && (flown.has(scene) || needed.has(scene.id))));
  }
  return scenes;
}

export function flightInWords({ name, startedAt, camera, light, weather }: Flight): string {
  const facts = [startedAt ? formatTime(startedAt) : 'time unknown', camera, light, weather];
  return `Flight ${name}: ${facts.filter(Boolean).join(', ')}.`;
}

function searchInWords(search: LastSearch | null): string[] {
  if (!search) return ['The flight has not been searched, so only what was marked is listed.'];
  const { ground, searched, unsearched } = search;
  return [
    ground && `The search covered ${describeGround(ground)} in ${counted(searched, 'scene')}.`,
    unsearched > 0 && `${counted(unsearched, 'scene was', 'scenes were')} not searched.`,
  ].filter((sentence): sentence is string => Boolean(sentence));
}

/** What is still to be reviewed, which a reader of only the confirmed objects would not guess. */
export function openInWords(objects: Omit<ReportedObject, 'views'>[]): string[] {
  const short = objects.filter(isOnShortList);
  const open = short.filter(awaitsVerdict).length;
  const passed = short.filter((object) => object.verdict === 'open' && wasRejected(object)).length;
  return [
    open > 0 && `Of the short list, ${counted(open, 'object has', 'objects have')} no verdict yet.`,
    passed > 0 &&
      `${counted(passed, 'object was', 'objects were')} rejected on an earlier flight, and not reviewed again.`,
  ].filter((sentence) => sentence !== false);
}

const said = ({ verdict, className }: Pick<Finding, 'verdict' | 'className'>): string =>
  verdict === 'confirmed' ? `confirmed it${className ? ` as ${className}` : ''}` : 'rejected it';

function remarksOn({ theirs, standing }: Merged): string[] {
  const remark = {
    agreed: `${theirs.author} also ${said(theirs)}.`,
    disputed: `${theirs.author} ${said(theirs)}, which is not yet decided.`,
    overruled: `${theirs.author} ${said(theirs)}, and was overruled.`,
  }[standing as string];
  const note = theirs.note && standing !== 'idle' && `${theirs.author} notes: “${theirs.note}”.`;
  return [remark, note].filter((text): text is string => Boolean(text));
}

/** The circle of a position's error, in the scene that has it nearest to its middle. */
function viewsAround({ position }: Finding, scenes: Scene[]): ListedFinding['views'] {
  if (!position) return [];
  const lonLat: Point = [position.longitude, position.latitude];
  const infos = scenes.map(({ info }) => info);
  const scene = scenesShowing(infos)(lonLat).find((at) => infos[at].gsd);
  if (scene === undefined) return [];
  const info = infos[scene];
  const radius = Math.min(Math.max(1, position.errorM) / Number(info.gsd), info.width / 2);
  return [{ scene, outline: circleOutline(placeOf(info).fromLonLat(lonLat), radius) }];
}

/** A finding that only another station has confirmed, under a number of our list. */
function theirsAlone({ theirs, ours, standing }: Merged, number: number, scenes: Scene[]): ListedFinding {
  const views = viewsAround(theirs, scenes);
  const remarks = [
    `It is number ${theirs.number} of their list${theirs.flight ? ` for ${theirs.flight}` : ''}.`,
    standing === 'disputed' && `We rejected it as number ${ours?.number}, which is not yet decided.`,
    views.length > 0 && 'The pictures are ours, and the circle is their error.',
  ];
  return {
    ...theirs,
    number,
    views,
    viewCount: 0,
    score: null,
    likelihood: null,
    falseAlarmsPerHectare: null,
    pixels: null,
    hasMoved: false,
    change: null,
    remarks: remarks.filter((remark) => remark !== false),
  };
}

/** Whether a finding that was passed on has also come from its author. */
function isKnownFirstHand({ theirs }: Merged, all: Merged[]): boolean {
  const gist = ({ author, verdict, position, pixel }: Finding): unknown => [author, verdict, position, pixel];
  return (
    Boolean(theirs.via) && all.some(({ theirs: other }) => !other.via && isEqual(gist(other), gist(theirs)))
  );
}

/** A flight's findings: our objects, with what other stations say of them, and then those that only they confirmed. */
export async function flightFindings(
  { project, isSample }: Engine,
  flightId: number,
  scope: FindingsScope,
  work: Work,
): Promise<FindingsWithScenes> {
  const flight = readFlight(project, flightId);
  const { author, banner } = storedDetails.read(project);
  const { objects, search } = await reviewedObjects(project, flightId, work);
  const chosen = objects.filter((object) => isInScope(object, scope));
  const scenes = await scenesBehind(project, [flightId], chosen, work);
  const sceneIds = scenes.map(({ id }) => id);
  const merged = mergeWith(listReceived(project, flightId), objects);
  const byObject = groupBy(merged, ({ ours }) => ours);
  const ours = chosen.map((object): ListedFinding => {
    const others = byObject.get(object) ?? [];
    const giver = others.find(({ standing }) => standing === 'taken')?.theirs.author ?? author;
    const finding = findingOf(object, { author: giver, flight: flight.name }, sceneIds);
    return { ...finding, remarks: others.flatMap(remarksOn) };
  });
  const last = objects.at(-1)?.number ?? 0;
  const theirs = merged
    .filter(
      ({ standing, ours: own }) =>
        standing === 'new' || (standing === 'disputed' && own?.verdict === 'rejected'),
    )
    .filter((one) => !isKnownFirstHand(one, merged))
    .map((one, at) => theirsAlone(one, last + 1 + at, scenes));
  const stations = [...new Set(merged.map((one) => one.theirs.author))];
  const disputed = merged.filter(({ standing }) => standing === 'disputed').length;
  const summary = [
    flightInWords(flight),
    ...searchInWords(search),
    ...openInWords(objects),
    stations.length > 0 && `The findings of ${new Intl.ListFormat('en-GB').format(stations)} are merged in.`,
    disputed > 0 && `${counted(disputed, 'disagreement is', 'disagreements are')} not yet decided.`,
  ].filter((sentence) => sentence !== false);
  const findings = [...ours, ...theirs].map((finding) => ({
    ...finding,
    via: finding.author === author ? undefined : author || flight.name,
  }));
  return {
    title: `Findings: ${flight.name}`,
    author,
    banner,
    isSynthetic: isSample,
    summary,
    findings,
    scenes,
  };
}
