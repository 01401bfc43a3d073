//! A ranking's scores, with a column for each run or group.

use partscore_core::words::{QUOTED_CHARS, counted, grouped, isolated, rounded_or_none, shortened};
use partscore_core::{Measure, Ranking};

use super::lettering::{BASELINE, LINE, fitted, widest};
use super::lines::{Chart, LEFT, Looks, MOST_SERIES, NATURAL_WIDTH, left_out};
use super::shapes::{Anchor, Mark, Picture, Text, Tone, rect, through};
use super::width::Width;
use crate::scores::ids_for_people;

/// The most rows that are drawn, besides the best and the selected one.
const MOST_ROWS: usize = 200;
/// The least pixels a row that leave room for markers, and for a name that stands upright.
const MARKER_ROOM: f64 = 20.0;
const NAME_ROOM: f64 = 14.0;

/// The rows in `order`. Groups have no order of their own, so no line joins them.
pub fn ranking_curve(ranking: &Ranking, order: &[usize], selected: Option<usize>, width: Width) -> Picture {
    let ids = ids_for_people(ranking);
    let measures = Vec::from_iter(ids.iter().filter_map(|id| Measure::find(id).ok()).take(MOST_SERIES));
    let rows = drawn_rows(ranking, order, selected);
    let score = |row: usize, measure: &Measure| ranking.reports[row].value(measure.id);
    let step = (width.right_or(NATURAL_WIDTH) - LEFT) / rows.len().max(1) as f64;
    let x = |place: usize| LEFT + (place as f64 + 0.5) * step;
    let has_gaps = rows.iter().any(|&row| measures.iter().any(|measure| score(row, measure).is_none()));
    let looks = Looks {
        has_line: !ranking.are_groups,
        has_markers: ranking.are_groups || has_gaps || step >= MARKER_ROOM,
    };
    let scores = rows.iter().flat_map(|&row| measures.iter().filter_map(move |measure| score(row, measure)));
    let Chart { mut picture, vertical, right, span } = Chart::new(&measures, scores, looks, width);

    for (series, measure) in measures.iter().enumerate() {
        let point = |(place, &row)| Some([x(place), vertical.place(score(row, measure)?)]);
        let points = Vec::from_iter(rows.iter().enumerate().map(point));
        let path = points.split(Option::is_none).flat_map(|joined| through(joined.iter().flatten().copied()));
        looks.draw(&mut picture, series, path.collect(), &Vec::from_iter(points.iter().flatten().copied()));
    }
    let names = Vec::from_iter(rows.iter().map(|&row| ranking.reports[row].name.as_str()));
    let bottom = draw_names(&mut picture, &fitted(&names, width.label_room()), step, span[1]);
    for ((place, &row), name) in rows.iter().enumerate().zip(shortened(&names, QUOTED_CHARS)) {
        let scores = measures
            .iter()
            .map(|measure| format!("\n{} {}", measure.name, rounded_or_none(score(row, measure))));
        let shade = if selected == Some(row) { 0.08 } else { 0.0 };
        let shapes =
            vec![rect([x(place) - step / 2.0, span[0] - 8.0], [step, span[1] - span[0] + 8.0], shade)];
        let tip = Some(isolated(&name) + &scores.collect::<String>());
        picture.mark(Tone::Ink, Mark { data: vec![("run", row.to_string())], tip, shapes });
    }

    let all = counted(order.len() as u64, ranking.noun());
    let thinned = (order.len() > MOST_ROWS).then(|| {
        format!("These are {} of {all}: the best, and others evenly spread.", grouped(rows.len() as u64))
    });
    let notes = Vec::from_iter(thinned.into_iter().chain(left_out(ids.len())));
    picture.finish(format!("The scores of {all}"), [right, bottom], &notes)
}

fn drawn_rows(ranking: &Ranking, order: &[usize], selected: Option<usize>) -> Vec<usize> {
    let (every, best) = (order.len().div_ceil(MOST_ROWS), ranking.best.as_ref().map(|best| best.run));
    let is_drawn = |&(place, &row): &(usize, &usize)| {
        row < ranking.reports.len() && (place % every == 0 || [best, selected].contains(&Some(row)))
    };
    order.iter().enumerate().filter(is_drawn).map(|(_, &row)| row).collect()
}

/// Writes as many names as there is room for below `top`, and gives their bottom.
fn draw_names(picture: &mut Picture, names: &[String], step: f64, top: f64) -> f64 {
    // Short names are mostly numbers in a series, of which some can be left out.
    let (longest, is_short) = (widest(names), widest(names) <= 2.0 * LINE);
    let are_level = longest + BASELINE <= step || (is_short && step < NAME_ROOM);
    let (room, mut free_from) = (if are_level { longest + BASELINE } else { NAME_ROOM }, 0.0);
    for (place, name) in names.iter().enumerate() {
        let x = LEFT + (place as f64 + 0.5) * step;
        if x >= free_from {
            let level = Text::new([x, top + 14.0], Anchor::Middle, name);
            let upright = Text::new([x, top + 8.0], Anchor::End, name).turned(90.0);
            picture.add(Tone::Muted, if are_level { level } else { upright });
            free_from = x + room;
        }
    }
    top + if are_level { LINE } else { longest + BASELINE }
}
