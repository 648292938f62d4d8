//! State: the JSON that the command line prints and the JavaScript API returns.

use rust_decimal::{Decimal, prelude::ToPrimitive};
use serde::Serialize;

use crate::{
    NodeId,
    derive::{
        Assessment,
        cause::{Rival, Standing, trial},
        decision::{Decision, DecisionState},
        question::Question,
    },
    filing,
    graph::{Confidence, Edge, Ending, Finding, Graph, Inquiry, Kind, Node, Status},
    history::{self, ReceiptLine},
    log::Investigation,
    proposal::MutationIntent,
    rules::Violation,
    understanding::Understanding,
};

#[derive(Clone, Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct State {
    pub situation_graph: GraphView,
    pub findings: Vec<Finding>,
    pub selected_question: Option<Question>,
    /// Best first.
    pub explanations: Vec<ExplanationView>,
    pub decision: Option<DecisionView>,
    /// How the person ended the search for a cause, if they have.
    pub conclusion: Option<Ending>,
    pub current_understanding: String,
    /// An answer that is saved and waits to be read.
    pub unread_answer: Option<String>,
    /// Whether the person described danger to life or health.
    pub danger: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub turn: Option<TurnView>,
}

#[derive(Clone, Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct GraphView {
    pub central_statement: String,
    pub nodes: Vec<NodeView>,
    pub edges: Vec<Edge>,
    pub active_unknown_node_id: Option<NodeId>,
    pub resolved_node_ids: Vec<NodeId>,
}

/// A node with every documented field present, and its derived status.
#[derive(Clone, Debug, Serialize)]
pub struct NodeView {
    #[serde(flatten)]
    pub node: Node,
    pub confidence: Confidence,
    #[serde(rename = "description", skip_serializing_if = "Option::is_none")]
    no_description: Option<&'static str>,
    #[serde(rename = "sources", skip_serializing_if = "Option::is_none")]
    no_sources: Option<[(); 0]>,
}

#[derive(Clone, Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct ExplanationView {
    pub node_id: NodeId,
    pub label: String,
    pub standing: Standing,
    /// The clues that speak for it.
    #[serde(rename = "for")]
    pub supported_by: Vec<NodeId>,
    pub against: Vec<NodeId>,
    /// What to try, while that is still to do.
    pub trial: Option<String>,
}

/// An option's net cost over the horizon.
#[derive(Clone, Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct TotalView {
    pub option_id: NodeId,
    pub low: Decimal,
    pub high: Decimal,
}

#[derive(Clone, Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct DecisionView {
    pub node_id: NodeId,
    pub state: DecisionState,
    pub leaning: Option<NodeId>,
    pub payback_months: Option<f64>,
    pub cheapest: Option<NodeId>,
    pub horizon_months: Option<u32>,
    /// Of each option that has been priced. Absent while they would depend on a horizon that was not given.
    pub totals: Option<Vec<TotalView>>,
    pub reasoning: Vec<String>,
    pub undercut: bool,
    pub record: Option<Ending>,
}

#[derive(Clone, Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct TurnView {
    pub accepted: bool,
    pub intents: Vec<IntentView>,
    pub violations: Vec<Violation>,
    pub to_confirm: Vec<NodeId>,
    pub calls: u32,
    pub receipt: Vec<ReceiptLine>,
}

#[derive(Clone, Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct IntentView {
    pub mutation_intent: MutationIntent,
    pub node_id: Option<NodeId>,
}

impl State {
    pub fn of(investigation: &Investigation, turn: Option<TurnView>) -> Self {
        let graph = investigation.graph();
        let assessment = Assessment::of(graph);
        let node_view = |stored: &Node| {
            let node = Node { status: assessment.status(stored), ..stored.clone() };
            NodeView {
                confidence: node.confidence(),
                no_description: node.description.is_empty().then_some(""),
                no_sources: node.sources.is_empty().then_some([]),
                node,
            }
        };
        let asked = assessment.question.as_ref().and_then(|question| graph.node(&question.node_id));
        Self {
            situation_graph: GraphView {
                central_statement: graph.statement().to_owned(),
                nodes: graph.nodes().map(node_view).collect(),
                edges: graph.edges().cloned().collect(),
                active_unknown_node_id: asked.filter(|node| node.kind == Kind::Unknown).map(|node| node.id.clone()),
                resolved_node_ids: graph
                    .nodes()
                    .filter(|it| it.status == Status::Resolved)
                    .map(|it| it.id.clone())
                    .collect(),
            },
            findings: graph.findings().cloned().collect(),
            explanations: assessment
                .rivals
                .explanations
                .iter()
                .filter_map(|it| ExplanationView::of(graph, it))
                .collect(),
            decision: assessment.decision.as_ref().map(|decision| DecisionView::of(graph, decision)),
            conclusion: graph.ending(Inquiry::Cause).cloned(),
            current_understanding: Understanding::of(investigation, &assessment).text(),
            unread_answer: investigation.unread().map(|answer| answer.text.clone()),
            danger: graph.describes_danger(),
            selected_question: assessment.question,
            turn,
        }
    }
}

impl ExplanationView {
    fn of(graph: &Graph, rival: &Rival) -> Option<Self> {
        let node = graph.node(&rival.id)?;
        Some(Self {
            node_id: node.id.clone(),
            label: node.label.clone(),
            standing: rival.standing,
            supported_by: rival.supported_by.clone(),
            against: rival.weakened_by.clone(),
            trial: rival.is_to_try.then(|| trial::wording(node)),
        })
    }
}

impl DecisionView {
    fn of(graph: &Graph, decision: &Decision) -> Self {
        let totals = decision.options.iter().filter(|option| option.is_priced).map(|option| {
            let total = option.over(decision.months());
            let [low, high] = [total.low, total.high].map(|sum| sum.round_dp(2).normalize());
            TotalView { option_id: option.id.clone(), low, high }
        });
        Self {
            cheapest: decision.cheapest.clone(),
            totals: (decision.horizon_months.is_some() || !decision.depends_on_time()).then(|| totals.collect()),
            node_id: decision.node.clone(),
            state: decision.state,
            leaning: decision.leaning.clone(),
            payback_months: decision.payback.as_ref().and_then(|payback| as_float(payback.months)),
            horizon_months: decision.horizon_months,
            reasoning: decision.reasoning(graph),
            undercut: decision.undercut,
            record: graph.ending(Inquiry::Choice).cloned(),
        }
    }
}

/// Dividing whole tenths gives the float that prints as "3.6".
fn as_float(months: Decimal) -> Option<f64> {
    Some(months.checked_mul(Decimal::TEN)?.round().to_f64()? / 10.0)
}

impl TurnView {
    /// The turn that the latest step made, with all that followed from it.
    pub fn latest(investigation: &Investigation) -> Option<Self> {
        let step = history::last_step(investigation)?;
        let reading = step.reports().next()?;
        let intents = filing::intents(&reading.proposal).into_iter();
        Some(Self {
            accepted: true,
            intents: intents.map(|(mutation_intent, node_id)| IntentView { mutation_intent, node_id }).collect(),
            violations: reading.violations.clone(),
            to_confirm: step.reports().flat_map(|it| &it.proposal.to_confirm).map(|it| it.node_id.clone()).collect(),
            calls: step.reports().map(|report| report.calls).sum(),
            receipt: step.receipt(investigation.graph()),
        })
    }

    /// A turn whose proposal the validator turned down.
    pub fn rejected(violations: Vec<Violation>, calls: u32) -> Self {
        Self { accepted: false, intents: Vec::new(), violations, to_confirm: Vec::new(), calls, receipt: Vec::new() }
    }
}
