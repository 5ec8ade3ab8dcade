//! Formulas as a statement has them, with their names still unresolved.

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Term {
    Number(String),
    Text(String),
    /// A name and its subscripts.
    Name(String, Vec<Term>),
    /// One of `+ - * / % ^`, or a space for a product without a sign.
    Binary(char, Box<Term>, Box<Term>),
    Negative(Box<Term>),
    /// `abs`, `min`, `max`, `gcd`, `floor`, `ceil`, `sum` over a list and `total` over all cases.
    Call(&'static str, Vec<Term>),
    Tuple(Vec<Term>),
    Set(Vec<Term>),
    /// `a_1, a_2, …, a_n` by its first and last.
    Run(Box<Term>, Box<Term>),
    Dots,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Relation {
    Less,
    AtMost,
    Greater,
    AtLeast,
    Equal,
    Unequal,
    In,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Condition {
    /// `1 <= u, v <= n`: every term of a group is related to every term of the next.
    Chain(Vec<Vec<Term>>, Vec<Relation>),
    All(Vec<Condition>),
    Any(Vec<Condition>),
}

impl Term {
    pub fn number(value: i128) -> Term {
        let digits = Term::Number(value.unsigned_abs().to_string());
        if value < 0 { Term::Negative(Box::new(digits)) } else { digits }
    }

    pub fn name(name: &str) -> Term {
        Term::Name(name.into(), Vec::new())
    }

    pub fn join(self, op: char, other: Term) -> Term {
        Term::Binary(op, Box::new(self), Box::new(other))
    }

    pub fn call(self, function: &'static str) -> Term {
        Term::Call(function, vec![self])
    }

    /// The sum, without a needless `+ 0` or `- 1 + 1`.
    pub fn plus(self, amount: i128) -> Term {
        let (base, offset) = self.split_offset();
        match (base, offset.saturating_add(amount)) {
            (None, sum) => Term::number(sum),
            (Some(base), 0) => base.clone(),
            (Some(base), sum @ 1..) => base.clone().join('+', Term::number(sum)),
            (Some(base), sum) => base.clone().join('-', Term::number(sum.saturating_neg())),
        }
    }

    /// `n - 1` as `n` and -1.
    pub fn split_offset(&self) -> (Option<&Term>, i128) {
        match (self, self.constant()) {
            (_, Some(value)) => (None, value),
            (Term::Binary(op @ ('+' | '-'), base, amount), _) => match amount.constant() {
                Some(amount) if *op == '+' => (Some(base), amount),
                Some(amount) => (Some(base), amount.saturating_neg()),
                None => (Some(self), 0),
            },
            _ => (Some(self), 0),
        }
    }

    /// The name, if it has no subscript.
    pub fn as_bare(&self) -> Option<&str> {
        match self {
            Term::Name(name, subscripts) if subscripts.is_empty() => Some(name),
            _ => None,
        }
    }

    /// The name of `a`, `a_i` or `a_1, …, a_n`.
    pub fn base(&self) -> Option<&str> {
        match self {
            Term::Name(name, _) => Some(name),
            Term::Run(first, _) => first.base(),
            _ => None,
        }
    }

    pub fn children(&self) -> Vec<&Term> {
        match self {
            Term::Name(_, terms) | Term::Call(_, terms) | Term::Tuple(terms) | Term::Set(terms) => {
                terms.iter().collect()
            }
            Term::Binary(_, a, b) | Term::Run(a, b) => vec![a, b],
            Term::Negative(term) => vec![term],
            Term::Number(_) | Term::Text(_) | Term::Dots => Vec::new(),
        }
    }

    /// This term and all within it.
    pub fn parts(&self) -> Vec<&Term> {
        let mut parts = vec![self];
        let mut next = 0;
        while let Some(part) = parts.get(next) {
            parts.extend(part.children());
            next += 1;
        }
        parts
    }

    /// Replaces each outermost part for which `change` has a replacement.
    pub fn replace(&self, change: &dyn Fn(&Term) -> Option<Term>) -> Term {
        let all = |terms: &[Term]| terms.iter().map(|term| term.replace(change)).collect();
        let boxed = |term: &Term| Box::new(term.replace(change));
        change(self).unwrap_or_else(|| match self {
            Term::Name(name, terms) => Term::Name(name.clone(), all(terms)),
            Term::Call(function, terms) => Term::Call(function, all(terms)),
            Term::Tuple(terms) => Term::Tuple(all(terms)),
            Term::Set(terms) => Term::Set(all(terms)),
            Term::Binary(op, a, b) => Term::Binary(*op, boxed(a), boxed(b)),
            Term::Run(a, b) => Term::Run(boxed(a), boxed(b)),
            Term::Negative(term) => Term::Negative(boxed(term)),
            Term::Number(_) | Term::Text(_) | Term::Dots => self.clone(),
        })
    }

    /// The subscript `ij`, `11` or `1W`, as the two that it may stand for.
    pub fn unpacked(&self) -> Option<[Term; 2]> {
        match self {
            Term::Binary(' ', a, b) => Some([(**a).clone(), (**b).clone()]),
            Term::Number(digits) if digits.len() == 2 => {
                Some([&digits[..1], &digits[1..]].map(|digit| Term::Number(digit.into())))
            }
            Term::Name(name, subscripts) if name.len() == 2 && !name.starts_with('#') => {
                Some([Term::name(&name[..1]), Term::Name(name[1..].into(), subscripts.clone())])
            }
            _ => None,
        }
    }

    pub fn constant(&self) -> Option<i128> {
        self.value(&|_| None)
    }

    /// The integer value, given those of names.
    pub fn value(&self, of: &dyn Fn(&Term) -> Option<i128>) -> Option<i128> {
        match self {
            Term::Number(digits) => digits.parse().ok(),
            Term::Negative(term) => term.value(of)?.checked_neg(),
            // `1.5 × 10^5`
            Term::Binary('*', a, b) if matches!(&**a, Term::Number(digits) if digits.contains('.')) =>
            {
                let Term::Number(digits) = &**a else { return None };
                let (whole, places) = digits.split_once('.')?;
                let product =
                    [whole, places].concat().parse::<i128>().ok()?.checked_mul(b.value(of)?)?;
                let scale = 10i128.checked_pow(places.len().try_into().ok()?)?;
                (product % scale == 0).then(|| product / scale)
            }
            Term::Binary(op, a, b) => {
                let (a, b) = (a.value(of)?, b.value(of)?);
                match op {
                    '+' => a.checked_add(b),
                    '-' => a.checked_sub(b),
                    '/' => a.checked_div(b),
                    '%' => a.checked_rem(b),
                    '^' => a.checked_pow(b.try_into().ok()?),
                    _ => a.checked_mul(b),
                }
            }
            Term::Call("floor", terms) => terms.first()?.value(of),
            _ => of(self),
        }
    }

    /// Whether two formulas are one function, judged by their values at arbitrary small points.
    pub fn is_same(&self, other: &Term) -> bool {
        let at = |term: &Term, seed: i128| {
            let letters = |name: &str| {
                name.bytes().map(|c| 2 + i128::from(c) * seed % 59).reduce(i128::saturating_mul)
            };
            term.value(&|part| match part {
                Term::Call("abs", inner) => Some(letters(inner.first()?.base()?)? + 1),
                _ => letters(part.base()?),
            })
        };
        self == other
            || [7, 11]
                .iter()
                .all(|&seed| at(self, seed).is_some_and(|v| Some(v) == at(other, seed)))
    }
}

impl Relation {
    pub fn symbol(self) -> &'static str {
        match self {
            Relation::Less => "<",
            Relation::AtMost => "<=",
            Relation::Greater => ">",
            Relation::AtLeast => ">=",
            Relation::Equal => "=",
            Relation::Unequal => "!=",
            Relation::In => "∈",
        }
    }

    /// Whether the values rise from left to right, if it orders them.
    pub fn rises(self) -> Option<bool> {
        match self {
            Relation::Less | Relation::AtMost => Some(true),
            Relation::Greater | Relation::AtLeast => Some(false),
            _ => None,
        }
    }
}

impl Condition {
    pub fn of(left: Term, relation: Relation, right: Term) -> Condition {
        Condition::Chain(vec![vec![left], vec![right]], vec![relation])
    }

    pub fn between(low: Term, term: Term, high: Term) -> Condition {
        Condition::Chain(vec![vec![low], vec![term], vec![high]], vec![Relation::AtMost; 2])
    }

    /// The two sides, if this is one comparison of single terms.
    pub fn as_pair(&self) -> Option<(&Term, Relation, &Term)> {
        let Condition::Chain(groups, relations) = self else { return None };
        match (&groups[..], &relations[..]) {
            ([a, b], &[relation]) if a.len() == 1 && b.len() == 1 => Some((&a[0], relation, &b[0])),
            _ => None,
        }
    }

    pub fn terms(&self) -> Vec<&Term> {
        match self {
            Condition::Chain(groups, _) => groups.iter().flatten().collect(),
            Condition::All(parts) | Condition::Any(parts) => {
                parts.iter().flat_map(Condition::terms).collect()
            }
        }
    }

    pub fn replace(&self, change: &dyn Fn(&Term) -> Option<Term>) -> Condition {
        let all = |parts: &[Condition]| parts.iter().map(|part| part.replace(change)).collect();
        let group = |terms: &Vec<Term>| terms.iter().map(|term| term.replace(change)).collect();
        match self {
            Condition::Chain(groups, relations) => {
                Condition::Chain(groups.iter().map(group).collect(), relations.clone())
            }
            Condition::All(parts) => Condition::All(all(parts)),
            Condition::Any(parts) => Condition::Any(all(parts)),
        }
    }
}
