//! Stepping through the matches of a search, and through the links.

use super::state::{LinkIndex, Reader, without_case};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Step {
    /// A match in the present passage counts, so the view stays on it while more is typed.
    Stay,
    Forwards,
    Backwards,
}

impl Reader {
    /// Returns false if nothing matches what has been typed.
    pub(super) fn on_query_changed(&mut self) -> bool {
        let query = self.query.text();
        self.pattern = (!query.is_empty()).then(|| without_case(query));
        self.pattern.is_none() || self.go_to_match(Step::Stay)
    }

    /// Goes on from the other end after the last. Returns whether there is a match.
    pub(super) fn go_to_match(&mut self, step: Step) -> bool {
        let (Some(pattern), passages) = (&self.pattern, self.passages()) else {
            return false;
        };
        let (here, count) = (self.current_passage(), passages.len());
        let mut order = (0..count).map(|distance| match step {
            Step::Stay => (here + distance) % count,
            Step::Forwards => (here + distance + 1) % count,
            Step::Backwards => (here + count - distance - 1) % count,
        });
        let found =
            order.find(|index| without_case(&passages[*index].text.to_string()).contains(pattern));
        if let Some(passage) = found {
            self.reveal(passage);
        }
        found.is_some()
    }

    /// The first link is the one nearest below the top of the view. Returns whether there is any.
    pub(super) fn select_link(&mut self, step: Step) -> bool {
        let mut links = Vec::new();
        for (index, passage) in self.passages().iter().enumerate() {
            links.extend((0..passage.links.len()).map(|link| LinkIndex {
                passage: index,
                link,
            }));
        }
        let selected = self
            .selected_link
            .filter(|selected| Some(selected.passage) == self.visited);
        let here = selected.unwrap_or(LinkIndex {
            passage: self.top.passage,
            link: 0,
        });
        let next = match step {
            Step::Backwards => links.iter().rfind(|link| **link < here).or(links.last()),
            _ => links
                .iter()
                .find(|link| **link >= here && Some(**link) != selected)
                .or(links.first()),
        };
        self.selected_link = next.copied();
        if let Some(next) = next {
            self.reveal(next.passage);
        }
        next.is_some()
    }
}
