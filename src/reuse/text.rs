//! Splits several texts into what they share and where they differ. Any split is right, as each text is the sum of
//! its parts; the work is in finding the one that the template's author made.

use crate::workflow::{Expr, Piece, Value};

#[derive(Debug, PartialEq)]
pub enum Part {
    Same(Value),
    /// One for each text.
    Different(Vec<Value>),
}

#[derive(Clone, Copy, PartialEq)]
enum Symbol<'a> {
    Char(char),
    Expr(&'a Expr),
}

type Symbols<'a> = &'a [Symbol<'a>];

/// How many symbols must agree for the texts to count as back in step.
const ANCHOR: usize = 8;
/// How far ahead that is looked for, which keeps the time linear.
const LOOKAHEAD: usize = 400;

/// `arguments` holds, for each parameter, its value for each text.
pub fn parts(texts: &[&[Piece]], arguments: &[Vec<&str>]) -> Vec<Part> {
    if let Some(first) = texts.first().filter(|first| texts.iter().all(|text| text == *first)) {
        return vec![Part::Same(first.iter().cloned().collect())];
    }
    let all: Vec<Vec<Symbol<'_>>> = texts.iter().map(|text| symbols(text)).collect();
    let mut rests: Vec<Symbols<'_>> = all.iter().map(Vec::as_slice).collect();
    let mut parts: Vec<Part> = Vec::new();
    while let Some(&first) = rests.first() {
        let shared = (0..first.len()).take_while(|&at| rests.iter().all(|rest| rest.get(at) == first.get(at))).count();
        if rests.iter().all(|rest| rest.len() == shared) {
            parts.push(Part::Same(value(first)));
            break;
        }
        let (start, ends) = argument_at(&rests, shared, arguments).unwrap_or_else(|| difference_at(&rests, shared));
        parts.push(Part::Same(value(first.get(..start).unwrap_or_default())));
        let different = rests.iter().zip(&ends).map(|(rest, &end)| value(rest.get(start..end).unwrap_or_default()));
        parts.push(Part::Different(different.collect()));
        rests = rests.iter().zip(ends).map(|(rest, end)| rest.get(end..).unwrap_or_default()).collect();
    }
    parts
}

fn symbols(pieces: &[Piece]) -> Vec<Symbol<'_>> {
    let mut symbols: Vec<Symbol<'_>> = Vec::new();
    for piece in pieces {
        match piece {
            Piece::Text(text) => symbols.extend(text.chars().map(Symbol::Char)),
            Piece::Expr(expr) => symbols.push(Symbol::Expr(expr)),
        }
    }
    symbols
}

fn value(symbols: Symbols<'_>) -> Value {
    let piece = |symbol: &Symbol<'_>| match symbol {
        Symbol::Char(c) => Piece::Text(c.to_string()),
        Symbol::Expr(expr) => Piece::Expr((*expr).clone()),
    };
    symbols.iter().map(piece).collect()
}

/// A path or an option counts as one word, so that it can still be searched for.
fn is_word(symbol: Option<&Symbol<'_>>) -> bool {
    matches!(symbol, Some(Symbol::Char(c)) if c.is_alphanumeric() || "_-./".contains(*c))
}

fn splits_a_word(text: Symbols<'_>, at: usize) -> bool {
    at.checked_sub(1).is_some_and(|before| is_word(text.get(before)) && is_word(text.get(at)))
}

