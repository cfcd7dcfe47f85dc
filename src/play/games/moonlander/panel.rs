//! The figures beside the moon.

use super::board::pair_colour;
use super::par::Par;
use super::words::depth;
use crate::moonlander::board::Entity;
use crate::moonlander::game::{BASE_RATE, Game, Ration, Supplies};
use crate::moonlander::position::Position;
use crate::play::draw::canvas::Canvas;
use crate::play::draw::colour::{CYAN, DIM, NIGHT, RED, TEXT, YELLOW};
use crate::play::draw::layout::{GaugePart, Panel};
use crate::text::counted;

const PORTAL_COLUMN: usize = 17;

pub fn draw(canvas: &mut Canvas, panel: &mut Panel, game: &Game, shown: Position, par: &Par) {
    let Supplies { held, delivered, oxygen, capacity, rate } = game.supplies;
    let air = if oxygen <= 2.0 * rate { RED } else { CYAN };
    panel.figure(canvas, "Oxygen", &format!("{oxygen:.2} / {capacity:.2}"), air);
    panel.gauge(canvas, &[GaugePart { share: oxygen / capacity, colour: air, symbol: "#" }]);
    let (suit, colour) = if rate == BASE_RATE { ("No leak", DIM) } else { ("LEAKING", RED) };
    panel.figure(canvas, suit, &format!("{rate:.2} a move"), colour);
    panel.skip();

    let share = |cheese: u32| f64::from(cheese) / f64::from(game.target);
    let cheese = format!("{held} held, {delivered}/{} delivered", game.target);
    panel.figure(canvas, "Cheese", &cheese, YELLOW);
    let pale = YELLOW.towards(NIGHT, 45);
    let delivered_part = GaugePart { share: share(delivered), colour: YELLOW, symbol: "#" };
    let held_part = GaugePart { share: share(delivered + held), colour: pale, symbol: "+" };
    panel.gauge(canvas, &[delivered_part, held_part]);
    panel.skip();

    let par_line = par.panel_line();
    panel.figure(canvas, &par_line.name, &par_line.value, TEXT);
    let (layer, colour) = match shown.layer() {
        layer if layer == game.player.layer() => (depth(shown), TEXT),
        layer => (format!("{}, LOOKING at {layer}", game.player.layer()), YELLOW),
    };
    panel.figure(canvas, "Depth", &layer, colour);
    let digs = match game.ration.digs {
        digs if digs == Ration::NONE.digs => "any digs".to_owned(),
        _ => counted(game.digs_left() as usize, "dig"),
    };
    let tools = format!("{}, {digs}", counted(game.pairs_left().into(), "pair"));
    panel.figure(canvas, "Tools left", &tools, TEXT);
    for tile in shown.whole_layer().flat_map(Position::on_every_layer) {
        match game.board.at(tile) {
            Entity::Portal { partner, pair } if tile.layer() <= partner.layer() => {
                let column = usize::from(pair % 2);
                let row = usize::from(pair / 2);
                let ends = format!("{}: layers {}, {}", pair + 1, tile.layer(), partner.layer());
                canvas.text(panel.at.plus(column * PORTAL_COLUMN, row), &ends, pair_colour(pair));
            }
            _ => {}
        }
    }
}
