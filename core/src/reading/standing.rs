//! Where a judgement stands among one model's thresholds. Standings compare across checks and models; scores do not.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Verdict {
    No,
    Unsure,
    Yes,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Standing {
    /// How far past the point where a yes becomes the likelier. From the model's typical no to its typical yes is 1.
    pub lead: f64,
    /// On the same scale, but 0 where a yes needs no confirmation.
    pub surety: f64,
    /// Near enough to a yes that a closer reading could make it one.
    pub is_worth_a_look: bool,
}

impl Standing {
    /// Of a check that was not made.
    pub const NO_CHANCE: Self = Self { lead: f64::MIN, surety: f64::MIN, is_worth_a_look: false };

    pub fn verdict(self) -> Verdict {
        if self.lead < 0.0 {
            Verdict::No
        } else if self.surety < 0.0 {
            Verdict::Unsure
        } else {
            Verdict::Yes
        }
    }

    pub fn is_yes(self) -> bool {
        self.verdict() == Verdict::Yes
    }

    pub fn is_no(self) -> bool {
        self.verdict() == Verdict::No
    }

    /// Sure, and by a wide margin.
    pub fn is_emphatic(self) -> bool {
        self.is_yes() && self.lead >= 0.3
    }

    /// Two views of one matter err differently, so their mean is steadier than either.
    pub fn with(self, other: Self) -> Self {
        Self {
            lead: self.lead.midpoint(other.lead),
            surety: self.surety.midpoint(other.surety),
            is_worth_a_look: self.is_worth_a_look && other.is_worth_a_look,
        }
    }
}
