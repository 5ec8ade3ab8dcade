//! A package that Polygon exports: `problem.xml` and the files that it names.

use std::fmt::Display;
use std::path::{Path, PathBuf};
use std::str::FromStr;

use gainsay_core::files::FileError;
use gainsay_harness::programs::MIB;
use gainsay_harness::scripts::Convention;
use roxmltree::{Document, Node};

use super::files::{self, MAX_TESTS};
use super::folder::{Comparison, Folder, Layout, Limits};
use super::promise::Ruling::{Ac, Rte, Tle, Wa};
use super::promise::{ANY, Promise, Ruling, Submission};
use super::scoring::{Aggregation, Member, Scoring, TestGroup};
use super::test_case::{GeneratorCall, TestCase};

/// The parser recurses, and Polygon nests its elements seven deep.
const MAX_DEPTH: i64 = 100;
/// Each solution's tag, with the verdicts that it permits and those that it requires.
const TAGS: [(&str, &[Ruling], &[Ruling]); 10] = [
    ("main", &[Ac], ANY),
    ("accepted", &[Ac], ANY),
    ("wrong-answer", &[Ac, Wa], &[Wa]),
    ("presentation-error", &[Ac, Wa], &[Wa]),
    ("time-limit-exceeded", &[Ac, Tle], &[Tle]),
    ("time-limit-exceeded-or-accepted", &[Ac, Tle], ANY),
    ("time-limit-exceeded-or-memory-limit-exceeded", &[Ac, Tle, Rte], &[Tle, Rte]),
    ("memory-limit-exceeded", &[Ac, Rte], &[Rte]),
    ("runtime-error", &[Ac, Rte], &[Rte]),
    ("rejected", ANY, &[Wa, Tle, Rte]),
];
/// The tags of solutions that are not to be run, or that are meant to break the checker.
const UNJUDGED: [&str; 2] = ["do-not-run", "failed"];

pub fn read(root: &Path, path: &Path) -> Result<Folder, FileError> {
    let text = files::text(path)?;
    ensure_shallow(path, &text)?;
    let document = Document::parse(&text)
        .map_err(|error| FileError::new(path, format!("line {}: {error}", error.pos().row)))?;
    let reader = Reader { root, path, problem: document.root_element() };
    reader.folder()
}

fn ensure_shallow(path: &Path, text: &str) -> Result<(), FileError> {
    let mut depth = 0;
    for tag in text.split('<').skip(1).filter(|tag| !tag.starts_with(['?', '!'])) {
        let is_empty = tag.split_once('>').is_some_and(|(inside, _)| inside.ends_with('/'));
        depth += if tag.starts_with('/') { -1 } else { i64::from(!is_empty) };
        if depth > MAX_DEPTH {
            return Err(FileError::new(path, format!("elements nest at most {MAX_DEPTH} deep")));
        }
    }
    Ok(())
}

/// The elements at a path such as `assets/checker` below a node.
fn all<'a>(node: Node<'a, 'a>, path: &str) -> Vec<Node<'a, 'a>> {
    path.split('/').fold(vec![node], |nodes, name| {
        nodes.iter().flat_map(Node::children).filter(|child| child.has_tag_name(name)).collect()
    })
}

struct Reader<'a> {
    root: &'a Path,
    path: &'a Path,
    problem: Node<'a, 'a>,
}

impl<'a> Reader<'a> {
    fn refusal(&self, node: Node, cause: impl Display) -> FileError {
        let line = node.document().text_pos_at(node.range().start).row;
        FileError::new(self.path, format!("line {line}: {cause}"))
    }

    fn one(&self, node: Node<'a, 'a>, path: &str) -> Result<Node<'a, 'a>, FileError> {
        let missing =
            || self.refusal(node, format!("<{}> has no <{path}>", node.tag_name().name()));
        all(node, path).first().copied().ok_or_else(missing)
    }

    fn number<T: FromStr>(&self, node: Node, what: &str, text: &str) -> Result<T, FileError> {
        text.trim()
            .parse()
            .map_err(|_| self.refusal(node, format!("{what} must be a number, not `{text}`")))
    }

    fn points(&self, node: Node) -> Result<Option<f64>, FileError> {
        let points = node.attribute("points").map(|text| self.number::<f64>(node, "points", text));
        match points.transpose()? {
            Some(points) if !(points >= 0.0 && points.is_finite()) => {
                Err(self.refusal(node, "points must be from 0 up"))
            }
            points => Ok(points),
        }
    }

    /// The file that an element's `path` names.
    fn file(&self, node: Node) -> Result<PathBuf, FileError> {
        let name = node.attribute("path").ok_or_else(|| self.refusal(node, "`path` is missing"))?;
        files::existing(self.root, name).map_err(|cause| self.refusal(node, cause))
    }

