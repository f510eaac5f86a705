//! Any text as ASCII for LaTeX's text mode. It needs no package, and nothing in it acts as a command or a ligature.

use unicode_normalization::UnicodeNormalization;

/// A longer word may break at the end of a line, after every so many letters.
const LONGEST_WORD: usize = 40;
const PIECE_OF_A_WORD: usize = 8;

pub fn escape(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    let (mut previous, mut word) = (' ', 0);
    for letter in text.nfc() {
        word = if letter.is_whitespace() { 0 } else { word + 1 };
        if word > LONGEST_WORD && word % PIECE_OF_A_WORD == 0 {
            escaped += "\\hspace{0pt plus 1em}";
        }
        // TeX would join these into a dash or a double quote.
        if matches!((previous, letter), ('-' | '–', '-') | ('\'' | '’', '\'')) {
            escaped += "{}";
        }
        match letter {
            '#' | '$' | '%' | '&' | '_' | '{' | '}' => escaped.extend(['\\', letter]),
            // After `\\` or `\item`, a bare one of these would be read as part of the command.
            '[' | ']' | '*' => escaped.extend(['{', letter, '}']),
            _ if letter.is_control() || letter.is_whitespace() => escaped.push(' '),
            _ if letter.is_ascii() => match text_command(letter) {
                Some(command) => escaped += command,
                None => escaped.push(letter),
            },
            _ => {
                escaped += &spelling(letter)
                    .unwrap_or_else(|| format!("\\texttt{{<U+{:04X}>}}\\allowbreak{{}}", u32::from(letter)))
            }
        }
        previous = letter;
    }
    escaped
}

/// About how many digits wide the text is when it is set.
pub fn width(text: &str) -> usize {
    let of_letter = |letter: char| match letter {
        '|' | 'm' | 'w' | 'A'..='Z' => 2,
        _ if letter.is_ascii() || spelling(letter).is_some() => 1,
        _ => "<U+0000>".len() + 1,
    };
    text.chars().map(of_letter).sum()
}

/// None if LaTeX's own fonts do not have the letter.
fn spelling(letter: char) -> Option<String> {
    let raised =
        |digits: &str, sign| digits.chars().position(|digit| digit == letter).map(|at| format!("${{}}{sign}{at}$"));
    text_command(letter)
        .map(String::from)
        .or_else(|| math_command(letter).map(|command| format!("${command}$")))
        .or_else(|| raised("⁰¹²³⁴⁵⁶⁷⁸⁹", '^').or_else(|| raised("₀₁₂₃₄₅₆₇₈₉", '_')))
        .or_else(|| accented(letter))
}

fn accented(letter: char) -> Option<String> {
    let mut parts = [letter].into_iter().nfd();
    let base = parts.next().filter(char::is_ascii_alphabetic)?;
    parts.try_fold(base.to_string(), |below, mark| {
        let (accent, is_above) = match mark {
            '\u{300}' => ("`", true),
            '\u{301}' => ("'", true),
            '\u{302}' => ("^", true),
            '\u{303}' => ("~", true),
            '\u{304}' => ("=", true),
            '\u{306}' => ("u", true),
            '\u{307}' => (".", true),
            '\u{308}' => ("\"", true),
            '\u{30A}' => ("r", true),
            '\u{30B}' => ("H", true),
            '\u{30C}' => ("v", true),
            '\u{323}' => ("d", false),
            '\u{326}' => ("textcommabelow", false),
            '\u{327}' => ("c", false),
            '\u{331}' => ("b", false),
            // The default fonts have no ogonek, and a lowered opening quote has its shape.
            '\u{328}' => return Some(format!("{below}\\makebox[0pt][r]{{\\raisebox{{-1.5ex}}[0pt][0pt]{{`}}}}")),
            _ => return None,
        };
        let dotless = if is_above && matches!(&*below, "i" | "j") { "\\" } else { "" };
        Some(format!("\\{accent}{{{dotless}{below}}}"))
    })
}

