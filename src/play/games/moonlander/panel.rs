//! The figures beside the moon.

use super::board::pair_colour;
use super::par::Par;
use super::words::depth;
use crate::moonlander::board::Entity;
use crate::moonlander::game::{BASE_RATE, Game, Ration, Supplies};
use crate::moonlander::position::Position;
use crate::play::draw::canvas::Canvas;
use crate::play::draw::colour::{CYAN, DIM, RED, TEXT, YELLOW};
use crate::play::draw::layout::Panel;

/// The rows that are free in the smallest window.
const MOST_PORTALS_LISTED: usize = 3;

pub fn draw(canvas: &mut Canvas, panel: &mut Panel, game: &Game, shown: Position, par: &Par) {
    let Supplies { held, delivered, oxygen, capacity, rate } = game.supplies;
    let air = if oxygen <= 2.0 * rate { RED } else { CYAN };
    panel.figure(canvas, "Oxygen", &format!("{oxygen:.2} / {capacity:.2}"), air);
    panel.gauge(canvas, oxygen / capacity, air);
    let (suit, colour) = if rate == BASE_RATE { ("No leak", DIM) } else { ("LEAKING", RED) };
    panel.figure(canvas, suit, &format!("{rate:.2} a move"), colour);
    panel.skip();

    let cheese = format!("{held} held, {delivered}/{} delivered", game.target);
    panel.figure(canvas, "Cheese", &cheese, YELLOW);
    panel.gauge(canvas, f64::from(delivered) / f64::from(game.target), YELLOW);
    panel.skip();

    par.draw(canvas, panel);
    let (layer, colour) = match shown.layer() {
        layer if layer == game.player.layer() => (depth(shown), TEXT),
        layer => (format!("{}, LOOKING at {layer}", game.player.layer()), YELLOW),
    };
    panel.figure(canvas, "Depth", &layer, colour);
    // Digs with no limit need no count: their key in the panel says enough.
    if game.ration.digs > 0 && game.ration.digs != Ration::NONE.digs {
        panel.figure(canvas, "Digs", &format!("{} left", game.digs_left()), TEXT);
    }
    if game.ration.pairs > 0 {
        panel.figure(canvas, "Portal pairs", &format!("{} left", game.pairs_left()), TEXT);
    }
    list_portals(canvas, panel, game, shown);
}

/// Says where the nearest portals lead, if the board does not show their partners.
fn list_portals(canvas: &mut Canvas, panel: &mut Panel, game: &Game, shown: Position) {
    let mut tiles = Vec::from_iter(shown.whole_layer());
    tiles.sort_by_key(|tile| tile.steps_to(shown));
    let leaving = tiles.into_iter().filter_map(|tile| match game.board.at(tile) {
        Entity::Portal { partner, pair } if partner.layer() != shown.layer() => {
            Some((pair, partner))
        }
        _ => None,
    });
    let mut listed = Vec::from_iter(leaving.take(MOST_PORTALS_LISTED));
    listed.sort_by_key(|&(pair, _)| pair);
    for (pair, partner) in listed {
        let line = format!("Portal {} leads to {}", pair + 1, depth(partner));
        panel.line(canvas, &line, pair_colour(pair));
    }
}
