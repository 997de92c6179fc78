import { absoluteWeights } from '#main/analysis/grading/calibration';
import { bandInWords } from '#main/shared/band-names';
import { isGraded } from '#main/shared/grading/asset';
import { gradeName, INDICATORS, LETTERS } from '#main/shared/grading/grade';
import { counted } from '#main/shared/wording';
import { version } from '../../../package.json';
import type { Block, ReportDocument } from '../document/blocks';
import { assetPage } from './asset-page';
import { assetTable } from './asset-table';
import { ASSETS_ON_PAGE_ONE, assetTitle, listed, MOST_ASSET_PAGES, type ReportContents } from './contents';
import { summaryPage } from './summary-page';

const NOTES_LISTED = 40;

const MEANING = [
  `The grades are ${listed(LETTERS.map(gradeName))}. Each says how much more an asset differs from the ground around it than natural patches of the same scene differ from theirs. Four observers are graded: the eye, a near-infrared camera, a thermal camera, and a computer that uses all bands together. An enemy needs only one, so the worst decides, from the worst view of the latest flight that saw the asset. A view that is cut by a picture’s edge can show that it is exposed, but never that it is hidden.`,
  'The asset’s shape is moved to up to 200 places free of targets, which shows what is natural. Where only a part of an outline stands out, that part is judged, so a loose outline gains nothing. An asset that an automatic search picks out is never graded A.',
  'A grade holds for these bands, this resolution, and the light and weather of the flight. It measures contrast with the ground, not the chance of being found, and it does not judge shadows or tracks. A band that was not flown is not assessed, which is no pass. A better spot is one where the asset’s own pixels would stand out less; whether it can stand there is not known.',
];

function methodPage({
  assets,
  dataName,
  sceneCount,
  isSynthetic,
  gradeSettings,
  flights,
  warnings,
  date,
}: ReportContents): Block[] {
  const views = assets.flatMap((asset) => asset.views);
  const bands = new Set(
    views.filter(isGraded).flatMap(({ graded }) => graded.contrasts.map(({ label }) => label)),
  );
  const weights = absoluteWeights(gradeSettings.weights).map(
    (weight, indicator) => `${INDICATORS[indicator].toLowerCase()} ${Number(weight.toFixed(3))}`,
  );
  const facts = [
    [
      'Data',
      `${dataName}${isSynthetic ? ' (synthetic)' : ''}: ${counted(sceneCount, 'scene')}, with ${counted(views.length, 'view')} of ${counted(assets.length, 'asset')}`,
    ],
    ['Flights', listed(flights.map(({ name }) => name))],
    [
      'Bands',
      listed(
        [...bands].map((label) =>
          bandInWords(label).includes(label) ? label : `${bandInWords(label)} (${label})`,
        ),
        20,
      ),
    ],
    [
      'Method',
      'Five indicators, combined by grey clustering (He et al. 2023, doi 10.1186/s13634-023-00971-x)',
    ],
    ['Weights', `“${gradeSettings.weights.name}”: ${weights.join(', ')}`],
    ['Made with', `Bandsight ${version}, seed ${gradeSettings.seed}, on ${date}`],
  ].filter(([, value]) => value);
  const notes = [
    ...(assets.length > MOST_ASSET_PAGES
      ? [`Only the ${MOST_ASSET_PAGES} worst hidden assets have a page.`]
      : []),
    ...assets.flatMap((asset, rank) => (asset.reason ? [`${assetTitle(asset, rank)}: ${asset.reason}`] : [])),
    ...warnings,
  ];
  const more = notes.length - NOTES_LISTED;
  const noted: Block[] = [
    { kind: 'heading', text: 'Left out or noted' },
    {
      kind: 'note',
      text: [...notes.slice(0, NOTES_LISTED), ...(more > 0 ? [`And ${more} more.`] : [])].join('\n'),
    },
  ];
  return [
    { kind: 'title', text: 'What a grade means' },
    ...MEANING.map((text): Block => ({ kind: 'text', text })),
    { kind: 'heading', text: 'Data and settings' },
    {
      kind: 'table',
      columns: [
        { label: 'Item', share: 0.2 },
        { label: 'Value', share: 0.8 },
      ],
      rows: facts,
    },
    ...(notes.length ? noted : []),
  ];
}

export function camouflageReport(contents: ReportContents): ReportDocument {
  const { assets, settings, pictures } = contents;
  const paged = assets
    .slice(0, MOST_ASSET_PAGES)
    .flatMap((asset, rank) => (asset.now ? [{ asset, now: asset.now, rank }] : []));
  const pages = [summaryPage(contents)];
  if (assets.length > ASSETS_ON_PAGE_ONE)
    pages.push([{ kind: 'title', text: 'The other assets' }, assetTable(contents, ASSETS_ON_PAGE_ONE)]);
  pages.push(...paged.map(({ asset, now, rank }) => assetPage(contents, asset, now, rank)));
  if (settings.charts && paged.length) {
    const charts = paged.flatMap(({ asset, now: { view }, rank }): Block[] => [
      { kind: 'heading', text: assetTitle(asset, rank) },
      ...pictures[view.sceneId].targets[view.number].charts,
    ]);
    pages.push([{ kind: 'title', text: 'Annex: charts' }, ...charts]);
  }
  return { ...settings, pages: [...pages, methodPage(contents)] };
}
