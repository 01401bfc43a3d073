//! The heat map and the flow diagram, read back as a page would read them.

use partscore_core::explain::{Focus, Pick};
use partscore_core::{Comparison, Labels, Options, Partition, Side, Texts};
use partscore_render::{Medium, Width, findings, flow, heatmap, parse_pick};

fn compare(clusters: Labels, classes: Labels) -> Comparison {
    let [ours, gt] = [clusters, classes].map(|labels| Partition { ids: None, labels });
    Comparison::allowing_empty(&ours, &gt, None, &Options::default()).unwrap()
}

/// Skewed classes, and clusters that follow them but for a fifth of the items.
fn noisy(items: usize, clusters: u32, classes: u32) -> Comparison {
    let mut random = fastrand::Rng::with_seed(u64::from(clusters + classes));
    let item = |_| {
        let class = random.u32(0..classes).min(random.u32(0..classes));
        (if random.u8(0..5) == 0 { random.u32(0..clusters) } else { class % clusters }, class)
    };
    let (ours, gt): (Vec<u32>, Vec<u32>) = (0..items).map(item).unzip();
    compare(Labels::integers(ours), Labels::integers(gt))
}

fn pictures(comparison: &Comparison) -> impl Iterator<Item = (Width, String)> {
    [Width::NATURAL, Width::NARROW]
        .into_iter()
        .flat_map(|width| [heatmap, flow].map(|draw| (width, draw(comparison, width, None).unwrap().svg())))
}

fn attribute<'a>(tag: &'a str, name: &str) -> Option<&'a str> {
    tag.split_once(&format!(" {name}=\""))?.1.split('"').next()
}

/// The opening tags of a picture, after checking that it is well formed, inert and in its frame.
fn tags(svg: &str) -> Vec<&str> {
    assert!(!svg.chars().any(|c| (c.is_control() && c != '\n') || c == '\u{ffff}'));
    let references = ["amp;", "lt;", "gt;", "quot;", "#39;"];
    assert!(svg.split('&').skip(1).all(|rest| references.iter().any(|known| rest.starts_with(known))));
    let (mut open, mut tags) = (Vec::new(), Vec::new());
    for piece in svg.split('<').skip(1) {
        let (tag, text) = piece.split_once('>').unwrap();
        assert!(!text.contains('>') && tag.matches('"').count() == 2 * tag.matches("=\"").count(), "{piece}");
        if let Some(name) = tag.strip_prefix('/') {
            assert_eq!(open.pop(), Some(name));
            continue;
        }
        let name = tag.split(' ').next().unwrap();
        assert!(["svg", "title", "g", "rect", "path", "text"].contains(&name), "{tag}");
        let mut names = tag.split("=\"").filter_map(|before| before.rsplit(' ').next());
        assert!(
            names.all(|name| !["id", "style", "href"].contains(&name) && !name.starts_with("on")),
            "{tag}"
        );
        assert!(!tag.contains("NaN") && !tag.contains("inf"), "{tag}");
        open.extend((!tag.ends_with('/')).then_some(name));
        tags.push(tag);
    }
    assert!(open.is_empty() && attribute(tags[0], "aria-label").is_some());
    let number = |tag, name| attribute(tag, name).map_or(0.0, |text| text.parse::<f64>().unwrap());
    for (start, extent) in [("x", "width"), ("y", "height")] {
        let frame = 0.0..=number(tags[0], extent);
        assert!(tags.iter().all(|tag| frame.contains(&(number(tag, start) + number(tag, extent)))));
    }
    tags
}

/// The cluster, class and count of each cell or ribbon.
fn blocks(svg: &str) -> Vec<(Pick, Pick, u64)> {
    let block = |tag| {
        let pick = |name| attribute(tag, name).map(|text| parse_pick(text).unwrap());
        Some((pick("data-cluster")?, pick("data-class")?, attribute(tag, "data-count")?.parse().unwrap()))
    };
    tags(svg).into_iter().filter_map(block).collect()
}

