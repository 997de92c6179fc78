import { toCsv } from '#main/formats/table/write-csv';
import { type Aperture, describeLayout, layOutAperture } from '#main/shared/sensor/aperture-layout';
import { channelCurveChart, spectraChart } from '#main/shared/sensor/charts';
import {
  accuracyRows,
  CLASSIFIERS,
  DETECTOR_MATERIALS,
  FILTER_KINDS,
  type Filter,
  formatAccuracy,
  ILLUMINATIONS,
  type Judgement,
  longestWavelength,
  methodOf,
  SELECTION_METHODS,
  type SensorDesign,
} from '#main/shared/sensor/sensor';
import { counted, significant, today } from '#main/shared/wording';
import { version } from '../../package.json';
import type { Block, ReportDocument } from './document/blocks';

const kindOf = ({ shape }: Filter): string =>
  typeof shape === 'string' ? FILTER_KINDS[shape] : 'Your own curve';

function table(labels: string[], rows: string[][], firstShare: number = 1 / labels.length): Block {
  return {
    kind: 'table',
    rows,
    columns: labels.map((label, at) => ({
      label,
      share: at === 0 ? firstShare : (1 - firstShare) / (labels.length - 1),
    })),
  };
}

function verdict({ contenders: [own, even], enough, curve }: Judgement): string {
  const fewer =
    enough < curve.length ? ` The first ${counted(enough, 'channel')} do as well as the best.` : '';
  const [ours, theirs] = [own, even].map(({ accuracy }) =>
    formatAccuracy({ ...accuracy, capped: false }).replaceAll(' ', '\u00a0'),
  );
  return `Channels chosen this way classify ${ours} of unseen spectra, against ${theirs} for equidistant ones.${fewer}`;
}

function accuracyPage({ library, settings }: SensorDesign, judgement: Judgement): Block[] {
  const compared = judgement.contenders.slice(0, 3);
  return [
    { kind: 'title', text: 'Accuracy' },
    {
      kind: 'note',
      text: `${CLASSIFIERS[settings.classifier]}, five folds, mean ± standard deviation. Channels are chosen again inside each fold. * The solver’s cap on iterations was hit.`,
    },
    table(
      ['Channels chosen by', 'Accuracy', 'Balanced accuracy'],
      accuracyRows(judgement, library.classes.length),
      0.45,
    ),
    {
      kind: 'charts',
      height: 165,
      charts: [{ caption: 'Accuracy against the number of channels', option: channelCurveChart(judgement) }],
    },
    table(
      ['Setting', ...compared.map(({ label }) => label)],
      judgement.settings.map((setting, at) => [
        setting,
        ...compared.map(({ bySetting }) => formatAccuracy(bySetting[at])),
      ]),
      0.28,
    ),
  ];
}

function modelRows(design: SensorDesign): string[][] {
  const { settings, library, winner } = design;
  const { optics, constraints, seed } = settings;
  const limits = [
    constraints.noOverlap && 'no overlapping passbands',
    constraints.required.length && `required ${constraints.required.join(', ')}`,
    constraints.forbidden.length && `forbidden ${constraints.forbidden.join(', ')}`,
    constraints.costLimit !== null && `cost up to ${constraints.costLimit}`,
  ];
  return [
    [
      'Library',
      `${counted(library.spectrumCount, 'spectrum', 'spectra')} in ${counted(library.classes.length, 'class', 'classes')}, by “${library.field}”`,
    ],
    ['Selection', SELECTION_METHODS[methodOf(design)] + (winner ? ', which validated best' : '')],
    ['Constraints', limits.filter(Boolean).join('; ') || 'None'],
    [
      'Illumination',
      typeof optics.illumination === 'string' ? ILLUMINATIONS[optics.illumination] : optics.illumination.name,
    ],
    [
      'Detector',
      typeof optics.detector === 'string' ? DETECTOR_MATERIALS[optics.detector] : optics.detector.name,
    ],
    [
      'Filters',
      `Higher orders ${optics.blocked ? 'blocked' : 'not blocked'}, at ${optics.angleDeg}°, tolerance ${optics.toleranceNm} nm`,
    ],
    [
      'Responses',
      `${optics.whiteBalance ? 'White-balanced' : 'Not white-balanced'}, noise ${100 * optics.noise} % of white`,
    ],
    ['Made with', `Bandsight ${version}, seed ${seed}`],
  ];
}

export function designSheet(design: SensorDesign, aperture: Aperture): ReportDocument {
  const { libraryName, library, channels, judgement, warnings } = design;
  const title = `Sensor design: ${counted(channels.length, 'channel')} for ${libraryName}`;
  const longest = longestWavelength(design);
  const layout = layOutAperture(aperture, longest);
  const first: Block[] = [
    { kind: 'title', text: title },
    {
      kind: 'note',
      text: `${today()}  ·  Preset filters, light and detectors are models, not a maker’s data.`,
    },
    { kind: 'lead', text: judgement ? verdict(judgement) : 'The library is too small to estimate accuracy.' },
    {
      kind: 'charts',
      height: 230,
      charts: [
        {
          caption: 'Passbands, numbered by priority, over each class’s mean spectrum',
          option: spectraChart(library, channels),
        },
      ],
    },
    table(
      ['Priority', 'Filter', 'Centre, nm', 'Width, nm', 'Kind', 'Cost'],
      channels.map((filter, at) => [
        `${at + 1}`,
        filter.name,
        significant(filter.centreNm, 4),
        significant(filter.widthNm || null),
        kindOf(filter),
        `${filter.cost}`,
      ]),
      0.09,
    ),
  ];
  const last: Block[] = [
    { kind: 'title', text: 'Camera and settings' },
    {
      kind: 'heading',
      text: `Multi-aperture layout: ${aperture.columns} × ${aperture.rows} lenses on ${aperture.sensorWidth} × ${aperture.sensorHeight} pixels of ${aperture.pixelPitchUm} µm`,
    },
    table(['Property', 'Value'], describeLayout(layout, longest), 0.4),
    { kind: 'heading', text: 'Model' },
    table(['Item', 'Value'], modelRows(design), 0.2),
    {
      kind: 'note',
      text: [
        ...(layout.channels < channels.length
          ? ['This layout has fewer lenses than the design has channels.']
          : []),
        ...warnings,
      ].join('\n'),
    },
  ];
  return {
    title,
    author: '',
    banner: '',
    pages: [first, ...(judgement ? [accuracyPage(design, judgement)] : []), last],
  };
}

/** A row for each channel, with the accuracy that the channels up to it reach. */
export function designCsv({ channels, judgement }: SensorDesign): string {
  const rows = channels.map((filter, at) => {
    const point = judgement?.curve[at];
    return [
      at + 1,
      filter.name,
      filter.centreNm || null,
      filter.widthNm || null,
      kindOf(filter),
      filter.cost,
      point?.selected.mean,
      point?.selected.spread,
      point?.equidistant.mean,
    ];
  });
  return toCsv(
    'priority filter centre_nm width_nm kind cost accuracy spread equidistant_accuracy'.split(' '),
    rows,
  );
}
