//! FEN as people write it, and why a board is impossible.

use std::fmt::Write;

use cozy_chess::{Board, BoardBuilder, CastleRights, Color, File, Piece, Rank, Square};

use super::castling::{self, Homes, Variant};
use crate::diagnostic::excerpt;

/// cozy-chess counts no further, and the game is drawn by then.
const MAX_HALFMOVE_CLOCK: u8 = 100;

pub(crate) struct Fen<'a> {
    pub(crate) board: Board,
    pub(crate) variant: Variant,
    pub(crate) repairs: Vec<String>,
    /// The text after the position.
    pub(crate) rest: &'a str,
}

/// The start positions of Chess960, a line each.
pub(crate) fn chess960_starts() -> String {
    (0..960).map(|number| write(&Board::chess960_startpos(number)) + "\n").collect()
}

/// A six-field FEN, with rook files for castling where `KQkq` would not say enough.
pub(crate) fn write(board: &Board) -> String {
    // cozy-chess's own writer would take an eighth of the time to read a book of games.
    let mut letters = [[b'1'; File::NUM]; Rank::NUM];
    for (piece, letter) in Piece::ALL.into_iter().zip(*b"pnbrqk") {
        for square in board.pieces(piece) {
            let is_white = board.colors(Color::White).has(square);
            letters[square.rank() as usize][square.file() as usize] =
                if is_white { letter.to_ascii_uppercase() } else { letter };
        }
    }
    let mut text = String::with_capacity(96);
    for (rank, row) in letters.iter().enumerate().rev() {
        for run in row.chunk_by(|&left, &right| left == b'1' && right == b'1') {
            text.push(char::from(run[0] + run.len() as u8 - 1));
        }
        text.push(if rank == 0 { ' ' } else { '/' });
    }
    text.extend([board.side_to_move().into(), ' ']);
    castling::write(&mut text, Color::ALL.map(|color| *board.castle_rights(color)), castling::is_chess960(board));
    match board.en_passant() {
        Some(file) => text.extend([' ', file.into(), Rank::Sixth.relative_to(board.side_to_move()).into()]),
        None => text += " -",
    }
    let _ = write!(text, " {} {}", board.halfmove_clock(), board.fullmove_number());
    text
}

/// Whether a word is meant as a board, even a faulty one.
pub(crate) fn resembles_board(word: &str) -> bool {
    let board_characters = word.bytes().filter(|byte| b"/12345678pnbrqkPNBRQK".contains(byte)).count();
    word.matches('/').count() >= 2 && board_characters * 4 > word.len() * 3 && !word.contains(':')
}

/// Whether a word is a board with all its ranks.
pub(crate) fn is_whole_board(word: &str) -> bool {
    resembles_board(word) && word.matches('/').count() >= Rank::NUM - 1
}

/// Reads a FEN of two to six fields, or `startpos`.
pub(crate) fn read(text: &str, known_chess960: bool) -> Result<Fen<'_>, String> {
    let mut fields = Fields(text);
    if fields.take_if(|word| word.eq_ignore_ascii_case("startpos")).is_some() {
        return Ok(Fen { board: Board::default(), variant: Variant::Standard, repairs: Vec::new(), rest: fields.0 });
    }
    let mut builder = read_pieces(fields.take_if(|_| true).unwrap_or_default())?;
    builder.side_to_move = match fields.take_if(|_| true) {
        Some("w" | "W") => Color::White,
        Some("b" | "B") => Color::Black,
        Some(other) => return Err(format!("the side to move is {}, not w or b", excerpt(other))),
        None => return Err("the side to move is missing".into()),
    };
    let mut fen = Fen { board: build(&builder)?, variant: Variant::Standard, repairs: Vec::new(), rest: "" };
    fen.read_castling(&mut fields, &mut builder, known_chess960)?;
    fen.read_en_passant(&mut fields, &mut builder)?;
    fen.read_counters(&mut fields)?;
    fen.rest = fields.0;
    Ok(fen)
}

