//! How the shells of each system spell the words of a command.

use std::ffi::OsStr;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ShellSyntax {
    Posix,
    /// cmd and PowerShell, in whose paths a backslash is an ordinary character.
    Windows,
}

impl ShellSyntax {
    pub const OURS: Self = if cfg!(windows) { Self::Windows } else { Self::Posix };

    /// `word` as one word of a command. Double quotes are preferred, since they mean the same in
    /// cmd, PowerShell and sh.
    pub fn quoted(self, word: impl AsRef<OsStr>) -> String {
        let word = word.as_ref();
        let Some(text) = word.to_str().filter(|text| !text.contains(char::is_control)) else {
            // Only bash and zsh can be given such bytes, and only Unix has such names.
            let escape = |&byte: &u8| match byte {
                b'/' | b'.' | b'0'..=b'9' | b'A'..=b'Z' | b'a'..=b'z' => char::from(byte).into(),
                _ => format!("\\x{byte:02x}"),
            };
            let escaped: String = word.as_encoded_bytes().iter().map(escape).collect();
            return format!("$'{escaped}'");
        };
        let (plain, special) = match self {
            Self::Posix => ("-_./:=+", "\"$`“”„\\!"),
            Self::Windows => ("-_./:=+\\", "\"$`“”„"),
        };
        let is_plain = |c: char| c.is_alphanumeric() || plain.contains(c);
        if !text.is_empty() && text.chars().all(is_plain) && !text.starts_with('=') {
            text.into()
        } else if !text.contains(|c| special.contains(c)) {
            // A backslash before the closing quote would hide it from a Windows program.
            format!("\"{}\"", text.trim_end_matches('\\'))
        } else if self == Self::Windows {
            // No spelling of these suits both shells. PowerShell would run `$(...)`, so it has its own.
            let twice = |c: char| std::iter::repeat_n(c, 1 + usize::from("'‘’‚‛".contains(c)));
            format!("'{}'", text.chars().flat_map(twice).collect::<String>())
        } else {
            format!("'{}'", text.replace('\'', r"'\''"))
        }
    }

    /// A program and its arguments, or `None` if a quote is left open.
    pub fn split(self, command: &str) -> Option<Vec<String>> {
        match self {
            Self::Posix => shlex::split(command),
            Self::Windows => split_keeping_backslashes(command).map(with_whole_path),
        }
    }
}

/// Single quotes count too, since the whole command is often inside double ones already. They do so
/// only at the start of a word, because a user's folder may have an apostrophe in its name.
fn split_keeping_backslashes(command: &str) -> Option<Vec<String>> {
    let (mut words, mut word, mut open_quote) = (Vec::new(), None::<String>, None);
    for character in command.chars() {
        match (character, open_quote) {
            (_, Some(quote)) if character == quote => open_quote = None,
            ('"' | '\'', None) if character == '"' || word.is_none() => {
                open_quote = Some(character);
                word.get_or_insert_default();
            }
            (' ' | '\t', None) => words.extend(word.take()),
            _ => word.get_or_insert_default().push(character),
        }
    }
    words.extend(word);
    open_quote.is_none().then_some(words)
}

/// Joins up a path such as `C:\Program Files\edax\edax.exe`, whose quotes the shell has taken off.
fn with_whole_path(mut words: Vec<String>) -> Vec<String> {
    let goes_on = |word: &String| !word.starts_with(['-', '/', '\\', '.']) && !word.contains(':');
    let has_ending =
        |word: &String| word.rsplit(['\\', '/']).next().is_some_and(|it| it.contains('.'));
    let last = words.iter().position(|word| word.to_ascii_lowercase().ends_with(".exe"));
    if let Some(last @ 1..) = last
        && words[0].contains(['\\', '/'])
        && !has_ending(&words[0])
        && words[1..=last].iter().all(goes_on)
    {
        let path = words[..=last].join(" ");
        words.splice(..=last, [path]);
    }
    words
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn windows_gets_only_quotes_that_cmd_knows_unless_powershell_would_run_something() {
        for (word, quoted) in [
            ("たろう", "たろう"),
            (r"C:\class\a.bas", r"C:\class\a.bas"),
            ("山田　たろう", "\"山田　たろう\""),
            (r"my work\", "\"my work\""),
            ("Tom's & Jo's!", "\"Tom's & Jo's!\""),
            ("$(calc)'s.bas", "'$(calc)''s.bas'"),
        ] {
            assert_eq!(ShellSyntax::Windows.quoted(word), quoted);
        }
    }

    #[test]
    fn a_windows_command_keeps_its_backslashes() {
        let edax = r"C:\Program Files (x86)\edax\edax.exe";
        let cases: [(&str, &[&str]); 9] = [
            (r"C:\edax\edax.exe  -l 1", &[r"C:\edax\edax.exe", "-l", "1"]),
            (r"\\server\O'Brien\e.exe", &[r"\\server\O'Brien\e.exe"]),
            (&format!("\"{edax}\" -gtp"), &[edax, "-gtp"]),
            (&format!("'{edax}' ''"), &[edax, ""]),
            (&format!("{edax} -gtp"), &[edax, "-gtp"]),
            (r#"e --book="my books\""#, &["e", r"--book=my books\"]),
            (r"tools\wrap.bat edax.exe", &[r"tools\wrap.bat", "edax.exe"]),
            (r"tools\wrap C:\edax.exe", &[r"tools\wrap", r"C:\edax.exe"]),
            ("wsl edax.exe", &["wsl", "edax.exe"]),
        ];
        for (command, words) in cases {
            assert_eq!(ShellSyntax::Windows.split(command).unwrap(), words, "{command}");
        }
        assert_eq!(ShellSyntax::Windows.split("\"edax"), None);
        assert_eq!(ShellSyntax::Posix.split(r"my\ engine -l").unwrap(), ["my engine", "-l"]);
    }

    proptest! {
        #![proptest_config(crate::testing::seeded(500))]

        #[test]
        fn a_quoted_word_is_read_back_as_it_was(word in "[ -~あ　]{0,12}") {
            prop_assert_eq!(ShellSyntax::Posix.split(&ShellSyntax::Posix.quoted(&word)), Some(vec![word]));
        }
    }
}
