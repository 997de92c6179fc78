import type SvgToPdf from 'svg-to-pdfkit';
import { requireNow } from '#main/require-now';
import type { Size } from '#main/shared/window';
import { type Badge, INK, SHEET } from './blocks';
import type { Typeface } from './fonts';
import { type Line, Typesetter } from './typeset';

export interface TextStyle {
  size: number;
  bold?: boolean;
  colour?: string;
  align?: 'center' | 'right';
}

/** DejaVu Sans, as shares of its size. */
const ASCENT = 0.928;
const LINE_HEIGHT = 1.164;
export const BADGE_HEIGHT = 14;

/** A PDF being written from the top down. Lengths are in points. */
export class PdfSheet {
  readonly pdf: PDFKit.PDFDocument;
  /** Where the next block starts. */
  y: number = 0;
  private bottom: number = SHEET.height - SHEET.margin;
  private readonly typesetter: Typesetter = new Typesetter();

  constructor(info: PDFKit.DocumentInfo) {
    const Pdf: PDFKit.PDFDocument = requireNow('pdfkit');
    this.pdf = new Pdf({
      size: [SHEET.width, SHEET.height],
      margin: 0,
      autoFirstPage: false,
      bufferPages: true,
      lang: 'en',
      info,
    });
  }

  newPage(): void {
    this.pdf.addPage();
    this.y = SHEET.margin;
  }

  /** Starts a new page unless this much still fits, and says whether it did. */
  makeRoom(height: number): boolean {
    const isFull = this.y + height > this.bottom && this.y > SHEET.margin;
    if (isFull) this.newPage();
    return isFull;
  }

  /** Draws with no page break, at a scale about the middle of the top margin. */
  unbroken(scale: number, draw: () => void): void {
    const { bottom } = this;
    this.bottom = Infinity;
    this.pdf.save().scale(scale, scale, { origin: [SHEET.width / 2, SHEET.margin] });
    draw();
    this.pdf.restore();
    this.bottom = bottom;
  }

  measure(text: string, width: number, style: TextStyle): number {
    return text ? this.lines(text, width, style).length * LINE_HEIGHT * style.size : 0;
  }

  write(text: string, x: number, y: number, width: number, style: TextStyle): void {
    const { size, colour = INK.text, align } = style;
    this.pdf.fillColor(colour);
    for (const [row, line] of this.lines(text, width, style).entries()) {
      let left = x + (align ? (width - line.width) * (align === 'center' ? 0.5 : 1) : 0);
      for (const run of line.runs) {
        const baseline = y + (ASCENT + row * LINE_HEIGHT) * size;
        const draw = (): unknown =>
          this.inFace(run.face, size).text(run.text, left, baseline, {
            lineBreak: false,
            baseline: 'alphabetic',
          });
        if (run.level % 2 === 0 && /\p{M}/u.test(run.text)) this.copiedAs(run.typed, draw);
        else draw();
        left += run.width;
      }
    }
  }

  badge({ text, colour, ink }: Badge, x: number, y: number, width: number): void {
    this.pdf.roundedRect(x, y, width, BADGE_HEIGHT, 2).fill(colour);
    this.write(text, x, y + 2.6, width, { size: 7.5, bold: true, colour: ink, align: 'center' });
  }

  svg(svg: string, x: number, y: number, size: Size): void {
    const draw: typeof SvgToPdf = requireNow('svg-to-pdfkit');
    const scalable = svg.replace(/^(<svg[^>]*?) width="[^"]*" height="[^"]*"/, '$1');
    draw(this.pdf, scalable, x, y, {
      ...size,
      assumePt: true,
      fontCallback: (_family, bold) => this.registered(this.typesetter.fonts.usual(bold)),
    });
  }

  /** Shaping may move a mark before its letter, so whoever copies them is given the text as it was typed. */
  private copiedAs(typed: string, draw: () => unknown): void {
    // Readers place that text by the axes in which its span ends, and PDFKit turns them over for text alone.
    const turnOver = (): unknown => this.pdf.save().transform(1, 0, 0, -1, 0, SHEET.height);
    turnOver();
    this.pdf.markContent('Span', { actual: typed });
    turnOver();
    draw();
    this.pdf.restore().endMarkedContent().restore();
  }

  private lines(text: string, width: number, { size, bold = false }: TextStyle): Line[] {
    return this.typesetter.lines(text, width, bold, (run, face) =>
      this.inFace(face, size).widthOfString(run),
    );
  }

  /** The name by which PDFKit knows a face. */
  private registered({ path, member }: Typeface): string {
    const name = `${path} ${member}`;
    this.pdf.registerFont(name, path, member);
    return name;
  }

  private inFace(face: Typeface, size: number): PDFKit.PDFDocument {
    return this.pdf.font(this.registered(face)).fontSize(size);
  }
}
