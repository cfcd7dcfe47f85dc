//! Finds the features of each step, as our engine replays an input. The engine says what happened,
//! in an `Event`. This file only labels that, and decides nothing about the game.

use super::feature::Feature::*;
use super::feature::Features;
use crate::direction::Direction;
use crate::moonlander::game::BASE_RATE;
use crate::moonlander::position::{LAYERS, SIDE};
use crate::moonlander::setup::{self, Misplaced, Obstacle, Placement};
use crate::moonlander::turn::{Action, Effect, Refusal, Turn};
use crate::moonlander::*;

/// The part of a game that is kept for every step. A whole board would be too large.
#[derive(Clone, Copy)]
pub struct Snapshot {
    pub player: Position,
    pub lander: Position,
    pub target: u32,
    pub supplies: Supplies,
}

#[derive(Default)]
pub struct Detector {
    /// After the latest step. `None` during the set-up.
    pub state: Option<Snapshot>,
    /// The features of all the steps until now.
    so_far: Features,
    /// The features of the step that is being labelled.
    found: Features,
}

impl Detector {
    /// Gives the features of the next step. `game` is as the event left it.
    pub fn step(&mut self, event: Event, game: Option<&Game>) -> Features {
        self.found = Features::default();
        match (self.state, game) {
            (Some(before), Some(game)) => self.in_play(event, before, game),
            (Some(_), None) => self.found.add(EndOfInput),
            (None, _) => self.in_set_up(event),
        }
        if let Some(&Game { player, target, supplies, ref board, .. }) = game {
            self.state = Some(Snapshot { player, lander: board.lander(), target, supplies });
        }
        self.so_far = self.so_far | self.found;
        self.found
    }

    fn in_set_up(&mut self, event: Event) {
        match event {
            Event::Prompt(Prompt::Lander) => self.found.add(Lander),
            Event::Prompt(Prompt::Terrain) | Event::TerrainDone => self.found.add(Placements),
            Event::Prompt(_) => self.found.add(Prompts),
            Event::Lander(tile) => {
                self.found.add(Lander);
                self.found.add_if(tile.position().is_none(), DefaultLander);
                self.found.add_if(tile.row != tile.col, LanderOffDiagonal);
                self.bounds(tile);
            }
            Event::Placed(placement) => self.placement(placement, None),
            Event::NotPlaced(placement, why) => self.placement(placement, Some(why)),
            Event::Skipped(_) => self.found.add(Skip),
            Event::Target(target) => {
                self.found.add(Target);
                self.found.add_if(setup::target(target).is_none(), BadTarget);
                self.found.add_if(target == 0, ZeroTarget);
            }
            Event::Capacity(tank) => {
                self.found.add(Tank);
                self.found.add_if(setup::capacity(tank).is_none(), BadTank);
                self.found.add_if(tank == 0.0, ZeroTank);
                self.found.add_if(tank.fract() != 0.0, Fraction);
                self.found.add_if(tank > 10_000.0, ManyDigits);
            }
            Event::Player(tile, obstacle) => {
                self.found.add(Player);
                self.found.add_if(obstacle.is_some(), BadPlayer);
                self.found
                    .add_if(matches!(obstacle, Some(Obstacle::Holds(Entity::Cheese, _))), OnCheese);
                self.bounds(tile);
            }
            Event::Start => self.found.add(Start),
            _ => {}
        }
    }

    fn placement(&mut self, placement: Placement, refusal: Option<Misplaced>) {
        let is_placed = refusal.is_none();
        let [first, last] = placement.corners();
        let is_large = matches!(placement, Placement::LargeRock(..));
        self.found.add_if(is_placed, if is_large { LargeRock } else { Place });
        self.found.add_if(!is_placed, if is_large { BadLargeRock } else { BadPlacement });
        self.found.add_if(matches!(placement, Placement::Cheese(_)), Cheese);
        self.found.add_if(matches!(placement, Placement::Rock(_)), Rock);
        self.found.add_if(refusal == Some(Misplaced::Backwards), Backwards);
        self.found.add_if(first.row != first.col, PlacedOffDiagonal);
        if let Some(Misplaced::Blocked(Obstacle::Holds(entity, _))) = refusal {
            self.found.add(OntoSomething);
            self.found.add_if(entity == Entity::Cheese, OntoCheese);
        }
        self.bounds(first);
        self.bounds(last);
    }

