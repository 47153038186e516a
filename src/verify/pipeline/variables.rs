//! The variables of a running job, and the replacing of macros.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use super::World;
use super::predefined::is_sometimes_set;
use crate::azure::organisation::{Member, Secrecy};
use crate::base::collections::{HashMap, HashSet};
use crate::base::limits;
use crate::verify::model::symbols::{UNKNOWN, canonical, exported_name};
use crate::verify::model::trace::Variables;

pub struct JobVariables<'a> {
    world: &'a World<'a>,
    /// By name in lower case. The values may hold macros.
    own: HashMap<String, String>,
    /// The names in `own` whose values a script or a `$[ ]` gives.
    pub changing: HashSet<String>,
    /// For names in `own`, the spelling that a script asked them to be exported in.
    pub exact_names: HashMap<String, String>,
    /// The names in `own` that the agent does not export.
    secrets: HashSet<String>,
    pub predefined: Rc<Variables>,
    /// The canonical names that the job's groups are known to hold.
    members: HashSet<String>,
    /// The canonical names that another leg has, or that a script is seen to set.
    pub sometimes_set: HashSet<String>,
    /// The names, in lower case, of the steps that have run.
    pub named_steps: HashSet<String>,
    /// Whether a step has run, whose program may have set variables unseen.
    pub follows_a_step: bool,
    /// The canonical names that were read and that only such a program can have set.
    pub names_from_programs: RefCell<HashSet<String>>,
    /// Something was read, since this was last cleared, that another run could have another value for.
    pub has_read_a_changing_value: Cell<bool>,
    /// One of those names was read since this was last cleared.
    pub has_guessed: Cell<bool>,
}

impl<'a> JobVariables<'a> {
    pub fn new(world: &'a World<'a>, predefined: Rc<Variables>) -> Self {
        Self {
            world,
            own: HashMap::default(),
            changing: HashSet::default(),
            exact_names: HashMap::default(),
            secrets: HashSet::default(),
            predefined,
            members: HashSet::default(),
            sometimes_set: HashSet::default(),
            named_steps: HashSet::default(),
            follows_a_step: false,
            names_from_programs: RefCell::default(),
            has_read_a_changing_value: Cell::new(false),
            has_guessed: Cell::new(false),
        }
    }

    pub fn set(&mut self, name: &str, value: String) {
        self.own.insert(name.to_lowercase(), value);
    }

    /// One that is no secret is exported, and like a predefined variable must reach the scripts that read it.
    pub fn add_member(&mut self, member: &Member) {
        let name = canonical(&member.name);
        let value = self.world.scenario.value(&name);
        if member.secrecy == Secrecy::Plain && !value.is_empty() {
            Rc::make_mut(&mut self.predefined).entry(exported_name(&member.name)).or_insert(value);
        }
        self.members.insert(name);
    }

    fn is_outside(&self, name: &str) -> bool {
        self.members.contains(name) || self.world.settings.is_outside_variable(name)
    }

    pub fn set_secret(&mut self, name: &str, value: String) {
        self.secrets.insert(name.to_lowercase());
        self.set(name, value);
    }

    /// Also for an output. Like a predefined variable, it need only be in a workflow's environment if a script reads it.
    pub fn set_by_a_task(&mut self, name: &str, value: String) {
        self.remove(name);
        Rc::make_mut(&mut self.predefined).insert(exported_name(name), value);
    }

    pub fn set_job_status(&mut self, status: &str) {
        if self.predefined.get("AGENT_JOBSTATUS").is_none_or(|earlier| earlier != status) {
            Rc::make_mut(&mut self.predefined).insert("AGENT_JOBSTATUS".to_owned(), status.to_owned());
        }
    }

    pub fn remove(&mut self, name: &str) {
        self.own.remove(&name.to_lowercase());
    }

    /// What `variables[name]` gives.
    pub fn value(&self, name: &str) -> Option<String> {
        self.lookup(name, &mut Vec::new())
            .or_else(|| self.may_come_from_a_program(name).then(|| self.world.scenario.value(&canonical(name))))
    }

