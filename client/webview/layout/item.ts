/** A box, or the place where links pass between the boxes of a line. */
export interface Item {
  box?: number;
  x: number;
  above: Item[];
  below: Item[];
}
