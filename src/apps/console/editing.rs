//! What the workbench and the web page need of the computer that they use as an editor.

use super::{Console, Entries, Origin, Revision};
use crate::machine::{Machine, Program};

impl Console {
    /// From now on, notes the program at each `LOAD` and whenever the prompt comes back.
    pub fn record_revisions(&mut self) {
        self.revisions.get_or_insert_default();
    }

    /// The same, and all that is typed at the prompt. A typed `RUN` is left to the caller.
    pub fn record_changes(&mut self) {
        self.record_revisions();
        self.entries.get_or_insert_default();
    }

    /// Notes that a file now holds the program, so that it is not kept as unsaved.
    #[cfg(feature = "internals")]
    pub fn mark_saved(&mut self) {
        self.drive.mark_saved(&self.computer.machine.program);
    }

    /// Those since the last call, oldest first.
    pub fn take_revisions(&mut self) -> Vec<Revision> {
        self.revisions.as_mut().map(std::mem::take).unwrap_or_default()
    }

    pub(super) fn note_revision(&mut self, revision: impl FnOnce(&Program) -> Revision) {
        let Some(revisions) = &mut self.revisions else { return };
        let revision = revision(&self.computer.machine.program);
        // Programs that `LRUN` each other must not fill the list.
        if let (Revision::Loaded(_), Some(Revision::Loaded(_))) = (&revision, revisions.last()) {
            revisions.pop();
        }
        revisions.push(revision);
    }

    pub fn entries(&mut self) -> &mut Entries {
        self.entries.get_or_insert_default()
    }

    /// Whether this line of the screen was typed on, and not entered since.
    pub fn is_touched(&self, line: &[u8]) -> bool {
        self.entries.iter().flat_map(|entries| &entries.touched).any(|touched| touched == line)
    }

    /// Whether the screen editor has keys still to take.
    pub fn is_typing(&self) -> bool {
        self.computer.is_editing() && !self.typing.is_empty() && !self.inspector.is_holding()
    }

    /// Gives a computer that waits for a key the next one, and says whether it has work to do.
    pub(super) fn feed_key(&mut self) -> bool {
        let mut entries = self.entries.as_mut().filter(|_| self.computer.is_at_prompt());
        entries.iter_mut().for_each(|entries| entries.settle(&self.computer.machine.screen));
        let Some((key, origin)) = self.typing.take(&self.computer) else { return false };
        let machine = &mut self.computer.machine;
        if entries.is_some_and(|entries| entries.note(key, &machine.screen)) {
            machine.screen.type_key(key);
            return false;
        }
        match origin {
            Origin::Verbatim => machine.keyboard.push(key),
            _ => self.computer.type_key(key),
        }
        true
    }

    /// As if `line` were entered at the prompt.
    pub fn carry_out(&mut self, line: &[u8]) {
        self.interrupt();
        // A line that is too long does nothing, as it would have done if it had been typed.
        _ = self.computer.enter(line);
    }

    /// Stops whatever runs, and clears the screen at its normal size.
    pub fn with_fresh_screen(&mut self) -> &mut Machine {
        self.interrupt();
        let machine = &mut self.computer.machine;
        machine.screen.set_mode(1);
        machine.clear_screen();
        machine
    }

    /// Puts back a program that this computer has held.
    pub fn replace_program(&mut self, program: &Program) {
        self.interrupt();
        self.computer.machine.program.replace(program.bytes()).expect("it fitted before");
    }

    fn interrupt(&mut self) {
        self.computer.stop_running();
        self.computer.machine.keyboard.clear();
        self.inspector.forget();
        self.outcome = Ok(());
    }
}
