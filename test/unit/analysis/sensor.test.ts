import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { GRIDS, predictFold } from '#main/analysis/sensor/classifiers';
import { prepareDesign } from '#main/analysis/sensor/design-problem';
import { removeSteps } from '#main/analysis/sensor/resampling';
import { selectChannels } from '#main/analysis/sensor/selection';
import { transmission } from '#main/analysis/sensor/sensor-model';
import { allRows } from '#main/learning/features';
import { layOutAperture, PAPER_APERTURE, shiftedCentre } from '#main/shared/sensor/aperture-layout';
import { DEFAULT_DESIGN } from '#main/shared/sensor/sensor';
import libsvm from '../../fixtures/sensor-svm.json';
import { madeUpLibrary, TELLING_NM } from '../../support/spectra';

const library = madeUpLibrary();
const { optics, catalogue, constraints } = DEFAULT_DESIGN;

function choose(changes) {
  const settings = { ...DEFAULT_DESIGN, method: 'mahalanobis', channels: 3, ...changes };
  const { problem, filters } = prepareDesign(library, settings);
  return selectChannels(problem, settings.method, allRows(library.names.length))
    .map((at) => filters[at].centreNm)
    .sort((a, b) => a - b);
}

it('never tests on the pixels of a class’s only region, and gives no accuracy without two other classes', () => {
  const rows = [...library.names.keys()];
  const designWith = (isLone) => {
    const fields = { class: rows.map((row) => 'abc'[row % 3]) };
    const groups = rows.map((row) => (isLone(row % 3) ? row % 3 : 3 + row));
    return prepareDesign({ ...library, fields, groups }, { ...DEFAULT_DESIGN, channels: 3 });
  };
  const { splits, warnings } = designWith((label) => label === 0);
  const ofLone = (some) => [...some].filter((row) => row % 3 === 0);
  expect(splits.map(({ train, test }) => [ofLone(train), ofLone(test)])).toEqual(
    Array(5).fill([ofLone(rows), []]),
  );
  expect(warnings).toContainEqual(expect.stringContaining('marked as a, so accuracy is not tested'));
  expect(designWith((label) => label < 2).splits).toEqual([]);
});

it('predicts as LIBSVM does on the same folds, at every setting of the grid', () => {
  const channels = libsvm.channels.map((plane) => Float32Array.from(plane));
  const labels = { classes: Int32Array.from(libsvm.classes), classCount: 4 };
  const agreements = libsvm.predictions.flatMap((expected, fold) => {
    const [train, test] = [false, true].map((held) =>
      allRows(200).filter((row) => (libsvm.fold[row] === fold) === held),
    );
    return predictFold(channels, labels, { train, test }, GRIDS.svm, 1).flatMap(({ classes }, setting) =>
      Array.from(classes, (label, at) => `${label}` === expected[setting][at]),
    );
  });
  expect(agreements).toHaveLength(3600);
  // Both solvers stop within 0.001 of the optimum, so a sample on a boundary may fall either way.
  expect(agreements.filter((agrees) => !agrees).length).toBeLessThanOrEqual(3);
});

