//! A secret or variable to create: where it belongs, and its value if Azure tells it.

use crate::azure::organisation::Organisation;
use crate::base::collections::IndexSet;
use crate::base::conversion::{Guess, Origin, Requirement};
use crate::review::report::checklist::{Item, Kind};

pub(super) struct Value {
    /// A secret, a variable, or either.
    pub kind: Kind,
    pub name: String,
    pub environment: Option<String>,
    /// Only of a variable.
    pub in_azure: Option<String>,
    /// What it was in Azure, for the person who has to find the value.
    pub origin: String,
    /// The run may set it, or Azure has no value either.
    pub is_optional: bool,
    /// What tells its group from any other, if several repositories use that group.
    pub shared_group: Option<String>,
    /// If every job that reads it runs in an environment, those environments. They may hold it instead.
    pub read_only_in: Vec<String>,
}

/// `None` for a variable that is empty in Azure. GitHub takes no empty value, and reads an absent one as empty.
pub(super) fn value(item: &Item<'_>, items: &[Item<'_>], organisation: &Organisation) -> Option<Value> {
    let needs = || item.needs.iter().map(|(_, need)| *need);
    let values: IndexSet<Option<&str>> = needs().map(|need| in_azure(need, organisation)).collect();
    let in_azure = the_only(&values).flatten().filter(|_| item.kind == Kind::Variable);
    if in_azure == Some("") {
        return None;
    }
    // A terminal or an editor would act on these, or hide them from whoever reviews the script.
    let in_azure =
        in_azure.filter(|value| !value.contains(|letter: char| letter.is_control() && !"\n\t".contains(letter)));
    let mut origin = item.origins.join("; ");
    if values.iter().flatten().count() > 1 {
        origin.push_str(". Its users have different values in Azure");
    }
    let groups: IndexSet<Option<String>> = needs().map(|need| shared_group(need, organisation)).collect();
    Some(Value {
        kind: item.kind,
        name: item.name.to_owned(),
        environment: item.environment.map(str::to_owned),
        in_azure: in_azure.map(str::to_owned),
        origin,
        is_optional: needs().all(|need| need.guess == Some(Guess::MayBeSetInTheRun)),
        shared_group: the_only(&groups).flatten().filter(|_| item.environment.is_none()),
        read_only_in: environments_of_readers(item, items).unwrap_or_default(),
    })
}

fn the_only<T: Clone>(set: &IndexSet<T>) -> Option<T> {
    set.first().filter(|_| set.len() == 1).cloned()
}

fn in_azure<'o>(need: &Requirement, organisation: &'o Organisation) -> Option<&'o str> {
    match &need.origin {
        Origin::Variable { name, groups } => organisation.value(name, groups),
        Origin::Connection(connection) => {
            let ends_the_name = |field: &str| need.name.strip_suffix(field).is_some_and(|prefix| prefix.ends_with('_'));
            let fields = organisation.endpoint(connection)?.values.0.iter().filter(|(field, _)| ends_the_name(field));
            fields.max_by_key(|(field, _)| field.len()).map(|(_, value)| value.as_str())
        }
        _ => None,
    }
}

/// Two projects may have groups of one name, so the first repository that uses it is named too.
fn shared_group(need: &Requirement, organisation: &Organisation) -> Option<String> {
    let Origin::Variable { name, groups } = &need.origin else { return None };
    let holder = groups.iter().rfind(|group| organisation.member(group, name).is_some())?;
    let group = organisation.group(holder)?;
    // What checks guard in Azure is given to no more jobs than it must be.
    let is_guarded = group.checks.as_ref().is_some_and(|checks| !checks.phrases().is_empty());
    let first = group.repositories.iter().min().filter(|_| group.repositories.len() > 1 && !is_guarded)?;
    Some(format!("{holder}, as used by {first}").to_lowercase().replace(char::is_control, " "))
}

fn environments_of_readers(item: &Item<'_>, items: &[Item<'_>]) -> Option<Vec<String>> {
    let environments = || {
        items.iter().take_while(|other| other.kind <= Kind::Environment).filter(|other| other.kind == Kind::Environment)
    };
    let mut found: IndexSet<String> = IndexSet::default();
    for reader in &item.used_by {
        for job in &reader.jobs {
            let has_the_job = |environment: &&Item<'_>| {
                environment.used_by.iter().any(|user| user.pipeline == reader.pipeline && user.jobs.contains(job))
            };
            let mut own = environments().filter(has_the_job).peekable();
            own.peek()?;
            found.extend(own.map(|environment| environment.name.to_owned()));
        }
    }
    Some(Vec::from_iter(found))
}