fn text_command(letter: char) -> Option<&'static str> {
    Some(match letter {
        '\\' => "\\textbackslash{}",
        '^' => "\\textasciicircum{}",
        '~' => "\\textasciitilde{}",
        '<' => "\\textless{}",
        '>' => "\\textgreater{}",
        '|' => "\\textbar{}",
        '"' => "\\texttt{\\char34}",
        '`' => "\\`{}",
        '…' => "\\dots{}",
        '–' => "\\textendash{}",
        '—' => "\\textemdash{}",
        '‐' | '‑' => "{-}",
        '‘' => "\\textquoteleft{}",
        '’' => "\\textquoteright{}",
        '“' => "\\textquotedblleft{}",
        '”' => "\\textquotedblright{}",
        '¡' => "\\textexclamdown{}",
        '¿' => "\\textquestiondown{}",
        '£' => "\\pounds{}",
        '€' => "\\texteuro{}",
        '¥' => "\\textyen{}",
        '§' => "\\S{}",
        '©' => "\\copyright{}",
        'ß' => "\\ss{}",
        'æ' => "\\ae{}",
        'Æ' => "\\AE{}",
        'œ' => "\\oe{}",
        'Œ' => "\\OE{}",
        'ø' => "\\o{}",
        'Ø' => "\\O{}",
        'ł' => "\\l{}",
        'Ł' => "\\L{}",
        'ı' => "\\i{}",
        _ => return None,
    })
}

fn math_command(letter: char) -> Option<String> {
    const GREEK: &str = "αβγδεζηθικλμνξπρςστυφχψωΓΔΘΛΞΠΣΥΦΨΩ";
    const GREEK_NAMES: &str = "alpha beta gamma delta varepsilon zeta eta theta iota kappa lambda mu nu xi pi rho varsigma \
                               sigma tau upsilon varphi chi psi omega Gamma Delta Theta Lambda Xi Pi Sigma Upsilon Phi Psi \
                               Omega";
    if let Some((_, name)) = GREEK.chars().zip(GREEK_NAMES.split(' ')).find(|(greek, _)| *greek == letter) {
        return Some(format!("\\{name}"));
    }
    if let Some((_, latin)) = "οΑΒΕΖΗΙΚΜΝΟΡΤΧ".chars().zip("oABEZHIKMNOPTX".chars()).find(|(greek, _)| *greek == letter)
    {
        return Some(format!("\\mathrm{{{latin}}}"));
    }
    let command = match letter {
        '−' => "-",
        '±' => "\\pm",
        '×' => "\\times",
        '÷' => "\\div",
        '·' | '⋅' => "\\cdot",
        '∗' => "\\ast",
        '⊕' => "\\oplus",
        '⊗' => "\\otimes",
        '√' => "\\surd",
        '∞' => "\\infty",
        '⌊' => "\\lfloor",
        '⌋' => "\\rfloor",
        '⌈' => "\\lceil",
        '⌉' => "\\rceil",
        '≤' => "\\leq",
        '≥' => "\\geq",
        '≠' => "\\neq",
        '≈' => "\\approx",
        '≡' => "\\equiv",
        '∈' => "\\in",
        '∅' => "\\emptyset",
        '∣' => "\\mid",
        '‖' => "\\parallel",
        '→' => "\\to",
        '←' => "\\gets",
        '↔' => "\\leftrightarrow",
        '↑' => "\\uparrow",
        '↓' => "\\downarrow",
        '⇑' => "\\Uparrow",
        '⇓' => "\\Downarrow",
        '⧾' => "\\mathbf{+}",
        '⧿' => "\\mathbf{-}",
        '⁄' => "/",
        '•' | '●' => "\\bullet",
        '°' => "{}^\\circ",
        'µ' => "\\mu",
        '♣' => "\\clubsuit",
        '♦' => "\\diamondsuit",
        '♥' => "\\heartsuit",
        '♠' => "\\spadesuit",
        _ => return None,
    };
    Some(command.into())
}
