import type { Work } from "../workflow/work";
import type { Score, Scorer } from "./measure";

/**
 * Scores candidates that a measure cannot tell apart once. `formOf` numbers them. A value below the floor stays
 * true of later floors only if they are no lower, so it is kept with its floor.
 */
export function oncePerForm(formOf: Int32Array, score: Scorer["score"]): Scorer["score"] {
  const known = new Map<number, { result: Score; floor: number }>();
  return function* (candidate, floor): Work<Score> {
    const earlier = known.get(formOf[candidate]);
    if (earlier && (earlier.result.score >= earlier.floor || floor >= earlier.floor)) return earlier.result;
    const result = yield* score(candidate, floor);
    known.set(formOf[candidate], { result, floor });
    return result;
  };
}
