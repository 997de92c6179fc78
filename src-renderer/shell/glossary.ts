/** A term in lower case also stands for its plural, and for itself with a capital. `|` parts spellings. */
type Meanings = Record<string, string>;

const EVERYWHERE: Meanings = {
  TVI: 'The Target Visibility Index: how far a target’s values lie from its background’s in one band, from 0 (hidden) to 1.',
  VIS: 'Visible light, as an ordinary colour camera sees it.',
  EIR: 'Edge infrared, or the red edge: light just beyond red, from 700 to 750 nm.',
  NIR: 'Near-infrared light, from 760 to 1,000 nm, in which living plants are bright.',
  SWIR: 'Short-wave infrared light, from 1,000 to 2,500 nm.',
  LWIR: 'Long-wave, or thermal, infrared. It shows heat.',
  NDVI: 'An index of living plants, from −1 to 1: (NIR − red) / (NIR + red).',
  NDRE: 'An index of living plants, from −1 to 1: (NIR − EIR) / (NIR + EIR).',
  GNDVI: 'An index of living plants, from −1 to 1: (NIR − green) / (NIR + green).',
  BNDVI: 'An index of living plants, from −1 to 1: (NIR − blue) / (NIR + blue).',
  'colour infrared': 'NIR, red and green shown as red, green and blue, so that living plants look red.',
  MGRS: 'The Military Grid Reference System. A reference of ten digits names a square metre.',
  albedo: 'The share of the light that a calibration panel reflects in one band.',
  reflectance: 'The share of the light that a surface reflects. It can be compared between flights.',
  radiance: 'The light that reached the camera. It changes with the sun and the clouds.',
  'no-data': 'Pixels that hold no measurement, and are left out of every result.',
  mosaic: 'A flight’s placed captures as one picture.',
  orthophoto: 'A picture of the ground that has been corrected to lie true on a map.',
  footprint: 'The ground that one capture shows.',
  asset: 'An object of our own.',
  'false alarm': 'A place that a detector lists, though it is plain ground.',
  'spectral angle': 'How much two spectra differ in shape, whatever their brightness.',
  'random forest': 'Many decision trees, each grown on a part of the samples, which vote.',
  'support vector machine|SVM': 'A classifier that parts the classes by the widest margin that it can find.',
  'held out|held-out': 'Kept out of the training, so that a test on it does not flatter.',
};

