//! Screenshots as pixels: decode, crop, compare.

use super::Rgba;
use anyhow::{Context, Result};
use png::ColorType;
use serde::{Deserialize, Serialize};
use std::ops::Range;

/// In CSS pixels.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, ts_rs::TS)]
pub struct Area {
    pub left: f32,
    pub top: f32,
    pub right: f32,
    pub bottom: f32,
}

impl Area {
    fn new([left, top]: [f32; 2], [right, bottom]: [f32; 2]) -> Self {
        Self { left, top, right, bottom }
    }

    pub fn grown(self, sideways: f32, upright: f32) -> Self {
        let Self { left, top, right, bottom } = self;
        Self::new([left - sideways, top - upright], [right + sideways, bottom + upright])
    }

    pub fn shifted(self, sideways: f32, upright: f32) -> Self {
        let Self { left, top, right, bottom } = self;
        Self::new([left + sideways, top + upright], [right + sideways, bottom + upright])
    }

    pub fn around(self, other: Self) -> Self {
        let start = [self.left.min(other.left), self.top.min(other.top)];
        Self::new(start, [self.right.max(other.right), self.bottom.max(other.bottom)])
    }

    pub fn is_empty(self) -> bool {
        self.right <= self.left || self.bottom <= self.top
    }

    pub fn size(self) -> f32 {
        (self.right - self.left) * (self.bottom - self.top)
    }

    pub fn meets(self, other: Self) -> bool {
        self.left < other.right
            && other.left < self.right
            && self.top < other.bottom
            && other.top < self.bottom
    }

    pub fn encloses(self, other: Self) -> bool {
        self.around(other) == self
    }

    pub fn holds(self, (x, y): (usize, usize)) -> bool {
        (self.left..=self.right).contains(&(x as f32))
            && (self.top..=self.bottom).contains(&(y as f32))
    }
}

pub struct Picture {
    width: usize,
    height: usize,
    channels: usize,
    bytes: Vec<u8>,
}

impl Picture {
    pub fn decode(file: &[u8]) -> Result<Self> {
        let limits = png::Limits { bytes: 1 << 30 };
        let mut reader =
            png::Decoder::new_with_limits(std::io::Cursor::new(file), limits).read_info()?;
        let mut bytes =
            vec![0; reader.output_buffer_size().context("the screenshot is too large")?];
        let frame = reader.next_frame(&mut bytes)?;
        let (width, height) = (frame.width as usize, frame.height as usize);
        Ok(Self { width, height, channels: frame.color_type.samples(), bytes })
    }

    /// Black outside the picture.
    pub fn at(&self, x: usize, y: usize) -> [f32; 3] {
        let start = (y * self.width + x) * self.channels;
        let pixel = self.bytes.get(start..start + 3).unwrap_or(&[0; 3]);
        [pixel[0].into(), pixel[1].into(), pixel[2].into()]
    }

    /// The bytes of each row of the part of `area` that the picture has.
    fn rows(&self, area: Area) -> impl Iterator<Item = Range<usize>> + use<> {
        let clamp = |value: f32, most: usize| (value as usize).min(most);
        let (left, right) = (clamp(area.left, self.width), clamp(area.right.ceil(), self.width));
        let (width, channels) = (self.width, self.channels);
        let rows = clamp(area.top, self.height)..clamp(area.bottom.ceil(), self.height);
        rows.filter(move |_| left < right)
            .map(move |y| (y * width + left) * channels..(y * width + right) * channels)
    }

    pub fn blank(&mut self, area: Area) {
        for row in self.rows(area) {
            self.bytes[row].fill(0);
        }
    }

    /// As a PNG; `None` where the area lies outside.
    pub fn crop(&self, area: Area) -> Option<Vec<u8>> {
        let rows: Vec<_> = self.rows(area).map(|row| &self.bytes[row]).collect();
        let mut file = Vec::new();
        let width = rows.first()?.len() / self.channels;
        let mut encoder = png::Encoder::new(&mut file, width as u32, rows.len() as u32);
        encoder.set_color(if self.channels == 4 { ColorType::Rgba } else { ColorType::Rgb });
        encoder.write_header().ok()?.write_image_data(&rows.concat()).ok()?;
        Some(file)
    }

