import { isKnownBefore } from '#main/shared/flights/flight';
import { metresFrom } from '#main/shared/georeference';
import { type Asset, type AssetView, type GradedView, isGraded } from '#main/shared/grading/asset';
import { groupBy } from '#main/shared/group-by';
import { inNaturalOrder } from '#main/shared/natural-order';

/** Targets of one class in different scenes are one asset within this distance, m. Drone GPS is about this good. */
const SAME_PLACE = 3;
/** Rounded down, so that a strip is never narrower than that. */
const METRES_PER_DEGREE = 110_000;

function metresApart({ position: a }: AssetView, { position: b }: AssetView): number {
  return a && b ? Math.hypot(...metresFrom(a, b)) : Infinity;
}

/** The analyst's links first. Any other view joins the nearest asset of its class that its scene is not yet in. */
function link(views: AssetView[]): { name: string; views: AssetView[] }[] {
  const groups = new Map<string | AssetView, { name: string; views: AssetView[] }>();
  // Groups by strip of latitude, so that thousands of targets are not all compared with each other.
  const strips = new Map<number, AssetView[][]>();
  for (const view of views.toSorted((a, b) => Number(a.linkedTo === null) - Number(b.linkedTo === null))) {
    const strip = Math.floor(((view.position?.[1] ?? 0) * METRES_PER_DEGREE) / SAME_PLACE);
    const [near] = (view.position && view.linkedTo === null ? [-1, 0, 1] : [])
      .flatMap((step) => strips.get(strip + step) ?? [])
      .filter(
        ([first]) =>
          first.graded.className === view.graded.className && metresApart(first, view) <= SAME_PLACE,
      )
      .filter((members) => members.every((member) => member.sceneId !== view.sceneId))
      .sort(([a], [b]) => metresApart(a, view) - metresApart(b, view));
    const joined = near ?? groups.get(view.linkedTo ?? view)?.views;
    if (joined) {
      joined.push(view);
      continue;
    }
    const members = [view];
    groups.set(view.linkedTo ?? view, {
      name: view.linkedTo ?? `${view.graded.className} (${view.sceneName}, ${view.number})`,
      views: members,
    });
    if (view.position) strips.set(strip, [...(strips.get(strip) ?? []), members]);
  }
  return [...groups.values()];
}

/** Those views whose flights no other is known to follow. More than one flight among them means that the order is unknown. */
function latestOf<Seen extends AssetView>(views: Seen[]): Seen[] {
  const starts = [...new Set(views.map(({ capturedAt }) => capturedAt))];
  return views.filter(({ capturedAt }) => !starts.some((other) => isKnownBefore(capturedAt, other)));
}

/** From the deciding view of each flight, worst first: those that are known to lead up to the last, earliest first. */
function historyOf(deciding: GradedView[]): GradedView[] {
  const latest = latestOf(deciding);
  if (latest.length !== 1) return latest.slice(0, 1);
  const earlier = deciding.filter((view) => view !== latest[0]);
  return [...(latestOf(earlier).length === 1 ? historyOf(earlier) : []), ...latest];
}

/** Gathers views into assets, worst hidden first. An asset's grade is its worst whole view in its latest flight. */
export function assembleAssets(views: AssetView[]): Asset[] {
  const assets = link(views).map(({ name, views: own }): Asset => {
    const graded = own.filter(isGraded);
    const whole = graded.filter((view) => !view.graded.partial);
    const worstFirst = (whole.length ? whole : graded).sort((a, b) => a.graded.score - b.graded.score);
    // A view that is pending may be its flight's worst, so the others cannot decide without it.
    const pending = new Set(
      own.filter(({ graded }) => graded.grade === null && graded.isPending).map(({ flight }) => flight),
    );
    const deciding = [...groupBy(worstFirst, ({ flight }) => flight).values()]
      .map(([worst]) => worst)
      .filter(({ flight }) => !pending.has(flight));
    const latest = latestOf(own).map(({ flight }) => flight);
    const isPending = latest.some((flight) => pending.has(flight));
    return {
      name,
      views: own,
      history: isPending ? [] : historyOf(deciding),
      undecidedIn: latest.find((flight) => deciding.every((view) => view.flight !== flight)) ?? null,
      isOrderUnknown: !isPending && latestOf(deciding).length > 1,
    };
  });
  const scoreOf = ({ history }: Asset): number => history.at(-1)?.graded.score ?? 7;
  return assets.sort((a, b) => scoreOf(a) - scoreOf(b) || inNaturalOrder(a.name, b.name));
}
