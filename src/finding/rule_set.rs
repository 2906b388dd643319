//! A set of rules that is small enough to keep for every skill.

use strum::EnumCount;

use super::rule::Rule;

const BITS_PER_WORD: usize = u64::BITS as usize;

/// One bit for each rule.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct RuleSet([u64; Rule::COUNT.div_ceil(BITS_PER_WORD)]);

impl RuleSet {
    pub fn insert(&mut self, rule: Rule) {
        let (word, bit) = place_of(rule);
        self.0[word] |= bit;
    }

    pub fn contains(self, rule: Rule) -> bool {
        let (word, bit) = place_of(rule);
        self.0[word] & bit != 0
    }

    pub fn is_empty(self) -> bool {
        self == Self::default()
    }

    /// In the order of the table.
    pub fn iter(self) -> impl Iterator<Item = Rule> {
        Rule::all().filter(move |rule| self.contains(*rule))
    }
}

impl FromIterator<Rule> for RuleSet {
    fn from_iter<Rules: IntoIterator<Item = Rule>>(rules: Rules) -> Self {
        let mut set = Self::default();
        for rule in rules {
            set.insert(rule);
        }
        set
    }
}

fn place_of(rule: Rule) -> (usize, u64) {
    let index = rule as usize;
    (index / BITS_PER_WORD, 1 << (index % BITS_PER_WORD))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_rule_has_a_bit_of_its_own() {
        for rule in Rule::all() {
            let set = RuleSet::from_iter([rule]);
            assert_eq!(set.iter().collect::<Vec<_>>(), [rule]);
        }
    }
}
