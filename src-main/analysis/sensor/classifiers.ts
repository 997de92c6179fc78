import { binFeatures } from '#main/learning/binning';
import { bestClasses, type ClassLabels, type Features, pickLabels, pickRows } from '#main/learning/features';
import { DEFAULT_FOREST, fitForest } from '#main/learning/forest';
import { fitNormalisation, normalise } from '#main/learning/normalisation';
import type { Split } from '#main/learning/splits';
import { fitSvc, type KernelMatrix, kernelMatrix, predictSvc } from '#main/learning/svm';
import { treeScores } from '#main/learning/trees';
import type { DesignSettings } from '#main/shared/sensor/sensor';

/** γ is given times the number of channels, so that one setting suits every length of the channel curve. */
export type ClassifierSetting =
  { kind: 'polynomial' | 'rbf'; gamma: number; c: number } | { kind: 'forest'; minLeaf: number };

/** Two of the paper's fits ran for 14 hours. Ours stop here, and say so. */
const MOST_ITERATIONS = 30_000;

/** Settings with the same kernel are neighbours, and share its matrix. */
export const GRIDS: Record<DesignSettings['classifier'], ClassifierSetting[]> = {
  svm: (['polynomial', 'rbf'] as const).flatMap((kind) =>
    [0.3, 1, 3].flatMap((gamma) => [1, 10, 100].map((c) => ({ kind, gamma, c }))),
  ),
  forest: [1, 3].map((minLeaf) => ({ kind: 'forest', minLeaf })),
};

export function describeSetting(setting: ClassifierSetting): string {
  if (setting.kind === 'forest') return `Forest, leaves of ${setting.minLeaf}`;
  return `${setting.kind === 'rbf' ? 'RBF' : 'Cubic'}, γ ${setting.gamma}/n, C ${setting.c}`;
}

export interface Prediction {
  /** For each test row. */
  classes: Float32Array;
  capped: boolean;
}

/** Fits on a fold's training rows at each setting, and predicts its test rows. */
export function predictFold(
  channels: Features,
  labels: ClassLabels,
  { train, test }: Split,
  settings: ClassifierSetting[],
  seed: number,
  onFit?: (share: number) => void,
): Prediction[] {
  // In order of class, a pair of classes reads two stretches of each of the kernel matrix's rows.
  const rows = train.toSorted((a, b) => labels.classes[a] - labels.classes[b]);
  const raw = pickRows(channels, rows);
  const normalisation = fitNormalisation(raw);
  const known = normalise(raw, normalisation);
  const unknown = normalise(pickRows(channels, test), normalisation);
  const taught = pickLabels(labels, rows);
  const isOneClass = taught.classes.every((label) => label === taught.classes[0]);
  let shared: { key: string; matrix: KernelMatrix } | undefined;
  return settings.map((setting, at) => {
    onFit?.(at / settings.length);
    if (isOneClass) return { classes: new Float32Array(test.length).fill(taught.classes[0]), capped: false };
    if (setting.kind === 'forest') {
      return {
        classes: bestClasses(
          treeScores(
            fitForest(binFeatures(known), taught, { ...DEFAULT_FOREST, minLeaf: setting.minLeaf }, seed),
            unknown,
          ),
        ),
        capped: false,
      };
    }
    const key = `${setting.kind} ${setting.gamma}`;
    if (shared?.key !== key)
      shared = {
        key,
        matrix: kernelMatrix(known, {
          kind: setting.kind,
          gamma: setting.gamma / channels.length,
          offset: 1,
          degree: 3,
        }),
      };
    const model = fitSvc(shared.matrix, taught, { c: setting.c, maxIterations: MOST_ITERATIONS });
    return { classes: predictSvc(model, unknown), capped: !model.converged };
  });
}
