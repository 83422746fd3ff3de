import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { foldingOf, uncover } from "../../client/webview/comparison/folds";
import { layOut } from "../../client/webview/comparison/layout";
import { joinPaths, wirePaths } from "../../client/webview/comparison/paths";
import { asScored, sceneOf } from "../../client/webview/comparison/scene";
import { drawLayered } from "../../client/webview/layout/layered";
import { labelsThatFit } from "../../client/webview/map/labels";

const UNFOLDED = { subworkflows: new Set<number>(), unchanged: false, opened: new Set<number>() };

/** Two copies of one workflow. A step is `[id, row, other fields]`, and a wire is "source target". */
function twins(steps, wires: string[]) {
  const position = (id) => steps.findIndex(([other]) => other === id);
  const side = (name, offset, other) => ({
    nodes: steps.map(([id, row, { parent, ...rest } = {} as any], index) => ({
      ...{ side: name, id, row, role: "step", changed: false, partner: other + index, ...rest },
      parent: parent && offset + position(parent),
    })),
    wires: wires.map((wire) => {
      const [source, target] = wire.split(" ").map((id) => offset + position(id));
      return { source, target, control: false, status: "same" };
    }),
  });
  const [a, b] = [side("a", 0, steps.length), side("b", steps.length, 0)];
  return { nodes: [...a.nodes, ...b.nodes], wires: [...a.wires, ...b.wires] } as any;
}

function sideA(picture, folding = {}) {
  const { boxes, wires } = sceneOf(picture, { ...UNFOLDED, ...folding });
  const nameOf = ({ node, hidden }) =>
    picture.nodes[node]?.id ?? hidden.map((inner) => picture.nodes[inner].id).join("+");
  return {
    levels: Object.fromEntries(boxes.filter(({ side }) => side === "a").map((box: any) => [nameOf(box), box.level])),
    wires: wires
      .filter(({ source }) => boxes[source].side === "a")
      .map(({ source, target }) => `${nameOf(boxes[source] as any)} ${nameOf(boxes[target] as any)}`)
      .sort(),
  };
}

describe("folding", () => {
  const nested = twins(
    [
      ["sub", undefined, { role: "subworkflow" }],
      ["read", 0],
      ["port", undefined, { role: "port", parent: "sub" }],
      ["trim", 1, { parent: "sub" }],
      ["map", 2, { parent: "sub" }],
      ["report", 3],
    ],
    ["read port", "port trim", "trim map", "map report"],
  );

  it("draws wires through the ports of an open subworkflow", () => {
    expect(sideA(nested).wires).toEqual(["map report", "read trim", "trim map"]);
  });

  it("makes one box of a folded subworkflow", () => {
    expect(sideA(nested, { subworkflows: new Set([0, 6]) })).toEqual({
      levels: { read: 1, sub: 3, report: 7 },
      wires: ["read sub", "sub report"],
    });
  });

  it("opens the subworkflow around a step on both sides to show it", () => {
    const folds = { foldUnchanged: true, foldSubworkflows: true, exceptions: [], opened: [] };
    const shown = () => sceneOf(nested, foldingOf(nested, folds)).boxes.map(({ node }) => node);
    expect(shown()).not.toContain(3);
    uncover(nested, folds, 3);
    expect(shown()).toEqual(expect.arrayContaining([3, 9]));
  });

  it("does not call a changed step unchanged because it scores 1", () => {
    const picture = twins(
      [
        ["a", 0],
        ["b", 1, { changed: true }],
        ["c", 2],
      ],
      ["a b", "b c"],
    );
    for (const node of picture.nodes) Object.assign(node, { score: 1, counterpart: node.partner });
    expect(sideA(asScored(picture), { unchanged: true }).wires).toEqual(["a b", "b c"]);
  });

  it("puts an input just above its first use, and an output just below its source", () => {
    const picture = twins([["in"], ["out"], ["a", 0], ["b", 1], ["c", 2]], ["a b", "b c", "in b", "in c", "a out"]);
    expect(sideA(picture).levels).toEqual({ a: 1, in: 2, out: 2, b: 3, c: 5 });
  });

  it("folds a run of unchanged layers, and never a change or what was opened", () => {
    const picture = twins(
      [
        ["a", 0],
        ["b", 1],
        ["c", 2],
        ["d", 3, { changed: true }],
        ["e", 4],
      ],
      ["a b", "b c", "c d", "d e"],
    );
    expect(sideA(picture, { unchanged: true }).wires).toEqual(["a+b+c d", "d e"]);
    expect(sideA(picture, { unchanged: true, opened: new Set([1]) }).wires).toEqual(["a b", "b c", "c d", "d e"]);
  });

  it("keeps both ends of a lost connection on show", () => {
    const picture = twins(
      [
        ["a", 0],
        ["b", 1],
        ["c", 2],
        ["d", 3],
        ["e", 4],
      ],
      ["a b", "b c", "c d", "d e"],
    );
    picture.wires[3].status = "lost";
    expect(sideA(picture, { unchanged: true }).wires).toEqual(["a+b+c d", "d e"]);
  });
});

