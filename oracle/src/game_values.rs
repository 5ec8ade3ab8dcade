//! Short partizan games in canonical form, straight from the definitions. Nothing here knows Pawns.
//!
//! The `cgt` crate does the same, but its licence (AGPL) would bind every copy of gainsay, so only
//! the tests use it, to check this.

use rustc_hash::FxHashMap;

/// A canonical form. Two are equal in value exactly when they are the same `Value`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Value(usize);

/// The game in which nobody can move.
pub const ZERO: Value = Value(0);

/// The positions that Left can move to, and those that Right can.
pub type Options = [Vec<Value>; 2];
const LEFT: usize = 0;
const RIGHT: usize = 1;

/// Every form met so far, and what has been worked out about them.
pub struct Values {
    options: Vec<Options>,
    by_options: FxHashMap<Options, Value>,
    /// `at_most[g][h]` says whether g ≤ h.
    at_most: Vec<Vec<Option<bool>>>,
    sums: FxHashMap<(Value, Value), Value>,
}

impl Default for Values {
    fn default() -> Self {
        let (by_options, sums) = Default::default();
        let mut values = Values { options: Vec::new(), by_options, at_most: Vec::new(), sums };
        values.intern(Options::default());
        values
    }
}

impl Values {
    /// The value of the game with these options.
    pub fn of(&mut self, mut options: Options) -> Value {
        while self.drop_dominated(&mut options) || self.bypass_reversible(&mut options) {}
        self.intern(options)
    }

    /// A move in a sum is a move in either part.
    pub fn add(&mut self, g: Value, h: Value) -> Value {
        let (g, h) = (g.min(h), g.max(h));
        if g == ZERO {
            return h;
        }
        if let Some(&sum) = self.sums.get(&(g, h)) {
            return sum;
        }
        let options = [LEFT, RIGHT].map(|side| {
            let in_g = self.options[g.0][side].iter().map(|&option| (option, h));
            let in_h = self.options[h.0][side].iter().map(|&option| (g, option));
            let pairs: Vec<_> = in_g.chain(in_h).collect();
            pairs.into_iter().map(|(g, h)| self.add(g, h)).collect()
        });
        let sum = self.of(options);
        self.sums.insert((g, h), sum);
        sum
    }

    /// g ≤ h unless Left can move from g to something ≥ h, or Right from h to something ≤ g.
    pub fn is_at_most(&mut self, g: Value, h: Value) -> bool {
        if let Some(&Some(known)) = self.at_most[g.0].get(h.0) {
            return known;
        }
        let (lefts, rights) = (self.options[g.0][LEFT].clone(), self.options[h.0][RIGHT].clone());
        let holds = !lefts.into_iter().any(|left| self.is_at_most(h, left))
            && !rights.into_iter().any(|right| self.is_at_most(right, g));
        let row = &mut self.at_most[g.0];
        row.resize(row.len().max(h.0 + 1), None);
        row[h.0] = Some(holds);
        holds
    }

    fn intern(&mut self, options: Options) -> Value {
        *self.by_options.entry(options).or_insert_with_key(|options| {
            self.options.push(options.clone());
            self.at_most.push(Vec::new());
            Value(self.options.len() - 1)
        })
    }

    /// Whether `side` likes `g` no more than `h`.
    fn is_no_better(&mut self, side: usize, g: Value, h: Value) -> bool {
        if side == LEFT { self.is_at_most(g, h) } else { self.is_at_most(h, g) }
    }

    /// Nobody needs an option that is no better than another.
    fn drop_dominated(&mut self, options: &mut Options) -> bool {
        let mut changed = false;
        for side in [LEFT, RIGHT] {
            options[side].sort();
            options[side].dedup();
            let all = options[side].clone();
            options[side]
                .retain(|&g| !all.iter().any(|&h| h != g && self.is_no_better(side, g, h)));
            changed |= options[side].len() < all.len();
        }
        changed
    }

    /// If the other side has a reply to an option that leaves the mover no better off than now, the
    /// option may as well be replaced by the mover's options after that reply.
    fn bypass_reversible(&mut self, options: &mut Options) -> bool {
        for (side, other) in [(LEFT, RIGHT), (RIGHT, LEFT)] {
            for place in 0..options[side].len() {
                for reply in self.options[options[side][place].0][other].clone() {
                    if self.is_no_better_than_game(side, reply, options) {
                        options[side].swap_remove(place);
                        options[side].extend(&self.options[reply.0][side]);
                        return true;
                    }
                }
            }
        }
        false
    }

    /// [`is_no_better`](Self::is_no_better), where the second game is not yet canonical.
    fn is_no_better_than_game(&mut self, side: usize, g: Value, game: &Options) -> bool {
        let other = 1 - side;
        let own = self.options[g.0][side].clone();
        !game[other].iter().any(|&option| self.is_no_better(side, option, g))
            && !own.into_iter().any(|option| self.is_no_better_than_game(other, option, game))
    }
}
