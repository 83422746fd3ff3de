import { expect, test } from "vitest";
import { readJudgements, truthsOf } from "../../server/src/evaluation/judgements";

const truths = (text) => truthsOf(readJudgements(text).judgements, (file) => "abcde".indexOf(file));
const ratings = (...cells) => `query,candidate,rating\n${cells.map((cell) => `a,b,${cell}`).join("\n")}`;

test.each([
  "file,group\na,x y\nb,x y\nc,z",
  "sep=;\r\nFile;Group\r\na;x y\r\nb;X  Y \r\nc;z\r\n;\r\n",
  'Our groups, 2nd try\n\n"note"\t"group"\t"file"\t\n"two\nlines"\tx y\ta\n\tx y\tb\n\tz\tc',
  "# by topic\nfile , group\na , x y\n# more\nfile,group\nb,x y,\nc,z",
  "file|group\ra|x y\rb|x y\rc|z",
])("reads the groups of %j", (text) => {
  expect(truths(text).map(({ query, fellows }) => [query, ...fellows!])).toEqual([[0, 1], [1, 0], [2]]);
});

test("a file can be in several groups", () => {
  expect([...truths("file,group\na,x\na,y\nb,x\nc,y\nd,z")[0].fellows!]).toEqual([1, 2]);
});

test.each([
  [["related", "Very_Similar", "unsure", "similar"], 2],
  [["dissimilar", "related"], 0.5],
  [["unsure"], undefined],
  [["0", "3", "3"], 3],
  [["4", "1", '"2,0"'], 1],
])("the ratings %j have the median %s", (cells, median) => {
  expect(truths(ratings(...cells))[0].ratings?.get(1)).toBe(median);
});

test("says how it read numbered ratings", () => {
  expect(readJudgements(ratings(4, 2)).note).toContain("1 dissimilar, 2 related, 3 similar, 4 very similar");
});

test("ranks may tie, and a query is no candidate of its own", () => {
  const [{ ranks }] = truths("query;candidate;rank\na;a;0\na;b;1,5\na;c;1.5\na;d;3E+00");
  expect([...ranks!]).toEqual([
    [1, 1.5],
    [2, 1.5],
    [3, 3],
  ]);
});

test.each([
  ["", 1, "No line names the columns"],
  ["PK\u0003\u0004", 1, "Save it as CSV"],
  ["title\nfile,group\n", 2, "no rows"],
  ["file,group,group\na,x,y", 1, 'Two columns are named "group"'],
  ['file,group\n"a\nb",x\n\nc,', 5, "The group is missing"],
  ["file,group\na,x,y", 2, "more cells than the header"],
  ['file,group\na,x\n"b,x\nc,x', 3, "quotation mark"],
  ["file,group\na,caf\ufffd", 2, "UTF-8"],
  [ratings("related", "close"), 3, '"close" is no rating'],
  [ratings(1, 3), 2, "not clear what the rating 1 means"],
  [ratings(4, 5), 3, '"5" is no rating'],
  ["query,candidate,rank\na,b,1.000", 2, "is no rank"],
  ["query,candidate,rank\na,b,1\na,b,2", 3, "one consensus rank"],
])("refuses %j at line %i", (text, line, cause) => {
  expect(() => truths(text)).toThrow(expect.objectContaining({ line, message: expect.stringContaining(cause) }));
});
