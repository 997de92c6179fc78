import type { ReactElement } from 'react';
import { labelAmong } from '#main/shared/band-names';
import { RAMPS } from '#main/shared/colour-ramps';
import { rankBands } from '#main/shared/visibility/visibility';
import { formatTvi } from '#main/shared/wording';
import type { OpenScene } from '../imagery/scenes';
import type { ShownPicture } from '../map/display';
import { RampLegend } from '../map/legends';
import type { Pane } from '../map/map-view';
import { belowOutline, itemAt, outlineLayers } from '../map/outline-layers';
import { usePictureLayers } from '../map/picture-layers';
import { ScenePanes } from '../map/scene-map';
import { useFlicker } from '../map/use-flicker';
import { selectTarget, useSelection } from '../shell/session';
import { bandOf, useRanking, useShownPictures } from './shown-pictures';
import { TVI_NAMES, useReview, useVisibility } from './state';
import { useMapAddition } from './tabs';
import { useTviOverlay } from './tvi-overlay';

const MAX_PANES = 12;
const UNMEASURED = '#bbbbbb';

export function ReviewMap({ scene }: { scene: OpenScene }): ReactElement {
  const { layout, tviKind, outlines, isHeld } = useReview();
  const targetId = useSelection((selection) => selection.targetId);
  const measured = new Map(
    useVisibility(scene.id).data?.targets.map((target) => [target.id, target[tviKind]]),
  );
  const { values: ranking } = useRanking(scene);
  const { picture, other, ranked } = useShownPictures(scene);
  const flickered = useFlicker(layout === 'flicker' && !isHeld) ? other : picture;
  const shown = {
    single: [picture],
    flicker: [flickered],
    swipe: [picture, other],
    panes: ranked.length ? ranked.slice(0, MAX_PANES) : [picture],
  }[layout];
  const pictureLayers = usePictureLayers(scene.layer, shown);
  const overlay = useTviOverlay(scene);
  const addition = useMapAddition();
  const highest = [...measured.values()]
    .flatMap(Object.values)
    .reduce((most, tvi) => Math.max(most, tvi ?? 0), 0);

  function paneOf(shownPicture: ShownPicture, index: number): Pane {
    const name = bandOf(scene, shownPicture)?.name;
    // On a picture that has no TVI of its own, each target shows its best band.
    const targets = (outlines ? scene.targets : []).map((target) => {
      const values = measured.get(target.id) ?? {};
      const band = name !== undefined && name in values ? name : rankBands(values)[0];
      const tvi = values[band] ?? null;
      return {
        ...target,
        band,
        tvi,
        colour: tvi === null ? UNMEASURED : RAMPS.viridis(tvi / (highest || 1)),
        selected: target.id === targetId,
      };
    });
    const labels = targets.map(({ id, outline, className, band, tvi }) => ({
      key: id,
      at: belowOutline(outline),
      content: (
        <>
          {className}
          {tvi !== null && (
            <>
              {' '}
              · <b>{labelAmong(scene.layer.bands, band)}</b> {formatTvi(tvi)}
            </>
          )}
        </>
      ),
    }));
    const rank = ranking[name ?? ''] === null ? '' : `${index + 1}. `;
    return {
      title:
        layout === 'panes' && name
          ? `${rank}${shownPicture.label}${rank && ` · ${formatTvi(ranking[name])}`}`
          : shownPicture.label,
      layers: [
        ...pictureLayers[index].layers,
        ...overlay.layersFor(name),
        ...outlineLayers('targets', targets),
        ...(addition.layers ?? []),
      ],
      labels: layout === 'panes' ? [] : [...labels, ...(addition.labels ?? [])],
    };
  }

  return (
    <ScenePanes
      scene={scene}
      panes={shown.map(paneOf)}
      swipe={layout === 'swipe'}
      cursor={addition.cursor}
      hasTool={addition.hasTool}
      onDrag={addition.onDrag}
      onClick={addition.onClick ?? ((point) => selectTarget(itemAt(scene.targets, point)?.id ?? null))}
      legends={
        <>
          {addition.legend}
          {overlay.legendFor(shown.length > 1 ? undefined : (bandOf(scene, shown[0])?.name ?? 'composite'))}
          {outlines && highest > 0 && (
            <RampLegend
              title={`Outlines: ${TVI_NAMES[tviKind]}`}
              ramp="viridis"
              range={[0, highest]}
              clipped="neither"
            />
          )}
          {layout === 'single' && pictureLayers[0].legend}
        </>
      }
    />
  );
}
