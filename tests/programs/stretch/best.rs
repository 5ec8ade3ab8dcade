fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let a: Vec<i64> = text.split_whitespace().skip(1).map(|w| w.parse().unwrap()).collect();
    let mut best: i64 = -1_000_000_000_000;
    let mut run: i64 = 0;
    for i in 0..a.len() {
        if run < 0 {
            run = 0;
        }
        run += a[i];
        best = best.max(run);
    }
    println!("{}", best);
}
