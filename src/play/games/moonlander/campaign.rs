//! What the campaign tells the player: each level's lesson, and each chapter's new idea.

use crate::levels::{CHAPTERS, Level};
use crate::play::draw::canvas::Canvas;
use crate::play::draw::colour::{DIM, TEXT, YELLOW};
use crate::play::draw::layout::{Keys, Panel};

/// The chapters before "No limits", which comes after the ending.
pub const CAMPAIGN_CHAPTERS: usize = CHAPTERS.len() - 1;

/// Shown beside the first level of a chapter, until the player starts.
struct Introduction {
    /// Each line is a paragraph.
    idea: &'static str,
    keys: Keys<'static>,
}

const INTRODUCTIONS: [Introduction; CHAPTERS.len()] = [
    Introduction {
        idea: "Walk onto cheese to pick it up. Then bring it to one of the marked tiles around \
               the lander.\n\
               Par is the fewest turns that win. Can you match it?",
        keys: &[("arrows wasd", "move"), ("click", "walk to a tile"), ("u", "undo a turn")],
    },
    Introduction {
        idea: "Each step costs 1 oxygen, and your tank is now small. The marked tiles around the \
               lander fill it again.\n\
               You cannot reach a tile marked ::: alive. Keep enough air for the way back, too.",
        keys: &[("u", "undo, even a loss"), ("i", "hint")],
    },
    Introduction {
        idea: "Under the surface are more layers. Each has its own cheese, in the same places.\n\
               Dig a hole beside you, step onto it, and jump down. Jump again from the same tile \
               to come back up.",
        keys: &[("h, a side", "dig a hole"), ("j", "jump down or up"), ("< >", "look up, down")],
    },
    Introduction {
        idea: "Portals come in pairs. One opens beside you, and its partner on any empty tile of \
               any layer.\n\
               Step into one, and you come out one step beyond the other. It works both ways.",
        keys: &[
            ("t, a side", "open a portal"),
            ("arrows < >", "aim its partner"),
            ("then Enter", "open the pair"),
        ],
    },
    Introduction {
        idea: "You leave a portal in the direction in which you walked into its partner.\n\
               So walk round it, and go in from another side. One pair can take you to four tiles.",
        keys: &[("t, a side", "open a portal"), ("@", "marks the way out")],
    },
    Introduction {
        idea: "You now have two pairs. If a portal lets you out into another portal, you go \
               through that one too.\n\
               The whole chain takes one turn, and costs 1 oxygen for each pair.",
        keys: &[("t, a side", "open a portal"), ("@", "marks the way out")],
    },
    Introduction {
        idea: "These levels need both holes and portals.\n\
               A hole leads to the next layer, and a portal to any layer. Decide which job each \
               tool must do.",
        keys: &[("h, a side", "dig a hole"), ("j", "jump"), ("t, a side", "open a portal")],
    },
    Introduction {
        idea: "Dig as often as you like, and open up to eight pairs. Par is often far shorter \
               than the walk. \"Best known\" may yet be beaten.\n\
               A moonquake turns the whole moon. It costs a fifth of your tank, and your suit \
               leaks.",
        keys: &[("h, j", "dig, jump"), ("t", "open portals"), ("m", "moonquake")],
    },
];

/// Where a built-in level stands in the order of play.
#[derive(Clone, Copy)]
pub struct Place {
    /// An index into `CHAPTERS`.
    pub chapter: usize,
    /// An index into that chapter's levels.
    index: usize,
}

impl Place {
    fn all() -> impl Iterator<Item = Place> {
        (0..CHAPTERS.len()).flat_map(|chapter| {
            (0..CHAPTERS[chapter].levels.len()).map(move |index| Place { chapter, index })
        })
    }

    pub fn of(name: &str) -> Option<Place> {
        Place::all().find(|place| place.level().name == name)
    }

    pub fn level(self) -> &'static Level {
        &CHAPTERS[self.chapter].levels[self.index]
    }

    pub fn next(self) -> Option<Place> {
        Place::all().skip_while(|place| place.level().name != self.level().name).nth(1)
    }

    pub fn opens_chapter(self) -> bool {
        self.index == 0
    }

    pub fn ends_campaign(self) -> bool {
        self.chapter + 1 == CAMPAIGN_CHAPTERS && self.next().is_some_and(Place::opens_chapter)
    }

    /// For the closing screen of a win, if something ends with this level.
    pub fn closing_line(self) -> Option<String> {
        match self.next() {
            _ if self.ends_campaign() => Some("That was the last level of the campaign.".into()),
            Some(next) if next.opens_chapter() => {
                Some(format!("The next chapter is \"{}\".", CHAPTERS[next.chapter].name))
            }
            Some(_) => None,
            None => Some("That was the last level. For more, pick New puzzle in the list.".into()),
        }
    }
}

/// Fills the panel with a chapter's new idea and its keys.
pub fn introduce(canvas: &mut Canvas, panel: &mut Panel, chapter: usize) {
    let Introduction { idea, keys } = INTRODUCTIONS[chapter];
    let number = if chapter < CAMPAIGN_CHAPTERS {
        format!("Chapter {} of {CAMPAIGN_CHAPTERS}", chapter + 1)
    } else {
        "After the campaign".to_owned()
    };
    panel.line(canvas, &number, DIM);
    panel.line(canvas, &CHAPTERS[chapter].name.to_uppercase(), YELLOW);
    for paragraph in idea.lines() {
        panel.skip();
        panel.paragraph(canvas, paragraph, TEXT);
    }
    panel.skip();
    panel.key_list(canvas, keys);
}
