//! Text copied from a terminal has its colours as `ESC [ 1;31 m`, and `ESC ( B` among their ends.

pub(crate) fn strip(text: &str) -> String {
    let mut pieces = text.split('\u{1b}');
    let mut plain = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let coloured = piece.strip_prefix('[').and_then(|code| {
            code.trim_start_matches(|c: char| c.is_ascii_digit() || ";:".contains(c))
                .strip_prefix(['m', 'K'])
        });
        match coloured.or(piece.strip_prefix("(B")) {
            Some(rest) => plain += rest,
            None => plain.extend(["\u{1b}", piece]),
        }
    }
    plain
}
