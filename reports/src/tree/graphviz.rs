//! An outline in Graphviz's language, for those who want to restyle it.

use super::selection::{Branch, NULL_COLOR};
use super::{Ending, Outline};
use crate::figure::Color;
use crate::format;

impl Outline<'_> {
    /// The same nodes as the figure, for `dot`.
    pub(super) fn to_graphviz(&self) -> String {
        let mut lines = vec![
            format!("graph [ordering=out, nodesep=0.1, fontname=Helvetica, label={}];", {
                quoted(&[&self.finding(), &self.reading(), &self.folding()])
            }),
            "node [shape=box, style=\"rounded,filled\", penwidth=0, width=0.5, fontname=Helvetica, fontsize=11];"
                .into(),
            "edge [arrowhead=none, fontname=Helvetica, fontsize=10];".into(),
        ];
        describe(self, &self.root, "n", &mut lines);
        format!("digraph search {{\n  {}\n}}\n", lines.join("\n  "))
    }
}

fn describe(outline: &Outline, branch: &Branch, id: &str, lines: &mut Vec<String>) {
    let node = branch.node;
    let is_null_cut = node.ending == Ending::NullMove;
    lines.push(format!(
        "{id} [label={}, tooltip={}, fillcolor={}, fontcolor={}{}];",
        quoted(&outline.label(node).lines().each_ref().map(String::as_str)),
        quoted(&[&node.reason]),
        hex(node.kind.color()),
        hex(node.kind.color().contrast()),
        if is_null_cut { format!(", penwidth=2, color={}", hex(NULL_COLOR)) } else { String::new() },
    ));
    for (at, child) in branch.children.iter().enumerate() {
        let (child_id, (color, width)) = (format!("{id}_{at}"), child.edge());
        describe(outline, child, &child_id, lines);
        let mark = child.reduction_mark().map_or(String::new(), |mark| format!(", label={}", quoted(&[&mark])));
        lines.push(format!("{id} -> {child_id} [color={}, penwidth={width}{mark}];", hex(color)));
    }
    let mut remark = |suffix: &str, text: &str, style: &str, color: Color| {
        lines.push(format!(
            "{id}_{suffix} [label={}, shape=plain, style=\"\", fontcolor={}];",
            quoted(&[text]),
            hex(color)
        ));
        lines.push(format!("{id} -> {id}_{suffix} [style={style}, color={}];", hex(color)));
    };
    if let Some(words) = branch.folded_mark() {
        remark("folded", &words.join(" "), "dotted", Color::MUTED);
    }
    for (at, name) in node.cut_moves().take(branch.stubs).enumerate() {
        remark(&format!("cut{at}"), name, "dashed", if is_null_cut { NULL_COLOR } else { Color::MUTED });
    }
}

fn quoted(lines: &[&str]) -> String {
    let escape = |line: &&str| format::one_line(line).replace('\\', "\\\\").replace('"', "\\\"").replace('&', "&amp;");
    format!("\"{}\"", lines.iter().map(escape).collect::<Vec<_>>().join("\\n"))
}

fn hex(Color(red, green, blue): Color) -> String {
    format!("\"#{red:02x}{green:02x}{blue:02x}\"")
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_name_cannot_end_its_string() {
        assert_eq!(super::quoted(&["a\\\"];", "\\N&lt;"]), r#""a\\\"];\n\\N&amp;lt;""#);
    }
}
