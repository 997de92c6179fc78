import { basename } from 'node:path';
import { largerSize, matchFindings, mayBeSame } from '#main/analysis/findings/match-findings';
import { classKey } from '#main/analysis/grading/group-views';
import { judgeObject, listFlightObjects, USUAL_CLASS } from '#main/features/detection/in-project/objects';
import type { Work } from '#main/runtime/work';
import type { ListedObject, OutlinedView } from '#main/shared/detection/objects';
import type { Decision, Finding, MergedFinding, Standing } from '#main/shared/findings/findings';
import { groupBy } from '#main/shared/group-by';
import { InputError } from '#main/shared/input-error';
import { counted } from '#main/shared/wording';
import { readFlight } from '#main/store/flights';
import type { Project } from '#main/store/project';
import { addReceived, dropReceived, listReceived, type Received, saveDecision } from '#main/store/received';
import { positionOf } from '../list-findings';
import read from '../tasks/read';

type OurObject = ListedObject<OutlinedView>;

export interface Merged extends Omit<MergedFinding, 'ours'> {
  ours: OurObject | null;
}

/** One station's list for one of its flights. What another passes on is only a part of it, and so a list of its own. */
const listOf = ({ author, via, flight }: Finding): string => JSON.stringify([author, via, flight]);

function standingOf({ finding: theirs, decision }: Received, ours: OurObject | null): Standing {
  // A station that named no class has no quarrel with ours.
  const named = theirs.className === USUAL_CLASS ? null : theirs.className;
  const isAlike =
    ours?.verdict === theirs.verdict && (!named || classKey(named) === classKey(ours.className ?? ''));
  if (isAlike) return decision === 'taken' ? 'taken' : 'agreed';
  // Once we have changed a verdict that was taken from them, there is nothing left to ask.
  if (decision === 'overruled' || (decision === 'taken' && ours && ours.verdict !== 'open'))
    return 'overruled';
  if (ours && ours.verdict !== 'open') return 'disputed';
  return theirs.verdict === 'confirmed' ? 'new' : 'idle';
}

/** Received findings beside a flight's objects as they now stand. */
export function mergeWith(received: Received[], objects: OurObject[]): Merged[] {
  const own = objects.map((object) => ({
    position: positionOf(object),
    sizeM: object.views[0].sizeM,
    views: object.views.map(({ scene, capturedAt, outline }) => ({ scene, seenAt: capturedAt, outline })),
    isProminent: object.isShortListed || object.verdict !== 'open',
  }));
  return [...groupBy(received, ({ finding }) => listOf(finding)).values()].flatMap((list) => {
    const matches = matchFindings(
      list.map(({ finding }) => finding),
      own,
    );
    return list.map((one, at) => {
      const match = matches[at];
      const ours = match && objects[match.object];
      const distanceM = match?.distanceM ?? null;
      return { id: one.id, theirs: one.finding, ours, distanceM, standing: standingOf(one, ours) };
    });
  });
}

async function mergedIn(project: Project, flightId: number, work: Work): Promise<Merged[]> {
  const received = listReceived(project, flightId);
  return received.length ? mergeWith(received, await listFlightObjects(project, flightId, work)) : [];
}

export async function listMerged(project: Project, flightId: number, work: Work): Promise<MergedFinding[]> {
  return (await mergedIn(project, flightId, work)).map(({ ours, ...merged }) => ({
    ...merged,
    ours: ours && {
      id: ours.id,
      number: ours.number,
      verdict: ours.verdict,
      className: ours.className,
      note: ours.note,
    },
  }));
}

/** Within an edit, gives our object their verdict and class. Our note stays. False for a target that we drew. */
function takeVerdict(project: Project, { verdict, className }: Finding, { views }: OurObject): boolean {
  const viewIds = views.map(({ id }) => id);
  return judgeObject(project, viewIds, { verdict, className: className ?? undefined });
}

/**
 * A rejection hides an object, so it is taken unasked only where both stations saw the very same picture. On another
 * flight, something new may stand where they rejected a bush. A confirmation is also taken on the very same spot, but no
 * further off: once their car has left, the nearest object within the errors is a road marking.
 */