#[test]
fn every_item_is_drawn_once_and_a_click_finds_it() {
    for (clusters, classes) in
        [(1, 1), (1, 4), (3, 3), (8, 7), (30, 30), (31, 30), (200, 5), (4, 90), (150, 120)]
    {
        let comparison = noisy(600, clusters, classes);
        let last = Focus { side: Side::Gt, index: comparison.table().classes().len() - 1 };
        let focused =
            [280.0, 600.0].map(|width| heatmap(&comparison, Width::pixels(width), Some(last)).unwrap().svg());
        assert!(focused.iter().all(|svg| blocks(svg).iter().any(|block| block.1 == Pick::One(last.index))));
        for svg in pictures(&comparison).map(|(_, svg)| svg).chain(focused) {
            let blocks = blocks(&svg);
            assert_eq!(blocks.iter().map(|block| block.2).sum::<u64>(), 600);
            for (cluster, class, count) in blocks {
                assert_eq!(comparison.cell_items(cluster, class, 0).unwrap().total, count);
            }
        }
    }
    assert!(["first", "rest-31", "rest-7-item-0"].iter().all(|name| parse_pick(name).is_err()));
}

#[test]
fn matched_cells_run_down_the_diagonal() {
    let comparison = noisy(2000, 25, 18);
    let svg = heatmap(&comparison, Width::NATURAL, None).unwrap().svg();
    let matched = comparison.matched_pairs().unwrap().pairs;
    let mut corners = Vec::new();
    for pair in tags(&svg).windows(3) {
        let index = |name| attribute(pair[0], name).map(|text| text.parse::<u32>().unwrap());
        let cell = [index("data-cluster"), index("data-class")];
        if matched.iter().any(|pair| cell == [Some(pair.cluster.index), Some(pair.gt_class.index)]) {
            corners.push(["y", "x"].map(|name| attribute(pair[2], name).unwrap().parse::<f64>().unwrap()));
        }
    }
    assert_eq!(corners.len(), 18);
    assert!(corners.is_sorted_by(|a, b| a[0] < b[0] && a[1] < b[1]));
}

#[test]
fn a_side_with_few_groups_is_shown_in_full() {
    // The one item of class 1 is a smaller cluster than the hundred into which class 0 is split.
    let clusters: Vec<i32> = (0..1001).map(|item| item / 10).collect();
    let classes: Vec<i32> = (0..1001).map(|item| item / 1000).collect();
    for (_, svg) in pictures(&compare(Labels::integers(clusters), Labels::integers(classes))) {
        assert!(blocks(&svg).contains(&(Pick::One(100), Pick::One(1), 1)));
    }
}

#[test]
fn pictures_stay_small_at_100_000_clusters() {
    for comparison in [noisy(400_000, 100_000, 100_000), noisy(400_000, 40, 40)] {
        for (width, svg) in pictures(&comparison) {
            let (most_blocks, most_pixels) =
                if width == Width::NATURAL { (31 * 31, 1200) } else { (8 * 8, 380) };
            assert!(blocks(&svg).len() <= most_blocks && svg.len() < 400_000);
            assert!(attribute(tags(&svg)[0], "width").unwrap().parse::<u32>().unwrap() <= most_pixels);
            assert!(svg.contains(" other clusters: "));
        }
    }
}

#[test]
fn two_empty_inputs_make_empty_pictures() {
    let nothing = || Labels::integers(Vec::<i32>::new());
    assert!(pictures(&compare(nothing(), nothing())).all(|(_, svg)| blocks(&svg).is_empty()));
}

#[test]
fn labels_stay_text() {
    let long = ["W", "\u{301}", "\0"].map(|text| text.repeat(100_000));
    let texts =
        ["</text><script>alert(1)</script>", "\" onload=\"x", "a&b ]]>", "\u{1b}[31m\u{202e}\u{ffff}\n", ""];
    let mut names = Texts::default();
    long.into_iter().chain(texts.map(String::from)).for_each(|name| names.push(name.as_bytes()).unwrap());
    let labels = || Labels::coded((0..8).collect::<Vec<i32>>(), names.clone());
    let comparison = compare(labels(), labels());
    for (width, svg) in pictures(&comparison) {
        assert!(blocks(&svg).len() == 8 && svg.len() < 20_000);
        assert!(width == Width::NARROW || svg.contains(">a&amp;b ]]&gt;</text>"));
    }
    assert!(!findings(&comparison.explain(10)).contains(['\u{1b}', '\u{202e}', '\0']));
    let html = Medium::Notebook.first_rows(&["<a b='&amp;'>\"\0\n".to_owned()], Vec::new(), 0);
    assert!(html.contains("&lt;a b=&#39;&amp;amp;&#39;&gt;&quot;\\u{0}\\n"));
}
