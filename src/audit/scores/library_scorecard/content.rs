//! Q3 to Q5: what a useful skill has, which is a workflow, gotchas and an output format.

use crate::audit::instructions::Instructions;
use crate::audit::language::length_in_words;
use crate::audit::scores::assessment::{Assessment, Mark};
use crate::audit::scores::output_format;
use crate::audit::scores::signs::{Signs, names_code};
use crate::markdown::Heading;
use crate::text::{self, Pattern, WordList, words};

const MIN_STEPS: usize = 3;

/// Steps that fill less of the body than this are an aside, and not its workflow.
const MIN_WORKFLOW_PERCENT: usize = 25;

/// Steps with more words than this, on average, hold several actions each.
const MAX_WORDS_IN_STEP: usize = 150;

/// How many characters of a step's title are searched for vague wording.
const STEP_TITLE_CHARS: usize = 80;

const MIN_GOTCHAS: usize = 2;

/// Outside a section of gotchas, it takes this many warnings that name something in code.
const MIN_SCATTERED_GOTCHAS: usize = 3;

/// A gotcha with fewer words is too short to be specific. Its list marker counts as a word.
const MIN_GOTCHA_WORDS: usize = 9;

/// Q3: the work is laid out in several short steps, of which most give an order and few are vague.
pub fn workflow(instructions: &Instructions, signs: &Signs) -> Assessment {
    let steps = &instructions.steps;
    let Some(first) = steps.first() else {
        return Assessment::missing("no numbered steps");
    };
    let total = steps.len();
    let vague = steps.iter().filter(|step| is_vague(step.title)).count();
    let orders = steps.iter().filter(|step| step.gives_order()).count();
    let words = signs.words * instructions.percent_in_steps() / 100;

    let assessment = if total < MIN_STEPS {
        Assessment::partial(format!("only {total} steps"))
    } else if vague * 4 > total {
        Assessment::partial(format!("{total} steps, {vague} vague or passive"))
    } else if instructions.is_english && orders * 3 < total * 2 {
        Assessment::partial(format!("{total} steps, of which {orders} give an order"))
    } else if instructions.percent_in_steps() < MIN_WORKFLOW_PERCENT {
        Assessment::partial(format!("{total} steps, but only for a part of the work"))
    } else if words / total > MAX_WORDS_IN_STEP {
        Assessment::partial(format!("{total} long steps, with several actions in each"))
    } else {
        Assessment::met(format!("{total} short steps"))
    };
    assessment.at_line(first.lines.start)
}

fn is_vague(step_title: &str) -> bool {
    static VAGUE_VERBS: WordList = WordList::whole(words!("scores/vague-verbs"));
    static PASSIVE: Pattern = Pattern::new(r"(?i)\b(?:is|are|be) \w+ed\b");

    let opening = text::first_chars(step_title, STEP_TITLE_CHARS);
    VAGUE_VERBS.is_match(opening) || PASSIVE.is_match(opening)
}

/// Q4: the text warns of specific things, in a section for them or wherever they come up.
pub fn gotchas(instructions: &Instructions, signs: &Signs) -> Assessment {
    static GOTCHA_TITLES: WordList = WordList::anywhere(words!("scores/gotcha-titles"));

    let sections = instructions.sections(&GOTCHA_TITLES);
    let items = instructions.items_in(&sections);
    let specific = items.iter().filter(|item| is_specific(item)).count();
    if let Some(first) = sections.first()
        && specific >= MIN_GOTCHAS
    {
        let evidence = format!("{specific} specific items under \"{}\"", first.title);
        return Assessment::met(evidence).at_line(first.line);
    }
    let mut warnings = [&signs.traps[..], &signs.prohibitions[..]].concat();
    warnings.sort_unstable();
    warnings.dedup();
    let first_line = warnings
        .first()
        .copied()
        .or(sections.first().map(|heading| heading.line));
    warnings.retain(|line| names_code(instructions.main, *line));

    if warnings.len() >= MIN_SCATTERED_GOTCHAS {
        Assessment::met(format!("{} specific warnings", warnings.len())).at_line(warnings[0])
    } else if first_line.is_some() {
        Assessment::partial("warnings, but few are specific").at_line(first_line)
    } else {
        Assessment::missing("nothing warns of a mistake")
    }
}

fn is_specific(gotcha: &str) -> bool {
    static STOCK_ADVICE: WordList = WordList::anywhere(words!("scores/stock-advice"));
    length_in_words(gotcha) >= MIN_GOTCHA_WORDS && !STOCK_ADVICE.is_match(gotcha)
}

/// Q5: there is a template of the output.
///
/// An Impact Report is a closing summary that some libraries require of every skill. It is not the
/// skill's real output, so it earns a partial mark at most.
pub fn output(instructions: &Instructions, signs: &Signs) -> Assessment {
    let assessment = output_format::assess(instructions, signs, is_impact_report);
    let mut headings = instructions.main.outline().headings.iter();
    if assessment.mark == Mark::Missing
        && let Some(report) = headings.find(|heading| is_impact_report(heading))
    {
        return Assessment::partial("only an Impact Report").at_line(report.line);
    }
    assessment
}

fn is_impact_report(heading: &Heading) -> bool {
    heading.title == "Impact Report"
}
