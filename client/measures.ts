/** The measures on offer, in plain words. The setting `flowkin.measure` takes any ensemble too. */
export const MEASURES = [
  {
    name: "blend",
    words: "Overall likeness",
    detail: "Steps, their order and descriptions together. The best start.",
  },
  { name: "layers", words: "Same steps, same order", detail: "Aligns two workflows layer by layer." },
  { name: "modules", words: "Same steps, any order", detail: "Pairs steps off and ignores the wiring." },
  { name: "graph", words: "Contains this workflow", detail: "Whatever the other workflow has besides costs nothing." },
  {
    name: "coverage",
    words: "Has these steps",
    detail: "How many of this workflow's steps the other has, in order. Rare ones count most.",
  },
  { name: "edits", words: "Fewest edits", detail: "Counts the steps and connections to add, remove or replace." },
  { name: "paths", words: "Same routes", detail: "Compares the paths from first step to last." },
  { name: "words", words: "Similar description", detail: "Compares the words of titles and descriptions." },
  { name: "tags", words: "Same tags", detail: "Compares tags alone." },
  {
    name: "layers+words",
    words: "Steps and description",
    detail: "The mean of the layer alignment and the words of the description.",
  },
  { name: "features", words: "Rough outline", detail: "Shared step and data names. Quick and coarse." },
];

export function measureInWords(name: string): string {
  return MEASURES.find((measure) => measure.name === name)?.words ?? name;
}
