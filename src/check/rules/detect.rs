//! Finds the features of each step, as our engine replays an input.

use super::feature::Feature::{self, *};
use super::feature::Features;
use crate::moonlander::game::BASE_RATE;
use crate::moonlander::position::{LAYERS, SIDE};
use crate::moonlander::setup::{self, Obstacle, Placement};
use crate::moonlander::turn::{Action, Effect, Refusal, Turn};
use crate::moonlander::*;

/// The little of a game that a step needs to keep.
#[derive(Clone, Copy)]
pub struct State {
    pub player: Position,
    pub supplies: Supplies,
}

pub struct Detector {
    /// As the set-up leaves it.
    board: Board,
    pub state: Option<State>,
    pub so_far: Features,
    /// Of the present step.
    found: Features,
}

impl Detector {
    pub fn new() -> Detector {
        let (board, none) = (Board::new(Position::DEFAULT_LANDER), Features::default());
        Detector { board, state: None, so_far: none, found: none }
    }

    /// `game` is as the event left it.
    pub fn step(&mut self, event: Event, game: Option<&Game>) -> Features {
        self.found = Features::default();
        match (self.state, game) {
            (Some(before), Some(game)) => self.in_play(event, before, game),
            (Some(_), None) => self.add([(true, EndOfInput)]),
            (None, _) => self.in_set_up(event),
        }
        if let Some(&Game { player, supplies, .. }) = game {
            self.state = Some(State { player, supplies });
        }
        self.so_far = self.so_far | self.found;
        self.found
    }

    fn add<const N: usize>(&mut self, features: [(bool, Feature); N]) {
        features.into_iter().for_each(|(applies, feature)| self.found.add_if(applies, feature));
    }

    fn in_set_up(&mut self, event: Event) {
        match event {
            Event::Prompt(Prompt::Lander) => self.add([(true, Lander)]),
            Event::Prompt(Prompt::Terrain) | Event::TerrainDone => self.add([(true, Placements)]),
            Event::Prompt(_) => self.add([(true, Prompts)]),
            Event::Lander(tile) => {
                self.board = setup::land(tile);
                self.add([(true, Lander), (tile.position().is_none(), DefaultLander)]);
                self.add([(tile.row != tile.col, LanderAskew)]);
                self.bounds(tile);
            }
            Event::Placed(placement) | Event::NotPlaced(placement) => self.placement(placement),
            Event::Skipped(_) => self.add([(true, Skip)]),
            Event::Target(target) => {
                self.add([(true, Target), (target < 0, BadTarget), (target == 0, ZeroTarget)])
            }
            Event::Capacity(tank) => self.add([
                (true, Tank),
                (tank < 0.0, BadTank),
                (tank == 0.0, ZeroTank),
                (tank.fract() != 0.0, Fraction),
                (tank > 10_000.0, ManyDigits),
            ]),
            Event::Player(tile) => {
                let obstacle = setup::empty_tile(&self.board, tile.position()).err();
                self.add([(true, Player), (obstacle.is_some(), BadPlayer)]);
                self.add([(obstacle == Some(Obstacle::Holds(Entity::Cheese)), OnCheese)]);
                self.bounds(tile);
            }
            Event::Start => self.add([(true, Start)]),
            _ => {}
        }
    }

    fn placement(&mut self, placement: Placement) {
        let is_placed = setup::place(&mut self.board, placement);
        let [first, last] = placement.corners();
        let is_large = matches!(placement, Placement::LargeRock(..));
        let is_backwards = first.row > last.row || first.col > last.col;
        let is_on_board = first.position().and(last.position()).is_some();
        self.add([
            (is_placed, if is_large { LargeRock } else { Place }),
            (!is_placed, if is_large { BadLargeRock } else { BadPlacement }),
            (matches!(placement, Placement::Cheese(_)), Cheese),
            (matches!(placement, Placement::Rock(_)), Rock),
            (is_backwards, Backwards),
            (first.row != first.col, PlacedAskew),
            (!is_placed && is_on_board && !is_backwards, OntoSomething),
        ]);
        self.bounds(first);
        self.bounds(last);
    }

    fn bounds(&mut self, Address { layer, row, col }: Address) {
        let (side, layers) = (i32::from(SIDE), i32::from(LAYERS));
        self.add([
            (row == 0 || col == 0, Zero),
            (row == side - 1 || col == side - 1, Nine),
            (row.min(col).min(layer) < 0, Negative),
            (row.max(col) >= side || layer >= layers, TooLarge),
            (row == side || col == side || layer == layers, OneTooLarge),
            (!(0..side).contains(&row), RowOff),
            (!(0..side).contains(&col), ColumnOff),
            (layer >= layers - 2, Bottom),
        ]);
    }

    fn in_play(&mut self, event: Event, before: State, game: &Game) {
        let Supplies { held, delivered, oxygen, .. } = game.supplies;
        let is_idle = matches!(event, Event::Unknown(_) | Event::Turn(_, Err(_)));
        let goes_on = game.outcome.is_none();
        self.add([
            (matches!(event, Event::Unknown(_)), Unknown),
            (event == Event::Quit, Quit),
            (before.supplies.held > 0, Carrying),
            (before.supplies.delivered > 0, AfterDelivery),
            (goes_on && delivered >= game.target, TargetMet),
            (held > 0 && delivered + held >= game.target, EnoughHeld),
            (delivered > game.target, OverTarget),
            (goes_on && oxygen <= 1.0, LowAir),
            (oxygen == 0.0, ExactlyEmpty),
            (oxygen < 0.0, BelowZero),
            (is_idle && (delivered >= game.target || oxygen <= 0.0), IdleAtTheBrink),
        ]);
        self.zone(game);
        if let Event::Turn(command, result) = event {
            match result {
                Ok(turn) => self.turn(turn, before, game),
                Err(refusal) => self.refusal(command, refusal),
            }
            self.tiles_used(command, before.player, game);
        }
    }

