//! The Tetris statement under the rules in force, and those rules as Rust.

use gainsay_packages::task::Export;
use gainsay_problems::tetris::Rules;
use gainsay_solvers::tetris_groups::Group;

use super::drawing;

const CANNON: &str = "\
- `-1`, the air cannon, either removes one row, whereupon everything above it comes down by one
  row, or empties one column, which stays where it is. No cell falls any further after a shot, so
  cells may float.\n";
const CAPE: &str = "\
- `-2`, the invisible cape, skips the next term. That term is always a piece, so a cape never comes
  last or before a gadget.\n";

pub fn export(rules: &Rules) -> Export {
    let Rules { width, cannon, cape, count_rotations, max_cases, max_terms, max_height, .. } =
        rules;
    let pieces: Vec<String> = rules.pieces.iter().map(ToString::to_string).collect();
    let glue = format!(
        "{}
fn statement() -> Rules {{
    let pieces = {pieces:?};
    Rules {{
        width: {width},
        pieces: pieces.iter().map(|drawing| Piece::parse(drawing).expect(\"it is a piece\")).collect(),
        cannon: {cannon},
        cape: {cape},
        count_rotations: {count_rotations},
        max_cases: {max_cases},
        max_terms: {max_terms},
        max_height: {max_height},
    }}
}}\n",
        include_str!("glue.rs.in")
    );
    let title = if *cannon || *cape { "Tetris with Gadgets" } else { "Tetris" };
    crate::export::assemble("tetris", title, statement(rules), &["tetris", "tetris_groups"], &glue)
}

fn statement(rules: &Rules) -> String {
    let Rules { width, max_cases, max_terms, max_height, .. } = rules;
    let when = |holds: bool, text: &str| if holds { text.to_string() } else { String::new() };
    let has_gadgets = rules.cannon || rules.cape;
    let pieces = drawing::pieces(rules);
    let gadgets = when(
        has_gadgets,
        &format!(
            "The sequence also holds gadgets. You may use a gadget at its own place in the sequence,\n\
             or not at all.\n\n{}{}\n",
            when(rules.cannon, CANNON),
            when(rules.cape, CAPE)
        ),
    );
    let terms: Vec<String> = rules.terms().map(|term| format!("`{}`", term.code())).collect();
    let terms = terms.join(", ");
    let win = match rules.count_rotations {
        true => {
            "`Win, rotation: x`, where $x$ is the least\ntotal number of quarter turns that does it"
        }
        false => "`Win`",
    };
    let counted = when(has_gadgets, ", gadgets included");
    let groups: String = (1..)
        .zip(Group::ALL)
        .map(|(n, group)| format!("- Group {n}: {}.\n", group.about()))
        .collect();
    format!(
        "A field is ${width}$ columns wide and $H$ rows high, and it starts empty. Pieces arrive in a given
order. These are the pieces, each under its number, with `#` for a cell:

```
{}
```

You turn each piece clockwise by $0$, $1$, $2$ or $3$ quarter turns, choose the columns that it will
cover, and let it fall straight down from above the field until it meets the floor or another cell.
It can't slide or turn on the way. Full rows never vanish. If a piece comes to rest with a cell above
row $H$, the game is lost. Reaching row $H$ exactly is fine.

{gadgets}Can you play the whole sequence?

## Input

The first line holds the number of cases, from $1$ to ${max_cases}$. Each case has:

- a line with $N$ and $H$ ($1 \\le N \\le {max_terms}$, $1 \\le H \\le {max_height}$);
- a line with the $N$ terms of the sequence, each one of {terms}.

## Output

Print one line for each case. If the whole sequence can be played, print {win}.
Otherwise print `Lose at x`, where $x$ is the latest term at which the game can be lost. Terms are
counted from $1${counted}.

## Test groups

{groups}",
        pieces.trim_end()
    )
}
