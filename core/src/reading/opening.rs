//! Goes through an opening that is already filed by its form: what it is after, its options or its problem, what it says
//! has changed or been tried, and what is only a guess or a doubt.

use crate::{
    action::{self, Action, Gist, Sort},
    filing::Item,
    fingerprint,
    graph::{Aim, Asks, Change, Chore, Edge, Graph, Job, Kind, Node, Relationship, Status, Topic},
    log::{Batch, Cause, Contribution, Investigation},
    model::ModelError,
    source::{Source, Span, alternatives, sentences, words::spelling},
    task::Channel,
};

/// It is gone through again if it is reworded, or if the person is after something else.
pub(crate) fn survey(graph: &Graph) -> Option<Chore> {
    let inputs = format!("{:?} {}", graph.aim()?, graph.statement());
    Some(Chore::Advise { job: Job::Survey, inputs: fingerprint(inputs.as_bytes()) })
}

/// `on_show` is the question that the person has before them, which is left for them to answer.
pub(crate) async fn read(
    channel: &Channel,
    investigation: &Investigation,
    on_show: Option<&Topic>,
) -> Result<Vec<Change>, ModelError> {
    let (graph, Ok(said)) = (investigation.graph(), action::opening(investigation)) else { return Ok(Vec::new()) };
    // Only a search for a cause has questions to go on with while the adviser reads.
    let Some(gist) = super::read(channel, graph, said, graph.aim() == Some(Aim::Cause)).await? else {
        return Ok(Vec::new());
    };
    let mut after = Draft { investigation: investigation.clone(), changes: Vec::new() };
    after.add(gist.screening(graph, said));
    if let Some(aim) = gist.aim.filter(|_| graph.aim() == Some(Aim::Untold) && on_show.is_none()) {
        after.act(&Action::SetAim(aim));
    }
    match after.graph().aim() {
        Some(Aim::Cause) => for_a_cause(&mut after, said, &gist, on_show),
        Some(Aim::Choice) if graph.decision().is_none() && on_show.is_none() => {
            // The reader words a name more tightly, but may cut one in two or find a stray one. So where the opening
            // lists its alternatives, that list says how many there are.
            let read = gist.options(graph, said);
            let listed: Vec<_> = alternatives::in_opening(&said.text).into_iter().map(Item::option).collect();
            let options = if listed.is_empty() || listed.len() == read.len() { read } else { listed };
            if !options.is_empty() {
                after.add(action::name_options(&after.investigation, &options).unwrap_or_default());
            }
        }
        _ => {}
    }
    for piece in gist.pieces.iter().filter(|it| matches!(it.sort, Sort::Hedged | Sort::Cause | Sort::Doubt)) {
        if piece.sort == Sort::Doubt {
            after.add(doubt(&after.investigation, said.cite(&piece.span)));
        }
        after.add(hedge(after.graph(), &said.cite(&piece.span)));
    }
    after.changes.extend(survey(after.graph()).map(Change::Done));
    Ok(after.changes)
}

fn for_a_cause(after: &mut Draft, said: &Contribution, gist: &Gist, on_show: Option<&Topic>) {
    let with = |sort| gist.pieces.iter().filter(move |piece| piece.sort == sort).map(|piece| &piece.span);
    let problem = with(Sort::Problem).next();
    let place = problem.and_then(|problem| sentences(&said.text).iter().position(|it| it.contains(&problem.start)));
    if let Some(place) = place.filter(|_| !after.graph().was_asked(&Topic::Problem) && on_show != Some(&Topic::Problem))
    {
        after.add(action::set_problem(&after.investigation, place, false).map(|it| it.changes).unwrap_or_default());
    }
    for (sort, asks) in [(Sort::Change, Asks::Change), (Sort::Tried, Asks::Tried)] {
        let Some(question) = after.graph().asking(asks) else { continue };
        let clues = with(sort).flat_map(|span| stated_in(after.graph(), &said.cite(span)));
        let links = clues.map(|clue| Edge::new(&clue.id, Relationship::Supports, &question.id));
        after.add(links.filter(|link| !after.graph().has_edge(link)).map(Change::AddEdge).collect());
    }
    after.add(action::explanations(&after.investigation, said, gist));
    after.add(action::suspects(&after.investigation, said, |it| gist.sort_at(it.start) == Sort::Change));
}

/// Changes that build on each other.
struct Draft {
    investigation: Investigation,
    changes: Vec<Change>,
}

impl Draft {
    fn graph(&self) -> &Graph {
        self.investigation.graph()
    }

    fn add(&mut self, changes: Vec<Change>) {
        let batch = Batch { cause: Cause::Suggested, changes: changes.clone(), report: None };
        self.changes.extend(self.investigation.commit(batch, 0).map_or(Vec::new(), |()| changes));
    }

    fn act(&mut self, action: &Action) {
        self.add(action::plan(&self.investigation, action).map(|it| it.changes).unwrap_or_default());
    }
}

/// The statements that were filed from some words, and that the person has not reworded.
fn stated_in<'a>(graph: &'a Graph, words: &Source) -> Vec<&'a Node> {
    let span = |it: &Source| it.span().unwrap_or_default();
    let overlaps = |a: Span, b: Span| a.start < b.end && b.start < a.end;
    let is_in = |it: &Source| it.contribution_id == words.contribution_id && overlaps(span(it), span(words));
    graph.evidence().filter(|node| node.sources.iter().any(is_in)).collect()
}

fn hedge(graph: &Graph, words: &Source) -> Vec<Change> {
    let stated = stated_in(graph, words).into_iter().filter(|it| it.kind == Kind::Observation && it.is_firm());
    let hedged = |node: &Node| {
        let findings =
            action::findings_of(graph, &[node]).into_iter().flat_map(|it| action::refile(it, |it| it.hedged = true));
        findings.chain([Change::update(node, |node| node.status = Status::Provisional)]).collect::<Vec<_>>()
    };
    stated.flat_map(hedged).collect()
}

/// They have just said that they do not know it, so it is listed as open and not asked back.
fn doubt(investigation: &Investigation, words: Source) -> Vec<Change> {
    let graph = investigation.graph();
    let is_known = graph.of_kind(Kind::Unknown).any(|it| spelling(&it.label) == spelling(&words.quote));
    let Some(anchor) = graph.anchor().filter(|_| !is_known && !stated_in(graph, &words).is_empty()) else {
        return Vec::new();
    };
    let node = Node::new(investigation.node_ids.fresh('q')(), Kind::Unknown, Status::Unknown, words.quote.clone());
    let marks = [
        Change::AddEdge(Edge::new(&anchor.id, Relationship::DependsOn, &node.id)),
        Change::MarkAsked(Topic::Unknown(node.id.clone())),
    ];
    let added = Change::add(Node { description: "You raised this yourself.".into(), sources: vec![words], ..node });
    [added].into_iter().chain(marks).collect()
}
