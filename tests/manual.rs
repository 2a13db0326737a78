//! The manual holds together.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).canonicalize().unwrap()
}

fn files_in(folder: &str) -> impl Iterator<Item = PathBuf> {
    fs::read_dir(root().join(folder)).unwrap().map(|entry| entry.unwrap().path())
}

fn pages() -> Vec<PathBuf> {
    let files = files_in("").chain(files_in("docs"));
    files.filter(|path| path.extension().is_some_and(|ending| ending == "md")).collect()
}

/// The file and the heading, if any, of each link or picture within the project.
fn links(page: &Path) -> Vec<(PathBuf, String)> {
    let text = fs::read_to_string(page).unwrap();
    let between = |(start, end)| {
        text.split::<&str>(start).skip(1).filter_map(move |rest| Some(rest.split_once(end)?.0))
    };
    let targets = [("](", ')'), ("src=\"", '"')].into_iter().flat_map(between);
    let link = |target: &str| {
        let (file, heading) = target.split_once('#').unwrap_or((target, ""));
        let file = if file.is_empty() { page.into() } else { page.with_file_name(file) };
        (file.canonicalize().unwrap_or(file), heading.into())
    };
    targets.filter(|target| !target.starts_with("http")).map(link).collect()
}

fn linked_files(page: &Path) -> BTreeSet<PathBuf> {
    links(page).into_iter().map(|(file, _)| file).collect()
}

/// Each heading's depth, and its anchor as GitHub makes it.
fn headings(page: &Path) -> Vec<(usize, String)> {
    let heading = |line: &str| {
        let title = line.trim_start_matches('#');
        let kept = title.trim().replace(|c: char| !(c.is_alphanumeric() || " -_".contains(c)), "");
        (line.len() - title.len(), kept.to_lowercase().replace(' ', "-"))
    };
    let text = fs::read_to_string(page).unwrap();
    let outside_code = text.split("\n```").step_by(2).flat_map(str::lines);
    outside_code.filter(|line| line.starts_with('#')).map(heading).collect()
}

/// The English page of which `page` is the Japanese one.
fn english(page: &Path) -> Option<PathBuf> {
    let name = page.file_name()?.to_str()?.strip_suffix(".ja.md")?;
    Some(page.with_file_name(format!("{name}.md")))
}

#[test]
fn every_link_leads_somewhere_in_the_repository() {
    for page in pages() {
        for (file, heading) in links(&page) {
            assert!(file.exists() && file.starts_with(root()), "{page:?} links to {file:?}");
            let has_heading = || headings(&file).iter().any(|(_, anchor)| *anchor == heading);
            assert!(heading.is_empty() || has_heading(), "{page:?} links to {file:?}#{heading}");
        }
    }
}

#[test]
fn each_index_links_to_every_page_in_its_language_or_else_in_english() {
    let [in_english, in_japanese] =
        ["README.md", "README.ja.md"].map(|name| linked_files(&root().join("docs").join(name)));
    for page in pages().iter().filter(|page| !page.to_str().unwrap().contains("README")) {
        if english(page).is_none() {
            assert!(in_english.contains(page), "the English index lacks {page:?}");
        }
        if !page.with_extension("ja.md").exists() {
            assert!(in_japanese.contains(page), "the Japanese index lacks {page:?}");
        }
    }
}

#[test]
fn every_picture_is_shown() {
    let shown: BTreeSet<_> = pages().iter().flat_map(|page| linked_files(page)).collect();
    for picture in files_in("docs/images") {
        assert!(shown.contains(&picture), "{picture:?}");
    }
}

#[test]
fn a_japanese_page_has_the_sections_of_the_english_one_and_each_links_to_the_other() {
    let outline = |page| Vec::from_iter(headings(page).into_iter().map(|(depth, _)| depth));
    let pairs = Vec::from_iter(pages().into_iter().filter_map(|it| Some((english(&it)?, it))));
    for (english, japanese) in &pairs {
        assert!(linked_files(english).contains(japanese), "{english:?} has no link to Japanese");
        assert!(linked_files(japanese).contains(english), "{japanese:?} has no link to English");
        assert_eq!(outline(japanese), outline(english), "{japanese:?}");
    }
}
