/** Gives each distinct key a number, from 0, in order of first appearance. */
export class Numbering<Key> {
  readonly keys: Key[] = [];
  private readonly numbers = new Map<Key, number>();

  add(key: Key): number {
    let number = this.numbers.get(key);
    if (number === undefined) this.numbers.set(key, (number = this.keys.push(key) - 1));
    return number;
  }

  /** -1 for a key that was never added. */
  find(key: Key): number {
    return this.numbers.get(key) ?? -1;
  }
}
