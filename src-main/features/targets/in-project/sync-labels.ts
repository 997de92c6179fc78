import { fingerprint } from '#main/formats/fingerprint';
import type { Labels } from '#main/raster/label-mask';
import { isEqual } from '#main/shared/merge';
import { boundsOf, mapOutline } from '#main/shared/outline';
import type { Outline, TargetShape } from '#main/shared/target';
import type { Window } from '#main/shared/window';
import { areaOf, growWindow, intersect } from '#main/shared/window';
import { ensureClass } from '#main/store/classes';
import type { Project } from '#main/store/project';
import type { LabelledShape, View, ViewFields } from '#main/store/views';
import { addView, changeView, listViews } from '#main/store/views';
import { shapesOf } from './marked-scene';

/** A shape is one that was there before if their bounds share this much of what they cover together. */
const SAME_THING = 0.3;
/** Bounds are first grown by this, so that a speck which moves by a pixel is still itself, px. */
const SLACK = 2;

type Shape = Labels['targets'][number];

/** Pairs shapes with the earlier outlines that they overlap most, each once. */
export function pairByOverlap<Old, New extends TargetShape>(
  earlier: Old[],
  outlineOf: (old: Old) => Outline,
  shapes: New[],
  least: number,
  mayPair: (old: Old, shape: New) => boolean,
): Map<New, Old> {
  // Rounded first, since bounds would turn an error in the last digit into a whole pixel.
  const around = (outline: Outline): Window =>
    growWindow(boundsOf(mapOutline(outline, ([x, y]) => [Math.round(x), Math.round(y)])), SLACK);
  const placed = earlier
    .filter((old) => outlineOf(old).length)
    .map((old) => ({ old, bounds: around(outlineOf(old)) }));
  const overlaps = shapes.flatMap((shape) => {
    const own = around(shape.outline);
    return placed.flatMap(({ old, bounds }) => {
      const shared = areaOf(intersect(own, bounds));
      const share = shared / (areaOf(own) + areaOf(bounds) - shared);
      return share >= least && mayPair(old, shape) ? { old, shape, share } : [];
    });
  });
  const pairs = new Map<New, Old>();
  const taken = new Set<Old>();
  for (const { old, shape } of overlaps.sort((a, b) => b.share - a.share)) {
    if (pairs.has(shape) || taken.has(old)) continue;
    pairs.set(shape, old);
    taken.add(old);
  }
  return pairs;
}

/** Adds a label file's shape as a target, in the file's colour if its class is new. */
export function addImportedTarget(
  project: Project,
  sceneId: number,
  shape: Shape,
  { colours }: Labels,
  fields: ViewFields = {},
): number {
  const { className, outline, note = '' } = shape;
  ensureClass(project, className, Object.hasOwn(colours, className) ? colours[className] : undefined);
  return addView(project, sceneId, {
    ...fields,
    origin: 'imported',
    verdict: 'confirmed',
    className,
    outline,
    note,
  });
}

const printOf = ({ className, outline }: TargetShape): string => fingerprint([className, outline]);
const labelOf = (shape: Shape): LabelledShape => ({ print: printOf(shape), shape: shapesOf([shape])[0] });
const isAsLabelled = (view: View, field: keyof TargetShape): boolean =>
  isEqual(view[field], view.labelled?.shape?.[field]);

/**
 * Brings a scene's targets up to date with its label file, within an edit. The file's changes are taken only in
 * the fields that the analyst has left alone, and what the analyst deleted stays deleted. A target that the file
 * lacks goes only if `mayRemove`, since a copy from another place may be an older one. Returns how many went.
 */
export function syncLabels(project: Project, sceneId: number, labels: Labels, mayRemove: boolean): number {
  const views = listViews(project, sceneId).filter(
    (view) => view.labelled || (view.verdict === 'confirmed' && !view.isRemoved),
  );
  const shapes = new Map(labels.targets.map((shape) => [printOf(shape), shape]));
  const known = new Set(views.map(({ labelled }) => labelled?.print));
  const fresh = [...shapes].filter(([print]) => !known.has(print)).map(([, shape]) => shape);
  const loose = views.filter(({ labelled }) => !labelled || !shapes.has(labelled.print));
  const pairs = pairByOverlap(
    loose,
    (view) => view.labelled?.shape?.outline ?? view.outline,
    fresh,
    SAME_THING,
    (view, shape) => view.labelled !== null || view.className === shape.className,
  );

  for (const shape of fresh) {
    const view = pairs.get(shape);
    const labelled = labelOf(shape);
    if (!view) addImportedTarget(project, sceneId, shape, labels, { labelled });
    else
      changeView(project, view.id, {
        labelled,
        className: isAsLabelled(view, 'className') ? shape.className : undefined,
        outline: isAsLabelled(view, 'outline') ? shape.outline : undefined,
      });
  }
  const paired = new Set(pairs.values());
  const erased = loose.filter(
    (view) =>
      !paired.has(view) &&
      !view.isRemoved &&
      isAsLabelled(view, 'className') &&
      isAsLabelled(view, 'outline') &&
      !view.note &&
      view.objectId === null,
  );
  for (const { id } of erased) changeView(project, id, { isRemoved: mayRemove, labelled: null });
  return mayRemove ? erased.length : 0;
}
