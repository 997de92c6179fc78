/** Band maths with a name, which makes it a band of every scene that has the bands that it needs. */
export interface Formula {
  name: string;
  expression: string;
}

export const MOST_FORMULAS = 50;
export const LONGEST_EXPRESSION = 4000;
