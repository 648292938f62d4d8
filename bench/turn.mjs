// The turn that every surface is timed on.

const answer = "The loading bay was closed on Friday.";

export const TURN = {
  answer,
  /** @type {(sample: import("./generate.mjs").Sample) => object} */
  proposal: ({ situation }) => ({
    mutationIntent: "add_evidence",
    addedNodes: [{ id: "bay", kind: "observation", status: "known", label: answer }],
    addedEdges: [{ fromNodeId: "bay", toNodeId: situation, relationship: "supports" }],
  }),
};
