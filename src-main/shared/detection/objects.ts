import type { Chips } from '../chips';
import type { Outline, ViewOrigin } from '../target';
import type { Window } from '../window';
import { significant } from '../wording';
import type { Candidate, SearchSettings, Verdict } from './detection';

/** What merging needs to know of a candidate. Its outline is left out, since a whole card's can fill the memory. */
export type FoundView = Omit<Candidate, 'outline'> & { bounds: Window };

/** All null where none of an object's scenes has a place on the Earth. */
export interface ObjectPosition {
  longitude: number | null;
  latitude: number | null;
  /** The radius that holds the truth nine times in ten. */
  errorM: number | null;
  mgrs: string | null;
}

export interface ObjectChange {
  kind: 'appeared' | 'gone' | 'changed';
  /** Its middle and its outline in the pixels of the earlier flight, and its position by that flight. */
  place: { x: number; y: number; outline: Outline; position: ObjectPosition };
}

/** What a search made of an object. */
export interface ObjectFigures {
  /** On the scale of its views' scores. It is less than theirs where other views of its place do not show it. */
  score: number;
  /** How many objects as strong as this to expect on plain ground. Null where the scale is not known. */
  falseAlarmsPerHectare: number | null;
  isShortListed: boolean;
  /** How many of the scenes that were searched show its place, with it or without. */
  looks: number;
  /** It lay elsewhere from one view to the next, or came or left during the flight. Its position is its last. */
  moved: boolean;
  /** Set where it was found by comparing two flights. */
  change?: ObjectChange;
}

/** A thing on the ground as one search found it. It has at most one view in each scene, and the strongest is first. */
export interface FoundObject<View> extends ObjectFigures, ObjectPosition {
  views: View[];
}

/** The figures of a detector are null, or empty, for a target that was drawn or imported and that no search has found. */
export interface ListedView {
  id: number;
  sceneId: number;
  scene: string;
  /** Its scene's. */
  revision: string;
  /** ISO 8601, on the camera's clock. */
  capturedAt: string | null;
  origin: ViewOrigin;
  verdict: Verdict;
  /** Its strongest pixel, or else its middle. */
  x: number;
  y: number;
  bounds: Window;
  score: number | null;
  /** The band that shows it best. */
  band: string | null;
  sizeM: number | null;
  contrasts: Candidate['contrasts'];
}

/** With what only exports need. */
export type OutlinedView = ListedView & { outline: Outline } & Partial<
    Pick<Candidate, 'pixels' | 'likelihood'>
  >;

/** What the analyst says of an object. It holds for all its views. */
export interface Judgement {
  verdict: Verdict;
  /** Null until it is first confirmed. */
  className: string | null;
  note: string;
}

/** What was said of an object's place on an earlier flight. */
export interface EarlierVerdict extends Judgement {
  flight: string;
  view: ListedView;
  /** What lies there now looks as that did. Otherwise it may be something new. */
  isAlike: boolean;
}

/** An object of a project. The screens get its views without their outlines. */
export interface ListedObject<View extends ListedView = ListedView>
  extends Omit<FoundObject<View>, 'score'>,
    Judgement {
  /** The id of its oldest view. */
  id: number;
  /** What people call it: from 1 in its list. An object that has a verdict keeps it through another search. */
  number: number;
  /** Null for a target that no search has found. */
  score: number | null;
  /** That of the view that gives its position: the last where it moved, and otherwise the strongest. */
  capturedAt: string | null;
  earlier?: EarlierVerdict;
}

/** How much ground some scenes show. */
export interface GroundSearched {
  /** Each place is counted once, however many scenes show it. Null where no scene has a scale. */
  hectares: number | null;
  /** Of the scenes that have no scale. */
  megapixels: number;
}

/** The colour picture that another lens took of a view's shot. */
export interface OtherLens {
  name: string;
  whole: Chips;
  /** Its part in the direction of the view, where the tags tell that. */
  near: Chips | null;
}

/** A flight's last search. */
export interface LastSearch {
  settings: SearchSettings;
  /** What `settings.sought` came from. */
  soughtName: string | null;
  /** Null once any of the scenes that it searched has changed or gone. */
  ground: GroundSearched | null;
  /** How many of the flight's scenes it searched as they are now, and how many it did not. */
  searched: number;
  unsearched: number;
}

/** How many objects of a flight's short list await a verdict, and how many that a search found have one. */
export interface ReviewProgress {
  left: number;
  judged: number;
}

export interface FlightObjects {
  objects: ListedObject[];
  search: LastSearch | null;
}

/** Nothing but a rejection of the same thing at the same place lets an object pass without a look. */
export function wasRejected({ earlier }: Pick<ListedObject, 'earlier'>): boolean {
  return earlier?.verdict === 'rejected' && earlier.isAlike;
}

/** Whatever lies where a target was deserves a look, however weak it is. */
export function isOnShortList({
  isShortListed,
  earlier,
}: Pick<ListedObject, 'isShortListed' | 'earlier'>): boolean {
  return isShortListed || earlier?.verdict === 'confirmed';
}

export function awaitsVerdict(object: Pick<ListedObject, 'verdict' | 'earlier'>): boolean {
  return object.verdict === 'open' && !wasRejected(object);
}

/** As in "12.4 ha", or in megapixels where the scale is not known. */
export function describeGround({ hectares, megapixels }: GroundSearched): string {
  const parts = [
    hectares === null ? [] : `${significant(hectares)} ha`,
    megapixels > 0 ? `${significant(megapixels)} megapixels of unknown scale` : [],
  ];
  return parts.flat().join(' and ');
}
