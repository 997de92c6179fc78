import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import type { Font } from 'fontkit';
import { requireNow } from '#main/require-now';
import { InputError } from '#main/shared/input-error';

/** A font, and how PDFKit opens it again. */
export interface Typeface {
  font: Font;
  path: string;
  /** Its PostScript name, where the file is a collection. */
  member?: string;
}

const FONT_FILE = /\.(ttf|otf|ttc)$/i;
/** Upright sans-serif faces of many scripts, as Windows, macOS and Linux name their files. */
const PREFERRED = /sans|gothic|hei|msyh|malgun|nirmala|segoeui|leela|kohinoor|geeza/i;
const UNUSUAL = /bold|black|light|thin|italic|oblique|condensed|mono|lastresort/i;
/** Joiners, direction marks and variation selectors have no glyph of their own. */
const UNSEEN = /\p{Default_Ignorable_Code_Point}/gu;

function systemFolders(): string[] {
  const { WINDIR = 'C:\\Windows', LOCALAPPDATA = '' } = process.env;
  if (process.platform === 'win32')
    return [join(WINDIR, 'Fonts'), join(LOCALAPPDATA, 'Microsoft/Windows/Fonts')];
  if (process.platform === 'darwin')
    return ['/System/Library/Fonts', '/Library/Fonts', join(homedir(), 'Library/Fonts')];
  return [
    '/usr/share/fonts',
    '/usr/local/share/fonts',
    join(homedir(), '.local/share/fonts'),
    join(homedir(), '.fonts'),
  ];
}

function systemFontFiles(): string[] {
  const rank = (path: string): number => 2 * Number(UNUSUAL.test(path)) - Number(PREFERRED.test(path));
  return systemFolders()
    .filter((folder) => existsSync(folder))
    .flatMap((folder) =>
      readdirSync(folder, { recursive: true, encoding: 'utf8' }).map((name) => join(folder, name)),
    )
    .filter((path) => FONT_FILE.test(path))
    .sort((a, b) => rank(a) - rank(b) || a.localeCompare(b));
}

/** The faces of a file that a PDF can hold: those with outlines, and not with pictures. A damaged file has none. */
function typefacesIn(path: string): Typeface[] {
  const fontkit: typeof import('fontkit') = requireNow('fontkit');
  try {
    const opened = fontkit.create(readFileSync(path));
    const faces =
      'fonts' in opened
        ? opened.fonts.map((font) => ({ font, path, member: font.postscriptName ?? '' }))
        : [{ font: opened, path }];
    return faces.filter(
      ({ font }) => ('glyf' in font || 'CFF ' in font) && !('COLR' in font || 'sbix' in font),
    );
  } catch {
    return [];
  }
}

function covers({ font }: Typeface, text: string): boolean {
  return [...text.replace(UNSEEN, '')].every((character) =>
    font.hasGlyphForCodePoint(character.codePointAt(0) ?? 0),
  );
}

/** Our own two faces, and those of the system for the characters that they lack. */
export class Fonts {
  private readonly own: Typeface[] = ['DejaVuSans.ttf', 'DejaVuSans-Bold.ttf'].flatMap((file) =>
    typefacesIn(requireNow.resolve(`dejavu-fonts-ttf/ttf/${file}`)),
  );
  private readonly borrowed: Typeface[] = [];

  usual(isBold: boolean): Typeface {
    return this.own[Number(isBold)];
  }

  /** A face already in use that has all of a text. */
  known(text: string, isBold: boolean): Typeface | undefined {
    return [this.usual(isBold), this.usual(false), ...this.borrowed].find((face) => covers(face, text));
  }

  /** A face that has a character. Empty boxes could pass for a name, so without one the document is refused. */
  find(character: string, isBold: boolean, within: string): Typeface {
    const known = this.known(character, isBold);
    if (known) return known;
    for (const path of systemFontFiles()) {
      const found = typefacesIn(path).find((face) => covers(face, character));
      if (!found) continue;
      this.borrowed.push(found);
      return found;
    }
    const missing = [...new Set(within)].filter((other) => !this.known(other, isBold)).join(' ') || character;
    throw new InputError(
      `A PDF cannot show ${missing} in “${within}”, since no font on this computer has such outlines. Install a font for that script, or leave those characters out.`,
    );
  }
}
