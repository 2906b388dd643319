//! Turns the blocks of a reply into findings and judgements, and drops each block that does not
//! prove its claim by quoting the skill.

use std::ops::Range;

use super::judgement::{Judgement, Ruling};
use super::pass::ReviewPass;
use super::quotation::locate_quotation;
use super::repair::read_repair;
use super::reply::{ReplyBlock, ReplyField};
use super::rubric::{RubricItem, rubric_items};
use crate::finding::{Finding, Origin, Severity};
use crate::markdown::Document;
use crate::skill::Skill;
use crate::text;

const MAX_PROBE_BLOCKS: usize = 12;
const MAX_JUDGE_BLOCKS: usize = 40;
const MAX_CLAIM_CHARS: usize = 600;
/// One quotation that is not in the skill may be a slip. More make the whole reply suspect.
const MAX_INVENTED_QUOTATIONS: usize = 1;

/// What is left of a reply after verification.
#[derive(Default)]
pub struct VerifiedReply {
    /// In the model's order, which is meant to put the most costly defect first.
    pub findings: Vec<ProbeFinding>,
    pub judgements: Vec<Judgement>,
    /// How many blocks were dropped, for any reason.
    pub dropped: usize,
    /// How many were dropped because their quotation is not in the skill.
    invented: usize,
}

impl VerifiedReply {
    /// Whether the reply is good enough to cache, and not to ask again.
    pub fn is_reliable(&self) -> bool {
        self.invented <= MAX_INVENTED_QUOTATIONS
    }
}

/// A finding of one of the four probes, and the item of the rubric that it falls under.
#[derive(Clone, Debug)]
pub struct ProbeFinding {
    pub item: RubricItem,
    pub finding: Finding,
}

/// A block's claim, whose quotation has been found.
struct ProvenClaim<'a> {
    document: &'a Document,
    quotation: Range<usize>,
    finding: Finding,
}

/// Why a block's claim is not proven.
enum Unproven {
    /// The block lacks a claim, or names no file of the skill.
    Incomplete,
    QuotationNotFound,
}

/// Verifies the reply to `pass` against the skill's text.
pub fn verify_reply(pass: ReviewPass, blocks: &[ReplyBlock], skill: &Skill) -> VerifiedReply {
    let most_blocks = match pass {
        ReviewPass::Judge => MAX_JUDGE_BLOCKS,
        _ => MAX_PROBE_BLOCKS,
    };
    let mut reply = VerifiedReply::default();
    for block in blocks.iter().take(most_blocks) {
        match prove_claim(pass, block, skill) {
            Ok(claim) if pass == ReviewPass::Judge => {
                reply.judgements.extend(read_judgement(block, claim));
            }
            Ok(claim) => reply.findings.extend(read_finding(pass, block, claim)),
            Err(Unproven::QuotationNotFound) => reply.invented += 1,
            Err(Unproven::Incomplete) => {}
        }
    }
    reply.dropped = blocks.len() - reply.findings.len() - reply.judgements.len();
    reply
}

fn prove_claim<'a>(
    pass: ReviewPass,
    block: &ReplyBlock,
    skill: &'a Skill,
) -> Result<ProvenClaim<'a>, Unproven> {
    let document = named_document(block, skill).ok_or(Unproven::Incomplete)?;
    let claim = block.get(ReplyField::Claim).ok_or(Unproven::Incomplete)?;
    let evidence = block.get(ReplyField::Evidence).unwrap_or_default();
    let quotation = locate_quotation(document, evidence, stated_line(block))
        .ok_or(Unproven::QuotationNotFound)?;

    let message = text::one_line(&text::masked_start(claim, MAX_CLAIM_CHARS));
    let mut finding =
        Finding::new(pass.rule(), document.name(), message, "").at(&document.source, &quotation);
    finding.origin = Origin::Model;
    finding.mask_secrets();
    Ok(ProvenClaim {
        document,
        quotation,
        finding,
    })
}

fn named_document<'a>(block: &ReplyBlock, skill: &'a Skill) -> Option<&'a Document> {
    let name = block.get(ReplyField::File)?;
    skill.document(name.trim_matches('`').trim_start_matches("./"))
}

/// The line number that the model gave. Of a range such as `12-14`, this is the first.
fn stated_line(block: &ReplyBlock) -> Option<usize> {
    let value = block.get(ReplyField::Line)?;
    let digits = value.split(|c: char| !c.is_ascii_digit()).next()?;
    digits.parse().ok()
}

fn read_judgement(block: &ReplyBlock, claim: ProvenClaim) -> Option<Judgement> {
    Some(Judgement {
        ruling: Ruling::parse(&block.title, block.get(ReplyField::Verdict)?),
        finding: claim.finding,
    })
}

/// Returns `None` unless the block has a severity, a repair, and an item of this pass's own rubric.
fn read_finding(pass: ReviewPass, block: &ReplyBlock, claim: ProvenClaim) -> Option<ProbeFinding> {
    let named_item: RubricItem = block.get(ReplyField::Rule)?.parse().ok()?;
    let item = rubric_items(pass).find(|item| *item == named_item)?;
    let severity = match block.get(ReplyField::Severity)? {
        // A model never raises an error.
        "error" | "warn" | "warning" => Severity::Warning,
        // A skill fails without its prerequisites, which is never a matter of polish.
        "polish" if item == RubricItem::Prerequisites => Severity::Warning,
        "polish" => Severity::Note,
        _ => return None,
    };
    let repair_field = text::mask(block.get(ReplyField::Repair)?);
    let repair = read_repair(&claim.document.source, claim.quotation, &repair_field);
    let finding = Finding {
        code: Some(item.code()),
        severity,
        repair: repair.words,
        fix: repair.fix,
        ..claim.finding
    };
    Some(ProbeFinding { item, finding })
}
