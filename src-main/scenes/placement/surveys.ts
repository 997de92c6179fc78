import { groundAltitudeOf } from '#main/analysis/placement/by-tags';
import type { Survey } from '#main/analysis/placement/place-shots';
import { isOblique, shotsOf, type TaggedCapture } from '#main/analysis/placement/shots';
import type { Work } from '#main/runtime/work';
import { filesOf } from '#main/scenes/source-files';
import type { Lens } from '#main/shared/flights/lens';
import type { Unplaced } from '#main/shared/flights/placement';
import type { Fix } from '#main/shared/flights/pose-tags';
import { groupBy } from '#main/shared/group-by';
import { userMessage } from '#main/shared/input-error';
import { inNaturalOrder } from '#main/shared/natural-order';
import type { Preparation } from '#main/shared/preparation';
import type { FoundScene } from '#main/shared/scene';
import { areaOf } from '#main/shared/window';
import readTags from './tasks/tags';

/** What placing needs to know of a scene. */
export interface Capture extends Pick<FoundScene, 'name' | 'flight' | 'source' | 'clues'> {
  preparation?: Preparation;
  /** The analyst's note of its flight's height, m. */
  heightM?: number | null;
}

/** A survey that has no links yet, with the capture of each of its shots. */
export interface PlannedSurvey extends Survey {
  captures: Capture[];
}

type Located = { capture: Capture; tags: TaggedCapture & { fix: Fix } };

export const NO_FIX: Unplaced = { by: null, cause: 'it has no GPS position, or one of zeros' };
export const OF_A_PANEL: Unplaced = { by: null, cause: 'it shows a calibration panel' };
const OBLIQUE: Unplaced = { by: null, cause: 'it is too oblique, and looks at the horizon' };

export function damagedBy(message: string): Unplaced {
  return { by: null, cause: `it cannot be read (${message.replace(/\.$/, '')})` };
}

const isSameLens = (a: Lens, b: Lens): boolean =>
  areaOf(a) === areaOf(b) && Math.abs(Math.log(a.focalPx / b.focalPx)) < 0.1;

/** Leaves out pictures that no camera has tagged, such as those of a data set, so that they are not even opened. */
export function takenByCameras<Scene extends Capture>(scenes: Scene[]): Scene[] {
  const flownWithGps = new Set(scenes.flatMap(({ flight, clues }) => (clues.position ? flight : [])));
  return scenes.filter(({ flight, clues }) => clues.timeSource === 'camera' || flownWithGps.has(flight));
}

/** Sorts captures into surveys by their tags, one for each flight and camera. Those that cannot be placed are set aside. */
export async function planSurveys(
  captures: Capture[],
  work: Work,
): Promise<{ surveys: PlannedSurvey[]; unplaced: Map<Capture, Unplaced> }> {
  const unplaced = new Map<Capture, Unplaced>();
  const setAside = (capture: Capture, why: Unplaced): never[] => {
    unplaced.set(capture, capture.preparation?.panel ? OF_A_PANEL : why);
    return [];
  };
  const inTime = captures.toSorted(
    (a, b) =>
      inNaturalOrder(a.clues.capturedAt ?? '', b.clues.capturedAt ?? '') || inNaturalOrder(a.name, b.name),
  );
  const located = await work.map(takenByCameras(inTime), async (capture, subwork): Promise<Located[]> => {
    try {
      const tags = await subwork.run(readTags, filesOf(capture.source)[0]);
      if (!tags) return [];
      return tags.fix ? [{ capture, tags: { ...tags, fix: tags.fix } }] : setAside(capture, NO_FIX);
    } catch (error) {
      const message = userMessage(error);
      if (message === null) throw error;
      return setAside(capture, damagedBy(message));
    }
  });

  const surveys = [...groupBy(located.flat(), ({ capture }) => capture.flight).values()].flatMap((flight) => {
    const origin = flight[flight.length >> 1].tags.fix.lonLat;
    const ofPanel = flight.find(({ capture }) => capture.preparation?.panel)?.tags.fix.altitude;
    const groundAltitude = ofPanel ?? groundAltitudeOf(flight.map(({ tags }) => tags.fix));
    const lenses: Lens[] = [];
    const byCamera = groupBy(flight, ({ tags: { lens } }) => {
      const known = lenses.findIndex((other) => isSameLens(lens, other));
      return known >= 0 ? known : lenses.push(lens) - 1;
    });
    return [...byCamera.values()].flatMap((own): PlannedSurvey[] => {
      const shots = shotsOf(
        own.map(({ tags }) => tags),
        origin,
      );
      const usable = [...own.keys()].filter((at) => {
        const { capture } = own[at];
        if (!capture.preparation?.panel && !isOblique(shots[at])) return true;
        setAside(capture, OBLIQUE);
        return false;
      });
      if (usable.length === 0) return [];
      const { heightM = null } = own[0].capture;
      const captures = usable.map((at) => own[at].capture);
      return [{ origin, groundAltitude, heightM, captures, shots: usable.map((at) => shots[at]), links: [] }];
    });
  });
  return { surveys, unplaced };
}
