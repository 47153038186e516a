//! The last pass over a task's steps, for what holds in every mapping.

use super::placeholder::{Content, open_values};
use super::quote::raw_words;
use super::{Call, InputKind, Rendered, RenderedAction, Shell, Task, git_bash, splitting};

const QUOTES_STAY: &str = "A value that only the run knows is split into arguments at white space. Azure also lets \
                           double quotes in it group words.";
const CMD_READS_VALUE: &str = "cmd reads a value that only the run knows, so `&`, `|`, `<`, `>` and `^` in it need \
                               double quotes around them.";

pub fn finish(rendered: &mut Rendered, task: &Task, call: &Call<'_>) {
    let is_bash = |shell: Shell| shell == Shell::Bash || (shell == Shell::Native && !call.may_be_windows);
    let mut notes = Vec::new();
    for step in &mut rendered.steps {
        let mut other_texts: Vec<&mut String> = Vec::new();
        match &mut step.action {
            RenderedAction::Run { code, shell } if is_bash(*shell) => {
                *code = splitting::resolve(code);
                if call.may_be_windows {
                    git_bash::shield(code, shell, &mut step.env, &rendered.programs);
                }
            }
            RenderedAction::Script { code, shell, arguments, .. } if is_bash(*shell) => {
                if splitting::is_needed_by(arguments) {
                    *code = format!("set -- {}\n{code}", std::mem::take(arguments));
                }
                *code = splitting::resolve(code);
            }
            RenderedAction::Script { code, shell, arguments, .. } => {
                if *shell == Shell::Cmd && (has_free_argument(code) || has_free_argument(arguments)) {
                    notes.push(CMD_READS_VALUE);
                }
                other_texts.extend([code, arguments]);
            }
            RenderedAction::Run { code, .. } => other_texts.push(code),
            RenderedAction::Uses { with, .. } | RenderedAction::Builtin { with, .. } => {
                other_texts.extend(with.values_mut())
            }
        }
        for text in other_texts.into_iter().chain(step.env.values_mut()).filter(|text| splitting::is_needed_by(text)) {
            *text = splitting::approximate(text);
            notes.push(QUOTES_STAY);
        }
    }
    notes.dedup();
    rendered.notes.extend(notes.into_iter().map(str::to_owned));
    rendered.notes.extend(line_break_notes(task, call));
}

fn has_free_argument(code: &str) -> bool {
    open_values(code).any(|value| value.is_argument && value.content == Content::Free)
}

/// Azure's task library splits at spaces alone.
fn line_break_notes(task: &Task, call: &Call<'_>) -> Vec<String> {
    let lists = task.inputs.iter().filter(|(_, input)| input.kind == InputKind::Args && !input.multi_line);
    let broken =
        lists.filter(|(name, _)| call.inputs.get(name.as_str()).is_some_and(|text| has_break_between_words(text)));
    broken
        .map(|(name, _)| {
            format!(
                "A line break or tab in `{name}` separates arguments here. The task passed it on inside an argument."
            )
        })
        .collect()
}

fn has_break_between_words(text: &str) -> bool {
    let breaks = |text: &str| text.matches(['\n', '\t']).count();
    breaks(text) > 0 && breaks(text) > breaks(&raw_words(text).concat())
}
