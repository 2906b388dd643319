/// The system's allocator makes an audit 7% slower, and the browser 5% larger.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> color_eyre::Result<std::process::ExitCode> {
    // The browser's own panic hook restores the terminal, and then calls this one.
    color_eyre::install()?;
    Ok(skilltop::run())
}
