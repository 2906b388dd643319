//! Tells from a fence's language whether it holds commands.

use crate::markdown::Fence;
use crate::text::{WordList, words};

/// Whether the fence is marked as a shell's, or as `text`.
pub fn is_shell_or_text(fence: &Fence) -> bool {
    static LANGUAGES: WordList = WordList::whole(words!("rules/shell-fence-languages"));
    LANGUAGES.contains(&fence.info)
}

/// Whether the fence is marked as a shell's.
pub fn is_shell(fence: &Fence) -> bool {
    fence.info != "text" && is_shell_or_text(fence)
}