    fn tiles_used(&mut self, command: Command, from: Position, game: &Game) {
        let (player, all) = (game.player.address(), self.so_far | self.found);
        let far = if let Command::Portal(_, far) = command { far } else { player };
        if let Command::Move(way) | Command::Dig(Some(way)) | Command::Portal(Some(way), _) =
            command
        {
            self.add([(true, [Up, Left, Down, Right][way as usize])]);
            let [row, col] = <[i8; 2]>::from(way.offset()).map(|it| [-1, 4, 10][(it + 1) as usize]);
            let is_off = self.found.has(Edge); // perhaps at the far end of a trip
            self.bounds(if is_off { Address::surface(row, col) } else { from.address().step(way) });
        }
        [player, far].into_iter().for_each(|tile| self.bounds(tile));
        let is_far = self.found.has(BlockedTrip) || (self.found.has(BadOpen) && far.layer > 0);
        let is_blocked = is_far || self.found.has(BlockedBelow);
        let goes_below = player.layer.max(far.layer) > 0 || matches!(command, Command::Dig(_));
        let has_terrain = all.has(Place) || all.has(LargeRock);
        self.add([
            (matches!(command, Command::Portal(..)) && game.portal_pairs >= 8, PortalLimit),
            ((player.layer > 0 || is_blocked) && has_terrain, TerrainBelow),
            (goes_below && all.has(PickUp), LayersAfterPickUp),
            (goes_below && all.has(Quake), QuakeAndLayers),
        ]);
    }

    /// A wrong refill zone may be too wide, or open on one side, so all of that counts as its rule.
    fn zone(&mut self, game: &Game) {
        let (player, lander) = (game.player, game.board.lander());
        let (rows, cols) =
            (player.row().abs_diff(lander.row()), player.col().abs_diff(lander.col()));
        let (is_beside, is_below) = (player.is_beside(lander), player.layer() > 0);
        self.add([
            (is_beside && rows == cols, Diagonal),
            (!is_beside && (rows.min(cols) < 2 || rows.max(cols) == 2), NearZone),
            (is_beside != player.is_beside(self.board.lander()), ZoneMoved),
            (is_below && rows.max(cols) < 2, UnderZone),
            (is_below, Layers),
        ]);
    }

    fn turn(&mut self, turn: Turn, before: State, game: &Game) {
        let Supplies { held, oxygen, capacity, rate, .. } = before.supplies;
        let (leaks, earlier) = (rate != BASE_RATE, self.so_far);
        let picks_up = turn.effect == Effect::PickedUpCheese;
        let mut cost = rate;
        match turn.action {
            Action::Move { to, portals } => {
                let is_hole = matches!(game.board.at(to), Entity::HoleDown | Entity::HoleUp);
                cost *= f64::from(portals.max(1));
                self.add([
                    (true, Move),
                    (portals > 1, Chain),
                    (portals > 0, Trip),
                    (portals > 0 && earlier.has(Trip), SecondTrip),
                    (portals > 0 && leaks, LeakyPortal),
                    (portals > 0 && picks_up, PickUpAfterTrip),
                    (is_hole, WalkOnHole),
                ]);
            }
            Action::Quake => {
                cost = capacity / 5.0;
                self.add([
                    (true, Quake),
                    (oxygen < capacity, QuakeOnUsedTank),
                    (leaks, SecondQuake),
                    (rate > 2.0, ManyDigits),
                    (earlier.has(Open), QuakeWithPortals),
                ]);
            }
            Action::Dig { .. } => self.add([(true, Dig), (leaks, LeakyHole)]),
            Action::Jump { to } => {
                let is_up = to.layer() < before.player.layer();
                self.add([(true, Jump), (is_up, JumpUp), (leaks, LeakyHole)]);
            }
            Action::OpenPortals { .. } => {
                self.add([(true, Open), (earlier.has(Open), SecondPair), (leaks, LeakyPortal)])
            }
        }
        self.add([
            (leaks && turn.action != Action::Quake, LeakyCost),
            (picks_up, PickUp),
            (picks_up && held > 0, SecondCheese),
            (turn.effect == Effect::RanOutBetweenPortals, LostInChain),
            (turn.outcome == Some(Outcome::Won), Win),
            (turn.outcome == Some(Outcome::Lost), Lose),
        ]);
        if let Some(visit) = turn.visit {
            self.add([
                (true, Refill),
                (oxygen <= cost && turn.outcome != Some(Outcome::Lost), LastBreath),
                (picks_up, PickUpAtLander),
                (visit.delivered > 0, Deliver),
                (visit.mended_leak, Mend),
            ]);
        }
    }

    fn refusal(&mut self, command: Command, refusal: Refusal) {
        let rule = match (command, refusal) {
            (_, Refusal::Blocked { by: Obstacle::Edge, .. }) => Edge,
            (_, Refusal::Blocked { .. }) => Solid,
            (_, Refusal::PortalLimit) => PortalLimit,
            (Command::Jump, _) => BadJump,
            (Command::Dig(_), _) => BadDig,
            _ => BadOpen,
        };
        self.add([
            (true, Refused),
            (true, rule),
            (matches!(refusal, Refusal::Blocked { portals: 1.., .. }), BlockedTrip),
            (matches!(refusal, Refusal::TileBelow(_)), BlockedBelow),
            (matches!(refusal, Refusal::FarTile(_)), BadFarTile),
            (refusal == Refusal::FarTileIsNearTile, FarIsNear),
            (refusal == Refusal::FarTileIsPlayer, FarIsPlayer),
        ]);
    }
}
