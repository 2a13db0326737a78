//! Which of a row of values changed a moment ago.

/// How long a change stays marked while the program runs.
const GLOW_FRAMES: u8 = 30;

/// Each value when it was last looked at, and the frames for which it stays marked.
#[derive(Default)]
pub struct Changes<T>(Vec<(T, u8)>);

impl<T: PartialEq> Changes<T> {
    /// Marks the values that differ from last time. The first look marks none.
    pub fn look_at(&mut self, values: impl Iterator<Item = T>) {
        for (index, value) in values.enumerate() {
            match self.0.get_mut(index) {
                Some(known) if known.0 == value => {}
                Some(known) => *known = (value, GLOW_FRAMES),
                None => self.0.push((value, 0)),
            }
        }
    }

    pub fn is_marked(&self, index: usize) -> bool {
        self.0.get(index).is_some_and(|&(_, glow)| glow > 0)
    }

    pub fn fade(&mut self) {
        self.0.iter_mut().for_each(|(_, glow)| *glow = glow.saturating_sub(1));
    }

    pub fn unmark(&mut self) {
        self.0.iter_mut().for_each(|(_, glow)| *glow = 0);
    }
}
