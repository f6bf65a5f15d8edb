//! Moves as people and programs write them.

use cozy_chess::{BitBoard, Board, File, Move, Piece, Rank, Square};

use crate::MoveError;
use crate::diagnostic::excerpt;

/// Marks that may follow a move without changing it.
const SUFFIXES: [char; 12] = ['+', '#', '!', '?', '†', '‡', '±', '∓', '⩲', '⩱', '∞', ','];

/// Every legal move, in the generator's order.
pub(crate) fn legal_moves(board: &Board) -> Vec<Move> {
    let mut moves = Vec::new();
    board.generate_moves(|of_piece| {
        moves.extend(of_piece);
        false
    });
    moves
}

fn is_castling(board: &Board, played: Move) -> bool {
    board.colors(board.side_to_move()).has(played.to)
}

fn king_target(castling: Move) -> Square {
    Square::new(if castling.to > castling.from { File::G } else { File::C }, castling.from.rank())
}

/// UCI form. Chess960 castling is king-takes-rook, since the king's own step may be no move or an ordinary one.
pub(crate) fn uci(board: &Board, played: Move, chess960: bool) -> String {
    let to = if is_castling(board, played) && !chess960 { king_target(played) } else { played.to };
    Move { to, ..played }.to_string()
}

/// Standard algebraic notation, or coordinates for an illegal move.
pub(crate) fn san(board: &Board, played: Move) -> String {
    if board.is_legal(played) {
        cozy_chess::util::display_san_move(board, played).to_string()
    } else {
        played.to_string()
    }
}

/// Whether a word has the shape of a move, legal or not.
pub(crate) fn resembles_move(word: &str) -> bool {
    Pattern::read(word).is_some()
}

/// A word without the move number that may start it: `12.Nf3`, `12...Nf6` or `12.` alone.
pub(crate) fn without_number(word: &str) -> &str {
    let after_digits = &word[word.bytes().take_while(u8::is_ascii_digit).count()..];
    let after_dots = after_digits.trim_start_matches(['.', '…']);
    if after_dots.len() < after_digits.len() { after_dots } else { word }
}

/// Whether a word only comments on a move: `!?`, `+/-`, `$14`, `e.p.` and the like.
pub(crate) fn is_annotation(word: &str) -> bool {
    let is_glyph = word.strip_prefix('$').is_some_and(|number| number.bytes().all(|byte| byte.is_ascii_digit()));
    let is_mark = |c: char| !c.is_ascii_alphanumeric() && "+-−–=/#!?~,†‡±∓⩲⩱∞□‼⁇⁉⁈↑→⇆⨀".contains(c);
    is_glyph || matches!(word, "e.p." | "ep") || word.chars().all(is_mark)
}

/// Whether a word passes the turn, as programs write that in analysis.
pub(crate) fn is_null_move(word: &str) -> bool {
    matches!(word.trim_end_matches(['+', '!', '?']), "--" | "Z0" | "0000" | "@@@@" | "<>" | "null" | "pass")
}

/// Reads SAN, long algebraic or UCI, and refuses a move that is illegal or ambiguous.
pub(crate) fn parse(board: &Board, word: &str) -> Result<Move, MoveError> {
    let refuse = |why: &str| MoveError(format!("{} {why}", excerpt(word)));
    let pattern = Pattern::read(word).ok_or_else(|| refuse("is not a move"))?;
    let (mut first, mut others) = (None, Vec::new());
    pattern.for_each_match(board, |found| if first.is_none() { first = Some(found) } else { others.push(found) });
    match first {
        Some(only) if others.is_empty() => Ok(only),
        None => Err(refuse("is not legal here")),
        Some(first) => {
            let names: Vec<_> = [first].into_iter().chain(others).map(|candidate| san(board, candidate)).collect();
            Err(refuse(&format!("is ambiguous ({})", names.join(" or "))))
        }
    }
}

/// What the spelling of a move says about it.
#[derive(Clone, Copy)]
enum Pattern {
    Castle { short: bool },
    Plain(PlainMove),
}

/// What is written of a move by its squares, as in `Nbd2` or `e7e8q`. What is left out is `None`.
#[derive(Clone, Copy)]
struct PlainMove {
    /// `None` in coordinates, which fit any piece.
    piece: Option<Piece>,
    file: Option<File>,
    rank: Option<Rank>,
    to: Square,
    promotion: Option<Piece>,
}

impl Pattern {
    fn read(word: &str) -> Option<Self> {
        // The longest spelling is like `Pe7xd8=(Q)+`; this also keeps a huge word cheap.
        let (mut letters, mut count) = (['\0'; 16], 0);
        let word = without_suffixes(word);
        if word.len() > letters.len() {
            return None;
        }
        let is_filler = |c: &char| matches!(c, '-' | '–' | '—' | 'x' | ':' | '×' | '=' | '/' | '(' | ')' | '+' | ' ');
        for letter in word.chars().filter(|c| !is_filler(c)) {
            letters[count] = if letter.is_ascii() { letter } else { plain_letter(letter) };
            count += 1;
        }
        let letters = &letters[..count];
        if matches!(letters.len(), 2 | 3) && letters.iter().all(|c| matches!(c, 'O' | 'o' | '0')) && !word.contains(':')
        {
            return Some(Self::Castle { short: letters.len() == 2 });
        }
        PlainMove::read(letters).map(Self::Plain)
    }

