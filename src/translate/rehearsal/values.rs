//! What a step's inputs can come to, as far as the YAML tells before any job is planned.

use crate::azure::expr::text::{self, Part};
use crate::azure::expr::{Expr, Source, logic};
use crate::azure::pipeline::{Strategy, Variable, VariableKind};
use crate::base::collections::{HashMap, IndexSet};
use crate::base::work;
use crate::translate::tables::VARIABLES;
use crate::translate::values::{macros, variables_in};

/// How often macros are replaced in the result of replacing others, and how long the text may grow. Past either, the
/// text passes no test.
const MOST_ROUNDS: usize = 8;
const MOST_BYTES: usize = 65_536;

/// Every value that the YAML gives a variable of one job, at any level and under any condition.
pub(super) struct Definitions<'p>(HashMap<String, Vec<&'p Expr>>);

impl<'p> Definitions<'p> {
    pub fn new(levels: [&'p [Variable]; 3], strategy: &'p Strategy) -> Self {
        let written = levels.into_iter().flatten().filter_map(|variable| match &variable.kind {
            VariableKind::Value { name, value } => Some((name, value)),
            _ => None,
        });
        let legs = if let Strategy::Matrix(legs) = strategy { legs.as_slice() } else { &[] };
        let of_legs = legs.iter().flat_map(|leg| &leg.values).map(|(name, value)| (name, value));
        let mut values: HashMap<String, Vec<&'p Expr>> = HashMap::default();
        for (name, value) in written.chain(of_legs) {
            values.entry(name.to_lowercase()).or_default().push(value);
        }
        Self(values)
    }

    /// Whether a condition reads only what the YAML defines or Azure predefines, and so needs no secret.
    pub fn can_tell(&self, condition: &Expr) -> bool {
        let is_predefined = |name: &str| VARIABLES.get(name).is_some_and(|(name, _)| name != "System.AccessToken");
        let is_known = |name: &str| match self.with_macros_replaced(&format!("$({name})")) {
            Some(text) => {
                text::parts(&text).iter().all(|part| !matches!(part, Part::Macro(name) if !is_predefined(name)))
            }
            None => false,
        };
        variables_in(&macros::references(condition)).all(is_known)
    }

    /// What the name of a pool, a group or the like can be. One that is a single macro stands for each of its values.
    pub fn names(&self, name: &Expr) -> Vec<String> {
        let mut names: Vec<String> = Vec::new();
        for written in each_text(name) {
            let values = match text::parts(&written).as_slice() {
                [Part::Macro(variable)] => self.0.get(&variable.to_lowercase()),
                _ => None,
            };
            let texts =
                values.map_or(vec![written], |values| values.iter().flat_map(|value| each_text(value)).collect());
            names.extend(texts.into_iter().map(|text| self.with_macros_replaced(&text).unwrap_or(text)));
        }
        names
    }

    /// The runs in which `accepts` holds for the value's text.
    pub fn passes(&self, value: &Expr, accepts: &dyn Fn(&str) -> bool) -> Expr {
        let accepts = |text: &str| self.with_macros_replaced(text).is_some_and(|text| accepts(&text));
        let passes = |arm: &Expr| {
            let by_default = arm.at_defaults();
            if !accepts(&by_default) {
                Expr::FALSE
            } else if accepts(&text::with_holes(arm).0) {
                Expr::TRUE
            } else if arm.symbols().all(|symbol| symbol.source == Source::Parameter) {
                arm.stringified().is(&by_default)
            } else {
                Expr::FALSE
            }
        };
        let arms = logic::cases(value).unwrap_or_else(|| logic::arms(value));
        if arms.iter().all(|(_, arm)| passes(arm).is_true()) {
            return Expr::TRUE;
        }
        Expr::any(arms.iter().map(|(guard, arm)| guard.and(&passes(arm))))
    }

    /// A variable that has several values is replaced by them all, so that each is tested.
    fn with_macros_replaced(&self, text: &str) -> Option<String> {
        let mut text = text.to_owned();
        for _ in 0..MOST_ROUNDS {
            let mut replaced = String::new();
            for part in text::parts(&text) {
                match part {
                    Part::Literal(literal) => replaced.push_str(literal),
                    Part::Macro(name) => {
                        replaced.push_str(&self.texts_of(name).unwrap_or_else(|| format!("$({name})")))
                    }
                }
                if replaced.len() > MOST_BYTES {
                    return None;
                }
            }
            if !work::spend_on_text(&replaced) {
                return None;
            }
            if replaced == text {
                return Some(text);
            }
            text = replaced;
        }
        None
    }

    fn texts_of(&self, name: &str) -> Option<String> {
        let mut texts: IndexSet<String> = IndexSet::default();
        for value in self.0.get(&name.to_lowercase())? {
            for (_, arm) in logic::cases(value).unwrap_or_else(|| logic::arms(value)) {
                texts.extend([arm.at_defaults(), text::with_holes(&arm).0]);
            }
        }
        Some(Vec::from_iter(texts).join(" "))
    }
}

fn each_text(value: &Expr) -> Vec<String> {
    let arms = logic::cases(value).unwrap_or_else(|| logic::arms(value));
    arms.iter().map(|(_, arm)| arm.at_defaults().trim().to_owned()).collect()
}

/// Whether each of the paths or patterns in a text stays in the job's own folders.
pub(super) fn stays_in_the_workspace(text: &str) -> bool {
    let paths = text.split(|letter: char| letter.is_whitespace() || letter == ';');
    paths.map(|path| path.trim_matches(['"', '\''])).all(|path| {
        let is_absolute = path.starts_with(['/', '\\', '~', '%', text::HOLE]) || path.get(1..2) == Some(":");
        let starts_anywhere = match text::parts(path).first() {
            Some(Part::Macro(name)) => VARIABLES.get(name).is_none(),
            _ => path.starts_with('$'),
        };
        !is_absolute && !starts_anywhere && !path.split(['/', '\\']).any(|segment| segment == "..")
    })
}
