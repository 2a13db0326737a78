pub use crate::i18n::Language;
/// Formats the English or the Japanese. Keeping the two side by side means neither can be missing.
macro_rules! say {
    ($language:expr, $english:literal, $japanese:literal $(,)?) => {
        match $language {
            $crate::lessons::Language::English => format!($english),
            $crate::lessons::Language::Japanese => format!($japanese),
        }
    };
}
pub(crate) use say;
