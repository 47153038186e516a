//! In a template that is translated by itself, the variables that it reads from whoever calls it.

use std::collections::BTreeSet;

use super::{Binder, Reader, Site};
use crate::actions::{self as gh, Context, Root};
use crate::azure::expr::{Expr, Function as F, Symbol, Trust, Type, Value};
use crate::azure::template::view::View;
use crate::base::collections::HashSet;
use crate::base::finding::Code;
use crate::translate::names::{PARAMETER_PREFIX, env_name, identifier, setting_name};
use crate::translate::plan::holes::TO_SOURCES_VARIABLE;
use crate::translate::signature::{BATCHED_INPUT, Callee, FOLDERS, Form, OWN_INPUTS, VariableInput, mark};
use crate::translate::tables::VARIABLES;
use crate::translate::values::{as_host, env, host, host_symbol, variable, views};

/// Predefined variables that have no fixed expression, and that every job can still work out for itself.
const OF_ANY_JOB: [&str; 15] = [
    "Agent.BuildDirectory",
    "Agent.JobStatus",
    "Agent.MachineName",
    "Agent.TempDirectory",
    "Agent.WorkFolder",
    "Build.ArtifactStagingDirectory",
    "Build.BinariesDirectory",
    "Build.Repository.LocalPath",
    "Build.SourceBranchName",
    "Build.SourcesDirectory",
    "Build.StagingDirectory",
    "Common.TestResultsDirectory",
    "Pipeline.Workspace",
    "System.ArtifactsDirectory",
    "System.DefaultWorkingDirectory",
];
const OF_THE_COMMIT: [&str; 2] = ["Build.SourceVersionAuthor", "Build.SourceVersionMessage"];
const OF_THE_LEG: [&str; 3] = ["System.JobName", "System.JobPositionInPhase", "System.TotalJobsInPhase"];

