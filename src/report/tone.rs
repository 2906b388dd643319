//! The roles that a piece of text can have. Each front end chooses a colour for each role.

use anstyle::{AnsiColor, Style};

use crate::finding::Severity;

/// What a piece of text is for, as opposed to what it looks like.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Tone {
    #[default]
    Plain,
    /// Names, and figures that should stand out.
    Strong,
    Italic,
    /// Something that can be followed.
    Link,
    /// Labels and asides.
    Dim,
    Heading,
    /// Worth noticing, but neither good nor bad.
    Accent,
    /// A command, or other text to copy.
    Code,
    Good,
    Warning,
    Error,
    /// The tab that is showing.
    Current,
    /// Letters that match the query.
    Match,
}

impl Tone {
    /// How the commands print it. The browser has its own themes.
    pub(super) fn ansi_style(self) -> Style {
        match self {
            Self::Plain => Style::new(),
            Self::Strong | Self::Current | Self::Match => Style::new().bold(),
            Self::Italic => Style::new().italic(),
            Self::Link => AnsiColor::Cyan.on_default().underline(),
            Self::Dim => Style::new().dimmed(),
            Self::Heading => AnsiColor::Cyan.on_default().bold(),
            Self::Accent => AnsiColor::Cyan.on_default(),
            Self::Code => AnsiColor::Magenta.on_default(),
            Self::Good => AnsiColor::Green.on_default(),
            Self::Warning => AnsiColor::Yellow.on_default(),
            Self::Error => AnsiColor::Red.on_default(),
        }
    }
}

impl From<Severity> for Tone {
    fn from(severity: Severity) -> Self {
        match severity {
            Severity::Error => Self::Error,
            Severity::Warning => Self::Warning,
            Severity::Note => Self::Dim,
        }
    }
}
