//! Pairs the nodes that came from some old words with their parts of the new ones.

use std::collections::HashSet;

use crate::action::{
    consequences::{consequences, unsettle, withdraw},
    pairing::{align, is_same_option},
    reword::{Wording, is_answered, reword},
    search,
    worded::Filed,
};
use crate::{
    figures::{self, Figure, could_be_money, is_money},
    filing::{Item, Meaning},
    graph::{Graph, Kind, Node, Origin, Relationship, Status, Topic},
    log::{Contribution, Investigation},
    quantity::{Amount, Unit},
    source::{
        Source, Span, alternatives, clauses, is_question, sentences, statements, trimmed,
        words::{content, is_a_shrug, spelling},
    },
};

/// Old nodes set against new words.
#[derive(Default)]
pub(super) struct Matched<'a> {
    pub reworded: Vec<(&'a Node, Wording)>,
    pub gone: Vec<&'a Node>,
    pub new_figures: Vec<Figure>,
    pub new_clauses: Vec<Span>,
    new_options: Vec<Item>,
}

impl<'a> Matched<'a> {
    pub fn of(graph: &Graph, said: &Contribution, old: &[&'a Node]) -> Self {
        let text = &said.text;
        let (sums, rest): (Vec<&Node>, Vec<&Node>) =
            old.iter().partition(|it| it.amount.is_some() && it.kind != Kind::Unknown);
        let amounts: Vec<_> = sums.iter().filter_map(|it| it.amount.as_ref()).collect();
        let keeps_sums = !sums.is_empty() || graph.decision().is_some();
        let is_wanted = |it: &Amount| (keeps_sums && is_money(it)) || amounts.iter().any(|was| is_like(it, was));
        let found = figures::find(text, &said.whole(), is_wanted);
        let mut matched = Self::default();

        let key = |amount: &Amount, words: &str| {
            (format!("{} {}", amount.low.normalize(), amount.high.normalize()), words.to_owned())
        };
        let then: Vec<_> = sums.iter().zip(&amounts).map(|(node, amount)| key(amount, &node.label)).collect();
        let now: Vec<_> = found.iter().map(|it| key(&it.amount, &text[it.span.clone()])).collect();
        let places = align(&then, &now, |old, new| is_like(&found[new].amount, amounts[old]));
        matched.pair(&sums, &places, |node, place| {
            Wording::of_figure(said.cite(&found[place].span), &found[place], node, is_bare(said, &found[place]))
        });
        let is_new = |(place, figure): &(usize, &Figure)| !places.contains(&Some(*place)) && is_money(&figure.amount);
        matched.new_figures = found.iter().enumerate().filter(is_new).map(|(_, figure)| figure.clone()).collect();

        let held: Vec<_> = places
            .iter()
            .flatten()
            .map(|&place| &found[place])
            .chain(&matched.new_figures)
            .map(|it| it.span.start)
            .collect();
        let free: Vec<_> =
            clauses(text).into_iter().filter(|it| !held.iter().any(|start| it.contains(start))).collect();
        let mut used = HashSet::new();
        let sort = |node: &Node| (node.kind, is_a_clue_as_suspect(node), node.origin == Origin::Engine);
        let mut sorts: Vec<_> = rest.iter().map(|it| sort(it)).collect();
        sorts.sort_by_key(|(kind, as_suspect, suggested)| (*kind as u8, *as_suspect, *suggested));
        sorts.dedup();
        for of_sort in sorts {
            let nodes: Vec<_> = rest.iter().copied().filter(|it| sort(it) == of_sort).collect();
            let listed =
                (of_sort.0 == Kind::Option).then(|| alternatives::in_opening(text)).filter(|it| !it.is_empty());
            let was_asked_for = said.answering.as_ref().is_some_and(|it| it.topic == Topic::Options);
            let lists_options = listed.is_some() || (of_sort.0 == Kind::Option && was_asked_for);
            let parts: Vec<(Span, Option<String>)> = match of_sort {
                (Kind::Option, ..) => listed
                    .unwrap_or_else(|| alternatives::in_list(text))
                    .into_iter()
                    .map(|it| (it.span, Some(it.label)))
                    .collect(),
                (Kind::State, ..) => sentences(text).into_iter().map(|it| (it, None)).collect(),
                (_, true, _) => statements(text).into_iter().map(|it| (it, None)).collect(),
                (Kind::Observation | Kind::Constraint, ..) => free.iter().map(|it| (it.clone(), None)).collect(),
                _ => clauses(text).into_iter().map(|it| (it, None)).collect(),
            };
            let quote = |node: &Node| node.sources.last().map_or(String::new(), |it| it.quote.clone());
            let keyed = |name: &str, words: &str| (spelling(name), words.to_owned());
            let then: Vec<_> = nodes
                .iter()
                .map(|it| keyed(&if it.kind == Kind::Option { it.label.clone() } else { quote(it) }, &quote(it)))
                .collect();
            let now: Vec<_> = parts
                .iter()
                .map(|(span, name)| keyed(name.as_deref().unwrap_or(&text[span.clone()]), &text[span.clone()]))
                .collect();
            // A suggestion is not reworded for the person: it stays only while its words do.
            let places = align(&then, &now, |old, new| {
                let (was, is) = (&then[old], &now[new]);
                was.0 == is.0 || (!of_sort.2 && (!lists_options || was.1 == is.1 || is_same_option(&was.0, &is.0)))
            });
            for (place, (span, name)) in parts.iter().enumerate().filter(|_| lists_options) {
                let is_known = || graph.of_kind(Kind::Option).any(|it| spelling(&it.label) == now[place].0);
                if let Some(label) = name.clone().filter(|_| !places.contains(&Some(place)) && !is_known()) {
                    let meaning = Meaning::Option { label, added: Vec::new() };
                    matched.new_options.push(Item { span: span.clone(), meaning });
                    used.insert(span.start);
                }
            }
            matched.pair(&nodes, &places, |node, place| {
                let (span, name) = &parts[place];
                let wording = Wording::quoting(said.cite(span));
                let is_named =
                    !is_answered(node) && spelling(&node.label) != spelling(&quote(node)) && node.kind != Kind::State;
                let still_fits = is_named
                    && content(&node.label).is_subset(&content(if name.is_some() { text } else { &wording.text }));
                let text =
                    if still_fits || of_sort.2 { node.label.clone() } else { name.clone().unwrap_or(wording.text) };
                Wording { text, ..wording }
            });
            let holds_clauses = !of_sort.2 && of_sort.0 != Kind::State;
            used.extend(places.iter().flatten().filter(|_| holds_clauses).map(|&place| parts[place].0.start));
        }
        let is_used = |clause: &Span| used.iter().any(|start| clause.contains(start));
        let states = |words: &str| !is_question(words) && !is_a_shrug(words);
        matched.new_clauses = free.into_iter().filter(|it| !is_used(it) && states(&text[it.clone()])).collect();
        // A price goes with its option, so the sum that stands in its place is a new one.
        let has_gone = |option: &Node| matched.gone.iter().any(|it| it.id == option.id);
        let is_orphan = |figure: &Node| {
            let mut options = graph.targets(&figure.id, Relationship::AppliesTo).peekable();
            options.peek().is_some() && options.all(has_gone)
        };
        let orphans: Vec<_> = sums
            .iter()
            .zip(&places)
            .filter_map(|(&it, &place)| Some((it, place?)))
            .filter(|(it, _)| is_orphan(it))
            .collect();
        for (figure, place) in orphans {
            matched.reworded.retain(|(node, _)| node.id != figure.id);
            matched.gone.push(figure);
            matched.new_figures.push(found[place].clone());
        }
        // The situation cannot go, so it is all of the opening again.
        let (situation, gone) = matched.gone.into_iter().partition::<Vec<_>, _>(|it| it.kind == Kind::State);
        matched.reworded.extend(situation.into_iter().map(|it| (it, Wording::quoting(said.cite(&said.whole())))));
        Self { gone, ..matched }
    }

    pub fn nodes(&self) -> impl Iterator<Item = &'a Node> {
        self.reworded.iter().map(|(node, _)| *node).chain(self.gone.iter().copied())
    }

