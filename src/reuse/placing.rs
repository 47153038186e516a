//! What placing a call of an action and a call of a workflow have in common.

use super::action::ActionFile;
use super::catalogue::{Catalogue, Remote};
use super::library::Library;
use super::naming;
use super::notes::Notes;
use super::workflow::WorkflowFile;
use crate::actions::{Context, Expr, Input, InputKind, Piece, Value, Values, Workflow};
use crate::base::collections::HashMap;
use crate::base::finding::{Code, Finding};
use crate::base::limits;
use crate::base::source::TemplateUse;
use crate::translate::Translated;
use crate::translate::signature::{Call, Form, Use, Variant};

/// Files that are kept free for splitting, of those that a workflow may reach.
const RESERVED_FILES: usize = 10;
/// How many files may call each other in a row, below the workflow of a pipeline.
const LEVELS: usize = 9;

/// The file that gets the calls.
#[derive(Clone, Copy)]
pub enum Host<'h> {
    Pipeline,
    Workflow(&'h WorkflowFile),
    Action(&'h ActionFile, &'h Variant),
}

pub struct Placer<'p, 'c> {
    pub catalogue: &'p Catalogue<'c>,
    pub library: &'p mut Library,
    pub notes: &'p mut Notes,
    pub host: Host<'p>,
}

pub fn workflow_path(file_name: &str) -> String {
    format!("./.github/workflows/{file_name}")
}

impl<'h> Host<'h> {
    /// The inputs of a called workflow that take text. Those of a pipeline are null unless it is started by hand.
    pub fn text_inputs(self) -> Vec<&'h String> {
        let Self::Workflow(file) = self else { return Vec::new() };
        let is_text = |input: &&Input| !matches!(input.kind, InputKind::Boolean | InputKind::Number);
        file.workflow.on.inputs.iter().filter(is_text).map(|input| &input.name).collect()
    }

    /// Whether the file has no way to read this. Its steps then do the same without, as they did before the call.
    pub fn lacks(&self, read: &Context) -> bool {
        let is_a_secret = matches!(read, Context::Secret(name) if name != "GITHUB_TOKEN");
        match (self, read) {
            (Self::Workflow(file), Context::Input(name)) => {
                !file.workflow.on.inputs.iter().any(|input| input.name == *name)
            }
            (Self::Workflow(file), Context::Secret(name)) => {
                is_a_secret && !file.workflow.on.call.iter().any(|call| call.secrets.contains(name))
            }
            (Self::Action(file, _), Context::Input(name)) => {
                !file.action.inputs.iter().any(|input| input.name == *name)
            }
            (Self::Action(file, _), _) => {
                (is_a_secret || matches!(read, Context::Variable(_))) && !file.settings.contains_key(read)
            }
            _ => false,
        }
    }
}

/// Takes what the call cannot read out of the values that it passes. That is right for an input that the use is known
/// not to read. It is also right for a secret, which the steps that the call replaces had no other way to get.
pub fn leave_out_the_missing(
    values: &mut Values,
    is_unread: &dyn Fn(&String) -> bool,
    is_missing: &dyn Fn(&Context) -> bool,
) -> Result<(), String> {
    for (name, value) in values {
        let missing: Vec<&Context> = value.exprs().flat_map(Expr::contexts).filter(|read| is_missing(read)).collect();
        if let Some(read) = missing.iter().find(|read| !matches!(read, Context::Secret(_)) && !is_unread(name)) {
            return Err(format!("`{name}` needs `{read}`, which the call cannot read"));
        }
        if !missing.is_empty() {
            *value = without(value, is_missing);
        }
    }
    Ok(())
}

/// The value with empty text for what is missing.
fn without(value: &Value, is_missing: &dyn Fn(&Context) -> bool) -> Value {
    let empty = Expr::text("");
    let piece = |piece: &Piece| {
        let Piece::Expr(expr) = piece else { return Some(piece.clone()) };
        let mut expr = expr.clone();
        expr.replace_contexts(&|read| is_missing(read).then(|| empty.clone()));
        if let Expr::Or(options) = &expr {
            expr =
                options.iter().filter(|option| **option != empty).cloned().reduce(|all, own| Expr::any([all, own]))?;
        }
        (expr != empty).then_some(Piece::Expr(expr))
    };
    value.pieces().iter().filter_map(piece).collect()
}

