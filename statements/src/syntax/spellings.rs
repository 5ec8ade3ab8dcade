//! The ways in which authors and browsers spell one sign.

/// Each symbol after its other spellings. Longer spellings come before their beginnings.
#[rustfmt::skip]
pub const SYMBOLS: &[(&str, &str)] = &[
    ("\\ldots \\cdots \\dots \\dotsc \\dotsb \\vdots \\ddots … ⋯ ⋮ ︙", "..."),
    ("\\leqslant \\leqq \\leq \\le ≤ ⩽ ≦", "<="), ("\\geqslant \\geqq \\geq \\ge ≥ ⩾ ≧", ">="),
    ("\\neq \\ne \\notin ∉ ≠ \u{338}= =\u{338} \u{e020}=", "!="), ("\\Rightarrow \\implies \\to \\Longrightarrow ⇒ ⟹", "=>"),
    ("==", "="), ("\\lt ＜", "<"), ("\\gt ＞", ">"), ("\\cdot \\times · ⋅ × ∗", "*"), ("− –", "-"),
    ("\\in ∈", "∈"), ("\\sum \\Sigma ∑ Σ", "∑"), ("\\lvert \\rvert \\vert \\mid ∣", "|"),
    ("\\frac \\dfrac \\tfrac \\cfrac", "frac"), ("\\lfloor ⌊", "⌊"), ("\\rfloor ⌋", "⌋"),
    ("\\lceil ⌈", "⌈"), ("\\rceil ⌉", "⌉"), ("\\bmod \\pmod \\mod", "%"), ("\\equiv", "≡"), ("\\lbrace \\{", "{"),
    ("\\rbrace \\}", "}"), ("\\prime ′ ’", "'"), ("\\colon", ":"), ("，", ","), ("（", "("), ("）", ")"),
    ("", "+"), ("", "/"), ("", "["), ("", "]"), ("", ";"), ("", "^"), ("", "_"), ("", "—"), ("!", "."),
];

/// Commands that only change how a formula looks.
#[rustfmt::skip]
pub const STYLES: &[&str] = &[
    "left", "right", "displaystyle", "textstyle", "limits", "big", "Big", "bigl", "bigr", "rm", "bf",
    "it", "mathit", "mathbf", "boldsymbol", "textbf", "textit", "mathrm", "operatorname", "text",
    "textrm", "mbox", "bm", "mathsf", "underline",
];
pub const SPACES: &[&str] = &[",", ";", "!", " ", ":", "quad", "qquad", "\\"];
pub const GREEK: &[&str] = &["ell", "alpha", "beta", "gamma", "delta", "theta", "lambda", "sigma"];
/// Words that keep their meaning inside a formula.
pub const CONNECTIVES: &[&str] = &["and", "or", "if", "for", "the", "length", "of"];
pub const SUPERSCRIPTS: &str = "⁰¹²³⁴⁵⁶⁷⁸⁹";

pub fn closing(quote: char) -> char {
    [('“', '”'), ('«', '»'), ('‘', '’')].iter().find(|pair| pair.0 == quote).map_or(quote, |p| p.1)
}

/// The letter of which `c` is Unicode's mathematical italic.
pub fn italic(c: char) -> Option<char> {
    match c {
        '𝐴'..='𝑍' => char::from_u32(c as u32 - '𝐴' as u32 + 'A' as u32),
        '𝑎'..='𝑧' => char::from_u32(c as u32 - '𝑎' as u32 + 'a' as u32),
        'ℎ' => Some('h'),
        _ => None,
    }
}
