pub fn serve(_: &crate::config::Environment, _: crate::audit::Policy) -> Result<(), String> {
    Ok(())
}
