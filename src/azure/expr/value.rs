//! Constants, and Azure's rules for converting and comparing them.

use std::borrow::Cow;
use std::cmp::Ordering;
use std::fmt;
use std::sync::Arc;

use crate::base::work;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Value {
    Null,
    Bool(bool),
    Number(Decimal),
    String(Arc<str>),
    Version(Arc<[u32]>),
}

/// Null counts as a string: Azure compares it just as it does the empty one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Type {
    Bool,
    Number,
    String,
    Version,
    /// A collection, or a value whose type depends on the run.
    Any,
}

/// A number in ten-millionths, the precision at which Azure prints them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
// The usual alignment of an `i128` would make every expression a third larger.
#[repr(Rust, packed(8))]
pub struct Decimal(i128);

const PLACES: usize = 7;
const ONE: i128 = 10_000_000;

impl Decimal {
    fn parse(text: &str) -> Option<Self> {
        let text = text.trim();
        let digits = text.strip_prefix(['+', '-']).unwrap_or(text);
        let (whole, fraction) = digits.split_once('.').unwrap_or((digits, ""));
        let all_digits = |part: &str| part.bytes().all(|byte| byte.is_ascii_digit());
        let whole = if whole.starts_with(',') { return None } else { whole.replace(',', "") };
        if whole.len() + fraction.len() == 0 || !all_digits(&whole) || !all_digits(fraction) {
            return None;
        }
        let scaled: i128 = format!("{whole}{fraction:0<PLACES$.PLACES$}").parse().ok()?;
        Some(Self(if text.starts_with('-') { -scaled } else { scaled }))
    }
}

impl Value {
    pub fn text(text: &str) -> Self {
        work::spend_on_text(text);
        Self::String(text.into())
    }

    pub fn count(count: usize) -> Self {
        Self::Number(Decimal(count as i128 * ONE))
    }

    pub fn parse_number(text: &str) -> Option<Self> {
        Decimal::parse(text).map(Self::Number)
    }

    pub fn parse_version(text: &str) -> Option<Self> {
        let segment = |digits: &str| digits.parse::<u32>().ok().filter(|_| !digits.starts_with('+'));
        let segments: Vec<u32> = text.trim().split('.').map(segment).collect::<Option<_>>()?;
        (2..=4).contains(&segments.len()).then(|| Self::Version(segments.into()))
    }

    pub fn ty(&self) -> Type {
        match self {
            Self::Null | Self::String(_) => Type::String,
            Self::Bool(_) => Type::Bool,
            Self::Number(_) => Type::Number,
            Self::Version(_) => Type::Version,
        }
    }

    /// What [`Self::to_string`] gives, without a copy of a string.
    #[inline]
    pub fn to_text(&self) -> Cow<'_, str> {
        match self {
            Self::Null => Cow::Borrowed(""),
            Self::String(text) => {
                work::spend_on_text(text);
                Cow::Borrowed(text)
            }
            other => Cow::Owned(other.to_string()),
        }
    }

    pub fn is_empty(&self) -> bool {
        self.ty() == Type::String && !self.is_truthy()
    }

    pub fn is_truthy(&self) -> bool {
        match self {
            Self::Null => false,
            Self::Bool(value) => *value,
            Self::Number(number) => number.0 != 0,
            Self::String(text) => !text.is_empty(),
            Self::Version(_) => true,
        }
    }

    /// Whether it is a number with more digits than one of Actions keeps.
    pub fn is_too_long_a_number(&self) -> bool {
        const DIGITS_OF_A_DOUBLE: usize = 15;
        let digits = || self.to_string().bytes().filter(u8::is_ascii_digit).count();
        self.ty() == Type::Number && digits() > DIGITS_OF_A_DOUBLE
    }

    pub fn as_index(&self) -> Option<usize> {
        match self.convert(Type::Number)? {
            Self::Number(number) => usize::try_from(number.0.div_euclid(ONE)).ok(),
            _ => None,
        }
    }

    pub fn convert(&self, to: Type) -> Option<Self> {
        match (to, self) {
            (Type::Bool, _) => Some(Self::Bool(self.is_truthy())),
            (Type::String, _) => Some(Self::text(&self.to_text())),
            (Type::Number, Self::Bool(value)) => Some(Self::count(usize::from(*value))),
            (Type::Number, _) if self.is_empty() => Some(Self::count(0)),
            (Type::Number, Self::Version(_)) | (Type::Any, _) => None,
            (Type::Number, _) => Self::parse_number(&self.to_string()),
            (Type::Version, _) => Self::parse_version(&self.to_string()),
        }
    }

    /// Converts `right` to this value's type first; `None` if it cannot be.
    pub fn compare(&self, right: &Self) -> Option<Ordering> {
        Some(match (self, right.convert(self.ty())?) {
            (Self::Bool(left), Self::Bool(right)) => left.cmp(&right),
            (Self::Number(left), Self::Number(right)) => left.cmp(&right),
            (Self::Version(left), Self::Version(right)) => left.cmp(&right),
            (left, right) => left.to_string().to_uppercase().cmp(&right.to_string().to_uppercase()),
        })
    }

    pub fn equals(&self, right: &Self) -> bool {
        match (self, right) {
            (Self::String(left), Self::String(right)) if left.is_ascii() && right.is_ascii() => {
                left.eq_ignore_ascii_case(right)
            }
            (Self::Null, Self::String(right)) => right.is_empty(),
            _ => self.compare(right) == Some(Ordering::Equal),
        }
    }
}

impl fmt::Display for Value {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Null => Ok(()),
            Self::Bool(value) => out.write_str(if *value { "True" } else { "False" }),
            &Self::Number(Decimal(scaled)) => {
                let sign = if scaled < 0 { "-" } else { "" };
                let full = format!("{sign}{}.{:0PLACES$}", scaled.abs() / ONE, scaled.abs() % ONE);
                out.write_str(full.trim_end_matches('0').trim_end_matches('.'))
            }
            Self::String(text) => {
                work::spend_on_text(text);
                out.write_str(text)
            }
            Self::Version(segments) => {
                out.write_str(&segments.iter().map(u32::to_string).collect::<Vec<String>>().join("."))
            }
        }
    }
}
