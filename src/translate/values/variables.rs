//! The variables that the YAML defines for one job, merged by Azure's precedence.

use super::{as_variable, macros, variable, variables_in};
use crate::azure::expr::{Expr, logic};
use crate::azure::organisation::Organisation;
use crate::azure::pipeline::{Variable, VariableKind};
use crate::base::collections::{HashMap, HashSet, IndexMap};
use crate::base::limits;
use crate::base::source::Span;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Level {
    /// What a classic definition predefines. These are not among the definitions, and are exported only if mentioned.
    Predefined,
    Root,
    Stage,
    Job,
    Matrix,
}

#[derive(Clone, Debug)]
pub struct Definition {
    pub name: String,
    /// With its macros as symbols.
    pub value: Expr,
    pub level: Level,
    /// It is a `$[ ]`, which is worked out once, before the first step.
    pub is_computed: bool,
    /// Some runs or legs lack it, and there its value is empty.
    pub is_partial: bool,
    pub comments: Vec<String>,
    pub span: Span,
}

#[derive(Clone, Debug, Default)]
pub struct Variables {
    /// By their names in lower case, as are the other fields.
    pub definitions: IndexMap<String, Definition>,
    /// The names and values of [`Level::Predefined`].
    pub predefined: IndexMap<String, (String, Expr)>,
    /// Each variable group in scope, with its guard.
    pub groups: Vec<(Expr, String)>,
    /// Those of the groups that other jobs or runs may lack.
    pub varying_groups: Vec<(Expr, String)>,
    /// The names that hold free text, for which its default stands, each with its place.
    pub groups_at_defaults: Vec<(Expr, Span)>,
    /// The names that have a value in every run without a definition, such as those that a snapshot shows the groups to
    /// hold. So `$(name)` is surely a macro.
    members: HashSet<String>,
    /// Each variable with each group that comes after it, and so would override it with a member of that name.
    pub before_groups: Vec<(String, String)>,
    /// Those that a group gives in some runs. There the definition names the variable itself.
    partly_from_groups: HashSet<String>,
    /// Those that an earlier step may have set, so that their definitions no longer count.
    overwritten: HashSet<String>,
    expanded: HashMap<String, Expr>,
    expanding: Vec<String>,
    /// Those found to refer to themselves, or to go too deep.
    pub cyclic: Vec<String>,
    /// Those whose own macro stands for their earlier definition, each with the place of the later one.
    pub built_on_earlier: Vec<(String, Span)>,
}

/// By the position of a group among the variables: the defined names that it is known to hold, each with a guard.
type Overrides = HashMap<usize, Vec<(Expr, String)>>;

pub fn is_computed(value: &Expr) -> bool {
    value.holds().name
}

/// Each set of groups that a run can have, with its guard.
pub fn group_sets(groups: &[(Expr, String)]) -> Vec<(Expr, Vec<String>)> {
    let presence =
        |(guard, group): &(Expr, String)| vec![(guard.clone(), Some(group.clone())), (guard.negated(), None)];
    let all = || vec![(Expr::TRUE, groups.iter().map(|(_, group)| Some(group.clone())).collect())];
    let sets = logic::product(groups.iter().map(presence).collect()).unwrap_or_else(all);
    sets.into_iter()
        .map(|(guard, set)| (logic::simplify(&guard, &Expr::TRUE), set.into_iter().flatten().collect()))
        .collect()
}

