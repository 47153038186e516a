//! Names of stages, jobs and steps that hold a parameter, and references to such names.
//!
//! Both are taken at the parameters' defaults. That keeps `dependsOn: build_${{ parameters.os }}` right in every run if
//! that job's own name holds `os` too. Otherwise the parameter chooses between jobs, and cannot be taken so.

use crate::azure::diagnostics::Diagnostics;
use crate::azure::expr::Expr;
use crate::base::collections::HashSet;
use crate::base::source::Span;

#[derive(Default)]
pub struct OpenNames {
    /// Each parameter with each name that holds it, at the defaults and in lower case.
    names: HashSet<(String, String)>,
    /// The same for the resources of environments, whose names end a part of an output's key, as in `Deploy_web`.
    resources: HashSet<(String, String)>,
    references: Vec<Reference>,
}

struct Reference {
    open: Expr,
    span: Span,
    what: &'static str,
}

fn lower_case_at_defaults(name: &Expr) -> String {
    name.at_defaults().trim().to_lowercase()
}

fn with_each_parameter(name: &Expr) -> impl Iterator<Item = (String, String)> {
    name.symbols().map(|symbol| (symbol.name.clone(), lower_case_at_defaults(name)))
}

impl OpenNames {
    pub fn add_name(&mut self, name: &Expr) {
        self.names.extend(with_each_parameter(name));
    }

    pub fn add_resource(&mut self, name: &Expr) {
        self.resources.extend(with_each_parameter(name));
    }

    /// `what` is what the reference decides.
    pub fn add_reference(&mut self, name: &Expr, span: &Span, what: &'static str) {
        if name.value().is_none() {
            self.references.push(Reference { open: name.clone(), span: span.clone(), what });
        }
    }

    /// For an open part of an expression's text. The name is the word that it stands in.
    pub fn add_word_around(&mut self, (before, open, after): (&[Expr], &Expr, &[Expr]), span: &Span) {
        let ends_a_word = |c: char| !c.is_alphanumeric() && c != '_' && c != '-';
        let [before, after] = [before, after].map(|parts| Expr::concat(parts.iter().cloned()).at_defaults());
        let start = before.rsplit(ends_a_word).next().unwrap_or_default();
        let end = after.split(ends_a_word).next().unwrap_or_default();
        let name = Expr::concat([Expr::text(start), open.clone(), Expr::text(end)]);
        self.add_reference(&name, span, "which job or output an expression reads");
    }

    pub fn report(&self, diagnostics: &mut Diagnostics) {
        for Reference { open, span, what } in &self.references {
            let name = &lower_case_at_defaults(open);
            for symbol in open.symbols() {
                let is_among =
                    |all: &HashSet<(String, String)>, name: &str| all.contains(&(symbol.name.clone(), name.to_owned()));
                let mut endings = name.match_indices('_').filter_map(|(at, _)| name.get(at + 1..));
                if !is_among(&self.names, name) && !endings.any(|ending| is_among(&self.resources, ending)) {
                    diagnostics.take_at_defaults(&Expr::Symbol(symbol.clone()), span, what);
                }
            }
        }
    }
}
