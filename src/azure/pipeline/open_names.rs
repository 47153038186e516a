//! Names of stages, jobs and steps that hold a parameter, and references to such names.
//!
//! Both are taken at the parameters' defaults. That keeps `dependsOn: build_${{ parameters.os }}` right in every run if
//! the job's name holds `os` too. A parameter that is in no name chooses between jobs, and cannot be taken so.

use crate::azure::diagnostics::Diagnostics;
use crate::azure::expr::{Expr, Source};
use crate::base::collections::HashSet;
use crate::base::source::Span;

#[derive(Default)]
pub struct OpenNames {
    parameters_in_names: HashSet<String>,
    /// Each with what it decides.
    references: Vec<(Expr, Span, &'static str)>,
}

impl OpenNames {
    pub fn add_name(&mut self, name: &Expr) {
        self.parameters_in_names.extend(name.symbols().map(|symbol| symbol.name.clone()));
    }

    pub fn add_reference(&mut self, reference: &Expr, span: &Span, what: &'static str) {
        if reference.value().is_none() {
            self.references.push((reference.clone(), span.clone(), what));
        }
    }

    pub fn report(&self, diagnostics: &mut Diagnostics) {
        for (reference, span, what) in &self.references {
            for symbol in reference.symbols().filter(|symbol| symbol.source == Source::Parameter) {
                if !self.parameters_in_names.contains(&symbol.name) {
                    diagnostics.take_at_defaults(&Expr::Symbol(symbol.clone()), span, what);
                }
            }
        }
    }
}