/// The start and the ends of the parameter whose values explain a difference after `shared` symbols.
fn argument_at(rests: &[Symbols<'_>], shared: usize, arguments: &[Vec<&str>]) -> Option<(usize, Vec<usize>)> {
    let place = |values: &Vec<&str>| {
        let lengths: Vec<usize> = values.iter().map(|value| value.chars().count()).collect();
        let longest = lengths.iter().copied().max()?;
        let is_at = |start: usize| {
            let holds = |(rest, value): (&Symbols<'_>, &&str)| {
                value.chars().zip(start..).all(|(c, at)| rest.get(at) == Some(&Symbol::Char(c)))
            };
            let mut after = rests.iter().zip(&lengths).map(|(rest, length)| rest.get(start + length));
            rests.iter().zip(values).all(holds) && after.next().is_some_and(|next| after.all(|other| other == next))
        };
        let start =
            ((shared + 1).saturating_sub(longest)..=shared).rev().take(LOOKAHEAD).find(|&start| is_at(start))?;
        Some((start, lengths.iter().map(|length| start + length).collect::<Vec<usize>>()))
    };
    arguments.iter().filter_map(place).max_by_key(|(start, ends)| ends.iter().map(|end| end - start).sum::<usize>())
}

/// The whole words from a difference to where the texts agree again.
fn difference_at(rests: &[Symbols<'_>], shared: usize) -> (usize, Vec<usize>) {
    let start = (0..=shared).rev().find(|&at| !rests.iter().any(|rest| splits_a_word(rest, at))).unwrap_or(0);
    let first = rests.first().copied().unwrap_or_default();
    let in_step = |at: usize| {
        let anchor = first.get(at..at + ANCHOR).filter(|_| !splits_a_word(first, at))?;
        let find = |rest: &Symbols<'_>| {
            (shared..shared + LOOKAHEAD)
                .find(|&at| rest.get(at..at + ANCHOR) == Some(anchor) && !splits_a_word(rest, at))
        };
        rests.iter().map(find).collect::<Option<Vec<usize>>>()
    };
    let ends: Vec<usize> =
        (shared..shared + LOOKAHEAD).find_map(in_step).unwrap_or_else(|| rests.iter().map(|rest| rest.len()).collect());
    let before = |back: usize| rests.iter().zip(&ends).map(move |(rest, end)| rest.get(end - back));
    let room = ends.iter().map(|end| end - start).min().unwrap_or(0);
    let agreed = (1..=room).take_while(|&back| before(back).zip(before(back).skip(1)).all(|(a, b)| a == b)).count();
    let is_between_words = |back: &usize| !rests.iter().zip(&ends).any(|(rest, end)| splits_a_word(rest, end - back));
    let back = (0..=agreed).rev().find(is_between_words).unwrap_or(0);
    (start, ends.iter().map(|end| end - back).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn split(texts: &[&str], arguments: &[Vec<&str>]) -> Vec<Part> {
        let values: Vec<Value> = texts.iter().map(|&text| text.into()).collect();
        parts(&values.iter().map(Value::pieces).collect::<Vec<&[Piece]>>(), arguments)
    }

    fn shown(parts: &[Part]) -> String {
        let show = |part: &Part| match part {
            Part::Same(text) => text.to_string(),
            Part::Different(texts) => format!("<{}>", texts.iter().map(Value::to_string).collect::<Vec<_>>().join("|")),
        };
        parts.iter().map(show).collect()
    }

    #[test]
    fn a_difference_is_a_whole_argument_or_whole_words() {
        let texts = ["python3.10 build.py --config Debug", "python3.11 build.py --config Develop"];
        assert_eq!(
            shown(&split(&texts, &[vec!["3.10", "3.11"]])),
            "python<3.10|3.11> build.py --config <Debug|Develop>"
        );
    }

    #[test]
    fn the_parts_add_up_to_each_text() {
        let mut seed: u64 = 7;
        let mut random = move |below: usize| {
            seed = seed.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
            (seed >> 33) as usize % below
        };
        let words = ["", "a", "ab", " ", "\n", "é", "--configure ", "-"];
        for _ in 0..2000 {
            let texts: Vec<String> = (0..3).map(|_| (0..random(7)).map(|_| words[random(8)]).collect()).collect();
            let arguments = [(0..3).map(|_| words[random(8)]).collect()];
            let parts = split(&texts.iter().map(String::as_str).collect::<Vec<&str>>(), &arguments);
            for (index, text) in texts.iter().enumerate() {
                let own = parts.iter().map(|part| match part {
                    Part::Same(text) => text.to_string(),
                    Part::Different(texts) => texts[index].to_string(),
                });
                assert_eq!(&own.collect::<String>(), text);
            }
        }
    }
}
