//! Tells what a binary file is from the bytes that it starts with.

/// The starts of compiled programs and of bytecode.
const PROGRAM_SIGNATURES: &[&[u8]] = &[
    b"\x7fELF",          // Linux
    b"MZ",               // Windows
    b"\xCF\xFA\xED\xFE", // macOS
    b"\xCE\xFA\xED\xFE", // macOS, 32 bits
    b"\xCA\xFE\xBA\xBE", // macOS universal binaries, and Java classes
    b"\xCA\xFE\xBA\xBF", // macOS universal binaries, 64 bits
    b"\0asm",            // WebAssembly
    b"\x1bLua",          // Lua
    b"\x1bLJ",           // LuaJIT
    b"\x03\xF3\r\n",     // Python 2
];

/// The starts of common formats that hold no readable text.
const DATA_SIGNATURES: &[&[u8]] = &[
    // Pictures.
    b"\x89PNG",
    b"\xFF\xD8\xFF",
    b"GIF8",
    b"BM",
    b"II*\0",
    b"MM\0*",
    b"\0\0\x01\0",
    b"icns",
    b"8BPS",
    // Fonts.
    b"\0\x01\0\0",
    b"OTTO",
    b"ttcf",
    b"wOF",
    // Sound and video. WebP also starts with `RIFF`.
    b"RIFF",
    b"ID3",
    b"\xFF\xFB",
    b"OggS",
    b"fLaC",
    b"\x1A\x45\xDF\xA3",
    // Archives and office documents.
    b"PK",
    b"\x1F\x8B",
    b"BZh",
    b"\xFD7zXZ",
    b"7z\xBC\xAF",
    b"\x28\xB5\x2F\xFD",
    b"\xD0\xCF\x11\xE0",
    // Tables.
    b"SQLite format 3\0",
    b"PAR1",
    b"\x93NUMPY",
];

/// What the first bytes of a binary file say that it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Signature {
    /// Machine code or bytecode.
    Program,
    /// A picture, a font, an archive or the like.
    Data,
    Unknown,
}

impl Signature {
    /// The signature of the file called `name`, which starts with `bytes`.
    pub fn of(name: &str, bytes: &[u8]) -> Self {
        let is_one_of = |starts: &[&[u8]]| starts.iter().any(|start| bytes.starts_with(start));
        // Python's magic number counts up with its version, and is followed by a line end.
        let is_python_bytecode = matches!(bytes, [_, 0x0C..=0x0F, b'\r', b'\n', ..]);
        let is_mp4 = matches!(bytes, [0, 0, _, _, b'f', b't', b'y', b'p', ..]);
        // This signature is a line of plain text, so any script or note could start with it.
        let is_pdf = bytes.starts_with(b"%PDF-") && is_named_like_pdf(name);
        if is_one_of(PROGRAM_SIGNATURES) || is_python_bytecode {
            Self::Program
        } else if is_one_of(DATA_SIGNATURES) || is_mp4 || is_pdf {
            Self::Data
        } else {
            Self::Unknown
        }
    }
}

/// Illustrator's drawings are PDFs too.
fn is_named_like_pdf(name: &str) -> bool {
    let name = name.to_ascii_lowercase();
    name.ends_with(".pdf") || name.ends_with(".ai")
}