function isTakenUnasked({ theirs, distanceM, standing }: Merged, ours: OurObject): boolean {
  if (distanceM === null) return standing === 'new' || standing === 'idle';
  return standing === 'new' && distanceM <= largerSize(theirs, ours.views[0]);
}

function outcome(merged: Merged[], unjudged: number): string {
  const count = (...standings: Standing[]): number =>
    merged.filter(({ standing }) => standings.includes(standing)).length;
  const parts = [
    count('agreed') > 0 && `${count('agreed')} in agreement`,
    count('taken') > 0 && `${count('taken')} taken where we had no verdict`,
    count('new') > 0 && `${count('new')} new to us`,
    count('disputed') > 0 && `${count('disputed')} for you to decide`,
    count('idle', 'overruled') > 0 && `${count('idle', 'overruled')} with no effect`,
  ].filter((part) => part !== false);
  const left = unjudged ? ` ${counted(unjudged, 'object')} without a verdict stayed out.` : '';
  return `Merged ${counted(merged.length, 'finding')}: ${parts.join(', ')}.${left}`;
}

/**
 * Merges another station's file into a flight, as one edit. It takes the place of that station's earlier list for the
 * same flight of theirs, and what was decided of a finding that has not changed still holds.
 */
export async function mergeFindings(
  project: Project,
  flightId: number,
  path: string,
  work: Work,
): Promise<string> {
  const all = await work.run(read, { path });
  const findings = all.filter(({ verdict }) => verdict !== 'open');
  if (findings.length === 0)
    throw new InputError(`${path}: nothing in it is confirmed or rejected, so there is nothing to merge.`);
  const objects = await listFlightObjects(project, flightId, work);
  readFlight(project, flightId);
  const lists = new Set(findings.map(listOf));
  const isOfFile = ({ finding }: Received): boolean => lists.has(listOf(finding));
  const gist = (finding: Finding): string =>
    JSON.stringify([listOf(finding), finding.number, finding.verdict, finding.className]);
  const earlier = listReceived(project, flightId).filter(isOfFile);
  project.history.edit({ label: `merging ${basename(path)}`, screen: 'detection' }, () => {
    const byGist = groupBy(earlier, ({ finding }) => gist(finding));
    // A number may have passed to another object.
    const decisionOn = (finding: Finding): Decision | null =>
      byGist.get(gist(finding))?.find((old) => mayBeSame(old.finding, finding))?.decision ?? null;
    dropReceived(
      project,
      earlier.map(({ id }) => id),
    );
    for (const finding of findings)
      addReceived(project, flightId, { finding, decision: decisionOn(finding) });
    // Two of a file's lists may differ on one object. The first is taken, and the other is then in dispute.
    const judged = new Set<OurObject>();
    for (const merged of mergeWith(listReceived(project, flightId).filter(isOfFile), objects)) {
      const { id, theirs, ours } = merged;
      if (!ours || !isTakenUnasked(merged, ours) || judged.has(ours)) continue;
      judged.add(ours);
      if (takeVerdict(project, theirs, ours)) saveDecision(project, id, 'taken');
    }
  });
  const merged = (await mergedIn(project, flightId, work)).filter(({ theirs }) => lists.has(listOf(theirs)));
  // Two stations that name no author may have sent files of one name.
  const replaced = earlier.length
    ? ` This replaces ${counted(earlier.length, 'earlier finding')} of the same author and flight.`
    : '';
  return `${outcome(merged, all.length - findings.length)}${replaced}`;
}

/** Takes another station's finding for ours, or decides against it. */
export async function decideOn(
  project: Project,
  { flightId, id }: { flightId: number; id: number },
  decision: Decision,
  work: Work,
): Promise<void> {
  const merged = (await mergedIn(project, flightId, work)).find((one) => one.id === id);
  if (!merged) throw new InputError('That finding is no longer in the project.');
  const { theirs, ours } = merged;
  const label = `${decision === 'taken' ? 'taking' : 'overruling'} a finding of ${theirs.author}`;
  project.history.edit({ label, screen: 'detection' }, () => {
    if (decision === 'taken' && ours && !takeVerdict(project, theirs, ours))
      throw new InputError(
        `Object ${ours.number} was marked by hand, so it cannot be rejected. Delete its target on the Mark tab.`,
      );
    saveDecision(project, id, decision);
  });
}