impl Placer<'_, '_> {
    /// Gives the `uses` of the call, and notes what it reaches. This is the last step that can refuse a call.
    ///
    /// `sources` gives the folder of the job's checkout: empty, or with a final `/`.
    pub fn link(&mut self, call: &Call, sources: &dyn Fn() -> Result<String, String>) -> Result<String, String> {
        let is_a_workflow = call.signature.callee.form == Form::Workflow;
        let has_room = |notes: &Notes, uses: &String, inner: &Notes| {
            let all = notes.workflows.union(&inner.workflows).filter(|other| *other != uses);
            match !is_a_workflow || all.count() < limits::CALLED_WORKFLOWS - RESERVED_FILES {
                true => Ok(()),
                false => Err("the workflow would call more files than GitHub allows".to_owned()),
            }
        };
        if let Some(Remote { uses, library, findings }) = self.catalogue.remote(call)? {
            has_room(self.notes, &uses, &Notes::default())?;
            self.notes.libraries.extend(library);
            findings.into_iter().for_each(|finding| self.notes.once_at_the_top(finding));
            self.notes.workflows.extend(is_a_workflow.then(|| uses.clone()));
            return Ok(uses);
        }
        let id = self.catalogue.id_of(&call.signature)?;
        let name = self.catalogue.name(id);
        let uses = if is_a_workflow {
            workflow_path(&format!("{name}.yml"))
        } else {
            format!("./{}.github/actions/{name}", sources()?)
        };
        if matches!(self.host, Host::Pipeline) && self.catalogue.is_called_once(id) {
            let because = call.why_fixed.iter().map(|why| format!(", since {why}"));
            return Err(format!("no other use could call the same file{}", because.collect::<String>()));
        }
        if matches!(self.host, Host::Pipeline) && self.catalogue.split_up.contains(&id) {
            return Err("other uses wait for single jobs of it, so each job has a file of its own".to_owned());
        }
        let inner = &self.library.file(self.catalogue, id)?.notes;
        let is_nested = matches!((self.host, is_a_workflow), (Host::Workflow(_), true) | (Host::Action(..), _));
        if is_nested && inner.levels + 2 > LEVELS {
            return Err("calls would nest deeper than GitHub allows".to_owned());
        }
        has_room(self.notes, &uses, inner)?;
        self.notes.reach(id, inner);
        self.notes.levels = self.notes.levels.max(if is_nested { inner.levels + 1 } else { 0 });
        self.notes.workflows.extend(is_a_workflow.then(|| uses.clone()));
        Ok(uses)
    }

    /// Notes a call that has been made.
    pub fn called(&mut self, used: &TemplateUse, call: &Call) {
        self.notes.called(used, call);
        let Ok(id) = self.catalogue.id_of(&call.signature) else { return };
        let main = self.catalogue.main_files.get(&id).and_then(|main| self.catalogue.entry(*main).ok());
        if let Some(main) = main.filter(|_| call.why_fixed.is_none()) {
            let (template, name) = (used.file.name(), self.catalogue.name(id));
            let purpose = naming::purpose(&call.signature.callee.variant, &main.signature.callee.variant);
            let message = format!("`{template}` gets the further file `{name}`, for {purpose}");
            self.notes.findings.push(Finding::new(Code::TemplateVariant, &used.site, message).about(template));
        }
    }

    /// By the id of each job of the call's template, the names under which it reports if other calls are in between.
    pub fn checks(&mut self, call: &Call) -> Option<HashMap<String, Vec<String>>> {
        if call.signature.callee.is_published {
            return Some(self.catalogue.with_calls_in_its_library(&call.signature)?.checks);
        }
        let id = self.catalogue.id_of(&call.signature).ok().filter(|id| self.notes.files.contains(id))?;
        self.library.file(self.catalogue, id).ok().map(|file| file.checks.clone())
    }
}

/// A workflow that is looked at only for its calls.
pub fn for_calls(workflow: Workflow, uses: Vec<Use>) -> Translated {
    let (requirements, jobs, tasks, helper_commands, interface) = Default::default();
    Translated { workflow, requirements, jobs, tasks, helper_commands, uses, interface }
}
