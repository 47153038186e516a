//! What the translation of one job leaves for the others, and for the workflow as a whole.

use std::sync::Arc;

use super::checklist::Checklist;
use super::exports::Exports;
use super::findings::Findings;
use super::gate::Gates;
use super::signature::{Interface, Use};
use crate::base::collections::HashMap;
use crate::scripts::TextScan;

pub struct Shared {
    pub findings: Findings,
    pub checklist: Checklist,
    pub gates: Gates,
    pub uses: Vec<Use>,
    pub interface: Interface,
    /// What each job that is translated gives to later ones, by the index of its unit.
    pub exports: HashMap<usize, Exports>,
    /// The units that set the run number, in the order in which they run.
    pub build_number_setters: Vec<usize>,
    /// The scripts of the steps planned so far that may write a script for a later step to run.
    pub generated_scripts: Vec<Arc<TextScan>>,
}
