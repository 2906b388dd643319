//! Takes the terminal and gives it back: on exit, on a panic, for a suspend and for an outside editor.

use std::io::{self, BufWriter, Stdout};
use std::path::Path;
use std::process::Command;

use crossterm::event::{
    DisableBracketedPaste, DisableMouseCapture, EnableBracketedPaste, EnableMouseCapture,
};
use crossterm::terminal::{self, EnterAlternateScreen, LeaveAlternateScreen};
use crossterm::{cursor, execute, style};
use ratatui::backend::CrosstermBackend;

pub type Terminal = ratatui::Terminal<CrosstermBackend<BufWriter<Stdout>>>;

pub fn enter() -> io::Result<Terminal> {
    terminal::enable_raw_mode()?;
    execute!(
        io::stdout(),
        EnterAlternateScreen,
        terminal::Clear(terminal::ClearType::All),
        EnableMouseCapture
    )?;
    if cfg!(unix) {
        // Moving the pointer would wake the program for nothing; clicks, drags and the wheel stay on.
        execute!(
            io::stdout(),
            style::Print("\x1b[?1003l\x1b[?1002h"),
            EnableBracketedPaste
        )?;
    }
    Terminal::new(CrosstermBackend::new(BufWriter::with_capacity(
        64 * 1024,
        io::stdout(),
    )))
}

/// The terminal may be gone, and then there is nothing to restore.
pub fn leave() {
    execute!(
        io::stdout(),
        DisableMouseCapture,
        LeaveAlternateScreen,
        cursor::Show,
        DisableBracketedPaste
    )
    .ok();
    terminal::disable_raw_mode().ok();
}

/// A panic on any thread ends the program, since the screen could no longer be trusted.
pub fn restore_on_panic() {
    let report = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        leave();
        report(panic);
        std::process::exit(101);
    }));
}

/// Returns when the shell lets the program go on.
pub fn suspend() {
    #[cfg(unix)]
    signal_hook::low_level::emulate_default_handler(signal_hook::consts::SIGTSTP).ok();
}

/// Runs `$VISUAL` or `$EDITOR`, which may hold arguments, and waits for it.
pub fn edit(file: &Path, line: usize) -> Result<(), String> {
    let chosen = ["VISUAL", "EDITOR"]
        .iter()
        .filter_map(|name| std::env::var(name).ok())
        .find(|value| !value.trim().is_empty());
    let chosen = chosen.unwrap_or_else(|| if cfg!(windows) { "notepad" } else { "vi" }.to_owned());
    let words = if Path::new(&chosen).is_file() {
        vec![chosen.clone()]
    } else {
        shell_words::split(&chosen).unwrap_or_default()
    };
    let (program, arguments) = words
        .split_first()
        .ok_or_else(|| format!("Cannot read the editor's command line: {chosen}"))?;
    let mut with_line = file.as_os_str().to_owned();
    with_line.push(format!(":{line}"));
    let mut command = Command::new(program);
    command.args(arguments);
    match Path::new(program)
        .file_stem()
        .and_then(|name| name.to_str())
        .unwrap_or_default()
    {
        "code" | "codium" | "code-insiders" | "cursor" | "windsurf" => {
            command.arg("--goto").arg(with_line)
        }
        "hx" | "helix" | "subl" | "zed" => command.arg(with_line),
        "notepad" | "open" | "kate" => command.arg(file),
        _ => command.arg(format!("+{line}")).arg(file),
    };
    match command.status() {
        Ok(status) if status.success() => Ok(()),
        Ok(status) => Err(format!("{program} ended with {status}")),
        Err(error) => Err(format!(
            "Cannot start {program}: {error}. Set $VISUAL or $EDITOR."
        )),
    }
}

#[cfg(all(test, unix))]
mod tests {
    use std::io::Read;

    use portable_pty::{CommandBuilder, PtySize, native_pty_system};

    #[test]
    fn a_panic_on_any_thread_gives_the_terminal_back_before_it_speaks() {
        const IN_CHILD: &str = "PANIC_IN_A_TERMINAL";
        if std::env::var_os(IN_CHILD).is_some() {
            super::restore_on_panic();
            let _terminal = super::enter().unwrap();
            return std::thread::spawn(|| panic!("on purpose")).join().unwrap();
        }
        let pair = native_pty_system().openpty(PtySize::default()).unwrap();
        let mut command = CommandBuilder::new(std::env::current_exe().unwrap());
        command.args(["--nocapture", "a_panic_on_any_thread"]);
        command.env_clear();
        command.env(IN_CHILD, "1");
        command.cwd("/");
        let mut child = pair.slave.spawn_command(command).unwrap();
        drop(pair.slave);
        let mut written = String::new();
        pair.master
            .try_clone_reader()
            .unwrap()
            .read_to_string(&mut written)
            .ok();
        assert_eq!(child.wait().unwrap().exit_code(), 101);
        let (_, on_normal_screen) = written.split_once("\x1b[?1049l").unwrap();
        assert!(on_normal_screen.contains("on purpose"), "{written:?}");
        assert!(format!("{:?}", pair.master.get_termios().unwrap().local_flags).contains("ICANON"));
    }
}
