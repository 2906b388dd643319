//! Takes apart the specifier with which JavaScript imports from a package.

use super::relative::enclosing_folders;

/// The package that an import names: `a` for `a/b`, and `@a/b` for `@a/b/c`.
pub fn package_of(specifier: &str) -> &str {
    let scope_parts = usize::from(specifier.starts_with('@'));
    enclosing_folders(specifier)
        .nth(scope_parts)
        .unwrap_or(specifier)
}