    fn sources(&self, path: &str) -> Result<Vec<PathBuf>, FileError> {
        all(self.problem, path)
            .into_iter()
            .map(|node| self.file(self.one(node, "source")?))
            .collect()
    }

    fn folder(&self) -> Result<Folder, FileError> {
        let judging = self.one(self.problem, "judging")?;
        if judging.attribute("run-count").is_some_and(|count| count != "1") {
            return Err(self.refusal(judging, "Polygon's problems of two runs are not supported"));
        }
        let sets = all(judging, "testset");
        let main = sets.iter().find(|set| set.attribute("name") == Some("tests"));
        let set = main.copied().map_or_else(|| self.one(judging, "testset"), Ok)?;
        let is_english = |node: &Node| node.attribute("language") != Some("english");
        let title = all(self.problem, "names/name").into_iter().min_by_key(is_english);
        let mut statements = all(self.problem, "statements/statement");
        statements.sort_by_key(is_english);
        let mut graders = all(self.problem, "files/resources/file");
        graders.retain(|&file| {
            all(file, "assets/asset")
                .iter()
                .any(|asset| asset.attribute("name") == Some("solution"))
        });
        let tests = self.tests(set)?;
        let mut folder = Folder {
            root: self.root.to_path_buf(),
            layout: Layout::Polygon,
            title: title.and_then(|name| name.attribute("value")).map(String::from),
            id: self.problem.attribute("url").map(String::from),
            statement: statements.into_iter().find_map(|statement| self.file(statement).ok()),
            limits: self.limits(set)?,
            validators: [
                self.sources("assets/validators/validator")?,
                self.sources("assets/validator")?,
            ]
            .concat(),
            checkers: vec![self.file(self.one(self.problem, "assets/checker/source")?)?],
            interactor: self.sources("assets/interactor")?.pop(),
            comparison: Comparison {
                convention: Some(Convention::Testlib),
                ..Comparison::default()
            },
            scoring: self.scoring(set, &tests)?,
            tests,
            graders: graders.into_iter().map(|file| self.file(file)).collect::<Result<_, _>>()?,
            include: Vec::from_iter(Some(self.root.join("files")).filter(|dir| dir.is_dir())),
            ..Folder::default()
        };
        for other in sets.iter().filter(|other| **other != set) {
            let name = other.attribute("name").unwrap_or_default();
            folder.remarks.push(format!("the test set `{name}` is left out"));
        }
        for solution in all(self.problem, "assets/solutions/solution") {
            folder.submissions.extend(self.submission(solution)?);
        }
        Ok(folder)
    }

    fn limits(&self, set: Node<'a, 'a>) -> Result<Limits, FileError> {
        let (time, memory) = (self.one(set, "time-limit")?, self.one(set, "memory-limit")?);
        let value = |node: Node| {
            self.number::<u64>(node, node.tag_name().name(), node.text().unwrap_or_default())
        };
        let seconds = files::seconds("time-limit", value(time)? as f64 / 1000.0);
        let mebibytes = files::mebibytes("memory-limit", value(memory)?.div_ceil(MIB));
        Ok(Limits {
            time: Some(seconds.map_err(|cause| self.refusal(time, cause))?),
            memory_mib: Some(mebibytes.map_err(|cause| self.refusal(memory, cause))?),
            ..Limits::default()
        })
    }

    /// A test's file, from a pattern such as `tests/%02d`.
    fn numbered(&self, pattern: Node, number: usize) -> Result<PathBuf, FileError> {
        let name = pattern.text().and_then(|text| {
            let (before, rest) = text.trim().split_once('%')?;
            let (digits, after) = rest.split_once('d')?;
            let digits = usize::from(format!("0{digits}").parse::<u8>().ok()?);
            Some(format!("{before}{number:0digits$}{after}"))
        });
        let name =
            name.ok_or_else(|| self.refusal(pattern, "the pattern must be like tests/%02d"))?;
        files::within(self.root, &name).map_err(|cause| self.refusal(pattern, cause))
    }

