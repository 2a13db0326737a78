//! The manual holds together.

use std::fs;
use std::path::{Path, PathBuf};

fn pages() -> Vec<PathBuf> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let files = [root, &root.join("docs")].map(|folder| fs::read_dir(folder).unwrap());
    let paths = files.into_iter().flatten().map(|entry| entry.unwrap().path());
    paths.filter(|path| path.extension().is_some_and(|ending| ending == "md")).collect()
}

/// The file and the heading, if any, of each link within the project.
fn links(page: &Path) -> Vec<(PathBuf, String)> {
    let text = fs::read_to_string(page).unwrap();
    let targets = text.split("](").skip(1).filter_map(|rest| Some(rest.split_once(')')?.0));
    let link = |target: &str| {
        let (file, heading) = target.split_once('#').unwrap_or((target, ""));
        (if file.is_empty() { page.into() } else { page.with_file_name(file) }, heading.into())
    };
    targets.filter(|target| !target.starts_with("http")).map(link).collect()
}

fn anchor(heading: &str) -> String {
    let kept = heading.trim().replace(|c: char| !(c.is_alphanumeric() || " -".contains(c)), "");
    kept.to_lowercase().replace(' ', "-")
}

#[test]
fn every_link_leads_somewhere() {
    for page in pages() {
        for (file, heading) in links(&page) {
            assert!(file.exists(), "{page:?} links to {file:?}");
            let has_heading = || {
                let text = fs::read_to_string(&file).unwrap();
                text.lines()
                    .any(|line| line.starts_with('#') && anchor(line.trim_matches('#')) == heading)
            };
            assert!(heading.is_empty() || has_heading(), "{page:?} links to {file:?}#{heading}");
        }
    }
}

#[test]
fn a_readme_links_to_every_page() {
    let readmes = pages().into_iter().filter(|page| !page.parent().unwrap().ends_with("docs"));
    let linked: Vec<_> = readmes.flat_map(|page| links(&page)).map(|(file, _)| file).collect();
    for page in pages() {
        assert!(linked.contains(&page), "{page:?}");
    }
}
