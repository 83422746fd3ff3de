import { expect, it } from "vitest";
import { MAX_MAP_POINTS, similarityMap } from "../../server/src/search/map";
import { searchOptions } from "../../server/src/search/options";
import { Collection } from "../../server/src/similarity/collection";
import { finish } from "../../server/src/workflow/work";
import { collectionOf, sketch } from "../support/sketches";

const mapOf = (collection, options = {}) => finish(similarityMap(collection, searchOptions(options)));
const apart = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);
const family = (chain, title, count) =>
  Array.from({ length: count }, (_, number) => sketch(`${chain} > ${title[0]}${number}`, { title }));

const workflows = [
  ...family("bowtie2 > filter > macs2", "Peaks", 5),
  ...family("chop > boil > season", "Soup", 4),
  ...family("chop > boil > season", "Soup", 1),
  sketch("unrelated"),
];

it("clusters and names families, and folds copies", () => {
  const map = mapOf(collectionOf(workflows));
  expect(map.clusters.map(({ name, size }) => [name.split(",")[0], size])).toEqual([
    ["peaks", 5],
    ["soup", 4],
    ["no close relative", 1],
  ]);
  expect(map.points.filter(({ copies }) => copies > 0)).toMatchObject([{ title: "Soup", copies: 1 }]);
  expect(map.workflows).toBe(11);
  expect(map.links.length).toBeGreaterThan(8);
  for (const { a, b } of map.links) expect(map.points[a].title).toBe(map.points[b].title);
});

it("keeps points within their cluster and the frame, and lets nothing overlap", () => {
  const { points, clusters, pointRadius } = mapOf(collectionOf(workflows));
  points.forEach((point, at) => {
    expect(apart(point, clusters[point.cluster]) + pointRadius).toBeLessThan(clusters[point.cluster].radius);
    for (const other of points.slice(0, at)) expect(apart(point, other)).toBeGreaterThan(2 * pointRadius);
  });
  clusters.forEach((cluster, at) => {
    expect(Math.max(Math.abs(cluster.x - 0.5), Math.abs(cluster.y - 0.5)) + cluster.radius).toBeLessThan(0.5);
    for (const other of clusters.slice(0, at))
      expect(apart(cluster, other)).toBeGreaterThan(cluster.radius + other.radius);
  });
});

it("does not depend on the order of the index", () => {
  const { entries } = collectionOf(workflows);
  expect(mapOf(new Collection(entries.toReversed()))).toEqual(mapOf(new Collection(entries)));
});

it("draws no workflow, and one", () => {
  expect(mapOf(collectionOf([]))).toMatchObject({ points: [], clusters: [], links: [], workflows: 0 });
  expect(mapOf(collectionOf(["a"])).points).toMatchObject([{ x: 0.5, y: 0.5, cluster: 0 }]);
});

it("shows a sample of a large collection", () => {
  const many = Array.from({ length: MAX_MAP_POINTS + 50 }, (_, number) =>
    sketch(`s${number}`, { tags: [`t${number % 40}`] }),
  );
  const map = mapOf(collectionOf(many), { measure: "tags" });
  expect([map.points.length, map.workflows, map.clusters.length]).toEqual([MAX_MAP_POINTS, MAX_MAP_POINTS + 50, 40]);
});
