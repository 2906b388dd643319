//! A home with a stand-in for the model, and replies for it to give.

use serde_json::Value;

use crate::home::Home;

/// The arguments that review the skill with the stand-in program `reply`.
pub const REVIEW_BY_COMMAND: &[&str] = &[
    "audit",
    "kettle",
    "--review=command",
    "--review-command=reply",
];

/// A home with the skill `kettle` and the program `reply`.
///
/// For a pass such as P3, the program saves its prompt as `P3.prompt`, adds a line to `calls`, and
/// answers with the file `P3`. Without that file it finds nothing.
pub fn review_home() -> Home {
    let home = Home::with_body("Please do boil it.");
    set_timeout(&home, 5);
    home.program(
        "reply",
        r#"cd "$HOME"
        cat > $SKILLTOP_PROBE.prompt
        echo $SKILLTOP_PROBE >> calls
        cat $SKILLTOP_PROBE 2>/dev/null || echo FINDINGS: 0"#,
    );
    home
}

pub fn set_timeout(home: &Home, seconds: u64) {
    home.plant(&format!(
        "==> .config/skilltop/config.toml <==\n[review]\ntimeout_seconds = {seconds}"
    ));
}

/// Runs an audit, and returns the JSON of its one skill.
pub fn audited_skill(home: &Home, arguments: &[&str]) -> Value {
    home.json(arguments)["skills"][0].take()
}

/// One block of a probe's reply, which proposes to replace its evidence with "Boil."
pub fn finding_block(rule: &str, severity: &str, evidence: &str) -> String {
    format!(
        "### x\nseverity: {severity}\nfile: SKILL.md\nline: 1\nrule: {rule}\n\
         claim: It pads.\nevidence: {evidence}\nrepair: text: Boil.\n\n"
    )
}

/// A whole reply: the blocks and their count.
pub fn reply_of(blocks: &[String]) -> String {
    format!("{}FINDINGS: {}", blocks.concat(), blocks.len())
}

/// A reply of the prose probe, with one finding that is real and one whose evidence is invented.
pub fn half_true_reply() -> String {
    reply_of(&[
        finding_block("R3.verbosity", "error", "Please do   boil it."),
        finding_block("R3.known", "warn", "Water is wet."),
    ])
}
