//! The shapes that suit a spec, by name, those that break the most solutions first.

use gainsay_core::choices::Choices;
use gainsay_core::generator::Shape;

use super::attacks::Attack;
use super::contents::{Contents, MAX_NAMED};
use super::counts::Counts;
use super::definition::Blueprint;
use super::layout::{Layout, Walls};
use super::network::Network;
use super::queries::{Kinds, Queries};
use crate::generate::graphs::{Numbering, Tree};
use crate::model::{Id, Model, Span};
use crate::plan::{Plan, Role};

pub struct Catalogue {
    pub shapes: Vec<Shape>,
    /// One for each shape but the last, which mixes them.
    blueprints: Vec<Blueprint>,
    first_profile: usize,
}

fn lists(lists: Layout) -> Blueprint {
    Blueprint { lists, ..Blueprint::default() }
}

fn all(layout: Layout) -> Blueprint {
    Blueprint { lone: Some(layout), ..lists(layout) }
}

fn counts(counts: Counts) -> Blueprint {
    Blueprint { counts, ..Blueprint::default() }
}

fn network(network: Network, counts: Counts) -> Blueprint {
    Blueprint { network, counts, ..Blueprint::default() }
}

fn tree(tree: Tree, numbering: Numbering) -> Blueprint {
    network(Network::Around(tree, numbering), Counts::Degree(1))
}

fn walls(walls: Walls) -> Blueprint {
    Blueprint { walls: Some(walls), ..Blueprint::default() }
}

fn queries(queries: Queries) -> Blueprint {
    Blueprint { queries, ..Blueprint::default() }
}

fn attack(attack: Attack) -> Blueprint {
    lists(Layout::Hostile(attack))
}

impl Catalogue {
    /// The shapes' profiles are numbered from `first_profile`.
    pub fn new(model: &Model, plan: &Plan, max_cases: usize, first_profile: usize) -> Self {
        let mut catalogue = Catalogue { shapes: Vec::new(), blueprints: Vec::new(), first_profile };
        let has = Contents::of(model, plan);
        let name = |id: Id| name_of(model, id);
        catalogue.add_common(&has, &name);
        for (name, cases, blueprint) in [
            ("many-cases", max_cases, Blueprint::default()),
            ("many-tiny-cases", max_cases, counts(Counts::AllLeast)),
            ("some-cases", max_cases / 10, Blueprint::default()),
        ] {
            if cases > 1 && (blueprint.counts == Counts::Greatest || !has.sizes.is_empty()) {
                catalogue.push(name, blueprint, cases);
            }
        }
        catalogue.add_rarer(&has);
        catalogue.add_by_variable(&has, &name, plan);
        let profile = first_profile + catalogue.shapes.len();
        catalogue.shapes.push(Shape { name: "mixed".to_string(), profile, company: 1 });
        catalogue
    }

    /// The blueprint of a shape. That of the last takes each of its parts from any other.
    pub fn blueprint(&self, profile: usize, choices: &mut Choices) -> Blueprint {
        if let Some(&blueprint) = self.blueprints.get(profile - self.first_profile) {
            return blueprint;
        }
        let plain = Blueprint::default();
        let mut any = |differs: &dyn Fn(&Blueprint) -> bool| {
            let options: Vec<Blueprint> = self.blueprints.iter().copied().filter(differs).collect();
            if options.is_empty() || choices.one_in(3) { plain } else { choices.one_of(&options) }
        };
        let graph = any(&|other| other.network != plain.network);
        let sized = any(&|other| matches!(other.counts, Counts::Half(_) | Counts::Root(_)));
        Blueprint {
            counts: if graph == plain { sized.counts } else { graph.counts },
            network: graph.network,
            lists: any(&|other| other.lists != plain.lists).lists,
            lone: any(&|other| other.lone.is_some()).lone,
            exception: any(&|other| other.exception.is_some()).exception,
            walls: any(&|other| other.walls.is_some()).walls,
            queries: any(&|other| other.queries != plain.queries).queries,
            kinds: any(&|other| other.kinds != plain.kinds).kinds,
        }
    }

    fn push(&mut self, name: &str, blueprint: Blueprint, company: usize) {
        let profile = self.first_profile + self.shapes.len();
        self.shapes.push(Shape { name: name.to_string(), profile, company });
        self.blueprints.push(blueprint);
    }

    fn add(&mut self, suits: bool, name: &str, blueprint: Blueprint) {
        if suits && self.shapes.iter().all(|shape| shape.name != name) {
            self.push(name, blueprint, 1);
        }
    }

