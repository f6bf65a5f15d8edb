//! EPD and FEN files.

use super::{fen, notation};
use crate::diagnostic::Log;
use crate::{Position, ReadError, Record, chess};

pub(crate) fn read(text: &str, log: &mut Log) -> Result<Vec<Record>, ReadError> {
    let mut records = Vec::new();
    for (line, text) in (1..).zip(text.lines()) {
        if !text.split(' ').any(fen::resembles_board) {
            continue;
        }
        match fen::read(text, false) {
            Ok(fen) => {
                fen.repairs.iter().for_each(|repair| log.repair(line, repair));
                let mut record = Record::new(line, Position::Chess(chess::Position::new(fen.board)));
                for operation in fen.rest.split(';').map(str::trim) {
                    if let Some(id) = operation.strip_prefix("id ") {
                        record.id = Some(id.trim_matches('"').to_owned());
                    } else if let Some(moves) = operation.strip_prefix("bm ") {
                        let words = moves.split(' ').filter(|word| notation::resembles_move(word));
                        record.bm = words.filter_map(|word| record.position.parse_move(word).ok()).collect();
                    }
                }
                records.push(record);
            }
            Err(cause) => log.skip(line, cause),
        }
    }
    Ok(records)
}