describe("layout", () => {
  it("untangles links that need not cross", () => {
    const links = [
      [0, 5],
      [1, 4],
      [2, 3],
    ].map(([upper, lower]) => ({ upper, lower, apart: false }));
    const { centres } = drawLayered(
      {
        lines: [
          [0, 1, 2],
          [3, 4, 5],
        ],
        boxWidth: 100,
        links,
      },
      0,
    );
    for (const { upper, lower } of links) expect(centres.get(lower)).toBeCloseTo(centres.get(upper)!);
  });

  it("gives the links into one box one lane", () => {
    const links = [0, 1, 2].map((upper) => ({ upper, lower: 4, apart: false }));
    const { lanes } = drawLayered({ lines: [[0, 1, 2], [3], [4]], boxWidth: 100, links }, 0);
    expect(lanes).toEqual([[lanes[0][0]], [lanes[0][0]], [lanes[0][0]]]);
  });

  it("wraps a wide layer to the window, and draws equal sides alike", () => {
    const picture = twins(
      Array.from({ length: 40 }, (_, step) => [`step ${step}`, 0]),
      [],
    );
    const { width, boxes } = layOut(sceneOf(picture, UNFOLDED), 1000);
    expect(width).toBeLessThanOrEqual(1000);
    expect(new Set(boxes.slice(0, 40).map(({ x }, box) => Math.round(boxes[40 + box].x - x))).size).toBe(1);
  });

  const pictures = fc
    .record({
      rows: fc.array(fc.option(fc.nat(5), { nil: undefined }), { minLength: 1, maxLength: 25 }),
      wires: fc.array(fc.tuple(fc.nat(), fc.nat()), { maxLength: 40 }),
      unpaired: fc.array(fc.nat(), { maxLength: 20 }),
      changed: fc.array(fc.nat(), { maxLength: 5 }),
    })
    .map(({ rows, wires, unpaired, changed }) => {
      const count = rows.length;
      const picture = twins(
        rows.map((row, step) => [`${step}`, row]),
        wires.map(([source, target]) => `${source % count} ${target % count}`),
      );
      for (const step of unpaired) for (const side of [0, count]) delete picture.nodes[side + (step % count)].partner;
      for (const step of changed) picture.nodes[step % count].changed = true;
      return picture;
    });

  it("loses no node, overlaps no boxes and leads no wire through one, loops included", () => {
    const check = (picture, unchanged: boolean, room: number) => {
      const scene = sceneOf(picture, { ...UNFOLDED, unchanged });
      const layout = layOut(scene, room);
      expect(scene.boxes.flatMap(({ node, hidden }) => node ?? hidden).sort((a, b) => a - b)).toEqual([
        ...picture.nodes.keys(),
      ]);
      const collisions = layout.boxes.flatMap((box) => {
        const onLine = (others) =>
          others.filter((other) => other !== box && other.top < box.bottom && box.top < other.bottom);
        return onLine([...layout.boxes, ...layout.lanes.flat()]).filter(
          ({ x, width = 0 }) => Math.abs(x - box.x) < (width + box.width) / 2,
        );
      });
      expect(collisions).toEqual([]);
      expect(layout.boxes.filter(({ x }, box) => x < layout.width / 2 !== (scene.boxes[box].side === "a"))).toEqual([]);
      const lineOf = (box: number) =>
        new Set(layout.boxes.map(({ top }) => top).filter((top) => top < layout.boxes[box].top)).size;
      expect(
        scene.wires.filter(
          ({ source, target }, wire) => layout.lanes[wire].length !== Math.abs(lineOf(source) - lineOf(target)) - 1,
        ),
      ).toEqual([]);
      const paths = [...wirePaths(scene, layout).map(({ path }) => path), ...joinPaths(scene, layout).values()];
      expect(paths.join()).not.toMatch(/NaN|undefined/);
    };
    fc.assert(fc.property(pictures, fc.boolean(), fc.integer({ min: 0, max: 2000 }), check), { seed: 7, numRuns: 150 });
  });
});

it("puts each of the map's labels in its first free place in view, or drops it", () => {
  const at = (text, x, y) => ({ text, x, y, width: 100, height: 14 });
  const wanted = [
    [at("first", 100, 10)],
    [at("covering", 150, 20), at("second choice", 150, 40)],
    [at("on a dot", 200, 200)],
    [at("cut off", 380, 80)],
  ];
  const kept = labelsThatFit(wanted, [{ x: 230, y: 205, width: 10, height: 10 }], { width: 400, height: 400 });
  expect(kept.map(({ text }) => text)).toEqual(["first", "second choice"]);
});
