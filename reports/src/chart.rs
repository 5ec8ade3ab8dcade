//! The geometry of the page's charts.

use serde::Serialize;

/// The plot's size in the units of the template's `viewBox`.
const WIDTH: f64 = 600.0;
const HEIGHT: f64 = 140.0;
const TICKS: f64 = 4.0;
const BAR_HEIGHT: f64 = 48.0;
/// A bucket that holds anything is told from an empty one.
const LEAST_BAR: f64 = 2.0;

/// Cases over time, a line for each shard.
#[derive(Clone, Debug, Serialize)]
pub struct Timeline {
    lines: Vec<Curve>,
    times: Vec<Tick>,
    counts: Vec<Tick>,
}

#[derive(Clone, Debug, Serialize)]
struct Curve {
    name: String,
    points: String,
}

#[derive(Clone, Debug, Serialize)]
struct Tick {
    at: String,
    label: String,
}

impl Timeline {
    /// Each series is a name, and seconds with the cases done by then. `None` if all are empty.
    pub fn new(series: &[(String, Vec<(f64, u64)>)]) -> Option<Self> {
        let points = || series.iter().flat_map(|(_, points)| points);
        let seconds = points().map(|point| point.0).fold(0.0, f64::max);
        let cases = points().map(|point| point.1).max()? as f64;
        if !seconds.is_normal() || cases == 0.0 {
            return None;
        }
        let step = round_step(cases).max(1.0);
        let top = (cases / step).ceil() * step;
        let (x, y) = (|s: f64| WIDTH * s / seconds, |c: f64| HEIGHT * (1.0 - c / top));
        let curve = |(name, points): &(String, Vec<(f64, u64)>)| {
            let points = [(0.0, 0)].iter().chain(points);
            let points = points.map(|&(s, c)| format!("{:.1},{:.1} ", x(s), y(c as f64)));
            Curve { name: name.clone(), points: points.collect() }
        };
        let units = [(3600.0, "h"), (60.0, "min"), (1.0, "s")];
        let (unit, name) = units.into_iter().find(|u| seconds >= 3.0 * u.0).unwrap_or(units[2]);
        let tick = |at: f64, label| Tick { at: format!("{at:.1}"), label };
        let times = multiples(round_step(seconds / unit), seconds / unit);
        Some(Timeline {
            lines: series.iter().map(curve).collect(),
            times: times.map(|t| tick(x(t * unit), format!("{} {name}", brief(t)))).collect(),
            counts: multiples(step, top).map(|count| tick(y(count), brief(count))).collect(),
        })
    }
}

/// 1, 2 or 5 times a power of ten.
fn round_step(range: f64) -> f64 {
    let power = 10_f64.powf((range / TICKS).log10().floor());
    let steps = [1.0, 2.0, 5.0].map(|factor| factor * power);
    steps.into_iter().find(|step| step * TICKS >= range).unwrap_or(10.0 * power)
}

fn multiples(step: f64, end: f64) -> impl Iterator<Item = f64> {
    (0..=(end / step + 1e-9) as u32).map(move |index| f64::from(index) * step)
}

/// `0.2`, `15k`, `1.5M`.
fn brief(value: f64) -> String {
    let scales = [(1e9, "G"), (1e6, "M"), (1e3, "k")];
    let (scale, letter) = scales.into_iter().find(|scale| value >= scale.0).unwrap_or((1.0, ""));
    format!("{}{letter}", (value / scale * 1e6).round() / 1e6)
}

/// How cases spread over one quantity's range, and whether they reach its ends.
#[derive(Clone, Debug, Serialize)]
pub struct Histogram {
    name: String,
    ends: [RangeEnd; 2],
    bars: Vec<Bar>,
}

#[derive(Clone, Debug, Serialize)]
pub struct RangeEnd {
    pub value: String,
    /// The cases that lie exactly there.
    pub cases: u64,
}

#[derive(Clone, Debug, Serialize)]
struct Bar {
    cases: u64,
    height: f64,
}

impl Histogram {
    /// Heights are logarithmic, since small cases outnumber large ones by far.
    pub fn new(name: &str, ends: [RangeEnd; 2], buckets: &[u64]) -> Self {
        let weight = |cases: u64| (cases as f64).ln_1p();
        let most = weight(buckets.iter().copied().max().unwrap_or(0));
        let height = |cases| (BAR_HEIGHT * weight(cases) / most).round().max(LEAST_BAR);
        let bar = |&cases| Bar { cases, height: if cases == 0 { 0.0 } else { height(cases) } };
        Histogram { name: name.to_string(), ends, bars: buckets.iter().map(bar).collect() }
    }
}