    fn for_each_match(self, board: &Board, mut found: impl FnMut(Move)) {
        let own = board.colors(board.side_to_move());
        if let Self::Plain(written) = self {
            let mut any = false;
            for_each_legal(board, written.origins(board) & own, written.to.bitboard() - own, |candidate| {
                if written.fits(board, candidate) {
                    any = true;
                    found(candidate);
                }
            });
            if any || written.file.is_none() || written.rank.is_none() {
                return;
            }
        }
        for_each_legal(board, board.pieces(Piece::King) & own, board.pieces(Piece::Rook) & own, |castling| {
            let to = king_target(castling);
            let fits = match self {
                Self::Castle { short } => (castling.to > castling.from) == short,
                Self::Plain(written) => {
                    written.fits(board, castling)
                        || (to != castling.from && written.fits(board, Move { to, ..castling }))
                }
            };
            if fits {
                found(castling);
            }
        });
    }
}

fn without_suffixes(word: &str) -> &str {
    if let [b'A'..=b'z', .., b'1'..=b'8'] = word.as_bytes() {
        return word;
    }
    let word = word.trim().trim_end_matches(SUFFIXES);
    let word = word.strip_suffix("(ep)").unwrap_or(word);
    word.strip_suffix("e.p.").or_else(|| word.strip_suffix("ep")).unwrap_or(word)
}

/// A spelling leaves so few moves that trying each is faster than generating them.
fn for_each_legal(board: &Board, origins: BitBoard, targets: BitBoard, mut visit: impl FnMut(Move)) {
    const PROMOTIONS: &[Option<Piece>] =
        &[Some(Piece::Knight), Some(Piece::Bishop), Some(Piece::Rook), Some(Piece::Queen)];
    for from in origins {
        for to in targets {
            let promotes = matches!(to.rank(), Rank::First | Rank::Eighth) && board.pieces(Piece::Pawn).has(from);
            let moves =
                if promotes { PROMOTIONS } else { &[None] }.iter().map(|&promotion| Move { from, to, promotion });
            moves.filter(|&candidate| board.is_legal(candidate)).for_each(&mut visit);
        }
    }
}

impl PlainMove {
    fn read(mut letters: &[char]) -> Option<Self> {
        let piece_of = |letter: char| Piece::try_from(letter.to_ascii_lowercase()).ok();
        let file_of = |letter: char| File::try_from(letter.to_ascii_lowercase()).ok();
        let promotion = take_last(&mut letters, piece_of);
        let to_rank = take_last(&mut letters, |digit| Rank::try_from(digit).ok())?;
        let to = Square::new(take_last(&mut letters, file_of)?, to_rank);
        let rank = take_last(&mut letters, |digit| Rank::try_from(digit).ok());
        // A capital B is a bishop, unless the whole move is coordinates in capitals.
        let capitals = rank.is_some() && letters.len() == 1 && !letters.contains(&'B');
        let file = take_last(&mut letters, |letter| file_of(letter).filter(|_| capitals || letter.is_lowercase()));
        let piece = match *letters {
            [] if file.is_some() && rank.is_some() => None,
            [] if rank.is_none() => Some(Piece::Pawn),
            [letter] if letter != 'b' => Some(piece_of(letter)?),
            _ => return None,
        };
        // A pawn that names no file goes straight ahead.
        let file = file.or((piece == Some(Piece::Pawn)).then_some(to.file()));
        Some(Self { piece, file, rank, to, promotion })
    }

    /// Where the piece may stand.
    fn origins(self, board: &Board) -> BitBoard {
        self.piece.map_or(BitBoard::FULL, |piece| board.pieces(piece))
            & self.file.map_or(BitBoard::FULL, File::bitboard)
            & self.rank.map_or(BitBoard::FULL, Rank::bitboard)
    }

    /// A promotion that names no piece fits all four, and so is refused as ambiguous.
    fn fits(self, board: &Board, candidate: Move) -> bool {
        candidate.to == self.to
            && self.origins(board).has(candidate.from)
            && self.promotion.is_none_or(|piece| candidate.promotion == Some(piece))
    }
}

fn take_last<T>(letters: &mut &[char], read: impl Fn(char) -> Option<T>) -> Option<T> {
    let (&last, rest) = letters.split_last()?;
    let value = read(last)?;
    *letters = rest;
    Some(value)
}

fn plain_letter(figurine: char) -> char {
    let index = "♔♕♖♗♘♙♚♛♜♝♞♟".chars().position(|known| known == figurine);
    index.map_or(figurine, |index| char::from(b"KQRBNP"[index % 6]))
}
