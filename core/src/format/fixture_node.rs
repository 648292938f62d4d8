//! A node of a plain fixture, which may leave its status out.

use std::{collections::HashSet, fmt};

use serde::de::{
    Deserialize, DeserializeSeed, Deserializer, IntoDeserializer, MapAccess, Visitor, value::MapAccessDeserializer,
};

use crate::{
    NodeId,
    graph::{Kind, Node, Status},
};

pub(super) struct FixtureNode {
    status: Option<Status>,
    node: Node,
}

impl FixtureNode {
    pub fn with_status(self, resolved: &HashSet<&NodeId>) -> Node {
        let usual = match self.node.kind {
            Kind::Unknown if self.node.value.is_some() => Status::Resolved,
            Kind::Unknown => Status::Unknown,
            Kind::State | Kind::Explanation => Status::Provisional,
            Kind::Observation | Kind::Metric | Kind::Option | Kind::Constraint | Kind::Goal => Status::Known,
        };
        let node = Node { status: self.status.unwrap_or(usual), ..self.node };
        if node.is_unsettled() && resolved.contains(&node.id) {
            Node { status: Status::Resolved, ..node }
        } else {
            node
        }
    }
}

/// Written out because `flatten` would hold every unknown field in memory.
impl<'de> Deserialize<'de> for FixtureNode {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        from.deserialize_map(NodeVisitor)
    }
}

struct NodeVisitor;

impl<'de> Visitor<'de> for NodeVisitor {
    type Value = FixtureNode;

    fn expecting(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str("a node")
    }

    fn visit_map<A: MapAccess<'de>>(self, fields: A) -> Result<FixtureNode, A::Error> {
        let mut fields = LessStatus { fields, status: None };
        let node = Node::deserialize(MapAccessDeserializer::new(&mut fields))?;
        Ok(FixtureNode { status: fields.status, node })
    }
}

/// Passes on every field but the status.
struct LessStatus<A> {
    fields: A,
    status: Option<Status>,
}

impl<'de, A: MapAccess<'de>> MapAccess<'de> for LessStatus<A> {
    type Error = A::Error;

    fn next_key_seed<K: DeserializeSeed<'de>>(&mut self, seed: K) -> Result<Option<K::Value>, A::Error> {
        while let Some(key) = self.fields.next_key::<String>()? {
            if key != "status" {
                return seed.deserialize(key.into_deserializer()).map(Some);
            }
            self.status = self.fields.next_value()?;
        }
        Ok(None)
    }

    fn next_value_seed<V: DeserializeSeed<'de>>(&mut self, seed: V) -> Result<V::Value, A::Error> {
        self.fields.next_value_seed(seed)
    }
}
