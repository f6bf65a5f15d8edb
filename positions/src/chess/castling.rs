//! The castling field of a FEN, in its three dialects: standard, X-FEN and Shredder-FEN.

use cozy_chess::{BitBoard, Board, CastleRights, Color, File, Piece, Rank, Square};

/// What a castling field says about the kind of chess.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Variant {
    Standard,
    Chess960,
    /// A flag was dropped that no dialect allows.
    Stale,
    /// The flags were dropped as stale, but would have been right in X-FEN.
    Doubtful {
        /// Whether all four were, which is rare among stale flags.
        all_four: bool,
    },
}

/// The men that castling depends on.
pub(crate) struct Homes {
    pub(crate) men: [BitBoard; Color::NUM],
    pub(crate) kings: BitBoard,
    pub(crate) rooks: BitBoard,
}

impl Homes {
    pub(crate) fn of(board: &Board) -> Self {
        let men = Color::ALL.map(|color| board.colors(color));
        Self { men, kings: board.pieces(Piece::King), rooks: board.pieces(Piece::Rook) }
    }

    fn on_first_rank(&self, color: Color) -> BitBoard {
        self.men[color as usize] & Rank::First.relative_to(color).bitboard()
    }
}

pub(crate) struct Castling {
    pub(crate) rights: [CastleRights; Color::NUM],
    pub(crate) variant: Variant,
    /// The flags that the board contradicts.
    pub(crate) dropped: String,
}

/// Adds the field for these rights, with the rooks' files if they are Chess960's.
pub(crate) fn write(text: &mut String, rights: [CastleRights; Color::NUM], chess960: bool) {
    let length = text.len();
    for (color, rights) in Color::ALL.into_iter().zip(rights) {
        for (rook, wing) in [(rights.short, 'k'), (rights.long, 'q')] {
            let Some(flag) = rook.map(|rook| if chess960 { rook.into() } else { wing }) else { continue };
            text.push(if color == Color::White { flag.to_ascii_uppercase() } else { flag });
        }
    }
    if text.len() == length {
        text.push('-');
    }
}

#[derive(Clone, Copy)]
struct Right {
    color: Color,
    king: File,
    rook: File,
}

impl Right {
    fn is_standard(self) -> bool {
        self.king == File::E && matches!(self.rook, File::A | File::H)
    }
}

pub(crate) fn is_field(field: &str) -> bool {
    field.len() <= 4 && field.bytes().all(|flag| matches!(flag.to_ascii_lowercase(), b'k' | b'q' | b'a'..=b'h' | b'-'))
}

/// Reads the flags against a board that has no rights yet.
///
/// `K` beside a king on g1 is a stale flag far more often than X-FEN, so it is read as Chess960 only on evidence: the
/// caller knows, a flag names a file, all four flags describe one mirrored start position, or the first rank is still
/// full, as when each side has a start position of its own.
pub(crate) fn read(field: &str, homes: &Homes, known_chess960: bool) -> Castling {
    let mut located = field.chars().filter(|&flag| flag != '-').map(|flag| (flag, locate(flag, homes)));
    let flags: [_; 4] = std::array::from_fn(|_| located.next());
    let found = || flags.iter().flatten().filter_map(|&(_, right)| right);
    let (all_found, all_four) = (flags.iter().flatten().all(|(_, right)| right.is_some()), found().count() == 4);
    let names_files = field.chars().any(|flag| !matches!(flag, 'K' | 'Q' | 'k' | 'q' | '-'));
    let has_twin = |a: Right| found().any(|b| a.color != b.color && (a.king, a.rook) == (b.king, b.rook));
    let is_unmoved = |right: Right| !right.is_standard() && homes.on_first_rank(right.color).len() == 8;
    let chess960 =
        known_chess960 || names_files || (all_four && found().all(has_twin)) || (all_found && found().any(is_unmoved));

    let mut castling =
        Castling { rights: [CastleRights::EMPTY; Color::NUM], variant: Variant::Standard, dropped: String::new() };
    for (flag, right) in flags.into_iter().flatten() {
        let Some(right) = right.filter(|right| chess960 || right.is_standard()) else {
            castling.dropped.push(flag);
            if all_found {
                castling.variant = Variant::Doubtful { all_four };
            } else if !chess960 {
                castling.variant = Variant::Stale;
            }
            continue;
        };
        let rights = &mut castling.rights[right.color as usize];
        let wing = if right.rook > right.king { &mut rights.short } else { &mut rights.long };
        if *wing.get_or_insert(right.rook) != right.rook {
            castling.dropped.push(flag);
        } else if !right.is_standard() {
            castling.variant = Variant::Chess960;
        }
    }
    castling
}

/// The king and rook that a flag means. `K` and `Q` mean the outermost rook of their wing.
fn locate(flag: char, homes: &Homes) -> Option<Right> {
    let color = if flag.is_ascii_uppercase() { Color::White } else { Color::Black };
    let king = (homes.on_first_rank(color) & homes.kings).next_square()?;
    let mut rooks = (homes.on_first_rank(color) & homes.rooks).into_iter().map(Square::file);
    let rook = match flag.to_ascii_lowercase() {
        'k' => rooks.last().filter(|&rook| rook > king.file()),
        'q' => rooks.next().filter(|&rook| rook < king.file()),
        letter => rooks.find(|&rook| char::from(rook) == letter),
    }?;
    Some(Right { color, king: king.file(), rook })
}

/// Whether a castling right on this board exists only in Chess960.
pub(crate) fn is_chess960(board: &Board) -> bool {
    Color::ALL.into_iter().any(|color| {
        let (rights, king) = (board.castle_rights(color), board.king(color).file());
        rights.short.into_iter().chain(rights.long).any(|rook| !Right { color, king, rook }.is_standard())
    })
}

/// Whether the positions of a file, each read by itself, show that its doubtful flags are Chess960's.
pub(crate) fn is_chess960_file(variants: impl Iterator<Item = Variant>) -> bool {
    /// Careless flags seldom fit X-FEN by chance, so this many do not without one that fits nothing.
    const TOO_MANY_FOR_CHANCE: usize = 10;
    let (mut all, mut certain, mut doubtful, mut likely, mut stale) = (0, 0, 0, 0, 0);
    for variant in variants {
        all += 1;
        certain += usize::from(variant == Variant::Chess960);
        doubtful += usize::from(matches!(variant, Variant::Doubtful { .. }));
        stale += usize::from(variant == Variant::Stale);
        likely += usize::from(variant == Variant::Doubtful { all_four: true });
    }
    let is_consistent = stale == 0 && doubtful >= TOO_MANY_FOR_CHANCE;
    is_consistent || (doubtful > 0 && (certain >= doubtful || (certain + likely >= 3 && 2 * (certain + likely) > all)))
}
