//! What the brief says of a choice.

use super::brief::{Block, Case, Item, list, verdict};
use crate::{
    NodeId,
    derive::{
        Assessment,
        decision::{
            Decision, DecisionState, OptionTotals, Trade, duration, goals,
            worksheet::{Contents, Entry},
        },
    },
    graph::{Ending, Graph, Inquiry, Node, Parked},
    source::words::{as_sentence, capitalised, listed, quoted},
};

/// More ways to lose the leaning than this are a table, which the page has.
const MOST_FLIPS: usize = 4;

pub(super) fn case(graph: &Graph, assessment: &Assessment) -> Case {
    let Some(decision) = &assessment.decision else { return Case::default() };
    let ending = graph.ending(Inquiry::Choice);
    let chosen = ending.and_then(|it| it.outcome.nodes().first());
    let choice = Choice { graph, decision, chosen };
    let state = match decision.state {
        DecisionState::Open => "Not decided yet.",
        DecisionState::Ready => "Not decided yet, and no open question would change the choice.",
        DecisionState::Decided => "Decided.",
    };
    let leaning = decision.leaning.as_ref().map(|id| format!(" It leans to {}.", choice.name(id)));
    Case {
        verdict: Some(ending.map_or(state.to_owned() + &leaning.unwrap_or_default(), |it| verdict(graph, it))),
        reasons: choice.reasons(ending),
        is_undercut: decision.undercut,
        would_change: choice.would_change(),
        next: Vec::from_iter(choice.next(ending)),
        workings: choice.worksheet(),
    }
}

struct Choice<'a> {
    graph: &'a Graph,
    decision: &'a Decision,
    chosen: Option<&'a NodeId>,
}

