//! The brief as one HTML file that loads nothing, runs nothing and prints well.

use super::{
    brief::{Block, Brief, Item},
    one_line,
};

pub(super) fn render(brief: &Brief) -> String {
    let (title, style) = (text(&brief.title), include_str!("brief.css"));
    let mut page = format!(
        "<!doctype html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n\
         <meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; style-src 'unsafe-inline'\">\n\
         <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
         <title>{title}</title>\n<style>\n{style}</style>\n</head>\n<body>\n<main>\n<h1 dir=\"auto\">{title}</h1>\n"
    );
    for section in &brief.sections {
        let blocks: String = section.blocks.iter().map(block).collect();
        page += &format!("<section>\n<h2>{}</h2>\n{blocks}</section>\n", section.heading);
    }
    page + &format!("</main>\n<footer>{}</footer>\n</body>\n</html>\n", text(&brief.footer))
}

fn block(block: &Block) -> String {
    match block {
        Block::Verdict(verdict) => format!("<p class=\"verdict\">{}</p>\n", text(verdict)),
        Block::Paragraph(words) => format!("<p dir=\"auto\">{}</p>\n", text(words)),
        Block::Table(rows) => {
            let row = |(place, cells): (usize, &Vec<String>)| {
                let tag = if place == 0 { "th" } else { "td" };
                let cells: String =
                    cells.iter().map(|it| format!("<{tag} dir=\"auto\">{}</{tag}>", text(it))).collect();
                format!("<tr>{cells}</tr>\n")
            };
            format!("<table>\n{}</table>\n", rows.iter().enumerate().map(row).collect::<String>())
        }
        Block::List(items) => format!("<ul>\n{}</ul>\n", items.iter().map(item).collect::<String>()),
    }
}

fn item(item: &Item) -> String {
    let tag = item.tag.map(|tag| format!(" <span class=\"tag\">{}</span>", text(tag))).unwrap_or_default();
    let details: String = item.details.iter().map(|detail| format!("<li>{}</li>", text(detail))).collect();
    let details = if details.is_empty() { details } else { format!("<ul>{details}</ul>") };
    format!("<li dir=\"auto\">{}{tag}{details}</li>\n", text(&item.text))
}

fn text(text: &str) -> String {
    html_escape::encode_text(&one_line(text)).into_owned()
}