impl Fen<'_> {
    fn read_castling(&mut self, fields: &mut Fields, builder: &mut BoardBuilder, known: bool) -> Result<(), String> {
        let Some(field) = fields.take_if(|word| castling::is_field(word) || is_dash(word)) else {
            if !fields.at_operations() {
                return Err(format!("{} is not a castling field", excerpt(fields.peek())));
            }
            self.repairs.push("the castling field is missing; read as no castling".into());
            return Ok(());
        };
        let castling = castling::read(if is_dash(field) { "-" } else { field }, &Homes::of(&self.board), known);
        (builder.castle_rights, self.variant) = (castling.rights, castling.variant);
        if !castling.dropped.is_empty() {
            let is_doubtful = matches!(self.variant, Variant::Doubtful { .. });
            let hint = if is_doubtful { " (for Chess960, name the rook's file or give --chess960)" } else { "" };
            let flags = excerpt(&castling.dropped);
            self.repairs.push(format!("castling {flags} does not fit where the king and rook stand; cleared{hint}"));
        }
        if castling.rights != [CastleRights::EMPTY; Color::NUM] {
            self.board = build(builder)?;
        }
        Ok(())
    }

    fn read_en_passant(&mut self, fields: &mut Fields, builder: &mut BoardBuilder) -> Result<(), String> {
        let word = fields.peek();
        if let Ok(square) = word.to_ascii_lowercase().parse::<Square>() {
            fields.take_if(|_| true);
            builder.en_passant = Some(square);
            match builder.build() {
                Ok(board) => self.board = board,
                Err(_) => self.repairs.push(format!("no pawn can just have passed {square}; en passant cleared")),
            }
        } else if word.strip_prefix('-').is_some_and(is_number) {
            self.repairs.push(format!("{} lacks a space after the dash; read as two fields", excerpt(word)));
            fields.0 = &fields.0.trim_start()[1..];
        } else if fields.take_if(is_dash).is_none() {
            if !fields.at_operations() {
                return Err(format!("{} is not an en passant square", excerpt(word)));
            }
            self.repairs.push("the en passant field is missing; read as none".into());
        }
        while fields.take_if(is_dash).is_some() {
            self.repairs.push("a stray `-` after the position; ignored".into());
        }
        Ok(())
    }

    fn read_counters(&mut self, fields: &mut Fields) -> Result<(), String> {
        let is_counter = |word: &str| is_number(word.strip_prefix('-').unwrap_or(word));
        if let Some(clock) = fields.take_if(is_counter) {
            self.set_halfmove_clock(clock)?;
            if let Some(number) = fields.take_if(is_counter) {
                self.set_move_number(number)?;
            }
        }
        Ok(())
    }

    pub(crate) fn set_halfmove_clock(&mut self, word: &str) -> Result<(), String> {
        let clock: u32 = word.parse().map_err(|_| format!("{} is not a halfmove clock", excerpt(word)))?;
        if clock > MAX_HALFMOVE_CLOCK.into() {
            self.repairs.push(format!("halfmove clock {clock} is past the fifty-move rule; read as 100"));
        }
        self.board.set_halfmove_clock(clock.min(MAX_HALFMOVE_CLOCK.into()) as u8);
        Ok(())
    }

    pub(crate) fn set_move_number(&mut self, word: &str) -> Result<(), String> {
        let number: u16 = word.parse().map_err(|_| format!("{} is not a move number up to 65535", excerpt(word)))?;
        // Many tools write 0 for "unknown".
        self.board.set_fullmove_number(number.max(1));
        Ok(())
    }
}

/// The unread part of a line. Fields end at white space, and for good at a semicolon.
struct Fields<'a>(&'a str);

impl<'a> Fields<'a> {
    fn peek(&self) -> &'a str {
        self.0.trim_start().split([' ', '\t', '\n', '\r', ';', ',']).next().unwrap_or_default()
    }

    fn take_if(&mut self, wanted: impl Fn(&str) -> bool) -> Option<&'a str> {
        let word = Some(self.peek()).filter(|word| !word.is_empty() && wanted(word))?;
        self.0 = &self.0.trim_start()[word.len()..];
        Some(word)
    }

    /// Whether the four fields have plainly ended.
    fn at_operations(&self) -> bool {
        let word = self.peek();
        word.is_empty() || is_number(word) || ["bm", "am", "dm", "id"].iter().any(|op| word.eq_ignore_ascii_case(op))
    }
}

fn is_dash(word: &str) -> bool {
    matches!(word, "-" | "–" | "—" | "−")
}

pub(crate) fn is_number(word: &str) -> bool {
    !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_digit())
}

fn read_pieces(field: &str) -> Result<BoardBuilder, String> {
    let rows = field.strip_suffix('/').unwrap_or(field).split('/');
    match rows.clone().count() {
        Rank::NUM => {}
        1 => return Err(format!("{} is not a FEN", excerpt(field))),
        count => return Err(format!("the board has {count} ranks, not 8")),
    }
    let mut builder = BoardBuilder::empty();
    for (row, rank) in rows.zip(Rank::ALL.into_iter().rev()) {
        let mut squares = 0;
        for letter in row.chars() {
            if let Some(empty @ 1..) = letter.to_digit(10) {
                squares += empty as usize;
                continue;
            }
            let piece = Piece::try_from(letter.to_ascii_lowercase())
                .map_err(|_| format!("{} on rank {rank} is not a piece", excerpt(&letter.to_string())))?;
            let color = if letter.is_ascii_uppercase() { Color::White } else { Color::Black };
            if let Some(file) = File::try_index(squares) {
                *builder.square_mut(Square::new(file, rank)) = Some((piece, color));
            }
            squares += 1;
        }
        if squares != File::NUM {
            return Err(format!("rank {rank} has {squares} squares, not 8"));
        }
    }
    Ok(builder)
}

/// Builds the board, or says what cozy-chess calls only "invalid".
fn build(builder: &BoardBuilder) -> Result<Board, String> {
    let board = builder.build().map_err(|_| {
        let fault = Color::ALL.into_iter().find_map(|color| material_fault(builder, color));
        fault.unwrap_or_else(|| "the side not to move is in check".into())
    })?;
    // cozy-chess lets these two through, and its move generator relies on their absence.
    if cozy_chess::get_king_moves(board.king(Color::White)).has(board.king(Color::Black)) {
        return Err("the kings stand side by side".into());
    }
    if board.checkers().len() > 2 {
        return Err("the king is in check from more than two pieces".into());
    }
    Ok(board)
}

fn material_fault(builder: &BoardBuilder, color: Color) -> Option<String> {
    let name = if color == Color::White { "White" } else { "Black" };
    let squares_of = |piece| Square::ALL.into_iter().filter(move |&at| builder.square(at) == Some((piece, color)));
    let (kings, pawns) = (squares_of(Piece::King).count(), squares_of(Piece::Pawn).count());
    let men = Piece::ALL.into_iter().flat_map(squares_of).count();
    if kings != 1 {
        Some(format!("{name} has {kings} kings"))
    } else if pawns > 8 {
        Some(format!("impossible material: {name} has {pawns} pawns"))
    } else if men > 16 {
        Some(format!("impossible material: {name} has {men} men"))
    } else {
        let stray = squares_of(Piece::Pawn).find(|at| matches!(at.rank(), Rank::First | Rank::Eighth))?;
        Some(format!("{name} has a pawn on {stray}"))
    }
}
