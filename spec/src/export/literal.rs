//! Writes a model as the Rust expression that builds it.

use crate::model::ways::Spot;
use crate::model::*;

pub trait Literal {
    fn literal(&self) -> String;
}

macro_rules! scalars {
    ($($name:ty),*) => {$(
        impl Literal for $name {
            fn literal(&self) -> String {
                self.to_string()
            }
        }
    )*};
}

/// Every field is named, so one that is added to the model and not here doesn't compile.
macro_rules! structs {
    ($($name:ident { $($field:ident),* })*) => {$(
        impl Literal for $name {
            fn literal(&self) -> String {
                let $name { $($field),* } = self;
                let fields = [$(format!("{}: {}", stringify!($field), $field.literal())),*];
                format!("{} {{ {} }}", stringify!($name), fields.join(", "))
            }
        }
    )*};
}

macro_rules! enums {
    ($($name:ident {
        $($variant:ident $(($($part:ident),*))? $({$($field:ident),*})?),*
    })*) => {$(
        impl Literal for $name {
            fn literal(&self) -> String {
                match self {$(
                    $name::$variant $(($($part),*))? $({$($field),*})? => [
                        concat!(stringify!($name), "::", stringify!($variant)),
                        $(&format!("({})", [$($part.literal()),*].join(", ")),)?
                        $(&format!(" {{ {} }}", [
                            $(format!("{}: {}", stringify!($field), $field.literal())),*
                        ].join(", ")),)?
                    ].concat(),
                )*}
            }
        }
    )*};
}

scalars!(bool, u32, usize, i64, i128);

structs! {
    Model { variables, blocks, uniques, words, cases }
    Place { line, column }
    Load { tally, limit }
    Cases { count, block, most, loads }
    Span { position, first, count, length }
    Order { rising, strict }
    Condition { expr, text, line }
    Variable {
        name, at, kind, block, moment, is_optional, list, width, lows, highs, order, is_kept,
        is_permutation, conditions, reviews, closing, tallies, uniques, graph
    }
    Review { source, task }
    Change { target, action, each, line }
    Form { guards, fields, changes }
    Unique { key, by_line, scope, line }
    GraphRules { directed, simple, connected, forest, dag, shape }
    Graph { ends, nodes, rules, line }
    Block {
        parent, line, span, is_cases, terminator, ends_with_line, steps, variables, tallies, uniques,
        reviews, closing, end_moment, graph
    }
}

enums! {
    Op { Add, Sub, Mul, Div, Rem, Pow, Min, Max, Gcd, Xor, AtMost, Equal, Unequal, And, Or, Unless }
    Expr {
        Const(a), Var(a), Item(a, b), Cell(a, b, c), Abs(a), Prime(a), Binary(a, b, c),
        Count(a, b), Peek(a, b), Test(a, b, c)
    }
    Test {
        Compare { as_numbers, allowed }, Subsequence, Substring, Rearrangement, Occurrences,
        Coprime, Disjoint { gap }, GeneralPosition, Polygon { is_convex, is_clockwise }, Bipartite,
        Reach { is_directed, from, to }, Way { from, to }
    }
    Spot { At, Marked, All }
    Extreme { First, Last, Least, Greatest }
    Action { Set(a), Clear, Add(a), Remove(a), Pop(a) }
    Task { Check(a), Feed(a) }
    Kind {
        Integer, Decimal { least, places }, Numbers(a), Words(a), Letters(a), Length, Position,
        Tally { fold, term, source }, Members, Counter, Collection
    }
    Shape { Path, Star, Caterpillar }
    Field { Literal(a), Variable(a), Glue }
    Step { Line(a), EndOfLine, Repeat(a) }
}

impl Literal for Sequence {
    fn literal(&self) -> String {
        match self {
            Sequence::List(id) => format!("Sequence::List({id})"),
            Sequence::Column(id) => format!("Sequence::Column({id})"),
            // By runs, since a limit such as 10^200000 has as many digits.
            Sequence::Text(letters) => {
                let runs =
                    letters.chunk_by(i64::eq).map(|run| format!("vec![{}; {}]", run[0], run.len()));
                format!("Sequence::Text([{}].concat())", runs.collect::<Vec<_>>().join(", "))
            }
        }
    }
}

impl Literal for String {
    fn literal(&self) -> String {
        format!("{self:?}.to_string()")
    }
}

impl<T: Literal> Literal for Box<T> {
    fn literal(&self) -> String {
        format!("Box::new({})", (**self).literal())
    }
}

impl<T: Literal> Literal for Option<T> {
    fn literal(&self) -> String {
        self.as_ref().map_or("None".to_string(), |value| format!("Some({})", value.literal()))
    }
}

impl<T: Literal> Literal for [T] {
    fn literal(&self) -> String {
        format!("[{}]", self.iter().map(T::literal).collect::<Vec<_>>().join(", "))
    }
}

impl<T: Literal> Literal for Vec<T> {
    fn literal(&self) -> String {
        format!("vec!{}", self[..].literal())
    }
}
