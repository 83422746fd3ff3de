/**
 * Rarity is reckoned as if the collection had this many more workflows, which share nothing with it. Otherwise what
 * the two or three files of a small workspace have in common would count for nothing.
 */
const UNSEEN_WORKFLOWS = 20;

/** Inverse document frequency. What no workflow has is as rare as what one has. */
export function rarity(holders: number, workflows: number): number {
  return Math.log((workflows + UNSEEN_WORKFLOWS) / Math.max(holders, 1));
}

/** Among many workflows, a word that one alone has is as likely a name or a slip as a topic. Among few, most are such. */
export function wordRarity(holders: number, workflows: number): number {
  return rarity(holders, workflows) * (holders > 1 ? 1 : 1 - (0.5 * workflows) / (workflows + UNSEEN_WORKFLOWS));
}
