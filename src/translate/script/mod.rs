//! Turns a script into a `run` step that treats it as Azure's agent does.

mod cmd;
mod holes;
mod logging;
mod pieces;
mod value_names;

pub(super) use holes::fill_piece;

use super::bind::Binder;
use super::plan::scan::Scan;
use super::plan::{Code as Script, Part, Work};
use super::tables::VARIABLES;
use super::values::variables_in;
use super::values::{contexts_in, runner_is_windows};
use crate::actions::limits::MOST_ARGUMENTS;
use crate::actions::{self as gh, Context, Key, Root};
use crate::azure::expr::text::with_holes;
use crate::azure::expr::{Expr, HOLE, Trust, Value, text};
use crate::azure::template::view::OPEN_ENTRIES;
use crate::base::collections::IndexSet;
use crate::base::finding::{Code, Difference};
use crate::base::limits::TEXT_CHARS;
use crate::scripts::logging_command::may_hold_a_command;
use crate::scripts::quoting::Language;
use crate::translate::mapping::Shell;

/// Stands for the job's default shell, where that is cmd or bash by the leg.
pub const NATIVE: &str = "native";
const CHUNK: usize = 9_000;
const PYTHON_FILE: &str = "\"$RUNNER_TEMP/inline_script.py\"";

/// A step whose `shell` is `None` runs alike in any bash.
pub(super) fn script(
    binder: &mut Binder<'_>,
    script: &Script,
    part: &Part,
    retries: usize,
    env: &mut gh::Values,
) -> gh::Step {
    let windows = binder.plan.runner.windows.clone();
    let shell = match script.shell {
        Shell::Native if windows.is_true() => Shell::Cmd,
        Shell::Native if windows.is_false() => Shell::Bash,
        Shell::Powershell if windows.is_false() => Shell::Pwsh,
        shell => shell,
    };
    report_commands(binder, &part.scan);
    let source = with_arguments(script, shell);
    let interpreter = binder.plan.variables.expand(&script.interpreter);
    let runs_python_from_bash = shell == Shell::Python
        && !(script.arguments.is_empty() && interpreter.constant().is_some_and(|path| !path.contains(' ')));
    let mut is_helped =
        retries > 0 || script.fail_on_stderr || part.scan.files_print_commands() || part.scan.is_open_writer();
    // Some tools fill any variable into files, which are not all searched. And the job has the helper then anyway.
    let calls_a_tool = |part: &Part| matches!(&part.work, Work::Code(code) if !code.helper_tools.is_empty());
    is_helped |= !part.scan.for_other_pipelines.is_empty() && binder.plan.parts().any(calls_a_tool);
    is_helped |= shell == Shell::Powershell && !windows.is_true();
    is_helped |= part.env.contains_key(OPEN_ENTRIES);
    if !part.scan.kept_secret.is_empty() {
        let names: IndexSet<String> =
            part.scan.kept_secret.iter().map(|write| super::names::env_name(&write.name)).collect();
        env.insert("ADO2GHA_SECRETS".to_owned(), Vec::from_iter(names).join(" ").into());
        is_helped = true;
    }
    let rewritten = (!is_helped).then(|| rewrite_commands(binder, &source, shell)).flatten();
    is_helped |= rewritten.is_none();
    if !is_helped && !part.scan.for_other_pipelines.is_empty() {
        let names = part.scan.for_other_pipelines.join("`, `");
        let message = format!(
            "a file that this step runs may set `{names}`, which only other pipelines read, so it is not set here"
        );
        binder.note(Code::LoggingCommand, message);
    }
    let source = rewritten.unwrap_or(source);
    let mut code = match shell {
        Shell::Native => {
            let [cmd, bash] =
                [Language::Cmd, Language::Bash].map(|language| holes::fill(binder, &source, language, script, env));
            if cmd == bash { bash } else { runner_is_windows().pick(cmd, bash) }
        }
        _ => holes::fill(binder, &source, language_of(shell), script, env),
    };
    if runs_python_from_bash {
        let python = if interpreter.is_empty() {
            Expr::text("python")
        } else {
            Expr::concat([Expr::text("\""), interpreter.clone(), Expr::text("\"")])
        };
        let call = Expr::concat([python, Expr::text(format!(" {PYTHON_FILE} ")), script.arguments.clone()]);
        let call = holes::fill(binder, &call, Language::Bash, script, env);
        let end = (0..)
            .map(|count| format!("PYTHON{}", "_".repeat(count)))
            .find(|end| !text::literals(&code).any(|text| text.contains(end.as_str())))
            .unwrap_or_default();
        code = Expr::concat([
            Expr::text(format!("cat > {PYTHON_FILE} <<'{end}'\n")),
            code,
            Expr::text(format!("\n{end}\n")),
            call,
        ]);
    }
    let shell = if runs_python_from_bash { Shell::Bash } else { shell };
    let (written, _) = with_holes(&code);

    if shell == Shell::Powershell && !is_helped && !written.replace(HOLE, "").is_ascii() {
        binder.note(
            Difference::SCRIPT_CODE_PAGE,
            "Windows PowerShell reads this script's non-ASCII characters in the system's code page",
        );
    }
    let interpreter = interpreter.constant().filter(|path| !path.is_empty() && shell == Shell::Python);
    let shell = if is_helped {
        Some(helper_shell(script, shell, retries, interpreter))
    } else {
        let is_pasted_with_commands = script.by_user && pastes_further_commands(binder, &source);
        plain_shell(shell, script.by_user, (&written, is_pasted_with_commands), interpreter)
    };
    let code =
        if written.contains('\n') && !written.ends_with('\n') { Expr::concat([code, Expr::text("\n")]) } else { code };
    let mut effects = gh::Effects {
        helper_commands: script.helper_tools.iter().cloned().collect(),
        stages_uploads: part.scan.texts.iter().any(|text| text.uploads.contains(&None)),
        ..gh::Effects::default()
    };
    if is_helped {
        effects.helper_commands.insert("run".to_owned());
    }
    let run = binder.text_at(&code, Key::Step);
    gh::Step { run: Some(within_limit(binder, run, env)), shell, effects, ..gh::Step::default() }
}

