//! The tables of actions, which feed the keymap, the hint bar and the help.
//!
//! An action's name in the settings is its variant in kebab case. Users' files hold these names,
//! so a variant is never renamed.

use std::fmt::Display;
use std::str::FromStr;

use strum::VariantArray;

/// Which table of actions the keys are looked up in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum KeyMode {
    Browser,
    Reader,
    Editor,
}

/// Something that a key can be bound to.
pub trait KeyAction: Copy + Eq + Display + FromStr + VariantArray {
    /// The names of the keys that it has unless the user sets others.
    fn default_keys(self) -> &'static [&'static str];

    /// A word or two for the hint bar.
    fn hint(self) -> &'static str;

    /// A sentence for the help.
    fn help(self) -> &'static str;
}

/// Declares an enum of actions from rows of the form `Variant: [keys], hint, help;`.
macro_rules! actions {
    ($(#[$doc:meta])* $name:ident { $($action:ident: $keys:expr, $hint:expr, $help:expr;)* }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        #[derive(strum::Display, strum::EnumString, strum::VariantArray)]
        #[strum(serialize_all = "kebab-case")]
        pub enum $name {
            $($action,)*
        }

        impl KeyAction for $name {
            fn default_keys(self) -> &'static [&'static str] {
                match self { $(Self::$action => &$keys,)* }
            }

            fn hint(self) -> &'static str {
                match self { $(Self::$action => $hint,)* }
            }

            fn help(self) -> &'static str {
                match self { $(Self::$action => $help,)* }
            }
        }
    };
}

actions! {
    /// What a key can do in the list, the detail pane and the dialogs.
    BrowserAction {
        Search: ["/"], "search", "Search; Enter then returns to the list of matches";
        Read: ["v"], "read", "Read the skill, or the selected file, on the whole screen";
        Actions: [":"], "actions", "List the actions that apply now, and run one by its name";
        Back: ["esc"], "back", "Clear the search, or go back to the list";
        Down: ["j", "down"], "down", "Move down";
        Up: ["k", "up"], "up", "Move up";
        PageDown: ["pagedown", "ctrl-d", "space"], "page", "Move a page down";
        PageUp: ["pageup", "ctrl-u"], "page", "Move a page up";
        Top: ["g", "home"], "top", "Go to the first row";
        Bottom: ["G", "end"], "bottom", "Go to the last row";
        SwitchPane: ["tab", "backtab"], "pane", "Switch between the list and the detail pane";
        Left: ["h", "left"], "list", "Go to the list";
        Right: ["l", "right"], "detail", "Go to the detail pane";
        Zoom: ["z"], "zoom", "Zoom the active pane to the whole screen, or back";
        ScrollDown: ["J"], "scroll", "Scroll the detail pane or the file preview down";
        ScrollUp: ["K"], "scroll", "Scroll the detail pane or the file preview up";
        Open: ["enter"], "open", "Open the selected entry, finding or file, or fold a group";
        Overview: ["1"], "overview", "Show the summary and the scores";
        Audit: ["2"], "audit", "Show the findings and the reasons for the scores";
        Source: ["3"], "source", "Show the file's source text";
        Files: ["4"], "files", "List the files in the skill's folder";
        NextKind: ["]"], "kind", "Switch to skills, commands, agents, MCP or built-ins";
        PreviousKind: ["["], "kind", "Switch to the previous kind of entry";
        Sort: ["s"], "sort", "Choose what to sort by, and in which direction";
        Edit: ["e"], "edit", "Edit in the built-in editor, beside the audit";
        EditOutside: ["E"], "$EDITOR", "Edit in $VISUAL or $EDITOR";
        Fix: ["f"], "fix", "Choose fixes and proposed edits to apply in the editor";
        NewSkill: ["n"], "new", "Start a new skill in the editor";
        StepFinding: ["."], "next finding", "Go to the next finding, in this skill or a later one";
        Drafts: ["u"], "drafts", "List the unsaved drafts";
        Explain: ["x"], "explain", "Explain the selected finding's rule";
        Acknowledge: ["a"], "acknowledge", "Stop counting the selected finding, or count it again";
        Review: ["m"], "model review", "Ask a model for a review, or cancel it";
        Doctor: ["d"], "doctor", "Show what does not load, and how to repair it";
        Budget: ["b"], "budget", "Show whether the descriptions fit each host's limit";
        Triggers: ["t"], "triggers", "Test which skills compete for a request";
        History: ["H"], "history", "Show this skill's changes, or restore an old version";
        Compare: ["c"], "compare", "Compare this entry with its other copies";
        CopyPath: ["y"], "copy path", "Copy the path, or a dialog's suggested repair or settings";
        CopyCommand: ["Y"], "copy command", "Copy a command that would make a host load this skill";
        Rescan: ["r"], "rescan", "Read the skills and the settings again";
        Help: ["?", "f1"], "help", "Show this help";
        Suspend: ["ctrl-z"], "suspend", "Suspend skilltop and return to the shell";
        Quit: ["q", "ctrl-c"], "quit", "Quit";
    }
}