impl Variables {
    /// `levels` go from the outermost in. `also_defined` are names that the job gets some other way.
    pub fn new(levels: &[(Level, &[Variable])], also_defined: &[&str], organisation: &Organisation) -> Self {
        let written: Vec<(Level, &Variable)> =
            levels.iter().flat_map(|(level, variables)| variables.iter().map(|variable| (*level, variable))).collect();
        let mut names: HashSet<String> = also_defined.iter().map(|name| name.to_lowercase()).collect();
        for (_, variable) in &written {
            if let VariableKind::Value { name, .. } = &variable.kind {
                names.insert(name.to_lowercase());
            }
        }
        let is_defined = |name: &str| names.contains(&name.to_lowercase());
        // A group's name may hold variables, so the definitions are first merged as if no group had members.
        let mut variables = Self::merged(&written, &is_defined, &HashMap::default());
        let mut groups: Vec<(Expr, String)> = Vec::new();
        let mut varying_groups: Vec<(Expr, String)> = Vec::new();
        let mut groups_at_defaults: Vec<(Expr, Span)> = Vec::new();
        let mut overrides: Overrides = HashMap::default();
        for (position, (level, item)) in written.iter().enumerate() {
            let VariableKind::Group(name) = &item.kind else { continue };
            let name = variables.expand(&macros::resolve(name, &is_defined));
            for (case, name) in logic::cases(&name).unwrap_or_else(|| vec![(Expr::TRUE, name)]) {
                groups_at_defaults.extend(name.value().is_none().then(|| (name.clone(), item.written.span.clone())));
                let (guard, name) = (item.written.guard.and(&case), name.at_defaults());
                for member in
                    organisation.members(&name).into_iter().flatten().filter(|member| is_defined(&member.name))
                {
                    overrides.entry(position).or_default().push((guard.clone(), member.name.to_lowercase()));
                }
                if *level != Level::Root || !guard.is_true() {
                    varying_groups.push((guard.clone(), name.clone()));
                }
                groups.push((guard, name));
            }
        }
        let certain = groups.iter().filter(|(guard, _)| guard.is_true() && organisation.has_snapshot());
        let members = certain.flat_map(|(_, group)| organisation.members(group).unwrap_or_default());
        let members: HashSet<String> = members.map(|member| member.name.to_lowercase()).collect();
        if !overrides.is_empty() || !members.is_empty() {
            let is_a_macro = |name: &str| is_defined(name) || members.contains(&name.to_lowercase());
            variables = Self::merged(&written, &is_a_macro, &overrides);
        }
        Self { groups, varying_groups, groups_at_defaults, members, ..variables }
    }

    /// Has `$(name)` be a macro for each of these, even if it could be a command.
    pub fn take_for_macros(&mut self, names: &[&str]) {
        self.members.extend(names.iter().map(|name| name.to_lowercase()));
    }

    /// The definitions, where each item overrides those before it in the runs that have the item.
    fn merged(written: &[(Level, &Variable)], is_defined: &dyn Fn(&str) -> bool, overrides: &Overrides) -> Self {
        let mut variables = Self::default();
        // For each name, the runs in which a group has given it since the YAML last defined it.
        let mut from_groups: IndexMap<String, Expr> = IndexMap::default();
        for (position, (level, Variable { written, kind })) in written.iter().enumerate() {
            match kind {
                VariableKind::Value { name, value } if *level == Level::Predefined => {
                    variables
                        .predefined
                        .insert(name.to_lowercase(), (name.clone(), macros::resolve(value, is_defined)));
                }
                VariableKind::Value { name, value } => {
                    let definition = Definition {
                        name: name.clone(),
                        value: macros::resolve(value, is_defined),
                        level: *level,
                        is_computed: is_computed(value),
                        is_partial: false,
                        comments: written.comments.clone(),
                        span: written.span.clone(),
                    };
                    if let Some(guard) = from_groups.shift_remove(&name.to_lowercase()) {
                        let unset = || Definition { value: Expr::text(""), is_partial: true, ..definition.clone() };
                        variables.definitions.entry(name.to_lowercase()).or_insert_with(unset);
                        variables.yield_to_group(&name.to_lowercase(), &guard);
                    }
                    variables.before_groups.retain(|(key, _)| !key.eq_ignore_ascii_case(name));
                    variables.define(&written.guard, definition);
                }
                VariableKind::Group(name) => {
                    let earlier = variables.definitions.keys().map(|key| (key.clone(), name.at_defaults()));
                    variables.before_groups.extend(earlier);
                    for (guard, key) in overrides.get(&position).into_iter().flatten() {
                        from_groups
                            .entry(key.clone())
                            .and_modify(|runs| *runs = runs.or(guard))
                            .or_insert(guard.clone());
                    }
                }
                VariableKind::Missing(_) => {}
            }
        }
        for (key, guard) in from_groups {
            if logic::can_hold(&guard.negated()) {
                variables.yield_to_group(&key, &guard);
            } else {
                variables.definitions.shift_remove(&key);
            }
        }
        variables
    }

