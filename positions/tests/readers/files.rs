//! Files however they were saved or packed, and however long.

use std::io::Write;
use std::ops::ControlFlow;

use plybench_positions::{GameKind, Reader, Suite, parse_games, text};
use ruzstd::encoding::{CompressionLevel, compress_to_vec};

const TEXT: &str = "id \"Tönissen\";\nbm e4;\n";

fn gzip(bytes: impl AsRef<[u8]>) -> Vec<u8> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(bytes.as_ref()).unwrap();
    encoder.finish().unwrap()
}

fn zstd(text: &str) -> Vec<u8> {
    compress_to_vec(text.as_bytes(), CompressionLevel::Fastest)
}

fn zip(names: &[&str]) -> Vec<u8> {
    let mut archive = rawzip::ZipArchiveWriter::new(Vec::new());
    for &name in names {
        let (mut entry, config) =
            archive.new_file(name).compression_method(rawzip::CompressionMethod::DEFLATE).start().unwrap();
        let mut data = config.wrap(flate2::write::DeflateEncoder::new(&mut entry, flate2::Compression::fast()));
        data.write_all(if name.starts_with("book") { TEXT } else { "other" }.as_bytes()).unwrap();
        let (encoder, descriptor) = data.finish().unwrap();
        encoder.finish().unwrap();
        entry.finish(descriptor).unwrap();
    }
    archive.finish().unwrap()
}

/// A zip as some Windows programs write it.
fn backslashed(mut archive: Vec<u8>) -> Vec<u8> {
    for at in 1..archive.len() {
        if archive[at] == b'/' && b"sX".contains(&archive[at - 1]) {
            archive[at] = b'\\';
        }
    }
    archive
}

/// The text of a file of these bytes, which is called `f` in an error.
fn decode(bytes: &[u8]) -> Result<String, String> {
    let path = crate::file(bytes);
    text::read(&path).map_err(|error| error.to_string().replace(&path.display().to_string(), "f"))
}

#[test]
fn every_way_of_saving_gives_the_same_text() {
    let marked = format!("\u{feff}{TEXT}");
    let little: Vec<_> = marked.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let mut forms = vec![gzip(&little), little, marked.encode_utf16().flat_map(u16::to_be_bytes).collect()];
    forms.extend([marked.into_bytes(), TEXT.chars().map(|c| c as u8).collect()]);
    forms.extend(["\r\n", "\r", "\r\r\n", "\0\n", "\r\0\n"].map(|end| TEXT.replace('\n', end).into_bytes()));
    forms.extend([TEXT.replacen('\n', "\r", 1), TEXT.replace(' ', "\u{a0}")].map(String::into_bytes));
    for form in forms {
        assert_eq!(decode(&form).unwrap(), TEXT, "{form:?}");
    }
}

#[test]
fn every_way_of_packing_gives_the_same_text() {
    let (start, end) = TEXT.split_at(3);
    let skippable = b"\x50\x2a\x4d\x18\x04\0\0\0size".to_vec();
    for form in [
        [gzip(start), gzip(end)].concat(),
        zstd(TEXT),
        [skippable.clone(), zstd(start), skippable, zstd(end)].concat(),
        zip(&["book.epd"]),
        zip(&["README.md", "__MACOSX/._book.epd", "books/a.epd"]),
        backslashed(zip(&["docs/README.txt", "__MACOSX/._book.epd", "books/a.epd"])),
    ] {
        assert_eq!(decode(&form).unwrap(), TEXT, "{form:?}");
    }
}

#[test]
fn a_legacy_encoding_is_recognised_however_late_it_shows() {
    for blank_lines in [0, 1_500_000] {
        let text = format!("{}[White \"Иванов\"]\n", "\n".repeat(blank_lines));
        assert_eq!(decode(&encoding_rs::WINDOWS_1251.encode(&text).0).unwrap().trim(), text.trim());
    }
}

#[test]
fn what_is_not_text_is_refused_by_name() {
    let mut altered = zstd(TEXT);
    *altered.last_mut().unwrap() ^= 1;
    for (bytes, cause) in [
        (&b"PK\x03\x04...."[..], "f: cannot unpack the zip data"),
        (&zip(&["book1.epd", "book2.epd"]), "f: cannot unpack the zip data: it has 2 files"),
        (
            &zip(&["LICENSE", "a.pgn", "licensed-games.pgn", "readme.epd"]),
            "f: cannot unpack the zip data: it has 3 files",
        ),
        (&zip(&["xl/workbook.xml", "xl/styles.xml"]), "f: cannot unpack the zip data: it is a spreadsheet"),
        (&gzip(TEXT)[..20], "f: cannot unpack the gzip data"),
        (&[gzip(TEXT), TEXT.into()].concat(), "f: cannot unpack the gzip data"),
        (&zstd(TEXT)[..20], "f: cannot unpack the zstd data"),
        (&altered, "f: cannot unpack the zstd data: its checksum"),
        (b"\xfd7zXZ\0\0\x04", "f: not a text file"),
        (&(0..=255).collect::<Vec<u8>>(), "f: not a text file"),
    ] {
        let error = decode(bytes).unwrap_err();
        assert!(error.starts_with(cause), "{error}");
    }
}

