fn main() -> color_eyre::Result<std::process::ExitCode> {
    // The browser's own panic hook restores the terminal, and then calls this one.
    color_eyre::install()?;
    Ok(skilltop::run())
}
