/// The system's allocator makes an audit 7% slower, and the browser 5% larger.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// How soon freed memory goes back to the system. A scan frees much, in less than the usual second.
const PURGE_DELAY_MILLISECONDS: std::ffi::c_long = 10;

fn main() -> color_eyre::Result<std::process::ExitCode> {
    mimalloc::option_set(
        mimalloc::sys::mi_option_purge_delay,
        PURGE_DELAY_MILLISECONDS,
    );
    // The browser's own panic hook restores the terminal, and then calls this one.
    color_eyre::install()?;
    Ok(skilltop::run())
}
