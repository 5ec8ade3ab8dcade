//! The result of `score`, and its forms.

use gainsay_harness::data::{FileScore, Record, Score};
use serde_json::{Value, json};

use crate::exit::Exit;
use crate::setting::{limits_json, limits_text, records_json, survivor_text, table};
use crate::terminal::{counted, number, one_line};

/// So many kinds of answer are named.
const KINDS: usize = 6;

pub struct Report {
    pub problem: String,
    pub seconds: f64,
    pub score: Score,
    /// For each record, whether its suspect got through and shouldn't have.
    pub at_large: Vec<bool>,
}

/// `right`, `wrong`, `missing` or `unchecked`.
pub fn answer_state(file: &FileScore) -> &'static str {
    match file {
        FileScore { has_answer: false, .. } => "missing",
        FileScore { is_decided: false, .. } => "unchecked",
        FileScore { wrong_answer: Some(_), .. } => "wrong",
        _ => "right",
    }
}

impl Report {
    pub fn exit(&self) -> Exit {
        let files = &self.score.files;
        let is_wrong = |file: &FileScore| file.invalid.is_some() || file.wrong_answer.is_some();
        if files.iter().any(is_wrong) || self.at_large.contains(&true) {
            Exit::Disagreed
        } else if files.iter().any(|file| file.is_decided) {
            Exit::Agreed
        } else {
            Exit::Inconclusive
        }
    }

    pub fn json(&self) -> Value {
        let score = &self.score;
        let names: Vec<&str> = score.files.iter().map(|file| &*file.name).collect();
        let file = |file: &FileScore| {
            json!({
                "name": file.name,
                "cases": file.cases,
                "invalid": file.invalid,
                "answer": answer_state(file),
                "difference": file.wrong_answer,
            })
        };
        let duplicates = score.duplicates.iter();
        let duplicates =
            duplicates.map(|d| json!({"name": names[d.file], "same_as": names[d.same_as]}));
        let (mistakes, solutions) = records_json(&score.records, &names);
        json!({
            "problem": self.problem,
            "seconds": self.seconds,
            "cases": score.cases(),
            "files": score.files.iter().map(file).collect::<Vec<_>>(),
            "duplicates": duplicates.collect::<Vec<_>>(),
            "repeated_cases": score.repeated_cases,
            "limits": limits_json(&score.limits, &names),
            "answers": score.answers,
            "lopsided": score.lopsided().map(|(kind, _)| kind),
            "mistakes": mistakes,
            "solutions": solutions,
            "survivors": self.survivors().map(|record| &record.name).collect::<Vec<_>>(),
        })
    }

    pub fn survivors(&self) -> impl Iterator<Item = &Record> {
        let records = self.score.records.iter().zip(&self.at_large);
        records.filter(|&(_, &is_at_large)| is_at_large).map(|(record, _)| record)
    }

    pub fn text(&self) -> String {
        let score = &self.score;
        let (files, cases) =
            (counted(score.files.len() as u64, "file"), counted(score.cases(), "case"));
        let mut text = format!("{}: {files}, {cases}\n", self.problem);
        let width =
            score.files.iter().map(|f| one_line(&f.name).chars().count()).max().unwrap_or(0);
        for (place, file) in score.files.iter().enumerate() {
            let mut remarks = Vec::new();
            remarks
                .extend(file.invalid.as_ref().map(|rule| format!("INVALID: {}", one_line(rule))));
            remarks.extend(match &file.wrong_answer {
                Some(why) => Some(format!("WRONG ANSWER: {}", one_line(why))),
                None => (file.cases > 0).then(|| format!("answer {}", answer_state(file))),
            });
            let duplicate = score.duplicates.iter().find(|duplicate| duplicate.file == place);
            remarks.extend(duplicate.map(|d| format!("a duplicate of file {}", d.same_as + 1)));
            let (name, cases) = (one_line(&file.name), counted(file.cases as u64, "case"));
            text +=
                &format!("{:4}  {name:width$}  {cases:>11}  {}\n", place + 1, remarks.join("; "));
        }
        text += &format!("\n{}{}", limits_text(&score.limits), self.answers_text());
        if score.repeated_cases > 0 {
            text += &format!("repeats of an earlier case: {}\n", number(score.repeated_cases));
        }
        if !score.records.is_empty() {
            text += &format!("\n{}", table(&score.records));
        }
        for (record, &is_at_large) in score.records.iter().zip(&self.at_large) {
            if record.kills() == 0 {
                text += &format!("\n{}", survivor_text(record, is_at_large));
            }
        }
        let count =
            |is: fn(&FileScore) -> bool| score.files.iter().filter(|file| is(file)).count() as u64;
        let killed = score.records.iter().filter(|record| record.kills() > 0).count();
        text + &format!(
            "\n{killed} of {} mistakes and solutions killed, {}, {}\n",
            killed + self.survivors().count(),
            counted(count(|file| file.invalid.is_some()), "invalid file"),
            counted(count(|file| file.wrong_answer.is_some()), "wrong answer file"),
        )
    }

    fn answers_text(&self) -> String {
        let mut kinds: Vec<_> = self.score.answers.iter().collect();
        kinds.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
        let named =
            kinds.iter().take(KINDS).map(|(kind, count)| format!("{kind} ({})", number(**count)));
        let mut parts: Vec<String> = named.collect();
        parts.extend((kinds.len() > KINDS).then(|| "others".to_string()));
        match self.score.lopsided() {
            _ if parts.is_empty() => String::new(),
            Some((kind, share)) => {
                format!("answers are lopsided, {share}% {kind}: {}\n", parts.join(", "))
            }
            None => format!("answers: {}\n", parts.join(", ")),
        }
    }
}
