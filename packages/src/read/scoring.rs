//! How a scored package's tests add up to points.

use std::path::PathBuf;

#[derive(Clone, Debug)]
pub struct Scoring {
    pub root: TestGroup,
    /// The score that leaves nothing to gain, where there is one.
    pub best: Option<f64>,
    /// The legacy format's custom grader.
    pub program: Option<PathBuf>,
}

impl Scoring {
    /// Whether a grader gives the verdict of the whole, as in the legacy format.
    pub fn has_grader(&self) -> bool {
        matches!(self.root.aggregation, Aggregation::Graded(_))
    }
}

#[derive(Clone, Debug)]
pub struct TestGroup {
    /// Such as `secret/group1`.
    pub name: String,
    pub members: Vec<Member>,
    pub aggregation: Aggregation,
    /// `None` if there is no bound.
    pub max_points: Option<f64>,
    /// The groups that a solution must pass to get this one's points.
    pub requires: Vec<String>,
}

#[derive(Clone, Debug)]
pub enum Member {
    /// An index into the folder's tests.
    Test(usize),
    Group(TestGroup),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Aggregation {
    /// All of the points if every test passes.
    PassFail,
    Sum,
    Min,
    /// As the legacy format has it.
    Graded(Grader),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Grader {
    /// Whether the package's own program grades, and not the format's default.
    pub is_custom: bool,
    pub flags: Vec<String>,
    /// Whether the members after the first rejected one are left out.
    pub stops_at_rejection: bool,
    pub accept_score: f64,
    pub reject_score: f64,
}

impl TestGroup {
    pub(super) fn new(name: &str, aggregation: Aggregation, max_points: Option<f64>) -> Self {
        let (members, requires) = (Vec::new(), Vec::new());
        TestGroup { name: name.to_string(), members, aggregation, max_points, requires }
    }

    /// Its own tests, without those of the groups in it.
    pub fn tests(&self) -> Vec<usize> {
        let test =
            |member: &Member| if let Member::Test(test) = member { Some(*test) } else { None };
        self.members.iter().filter_map(test).collect()
    }

    /// It and the groups at any depth in it, in order.
    pub fn walk(&self) -> Vec<&TestGroup> {
        let mut groups = vec![self];
        for member in &self.members {
            if let Member::Group(group) = member {
                groups.extend(group.walk());
            }
        }
        groups
    }

    /// Whether users know it as a subtask: it holds tests, and they aren't the samples.
    pub fn is_subtask(&self) -> bool {
        self.name != "sample" && !self.tests().is_empty()
    }

    /// Whether the tests after a failed one change nothing.
    pub fn falls_at_once(&self) -> bool {
        match &self.aggregation {
            Aggregation::PassFail | Aggregation::Min => true,
            Aggregation::Sum => false,
            Aggregation::Graded(grader) => grader.stops_at_rejection,
        }
    }
}
