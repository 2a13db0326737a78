//! `sanmoku learn check`: the verdict on a lesson's file, once or at every save.

use std::time::Duration;

use anyhow::{Context, Result, ensure};
use indicatif::ProgressBar;

use super::{Desk, pager, show};
use crate::cli::{Status, note_english as note};
use crate::lessons::{Lesson, say};
use crate::listing;

const WATCH_INTERVAL: Duration = Duration::from_millis(250);

impl Desk {
    pub(super) fn read(&self, lesson: Lesson) -> Result<Vec<u8>> {
        let (file, path, learn) = (self.folder.file_of(lesson), self.path(lesson), self.learn());
        ensure!(
            file.exists(),
            say!(
                self.language,
                "there is no {path} here yet. Start with:  {learn} {lesson}",
                "ここには {path} がまだありません。まず、こう入力しましょう:  {learn} {lesson}",
            )
        );
        listing::read_bytes(&file).with_context(|| format!("cannot read {path}"))
    }

    pub(super) fn check(&self, lesson: Lesson, watch: bool) -> Result<Status> {
        let mut text = self.read(lesson)?;
        self.folder.update(|it| it.current = Some(lesson))?;
        while !self.judge(lesson, &text, watch)? {
            if !watch {
                return Ok(Status::Failure);
            }
            show(&say!(
                self.language,
                "\nWaiting for you to save the file. Ctrl+C stops.\n\n",
                "\nファイルが保存されるのを待っています。Ctrl+C でやめます。\n\n",
            ))?;
            text = self.next_version(lesson, &text);
        }
        Ok(Status::Success)
    }

    /// Waits until the file has changed and then stayed the same, so an editor has finished with it.
    fn next_version(&self, lesson: Lesson, judged: &[u8]) -> Vec<u8> {
        let mut last = None;
        loop {
            std::thread::sleep(WATCH_INTERVAL);
            match self.read(lesson).ok().filter(|text| text != judged) {
                Some(text) if last.as_ref() == Some(&text) => return text,
                now => last = now,
            }
        }
    }

    /// Shows the verdict on `text`, and says whether it passed.
    fn judge(&self, lesson: Lesson, text: &[u8], is_watching: bool) -> Result<bool> {
        let (language, path, learn) = (self.language, self.path(lesson), self.learn());
        if let Some(listing) = listing::parse(text).ok().filter(|_| lesson.is_listing()) {
            listing.warnings().iter().for_each(|it| note(format_args!("warning: {path}: {it}")));
        }
        let spinner =
            ProgressBar::new_spinner().with_message(say!(language, "checking", "答え合わせ中"));
        spinner.enable_steady_tick(Duration::from_millis(200));
        let verdict = lesson.check(text, &path, language);
        spinner.finish_and_clear();
        match verdict {
            Ok(praise) => {
                let next = self.what_next(&self.folder.update(|it| _ = it.passed.insert(lesson))?);
                show(&say!(
                    language,
                    "Lesson {lesson}: passed!\n\n{praise}\n\n{next}",
                    "レッスン {lesson}: 合格!\n\n{praise}\n\n{next}",
                ))?;
                Ok(true)
            }
            Err(complaint) => {
                let message = say!(
                    language,
                    "Lesson {lesson}: not yet.\n\n{complaint}\n\nStuck?  {learn} hint",
                    "レッスン {lesson}: もう少し!\n\n{complaint}\n\nこまったら:  {learn} hint",
                );
                if is_watching {
                    show(&message)?;
                } else {
                    // A failed check stays failed even if nobody reads why.
                    _ = pager::show_in_parts(language, &message);
                }
                Ok(false)
            }
        }
    }
}
