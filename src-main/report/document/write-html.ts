import { html, raw } from 'hono/html';
import {
  type Badge,
  type Block,
  type Cell,
  columnWidth,
  INK,
  type ReportDocument,
  SHEET,
  TEXT_STYLES,
  TEXT_WIDTH,
} from './blocks';
import { chartSvg, FONT, figureSize, figureSvg } from './drawings';

/** The `html` tag escapes every value put into it. */
type Markup = ReturnType<typeof html>;

const TAGS = { title: 'h1', heading: 'h2', lead: 'p', text: 'p', note: 'p' };

const STYLE = `
  body { margin: 0; background: #d9dde3; color: ${INK.text}; font: 9pt/1.3 ${FONT}; overflow-wrap: anywhere; }
  section { width: ${TEXT_WIDTH}pt; margin: 14pt auto; padding: 14pt ${SHEET.margin}pt; background: #fff; break-after: page;
    content-visibility: auto; contain-intrinsic-size: auto ${TEXT_WIDTH}pt auto ${SHEET.height}pt; }
  ${Object.entries(TEXT_STYLES)
    .map(
      ([kind, { size, colour, before, after }]) =>
        `.${kind} { margin: ${before}pt 0 ${after}pt; font-size: ${size}pt; color: ${colour}; }`,
    )
    .join('\n')}
  .banner { margin: 0; padding: 8pt 0; min-height: 10pt; font-weight: bold; text-align: center; }
  .grid { display: grid; gap: 4pt ${SHEET.gap}pt; margin-bottom: 6pt; }
  .badge { display: block; padding: 2.5pt; border-radius: 2pt; font-size: 7.5pt; font-weight: bold; text-align: center; print-color-adjust: exact; }
  h1, h2, p, td, small, figcaption { unicode-bidi: plaintext; }
  h1, h2, p { text-align: left; white-space: pre-line; }
  table { width: 100%; margin-bottom: 6pt; border-collapse: collapse; table-layout: fixed; font-size: 8pt; }
  th, td { padding: 3pt 6pt 3pt 0; border-bottom: 0.5pt solid ${INK.rule}; text-align: left; vertical-align: top; }
  th, small, figcaption { color: ${INK.faint}; font-size: 7pt; }
  small { display: block; }
  figure { margin: 0; }
  svg { display: block; width: 100%; height: auto; }
  @media print { body { background: none; } section { margin: 0; content-visibility: visible; } @page { size: A4; margin: 0; } }`;

const badgeHtml = ({ text, colour, ink }: Badge): Markup =>
  html`<span class="badge" style="background:${colour};color:${ink}">${text}</span>`;
const grid = (columns: number, items: Markup[]): Markup =>
  html`<div class="grid" style="grid-template-columns:repeat(${columns},minmax(0,1fr))">${items}</div>`;

function cellHtml(cell: Cell): Markup {
  if (typeof cell === 'string') return html`<td>${cell}</td>`;
  return html`<td>${'badge' in cell ? badgeHtml(cell.badge) : html`<b>${cell.title}</b>`}<small>${cell.detail}</small></td>`;
}

function blockHtml(block: Block): Markup {
  switch (block.kind) {
    case 'table':
      return html`<table><thead><tr>${block.columns.map(({ label, share }) => html`<th style="width:${100 * share}%">${label}</th>`)}</tr></thead>
        <tbody>${block.rows.map((row) => html`<tr>${row.map(cellHtml)}</tr>`)}</tbody></table>`;
    case 'figures':
      return grid(
        block.columns,
        block.figures.map((figure) => {
          const size = figureSize(figure, { width: columnWidth(block.columns), height: block.height });
          return html`<figure><div style="width:${size.width}pt">${raw(figureSvg(figure, size))}</div><figcaption>${figure.caption}</figcaption></figure>`;
        }),
      );
    case 'charts':
      return grid(
        block.charts.length,
        block.charts.map(
          ({ caption, option }) =>
            html`<figure><figcaption>${caption}</figcaption>${raw(chartSvg(option, { width: columnWidth(block.charts.length), height: block.height }))}</figure>`,
        ),
      );
    default:
      return html`<${TAGS[block.kind]} class="${block.kind}">${block.text}</${TAGS[block.kind]}>`;
  }
}

/** One file that needs nothing else, and is allowed to load or run nothing. */
export function toHtml({ title, author, banner, pages }: ReportDocument): string {
  const marking = html`<p class="banner">${banner}</p>`;
  return String(html`<!doctype html><html lang="en"><head><meta charset="utf-8">
    <meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; style-src 'unsafe-inline'">
    <meta name="author" content="${author}"><title>${title}</title><style>${raw(STYLE)}</style></head>
    <body><main>${pages.map((blocks) => html`<section>${marking}${blocks.map(blockHtml)}${marking}</section>`)}</main></body></html>`);
}
