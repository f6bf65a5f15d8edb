//! One value of a table.

use std::borrow::Cow;

use crate::{Interval, format};

/// A value, kept both as people read it and in full for CSV.
///
/// Text, whole numbers, floats, `bool` and an `Option` of any of them convert with `into()`.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Cell {
    value: Value,
    shown: Option<String>,
    look: Option<Box<Look>>,
}

/// How a page sets a cell apart.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Look {
    Link(String),
    Tone(Tone),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Tone {
    Good,
    Bad,
    /// The evidence does not decide.
    Open,
    /// There is no evidence.
    Absent,
}

#[derive(Clone, Debug, Default, PartialEq)]
enum Value {
    #[default]
    Unknown,
    Text(String),
    Flag(bool),
    Whole(i128),
    Real(f64),
}

impl Cell {
    /// A number that people see as `shown`, such as the result of a [`format`](crate::format) function.
    pub fn number(value: f64, shown: impl Into<String>) -> Self {
        Self { shown: Some(shown.into()), ..value.into() }
    }

    /// A number that people see with this many decimals.
    pub fn fixed(value: f64, decimals: usize) -> Self {
        Self::number(value, format::fixed(value, decimals))
    }

    /// A number that people see as `12.3k`.
    pub fn compact(value: f64) -> Self {
        Self::number(value, format::compact(value))
    }

    /// A share, where 1 is all, that people see as a percentage.
    pub fn percent(share: f64, decimals: usize) -> Self {
        Self::number(share, format::percent(share, decimals))
    }

    /// Milliseconds, that people see in a unit that suits them.
    pub fn millis(milliseconds: f64) -> Self {
        Self::number(milliseconds, format::millis(milliseconds))
    }

    /// An estimate that people see with its interval. CSV gets the estimate alone.
    pub fn interval(estimate: Interval, decimals: usize) -> Self {
        Self::number(estimate.value, format::interval(estimate, decimals))
    }

    /// The ends of an interval, as `5.21 to 5.83`, unless the value is exact.
    pub(crate) fn range(Interval { low, high, .. }: Interval, show: impl Fn(f64) -> String) -> Option<Self> {
        (low < high).then(|| Self::number(low, format!("{} to {}", show(low), show(high))))
    }

    /// An estimate, its lower end and its upper end, for three columns.
    pub(crate) fn with_ends(estimate: Option<Interval>) -> [Self; 3] {
        estimate.map_or_else(Default::default, |Interval { value, low, high }| [value, low, high].map(Self::from))
    }

    /// On a page, a link to the heading with this anchor, or to a place such as `game=6`.
    pub(crate) fn leading_to(self, anchor: &str) -> Self {
        Self { look: Some(Box::new(Look::Link(format!("#{anchor}")))), ..self }
    }

    /// On a page, a verdict that stands out.
    pub(crate) fn toned(self, tone: Tone) -> Self {
        Self { look: Some(Box::new(Look::Tone(tone))), ..self }
    }

    pub(crate) fn look(&self) -> Option<&Look> {
        self.look.as_deref()
    }

    /// The value for people, on one line.
    pub(crate) fn shown(&self) -> String {
        match (&self.shown, &self.value) {
            (Some(text), _) | (None, Value::Text(text)) => format::one_line(text),
            (None, Value::Unknown) => format::UNKNOWN.into(),
            (None, Value::Flag(flag)) => if *flag { "yes" } else { "no" }.into(),
            (None, Value::Whole(number)) => {
                format!("{}{}", if *number < 0 { "-" } else { "" }, format::count(number.unsigned_abs() as u64))
            }
            (None, Value::Real(number)) => format::significant(*number, 3),
        }
    }

    /// The value for programs.
    pub(crate) fn csv(&self) -> Cow<'_, str> {
        match &self.value {
            Value::Unknown => "".into(),
            Value::Text(text) if is_formula(text) => format!("'{text}").into(),
            Value::Text(text) => text.into(),
            Value::Flag(flag) => flag.to_string().into(),
            Value::Whole(number) => number.to_string().into(),
            Value::Real(number) => number.to_string().into(),
        }
    }

    pub(crate) fn as_number(&self) -> Option<f64> {
        match self.value {
            Value::Whole(number) => Some(number as f64),
            Value::Real(number) => Some(number),
            _ => None,
        }
    }

    fn of(value: Value) -> Self {
        Self { value, ..Self::default() }
    }
}

/// Whether a spreadsheet could run this text. A signed number is only a number.
fn is_formula(text: &str) -> bool {
    let is_number = || text.parse::<f64>().is_ok_and(f64::is_finite);
    text.starts_with(['\t', '\r']) || (text.trim_start().starts_with(['=', '+', '-', '@']) && !is_number())
}

impl From<String> for Cell {
    fn from(text: String) -> Self {
        Self::of(Value::Text(text))
    }
}

impl From<&String> for Cell {
    fn from(text: &String) -> Self {
        text.clone().into()
    }
}

impl From<&str> for Cell {
    fn from(text: &str) -> Self {
        text.to_owned().into()
    }
}

impl From<bool> for Cell {
    fn from(flag: bool) -> Self {
        Self::of(Value::Flag(flag))
    }
}

impl From<f64> for Cell {
    fn from(number: f64) -> Self {
        Self::of(if number.is_finite() { Value::Real(number) } else { Value::Unknown })
    }
}

impl<T: Into<Cell>> From<Option<T>> for Cell {
    fn from(value: Option<T>) -> Self {
        value.map_or_else(Self::default, Into::into)
    }
}

macro_rules! whole_numbers {
    ($($kind:ty),*) => {$(
        impl From<$kind> for Cell {
            fn from(number: $kind) -> Self {
                Self::of(Value::Whole(number as i128))
            }
        }
    )*};
}
whole_numbers!(u8, u16, u32, u64, usize, i32, i64);

/// A table row from values of mixed types: `row!["tt", 12_u64, Cell::fixed(5.5, 2)]`.
#[macro_export]
macro_rules! row {
    ($($value:expr),* $(,)?) => { vec![$($crate::Cell::from($value)),*] };
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn formulas_are_defused_and_negative_numbers_are_not() {
        for formula in ["=1+1", "+A1", "-2+3", "@SUM(A1)", "\tx", " =1", "-inf"] {
            assert_eq!(Cell::from(formula).csv(), format!("'{formula}"));
        }
        for plain in ["-35", "-0.5", "#-3", "a=b", ""] {
            assert_eq!(Cell::from(plain).csv(), plain);
        }
        assert_eq!(Cell::from(-1234).csv(), "-1234");
        assert_eq!(Cell::from(-1234).shown(), "-1,234");
        assert_eq!(Cell::from(f64::NAN).csv(), "");
    }
}
