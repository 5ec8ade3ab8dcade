//! `gainsay completions` and `gainsay man`, and the examples in each command's help.

use anyhow::Result;
use clap::Command;
use clap_complete::Shell;
use clap_mangen::Man;

use crate::exit::Exit;
use crate::terminal::emit;

const EXIT_CODES: &str = "Exit codes:
  0  cases were decided and none disagreed
  1  a disagreement, or a rejected solution
  2  bad usage or invalid input
  3  nothing can be concluded";

const EXAMPLES: &[&str] = &[
    "list tetris",
    "solve pawns boards.in --explain",
    "solve tetris --oracle < games.in",
    "validate pawns data/secret",
    "generate tetris --profile max --seed 7 > big.in",
    "fuzz",
    "fuzz pawns --mistake no-double-step",
    "fuzz --time 8h --state state --shard 2/4",
    "replay",
    "check pawns submissions/ --csv verdicts.csv",
    "check tetris mine.c",
    "check pawns mine.py --input judge-test-7.in",
    "stress sol.cpp",
    "stress sol.cpp --watch",
    "stress sol.cpp --oracle brute.py --statement problem.html",
    "stress sol.cpp --oracle brute.py --gen gen.py",
    "stress sol.cpp --oracle brute.py --spec input.spec",
    "stress sol.cpp --oracle brute.py --validator val.cpp --input big.in",
    "spec statement.html > input.spec",
    "init my-problem",
    "init my-problem --from statement.md",
    "infer tetris accepted.cpp > pieces.toml",
    "infer tetris --data tests/",
    "data tetris --out tetris",
    "data my-problem wrong.cpp --out package",
    "score pawns old-tests/ wrong.py",
    "report shard-*/ --html report.html",
    "completions bash > ~/.local/share/bash-completion/completions/gainsay",
    "man | man -l -",
];

pub fn with_examples(cli: Command) -> Command {
    cli.after_help(EXIT_CODES).mut_subcommands(|command| {
        let own = EXAMPLES.iter().filter(|line| line.split(' ').next() == Some(command.get_name()));
        let help = own.fold(String::from("Examples:"), |help, line| help + "\n  gainsay " + line);
        command.after_help(help)
    })
}

pub fn completions(mut cli: Command, shell: Shell) -> Result<Exit> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut cli, "gainsay", &mut script);
    emit(&script)?;
    Ok(Exit::Agreed)
}

/// One page for all commands.
pub fn man(cli: Command) -> Result<Exit> {
    let mut cli = cli.disable_help_subcommand(true);
    cli.build();
    let mut page = Vec::new();
    let top = Man::new(cli.clone());
    top.render_title(&mut page)?;
    top.render_name_section(&mut page)?;
    top.render_synopsis_section(&mut page)?;
    page.extend(
        format!(".SH EXIT STATUS\n.nf\n{}\n.fi\n", &EXIT_CODES["Exit codes:\n".len()..]).bytes(),
    );
    for command in cli.get_subcommands() {
        let (man, mut section) = (Man::new(command.clone()), Vec::new());
        man.render_description_section(&mut section)?;
        man.render_synopsis_section(&mut section)?;
        man.render_options_section(&mut section)?;
        man.render_extra_section(&mut section)?;
        let section =
            String::from_utf8(section)?.replace(".SH EXTRA", ".PP").replace(".SH ", ".SS ");
        page.extend(format!(".SH \"gainsay {}\"\n{section}", command.get_name()).bytes());
    }
    emit(&page)?;
    Ok(Exit::Agreed)
}

#[cfg(test)]
mod tests {
    use clap::Parser;

    #[test]
    fn every_example_is_a_command_that_parses() {
        for example in super::EXAMPLES {
            let words = example.split(' ').take_while(|word| !["<", ">", "|"].contains(word));
            let parsed = crate::commands::Cli::try_parse_from(["gainsay"].into_iter().chain(words));
            assert!(parsed.is_ok(), "{example}");
        }
    }
}
