//! Keeps a program, and all that it starts, from outliving the review that needs it.

pub use platform::ProcessGroup;

#[cfg(unix)]
mod platform {
    use std::io;
    use std::os::unix::process::CommandExt;
    use std::process::{Child, Command, Stdio};

    use rustix::process::{Pid, Signal, kill_process_group};

    /// A process group that is killed if skilltop ends before this is dropped.
    ///
    /// Its leader is a shell that waits for its input to close. The system closes that however
    /// skilltop ends, so a hang-up or a kill needs no handler, and `nohup` keeps its effect.
    pub struct ProcessGroup {
        leader: Child,
    }

    impl ProcessGroup {
        pub fn new() -> io::Result<Self> {
            let leader = Command::new("/bin/sh")
                .args(["-c", "read line; kill -s KILL 0"])
                .process_group(0)
                .stdin(Stdio::piped())
                .stdout(Stdio::null())
                .stderr(Stdio::null())
                .spawn()?;
            Ok(Self { leader })
        }

        /// Starts a program as a member of the group.
        pub fn spawn(&self, command: &mut Command) -> io::Result<Child> {
            let group = self.leader.id().cast_signed();
            command.process_group(group).spawn()
        }

        /// Kills what `program` has started. An error means that all of it has ended already.
        pub fn kill_descendants(&self, _program: &Child) {
            kill_process_group(Pid::from_child(&self.leader), Signal::KILL).ok();
        }
    }

    /// Ends only the leader, so a server that a finished command has started for later lives on.
    impl Drop for ProcessGroup {
        fn drop(&mut self) {
            self.leader.kill().ok();
            self.leader.wait().ok();
        }
    }
}

#[cfg(not(unix))]
mod platform {
    use std::io;
    use std::process::{Child, Command};

    /// On Windows a program shares skilltop's console, and ends when that is closed.
    pub struct ProcessGroup;

    impl ProcessGroup {
        pub fn new() -> io::Result<Self> {
            Ok(Self)
        }

        pub fn spawn(&self, command: &mut Command) -> io::Result<Child> {
            command.spawn()
        }

        /// Kills what `program` has started. A `.cmd` file runs the real program as its child.
        pub fn kill_descendants(&self, program: &Child) {
            Command::new("taskkill")
                .args(["/T", "/F", "/PID", &program.id().to_string()])
                .output()
                .ok();
        }
    }
}
