// The four engines, each laying out from left to right with its own defaults and our gaps.

/** @typedef {{ x: number, y: number }} Point */
/** @typedef {{ width: number, height: number }} Size */
/** @typedef {{ nodes: { id: string }[], edges: { fromNodeId: string, toNodeId: string }[] }} Graph */
/** @typedef {Graph & { sizes: Map<string, Size> }} Problem */
/** @typedef {{ ends: string[], points: Point[] }} Link */
/** @typedef {{ cards: Map<string, Point & Size>, links: Link[] }} Drawing A card's point is its middle. */
/**
 * Takes a problem and gives the work to time. That gives a way to read its result, which is not timed.
 * @typedef {(problem: Problem) => () => Promise<() => Drawing>} Engine
 */

/** @type {(path: string) => Promise<Record<string, never>>} */
const load = (path) => import(`../../${path}`);

/** @type {{ Investigation: import("../api.mjs").Api }} */
const { Investigation } = /** @type {never} */ (await load("packages/npm/browser.js"));
/** @type {typeof import("@dagrejs/dagre")} */
const dagre = /** @type {never} */ (await load("node_modules/@dagrejs/dagre/dist/dagre.esm.js"));
/** @type {typeof import("@viz-js/viz")} */
const Viz = /** @type {never} */ (await load("node_modules/@viz-js/viz/dist/viz.js"));
await load("node_modules/elkjs/lib/elk.bundled.js");
/** @type {import("elkjs").ELK} */
const elk = new (Reflect.get(globalThis, "ELK"))();
const viz = await Viz.instance();

const [COLUMN_GAP, ROW_GAP] = [28, 10];
const POINTS_PER_INCH = 72;

/** @type {(graph: Graph) => import("../api.mjs").Investigation} */
const open = ({ nodes, edges }) =>
  Investigation.import({
    situationGraph: { nodes, edges: edges.map((edge) => ({ ...edge, relationship: "relates_to" })) },
  });

/**
 * @param {Graph} graph
 * @returns {Map<string, Size>}
 */
export function cardSizes(graph) {
  const { cards } = open(graph).layout();
  return new Map(cards.map(({ nodeId, width, height }) => [nodeId, { width, height }]));
}

/**
 * Turns a chain of cubic curves into short straight pieces.
 * @param {number[]} numbers The x and y of the start, then of three points for each curve.
 * @returns {Point[]}
 */
function flatten(numbers) {
  const points = [];
  for (let start = 0; start + 8 <= numbers.length; start += 6) {
    for (let t = 0; t <= 1; t += 1 / 8) {
      const weights = [(1 - t) ** 3, 3 * (1 - t) ** 2 * t, 3 * (1 - t) * t ** 2, t ** 3];
      /** @type {(axis: number) => number} */
      const along = (axis) =>
        weights.reduce((sum, weight, n) => sum + weight * Number(numbers[start + 2 * n + axis]), 0);
      points.push({ x: along(0), y: along(1) });
    }
  }
  return points;
}

/** @type {(box: Partial<Point & Size>) => Point & Size} */
const fromCorner = ({ x = 0, y = 0, width = 0, height = 0 }) => ({
  x: x + width / 2,
  y: y + height / 2,
  width,
  height,
});

/** @type {Engine} */
function ours(problem) {
  const investigation = open(problem);
  return async () => {
    const { cards, links } = investigation.layout();
    return () => ({
      cards: new Map(cards.map((card) => [card.nodeId, fromCorner(card)])),
      links: links.map(({ fromNodeId, toNodeId, path }) => ({
        ends: [fromNodeId, toNodeId],
        points: flatten(path.slice(1).split(/[C ]/).map(Number)),
      })),
    });
  };
}

/** @type {Engine} */
const withDagre = (problem) => async () => {
  const graph = new dagre.graphlib.Graph().setGraph({ rankdir: "LR", ranksep: COLUMN_GAP, nodesep: ROW_GAP });
  for (const { id } of problem.nodes) graph.setNode(id, { ...problem.sizes.get(id) });
  for (const { fromNodeId, toNodeId } of problem.edges) graph.setEdge(fromNodeId, toNodeId, {});
  dagre.layout(graph);
  return () => ({
    cards: new Map(problem.nodes.map(({ id }) => [id, graph.node(id)])),
    links: problem.edges.map(({ fromNodeId: v, toNodeId: w }) => ({ ends: [v, w], points: graph.edge(v, w).points })),
  });
};

/** @type {Engine} */
const withElk = (problem) => async () => {
  /** @type {import("elkjs").ElkNode} */
  const graph = {
    id: "root",
    layoutOptions: {
      "elk.algorithm": "layered",
      "elk.direction": "RIGHT",
      "elk.layered.spacing.nodeNodeBetweenLayers": `${COLUMN_GAP}`,
      "elk.spacing.nodeNode": `${ROW_GAP}`,
    },
    children: problem.nodes.map(({ id }) => ({ id, ...problem.sizes.get(id) })),
    edges: problem.edges.map((edge, n) => ({ id: `e${n}`, sources: [edge.fromNodeId], targets: [edge.toNodeId] })),
  };
  const { children = [], edges = [] } = await elk.layout(graph);
  return () => ({
    cards: new Map(children.map((child) => [child.id, fromCorner(child)])),
    links: edges.map(({ sources, targets, sections = [] }) => ({
      ends: [...sources, ...targets],
      points: sections.flatMap(({ startPoint, bendPoints = [], endPoint }) => [startPoint, ...bendPoints, endPoint]),
    })),
  });
};

/** @type {Engine} */
function withViz({ nodes, edges, sizes }) {
  /** @type {(points?: number) => number} */
  const inches = (points = 0) => points / POINTS_PER_INCH;
  const source = `digraph {
    rankdir=LR ranksep=${inches(COLUMN_GAP)} nodesep=${inches(ROW_GAP)}
    node [shape=box fixedsize=true label=""] edge [arrowhead=none]
    ${nodes.map(({ id }) => `${id} [width=${inches(sizes.get(id)?.width)} height=${inches(sizes.get(id)?.height)}]`).join("\n")}
    ${edges.map((edge) => `${edge.fromNodeId} -> ${edge.toNodeId}`).join("\n")}
  }`;
  return async () => {
    // The cheapest format to write.
    const plain = viz.renderString(source, { format: "plain" });
    return () => readPlain(plain);
  };
}

/**
 * @param {string} plain Lines of `node NAME X Y WIDTH HEIGHT …` and `edge FROM TO COUNT X Y … STYLE COLOUR`, in inches.
 * @returns {Drawing}
 */
function readPlain(plain) {
  /** @type {Drawing} */
  const drawing = { cards: new Map(), links: [] };
  for (const [sort, name = "", ...fields] of plain.split("\n").map((line) => line.split(" "))) {
    const numbers = fields.map((field) => Number(field) * POINTS_PER_INCH);
    const [x = 0, y = 0, width = 0, height = 0] = numbers;
    if (sort === "node") drawing.cards.set(name, { x, y, width, height });
    if (sort === "edge") drawing.links.push({ ends: [name, String(fields[0])], points: flatten(numbers.slice(2, -2)) });
  }
  return drawing;
}

/** @type {Record<string, Engine>} */
export const ENGINES = {
  "Confidence Engine": ours,
  "@dagrejs/dagre": withDagre,
  elkjs: withElk,
  "@viz-js/viz": withViz,
};
