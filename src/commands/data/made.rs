//! The finished tests under their names: the manifest, and what the user is told.

use std::path::Path;
use std::time::Duration;

use gainsay_harness::data::{Data, DataFile, Record};
use gainsay_packages::write::{Destination, Format, Test, plain_name};
use serde_json::{Value, json};

use super::timing::Timing;
use crate::setting::{Cast, limits_json, limits_text, records_json, survivor_text, table};
use crate::terminal::{counted, number, one_line};

pub struct Made<'a> {
    cast: &'a Cast<'a>,
    pub data: Data,
    names: Vec<String>,
    weighed: u64,
    pub timing: Timing,
}

impl<'a> Made<'a> {
    pub fn new(
        cast: &'a Cast<'a>,
        data: Data,
        weighed: u64,
        timing: Timing,
        format: Format,
    ) -> Self {
        let name = |(index, file): (usize, &DataFile)| {
            let number = plain_name(index, data.files.len());
            match format {
                Format::Plain => number,
                _ => format!(
                    "{}/{number}-{}",
                    crate::export::folder_of(cast, file.group),
                    file.label
                ),
            }
        };
        Made {
            names: data.files.iter().enumerate().map(name).collect(),
            cast,
            data,
            weighed,
            timing,
        }
    }

    pub fn tests(&self) -> Vec<Test> {
        let test = |(name, file): (&String, &DataFile)| {
            let mut answer = file.test.expected.clone().unwrap_or_default();
            // The format wants Unix lines, unless every byte counts.
            let is_exact =
                self.cast.subject.folder.as_ref().is_some_and(|folder| folder.comparison.exact);
            if !is_exact {
                answer.retain(|&byte| byte != b'\r');
                answer.extend(answer.last().is_some_and(|&last| last != b'\n').then_some(b'\n'));
            }
            let (input, description) = (file.test.input.text().into(), file.purpose.clone());
            Test { name: name.clone(), input, answer, description }
        };
        self.names.iter().zip(&self.data.files).map(test).collect()
    }

    /// It holds no measured time and no path, so that the same seed gives the same bytes.
    pub fn manifest(&self) -> Value {
        let (cast, names) = (self.cast, self.names.iter().map(String::as_str).collect::<Vec<_>>());
        let others = cast.accepted().into_iter().map(|solution| solution.name);
        let others: Vec<&str> = others.filter(|name| *name != cast.answerer()).collect();
        let mut records = self.data.records.clone();
        for record in records.iter_mut().filter(|record| record.is_program) {
            record.name = record.name.rsplit('/').next().unwrap_or_default().to_string();
        }
        let file = |(place, (name, file)): (usize, (&&str, &DataFile))| {
            let killed = records.iter().filter(|record| record.marks[place].is_kill());
            json!({
                "name": name,
                "group": file.group.map(|group| &cast.groups[group].name).filter(|n| !n.is_empty()),
                "tier": format!("{:?}", file.tier).to_lowercase(),
                "purpose": file.purpose,
                "cases": file.test.input.cases().len(),
                "answered_by": cast.answerer(),
                "confirmed_by": file.confirmation.oracles,
                "unconfirmed": file.confirmation.unconfirmed,
                "also_passed_by": others,
                "kills": killed.map(|record| &record.name).collect::<Vec<_>>(),
            })
        };
        let (mistakes, solutions) = records_json(&records, &names);
        let groups = cast.groups.iter().filter(|group| !group.name.is_empty());
        json!({
            "manifest_format": 1,
            "problem": cast.subject.problem.name,
            "rules": cast.subject.variant().map(|variant| variant.file),
            "seed": cast.args.seed,
            "cases": self.cases(),
            "cases_weighed": self.weighed,
            "time_limit": self.timing.limit.as_secs_f64(),
            "groups": groups.map(|g| json!({"name": g.name, "about": g.about})).collect::<Vec<_>>(),
            "files": names.iter().zip(&self.data.files).enumerate().map(file).collect::<Vec<_>>(),
            "limits": limits_json(&self.data.limits, &names),
            "mistakes": mistakes,
            "solutions": solutions,
        })
    }

    pub fn json(&self, destination: &Destination, took: Duration) -> Value {
        let mut value = self.manifest();
        let survivors = self.data.records.iter().filter(|record| self.cast.is_at_large(record));
        value["survivors"] = survivors.map(|record| record.name.clone()).collect();
        value["out"] = destination.dir.display().to_string().into();
        value["zip"] = json!(destination.archive.as_ref().map(|path| path.display().to_string()));
        let measured =
            |time: Duration| json!(self.timing.is_measured.then_some(time.as_secs_f64()));
        value["slowest_accepted"] = measured(self.timing.slowest);
        value["suggested_time_limit"] = measured(self.timing.suggested);
        value["seconds"] = took.as_secs_f64().into();
        value
    }

    fn cases(&self) -> u64 {
        self.data.files.iter().map(|file| file.test.input.cases().len() as u64).sum()
    }

    pub fn text(&self, out: &Path, has_zip: bool) -> String {
        let (cast, data) = (self.cast, &self.data);
        let width = self.names.iter().map(String::len).max().unwrap_or(0);
        let mut text = String::new();
        for (name, file) in self.names.iter().zip(&data.files) {
            let size = cast.subject.problem.inputs.describe_size(&file.test.input);
            text += &format!("  {name:width$}  {size}\n");
        }
        if !data.records.is_empty() {
            text += &format!("\n{}", table(&data.records));
        }
        text += "\n";
        for record in data.records.iter().filter(|record| record.kills() == 0) {
            text += &survivor_text(record, cast.is_at_large(record));
        }
        let only_large = data.records.iter().filter(|record| self.needs_large_files(record));
        let only_large: Vec<String> = only_large.map(|record| one_line(&record.name)).collect();
        if !only_large.is_empty() {
            text +=
                &format!("wrong only beyond a plain solution's reach: {}\n", only_large.join(", "));
        }
        for (index, group) in cast.groups.iter().enumerate() {
            if data.files.iter().all(|file| file.group != Some(index)) {
                text += &format!("{} is left out: no case was found for it\n", group.name);
            }
        }
        let killed = data.records.iter().filter(|record| record.kills() > 0).count();
        let at_large = data.records.iter().filter(|record| cast.is_at_large(record)).count();
        let unconfirmed: u64 = data.files.iter().map(|file| file.confirmation.unconfirmed).sum();
        let confirmed = match self.cases() - unconfirmed {
            0 => String::new(),
            cases => {
                format!(", and an oracle confirmed {} of {}", number(cases), number(self.cases()))
            }
        };
        text += &format!("killed: {killed} of {} mistakes and solutions\n", killed + at_large);
        text += &limits_text(&data.limits);
        text += &format!("answers: from {}{confirmed}\n", cast.answerer());
        text += &self.timing.text();
        text + &format!(
            "wrote {}{}: {}, {} ({} weighed)\n",
            out.display(),
            if has_zip { " and its zip" } else { "" },
            counted(data.files.len() as u64, "file"),
            counted(self.cases(), "case"),
            number(self.weighed),
        )
    }

    fn needs_large_files(&self, record: &Record) -> bool {
        let faults = self.data.files.iter().zip(&record.marks).filter(|(_, mark)| mark.is_fault());
        faults.map(|(file, _)| file.tier).min().is_some_and(|tier| !tier.is_plain())
    }
}
