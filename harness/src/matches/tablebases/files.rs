//! Whether a set of tables is whole. The prober would read a damaged file as if it were sound, and pass over a missing one.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use plybench_engines::cache_folder;
use plybench_reports::format::{counted, list};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::checksum;
use crate::runner::fingerprint;

/// The extension and the first bytes of a table of results, and of one of distances.
const RESULTS: (&str, [u8; 4]) = ("rtbw", [0x71, 0xe8, 0x23, 0x5d]);
const DISTANCES: (&str, [u8; 4]) = ("rtbz", [0xd7, 0x66, 0x0c, 0xa5]);
/// In the order in which a table's name lists them.
const PIECES: &str = "QRBNP";
const MOST_PIECES: usize = 7;
/// The tables of more pieces take terabytes.
const MOST_PIECES_SUMMED: usize = 6;
/// The sum of a larger file is checked only once.
const SUMMED_EACH_TIME: u64 = 1 << 20;
const NAMES_SHOWN: usize = 4;

/// Tables as a run folder records them.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(in crate::matches) struct TableSet {
    pub(super) pieces: usize,
    tables: usize,
    /// Up to so many pieces, each also has its distances to the next capture or pawn move.
    pub(super) pieces_with_distances: usize,
    hash: String,
}

impl fmt::Display for TableSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} of up to {} pieces, ", counted(self.tables, "Syzygy table"), self.pieces)?;
        match self.pieces_with_distances {
            ..3 => write!(f, "without DTZ"),
            pieces => write!(f, "with DTZ up to {pieces}"),
        }
    }
}

/// Each side's pieces besides its king, as places in [`PIECES`].
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
struct Material([Vec<usize>; 2]);

impl Material {
    /// With the stronger side first.
    fn new(mut sides: [Vec<usize>; 2]) -> Self {
        sides.iter_mut().for_each(|side| side.sort_unstable());
        sides.sort_by(|one, other| other.len().cmp(&one.len()).then(one.cmp(other)));
        Self(sides)
    }

    fn of_name(name: &str) -> Option<Self> {
        let side = |text: &str| text.strip_prefix('K')?.chars().map(|piece| PIECES.find(piece)).collect::<Option<_>>();
        let (one, other) = name.split_once('v')?;
        let material = Self::new([side(one)?, side(other)?]);
        (material.to_string() == name && (3..=MOST_PIECES).contains(&material.pieces())).then_some(material)
    }

    fn pieces(&self) -> usize {
        2 + self.0[0].len() + self.0[1].len()
    }

    /// A table's header has the number of pieces, an order of them, a second if both sides have pawns, and then the pieces.
    /// Each is in the low half of a byte: 1 for a pawn up to 6 for a king, and 8 more for the second side.
    fn is_listed_in(&self, header: &[u8]) -> bool {
        let first = 2 + usize::from(self.0.iter().all(|side| side.contains(&(PIECES.len() - 1))));
        let side = |colour: u8| {
            let own = header[first..first + self.pieces()].iter().filter(move |&code| code & 8 == colour);
            own.filter_map(|code| PIECES.len().checked_sub(usize::from(code & 7))).collect()
        };
        usize::from(header[0] >> 4) == self.pieces() && Self::new([side(0), side(8)]) == *self
    }

    fn changed(&self, side: usize, change: impl FnOnce(&mut Vec<usize>, &mut Vec<usize>)) -> Self {
        let (mut own, mut other) = (self.0[side].clone(), self.0[1 - side].clone());
        change(&mut own, &mut other);
        Self::new([own, other])
    }

    fn with_one_more(&self) -> impl Iterator<Item = Self> {
        (0..2).flat_map(move |side| (0..PIECES.len()).map(move |piece| self.changed(side, |own, _| own.push(piece))))
    }

    /// What a capture can leave, also one that promotes. A probe looks into those.
    fn after_captures(&self) -> Vec<Self> {
        let (pawn, mut after) = (PIECES.len() - 1, Vec::new());
        for (side, taken) in (0..2).flat_map(|side| (0..self.0[1 - side].len()).map(move |taken| (side, taken))) {
            let may_promote = self.0[side].last() == Some(&pawn) && self.0[1 - side][taken] != pawn;
            for promotion in (0..pawn).filter(|_| may_promote).map(Some).chain([None]) {
                after.push(self.changed(side, |own, other| {
                    other.remove(taken);
                    own.last_mut().zip(promotion).into_iter().for_each(|(last, piece)| *last = piece);
                }));
            }
        }
        after.retain(|material| material.pieces() > 2);
        after
    }
}

impl fmt::Display for Material {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [one, other] = self.0.each_ref().map(|side| String::from_iter(side.iter().map(|&at| &PIECES[at..=at])));
        write!(f, "K{one}vK{other}")
    }
}

