//! TRANSITIONAL: English-only forms that go when nothing uses them.

use crate::i18n::Localize;

impl std::fmt::Display for super::Forfeit {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.pad(self.localize().english())
    }
}
impl std::error::Error for super::Forfeit {}

impl std::fmt::Display for super::Reason {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.pad(self.localize().english())
    }
}
impl std::error::Error for super::Reason {}

impl std::fmt::Display for super::PlayerError {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.pad(self.localize().english())
    }
}
impl std::error::Error for super::PlayerError {}

impl std::fmt::Display for super::NameError {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.pad(self.localize().english())
    }
}
impl std::error::Error for super::NameError {}

impl crate::jobs::Context {
    pub fn transitional() -> Self {
        Self::new(crate::host::Host::usual())
    }
}
