//! Asks a model's server, and makes sure that the model read the whole prompt.

use serde_json::Value;

use super::client::{ModelAnswer, ModelRequest};
use super::completion::Completion;
use super::error::BackendError;
use super::http::JsonPost;
use super::prompt_size::{fewest_tokens, is_usual_context_size};

/// What a prompt is lengthened by to see whether the server's count of it grows.
const PADDING: &str = "\n0 1 2 3 4 5 6 7 8 9 0 1 2 3 4 5 6 7 8 9";
/// The answer to a lengthened prompt is not used. Some servers accept no lower limit than this.
const UNUSED_ANSWER_TOKENS: u64 = 16;

/// The form of one API's requests and responses.
pub trait ChatApi {
    fn post_for(&self, request: &ModelRequest) -> JsonPost;

    fn read_completion<'a>(&self, response: &'a Value) -> Completion<'a>;
}

/// Sends the prompt. Ollama silently cuts one that is too long, which is an error here.
pub fn ask_server(api: &dyn ChatApi, request: &ModelRequest) -> Result<ModelAnswer, BackendError> {
    let body = api.post_for(request).send_with_retries(request.cancel)?;
    let Ok(response) = serde_json::from_str(&body) else {
        return Err(BackendError::NotJson { body });
    };
    let completion = api.read_completion(&response);
    if let Some(read) = completion.prompt_tokens
        && was_cut(api, request, read)
    {
        return Err(BackendError::PromptCut { read });
    }
    completion.into_answer(&body)
}

/// Whether the `read` tokens that the server counted are only a part of the prompt.
fn was_cut(api: &dyn ChatApi, request: &ModelRequest, read: u64) -> bool {
    if read < fewest_tokens(request.prompt) {
        return true;
    }
    // A small cut is lost in the differences between tokenizers, but it leaves a round count.
    // So does chance, now and then. Only a full context counts no more of a longer prompt.
    if !is_usual_context_size(read) {
        return false;
    }
    count_longer_prompt(api, request).is_some_and(|longer| longer <= read)
}

/// The server's count of a slightly longer prompt, if it gives one.
fn count_longer_prompt(api: &dyn ChatApi, request: &ModelRequest) -> Option<u64> {
    let longer = ModelRequest {
        prompt: &format!("{}{PADDING}", request.prompt),
        max_output_tokens: UNUSED_ANSWER_TOKENS,
        ..*request
    };
    let post = api.post_for(&longer);
    let body = post.send_with_retries(request.cancel).ok()?;
    let response = serde_json::from_str(&body).ok()?;
    api.read_completion(&response).prompt_tokens
}
