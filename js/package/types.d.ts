// The values that go in and out. web/tests/npm.spec.ts checks these types against what the core really returns.

export type ExportFormat = "json" | "md" | "html" | "svg" | "dot" | "csv" | "worksheet";

/** An `unknown` that options are `contained_in` is a decision. */
export type NodeKind =
  "state" | "observation" | "metric" | "unknown" | "option" | "explanation" | "constraint" | "goal";

export type NodeStatus =
  | "known"
  | "supported"
  | "provisional"
  | "unknown"
  | "resolved"
  | "ruled_out"
  | "superseded"
  | "parked"
  /** Taken back by the person. */
  | "retracted"
  /** A suggestion that the engine no longer makes. */
  | "withdrawn";

/** Read as "from *relationship* to". */
export type Relationship =
  | "supports"
  | "contradicts"
  | "depends_on"
  | "contained_in"
  | "applies_to"
  | "favours"
  | "counts_against"
  | "rules_out"
  | "explains"
  | "fits"
  | "says_nothing"
  | "expects_yes"
  | "expects_no"
  | "replaces"
  | "relates_to";

/** A verbatim part of something that the person typed. */
export interface Source {
  contributionId: string;
  quote: string;
  /** Where `quote` starts in the contribution, in UTF-8 bytes. */
  start?: number;
}

/** A figure or a range. The bounds are decimal strings, so that they stay exact. */
export interface Amount {
  low: string;
  high: string;
  unit: string | null;
  per: "second" | "minute" | "hour" | "day" | "week" | "fortnight" | "month" | "quarter" | "year" | null;
  approximate: boolean;
  /** The words can be read in two ways. `low` and `high` are then the rival readings. */
  ambiguous: boolean;
}

/** What a figure is in the worksheet of a choice. A cost or a gain recurs if its amount has a period. */
export type LineKind =
  | "cost"
  | "gain"
  | "extra"
  | "backAtEnd"
  | "deposit"
  | "loss"
  | "loan"
  | "paidTowards"
  | "included"
  | "spent"
  | "aside"
  | "count"
  | "chance"
  | "lasts"
  | "interest"
  | "term"
  | "horizon"
  | "mostInAll"
  | "most"
  | "least";

/** How a figure enters the worksheet. */
export interface Line {
  /** Absent until the figure has been placed. */
  kind?: LineKind;
  /** What the question that it answered suggests that it is. It counts for nothing. */
  guess?: LineKind;
  /** The thing that a price is for each of, or that a count counts: "page". */
  each?: string;
  startMonths?: number;
  termMonths?: number;
  /** The figure that this is a percentage, the term or the interest of, or that a loan goes towards. */
  of?: string;
}

export interface GraphNode {
  id: string;
  kind: NodeKind;
  status: NodeStatus;
  label: string;
  /** For an unknown, why it matters. */
  description: string;
  /** Suggested by the engine; hedged or hearsay; stated or confirmed. */
  confidence: "low" | "medium" | "high";
  origin: "person" | "engine";
  sources: Source[];
  /** What a resolved unknown turned out to be. */
  value?: string;
  polarity?: "yes" | "no";
  /** How to ask about an unknown, where its label is not the question. */
  question?: string;
  /** A cheap way to find out about an unknown, or to try an explanation. */
  check?: string;
  parked?: "skipped" | "unknowable" | "finding_out";
  amount?: Amount;
  /** What the figure means for its option. */
  role?: "cost" | "gain" | "sunk" | "limit" | "neither";
  /** Parts of the label that a model added to the person's words. */
  added?: string[];
  /** Something that this rested on has changed, and the person has not looked at it since. */
  flagged?: boolean;
  /** Which of the method's own questions an unknown is. */
  asks?: "change" | "contrast" | "detail" | "difference" | "tried" | "oddity" | "followUp" | "trial" | "trade";
  line?: Line;
  /** What a model thinks of an explanation: its place from 0, and the clues for and against. */
  advice?: { rank?: number; fits?: string[]; against?: string[] };
}

export interface GraphEdge {
  fromNodeId: string;
  toNodeId: string;
  relationship: Relationship;
}

export interface SituationGraph {
  centralStatement: string;
  nodes: GraphNode[];
  edges: GraphEdge[];
  activeUnknownNodeId: string | null;
  resolvedNodeIds: string[];
}

/** One claim, in the person's words. */
export interface Finding {
  id: string;
  text: string;
  contributionId: string;
  /** Where `text` starts in the contribution, in UTF-8 bytes. */
  start?: number;
  /** The question that the words answer. */
  answers?: string;
  hedged?: boolean;
  nodeIds?: string[];
}

/** Something that the person can do. Take it from a `Choice` and pass it to `act` unchanged, or see the README. */
export type Action = string | Readonly<Record<string, unknown>>;

export interface Choice {
  label: string;
  action: Action;
}

export interface Question {
  nodeId: string;
  kind: "unknown" | "trial" | "sufficiency" | "conflict" | "confirm";
  text: string;
  reason: string;
  /** Identifies the question whatever its wording. Compare it as JSON. */
  topic: unknown;
  /** A cheap way to find out. */
  check?: string;
  /** Answers that need no proposal. */
  choices: Choice[];
  /** Ways to move on without answering. */
  waysOut: Choice[];
}