    /// Labels a tile that is at an edge of the world, or beyond one.
    fn bounds(&mut self, Address { layer, row, col }: Address) {
        let side = i32::from(SIDE);
        let layers = i32::from(LAYERS);
        self.found.add_if(row == 0 || col == 0, Zero);
        self.found.add_if(row == side - 1 || col == side - 1, Nine);
        self.found.add_if(row.min(col).min(layer) < 0, Negative);
        self.found.add_if(row.max(col) >= side || layer >= layers, TooLarge);
        self.found.add_if(row == side || col == side || layer == layers, OneTooLarge);
        self.found.add_if(!(0..side).contains(&row), RowOff);
        self.found.add_if(!(0..side).contains(&col), ColumnOff);
        self.found.add_if(layer >= layers - 2, Bottom);
    }

    fn in_play(&mut self, event: Event, before: Snapshot, game: &Game) {
        let Supplies { held, delivered, oxygen, .. } = game.supplies;
        let is_no_action = matches!(event, Event::Unknown(_) | Event::Turn(_, Err(_)));
        let goes_on = game.outcome.is_none();
        self.found.add_if(matches!(event, Event::Unknown(_)), Unknown);
        self.found.add_if(event == Event::Quit, Quit);
        self.found.add_if(before.supplies.held > 0, Carrying);
        self.found.add_if(before.supplies.delivered > 0, AfterDelivery);
        self.found.add_if(goes_on && delivered >= game.target, TargetMet);
        self.found.add_if(held > 0 && delivered + held >= game.target, EnoughHeld);
        self.found.add_if(delivered > game.target, OverTarget);
        self.found.add_if(goes_on && oxygen <= 1.0, LowAir);
        self.found.add_if(oxygen == 0.0, ExactlyEmpty);
        self.found.add_if(oxygen < 0.0, BelowZero);
        let is_near_ending = delivered >= game.target || oxygen <= 0.0;
        self.found.add_if(is_no_action && is_near_ending, NoActionNearEnding);
        let shows_hole_up = |tile| tile != game.player && game.board.at(tile) == Entity::HoleUp;
        self.found.add_if(
            self.so_far.has(Dig) && game.player.whole_layer().any(shows_hole_up),
            HoleUpMatters,
        );
        self.zone(game);
        if let Event::Turn(command, result) = event {
            match result {
                Ok(turn) => self.turn(turn, before, game),
                Err(refusal) => self.refusal(command, refusal),
            }
            self.tiles_used(command, result, before.player, game);
        }
    }

    /// Labels the tiles that a command aims at or ends on.
    fn tiles_used(
        &mut self,
        command: Command,
        result: Result<Turn, Refusal>,
        from: Position,
        game: &Game,
    ) {
        let player = game.player.address();
        let all = self.so_far | self.found;
        let far = if let Command::Portal(_, far) = command { far } else { player };
        if let Command::Move(direction)
        | Command::Dig(Some(direction))
        | Command::Portal(Some(direction), _) = command
        {
            self.found.add(match direction {
                Direction::Up => Up,
                Direction::Left => Left,
                Direction::Down => Down,
                Direction::Right => Right,
            });
            match result {
                // After a trip through portals, the edge need not be next to the player.
                Err(Refusal::Blocked { by: Obstacle::Edge(beyond), .. }) => self.bounds(beyond),
                _ => self.bounds(from.address().step(direction)),
            }
        }
        self.bounds(player);
        self.bounds(far);
        let is_blocked_far_away =
            self.found.has(BlockedTrip) || (self.found.has(BadOpen) && far.layer > 0);
        let is_blocked = is_blocked_far_away || self.found.has(BlockedBelow);
        let goes_below = player.layer.max(far.layer) > 0 || matches!(command, Command::Dig(_));
        let has_terrain = all.has(Place) || all.has(LargeRock);
        let is_at_limit = game.portal_pairs >= Reading::OURS.most_portal_pairs;
        self.found.add_if(matches!(command, Command::Portal(..)) && is_at_limit, PortalLimit);
        self.found.add_if((player.layer > 0 || is_blocked) && has_terrain, TerrainBelow);
        self.found.add_if(goes_below && all.has(PickUp), LayersAfterPickUp);
        self.found.add_if(goes_below && all.has(Quake), QuakeAndLayers);
    }

