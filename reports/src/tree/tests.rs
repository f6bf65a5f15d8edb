//! Whatever the shape of a tree, its picture can be read and accounts for every node.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;

/// Each seed hangs one node under an earlier one, and decides its marks.
fn tree(seeds: &[(usize, u8)]) -> SearchTree {
    let root = TreeNode { name: "root".into(), principal: true, searched: 1, ..TreeNode::default() };
    let mut nodes = vec![root];
    for &(parent, marks) in seeds {
        let (parent, id) = (parent % nodes.len(), nodes.len());
        let is_best = marks % 2 == 0 && nodes[parent].best.is_none();
        nodes[parent].children.push(id);
        nodes[parent].best = nodes[parent].best.or(is_best.then_some(id));
        nodes.push(TreeNode {
            via: Via::Move,
            name: ["e4", "Nbxd7+", "k12m12"][usize::from(marks % 3)].into(),
            number: Some(nodes[parent].children.len() as u32),
            reduction: i32::from(marks % 5 == 0),
            ply: nodes[parent].ply + 1,
            principal: is_best && nodes[parent].principal,
            alpha: (-i32::from(marks) * 7).into(),
            score: if marks % 7 == 0 { "#-12".into() } else { marks.into() },
            searched: 1,
            cut: vec![CutMoves { by: "test".into(), moves: vec!["a3".into(); usize::from(marks % 4)] }],
            ..TreeNode::default()
        });
    }
    for id in (0..nodes.len()).rev() {
        nodes[id].searched += nodes[id].children.iter().map(|&child| nodes[child].searched).sum::<u64>();
    }
    SearchTree { depth: 6, nodes, ..SearchTree::default() }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 40,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn pictures(seeds in vec((0..60_usize, any::<u8>()), 0..200), width in 1..6_usize, plies in 1..6_usize) {
        let tree = tree(&seeds);
        let outline = tree.outline(width, Some(plies)).unwrap();
        let figure = outline.figure("tree", Heading::new("title"));
        figure.assert_legible();
        for branch in outline.branches() {
            prop_assert!(branch.children.len() <= width);
            prop_assert!(branch.children.iter().skip(1).all(|child| !child.node.principal));
        }
        let ordered = outline.clone().in_search_order().with_sides(["White", "Black"], Some("Black"));
        ordered.figure("tree", Heading::new("title")).assert_legible();
        prop_assert!(ordered.branches().all(|branch| branch.children.is_sorted_by_key(|child| child.node.number)));
        let saved = outline.to_tree();
        let again = saved.outline(width, Some(plies)).unwrap();
        prop_assert_eq!(again.figure("tree", Heading::new("title")).to_svg(), figure.to_svg());
        prop_assert_eq!(again.summary(), outline.summary());
    }
}