impl Binder<'_> {
    /// The input that holds the variable. `None` outside a callee, and for what the job works out for itself.
    pub(super) fn read_from_the_caller(&mut self, name: &str, site: Site) -> Option<Expr> {
        let callee = self.facts.entry.role.callee?;
        // A call is checked for the same environment.
        if callee.form == Form::Workflow && name.eq_ignore_ascii_case("Environment.Name") {
            return None;
        }
        if self.works_out(name, callee.form) {
            let assumed = &mut self.shared.interface.assumed;
            if site.depth == 0 && !assumed.iter().any(|(known, key)| known == name && *key == site.key) {
                assumed.push((name.to_owned(), site.key));
            }
            return None;
        }
        let predefined = VARIABLES.get(name).map(|(name, _)| name);
        if site.reader == Reader::Environment && predefined.is_none() && self.plan.writes(name) {
            return None;
        }
        let mut sources: Vec<Expr> = Vec::new();
        if predefined.is_none() && site.key.is_in_step() {
            sources = self.writes.possible_sources(name);
        }
        if predefined.is_none() && self.plan.matrix.has_unknown_keys && site.key.allows(Root::Matrix) {
            sources.push(host(Context::Matrix(setting_name(name))));
        }
        self.writes.read_outside.insert(name.to_lowercase());
        let inputs = self.inputs_for(predefined.unwrap_or(name), callee);
        // A caller that exports a variable which a step sets passes no input, so that the step can also empty it.
        if predefined.is_none() && site.key.is_in_step() && self.plan.writes(name) && sources.is_empty() {
            let trust = inputs.iter().map(Expr::trust).max().unwrap_or_default();
            sources.push(env(&env_name(name), trust));
        }
        sources.extend(inputs);
        Some(Expr::call(F::Coalesce, sources))
    }

    /// The value of a parameter, of which `given` is the input.
    pub(super) fn as_the_caller_gives_it(&mut self, symbol: &Symbol, given: Expr, site: Site) -> Expr {
        let Some(abilities) = self.facts.entry.role.callee.map(|callee| &callee.variant.abilities) else {
            return given;
        };
        if let (Some(view), Some(input)) = (View::of(symbol), as_host(&given)) {
            let Symbol { name, source, payload, .. } = host_symbol(views::read(view, input), symbol.ty);
            let value = Expr::from(Symbol { name, source, payload, ..symbol.clone() });
            let hint = format!("{PARAMETER_PREFIX}{}", setting_name(&views::name(&symbol.name, view)));
            self.computations.hints.insert(value.clone(), hint);
            return value;
        }
        if !site.key.is_in_step() {
            return given;
        }
        let text = match abilities.with_marks.contains(&symbol.name) {
            true => self.with_marks_replaced(symbol, given, &abilities.marked_variables),
            false => given,
        };
        match abilities.with_secrets.contains(&symbol.name) {
            true => Expr::call(F::Coalesce, vec![host(Context::Secret(setting_name(&symbol.name))), text]),
            false => text,
        }
    }

    /// Has a step put into the parameter's text what a call can only mark.
    fn with_marks_replaced(&mut self, symbol: &Symbol, given: Expr, variables: &BTreeSet<String>) -> Expr {
        // The job has to make whatever folder the text may name.
        for folder in ["Build.BinariesDirectory", "Build.StagingDirectory"] {
            self.bind_inlined(&variable(folder), gh::Key::JobSetting);
        }
        let mut values: Vec<(String, Expr)> = FOLDERS.map(|(folder, name)| (mark(name), host(folder))).into();
        for name in variables {
            let value = self.bind_variable(name);
            if value.trust() > symbol.trust {
                self.note(Code::UntranslatableValue, format!("`{}` cannot be given `$({name})` safely", symbol.name));
            }
            values.push((mark(&env_name(name)), value));
        }
        let replaced =
            |text: Expr, (mark, value): (String, Expr)| Expr::call(F::Replace, vec![text, Expr::text(mark), value]);
        let hint = format!("{PARAMETER_PREFIX}{}", setting_name(&symbol.name));
        let read = self.computed(&values.into_iter().fold(given, replaced), &hint);
        match as_host(&read) {
            Some(read) => {
                let (trust, default) = (symbol.trust, symbol.default.clone());
                Symbol { trust, default, ..host_symbol(read.clone(), Type::String) }.into()
            }
            None => read,
        }
    }

    /// A push is a `BatchedCI` or an `IndividualCI` by the caller's trigger.
    pub(super) fn batched_if_the_caller_is(&self, name: &str, value: Expr) -> Expr {
        if name != "Build.Reason" || self.facts.entry.role.callee.is_none() {
            return value;
        }
        let (single, is_batched) =
            (Expr::text("IndividualCI"), host(Context::Input(BATCHED_INPUT.to_owned())).is("true"));
        value.rewrite(&mut |part| (*part == single).then(|| is_batched.pick(Expr::text("BatchedCI"), single.clone())))
    }

    fn works_out(&self, name: &str, form: Form) -> bool {
        match VARIABLES.get(name) {
            // A workflow can read the variable that stands in for it, and an action cannot.
            Some((_, entry)) if entry.azure_only => form == Form::Workflow,
            Some((_, entry)) if entry.value.is_some() => true,
            Some((name, _)) if OF_THE_COMMIT.contains(&name) || OF_THE_LEG.contains(&name) => form == Form::Workflow,
            Some((name, _)) => OF_ANY_JOB.contains(&name),
            None => name == TO_SOURCES_VARIABLE || self.is_machine_variable(name),
        }
    }

    fn inputs_for(&mut self, name: &str, callee: &Callee) -> Vec<Expr> {
        let is_of_a_resource = name.to_lowercase().starts_with("resources.");
        let may_be_secret = (VARIABLES.get(name).is_none() && !is_of_a_resource) || name == "System.AccessToken";
        let is_built = callee.built_names.iter().any(|(built, _)| built.eq_ignore_ascii_case(name));
        let has_environment = callee.form == Form::Workflow && may_be_secret && !self.plan.environment.is_empty();
        let variables = &mut self.shared.interface.variables;
        let mut input = identifier(name);
        let of_variables = variables.values().map(|other| other.input.clone());
        // A parameter that is fixed at the macro of its own name, as in `site: $(site)`, is one input with the variable.
        let own = &self.facts.pipeline.uses.own;
        let is_this_variable = |parameter: &&str| {
            let value = own.scalar(parameter).and_then(|value| value.constant());
            value.is_some_and(|text| text.eq_ignore_ascii_case(&format!("$({name})")))
        };
        let parameters = own.names().filter(|parameter| !is_this_variable(parameter)).map(identifier);
        let parameters = parameters.chain(self.facts.input_names.values().cloned());
        if parameters
            .chain(of_variables)
            .chain(OWN_INPUTS.map(str::to_owned))
            .any(|other| other.eq_ignore_ascii_case(&input))
        {
            input.push_str("-variable");
        }
        let read = variables.entry(name.to_lowercase()).or_insert_with(|| VariableInput {
            variable: name.to_owned(),
            secret: (callee.form == Form::Workflow && may_be_secret).then(|| setting_name(name)),
            input,
            is_predefined: VARIABLES.get(name).is_some(),
            name_input: None,
            readers: HashSet::default(),
        });
        read.readers.insert(self.unit.id.clone());

        let is_guarded = OF_THE_COMMIT.contains(&name) || callee.guarded.contains(&read.input);
        let abilities = &callee.variant.abilities;
        let trust = match abilities.pastes_variable(name, &read.input) {
            _ if is_guarded => Trust::Outsider,
            true => Trust::Maintainer,
            false => Trust::Operator,
        };
        // Scripts judge free text by its default, and take a plain word for data.
        let default = Some(Value::text("value"));
        let given = Symbol { trust, default, ..host_symbol(Context::Input(read.input.clone()), Type::String) };
        let mut sources: Vec<Expr> = read.secret.iter().map(|secret| host(Context::Secret(secret.clone()))).collect();
        sources.push(given.into());
        // A call cannot read the values of an environment, so the job looks them up itself.
        if has_environment && is_built {
            let name = Context::Input(read.name_input.get_or_insert(format!("{}-name", read.input)).clone());
            let look_up =
                |root: Root| gh::Expr::Index(Box::new(Context::All(root).into()), Box::new(name.clone().into()));
            sources.extend([host(look_up(Root::Secrets)), host(look_up(Root::Vars))]);
        } else if has_environment {
            sources.push(host(Context::Variable(setting_name(name))));
        }
        sources
    }
}
