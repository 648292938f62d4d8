//! Names for the things in an investigation. None is ever reused within a log, even after undo.

use std::{collections::HashSet, fmt, sync::Arc};

use serde::{Deserialize, Serialize};

macro_rules! id {
    ($(#[$doc:meta])* $name:ident) => {
        $(#[$doc])*
        #[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
        #[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
        #[serde(transparent)]
        pub struct $name(Arc<str>);

        impl $name {
            pub fn as_str(&self) -> &str {
                &self.0
            }
        }

        impl From<&str> for $name {
            fn from(id: &str) -> Self {
                Self(id.into())
            }
        }

        impl fmt::Display for $name {
            fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
                out.write_str(&self.0)
            }
        }
    };
}

id!(
    /// Names a node of the situation graph.
    NodeId
);
id!(
    /// Names something that the person typed.
    ContributionId
);
id!(
    /// Names one claim from a contribution.
    FindingId
);

/// Every id of one sort that a log has ever mentioned.
#[derive(Clone, Debug, Default)]
pub struct UsedIds(HashSet<Box<str>>);

impl UsedIds {
    pub fn note(&mut self, id: &str) {
        if !self.contains(id) {
            self.0.insert(id.into());
        }
    }

    pub fn contains(&self, id: &str) -> bool {
        self.0.contains(id)
    }

    /// An endless supply of unused ids: `prefix` and a number.
    pub fn fresh<Id: for<'a> From<&'a str>>(&self, prefix: char) -> impl FnMut() -> Id {
        let mut serial = self.0.len();
        move || loop {
            serial += 1;
            let id = format!("{prefix}{serial}");
            if !self.contains(&id) {
                return Id::from(&id);
            }
        }
    }
}