    /// The shapes that most slow or overflowing solutions fail on.
    fn add_common(&mut self, has: &Contents, name: &dyn Fn(Id) -> String) {
        use {Layout::*, Numbering::*};
        let has_values = !has.values.is_empty();
        // Far ends, on the deepest tree, with the heaviest weights.
        let path = Blueprint { queries: Queries::Wide, lists: Huge, ..tree(Tree::Path, Tidy) };
        self.add(true, "random", Blueprint::default());
        self.add(has.trees, "path", path);
        self.add(has.trees, "star", tree(Tree::Star, Tidy));
        self.add(has.grids, "empty-grid", walls(Walls::Nowhere));
        self.add(has_values, "all-greatest", all(Greatest));
        self.add(has.weights, "hub", network(Network::Hub, Counts::Degree(2)));
        self.add(has.queries, "wide-queries", queries(Queries::Wide));
        if let [_, .., last] = has.sizes[..] {
            let half = Blueprint { counts: Counts::Half(last), ..lists(Least) };
            self.add(has.strings, &format!("all-equal-half-{}", name(last)), half);
        }
        self.add(has.orders, "sorted", lists(Rising));
        self.add(has.orders, "reversed", lists(Falling));
        self.add(has_values, "all-least", all(Least));
        self.add(has.cycles, "diamonds", network(Network::Layered(2), Counts::Degree(2)));
        self.add(has.cycles, "dense", network(Network::Convex, Counts::Dense));
        // Every other row is a wall, and the last must be open for a way to reach its corner.
        self.add(has.grids, "snake", Blueprint { counts: Counts::Odd, ..walls(Walls::Snake) });
        self.add(has.keys, "anti-unordered-map", attack(Attack::UnorderedMap));
        self.add(has.numbers, "primes", all(Primes));
        self.add(has.ties, "tiny-values", lists(Tiny));
    }

    fn add_rarer(&mut self, has: &Contents) {
        use {Layout::*, Numbering::*};
        let (has_values, has_sizes) = (!has.values.is_empty(), !has.sizes.is_empty());
        let is_free = has.ties && has.orders;
        let thue_morse = Blueprint { counts: Counts::WholeBlocks, ..lists(ThueMorse) };
        self.add(has.strings, "thue-morse", thue_morse);
        for kind in (0..has.kinds).filter(|_| has.kinds > 1) {
            let mostly = Blueprint { kinds: Kinds::Mostly(kind), ..queries(Queries::Wide) };
            self.add(true, &format!("mostly-kind-{}", kind + 1), mostly);
        }
        self.add(has.keys && has.ties, "anti-python-dict", attack(Attack::PythonDict));
        self.add(has.keys && has.ties, "anti-python-set", attack(Attack::PythonSet));
        self.add(has.weights, "lattice", network(Network::Lattice, Counts::Degree(3)));
        self.add(has.trees, "broom", tree(Tree::Broom, Shuffled));
        self.add(has.edges, "backward-path", tree(Tree::Path, Backwards));
        self.add(has.trees, "caterpillar", tree(Tree::Caterpillar, Shuffled));
        self.add(has.queries, "chained-queries", queries(Queries::Chain));
        self.add(has.pairs, "backward-chain", queries(Queries::BackwardChain));
        self.add(has.grids, "full-grid", walls(Walls::Everywhere));
        self.add(has.ties, "last-greatest", lists(Peak(100)));
        self.add(is_free, "first-greatest", lists(Peak(0)));
        self.add(is_free, "zigzag", lists(Zigzag));
        self.add(has.orders, "organ-pipe", lists(OrganPipe));
        self.add(has.ties, "few-values", lists(Few));
        self.add(has.keys, "distinct", lists(Distinct));
        self.add(has.numbers, "huge-values", all(Huge));
        self.add(has.numbers, "many-divisors", all(ManyDivisors));
        self.add(has_values, "all-middling", all(Middling));
        self.add(
            has.lists && has_sizes,
            "short-and-huge",
            Blueprint { counts: Counts::Short, ..all(Huge) },
        );
        self.add(has.trees, "deep-tree", tree(Tree::Deep, Shuffled));
        self.add(has.trees, "binary-tree", tree(Tree::Binary, Tidy));
        self.add(has.trees, "spider", tree(Tree::Spider, Shuffled));
        self.add(has.edges, "shuffled-path", tree(Tree::Path, Shuffled));
        self.add(has.edges, "shuffled-star", tree(Tree::Star, Shuffled));
        self.add(has.trees, "two-hubs", tree(Tree::TwoHubs, Shuffled));
        self.add(has.cycles, "cycle", network(Network::Cycle, Counts::Cycle));
        self.add(has.islands, "triangles", network(Network::Triangles, Counts::Triangles));
        self.add(has.cycles, "layers", network(Network::Layered(20), Counts::Degree(20)));
        self.add(has.grids, "scattered-grid", walls(Walls::Scattered));
        self.add(has.grids, "checkered-grid", walls(Walls::Checkered));
        self.add(
            has.queries,
            "full-queries",
            Blueprint { queries: Queries::Full, ..lists(Greatest) },
        );
        self.add(has.queries, "point-queries", queries(Queries::Points));
        self.add(has.queries, "nested-queries", queries(Queries::Nested));
        self.add(has.queries, "fanned-queries", queries(Queries::Fan));
        for (name, kinds) in
            [("kinds-in-phases", Kinds::InPhases), ("kinds-in-turn", Kinds::InTurn)]
        {
            self.add(has.kinds > 1, name, Blueprint { kinds, ..queries(Queries::Wide) });
        }
        self.add(has.keys && has.orders, "anti-middle-pivot", attack(Attack::MiddlePivot));
        self.add(has.keys && has.orders, "anti-median-of-three", attack(Attack::MedianOfThree));
        self.add(has.keys && has.orders, "anti-java-sort", attack(Attack::DualPivot));
        self.add(is_free, "periodic", lists(Periodic));
        self.add(is_free, "middle-greatest", lists(Peak(50)));
        self.add(is_free, "middle-least", lists(Dip(50)));
        self.add(has.strings, "fibonacci", lists(Fibonacci));
        self.add(is_free, "palindrome", lists(Palindrome));
        self.add(has.ties, "runs", lists(Runs));
        self.add(has.ties, "least-or-greatest", all(Ends));
        self.add(has.orders, "valley", lists(Valley));
        self.add(has.numbers, "powers-of-two", all(PowersOfTwo));
        self.add(has_sizes, "past-a-power-of-two", counts(Counts::PastPowerOfTwo));
        self.add(has.keys, "anti-old-unordered-map", attack(Attack::OldUnorderedMap));
        self.add(has.keys, "anti-java-hash-map", attack(Attack::JavaHashMap));
    }

