//! The hash by which stored files refer to findings, drafts and reviews.

use sha2::{Digest, Sha256};

/// A hash of `parts`. Users store it, so it must stay the same in every release.
pub fn fingerprint<'a>(parts: impl IntoIterator<Item = &'a str>) -> String {
    let mut hash = Sha256::new();
    for part in parts {
        hash.update(part);
        hash.update([0]);
    }
    hex::encode(&hash.finalize()[..16])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_released_hash_is_kept() {
        // The first half of `printf 'a\0b\0' | sha256sum`.
        assert_eq!(fingerprint(["a", "b"]), "8fb20ef63ced4145fc2e983ffe597d1d");
    }
}