/// `None` if the script needs the helper to obey its logging commands.
fn rewrite_commands(binder: &mut Binder<'_>, source: &Expr, shell: Shell) -> Option<Expr> {
    if !text::literals(source).any(may_hold_a_command) {
        return Some(source.clone());
    }
    let (written, holes) = with_holes(source);
    if shell == Shell::Native || holes.iter().flat_map(text::literals).any(may_hold_a_command) {
        return None;
    }
    let is_single_line = |value: &Expr| {
        let from_outside = contexts_in(value)
            .any(|context| [Root::Vars, Root::Secrets, Root::Steps, Root::Needs].contains(&context.root()));
        !from_outside
            && value.trust() != Trust::Operator
            && text::literals(value).all(|text| !text.contains(['\n', '$', '`']))
    };
    let one_line: Vec<bool> = holes
        .iter()
        .map(|hole| is_single_line(&binder.plan.variables.expand(hole)) && is_from_one_line(binder, hole))
        .collect();
    let rewriter = logging::Rewriter {
        language: language_of(shell),
        is_windows_powershell: shell == Shell::Powershell,
        is_one_line: &|index| one_line.get(index).copied().unwrap_or(false),
    };
    let rewritten = rewriter.rewrite(&written)?;
    let pieces = rewritten.split(HOLE).map(Expr::text).zip(holes.into_iter().chain([Expr::NULL]));
    Some(Expr::concat(pieces.flat_map(|(piece, hole)| [piece, hole])))
}

/// Whether all that a value reads is predefined or set by a logging command, and so is one line.
fn is_from_one_line(binder: &mut Binder<'_>, value: &Expr) -> bool {
    let expanded = binder.plan.variables.expand(value);
    variables_in(&expanded).all(|name| VARIABLES.get(name).is_some())
}

fn report_commands(binder: &mut Binder<'_>, scan: &Scan) {
    for command in scan.commands() {
        if !logging::has_counterpart(command) {
            binder.note(
                Code::LoggingCommand,
                format!("the logging command `{command}` has no counterpart, and only gives a warning"),
            );
        }
    }
}

fn helper_shell(script: &Script, shell: Shell, retries: usize, interpreter: Option<String>) -> String {
    let name = match shell {
        Shell::Bash if !script.by_user => "bash-strict",
        Shell::Bash => "bash",
        Shell::Native => "native",
        Shell::Cmd => "cmd",
        Shell::Pwsh => "pwsh",
        Shell::Powershell => "powershell",
        Shell::Python => "python",
    };
    let options = [
        script.fail_on_stderr.then(|| "--fail-on-stderr ".to_owned()),
        (retries > 0).then(|| format!("--retries {retries} ")),
        interpreter.map(|path| format!("--interpreter {path} ")),
    ];
    format!("ado2gha-run {}{name} {{0}}", options.into_iter().flatten().collect::<String>())
}