    /// `open` holds the variables whose values are being expanded, so that a circle ends.
    fn lookup(&self, name: &str, open: &mut Vec<String>) -> Option<String> {
        let key = name.to_lowercase();
        if key != "agent.os" && (!self.own.contains_key(&key) || self.changing.contains(&key)) {
            self.has_read_a_changing_value.set(true);
        }
        let written = self.own.get(&key).or_else(|| self.predefined.get(&exported_name(name)));
        match written.filter(|_| !open.contains(&key) && open.len() < limits::VARIABLE_DEPTH) {
            Some(written) if written.contains("$(") => {
                open.push(key);
                let value = self.expand_within(written, open, &mut Vec::new());
                open.pop();
                Some(value)
            }
            Some(written) => Some(written.clone()),
            None if let Some(output) = self.unseen_output(name) => {
                self.has_guessed.set(true);
                let value = self.world.scenario.value(&output);
                self.world.outputs_from_programs.borrow_mut().insert(output);
                Some(value)
            }
            None => {
                let name = canonical(name);
                let value = self.is_outside(&name).then(|| self.world.scenario.value(&name));
                // GitHub cannot hold an empty value, so a scenario's empty one stands for a value that is not set.
                value.filter(|value| !value.is_empty())
            }
        }
    }

    /// The canonical name of the output in `step.output`, if that step has run and is not seen to set it.
    fn unseen_output(&self, name: &str) -> Option<String> {
        let (step, output) = name.split_once('.')?;
        let is_unseen =
            self.named_steps.contains(&step.to_lowercase()) && !self.sometimes_set.contains(&canonical(name));
        is_unseen.then(|| canonical(output))
    }

    fn may_come_from_a_program(&self, name: &str) -> bool {
        let name = canonical(name);
        let is_possible = self.follows_a_step
            && !self.is_outside(&name)
            && !self.sometimes_set.contains(&name)
            && !is_sometimes_set(&name);
        if is_possible {
            self.has_guessed.set(true);
            self.names_from_programs.borrow_mut().insert(name);
        }
        is_possible
    }

    pub fn expand(&self, text: &str) -> String {
        self.expand_within(text, &mut Vec::new(), &mut Vec::new())
    }

    /// The text, and the value of each macro that was replaced in it.
    pub fn expand_and_list(&self, text: &str) -> (String, Vec<String>) {
        let mut values: Vec<String> = Vec::new();
        (self.expand_within(text, &mut Vec::new(), &mut values), values)
    }

    /// A macro that names no variable stays, and the search goes on inside it.
    fn expand_within(&self, text: &str, open: &mut Vec<String>, values: &mut Vec<String>) -> String {
        if !text.contains("$(") {
            return text.to_owned();
        }
        let mut pieces = text.split("$(");
        let mut expanded = pieces.next().unwrap_or_default().to_owned();
        for piece in pieces {
            let is_name =
                |name: &str| !name.is_empty() && name.chars().all(|c| c.is_alphanumeric() || "._- ".contains(c));
            let replaced = piece.split_once(')').filter(|(name, _)| is_name(name)).and_then(|(name, rest)| {
                let chosen =
                    || self.world.scenario.values.get(&canonical(name)).filter(|value| !value.is_empty()).cloned();
                let value = self.lookup(name, open).or_else(|| self.may_come_from_a_program(name).then(chosen)?)?;
                Some((value, rest))
            });
            match replaced {
                Some((value, rest)) => {
                    expanded.extend([value.as_str(), rest]);
                    values.push(value);
                }
                None => expanded.extend(["$(", piece]),
            }
            if expanded.len() > text.len() + limits::SIMULATED_TEXT_BYTES || !self.world.spend_on_a_macro() {
                return UNKNOWN.to_string();
            }
        }
        expanded
    }

    /// The pipeline's own variables, as the agent puts them into a step's environment.
    pub fn exported(&self) -> Variables {
        let is_public = |name: &String, written: &String| {
            let mentions = |secret: &String| written.to_lowercase().contains(&format!("$({secret})"));
            !self.secrets.contains(name) && !self.secrets.iter().any(mentions)
        };
        let public = self.own.iter().filter(|(name, written)| is_public(name, written));
        let spelling = |name: &String| self.exact_names.get(name).cloned().unwrap_or_else(|| exported_name(name));
        public.filter_map(|(name, _)| Some((spelling(name), self.lookup(name, &mut Vec::new())?))).collect()
    }
}
