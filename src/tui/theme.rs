//! Turns roles into colours. Colour never carries meaning alone: every state has a glyph or a word too.

use ratatui::style::{Color, Modifier, Style};

use crate::config::ThemeName;
use crate::report::{Line, Tone};

#[derive(Clone, Copy, Debug)]
pub struct Theme(pub ThemeName);

impl Theme {
    fn colour(self, terminal: Color, dark: u8, light: u8) -> Style {
        match self.0 {
            ThemeName::Terminal => Style::new().fg(terminal),
            ThemeName::Dark => Style::new().fg(Color::Indexed(dark)),
            ThemeName::Light => Style::new().fg(Color::Indexed(light)),
            ThemeName::Mono => Style::new(),
        }
    }

    pub fn style(self, tone: Tone) -> Style {
        match tone {
            Tone::Plain => Style::new(),
            Tone::Strong => Style::new().bold(),
            // Bright black is the background in some palettes; the terminal's own dimming works on all.
            Tone::Dim if matches!(self.0, ThemeName::Terminal | ThemeName::Mono) => {
                Style::new().dim()
            }
            Tone::Dim => self.colour(Color::Reset, 245, 242),
            Tone::Heading => self.style(Tone::Accent).bold(),
            Tone::Current => self.style(Tone::Heading).underlined(),
            Tone::Accent => self.colour(Color::Cyan, 75, 25),
            Tone::Code => self.colour(Color::Magenta, 176, 90),
            Tone::Good => self.colour(Color::Green, 114, 28),
            Tone::Warning => self.colour(Color::Yellow, 179, 130),
            Tone::Error => self.colour(Color::Red, 204, 160),
            Tone::Match => self.style(Tone::Warning).bold().underlined(),
        }
    }

    /// The row under the cursor. With the terminal's palette no background is known to be safe, so it is only bold.
    pub fn selected(self) -> Style {
        match self.0 {
            ThemeName::Dark => Style::new().bg(Color::Indexed(237)).bold(),
            ThemeName::Light => Style::new().bg(Color::Indexed(254)).bold(),
            ThemeName::Terminal | ThemeName::Mono => {
                Style::new().bold().remove_modifier(Modifier::DIM)
            }
        }
    }

    pub fn line(self, line: &Line) -> ratatui::text::Line<'_> {
        line.pieces()
            .iter()
            .map(|(text, tone)| ratatui::text::Span::styled(text.as_str(), self.style(*tone)))
            .collect()
    }
}
