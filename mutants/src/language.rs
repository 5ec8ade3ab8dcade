//! The languages that can be mutated, and how each spells the few things that mutants need.

use std::path::Path;

use gainsay_core::files::has_extension;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Language {
    C,
    Cpp,
    Java,
    Python,
    Rust,
}

use Language::{C, Cpp, Java, Python, Rust};

impl Language {
    pub fn of(path: &Path) -> Option<Language> {
        let extensions: [(&[&str], Language); 5] = [
            (&["cpp", "cc", "cxx", "c++"], Cpp),
            (&["c"], if path.extension()? == "C" { Cpp } else { C }),
            (&["java"], Java),
            (&["py", "py3"], Python),
            (&["rs"], Rust),
        ];
        extensions.into_iter().find(|(known, _)| has_extension(path, known)).map(|found| found.1)
    }

    pub(crate) fn grammar(self) -> tree_sitter::Language {
        match self {
            C => tree_sitter_c::LANGUAGE,
            Cpp => tree_sitter_cpp::LANGUAGE,
            Java => tree_sitter_java::LANGUAGE,
            Python => tree_sitter_python::LANGUAGE,
            Rust => tree_sitter_rust::LANGUAGE,
        }
        .into()
    }

    pub(crate) fn is_c_family(self) -> bool {
        matches!(self, C | Cpp)
    }

    /// The code that counts a run's steps and knows which mutant is on, for this many sites.
    pub(crate) fn probe(self, sites: usize) -> String {
        let template = match self {
            C | Cpp => include_str!("probes/probe.h"),
            Java => include_str!("probes/GainsayProbe.java"),
            Python => include_str!("probes/probe.py"),
            Rust => include_str!("probes/probe.rs.in"),
        };
        template.replace("999999", &sites.max(1).to_string())
    }

    /// The probe's function that a site calls, and its variable that holds the mutant's number.
    pub(crate) fn probe_names(self) -> (&'static str, &'static str) {
        match self {
            C | Cpp | Python => ("gainsay_site", "gainsay_mutant"),
            Java => ("GainsayProbe.site", "GainsayProbe.mutant"),
            Rust => ("crate::gainsay_probe::site", "crate::gainsay_probe::mutant()"),
        }
    }

    pub(crate) fn truth(self, value: bool) -> &'static str {
        let [no, yes] = match self {
            C => ["0", "1"],
            Python => ["False", "True"],
            Cpp | Java | Rust => ["false", "true"],
        };
        if value { yes } else { no }
    }

    pub(crate) fn empty_statement(self) -> &'static str {
        if self == Python { "pass" } else { ";" }
    }
}