impl Choice<'_> {
    fn name(&self, id: &NodeId) -> String {
        quoted(self.graph.label(id))
    }

    /// The option that the brief is about: the one chosen, or else the one leant to.
    fn pick(&self) -> Option<&NodeId> {
        self.chosen.or(self.decision.leaning.as_ref())
    }

    /// The option that the comparison favours, where the person chose another.
    fn passed_over(&self) -> Option<&NodeId> {
        let favoured = self.decision.leaning.as_ref().or(self.decision.cheapest.as_ref());
        favoured.filter(|id| self.chosen.is_some_and(|chosen| chosen != *id))
    }

    fn own_reasons(&self) -> Vec<&Node> {
        let option = self.chosen.and_then(|id| self.decision.option(id));
        option.iter().flat_map(|it| &it.reasons_for).filter_map(|id| self.graph.node(id)).collect()
    }

    /// The person's reasons come first. Where the comparison is no longer as it was recorded, the record is given.
    fn reasons(&self, ending: Option<&Ending>) -> Vec<String> {
        let (graph, decision, own) = (self.graph, self.decision, self.own_reasons());
        let mut reasons: Vec<_> =
            own.iter().map(|it| format!("Your reason: {}", as_sentence(&it.statement()))).collect();
        let now = decision.reasoning(graph);
        let recorded = ending.iter().flat_map(|it| &it.reasoning);
        let recorded = recorded.filter(|line| !own.iter().any(|it| line.contains(&quoted(&it.statement()))));
        let against = |favoured: &NodeId| match own[..] {
            [] => {
                format!("The comparison favoured {}. No reason for going against it was recorded.", self.name(favoured))
            }
            _ => format!("For you, that outweighed the comparison, which favoured {}.", self.name(favoured)),
        };
        if recorded.clone().any(|line| !now.contains(line)) {
            let leant = ending.and_then(|it| it.leaning.as_ref()).filter(|id| self.chosen.is_some_and(|it| it != *id));
            reasons.extend(leant.map(against));
            reasons.push(format!("At the time: {}", recorded.map(String::as_str).collect::<Vec<_>>().join(" ")));
            return reasons;
        }
        match self.passed_over() {
            // The comparison then rests on what they said themselves, and the totals alone would not show why.
            Some(favoured) if matches!(decision.trade, Trade::Prefers(_)) => {
                reasons.extend([against(favoured), format!("Before deciding: {}", decision.verdict(graph))]);
            }
            Some(favoured) => {
                let matters = Some(goals(graph)).filter(|it| !it.is_empty());
                reasons.extend(
                    [against(favoured)].into_iter().chain(matters.map(|it| format!("What matters most: {it}."))),
                );
            }
            None => reasons.push(decision.verdict(graph)),
        }
        reasons.extend(self.sums());
        let pays_back = decision.payback.as_ref().is_some_and(|it| Some(&it.option) == self.pick());
        reasons.extend(decision.payback_sentence(graph).filter(|_| pays_back));
        reasons
    }

    /// What the options come to, side by side, once they are compared like for like.
    fn sums(&self) -> Option<String> {
        let decision = self.decision;
        let mut options: Vec<_> = decision.standing().filter(|it| it.is_priced).collect();
        options.sort_by_key(|it| (Some(&it.id) != self.pick(), it.over(decision.months()).high));
        let is_open_ended = decision.depends_on_time() && decision.horizon_months.is_none();
        let sum = |option: &&OptionTotals| {
            let sums = Some(listed(decision.sums(option), "and")).filter(|it| is_open_ended && !it.is_empty());
            format!(
                "{} {}",
                self.name(&option.id),
                sums.unwrap_or_else(|| decision.net(option.over(decision.months())))
            )
        };
        let sums = options.iter().take(3).map(sum).collect::<Vec<_>>().join("; ");
        let time = (decision.depends_on_time() && !is_open_ended).then(|| capitalised(&decision.horizon()) + ", ");
        (decision.cheapest.is_some() && options.len() > 1).then(|| format!("{}{sums}.", time.unwrap_or_default()))
    }

    fn would_change(&self) -> Vec<String> {
        let (graph, decision) = (self.graph, self.decision);
        let mut changes = Vec::new();
        if let Some(favoured) = self.passed_over() {
            let condition =
                if self.own_reasons().is_empty() { "On the comparison alone" } else { "Without your reason" };
            changes.push(format!("{condition}, the choice would be {}.", self.name(favoured)));
        } else if let (Trade::Prefers(option), Some(cheapest)) = (&decision.trade, &decision.cheapest)
            && let Some(premium) = decision.option(option).and_then(|it| decision.premium(it))
            && option != cheapest
        {
            let (price, cheapest) = (decision.extra(premium), self.name(cheapest));
            changes.push(format!("If {} were not worth {price}, the choice would be {cheapest}.", goals(graph)));
        } else {
            changes.extend(decision.flips.iter().filter_map(|flip| flip.sentence(graph)).take(MOST_FLIPS));
        }
        // One that is ahead only because the horizon is short.
        let overtakes = decision
            .payback
            .as_ref()
            .is_some_and(|it| Some(&it.option) != self.pick() && it.months > decision.months().into());
        changes.extend(
            decision.payback_sentence(graph).filter(|_| overtakes).map(|it| format!("Looking further ahead. {it}")),
        );
        for option in &decision.options {
            let back = |limit| {
                format!(
                    "Without the limit {}, {} would be back in the running.",
                    self.name(limit),
                    self.name(&option.id)
                )
            };
            changes.extend(option.ruled_out_by.as_ref().map(back));
        }
        changes
    }

    fn next(&self, ending: Option<&Ending>) -> Option<String> {
        let errand = self.graph.unsettled().find(|it| it.parked == Some(Parked::FindingOut) && it.asks.is_none());
        let errand = errand.map(|it| format!("Find out: {}", as_sentence(&it.label)));
        match self.chosen {
            _ if self.decision.undercut => Some("Look at the choice again, in the light of what has changed.".into()),
            Some(chosen) => errand.or(Some(format!("Go ahead with {}.", self.name(chosen)))),
            None if ending.is_none() && self.decision.state == DecisionState::Ready => Some("Make the choice.".into()),
            None => errand,
        }
    }

    /// A row for each option, since a page has room for any number of those.
    fn worksheet(&self) -> Vec<Block> {
        let (graph, decision) = (self.graph, self.decision);
        let has_entries = |option, row| matches!(decision.contents(graph, option, row), Contents::Entries(_));
        let mut rows = decision.rows(graph);
        rows.retain(|&row| decision.options.iter().any(|option| has_entries(option, row)));
        let time = decision.depends_on_time().then(|| format!(", over {}", duration(decision.months().into())));
        let total =
            if decision.cheapest.is_some() { "In all" } else { "So far" }.to_owned() + &time.unwrap_or_default();
        let headings = ["Option".into()].into_iter().chain(rows.iter().map(|it| it.name().into())).chain([total]);
        let line = |option: &OptionTotals| {
            let standing =
                option.is_out.then_some(" (out)").or((self.chosen == Some(&option.id)).then_some(" (chosen)"));
            let cells = rows.iter().map(|&row| match decision.contents(graph, option, row) {
                Contents::Unknown => "not given".into(),
                Contents::Nothing => "nothing".into(),
                Contents::Entries(entries) => entries.iter().map(cell).collect::<Vec<_>>().join("; "),
            });
            let total =
                if option.is_priced { decision.net(option.over(decision.months())) } else { "not known".into() };
            let name = graph.label(&option.id).to_owned() + standing.unwrap_or_default();
            [name].into_iter().chain(cells).chain([total]).collect()
        };
        let table = Block::Table([headings.collect()].into_iter().chain(decision.options.iter().map(line)).collect());
        let table = (!rows.is_empty()).then_some(table);
        table.into_iter().chain(list(decision.options.iter().flat_map(|it| self.arguments(it)))).collect()
    }

    /// What speaks for and against an option, beside its figures.
    fn arguments(&self, option: &OptionTotals) -> Vec<Item> {
        let already_given = if self.chosen == Some(&option.id) { option.reasons_for.len() } else { 0 };
        let sides = [("For", &option.reasons_for[already_given..]), ("Against", &option.reasons_against[..])];
        let sides = sides
            .into_iter()
            .flat_map(|(side, ids)| ids.iter().filter_map(move |id| Some((side, self.graph.node(id)?))));
        sides.map(|(side, it)| Item::new(format!("{side} {}: {}", self.name(&option.id), it.statement()))).collect()
    }
}

/// The working is given where it does more than count the periods, which the total's heading tells.
fn cell(entry: &Entry) -> String {
    match &entry.working {
        working if working.is_empty() => entry.text.clone(),
        working if working.rsplit_once(" × ").is_some_and(|(figure, _)| figure == entry.text) => entry.text.clone(),
        working if working.starts_with(&entry.text) => working.clone(),
        working => format!("{}: {working}", entry.text),
    }
}
