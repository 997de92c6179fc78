/** Which part of a file of outlines to read. What is left out is worked out from the file. */
export interface OutlineChoice {
  layers?: string[];
  /** The attribute that holds the class. */
  field?: string;
}

/** What there is to choose from in a file of outlines, and what would be taken without a choice. */
export interface OutlineOptions {
  layers: { name: string; featureCount: number; fields: { name: string; example: string }[] }[];
  suggested: OutlineChoice;
  /** The file leaves no doubt, so nobody need be asked. */
  isSure: boolean;
}
