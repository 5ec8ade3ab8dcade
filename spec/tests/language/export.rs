//! The exported validator builds with bare `rustc`, and judges as the spec does.

use std::io::Write;
use std::process::{Command, Stdio};
use std::sync::Arc;

use gainsay_core::choices::Choices;
use gainsay_core::format::Format;
use gainsay_core::generator::{Draw, Generator};
use gainsay_core::scan::Strictness::Strict;
use gainsay_spec::{SpecGenerator, validator_source};

use crate::spec;

#[test]
fn an_exported_validator_agrees_with_its_specs() {
    let files = [include_str!("../specs.txt"), include_str!("../full_size.txt")];
    let specs: Vec<_> = files.iter().flat_map(|file| file.split("\n\n")).map(spec).collect();
    let names: Vec<String> = (0..specs.len()).map(|index| index.to_string()).collect();
    let groups: Vec<_> = names.iter().map(String::as_str).zip(&specs).collect();
    let folder = tempfile::tempdir().unwrap();
    let (source, binary) = (folder.path().join("validate.rs"), folder.path().join("validate"));
    std::fs::write(&source, validator_source(None, &groups)).unwrap();
    // `GAINSAY_JUDGE_RUSTC` names an older compiler, such as the 1.65 that the file asks for.
    let mut rustc = Command::new(std::env::var("GAINSAY_JUDGE_RUSTC").unwrap_or("rustc".into()));
    assert!(
        rustc
            .args(["--edition", "2021", "-o"])
            .args([&binary, &source])
            .status()
            .unwrap()
            .success()
    );
    let exit = |group: &str, input: &str| {
        let mut command = Command::new(&binary);
        let mut child =
            command.arg(group).stdin(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
        child.wait().unwrap().code().unwrap()
    };
    for (name, spec) in groups {
        let generator = SpecGenerator::new(Arc::new(spec.clone())).unwrap();
        let case =
            generator.draw(Draw { profile: 2, size: 15, company: 1 }, &mut Choices::random(1, 0));
        let input = spec.packing().single(case.unwrap());
        for text in [input.text().to_string(), input.text().replace('2', "1").replace('a', "b")] {
            let expected = if spec.read(text.as_bytes(), Strict).is_ok() { 42 } else { 43 };
            assert_eq!(exit(name, &text), expected, "{}\n---\n{text}", spec.source());
        }
    }
    assert_eq!(exit("no such group", "1 1\n"), 43);
}
