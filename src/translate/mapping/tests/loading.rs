use super::*;

/// The only finding, as `line: message remedy`.
fn fault(files: &[(&str, &str)]) -> String {
    let findings = load(files).err().expect("the mapping is refused");
    let [finding] = findings.as_slice() else { panic!("{findings:#?}") };
    assert_eq!(finding.code, Code::BadMapping);
    format!("{}: {} {}", finding.span, finding.message, finding.remedy())
}

#[test]
fn a_fault_is_reported_on_its_line() {
    let inputs = "inputs:\n  mode: {options: [sign, verify]}\n";
    for (body, line, expected) in [
        ("step: []", 5, "Did you mean `steps`?"),
        ("steps:\n  - run: a\n  - run: |\n      b\n      {% if mdoe %}c{% endif %}", 9, "Did you mean `mode`?"),
        ("steps:\n  - run: |\n      a\n      {= mode | =}\n      b", 8, "expected"),
        ("steps:\n  - run: a\n  - run: a {= mode | qoute =}", 7, "Unknown filter `qoute`"),
        ("variants:\n  - {when: {mode: sign}, note: a}\n  - {when: {mode: sing}, note: a}", 7, "Did you mean `sign`?"),
        ("steps:\n  - run: a\n    when: {mod: sign}", 7, "Did you mean `mode`?"),
        ("steps:\n  - run: a\n    when: {version: 2}", 7, "is never `2`"),
        ("steps:\n  - run: a\n    when: {mode: 1.10}", 7, "text in quotes"),
        ("steps:\n  - run: a\n  - include: azure-logon", 7, "Did you mean `azure-login`?"),
        ("steps:\n  - include: azure-login\n    with: {conection: a}", 7, "Did you mean `connection`?"),
        ("steps:\n  - builtin: cache\n    with: {keys: a}", 7, "Did you mean `key`?"),
        ("steps:\n  - run: a\n  - {run: a, uses: b}", 7, "A step has one of"),
        ("steps:\n  - run: a\n    arguments: b", 7, "cannot have `arguments`"),
        ("steps:\n  - run: a\n    shell: zsh", 7, "unknown variant `zsh`"),
        ("variants:\n  - when: {mode: sign}", 6, "why the task is left out"),
        ("note: a\n---\ntask: Acme\nversions: [2]\nnote: '{= mode =}'", 9, "`mode` is not a declared input"),
        ("note: a\n---\ntask: acme\nversions: [1]\nnote: b", 7, "already mapped"),
    ] {
        let fault = fault(&[("m/a.yml", &acme(&format!("{inputs}{body}")))]);
        assert!(fault.starts_with(&format!("m/a.yml:{line}: ")) && fault.contains(expected), "{body}\n{fault}");
    }
}

#[test]
fn other_files_are_refused_with_a_reason() {
    assert!(fault(&[("a.yml", "")]).contains("needs `task` and `versions`"));
    assert!(fault(&[("a.yml", "task: [")]).starts_with("a.yml:"));
    assert!(fault(&[("actions.yml", "a/b: v1\nc/d: [v2]")]).starts_with("actions.yml:2: "));
    let cycle = [("shared/a.yml", "steps: [{include: b}]"), ("shared/b.yml", "steps: [{include: a}]")];
    assert!(fault(&cycle).contains("includes itself"));
}

#[test]
fn a_task_is_found_by_any_of_its_names() {
    let text =
        "task: Acme.Sign\naliases: [0a1b-2c]\nversions: [1, 3]\nnote: a\n---\ntask: Acme.Sign\nversions: [2]\nnote: b";
    let mappings = load(&[("a.yml", text)]).unwrap();
    for name in ["acme.sign", "0A1B-2C", "acme.tools.sign-task.Acme.Sign"] {
        assert_eq!(mappings.find(name, None).unwrap().versions, [1, 3]);
    }
    assert_eq!(mappings.find("Acme.Sign", Some(2)).unwrap().versions, [2]);
    assert_eq!(mappings.find("Acme.Sign", Some(4)).unwrap_err().versions, [1, 2, 3]);
    assert_eq!(mappings.find("Acme.Sing", Some(1)).unwrap_err().near, ["Acme.Sign"]);
    assert!(mappings.list().lines().any(|line| line.starts_with("Acme.Sign@1,2,3 ") && line.ends_with("(a.yml)")));
    assert_eq!(mappings.show("acme.sign@2").unwrap(), format!("# a.yml\n{text}\n"));
}

