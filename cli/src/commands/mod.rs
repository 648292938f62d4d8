//! What each command does. Every one checks its arguments and files before it calls a model.

mod run;
mod study;
mod turns;

use std::path::Path;

use confidence_core::{
    action::Action,
    export::{self, Format},
    format::{self, OldWordings, Shared},
    quantity,
    refusal::{Refusal, check_text},
    turn::Input,
};

use crate::{
    args::{Cli, Command},
    error::{Error, Result},
    files::{self, Output},
    print::{self, Printer},
    text,
};

pub fn run(Cli { command, json, model }: Cli) -> Result<()> {
    let printer = Printer { json };
    let state = match command {
        Command::Start { words, output } => turns::start(&words.text, output.as_deref(), &model),
        Command::Answer { files, words, unasked } => turns::answer(&files, Some(&words.text), unasked, &model),
        Command::Read(files) => turns::answer(&files, None, false, &model),
        Command::Apply { files, words, proposal } => turns::apply(&files, &words.text, &proposal, &model),
        Command::Decide { files, option } => turns::decide(&files, &option, &model),
        Command::Act { files, action } => turns::by_hand(&files, Some(Input::Act(parse_action(&action)?)), &model),
        Command::Undo(files) => turns::by_hand(&files, Some(Input::Undo), &model),
        Command::Redo(files) => turns::by_hand(&files, Some(Input::Redo), &model),
        Command::Show(files) => turns::by_hand(&files, None, &model),
        Command::Run { script, output } => return run::run(&script, output.as_deref(), model, printer),
        Command::Understanding(args) => return study::understanding(&args, &model, printer),
        Command::Ground { source, interpretation } => return study::ground(&source, &interpretation, &model, printer),
        Command::Compare { source, a, b } => return study::compare(&source, &a, &b, &model, printer),
        Command::CheckModel => return study::check_model(&model, printer),
        Command::Quantities(words) => return quantities(&words.text, printer),
        Command::Export { file, format, old_wordings, output } => {
            let old_wordings = if old_wordings { OldWordings::Included } else { OldWordings::LeftOut };
            return export(&file, format, old_wordings, output.as_deref(), printer);
        }
        Command::Schema => return print::verbatim(&format::schema()),
    };
    printer.show(&state?, text::state)
}

fn parse_action(json: &str) -> Result<Action> {
    serde_json::from_str(json).map_err(|error| Error::usage(format!("--action is not an action: {error}.")))
}

fn quantities(words: &str, printer: Printer) -> Result<()> {
    match check_text(words) {
        Ok(()) | Err(Refusal::Empty) => printer.show(&quantity::parse(words)[..], text::quantities),
        Err(refusal) => Err(refusal.into()),
    }
}

fn export(
    file: &Path,
    format: Format,
    old_wordings: OldWordings,
    output: Option<&Path>,
    printer: Printer,
) -> Result<()> {
    let output = output.map(|path| Output::new(path, &[file])).transpose()?;
    let document = export::document(&Shared::of(&files::read_investigation(file)?, old_wordings), format);
    match output {
        Some(output) => {
            output.write(&document)?;
            printer.show(&output.path().to_string_lossy(), |path| format!("Wrote {path}."))
        }
        None if printer.json && format != Format::Json => printer.show(&document, String::clone),
        None => print::verbatim(&document),
    }
}
