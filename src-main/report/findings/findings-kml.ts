import { html } from 'hono/html';
import type { OutlineFeature } from '#main/formats/vector/shapefile-writer';
import { zipFiles } from '#main/formats/zip';
import { type PlacemarkLook, toKml } from '#main/raster/write-features';
import { type FindingsList, factsOf, titleOf, VERDICT_COLOURS, type ViewChips } from './contents';

interface BalloonPicture {
  /** Its place in the KMZ. */
  path: string;
  label: string;
  bytes: Uint8Array;
}

/** For each view, its first picture and that of its best band. */
function balloonPictures({ findings }: FindingsList, chips: (ViewChips | null)[][]): BalloonPicture[][] {
  return chips.map((views, finding) =>
    views.flatMap((shown, view) =>
      (shown?.pictures ?? [])
        .filter(({ label }, at) => at === 0 || label === shown?.best)
        .map(({ label, picture }, at) => ({
          path: `pictures/${finding + 1}-${view + 1}-${at + 1}.jpg`,
          label: [findings[finding].views[view].label, label].filter(Boolean).join(': '),
          bytes: Buffer.from(picture.slice(picture.indexOf(',') + 1), 'base64'),
        })),
    ),
  );
}

/** `features` are the list's findings, in order. Each verdict has its own colour, and is named in the label. */
export function findingsKml(
  list: FindingsList,
  features: OutlineFeature[],
  pictures: BalloonPicture[][] = [],
): string {
  const looks = list.findings.map((finding, at): PlacemarkLook => {
    const images = (pictures[at] ?? []).map(
      ({ path, label }) => html`<td><img src="${path}" width="192"><br>${label}</td>`,
    );
    const lines = [list.banner || [], factsOf(finding)].flat().map((line) => html`<p>${line}</p>`);
    return {
      name: titleOf(finding),
      colour: VERDICT_COLOURS[finding.verdict],
      balloon: String(html`${lines}<table><tr>${images}</tr></table>`),
      pin: finding.position && [finding.position.longitude, finding.position.latitude],
    };
  });
  const name = [list.banner, list.title, list.isSynthetic && 'SYNTHETIC DATA'].filter(Boolean).join(' · ');
  return toKml(features, { name, looks });
}

export function findingsKmz(
  list: FindingsList,
  features: OutlineFeature[],
  chips: (ViewChips | null)[][],
): Promise<Uint8Array> {
  const pictures = balloonPictures(list, chips);
  // Google Earth opens the first KML file of the archive.
  return zipFiles({
    'doc.kml': Buffer.from(findingsKml(list, features, pictures)),
    ...Object.fromEntries(pictures.flat().map(({ path, bytes }) => [path, bytes])),
  });
}
