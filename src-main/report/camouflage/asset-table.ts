import { type Asset, gradeBefore, hadOtherBands, type Standing } from '#main/shared/grading/asset';
import { type Letter, OBSERVERS, type Observer } from '#main/shared/grading/grade';
import { shortened } from '#main/shared/wording';
import type { Block, Cell } from '../document/blocks';
import { assetTitle, flownOn, gradeBadge, gridReference, laterFlight, type ReportContents } from './contents';

const NAME_SHARE = 0.26;
/** Characters that fill two lines. Longer names would crowd page one, and each stands whole further on. */
const LONGEST_TITLE = 40;
/** Pixels that are this many times as wide blur an asset into its ground. */
const COARSER = 1.5;

/** Why a better letter than in the flight before may be no gain: that flight had a better look at the asset. */
function betterLook({ views, now, earlier }: Asset): string | null {
  const finest = (standing?: Standing | null): number =>
    Math.min(...views.filter(({ flight }) => flight === standing?.flight).map(({ gsd }) => gsd ?? NaN));
  if (now?.isPartial) return 'now in part';
  return finest(now) > COARSER * finest(earlier.at(-1)) ? 'seen closer' : null;
}

function changeOf(asset: Asset, now: Letter | undefined, observer?: Observer): string {
  const before = gradeBefore(asset, observer);
  if (!before) return now && hadOtherBands(asset, observer) ? 'other bands before' : '';
  if (!now) return `was ${before}`;
  if (now > before) return `worse, was ${before}`;
  const doubt = betterLook(asset);
  if (doubt) return `was ${before}, ${doubt}`;
  return now === before ? 'no change' : `better, was ${before}`;
}

/** An asset's grade with its change since the flight before: from one observer, or as a whole. */
export function gradeCell(asset: Asset, observer?: Observer): Cell {
  const now = (observer ? asset.now?.observers[observer] : asset.now)?.grade;
  const detail = changeOf(asset, now, observer);
  return now ? { badge: gradeBadge(now), detail } : { title: 'Not assessed', detail };
}

/** A row for each asset from place `first` up to `end`, counting from 0. */
export function assetTable(contents: ReportContents, first: number, end?: number): Block {
  const { observers } = contents.settings;
  const rows = contents.assets.slice(first, end).map((asset, index): Cell[] => {
    const { now } = asset;
    const facts = [
      gridReference(asset),
      now?.isPartial && 'seen in part',
      now && laterFlight(contents, now) && `as of ${flownOn(now)}`,
    ];
    return [
      {
        title: shortened(assetTitle(asset, first + index), LONGEST_TITLE),
        detail: facts.filter(Boolean).join(', '),
      },
      gradeCell(asset),
      ...observers.map((observer) => gradeCell(asset, observer)),
    ];
  });
  const labels = ['Overall', ...observers.map((observer) => OBSERVERS[observer])];
  const share = (1 - NAME_SHARE) / labels.length;
  return {
    kind: 'table',
    columns: [{ label: 'Asset', share: NAME_SHARE }, ...labels.map((label) => ({ label, share }))],
    rows,
  };
}
