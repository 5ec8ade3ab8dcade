//! Builds small statements.

use gainsay_statements::Statement;

/// A statement in AtCoder's style. `;` parts the constraints, and `/` the lines of the others.
pub fn pictured(story: &str, constraints: &str, format: &str, sample: &str) -> String {
    let constraints = constraints.replace("; ", "\n- ");
    let format = format.replace(" / ", "\n>\n> ");
    let input = format!("The input is given in the following format:\n\n> {format}");
    spec(&format!("{story}\n\n## Constraints\n\n- {constraints}"), &input, sample)
}

pub fn spec(story: &str, input: &str, sample: &str) -> String {
    statement(story, input, "Print the answer.", sample)
        .draft
        .unwrap()
        .spec
        .source()
        .replace('\n', " / ")
        .trim_end_matches(" / ")
        .into()
}

pub fn statement(story: &str, input: &str, output: &str, sample: &str) -> Statement {
    let sample = sample.replace(" / ", "\n");
    let text = format!(
        "{story}\n\n## Input\n\n{input}\n\n## Output\n\n{output}\n\n```input1\n{sample}\n```\n"
    );
    Statement::read(&text, Vec::new()).unwrap()
}

pub const LIST: &str = r"$N$ / $A_1$ $A_2$ $\ldots$ $A_N$";
pub const EDGES: &str = r"$N$ $M$ / $u_1$ $v_1$ / $\vdots$ / $u_M$ $v_M$";
