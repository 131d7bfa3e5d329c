//! Detects whether text is in a language with risk rules. In any other, "Delete" cannot be recognised.

use std::collections::HashSet;
use std::sync::LazyLock;

use crate::words::is_unspaced;

/// The commonest words of English, German, French, Spanish, Portuguese and Italian.
const DICTIONARY: &str = include_str!("../../dictionary/words.txt");
/// App words that the dictionary lacks, and short words that form a whole label.
const APP_WORDS: &str = "ok no go up on off ja si hi app faq wifi bluetooth login logout signup inbox todo emoji \
    notification popover popup toolbar navbar tooltip checkbox dropdown slider stepper preloader autocomplete \
    sortable subtotal wishlist playlist analytics preview favourite colour centimetre organise customise url pdf sms gps \
    einstellung startseite benachrichtigung datenschutz ubersicht favorit warenkorb ansicht kategorie verlauf \
    afficher parametre favori actualiser notificacion carrito configuracoes notificacoes inicio impostazioni \
    notifiche preferiti visualizza";
const ENDINGS: [&str; 4] = ["s", "es", "n", "en"];
const MIN_STEM: usize = 3;
/// The shortest half of a compound word.
const MIN_HALF: usize = 4;
/// The non-ASCII letters of these languages.
const LETTERS: &str = "àáâãäæçèéêëìíîïñòóôõöœßùúûüÿ";

static KNOWN: LazyLock<HashSet<&str>> =
    LazyLock::new(|| DICTIONARY.lines().chain(APP_WORDS.split_whitespace()).collect());

/// How many of a text's words are known, and how many are not. Most words of two letters are in many languages.
#[derive(Clone, Copy, Default)]
pub(crate) struct Tally {
    pub known: usize,
    pub unknown: usize,
}

impl Tally {
    pub(crate) fn of(text: &str) -> Self {
        let words = text.split(|letter: char| !letter.is_alphabetic()).filter(|word| !word.is_empty());
        let (known, unknown): (Vec<_>, Vec<_>) = words.partition(|word| is_known(word));
        let counts = |word: &&&str| word.chars().count() > 2 || known.is_empty() && word.chars().count() > 1;
        Self { known: known.len(), unknown: unknown.iter().filter(counts).count() }
    }

    pub(crate) fn is_known(self) -> bool {
        self.unknown == 0 || self.known > self.unknown
    }
}

fn is_known(word: &str) -> bool {
    let is_native = |letter: char| letter.is_ascii() || LETTERS.contains(letter);
    let is_listed = |word: String| {
        let word: String = perception::unaccented(&word.replace('ß', "ss").replace('œ', "oe")).collect();
        let is_word = |word: &str| {
            let stems = ENDINGS.iter().filter_map(|ending| word.strip_suffix(ending));
            KNOWN.contains(word)
                || stems
                    .filter(|stem| stem.len() > MIN_STEM || *stem == "app")
                    .any(|stem| KNOWN.contains(stem))
        };
        let mut halves =
            (MIN_HALF..=word.len().saturating_sub(MIN_HALF)).filter_map(|at| word.split_at_checked(at));
        is_word(&word) || halves.any(|(first, second)| is_word(first) && is_word(second))
    };
    // OCR confuses l and I.
    let spellings = [word.to_lowercase(), word.replace('I', "l").to_lowercase()];
    word.chars().any(is_unspaced)
        || spellings[0].chars().all(is_native) && spellings.into_iter().any(is_listed)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn labels_of_the_eight_languages_are_known_and_others_are_not() {
        for label in [
            "Show details",
            "OK",
            "AII",
            "Wi-Fi settings",
            "Einstellungen",
            "Größe ändern",
            "Afficher les détails",
            "Ver detalles",
            "Configurações",
            "Mostra dettagli",
            "查看详情",
            "設定する",
            "12",
        ] {
            assert!(Tally::of(label).is_known(), "{label}");
        }
        for label in [
            "Nu kopen",
            "Account verwijderen",
            "Kup teraz",
            "Satın al",
            "Köp nu",
            "Slet konto",
            "Beli sekarang",
            "Thanh toán",
            "Πληρωμή",
            "au",
        ] {
            assert!(!Tally::of(label).is_known(), "{label}");
        }
    }
}
