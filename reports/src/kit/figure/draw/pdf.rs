//! A canvas as one page of PDF: all vectors, with its text kept as text and the glyphs that it uses embedded.

use std::collections::BTreeMap;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::io;

use pdf_writer::types::{CidFontType, FontFlags, LineCapStyle, LineJoinStyle, SystemInfo, UnicodeCmap};
use pdf_writer::{Content, Finish, Name, Pdf, Rect, Ref, Str};
use subsetter::GlyphRemapper;

use super::canvas::Shape;
use super::text::{HALF_DIGIT, font_file};
use super::{Canvas, Spot, Text, font};
use crate::figure::Color;

/// The names of the regular and the bold font.
const FONTS: [&str; 2] = ["DejaVuSans", "DejaVuSans-Bold"];
const IDENTITY: SystemInfo = SystemInfo { registry: Str(b"Adobe"), ordering: Str(b"Identity"), supplement: 0 };

pub(crate) fn pdf(canvas: &Canvas, points_per_pixel: f64) -> io::Result<Vec<u8>> {
    let (scale, size) = (points_per_pixel as f32, canvas.bounds());
    let [width, height] = [size.width(), size.height()].map(|pixels| pixels.ceil().max(1.0) as f32 * scale);
    let mut painter = Painter { content: Content::new(), subsets: BTreeMap::new(), opacities: BTreeMap::new() };
    painter.content.transform([scale, 0.0, 0.0, -scale, 0.0, height]).set_line_join(LineJoinStyle::RoundJoin);
    canvas.shapes.iter().for_each(|shape| painter.paint(shape));

    let (mut file, mut ids) = (Pdf::new(), Ref::new(1));
    // pdflatex warns of a version later than its own.
    file.set_version(1, 4);
    let [catalog, pages, page, content] = [(); 4].map(|()| ids.bump());
    file.catalog(catalog).pages(pages);
    file.pages(pages).kids([page]).count(1);
    file.stream(content, &painter.content.finish());
    let mut fonts = Vec::new();
    for (&bold, subset) in &painter.subsets {
        fonts.push((Name(FONTS[usize::from(bold)].as_bytes()), subset.embed(bold, &mut file, &mut ids)?));
    }
    let mut page = file.page(page);
    page.parent(pages).media_box(Rect::new(0.0, 0.0, width, height)).contents(content);
    let mut resources = page.resources();
    resources.fonts().pairs(fonts);
    let mut states = resources.ext_g_states();
    for (name, &opacity) in &painter.opacities {
        states.insert(Name(name.as_bytes())).dict().pair(Name(b"ca"), opacity);
    }
    states.finish();
    resources.finish();
    page.finish();
    Ok(file.finish())
}

struct Painter {
    content: Content,
    /// By whether the font is bold.
    subsets: BTreeMap<bool, Subset>,
    /// By the name that the content uses.
    opacities: BTreeMap<String, f32>,
}

impl Painter {
    fn paint(&mut self, shape: &Shape) {
        self.content.save_state();
        match shape {
            Shape::Line(spots, stroke) => {
                if let Some(dashes) = stroke.dashes() {
                    self.content.set_dash_pattern(dashes.map(short), 0.0);
                }
                self.stroke(spots, stroke.color, stroke.width);
            }
            Shape::Disc((x, y), radius, color) => {
                // The two round ends of a line of next to no length.
                self.content.set_line_cap(LineCapStyle::RoundCap);
                self.stroke(&[(*x, *y), (x + 0.02, *y)], *color, 2.0 * radius);
            }
            Shape::Polygon(corners, color, opacity) => {
                if *opacity < 1.0 {
                    let name = format!("Opacity{:.0}", opacity * 100.0);
                    self.content.set_parameters(Name(name.as_bytes()));
                    self.opacities.insert(name, short(*opacity));
                }
                self.fill_with(*color);
                self.trace(corners).fill_nonzero();
            }
            Shape::Rect(area, color) => {
                let [left, top, width, height] = [area.left, area.top, area.width(), area.height()].map(short);
                self.fill_with(*color).rect(left, top, width, height).fill_nonzero();
            }
            Shape::Text(at, text) => self.write(*at, text),
        }
        self.content.restore_state();
    }

    fn write(&mut self, at: Spot, text: &Text) {
        let (area, drop) = (text.area(at), HALF_DIGIT * text.size);
        let matrix = match text.upward {
            true => [0.0, -1.0, -1.0, 0.0, at.0 + drop, area.bottom],
            false => [1.0, 0.0, 0.0, -1.0, area.left, at.1 + drop],
        };
        let subset = self.subsets.entry(text.bold).or_default();
        let codes: Vec<u8> = text.content.chars().flat_map(|c| subset.code(c, text.bold).to_be_bytes()).collect();
        let name = Name(FONTS[usize::from(text.bold)].as_bytes());
        let content = self.fill_with(text.color).begin_text().set_font(name, short(text.size));
        content.set_text_matrix(matrix.map(short)).show(Str(&codes)).end_text();
    }

