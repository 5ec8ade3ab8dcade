//! The harness beside what people do today, as ratios measured side by side.
//!
//! `cargo bench --bench harness [NAME...]` runs the named parts, or all.

mod campaigns;
mod checks;
mod measure;

const PARTS: [(&str, fn()); 5] = [
    ("tiny", campaigns::tiny),
    ("jobs", campaigns::jobs),
    ("check", checks::against_spawning),
    ("class", checks::class_sizes),
    ("full-size", campaigns::full_size),
];

fn main() {
    let wanted: Vec<String> = std::env::args().skip(1).filter(|a| !a.starts_with('-')).collect();
    for (name, part) in PARTS {
        if wanted.is_empty() || wanted.iter().any(|wanted| wanted == name) {
            part();
        }
    }
}
