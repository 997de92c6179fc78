import type { Outline, ViewOrigin } from '../target';
import type { Window } from '../window';
import type { Candidate, Verdict } from './detection';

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

export type OutlinedView = ListedView & { outline: Outline };

/** What the analyst says of an object. It holds for all its views. */
export interface Judgement {
  verdict: Verdict;
  /** Null until it is first confirmed. */
  className: string | null;
  note: string;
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
}
