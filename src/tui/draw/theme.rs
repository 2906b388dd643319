//! Turns tones into colours.
//!
//! Colour never carries meaning alone: every state has a glyph or a word too.

use ratatui::style::{Color, Modifier, Style};
use ratatui::text::Span;

use crate::config::ThemeName;
use crate::report::{Line, Tone};

/// One colour in each theme. The numbers index the 256-colour palette.
struct Shades {
    terminal: Color,
    dark: u8,
    light: u8,
}

impl Shades {
    const fn new(terminal: Color, dark: u8, light: u8) -> Self {
        Self {
            terminal,
            dark,
            light,
        }
    }
}

const GREY: Shades = Shades::new(Color::Reset, 245, 242);
const CYAN: Shades = Shades::new(Color::Cyan, 75, 25);
const MAGENTA: Shades = Shades::new(Color::Magenta, 176, 90);
const GREEN: Shades = Shades::new(Color::Green, 114, 28);
const YELLOW: Shades = Shades::new(Color::Yellow, 179, 130);
const RED: Shades = Shades::new(Color::Red, 204, 160);
const DARK_SELECTION: Color = Color::Indexed(237);
const LIGHT_SELECTION: Color = Color::Indexed(254);

/// The styles of the theme that the user chose.
#[derive(Clone, Copy, Debug)]
pub struct Theme(pub ThemeName);

impl Theme {
    pub fn style(self, tone: Tone) -> Style {
        match tone {
            Tone::Plain => Style::new(),
            Tone::Strong => Style::new().bold(),
            Tone::Italic => Style::new().italic(),
            Tone::Link => self.coloured(&CYAN).underlined(),
            Tone::Dim => self.dim(),
            Tone::Heading => self.coloured(&CYAN).bold(),
            Tone::Current => self.coloured(&CYAN).bold().underlined(),
            Tone::Accent => self.coloured(&CYAN),
            Tone::Code => self.coloured(&MAGENTA),
            Tone::Good => self.coloured(&GREEN),
            Tone::Warning => self.coloured(&YELLOW),
            Tone::Error => self.coloured(&RED),
            Tone::Match => self.coloured(&YELLOW).bold().underlined(),
        }
    }

    /// The style of the row under the cursor.
    pub fn selected(self) -> Style {
        let bold = Style::new().bold();
        match self.0 {
            ThemeName::Dark => bold.bg(DARK_SELECTION),
            ThemeName::Light => bold.bg(LIGHT_SELECTION),
            // With the terminal's own palette, no background is known to be readable.
            ThemeName::Terminal | ThemeName::Mono => bold.remove_modifier(Modifier::DIM),
        }
    }

    /// `line` in the form that ratatui draws.
    pub fn styled(self, line: &Line) -> ratatui::text::Line<'_> {
        line.pieces()
            .iter()
            .map(|(text, tone)| Span::styled(text.as_str(), self.style(*tone)))
            .collect()
    }

    fn dim(self) -> Style {
        match self.0 {
            ThemeName::Dark | ThemeName::Light => self.coloured(&GREY),
            // Bright black is the background in some palettes, but dimming works in all.
            ThemeName::Terminal | ThemeName::Mono => Style::new().dim(),
        }
    }

    fn coloured(self, shades: &Shades) -> Style {
        match self.0 {
            ThemeName::Terminal => Style::new().fg(shades.terminal),
            ThemeName::Dark => Style::new().fg(Color::Indexed(shades.dark)),
            ThemeName::Light => Style::new().fg(Color::Indexed(shades.light)),
            ThemeName::Mono => Style::new(),
        }
    }
}
