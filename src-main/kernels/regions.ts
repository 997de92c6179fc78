import { kernelFamily } from './addon';

interface RegionKernels {
  colourRuns(samples: Uint8Array, width: number, height: number, channels: number, runs: Int32Array): number;
  squaredDistances(cells: Uint8Array, width: number, height: number, distances: Float32Array): void;
}

export const regionKernels: RegionKernels = kernelFamily('regions');
