//! What the campaign tells the player: each level's lesson, and each chapter's new idea.

use crate::levels::{CHAPTERS, Level};
use crate::play::draw::canvas::Canvas;
use crate::play::draw::colour::{DIM, TEXT, YELLOW};
use crate::play::draw::layout::Panel;

/// The chapters before "No limits", which comes after the ending.
const CAMPAIGN_CHAPTERS: usize = CHAPTERS.len() - 1;

/// Shown beside the first level of a chapter, until the player starts. Each line is a paragraph.
const INTRODUCTIONS: [&str; CHAPTERS.len()] = [
    "Walk onto cheese to pick it up. Then bring it to one of the marked tiles around \
     the lander.\n\
     Par is the fewest turns that win. Can you match it? A click walks to any tile.",
    "Each step costs 1 oxygen, and your tank is now small. The marked tiles around the \
     lander fill it again.\n\
     You cannot reach a tile marked ::: alive. Keep enough air for the way back, too.",
    "Under the surface are more layers. Each has its own cheese, in the same places.\n\
     Dig a hole beside you, step onto it, and jump down. Jump again from the same tile \
     to come back up.",
    "Portals come in pairs. One opens beside you, and its partner on any empty tile of \
     any layer.\n\
     Step into one, and you come out one step beyond the other. It works both ways.",
    "You leave a portal in the direction in which you walked into its partner.\n\
     So walk round it, and go in from another side. One pair can take you to four tiles.",
    "You now have two pairs. If a portal lets you out into another portal, you go \
     through that one too.\n\
     The whole chain takes one turn, and costs 1 oxygen for each pair.",
    "These levels need both holes and portals.\n\
     A hole leads to the next layer, and a portal to any layer. Decide which job each \
     tool must do.",
    "Dig as often as you like, and open up to eight pairs. Par is often far shorter \
     than the walk. \"Best known\" may yet be beaten.\n\
     A moonquake turns the whole moon. It costs a fifth of your tank, and your suit \
     leaks.",
];

/// Where a built-in level stands in the order of play.
#[derive(Clone, Copy)]
pub struct Place {
    /// An index into `CHAPTERS`.
    pub chapter: usize,
    pub level: &'static Level,
}

impl Place {
    fn all() -> impl Iterator<Item = Place> {
        (0..CHAPTERS.len()).flat_map(|chapter| {
            CHAPTERS[chapter].levels.iter().map(move |level| Place { chapter, level })
        })
    }

    pub fn of(name: &str) -> Option<Place> {
        Place::all().find(|place| place.level.name == name)
    }

    pub fn next(self) -> Option<Place> {
        Place::all().skip_while(|place| place.level.name != self.level.name).nth(1)
    }

    pub fn opens_chapter(self) -> bool {
        CHAPTERS[self.chapter].levels[0].name == self.level.name
    }

    /// For the closing screen of a win. It is empty unless something ends with this level.
    pub fn closing_line(self) -> String {
        match self.next().map(|next| next.chapter) {
            Some(next) if next == self.chapter => String::new(),
            Some(CAMPAIGN_CHAPTERS) => {
                "THE END: the hold is full of cheese, and you fly home.".into()
            }
            Some(next) => format!("The next chapter is \"{}\".", CHAPTERS[next].name),
            None => "That was the last level. For more, pick New puzzle in the list.".into(),
        }
    }
}

/// Fills the panel with a chapter's new idea.
pub fn introduce(canvas: &mut Canvas, panel: &mut Panel, chapter: usize) {
    let number = if chapter < CAMPAIGN_CHAPTERS {
        format!("Chapter {} of {CAMPAIGN_CHAPTERS}", chapter + 1)
    } else {
        "After the campaign".to_owned()
    };
    panel.line(canvas, &number, DIM);
    panel.line(canvas, &CHAPTERS[chapter].name.to_uppercase(), YELLOW);
    for paragraph in INTRODUCTIONS[chapter].lines() {
        panel.skip();
        panel.paragraph(canvas, paragraph, TEXT);
    }
}