#[test]
fn text_is_not_taken_for_an_archive() {
    let line = format!("{:<257}ustar\";\n", "startpos c0 \"");
    assert_eq!(decode(line.as_bytes()).unwrap(), line);
}

#[test]
fn a_file_of_another_game_names_the_option() {
    for (game, text, other) in [
        (GameKind::Chess, "[Event \"a\"]\n1. 11-15 23-19 *", "checkers"),
        (GameKind::Chess, "[Event \"a\"] *\n[Event \"b\"] 1. 11-15 *\n[FEN \"B:W32:B1\"] *", "checkers"),
        (GameKind::Chess, "FEN,bm\nB:W21-32:B1-12,11-15", "checkers"),
        (GameKind::Chess, "(;B[j10])", "connect6"),
        (GameKind::Checkers, "{[C6];B(J,10)}", "connect6"),
        (GameKind::Checkers, "[Event \"a\"]\n1. e4 *", "chess"),
    ] {
        let error = Suite::parse("f", text.as_bytes(), game).unwrap_err().to_string();
        assert!(error.ends_with(&format!("give --game {other}")), "{error}");
    }
}

#[cfg(unix)]
#[test]
fn a_file_that_holds_nothing_is_not_read_for_ever() {
    let error =
        Reader::new(GameKind::Chess).positions("/dev/zero".as_ref(), |_| ControlFlow::Continue(())).unwrap_err();
    assert!(error.to_string().contains("limit of 256 MiB"), "{error}");
}

/// Some 12 MB, so that the reader's window moves twice.
const ENTRIES: usize = 4000;

fn long_file(entry: fn(usize, &str) -> String) -> String {
    (0..ENTRIES).map(|index| entry(index, &"long text ".repeat(250 + index % 100))).collect()
}

fn long_pgn() -> String {
    long_file(|index, text| format!("[White \"é{index}\"]\r\n\r\n1. e4 {{a\r\n{text}}} e5 *\r\n"))
}

#[test]
fn a_long_file_loses_no_entry_and_keeps_its_line_numbers() {
    let file = parse_games("f", long_pgn().as_bytes(), GameKind::Chess).unwrap();
    let found = file.games.iter().map(|game| (game.line, game.tag("White").unwrap().to_owned(), game.turns().len()));
    assert!(found.eq((0..ENTRIES).map(|index| (4 * index + 1, format!("é{index}"), 2))) && file.warnings.repaired == 0);

    let epd = long_file(|index, text| format!("startpos c0 {text};\rid \"{index}\";\r"));
    let csv = long_file(|index, text| format!("{index},startpos,\"{text}\n\"\n"));
    for (text, first_line) in [(epd, 1), (format!("id,fen,note\n{csv}"), 2)] {
        let suite = Suite::parse("f", text.as_bytes(), GameKind::Chess).unwrap();
        let found = suite.records.into_iter().map(|record| (record.line, record.id.unwrap()));
        assert!(found.eq((0..ENTRIES).map(|index| (2 * index + first_line, index.to_string()))));
    }
}

#[test]
fn reading_stops_when_the_caller_has_enough() {
    let path = crate::file([gzip(long_pgn()), b"damage that a full reading meets".to_vec()].concat());
    let (reader, mut taken) = (Reader::new(GameKind::Chess), 0);
    let first_three = reader.positions(&path, |_| {
        taken += 1;
        if taken == 3 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    });
    assert_eq!((first_three.unwrap().count(), taken), (0, 3));
    assert!(reader.games(&path, |_| ControlFlow::Continue(())).is_err());
}

#[test]
fn a_game_longer_than_the_window_is_refused_with_its_line() {
    let pgn = format!("\n1. d4 *\n1. e4 {{{}}} e5 *", format!("{}\n", "x".repeat(999)).repeat(10_000));
    let error = parse_games("f", pgn.as_bytes(), GameKind::Chess).unwrap_err().to_string();
    assert!(error.starts_with("f:2: ") && error.contains("limit of 4 MiB"), "{error}");
}
