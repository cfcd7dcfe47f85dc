//! The world: 32 layers of 10 × 10 tiles.

use super::position::{LAYERS, Position, SIDE};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Entity {
    #[default]
    Empty,
    Cheese,
    Rock,
    Lander,
    HoleDown,
    HoleUp,
    /// `pair` counts from 0, in the order in which pairs were opened.
    Portal {
        partner: Position,
        pair: u8,
    },
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Tile {
    pub entity: Entity,
}

type Layer = [[Tile; SIDE as usize]; SIDE as usize];

#[derive(Clone, Debug, PartialEq)]
pub struct Board {
    layers: Vec<Layer>,
    lander: Position,
    revision: u64,
}

impl Board {
    pub fn new(lander: Position) -> Board {
        let mut board =
            Board { layers: vec![Layer::default(); LAYERS.into()], lander, revision: 0 };
        board.put(lander, Entity::Lander);
        board
    }

    pub fn lander(&self) -> Position {
        self.lander
    }

    /// Changes whenever a tile does.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    pub fn at(&self, position: Position) -> Entity {
        let layer = &self.layers[usize::from(position.layer())];
        layer[usize::from(position.row())][usize::from(position.col())].entity
    }

    pub fn put(&mut self, position: Position, entity: Entity) {
        let layer = &mut self.layers[usize::from(position.layer())];
        layer[usize::from(position.row())][usize::from(position.col())] = Tile { entity };
        self.revision += 1;
    }

    /// Turns every layer clockwise, with the portals' links.
    pub fn rotate(&mut self) {
        let before = self.clone();
        for position in self.lander.whole_layer().flat_map(Position::on_every_layer) {
            let mut entity = before.at(position);
            if let Entity::Portal { partner, .. } = &mut entity {
                *partner = partner.rotated();
            }
            self.put(position.rotated(), entity);
        }
        self.lander = self.lander.rotated();
    }
}
