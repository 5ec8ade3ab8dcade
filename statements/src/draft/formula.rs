//! Writes a formula as the spec has it.

use super::clause::number;
use super::groups::{combinations, generalise, joined};
use super::resolve::{Resolved, Resolver, UNSUPPORTED};
use super::sorts::Sort;
use crate::syntax::{Condition, Relation, Term};

impl Resolver<'_> {
    /// A quotient must round up or down to mean what the statement's exact one does. `None`
    /// refuses it.
    pub fn term(&mut self, term: &Term, rounds_up: Option<bool>) -> Resolved<String> {
        let is_exact = !term.parts().iter().any(|part| matches!(part, Term::Binary('/', ..)));
        if let Some(value) = term.constant().filter(|_| is_exact) {
            let folded = number(value);
            if folded.contains('e') || folded.len() < 5 || matches!(term, Term::Number(_)) {
                return Ok(folded);
            }
        }
        Ok(match term {
            Term::Number(digits) => digits.clone(),
            Term::Text(text) if !text.contains(['\'', ' ']) => format!("'{text}'"),
            Term::Name(..) => self.name(term)?,
            Term::Negative(inner) => {
                format!("-{}", self.operand(inner, 2, rounds_up.map(|up| !up))?)
            }
            Term::Binary('/', a, b) if rounds_up.ok_or(UNSUPPORTED)? => {
                let divisor = b.constant().ok_or(UNSUPPORTED)?;
                self.term(
                    &(**a).clone().plus(divisor.saturating_sub(1)).join('/', (**b).clone()),
                    Some(false),
                )?
            }
            Term::Binary(op, a, b) => {
                let (level, rounding) = (level(*op), rounds_up.filter(|_| matches!(op, '+' | '-')));
                let left = self.operand(a, level + usize::from(*op == '^'), rounding)?;
                let right = self.operand(b, level + 1, None)?;
                format!("{left}{}{right}", if *op == ' ' { '*' } else { *op })
            }
            Term::Call(function, arguments) => self.call(function, arguments, rounds_up)?,
            Term::Tuple(terms) => format!("({})", self.all(terms, None)?),
            _ => return Err(UNSUPPORTED),
        })
    }

    fn operand(
        &mut self,
        term: &Term,
        least_level: usize,
        rounds_up: Option<bool>,
    ) -> Resolved<String> {
        let text = self.term(term, rounds_up)?;
        let is_loose = match term {
            _ if text.bytes().all(|c| c.is_ascii_alphanumeric()) => false,
            Term::Binary(op, ..) => level(*op) < least_level,
            Term::Name(..) => text.contains('*') && least_level > 1,
            Term::Call("floor" | "ceil", _) | Term::Negative(_) => least_level > 0,
            _ => false,
        };
        Ok(if is_loose { format!("({text})") } else { text })
    }

    fn all(&mut self, terms: &[Term], rounds_up: Option<bool>) -> Resolved<String> {
        let texts = terms.iter().map(|term| self.term(term, rounds_up));
        Ok(texts.collect::<Resolved<Vec<_>>>()?.join(", "))
    }

    fn name(&mut self, term: &Term) -> Resolved<String> {
        if let Some(index) = self.indices.iter().find(|index| term.as_bare() == Some(&index.letter))
        {
            return if index.is_shifted {
                Err(UNSUPPORTED)
            } else {
                Ok(["i", "j"][index.axis].into())
            };
        }
        let reference = match (self.reference(term), term) {
            // `HW` is a product.
            (Err(UNSUPPORTED), Term::Name(letters, subscripts))
                if (2..=3).contains(&letters.len()) && !letters.starts_with('#') =>
            {
                let rest = Term::Name(letters[1..].into(), subscripts.clone());
                return self.term(&Term::name(&letters[..1]).join('*', rest), None);
            }
            (reference, _) => reference?,
        };
        self.line = self.line.max(Some(reference.line));
        let is_in_place = |(axis, subscript): (usize, &Term)| {
            let index =
                self.indices.iter().find(|index| subscript.as_bare() == Some(&index.letter));
            index.is_some_and(|index| {
                let is_alike = match (&index.extent, reference.extents[axis]) {
                    (Some(a), Some(b)) => a.is_same(b),
                    _ => true,
                };
                index.axis == axis && index.offsets == (0, 0) && is_alike
            })
        };
        let is_deepest =
            self.indices.len() <= reference.subscripts.len() || reference.variable.list.is_none();
        let mut text = reference.variable.name.clone();
        if reference.subscripts.iter().enumerate().all(is_in_place)
            && !reference.is_letter()
            && (is_deepest || reference.subscripts.is_empty())
        {
            return Ok(text);
        } else if reference.variable.is_shifted {
            return Err(UNSUPPORTED);
        }
        for (subscript, extent) in reference.subscripts.iter().zip(&reference.extents) {
            // The spec would skip a constraint on an element before the first.
            if subscript.constant().is_some_and(|at| at < extent.map_or(1, |extent| extent.first)) {
                return Err(UNSUPPORTED);
            }
            text += &format!("[{}]", self.term(subscript, None)?);
        }
        Ok(text)
    }

    fn call(
        &mut self,
        function: &str,
        arguments: &[Term],
        rounds_up: Option<bool>,
    ) -> Resolved<String> {
        Ok(match (function, arguments) {
            ("floor" | "ceil", [inner]) => self.term(inner, Some(function == "ceil"))?,
            ("len", [inner]) if self.reference(inner)?.sort != Sort::Text => {
                format!("len({})", self.term(inner, None)?)
            }
            ("abs" | "len", [inner]) => format!("|{}|", self.term(inner, None)?),
            ("sum" | "total", [inner]) => self.fold(function, inner)?,
            ("min" | "max" | "gcd", [inner]) => self.fold(function, inner)?,
            ("min" | "max" | "gcd", _) => {
                format!(
                    "{function}({})",
                    self.all(arguments, rounds_up.filter(|_| function != "gcd"))?
                )
            }
            _ => return Err(UNSUPPORTED),
        })
    }

    /// A function of all values of a list, of a repeat or of the file.
    fn fold(&mut self, function: &str, term: &Term) -> Resolved<String> {
        let mut inner = Resolver::new(self.names, self.context);
        let (term, ranges) = match term {
            Term::Run(first, last) => generalise(first, last, "#")
                .map(|(term, extent)| (term, vec![("#".to_string(), extent)]))
                .ok_or(UNSUPPORTED)?,
            _ => (term.clone(), Vec::new()),
        };
        inner.bind(&[&term])?;
        inner.check_ranges(&ranges)?;
        let text = inner.term(&term, None)?;
        let line = inner.line.ok_or(UNSUPPORTED)?;
        let layout = &self.names.layout;
        let is_by_row = inner.indices.iter().any(|index| index.letter == "#" && index.axis == 1);
        let is_of_cases = layout.rows(line).is_none()
            && !term.parts().iter().any(|part| {
                !matches!(&term, Term::Call("abs" | "len", _))
                    && inner.reference(part).is_ok_and(|r| !r.extents.is_empty())
            });
        if is_by_row {
            (self.line, self.is_by_row) = (self.line.max(Some(line)), Some(true));
        } else if function == "total" || is_of_cases || layout.rows(line).is_some() {
            self.is_closing = true;
        } else {
            self.line = self.line.max(Some(line));
        }
        let function = if function == "total" && (is_of_cases || !layout.has_cases) {
            "sum"
        } else {
            function
        };
        Ok(format!("{function}({text})"))
    }

    /// The terms of a chain that has one in each group.
    pub fn links(&mut self, terms: &[&Term], relations: &[Relation]) -> Resolved<Vec<String>> {
        let is_symbolic = |term: &&Term| {
            self.reference(term).is_ok_and(|r| matches!(r.sort, Sort::Text | Sort::Word))
        };
        let is_string = |term: &&Term| {
            self.reference(term).is_ok_and(|r| r.sort == Sort::Text && !r.is_letter())
        };
        let has_string = terms.iter().any(is_string);
        let is_text = terms.iter().any(is_symbolic);
        let mut texts = Vec::new();
        for (position, &term) in terms.iter().enumerate() {
            // In `x <= n/2` the quotient may round down, and in `x < n/2` up.
            let before = position.checked_sub(1).map(|index| relations[index]);
            let roundings =
                [before.map(|r| (r, true)), relations.get(position).map(|&r| (r, false))];
            let mut roundings = roundings.into_iter().flatten().map(|(relation, is_right)| {
                let is_strict = matches!(relation, Relation::Less | Relation::Greater);
                relation.rises().map(|rises| (rises == is_right) == is_strict)
            });
            let first = roundings.next().flatten();
            let rounds_up = first.filter(|_| roundings.all(|other| other == first));
            texts.push(match term {
                // In quotes, a number would be compared with each letter.
                Term::Number(_) if has_string => return Err(UNSUPPORTED),
                Term::Number(digits) if is_text => format!("'{digits}'"),
                Term::Text(digits) if !is_text => {
                    digits.parse::<i64>().map_err(|_| UNSUPPORTED)?.to_string()
                }
                _ => self.term(term, rounds_up)?,
            });
        }
        Ok(texts)
    }

    pub fn condition(&mut self, condition: &Condition) -> Resolved<String> {
        let (parts, word) = match condition {
            Condition::All(parts) => (parts, " and "),
            Condition::Any(parts) => (parts, " or "),
            Condition::Chain(groups, relations) => {
                let mut texts = Vec::new();
                for terms in combinations(groups) {
                    texts.push(match (&terms[..], &relations[..]) {
                        ([term, Term::Set(members)], [Relation::In]) => {
                            let equal = |member: &Term| {
                                Condition::of((*term).clone(), Relation::Equal, member.clone())
                            };
                            format!(
                                "({})",
                                self.condition(&Condition::Any(
                                    members.iter().map(equal).collect()
                                ))?
                            )
                        }
                        _ if relations.contains(&Relation::In) => return Err(UNSUPPORTED),
                        _ => joined(&self.links(&terms, relations)?, relations),
                    });
                }
                return Ok(texts.join(" and "));
            }
        };
        let text = |part: &Condition| match (part, self.condition(part)?) {
            (Condition::Any(_), text) => Ok(format!("({text})")),
            (_, text) => Ok(text),
        };
        Ok(parts.iter().map(text).collect::<Resolved<Vec<_>>>()?.join(word))
    }
}

fn level(op: char) -> usize {
    match op {
        '+' | '-' => 0,
        '^' => 2,
        _ => 1,
    }
}
