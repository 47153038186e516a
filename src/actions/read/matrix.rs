//! Reads a job's `strategy`. A matrix that is written out becomes its legs, as GitHub expands it.

use super::reader::{Field, Reader};
use crate::actions::{Expr, Leg, Matrix, Strategy, Value, Values};
use crate::base::yaml::Node;

/// GitHub's limit on the legs of one matrix.
const MOST_LEGS: usize = 256;

pub fn strategy(reader: &mut Reader, field: &Field) -> Option<Strategy> {
    let (mut max_parallel, mut found): (Option<Expr>, Option<Matrix>) = (None, None);
    for setting in reader.entries(field) {
        match setting.name {
            "max-parallel" => max_parallel = Some(reader.typed(&setting)),
            "matrix" => {
                found = matrix(reader, &setting);
                if found.is_none() && setting.is_map() {
                    reader.list_as_unmodelled(&setting);
                }
            }
            "fail-fast" if reader.typed(&setting) == Expr::bare(false) => {}
            "fail-fast" => reader.list_as_unmodelled(&setting),
            _ => reader.refuse_unknown(&setting),
        }
    }
    // The model's legs never cancel each other, which GitHub's do unless the workflow says otherwise.
    if field.has("matrix") && !field.has("fail-fast") {
        reader.list_as_unmodelled(&Field { path: format!("{}.fail-fast", field.path), ..field.clone() });
    }
    Some(Strategy { max_parallel, matrix: found? })
}

/// `None` for a matrix that the model cannot hold: one with nested values, or of which only a part is computed.
fn matrix(reader: &mut Reader, field: &Field) -> Option<Matrix> {
    let entries = reader.entries(field);
    if let [only] = entries.as_slice()
        && only.has_expression()
    {
        let computed = reader.typed(only);
        if only.name == "include" {
            return Some(Matrix::Computed(computed));
        }
        return Some(Matrix::ComputedAxis(only.name.to_owned(), computed));
    }
    let mut is_modelled = field.is_map() && entries.len() == field.node.entries().len();
    let mut axes: Vec<(&str, Vec<Value>)> = Vec::new();
    let (mut included, mut excluded): (Vec<Values>, Vec<Values>) = (Vec::new(), Vec::new());
    for entry in &entries {
        let items = reader.items(entry);
        let is_flat = |node: &Node| node.text().is_some();
        let is_flat_leg = |item: &Field| item.is_map() && item.node.entries().iter().all(|(_, value)| is_flat(value));
        match entry.name {
            _ if !entry.is_list() => is_modelled = false,
            "include" if items.iter().all(is_flat_leg) => included = legs(reader, &items),
            "exclude" if items.iter().all(is_flat_leg) => excluded = legs(reader, &items),
            "include" | "exclude" => is_modelled = false,
            name if items.iter().all(|item| is_flat(item.node)) => {
                axes.push((name, items.iter().map(|item| reader.typed_value(item)).collect()));
            }
            _ => is_modelled = false,
        }
    }
    // Which legs match is only known in the run if the values to compare are computed.
    let compared = axes.iter().flat_map(|(_, values)| values).chain(excluded.iter().flat_map(Values::values));
    let is_computed = compared.flat_map(Value::exprs).any(|expr| !matches!(expr, Expr::Bare(_)));
    let compares = !axes.is_empty() && included.len() + excluded.len() > 0;
    if !is_modelled || (is_computed && compares) || included.len().max(excluded.len()) > MOST_LEGS {
        return None;
    }
    let legs = expand(&axes, &excluded, included)?;
    Some(Matrix::Legs(legs.into_iter().map(|values| Leg { comments: Vec::new(), values }).collect()))
}

fn legs(reader: &mut Reader, items: &[Field]) -> Vec<Values> {
    let leg = |item: &Field| -> Values {
        reader.entries(item).iter().map(|entry| (entry.name.to_owned(), reader.typed_value(entry))).collect()
    };
    items.iter().map(leg).collect()
}

/// An included entry extends each combination whose own values it would not change, or else is a leg of its own.
fn expand(axes: &[(&str, Vec<Value>)], excluded: &[Values], included: Vec<Values>) -> Option<Vec<Values>> {
    let mut combinations: Vec<Values> = if axes.is_empty() { Vec::new() } else { vec![Values::default()] };
    for (name, values) in axes {
        if combinations.len() * values.len() > MOST_LEGS || axes.len() > MOST_LEGS {
            return None;
        }
        let with = |leg: &Values, value: &Value| -> Values {
            leg.clone().into_iter().chain([((*name).to_owned(), value.clone())]).collect()
        };
        combinations = combinations.iter().flat_map(|leg| values.iter().map(|value| with(leg, value))).collect();
    }
    let has_all = |leg: &Values, entry: &Values| entry.iter().all(|(name, value)| leg.get(name) == Some(value));
    combinations.retain(|leg| !excluded.iter().any(|entry| has_all(leg, entry)));
    let mut added: Vec<Values> = Vec::new();
    for entry in included {
        let mut of_axes = entry.clone();
        of_axes.retain(|name, _| axes.iter().any(|(axis, _)| axis == name));
        let mut is_used = false;
        for leg in combinations.iter_mut().filter(|leg| has_all(leg, &of_axes)) {
            leg.extend(entry.clone());
            is_used = true;
        }
        if !is_used {
            added.push(entry);
        }
    }
    combinations.extend(added);
    Some(combinations)
}