    /// The shapes in which one count or one value stands apart from the others.
    fn add_by_variable(&mut self, has: &Contents, name: &dyn Fn(Id) -> String, plan: &Plan) {
        for &id in has.sizes.iter().filter(|_| has.sizes.len() > 1) {
            self.add(true, &format!("least-{}", name(id)), counts(Counts::Least(id)));
            self.add(true, &format!("half-{}", name(id)), counts(Counts::Half(id)));
            self.add(true, &format!("small-{}", name(id)), counts(Counts::Root(id)));
            self.add(has.sizes.len() > 2, &format!("only-{}", name(id)), counts(Counts::Only(id)));
        }
        for &id in has.values.iter().take(MAX_NAMED).filter(|_| has.values.len() > 1) {
            let only = |one, rest| Blueprint { exception: Some((id, one)), ..all(rest) };
            let greatest = only(Layout::Greatest, Layout::Least);
            self.add(true, &format!("only-{}-greatest", name(id)), greatest);
            let least = only(Layout::Least, Layout::Greatest);
            self.add(has.values.len() > 2, &format!("only-{}-least", name(id)), least);
            for (word, layout) in [("least", Layout::Least), ("greatest", Layout::Greatest)] {
                let amid_random =
                    Blueprint { exception: Some((id, layout)), ..Blueprint::default() };
                let is_lone = has.lists && plan.rules[id].role == Role::Lone;
                self.add(is_lone, &format!("{word}-{}", name(id)), amid_random);
            }
        }
    }
}

/// A variable's name as a part of a file's name. A string's length is named after the string.
fn name_of(model: &Model, id: Id) -> String {
    let has_length =
        |list: &Option<Span>| list.as_ref().is_some_and(|span| span.length == Some(id));
    let string = model.variables.iter().find(|variable| has_length(&variable.list));
    let name = &string.unwrap_or(&model.variables[id]).name;
    let name: String = name.chars().filter(char::is_ascii_alphanumeric).collect();
    if name.is_empty() { "count".to_string() } else { name }
}
