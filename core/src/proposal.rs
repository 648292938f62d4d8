//! A Proposal: a change that someone wants to make to the graph on the strength of one answer.
//!
//! Code builds one from the model's judgements or the person's filing; a script may write one by hand.

use serde::{Deserialize, Deserializer, Serialize, de::Error};
use serde_json::Value;

use crate::{
    NodeId,
    graph::{Confirmation, Edge, Node, Polarity, Status},
    lenient,
    lenient::shape::Shape,
    source::Source,
};

stored! {
    #[derive(Default)]
    #[serde(rename_all = "camelCase", default)]
    pub struct Proposal {
        #[serde(deserialize_with = "lenient::or_default")]
        pub answer_meaning: AnswerMeaning,
        /// One intent, or a list of them.
        #[serde(deserialize_with = "one_or_many")]
        pub mutation_intent: Vec<MutationIntent>,
        #[serde(deserialize_with = "lenient::or_default", skip_serializing_if = "Vec::is_empty")]
        pub added_nodes: Vec<Node>,
        #[serde(deserialize_with = "lenient::or_default", skip_serializing_if = "Vec::is_empty")]
        pub added_edges: Vec<Edge>,
        #[serde(deserialize_with = "lenient::or_default", skip_serializing_if = "Vec::is_empty")]
        pub updated_nodes: Vec<NodeUpdate>,
        #[serde(deserialize_with = "lenient::or_default", skip_serializing_if = "Vec::is_empty")]
        pub resolved_unknown_node_ids: Vec<NodeId>,
        /// The wording of a new unknown's question. Code still chooses when to ask it.
        #[serde(deserialize_with = "text_or_about", skip_serializing_if = "Option::is_none")]
        pub selected_question: Option<ProposedQuestion>,
        #[serde(skip_serializing_if = "Vec::is_empty")]
        pub to_confirm: Vec<Confirmation>,
    }

    #[derive(Default)]
    #[serde(rename_all = "camelCase", default)]
    pub struct AnswerMeaning {
        #[serde(deserialize_with = "lenient::or_default")]
        pub user_supported_meaning: String,
        pub support_category: Option<SupportCategory>,
        pub resolution_guidance: Option<ResolutionGuidance>,
    }

    #[derive(Copy, Eq)]
    #[serde(rename_all = "snake_case")]
    pub enum SupportCategory {
        Confirmed,
        Negative,
        Uncertain,
    }

    #[derive(Copy, Eq)]
    #[serde(rename_all = "snake_case")]
    pub enum ResolutionGuidance {
        MayResolve,
        MustRemainUnresolved,
    }

    #[derive(Copy, Eq)]
    #[serde(rename_all = "snake_case")]
    pub enum MutationIntent {
        ResolveExisting,
        ReuseExisting,
        AddNewUnknown,
        AddEvidence,
        NoChangeNeeded,
    }

    #[serde(rename_all = "camelCase")]
    pub struct NodeUpdate {
        pub node_id: NodeId,
        #[serde(default)]
        pub previous_status: Option<Status>,
        pub new_status: Status,
        #[serde(default, deserialize_with = "lenient::text", skip_serializing_if = "Option::is_none")]
        pub new_value: Option<String>,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub polarity: Option<Polarity>,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub reason: Option<String>,
        #[serde(default, deserialize_with = "lenient::or_default", skip_serializing_if = "Vec::is_empty")]
        pub sources: Vec<Source>,
    }

    #[serde(untagged)]
    pub enum ProposedQuestion {
        Text(String),
        #[serde(rename_all = "camelCase")]
        About {
            #[serde(default)]
            node_id: Option<NodeId>,
            #[serde(alias = "question")]
            text: String,
        },
    }
}

fn one_or_many<'de, D: Deserializer<'de>>(from: D) -> Result<Vec<MutationIntent>, D::Error> {
    match Shape::deserialize(from)? {
        Shape::Plain(Value::Null) => Ok(Vec::new()),
        Shape::Plain(one) => MutationIntent::deserialize(one).map(|one| vec![one]).map_err(D::Error::custom),
        Shape::Nested(many) => Ok(many),
    }
}

fn text_or_about<'de, D: Deserializer<'de>>(from: D) -> Result<Option<ProposedQuestion>, D::Error> {
    #[derive(Deserialize)]
    #[serde(rename_all = "camelCase")]
    struct About {
        node_id: Option<NodeId>,
        #[serde(alias = "question")]
        text: String,
    }
    match Shape::deserialize(from)? {
        Shape::Plain(text) => Ok(Option::deserialize(text).map_err(D::Error::custom)?.map(ProposedQuestion::Text)),
        Shape::Nested(About { node_id, text }) => Ok(Some(ProposedQuestion::About { node_id, text })),
    }
}

impl NodeUpdate {
    /// Moves `node` to `new_status` and says nothing else.
    pub fn of(node: &Node, new_status: Status) -> Self {
        Self {
            node_id: node.id.clone(),
            previous_status: Some(node.status),
            new_status,
            new_value: None,
            polarity: None,
            reason: None,
            sources: Vec::new(),
        }
    }
}

impl Proposal {
    pub fn changes_nothing(&self) -> bool {
        self.added_nodes.is_empty()
            && self.added_edges.is_empty()
            && self.updated_nodes.is_empty()
            && self.resolved_unknown_node_ids.is_empty()
            && self.to_confirm.is_empty()
    }

    pub fn resolutions(&self) -> impl Iterator<Item = &NodeUpdate> {
        self.updated_nodes.iter().filter(|update| update.new_status == Status::Resolved)
    }
}

// What the validator can say of a proposal.
stored! {
    #[derive(Copy, Eq)]
    #[serde(rename_all = "snake_case")]
    pub enum Rule {
        Intents,
        References,
        NewUnknowns,
        Duplicates,
        Resolution,
        Strength,
        Identity,
    }

    #[serde(rename_all = "camelCase")]
    pub struct Violation {
        pub rule: Rule,
        pub message: String,
        /// The node at fault, if one is.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub node_id: Option<NodeId>,
        /// Code put this right, so it does not stand in the proposal's way.
        #[serde(default, skip_serializing_if = "std::ops::Not::not")]
        pub mended: bool,
    }
}
