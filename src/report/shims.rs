//! SHIM: the old names, until the browser has moved off them.
#![allow(dead_code)]

pub mod card {
    use crate::report::card::CardView;
    use crate::report::{Line, Page};

    #[deprecated(note = "use card::CardView")]
    pub type View<'a> = CardView<'a>;

    impl CardView<'_> {
        #[deprecated(note = "use card::render_for_browser(page, &view)")]
        pub fn render(&self, page: &mut Page) {
            crate::report::card::render_for_browser(page, self);
        }
    }

    #[deprecated(note = "use page.field(label, value)")]
    pub fn field_line(page: &mut Page, label: &str, value: Line) {
        page.field(label, value);
    }
}

pub mod findings {
    use crate::audit::{Audit, Criterion};
    use crate::finding::Counts;
    use crate::report::{Badge, Line, Page, Tone, review_coverage, summary};
    use crate::review::Review;

    #[deprecated(note = "use report::Badge::of_counts")]
    pub fn status(counts: Counts) -> (&'static str, Tone) {
        let badge = Badge::of_counts(counts);
        (badge.glyph, badge.tone)
    }

    #[deprecated(note = "use report::Badge::of_mark(criterion.mark)")]
    pub fn mark_glyph(criterion: &Criterion) -> (&'static str, Tone) {
        let badge = Badge::of_mark(criterion.mark);
        (badge.glyph, badge.tone)
    }

    #[deprecated(note = "use report::summary::counts_line")]
    pub fn counts_line(counts: Counts) -> Line {
        summary::counts_line(counts)
    }

    #[deprecated(note = "use report::summary::score_tone")]
    pub fn score_tone(score: u8, max: u8) -> Tone {
        summary::score_tone(score, max)
    }

    #[deprecated(note = "use report::summary::security_line")]
    pub fn security(audit: &Audit, review: Option<&Review>) -> Line {
        summary::security_line(audit, review)
    }

    #[deprecated(note = "use report::review_coverage::render")]
    pub fn review_lines(page: &mut Page, review: &Review) {
        review_coverage::render(page, review);
    }

    #[deprecated(note = "use report::review_coverage::not_checked")]
    pub fn not_checked(review: &Review) -> Vec<String> {
        review_coverage::not_checked(review)
    }
}

pub mod doctor {
    use crate::catalog::Catalog;
    use crate::finding::{PathFinding, Problem};
    use crate::inspect::Diagnosis;
    use crate::report::{Page, doctor};

    #[deprecated(note = "use doctor::render_budgets")]
    pub fn budgets(page: &mut Page, diagnosis: &Diagnosis) {
        doctor::render_budgets(page, diagnosis);
    }

    #[deprecated(note = "use doctor::render_finding")]
    pub fn finding(page: &mut Page, catalog: &Catalog, finding: &PathFinding) {
        doctor::render_finding(page, catalog, finding);
    }

    #[deprecated(note = "use doctor::render_problems, then doctor::render_roots")]
    pub fn roots(page: &mut Page, catalog: &Catalog, diagnosis: &Diagnosis, problems: &[Problem]) {
        doctor::render_problems(page, catalog, problems);
        doctor::render_roots(page, catalog, diagnosis);
    }
}

pub mod rules {
    use crate::finding::Rule;
    use crate::report::{Page, rules};

    #[deprecated(note = "use rules::render_explanation")]
    pub fn one(page: &mut Page, rule: Rule) {
        rules::render_explanation(page, rule);
    }
}