describe('selection', () => {
  it.each(['mahalanobis', 'exhaustive', 'classifier', 'cdisc'])('by %s finds the three ranges', (method) => {
    expect(choose({ method })).toEqual(TELLING_NM);
  });

  it.each(['paper', 'cosine'])('by %s finds them among twelve channels', (method) => {
    const centres = choose({ method, channels: 12 });
    for (const nm of TELLING_NM) expect(centres.some((centre) => Math.abs(centre - nm) < 30)).toBe(true);
  });

  it('by TVI exposes the class without absorptions', () => {
    expect(choose({ method: 'tvi', targets: ['kind 0'] })).toEqual(TELLING_NM);
  });

  it('meets any mix of constraints', () => {
    const method = fc.constantFrom('mahalanobis', 'paper', 'cosine', 'cdisc');
    fc.assert(
      fc.property(method, fc.integer({ min: 2, max: 10 }), (method, channels) => {
        const centres = choose({
          method,
          channels,
          catalogue: { ...catalogue, costs: { 1267: 5 } },
          constraints: {
            noOverlap: true,
            required: ['1700'],
            forbidden: ['500-600'],
            costLimit: channels + 3,
          },
        });
        expect(centres).toHaveLength(channels);
        expect(centres).toContain(1700);
        expect(centres.filter((nm) => nm === 1267 || (nm >= 500 && nm <= 600))).toEqual([]);
        expect(centres.slice(1).every((nm, at) => nm - centres[at] >= 30)).toBe(true);
      }),
      { numRuns: 12 },
    );
  });

  it('names constraints that cannot be met', () => {
    expect(() => choose({ constraints: { ...constraints, required: ['2200'] } })).toThrow(/filter 2200/);
    expect(() => choose({ constraints: { ...constraints, costLimit: 2 } })).toThrow(/leave room for/);
    expect(() => choose({ method: 'exhaustive', channels: 12 })).toThrow(/2.1e\+11 subsets/);
  });
});

describe('the sensor model', () => {
  it.each(['metal', 'gaussian', 'band-pass', 'linear-variable'])('gives a %s filter its width', (shape) => {
    const at = (nm) => transmission({ name: '', centreNm: 1200, widthNm: 30, cost: 1, shape }, optics, nm);
    expect(at(1215) / at(1200)).toBeCloseTo(0.5, 1);
  });

  it('passes a second order at half the wavelength, unless blocked', () => {
    const filter = { name: '', centreNm: 1200, widthNm: 30, cost: 1, shape: 'metal' };
    expect(transmission(filter, { ...optics, blocked: false }, 600)).toBeCloseTo(0.5);
    expect(transmission(filter, optics, 600)).toBe(0);
  });

  it('sees grey as grey under any light, once white-balanced', () => {
    const grey = { ...library, values: library.values.map(() => 0.4) };
    const { problem } = prepareDesign(grey, {
      ...DEFAULT_DESIGN,
      optics: { ...optics, illumination: 'halogen' },
    });
    for (const plane of problem.responses) expect(plane[0]).toBeCloseTo(0.4, 4);
  });

  it('removes a detector step', () => {
    const nm = Array.from({ length: 40 }, (_, at) => 980 + at);
    const row = Float32Array.from(nm, (at) => at / 4000 + (at > 1000 ? 0.05 : 0));
    expect(removeSteps(nm, [row])).toEqual([1001]);
    expect(row[39]).toBeCloseTo(1019 / 4000, 5);
  });
});

describe('the multi-aperture layout', () => {
  it('has the paper’s resolution', () => {
    const twelve = layOutAperture(PAPER_APERTURE, 1700);
    expect(twelve.megapixelsPerChannel).toBeCloseTo(0.11, 2);
    expect(twelve.halfNyquistPerMm).toBeCloseTo(50);
    const twenty = layOutAperture({ ...PAPER_APERTURE, columns: 5, rows: 4 }, 1700);
    expect(twenty.megapixelsPerChannel).toBeCloseTo(0.067, 3);
  });

  it('shifts 1200 nm by 29 nm at 20° and 82 nm at 35°, where the paper has about 30 and 80', () => {
    expect(Math.abs(1200 - shiftedCentre(1200, 20) - 29)).toBeLessThan(1);
    expect(Math.abs(1200 - shiftedCentre(1200, 35) - 82)).toBeLessThan(1);
  });

  it('says why one cannot be built', () => {
    expect(layOutAperture({ ...PAPER_APERTURE, baffleMm: 2 }, 1700).fault).toMatch(/baffles/);
    expect(layOutAperture({ ...PAPER_APERTURE, pupilMm: 2 }, 1700).fault).toMatch(/overlap/);
  });
});
