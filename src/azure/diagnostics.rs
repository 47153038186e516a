//! What every stage notes while one pipeline is compiled, whichever front end read it.

use std::sync::Arc;

use crate::azure::expr::{Expr, Source, Symbol};
use crate::base::collections::IndexMap;
use crate::base::finding::{Code, Difference, Finding};
use crate::base::source::{SourceFile, Span};

#[derive(Default)]
pub struct Diagnostics {
    pub findings: Vec<Finding>,
    /// Root parameters that cannot stay open, each with the finding that says why.
    pub freeze: IndexMap<String, Finding>,
    /// The parameters for which a stage has put in the default, each with the place and what it decides there.
    pub taken_at_defaults: Vec<(Arc<Symbol>, Span, &'static str)>,
    /// The files that were read, by name.
    pub inputs: IndexMap<String, Arc<SourceFile>>,
    /// The aliases of repositories whose templates are not at hand.
    pub absent_repos: Vec<String>,
    /// The template that the pipeline extends was passed through.
    pub passed_through: bool,
}

impl Diagnostics {
    /// Asks the next pass to fix the parameters in `expr` at their defaults, because `expr` decides `what`.
    /// Free-text parameters are fixed first, since that may be enough. False if no parameter can be fixed.
    pub fn freeze(&mut self, expr: &Expr, span: &Span, what: &str) -> bool {
        let parameters = || expr.symbols().filter(|symbol| symbol.source == Source::Parameter);
        let has_free_text = parameters().any(|symbol| symbol.values.is_empty());
        let mut any = false;
        for symbol in parameters().filter(|symbol| symbol.values.is_empty() || !has_free_text) {
            let Some(default) = &symbol.default else { continue };
            let message = format!("parameter `{}` decides {what}, so it is fixed at `{default}`", symbol.name);
            self.freeze.entry(symbol.name.clone()).or_insert(Finding::new(Code::FrozenParameter, span, message));
            any = true;
        }
        any
    }

    /// Notes that the defaults of the parameters in `expr` stand for all their values, though they decide `what`.
    /// A template's uses are compared with what that gives. Any other file needs [`Self::own_up_to_defaults`].
    pub fn take_at_defaults(&mut self, expr: &Expr, span: &Span, what: &'static str) {
        let parameters = expr.symbols().filter(|symbol| symbol.source == Source::Parameter);
        self.taken_at_defaults.extend(parameters.map(|symbol| (symbol.clone(), span.clone(), what)));
    }

    /// Has the next pass fix those parameters. One with no default gets a finding, as does one that callers may pass.
    pub fn own_up_to_defaults(&mut self, has_callers: bool) {
        for (symbol, span, what) in std::mem::take(&mut self.taken_at_defaults) {
            if has_callers || !self.freeze(&Expr::Symbol(symbol.clone()), &span, what) {
                self.findings.push(same_in_every_run(&symbol.name, &span, what));
            }
        }
    }

    /// Like [`Self::freeze`], and gives the `todo` that stands in for `what` unless the next pass settles it.
    pub fn unsettled(&mut self, expr: &Expr, span: &Span, what: &str) -> Finding {
        self.freeze(expr, span, what);
        match expr.symbols().find(|symbol| symbol.source == Source::Parameter) {
            Some(symbol) => Finding::new(
                Code::MissingParameter,
                span,
                format!("parameter `{}` decides {what}, and has no default", symbol.name),
            ),
            None => Finding::new(
                Code::UntranslatableValue,
                span,
                format!("{what} depends on `{expr}`, which only a run knows"),
            ),
        }
    }
}

pub fn same_in_every_run(parameter: &str, span: &Span, what: &str) -> Finding {
    let message = format!("parameter `{parameter}` decides {what} in Azure; here that is the same whatever its value");
    Finding::new(Difference::PARAMETER_DECIDES_NOTHING, span, message)
}
