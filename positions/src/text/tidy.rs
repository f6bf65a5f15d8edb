//! One kind of line end and one kind of space, so that the formats need know no other.

/// Whether there is no control code near the start, but for white space and padding.
pub(super) fn starts_as_text(text: &str) -> bool {
    !text.chars().take(256).any(|c| matches!(c, '\x01'..='\x08' | '\x0e'..='\x19'))
}

/// Adds whole lines to `tidied`, with `\n` for each line end and a plain space for any other.
pub(super) fn append(tidied: &mut String, text: &str) {
    if is_plain(text) {
        return tidied.push_str(text);
    }
    let has_line_feeds = text.contains('\n');
    for line in text.split_inclusive('\n') {
        match line.strip_suffix('\n').map(|line| line.strip_suffix('\r').unwrap_or(line)).filter(|line| is_plain(line))
        {
            Some(plain) => tidied.extend([plain, "\n"]),
            None => append_untidy(tidied, line, has_line_feeds),
        }
    }
}

fn is_plain(text: &str) -> bool {
    // No early exit, so that many bytes are tested at once.
    text.bytes().fold(true, |plain, byte| plain & matches!(byte, b' '..=b'~' | b'\n'))
}

fn append_untidy(tidied: &mut String, text: &str, has_line_feeds: bool) {
    let (mut quoted, mut pending_return) = (false, false);
    for c in text.chars() {
        match c {
            // NUL padding, a byte order mark, a zero-width space, and the end-of-file mark of DOS.
            '\0' | '\u{feff}' | '\u{200b}' | '\u{1a}' => continue,
            '\r' if has_line_feeds => {
                pending_return = true;
                continue;
            }
            _ => {}
        }
        // A lone CR ends a line, except inside a string, where a careless tool left it.
        if std::mem::take(&mut pending_return) && c != '\n' && !quoted {
            tidied.push('\n');
        }
        let c = match c {
            '\r' | '\n' => '\n',
            '\t' => '\t',
            _ if c.is_whitespace() || c.is_control() => ' ',
            _ => c,
        };
        quoted = c != '\n' && quoted != (c == '"');
        tidied.push(c);
    }
}
