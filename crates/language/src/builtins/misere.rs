//! The theory of impartial games in misère play.

use data::{Datum, Definition, Meaning, function};
use engine::solve::misere::forms::Class;
use reports::study::genus::{self, character};
use reports::study::{misere_classes, quotient};
use reports::view::records::misere::genus_table;

use crate::misere_notation;

pub(super) const DEFINITIONS: &[Definition] = &[
    Definition {
        usage: "misere_grundy(game)",
        summary: "The misère Grundy number: the one Nim heap beside which the mover loses it in misère play.",
        example: "misere_grundy(kayles(5))",
        meaning: function!(OfForm, |[game], lab| {
            Ok(character(&game.game()?, lab)?.genus.exponents.swap_remove(0).into())
        }),
    },
    Definition {
        usage: "genus(game)",
        summary: "The Grundy number, then the misère Grundy numbers of g, g + *2, g + *2 + *2, … up to the two that \
                  alternate for ever.",
        example: "genus(kayles(5))",
        meaning: function!(OfForm, |[game], lab| Ok(Datum::Genus(character(&game.game()?, lab)?.genus.into()))),
    },
    Definition {
        usage: "is_tame(game, definition)",
        summary: "Whether its Grundy and misère Grundy numbers are those of a Nim position, and each wild option has \
                  a move to a tame game with the same two. That is \"reversible\"; \"hereditary\" allows no wild \
                  follower, and \"general\" is CGSuite's IsGenerallyTame.",
        example: "is_tame(kayles(8))",
        meaning: Meaning::OfForm(1..=2, |arguments, lab| {
            let game = arguments[0].game()?;
            Ok(match arguments.get(1).map_or(Ok("reversible"), |name| name.text("the definition"))? {
                "reversible" => character(&game, lab)?.is_tame,
                "hereditary" => genus::class(&game, lab)? == Class::HereditarilyTame,
                "general" => genus::class(&game, lab)? <= Class::GenerallyTame,
                _ => return Err(arguments[1].mismatch("the definition", r#""reversible", "hereditary" or "general""#)),
            }
            .into())
        }),
    },
    Definition {
        usage: "is_restive(game)",
        summary: "Whether its options are hereditarily tame, its Grundy number is 0 or 1, and its misère one is more.",
        example: "is_restive(misere_game(\"*[2#0]\"))",
        meaning: function!(OfForm, |[game], lab| Ok((genus::class(&game.game()?, lab)? == Class::Restive).into())),
    },
    Definition {
        usage: "is_restless(game)",
        summary: "Whether its options are generally tame, its misère Grundy number is 0 or 1, and its Grundy number is \
                  more.",
        example: "is_restless(misere_game(\"*[2#1]\"))",
        meaning: function!(OfForm, |[game], lab| Ok((genus::class(&game.game()?, lab)? == Class::Restless).into())),
    },
    Definition {
        usage: "misere_game(text)",
        summary: "An impartial game by its options, as misere_form or CGSuite writes it. 2# has the one option *2, and \
                  2_1 is *2 + *.",
        example: "genus(misere_game(\"*[[2], 0]\"))",
        meaning: function!(|[text], lab| misere_notation::read(text.text("a game")?, lab)),
    },
    Definition {
        usage: "mate(game)",
        summary: "Its misère canonical form with each end replaced by *. The mover loses the misère sum of the two.",
        example: "misere_form(mate(kayles(5)))",
        meaning: function!(OfForm, |[game], lab| misere_notation::read(
            &genus::canonical_form(&game.game()?, true, lab)?,
            lab
        )),
    },
    Definition {
        usage: "misere_form(game)",
        summary: "The misère canonical form, as text. Two games have the same one exactly when no misère sum tells \
                  them apart.",
        example: "misere_form(kayles(5))",
        meaning: function!(OfForm, |[game], lab| Ok(genus::canonical_form(&game.game()?, false, lab)?.into())),
    },
    Definition {
        usage: "genus_table(ruleset, size)",
        summary: "The .genus of each heap from 0 to size, and the heaps that are .wild.",
        example: "genus_table(kayles, 12)",
        meaning: function!(|[ruleset, size], lab| {
            genus_table(genus::characters(ruleset.rules()?, size.size("the largest heap")?, lab)?, lab.limits)
        }),
    },
    Definition {
        usage: "misere_classes(ruleset, size, count)",
        summary: "Among the .positions of at most count heaps of at most size, the .count of classes that no one of \
                  them, added, tells apart; .tests that part all classes, and .members, one of each. It proves \
                  nothing about larger positions.",
        example: "misere_classes(dawson, 9, 2)",
        meaning: function!(|[ruleset, size, count], lab| {
            let (size, count) = (size.size("the largest heap")?, count.size("the number of heaps")?);
            misere_classes::classes(ruleset.rules()?, size, count, lab)?.record(lab.limits)
        }),
    },
    Definition {
        usage: "misere_quotient(ruleset, size)",
        summary: "The verified quotient for any number of heaps of at most size: its .order, .elements, .losing \
                  elements, .generators and .relations, the elements of the .heaps, and their .period if it is proved.",
        example: "misere_quotient(kayles, 12)",
        meaning: function!(|[ruleset, size], lab| {
            quotient::misere_quotient(ruleset.rules()?, &size.count("the largest heap")?, lab)?.record(lab.limits)
        }),
    },
];
