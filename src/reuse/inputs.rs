//! The inputs of a template's file: its parameters, what it reads of its caller, and which of them are code.

use crate::actions::{Comparison, Context, Expr, Input, InputKind, Step, Value, Values};
use crate::azure::expr::{Type, text};
use crate::azure::template::view::{Reading, Selector, View};
use crate::base::collections::{HashSet, IndexSet};
use crate::translate::signature::{
    ARTIFACT_INPUT, BATCHED_INPUT, FOLDERS, Form, MacroDefault, Signature, evaluated_inputs, mark,
};
use crate::translate::{env_name, identifier};

const IS_CODE: &str = "It is pasted into a script as code, so pass only text that you trust.";
const IS_EVALUATED: &str = "A script may run it as code, so pass only text that you trust.";

pub fn optional(name: &str, description: String) -> Input {
    let (name, description) = (name.to_owned(), Some(description));
    Input { name, comments: Vec::new(), description, kind: InputKind::String, default: Some(Value::default()) }
}

/// `reads` is all that the file's jobs or steps read.
pub fn declare(signature: &Signature, reads: &IndexSet<Context>) -> Vec<Input> {
    let is_action = signature.callee.form == Form::Action;
    let abilities = &signature.callee.variant.abilities;
    let mut inputs = signature.workflow.on.inputs.clone();
    for (input, parameter) in inputs.iter_mut().zip(&signature.parameters) {
        let name = &parameter.symbol.name;
        let kind = match &input.kind {
            _ if View::of(&parameter.symbol).is_some() => Some(describe_json(name, signature)),
            _ if signature.callee.connections.contains(name) => {
                Some("Only a name: the connection's fields are passed one by one.".to_owned())
            }
            _ if abilities.with_marks.contains(name) && reads.contains(&Context::Input(input.name.clone())) => {
                let folders = FOLDERS.into_iter().map(|(_, name)| name.to_owned());
                let names = folders.chain(abilities.marked_variables.iter().map(|name| env_name(name)));
                let marks: Vec<String> = names.map(|name| mark(&name)).collect();
                Some(format!("The job replaces `{}` in it.", marks.join("` and `")))
            }
            _ if abilities.with_secrets.contains(name) => {
                Some("The secret of this name counts instead, if it is given.".to_owned())
            }
            InputKind::Boolean if is_action => Some("Either `true` or `false`.".to_owned()),
            InputKind::Number if is_action => Some("A number.".to_owned()),
            InputKind::Choice(options) => Some(format!("One of `{}`.", options.join("`, `"))),
            _ => None,
        };
        if is_action && input.description.is_none() && kind.is_none() {
            input.description = Some("A parameter of the template.".to_owned());
        }
        kind.iter().for_each(|sentence| add_sentence(input, sentence));
        match MacroDefault::of(&parameter.symbol, signature.callee.form) {
            Some(MacroDefault::OfTheInput) => input.default = signature.interface.defaults.get(name).cloned(),
            Some(MacroDefault::WhenEmpty) => {
                let default = input.default.replace(Value::default()).unwrap_or_default();
                add_sentence(input, &format!("Empty stands for {}.", in_words(&default.to_string())));
            }
            None => {}
        }
    }
    inputs.extend(closed_parameters(signature));
    let is_read = |name: &str| reads.contains(&Context::Input(name.to_owned()));
    let mut is_first = true;
    for read in signature.interface.variables.values() {
        let built = signature.callee.built_names.iter().find(|(name, _)| name.eq_ignore_ascii_case(&read.variable));
        let what = match built {
            Some(_) => {
                format!("the variable whose name the template builds from a parameter, here `{}`", read.variable)
            }
            None => format!("the caller's variable `{}`", read.variable),
        };
        if is_read(&read.input) {
            let input = optional(&read.input, format!("The value of {what}."));
            // An action's input must have a description, and a library's should.
            let is_plain = !is_action && !signature.callee.is_published && built.is_none();
            let comments = (is_plain && std::mem::take(&mut is_first))
                .then(|| " The values of the caller's variables.".to_owned());
            inputs.push(if is_plain {
                Input { description: None, comments: comments.into_iter().collect(), ..input }
            } else {
                input
            });
        }
        if let Some(name) = read.name_input.as_ref().filter(|name| is_read(name)) {
            let description =
                format!("In place of `{}`: the name of a secret or variable of the job's environment.", read.input);
            inputs.push(optional(name, description));
        }
    }
    for name in other_inputs(signature, reads) {
        let description = match name.rsplit_once('-') {
            _ if name == ARTIFACT_INPUT => "The name of the run's artifact, if it has just one.".to_owned(),
            _ if name == BATCHED_INPUT => "`true` if `Build.Reason` is to be `BatchedCI` for a push.".to_owned(),
            _ if signature.interface.suffix_inputs.contains(&name) => {
                "Tells this upload from others of the same name.".to_owned()
            }
            Some((alias, "owner")) => format!("The owner of the repository `{alias}`."),
            Some((alias, "ref")) => format!("The branch or tag of the repository `{alias}`."),
            _ => continue,
        };
        inputs.push(optional(&name, description));
    }
    let evaluated = evaluated_inputs(&signature.workflow);
    for input in inputs.iter_mut().filter(|input| !matches!(input.kind, InputKind::Boolean | InputKind::Number)) {
        if signature.pasted.contains(&input.name) {
            add_sentence(input, IS_CODE);
        } else if evaluated.contains(input.name.as_str()) || signature.interface.is_run_by_a_task(&input.name) {
            add_sentence(input, IS_EVALUATED);
        }
    }
    inputs
}

