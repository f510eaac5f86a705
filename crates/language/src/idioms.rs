//! Advice for what people bring along from Python and from CGSuite.

const LOOP: &str = "there are no loops: write [f(x) for x in xs], or a function that calls itself";
const FUNCTION: &str = "a function is written x -> x + 1";
const DEFINITION: &str = "a name is given its meaning as in x = 3, or f(x) = x + 1";

/// What to write in place of a word that has no meaning here.
pub(super) fn for_word(word: &str) -> Option<&'static str> {
    Some(match word {
        "lambda" => FUNCTION,
        "def" | "var" => DEFINITION,
        "let" | "where" => "local names are written (a = 1; b = 2; a + b)",
        "for" | "while" => LOOP,
        "import" => "a file is imported by a statement of its own: import \"rules.bouton\"",
        "range" => "0..n - 1 is the list of the first n numbers",
        "print" | "Print" => "a script prints the value of each bare expression",
        "sorted" => "sort(list) sorts",
        "str" => "text(x) is x as it prints",
        "enumerate" => "zip(0..len(xs) - 1, xs) numbers the items",
        "map" | "filter" => "write [f(x) for x in xs if p(x)]",
        _ => return None,
    })
}

/// What to write in place of a program that goes on with this, where the parser cannot.
pub(super) fn for_sign(rest: &str) -> Option<&'static str> {
    let advice = [
        (":=", DEFINITION),
        (":", "an ordinal sum is written ordinal_sum(g, h)"),
        ("=>", FUNCTION),
        ("=", "`==` tests for equality; `=` only gives a name its value"),
        ("|", "bars part the options inside braces, as in {1 | -1}; tests are joined with the word or"),
    ];
    advice.into_iter().find(|(sign, _)| rest.starts_with(sign)).map(|(_, advice)| advice)
}

/// The name of the function that answers for a method of CGSuite's, if there is such a function.
pub(super) fn for_method(method: &str) -> String {
    let mut name = String::new();
    for letter in method.chars() {
        name.extend((letter.is_uppercase() && !name.is_empty()).then_some('_'));
        name.extend(letter.to_lowercase());
    }
    let renamed = match &*name {
        "canonical_form" => "value",
        "nim_value" => "grundy",
        "nim_value_sequence" => "sequence",
        "outcome_class" => "outcome",
        "left_options" | "right_options" => "options",
        "reduced_canonical_form" => "reduced",
        "norton_multiply" => "norton_product",
        "length" | "size" => "len",
        _ => return name,
    };
    renamed.into()
}
