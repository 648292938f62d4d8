//! The commands that run one piece of the model's work by itself, for experiments and measurement.

use confidence_core::{
    advice,
    checkpoint::{self, Manifest},
    reading,
    refusal::check_text,
    task::Means,
    understanding::{Projection, Sentence, Understanding},
};
use serde::Serialize;

use crate::{
    args::{ModelArgs, UnderstandingArgs},
    error::{Error, Result},
    files,
    print::Printer,
    session::Session,
    text::section,
};

const READER: Means = Means { reader: true, adviser: false };
const ADVISER: Means = Means { reader: false, adviser: true };

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Study {
    calls: u32,
    finding_ids: Vec<String>,
    #[serde(flatten)]
    output: Option<StudyOutput>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct StudyOutput {
    current_understanding: String,
    sentences: Vec<Sentence>,
    model_input: String,
}

pub fn understanding(args: &UnderstandingArgs, model: &ModelArgs, printer: Printer) -> Result<()> {
    let projection = projection(args)?;
    let (sentences, calls) = if args.live {
        let (prose, calls) = Session::perform(model, advice::narrate(projection.clone(), None), ADVISER)?;
        (prose.sentences, calls)
    } else {
        (projection.account(None), 0)
    };
    let account = Understanding { sentences, selection: projection.selection_note(), ..Understanding::default() };
    let output = args.include_output.then(|| StudyOutput {
        current_understanding: account.text(),
        sentences: account.sentences.clone(),
        model_input: advice::model_input(&projection),
    });
    let study = Study { calls, finding_ids: projection.finding_ids().map(String::from).collect(), output };
    printer.show(&study, |study| {
        let input = study.output.as_ref().map(|output| format!("The model's input\n{}", output.model_input));
        let sections = [
            section("Current Understanding", [account.text()]),
            section("Findings", [study.finding_ids.join(", ")]),
            section("Model calls", [calls.to_string()]),
        ];
        sections.concat() + &input.unwrap_or_default()
    })
}

fn projection(args: &UnderstandingArgs) -> Result<Projection> {
    let investigation = files::read_investigation(&args.file)?;
    match (args.checkpoint, &args.manifest) {
        (None, _) => Ok(Projection::of(investigation.graph())),
        (Some(count), None) => checkpoint::from_log(&investigation, count).map_err(|it| Error::file(&args.file, it)),
        (Some(index), Some(path)) => {
            let manifest: Manifest = files::read_json(path)?;
            manifest.projection(investigation.graph(), index).map_err(|error| Error::file(path, error))
        }
    }
}

pub fn ground(source: &str, interpretation: &str, model: &ModelArgs, printer: Printer) -> Result<()> {
    check_texts(&[source, interpretation])?;
    let (grounding, _) = Session::perform(model, reading::ground(source.into(), interpretation.into()), READER)?;
    printer.show(&grounding, |it| {
        section("Supported by the source", it.supported_by_source.clone())
            + &section("Added by the interpretation", it.added_by_interpretation.clone())
    })
}

pub fn compare(source: &str, a: &str, b: &str, model: &ModelArgs, printer: Printer) -> Result<()> {
    check_texts(&[source, a, b])?;
    let (comparison, _) = Session::perform(model, advice::compare(source.into(), a.into(), b.into()), READER)?;
    printer.show(&comparison, |it| {
        let sections = [
            section("Shared meaning", it.shared_meaning.clone()),
            section("Disagreement", it.disagreement.clone()),
            section("Evidence for A", it.evidence_for_a.clone()),
            section("Evidence for B", it.evidence_for_b.clone()),
            section("What to learn next", [it.reason.clone()]),
        ];
        sections.concat()
    })
}

pub fn check_model(model: &ModelArgs, printer: Printer) -> Result<()> {
    let mut session = Session::new(None, &[], model)?;
    let (checked, _) = session.run(advice::check(), ADVISER)?;
    let summary = checked.summary(&session.profile());
    printer.show(&serde_json::json!({"summary": summary, "jobs": checked.jobs}), |_| {
        section("Jobs", checked.jobs.iter().map(advice::Tried::line)) + &summary + "\n"
    })
}

fn check_texts(texts: &[&str]) -> Result<()> {
    texts.iter().try_for_each(|text| check_text(text)).map_err(Error::usage)
}