/// A default with macros, without Azure's syntax.
fn in_words(default: &str) -> String {
    match text::parts(default).as_slice() {
        [text::Part::Macro(name)] => format!("the value of `{name}`"),
        parts => {
            let part = |part: &text::Part<'_>| match part {
                text::Part::Literal(text) => text.replace('\n', " "),
                text::Part::Macro(name) => format!("<{name}>"),
            };
            format!("`{}`", parts.iter().map(part).collect::<String>().trim())
        }
    }
}

/// The scalar parameters whose values are written into the file. A call can pass only those.
pub fn closed_parameters(signature: &Signature) -> Vec<Input> {
    let is_open = |name: &&str| signature.parameters.iter().any(|open| open.symbol.name.eq_ignore_ascii_case(name));
    let input = |name: &str| {
        let value = signature.values.scalar(name)?;
        let (kind, text) = match (value.ty(), value.constant()?) {
            (Type::Bool, word) => (InputKind::Boolean, word.to_lowercase()),
            (Type::Number, digits) => (InputKind::Number, digits),
            (_, text) if text::macros(&value).next().is_some() => (InputKind::String, in_words(&text).replace('`', "")),
            (_, text) => (InputKind::String, text),
        };
        let description = "This file is written for the default, and fails for any other value.".to_owned();
        Some(Input { kind, default: Some(text.into()), ..optional(&identifier(name), description) })
    };
    // As in `site: $(site)`, after which the input of that name is the variable's.
    let is_taken = |input: &Input| {
        signature.interface.variables.values().any(|variable| variable.input.eq_ignore_ascii_case(&input.name))
    };
    signature.values.names().filter(|name| !is_open(name)).filter_map(input).filter(|input| !is_taken(input)).collect()
}

/// A step that fails if a call passes another value than the one that is written into the file.
pub fn check_of_closed_parameters(signature: &Signature, shell: &str) -> Option<Step> {
    let closed = closed_parameters(signature);
    let differs = |input: &Input| {
        let default = input.default.clone().unwrap_or_default().to_string();
        let is_text = input.kind == InputKind::String || signature.callee.form == Form::Action;
        let default = if is_text { Expr::text(default) } else { Expr::bare(default) };
        Expr::from(Context::Input(input.name.clone())).compare(Comparison::Ne, default)
    };
    let names: Vec<&str> = closed.iter().map(|input| input.name.as_str()).collect();
    let step = Step::running("exit 1", shell);
    let step = step.named(&format!("Refuse another value of {}", names.join(" or "))).for_set_up();
    (!closed.is_empty()).then(|| Step { condition: Some(Expr::any(closed.iter().map(differs))), ..step })
}

/// Says what the file reads of a list or mapping.
fn describe_json(parameter: &str, signature: &Signature) -> String {
    let views =
        || signature.views.iter().filter(|symbol| symbol.name == parameter).filter_map(|symbol| View::of(symbol));
    let field = |view: &View| {
        let names = view
            .path
            .iter()
            .filter_map(|selector| if let Selector::Field(name) = selector { Some(&**name) } else { None });
        Some(names.collect::<Vec<&str>>().join(".")).filter(|path| !path.is_empty())
    };
    let mut text = "JSON in which every single value is a string.".to_owned();
    let fields: IndexSet<String> = views().filter_map(field).collect();
    if !fields.is_empty() {
        text += &format!(" Fields: `{}`.", Vec::from_iter(fields).join("`, `"));
    }
    if views().any(|view| matches!(view.reading, Reading::Repeats(_))) {
        text += " A job runs for each item.";
    }
    if views().any(|view| view.reading == Reading::Entries) {
        text += " A script gets the entries in its environment. They can change what it runs.";
    }
    text
}

fn add_sentence(input: &mut Input, sentence: &str) {
    let earlier = input.description.take().map(|text| format!("{}. ", text.trim_end().trim_end_matches('.')));
    input.description = Some(earlier.unwrap_or_default() + sentence);
}

/// The inputs that a call takes from the steps that it replaces.
pub fn of_the_surroundings(signature: &Signature, reads: &IndexSet<Context>) -> Vec<String> {
    other_inputs(signature, reads)
        .into_iter()
        .filter(|name| name.ends_with("-owner") || name.ends_with("-ref"))
        .collect()
}

/// The inputs that are neither a parameter nor a variable.
fn other_inputs(signature: &Signature, reads: &IndexSet<Context>) -> Vec<String> {
    let parameters = signature.workflow.on.inputs.iter().map(|input| &input.name);
    let variables = signature.interface.variables.values();
    let known: HashSet<&String> =
        parameters.chain(variables.flat_map(|read| read.name_input.iter().chain([&read.input]))).collect();
    let other = |read: &Context| match read {
        Context::Input(name) if !known.contains(name) => Some(name.clone()),
        _ => None,
    };
    reads.iter().filter_map(other).collect()
}

/// Of the inputs that a use at most shows, those that the file does show or insists on.
pub fn shown<'v>(values: &'v Values, declared: &[Input], reads: &IndexSet<Context>) -> Vec<(&'v String, &'v Value)> {
    let is_required = |name: &String| declared.iter().any(|input| input.name == *name && input.default.is_none());
    values.iter().filter(|(name, _)| is_required(name) || reads.contains(&Context::Input((*name).clone()))).collect()
}

/// Keeps what the file declares, in its order, and drops what only repeats a default.
pub fn passed(mut with: Values, declared: &[Input]) -> Values {
    let own = |input: &Input| {
        let value = with.swap_remove(&input.name)?;
        (input.default.as_ref() != Some(&value)).then(|| (input.name.clone(), value))
    };
    declared.iter().filter_map(own).collect()
}
