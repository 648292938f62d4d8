//! The brief as Markdown.

use super::{
    brief::{Block, Brief, Item},
    one_line,
};

pub(super) fn render(brief: &Brief) -> String {
    let mut parts = vec![format!("# {}", text(&brief.title))];
    for section in &brief.sections {
        parts.push(format!("## {}", section.heading));
        parts.extend(section.blocks.iter().map(block));
    }
    parts.push(format!("---\n\n*{}*\n", text(&brief.footer)));
    parts.join("\n\n")
}

fn block(block: &Block) -> String {
    match block {
        Block::Verdict(verdict) => format!("**{}**", text(verdict)),
        Block::Paragraph(paragraph) => text(paragraph),
        Block::Table(rows) => {
            let row = |cells: &Vec<String>| cells.iter().map(|it| format!("| {} ", text(it))).collect::<String>() + "|";
            let mut lines: Vec<_> = rows.iter().map(row).collect();
            lines.insert(1, "|---".repeat(rows[0].len()) + "|");
            lines.join("\n")
        }
        Block::List(items) => items.iter().map(item).collect::<Vec<_>>().join("\n"),
    }
}

fn item(item: &Item) -> String {
    let tag = item.tag.map(|tag| format!(" *({})*", text(tag))).unwrap_or_default();
    let details = item.details.iter().map(|detail| format!("\n  - {}", text(detail)));
    format!("- {}{tag}{}", text(&item.text), details.collect::<String>())
}

/// Escapes what CommonMark, or GitHub's tables, maths and bare links, would take for markup. The rest stays readable.
fn text(text: &str) -> String {
    let line = one_line(text);
    let mut escaped = String::with_capacity(line.len());
    let first_non_digit = line.find(|letter: char| !letter.is_ascii_digit());
    for (place, letter) in line.char_indices() {
        let (before, after) = (&line[..place], &line[place + letter.len_utf8()..]);
        let is_markup = match letter {
            '\\' | '`' | '*' | '_' | '[' | ']' | '<' | '>' | '&' | '#' | '|' | '~' | '$' | '@' => true,
            '-' | '+' | '=' => place == 0,
            ':' => after.starts_with("//"),
            '.' if before.ends_with("www") => true,
            '.' | ')' => Some(place) == first_non_digit && (after.is_empty() || after.starts_with(' ')),
            _ => false,
        };
        escaped.extend(is_markup.then_some('\\').into_iter().chain([letter]));
    }
    escaped
}
