//! Takes the terminal over, and gives it back.

use std::io::{self, BufWriter, Stdout};

use crossterm::event::{
    DisableBracketedPaste, DisableMouseCapture, EnableBracketedPaste, EnableMouseCapture,
};
use crossterm::terminal::{self, Clear, ClearType, EnterAlternateScreen, LeaveAlternateScreen};
use crossterm::{cursor, execute, style};
use ratatui::backend::CrosstermBackend;

/// Large enough for a whole frame to be written at once.
const OUTPUT_BUFFER_BYTES: usize = 64 * 1024;

/// Stops the reports of a pointer that only moves, which would wake the program for nothing.
/// Clicks, drags and the wheel are still reported.
const REPORT_ONLY_BUTTONS: &str = "\x1b[?1003l\x1b[?1002h";

/// What Rust exits with when the main thread panics.
const PANIC_EXIT_CODE: i32 = 101;

/// The terminal while the browser has it.
pub type FullScreen = ratatui::Terminal<CrosstermBackend<BufWriter<Stdout>>>;

/// Switches to the alternate screen, with raw keys and the mouse.
pub fn enter() -> io::Result<FullScreen> {
    terminal::enable_raw_mode()?;
    let mut stdout = io::stdout();
    execute!(
        stdout,
        EnterAlternateScreen,
        Clear(ClearType::All),
        EnableMouseCapture
    )?;
    if cfg!(unix) {
        execute!(
            stdout,
            style::Print(REPORT_ONLY_BUTTONS),
            EnableBracketedPaste
        )?;
    }
    let output = BufWriter::with_capacity(OUTPUT_BUFFER_BYTES, stdout);
    FullScreen::new(CrosstermBackend::new(output))
}

/// Undoes [`enter`]. Errors are ignored, since the terminal may be gone.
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

/// Makes a panic on any thread give the terminal back, print its message, and end the program.
pub fn restore_on_panic() {
    let report = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        leave();
        report(panic);
        std::process::exit(PANIC_EXIT_CODE);
    }));
}

/// Stops the program as Ctrl-Z does, and returns when the shell lets it go on.
pub fn suspend() {
    #[cfg(unix)]
    signal_hook::low_level::emulate_default_handler(signal_hook::consts::SIGTSTP).ok();
}

#[cfg(all(test, unix))]
mod tests {
    use std::io::Read;

    use portable_pty::{CommandBuilder, PtySize, native_pty_system};

    use super::*;

    const LEAVE_ALTERNATE_SCREEN: &str = "\x1b[?1049l";

    /// The test runs itself again in a pseudo-terminal, with this variable set, to panic there.
    const IN_CHILD: &str = "PANIC_IN_A_TERMINAL";

    #[test]
    fn a_panic_on_any_thread_gives_the_terminal_back_before_its_message() {
        if std::env::var_os(IN_CHILD).is_some() {
            restore_on_panic();
            let _screen = enter().unwrap();
            std::thread::spawn(|| panic!("on purpose")).join().unwrap();
            return;
        }
        let pty = native_pty_system().openpty(PtySize::default()).unwrap();
        let mut command = CommandBuilder::new(std::env::current_exe().unwrap());
        command.args(["--nocapture", "a_panic_on_any_thread"]);
        command.env_clear();
        command.env(IN_CHILD, "1");
        command.cwd("/");
        let mut child = pty.slave.spawn_command(command).unwrap();
        drop(pty.slave);
        let mut written = String::new();
        let mut reader = pty.master.try_clone_reader().unwrap();
        reader.read_to_string(&mut written).ok();

        assert_eq!(child.wait().unwrap().exit_code(), 101);
        let (_, on_normal_screen) = written.split_once(LEAVE_ALTERNATE_SCREEN).unwrap();
        assert!(on_normal_screen.contains("on purpose"), "{written:?}");
        let modes = format!("{:?}", pty.master.get_termios().unwrap().local_flags);
        assert!(modes.contains("ICANON"), "{modes}");
    }
}
