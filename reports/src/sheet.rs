//! CSV that a spreadsheet shows and never evaluates.

use csv::{QuoteStyle, WriterBuilder};
use gainsay_core::text::{harmless, one_line};

/// The full-width signs start a formula in some East Asian locales.
const FORMULA_SIGNS: [char; 8] = ['=', '+', '-', '@', '＝', '＋', '－', '＠'];

/// The first row is the heading.
pub fn csv(rows: &[Vec<String>]) -> String {
    let mut writer =
        WriterBuilder::new().quote_style(QuoteStyle::NonNumeric).from_writer(Vec::new());
    for row in rows {
        let written = writer.write_record(row.iter().map(|cell| inert(cell)));
        written.expect("rows are equally long, and memory takes any write");
    }
    String::from_utf8_lossy(&writer.into_inner().expect("memory takes any write")).into_owned()
}

/// Where the separator is `;`, a spreadsheet starts a cell after each one, quoted or not.
fn inert(cell: &str) -> String {
    let line = one_line(&harmless(cell));
    let guarded = line.split_inclusive(';').map(|part| {
        let start = part.trim_start_matches(|c: char| c.is_whitespace() || c == '"');
        if start.starts_with(FORMULA_SIGNS) { format!("'{part}") } else { part.to_string() }
    });
    guarded.collect()
}

#[cfg(test)]
mod tests {
    #[test]
    fn no_cell_can_start_a_formula() {
        let row = ["=1+1", " @x", "\t=1", "a;-b", "a,\"b\"\n=c", "12"].map(String::from).to_vec();
        let expected = r#""'=1+1","' @x","\t=1","a;'-b","a,""b""\n=c",12"#;
        assert_eq!(super::csv(&[row]), format!("{expected}\n"));
    }
}
