//! The commands that run one piece of the model's work by itself, for experiments and measurement.

use confidence_core::{
    checkpoint::{self, Manifest},
    understanding::{Projection, Sentence, Understanding},
};
use serde::Serialize;

use crate::{
    args::{ModelArgs, UnderstandingArgs},
    error::{Error, Result},
    files,
    print::Printer,
    text::section,
};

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
        return pending(model);
    } else {
        (projection.evidence.iter().map(Sentence::plain).collect(), 0)
    };
    let account = Understanding { sentences, selection: projection.selection_note(), ..Understanding::default() };
    let output = args.include_output.then(|| StudyOutput {
        current_understanding: account.text(),
        sentences: account.sentences.clone(),
        model_input: serde_json::to_string(&projection).unwrap_or_default(),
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

pub fn ground(_: &str, _: &str, model: &ModelArgs, _: Printer) -> Result<()> {
    pending(model)
}

pub fn compare(_: &str, _: &str, _: &str, model: &ModelArgs, _: Printer) -> Result<()> {
    pending(model)
}

pub fn check_model(model: &ModelArgs, _: Printer) -> Result<()> {
    pending(model)
}

fn pending(_: &ModelArgs) -> Result<()> {
    Err(Error::usage("This command is not connected to the reader yet."))
}
