import type { Link } from '#main/analysis/placement/links';
import type { Work } from '#main/runtime/work';
import { filesOf } from '#main/scenes/source-files';
import type { Placement, Unplaced } from '#main/shared/flights/placement';
import { groupBy } from '#main/shared/group-by';
import { linkShots } from './link-shots';
import { type Capture, damagedBy, OF_A_PANEL, type PlannedSurvey, planSurveys } from './surveys';
import adjust from './tasks/adjust';

/** It has no entry for a scene that its own file places, or that no camera has tagged. */
export type Placements = Map<Capture, Placement | Unplaced>;

export interface PlaceOptions {
  /** Where finished matches are kept, so that a job that was cancelled or killed does only the rest. */
  resumeFolder?: string;
  /** Is shown the placements so far: from the tags at first, and then as a long flight is matched. */
  onDraft?(drafts: Placements): void;
}

/** The shares of a flight after which a draft is made, if that is at least `DRAFT_FROM` captures. */
const DRAFT_SHARES = [0.1, 0.25, 0.5];
const DRAFT_FROM = 30;

async function placeSurvey(
  { captures, ...survey }: PlannedSurvey,
  links: Link[],
  placements: Placements,
  work: Work,
): Promise<void> {
  for (const [at, placement] of (await work.run(adjust, { ...survey, links })).entries())
    placements.set(captures[at], placement);
}

/** Names the captures that have no place, or only a rough one, with the cause. */
function warningsOf(placements: Placements): string[] {
  const remarkOn = (placement: Placement | Unplaced): string => {
    if (!placement.by) return placement === OF_A_PANEL ? '' : `not placed, because ${placement.cause}`;
    if (placement.by === 'matching') return '';
    const guessed = placement.isHeightGuessed ? ', and its height above the ground is a guess' : '';
    return `placed by its tags alone, because it matches no other picture${guessed}`;
  };
  return [...groupBy(placements, ([, placement]) => remarkOn(placement))].flatMap(([remark, own]) =>
    remark
      ? `${own.map(([{ name }]) => name).join(', ')}: ${own.length > 1 ? 'each is ' : ''}${remark}.`
      : [],
  );
}

/** Places raw captures by matching them with their neighbours, each flight by itself. */
export async function placeCaptures(
  captures: Capture[],
  { resumeFolder, onDraft }: PlaceOptions,
  work: Work,
): Promise<Placements> {
  const { surveys, unplaced } = await planSurveys(captures, work.stage(0, 0.04));
  const placements: Placements = new Map(unplaced);
  async function draft(survey: PlannedSurvey, links: Link[]): Promise<void> {
    await placeSurvey(survey, links, placements, work.observedBy({ progress() {} }));
    onDraft?.(new Map(placements));
  }
  if (onDraft) for (const survey of surveys) await draft(survey, []);

  const total = surveys.reduce((sum, { shots }) => sum + shots.length, 0);
  let done = 0;
  for (const survey of surveys) {
    const { shots } = survey;
    const part = work.stage(0.04 + (0.96 * done) / total, 0.04 + (0.96 * (done + shots.length)) / total);
    done += shots.length;
    const due = onDraft ? DRAFT_SHARES.filter((share) => share * shots.length >= DRAFT_FROM) : [];
    async function onProgress(share: number, linksSoFar: () => Link[]): Promise<void> {
      if (share >= due[0] && due.shift()) await draft(survey, linksSoFar());
    }
    const stored = survey.captures.map(({ source }) => filesOf(source)[0]);
    const matching = part.stage(0, 0.85, 'Matching neighbouring pictures');
    const { links, damaged } =
      shots.length > 1
        ? await linkShots(shots, stored, { resumeFolder, onProgress }, matching)
        : { links: [], damaged: [] };
    await placeSurvey(survey, links, placements, part.stage(0.85, 1, 'Adjusting the flight'));
    for (const [at, message] of damaged) placements.set(survey.captures[at], damagedBy(message));
  }
  work.warn(warningsOf(placements));
  return placements;
}
