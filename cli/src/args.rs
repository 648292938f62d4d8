//! The command line. The doc comments here are its help text.

use std::path::PathBuf;

use clap::{
    Args, CommandFactory, FromArgMatches, Parser, Subcommand,
    builder::{PossibleValuesParser, TypedValueParser},
};
use confidence_core::export::Format;

use crate::model;

/// Think through a messy problem or decision, one question at a time.
#[derive(Parser)]
#[command(name = "confidence", version)]
#[command(after_help = "Exit codes: 0 done, 2 bad arguments or a bad file, 3 the model could not be used.")]
pub struct Cli {
    #[command(subcommand)]
    pub command: Command,
    /// Print one JSON value.
    #[arg(long)]
    pub json: bool,
    #[command(flatten, next_help_heading = "Model")]
    pub model: ModelArgs,
}

#[derive(Args, Clone, Default)]
pub struct ModelArgs {
    /// The model server [default: Ollama on this machine].
    #[arg(long, env = "OLLAMA_BASE_URL")]
    pub url: Option<String>,
    /// The model [default: the ablest local one that fits in memory].
    #[arg(long, env = "OLLAMA_MODEL")]
    pub model: Option<String>,
    /// Use the built-in reader alone, and contact no model server.
    #[arg(long)]
    pub no_model: bool,
    #[command(flatten)]
    pub options: model::Options,
}

#[derive(Subcommand)]
pub enum Command {
    /// Begin an investigation from a description of the situation.
    Start {
        #[command(flatten)]
        words: Words,
        /// Save the investigation here.
        #[arg(short, long, value_name = "OUT")]
        output: Option<PathBuf>,
    },
    /// Answer the selected question.
    Answer {
        #[command(flatten)]
        files: Files,
        #[command(flatten)]
        words: Words,
        /// Volunteer the words, and leave the question as it is.
        #[arg(long)]
        unasked: bool,
    },
    /// Read an answer that is saved but unread, and finish any work that is left.
    Read(Files),
    /// Validate a proposal for an answer and apply it, with no model.
    Apply {
        #[command(flatten)]
        files: Files,
        #[command(flatten)]
        words: Words,
        /// The proposal, as a JSON file.
        #[arg(long, value_name = "FILE")]
        proposal: PathBuf,
    },
    /// Record your own choice of an option.
    Decide {
        #[command(flatten)]
        files: Files,
        /// The option's id.
        #[arg(long, value_name = "ID", allow_hyphen_values = true)]
        option: String,
    },
    /// Do what a control of the page does: steer, confirm, correct or conclude.
    Act {
        #[command(flatten)]
        files: Files,
        /// The action, such as {"retract": "n4"}.
        #[arg(long, value_name = "JSON")]
        action: String,
    },
    /// Take back the last step.
    Undo(Files),
    /// Bring back the step that was last undone.
    Redo(Files),
    /// Print where an investigation stands.
    Show(Files),
    /// Play a script of several turns, or replay a recorded run.
    Run {
        script: PathBuf,
        /// Save the investigation here.
        #[arg(short, long, value_name = "OUT")]
        output: Option<PathBuf>,
    },
    /// Print the Current Understanding and what it is made from.
    Understanding(UnderstandingArgs),
    /// Split an interpretation into what its source supports and what it adds.
    Ground {
        #[arg(long, allow_hyphen_values = true)]
        source: String,
        #[arg(long, allow_hyphen_values = true)]
        interpretation: String,
    },
    /// Compare two interpretations of one source.
    Compare {
        #[arg(long, allow_hyphen_values = true)]
        source: String,
        #[arg(long, allow_hyphen_values = true)]
        a: String,
        #[arg(long, allow_hyphen_values = true)]
        b: String,
    },
    /// List the quantities in a text.
    Quantities(Words),
    /// Write a document for others. It leaves out what was undone, taken back or edited out.
    Export {
        /// An investigation or a plain fixture.
        file: PathBuf,
        #[arg(long = "as", value_name = "FORMAT", value_parser = format_parser())]
        format: Format,
        /// Include the wordings that items had before they were edited.
        #[arg(long)]
        old_wordings: bool,
        /// Write the document here instead of printing it.
        #[arg(short, long, value_name = "OUT")]
        output: Option<PathBuf>,
    },
    /// Try the model on one short job of each kind, and say what worked and how fast.
    CheckModel,
    /// Print the JSON Schema of a saved investigation.
    Schema,
}

#[derive(Args)]
pub struct Files {
    /// An investigation or a plain fixture. It is never changed.
    pub file: PathBuf,
    /// Save the investigation here, with its whole history.
    #[arg(short, long, value_name = "OUT")]
    pub output: Option<PathBuf>,
}

#[derive(Args)]
pub struct Words {
    /// What you have to say, in your own words.
    #[arg(long, allow_hyphen_values = true)]
    pub text: String,
}

#[derive(Args)]
pub struct UnderstandingArgs {
    /// An investigation or a plain fixture.
    #[arg(long)]
    pub file: PathBuf,
    /// Have the model write the account. Without this, no model is called.
    #[arg(long)]
    pub live: bool,
    /// Add the account and the model's exact input to the result.
    #[arg(long)]
    pub include_output: bool,
    /// Use the evidence at this checkpoint of the manifest or, with none, after this many contributions.
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    pub checkpoint: Option<usize>,
    /// A checkpoint manifest.
    #[arg(long, value_name = "FILE", requires = "checkpoint")]
    pub manifest: Option<PathBuf>,
}

fn format_parser() -> impl TypedValueParser<Value = Format> {
    PossibleValuesParser::new(Format::ALL.map(Format::extension))
        .try_map(|name| Format::from_extension(&name).ok_or("no such format"))
}

/// Exits with 2 on bad arguments. The top level's flags may come before or after the command.
pub fn parse() -> Cli {
    let matches = Cli::command().mut_args(|flag| flag.global(true)).get_matches();
    Cli::from_arg_matches(&matches).unwrap_or_else(|error| error.exit())
}
