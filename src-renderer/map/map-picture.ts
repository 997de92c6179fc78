/** The map as it stands, with its labels, legends and scale bar, as a PNG. */
export async function mapPicture(): Promise<Blob> {
  const { domToBlob } = await import('modern-screenshot');
  return domToBlob(document.querySelector('.map') as HTMLElement, {
    scale: window.devicePixelRatio,
    // Embedding the font would need a <base> element, which our content security policy forbids.
    font: false,
    filter: (node) => !(node instanceof HTMLElement && 'controls' in node.dataset),
  });
}
