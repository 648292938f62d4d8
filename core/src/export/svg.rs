//! The graph as a picture that stands alone.

use crate::{derive::Assessment, graph::Graph};

pub fn render(_graph: &Graph, _assessment: &Assessment) -> String {
    r#"<svg xmlns="http://www.w3.org/2000/svg"/>"#.into()
}
