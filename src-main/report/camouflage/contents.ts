import type { Chips } from '#main/shared/chips';
import type { Asset, AssetView, GradedView } from '#main/shared/grading/asset';
import { GRADES, type GradeSettings, gradeName, type Letter } from '#main/shared/grading/grade';
import type { ReportDetails } from '#main/shared/reports/report';
import type { Outline } from '#main/shared/target';
import type { Badge, Block } from '../document/blocks';

/** The assets that page one lists, the scenes that it shows, and the targets that get a page. */
export const ASSETS_ON_PAGE_ONE = 8;
const MAPS_ON_PAGE_ONE = 3;
const MOST_TARGET_PAGES = 300;

/** What the report shows of one scene. Targets are by their number in it. */
export interface ScenePictures {
  gsd: number | null;
  map: Chips | null;
  outlines: Outline[];
  targets: Record<number, { chips: Chips; charts: Block[] }>;
}

export interface ReportContents {
  details: ReportDetails;
  /** The project or folder that was graded. */
  dataName: string;
  sceneCount: number;
  isSynthetic: boolean;
  /** ISO 8601. */
  date: string;
  settings: GradeSettings;
  /** Worst hidden first. */
  assets: Asset[];
  /** By scene id. */
  pictures: Record<number, ScenePictures>;
  warnings: string[];
}

export function decidingView({ history }: Asset): GradedView | undefined {
  return history.at(-1);
}

/** The scenes that hold the worst assets. */
export function mappedScenes(assets: Asset[]): number[] {
  return [...new Set(assets.flatMap((asset) => decidingView(asset)?.sceneId ?? []))].slice(
    0,
    MAPS_ON_PAGE_ONE,
  );
}

/** The views that get a page, by asset. Where there are too many, deciding views come before the others. */
export function pagedViews(assets: Asset[]): { asset: Asset; view: GradedView }[] {
  const all = assets.flatMap((asset) =>
    [...new Set([...asset.history.toReversed(), ...asset.views])].flatMap((view) =>
      view.graded.grade ? [{ asset, view: view as GradedView }] : [],
    ),
  );
  const isDeciding = ({ asset, view }: (typeof all)[number]): number => Number(view === decidingView(asset));
  const kept = new Set(all.toSorted((a, b) => isDeciding(b) - isDeciding(a)).slice(0, MOST_TARGET_PAGES));
  return all.filter((page) => kept.has(page));
}

export function gradeBadge(letter: Letter, text: string = gradeName(letter)): Badge {
  return { text, colour: GRADES[letter].colour, ink: GRADES[letter].ink };
}

export function flownOn({ capturedAt }: AssetView): string {
  return capturedAt?.slice(0, 10) ?? 'date unknown';
}

/** A view's scene, with its date where that is known and the name does not give it. */
export function seenIn(view: AssetView): string {
  const isDateNew = view.capturedAt && !view.sceneName.includes(flownOn(view));
  return isDateNew ? `${view.sceneName}, ${flownOn(view)}` : view.sceneName;
}

/** The analyst's name for an asset, or else its class: the report's own number tells those of one class apart. */
export function assetTitle({ views: [first] }: Asset, rank: number): string {
  return `${rank + 1}. ${first.linkedTo ?? first.graded.className}`;
}
