import { absoluteWeights } from '#main/analysis/grading/calibration';
import { isGraded } from '#main/shared/grading/asset';
import { INDICATORS } from '#main/shared/grading/grade';
import { counted } from '#main/shared/wording';
import { version } from '../../../package.json';
import type { Block, ReportDocument } from '../document/blocks';
import { ASSETS_ON_PAGE_ONE, pagedViews, type ReportContents } from './contents';
import { assetTable, summaryPage } from './summary-page';
import { targetPage } from './target-page';

const ITEMS_LISTED = 20;

function listed(items: string[], separator: string): string {
  const more = items.length - ITEMS_LISTED;
  return [...items.slice(0, ITEMS_LISTED), ...(more > 0 ? [`and ${more} more`] : [])].join(separator);
}

function methodPage(
  { assets, dataName, sceneCount, isSynthetic, settings, warnings, date }: ReportContents,
  pageCount: number,
): Block[] {
  const views = assets.flatMap((asset) => asset.views);
  const graded = views.filter(isGraded);
  const weights = absoluteWeights(settings.weights).map(
    (weight, indicator) => `${INDICATORS[indicator].toLowerCase()} ${weight}`,
  );
  const skipped = views.flatMap(({ graded: result, sceneName, number }) =>
    result.grade === null ? [`${sceneName}, target ${number}: ${result.reason}`] : [],
  );
  const facts = [
    [
      'Data',
      `${dataName}${isSynthetic ? ' (synthetic)' : ''}: ${counted(sceneCount, 'scene')}, ${counted(views.length, 'target')}, ${counted(assets.length, 'asset')}`,
    ],
    ['Flights', listed([...new Set(views.map(({ flight }) => flight))], '; ')],
    [
      'Bands',
      listed([...new Set(graded.flatMap((view) => view.graded.contrasts.map(({ label }) => label)))], ', '),
    ],
    ['Weights', `“${settings.weights.name}”: ${weights.join(', ')}`],
    ['Target pages', `${pageCount} of ${graded.length} graded targets`],
    ['Made with', `Bandsight ${version}, seed ${settings.seed}, on ${date}`],
  ];
  const notes = [...skipped, ...warnings];
  return [
    { kind: 'title', text: 'Method' },
    { kind: 'heading', text: 'What a grade means' },
    {
      kind: 'text',
      text: 'A target is compared with the ring of ground around it by five indicators. Its shape and ring are then moved to up to 200 places free of targets in the same scene, which shows how much natural ground differs from its own surroundings. A target that differs no more than three quarters of those patches do has a likeness of 1; one that differs twice as much, 0.5. Grey clustering (He et al. 2023, doi 10.1186/s13634-023-00971-x) turns the five likenesses into a score from 6 to 1 and the nearest letter. The range beside a score is its 90 % interval over the choice of patches.',
    },
    {
      kind: 'text',
      text: 'An asset’s grade is that of its worst whole view in its latest flight. A grade holds for these bands, this resolution, and the light and weather of the flight. It measures contrast with the ground, not the chance of being found, and it does not judge shadows or tracks. A band that was not flown is not assessed.',
    },
    { kind: 'heading', text: 'Data and settings' },
    {
      kind: 'table',
      columns: [
        { label: 'Item', share: 0.2 },
        { label: 'Value', share: 0.8 },
      ],
      rows: facts,
    },
    ...(notes.length
      ? ([
          { kind: 'heading', text: 'Left out or noted' },
          { kind: 'note', text: listed(notes, '\n') },
        ] satisfies Block[])
      : []),
  ];
}

export function camouflageReport(contents: ReportContents): ReportDocument {
  const { assets, details, pictures } = contents;
  const rest = assets.slice(ASSETS_ON_PAGE_ONE);
  const others: Block[][] = rest.length
    ? [[{ kind: 'title', text: 'The other assets' }, assetTable(rest, ASSETS_ON_PAGE_ONE)]]
    : [];
  const targets = pagedViews(assets).map(({ asset, view }) =>
    targetPage(asset, assets.indexOf(asset), view, pictures[view.sceneId]),
  );
  return {
    ...details,
    pages: [summaryPage(contents), ...others, ...targets, methodPage(contents, targets.length)],
  };
}
