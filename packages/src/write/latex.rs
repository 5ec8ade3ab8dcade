//! A Markdown statement as LaTeX, which is all that the legacy format takes.

use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};

pub fn statement(title: &str, markdown: &str) -> String {
    let mut latex = format!("\\problemname{{{}}}\n", escaped(title));
    if escaped(title) != title {
        latex += &format!("%% plainproblemname: {}\n", title.replace(['\n', '\r'], " "));
    }
    latex.push('\n');
    let (mut is_verbatim, mut is_first_cell) = (false, false);
    for event in Parser::new_ext(markdown, Options::ENABLE_MATH | Options::ENABLE_TABLES) {
        let piece = match event {
            Event::Text(text) if is_verbatim => text.replace("\\end{verbatim}", "\\end {verbatim}"),
            Event::Text(text) | Event::Html(text) | Event::InlineHtml(text) => escaped(&text),
            Event::Code(code) => format!("\\texttt{{{}}}", escaped(&code)),
            Event::InlineMath(math) => format!("${math}$"),
            Event::DisplayMath(math) => format!("$${math}$$"),
            Event::Start(Tag::Table(columns)) => {
                format!("\\begin{{tabular}}{{{}}}\n", "l".repeat(columns.len()))
            }
            event => {
                is_verbatim = matches!(event, Event::Start(Tag::CodeBlock(_)));
                let starts_row = matches!(event, Event::Start(Tag::TableHead | Tag::TableRow));
                markup(&event, std::mem::replace(&mut is_first_cell, starts_row)).to_string()
            }
        };
        latex += &piece;
    }
    latex.trim_end().to_string() + "\n"
}

fn markup(event: &Event, is_first_cell: bool) -> &'static str {
    match event {
        Event::SoftBreak | Event::End(TagEnd::Item) => "\n",
        Event::HardBreak | Event::End(TagEnd::TableRow) => "\\\\\n",
        Event::Start(Tag::Heading { .. }) => "\\section*{",
        Event::End(TagEnd::Heading(_)) => "}\n\n",
        Event::End(TagEnd::Paragraph) | Event::Rule => "\n\n",
        Event::Start(Tag::Emphasis) => "\\emph{",
        Event::Start(Tag::Strong) => "\\textbf{",
        Event::End(TagEnd::Emphasis | TagEnd::Strong) => "}",
        Event::Start(Tag::CodeBlock(_)) => "\\begin{verbatim}\n",
        Event::End(TagEnd::CodeBlock) => "\\end{verbatim}\n\n",
        Event::Start(Tag::BlockQuote(_)) => "\\begin{quote}\n",
        Event::End(TagEnd::BlockQuote(_)) => "\\end{quote}\n\n",
        Event::Start(Tag::List(None)) => "\\begin{itemize}\n",
        Event::Start(Tag::List(Some(_))) => "\\begin{enumerate}\n",
        Event::End(TagEnd::List(false)) => "\\end{itemize}\n\n",
        Event::End(TagEnd::List(true)) => "\\end{enumerate}\n\n",
        Event::Start(Tag::Item) => "\\item{} ",
        Event::Start(Tag::TableCell) if !is_first_cell => " & ",
        Event::End(TagEnd::TableHead) => "\\\\\n\\hline\n",
        Event::End(TagEnd::Table) => "\\end{tabular}\n\n",
        _ => "",
    }
}

fn escaped(text: &str) -> String {
    let escape = |c: char| match c {
        '#' | '$' | '%' | '&' | '_' | '{' | '}' => format!("\\{c}"),
        '\\' => "\\textbackslash{}".to_string(),
        '^' => "\\textasciicircum{}".to_string(),
        '~' => "\\textasciitilde{}".to_string(),
        '<' | '>' | '|' => format!("${c}$"),
        '≤' => "$\\le$".to_string(),
        '≥' => "$\\ge$".to_string(),
        '≠' => "$\\ne$".to_string(),
        '×' => "$\\times$".to_string(),
        '−' => "$-$".to_string(),
        _ => c.to_string(),
    };
    text.chars().map(escape).collect()
}

#[cfg(test)]
mod tests {
    #[test]
    fn text_stays_text_and_formulas_stay_formulas() {
        let latex =
            super::statement("A & B", "## In\n\n5% of `a_i` \\input{x} ≤ $n^2$\n\n```\n#.#\n```");
        let expected = "\\problemname{A \\& B}\n%% plainproblemname: A & B\n\n\\section*{In}\n\n\
                        5\\% of \\texttt{a\\_i} \\textbackslash{}input\\{x\\} $\\le$ $n^2$\n\n\
                        \\begin{verbatim}\n#.#\n\\end{verbatim}\n";
        assert_eq!(latex, expected);
    }
}