/// A script that is too long for `run` is put together there from parts in `env`.
fn within_limit(binder: &mut Binder<'_>, run: gh::Value, env: &mut gh::Values) -> gh::Value {
    let length = if run.constant().is_some() { run.to_string().len() } else { run.to_expr().to_string().len() };
    let expressions =
        |text: &gh::Value| text.pieces().iter().filter(|piece| matches!(piece, gh::Piece::Expr(_))).count();
    if length < TEXT_CHARS && expressions(&run) <= MOST_ARGUMENTS {
        return run;
    }
    binder.note(
        Difference::SCRIPT_SPLIT,
        format!(
            "the script is over GitHub's {TEXT_CHARS} characters or {} expressions, so it is put together from `env`",
            MOST_ARGUMENTS
        ),
    );
    let (mut chunks, mut chunk, mut size): (Vec<gh::Value>, gh::Value, usize) = Default::default();
    for piece in run.pieces() {
        let lines: Vec<gh::Piece> = match piece {
            gh::Piece::Text(text) => text.split_inclusive('\n').flat_map(split_long).map(gh::Piece::Text).collect(),
            expr => vec![expr.clone()],
        };
        for line in lines {
            let (length, ends_line) = match &line {
                gh::Piece::Text(text) => (text.len(), text.ends_with('\n') || text.len() >= CHUNK / 4),
                gh::Piece::Expr(expr) => (expr.to_string().len() + 8, false),
            };
            chunk.push(line);
            size += length;
            let is_full = size > CHUNK || expressions(&chunk) > MOST_ARGUMENTS / 2;
            if (is_full && ends_line) || expressions(&chunk) == MOST_ARGUMENTS {
                chunks.push(std::mem::take(&mut chunk));
                size = 0;
            }
        }
    }
    let part = |(index, chunk): (usize, gh::Value)| {
        env.insert(format!("SCRIPT_PART_{index}"), chunk);
        gh::Piece::Expr(Context::Env(format!("SCRIPT_PART_{index}")).into())
    };
    (1..).zip(chunks.into_iter().chain([chunk])).map(part).collect()
}

fn split_long(line: &str) -> Vec<String> {
    line.chars().collect::<Vec<char>>().chunks(CHUNK / 4).map(String::from_iter).collect()
}

fn language_of(shell: Shell) -> Language {
    match shell {
        Shell::Bash | Shell::Native => Language::Bash,
        Shell::Cmd => Language::Cmd,
        Shell::Pwsh | Shell::Powershell => Language::PowerShell,
        Shell::Python => Language::Python,
    }
}

/// A `shell:` cannot hold expressions, so the arguments of an inline script go into the script.
fn with_arguments(script: &Script, shell: Shell) -> Expr {
    let (code, arguments, text) = (script.text.clone(), script.arguments.clone(), |text: &str| Expr::text(text));
    match shell {
        _ if arguments.is_empty() => code,
        Shell::Bash | Shell::Native => Expr::concat([text("set -- "), arguments, text("\n"), code]),
        Shell::Cmd => Expr::concat([text("call :script "), arguments, text("\nexit /b\n:script\n"), code]),
        Shell::Pwsh | Shell::Powershell => Expr::concat([text(". {\n"), code, text("\n} "), arguments]),
        Shell::Python => code,
    }
}

/// Whether a value that the YAML puts into the script has a line break or a `;`.
fn pastes_further_commands(binder: &mut Binder<'_>, source: &Expr) -> bool {
    let is_several = |value: &Value| value.to_text().contains(['\n', ';']);
    let has_one = |part: &Expr| match part {
        Expr::Symbol(symbol) => symbol.values.iter().any(is_several),
        other => other.value().is_some_and(is_several),
    };
    source.value().is_none() && binder.plan.variables.expand(source).walk().any(has_one)
}

fn plain_shell(
    shell: Shell,
    by_user: bool,
    (code, has_further_commands): (&str, bool),
    interpreter: Option<String>,
) -> Option<String> {
    let name = match shell {
        // One command ends the same with and without -e, and without a pipe, with and without pipefail.
        Shell::Bash
            if !code.contains(['\n', ';'])
                && !has_further_commands
                && (by_user || !code.contains('|'))
                && !code.contains("source ")
                && !code.starts_with(". ")
                && !code.starts_with(HOLE) =>
        {
            return None;
        }
        Shell::Bash if by_user => gh::LENIENT_BASH,
        Shell::Bash => "bash",
        Shell::Native => NATIVE,
        Shell::Cmd => "cmd",
        Shell::Pwsh => "pwsh",
        Shell::Powershell => "powershell",
        Shell::Python => return Some(interpreter.map_or("python".to_owned(), |path| format!("{path} {{0}}"))),
    };
    Some(name.to_owned())
}