/** By the id of the screen on which they mean this. */
const ON_SCREEN: Record<string, Meanings> = {
  flights: {
    'by matching': 'Placed by the details that overlapping pictures share.',
    'by tags alone': 'Placed only by the position and heading that the camera noted, which is less exact.',
  },
  detection: {
    'short list': 'The objects of a flight that stand out from its plain ground.',
    score: 'How strongly a place stands out. Scores of different detectors cannot be compared.',
    'Global RX': 'Finds spectra that are rare in the whole scene.',
    'Local RX': 'Finds spectra that are rare in the ring between two windows around them.',
    'matched filter': 'Finds a given spectrum, and scores a pixel by how much of it is there.',
    ACE: 'The adaptive cosine estimator. It finds a given spectrum, however faint.',
    Learned: 'Ranks the default detector’s candidates by what you have confirmed and rejected.',
    AUC: 'The chance that a target’s pixel scores above a pixel of the ground. Guessing gives 0.5, and a faultless detector 1.',
    ROC: 'The share of the targets’ pixels that is found, against the share of the ground that is mistaken for them.',
  },
  change: {
    MAD: 'Multivariate alteration detection: the differences that are left once the bands of two dates are matched.',
    'IR-MAD': 'MAD, repeated so that the dates are matched on the ground that has not changed.',
    'χ²': 'The squared differences of all bands, added up, each in units of its spread on unchanged ground.',
    score: 'How strongly the change stands out from the ground that has stayed the same.',
  },
  visibility: {
    'plain ground':
      'What the same shape scores on unmarked ground like the target’s own: nine places in ten score less. Select a target to compare like with like. A grade also weighs texture and all bands together, so it can be poor where no band’s TVI stands out.',
    Local: 'Against the ring of ground around a target, and not against the whole scene.',
    translation: 'Corrects a band by a shift alone.',
    affine: 'Corrects a band by a shift, a turn and a stretch.',
    homography: 'Corrects a band by a shift, a turn, a stretch and a tilt.',
    'static order': 'The one order of bands that was best on average in training, whatever the ground.',
    'ranking forest':
      'A random forest that looks at every band, and predicts each one’s share of the best TVI.',
  },
  grading: {
    score: 'The grade as a number, from 6 (A, concealed) to 1 (F, glaring).',
    '90 % interval':
      'Where the score falls nine times in ten, when other patches of ground are drawn to compare with.',
    partial:
      'Cut by the scene’s edge or by no-data. A part can show that a target is exposed, but never that it is hidden.',
    'not assessed': 'The bands that it needs were not flown, or no view shows enough. That is no pass.',
    'siting map': 'The grade that a target would earn at each place of its scene.',
    indicator:
      'One way in which a target may differ from its ground: spectral angle, slope, curve shape, texture, or brightness and heat.',
    weights: 'How much each indicator counts towards the grade.',
    'whitening function': 'Turns an indicator’s value into shares of the six grades.',
    Paper: 'The class and rank by He et al. 2023, which only compare the rows of one table with each other.',
    Measure: 'How near the row lies to its own class by the paper, up to 6.',
    'Coeff.': 'The paper’s camouflage coefficient: the weighted sum of the four likenesses, up to 1.',
    SAC: 'How alike the target and its background are by spectral angle.',
    SDC: 'How alike the target and its background are by the slopes of their spectra.',
    ASC: 'How alike the target and its background are by the shapes of their spectra.',
    STF: 'How alike the target and its background are by texture.',
    σ: 'How much of the weighted indicators falls in this class.',
  },
  reports: {
    observer:
      'The eye, a near-infrared camera, a thermal camera, or all bands together. The worst decides a grade.',
    'handling banner': 'The marking, such as RESTRICTED, that is printed on every page.',
  },
  prediction: {
    'Top-1': 'How often the band that is recommended first is the one with the highest TVI.',
    Delivered: 'The recommended band’s TVI, as a share of the best band’s.',
    'static order|static':
      'The one order of bands that was best on average in training. A model should beat it.',
    general: 'The model that was trained on all targets, whatever their group.',
    'target group': 'The classes that are made to hide on one kind of ground.',
    'context band|context':
      'The band whose texture tells a model what kind of ground it sees. It is itself left out of the ranking.',
    seed: 'Fixes the random choices, so that the same run gives the same model.',
    'grid search|grid': 'The values that are tried for each setting of a learner. The best are kept.',
    'random split': 'Tests on windows of the ground that was trained on, so it flatters.',
    'ε-SVR': 'Support vector regression, which fits a smooth function and ignores errors under ε.',
    'boosted trees': 'Small decision trees, each of which corrects those before it.',
    'ranking forest':
      'A random forest that looks at every band, and predicts each one’s share of the best TVI.',
    LBP: 'A local binary pattern: how often one arrangement of lighter and darker neighbours occurs.',
    RMSE: 'The root of the mean squared error. Lower is better.',
    'feature importance': 'How much each measure of the ground’s texture counts in the prediction.',
    'linear ratio': 'One weighted sum of the bands, divided by another.',
    'normalised difference': 'The difference of two bands, divided by their sum.',
  },
  classification: {
    kappa: 'Agreement with the reference beyond chance, from 0 (no better than guessing) to 1.',
    'overall accuracy|Overall': 'The share of the tested pixels that were given the right class.',
    'Producer’s': 'The share of a class that was found.',
    'User’s': 'The share of what was mapped as a class that is right.',
    Reference: 'The class that you gave the region.',
    signature: 'A class’s mean value in each band.',
    'principal component': 'The few mixtures of the bands that hold most of their variation.',
    Majority: 'Gives each pixel the commonest class of a window of this side.',
    Sieve: 'Merges patches of fewer pixels than this into their neighbours.',
    'minimum distance': 'Gives a pixel the class whose mean is nearest.',
    'maximum likelihood': 'Gives a pixel the likeliest class, by each one’s mean and spread.',
    'perceptron network': 'A small neural network that looks at one pixel at a time.',
    CNN: 'A convolutional neural network, which also looks at a pixel’s neighbours.',
    ISODATA: 'Finds clusters of alike pixels by itself, with no training regions.',
  },
  sensor: {
    equidistant: 'Channels spread evenly over the spectrum, which a design should beat.',
    balanced: 'The mean of each class’s own accuracy, so that a large class counts no more than a small one.',
    passband: 'The wavelengths that a filter lets through.',
    fold: 'One of five parts of the spectra. Each is tested in turn, after training on the others.',
    Mahalanobis: 'The distance between two classes, in units of their own spread.',
    cDisc: 'Discriminance: how well one channel alone tells the classes apart.',
    MmCCR: 'Takes next the channel that is least correlated with those already chosen.',
    InGaAs: 'Indium gallium arsenide, a detector for about 900 to 1,700 nm.',
    'white balance': 'Divides each channel by its response to white.',
    'higher orders': 'The further passbands that an interference filter has at shorter wavelengths.',
    Tolerance: 'The standard deviation of a filter’s centre from one camera to the next.',
    Pitch: 'The distance from one pixel of the image sensor to the next.',
    Baffle: 'The width of the wall between two channels.',
    Pupil: 'The diameter of each lens’s opening.',
    'fill factor': 'The share of the image sensor that the channels use.',
    'f-number': 'The focal length, divided by the diameter of the pupil.',
    MTF: 'The modulation transfer function: the share of fine detail’s contrast that a lens keeps.',
    MP: 'Megapixels.',
    ECOSTRESS:
      'The spectral library of NASA’s Jet Propulsion Laboratory, with one text file for each spectrum.',
  },
  video: {
    fitness: 'Precision, recall, specificity and F1 of the mask, added up. A faultless mask has 4.',
    mask: 'The pixels that differ from the sky that the method has learned.',
    'grey level': 'One step of brightness, of the 256 from black to white.',
    MOT: 'The text format of the Multiple Object Tracking benchmark.',
    CNT: 'Takes as sky the value that a pixel has kept for long enough.',
    GMG: 'Keeps a histogram of each pixel’s values, and finds those that are unlikely by it.',
    GSOC: 'Keeps samples of each pixel’s past, and shares them with its neighbours.',
    MOG: 'Models each pixel of the sky as a mixture of Gaussians.',
    MOG2: 'Models each pixel of the sky as a mixture of as many Gaussians as it needs.',
    KNN: 'Takes a pixel as sky if enough of its recent values lie near it.',
    MEDIAN: 'Takes the median of recent frames as the sky.',
    NONE: 'Learns no sky, and applies the threshold to each frame by itself.',
    'track before detect|TBD':
      'Adds up faint evidence along every likely course, which finds aircraft in heavy noise.',
  },
};

export interface FoundTerm {
  start: number;
  end: number;
  meaning: string;
}

function patternOf(spelling: string): string {
  const exact = spelling.replaceAll('.', '\\.');
  return /^[a-z][^A-Z]*$/.test(spelling)
    ? `[${exact[0]}${exact[0].toUpperCase()}]${exact.slice(1)}s?`
    : exact;
}

/** Finds the terms that a text holds as whole words, with their meanings on one screen. */
export function termFinder(screen: string): (text: string) => FoundTerm[] {
  const entries = Object.entries({ ...EVERYWHERE, ...ON_SCREEN[screen] });
  const groups = entries.map(([spellings]) => `(${spellings.split('|').map(patternOf).join('|')})`);
  // A word within a file's name is no term.
  const anyTerm = new RegExp(`(?<![\\w/-])(?:${groups.join('|')})(?![\\w-])`, 'g');
  return (text) =>
    [...text.matchAll(anyTerm)].map((match) => {
      const [word, ...byEntry] = match;
      return {
        start: match.index,
        end: match.index + word.length,
        meaning: entries[byEntry.indexOf(word)][1],
      };
    });
}