    /// The smallest part of `area` outside which `other`, read at an offset, looks the same.
    pub fn changed_part(
        &self,
        area: Area,
        other: &Self,
        (sideways, upright): (f32, f32),
    ) -> Option<Area> {
        const TOLERANCE: f32 = 2.0;
        let columns = area.left as usize..(area.right.ceil() as usize).min(self.width);
        let rows =
            area.top as usize..(area.bottom.ceil() as usize).min(self.height).min(other.height);
        let differs = |&(x, y): &(usize, usize)| {
            let there = other.at((x as f32 + sideways) as usize, (y as f32 + upright) as usize);
            self.at(x, y).iter().zip(there).any(|(here, there)| (here - there).abs() > TOLERANCE)
        };
        let points = rows.flat_map(|y| columns.clone().map(move |x| (x, y))).filter(differs);
        let pixel = |(x, y)| Area::new([x as f32, y as f32], [(x + 1) as f32, (y + 1) as f32]);
        points.map(pixel).reduce(Area::around)
    }

    /// The share of `area` in which `other`, read at an offset, differs. 0 where either lacks a part of it.
    pub fn changed_share(
        &self,
        area: Area,
        other: &Self,
        (sideways, upright): (f32, f32),
        tolerance: u8,
    ) -> f32 {
        let there = area.shifted(sideways.round(), upright.round());
        let whole = |own: &Self| Area::new([0.0; 2], [own.width as f32, own.height as f32]);
        let rows = self
            .rows(area)
            .zip(other.rows(there))
            .filter(|_| whole(self).encloses(area) && whole(other).encloses(there));
        let differing = rows
            .map(|(a, b)| (&self.bytes[a], &other.bytes[b]))
            .filter(|(a, b)| a != b)
            .map(|(a, b)| {
                let pixels = a.chunks(self.channels).zip(b.chunks(other.channels));
                pixels
                    .filter(|(a, b)| a.iter().zip(*b).any(|(a, b)| a.abs_diff(*b) > tolerance))
                    .count()
            });
        differing.sum::<usize>() as f32 / area.size()
    }

    /// From the top, as PNG files of at most `height` rows each.
    pub fn tiles(&self, height: usize) -> impl Iterator<Item = Vec<u8>> {
        let tile = move |top| Area::new([0.0, top as f32], [f32::MAX, (top + height) as f32]);
        (0..self.height).step_by(height).filter_map(move |top| self.crop(tile(top)))
    }

    /// How many pixels differ, and of how many. Rows that only one picture has all differ.
    pub fn mismatch(&self, other: &Self, tolerance: u8) -> (usize, usize) {
        let total = self.width.max(other.width) * self.height.max(other.height);
        if (self.width, self.channels) != (other.width, other.channels) {
            return (total, total);
        }
        let unmatched = self.height.abs_diff(other.height) * self.width;
        (self.differences(other, tolerance).count() + unmatched, total)
    }

    /// Its colours, to 32 levels a channel, each with its share of the pixels.
    pub fn colors(&self) -> Vec<(Rgba, f32)> {
        const EVERY: usize = 7;
        let mut counts = vec![0_u32; 1 << 15];
        for pixel in self.bytes.chunks(self.channels).step_by(EVERY) {
            counts[pixel[..3].iter().fold(0, |bits, own| bits << 5 | usize::from(own >> 3))] += 1;
        }
        let level = |bits: usize| (bits & 31) as f32 * 255.0 / 31.0;
        let used = counts.into_iter().enumerate().filter(|own| own.1 > 0);
        let total = (self.width * self.height).div_ceil(EVERY) as f32;
        used.map(|(bits, count)| {
            (Rgba(level(bits >> 10), level(bits >> 5), level(bits), 1.0), count as f32 / total)
        })
        .collect()
    }

    pub fn has_size_of(&self, other: &Self) -> bool {
        (self.width, self.height, self.channels) == (other.width, other.height, other.channels)
    }

    /// The points at which a channel of two pictures of one width differs by more than `tolerance`.
    pub fn differences(&self, other: &Self, tolerance: u8) -> impl Iterator<Item = (usize, usize)> {
        let length = self.width * self.channels;
        let rows = self.bytes.chunks(length).zip(other.bytes.chunks(length)).enumerate();
        rows.filter(|(_, (a, b))| a != b).flat_map(move |(y, (a, b))| {
            let pixels = a.chunks(self.channels).zip(b.chunks(self.channels)).enumerate();
            let differs = move |a: &[u8], b: &[u8]| {
                a != b && a.iter().zip(b).any(|(a, b)| a.abs_diff(*b) > tolerance)
            };
            pixels.filter(move |(_, (a, b))| differs(a, b)).map(move |(x, _)| (x, y))
        })
    }
}
