//! The short messages that appear at the foot of the screen.

use std::time::{Duration, Instant};

use crate::report::Tone;

const SHOWN_FOR: Duration = Duration::from_secs(6);
/// How long an answer is safe from news, so that it can be read.
const TIME_TO_READ: Duration = Duration::from_secs(2);

/// A message for the user that goes away by itself.
pub struct Notice {
    pub text: String,
    pub tone: Tone,
}

impl Notice {
    pub fn new(tone: Tone, text: impl Into<String>) -> Self {
        Self {
            text: text.into(),
            tone,
        }
    }
}

/// Why a notice is shown.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Occasion {
    /// It answers something that the user did.
    Answer,
    /// It answers a key in a dialog, and means nothing once that is closed.
    DialogAnswer,
    /// It reports something that happened in the background.
    News,
}

/// The notice that is on the screen.
pub struct ShownNotice {
    pub notice: Notice,
    pub occasion: Occasion,
    since: Instant,
}

impl ShownNotice {
    fn expires(&self) -> Instant {
        self.since + SHOWN_FOR
    }

    fn yields_to_news_at(&self) -> Instant {
        match self.occasion {
            Occasion::News => self.since,
            // An error, such as a failed save, must not be missed.
            Occasion::Answer if self.notice.tone == Tone::Error => self.expires(),
            Occasion::Answer | Occasion::DialogAnswer => self.since + TIME_TO_READ,
        }
    }
}

/// Decides which notice is shown. An answer is shown at once, and news waits until it was read.
#[derive(Default)]
pub struct NoticeBoard {
    shown: Option<ShownNotice>,
    waiting_news: Option<Notice>,
}

impl NoticeBoard {
    pub fn shown(&self) -> Option<&ShownNotice> {
        self.shown.as_ref()
    }

    pub fn answer(&mut self, notice: Notice) {
        self.show(notice, Occasion::Answer, Instant::now());
    }

    pub fn answer_in_dialog(&mut self, notice: Notice) {
        self.show(notice, Occasion::DialogAnswer, Instant::now());
    }

    /// The news is shown by the next `advance` that finds room for it, unless newer news comes.
    pub fn announce(&mut self, news: Notice) {
        self.waiting_news = Some(news);
    }

    pub fn clear(&mut self) {
        self.shown = None;
    }

    /// Removes the notice if it was shown on this occasion.
    pub fn withdraw(&mut self, occasion: Occasion) {
        self.shown.take_if(|shown| shown.occasion == occasion);
    }

    /// Removes a notice whose time is over, and shows the news whose turn has come.
    pub fn advance(&mut self, now: Instant) {
        self.shown.take_if(|shown| shown.expires() <= now);
        let shown = self.shown.as_ref();
        if shown.is_none_or(|shown| shown.yields_to_news_at() <= now)
            && let Some(news) = self.waiting_news.take()
        {
            self.show(news, Occasion::News, now);
        }
    }

    /// When `advance` next has something to do.
    pub fn next_deadline(&self) -> Option<Instant> {
        let shown = self.shown.as_ref()?;
        if self.waiting_news.is_some() {
            Some(shown.yields_to_news_at())
        } else {
            Some(shown.expires())
        }
    }

    fn show(&mut self, notice: Notice, occasion: Occasion, since: Instant) {
        self.shown = Some(ShownNotice {
            notice,
            occasion,
            since,
        });
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The texts that are shown in turn, each with the whole seconds after which it appears.
    fn play(mut board: NoticeBoard, start: Instant) -> Vec<(u64, String)> {
        let mut played = Vec::new();
        let mut now = Some(start);
        while let Some(moment) = now {
            board.advance(moment);
            let text = board.shown().map(|shown| shown.notice.text.clone());
            played.push(((moment - start).as_secs(), text.unwrap_or_default()));
            now = board.next_deadline();
        }
        played
    }

    fn answer_then_news(tone: Tone) -> Vec<(u64, String)> {
        let start = Instant::now();
        let mut board = NoticeBoard::default();
        board.show(Notice::new(tone, "answer"), Occasion::Answer, start);
        board.announce(Notice::new(Tone::Accent, "old news"));
        board.announce(Notice::new(Tone::Accent, "news"));
        play(board, start)
    }

    #[test]
    fn news_waits_until_an_answer_was_read() {
        let expected = [(0, "answer".into()), (2, "news".into()), (8, "".into())];
        assert_eq!(answer_then_news(Tone::Dim), expected);
    }

    #[test]
    fn news_waits_until_an_error_has_expired() {
        let expected = [(0, "answer".into()), (6, "news".into()), (12, "".into())];
        assert_eq!(answer_then_news(Tone::Error), expected);
    }

    #[test]
    fn news_replaces_older_news_at_once() {
        let start = Instant::now();
        let mut board = NoticeBoard::default();
        board.show(Notice::new(Tone::Error, "old news"), Occasion::News, start);
        board.announce(Notice::new(Tone::Good, "news"));
        assert_eq!(play(board, start), [(0, "news".into()), (6, "".into())]);
    }
}