    fn pair(&mut self, nodes: &[&'a Node], places: &[Option<usize>], wording: impl Fn(&Node, usize) -> Wording) {
        for (&node, place) in nodes.iter().zip(places) {
            match place {
                Some(place) => self.reworded.push((node, wording(node, *place))),
                None => self.gone.push(node),
            }
        }
    }

    /// `question` is the open question, if any, to which new clauses are further clues.
    pub fn file(self, investigation: &Investigation, said: &Contribution, question: Option<&Node>) -> Filed {
        let graph = investigation.graph();
        let trial = self.nodes().find_map(|node| search::trial_told_by(graph, node));
        let is_retold = self.reworded.iter().any(|(node, to)| to.differs_from(node))
            || !(self.gone.is_empty() && self.new_clauses.is_empty());
        let clause = |span| match said.answering.as_ref().map(|asked| &asked.topic) {
            Some(Topic::Priority) => Item { span, meaning: Meaning::Goal },
            Some(Topic::Limits) => Item { span, meaning: Meaning::Limit },
            _ => Item::fact(span, question.or(trial).map(|it| &it.id)),
        };
        let figures = self.new_figures.into_iter().map(|figure| Item::figure(figure, None, None, false));
        let items: Vec<_> = self.new_clauses.into_iter().map(clause).chain(figures).chain(self.new_options).collect();
        let mut filed = Filed::of(investigation, said, &items);
        // A question that the old words only settled in passing is open again, not gone.
        let (questions, gone): (Vec<&Node>, Vec<&Node>) =
            self.gone.iter().partition(|it| it.kind == Kind::Unknown && it.origin == Origin::Engine || is_answered(it));
        filed.changes.extend(withdraw(graph, &gone, Status::Retracted));
        for question in questions {
            let mut cleared = question.clone();
            cleared.sources.pop();
            filed.changes.extend(consequences(graph, &[question]));
            filed.changes.extend(unsettle(graph, &cleared));
        }
        let stay: HashSet<_> = self.reworded.iter().map(|(node, _)| node.id.clone()).collect();
        let ended: HashSet<_> = self.gone.iter().map(|node| &node.id).collect();
        let reworded = reword(graph, self.reworded, investigation.finding_ids.fresh('r'));
        // A flag must not bring back what has just gone.
        filed.changes.extend(
            reworded
                .into_iter()
                .filter(|it| it.written().is_none_or(|it| stay.contains(&it.id) || !ended.contains(&it.id))),
        );
        filed
            .changes
            .extend(trial.filter(|_| is_retold).into_iter().flat_map(|it| search::ask_verdict_again(graph, it)));
        filed.changes.extend(search::suspects(investigation, said, |_| question.is_some_and(search::names_suspects)));
        filed
    }
}

/// The one figure in `text` that could take the place of `was`. A bare number counts only if there is no other.
pub(in crate::action) fn sole_figure(text: &str, was: &Amount) -> Option<Figure> {
    let found = figures::find(text, &(0..text.len()), |it| is_like(it, was));
    let (with_unit, bare): (Vec<_>, Vec<_>) = found.into_iter().partition(|it| it.amount.unit.is_some());
    <[Figure; 1]>::try_from(if with_unit.is_empty() { bare } else { with_unit }).ok().map(|[only]| only)
}

/// Whether a number could take the place of `was`: both are money, or both times, or in one unit, or it has none.
fn is_like(amount: &Amount, was: &Amount) -> bool {
    let is_time = |it: &Amount| matches!(it.unit, Some(Unit::Time(_)));
    amount.unit.is_none()
        || amount.unit == was.unit
        || (could_be_money(amount) && could_be_money(was))
        || (is_time(amount) && is_time(was))
}

pub(super) fn is_bare(said: &Contribution, figure: &Figure) -> bool {
    figure.words.last().is_some_and(|own| spelling(&said.text[own.clone()]) == spelling(&said.text))
}

/// A change or contrast that the engine offers as a suspect, in the person's words.
pub(super) fn is_a_clue_as_suspect(node: &Node) -> bool {
    node.kind == Kind::Explanation
        && node.origin == Origin::Engine
        && node.sources.iter().any(|it| spelling(&it.quote) == spelling(&node.label))
}

fn span_of(source: &Source) -> Option<Span> {
    source.start.map(|start| start..start.saturating_add(source.quote.len()))
}

pub(super) fn holds(outer: &Source, inner: &Source) -> bool {
    let spans = span_of(outer).zip(span_of(inner));
    outer.contribution_id == inner.contribution_id
        && spans.is_some_and(|(outer, inner)| outer.start <= inner.start && inner.end <= outer.end)
}

/// A node whose words hold the `old` ones, with the `new` ones in their place.
pub(super) fn spliced(node: &Node, old: &Source, new: &Source) -> Option<Wording> {
    let own = node.sources.last().filter(|own| holds(own, old) && node.amount.is_none())?;
    let (from, cut) = (own.start?, old.start? - own.start?);
    let part = |span: Span| {
        let span = trimmed(&own.quote, Some(span).filter(|it| own.quote.get(it.clone()).is_some())?);
        let quote = Some(own.quote[span.clone()].to_owned()).filter(|it| !it.is_empty())?;
        Some(Source { contribution_id: own.contribution_id.clone(), quote, start: Some(from + span.start) })
    };
    let [before, after] = [part(0..cut), part(cut + old.quote.len()..own.quote.len())];
    let text = [&before, &Some(new.clone()), &after]
        .into_iter()
        .flatten()
        .map(|it| it.quote.as_str())
        .collect::<Vec<_>>()
        .join(" ");
    Some(Wording { text, sources: [before, after, Some(new.clone())].into_iter().flatten().collect(), figure: None })
}