/** How the person ended an inquiry, and what that rested on at the time. */
export interface Ending {
  outcome: { chose: string } | "noDecision" | { causeFound: string[] } | { bestGuess: string[] } | "notEstablished";
  leaning: string | null;
  reasoning: string[];
  restedOn: string[];
  stillUnknown: string[];
  /** Node ids, each with a fingerprint of how that node stood. */
  grounds?: [string, string][];
}

/** A possible cause. Only a trial or the person's word makes it `ruled_out` or `confirmed`. */
export interface Explanation {
  nodeId: string;
  label: string;
  standing: "suggested" | "fits" | "weakened" | "ruled_out" | "confirmed";
  /** The ids of the clues that speak for it. */
  for: string[];
  against: string[];
  /** What to try, while that is still to do. */
  trial: string | null;
}

/** An option's net cost over the horizon, as decimal strings. A gain is negative. */
export interface Total {
  optionId: string;
  low: string;
  high: string;
}

export interface Decision {
  nodeId: string;
  /** `ready`: no open question could change the choice. Only the person makes it `decided`. */
  state: "open" | "ready" | "decided";
  /** The id of the cheapest option, unless something else that matters tells otherwise or is still to be weighed. */
  leaning: string | null;
  /** The id of the option that costs least, once they are compared like for like. */
  cheapest: string | null;
  /** Of each option that has been priced. Null while they would depend on a horizon that was not given. */
  totals: Total[] | null;
  paybackMonths: number | null;
  horizonMonths: number | null;
  reasoning: string[];
  /** Something that the decision rested on has changed since it was made. */
  undercut: boolean;
  record: Ending | null;
}

export interface State {
  situationGraph: SituationGraph;
  findings: Finding[];
  selectedQuestion: Question | null;
  /** Best first. */
  explanations: Explanation[];
  decision: Decision | null;
  /** How the person ended the search for a cause, if they have. */
  conclusion: Ending | null;
  currentUnderstanding: string;
  /** An answer that is saved and waits to be read. */
  unreadAnswer: string | null;
  /** Whether the person described danger to life or health. */
  danger: boolean;
}

export type MutationIntent =
  "resolve_existing" | "reuse_existing" | "add_new_unknown" | "add_evidence" | "no_change_needed";

/** A quote from the answer, unless it names another contribution. */
export type ProposedSource = Pick<Source, "quote"> & Partial<Source>;

/** Without `sources`, it cites the whole answer. */
export type ProposedNode = Pick<GraphNode, "id" | "kind" | "label"> &
  Partial<Omit<GraphNode, "confidence" | "sources">> & { sources?: ProposedSource[] };

export interface NodeUpdate {
  nodeId: string;
  previousStatus?: NodeStatus;
  newStatus: NodeStatus;
  newValue?: string;
  polarity?: "yes" | "no";
  reason?: string;
  sources?: ProposedSource[];
}

/** A change to the graph on the strength of one answer. Absent lists are empty. */
export interface Proposal {
  answerMeaning?: {
    userSupportedMeaning?: string;
    supportCategory?: "confirmed" | "negative" | "uncertain";
    resolutionGuidance?: "may_resolve" | "must_remain_unresolved";
  };
  mutationIntent: MutationIntent | MutationIntent[];
  addedNodes?: ProposedNode[];
  addedEdges?: GraphEdge[];
  updatedNodes?: NodeUpdate[];
  resolvedUnknownNodeIds?: string[];
  /** The wording of a new unknown's question. Code still chooses when to ask it. */
  selectedQuestion?: string | { nodeId?: string; text: string } | null;
}

export interface Violation {
  rule: "intents" | "references" | "new_unknowns" | "duplicates" | "resolution" | "strength" | "identity";
  message: string;
  nodeId?: string;
  /** Code put this right, so it did not stand in the proposal's way. */
  mended?: boolean;
}

export interface Turn {
  accepted: boolean;
  intents: { mutationIntent: MutationIntent; nodeId: string | null }[];
  violations: Violation[];
  /** Nodes on which the person is asked to confirm a reading. */
  toConfirm: string[];
  /** Model calls, of which this package makes none. */
  calls: number;
  /** What changed, in words for the person. */
  receipt: { verb: string; text: string; nodeId: string | null }[];
}

export interface Projection {
  /** Framing only: it is not evidence. */
  centralStatement: string;
  /** `id` is a finding's, or else a node's. `answers` is the settled question that the words answer. */
  evidence: { id: string; isFinding: boolean; text: string; answers: string | null; hedged: boolean }[];
  /** How many items did not fit. */
  leftOut: number;
}

/** In pixels. */
export interface Rect {
  x: number;
  y: number;
  width: number;
  height: number;
}

export interface Layout {
  bounds: Rect;
  cards: (Rect & { nodeId: string })[];
  /** `path` is SVG path data. */
  links: (GraphEdge & { path: string })[];
}

/** The small network that says what words are. */
export interface Reader {
  /** Takes a list of queries, and gives the chance of each label for each, both as JSON text. */
  score(queries: string): string;
}