    /// Lets a group give the variable in the runs where `guard` holds.
    fn yield_to_group(&mut self, key: &str, guard: &Expr) {
        let Some(definition) = self.definitions.get_mut(key) else { return };
        definition.value =
            logic::simplify(&guard.pick(variable(&definition.name), definition.value.clone()), &Expr::TRUE);
        definition.is_partial &= !guard.is_true();
        self.partly_from_groups.insert(key.to_owned());
    }

    pub fn define(&mut self, guard: &Expr, mut definition: Definition) {
        crate::base::work::spend(3 * crate::base::work::NODE);
        let key = definition.name.to_lowercase();
        let earlier = self.definitions.get(&key).map(|earlier| earlier.value.clone());
        if let Some(earlier) =
            earlier.as_ref().filter(|_| variables_in(&definition.value).any(|name| name.eq_ignore_ascii_case(&key)))
        {
            if !definition.is_computed {
                self.built_on_earlier.push((definition.name.clone(), definition.span.clone()));
            }
            definition.value = definition
                .value
                .rewrite(&mut |part| as_variable(part)?.eq_ignore_ascii_case(&key).then(|| earlier.clone()));
        }
        if !guard.is_true() {
            definition.is_partial = self.definitions.get(&key).is_none_or(|earlier| earlier.is_partial);
            definition.value =
                logic::simplify(&guard.pick(definition.value, earlier.unwrap_or(Expr::text(""))), &Expr::TRUE);
        }
        self.definitions.insert(key, definition);
        self.expanded.clear();
    }

    /// Puts into each `$[ ]` the values that its variables have now, so that no step changes it.
    pub fn settle_computed(&mut self) {
        let computed = self.definitions.values().filter(|definition| definition.is_computed);
        for name in computed.map(|definition| definition.name.to_lowercase()).collect::<Vec<String>>() {
            if let (Some(value), Some(definition)) = (self.value_of(&name), self.definitions.get_mut(&name)) {
                definition.value = value;
            }
        }
    }

    pub fn get(&self, name: &str) -> Option<&Definition> {
        self.definitions.get(&name.to_lowercase())
    }

    pub fn is_known(&self, name: &str) -> bool {
        let key = name.to_lowercase();
        self.definitions.contains_key(&key) || self.overwritten.contains(&key) || self.predefined.contains_key(&key)
    }

    pub fn is_overwritten(&self, name: &str) -> bool {
        self.overwritten.contains(&name.to_lowercase())
    }

    pub fn overwrite(&mut self, name: &str) {
        if self.overwritten.insert(name.to_lowercase()) && (self.get(name).is_some() || !self.predefined.is_empty()) {
            self.expanded.clear();
        }
    }

    /// Goes back to the start of the job.
    pub fn rewind(&mut self) {
        self.overwritten.clear();
        self.expanded.clear();
    }

    /// Makes symbols of the macros in a text.
    pub fn resolve(&self, text: &Expr) -> Expr {
        macros::resolve(text, &|name| {
            self.is_known(name) || (!self.members.is_empty() && self.members.contains(&name.to_lowercase()))
        })
    }

    /// Puts in every definition that still counts. The variables that remain are not defined by the YAML.
    pub fn expand(&mut self, value: &Expr) -> Expr {
        if !value.holds().variable {
            return value.clone();
        }
        value.rewrite(&mut |part| self.value_of(as_variable(part)?))
    }

    fn value_of(&mut self, name: &str) -> Option<Expr> {
        let key = name.to_lowercase();
        if let Some(value) = self.expanded.get(&key) {
            return Some(value.clone());
        }
        let defined = self.definitions.get(&key).map(|definition| &definition.value);
        let written = defined.or_else(|| self.predefined.get(&key).map(|(_, value)| value));
        let written = written.filter(|_| !self.overwritten.contains(&key))?.clone();
        if self.expanding.contains(&key) || self.expanding.len() > limits::VARIABLE_DEPTH {
            // Reading its own name is how a `$[ ]` gives an outside value a default.
            let is_a_default = self.definitions.get(&key).is_some_and(|definition| definition.is_computed);
            if !is_a_default && !self.partly_from_groups.contains(&key) && !self.cyclic.contains(&key) {
                self.cyclic.push(key);
            }
            return None;
        }
        self.expanding.push(key.clone());
        let value = self.expand(&written);
        self.expanding.pop();
        self.expanded.insert(key, value.clone());
        Some(value)
    }
}
