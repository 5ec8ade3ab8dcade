//! Reads single values: integers, decimals, words and strings.

use super::reader::Reader;
use crate::model::{Field, Id, Kind, Span, range};
use gainsay_core::scan::{Invalid, quoted};

impl Reader<'_> {
    #[inline]
    pub fn range(&self, id: Id) -> Result<(i64, i64), Invalid> {
        let variable = &self.model.variables[id];
        range(&variable.lows, &variable.highs, &self.memory).ok_or_else(|| {
            self.scanner
                .invalid(format!("the values so far leave no {} within its bounds", variable.name))
        })
    }

    #[inline]
    pub fn value(&mut self, id: Id, (lo, hi): (i64, i64)) -> Result<i64, Invalid> {
        let variable = &self.model.variables[id];
        let name = &variable.name;
        self.separate()?;
        let index = match &variable.kind {
            &Kind::Decimal { least, places } => {
                return self.decimal(name, (least, places), (lo, hi));
            }
            Kind::Numbers(options) => {
                let value = self.integer(name, (i64::MIN, i64::MAX))?;
                options.binary_search(&value).map_err(|_| {
                    (value.to_string().into_bytes(), options.iter().map(i64::to_string).collect())
                })
            }
            Kind::Words(options) => {
                let token = self.scanner.token(name)?;
                self.clean.extend_from_slice(token);
                let words = || options.iter().map(|&option| self.model.word(option));
                words()
                    .position(|word| word.as_bytes() == token)
                    .ok_or_else(|| (token.to_vec(), words().map(String::from).collect()))
            }
            _ => {
                let value = match variable.width {
                    0 => self.integer(name, (lo, hi))?,
                    width => self.padded(name, width, (lo, hi))?,
                };
                self.notes.measure(id, value, (lo, hi));
                return Ok(value);
            }
        };
        let index = index.map_err(|(found, options): (Vec<u8>, Vec<String>)| {
            self.scanner.invalid(format!(
                "{name} must be one of {{{}}}, not {}",
                options.join(", "),
                quoted(&found)
            ))
        })?;
        Ok(variable.kind.options().map_or(0, |options| options[index]))
    }

    #[inline]
    fn integer(&mut self, name: &str, (lo, hi): (i64, i64)) -> Result<i64, Invalid> {
        let before = self.scanner.rest();
        let value = self.scanner.integer(name, lo, hi)?;
        let taken = &before[..before.len() - self.scanner.rest().len()];
        let token = &taken[taken.iter().take_while(|byte| byte.is_ascii_whitespace()).count()..];
        match token {
            [b'+', ..] | [b'0', _, ..] | [b'-', b'0', ..] => {
                self.clean.extend(value.to_string().bytes())
            }
            _ => self.clean.extend_from_slice(token),
        }
        Ok(value)
    }

    fn padded(&mut self, name: &str, width: usize, (lo, hi): (i64, i64)) -> Result<i64, Invalid> {
        let token = self.scanner.token(name)?;
        let is_written_well = token.iter().all(u8::is_ascii_digit)
            && (token.len() == width || !self.scanner.is_strict());
        match std::str::from_utf8(token).ok().and_then(|text| text.parse().ok()) {
            Some(value) if is_written_well && (lo..=hi).contains(&value) => {
                self.clean.extend(format!("{value:0width$}").bytes());
                Ok(value)
            }
            _ => Err(self.scanner.invalid(format!(
                "{name} must be {lo:0width$} to {hi:0width$}, not {}",
                quoted(token)
            ))),
        }
    }

    /// How much of the next token belongs to a field that the next one touches.
    pub fn glued_length(&self, field: &Field) -> usize {
        let token = self.upcoming().next().unwrap_or_default();
        let run =
            |is_own: &dyn Fn(u8) -> bool| token.iter().take_while(|&&byte| is_own(byte)).count();
        let variable = match field {
            Field::Variable(id) => &self.model.variables[*id],
            Field::Literal(word) => return word.len(),
            Field::Glue => return 0,
        };
        let sign = usize::from(matches!(token.first(), Some(b'-' | b'+')));
        let is_numeral =
            |byte: &&u8| byte.is_ascii_digit() || (**byte == b'.' && variable.kind.places() > 0);
        match (&variable.kind, &variable.list) {
            (Kind::Letters(letters), Some(span)) if span.length.is_some() => {
                run(&|byte| letters.contains(&byte.into()))
            }
            (Kind::Letters(_), Some(span)) => self.count(span).unwrap_or(0) as usize,
            (Kind::Words(words), _) => {
                let words = words.iter().map(|&word| self.model.word(word).as_bytes());
                words.filter(|word| token.starts_with(word)).map(<[u8]>::len).max().unwrap_or(0)
            }
            _ if variable.width > 0 => run(&|byte| byte.is_ascii_digit()).min(variable.width),
            _ => sign + token[sign..].iter().take_while(is_numeral).count(),
        }
    }

    fn decimal(
        &mut self,
        name: &str,
        (least, places): (u32, u32),
        (lo, hi): (i64, i64),
    ) -> Result<i64, Invalid> {
        let token = self.scanner.token(name)?;
        let broken = |rule: String| {
            self.scanner.invalid(format!("{name} must {rule}, not {}", quoted(token)))
        };
        let text = std::str::from_utf8(token).unwrap_or("");
        let (whole, fraction) = text.split_once('.').unwrap_or((text, ""));
        let digits = whole.strip_prefix(['-', '+']).unwrap_or(whole);
        let is_number = digits.len() + fraction.len() > 0
            && digits.bytes().chain(fraction.bytes()).all(|byte| byte.is_ascii_digit());
        if !is_number {
            return Err(broken("be a decimal number".to_string()));
        }
        // Forgiving reading adds or drops zeros at the end.
        let needed = fraction.trim_end_matches('0').len();
        let shown = fraction.len().clamp(least as usize, places as usize);
        if needed > shown || (self.scanner.is_strict() && shown != fraction.len()) {
            let most = if least < places { "at most " } else { "" };
            return Err(broken(format!("have {most}{places} decimals")));
        }
        let units = format!("{whole}{:0<shown$}", &fraction[..needed]);
        let units = if units.ends_with(|c: char| c.is_ascii_digit()) {
            units.parse::<i64>().ok()
        } else {
            Some(0)
        };
        let value = units.and_then(|units| units.checked_mul(10i64.pow(places - shown as u32)));
        let (Some(units), Some(value)) = (units, value.filter(|value| (lo..=hi).contains(value)))
        else {
            return Err(broken(format!(
                "be {} to {}",
                decimal_text(lo, places),
                decimal_text(hi, places)
            )));
        };
        let clean = decimal_text(units, shown as u32);
        if self.scanner.is_strict() && clean != text {
            return Err(broken(format!("be written as {clean}")));
        }
        self.clean.extend(clean.bytes());
        if let Some(transcript) = self.notes.transcript.as_mut().filter(|_| least < places) {
            transcript.places.push(shown as u32);
        }
        Ok(value)
    }

    /// Checks a count that the input doesn't announce.
    pub fn length(&mut self, id: Id, length: i64) -> Result<(), Invalid> {
        let (lo, hi) = self.range(id)?;
        if !(lo..=hi).contains(&length) {
            let name = &self.model.variables[id].name;
            return Err(self.scanner.invalid(format!("{name} must be {lo} to {hi}, not {length}")));
        }
        self.notes.measure(id, length, (lo, hi));
        self.accept(id, length)
    }

    pub fn string(&mut self, id: Id, span: &Span, letters: &[i64]) -> Result<(), Invalid> {
        let variable = &self.model.variables[id];
        let name = &variable.name;
        if span.length.is_none() && self.count(span)? == 0 {
            return Ok(());
        }
        self.separate()?;
        let token = self.scanner.token(name)?;
        if let Some(length) = span.length {
            self.length(length, token.len() as i64)?;
        }
        let count = self.count(span)?;
        if token.len() as u64 != count {
            return Err(self
                .scanner
                .invalid(format!("{name} must have {count} characters, not {}", token.len())));
        }
        let allowed = letters.iter().fold(0u128, |allowed, letter| allowed | 1 << letter);
        if let Some(index) = token.iter().position(|&byte| byte >= 128 || allowed >> byte & 1 == 0)
        {
            let alphabet: String = letters.iter().map(|&letter| self.model.word(letter)).collect();
            let rule = format!(
                "{name} must consist of [{alphabet}], not {}",
                quoted(&token[index..=index])
            );
            return Err(self.scanner.invalid_at(self.scanner.token_start() + index, rule));
        }
        self.clean.extend_from_slice(token);
        if !variable.is_plain() || self.notes.transcript.is_some() {
            for (index, &byte) in token.iter().enumerate() {
                self.memory.values[span.position] = i128::from(span.first) + index as i128;
                self.accept(id, byte.into())
                    .map_err(|invalid| Invalid { column: invalid.column + index, ..invalid })?;
            }
        }
        Ok(())
    }
}

/// `units` divided by 10 to the power `places`, with that many digits after the point.
pub fn decimal_text(units: i64, places: u32) -> String {
    let (sign, scale) = (if units < 0 { "-" } else { "" }, 10u64.pow(places));
    let (whole, fraction) = (units.unsigned_abs() / scale, units.unsigned_abs() % scale);
    match places as usize {
        0 => format!("{sign}{whole}"),
        places => format!("{sign}{whole}.{fraction:0places$}"),
    }
}