#[test]
fn inputs_know_their_aliases_and_uses() {
    let body = "inputs:\n  a.b: {aliases: [ab]}\n  c: {}\n  d: {type: bool}\n  e:\n  version: {default: 1.10}\n\
                steps:\n  - run: x {= version =}\n    when: {a.b: x, c: '*'}\n  - run: '{% if d %}y{% endif %}'";
    let task = load(&[("a.yml", &acme(body))]).unwrap().find("Acme", None).unwrap();
    assert_eq!(task.input("AB").unwrap().0, "a.b");
    assert_eq!(task.inputs.values().map(|input| input.used).collect::<Vec<_>>(), [true, true, true, false, true]);
    assert_eq!([task.is_selector("a.b"), task.is_selector("c")], [true, false]);
    assert_eq!([&task.inputs["d"].default, &task.inputs["version"].default], ["false", "1.10"]);
}

#[test]
fn a_users_action_version_wins_also_for_a_folder_of_the_action() {
    let mappings = load(&[("m/actions.yml", "Actions/Cache: v99")]).unwrap();
    assert_eq!(mappings.action_version("actions/cache/Restore"), Some("v99"));
    assert!(mappings.action_version("Actions/Checkout").is_some());
    assert_eq!(mappings.action_version("acme/unknown"), None);
}

#[test]
fn the_fingerprint_covers_included_snippets() {
    let task = acme("steps: [{include: greet}]");
    let source =
        |snippet| load(&[("a.yml", &task), ("shared/greet.yml", snippet)]).unwrap().fingerprint_source("acme").unwrap();
    assert_eq!(source("steps: [{run: a}]").0, "a.yml");
    assert_ne!(source("steps: [{run: a}]").1, source("steps: [{run: b}]").1);
}

#[test]
fn a_built_in_task_has_the_same_fingerprint_whichever_of_its_versions_are_loaded() {
    let own_snippet = "inputs: {folder: {}}\nsteps: [{run: 'mkdir {= folder =}'}]";
    for files in [&[][..], &[("shared/make-folder.yml", own_snippet)]] {
        let mappings = load(files).unwrap();
        let (label, before) = mappings.fingerprint_source("CmdLine").unwrap();
        let mut of_loaded = IndexMap::default();
        let loaded = [2, 1].map(|version| mappings.find("CmdLine", Some(version)).unwrap());
        loaded.iter().for_each(|task| task.collect_files(&mut of_loaded));
        assert_eq!((label.as_str(), of_loaded.len()), ("built-in/tasks/CmdLine.yml", 2));
        assert_eq!(before, of_loaded.into_values().collect::<String>());
        assert_eq!(before, mappings.fingerprint_source("CmdLine").unwrap().1);
        assert_eq!(before.contains(own_snippet), !files.is_empty());
    }
}

#[test]
fn the_starter_is_a_valid_mapping() {
    for inputs in [&[][..], &["files", "Files", "a.b", "1st", "in", "odd: name", "version"]] {
        let mappings = load(&[("a.yml", &starter("acme/sign: it", 2, inputs))]).unwrap();
        let task = mappings.find("acme/sign: it", Some(2)).unwrap();
        assert!(inputs.iter().all(|input| task.input(input).is_some()));
        assert_eq!(task.render(&call(2, &[])).unwrap().steps.len(), 1);
    }
}

#[test]
fn declared_outputs_replace_those_that_the_values_show() {
    let steps = "steps: [{run: a, sets: {'{= step_name =}.shown': a}}]";
    let outputs = |declaration: &str| {
        let task = load(&[("a.yml", &acme(&format!("{declaration}\n{steps}")))]).unwrap().find("Acme", None).unwrap();
        ["shown", "declared", "other"].map(|name| task.may_output(name))
    };
    assert_eq!(outputs(""), [true, false, false]);
    assert_eq!(outputs("outputs: [Declared]"), [false, true, false]);
    assert_eq!(outputs("outputs: ['*']"), [true, true, true]);
}

#[test]
fn a_version_that_is_no_number_shows_no_mapping() {
    let mappings = load(&[("a.yml", &acme("note: a"))]).unwrap();
    assert!(mappings.show("Acme@1.2.3").is_ok());
    assert_eq!(mappings.show("Acme@one").unwrap_err().versions, [1]);
}
