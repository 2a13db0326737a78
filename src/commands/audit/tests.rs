use std::time::Duration;

use serde_json::json;

use crate::commands::{Command, audit, explain, review, solve};
use crate::i18n::Language::{English, Japanese};
use crate::jobs::testing::run_remotely;
use crate::jobs::{self, Ending, Run};
use crate::report::Report;
use crate::testing::context;

/// The HTML of a command that a page asked for, once it is seen to be the same on workers as here.
fn html_from_workers<C: Command>(request: serde_json::Value) -> String {
    let (context, run) = (context(), Run { time: Duration::ZERO, ending: Some(Ending::Complete) });
    let job = || {
        let request: C = serde_json::from_value(request.clone()).unwrap();
        request.prepare(&context, &mut Vec::new()).ok().unwrap()
    };
    let jobs = [jobs::run(job(), &context), run_remotely(job())];
    let [here, there] = jobs.each_ref().map(|job| C::report(job, run).ok().unwrap());
    assert_eq!(here.json(), there.json());
    assert_eq!(here.document().text(Japanese), there.document().text(Japanese));
    there.document().html_blocks(English)
}

#[test]
fn a_page_can_ask_workers_for_each_report_and_open_its_boards() {
    let html = html_from_workers::<audit::Request>(json!({"player": "greedy", "board": "4x4"}));
    assert!(html.contains(r#"data-record="D3c3C4e3F3c5C6f5e6""#), "{html}");
    let html = html_from_workers::<audit::Request>(json!({"player": "basic:lines"}));
    assert!(html.contains(r#"data-board="---------x" data-record="A1b2C3c1A3a2B3""#), "{html}");

    let request = json!({"player": "basic:alphabeta", "moves": "F5d6", "seed": 1});
    let html = html_from_workers::<explain::Request>(request);
    assert!(html.contains("data-square=") && html.contains("move pruned"), "{html}");

    let request = json!({"game": "tictactoe", "moves": "B2b1A1c3"});
    let html = html_from_workers::<review::Request>(request);
    assert!(html.contains("threw away the draw") && !html.contains("<html"), "{html}");

    let html = html_from_workers::<solve::Request>(json!({"board": "4x4", "every_move": true}));
    assert!(html.contains(r#"data-record="D3c3C4e3F6c5F3d6C6e6""#), "{html}");
}
