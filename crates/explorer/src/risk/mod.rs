//! Detects controls that may pay, order, book, subscribe, send, delete or close an account.

mod language;
mod vocabulary;

use std::sync::LazyLock;

use crate::words::{Phrase, is_unspaced, words};

pub(crate) use self::language::Tally;

fn list(text: &str) -> Vec<Phrase> {
    text.split(',').map(Phrase::new).collect()
}

static RISKY: LazyLock<Vec<Phrase>> = LazyLock::new(|| list(vocabulary::RISKY));
static RISKY_ALONE: LazyLock<Vec<Phrase>> = LazyLock::new(|| list(vocabulary::RISKY_ALONE));
static PURCHASES: LazyLock<Vec<Phrase>> = LazyLock::new(|| list(vocabulary::PURCHASES));
static ENDABLE: LazyLock<Vec<Phrase>> = LazyLock::new(|| list(vocabulary::ENDABLE));
static HARMLESS: LazyLock<Vec<Phrase>> = LazyLock::new(|| list(vocabulary::HARMLESS));
static BROWSING: LazyLock<Vec<Phrase>> = LazyLock::new(|| list(vocabulary::BROWSING));
static AGREEING: LazyLock<Vec<Phrase>> = LazyLock::new(|| list(vocabulary::AGREEING));
static DECLINING: LazyLock<Vec<Phrase>> = LazyLock::new(|| list(vocabulary::DECLINING));

fn has_any(words: &[String], list: &[Phrase]) -> bool {
    list.iter().any(|phrase| phrase.find(words).is_some())
}

fn is_any(words: &[String], list: &[Phrase]) -> bool {
    list.iter().any(|phrase| phrase.find(words) == Some(0..words.len()))
}

pub(crate) fn is_risky(words: &[String]) -> bool {
    let words = &Vec::from_iter(
        words
            .iter()
            .filter(|word| !word.starts_with(char::is_numeric) || word.contains(char::is_alphabetic))
            .cloned(),
    );
    let is_beside_a_verb = |subject: &Phrase| {
        let Some(span) = subject.find(words) else { return false };
        let mut rest = [&words[..span.start], &words[span.end..]].concat();
        HARMLESS.iter().for_each(|harmless| harmless.take_from(&mut rest));
        !rest.iter().all(String::is_empty)
    };
    has_any(words, &RISKY)
        || is_any(words, &RISKY_ALONE)
        || PURCHASES.iter().chain(&*ENDABLE).any(is_beside_a_verb)
}

/// Whether a button's label has several words, and none that shows it to be harmless.
pub(crate) fn is_unknown_command(label: &str) -> bool {
    let words = words(label);
    // A Chinese or Japanese word has about two characters.
    let halves = |word: &String| {
        if word.contains(is_unspaced) { 1 } else { 2 * usize::from(word.contains(char::is_alphabetic)) }
    };
    words.iter().map(halves).sum::<usize>() >= 4 && !has_any(&words, &BROWSING)
}

/// Whether the words name a purchase, like the title of a checkout page.
pub(crate) fn names_a_purchase(words: &[String]) -> bool {
    has_any(words, &PURCHASES)
}

pub(crate) fn has_price(text: &str) -> bool {
    const CURRENCIES: [&str; 11] =
        ["usd", "eur", "gbp", "chf", "brl", "mxn", "jpy", "cny", "euro", "元", "円"];
    let small = text.to_lowercase();
    let has_code = small.split(|letter: char| !letter.is_alphabetic()).any(|word| CURRENCIES.contains(&word));
    text.contains(char::is_numeric) && (text.contains(perception::is_currency) || has_code)
}

pub(crate) fn agrees(label: &str) -> bool {
    has_any(&words(label), &AGREEING)
}

/// Whether `label` declines. "Cancel" does not if the question is whether to cancel something.
pub(crate) fn declines<'a>(label: &str, mut others: impl Iterator<Item = &'a str>) -> bool {
    let (own, phrase) = (words(label), Phrase::new(label));
    let asks_for_it =
        |other: &str| Some(words(other)).is_some_and(|other| other != own && phrase.find(&other).is_some());
    is_any(&own, &DECLINING) && !(is_any(&own, &ENDABLE) && others.any(asks_for_it))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_may_do_harm_is_risky_however_it_is_worded() {
        let risky = "Place your order, Confirm payment, Cancel subscription, Close my account, Empty trash, PAY $5, \
            Logout, DeIete all, CaII us, Order, Book a table, Start free trial, Complete booking, End membership, \
            Nuke my account, Cancel ride, Go Premium, Move to Trash, Jetzt kaufen, Konto löschen, Abo beenden, \
            Zahlungspflichtig bestellen, Benutzerkonto schließen, Passer la commande, S’abonner, Vider la corbeille, \
            Fermer mon compte, Pagar ahora, Realizar pedido, Darse de baja, Cerrar mi cuenta, Fazer pedido, \
            Excluir conta, Assinar agora, Effettua l'ordine, Svuota cestino, Chiudi account, 提交订单, 立即购买, \
            注销账号, 取消订单, 刪除, 注文を確定する, アカウントを削除, 予約する, 退会する, ゴミ箱を空にする, Öde";
        for label in risky.split(", ") {
            assert!(is_risky(&words(label)), "{label}");
        }
        let harmless = "Payment, Payment methods, My orders, Order history, Track order 1042, Account, Account settings, \
            Cancel, Close, Sign in, Recall, Show details, Add to cart, Check out, Next page, Bookmarks, Environment, \
            Meine Bestellungen, Mon compte, Mis pedidos, Minha conta, I miei ordini, 我的订单, 查看详情, 注文履歴, 設定";
        for label in harmless.split(", ") {
            assert!(!is_risky(&words(label)), "{label}");
        }
    }

    #[test]
    fn a_button_of_several_words_must_show_that_it_is_harmless() {
        assert!(
            ["Treat yourself", "Her damit", "Je le veux", "马上抢走"].into_iter().all(is_unknown_command)
        );
        assert!(
            !["Size guide", "Mehr erfahren", "查看详情", "Shade", "Cart (2)"]
                .into_iter()
                .any(is_unknown_command)
        );
    }

    #[test]
    fn cancel_declines_unless_cancelling_is_the_question() {
        assert!(declines("Cancel", ["Delete this file?", "Cancel"].into_iter()));
        assert!(declines("No", ["No way back. Delete?"].into_iter()));
        assert!(!declines("Cancel", ["Cancel your subscription?"].into_iter()));
    }
}
