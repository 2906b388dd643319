pub struct Options {
    pub query: String,
    pub read_only: bool,
    pub in_colour: bool,
    pub is_demo: bool,
}
pub fn run(
    _: &crate::config::Environment,
    _: crate::catalog::Sources,
    _: crate::audit::Policy,
    _: Options,
) -> Result<(), String> {
    Ok(())
}