actions! {
    /// What a key can do in the editor, besides typing and moving the cursor.
    EditorAction {
        Save: ["ctrl-s"], "save", "Save";
        Leave: ["esc", "ctrl-q"], "leave", "Leave the editor";
        Undo: ["ctrl-z"], "undo", "Undo a word, a paste or a fix";
        Redo: ["ctrl-y"], "redo", "Redo";
        NextFinding: ["ctrl-n", "f8"], "next finding", "Go to the next finding in any of the skill's files";
        PreviousFinding: ["ctrl-p", "f7"], "previous", "Go to the previous finding";
        QuickFix: ["ctrl-r"], "fix", "Show the quick fixes as diffs";
        Find: ["ctrl-f"], "find", "Find text; Enter goes to the next match";
        FindNext: ["ctrl-g", "f3"], "find next", "Go to the next match";
        SelectAll: ["ctrl-t", "alt-a"], "select all", "Select all the text";
        Copy: ["ctrl-c"], "copy", "Copy the selection, or leave the editor if there is none";
        Cut: ["ctrl-x"], "cut", "Cut the selection";
        Paste: ["ctrl-v"], "paste", "Paste the text that was last copied in this editor";
        EditorHelp: ["f1"], "help", "Show this help";
    }
}

actions! {
    /// What a key can do in the reader, besides those of [`BrowserAction::works_in_reader`].
    ReaderAction {
        Outline: ["o"], "outline", "List the headings, and go to one";
        NextMatch: ["n"], "next match", "Go to the next match";
        PreviousMatch: ["N"], "previous", "Go to the previous match";
        NextLink: ["tab"], "link", "Select the next link to a file, a heading or a skill";
        PreviousLink: ["backtab"], "link", "Select the previous link";
        FollowLink: ["enter", "l", "right"], "follow", "Follow the selected link";
        Retrace: ["backspace", "h", "left"], "back", "Go back to the link that you last followed";
        ToggleSource: ["s"], "source", "Switch between the rendered text and its source";
    }
}

impl BrowserAction {
    pub fn works_in_reader(self) -> bool {
        Movement::of(self).is_some()
            || matches!(
                self,
                Self::Search
                    | Self::Actions
                    | Self::Back
                    | Self::Edit
                    | Self::EditOutside
                    | Self::Help
                    | Self::Suspend
                    | Self::Quit
            )
    }
}

/// A move through rows, whatever they are rows of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Movement {
    Down,
    Up,
    PageDown,
    PageUp,
    Bottom,
    Top,
}

impl Movement {
    /// The move that `action` makes, if it makes one.
    pub fn of(action: BrowserAction) -> Option<Self> {
        match action {
            BrowserAction::Down => Some(Self::Down),
            BrowserAction::Up => Some(Self::Up),
            BrowserAction::PageDown => Some(Self::PageDown),
            BrowserAction::PageUp => Some(Self::PageUp),
            BrowserAction::Bottom => Some(Self::Bottom),
            BrowserAction::Top => Some(Self::Top),
            _ => None,
        }
    }

    /// How many rows down it goes when `page_rows` are in view. A move up is negative.
    pub fn rows(self, page_rows: usize) -> isize {
        /// Far enough to reach either end of anything, and small enough to add to.
        const ALL_THE_WAY: isize = isize::MAX / 2;

        // One row of the last page stays in view.
        let page = page_rows.max(2).cast_signed() - 1;
        match self {
            Self::Down => 1,
            Self::Up => -1,
            Self::PageDown => page,
            Self::PageUp => -page,
            Self::Bottom => ALL_THE_WAY,
            Self::Top => -ALL_THE_WAY,
        }
    }
}
