//! Writes a model as the Rust expression that builds it.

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
        name, at, kind, block, moment, is_optional, list, lows, highs, order, is_kept,
        is_permutation, conditions, closing, tallies, uniques, graph
    }
    Unique { key, by_line, scope, line }
    GraphRules { directed, simple, connected, forest, dag, shape }
    Graph { ends, nodes, rules, line }
    Block {
        parent, line, span, is_cases, terminator, steps, variables, tallies, uniques, closing,
        end_moment, graph
    }
}

enums! {
    Op { Add, Sub, Mul, Div, Rem, Pow, Min, Max, Gcd, Xor, AtMost, Equal, Unequal, And, Or }
    Expr { Const(a), Var(a), Item(a, b), Cell(a, b, c), Abs(a), Binary(a, b, c) }
    Kind {
        Integer, Decimal { least, places }, Numbers(a), Words(a), Letters(a), Length, Position,
        Tally { fold, term, source }
    }
    Shape { Path, Star, Caterpillar }
    Field { Literal(a), Variable(a) }
    Step { Line(a), Repeat(a) }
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
