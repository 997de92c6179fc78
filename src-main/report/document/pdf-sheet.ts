import type SvgToPdf from 'svg-to-pdfkit';
import { requireNow } from '#main/require-now';
import type { Size } from '#main/shared/window';
import { type Badge, INK, SHEET } from './blocks';

export interface TextStyle {
  size: number;
  bold?: boolean;
  colour?: string;
  align?: 'center' | 'right';
}

const FONTS = { regular: 'DejaVuSans.ttf', bold: 'DejaVuSans-Bold.ttf' };
export const BADGE_HEIGHT = 14;

/** A PDF being written from the top down. Lengths are in points. */
export class PdfSheet {
  readonly pdf: PDFKit.PDFDocument;
  /** Where the next block starts. */
  y: number = 0;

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
    for (const [name, file] of Object.entries(FONTS))
      this.pdf.registerFont(name, requireNow.resolve(`dejavu-fonts-ttf/ttf/${file}`));
  }

  newPage(): void {
    this.pdf.addPage();
    this.y = SHEET.margin;
  }

  /** Starts a new page unless this much still fits, and says whether it did. */
  makeRoom(height: number): boolean {
    const isFull = this.y + height > SHEET.height - SHEET.margin && this.y > SHEET.margin;
    if (isFull) this.newPage();
    return isFull;
  }

  measure(text: string, width: number, style: TextStyle): number {
    return text ? this.styled(style).heightOfString(text, { width }) : 0;
  }

  write(text: string, x: number, y: number, width: number, style: TextStyle): void {
    this.styled(style).text(text, x, y, { width, align: style.align });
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
      fontCallback: (_family, bold) => (bold ? 'bold' : 'regular'),
    });
  }

  private styled({ size, bold, colour = INK.text }: TextStyle): PDFKit.PDFDocument {
    return this.pdf
      .font(bold ? 'bold' : 'regular')
      .fontSize(size)
      .fillColor(colour);
  }
}
