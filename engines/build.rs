//! Hashes this crate's source and the games' rules, so that results from two different searches are never mixed in one run.

use std::path::Path;
use std::{fs, io};

const FNV_OFFSET: u64 = 0xcbf2_9ce4_8422_2325;
const FNV_PRIME: u64 = 0x0100_0000_01b3;

fn main() -> io::Result<()> {
    let mut hash = FNV_OFFSET;
    // A published crate has no such neighbour, and its version names the rules.
    for folder in ["src", "../positions/src"].map(Path::new).into_iter().filter(|folder| folder.exists()) {
        println!("cargo::rerun-if-changed={}", folder.display());
        hash = absorb(hash, folder)?;
    }
    println!("cargo::rustc-env=SOURCE_HASH={hash:016x}");
    Ok(())
}

fn absorb(hash: u64, path: &Path) -> io::Result<u64> {
    if path.is_file() {
        // Git may check the same source out with either line ending.
        let bytes = fs::read(path)?.into_iter().filter(|&byte| byte != b'\r');
        return Ok(bytes.fold(hash, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(FNV_PRIME)));
    }
    let mut names = fs::read_dir(path)?.map(|entry| Ok(entry?.file_name())).collect::<io::Result<Vec<_>>>()?;
    // Editors and file managers leave hidden files about.
    names.retain(|name| !name.to_string_lossy().starts_with(['.', '#']) && !name.to_string_lossy().ends_with('~'));
    names.sort();
    names.iter().try_fold(hash, |hash, name| absorb(hash, &path.join(name)))
}