    fn tests(&self, set: Node<'a, 'a>) -> Result<Vec<TestCase>, FileError> {
        let (inputs, answers) =
            (self.one(set, "input-path-pattern")?, all(set, "answer-path-pattern"));
        let mut tests = Vec::new();
        for (number, node) in (1..).zip(all(set, "tests/test")) {
            if number > MAX_TESTS {
                return Err(self.refusal(node, format!("a package has at most {MAX_TESTS} tests")));
            }
            let input = self.numbered(inputs, number)?;
            let answer =
                answers.first().map(|&pattern| self.numbered(pattern, number)).transpose()?;
            let name = files::relative(&input, self.root);
            let call = self.call(node)?;
            if call.is_none() && !input.exists() {
                return Err(
                    self.refusal(node, format!("{name} is missing, and no generator makes it"))
                );
            }
            let (answer, points) =
                (answer.filter(|path| path.exists()), self.points(node)?.or(Some(0.0)));
            let mut test = TestCase { name, input, answer, call, points, ..TestCase::default() };
            let flags =
                [("--testset", set.attribute("name")), ("--group", node.attribute("group"))];
            let flags = flags.into_iter().filter_map(|(flag, value)| Some([flag, value?]));
            test.arguments.input_validators.for_all = flags.flatten().map(String::from).collect();
            tests.push(test);
        }
        Ok(tests)
    }

    fn call(&self, test: Node) -> Result<Option<GeneratorCall>, FileError> {
        let Some(command) = test.attribute("cmd") else { return Ok(None) };
        let mut args = shlex::split(command).filter(|words| !words.is_empty());
        let args = args
            .as_mut()
            .ok_or_else(|| self.refusal(test, "`cmd` is empty or has an unclosed quote"))?;
        let name = args.remove(0);
        let is_named = |source: &Node| {
            let path = source.attribute("path").map(Path::new);
            path.and_then(Path::file_stem).is_some_and(|stem| *stem == *name)
        };
        let source =
            all(self.problem, "files/executables/executable/source").into_iter().find(is_named);
        let source =
            source.ok_or_else(|| self.refusal(test, format!("there is no generator `{name}`")))?;
        let (sources, file) =
            (vec![self.file(source)?], test.attribute("from-file").map(String::from));
        Ok(Some(GeneratorCall { sources, args: args.clone(), seeds: 0..1, file }))
    }

    fn scoring(&self, set: Node<'a, 'a>, tests: &[TestCase]) -> Result<Option<Scoring>, FileError> {
        let (nodes, declared) = (all(set, "tests/test"), all(set, "groups/group"));
        let group_of = |test: usize| nodes[test].attribute("group").unwrap_or("ungrouped");
        let mut groups: Vec<TestGroup> = Vec::new();
        for name in (0..tests.len()).map(group_of) {
            if groups.iter().any(|group| group.name == name) {
                continue;
            }
            let members: Vec<usize> =
                (0..tests.len()).filter(|&test| group_of(test) == name).collect();
            let sum = members.iter().filter_map(|&test| tests[test].points).fold(0.0, |a, b| a + b);
            let mut group = TestGroup::new(name, Aggregation::Sum, Some(sum));
            group.members = members.into_iter().map(Member::Test).collect();
            if let Some(&node) = declared.iter().find(|node| node.attribute("name") == Some(name)) {
                self.declare(node, &mut group)?;
            }
            for required in all(set, "groups/group/dependencies/dependency") {
                let name = required.attribute("group").unwrap_or_default();
                if !declared.iter().any(|node| node.attribute("name") == Some(name)) {
                    return Err(self.refusal(required, format!("there is no group `{name}`")));
                }
            }
            groups.push(group);
        }
        let best: f64 = groups.iter().filter_map(|group| group.max_points).sum();
        let mut root = TestGroup::new("", Aggregation::Sum, Some(best));
        root.members = groups.into_iter().map(Member::Group).collect();
        Ok((best > 0.0).then_some(Scoring { root, best: Some(best), program: None }))
    }

    fn declare(&self, node: Node<'a, 'a>, group: &mut TestGroup) -> Result<(), FileError> {
        match node.attribute("points-policy").unwrap_or("each-test") {
            "each-test" => {}
            "complete-group" => {
                group.aggregation = Aggregation::Min;
                group.max_points = self.points(node)?.or(group.max_points);
            }
            _ => {
                return Err(self.refusal(node, "points-policy must be complete-group or each-test"));
            }
        }
        let required = all(node, "dependencies/dependency").into_iter();
        group.requires =
            required.filter_map(|on| on.attribute("group")).map(String::from).collect();
        Ok(())
    }

    fn submission(&self, node: Node<'a, 'a>) -> Result<Option<Submission>, FileError> {
        let tag = node.attribute("tag").unwrap_or_default();
        if UNJUDGED.contains(&tag) {
            return Ok(None);
        }
        let known = TAGS.iter().find(|(name, ..)| *name == tag);
        let (_, permitted, required) =
            known.ok_or_else(|| self.refusal(node, format!("`{tag}` is no solution's tag")))?;
        let path = self.file(self.one(node, "source")?)?;
        Ok(Some(Submission {
            name: files::name(&path),
            folder: tag.to_string(),
            path,
            promises: vec![Promise::new(permitted, required)],
            is_model: tag == "main",
            ..Submission::default()
        }))
    }
}