    fn stroke(&mut self, spots: &[Spot], color: Color, width: f64) {
        let [red, green, blue] = shares(color);
        self.content.set_stroke_rgb(red, green, blue).set_line_width(short(width));
        self.trace(spots).stroke();
    }

    fn fill_with(&mut self, color: Color) -> &mut Content {
        let [red, green, blue] = shares(color);
        self.content.set_fill_rgb(red, green, blue)
    }

    fn trace(&mut self, spots: &[Spot]) -> &mut Content {
        for (at, &(x, y)) in spots.iter().filter(|(x, y)| x.is_finite() && y.is_finite()).enumerate() {
            let step = if at == 0 { Content::move_to } else { Content::line_to };
            step(&mut self.content, short(x), short(y));
        }
        &mut self.content
    }
}

/// The glyphs of a font that are in use.
#[derive(Default)]
struct Subset {
    glyphs: GlyphRemapper,
    /// What each code stands for, so that the text can be searched and copied.
    characters: BTreeMap<u16, char>,
}

impl Subset {
    fn code(&mut self, c: char, bold: bool) -> u16 {
        let code = self.glyphs.remap(font(bold).glyph_index(c).unwrap_or_default().0);
        self.characters.insert(code, c);
        code
    }

    fn embed(&self, bold: bool, file: &mut Pdf, ids: &mut Ref) -> io::Result<Ref> {
        let [whole, glyphs, descriptor, outlines, meanings] = [(); 5].map(|()| ids.bump());
        let (face, name) = (font(bold), format!("{}+{}", self.tag(), FONTS[usize::from(bold)]));
        let (name, per_mille) = (Name(name.as_bytes()), 1000.0 / f32::from(face.units_per_em()));
        let scaled = |units: i16| f32::from(units) * per_mille;
        let advance = |glyph| f32::from(face.glyph_hor_advance(ttf_parser::GlyphId(glyph)).unwrap_or(0)) * per_mille;
        let bounds = face.global_bounding_box();

        let encoding = Name(b"Identity-H");
        file.type0_font(whole)
            .base_font(name)
            .encoding_predefined(encoding)
            .descendant_font(glyphs)
            .to_unicode(meanings);
        file.cid_font(glyphs)
            .subtype(CidFontType::Type2)
            .base_font(name)
            .system_info(IDENTITY)
            .font_descriptor(descriptor)
            .cid_to_gid_map_predefined(Name(b"Identity"))
            .widths()
            .consecutive(0, self.glyphs.remapped_gids().map(advance));
        file.font_descriptor(descriptor)
            .name(name)
            .flags(FontFlags::SYMBOLIC)
            .bbox(Rect::new(scaled(bounds.x_min), scaled(bounds.y_min), scaled(bounds.x_max), scaled(bounds.y_max)))
            .italic_angle(0.0)
            .ascent(scaled(face.ascender()))
            .descent(scaled(face.descender()))
            .cap_height(2000.0 * HALF_DIGIT as f32)
            .stem_v(f32::from(face.weight().to_number()) / 4.0)
            .font_file2(outlines);
        let subset = subsetter::subset(font_file(bold), 0, &self.glyphs).map_err(io::Error::other)?;
        file.stream(outlines, &subset).pair(Name(b"Length1"), subset.len() as i32);
        let mut map = UnicodeCmap::new(Name(b"Custom"), IDENTITY);
        self.characters.iter().for_each(|(&code, &c)| map.pair(code, c));
        file.cmap(meanings, &map.finish());
        Ok(whole)
    }

    /// The six capitals that tell this subset from those of the other figures in a document.
    fn tag(&self) -> String {
        let hash = BuildHasherDefault::<DefaultHasher>::new().hash_one(&self.characters);
        hash.to_le_bytes()[..6].iter().map(|byte| char::from(b'A' + byte % 26)).collect()
    }
}

fn shares(Color(red, green, blue): Color) -> [f32; 3] {
    [red, green, blue].map(|level| short(f64::from(level) / 255.0))
}

/// With no more digits than show.
fn short(number: f64) -> f32 {
    ((number * 100.0).round() / 100.0) as f32
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_page_has_the_canvas_s_size_and_only_the_glyphs_in_use() {
        let mut canvas = Canvas::new(40.0, 20.0);
        canvas.text((0.0, 10.0), Text::new("ю"));
        let file = pdf(&canvas, 0.5).unwrap();
        let text = String::from_utf8_lossy(&file);
        assert!(text.contains("/MediaBox [0 0 20 10]") && text.contains("<0001> <044E>"), "{text}");
        assert!(text.contains("/FontFile2") && !text.contains(FONTS[1]) && file.len() < 30_000);
    }
}
