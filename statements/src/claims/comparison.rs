//! Comparisons in words, and formulas joined by `and` and `or`.

use super::fact::Limits;
use crate::syntax::{Condition, Cursor, Relation};

/// `between 1 and n`, `at most 100`, or just a quantity.
pub fn limits(cursor: &mut Cursor) -> Option<Limits> {
    let mut limits = Limits::default();
    if cursor.take("in|from|within the? range|interval [") {
        let [low, high] = cursor.terms()?.try_into().ok()?;
        return cursor.need("]").map(|()| Limits::between(low, high));
    } else if cursor.take("in? the? range? between|from") {
        let low = cursor.quantity()?;
        cursor.need("and|to|through")?;
        limits = Limits::between(low, cursor.quantity()?);
    } else if cursor.attempt(|c| one_limit(c, &mut limits)).is_some() {
        cursor.attempt(|c| c.need(",? and|but").and_then(|()| one_limit(c, &mut limits)));
    } else {
        cursor.take_any(&["exactly", "equal to"]);
        return cursor.quantity().map(Limits::exactly);
    }
    cursor.take_any(&[",? inclusive~", "( both? inclusive~ )"]);
    Some(limits)
}

fn one_limit(cursor: &mut Cursor, limits: &mut Limits) -> Option<()> {
    #[rustfmt::skip]
    let phrases = [
        ("at most", Relation::AtMost), ("up to", Relation::AtMost),
        ("no|not be? more|greater|larger|longer|bigger than", Relation::AtMost),
        ("do|does|will|must? not exceed~", Relation::AtMost),
        ("less|smaller than or equal to", Relation::AtMost), ("strictly? less|smaller than", Relation::Less),
        ("at least", Relation::AtLeast), ("no|not less|smaller|fewer than", Relation::AtLeast),
        ("greater|larger than or equal to", Relation::AtLeast),
        ("strictly? greater|larger|more than", Relation::Greater),
    ];
    let (_, relation) = phrases.into_iter().find(|phrase| cursor.take(phrase.0))?;
    let limit = cursor.quantity()?;
    match relation {
        Relation::AtLeast => limits.low = Some((limit, Relation::AtMost)),
        Relation::Greater => limits.low = Some((limit, Relation::Less)),
        _ => limits.high = Some((relation, limit)),
    }
    Some(())
}

/// Comparisons joined by `and` and `or`.
pub fn logic(cursor: &mut Cursor) -> Option<Condition> {
    let joined = |mut parts: Vec<Condition>, group: fn(Vec<Condition>) -> Condition| {
        if parts.len() == 1 { parts.remove(0) } else { group(parts) }
    };
    let all = |cursor: &mut Cursor| {
        let mut parts = vec![cursor.attempt(congruence).or_else(|| cursor.chain())?];
        parts.extend(std::iter::from_fn(|| {
            cursor.attempt(|c| c.need(",? and").and_then(|()| c.chain()))
        }));
        Some(joined(parts, Condition::All))
    };
    cursor.take("either");
    let mut parts = vec![all(cursor)?];
    parts.extend(std::iter::from_fn(|| cursor.attempt(|c| c.need(",? or").and_then(|()| all(c)))));
    Some(joined(parts, Condition::Any))
}

/// A parenthesis that holds nothing but comparisons.
pub fn enclosed_conditions(cursor: &mut Cursor) -> Option<Condition> {
    let mut inside = cursor.parenthesis()?;
    let mut parts = Vec::new();
    while !inside.is_at_end() {
        parts.push(inside.attempt(logic)?);
        inside.take(",|;");
    }
    Some(Condition::All(parts))
}

/// `x ≡ 0 (mod 2)`
fn congruence(cursor: &mut Cursor) -> Option<Condition> {
    let value = cursor.term()?;
    cursor.need("≡")?;
    let rest = cursor.atom()?;
    let mut inside = cursor.parenthesis();
    let place = inside.as_mut().unwrap_or(cursor);
    place.need("%|mod|@")?;
    let modulus = place.atom()?;
    Some(Condition::of(value.join('%', modulus), Relation::Equal, rest))
}
