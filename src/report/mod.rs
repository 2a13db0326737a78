//! One model of a report, from which come its text, its web page, its picture and its CSV.

pub mod csv;
mod diagram;
mod document;
mod gallery;
mod graph;
mod heat;
mod html;
mod invocation;
mod learning_curve;
mod numbers;
mod plots;
mod svg;
mod terminal;
mod tree;

use serde::Serialize;

pub use diagram::{Diagram, Label};
pub use document::{Bar, Block, Cell, Curve, Curves, Document, Fact, Table};
pub use gallery::Figure;
pub use graph::{Graph, Lead};
pub use heat::Heat;
pub use html::escaped;
pub use invocation::{Action, Invocation};
pub use learning_curve::LearningCurve;
pub use numbers::{Estimate, Unit, duration, percent};
pub use tree::{MoveKind, Tree, TreeMove};

/// What a command found.
pub trait Report {
    fn document(&self) -> Document;

    /// The fields that `--json` promises. They are in English whatever the user's language.
    fn data(&self) -> impl Serialize;

    /// The table for `--csv`, if the report is one. Scripts read its header, so that is verbatim.
    fn table(&self) -> Option<Table> {
        None
    }

    /// False if a check failed, which is exit status 1.
    fn passed(&self) -> bool {
        true
    }

    /// One line, with the fields in alphabetical order.
    fn json(&self) -> String {
        serde_json::to_value(self.data()).expect("reports have only strings for keys").to_string()
    }
}
