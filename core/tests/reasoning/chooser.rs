//! How many questions the chooser needs to find the one true explanation, against the best possible order.
//!
//! Every count is an exact expectation over all answers, not a sample. Run with `--nocapture` to see the figures.

use std::collections::HashMap;

use confidence_core::{
    NodeId,
    derive::{Assessment, cause::Standing},
    graph::{Change, Edge, Graph, Kind, Node, Polarity, Relationship, Status},
};
use proptest::{prelude::*, strategy::ValueTree, test_runner::TestRunner};

const PROBLEMS: usize = 20;
const USEFUL: usize = 12;

/// For each of 24 questions, the explanations (as bits) that expect a no and those that expect a yes. One that expects
/// neither gets either answer by the toss of a coin.
struct Problem {
    questions: Vec<[u8; 2]>,
    /// For each explanation, the questions (as bits) of which it expects nothing.
    silent: [u32; 8],
}

/// The explanations left, and the questions asked, as bits.
type State = (u8, u32);

impl Problem {
    /// Twelve questions tell nothing. The others lean either way, and between them separate every pair.
    fn generate(runner: &mut TestRunner, silence: f64) -> Self {
        let mut draw = || (0.0..1.0_f64).new_tree(runner).unwrap().current();
        loop {
            let mut questions: Vec<[u8; 2]> =
                [[0, 0], [0, 255], [255, 0]].into_iter().cycle().take(24 - USEFUL).collect();
            for _ in 0..USEFUL {
                let (lean, mut sides) = (draw(), [0, 0]);
                (0..8).for_each(|it| sides[usize::from(draw() < lean)] |= u8::from(draw() >= silence) << it);
                questions.insert((draw() * questions.len() as f64) as usize, sides);
            }
            let apart =
                |a: u8, b: u8| questions.iter().any(|&[no, yes]| (no >> a & yes >> b | no >> b & yes >> a) & 1 == 1);
            if (0..8).all(|a| (0..a).all(|b| apart(a, b))) {
                let is_silent = |it, q: usize| (questions[q][0] | questions[q][1]) >> it & 1 == 0;
                let silent = std::array::from_fn(|it: usize| (0..24).map(|q| u32::from(is_silent(it, q)) << q).sum());
                return Self { questions, silent };
            }
        }
    }

    /// The chance of reaching this state, up to a constant.
    fn chance(&self, (left, asked): State) -> f64 {
        (0..8)
            .filter(|it| left >> it & 1 == 1)
            .map(|it: usize| 0.5_f64.powi((asked & self.silent[it]).count_ones() as i32))
            .sum()
    }

    /// The expected number of questions if `question` comes next and `then` counts the rest.
    fn after(&self, (left, asked): State, question: usize, mut then: impl FnMut(State, usize) -> f64) -> f64 {
        let states = [0, 1].map(|answer| (left & !self.questions[question][1 - answer], asked | 1 << question));
        let chances = states.map(|state| self.chance(state));
        let rest = (0..2).filter(|&it| states[it].0.count_ones() > 1).map(|it| chances[it] * then(states[it], it));
        1.0 + rest.sum::<f64>() / (chances[0] + chances[1])
    }

    /// Exhaustive search for the best order or, if not `best`, the mean over every order.
    fn search(&self, (left, asked): State, best: bool, known: &mut HashMap<State, f64>) -> f64 {
        let tells = |&q: &usize| {
            self.questions[q].map(|side| side & left) != [0, 0]
                && self.questions[q].iter().all(|side| side & left != left)
        };
        let telling: Vec<_> = (0..24).filter(tells).collect();
        let state = (left, asked & telling.iter().map(|q| 1 << q).sum::<u32>());
        if let Some(&count) = known.get(&state) {
            return count;
        }
        let open = telling.iter().filter(|&q| asked >> q & 1 == 0);
        let counts: Vec<_> = open.map(|&q| self.after(state, q, |next, _| self.search(next, best, known))).collect();
        let count = if best {
            counts.iter().copied().fold(f64::MAX, f64::min)
        } else {
            counts.iter().sum::<f64>() / counts.len() as f64
        };
        *known.entry(state).or_insert(count)
    }

    fn graph(&self) -> Graph {
        let mut graph = Graph::default();
        let mut change = |change| graph.change(&change).unwrap();
        let explanation = |it: u8| NodeId::from(&*format!("e{it}"));
        (0..8).for_each(|it| {
            change(Change::add(Node::new(explanation(it), Kind::Explanation, Status::Provisional, "E")))
        });
        for (place, sides) in self.questions.iter().enumerate() {
            let id = NodeId::from(&*place.to_string());
            change(Change::add(Node::new(id.clone(), Kind::Unknown, Status::Unknown, "Q?")));
            for (side, link) in sides.iter().zip([Relationship::ExpectsNo, Relationship::ExpectsYes]) {
                let expecting = (0..8).filter(|it| side >> it & 1 == 1);
                expecting.for_each(|it| change(Change::AddEdge(Edge::new(&explanation(it), link, &id))));
            }
        }
        graph
    }

    fn chooser(&self, graph: &Graph, state: State) -> f64 {
        let assessment = Assessment::of(graph);
        let unshaken = assessment.rivals.live().filter(|rival| rival.standing != Standing::Weakened);
        assert_eq!(unshaken.count(), state.0.count_ones() as usize);
        let asked = graph.node(&assessment.question.unwrap().node_id).unwrap();
        self.after(state, asked.id.as_str().parse().unwrap(), |next, answer| {
            let (mut graph, polarity) = (graph.clone(), Some([Polarity::No, Polarity::Yes][answer]));
            let settle =
                |it: &mut Node| (it.status, it.value, it.polarity) = (Status::Resolved, Some("A".into()), polarity);
            graph.change(&Change::update(asked, settle)).unwrap();
            self.chooser(&graph, next)
        })
    }
}

#[test]
fn the_chooser_needs_at_most_a_tenth_more_questions_than_the_best_order() {
    let mut runner = TestRunner::deterministic();
    for silence in [0.0, 0.25] {
        let problems: Vec<_> = (0..PROBLEMS).map(|_| Problem::generate(&mut runner, silence)).collect();
        let mean = |count: &dyn Fn(&Problem) -> f64| problems.iter().map(count).sum::<f64>() / PROBLEMS as f64;
        let [best, random] = [true, false].map(|best| mean(&|it| it.search((255, 0), best, &mut HashMap::new())));
        let chooser = mean(&|problem| problem.chooser(&problem.graph(), (255, 0)));
        println!("silence {silence}: best {best:.3}, chooser {chooser:.3}, random among those that tell {random:.3}");
        assert!(best <= chooser + 1e-9 && chooser <= best * 1.1);
    }
}
