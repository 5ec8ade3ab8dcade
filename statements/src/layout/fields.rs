//! Turns `two integers n and k (…), followed by a string s` into the fields of a line.

use super::model::{Extent, Field, Layout, Variable, full_name, is_index};
use crate::claims::{Description, Fact, Limits, Trait, describe};
use crate::syntax::{Condition, Cursor, Term, Token};

/// The most values without names that are taken one by one, rather than as a list.
const MAX_UNNAMED: i128 = 4;

const VERBS: &str = "contain~|consist~|has|have|hold~|give~|with|follow~|include~|is|are|compris~|list~|specif~|provide~|read|:|each";

/// Where a line is described.
pub struct Setting<'a> {
    pub layout: &'a Layout,
    /// How often the line is repeated, if it is.
    pub rows: Option<Term>,
    /// The verb comes last, as in `In the first line two integers are given`.
    pub is_inverted: bool,
    /// The sentence that follows, if it may be about the same line.
    pub sequel: &'a [Token],
}

#[derive(Default)]
pub struct Fields {
    pub fields: Vec<Field>,
    pub facts: Vec<Fact>,
    /// The names of the last description.
    pub topic: Vec<Term>,
    /// The tokens between the descriptions.
    pub skipped: Vec<Token>,
}

impl Fields {
    /// Reads from the first description after a verb to the line's last description.
    pub fn find(cursor: &mut Cursor, setting: &Setting) -> Option<Fields> {
        let mut found = Fields::default();
        let mut ahead = *cursor;
        let (mut has_verb, mut owed) = (setting.is_inverted, 0);
        let mut passed = Vec::new();
        // Another line's description ends this one's.
        let is_next_line = |c: &Cursor| {
            c.sees("next|second|third|following|another .. line|lines")
                || c.sees("by|then|follow~ a|@|# -|+? #? line|lines")
        };
        while !ahead.is_at_end() && (found.fields.is_empty() || !is_next_line(&ahead)) {
            let is_first = found.fields.is_empty();
            let may_begin = if is_first {
                has_verb
            } else {
                passed.last().is_some_and(|t: &Token| t.is("and|,|by|then|;"))
            };
            let described = ahead.attempt(|c| {
                let description = may_begin.then(|| description(c, is_first || owed > 0))??;
                let is_plain = description.names.is_empty() && description.conditions.is_empty();
                // `n integers: the weights a_1, …, a_n` is described twice, and only once named.
                (!is_plain
                    || (is_first && !is_named_later(*c, setting.layout))
                    || passed.last()?.is("by|then"))
                .then_some(())?;
                let added = found.add(&description, setting, *c)?;
                Some(
                    description
                        .count
                        .and_then(|count| count.constant())
                        .map_or(0, |count| count.saturating_sub(added as i128)),
                )
            });
            if let Some(missing) = described {
                owed = if is_first { missing } else { owed.max(0) - 1 };
                // The words before the first description only say where it stands.
                found.skipped.extend(
                    passed
                        .drain(..)
                        .filter(|token| !is_first || !token.is("only|consists|consist|exactly|of")),
                );
                *cursor = ahead;
                continue;
            }
            let before = ahead;
            has_verb |= ahead.sees(VERBS);
            if ahead.parenthesis().is_none() {
                ahead.skip();
            }
            passed.extend_from_slice(ahead.since(before));
        }
        (!found.fields.is_empty()).then_some(found)
    }