    /// Labels where the player stands relative to the lander. A student's refill zone may be too
    /// wide, or have no end on one side, so tiles near the zone or in line with it also test that
    /// rule.
    fn zone(&mut self, game: &Game) {
        let player = game.player;
        let lander = game.board.lander();
        let first_lander = lander.turned(4 - game.board.quarter_turns());
        let rows = player.row().abs_diff(lander.row());
        let cols = player.col().abs_diff(lander.col());
        let is_beside = player.is_beside(lander);
        let is_below = player.layer() > 0;
        self.found.add_if(is_beside && rows == cols, Diagonal);
        self.found.add_if(!is_beside && (rows.min(cols) < 2 || rows.max(cols) == 2), NearZone);
        self.found.add_if(is_beside != player.is_beside(first_lander), ZoneMoved);
        self.found.add_if(is_below && rows.max(cols) < 2, UnderZone);
        self.found.add_if(is_below, Layers);
    }

    fn turn(&mut self, turn: Turn, before: Snapshot, game: &Game) {
        let Supplies { held, oxygen, capacity, rate, .. } = before.supplies;
        let leaks = rate != BASE_RATE;
        let earlier = self.so_far;
        let picks_up = turn.effect == Effect::PickedUpCheese;
        match turn.action {
            Action::Move { to, portals } => {
                let is_hole = matches!(game.board.at(to), Entity::HoleDown | Entity::HoleUp);
                self.found.add(Move);
                self.found.add_if(portals > 1, Chain);
                self.found.add_if(portals > 0, Trip);
                self.found.add_if(portals > 0 && earlier.has(Trip), SecondTrip);
                self.found.add_if(portals > 0 && leaks, LeakyPortal);
                self.found.add_if(portals > 0 && picks_up, PickUpAfterTrip);
                self.found.add_if(is_hole, WalkOnHole);
            }
            Action::Quake => {
                self.found.add(Quake);
                self.found.add_if(oxygen < capacity, QuakeOnUsedTank);
                self.found.add_if(leaks, SecondQuake);
                self.found.add_if(rate > 2.0, ManyDigits);
                self.found.add_if(earlier.has(Open), QuakeWithPortals);
            }
            Action::Dig { .. } => {
                self.found.add(Dig);
                self.found.add_if(leaks, LeakyHole);
            }
            Action::Jump { to } => {
                let is_up = to.layer() < before.player.layer();
                self.found.add(Jump);
                self.found.add_if(is_up, JumpUp);
                self.found.add_if(leaks, LeakyHole);
            }
            Action::OpenPortals { .. } => {
                self.found.add(Open);
                self.found.add_if(earlier.has(Open), SecondPair);
                self.found.add_if(leaks, LeakyPortal);
            }
        }
        self.found.add_if(leaks && turn.action != Action::Quake, LeakyCost);
        self.found.add_if(picks_up, PickUp);
        self.found.add_if(picks_up && held > 0, SecondCheese);
        self.found.add_if(turn.effect == Effect::RanOutBetweenPortals, LostInChain);
        self.found.add_if(turn.outcome == Some(Outcome::Won), Win);
        self.found.add_if(turn.outcome == Some(Outcome::Lost), Lose);
        if let Some(visit) = turn.visit {
            self.found.add(Refill);
            // With a tank of 0 the game is lost anyway, and only a mended leak shows the visit.
            let is_seen = turn.outcome != Some(Outcome::Lost) || visit.mended_leak;
            self.found.add_if(visit.was_empty && is_seen, LastBreath);
            self.found.add_if(picks_up, PickUpAtLander);
            self.found.add_if(visit.delivered > 0, Deliver);
            self.found.add_if(visit.mended_leak, Mend);
        }
    }

    fn refusal(&mut self, command: Command, refusal: Refusal) {
        let rule = match (command, refusal) {
            (_, Refusal::Blocked { by: Obstacle::Edge(_), .. }) => Edge,
            (_, Refusal::Blocked { .. }) => Solid,
            (_, Refusal::PortalLimit) => PortalLimit,
            (Command::Jump, _) => BadJump,
            (Command::Dig(_), _) => BadDig,
            _ => BadOpen,
        };
        self.found.add(Refused);
        self.found.add(rule);
        self.found.add_if(matches!(refusal, Refusal::Blocked { portals: 1.., .. }), BlockedTrip);
        self.found.add_if(matches!(refusal, Refusal::TileBelow(_)), BlockedBelow);
        self.found.add_if(matches!(refusal, Refusal::FarTile(_)), BadFarTile);
        self.found.add_if(refusal == Refusal::FarTileIsNearTile, FarIsNear);
        self.found.add_if(refusal == Refusal::FarTileIsPlayer, FarIsPlayer);
        if let Refusal::TileBelow(by) | Refusal::FarTile(by) = refusal {
            self.found.add_if(matches!(by, Obstacle::Holds(Entity::HoleUp, _)), HoleUpMatters);
        }
    }
}