pub(super) fn check(folders: &str) -> Result<TableSet> {
    let (results, distances) = (find(folders, RESULTS.0)?, find(folders, DISTANCES.0)?);
    let pieces = results.keys().map(Material::pieces).max();
    let pieces = pieces.with_context(|| format!("there is no Syzygy table there, such as KQvK.{}", RESULTS.0))?;
    let mut wanted: BTreeSet<_> =
        results.keys().flat_map(Material::after_captures).chain(distances.keys().cloned()).collect();
    // People keep a few favourites of the largest size, or else all of it.
    let mut of_size = BTreeSet::from([Material::new(Default::default())]);
    for _ in 3..=pieces {
        of_size = of_size.iter().flat_map(Material::with_one_more).collect();
        if 2 * of_size.iter().filter(|material| results.contains_key(material)).count() > of_size.len() {
            wanted.extend(of_size.iter().cloned());
        }
    }
    refuse_missing(wanted.iter(), &results, RESULTS.0)?;
    if 2 * distances.len() > results.len() {
        let largest = distances.keys().map(Material::pieces).max();
        refuse_missing(results.keys().filter(|it| Some(it.pieces()) <= largest), &distances, DISTANCES.0)?;
    }

    let used = results.iter().map(|it| (it, RESULTS.1)).chain(distances.iter().map(|it| (it, DISTANCES.1)));
    Vec::from_iter(used).into_par_iter().try_for_each(|((material, path), start)| {
        check_file(path, material, start).with_context(|| path.display().to_string())
    })?;
    let lacking = results.keys().filter(|material| !distances.contains_key(material)).map(Material::pieces);
    Ok(TableSet {
        pieces,
        tables: results.len(),
        pieces_with_distances: lacking.min().map_or(pieces, |pieces| pieces - 1),
        hash: fingerprint(results.keys().map(Material::to_string)),
    })
}

/// Of two copies, the prober reads the first.
fn find(folders: &str, extension: &str) -> Result<BTreeMap<Material, PathBuf>> {
    let mut found = BTreeMap::new();
    for folder in std::env::split_paths(folders) {
        for entry in fs::read_dir(&folder).with_context(|| format!("cannot read the folder {}", folder.display()))? {
            let path = entry?.path();
            let name = path.file_stem().filter(|_| path.extension().is_some_and(|it| it == extension));
            if let Some(material) = name.and_then(|name| Material::of_name(name.to_str()?)) {
                found.entry(material).or_insert(path);
            }
        }
    }
    Ok(found)
}

fn refuse_missing<'a>(
    wanted: impl Iterator<Item = &'a Material>,
    found: &BTreeMap<Material, PathBuf>,
    extension: &str,
) -> Result<()> {
    let missing = wanted.filter(|material| !found.contains_key(material));
    let mut names: Vec<_> = missing.map(|material| format!("{material}.{extension}")).collect();
    if names.len() > NAMES_SHOWN {
        let more = names.split_off(NAMES_SHOWN - 1).len();
        names.push(format!("{more} more"));
    }
    ensure!(names.is_empty(), "the set of tables lacks {}", list(&names));
    Ok(())
}

fn check_file(path: &Path, material: &Material, start: [u8; 4]) -> Result<()> {
    let mut file = File::open(path)?;
    let (about, mut head) = (file.metadata()?, [0; 16]);
    if about.len() % checksum::ALIGNMENT != checksum::BYTES || file.read_exact(&mut head).is_err() {
        bail!("the table is damaged: it is cut short, or is no table; download it again");
    }
    ensure!(head[..4] == start, "the table is damaged: it does not start as one; download it again");
    ensure!(material.is_listed_in(&head[4..]), "it is not the table that its name says; download it again");
    let stamp = fingerprint([format!("{:?} {} {:?}", path.canonicalize()?, about.len(), about.modified()?)]);
    let mark = cache_folder().filter(|_| about.len() > SUMMED_EACH_TIME).map(|it| it.join("tablebases").join(stamp));
    if material.pieces() > MOST_PIECES_SUMMED || mark.as_ref().is_some_and(|mark| mark.exists()) {
        return Ok(());
    }
    ensure!(
        checksum::holds(File::open(path)?, about.len())?,
        "the table is damaged: its checksum is wrong; download it again"
    );
    // Without the mark, it is only checked again.
    let _ = mark.map(|mark| mark.parent().map_or(Ok(()), fs::create_dir_all).and_then(|()| File::create(mark)));
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn there_are_as_many_tables_of_each_size_as_in_the_published_sets() {
        let mut of_size = BTreeSet::from([Material::new(Default::default())]);
        for count in [5, 30, 110, 365, 1001] {
            of_size = of_size.iter().flat_map(Material::with_one_more).collect();
            assert_eq!(of_size.len(), count);
        }
        assert!(["KBPvKQ", "KNNvKP", "KRvKB", "KQvK"].iter().all(|name| Material::of_name(name).is_some()));
        assert!(["KvKQ", "KPBvK", "KvK", "KQvKX", "notes"].iter().all(|name| Material::of_name(name).is_none()));
    }

    #[test]
    fn a_capture_may_promote() {
        let after =
            BTreeSet::from_iter(Material::of_name("KRvKP").unwrap().after_captures().iter().map(Material::to_string));
        assert_eq!(Vec::from_iter(after), ["KBvK", "KNvK", "KPvK", "KQvK", "KRvK"]);
    }
}
