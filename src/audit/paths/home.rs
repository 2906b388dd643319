//! Finds paths into somebody's home folder.

use std::ops::Range;

use crate::text::{Pattern, WordList, words};

/// A shorter name is a stand-in.
const MIN_ACCOUNT_LENGTH: usize = 3;

/// Where `text` names the home folder of a real person, such as `/Users/marigold`.
pub fn personal_homes(text: &str) -> impl Iterator<Item = Range<usize>> {
    static HOME: Pattern =
        Pattern::new(r"(?:/Users/|/home/|:\\{1,2}Users\\{1,2})[A-Za-z][\w.-]*[/\\]");
    HOME.find_all(text).filter_map(move |found| {
        let has_drive = text[found.start..].starts_with(':');
        let before = &text[..found.start];
        // After a letter, it is the middle of an address or of a longer path.
        let is_start = !before.ends_with(|c: char| c.is_alphanumeric() || "._~}".contains(c));
        let start = text.floor_char_boundary(found.start.saturating_sub(usize::from(has_drive)));
        let home = start..found.end - 1;
        let account = text[home.clone()].rsplit(['/', '\\']).next()?;
        ((is_start || has_drive) && !is_generic_account(account)).then_some(home)
    })
}

fn is_generic_account(account: &str) -> bool {
    static GENERIC_ACCOUNTS: WordList = WordList::whole(words!("rules/generic-accounts"));
    let account = account.to_lowercase();
    account.len() < MIN_ACCOUNT_LENGTH
        || GENERIC_ACCOUNTS.contains(&account)
        || account.starts_with("your")
        || account.contains("user")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_real_persons_home_is_found() {
        let text = r"/Users/marigold/a /home/user/a https://a.test/home/news/a C:\Users\Plum\a /Users/YOUR_NAME/a";
        let homes: Vec<_> = personal_homes(text).map(|home| &text[home]).collect();
        assert_eq!(homes, ["/Users/marigold", r"C:\Users\Plum"]);
    }
}
