import type { LinearMap } from '#main/learning/gaussian';
import type { Network } from '#main/learning/network';
import type { ExpandedSvm } from '#main/learning/polynomial-svm';
import type { SvcModel } from '#main/learning/svm';
import type { TreeModel } from '#main/learning/trees';
import type { ClassifyMethod, LandClass } from '#main/shared/classification/classification';
import type { FeatureSpace } from './features';

/** The nearest of some Gaussians: minimum distance, or with their covariances maximum likelihood. */
export interface Nearest {
  kind: 'nearest';
  whitenings: LinearMap[];
  /** ln |Σ| of each; null for plain distance. */
  logDeterminants: number[] | null;
}

/** The smallest angle to some spectra. `directions` has their unit vectors, in the space that `scaling` gives. */
export interface Angles {
  kind: 'angles';
  directions: LinearMap;
  scaling: LinearMap;
}

/** All but the first two and the rules take features after `scaling`, which standardises them. */
export type Classifier =
  | Nearest
  | Angles
  | { kind: 'forest'; forest: TreeModel }
  | { kind: 'svm'; scaling: LinearMap; svm: SvcModel | ExpandedSvm }
  | { kind: 'network'; scaling: LinearMap; network: Network }
  | { kind: 'objects'; scaling: LinearMap; side: number; forest: TreeModel }
  | { kind: 'rules'; conditions: string[]; labels: number[] };

/** A classifier and all that it needs to map any scene with the same bands. Its labels are positions in `classes`. */
export interface ClassModel {
  method: ClassifyMethod;
  space: FeatureSpace;
  classes: LandClass[];
  classifier: Classifier;
}
