import type { Layer } from '@deck.gl/core';
import { BitmapLayer, PathLayer } from '@deck.gl/layers';
import { categoryColour, toRgb } from '#main/shared/colour-ramps';
import type { Point } from '#main/shared/target';
import type { ClipDetections, Detection } from '#main/shared/video/video';
import type { Size } from '#main/shared/window';
import { type DrawnOutline, outlineLayers } from '../map/outline-layers';

export const MASK_COLOUR = '#ff4fd8';
const TRAIL_FRAMES = 45;
/** Between an object and its box, px. */
const MARGIN = 4;

export const trackColour = (track: number): string => categoryColour((track - 1) % 8);

/** `picture` holds a frame's grey levels and then its responses. Those above the threshold are coloured. */
export function frameLayer(picture: Uint8Array, { width, height }: Size, threshold: number): Layer {
  const image = new ImageData(width, height);
  const pixels = new Uint32Array(image.data.buffer);
  const [red, green, blue] = toRgb(MASK_COLOUR);
  const mask = red | (green << 8) | (blue << 16);
  for (let at = 0; at < pixels.length; at++) {
    pixels[at] = 0xff000000 | (picture[pixels.length + at] > threshold ? mask : picture[at] * 0x010101);
  }
  return new BitmapLayer({
    id: 'frame',
    image,
    bounds: [0, height, width, 0],
    textureParameters: { magFilter: 'nearest' },
  });
}

/** The map puts a pixel's centre half a pixel in. */
const centreOf = ({ x, y }: Detection): Point => [x + 0.5, y + 0.5];

export function belowBox(found: Detection): Point {
  return [found.x + 0.5, found.y + 0.5 + found.height / 2 + MARGIN];
}

function boxOf(found: Detection): DrawnOutline {
  const [x, y] = centreOf(found);
  const dx = found.width / 2 + MARGIN;
  const dy = found.height / 2 + MARGIN;
  const corner = (right: number, down: number): Point => [x + right * dx, y + down * dy];
  return {
    colour: trackColour(found.track),
    outline: [[[corner(-1, -1), corner(1, -1), corner(1, 1), corner(-1, 1), corner(-1, -1)]]],
  };
}

/** Each object in a frame, boxed, with the way that it came. */
export function trackLayers({ detections }: ClipDetections, frame: number): Layer[] {
  const recent = detections.filter((found) => found.frame <= frame && found.frame > frame - TRAIL_FRAMES);
  const present = recent.filter((found) => found.frame === frame);
  const trails = new PathLayer<Detection>({
    id: 'trails',
    data: present,
    widthUnits: 'pixels',
    getWidth: 1.5,
    getPath: ({ track }) => recent.filter((found) => found.track === track).map(centreOf),
    getColor: ({ track }) => toRgb(trackColour(track)),
  });
  return [trails, ...outlineLayers('boxes', present.map(boxOf))];
}