    /// Returns how many fields the description gave.
    fn add(&mut self, description: &Description, setting: &Setting, rest: Cursor) -> Option<usize> {
        let (layout, is_repeated) = (setting.layout, setting.rows.is_some());
        let has = |wanted: Trait| description.traits.contains(&wanted);
        let length = description.traits.iter().find_map(|found| match found {
            Trait::Length(Limits { low: Some((low, _)), high: Some((_, high)) })
                if low == high && description.is_sequence =>
            {
                Some(low.clone())
            }
            _ => None,
        });
        let count =
            description.count.clone().or(length).filter(|count| count.constant() != Some(1));
        let few = count
            .as_ref()
            .map_or(Some(1), |count| count.constant().filter(|count| *count <= MAX_UNNAMED));
        let mut names = description.names.clone();
        if names.is_empty() {
            names = unknown_names(&description.conditions, layout);
        }
        let is_string = has(Trait::Character) && count.is_some() && names.len() < 2;
        if names.is_empty() {
            let places = rest.places().chain(Cursor::new(setting.sequel).places());
            names = unknown_names(
                &places.filter_map(|mut place| place.chain()).collect::<Vec<_>>(),
                layout,
            );
            if names.len() as i128 != few.filter(|_| !is_string).unwrap_or(1) {
                names.clear();
            }
        }
        if names.is_empty() {
            let letters = if has(Trait::Text) || is_string { "stuvw" } else { "abcdefgh" };
            let mut taken = self.fields.clone();
            for _ in 0..few.filter(|_| !is_string).unwrap_or(1) {
                let name = layout.fresh_name(letters, &taken);
                names.push(Term::name(&name));
                taken.push(Field::single(&name));
            }
        }
        let is_list = names.len() == 1
            && (is_string
                || few.is_none()
                || (few > Some(1)
                    && matches!(&names[0], Term::Name(_, s) if s.iter().any(is_index))));
        let field = |name: &Term| match name {
            Term::Run(first, last) => {
                let (Term::Name(base, first), Term::Name(_, last)) = (&**first, &**last) else {
                    return None;
                };
                let last = match (&first[..], &last[..]) {
                    ([packed], [last]) if packed.constant().is_none() => {
                        Extent::between(&packed.unpacked()?[1], &last.unpacked()?[1])
                    }
                    _ => Extent::between(first.last()?, last.last()?),
                };
                // `The next m lines contain l_1, …, l_m` has one on each.
                let is_spread =
                    setting.rows.as_ref().zip(last.as_ref()).is_some_and(|(rows, list)| {
                        first.len() == 1
                            && first[0].constant().is_some()
                            && list.count().is_same(rows)
                    });
                Some(if is_spread && description.count.is_none() {
                    Field::single(base)
                } else {
                    Field::list(base, last?)
                })
            }
            Term::Name(base, _) if is_list => {
                let list = Some(Extent::of(count.clone()?));
                Some(Field::Variable(Variable {
                    name: base.clone(),
                    list,
                    is_glued: is_string,
                    is_shifted: false,
                }))
            }
            Term::Name(base, subscripts) => {
                let own: Vec<Term> = subscripts.iter().filter(|s| !is_index(s)).cloned().collect();
                let is_single =
                    !description.is_sequence && (is_repeated || own.len() == subscripts.len());
                is_single.then(|| Some(Field::single(&full_name(base, &own)?)))?
            }
            _ => None,
        };
        let fields: Vec<Field> = names.iter().map(field).collect::<Option<_>>()?;
        // A name may return in another repeat, as the ends of edges do in queries.
        let is_taken = |name: &str| {
            layout.lines.iter().any(|line| {
                line.variable(name).is_some() && (line.repeat.is_none() || !is_repeated)
            }) || self.fields.iter().any(|field| field.name() == Some(name))
        };
        if fields.iter().filter_map(Field::name).any(is_taken) {
            return None;
        }
        self.topic = fields.iter().filter_map(Field::name).map(Term::name).collect();
        let is_kept = |found: &&Trait| match found {
            Trait::Length(_) => !description.is_sequence,
            Trait::Character => !is_string,
            _ => true,
        };
        let traits = description.traits.iter().filter(is_kept);
        self.facts.extend(traits.map(|found| Fact::Has(self.topic.clone(), found.clone())));
        self.facts.extend(description.conditions.iter().cloned().map(Fact::Holds));
        let added = fields.len();
        self.fields.extend(fields);
        Some(added)
    }
}

/// With `may_be_bare`, names need no noun: `n and m`, `the number of vertices n`.
fn description(cursor: &mut Cursor, may_be_bare: bool) -> Option<Description> {
    if let Some(description) =
        cursor.attempt(|c| describe(c).filter(|found| found.has_noun && !c.sees("of")))
    {
        return Some(description);
    }
    if cursor.take("the? number|amount of") {
        cursor.take("the");
        for _ in 0..3 {
            cursor.attempt(|c| c.skip().filter(|token| !token.is("@|#|(|,|—|in|of|and")));
        }
    } else if !may_be_bare || cursor.rest.first()?.is_glued {
        return None;
    } else if cursor.take("the") {
        // `the message s`
        cursor.skip().filter(|token| !token.is("@"))?;
    }
    Description::of_names(cursor)
}

/// Whether a later part of the sentence gives the names.
fn is_named_later(cursor: Cursor, layout: &Layout) -> bool {
    let is_new = |mut place: Cursor| {
        let names = place
            .take(":|,|—|integers|numbers|is|contains")
            .then(|| Description::of_names(&mut place))
            .flatten();
        names.is_some_and(|found| {
            found.names.iter().any(|name| {
                matches!(name, Term::Run(..))
                    || (found.names.len() > 1 && name.base().is_some_and(|base| !layout.has(base)))
            })
        })
    };
    cursor.places().any(is_new)
}

/// The names that only the limits give, as in `n integers (1 <= a_i <= 100)`.
fn unknown_names(conditions: &[Condition], layout: &Layout) -> Vec<Term> {
    let mut names: Vec<Term> = Vec::new();
    for term in conditions.iter().flat_map(Condition::terms) {
        let term = match term {
            Term::Call("abs", inner) => &inner[0],
            _ => term,
        };
        if term.base().is_some_and(|base| !layout.has(base))
            && !is_index(term)
            && names.iter().all(|name| name.base() != term.base())
        {
            names.push(term.clone());
        }
    }
    names
}
