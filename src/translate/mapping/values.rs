//! Compiles and renders the Tera templates of one mapping. Each is found by its own text.

use std::sync::LazyLock;

use tera::{Context, Delimiters, ErrorKind, Tera};

use super::section::Section;
use super::{filters, gaps};
use crate::base::collections::HashMap;
use crate::base::finding::Finding;

/// Tera with its own filters and ours. A copy of it is made much faster than a new one.
static WITHOUT_TEMPLATES: LazyLock<Tera> = LazyLock::new(|| {
    let mut tera = Tera::new();
    tera.autoescape_on([""; 0]);
    filters::register(&mut tera);
    tera
});

#[derive(Debug)]
pub struct Values {
    tera: Tera,
    templates: HashMap<String, Template>,
}

#[derive(Debug)]
struct Template {
    /// Tera hashes this twice for each use, so it is short.
    name_in_tera: String,
    /// The names that it reads and does not set itself, sorted.
    reads: Vec<String>,
}

impl Values {
    pub fn is_template(value: &str) -> bool {
        value.as_bytes().windows(2).any(|pair| matches!(pair, [b'{', b'=' | b'%' | b'~']))
    }

    pub fn compile(values: &[(Section, &str)]) -> Result<Self, Vec<Finding>> {
        let mut tera = WITHOUT_TEMPLATES.clone();
        let delimiters = Delimiters {
            variable_start: "{=".into(),
            variable_end: "=}".into(),
            comment_start: "{~".into(),
            comment_end: "~}".into(),
            ..Delimiters::default()
        };
        let sources = values.iter().enumerate().map(|(index, (_, value))| (index.to_string(), gaps::mark(value)));
        #[cfg(test)]
        let sources = super::tests::coverage::with_probes(&mut tera, values, sources);
        if tera.set_delimiters(delimiters).and_then(|()| tera.add_raw_templates(sources)).is_ok() {
            return Ok(Self::of(tera, values));
        }
        // Compiling the values one at a time is slower, but shows which of them is at fault.
        let faults = values.iter().filter_map(|(section, value)| {
            tera.add_raw_template("value", value).err().map(|error| finding(section, value, &error))
        });
        let faults: Vec<_> = faults.collect();
        if faults.is_empty() { Ok(Self::of(tera, values)) } else { Err(faults) }
    }

    fn of(tera: Tera, values: &[(Section, &str)]) -> Self {
        let mut templates = HashMap::default();
        for (index, (_, value)) in values.iter().enumerate() {
            let name_in_tera = index.to_string();
            let reads = tera.get_template_variables(&name_in_tera).unwrap_or_default();
            let mut reads: Vec<String> = reads.into_iter().map(str::to_owned).collect();
            reads.sort_unstable();
            templates.insert((*value).to_owned(), Template { name_in_tera, reads });
        }
        Self { tera, templates }
    }

    /// The names that a value reads and does not set itself, sorted.
    pub fn names_in(&self, value: &str) -> impl Iterator<Item = &str> + use<'_> {
        self.templates.get(value).into_iter().flat_map(|template| &template.reads).map(String::as_str)
    }

    /// The names that any of the values reads.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.templates.values().flat_map(|template| &template.reads).map(String::as_str)
    }

    /// The rendered value, trimmed.
    pub fn render(&self, value: &str, context: &Context, section: &Section) -> Result<String, Finding> {
        if !Self::is_template(value) {
            return Ok(value.trim().to_string());
        }
        let name = self.templates.get(value).map_or(value, |template| &template.name_in_tera);
        let text = self.tera.render(name, context).map_err(|error| finding(section, value, &error))?;
        Ok(gaps::close(&text).trim().to_string())
    }
}

fn finding(section: &Section, value: &str, error: &tera::Error) -> Finding {
    if let ErrorKind::SyntaxError(report) | ErrorKind::RenderingError(report) = error.kind() {
        let line = value.lines().nth(report.span().start_line.saturating_sub(1)).unwrap_or_default();
        // Quotes may be doubled or escaped in the file.
        let text = line.split(['\'', '"']).max_by_key(|part| part.len()).unwrap_or_default();
        return section.finding(text.trim(), report.message());
    }
    // Such as "error: Unknown filter `x`", with an excerpt below it.
    let report = error.to_string();
    let message = report.lines().next().unwrap_or_default().trim_start_matches("error: ");
    section.finding(message.split('`').nth(1).unwrap_or_default(), message)
}
