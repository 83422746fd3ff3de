/** A step is about one cell of a table, a few nanoseconds. One pair gets about a second at most. */
const MAX_PAIR_STEPS = 150_000_000;
/** What the hard pairs of one search get between them, so that it ends in seconds however many there are. */
const SEARCH_STEPS = 400_000_000;
/** A pair may take this part of what is left, so that those that follow are not starved. */
const PAIR_SHARE = 1 / 4;
/** Every pair gets this much, and leaves what it does not use to the others. Nearly all real pairs need less. */
const OWN_STEPS = 500_000;

/** The work that one query may spend on its candidates. It counts steps, not time, so that results repeat. */
export class WorkBudget {
  private left = SEARCH_STEPS;

  constructor(private readonly candidates: number) {}

  /** For the next pair. */
  allowance(): number {
    return Math.min(MAX_PAIR_STEPS, OWN_STEPS + this.left * Math.max(PAIR_SHARE, 1 / this.candidates));
  }

  spend(steps: number): void {
    this.left = Math.max(0, Math.min(SEARCH_STEPS, this.left + OWN_STEPS - steps));
  }
}
