//! How much room a listing has.

/// What a host's configuration says about its listing.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct ListingSettings {
    pub room: ListingRoom,
    /// The most characters of one description, if the user has changed that.
    pub max_description_chars: Option<usize>,
    /// The size of what the host writes around the entries, where that depends on the model.
    pub extra_frame_chars: usize,
}

/// The room for a whole listing.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum ListingRoom {
    #[default]
    Unlimited,
    Fixed {
        chars: usize,
        /// The setting that gives this size, or `None` if it is the host's default.
        set_by: Option<String>,
    },
    ShareOfWindow {
        share: f64,
        /// How many characters the host takes for one token.
        chars_per_token: usize,
        window: ContextWindow,
    },
}

/// The size of the model's context window, and how it is known.
#[derive(Clone, Debug, PartialEq)]
pub struct ContextWindow {
    pub tokens: usize,
    /// A few words, such as "assumed for the default model".
    pub source: String,
}

impl ContextWindow {
    /// The window that is assumed for `model`, or for the host's default model if that is `None`.
    pub(in crate::hosts) fn assumed(tokens: usize, model: Option<&str>) -> Self {
        let source = match model {
            Some(model) => format!("assumed for the model {model}"),
            None => "assumed for the default model".to_owned(),
        };
        Self { tokens, source }
    }
}

impl ListingRoom {
    /// The room in characters, or `None` if there is no limit.
    pub fn chars(&self) -> Option<usize> {
        match self {
            Self::Unlimited => None,
            Self::Fixed { chars, .. } => Some(*chars),
            Self::ShareOfWindow {
                share,
                chars_per_token,
                window,
            } => {
                let tokens = (window.tokens as f64 * share).round() as usize;
                Some(tokens.saturating_mul(*chars_per_token))
            }
        }
    }

    /// Takes `given` for the context window, if the room depends on that.
    pub fn set_window(&mut self, given: &ContextWindow) {
        if let Self::ShareOfWindow { window, .. } = self {
            window.clone_from(given);
        }
    }
}
