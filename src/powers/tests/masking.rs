//! No secret in a server's settings is shown.

use crate::powers::mask_server_settings;

#[test]
fn the_values_in_a_servers_settings_are_masked() {
    let masked = mask_server_settings(
        r#"{"a": {"env": {"PASS": "hunter2", "B": "${B}"}, "url": "https://u:pw@a.example"}}"#,
    );
    assert_eq!(
        masked,
        r#"{"a": {"env": {"PASS": "****", "B": "${B}"}, "url": "https://****@a.example"}}"#
    );
}

#[test]
fn variables_and_headers_are_masked_under_the_keys_of_every_host() {
    for key in ["env", "environment", "headers", "http_headers"] {
        let settings = |value: &str| format!(r#"{{"a": {{"{key}": {{"PASS": "{value}"}}}}}}"#);
        assert_eq!(mask_server_settings(&settings("hunter2")), settings("****"));
    }
}

#[test]
fn a_password_is_masked_in_a_command_of_any_form() {
    for command in [
        r#""db --password hunter2""#,
        r#"["db", "--password", "hunter2"]"#,
    ] {
        let settings = format!(r#"{{"a": {{"command": {command}}}}}"#);
        let masked = mask_server_settings(&settings);
        assert_eq!(masked, r#"{"a": {"command": "db --password ****"}}"#);
    }
    let harmless = r#"{"a": {"command": ["sh", "./check.sh"]}}"#;
    assert_eq!(mask_server_settings(harmless), harmless);
}
