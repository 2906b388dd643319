//! The parts of a card that say which hosts load the entry.

use super::view::CardView;
use crate::inspect::{Availability, LoadStatus, Offered};
use crate::report::line::Line;
use crate::report::page::Page;
use crate::report::tone::Tone;
use crate::text;

/// The blanks after the column of names.
const GAP: usize = 2;

/// The tone in which a host's treatment of a skill is shown.
pub fn status_tone(status: LoadStatus) -> Tone {
    match status {
        LoadStatus::Loads => Tone::Good,
        LoadStatus::Shadowed | LoadStatus::Disabled => Tone::Warning,
        LoadStatus::Refused => Tone::Error,
        LoadStatus::Absent => Tone::Dim,
    }
}

/// Writes a mark for each installed host, since the full section may be off the screen.
pub(super) fn render_hosts_field(page: &mut Page, view: &CardView) {
    let mut parts = Vec::new();
    for verdict in view
        .card
        .available_in
        .iter()
        .filter(|verdict| is_installed_program(verdict))
    {
        let mut host = format!("{} {}", verdict.status.glyph(), verdict.host.short_name());
        if !matches!(verdict.status, LoadStatus::Loads | LoadStatus::Absent) {
            host += &format!(", {}", verdict.status);
        }
        parts.push(
            Line::new(host, status_tone(verdict.status)).then(offer_remark(verdict), Tone::Warning),
        );
    }
    page.field_of_parts("Hosts", parts);
}

/// What follows a host's name when the model gets less than the author's description.
fn offer_remark(verdict: &Availability) -> &'static str {
    let Some(offer) = &verdict.offer else {
        return "";
    };
    match offer.offered {
        Offered::Described if offer.differs => ", in other words",
        Offered::Described => "",
        Offered::NameOnly => ", by name only",
        Offered::UserOnly => ", only when asked for",
        Offered::Conditional => ", on a condition",
    }
}

/// Which hosts get a line.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum HostChoice {
    All,
    Installed,
}

/// Writes what each host does with the entry, and why.
pub(super) fn render_section(page: &mut Page, view: &CardView, choice: HostChoice) {
    // Skills that were named by path may be meant for any host, installed here or not.
    let every_host_matters = view.catalog.installation.is_of_paths();
    let mut verdicts: Vec<_> = view.card.available_in.iter().collect();
    if choice == HostChoice::Installed && !every_host_matters {
        verdicts.retain(|verdict| is_installed_program(verdict));
    }
    let name_widths = verdicts
        .iter()
        .map(|verdict| text::width(&verdict.host.name));
    let Some(widest_name) = name_widths.max() else {
        return;
    };
    let name_width = widest_name + GAP;
    // Installed hosts come first, so that a small screen shows those that matter.
    verdicts.sort_by_key(|verdict| !verdict.installed);

    page.heading("Available In");
    let mut last_command = None;
    for verdict in verdicts {
        if verdict.installed || every_host_matters {
            render_verdict(page, verdict, name_width);
            render_command(page, verdict, &mut last_command);
        } else {
            render_dimmed_verdict(page, verdict, name_width);
        }
    }
}

fn render_verdict(page: &mut Page, verdict: &Availability, name_width: usize) {
    page.hang(host_column(verdict, name_width), explanation(verdict));
    if let Some(offer) = verdict.offer.as_ref().filter(|offer| offer.differs)
        && let Some(listed_as) = &offer.listed_as
    {
        let lead = Line::new("   the model gets: ", Tone::Warning);
        page.hang(lead, Line::plain(text::one_line(listed_as)));
    }
}

/// Writes the command that would make the host load the entry. Hosts that read one folder share it.
fn render_command<'a>(page: &mut Page, verdict: &'a Availability, last: &mut Option<&'a str>) {
    let Some(command) = verdict.command.as_deref() else {
        return;
    };
    if !is_installed_program(verdict) {
        return;
    }
    if last.replace(command) == Some(command) {
        page.hang(
            Line::indent(3),
            Line::new("The same command mends this.", Tone::Dim),
        );
    } else {
        page.hang(
            Line::new("   $ ", Tone::Dim),
            Line::new(command, Tone::Code),
        );
    }
}

/// Writes the verdict of a host that is not installed. On a screen it gets one row only.
fn render_dimmed_verdict(page: &mut Page, verdict: &Availability, name_width: usize) {
    let host = host_column(verdict, name_width).toned(Tone::Dim);
    if !page.is_limited() {
        let explanation = explanation(verdict).then(" (not installed)", Tone::Dim);
        page.push(host.join(explanation.toned(Tone::Dim)));
        return;
    }
    let remark = match verdict.status {
        LoadStatus::Absent => "not installed".to_owned(),
        LoadStatus::Loads => "not installed; it would load this".to_owned(),
        status => format!("not installed; this would be {status}"),
    };
    page.push(host.then(remark, Tone::Dim).fit(page.width));
}

/// The mark of the status, and the host's name.
fn host_column(verdict: &Availability, name_width: usize) -> Line {
    let mark = format!(" {} ", verdict.status.glyph());
    Line::new(mark, status_tone(verdict.status)).column(
        &verdict.host.name,
        name_width,
        Tone::Strong,
    )
}

/// The status and its reason. The status is not said twice if the reason has it already.
fn explanation(verdict: &Availability) -> Line {
    let prefix = if verdict.reason_gives_status {
        String::new()
    } else {
        format!("{}: ", verdict.status)
    };
    Line::new(prefix, status_tone(verdict.status)).then(&verdict.reason, Tone::Plain)
}

/// Whether the host is a program on this machine, rather than a folder that several share.
fn is_installed_program(verdict: &Availability) -> bool {
    verdict.installed && !verdict.host.shared
}
